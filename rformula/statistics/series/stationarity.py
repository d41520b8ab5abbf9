"""Tests of whether a series needs differencing."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from rformula.statistics.series.filters import is_constant, joined_across_gaps
from rformula.statistics.series.stl import seasonal_strength, usual_decomposition
from rformula.values import Array, RError

UnitRootTest = Literal["kpss", "adf", "pp"]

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
_COEFFICIENT_POINTS = {
    0.01: (22.5, 25.7, 27.4, 28.4, 28.9, 29.5),
    0.025: (19.9, 22.4, 23.6, 24.4, 24.8, 25.1),
    0.05: (17.9, 19.8, 20.7, 21.3, 21.5, 21.8),
    0.1: (15.6, 16.8, 17.5, 18.0, 18.1, 18.3),
    0.9: (3.66, 3.71, 3.74, 3.75, 3.76, 3.77),
    0.95: (2.51, 2.60, 2.62, 2.64, 2.65, 2.66),
    0.975: (1.53, 1.66, 1.73, 1.78, 1.78, 1.79),
    0.99: (0.43, 0.65, 0.75, 0.82, 0.84, 0.87),
}
"""Table 8.5.1, likewise."""
_LEVEL_POINTS = {
    0.01: (3.75, 3.58, 3.51, 3.46, 3.44, 3.43),
    0.05: (3.00, 2.93, 2.89, 2.88, 2.87, 2.86),
    0.1: (2.63, 2.60, 2.58, 2.57, 2.57, 2.57),
}
"""Table 8.5.2, without a trend."""
_MACKINNON = {
    False: ((29.25, 5.999, 3.4335), (8.36, 2.738, 2.8621), (4.48, 1.438, 2.5671)),
    True: ((47.44, 8.353, 3.9638), (17.83, 4.039, 3.4126), (7.58, 2.418, 3.1279)),
}
"""The same three points as polynomials in 1 / n (MacKinnon, 1991): without and with a trend."""
_STRONG_SEASONS = 0.64


def truncation_lag(count: int, is_short: bool) -> int:
    return int((4 if is_short else 12) * (count / 100) ** 0.25)


def _long_run_variance(errors: Array, lags: int) -> float:
    """With the weights of Newey and West."""
    products = (errors[lag:] @ errors[:-lag] * (1 - lag / (lags + 1)) for lag in range(1, lags + 1))
    return (errors @ errors + 2 * sum(products)) / len(errors)  # type: ignore[no-any-return]


def kpss(x: Array, lags: int, with_trend: bool) -> tuple[float, float]:
    """The statistic, and its p-value within the range of the table."""
    errors, times = x - x.mean(), np.arange(len(x)) - (len(x) - 1) / 2
    if with_trend:
        errors = errors - times * (times @ errors) / (times @ times)
    statistic = np.sum(np.cumsum(errors) ** 2) / (len(x) ** 2 * _long_run_variance(errors, lags))
    return float(statistic), float(np.interp(statistic, KPSS_POINTS[with_trend], KPSS_CHANCES))


class _Pull(NamedTuple):
    """The regression of each change on the level before it, and on earlier changes."""

    slope: float
    t: float
    unscaled_variance: float
    errors: Array

    @classmethod
    def of(cls, x: Array, lags: int, with_trend: bool) -> "_Pull":
        changes, count = np.diff(x), len(x) - 1 - lags
        if count <= lags + 2 + with_trend:
            raise RError("too few observations for so many lags")
        earlier = [changes[lags - lag : len(changes) - lag] for lag in range(1, lags + 1)]
        fixed = [np.ones(count), np.arange(count)][: 1 + with_trend]
        basis, triangle = np.linalg.qr(np.column_stack([*fixed, *earlier, x[lags:-1]]))
        effects, last = changes[lags:] @ basis, triangle[-1, -1]
        errors = changes[lags:] - basis @ effects
        sigma = np.sqrt(errors @ errors / (count - len(effects)))
        return cls(effects[-1] / last, effects[-1] * np.sign(last) / sigma, last**-2, errors)

    def corrected(self, lags: int, inflation: float = 1) -> tuple[float, float]:
        """Z(alpha) and Z(t) of Phillips and Perron (1988)."""
        count, long_run = len(self.errors), _long_run_variance(self.errors, lags)
        short_run, spread = np.mean(self.errors**2), count**2 * self.unscaled_variance * inflation
        excess = (long_run - short_run) / 2
        t = np.sqrt(short_run / long_run) * self.t - excess * np.sqrt(spread / long_run)
        return count * self.slope - spread * excess, t


def _chance(statistic: float, count: int, table: Mapping[float, tuple[float, ...]]) -> float:
    points = [-np.interp(count, _FULLER_SIZES, row) for row in table.values()]
    return float(np.interp(statistic, points, list(table)))


def dickey_fuller(x: Array, lags: int) -> tuple[float, float]:
    """The augmented test with a trend: its statistic, and its p-value within the table."""
    statistic = _Pull.of(x, lags, with_trend=True).t
    return statistic, _chance(statistic, len(x) - 1, _FULLER_POINTS)


def phillips_perron(x: Array, lags: int, of_coefficient: bool) -> tuple[float, float]:
    """As `dickey_fuller`. The paper's formula has n^2 where the exact one has n^2 - 1."""
    pull, count = _Pull.of(x, 0, with_trend=True), len(x) - 1
    statistic = pull.corrected(lags, count**2 / (count**2 - 1))[not of_coefficient]
    return statistic, _chance(
        statistic, count, _COEFFICIENT_POINTS if of_coefficient else _FULLER_POINTS
    )


def _seems_stationary(x: Array, alpha: float, with_trend: bool, test: UnitRootTest) -> bool:
    """The tests of a unit root are those of the urca package, with its three critical values."""
    if test == "kpss":
        return kpss(x, int(3 * len(x) ** 0.5 / 13), with_trend)[1] >= alpha
    count, chances = len(x) - 1, list(_LEVEL_POINTS)
    if test == "adf":
        statistic, row = (
            _Pull.of(x, 1, with_trend).t,
            np.searchsorted(_FULLER_SIZES[:-1], count, "right"),
        )
        points = [-(_FULLER_POINTS if with_trend else _LEVEL_POINTS)[p][row] for p in chances]
    else:
        statistic = _Pull.of(x, 0, with_trend).corrected(truncation_lag(count, True))[1]
        points = [-float(np.polyval(terms, 1 / count)) for terms in _MACKINNON[with_trend]]
    return bool(np.interp(statistic, points, chances) <= alpha)


def differences_needed(
    x: Array, alpha: float, most: int, with_trend: bool = False, test: UnitRootTest = "kpss"
) -> int:
    x = x[~np.isnan(x)]
    for count in range(most):
        if is_constant(x) or _seems_stationary(x, alpha, with_trend, test):
            return count
        x = np.diff(x)
    return max(most, 0)


def seasonal_differences_needed(x: Array, period: int, most: int) -> int:
    """By the strength of the seasons in an STL decomposition."""
    if np.isnan(x).any() and 1 < period < len(x) / 2:  # bridge the gaps without the seasons
        seasons = usual_decomposition(joined_across_gaps(x), period, robust=True).seasonal
        x = joined_across_gaps(x - seasons) + seasons
    for count in range(most):
        if period < 2 or len(x) <= 2 * period or is_constant(x):
            return count
        if seasonal_strength(usual_decomposition(x, period)) <= _STRONG_SEASONS:
            return count
        x = x[period:] - x[:-period]
    return max(most, 0)
