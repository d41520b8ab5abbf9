"""The power transformations of Box and Cox (1964), and of Yeo and Johnson (2000)."""

import numpy as np

from rformula.statistics.optimisation.brent import find_minimum
from rformula.values import NA_REAL, Array, warn
from rformula.values.numerics.summation import mean, variance

_POWERS = -2 + 0.1 * np.arange(41)  # as seq() rounds them: its 0.2 is just past the fudge
_LIMIT = 3
_NEAR = 1e-3


def box_cox_power(values: Array, least_distinct: int) -> float:
    """The likeliest on a grid, or NA. No value may be missing."""
    if (values <= 0).any() or len(np.unique(values)) < max(least_distinct, 2):
        return NA_REAL
    logs = np.log(values) - np.log(values).mean()
    spreads = [(np.expm1(logs * power) / power if power else logs).var() for power in _POWERS]
    return float(_POWERS[np.argmin(spreads)])


def rounded_power(power: float, fudge: float) -> float:
    return 0 if -fudge < power < fudge else 1 if 1 - fudge < power < 1 + fudge else power


def box_cox(values: Array, power: float, fudge: float) -> Array:
    if np.isnan(power):
        return values
    if (values <= 0).any():
        warn("newdata should have values > 0")
    used = rounded_power(power, fudge)
    return values if used == 1 else np.log(values) if used == 0 else (values**used - 1) / used


def skewness(values: Array) -> float:
    return float(mean((values - mean(values)) ** 3) / variance(values) ** 1.5)


def yeo_johnson(values: Array, power: float) -> Array:
    def bent(sizes: Array, exponent: float) -> Array:
        return np.log(sizes) if abs(exponent) < _NEAR else (sizes**exponent - 1) / exponent

    sizes = np.abs(values) + 1
    return np.where(values >= 0, bent(sizes, power), -bent(sizes, 2 - power))


def yeo_johnson_power(values: Array, least_distinct: int) -> float:
    """NA if the likeliest is at the edge of the range searched."""
    if len(np.unique(values)) < max(least_distinct, 2):
        return NA_REAL
    count, stretch = len(values), np.sum(np.sign(values) * np.log(np.abs(values) + 1))

    def misfit(power: float) -> float:
        spread = variance(yeo_johnson(values, power)) * (count - 1) / count
        return float(count / 2 * np.log(spread) - (power - 1) * stretch)

    best = find_minimum(misfit, -_LIMIT, _LIMIT, 1e-4)
    return NA_REAL if _LIMIT - abs(best) <= _NEAR else best
