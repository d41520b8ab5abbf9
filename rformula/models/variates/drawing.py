"""Vectors of draws."""

import functools
import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from rformula.models.variates.continuous import chi_squared
from rformula.models.variates.counts import binomial
from rformula.values import Array
from rformula.values.random.stream import RandomStream

Sampler = Callable[[Any, float, float], float]

_WORTH_LOADING = 100_000  # draws that take Python about as long as numba takes to start
_WORTH_CALLING = 500


def draw(stream: RandomStream, sampler: Sampler, first: Array, second: Array) -> Array:
    """One draw for each pair of parameters."""
    is_loaded = f"{__package__}.compiled" in sys.modules
    if len(first) >= (_WORTH_CALLING if is_loaded else _WORTH_LOADING):
        from rformula.models.variates.compiled import draw_compiled

        return draw_compiled(stream, sampler, first, second)
    one = functools.partial(sampler, stream.uniform_source())
    return np.fromiter(map(one, first.tolist(), second.tolist()), np.float64, len(first))


def draw_multinomial(stream: RandomStream, count: int, size: int, shares: Array) -> Array:
    """A column of counts for each draw; each count is binomial, given the earlier ones."""
    remaining = np.subtract.accumulate(np.append(shares.sum(dtype=np.longdouble), shares[:-2]))
    chances = np.where(shares[:-1] > 0, np.minimum(shares[:-1] / remaining, 1), 0).astype(float)
    source, table = stream.uniform_source(), np.zeros((len(shares), count), np.int32)
    for column in table.T:
        left = float(size)
        for row, chance in enumerate(chances.tolist()):
            column[row] = drawn = binomial(source, left, chance)
            left -= drawn
        column[-1] = left
    return table


def draw_shifted(location: Array, scale: Array, standard: Callable[[int], Array]) -> Array:
    """``location + scale * draw``. No draw is spent where it could not matter."""
    is_random = (scale > 0) & np.isfinite(scale) & np.isfinite(location)
    if is_random.all():
        result: Array = location + scale * standard(len(scale))
        return result
    result = np.where((scale >= 0) & np.isfinite(scale) & ~np.isnan(location), location, np.nan)
    result[is_random] += scale[is_random] * standard(int(is_random.sum()))
    return result


def draw_wishart(stream: RandomStream, count: int, df: float, root: Array) -> Array:
    """Matrices along a last axis, by Bartlett's decomposition; ``root`` is the scale's factor."""
    draws, source = np.zeros((count, *root.shape)), stream.uniform_source()
    for upper in draws:
        for column in range(len(root)):
            upper[column, column] = math.sqrt(chi_squared(source, df - column, 0))
            upper[:column, column] = stream.normals(column)
    factors = draws @ root
    covariances: Array = (factors.transpose(0, 2, 1) @ factors).T
    return covariances
