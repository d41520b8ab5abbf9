"""Arima and auto.arima, and forecasts from the models of stats."""

import math
from typing import Any, Literal

import numpy as np

from rformula.models.arima import selection
from rformula.models.arima.fitting import Arima, Method, Orders, fit_arima
from rformula.models.arima.selection import Candidate
from rformula.models.forecasting import box_cox, inverse_box_cox
from rformula.packages.forecast.objects import (
    USUAL_LEVELS,
    chosen_power,
    forecast_fields,
    horizon_of,
    make_forecast,
    percent_levels,
    power_in,
    series_of,
    text_in,
)
from rformula.packages.stats.series.arima import (
    Regressors,
    arima_fields,
    fixed_values,
    future_moments,
    orders_from,
    series_behind,
    warn_if_unconverged,
)
from rformula.packages.stats.series.holt_winters import filter_moments, filter_residuals
from rformula.printing.reports.arima import model_name, padded_name, print_forecast_arima
from rformula.runtime.binding import CallSite, r_function, site_call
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
    as_double,
    from_array,
)
from rformula.values.boxing import classed
from rformula.values.frames import row_count
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock, on_clock
from rformula.values.text.number_text import number_text


def _with_constants(regressors: Regressors, mean: bool, drift: bool) -> Regressors:
    times = np.arange(1.0, len(regressors.columns) + 1)
    regressors = regressors.after("drift", times) if drift else regressors
    return regressors.after("intercept", times**0) if mean else regressors


def _model(
    site: CallSite, y: Promise, series: RValue, power: float | None, fit: Arima,
    regressors: Regressors, fixed: Array, method: Method,
) -> List:  # fmt: skip
    clock, values = Clock.of(series), box_cox(as_double(series).data, power)
    fields = arima_fields(fit, values, regressors, clock, fixed, method)
    scores = selection.criteria(fit) if method != "CSS" else dict.fromkeys(("aicc", "bic"), NA_REAL)
    fields |= scores | {"call": site_call(site), "series": deparse_line(y.expr)}
    fields["sigma2"] = np.nansum(fit.residuals**2) / (fit.used - len(fit.covariance))
    own = [place for place, name in enumerate(regressors.names) if name != "intercept"]
    optional: dict[str, Any] = {
        "xreg": from_array(regressors.columns[:, own], None, [regressors.names[k] for k in own])
        if own
        else None,
        "lambda": power,
        "x": series,
        "fitted": clock.series(inverse_box_cox(values - fit.residuals, power)),
    }
    fields |= {name: value for name, value in optional.items() if value is not None}
    return classed(fields, ["fc_model", "forecast_ARIMA", "ARIMA", "Arima"])


@r_function("Arima")
def forecast_arima(
    ctx: Context,
    site: CallSite,
    y: Promise,
    order: RValue | None = None,
    seasonal: RValue | None = None,
    xreg: RValue | None = None,
    include_mean: bool = True,
    include_drift: bool = False,
    include_constant: bool | None = None,
    lambda_: RValue | None = None,
    *,
    method: Method = "CSS-ML",
    fixed: Double | None = None,
    transform_pars: bool = True,
) -> List:
    """`arima` with a drift and a Box-Cox transformation on offer."""
    series, values = series_of(ctx, y.force())
    power, orders = chosen_power(lambda_, series), orders_from(order, seasonal, Clock.of(series))
    if orders.period == 1:
        orders = orders._replace(P=0, Q=0, D=0)
    if include_constant is not None:
        include_mean = include_constant
        include_drift = include_constant and (include_drift or orders.d + orders.D == 1)
    if include_drift and orders.d + orders.D > 1:
        ctx.warn("No drift term fitted as the order of difference is 2 or more.")
        include_drift = False
    given = Regressors.of(ctx, xreg, "xreg", len(values))
    regressors = _with_constants(given, include_mean and not orders.lost, include_drift)
    known = fixed_values(fixed, orders.size + len(regressors.names))
    fit = fit_arima(
        box_cox(values, power), regressors.columns, orders, method, known, transform_pars
    )
    warn_if_unconverged(ctx, fit)
    return _model(site, y, series, power, fit, regressors, known, method)


def _attempt(values: Array, regressors: Regressors, orders: Orders, method: Method) -> Arima | None:
    try:
        return fit_arima(values, regressors.columns, orders, method)
    except RError:
        return None


