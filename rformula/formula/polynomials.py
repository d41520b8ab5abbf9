"""Orthogonal polynomials, for ``poly`` and for the contrasts of ordered factors."""

from typing import NamedTuple

import numpy as np

from rformula.values import Array, RError
from rformula.values.matrices.householder import householder
from rformula.values.numerics.summation import mean, total


class Recurrence(NamedTuple):
    """R's ``coefs``: the centres and squared norms of the three-term recurrence."""

    alpha: Array
    norm2: Array

    def basis(self, x: Array, degree: int) -> Array:
        """The polynomials of degree 1 and up, at new points."""
        values = np.zeros((len(x), degree + 2), order="F")
        values[:, 1] = 1
        for k in range(degree):
            ratio = self.norm2[k + 1] / self.norm2[k]
            values[:, k + 2] = (x - self.alpha[k]) * values[:, k + 1] - ratio * values[:, k]
        scaled: Array = values[:, 2:] / np.sqrt(self.norm2[2 : degree + 2])
        return scaled


def orthogonal_polynomials(
    x: Array, degree: int, any_rank: bool = False
) -> tuple[Array, Recurrence]:
    """Orthonormal columns of degree 1 and up, from the QR factors of the centred powers."""
    centre = float(mean(x))
    centred = x - centre
    powers = np.float_power(centred[:, None], np.arange(degree + 1))
    powers[:, 2:3] = np.square(centred)[:, None]
    if not np.isfinite(powers).all():
        raise RError("NA/NaN/Inf in foreign function call (arg 1)")
    factors = householder(powers, 1e-7)
    if factors.rank < degree and not any_rank:
        raise RError("'degree' must be less than number of unique points")
    raw = factors.rotate(np.eye(len(x), degree + 1) * factors.packed.diagonal(), back=True)
    squares = np.square(raw)
    norm2 = total(squares)
    alpha = (total(squares * centred[:, None]) / norm2 + centre)[:degree]
    return (raw / np.sqrt(norm2))[:, 1:], Recurrence(alpha, np.append(1.0, norm2))
