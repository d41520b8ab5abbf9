"""How well a model fits its series, and how well it forecasts."""

import numpy as np

from rformula.models.forecasting import error_measures, error_scale, loss_difference
from rformula.packages.forecast.objects import horizon_of, series_of, text_in
from rformula.packages.stats.series.correlation import portmanteau_test
from rformula.runtime.binding import Dots, Unsupported, r_function
from rformula.runtime.conversion import choose
from rformula.statistics.distributions.continuous import STUDENT_T
from rformula.statistics.hypothesis.result import Alternative, labelled, p_value
from rformula.statistics.series.filters import has_inner_gaps, joined_across_gaps
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    MISSING,
    NA_REAL,
    NULL,
    Array,
    Character,
    Context,
    Double,
    Function,
    List,
    Logical,
    Promise,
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
from rformula.values.boxing import classed
from rformula.values.frames import row_count
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import mean
from rformula.values.series import Clock, on_clock, refuse_factor, shared_clock, single_series


def _past_of(ctx: Context, model: List) -> tuple[RValue, RValue]:
    """The series that a model was fitted to, and its fitted values."""
    fitted = ctx.call("fitted", model)
    if fitted is NULL or len(fitted) != row_count(fitted):
        raise RError("No accuracy method found for an object of this class")
    is_series_model = (model.inherits("tslm") or not model.inherits("lm")) and model.get("x")
    return is_series_model or ctx.call("+", fitted, ctx.call("residuals", model)), fitted


def _paired(actual: RValue, predicted: RValue) -> tuple[Array, Array]:
    """Two series at the times that they share; anything else by position."""
    refuse_factor(actual, predicted)
    pair = [as_double(actual), as_double(predicted)]
    if any(len(x) != row_count(x) for x in pair):
        raise RError("the forecasts and the data must each be one series")
    if actual.inherits("ts") and predicted.inherits("ts"):
        if (clock := shared_clock(pair, union=False)) is None:
            raise RError("'start' cannot be after 'end'")
        return on_clock(pair[0], clock).data, on_clock(pair[1], clock).data
    if len(predicted) < len(actual):
        raise RError("Not enough forecasts. Check that forecasts and test data match.")
    return pair[0].data, pair[1].data[: len(actual)]


@r_function("accuracy", generic=True, rename={"actual": "x"})
def accuracy(
    ctx: Context,
    object: RValue,
    actual: RValue = MISSING,
    test: list[int] | None = None,
    d: int | None = None,
    D: int | None = None,
) -> Vector:
    """Error measures on the training data, and on the actual values ``x`` if given."""
    if actual is NULL:  # as from a misspelt column
        raise UnsupportedError("rformula's accuracy() takes no NULL for 'x'")
    x = None if actual is MISSING else actual
    pairs: dict[str, tuple[RValue, RValue]] = {}
    scale = None
    if isinstance(object, List):
        past, _ = pairs["Training set"] = _past_of(ctx, object)
        values, period = as_double(past).data, Clock.of(past).period
        if test is not None and x is None:
            values = values[[place - 1 for place in test if 1 <= place <= len(values)]]
        if past.inherits("ts"):
            # The test data decide whether the naive forecast is a seasonal one.
            is_seasonal = Clock.of(x or past).period > 1
            orders = (not is_seasonal) if d is None else d, is_seasonal if D is None else D
            scale = error_scale(values, period, *orders)
        else:
            known = values[~np.isnan(values)]
            scale = float(mean(np.abs(known - mean(known))))
        if x is not None and not object.inherits("forecast"):
            raise RError("Unknown list structure")
    elif x is None:
        raise RError("Unable to compute forecast accuracy measures")
    if x is not None:
        pairs["Test set"] = x, (object.get("mean") or NULL) if isinstance(object, List) else object
    if test is not None and x is not None:
        pairs.pop("Training set", None)
    rows = {}
    for label, (actual, predicted) in pairs.items():
        seen, expected = _paired(actual, predicted)
        if test is not None:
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


def _residual_label(ctx: Context, object: List) -> str:
    method = text_in(object, "method")
    if object.inherits("Arima"):
        method = as_character(ctx.call("as.character", object)).data[0]
    elif object.inherits("ar"):
        method = f"AR({len(field(object, 'ar'))})"
    elif object.inherits("HoltWinters"):
        method = "HoltWinters"
    return f"Residuals from {method}" if method else "Residuals"


