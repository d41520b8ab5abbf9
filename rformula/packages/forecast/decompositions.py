"""The parts of a decomposed series, and forecasts that put them together again."""

from typing import Any, Literal

import numpy as np

from rformula.models.forecasting import normal_multipliers
from rformula.packages.forecast.objects import (
    USUAL_LEVELS,
    additive_trend,
    make_forecast,
    numbers_in,
    percent_levels,
    series_of,
    text_in,
)
from rformula.packages.forecast.scales import Scale
from rformula.packages.stats.series.decompositions import note_robust_fit
from rformula.packages.stats.series.times import shown_as
from rformula.runtime.binding import CallSite, Dots, Unsupported, r_function
from rformula.statistics.series.cleaning import filled, super_smooth
from rformula.statistics.series.stl import usual_decomposition
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Character,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    as_list,
)
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock

_Method = Literal["ets", "arima", "naive", "rwdrift"]


@r_function("mstl")
def mstl(
    ctx: Context,
    x: RValue,
    lambda_: RValue | None = None,
    biasadj: Unsupported = None,
    iterate: Unsupported = None,
    s_window: RValue | None = None,
    robust: bool = False,
) -> RValue:
    """STL with settings that suit most series; without seasons, only a smooth trend."""
    if not x.inherits("ts"):
        raise UnsupportedError("rformula's mstl() takes a time series", hint="Use ts().")
    series, values = series_of(ctx, x)
    clock, scale = Clock.of(series), Scale.chosen(lambda_, False, series)
    data = scale.forward(values)
    whole = filled(data, clock.period)
    if clock.period > 1 and len(whole) > 2 * clock.period:
        if robust:
            note_robust_fit(ctx, len(whole))
        if s_window is None:
            seasonal, trend, _ = usual_decomposition(whole, clock.period, robust)
        else:
            fit = ctx.call("stl", clock.series(whole), ctx.call("[", s_window, 1), robust=robust)
            seasonal, trend, _ = as_double(field(fit, "time.series")).shaped().T
        parts = {"Trend": trend, f"Seasonal{round(clock.frequency, 2):g}": seasonal}
    else:
        parts = {"Trend": super_smooth(whole)}
    parts = {"Data": values, **parts, "Remainder": data - sum(parts.values())}
    table = clock.series(np.column_stack(list(parts.values())), list(parts))
    table = table.with_attr("lambda", None if scale.power is None else scale.as_r())
    return table.with_attr("class", Character.of(["mstl", "mts", "ts", "matrix"]))


def _parts(x: RValue) -> tuple[Clock, dict[str, Array]]:
    """Of what stl or mstl gives."""
    table = as_double(field(x, "time.series") if x.inherits("stl") else x)
    if len(table.dim or ()) != 2 or table.shaped().shape[1] < 3:
        raise RError("Object of unknown class")
    columns = table.shaped().T
    if x.inherits("stl"):
        return Clock.of(table), dict(zip(("seasonal", "trend", "remainder"), columns, strict=False))
    if not x.inherits("mstl"):
        raise RError("Object of unknown class")
    seasonal = columns[2:-1].sum(axis=0)
    return Clock.of(table), {"seasonal": seasonal, "trend": columns[1], "remainder": columns[-1]}


@r_function("seasonal", "trendcycle", "remainder")
def part_of_decomposition(site: CallSite, object: RValue) -> RValue:
    name = site.name.removesuffix("cycle")
    if object.inherits("decomposed.ts"):
        return field(object, "random" if name == "remainder" else name)
    clock, parts = _parts(object)
    return clock.series(parts[name])


@r_function("seasadj")
def seasonally_adjusted(ctx: Context, object: RValue) -> RValue:
    """A decomposed series without its seasons."""
    if object.inherits("decomposed.ts"):
        is_additive = as_character(field(object, "type")).to_list() == ["additive"]
        whole = shown_as("object$x", field(object, "x"))
        return ctx.call("-" if is_additive else "/", whole, field(object, "seasonal"))
    clock, parts = _parts(object)
    return clock.series(parts["trend"] + parts["remainder"])


