"""Sums, means, variances and quantiles of float arrays, equal to R's in the last bit.

R adds from left to right in long double. NumPy's ``sum`` adds pairwise, but its long double
``vecdot`` and ``add.at`` go in order, so those do the adding here. Missing values are not removed.
Functions with an ``axis`` reduce along it; for a vector they give a NumPy scalar.
Once there is enough work to pay for numba, `summation_kernels` adds instead, to the same bits.
Where there is no long double, `paired_sums` does.
"""

import functools
import math
from typing import Any

import numpy as np

from rformula.values.base import HAS_LONG_DOUBLE, Array
from rformula.values.numerics.kernel_loading import is_worth_loading
from rformula.values.numerics.paired_sums import paired_quotient
from rformula.values.vectors import NA_REAL

IS_X87 = np.finfo(np.longdouble).nmant == 63
_FUZZ = 4 * np.finfo(float).eps
_BLOCK = 2**13  # long doubles are made a block at a time, so that they stay in the cache
_ONES = np.broadcast_to(np.longdouble(1), 2**40)
_LONG_RUN = 16  # groups of this size are worth moving together before they are added up
_KERNEL_SAVING = 4e-9  # seconds for each number


def _suits_kernels(data: Array) -> bool:
    return (
        data.size > _BLOCK
        and IS_X87
        and data.dtype != np.longdouble
        and is_worth_loading(
            "rformula.values.numerics.summation_kernels", data.size * _KERNEL_SAVING
        )
    )


def _long_sum(data: Array, axis: int = 0, *, around: Any = None, squared: bool = False) -> Any:
    """The sum of ``data - around``, or of its squares, not yet rounded to double."""
    lanes = data if data.ndim == 1 else np.moveaxis(data, axis, -1)
    if data.size > _BLOCK:
        if _suits_kernels(data):
            from rformula.values.numerics.summation_kernels import lane_sums

            sums = lane_sums(lanes.reshape(-1, lanes.shape[-1]), around, squared)
            return sums.reshape(lanes.shape[:-1])[()]
        if data.ndim == 1:
            return _blocked_sum(data, around, squared)
    wide = lanes.astype(np.longdouble, copy=False)
    if around is not None:
        wide = wide - (around if data.ndim == 1 else around[..., None])
    return np.vecdot(wide, wide if squared else _ONES[: wide.shape[-1]])


def _blocked_sum(data: Array, around: Any, squared: bool) -> Any:
    block = np.zeros(_BLOCK + 1, np.longdouble)  # the first place carries the sum so far
    for start in range(0, len(data), _BLOCK):
        part = data[start : start + _BLOCK]
        filled = block[: len(part) + 1]
        terms = filled[1:]
        terms[:] = part
        if around is not None:
            terms -= around
        if squared:
            terms *= terms
        block[0] = np.vecdot(filled, _ONES[: len(filled)])
    return block[0]


def running_totals(data: Array) -> Array:
    """``cumsum`` of doubles."""
    if _suits_kernels(data):
        from rformula.values.numerics import summation_kernels

        return summation_kernels.running_totals(data)
    return np.add.accumulate(data.astype(np.longdouble)).astype(np.float64)


def total(data: Array, axis: int = 0) -> Any:
    """``sum``, ``colSums`` and ``rowSums``."""
    return _long_sum(data, axis).astype(np.float64) if HAS_LONG_DOUBLE else quotient(data, 1, axis)


def quotient(data: Array, over: Any, axis: int = 0, *, around: Any = None) -> Any:
    """The sum of the data, or of their squared distances from ``around``, divided unrounded."""
    if not HAS_LONG_DOUBLE:
        spread = functools.partial(np.expand_dims, axis=axis)
        return paired_quotient(data, functools.partial(np.sum, axis=axis), spread, over, around)
    with np.errstate(all="ignore"):
        sums = _long_sum(data, axis, around=around, squared=around is not None)
        return (sums / over).astype(np.float64)


