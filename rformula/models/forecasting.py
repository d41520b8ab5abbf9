"""What all forecasts share: intervals, the benchmark methods, and measures of accuracy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rformula.statistics.optimisation.brent import find_minimum
from rformula.statistics.series.autocorrelation import autocovariances, own_correlations
from rformula.values import NA_REAL, Array, RError, warn
from rformula.values.numerics.summation import mean, standard_deviation
from rformula.values.random.normal_quantile import normal_quantiles


def normal_multipliers(levels: Sequence[float]) -> Array:
    """How many standard errors an interval reaches, at each level in percent."""
    return normal_quantiles(0.5 + np.array(levels) / 200)


def box_cox(x: Array, power: float | None) -> Array:
    if power is None:
        return x
    if power == 0:
        return np.asarray(np.log(x))
    x = np.where(x < 0, NA_REAL, x) if power < 0 else x
    return np.asarray((np.sign(x) * np.abs(x) ** power - 1) / power)


def inverse_box_cox(x: Array, power: float | None) -> Array:
    if power is None:
        return x
    if power == 0:
        return np.asarray(np.exp(x))
    base = (np.where(x > -1 / power, NA_REAL, x) if power < 0 else x) * power + 1
    return np.asarray(np.sign(base) * np.abs(base) ** (1 / power))


def guerrero_power(x: Array, period: int, lower: float, upper: float) -> float:
    """The Box-Cox power that best evens out the spread of the cycles (Guerrero, 1993)."""
    period = max(period, 2)
    if (x <= 0).any():
        lower = max(lower, 0)
        warn(
            "Guerrero's method for selecting a Box-Cox parameter (lambda) is given for strictly "
            "positive data."
        )
    if len(x) <= 2 * period:
        return 1.0
    cycles = x[len(x) % period :].reshape(-1, period)
    cycles = cycles[np.isfinite(cycles).sum(axis=1) > 1]
    centres, spreads = np.nanmean(cycles, axis=1), np.nanstd(cycles, axis=1, ddof=1)

    def variation(power: float) -> float:
        ratios = spreads / centres ** (1 - power)
        ratios = ratios[~np.isnan(ratios)]
        return float(standard_deviation(ratios) / mean(ratios))

    return find_minimum(variation, lower, upper)


class Walk(NamedTuple):
    """A random walk whose steps span ``lag`` observations."""

    y: Array
    lag: int
    fitted: Array
    drift: float
    drift_error: float
    sigma: float

    @classmethod
    def fit(cls, y: Array, lag: int, drifts: bool) -> "Walk":
        padded = np.append(np.full(lag, NA_REAL), y)
        known = np.where(np.isnan(padded), np.arange(len(padded)) % lag, np.arange(len(padded)))
        for season in range(lag):  # a gap takes the last value seen in its season
            known[season::lag] = np.maximum.accumulate(known[season::lag])
        carried = padded[known]
        fitted = carried[: len(y)]
        steps = (y - fitted)[~np.isnan(y - fitted)]
        if not drifts:
            return cls(carried[lag:], lag, fitted, 0.0, 0.0, float(np.sqrt(mean(steps**2))))
        drift, sigma = float(mean(steps)), float(standard_deviation(steps))
        return cls(carried[lag:], lag, fitted + drift, drift, sigma / np.sqrt(len(steps)), sigma)

    def means_and_variances(self, horizon: int, cycle: float) -> tuple[Array, Array]:
        """``cycle`` is the lag before it was rounded up."""
        steps = np.ceil(np.arange(1, horizon + 1) / cycle)
        means = np.resize(self.y[-self.lag :], horizon) + steps * self.drift
        return means, self.sigma**2 * steps + (steps * self.drift_error) ** 2


def _mean_of_known(x: Array) -> float:
    return float(mean(x[~np.isnan(x)]))


def error_scale(x: Array, period: int, differences: int, seasonal_differences: int) -> float:
    """The mean absolute error of the naive forecast, which MASE divides by."""
    for lag in [period] * seasonal_differences + [1] * differences:
        x = x[lag:] - x[:-lag]
    return _mean_of_known(np.abs(x))


def error_measures(
    actual: Array, predicted: Array, scale: float | None, in_time: bool, with_theil: bool
) -> dict[str, float]:
    errors = actual - predicted
    percents = errors / actual * 100
    found = {
        "ME": _mean_of_known(errors),
        "RMSE": _mean_of_known(errors**2) ** 0.5,
        "MAE": _mean_of_known(np.abs(errors)),
        "MPE": _mean_of_known(percents),
        "MAPE": _mean_of_known(np.abs(percents)),
    }
    if scale is not None:
        found["MASE"] = _mean_of_known(np.abs(errors / scale))
    if in_time:
        found["ACF1"] = float(own_correlations(errors, 1)[0]) if len(errors) > 1 else NA_REAL
    if in_time and with_theil and len(errors) > 1:
        expected, seen = predicted[1:] / actual[:-1] - 1, actual[1:] / actual[:-1] - 1
        found["Theil's U"] = np.sqrt(np.nansum((expected - seen) ** 2) / np.nansum(seen**2))
    return found


def loss_difference(gaps: Array, horizon: int) -> float:
    """The statistic of Diebold and Mariano, as Harvey, Leybourne and Newbold (1997) correct it."""
    count, covariances = len(gaps), autocovariances(gaps[:, None], horizon - 1).ravel()
    if not (variance := (2 * covariances.sum() - covariances[0]) / count) > 0:
        raise RError("Variance of DM statistic is not positive")
    correction = (count + 1 - 2 * horizon + horizon * (horizon - 1) / count) / count
    return float(_mean_of_known(gaps) * np.sqrt(correction / variance))
