"""QR decompositions in the compact form that R's ``qr`` objects show.

R sits above the diagonal. Below it, column j holds the reflector v_j but for its first entry,
which is ``auxiliary[j]``; the reflection is I - v v' / v[0]. A column that has less than
``tolerance`` of its length left when its turn comes moves to the end and does not count in the rank.
"""

from typing import NamedTuple

import numpy as np

from rformula.values.base import Array
from rformula.values.errors import RError
from rformula.values.vectors import NA_REAL


class CompactQR(NamedTuple):
    packed: Array
    rank: int
    auxiliary: Array
    pivot: Array
    """Zero-based."""

    def rotate(self, y: Array, *, transpose: bool) -> Array:
        """Q'y or Qy, by the reflections within the rank."""
        y = np.array(y, float)
        steps = range(min(self.rank, len(self.packed) - 1))
        for step in steps if transpose else reversed(steps):
            if self.auxiliary[step]:
                reflector = np.append(self.auxiliary[step], self.packed[step + 1 :, step])
                _reflect(reflector, y[step:])
        return y

    def coefficients(self, y: Array) -> Array:
        """The least squares solution, with NA for the columns beyond the rank."""
        result = np.full((len(self.pivot), y.shape[1]), NA_REAL)
        triangle = self.packed[: self.rank, : self.rank]
        effects = self.rotate(y, transpose=True)[: self.rank]
        result[self.pivot[: self.rank]] = back_substitute(triangle, effects)
        return result

    def project(self, y: Array, *, residual: bool) -> Array:
        """The part of y inside the span of the columns, or outside it."""
        effects = self.rotate(y, transpose=True)
        effects[slice(self.rank) if residual else slice(self.rank, None)] = 0
        return self.rotate(effects, transpose=False)


def _reflect(reflector: Array, block: Array) -> None:
    block -= np.outer(reflector, reflector @ block / reflector[0])


def compact_qr(x: Array, tolerance: float) -> CompactQR:
    work = np.array(x, float, order="F")
    rows, width = work.shape
    lengths = np.hypot.reduce(work, axis=0, initial=0.0)
    bounds = np.where(lengths == 0, 1.0, lengths) * tolerance
    pivot, auxiliary, rank = np.arange(width), np.zeros(width), width
    for step in range(min(rows, width)):
        while (length := np.linalg.norm(work[step:, step])) < bounds[pivot[step]] and step < rank:
            work[:, step:] = np.roll(work[:, step:], -1, axis=1)
            pivot[step:] = np.roll(pivot[step:], -1)
            rank -= 1
        if step == rows - 1:
            auxiliary[step:] = np.abs(work[step, step:])
        elif length:
            length = np.copysign(length, work[step, step] + 0.0)
            reflector = work[step:, step]
            reflector *= 1 / length
            reflector[0] += 1
            _reflect(reflector, work[step:, step + 1 :])
            auxiliary[step], reflector[0] = reflector[0], -length
    return CompactQR(work, min(rank, rows), auxiliary, pivot)


def back_substitute(triangle: Array, y: Array, *, upper: bool = True) -> Array:
    """Solve a triangular system; the other triangle is not read."""
    if not (diagonal := triangle.diagonal()).all():
        place = int((diagonal == 0).argmax()) + 1
        raise RError(f"singular matrix in 'backsolve'. First zero in diagonal [{place}]")
    if upper:  # LU finds nothing to pivot or eliminate in an upper triangle
        return np.linalg.solve(np.triu(triangle), y)
    return back_substitute(triangle[::-1, ::-1], y[::-1])[::-1]
