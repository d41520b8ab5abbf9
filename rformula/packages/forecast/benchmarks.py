"""The simplest forecasts, against which others are judged."""

import math

import numpy as np

from rformula.models.forecasting import Walk
from rformula.packages.forecast.objects import (
    USUAL_LEVELS,
    forecast_fields,
    horizon_of,
    make_forecast,
    numbers_in,
    percent_levels,
    series_of,
)
from rformula.packages.forecast.scales import Scale
from rformula.printing.reports.forecasts import call_text, rounded_text
from rformula.runtime.binding import CallSite, r_function, site_call
from rformula.statistics.distributions.continuous import STUDENT_T
from rformula.syntax.deparser import deparse_line
from rformula.values import Array, Call, Context, List, Promise, RError, RValue, Symbol
from rformula.values.boxing import classed
from rformula.values.numerics.summation import mean, standard_deviation
from rformula.values.series import Clock, column_like
from rformula.values.text.number_text import number_text

_MEAN_CALL = Call.to(
    "forecast.mean_model",
    object=Symbol("fit"),
    **{
        name: Symbol(name)
        for name in ("h", "level", "fan", "lambda", "biasadj", "bootstrap", "npaths")
    },
)
"""What R prints for the model of every `meanf`."""


@r_function("rwf")
def rwf(
    ctx: Context,
    site: CallSite,
    y: Promise,
    h: int = 10,
    drift: bool = False,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    lambda_: RValue | None = None,
    biasadj: bool = False,
    lag: int = 1,
) -> List:
    """Forecast a random walk, with the mean step as its drift if asked."""
    series, values = series_of(ctx, y.force())
    clock, scale = Clock.of(series), Scale.chosen(lambda_, biasadj, series)
    cycle = max(clock.frequency, 1) if site.name == "snaive" else lag
    lag, values = math.ceil(cycle), scale.forward(values)
    if not 1 <= lag < len(values):
        raise RError("the series must be longer than one cycle")
    walk = Walk.fit(values, lag, drift)
    methods = {"naive": "Naive method", "snaive": "Seasonal naive method"}
    shared = {
        "fitted": clock.series(scale.fitted(walk.fitted, values - walk.fitted)),
        "residuals": column_like(series, clock.series(values - walk.fitted), "y"),
        "lambda": scale.as_r(),
        "series": deparse_line(y.expr),
    }
    steps = {"includedrift": drift, "drift": walk.drift, "drift.se": walk.drift_error, "lag": lag}
    model = {"x": series, **shared, "sigma2": walk.sigma**2, "par": steps, "call": site_call(site)}
    moments = walk.means_and_variances(horizon_of(h), cycle)
    fields = forecast_fields(series, moments, percent_levels(level, fan), scale) | shared
    fields["method"] = methods.get(site.name, "Random walk" + " with drift" * drift)
    fields["model"] = classed(model, ["fc_model", "rw_model"])
    return make_forecast(
        fields, "method model lambda x fitted residuals series mean level lower upper"
    )


@r_function("naive", "snaive")
def naive(
    ctx: Context,
    site: CallSite,
    y: Promise,
    h: int | None = None,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    lambda_: RValue | None = None,
    biasadj: bool = False,
) -> List:
    """Forecast the last value, or with snaive the last value of the same season."""
    usual = 10 if site.name == "naive" else 2 * Clock.of(y.force()).period
    return rwf(ctx, site, y, usual if h is None else h, False, level, fan, lambda_, biasadj)


@r_function("print.rw_model", visibility="invisible")
def print_walk(ctx: Context, x: List) -> List:
    ctx.write(f"Call: {call_text(x.get('call'), separator=' ')} \n\n")
    steps = x.get("par")
    if isinstance(steps, List) and numbers_in(steps, "includedrift")[0]:
        drift, error = (rounded_text(numbers_in(steps, key)[0], 4) for key in ("drift", "drift.se"))
        ctx.write(f"Drift: {drift}  (se {error})\n")
    ctx.write(f"Residual sd: {rounded_text(numbers_in(x, 'sigma2')[0] ** 0.5, 4)} \n")
    return x


@r_function("meanf")
def meanf(
    ctx: Context,
    y: Promise,
    h: int = 10,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    lambda_: RValue | None = None,
    biasadj: bool = False,
) -> List:
    """Forecast the mean of the past."""
    series, values = series_of(ctx, y.force())
    clock, horizon, scale = (
        Clock.of(series),
        horizon_of(h),
        Scale.chosen(lambda_, biasadj, series),
    )
    values, count = scale.forward(values), len(values)
    known = values[~np.isnan(values)]
    centre, spread = float(mean(known)), float(standard_deviation(known))

    def multipliers(levels: list[float]) -> Array:
        return STUDENT_T.quantile(0.5 + np.array(levels) / 200, max(count - 1, 1))

    moments = np.full(horizon, centre), np.full(horizon, spread**2 * (1 + 1 / count))
    model = {"mu": centre, "mu.se": spread / count**0.5, "sigma": spread, "call": _MEAN_CALL}
    fields = forecast_fields(series, moments, percent_levels(level, fan), scale, multipliers) | {
        "model": classed(model, ["fc_model", "mean_model"]),
        "method": "Mean",
        "residuals": clock.series(values - centre),
        "fitted": clock.series(scale.fitted(np.full(count, centre), known)),
        "lambda": scale.as_r(),
        "series": deparse_line(y.expr),
    }
    return make_forecast(
        fields, "model method mean lower upper level x residuals fitted lambda series"
    )


@r_function("print.mean_model", visibility="invisible")
def print_mean_model(ctx: Context, x: List) -> List:
    centre, spread = (number_text(numbers_in(x, name)[0], 4) for name in ("mu", "sigma"))
    ctx.write(f"Call: {call_text(x.get('call'), separator=' ')} \n\n")
    ctx.write(f"Mean: {centre} \nStandard deviation: {spread} \n")
    return x
