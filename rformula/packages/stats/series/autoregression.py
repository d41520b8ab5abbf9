"""ar, by the Yule-Walker equations."""

from typing import Literal

import numpy as np

from rformula.printing.reports.forecasts import call_text
from rformula.runtime.binding import CallSite, r_function, site_call
from rformula.statistics.series import autocorrelation
from rformula.statistics.series.filters import moving_sum, recursive_sum
from rformula.syntax.deparser import deparse_line
from rformula.values import Context, Double, List, Promise, RError, RValue, as_double
from rformula.values.boxing import classed
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import mean
from rformula.values.series import Clock, single_series
from rformula.values.text.number_text import number_text


@r_function("ar", "ar.yw")
def ar(
    ctx: Context,
    site: CallSite,
    x: Promise,
    aic: bool = True,
    order_max: int | None = None,
    method: Literal["yule-walker", "yw"] = "yule-walker",
) -> List:
    """An autoregression, of the order that AIC chooses or else of ``order.max``."""
    series = ctx.call("na.fail", x.force())
    values, clock = single_series(series, "rformula's ar() takes one series"), Clock.of(series)
    count, centre = len(values), float(mean(values))
    most = min(count - 1, autocorrelation.default_lags(count)) if order_max is None else order_max
    if not 1 <= most < count:
        raise RError("'order.max' must be >= 1" if most < 1 else "'order.max' must be < 'n.obs'")
    if not values.var() > 0:
        raise RError("zero-variance series")
    fits = autocorrelation.yule_walker(autocorrelation.own_correlations(values, most))
    partials = np.array([fit[-1] for fit in fits[1:]])
    variances = values.var() * np.cumprod(np.append(1, 1 - partials**2))
    scores = count * np.log(variances) + 2 * np.arange(most + 1)
    order = int(scores.argmin()) if aic else most
    errors = moving_sum(values - centre, np.append(1, -fits[order]), centred=False)
    fields = {
        "order": order,
        "ar": fits[order],
        "var.pred": variances[order] * count / np.float64(count - order - 1),
        "x.mean": centre,
        "aic": Double.of(scores - scores.min(), map(str, range(most + 1))),
        "n.used": count,
        "n.obs": count,
        "order.max": float(most),
        "partialacf": partials[:, None, None],
        "resid": clock.series(errors) if series.inherits("ts") else errors,
        "method": "Yule-Walker",
        "series": deparse_line(x.expr),
        "frequency": clock.frequency,
        "call": site_call(site),
    }
    return classed(fields, ["ar"])


@r_function("print.ar", visibility="invisible")
def print_ar(ctx: Context, x: List, digits: int | None = None) -> List:
    digits, weights = digits or max(3, ctx.option("digits") - 3), as_double(field(x, "ar"))
    ctx.write(f"\nCall:\n{call_text(x.get('call'))}\n\n")
    if len(weights):
        ctx.write("Coefficients:\n")
        named = weights.with_names(str(lag + 1) for lag in range(len(weights)))
        ctx.call("print", ctx.call("round", named, digits), **{"print.gap": 2})
    variance = number_text(as_double(field(x, "var.pred")).data[0], digits)
    ctx.write(f"\nOrder selected {len(weights)}  sigma^2 estimated as  {variance}\n")
    return x


@r_function("predict.ar")
def predict_ar(
    ctx: Context,
    site: CallSite,
    object: List,
    newdata: RValue | None = None,
    n_ahead: int = 1,
    se_fit: bool = True,
) -> RValue:
    series = newdata or ctx.evaluate(field(field(object, "call"), "x"), site.env)
    weights, centre, variance = (
        as_double(field(object, k)).data for k in ("ar", "x.mean", "var.pred")
    )
    latest = (single_series(series, "'newdata' must be one series") - centre)[::-1][: len(weights)]
    if n_ahead < 1 or len(latest) < len(weights):
        raise RError("'n.ahead' must be at least 1" if n_ahead < 1 else "'newdata' is too short")
    clock = Clock.of(series).following(n_ahead)
    means = clock.series(centre + recursive_sum(np.zeros(n_ahead), weights, latest))
    echoes = recursive_sum(np.eye(1, n_ahead)[0], weights)
    errors = clock.series(np.sqrt(variance * np.cumsum(echoes**2)))
    return List.named({"pred": means, "se": errors}) if se_fit else means
