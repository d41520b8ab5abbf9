"""Covariances and correlations between the columns of matrices."""

import math
from typing import Literal

import numpy as np

from rformula.statistics.ranks import concordance, midranks, untied_pairs
from rformula.values import NA_REAL, Array, RError, warn
from rformula.values.numerics.summation import mean

Use = Literal["everything", "all.obs", "complete.obs", "pairwise.complete.obs", "na.or.complete"]
Method = Literal["pearson", "kendall", "spearman"]

_EXTENDED_WORK = 2e5  # up to this many products, long double gives R's last bit cheaply


def covariance(
    x: Array,
    y: Array | None = None,
    use: Use = "everything",
    method: Method = "pearson",
    *,
    correlation: bool = False,
) -> Array:
    """A row for each column of x, and a column for each of y (by default x again)."""
    other = x if y is None else y
    if len(x) != len(other):
        raise RError("incompatible dimensions")
    if not len(x) and use in ("all.obs", "pairwise.complete.obs"):
        raise RError("'x' is empty")
    if method == "pearson" and y is not None and x.shape[1] == y.shape[1] == 1 and len(x) > 1:
        single = _pair(x[:, 0], y[:, 0], correlation)
        if math.isfinite(single):  # so nothing is missing, and no column constant
            return np.array([[single]])
    gaps = np.isnan(x)
    other_gaps = gaps if y is None else np.isnan(y)
    has_gaps = bool(gaps.any() or other_gaps.any())
    if use == "all.obs" and has_gaps:
        raise RError("missing observations in cov/cor")
    if use == "pairwise.complete.obs":
        if method != "pearson" and not correlation:
            raise RError("cannot handle 'pairwise.complete.obs'")
        result, constant = _pairwise(x, other, gaps, other_gaps, method, correlation)
    else:
        if has_gaps and use != "everything":
            complete = ~(gaps.any(axis=1) | other_gaps.any(axis=1))
            x, y = x[complete], None if y is None else y[complete]
        if use == "complete.obs" and not len(x):
            raise RError("no complete element pairs")
        result, constant = _complete(x, y, method, correlation)
        if has_gaps and use == "everything":
            result[gaps.any(axis=0)] = result[:, other_gaps.any(axis=0)] = NA_REAL
        if correlation and y is None and len(x) > 1:
            np.fill_diagonal(result, 1)
    if constant:
        warn("the standard deviation is zero")
    return result


@np.errstate(all="ignore")
def _pair(x: Array, y: Array, scaled: bool) -> float:
    """Pearson's measure for two vectors, without the cost of handling matrices."""
    if len(x) > _EXTENDED_WORK:
        return math.nan
    centred = np.array((x, y), np.longdouble)
    centred[0] -= mean(x)
    centred[1] -= mean(y)
    (x_squares, product), (_, y_squares) = centred @ centred.T / (len(x) - 1)
    if not scaled:
        return float(product)
    ratio = float(np.float64(product) / (float(np.sqrt(x_squares)) * float(np.sqrt(y_squares))))
    return min(max(ratio, -1.0), 1.0) if math.isfinite(ratio) else ratio


def _complete(x: Array, y: Array | None, method: Method, scaled: bool) -> tuple[Array, bool]:
    """The matrix, and whether a constant column left a correlation undefined."""
    if len(x) < 2:
        return np.full((x.shape[1], (x if y is None else y).shape[1]), NA_REAL), False
    if method == "spearman":
        x = np.apply_along_axis(midranks, 0, x)
        y = None if y is None else np.apply_along_axis(midranks, 0, y)
    products, x_squares, y_squares = (_kendall if method == "kendall" else _pearson)(x, y)
    if not scaled:
        return products, False
    x_spread, y_spread = np.sqrt(x_squares).astype(float), np.sqrt(y_squares).astype(float)
    result = (products / (x_spread[:, None] * y_spread)).clip(-1, 1)
    result[x_squares == 0] = result[:, y_squares == 0] = NA_REAL
    is_alone = y is None and x.shape[1] == 1
    return result, not (is_alone or (x_squares.all() and y_squares.all()))


def _pearson(x: Array, y: Array | None) -> tuple[Array, Array, Array]:
    work = x.size * (x if y is None else y).shape[1]
    kind = np.longdouble if work <= _EXTENDED_WORK else np.float64

    def centred(matrix: Array) -> Array:
        wide = matrix.astype(kind, copy=False)
        centre = np.add.reduce(wide) / len(x)
        centre = (centre + np.add.reduce(wide - centre) / len(x)).astype(float)
        return np.asarray(wide - centre)

    def variances(matrix: Array) -> Array:
        return np.asarray(np.einsum("ij,ij->j", matrix, matrix) / (len(x) - 1))

    left = centred(x)
    right = left if y is None else centred(y)
    products = (left.T @ right / (len(x) - 1)).astype(float)
    if y is None:
        return products, products.diagonal(), products.diagonal()
    return products, variances(left), variances(right)


def _kendall(x: Array, y: Array | None) -> tuple[Array, Array, Array]:
    """Sums of products of signs, over ordered pairs of rows."""
    other = x if y is None else y
    products = np.array([[2 * concordance(a, b) for b in other.T] for a in x.T])
    x_squares, y_squares = (np.array([2 * untied_pairs(c) for c in m.T]) for m in (x, other))
    return products, x_squares, y_squares


def _pairwise(
    x: Array, y: Array, x_gaps: Array, y_gaps: Array, method: Method, scaled: bool
) -> tuple[Array, bool]:
    """Columns that miss the same rows are taken together, so complete ones cost one product."""
    result, constant = np.empty((x.shape[1], y.shape[1])), False
    y_groups = _by_pattern(y_gaps)
    for left in _by_pattern(x_gaps):
        for right in y_groups:
            rows = ~(x_gaps[:, left[0]] | y_gaps[:, right[0]])
            block, flat = _complete(x[:, left][rows], y[:, right][rows], method, scaled)
            result[np.ix_(left, right)] = block
            constant |= flat
    if scaled and x is y:
        np.fill_diagonal(result, np.where(np.isnan(result.diagonal()), result.diagonal(), 1))
    return result, constant


def _by_pattern(gaps: Array) -> list[list[int]]:
    groups: dict[bytes, list[int]] = {}
    for place, column in enumerate(gaps.T):
        groups.setdefault(np.packbits(column).tobytes(), []).append(place)
    return list(groups.values())
