"""Arima, and forecasts from the models of stats."""

import numpy as np

from rformula.models.arima import selection
from rformula.models.arima.fitting import Arima, Method, fit_arima
from rformula.packages.forecast.objects import (
    USUAL_LEVELS,
    forecast_fields,
    horizon_of,
    make_forecast,
    percent_levels,
    refuse_simulation,
    series_of,
    text_in,
)
from rformula.packages.forecast.scales import OF_MODEL, Scale
from rformula.packages.stats.data_matrix import is_plain_number
from rformula.packages.stats.series.arima import (
    Regressors,
    arima_fields,
    fitted_arima,
    fixed_values,
    future_moments,
    iteration_limit,
    orders_from,
    orders_of,
    warn_if_unconverged,
)
from rformula.packages.stats.series.holt_winters import filter_moments, filter_residuals
from rformula.packages.stats.series.times import series_behind, shown_as
from rformula.printing.reports.arima import has_regressors, model_name, print_forecast_arima
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    Unsupported,
    r_function,
    site_call,
)
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NA_REAL,
    Array,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.frames import row_count
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock, column_like, on_clock


def numeric_regressors(ctx: Context, xreg: RValue | None, rows: int) -> Regressors:
    if xreg is not None and not is_plain_number(xreg):
        raise RError("xreg should be a numeric matrix or a numeric vector")
    return Regressors.of(ctx, xreg, "xreg", rows)


def with_constants(regressors: Regressors, mean: bool, drift: bool, first: float = 1) -> Regressors:
    times = first + np.arange(float(len(regressors.columns)))
    regressors = regressors.after("drift", times) if drift else regressors
    return regressors.after("intercept", times**0) if mean else regressors


def arima_object(
    site: CallSite, name: str, series: RValue, scale: Scale, fit: Arima,
    regressors: Regressors, fixed: Array, method: Method,
) -> List:  # fmt: skip
    clock, values = Clock.of(series), scale.forward(as_double(series).data)
    fields = arima_fields(fit, values, regressors, clock, fixed, method)
    scores = (
        selection.reported_criteria(fit)
        if method != "CSS"
        else dict.fromkeys(("aicc", "bic"), NA_REAL)
    )
    fields |= scores | {"call": site_call(site), "series": name}
    fields["sigma2"] = np.nansum(fit.residuals**2) / (fit.used - len(fit.covariance))
    if own := [place for place, label in enumerate(regressors.names) if label != "intercept"]:
        fields["xreg"] = from_array(
            regressors.columns[:, own], None, [regressors.names[k] for k in own]
        )
    if scale.power is not None:
        fields["lambda"] = scale.as_r()
    fitted = scale.back(values - fit.residuals, fields["sigma2"])
    fields |= {
        "x": series,
        "fitted": column_like(series, clock.series(fitted), "x"),
    }
    return classed(fields, ["fc_model", "forecast_ARIMA", "ARIMA", "Arima"])


def _refit(
    site: CallSite, name: str, series: RValue, model: List, scale: Scale, given: Regressors
) -> List:
    """The model's coefficients and variance, with the residuals of another series."""
    if not model.inherits("Arima"):
        raise RError("'model' must be an ARIMA model")
    orders, known = orders_of(model), as_double(field(model, "coef"))
    names, clock = (known.names or [])[orders.size :], Clock.of(series)
    first = 1 + (clock.start - Clock.of(field(model, "residuals")).start) * clock.frequency
    regressors = with_constants(given, "intercept" in names, "drift" in names, first)
    if len(regressors.names) != len(names):
        raise RError("Number of regressors does not match fitted model")
    values = scale.forward(as_double(series).data)
    fit = fit_arima(values, regressors.columns, orders, "ML", known.data, constrain=False)
    found = arima_object(
        site, name, series, scale, fit, regressors._replace(names=names), known.data, "ML"
    )
    kept = {"sigma2": field(model, "sigma2"), "var.coef": to_value(np.zeros((len(known),) * 2))}
    return List.named(dict(found.items()) | kept, found.classes)


@r_function("Arima", forces=["y"])
def forecast_arima(
    ctx: Interpreter,
    site: CallSite,
    y: Promise,
    order: RValue | None = None,
    seasonal: RValue | None = None,
    xreg: RValue | None = None,
    include_mean: bool = True,
    include_drift: bool = False,
    include_constant: bool | None = None,
    lambda_: RValue | None = None,
    biasadj: bool | None = None,
    method: Method = "CSS-ML",
    model: List | None = None,
    x: Unsupported = None,
    *,
    fixed: Double | None = None,
    transform_pars: bool = True,
    optim_control: List | None = None,
) -> List:
    """`arima` with a drift and a Box-Cox transformation on offer."""
    series, values = series_of(ctx, y.force())
    given = numeric_regressors(ctx, xreg, len(values))
    scale = Scale.chosen(lambda_, bool(biasadj), series)
    if model is not None and method == "CSS":
        raise UnsupportedError("rformula's Arima() refits a 'model' by its likelihood only")
    if model is not None:
        scale = Scale.of(model, biasadj=biasadj) if lambda_ is None else scale
        return _refit(site, deparse_line(y.expr), series, model, scale, given)
    if Clock.of(series).period == 1 and not isinstance(seasonal, List):
        seasonal = None
    orders = orders_from(order, seasonal, Clock.of(series))
    if orders.period == 1:
        orders = orders._replace(P=0, Q=0, D=0)
    if include_constant is not None:
        include_mean = include_constant
        include_drift = include_constant and (include_drift or orders.d + orders.D == 1)
    if include_drift and orders.d + orders.D > 1:
        ctx.warn("No drift term fitted as the order of difference is 2 or more.")
        include_drift = False
    regressors = with_constants(given, include_mean and not orders.lost, include_drift)
    known = fixed_values(fixed, orders.size + len(regressors.names))
    fit = fit_arima(
        scale.forward(values),
        regressors.columns,
        orders,
        method,
        known,
        transform_pars,
        iteration_limit(ctx, optim_control),
    )
    warn_if_unconverged(ctx, fit)
    return arima_object(site, deparse_line(y.expr), series, scale, fit, regressors, known, method)


