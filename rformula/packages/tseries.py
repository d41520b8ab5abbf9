"""The tseries package's tests of stationarity and of normality."""

from typing import Literal

from rformula.packages.stats.series.unit_roots import whole_series
from rformula.runtime.binding import r_function, unsupported_argument
from rformula.statistics import moments
from rformula.statistics.distributions.continuous import CHI_SQUARED
from rformula.statistics.hypothesis.result import chi_squared_fields, labelled
from rformula.statistics.series import stationarity
from rformula.syntax.deparser import deparse_line
from rformula.values import Context, List, Promise, RError, UnsupportedError
from rformula.values.boxing import classed


def _warn_beyond_table(ctx: Context, chance: float, largest: float) -> None:
    if not 0.01 < chance < largest:
        ctx.warn(f"p-value {'smaller' if chance <= 0.01 else 'greater'} than printed p-value")


@r_function("adf.test")
def adf_test(
    ctx: Context,
    x: Promise,
    alternative: Literal["stationary", "explosive"] = "stationary",
    k: float | None = None,
) -> List:
    """The augmented Dickey-Fuller test of a unit root, with k lagged differences."""
    values = whole_series(x)
    if k is not None and k % 1:
        raise unsupported_argument("adf.test", "k", k)
    lags = int((len(values) - 1) ** (1 / 3) if k is None else k)
    if lags < 0:
        raise RError("k negative")
    statistic, chance = stationarity.dickey_fuller(values, lags)
    _warn_beyond_table(ctx, chance, 0.99)
    fields = {
        "statistic": labelled("Dickey-Fuller", statistic),
        "parameter": labelled("Lag order", float(lags)),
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
    values = whole_series(x, UnsupportedError)
    lags = stationarity.truncation_lag(len(values), lshort)
    statistic, chance = stationarity.kpss(values, lags, null == "Trend")
    _warn_beyond_table(ctx, chance, 0.1)
    fields = {
        "statistic": labelled(f"KPSS {null}", statistic),
        "parameter": labelled("Truncation lag parameter", float(lags)),
        "p.value": chance,
        "method": f"KPSS Test for {null} Stationarity",
        "data.name": deparse_line(x.expr),
    }
    return classed(fields, ["htest"])


@r_function("pp.test")
def pp_test(
    ctx: Context,
    x: Promise,
    alternative: Literal["stationary", "explosive"] = "stationary",
    type: Literal["Z(alpha)", "Z(t_alpha)"] = "Z(alpha)",
    lshort: bool = True,
) -> List:
    """The Phillips-Perron test of a unit root."""
    values = whole_series(x)
    lags = stationarity.truncation_lag(len(values) - 1, lshort)
    statistic, chance = stationarity.phillips_perron(values, lags, type == "Z(alpha)")
    _warn_beyond_table(ctx, chance, 0.99)
    fields = {
        "statistic": labelled(f"Dickey-Fuller {type}", statistic),
        "parameter": labelled("Truncation lag parameter", float(lags)),
        "alternative": alternative,
        "p.value": chance if alternative == "stationary" else 1 - chance,
        "method": "Phillips-Perron Unit Root Test",
        "data.name": deparse_line(x.expr),
    }
    return classed(fields, ["htest"])


@r_function("jarque.bera.test")
def jarque_bera_test(x: Promise) -> List:
    """Whether skewness and kurtosis are those of a normal distribution."""
    values = whole_series(x)
    shape = moments.skewness(values, 1) ** 2 + moments.excess_kurtosis(values, 1) ** 2 / 4
    statistic = len(values) * shape / 6
    fields = chi_squared_fields("X-squared", statistic, 2.0) | {
        "p.value": 1 - CHI_SQUARED.p(statistic, 2),  # as R does, so that a tiny one is 0
        "method": "Jarque Bera Test",
        "data.name": deparse_line(x.expr),
    }
    return classed(fields, ["htest"])
