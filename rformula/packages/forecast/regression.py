"""tslm, the calendar terms that it takes, and forecasts from linear models."""

import calendar
import math
from typing import Any

import numpy as np

from rformula.formula.language import as_formula, make_formula, response_of
from rformula.packages.forecast.objects import (
    USUAL_LEVELS,
    forecast_fields,
    make_forecast,
    percent_levels,
)
from rformula.packages.forecast.scales import OF_MODEL, Scale
from rformula.runtime.binding import CallSite, Unsupported, r_function, site_call
from rformula.statistics.distributions.continuous import STUDENT_T
from rformula.statistics.series.filters import harmonics
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Context,
    Double,
    List,
    Record,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_list,
    from_array,
    to_value,
)
from rformula.values.factors import make_factor
from rformula.values.frames import make_frame, row_count, row_labels
from rformula.values.indexing.extraction import field
from rformula.values.language import symbols_in
from rformula.values.series import Clock, sole_series


def _with_calendar(data: RValue, clock: Clock, first: int) -> List:
    """The data with the columns trend and season, unless it has its own."""
    added = {"trend": to_value(np.arange(clock.length) + first)}
    if clock.period > 1:
        levels = map(str, range(1, clock.period + 1))
        added["season"] = make_factor(clock.seasons().astype(int) % clock.period, levels)
    columns = dict(as_list(data).items())
    if any(row_count(column) != clock.length for column in columns.values()):
        raise RError("the data must have a row for each time")
    return make_frame(columns | {name: x for name, x in added.items() if name not in columns})


@r_function("tslm")
def tslm(
    ctx: Context,
    site: CallSite,
    formula: RValue,
    data: RValue | None = None,
    subset: Unsupported = None,
    lambda_: RValue | None = None,
    biasadj: bool = False,
) -> RValue:
    """A linear model of a series, whose formula may name ``trend`` and ``season``."""
    given, frame = as_formula(formula, site.env), ctx.call("as.data.frame", data)
    response, env = response_of(given) or NULL, given.attr(".Environment")
    y = ctx.call("eval", response, frame, env)
    if not y.inherits("ts") and not (data and data.inherits("ts")):
        raise RError("Not time series data, use lm()")
    values = sole_series(y, "tslm")
    clock, scale = Clock.of(y if y.inherits("ts") else data or y), Scale.chosen(lambda_, biasadj, y)
    table = _with_calendar(frame, clock, 1)
    if "season" in symbols_in(given) and table.get("season") is None:
        raise RError("Non-seasonal data cannot be modelled using a seasonal factor")
    if scale.power is not None:
        given = make_formula(Call.to("BoxCox", response, to_value(scale.power)), given.args[1], env)
    fit = ctx.call("lm", given, table, **{"na.action": "na.exclude"})
    assert isinstance(fit, Record)
    fit = fit.with_field("call", site_call(site))
    errors, predicted = (as_double(ctx.call(name, fit)) for name in ("residuals", "fitted"))
    back = Double(scale.fitted(predicted.data, errors.data), predicted.attributes)
    back = back if scale.power is None else Double(back.data)
    fields = fit.fields | {
        "residuals": clock.dated(errors),
        "fitted.values": clock.dated(back),
        "data": table,
        "x": clock.series(values),
        "method": to_value("Linear regression model"),
    }
    fields |= {} if scale.power is None else {"lambda": scale.as_r()}
    return Record(fit.payload, fields, ["tslm", "lm"], setters=fit.setters)


@r_function("residuals.tslm", "fitted.tslm")
def series_in_fit(site: CallSite, object: List) -> RValue:
    return field(object, "fitted.values" if site.name.startswith("fitted") else "residuals")


def _new_rows(ctx: Context, fit: List, newdata: RValue | None) -> RValue:
    """A plain vector holds the values of the first predictor."""
    if not isinstance(newdata, Atomic) or newdata.dim:
        return ctx.call("as.data.frame", newdata)
    ctx.warn("newdata column names not specified, defaulting to first variable required.")
    names = as_character(ctx.call("all.vars", ctx.call("delete.response", ctx.call("terms", fit))))
    given = [name for name in names.data if name not in ("trend", "season")]
    return make_frame({given[0] if given else "newdata": newdata})


