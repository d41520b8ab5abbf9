"""The "forecast" object: making it, printing it, and taking it apart."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np

from rformula.models.forecasting import normal_multipliers
from rformula.packages.forecast.scales import Scale
from rformula.packages.stats.series.times import series_behind, shown_as
from rformula.printing.reports.forecasts import forecast_row_labels
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_list,
)
from rformula.values.attributes import class_of
from rformula.values.boxing import classed
from rformula.values.errors import ArgumentError
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock, rows_of, single_series, sole_series
from rformula.values.text.number_text import number_text

USUAL_LEVELS = [80.0, 95.0]
_PLAIN = Scale()


def numbers_in(fields: List, name: str) -> Array:
    return as_double(fields.get(name) or NULL).data


def text_in(fields: List, name: str) -> str:
    return "".join(filter(None, as_character(fields.get(name) or NULL).data[:1]))


def series_of(ctx: Context, y: RValue) -> tuple[RValue, Array]:
    """What a user gave as one series, dated, and its numbers."""
    series = ctx.call("as.ts", y)
    values = single_series(series, "y should be a univariate time series")
    if np.isnan(values).all() or np.isinf(values).any():
        raise ArgumentError("y must have finite values")
    return series, values


def percent_levels(level: list[float], fan: bool) -> list[float]:
    if fan:
        return [float(percent) for percent in range(51, 100, 3)]
    if level and all(0 < share < 1 for share in level):
        return [100 * share for share in level]
    if not level or not all(0 <= percent <= 99.99 for percent in level):
        raise RError("Confidence limit out of range")
    return level


def horizon_of(h: int | None, period: int = 1) -> int:
    """By default two cycles, or ten steps."""
    if h is not None and h < 1:
        raise RError("Forecast horizon out of bounds")
    return h or (2 * period if period > 1 else 10)


def refuse_simulation(simulate: bool, bootstrap: bool) -> None:
    if simulate or bootstrap:
        raise unsupported_argument("forecast", "simulate" if simulate else "bootstrap", True)


def forecast_fields(
    series: RValue,
    moments: tuple[Array, Array],
    levels: list[float],
    scale: Scale = _PLAIN,
    multipliers: Callable[[list[float]], Array] = normal_multipliers,
) -> dict[str, Any]:
    """The forecasts and their bounds, from means and variances on the Box-Cox scale."""
    means, variances = moments
    clock = Clock.of(series).following(len(means))
    reach = np.outer(np.sqrt(variances), multipliers(levels))
    labels = [f"{number_text(level)}%" for level in levels]
    return {
        "mean": clock.series(
            scale.back(means, (reach.max(axis=1) / normal_multipliers(levels).max()) ** 2)
        ),
        "level": Double.of(levels),
        "lower": clock.series(scale.back(means[:, None] - reach), labels),
        "upper": clock.series(scale.back(means[:, None] + reach), labels),
        "x": series,
    }


def make_forecast(fields: Mapping[str, Any], order: str) -> List:
    """Each method of R's lists the fields in an order of its own."""
    return classed({name: fields[name] for name in order.split() if name in fields}, ["forecast"])


def additive_trend() -> dict[str, Promise]:
    """The last argument in the call that R prints for an inner `ets`."""
    return {(name := "allow.multiplicative.trend"): shown_as(name, False)}


@r_function("forecast", generic=True)
def forecast(ctx: Context, object: RValue, dots: Dots) -> RValue:
    """Forecast from a model or a series."""
    if isinstance(object, List) or not isinstance(object, Vector):
        raise UnsupportedError(f"rformula's forecast() cannot use a '{class_of(object)[0]}'")
    found = ctx.call("forecast.ts", ctx.call("as.ts", object), *dots.unnamed, **dots.named)
    return ctx.call("[[<-", found, "series", value="object")