@r_function("auto.arima")
def auto_arima(
    ctx: Context,
    site: CallSite,
    y: Promise,
    d: float = NA_REAL,
    D: float = NA_REAL,
    max_p: int = 5,
    max_q: int = 5,
    max_P: int = 2,
    max_Q: int = 2,
    max_order: int = 5,
    max_d: int = 2,
    max_D: int = 1,
    start_p: int = 2,
    start_q: int = 2,
    start_P: int = 1,
    start_Q: int = 1,
    stationary: bool = False,
    seasonal: bool = True,
    ic: Literal["aicc", "aic", "bic"] = "aicc",
    stepwise: bool = True,
    *,
    trace: bool = False,
    approximation: bool | None = None,
    xreg: RValue | None = None,
    allowdrift: bool = True,
    allowmean: bool = True,
    lambda_: RValue | None = None,
) -> List:
    """Choose the differences by tests, and the other orders by an information criterion."""
    series, values = series_of(ctx, y.force())
    power, frequency = chosen_power(lambda_, series), Clock.of(series).period
    values, given = box_cox(values, power), Regressors.of(ctx, xreg, "xreg", len(values))
    period, count = frequency if seasonal else 1, int(np.isfinite(values).sum())
    if stationary:
        d = D = 0
    base = selection.chosen_differences(values, given.columns, period, (d, D), (max_d, max_D))
    constant = (allowmean, allowdrift, False)[min(base.d + base.D, 2)]
    most = [min(limit, count // 3) for limit in (max_p, max_q)]
    most += [min(limit, count // 3 // period) * (period > 1) for limit in (max_P, max_Q)]
    most[:2] = [min(most[k], period - 1) if most[k + 2] else most[k] for k in (0, 1)]
    starts = (
        (start_p, start_q, start_P, start_Q)
        if count >= 10
        else (min(start_p, 1), min(start_q, 1), 0, 0)
    )
    limits, start = Candidate(*most, constant), Candidate(*map(min, starts, most), constant)  # type: ignore[call-arg, arg-type]
    is_rough = len(values) > 150 or frequency > 12 if approximation is None else approximation
    plain = (
        _attempt(values, _with_constants(given, not base.lost, False), base, "CSS-ML")
        if is_rough
        else None
    )
    offset = -2 * plain.log_likelihood - count * math.log(plain.variance) if plain else 0.0
    fits: dict[Candidate, tuple[Arima, Regressors]] = {}

    def score(candidate: Candidate) -> float:
        mean, drift = (candidate.constant and bool(base.lost) == kind for kind in (False, True))
        regressors, orders = _with_constants(given, mean, drift), Orders(*candidate[:4], *base[4:])
        fit, value = _attempt(values, regressors, orders, "CSS" if is_rough else "CSS-ML"), math.inf
        if fit is not None and selection.is_sound(fit):
            fits[candidate], value = (
                (fit, regressors),
                selection.criteria(fit, is_rough, offset)[ic],
            )
        if trace:
            label = padded_name(orders, mean, drift, bool(given.names))
            ctx.write(f"\n {label} : {number_text(value, 7)}")
        return math.inf if math.isnan(value) else value

    if trace and is_rough:
        ctx.write("\n Fitting models using approximations to speed things up...\n")
    scores = (
        selection.stepwise_scores(score, start, limits)
        if stepwise
        else selection.exhaustive_scores(score, limits, max_order)
    )
    ranked = sorted(scores, key=scores.__getitem__)
    if is_rough:
        ctx.write("\n\n Now re-fitting the best model(s) without approximations...\n" * trace)
        is_rough, fits = False, {}
        ranked = [next((c for c in ranked if math.isfinite(score(c))), ranked[0])]
    if ranked[0] not in fits:
        raise RError("No suitable ARIMA model found")
    fit, regressors = fits[ranked[0]]
    model = _model(site, y, series, power, fit, regressors, fit.coefficients * np.nan, "CSS-ML")
    if trace:
        names = regressors.names
        label = padded_name(fit.orders, "intercept" in names, "drift" in names, bool(given.names))
        ctx.write(f"\n\n Best model: {label} \n\n")
    return model


@r_function("print.forecast_ARIMA", visibility="invisible")
def print_model(ctx: Context, x: List, digits: int | None = None) -> List:
    print_forecast_arima(ctx, x, digits or max(3, ctx.option("digits") - 3))
    return x


@r_function("as.character.Arima")
def arima_name(x: List) -> str:
    return model_name(x)


@r_function("arimaorder")
def arima_order(object: List) -> RValue:
    if not object.inherits("Arima"):
        raise RError("object not of class Arima")
    p, q, ar, ma, period, d, seasonal_d = as_double(field(object, "arma")).data.astype(int)
    count = 7 if period > 1 and ar + ma + seasonal_d else 3
    return from_array(
        np.array([p, d, q, ar, seasonal_d, ma, period])[:count], [*"pdqPDQ", "Frequency"][:count]
    )


@r_function("forecast.Arima")
def forecast_from_arima(
    ctx: Context,
    site: CallSite,
    object: List,
    h: int | None = None,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    xreg: RValue | None = None,
) -> List:
    series = series_behind(ctx, site, object)
    moments = future_moments(ctx, object, row_count(xreg) if xreg else horizon_of(h, series), xreg)
    fields = forecast_fields(series, moments, percent_levels(level, fan), power_in(object)) | {
        "method": model_name(object),
        "model": object,
        "series": text_in(object, "series"),
        "fitted": object.get("fitted") or ctx.call("-", series, field(object, "residuals")),
        "residuals": field(object, "residuals"),
    }
    return make_forecast(fields, "method model level mean lower upper x series fitted residuals")


@r_function("forecast.HoltWinters")
def forecast_from_filter(
    object: List, h: int | None = None, level: list[float] = USUAL_LEVELS, fan: bool = False
) -> List:
    series, call = as_double(field(object, "x")), field(object, "call")
    clock, moments = Clock.of(series), filter_moments(object, horizon_of(h, series))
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