@r_function("print.forecast_ARIMA", visibility="invisible")
def print_model(ctx: Context, x: List, digits: int | None = None, se: bool = True) -> List:
    print_forecast_arima(ctx, x, digits or max(3, ctx.option("digits") - 3), se)
    return x


@r_function("as.character.Arima")
def arima_name(x: List) -> str:
    return model_name(x)


@r_function("arimaorder")
def arima_order(object: List) -> RValue:
    if object.inherits("ar"):
        return Double.of([len(field(object, "ar")), 0, 0], "pdq")
    if not object.inherits("Arima"):
        raise RError("object not of class Arima")
    p, q, ar, ma, period, d, seasonal_d = orders_of(object)
    count = 7 if period > 1 and ar + ma + seasonal_d else 3
    return from_array(
        np.array([p, d, q, ar, seasonal_d, ma, period])[:count], [*"pdqPDQ", "Frequency"][:count]
    )


def _future_regressors(ctx: Context, model: List, xreg: RValue | None) -> RValue | None:
    if not has_regressors(model):
        if xreg is not None:
            ctx.warn("xreg not required by this model, ignoring the provided regressors")
        return None
    if xreg is None:
        raise RError("No regressors provided")
    past = as_character(ctx.call("colnames", field(model, "xreg"))).to_list()
    names = numeric_regressors(ctx, xreg, row_count(xreg)).names
    if past and len(names) == len(past := [x for x in past if x != "drift"]) and names != past:
        ctx.warn(
            "xreg contains different column names from the xreg used in training. "
            "Please check that the regressors are in the same order."
        )
    return xreg


@r_function("forecast.Arima")
def forecast_from_arima(
    ctx: Context,
    site: CallSite,
    object: List,
    h: int | None = None,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    xreg: RValue | None = None,
    simulate: bool = False,
    bootstrap: bool = False,
    innov: Unsupported = None,
    npaths: Unsupported = None,
    lambda_: RValue = OF_MODEL,
    biasadj: bool | None = None,
    *,
    dots: LazyDots,
) -> List:
    refuse_simulation(simulate, bootstrap)
    if len(dots):
        ctx.warn(f"The non-existent {', '.join(dots.named)} arguments will be ignored.")
    xreg = _future_regressors(ctx, object, xreg)
    series = series_behind(ctx, site, object)
    horizon = row_count(xreg) if xreg else horizon_of(h, orders_of(object).period)
    moments, levels = future_moments(ctx, object, horizon, xreg), sorted(percent_levels(level, fan))
    fields = forecast_fields(series, moments, levels, Scale.of(object, lambda_, biasadj)) | {
        "method": model_name(object),
        "model": object,
        "series": text_in(object, "series"),
        "fitted": fitted_arima(ctx, site, object),
        "residuals": field(object, "residuals"),
    }
    return make_forecast(fields, "method model level mean lower upper x series fitted residuals")


@r_function("forecast.HoltWinters")
def forecast_from_filter(
    object: List, h: int | None = None, level: list[float] = USUAL_LEVELS, fan: bool = False
) -> List:
    series, call = as_double(field(object, "x")), field(object, "call")
    clock, moments = (
        Clock.of(series),
        filter_moments(object, horizon_of(h, Clock.of(series).period)),
    )
    errors = on_clock(as_double(filter_residuals(object)), clock).data
    fitted = on_clock(as_double(field(object, "fitted")), clock).shaped()[:, 0]
    fields = forecast_fields(series, moments, percent_levels(level, fan)) | {
        "method": "HoltWinters",
        "model": object,
        "series": deparse_line(field(call, "x")),
        "fitted": clock.series(fitted),
        "residuals": clock.series(errors),
    }
    return make_forecast(fields, "method model level mean lower upper x series fitted residuals")


@r_function("forecast.ar")
def forecast_from_autoregression(
    ctx: Context,
    site: CallSite,
    object: List,
    h: int = 10,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
) -> List:
    series, errors = series_behind(ctx, site, object), field(object, "resid")
    found = ctx.call("predict.ar", object, series, horizon_of(h))
    means, spreads = (as_double(field(found, name)).data for name in ("pred", "se"))
    fields = forecast_fields(series, (means, spreads**2), percent_levels(level, fan)) | {
        "method": f"AR({len(field(object, 'ar'))})",
        "model": object,
        "series": text_in(object, "series"),
        "fitted": ctx.call("-", shown_as("x", series), errors),
        "residuals": errors,
    }
    return make_forecast(fields, "method model level mean lower upper x series fitted residuals")
