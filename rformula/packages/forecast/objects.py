"""The "forecast" object: making it, printing it, and taking it apart."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np

from rformula.models.forecasting import guerrero_power, inverse_box_cox, normal_multipliers
from rformula.printing.reports.forecasts import forecast_row_labels
from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
)
from rformula.values.attributes import class_of
from rformula.values.boxing import classed
from rformula.values.frames import make_frame
from rformula.values.series import Clock, rows_of, single_series
from rformula.values.text.number_text import number_text

USUAL_LEVELS = [80.0, 95.0]


def numbers_in(fields: List, name: str) -> Array:
    return as_double(fields.get(name) or NULL).data


def text_in(fields: List, name: str) -> str:
    return "".join(as_character(fields.get(name) or NULL).data[:1])


def power_in(fields: List) -> float | None:
    """The Box-Cox power that a model was fitted under."""
    return next(iter(numbers_in(fields, "lambda").tolist()), None)


def series_of(ctx: Context, y: RValue) -> tuple[RValue, Array]:
    """What a user gave as one series, dated, and its numbers."""
    series = ctx.call("as.ts", y)
    values = single_series(series, "y should be a univariate time series")
    if np.isnan(values).all() or np.isinf(values).any():
        raise RError("y must have finite values")
    return series, values


def chosen_power(power: RValue | None, series: RValue) -> float | None:
    """The argument ``lambda``: a number, or "auto"."""
    if isinstance(power, Character) and power.to_list() == ["auto"]:
        return guerrero_power(as_double(series).data, Clock.of(series).period, -0.9, 2)
    if power is not None and (len(power) != 1 or not np.isfinite(as_double(power).data[0])):
        raise RError("'lambda' must be one number, or \"auto\"")
    return None if power is None else float(as_double(power).data[0])


def percent_levels(level: list[float], fan: bool) -> list[float]:
    if fan:
        return [float(percent) for percent in range(51, 100, 3)]
    if level and all(0 < share < 1 for share in level):
        return sorted(100 * share for share in level)
    if not level or not all(0 <= percent <= 99.99 for percent in level):
        raise RError("Confidence limit out of range")
    return sorted(level)


def horizon_of(h: int | None, series: RValue) -> int:
    """By default two cycles, or ten steps."""
    period = Clock.of(series).period
    if h is not None and h < 1:
        raise RError("Forecast horizon out of bounds")
    return h or (2 * period if period > 1 else 10)


def forecast_fields(
    series: RValue,
    moments: tuple[Array, Array],
    levels: list[float],
    power: float | None = None,
    multipliers: Callable[[list[float]], Array] = normal_multipliers,
) -> dict[str, Any]:
    """The forecasts and their bounds, from means and variances on the Box-Cox scale."""
    means, variances = moments
    clock = Clock.of(series).following(len(means))
    reach = np.outer(np.sqrt(variances), multipliers(levels))
    labels = [f"{number_text(level)}%" for level in levels]
    return {
        "mean": clock.series(inverse_box_cox(means, power)),
        "level": Double.of(levels),
        "lower": clock.series(inverse_box_cox(means[:, None] - reach, power), labels),
        "upper": clock.series(inverse_box_cox(means[:, None] + reach, power), labels),
        "x": series,
    }


def make_forecast(fields: Mapping[str, Any], order: str) -> List:
    """Each method of R's lists the fields in an order of its own."""
    return classed({name: fields[name] for name in order.split() if name in fields}, ["forecast"])


@r_function("forecast", generic=True)
def forecast(ctx: Context, object: RValue, dots: Dots) -> RValue:
    """Forecast from a model, or from a series by way of `ets`."""
    if isinstance(object, List) or not isinstance(object, Vector):
        raise UnsupportedError(f"rformula's forecast() cannot use a '{class_of(object)[0]}'")
    if Clock.of(object).period > 24 and len(object) > 2 * Clock.of(object).period:
        raise UnsupportedError("rformula lacks stlf(), which forecast() uses for long cycles")
    model = ctx.call("ets", object, **{k: v for k, v in dots.named.items() if k == "lambda"})
    others = {name: value for name, value in dots.named.items() if name != "lambda"}
    return ctx.call("forecast.ets", model, *dots.unnamed, **others)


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


@r_function("is.forecast")
def is_forecast(x: RValue) -> bool:
    return x.inherits("forecast")


@r_function("as.data.frame.forecast")
def forecast_table(x: List, *, dots: Dots) -> List:
    dots.refuse("as.data.frame", ["optional", "stringsAsFactors"])
    means = numbers_in(x, "mean")
    columns: list[tuple[str, RValue]] = [("Point Forecast", Double(means))]
    lower, upper = (numbers_in(x, side).reshape(-1, len(means)) for side in ("lower", "upper"))
    for level, low, high in zip(numbers_in(x, "level").tolist(), lower, upper, strict=False):
        columns += [
            (f"Lo {number_text(level)}", Double(low)),
            (f"Hi {number_text(level)}", Double(high)),
        ]
    return make_frame(columns, Character.of(forecast_row_labels(Clock.of(x.get("mean") or NULL))))


@r_function("print.forecast", visibility="invisible")
def print_forecast(ctx: Context, x: List, dots: Dots) -> RValue:
    return ctx.call("print", forecast_table(x, dots=Dots([], ())), *dots.unnamed, **dots.named)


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
    return print_forecast(ctx, x, Dots([], ()))


@r_function("residuals.forecast", "residuals.ets", "residuals.forecast_ARIMA")
def forecast_residuals(
    ctx: Context, object: List, type: Literal["innovation", "response"] = "innovation"
) -> RValue:
    """The model's own errors, or the series less the fitted values."""
    if type == "innovation":
        return object.get("residuals") or NULL
    return ctx.call("-", object.get("x"), object.get("fitted"))
