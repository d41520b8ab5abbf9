"""The full QR factorisation of a fit's design, as R keeps it in ``fit$qr`` and ``fit$effects``.

Fitting needs only the triangular factor, so this is worked out when R code asks for it.
"""

from dataclasses import dataclass

import numpy as np

from rformula.models.linear_fit import LinearFit
from rformula.values import Array


@dataclass(frozen=True, eq=False)
class Householder:
    """In LINPACK's layout: R above the diagonal, the reflections below it and in ``qraux``."""

    packed: Array
    qraux: Array
    rank: int

    def rotate(self, y: Array) -> Array:
        """Q'y."""
        rotated = np.array(y, float)
        for place in np.flatnonzero(self.qraux[: min(self.rank, len(y) - 1)]):
            reflector = np.append(self.qraux[place], self.packed[place + 1 :, place])
            share = reflector @ rotated[place:] / reflector[0]
            rotated[place:] -= np.multiply.outer(reflector, share)
        return rotated


def weighted_rows(fit: LinearFit, values: Array) -> Array:
    """The rows that took part in the solve, times the roots of their weights."""
    weights = fit.solve_weights
    if weights is None:
        return values
    scaled: Array = (values[weights != 0].T * np.sqrt(weights[weights != 0])).T
    return scaled


def factorise(fit: LinearFit) -> Householder:
    x = weighted_rows(fit, fit.design()[:, fit.solution.pivot])
    transposed, scales = np.linalg.qr(x, "raw")
    packed, count = transposed.T, len(scales)
    packed[:, :count] *= np.where(np.tri(len(x), count, -1, dtype=bool), scales, 1)
    # LAPACK leaves alone a column that is already triangular, where LINPACK turns it round.
    for place in np.flatnonzero(scales[: len(x) - 1] == 0):
        if packed[place, place]:
            packed[place, place:] *= -1
            scales[place] = 2
    if count == len(x):
        scales[-1] = abs(packed[-1, count - 1])
    return Householder(packed, np.append(scales, np.zeros(x.shape[1] - count)), fit.rank)
