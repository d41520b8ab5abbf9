"""How well a model fits its series, and how well it forecasts."""

import numpy as np

from rformula.models.forecasting import error_measures, error_scale
from rformula.packages.forecast.objects import text_in
from rformula.packages.stats.series.correlation import portmanteau_test
from rformula.runtime.binding import r_function
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Character,
    Context,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.series import Clock, on_clock, shared_clock


def _past_of(ctx: Context, model: List) -> tuple[RValue, RValue]:
    """The series that a model was fitted to, and its fitted values."""
    fitted = ctx.call("fitted", model)
    if fitted is NULL:
        raise RError("No accuracy method found for an object of this class")
    is_series_model = not model.inherits("lm") and model.get("x")
    return is_series_model or ctx.call("+", fitted, ctx.call("residuals", model)), fitted


def _paired(actual: RValue, predicted: RValue) -> tuple[Array, Array]:
    """Two series at the times that they share; anything else by position."""
    pair = [as_double(actual), as_double(predicted)]
    if actual.inherits("ts") and predicted.inherits("ts"):
        if (clock := shared_clock(pair, union=False)) is None:
            raise RError("'start' cannot be after 'end'")
        return on_clock(pair[0], clock).data, on_clock(pair[1], clock).data
    count = min(len(actual), len(predicted))
    return pair[0].data[:count], pair[1].data[:count]


@r_function("accuracy", generic=True)
def accuracy(
    ctx: Context,
    object: RValue,
    x: RValue | None = None,
    test: list[int] | None = None,
    d: int | None = None,
    D: int | None = None,
) -> Vector:
    """Error measures on the training data, and on the actual values ``x`` if given."""
    pairs: dict[str, tuple[RValue, RValue]] = {}
    scale = None
    if isinstance(object, List):
        past, _ = pairs["Training set"] = _past_of(ctx, object)
        values, period = as_double(past).data, Clock.of(past).period
        if past.inherits("ts"):
            orders = (period == 1) if d is None else d, (period > 1) if D is None else D
            scale = error_scale(values, period, *orders)
        else:
            scale = float(np.nanmean(np.abs(values - np.nanmean(values))))
        if x is not None and not object.inherits("forecast"):
            raise RError("Unknown list structure")
    elif x is None:
        raise RError("Unable to compute forecast accuracy measures")
    if x is not None:
        pairs["Test set"] = x, (object.get("mean") or NULL) if isinstance(object, List) else object
    rows = {}
    for label, (actual, predicted) in pairs.items():
        seen, expected = _paired(actual, predicted)
        if test is not None and label == list(pairs)[-1]:
            chosen = [place - 1 for place in test if place and 1 <= place <= len(seen)]
            if len(chosen) < len(test):
                ctx.warn("test elements must be within sample")
            seen, expected = seen[chosen], expected[chosen]
        in_time = actual.inherits("ts")
        rows[label] = error_measures(seen, expected, scale, in_time, label == "Test set")
    names = list(dict.fromkeys(name for row in rows.values() for name in row))
    table = np.array([[row.get(name, NA_REAL) for name in names] for row in rows.values()])
    return from_array(table, rows, names)


@r_function("summary.ets", "summary.Arima")
def summary_of_model(object: List) -> List:
    return object.with_attr("class", Character.of(["summary.fc_model", *object.classes]))


@r_function("print.summary.fc_model", visibility="invisible")
def print_summary_of_model(ctx: Context, x: List) -> List:
    model = x.with_attr("class", Character.of(x.classes[1:]))
    ctx.call("print", model)
    ctx.write("\nTraining set error measures:\n")
    ctx.call("print", accuracy(ctx, model))
    return x


@r_function("checkresiduals", visibility="invisible")
def check_residuals(
    ctx: Context, object: RValue, lag: int | None = None, *, plot: bool = True
) -> RValue:
    """Plot a model's residuals, and test them for autocorrelation."""
    errors, label, spent = object, "Residuals", 0.0
    if isinstance(object, List):
        if object.inherits("lm"):
            raise UnsupportedError("rformula's checkresiduals() lacks the Breusch-Godfrey test")
        model = (object.get("model") if object.inherits("forecast") else object) or NULL
        errors, method = ctx.call("residuals", object), text_in(object, "method")
        if isinstance(model, List) and model.inherits("Arima"):
            spent = float(as_double(model.get("arma") or NULL).data[:4].sum())
            method = method or as_character(ctx.call("as.character", model)).data[0]
        label = f"Residuals from {method}" if method else label
    errors = ctx.call("as.ts", errors)
    if plot:
        ctx.call("tsdisplay", errors, **{"plot.type": "histogram", "main": label})
    period = Clock.of(errors).period
    if lag is None:
        lag = int(max(min(2 * period if period > 1 else 10, round(len(errors) / 5)), spent + 3))
    fields = portmanteau_test(errors, label, lag, True, spent)
    fields["statistic"] = as_double(fields["statistic"]).with_names(["Q*"])
    result = List.named(fields | {"method": to_value("Ljung-Box test")}, ["htest"])
    ctx.call("print", result)
    ctx.write(f"Model df: {spent:g}.   Total lags used: {lag}\n\n")
    return result
