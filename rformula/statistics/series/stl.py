"""STL: seasons and trend by repeated local regressions (Cleveland and others, 1990).

statsmodels' version refuses a low-pass span equal to the period, which is R's default for an odd
period such as the days of a week.
"""

import math
from typing import NamedTuple

import numpy as np

from rformula.statistics.lowess import bisquare
from rformula.statistics.series.filters import Decomposition
from rformula.values import Array, RError

_BLOCK_CELLS = 2**20


class Smoother(NamedTuple):
    span: int
    degree: int
    jump: int
    """It is fitted at every so many points, and those are joined by lines."""

    @classmethod
    def of(cls, span: int, degree: int, jump: int | None = None) -> "Smoother":
        return cls(span, degree, math.ceil(span / 10) if jump is None else jump)

    @property
    def odd_span(self) -> int:
        return max(self.span, 3) | 1

    def _fit(self, y: Array, weights: Array, at: Array, starts: Array) -> Array:
        """For each row of y, at places whose windows start as given; NaN if one has no weight."""
        count, span = y.shape[1], self.odd_span
        near = starts[:, None] + np.arange(min(span, count))
        gaps = near - at[:, None]
        radius = np.abs(gaps).max(axis=1, keepdims=True) + max(span - count, 0) // 2
        ratios = np.abs(gaps) / radius
        closeness = np.where(ratios > 0.001, (1 - ratios**3) ** 3 * (ratios <= 0.999), 1)
        shares = closeness * weights[:, near]
        shares /= shares.sum(axis=2, keepdims=True)
        if self.degree:
            centre = (shares * gaps).sum(axis=2, keepdims=True)
            spread = (shares * (gaps - centre) ** 2).sum(axis=2, keepdims=True)
            is_wide = np.sqrt(spread) > 0.001 * (count - 1)
            shares *= 1 - np.where(is_wide, centre / spread, 0) * (gaps - centre)
        return np.asarray((shares * y[:, near]).sum(axis=2))

    def smooth(self, y: Array, weights: Array) -> Array:
        count, span = y.shape[1], self.odd_span
        at = np.arange(0, count, min(self.jump, count - 1))
        starts = np.clip(at - span // 2, 0, max(count - span, 0))
        if at[-1] < count - 1:  # R fits the last point in the window of the one before
            at, starts = np.append(at, count - 1), np.append(starts, starts[-1])
        size = max(_BLOCK_CELLS // (len(y) * min(span, count)), 1)
        blocks = (slice(first, first + size) for first in range(0, len(at), size))
        found = np.hstack([self._fit(y, weights, at[block], starts[block]) for block in blocks])
        found = np.where(np.isnan(found), y[:, at], found)
        return np.array([np.interp(np.arange(count), at, row) for row in found])

    def extended(self, y: Array, weights: Array) -> Array:
        """Smoothed, with one more place at each end."""
        count, inside = y.shape[1], self.smooth(y, weights)
        starts = np.array([0, max(count - self.odd_span, 0)])
        ends = self._fit(y, weights, np.array([-1, count]), starts)
        ends = np.where(np.isnan(ends), inside[:, [0, -1]], ends)
        return np.column_stack([ends[:, 0], inside, ends[:, 1]])


def default_trend_span(period: int, seasonal_span: float) -> int:
    return math.ceil(1.5 * period / (1 - 1.5 / seasonal_span)) | 1


def _cycles(y: Array, weights: Array, period: int, smoother: Smoother) -> Array:
    """Each season's values smoothed on their own, from a period before the series to one after."""
    found, (whole, extra) = np.empty(len(y) + 2 * period), divmod(len(y), period)
    for seasons, count in ((np.arange(extra), whole + 1), (np.arange(extra, period), whole)):
        if len(seasons):
            places = seasons[:, None] + period * np.arange(count + 2)
            found[places] = smoother.extended(y[places[:, :-2]], weights[places[:, :-2]])
    return found


def _robustness(misses: Array) -> Array:
    from rformula.statistics.series.kernels import rough_median

    return bisquare(misses, 6 * rough_median(misses.copy()))


@np.errstate(all="ignore")
def loess_decomposition(
    x: Array, period: int, smoothers: list[Smoother], inner: int = 2, outer: int = 0
) -> tuple[Decomposition, Array]:
    """With its robustness weights. The smoothers are the seasonal, the trend's and the low-pass."""
    if period < 2 or len(x) <= 2 * period:
        raise RError("series is not periodic or has less than two periods")
    if not np.isfinite(x).all():
        raise RError("missing values in object")
    of_seasons, of_trend, low_pass = smoothers
    seasonal = trend = np.zeros(len(x))
    weights = even = np.ones(len(x))
    for passes_left in range(outer, -1, -1):
        for _ in range(inner):
            level = cycles = _cycles(x - trend, weights, period, of_seasons)
            for width in (period, period, 3):
                level = np.convolve(level, np.ones(width), "valid") / width
            seasonal = cycles[period:-period] - low_pass.smooth(level[None], even[None])[0]
            trend = of_trend.smooth((x - seasonal)[None], weights[None])[0]
        if passes_left:
            misses = np.abs(x - (trend + seasonal))
            weights = _robustness(misses)
    return Decomposition(seasonal, trend, x - seasonal - trend), weights


def usual_decomposition(
    x: Array, period: int, robust: bool = False, span: int = 11
) -> Decomposition:
    """With the settings of the forecast package."""
    spans = span, default_trend_span(period, span), period | 1
    smoothers = list(map(Smoother.of, spans, (0, 1, 1)))
    return loess_decomposition(x, period, smoothers, *((1, 15) if robust else (2, 0)))[0]


def seasonal_strength(parts: Decomposition) -> float:
    """From 0 to 1 (Wang, Smith and Hyndman, 2006)."""
    return float(1 - parts.remainder.var() / (parts.remainder + parts.seasonal).var())
