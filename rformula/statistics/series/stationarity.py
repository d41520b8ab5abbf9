"""Tests of whether a series needs differencing."""

import numpy as np

from rformula.statistics.series.filters import default_trend_span, loess_decomposition, next_odd
from rformula.values import Array

KPSS_CHANCES = (0.1, 0.05, 0.025, 0.01)
KPSS_POINTS = {False: (0.347, 0.463, 0.574, 0.739), True: (0.119, 0.146, 0.176, 0.216)}
"""Kwiatkowski, Phillips, Schmidt and Shin (1992), table 1: without and with a trend."""

_FULLER_SIZES = (25, 50, 100, 250, 500, 100_000)
_FULLER_POINTS = {
    0.01: (4.38, 4.15, 4.04, 3.99, 3.98, 3.96),
    0.025: (3.95, 3.80, 3.73, 3.69, 3.68, 3.66),
    0.05: (3.60, 3.50, 3.45, 3.43, 3.42, 3.41),
    0.1: (3.24, 3.18, 3.15, 3.13, 3.13, 3.12),
    0.9: (1.14, 1.19, 1.22, 1.23, 1.24, 1.25),
    0.95: (0.80, 0.87, 0.90, 0.92, 0.93, 0.94),
    0.975: (0.50, 0.58, 0.62, 0.64, 0.65, 0.66),
    0.99: (0.15, 0.24, 0.28, 0.31, 0.32, 0.33),
}
"""Fuller (1976), table 8.5.2, with a trend and without the minus signs."""
_STRONG_SEASONS = 0.64


def kpss(x: Array, lags: int, with_trend: bool) -> tuple[float, float]:
    """The statistic, and its p-value within the range of the table."""
    errors, times = x - x.mean(), np.arange(len(x)) - (len(x) - 1) / 2
    if with_trend:
        errors = errors - times * (times @ errors) / (times @ times)
    products = (errors[lag:] @ errors[:-lag] * (1 - lag / (lags + 1)) for lag in range(1, lags + 1))
    statistic = np.sum(np.cumsum(errors) ** 2) / (len(x) * (errors @ errors + 2 * sum(products)))
    return float(statistic), float(np.interp(statistic, KPSS_POINTS[with_trend], KPSS_CHANCES))


def dickey_fuller(x: Array, lags: int) -> tuple[float, float]:
    """The augmented test with a trend: its statistic, and its p-value within the table."""
    changes = np.diff(x)
    count = len(changes)
    earlier = [changes[lags - lag : count - lag] for lag in range(1, lags + 1)]
    design = np.column_stack(
        [np.ones(count - lags), np.arange(count - lags), *earlier, x[lags:-1], changes[lags:]]
    )
    triangle = np.asarray(np.linalg.qr(design, "r"))
    sigma = abs(triangle[-1, -1]) / np.sqrt(len(design) - lags - 3)
    statistic = triangle[-2, -1] * np.sign(triangle[-2, -2]) / sigma
    points = [-np.interp(count, _FULLER_SIZES, row) for row in _FULLER_POINTS.values()]
    return float(statistic), float(np.interp(statistic, points, list(_FULLER_POINTS)))


def differences_needed(x: Array, alpha: float, most: int, with_trend: bool = False) -> int:
    x = x[~np.isnan(x)]
    for count in range(most):
        if len(x) < 2 or np.allclose(x, x[0], 1.5e-8, 0):
            return count
        if kpss(x, int(3 * len(x) ** 0.5 / 13), with_trend)[1] >= alpha:
            return count
        x = np.diff(x)
    return most


def seasonal_differences_needed(x: Array, period: int, most: int) -> int:
    """By the strength of the seasons in an STL decomposition (Wang, Smith and Hyndman, 2006)."""
    x = np.interp(np.arange(len(x)), np.flatnonzero(~np.isnan(x)), x[~np.isnan(x)])
    for count in range(most):
        if period < 2 or len(x) <= 2 * period or np.allclose(x, x[0], 1.5e-8, 0):
            return count
        spans = (11, default_trend_span(period, 11), next_odd(period + 1))
        (seasonal, _, remainder), _ = loess_decomposition(x, period, spans)
        if 1 - remainder.var() / (remainder + seasonal).var() <= _STRONG_SEASONS:
            return count
        x = x[period:] - x[:-period]
    return most
