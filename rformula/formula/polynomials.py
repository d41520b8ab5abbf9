"""Orthogonal polynomials, for ``poly`` and for the contrasts of ordered factors."""

from typing import NamedTuple

import numpy as np

from rformula.values import Array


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


def orthogonal_polynomials(x: Array, degree: int) -> tuple[Array, Recurrence]:
    """Orthonormal columns of degree 1 and up, from the QR factors of the centred powers."""
    centre = x.mean()
    centred = x - centre
    unit, triangle = np.linalg.qr(np.vander(centred, degree + 1, increasing=True))
    lengths = np.diag(triangle)
    alpha = (centred @ unit**2)[:degree] + centre
    return (unit * np.sign(lengths))[:, 1:], Recurrence(alpha, np.append(1.0, lengths**2))
