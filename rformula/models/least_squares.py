"""Least squares by Householder QR, with R's rule for aliased columns.

The rows are first compressed into the triangular factor of [X y], which has the same sums of
squares and products. Everything else works on that small matrix: finding aliased columns,
solving, and fitting any subset of the columns.

Columns are taken in order. One is aliased when, after removing the kept columns before it, less
than ``tolerance`` of its own length is left; it then moves to the end and its coefficient is NA.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rformula.values import NA_REAL, Array

TOLERANCE = 1e-7
_BLOCK_CELLS = 32_768  # a block of rows that stays in the processor's cache
_BLOCKED_FROM = 200_000  # cells; below this, importing SciPy costs more than blocking saves


@dataclass(frozen=True, eq=False)
class LeastSquares:
    compressed: Array
    """A few rows with the cross products of the weighted [X y], columns in their own order."""
    pivot: Array
    """The zero-based columns of X: the kept ones, then the aliased ones."""
    rank: int
    triangle: Array
    """The triangular factor of [X y] with the columns of X in the order of ``pivot``."""
    single_response: bool = True

    @property
    def width(self) -> int:
        return len(self.pivot)

    @property
    def kept(self) -> Array:
        return self.pivot[: self.rank]

    @property
    def factor(self) -> Array:
        """R of the kept columns' QR."""
        return self.triangle[: self.rank, : self.rank]

    @property
    def effects(self) -> Array:
        """Q'y for the kept columns, up to sign: their squares are the sequential sums."""
        return self._by_response(self.triangle[: self.rank, self.width :])

    @property
    def residual_squares(self) -> Array:
        rest = self.triangle[self.rank :, self.width :]
        return self._by_response((rest * rest).sum(axis=0))

    def _by_response(self, values: Array) -> Array:
        return values[..., 0] if self.single_response else values

    @cached_property
    def coefficients(self) -> Array:
        """For each column of X, NA if it is aliased; a matrix for several responses."""
        effects = self.effects
        coefficients = np.full((self.width, *effects.shape[1:]), NA_REAL)
        coefficients[self.kept] = np.linalg.solve(self.factor, effects)
        return coefficients

    @cached_property
    def inverse_factor(self) -> Array:
        return np.linalg.inv(self.factor)

    @cached_property
    def unscaled_covariance(self) -> Array:
        """The inverse of X'WX, for the kept columns."""
        covariance: Array = self.inverse_factor @ self.inverse_factor.T
        return covariance

    def whitened(self, x: Array) -> Array:
        """Rows of X times the inverse of R. Their squared lengths are unscaled variances."""
        product: Array = (x if self.rank == self.width else x[:, self.kept]) @ self.inverse_factor
        return product

    def dependencies(self) -> Array:
        """For each aliased column, its coefficients on the kept ones."""
        return np.linalg.solve(self.factor, self.triangle[: self.rank, self.rank : self.width])

    def residuals(self, x: Array, y: Array, weights: Array | None) -> Array:
        """Unweighted, for every row. With as many coefficients as rows they are exactly zero."""
        coefficients = self.coefficients.copy()
        coefficients[self.pivot[self.rank :]] = 0
        residuals: Array = y - x @ coefficients
        if self.rank == (len(y) if weights is None else np.count_nonzero(weights)):
            residuals[slice(None) if weights is None else weights != 0] = 0
        return residuals

    def gains(self, groups: Sequence[Array]) -> Array:
        """For a fit of full rank: by how much the residual squares grow without each group."""
        rows = self.inverse_factor
        alone = self.coefficients**2 / (rows * rows).sum(axis=1)

        def gain(group: Array) -> float:
            # The rows of the inverse factor span the directions that only this group reaches.
            return float(np.square(self.effects @ np.linalg.qr(rows[group].T)[0]).sum())

        return np.array([alone[group[0]] if len(group) == 1 else gain(group) for group in groups])

    def on_columns(self, columns: Sequence[int] | Array, tolerance: float) -> "LeastSquares":
        """The fit on some columns of X alone, without going back to the rows."""
        responses = np.arange(self.width, self.compressed.shape[1])
        chosen = self.compressed[:, np.concatenate([np.asarray(columns, np.intp), responses])]
        return _solve(np.linalg.qr(chosen, "r"), len(columns), tolerance, self.single_response)


