"""na.interp, tsoutliers and tsclean."""

from typing import Any

import numpy as np

from rformula.packages.forecast.scales import Scale
from rformula.runtime.binding import r_function
from rformula.statistics.series import cleaning
from rformula.values import NA_REAL, Array, Double, RValue, Vector
from rformula.values.errors import ArgumentError
from rformula.values.frames import row_count
from rformula.values.series import Clock, single_series


def _values(x: RValue) -> Array:
    values = single_series(x, "The time series is not univariate.")
    if np.isinf(values).any() or np.isfinite(values).sum() < 2:
        raise ArgumentError("need at least two non-NA values to interpolate, and none infinite")
    return values


def _filled(values: Array, period: int, scale: Scale) -> Array:
    return np.where(
        np.isnan(values), scale.back(cleaning.filled(scale.forward(values), period)), values
    )


@r_function("na.interp")
def na_interp(x: RValue, lambda_: RValue | None = None, linear: bool = False) -> RValue:
    """Fill the gaps of a series. One with seasons needs ``linear``."""
    if isinstance(x, Vector) and len(x) == row_count(x) and not x.is_na().any():
        return x
    values, clock = _values(x), Clock.of(x)
    return clock.series(
        _filled(values, 1 if linear else clock.period, Scale.chosen(lambda_, False, x))
    )


def _outliers(x: RValue, iterate: int, scale: Scale) -> tuple[Array, Array]:
    """Which values are outliers, and the series with those and its gaps filled."""
    values, period = _values(x), Clock.of(x).period
    found = np.zeros(len(values), bool)
    for _ in range(1 + (iterate > 1)):
        latest = cleaning.outliers(scale.forward(values), period)
        found |= latest
        if latest.any() or np.isnan(values).any():
            values = _filled(np.where(found, NA_REAL, values), period, scale)
    return found, values


@r_function("tsoutliers")
def ts_outliers(x: RValue, iterate: int = 2, lambda_: RValue | None = None) -> dict[str, Any]:
    """The places of a series' outliers, and values to put there."""
    found, values = _outliers(x, iterate, Scale.chosen(lambda_, False, x))
    return {"index": np.flatnonzero(found) + 1, "replacements": values[found]}


@r_function("tsclean")
def ts_clean(
    x: RValue,
    replace_missing: bool = True,
    iterate: int = 2,
    lambda_: RValue | None = None,
) -> RValue:
    """The series with its outliers replaced, and its gaps filled."""
    scale = Scale.chosen(lambda_, False, x)
    cleaned = np.where(*_outliers(x, iterate, scale), _values(x))
    if replace_missing and np.isnan(cleaned).any():
        return Clock.of(x).series(_filled(cleaned, Clock.of(x).period, scale))
    return Double(cleaned, x.attributes)
