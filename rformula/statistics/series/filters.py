"""Linear filters, and the seasonal decomposition that is made of them."""

from typing import NamedTuple

import numpy as np

from rformula.values import NA_REAL, Array, RError
from rformula.values.numerics.summation import mean


def moving_sum(x: Array, weights: Array, centred: bool = True, circular: bool = False) -> Array:
    """Weighted sums of neighbours, the first weight on the latest; NA where any is lacking."""
    count, size = len(x), len(weights)
    if not 0 < size <= count:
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


def average_weights(order: float, centred: bool = True) -> Array:
    """An even order is centred by averaging two neighbouring averages."""
    if order % 2 or not centred:
        return np.full(int(order), 1 / order)
    return np.array([0.5 / order, *[1 / order] * (int(order) - 1), 0.5 / order])


def joined_across_gaps(x: Array) -> Array:
    """Missing values lie on lines between their neighbours, and level at the ends."""
    known = np.flatnonzero(~np.isnan(x))
    return np.asarray(np.interp(np.arange(len(x)), known, x[known])) if len(known) else x


def has_inner_gaps(x: Array) -> bool:
    return bool(np.diff(np.flatnonzero(~np.isnan(x))).max(initial=1) > 1)


def is_constant(x: Array) -> bool:
    return bool(np.allclose(x, x[:1], 1.5e-8, 0, equal_nan=True))


def harmonics(times: Array, period: float, count: int) -> dict[str, Array]:
    """Sines and cosines of the first multiples of a frequency; exact at quarters of a turn."""
    waves = {}
    for multiple in range(1, count + 1):
        quarters = 4 * (multiple / period) * times % 4
        for name, wave in (("S", np.sin), ("C", np.cos)):
            values = wave(np.pi / 2 * quarters)
            if name == "C" or 2 * multiple != period:
                waves[f"{name}{multiple}"] = np.where(quarters % 1, values, np.rint(values) + 0.0)
    return waves


class Decomposition(NamedTuple):
    seasonal: Array
    trend: Array
    remainder: Array


def classical_decomposition(
    x: Array, period: float, multiplicative: bool, weights: Array | None = None
) -> Decomposition:
    """A moving average, and each season's mean departure from it.

    As in R, a period such as 365.25 has 365 seasons, whose cycles start at the rounded-down times.
    """
    if period <= 1 or np.isfinite(x).sum() < 2 * period:
        raise RError("time series has no or less than 2 periods")
    remove = np.divide if multiplicative else np.subtract
    trend = moving_sum(x, average_weights(period) if weights is None else weights)
    departures = remove(x, trend)
    starts = np.arange(0, len(x) - 1 + 1e-9, period).astype(int)
    seasons = (departures[starts[starts + k < len(x)] + k] for k in range(int(period)))
    figure = np.array([mean(values[~np.isnan(values)]) for values in seasons])
    seasonal = np.resize(remove(figure, mean(figure)), len(x))
    seasonal[len(figure) * int(len(x) // period + 1) :] = NA_REAL
    return Decomposition(seasonal, trend, remove(remove(x, seasonal), trend))