@r_function("forecast.stl", "forecast.mstl")
def forecast_from_parts(
    ctx: Context,
    object: RValue,
    method: _Method = "ets",
    etsmodel: str = "ZZN",
    forecastfunction: Unsupported = None,
    h: int | None = None,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    lambda_: RValue | None = None,
    biasadj: bool = False,
    xreg: Unsupported = None,
    newxreg: Unsupported = None,
    allow_multiplicative_trend: Unsupported = None,
    *,
    dots: Dots,
) -> List:
    """Forecast the series without its seasons, and add those of the last cycle."""
    clock, parts = _parts(object)
    scale = Scale.chosen(lambda_ or object.attr("lambda"), biasadj, object)
    plain, seasons = clock.series(parts["trend"] + parts["remainder"]), parts["seasonal"]
    if plain.is_na().any():
        raise UnsupportedError("rformula cannot forecast from a decomposition with gaps")
    wanted: dict[str, Any] = {"h": 2 * clock.period if h is None else h, "level": level, "fan": fan}
    if method == "ets":
        if etsmodel[2:] != "N":
            ctx.warn(
                "The ETS model must be non-seasonal. I'm ignoring the seasonal component specified."
            )
        given = shown_as("na.interp(x)", plain), shown_as("etsmodel", etsmodel[:2] + "N")
        model = ctx.call("ets", *given, *dots.unnamed, **additive_trend(), **dots.named)
    elif method == "arima":
        model = ctx.call(
            "auto.arima", shown_as("x", plain), *dots.unnamed, seasonal=False, **dots.named
        )
    else:
        steps = {
            "h": shown_as("h", wanted["h"]),
            "level": shown_as("level", percent_levels(level, fan)),
        }
        model = ctx.call(
            "rwf", shown_as("x", plain), drift=method == "rwdrift", **steps, **dots.named
        )
    found = as_list(model if model.inherits("forecast") else ctx.call("forecast", model, **wanted))
    future = np.resize(seasons[-clock.period :], len(field(found, "mean")))
    fields: dict[str, Any] = dict(found.items())
    reach = (numbers_in(found, "upper") - numbers_in(found, "lower"))[-len(future) :] / 2
    variances = (reach / normal_multipliers(numbers_in(found, "level").tolist())[-1]) ** 2
    for name in ("mean", "lower", "upper"):
        values = numbers_in(found, name) + np.resize(future, len(fields[name]))
        fields[name] = Double(
            scale.back(values, variances if name == "mean" else None), fields[name].attributes
        )
    fitted = scale.back(numbers_in(found, "fitted") + seasons)
    fields |= {
        "x": clock.series(scale.back(plain.data + seasons)),
        "fitted": clock.series(fitted),
        "method": f"STL +  {text_in(found, 'method')}",
        "residuals": clock.series(plain.data - numbers_in(found, "fitted")),
        "series": deparse_line(field(field(object, "call"), "x")) if object.inherits("stl") else "",
    }
    return make_forecast(fields, "model mean level x upper lower fitted method residuals series")


@r_function("stlf")
def stlf(
    ctx: Context,
    y: Promise,
    h: int | None = None,
    s_window: RValue | None = None,
    t_window: Unsupported = None,
    robust: bool = False,
    lambda_: RValue | None = None,
    biasadj: bool = False,
    x: Unsupported = None,
    *,
    dots: Dots,
) -> List:
    """Decompose a seasonal series by STL, and forecast its parts."""
    series, _ = series_of(ctx, y.force())
    if Clock.of(series).period == 1:
        raise RError("y is not a seasonal ts object")
    power = Scale.chosen(lambda_, biasadj, series).power
    parts = ctx.call("mstl", series, power, robust=robust, **{"s.window": s_window})
    named = dots.named | {"h": h, "lambda": power, "biasadj": biasadj}
    found = dict(as_list(ctx.call("forecast.stl", parts, *dots.unnamed, **named)).items())
    return make_forecast(found | {"x": series, "series": deparse_line(y.expr)}, " ".join(found))