def mean(data: Array, axis: int = 0) -> Any:
    """``mean``: a second pass corrects the first, except for integers."""
    count = data.shape[axis]
    if not HAS_LONG_DOUBLE:
        return quotient(data, count, axis)
    if data.ndim == 1 and count:
        return _vector_mean(data)
    with np.errstate(all="ignore"):
        means = _long_sum(data, axis) / count
        if data.dtype.kind == "f":
            corrected = means + _long_sum(data, axis, around=means) / count
            means = np.where(np.isfinite(means), corrected, means)
    return means.astype(np.float64)[()]


@np.errstate(all="ignore")
def _vector_mean(data: Array) -> np.float64:
    """Without the cost of arrays of means, which is most of the time for a few values."""
    first = _long_sum(data) / len(data)
    if data.dtype.kind == "f" and math.isfinite(first):
        first += _long_sum(data, around=first) / len(data)
    return np.float64(first)


def one_pass_mean(data: Array, axis: int = 0) -> Any:
    """``colMeans`` and ``rowMeans``."""
    return quotient(data, data.shape[axis], axis)


@np.errstate(all="ignore")
def variance(data: Array, axis: int = 0) -> Any:
    """``var``; NA with fewer than two values or any that is missing."""
    data, count = data.astype(np.float64, copy=False), data.shape[axis]
    result = quotient(data, count - 1, axis, around=mean(data, axis))
    if data.ndim == 1 and result == result and count > 1:
        return np.float64(result)
    lost = np.isnan(data).any(axis=axis) | (count < 2)
    return np.where(lost, NA_REAL, result)[()]


def standard_deviation(data: Array, axis: int = 0) -> Any:
    return np.sqrt(variance(data, axis))


def _grouped_sums(
    data: Array, codes: Array, count: int, around: Array | None = None, *, squared: bool = False
) -> Array:
    """For each of ``count`` groups the sum of ``data - around``, or of its squares.

    ``codes`` are zero-based and never missing.
    """
    is_whole = data.dtype.kind != "f" and data.itemsize <= 4 and around is None and not squared
    if is_whole and len(data) < 2**22:  # then doubles add exactly too
        return np.bincount(codes, data, count).astype(np.longdouble)
    if _suits_kernels(data):
        from rformula.values.numerics.summation_kernels import group_sums

        return group_sums(data, codes, count, around, squared)
    sums = np.zeros(count, np.longdouble)
    for start in range(0, len(data), _BLOCK):
        part, groups = (
            data[start : start + _BLOCK].astype(np.longdouble),
            codes[start : start + _BLOCK],
        )
        if around is not None:
            part -= around.take(groups)
        if squared:
            part *= part
        np.add.at(sums, groups, part)
    return sums


def _paired_by_group(data: Array, codes: Array, over: Array, around: Array | None = None) -> Array:
    def add_up(terms: Array) -> Array:
        return np.bincount(codes, terms, len(over))

    return np.asarray(paired_quotient(data, add_up, lambda each: each[codes], over, around))


def grouped_totals(data: Array, codes: Array, count: int) -> Array:
    if not HAS_LONG_DOUBLE:
        return _paired_by_group(data, codes, np.ones(count))
    return _grouped_sums(data, codes, count).astype(np.float64)


def grouped_means(data: Array, codes: Array, count: int) -> Array:
    return GroupMoments(data, codes, np.bincount(codes, minlength=count)).means


def without_gaps(data: Array, codes: Array, gaps: Array | None) -> tuple[Array, Array]:
    if gaps is None:
        return data, codes
    is_kept = np.ones(len(data), bool)
    is_kept[gaps] = False
    kept = np.flatnonzero(is_kept)
    return data.take(kept), codes.take(kept)