@r_function("forecast.lm")
def forecast_from_regression(
    ctx: Context,
    object: List,
    newdata: RValue | None = None,
    h: int = 10,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    lambda_: RValue = OF_MODEL,
    biasadj: bool | None = None,
) -> List:
    """Predictions with their intervals. For a series, trend and season go on by themselves."""
    if object.inherits("glm") or object.inherits("mlm"):
        raise UnsupportedError(f"rformula's forecast() cannot use a '{object.classes[0]}'")
    is_series, frame = object.inherits("tslm"), _new_rows(ctx, object, newdata)
    if newdata is None and not is_series:
        raise RError("newdata argument is missing")
    if (horizon := h if newdata is None else row_count(frame)) < 1:
        raise RError("The forecast horizon must be at least 1.")
    fitted, errors = ctx.call("fitted", object), ctx.call("residuals", object)
    past = field(object, "x") if is_series else ctx.call("+", fitted, errors)
    if is_series:
        frame = _with_calendar(frame, Clock.of(past).following(horizon), len(past) + 1)
    if "fourier" in as_character(ctx.call("all.names", ctx.call("formula", object))).data:
        raise UnsupportedError(
            "rformula cannot forecast from a fourier() term",
            hint="Put the waves in 'data', and those of the future in 'newdata'.",
        )
    found = ctx.call("predict", object, frame, **{"se.fit": True})
    means, spreads, sigma, freedom = (
        as_double(field(found, name)).data for name in ("fit", "se.fit", "residual.scale", "df")
    )
    if len(means) != horizon:
        raise RError("Variables not found in newdata")
    fields: dict[str, Any] = forecast_fields(
        past,
        (means, spreads**2 + sigma**2),
        percent_levels(level, fan),
        Scale.of(object, lambda_, biasadj),
        lambda levels: STUDENT_T.quantile(0.5 + np.array(levels) / 200, freedom),
    )
    if not is_series:
        rows = row_labels(frame).data
        fields["mean"] = from_array(fields["mean"].data, rows)
        fields |= {k: from_array(fields[k].shaped(), rows, None) for k in ("lower", "upper")}
    fields |= {
        "model": object,
        "series": deparse_line(ctx.call("[[", ctx.call("formula", object), 2)),
        "method": "Linear regression model",
        "newdata": frame,
        "residuals": errors,
        "fitted": fitted,
    }
    return make_forecast(
        fields, "model mean lower upper level x series method newdata residuals fitted"
    )


@r_function("CV")
def selection_criteria(ctx: Context, obj: List) -> Double:
    """Leave-one-out error, information criteria and adjusted R squared of a linear model."""
    if not obj.inherits("lm") or obj.get("residuals") is None:
        raise RError("This function is for objects of class lm")
    errors, leverages = (as_double(ctx.call(name, obj)).data for name in ("residuals", "hatvalues"))
    size, aic = as_double(ctx.call("extractAIC", obj)).data + np.array([1, 2])
    count = len(field(obj, "residuals"))
    scores = {
        "CV": np.nanmean((errors / (1 - leverages)) ** 2),
        "AIC": aic,
        "AICc": aic + 2 * size * (size + 1) / (count - size - 1),
        "BIC": aic + size * (math.log(count) - 2),
        "AdjR2": as_double(field(ctx.call("summary", obj), "adj.r.squared")).data[0],
    }
    return Double.of(scores.values(), scores)


def _span(x: RValue, h: int | None) -> Clock:
    if h is not None and h < 1:
        raise RError("Forecast horizon out of bounds")
    return Clock.of(x) if h is None else Clock.of(x).following(h)


@r_function("fourier")
def fourier(x: RValue, K: int, h: int | None = None) -> Vector:
    """K pairs of waves over the series' cycle, at its times or at the next h."""
    clock = _span(x, h)
    if not 0 < 2 * K <= clock.frequency:
        raise RError("K must be not be greater than period/2")
    times = np.arange(1, clock.length + 1) + (0 if h is None else row_count(x))
    waves = harmonics(times, clock.frequency, K)
    labels = [f"{name}-{round(clock.frequency)}" for name in waves]
    return from_array(np.column_stack(list(waves.values())), None, labels)


@r_function("seasonaldummy")
def seasonal_dummies(x: RValue, h: int | None = None) -> Vector:
    """An indicator for each season but the last, at the series' times or at the next h."""
    clock = _span(x, h)
    if clock.period == 1:
        raise RError("Non-seasonal time series")
    sole_series(x, "seasonaldummy")
    seasons = np.arange(clock.period - 1)
    labels = [f"{'Q' if clock.period == 4 else 'S'}{season + 1}" for season in seasons]
    labels = list(calendar.month_abbr)[1:12] if clock.period == 12 else labels
    return from_array(1.0 * (clock.seasons()[:, None] == seasons), None, labels)
