"""Robust locally weighted lines (Cleveland 1979).

statsmodels' version goes on reweighting when most residuals are zero, where R stops.
"""

import contextlib

import numpy as np

from rformula.values import Array
from rformula.values.matrices.blas_threads import one_blas_thread

_MOST_UNTHREADED = 10_000  # BLAS takes threads for longer dot products


def lowess(x: Array, y: Array, span: float, passes: int, delta: float) -> Array:
    """For sorted x. Lines are fitted about ``delta`` apart, and their values joined."""
    if len(x) < 2:
        return y
    size = max(2, min(len(x), int(span * len(x) + 1e-7)))
    anchors = _anchors(x, delta)
    # A window moves right while its first point is further away than the one after its last.
    starts = np.searchsorted(x[:-size] + x[size:], 2 * x[anchors])
    weights = np.ones(len(x))
    for remaining in range(passes, -1, -1):
        with one_blas_thread() if size > _MOST_UNTHREADED else contextlib.nullcontext():
            values = [
                _local_line(x, y, weights, at, start, size)
                for at, start in zip(anchors, starts, strict=True)
            ]
        fitted: Array = np.interp(x, x[anchors], values)
        misses = np.abs(y - fitted)
        limit = 6 * np.median(misses)
        if not remaining or limit < 1e-7 * misses.mean():
            break
        weights = bisquare(misses, limit)
    return fitted


def bisquare(misses: Array, limit: float) -> Array:
    weights = np.where(misses <= 0.999 * limit, (1 - (misses / limit) ** 2) ** 2, 0)
    return np.where(misses <= 0.001 * limit, 1.0, weights)


def _anchors(x: Array, delta: float) -> list[int]:
    anchors = [0]
    while (after_ties := int(x.searchsorted(x[anchors[-1]], "right"))) < len(x):
        anchors.append(max(after_ties, int(x.searchsorted(x[anchors[-1]] + delta, "right")) - 1))
    return anchors


def _local_line(x: Array, y: Array, robustness: Array, at: int, start: int, size: int) -> float:
    radius = max(x[at] - x[start], x[start + size - 1] - x[at])
    near = slice(start, max(start + size, int(x.searchsorted(x[at], "right"))))
    offsets = x[near] - x[at]
    weights = _tricube(offsets, radius)
    weights *= robustness[near]
    if (total := weights.sum()) <= 0:
        return float(y[at])
    level, centre = weights @ y[near] / total, weights @ offsets / total
    offsets -= centre
    weights *= offsets
    if radius > 0 and np.sqrt(spread := weights @ offsets / total) > 0.001 * (x[-1] - x[0]):
        level -= centre * (weights @ y[near] / total) / spread
    return float(level)


def _tricube(offsets: Array, radius: float) -> Array:
    """For sorted offsets. As in R, the nearest count in full and the furthest not at all."""
    ratios = np.abs(offsets)
    ratios *= 1 / radius if radius else 0
    cubes = ratios * ratios
    cubes *= ratios
    np.subtract(1, cubes, out=cubes)
    weights: Array = np.multiply(cubes, cubes, out=ratios)
    weights *= cubes
    far, close = 0.999 * radius, 0.001 * radius
    weights[: offsets.searchsorted(-far)] = weights[offsets.searchsorted(far, "right") :] = 0
    weights[offsets.searchsorted(-close) : offsets.searchsorted(close, "right")] = 1
    return weights
