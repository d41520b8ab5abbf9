"""Canonical correlations, from the angles between two column spaces (Björck and Golub, 1973)."""

from typing import NamedTuple

import numpy as np

from rformula.values import Array, RError
from rformula.values.matrices.householder import back_substitute, householder


class Side(NamedTuple):
    columns: Array
    """Those that do not depend on earlier ones."""
    coefficients: Array


def canonical_correlations(x: Array, y: Array) -> tuple[Array, Side, Side]:
    first, second = householder(x, 1e-7), householder(y, 1e-7)
    if not first.rank or not second.rank:
        raise RError(f"'{'y' if first.rank else 'x'}' has rank 0")
    overlap = first.rotate(second.rotate(np.eye(len(y), second.rank), back=True))[: first.rank]
    left, correlations, right = np.linalg.svd(overlap)
    sides = (
        Side(qr.pivot[: qr.rank], back_substitute(np.triu(qr.packed[: qr.rank, : qr.rank]), axes))
        for qr, axes in ((first, left), (second, right.T))
    )
    return correlations, next(sides), next(sides)
