"""Linear filters, and the seasonal decompositions that are made of them."""

import math
from typing import NamedTuple

import numpy as np

from rformula.values import NA_REAL, Array, RError, UnsupportedError
from rformula.values.numerics.summation import mean


def moving_sum(x: Array, weights: Array, centred: bool = True, circular: bool = False) -> Array:
    """Weighted sums of neighbours, the first weight on the latest; NA where any is lacking."""
    count, size = len(x), len(weights)
    if size > count:
        raise RError("'filter' is longer than time series")
    ahead = size // 2 if centred else 0
    if circular:
        padded = np.pad(x, (size - 1 - ahead, ahead), "wrap")
    else:
        padded = np.concatenate([np.full(size - 1 - ahead, NA_REAL), x, np.full(ahead, NA_REAL)])
    sums = np.zeros(count)
    for lag, weight in enumerate(weights):
        sums += weight * padded[size - 1 - lag : size - 1 - lag + count]
    return np.where(np.isnan(sums), NA_REAL, sums)


def recursive_sum(x: Array, weights: Array, before: Array | None = None) -> Array:
    """Each value plus the weighted earlier results. ``before`` holds those at -1, -2 and so on."""
    from rformula.statistics.series.kernels import feed_back

    earlier = np.zeros(len(weights)) if before is None else before[::-1]
    results = np.concatenate([earlier, x])
    feed_back(results, np.array(weights, float))
    return np.where(np.isnan(results), NA_REAL, results)[len(weights) :]


def average_weights(order: int, centred: bool = True) -> Array:
    """An even order is centred by averaging two neighbouring averages."""
    if order % 2 or not centred:
        return np.full(order, 1 / order)
    return np.array([0.5 / order, *[1 / order] * (order - 1), 0.5 / order])


class Decomposition(NamedTuple):
    seasonal: Array
    trend: Array
    remainder: Array


def classical_decomposition(
    x: Array, period: int, multiplicative: bool, weights: Array | None = None
) -> Decomposition:
    """A moving average, and each season's mean departure from it."""
    if period <= 1 or np.isfinite(x).sum() < 2 * period:
        raise RError("time series has no or less than 2 periods")
    remove = np.divide if multiplicative else np.subtract
    trend = moving_sum(x, average_weights(period) if weights is None else weights)
    departures = remove(x, trend)
    seasons = (departures[season::period] for season in range(period))
    figure = np.array([mean(values[~np.isnan(values)]) for values in seasons])
    seasonal = np.resize(remove(figure, mean(figure)), len(x))
    return Decomposition(seasonal, trend, remove(remove(x, seasonal), trend))


def next_odd(span: float) -> int:
    return round(span) | 1


def default_trend_span(period: int, seasonal_span: float) -> int:
    return next_odd(math.ceil(1.5 * period / (1 - 1.5 / seasonal_span)))


def loess_decomposition(
    x: Array,
    period: int,
    spans: tuple[int, int, int],
    degrees: tuple[int, int, int] = (0, 1, 1),
    inner: int = 2,
    outer: int = 0,
) -> tuple[Decomposition, Array]:
    """STL (Cleveland and others, 1990), and its robustness weights.

    Spans and degrees are those of the seasonal, trend and low-pass smoothers.
    """
    from statsmodels.tsa.seasonal import STL

    if period < 2 or len(x) <= 2 * period:
        raise RError("series is not periodic or has less than two periods")
    if np.isnan(x).any():
        raise RError("missing values in object")
    odd = [max(next_odd(span), 3) for span in spans]
    if min(odd[1:]) <= period:
        raise UnsupportedError(
            "rformula's stl() needs 't.window' and 'l.window' to exceed the period",
            hint=f"R's default l.window for an odd period is the period. Give {period + 2}.",
        )
    jumps = [math.ceil(span / 10) for span in spans]
    smoother = STL(np.array(x), period, *odd, *degrees, outer > 0, *jumps)
    parts = smoother.fit(inner, outer)
    return Decomposition(parts.seasonal, parts.trend, parts.resid), parts.weights