@r_function("checkresiduals", visibility="invisible")
def check_residuals(
    ctx: Context,
    object: RValue,
    lag: int | None = None,
    test: RValue | None = None,
    plot: bool = True,
) -> RValue:
    """Plot a model's residuals, and test them for autocorrelation."""
    errors, label, model = object, "Residuals", object
    if isinstance(object, List):
        model = field(object, "model") if object.inherits("forecast") else object
        errors, label = ctx.call("residuals", object), _residual_label(ctx, object)
    refuse_factor(errors)
    errors = ctx.call("as.ts", errors)
    values = single_series(errors, "x is not a vector or univariate time series")
    if plot:
        ctx.call("tsdisplay", errors, **{"plot.type": "histogram", "main": label})
    if isinstance(test, Logical) and test.to_list() == [False]:
        return NULL
    kind = choose(test, ("LB", "BG"), "test") if test else "BG" if object.inherits("lm") else "LB"
    period = Clock.of(errors).period
    spent = as_double(field(model, "arma")).data[:4].sum() if model.inherits("Arima") else 0.0
    if lag is None:
        lag = int(max(min(2 * period if period > 1 else 10, round(len(errors) / 5)), spent + 3))
    if kind == "BG":
        if not object.inherits("lm"):
            raise RError("The Breusch-Godfrey test is for regression models only.")
        found = as_list(ctx.call("bgtest", object, order=lag))
        result = List.named(
            dict(found.items()) | {"data.name": to_value(label)}, ["bgtest", "htest"]
        )
        return ctx.call("print", result)
    known = np.flatnonzero(~np.isnan(values))
    if not len(known):
        raise RError("No residuals found")
    whole = Double(joined_across_gaps(values[known[0] : known[-1] + 1]))
    fields = portmanteau_test(whole, label, lag, True, spent)
    fields["statistic"] = as_double(fields["statistic"]).with_names(["Q*"])
    result = List.named(fields | {"method": to_value("Ljung-Box test")}, ["htest"])
    ctx.call("print", result)
    ctx.write(f"Model df: {spent:g}.   Total lags used: {lag}\n\n")
    return result


@r_function("tsCV")
def rolling_errors(
    ctx: Context,
    y: RValue,
    forecastfunction: Function,
    h: int = 1,
    window: int | None = None,
    xreg: Unsupported = None,
    initial: int = 0,
    *,
    dots: Dots,
) -> RValue:
    """The errors of forecasts from each time in turn; NA where the function fails."""
    series, values = series_of(ctx, y)
    clock, horizon = Clock.of(series), horizon_of(h)
    if not 0 <= initial < len(values) or (window is not None and window < 1):
        raise RError(
            "initial period too long" if window is None else "invalid 'window' or 'initial'"
        )
    errors, padded = (
        np.full((len(values), horizon), NA_REAL),
        np.append(values, np.full(h, NA_REAL)),
    )
    for end in range((window or 1) + initial, len(values)):
        past = ctx.call("subset.ts", series, start=end - (window or end) + 1, end=end)
        try:
            with ctx.trapping_errors():
                found = ctx.call(forecastfunction, past, *dots.unnamed, h=h, **dots.named)
        except UnsupportedError:
            raise
        except RError:
            continue
        means = np.append(as_double(field(found, "mean")).data, np.full(h, NA_REAL))
        errors[end - 1] = padded[end : end + h] - means[:h]
    return (
        clock.series(errors[:, 0])
        if h == 1
        else clock.series(errors, [f"h={k + 1}" for k in range(h)])
    )


@r_function("dm.test")
def diebold_mariano_test(
    e1: Promise, e2: Promise, alternative: Alternative = "two.sided", h: int = 1, power: float = 2
) -> List:
    """Whether two sets of forecast errors are of the same size."""
    if len(e1.force()) != len(e2.force()) and not (
        e1.force().inherits("ts") and e2.force().inherits("ts")
    ):
        raise UnsupportedError("rformula's dm.test() needs as many errors of each method")
    first, second = (np.abs(errors) ** power for errors in _paired(e1.force(), e2.force()))
    if has_inner_gaps(first - second):
        raise RError("time series contains internal NAs")
    if not 1 <= h < len(first):
        raise RError("h must be at least 1, and less than the number of forecast errors")
    statistic = loss_difference(first - second, h)
    fields = {
        "statistic": labelled("DM", statistic),
        "parameter": Double.of([h, power], ["Forecast horizon", "Loss function power"]),
        "alternative": alternative,
        "varestimator": "acf",
        "p.value": labelled("DM", p_value(alternative, STUDENT_T, statistic, len(first) - 1)),
        "method": "Diebold-Mariano Test",
        "data.name": [deparse_line(e1.expr), deparse_line(e2.expr)],
    }
    return classed(fields, ["htest"])