class GroupMoments:
    """The mean and variance of each group, which take up to three passes over the numbers."""

    def __init__(self, data: Array, codes: Array, sizes: Array, gaps: Array | None = None) -> None:
        """``gaps`` are the places of numbers to leave out, which ``sizes`` do not count."""
        is_long = len(data) > _LONG_RUN * len(sizes)
        if data.dtype.kind == "f" and is_long and _suits_kernels(data):
            from rformula.values.numerics.summation_kernels import gathered, run_sums

            if gaps is not None:  # they gather behind the groups, which saves cutting them out
                codes = codes.copy()
                codes[gaps] = len(sizes)
            starts = np.append(0, np.cumsum(sizes))
            cells = gathered(data, codes, starts)
            self._sums = functools.partial(run_sums, cells, starts[:-1], sizes)
        else:
            data, codes = without_gaps(data, codes, gaps)
            self._sums = functools.partial(_grouped_sums, data, codes, len(sizes))
        self.data, self.codes, self.sizes = data, codes, sizes

    @functools.cached_property
    @np.errstate(all="ignore")
    def means(self) -> Array:
        if not HAS_LONG_DOUBLE:
            return _paired_by_group(self.data, self.codes, self.sizes)
        means = self._sums(None, squared=False) / self.sizes
        if self.data.dtype.kind == "f":
            corrected = means + self._sums(means, squared=False) / self.sizes
            means = np.where(np.isfinite(means), corrected, means)
        rounded: Array = means.astype(np.float64)
        return rounded

    @np.errstate(all="ignore")
    def variances(self) -> Array:
        """Of numbers of which none is missing."""
        if self.data.dtype.kind != "f":  # var() takes a second pass even over integers
            return GroupMoments(self.data.astype(np.float64), self.codes, self.sizes).variances()
        if HAS_LONG_DOUBLE:
            squares = self._sums(self.means.astype(np.longdouble), squared=True)
            variances = (squares / (self.sizes - 1)).astype(np.float64)
        else:
            variances = _paired_by_group(self.data, self.codes, self.sizes - 1, self.means)
        return np.where(self.sizes < 2, NA_REAL, variances)


def median(data: Array) -> float:
    """The median of numbers of which none is missing; NA if there are none."""
    if not len(data):
        return NA_REAL
    half = len(data) // 2
    parted = np.partition(data, half)
    if len(data) % 2:
        return float(parted[half])
    return float(mean(np.array([parted[:half].max(), parted[half]])))


# Hyndman and Fan (1996): the k-th value sits at probability (k - a) / (n + 1 - a - b).
_PLOTTING_POSITIONS = {
    4: (0.0, 1.0), 5: (0.5, 0.5), 6: (0.0, 0.0), 8: (1 / 3, 1 / 3), 9: (3 / 8, 3 / 8),
}  # fmt: skip


def quantiles(data: Array, probabilities: Any, kind: int = 7) -> Array:
    """Quantiles of R's type ``kind``, of numbers of which none is missing."""
    probabilities = np.atleast_1d(np.asarray(probabilities, np.float64))
    result = np.where(np.isnan(probabilities), probabilities, NA_REAL)
    if not len(data):
        return result
    known = ~np.isnan(probabilities)
    ordered = np.sort(data).astype(np.float64, copy=False)
    place, weight = _quantile_places(len(data), probabilities[known], kind)
    low, high = (ordered[np.clip(place + step, 1, len(data)).astype(int) - 1] for step in (0, 1))
    with np.errstate(all="ignore"):
        between = np.where(weight == 1, high, (1 - weight) * low + weight * high)
    result[known] = np.where((weight > 0) & (low != high), between, low)
    return result


def _quantile_places(count: int, probabilities: Array, kind: int) -> tuple[Array, Array]:
    """The one-based place of the value below each quantile, and the weight of the next."""
    if kind == 7:
        exact = 1 + (count - 1) * probabilities
        return np.floor(exact), exact - np.floor(exact)
    if kind > 3:
        a, b = _PLOTTING_POSITIONS[kind]
        exact = a + probabilities * (count + 1 - a - b)
        place = np.floor(exact + _FUZZ)
        return place, np.where(np.abs(exact - place) < _FUZZ, 0, exact - place)
    exact = count * probabilities - (0.5 if kind == 3 else 0)
    place = np.floor(exact + _FUZZ)
    if kind == 3:
        return place, ((exact != place) | (place % 2 == 1)).astype(float)
    return place, np.where(exact > place, 1.0, 0.5 if kind == 2 else 0.0)
