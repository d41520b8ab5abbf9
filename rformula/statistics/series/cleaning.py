"""Filling a series' gaps and finding its outliers, as the forecast package's help describes."""

import numpy as np

from rformula.statistics.series.filters import joined_across_gaps
from rformula.values import Array, UnsupportedError
from rformula.values.numerics.summation import quantiles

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


def _refuse_seasons(x: Array, period: int, job: str) -> None:
    """How forecast estimates the seasons for these jobs is not documented closely enough."""
    if period > 1 and np.isfinite(x).sum() > 2 * period:
        raise UnsupportedError(
            f"rformula cannot {job} a seasonal series as R does",
            hint="na.interp(x, linear = TRUE) and tsclean(as.numeric(x)) leave the seasons aside.",
        )


def filled(x: Array, period: int) -> Array:
    """With straight lines across its gaps."""
    if np.isnan(x).any():
        _refuse_seasons(x, period, "fill the gaps of")
    return joined_across_gaps(x)


def outliers(x: Array, period: int) -> Array:
    """Which values lie three interquartile ranges beyond the quartiles of the remainder."""
    _refuse_seasons(x, period, "find the outliers of")
    whole, gaps = joined_across_gaps(x), np.isnan(x)
    misses = whole - super_smooth(whole)
    low, high = quantiles(misses[~gaps], [0.25, 0.75])
    reach = 3 * (high - low)
    is_noise = reach <= np.spacing(np.abs(whole).max()) * len(x)
    return np.asarray(((misses < low - reach) | (misses > high + reach)) & ~gaps & ~is_noise)