def least_squares(
    x: Array, y: Array, weights: Array | None = None, tolerance: float = TOLERANCE
) -> LeastSquares:
    """Minimise the weighted squares of ``y - x @ b``. Neither argument is changed or copied whole.

    Rows of weight zero take no part. If the data is not finite, neither is ``compressed``.
    """
    responses = y.reshape(len(y), -1)
    if weights is None:
        compressed = _compress(x, responses, None)
    elif x.size < _BLOCKED_FROM and not weights.all():
        used = weights != 0
        compressed = _compress(x[used], responses[used], np.sqrt(weights[used]))
    else:
        compressed = _compress(x, responses, np.sqrt(weights))
    return _solve(compressed, x.shape[1], tolerance, y.ndim == 1)


def _compress(x: Array, y: Array, root_weights: Array | None) -> Array:
    rows, width = len(x), x.shape[1] + y.shape[1]

    def fill(block: Array, start: int) -> Array:
        stop = start + len(block)
        for source, target in ((x, block[:, : x.shape[1]]), (y, block[:, x.shape[1] :])):
            if root_weights is None:
                target[:] = source[start:stop]
            else:
                np.multiply(source[start:stop], root_weights[start:stop, None], out=target)
        return block

    height = max(_BLOCK_CELLS // width, 512)
    if x.size < _BLOCKED_FROM or rows < 4 * max(height, width):
        return np.linalg.qr(fill(np.empty((rows, width), order="F"), 0), "r")

    from scipy.linalg.lapack import dtpqrt

    triangle, block = np.zeros((width, width), order="F"), np.empty((height, width), order="F")
    panel = min(width, 8 if width < 128 else 32)
    for start in range(0, rows, height):
        filled = fill(block[: rows - start], start)
        triangle = dtpqrt(0, panel, triangle, filled, overwrite_a=True, overwrite_b=True)[0]
    return triangle


def _solve(compressed: Array, width: int, tolerance: float, single: bool) -> LeastSquares:
    lengths = np.hypot.reduce(compressed[:, :width], axis=0, initial=0.0)
    bounds = np.where(lengths == 0, 1.0, lengths) * max(tolerance, 1e-300)
    rank = min(len(compressed), width)
    if not (np.abs(compressed.diagonal()[:rank]) < bounds[:rank]).any():
        return LeastSquares(compressed, np.arange(width), rank, compressed, single)
    pivot, rank, triangle = _set_aside_aliased(compressed, bounds)
    return LeastSquares(compressed, pivot, rank, triangle, single)


def _set_aside_aliased(compressed: Array, bounds: Array) -> tuple[Array, int, Array]:
    """Triangulate again, passing over each column that has too little length left."""
    work, width = np.array(compressed, order="F"), len(bounds)
    kept: list[int] = []
    aliased: list[int] = []
    unreached = list(range(width))
    while unreached and len(kept) < len(work):
        column, top = unreached.pop(0), len(kept)
        remainder = work[top : column + 1, column]  # the rows below are still zero
        length = np.hypot.reduce(remainder, initial=0.0)
        if length < bounds[column]:
            aliased.append(column)
            remainder[:] = 0
            continue
        kept.append(column)
        if len(remainder) > 1:
            reflector = remainder / np.copysign(length, remainder[0])
            reflector[0] += 1
            block = work[top : column + 1, column:]
            block -= np.outer(reflector, reflector @ block / reflector[0])
            remainder[1:] = 0
    pivot = np.array(kept + unreached + aliased, np.intp)
    return pivot, len(kept), work[:, [*pivot, *range(width, work.shape[1])]]