@r_function("forecast.ts")
def forecast_from_series(
    ctx: Context,
    object: Promise,
    h: int | None = None,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    robust: bool = False,
    lambda_: RValue | None = None,
    biasadj: bool = False,
    find_frequency: Unsupported = None,
    allow_multiplicative_trend: Unsupported = None,
    model: List | None = None,
    *,
    dots: Dots,
) -> RValue:
    """By way of `ets`, or `stlf` if the cycle is long, or the mean of three values at most."""
    series = object.force()
    count, period = len(sole_series(series, "forecast")), Clock.of(series).period
    scale = {"lambda": shown_as("lambda", lambda_), "biasadj": shown_as("biasadj", biasadj)}
    wanted = {"h": horizon_of(h, period), "level": level, "fan": fan}
    if robust:
        series = ctx.call("tsclean", series, **{"lambda": lambda_})
    y = shown_as("object", series)
    if model is not None:
        refit = "Arima" if model.inherits("Arima") else "ets"
        fit = ctx.call(refit, y, model=shown_as("model", model), **dots.named)
        found = ctx.call("forecast", fit, **wanted)
    elif count <= 3:
        found = ctx.call("meanf", y, **wanted, **scale, **dots.named)
    elif period > 12 and count > 2 * period:
        found = ctx.call("stlf", y, **wanted, **scale, **dots.named)
    else:
        fit = ctx.call("ets", y, **scale, **additive_trend(), **dots.named)
        found = ctx.call("forecast.ets", fit, **wanted)
    dots.refuse("forecast", list(dots.named))
    return ctx.call("[[<-", found, "series", value=deparse_line(object.expr))


@r_function("forecast.forecast")
def shortened_forecast(object: List, h: int | None = None) -> List:
    """The first h steps of a forecast."""
    means = object.get("mean") or NULL
    if h is None:
        return object
    if not 1 <= h <= len(means):
        raise RError("Please select a longer horizon when the forecasts are first computed")
    clock = Clock.starting(Clock.of(means).start, h, Clock.of(means).frequency)
    cut = {
        name: clock.dated(rows_of(part, np.arange(h)))
        for name in ("mean", "lower", "upper")
        if isinstance(part := object.get(name), Vector)
    }
    return List.named(dict(object.items()) | cut, object.classes)


def _is_calendar(x: List) -> bool:
    """Without intervals, R lays out monthly and quarterly forecasts by year."""
    return x.get("lower") is None and Clock.of(field(x, "mean")).frequency in (4, 12)


@r_function("as.data.frame.forecast")
def forecast_table(x: List, _: Unread) -> List:
    if not len(means := numbers_in(x, "mean")):
        raise RError("the object holds no forecasts")
    if _is_calendar(x):
        raise UnsupportedError(
            "rformula makes no frame of monthly or quarterly forecasts without intervals",
            hint="Use $mean.",
        )
    columns: list[tuple[str, RValue]] = [("Point Forecast", Double(means))]
    lower, upper = (numbers_in(x, side).reshape(-1, len(means)) for side in ("lower", "upper"))
    for level, low, high in zip(numbers_in(x, "level").tolist(), lower, upper, strict=False):
        columns += [
            (f"Lo {number_text(level)}", Double(low)),
            (f"Hi {number_text(level)}", Double(high)),
        ]
    found = as_double(x.get("mean") or NULL)
    return make_frame(columns, Character.of(found.names or forecast_row_labels(Clock.of(found))))


@r_function("as.ts.forecast")
def forecast_series(ctx: Context, x: List) -> RValue:
    table = as_list(ctx.call("as.data.frame.forecast", x))
    return Clock.of(x.get("mean") or NULL).series(
        np.array([c.data for c in table.data]).T, table.names
    )


@r_function("print.forecast", visibility="invisible")
def print_forecast(ctx: Context, x: List, _: Unread) -> RValue:
    if _is_calendar(x):
        return ctx.call("print", x.get("mean"))
    return ctx.call("print", ctx.call("as.data.frame.forecast", x))


@r_function("summary.forecast")
def summary_forecast(object: List) -> List:
    return object.with_attr("class", Character.of(["summary.forecast", *object.classes]))


@r_function("print.summary.forecast", visibility="invisible")
def print_forecast_summary(ctx: Context, x: List) -> RValue:
    ctx.write(f"\nForecast method: {text_in(x, 'method')}\n\nModel Information:\n")
    ctx.call("print", x.get("model"))
    ctx.write("\nError measures:\n")
    ctx.call("print", ctx.call("forecast::accuracy", x))
    ctx.write("\nForecasts:\n")
    return ctx.call("print.forecast", x)


@r_function("residuals.forecast", "residuals.ets", "residuals.Arima")
def forecast_residuals(
    ctx: Context,
    site: CallSite,
    object: List,
    type: Literal["innovation", "response", "regression"] = "innovation",
) -> RValue:
    """The model's own errors, or the series less the fitted values or less its regression."""
    errors = field(object, "residuals")
    if type == "response":
        series = shown_as("getResponse(object)", series_behind(ctx, site, object))
        return ctx.call("-", series, ctx.call("fitted", object))
    if type == "regression" and not object.inherits("Arima"):
        raise RError("'arg' should be one of “innovation”, “response”")
    if type == "regression":
        return Clock.of(errors).series(as_double(field(field(object, "model"), "noise")).data)
    return errors
