"""ar and its methods."""

from typing import Any, Literal, cast

import numpy as np

from rformula.packages.stats.series.times import series_behind, shown_as
from rformula.printing.reports.forecasts import call_text
from rformula.runtime.binding import CallSite, Unsupported, r_function, unsupported_argument
from rformula.runtime.formula_methods import renamed_call
from rformula.statistics.series.autocorrelation import autocovariances, default_lags
from rformula.statistics.series.autoregressions import (
    by_burg,
    by_least_squares,
    by_yule_walker,
    impulse_response,
)
from rformula.statistics.series.filters import moving_sum, recursive_sum
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Context,
    Double,
    Function,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_double,
)
from rformula.values.boxing import classed
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import mean
from rformula.values.series import Clock, single_series, sole_series
from rformula.values.text.number_text import number_text

_Method = Literal["yule-walker", "burg", "ols", "mle", "yw"]
_TITLES = {"burg": "Burg", "ols": "Unconstrained LS"}


@r_function("ar")
def ar(
    ctx: Context,
    site: CallSite,
    x: Promise,
    aic: bool = True,
    order_max: int | None = None,
    method: _Method = "yule-walker",
    na_action: Function | None = None,
    series: Unsupported = None,
    *,
    demean: bool = True,
    intercept: bool | None = None,
) -> List:
    """An autoregression, of the order that AIC chooses or else of ``order.max``."""
    if method == "mle":
        raise unsupported_argument("ar", "method", method)
    given = ctx.call(na_action or "na.fail", x.force())
    values, clock = sole_series(ctx.call("as.ts", given), "ar"), Clock.of(given)
    if np.isnan(values).any():
        raise UnsupportedError("rformula's ar() takes no missing values")
    count, centre = len(values), float(mean(values)) * demean
    most = min(count - 1, default_lags(count)) if order_max is None else order_max
    if not (method != "ols") <= most < count:
        raise RError("'order.max' must be >= 1" if most < 1 else "'order.max' must be < 'n.obs'")
    if not 0 < values.var() < np.inf:
        raise RError("zero-variance series")
    centred = values - centre
    if method == "ols":
        fits = by_least_squares(centred, most, demean if intercept is None else intercept)
    else:
        fits = (by_burg if method == "burg" else by_yule_walker)(centred, most)
    scores = count * np.log([fit.variance for fit in fits]) + 2 * np.arange(len(fits))
    order = int(scores.argmin()) if aic else len(fits) - 1
    tried = [order] if method == "ols" and not aic else list(range(len(fits)))
    weights, variance, constant, spreads = fits[order]
    variance *= 1 if method in _TITLES else count / np.float64(count - order - 1)
    errors = moving_sum(centred, np.append(1, -weights), centred=False) - constant
    fields: dict[str, Any] = {
        "order": order,
        "ar": weights,
        "var.pred": variance,
        "x.mean": centre,
        "x.intercept": constant,
        "aic": Double.of(scores[tried] - scores[tried].min(), map(str, tried)),
        "n.used": count,
        "n.obs": count,
        "order.max": float(most),
        "partialacf": np.array([fit.weights[-1] for fit in fits[1:]])[:, None, None],
        "resid": clock.series(errors) if given.inherits("ts") else errors,
        "method": _TITLES.get(method, "Yule-Walker"),
        "series": deparse_line(x.expr),
        "frequency": clock.frequency,
        "call": renamed_call(site, site.name + ".default" * (site.name in ("ar.yw", "ar.burg"))),
    }
    if spreads is not None:
        fields |= {"ar": weights[:, None, None], "partialacf": None}
        fields["asy.se.coef"] = {"x.mean": spreads[0], "ar": spreads[1:]}
    elif order:
        products = ctx.call("toeplitz", autocovariances(values[:, None], order - 1, demean).ravel())
        fields["asy.var.coef"] = ctx.call("*", ctx.call("solve", products), variance / count)
    if spreads is None or not spreads[0]:
        del fields["x.intercept"]
    return classed(fields, ["ar"])


@r_function("ar.yw", "ar.burg", "ar.ols")
def ar_by_name(
    ctx: Context,
    site: CallSite,
    x: Promise,
    aic: bool = True,
    order_max: int | None = None,
    na_action: Function | None = None,
    demean: bool = True,
    intercept: bool | None = None,
) -> List:
    """`ar` by the method in the function's name."""
    method = cast(_Method, site.name.removeprefix("ar."))
    return ar(ctx, site, x, aic, order_max, method, na_action, demean=demean, intercept=intercept)


@r_function("print.ar", visibility="invisible")
def print_ar(ctx: Context, x: List, digits: int | None = None) -> List:
    digits, weights = digits or max(3, ctx.option("digits") - 3), as_double(field(x, "ar"))
    ctx.write(f"\nCall:\n{call_text(x.get('call'), separator='')}\n\n")
    if len(weights):
        ctx.write("Coefficients:\n")
        named = weights.bare().with_names(str(lag + 1) for lag in range(len(weights)))
        ctx.call("print", ctx.call("round", named, digits), **{"print.gap": 2})
    if (constant := x.get("x.intercept")) is not None:
        pair = constant, field(field(x, "asy.se.coef"), "x.mean")
        ctx.write(
            "\nIntercept: {} ({}) \n".format(
                *(number_text(as_double(v).data[0], digits) for v in pair)
            )
        )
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
    constant = as_double(field(object, "x.intercept")).data.sum()
    means = clock.series(centre + recursive_sum(np.full(n_ahead, constant), weights, latest))
    echoes = impulse_response(weights, np.empty(0), n_ahead - 1)
    errors = clock.series(np.sqrt(variance * np.cumsum(echoes**2)))
    return List.named({"pred": means, "se": errors}) if se_fit else means


@r_function("residuals.ar")
def residuals_ar(object: List) -> RValue:
    return field(object, "resid")


@r_function("fitted.ar")
def fitted_ar(ctx: Context, site: CallSite, object: List) -> RValue:
    return ctx.call("-", shown_as("x", series_behind(ctx, site, object)), field(object, "resid"))
