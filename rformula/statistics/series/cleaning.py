"""Filling a series' gaps and finding its outliers, as the forecast package's help describes."""

import numpy as np

from rformula.statistics.series.filters import is_constant, joined_across_gaps
from rformula.statistics.series.stl import seasonal_strength, usual_decomposition
from rformula.values import Array
from rformula.values.numerics.summation import quantiles

_ROUNDS = 3
_SPANS = np.array([0.05, 0.2, 0.5])


def _running_lines(y: Array, span: float) -> tuple[Array, Array]:
    """Lines fitted in windows that hold this share of the points, and leave-one-out errors."""
    half, times = max(int(0.5 * span * len(y) + 0.5), 2), np.arange(len(y))
    size, centred = min(2 * half + 1, len(y)), y - y.mean()
    starts = np.clip(times - half, 0, len(y) - size)
    totals, moments = (
        (sums := np.append(0, np.cumsum(terms)))[starts + size] - sums[starts]
        for terms in (centred, centred * times)
    )
    middles, spread = starts + (size - 1) / 2, size * (size**2 - 1) / 12
    fitted = totals / size + (moments - middles * totals) / spread * (times - middles)
    leverages = 1 / size + (times - middles) ** 2 / spread
    return fitted + y.mean(), np.abs(centred - fitted) / (1 - leverages)


def super_smooth(y: Array) -> Array:
    """Friedman's (1984) smoother, which picks a span at each of the evenly spaced points."""
    if len(y) < 3:
        return y
    fits, errors = zip(*(_running_lines(y, span) for span in _SPANS), strict=True)
    best = _SPANS[np.argmin([_running_lines(error, 0.2)[0] for error in errors], axis=0)]
    spans = _running_lines(best, 0.2)[0]
    shares = (np.interp(spans, _SPANS, corner) for corner in np.eye(3))
    return _running_lines(np.sum([a * b for a, b in zip(shares, fits, strict=True)], 0), 0.05)[0]


def filled(x: Array, period: int) -> Array:
    """Gaps are bridged by lines in the series without its seasons, which are then put back."""
    gaps, straight = np.isnan(x), joined_across_gaps(x)
    if not gaps.any() or period < 2 or (~gaps).sum() <= 2 * period:
        return straight
    seasons = np.zeros(len(x))
    for _ in range(_ROUNDS):  # STL needs a whole series, so each filling improves the next
        seasons = usual_decomposition(
            joined_across_gaps(x - seasons) + seasons, period, robust=True
        ).seasonal
    return np.where(gaps, joined_across_gaps(x - seasons) + seasons, x)


def outliers(x: Array, period: int) -> Array:
    """Which values lie three interquartile ranges beyond the quartiles of the remainder."""
    whole, gaps = filled(x, period), np.isnan(x)
    if is_constant(whole):
        return np.zeros(len(x), bool)
    if period > 1 and len(x) > 2 * period:
        parts = usual_decomposition(whole, period, robust=True)
        whole = whole - parts.seasonal * (seasonal_strength(parts) >= 0.6)
    misses = whole - super_smooth(whole)
    low, high = quantiles(misses[~gaps], [0.25, 0.75])
    reach = 3 * (high - low)
    return np.asarray(((misses < low - reach) | (misses > high + reach)) & ~gaps & (reach > 1e-14))
