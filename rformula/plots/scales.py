"""The limits of an axis and its tick marks, as R chooses them."""

import math
from typing import NamedTuple

import numpy as np

from rformula.values import Array, RError, UnsupportedError
from rformula.values.numerics.intervals import pretty_breaks
from rformula.values.sequences import spaced

_EXTENSION = 0.04
_EPSILON = float(np.finfo(float).eps)
_SLACK = 1e-10
_LOG_MULTIPLES = {1: (1,), 2: (1, 5), 3: (1, 2, 5)}
Range = tuple[float, float]


class Ticks(NamedTuple):
    """``par("xaxp")``. On a log axis ``intervals`` picks the multiples, or is negative."""

    first: float
    last: float
    intervals: int


def finite_range(*arrays: Array | Range) -> Range:
    """Infinite, as in R, if nothing is finite."""
    finite = [part[np.isfinite(part)] for part in map(np.asarray, arrays)]
    low = min(part.astype(float, copy=False).min(initial=np.inf) for part in finite)
    high = max(part.astype(float, copy=False).max(initial=-np.inf) for part in finite)
    return float(low), float(high)


def widened(limits: Range, fraction: float) -> Range:
    reach = (limits[1] - limits[0]) * fraction
    return limits[0] - reach, limits[1] + reach


def user_limits(limits: Range, style: str, is_log: bool) -> Range:
    """One half of ``par("usr")``."""
    if style not in ("r", "i"):
        raise UnsupportedError(f'axis style "{style}" unimplemented')
    if is_log and min(limits) < 0:
        raise RError("Logarithmic axis must have positive limits")
    low, high = (math.log10(x or 1e-307) for x in limits) if is_log else limits
    size = max(abs(low), abs(high))
    if size == 0:
        low, high = -1, 1
    elif abs(high - low) < size * 16 * _EPSILON:
        reach = size * (0.4 if low == high else 0.01)
        low, high = low - reach, high + reach
    if not math.isfinite((high - low) * 2):
        raise RError("infinite axis extents")
    return widened((low, high), _EXTENSION if style == "r" else 0)


def choose_ticks(limits: Range, count: int, is_log: bool) -> Ticks:
    low, high = sorted(limits)
    ticks = _log_ticks(low, high, count) if is_log else _linear_ticks(low, high, count)
    return ticks if limits[0] <= limits[1] else Ticks(ticks.last, ticks.first, ticks.intervals)


def _linear_ticks(low: float, high: float, count: int) -> Ticks:
    breaks = pretty_breaks(low, high, count, 1, 0.25, 0.8, 1.7)
    slack = _SLACK * (breaks[1] - breaks[0])
    breaks = breaks[int(breaks[0] < low - slack) :]
    breaks = breaks[:-1] if len(breaks) > 2 and breaks[-1] > high + slack else breaks
    return Ticks(float(breaks[0]), float(breaks[-1]), max(len(breaks) - 1, 1))


def _log_ticks(low: float, high: float, count: int) -> Ticks:
    low, high = max(low, -307), min(high, 308)
    first, last = math.ceil(low), math.floor(high)
    if last <= first and high - low > 1:
        first, last = math.ceil(low - 0.5), math.floor(high + 0.5)
    if last <= first:
        linear = _linear_ticks(10**low, 10**high, count)
        return linear._replace(intervals=-linear.intervals)
    return Ticks(10.0**first, 10.0**last, 3 if last - first <= 2 else 2 if last - first == 3 else 1)


def tick_positions(ticks: Ticks, limits: Range, is_log: bool, count: int = 5) -> Array:
    """``axTicks``."""
    if not is_log or ticks.intervals < 0:
        at = spaced(ticks.first, ticks.last, abs(ticks.intervals) + 1)
        return np.where(np.abs(at) < abs(ticks.last - ticks.first) / (100 * len(at)), 0.0, at)
    first, last = sorted(round(math.log10(end)) for end in ticks[:2])
    step = max((last - first) // count, 1) if ticks.intervals == 1 else 1
    powers = 10.0 ** np.arange(first - step, min(last + step, 307) + 1, step)
    at = np.outer(powers, _LOG_MULTIPLES[min(ticks.intervals, 3)]).ravel()
    low, high = sorted(limits)
    at = at[(np.log10(at) >= min(low, first) - _SLACK) & (np.log10(at) <= high + _SLACK)]
    return at if limits[0] <= limits[1] else at[::-1]
