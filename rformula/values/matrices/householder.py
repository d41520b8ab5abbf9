"""QR by Householder reflections, a column at a time, with R's rule for aliased columns.

Columns are taken in order. One is aliased when, after removing the kept columns before it, less
than ``tolerance`` of its own length is left; it then moves to the end.

The steps and the storage are those of the LINPACK Users' Guide, chapter 9, each done by the same
BLAS routine as in R. So even rounding noise, such as the sum of the residuals, is R's.
"""

from dataclasses import dataclass
from math import copysign

import numpy as np

from rformula.values.base import Array

_MOST_SINGLE_UPDATES = 96  # beyond this many columns, one matrix update beats a call for each


@dataclass(frozen=True, eq=False)
class Householder:
    packed: Array
    """The columns in the order of ``pivot``: R on and above the diagonal, the reflections below."""
    qraux: Array
    """The first element of each reflection."""
    pivot: Array
    rank: int

    def rotate(self, y: Array, back: bool = False) -> Array:
        """Q'y, or with ``back`` Qy, for a vector or each column of a matrix."""
        from scipy.linalg.blas import daxpy, ddot

        rows = len(y)
        result, heads = np.array(y, float, order="F"), self.qraux.tolist()
        cells, places = result.ravel(order="F"), range(min(self.rank, rows - 1))
        for place in reversed(places) if back else places:
            reflector, size = self.packed[place:, place].copy(), rows - place
            reflector[0] = head = heads[place]
            for start in range(place, len(cells), rows) if head else ():
                share = -ddot(reflector, cells, size, 0, 1, start) / head
                daxpy(reflector, cells, size, share, 0, 1, start)
        return result


def householder(x: Array, tolerance: float) -> Householder:
    from scipy.linalg.blas import daxpy, ddot, dnrm2

    work = np.array(x, float, order="F")
    (rows, width), cells = work.shape, work.ravel(order="F")
    lengths = [dnrm2(column) for column in work.T] if rows else [0.0] * width
    qraux, pivot, candidates = np.zeros(width), list(range(width)), width
    for place in range(min(rows, width)):
        reflector, size = work[place:, place], rows - place
        length = dnrm2(reflector)
        while place < candidates and length < (lengths[pivot[place]] or 1) * tolerance:
            work[:, place:] = np.roll(work[:, place:], -1, axis=1)
            pivot.append(pivot.pop(place))
            length, candidates = dnrm2(reflector), candidates - 1
        if size == 1 or not length:
            qraux[place] = length
            continue
        length = copysign(length, reflector.item(0) or 1)
        reflector *= 1 / length
        reflector[0] = qraux[place] = head = reflector.item(0) + 1
        if width - place > _MOST_SINGLE_UPDATES:
            rest = work[place:, place + 1 :]
            rest -= np.outer(reflector @ rest / head, reflector).T
        else:
            for start in range((place + 1) * rows + place, len(cells), rows):
                share = -ddot(reflector, cells, size, 0, 1, start) / head
                daxpy(reflector, cells, size, share, 0, 1, start)
        reflector[0] = -length
    if width > rows:  # what is left of the columns that were never reached, in the last row
        qraux[rows:] = np.abs(work[-1, rows:]) if rows else 0
    return Householder(work, qraux, np.array(pivot, np.intp), min(candidates, rows))


def back_substitute(triangle: Array, y: Array) -> Array:
    """Solve an upper triangular system, for a vector or each column of a matrix."""
    from scipy.linalg.blas import daxpy

    size, result = len(triangle), np.array(y, float, order="F")
    factor, diagonal = triangle.ravel(order="F"), triangle.diagonal()
    for solution in [result] if y.ndim == 1 else result.T:
        for place in range(size - 1, -1, -1):
            solution[place] = value = solution[place] / diagonal[place]
            if place:
                daxpy(factor, solution, place, -value, place * size)
    return result
