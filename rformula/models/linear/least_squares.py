"""Least squares by Householder QR, with R's rule for aliased columns.

A fit keeps the triangular factor of [X y], a few rows with the same sums of squares and products
as the data. Sequential sums and the fits on subsets of the columns need nothing else.

A small design is factorised step for step as R does it. A large one is first compressed by
LAPACK, a block of rows at a time, which is many times faster and never copies it whole.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rformula.values import NA_REAL, Array, RError
from rformula.values.matrices.blas_threads import one_blas_thread
from rformula.values.matrices.householder import Householder, back_substitute, householder

TOLERANCE = 1e-7
_BLOCK_CELLS = 32_768  # a block of rows that stays in the processor's cache
_MOST_SMALL_CELLS = 100_000
_MOST_SMALL_COLUMNS = 96


@dataclass(frozen=True, eq=False)
class LeastSquares:
    pivot: Array
    """The zero-based columns of X: the kept ones, then the aliased ones."""
    rank: int
    triangle: Array
    """The triangular factor of [X y] with the columns of X in the order of ``pivot``."""
    single_response: bool = True
    reflections: Householder | None = None
    """For a small design, the whole factorisation of its weighted rows."""

    @cached_property
    def compressed(self) -> Array:
        """``triangle`` with the columns of X in their own order."""
        responses = np.arange(self.width, self.triangle.shape[1])
        return self.triangle[:, np.concatenate([np.argsort(self.pivot), responses])]

    @property
    def is_finite(self) -> bool:
        """False if the data had a missing or infinite value."""
        return bool(np.count_nonzero(np.isfinite(self.triangle)) == self.triangle.size)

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
        if self.rank == self.width:
            return back_substitute(self.factor, effects)
        coefficients = np.full((self.width, *effects.shape[1:]), NA_REAL)
        coefficients[self.kept] = back_substitute(self.factor, effects)
        return coefficients

    @cached_property
    def inverse_factor(self) -> Array:
        return np.linalg.inv(self.factor)

    @cached_property
    def unscaled_covariance(self) -> Array:
        """The inverse of X'WX, for the kept columns."""
        from scipy.linalg.lapack import dpotri

        upper = dpotri(self.factor)[0] if self.rank else self.factor
        covariance: Array = upper + np.triu(upper, 1).T
        return covariance

    @property
    def correlation(self) -> Array:
        """Of the kept columns' coefficients."""
        spread = np.sqrt(self.unscaled_covariance.diagonal())
        return np.asarray(self.unscaled_covariance / np.outer(spread, spread))

    def whitened(self, x: Array) -> Array:
        """Rows of X times the inverse of R. Their squared lengths are unscaled variances."""
        kept = x if self.rank == self.width else x[:, self.kept]
        product: Array = kept @ self.inverse_factor
        return product

    def dependencies(self) -> Array:
        """For each aliased column, its coefficients on the kept ones."""
        return np.linalg.solve(self.factor, self.triangle[: self.rank, self.rank : self.width])

    def residuals(self, x: Array, y: Array, weights: Array | None) -> Array:
        """Unweighted, for every row of the data that was fitted."""
        if self.reflections is not None:
            rest = self.reflections.rotate(weighted_rows(y, weights))
            rest[: self.rank] = 0
            solved = self.reflections.rotate(rest, back=True)
            if weights is None:
                return solved
        coefficients = self.coefficients.copy()
        coefficients[self.pivot[self.rank :]] = 0
        residuals: Array = y - x @ coefficients
        if self.reflections is not None and weights is not None:
            residuals[weights != 0] = (solved.T / np.sqrt(weights[weights != 0])).T
        elif self.rank == (len(y) if weights is None else np.count_nonzero(weights)):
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
        return _solve(_triangular_factor(chosen), len(columns), tolerance, self.single_response)


def weighted_rows(values: Array, weights: Array | None) -> Array:
    """The rows whose weight is not zero, times the root of that weight."""
    if weights is None:
        return values
    if not weights.all():
        values, weights = values[weights != 0], weights[weights != 0]
    scaled: Array = (values.T * np.sqrt(weights)).T
    return scaled


def least_squares(
    x: Array, y: Array, weights: Array | None = None, tolerance: float = TOLERANCE
) -> LeastSquares:
    """Minimise the weighted squares of ``y - x @ b``. Rows of weight zero take no part."""
    if not len(y):
        raise RError("0 (non-NA) cases")
    responses, single = y.reshape(len(y), -1), y.ndim == 1
    if x.size <= _MOST_SMALL_CELLS and x.shape[1] <= _MOST_SMALL_COLUMNS:
        x, responses = weighted_rows(x, weights), weighted_rows(responses, weights)
        factors = householder(x, tolerance)
        triangle = _triangle(factors, responses)
        return LeastSquares(factors.pivot, factors.rank, triangle, single, factors)
    compressed = _compress(x, responses, None if weights is None else np.sqrt(weights))
    return _solve(compressed, x.shape[1], tolerance, single)


def _triangular_factor(matrix: Array) -> Array:
    with one_blas_thread():
        return np.asarray(np.linalg.qr(matrix, "r"))


def _triangle(factors: Householder, responses: Array) -> Array:
    """What is left of an aliased column counts as nothing."""
    rank, width, rotated = factors.rank, len(factors.pivot), factors.rotate(responses)
    triangle = np.zeros((rank + responses.shape[1], width + responses.shape[1]), order="F")
    for row in range(rank):  # np.triu takes longer than factorising a small design
        triangle[row, row:width] = factors.packed[row, row:]
    triangle[:rank, width:] = rotated[:rank]
    if responses.shape[1] == 1:
        triangle[rank, width] = math.sqrt(np.vdot(rotated[rank:], rotated[rank:]))
    else:
        rest = _triangular_factor(rotated[rank:])
        triangle[rank : rank + len(rest), width:] = rest
    return triangle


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
    if rows < width or (rows < 4 * height and width <= _MOST_SMALL_COLUMNS):
        return _triangular_factor(fill(np.empty((rows, width), order="F"), 0))

    from scipy.linalg.lapack import dtpqrt

    triangle, block = np.zeros((width, width), order="F"), np.empty((height, width), order="F")
    panel = min(width, 8 if width < 96 else 16)
    with one_blas_thread():
        for start in range(0, rows, height):
            filled = fill(block[: rows - start], start)
            triangle = dtpqrt(0, panel, triangle, filled, overwrite_a=True, overwrite_b=True)[0]
    return triangle


def _solve(compressed: Array, width: int, tolerance: float, single: bool) -> LeastSquares:
    """From a triangular factor of [X y], which stands as it is unless a column is aliased."""
    lengths = np.hypot.reduce(compressed[:, :width], axis=0, initial=0.0)
    bounds = np.where(lengths == 0, 1.0, lengths) * tolerance
    rank = min(len(compressed), width)
    if not (np.abs(compressed.diagonal()[:rank]) < bounds[:rank]).any():
        return LeastSquares(np.arange(width), rank, compressed, single)
    factors = householder(compressed[:, :width], tolerance)
    triangle = _triangle(factors, compressed[:, width:])
    return LeastSquares(factors.pivot, factors.rank, triangle, single)
