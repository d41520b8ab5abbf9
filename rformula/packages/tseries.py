"""The tseries package's tests of stationarity."""

from typing import Literal

import numpy as np

from rformula.runtime.binding import r_function
from rformula.statistics.hypothesis.result import labelled
from rformula.statistics.series import stationarity
from rformula.syntax.deparser import deparse_line
from rformula.values import Array, Context, List, Promise, RError
from rformula.values.boxing import classed
from rformula.values.series import single_series


def _values(x: Promise) -> Array:
    values = single_series(x.force(), "x is not a vector or univariate time series")
    if not np.isfinite(values).all():
        raise RError("NAs in x")
    return values


def _warn_beyond_table(ctx: Context, chance: float, largest: float) -> None:
    if not 0.01 < chance < largest:
        ctx.warn(f"p-value {'smaller' if chance <= 0.01 else 'greater'} than printed p-value")


@r_function("adf.test")
def adf_test(
    ctx: Context,
    x: Promise,
    alternative: Literal["stationary", "explosive"] = "stationary",
    k: int | None = None,
) -> List:
    """The augmented Dickey-Fuller test of a unit root, with k lagged differences."""
    values = _values(x)
    lags = int((len(values) - 1) ** (1 / 3)) if k is None else k
    if not 0 <= 2 * lags < len(values) - 4:
        raise RError("k negative" if lags < 0 else "too few observations for k lags")
    statistic, chance = stationarity.dickey_fuller(values, lags)
    _warn_beyond_table(ctx, chance, 0.99)
    fields = {
        "statistic": labelled("Dickey-Fuller", statistic),
        "parameter": labelled("Lag order", lags),
        "alternative": alternative,
        "p.value": chance if alternative == "stationary" else 1 - chance,
        "method": "Augmented Dickey-Fuller Test",
        "data.name": deparse_line(x.expr),
    }
    return classed(fields, ["htest"])


@r_function("kpss.test")
def kpss_test(
    ctx: Context, x: Promise, null: Literal["Level", "Trend"] = "Level", lshort: bool = True
) -> List:
    """The KPSS test that a series is stationary around a level or a trend."""
    values = _values(x)
    lags = int((4 if lshort else 12) * (len(values) / 100) ** 0.25)
    statistic, chance = stationarity.kpss(values, lags, null == "Trend")
    _warn_beyond_table(ctx, chance, 0.1)
    fields = {
        "statistic": labelled(f"KPSS {null}", statistic),
        "parameter": labelled("Truncation lag parameter", lags),
        "p.value": chance,
        "method": f"KPSS Test for {null} Stationarity",
        "data.name": deparse_line(x.expr),
    }
    return classed(fields, ["htest"])
