"""Skewness and kurtosis in the three forms of Joanes and Gill (1998), and psych's summary."""

import numpy as np

from rformula.values import NA_REAL, Array
from rformula.values.numerics.summation import mean, median, standard_deviation, total

_NORMAL_MAD = 1.4826


def _standard_moment(values: Array, order: int) -> tuple[np.float64, np.float64]:
    """The moment, and the number of values."""
    centred, count = values - mean(values), np.float64(len(values))
    moment = count ** (order / 2 - 1) * total(centred**order) / total(centred**2) ** (order / 2)
    return moment, count


def skewness(values: Array, form: int) -> float:
    g, n = _standard_moment(values, 3)
    if form == 2:
        return float(g * np.sqrt(n * (n - 1)) / (n - 2))
    return float(g if form == 1 else g * (1 - 1 / n) ** 1.5)


def excess_kurtosis(values: Array, form: int) -> float:
    g, n = _standard_moment(values, 4)
    if form == 2:
        return float(((n + 1) * (g - 3) + 6) * (n - 1) / ((n - 2) * (n - 3)))
    return float(g - 3 if form == 1 else g * (1 - 1 / n) ** 2 - 3)


def description(values: Array, trim: float, form: int) -> dict[str, float]:
    """Of numbers of which none is missing."""
    ordered, count = np.sort(values), len(values)
    cut, middle, spread = int(count * min(trim, 0.5)), median(ordered), standard_deviation(values)
    low, high = values.min(initial=np.inf), values.max(initial=-np.inf)
    return {
        "n": count,
        "mean": mean(values),
        "sd": spread,
        "median": middle,
        "trimmed": mean(ordered[cut : count - cut]) if trim < 0.5 else middle,
        "mad": _NORMAL_MAD * median(np.abs(ordered - middle)),
        "min": low,
        "max": high,
        "range": high - low,
        "skew": skewness(values, form) if count > 1 else NA_REAL,
        "kurtosis": excess_kurtosis(values, form) if count > 1 else NA_REAL,
        "se": spread / np.sqrt(count),
    }
