"""ets, and its special cases ses, holt and hw."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from rformula.models.forecasting import box_cox, inverse_box_cox
from rformula.models.smoothing import classical
from rformula.models.smoothing.fitting import Smoothed, best_fit, candidate_forms, fit_form
from rformula.models.smoothing.model import Form, Outlook
from rformula.packages.forecast.objects import (
    USUAL_LEVELS,
    chosen_power,
    forecast_fields,
    horizon_of,
    make_forecast,
    numbers_in,
    percent_levels,
    power_in,
    series_of,
)
from rformula.printing.reports.forecasts import named_numbers, print_smoothing_model
from rformula.runtime.binding import CallSite, Unsupported, r_function, site_call
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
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
)
from rformula.values.boxing import classed
from rformula.values.series import Clock

Initial = Literal["optimal", "simple"]
_MAX_PERIOD = 24


def _given(**parameters: float | None) -> dict[str, float]:
    return {name: value for name, value in parameters.items() if value is not None}


def _model(
    fit: Smoothed, series: RValue, power: float | None, described: Mapping[str, Any], simple: bool
) -> List:
    """``described`` holds the method, the series' name and the call."""
    clock, form, states = Clock.of(series), fit.form, fit.used_states
    period = clock.period if form.season != "N" else 1
    names = form.state_names(period)
    free_states = names[: -1 if form.season != "N" else None]
    values = fit.parameters | dict(zip(free_states, states[0], strict=False))
    errors, mean_squares = fit.errors, fit.mean_squares()
    freedom = len(errors) - (0 if simple else len(values))
    fields: dict[str, Any] = {"SSE": np.nansum(errors**2)}
    if fit.search and not simple:
        point, value, count, _, code, _ = fit.search
        fields = fit.criteria() | {"mse": mean_squares[0], "amse": np.mean(mean_squares)}
        fields["fit"] = {"value": value, "par": point, "fail": code, "fncount": count}
    fields |= {
        "residuals": clock.series(errors),
        "fitted": clock.series(inverse_box_cox(fit.forecasts, power)),
        "states": clock._replace(start=clock.shifted(-1).start).series(states, names),
        "par": Double.of(values.values(), values),
        "m": float(clock.period),
        "method": described["method"],
        "series": described["series"],
        "components": [*form[:3], str(form.damped).upper()],
        "call": described["call"],
        "initstate": Double.of(states[0], names),
        "sigma2": np.nansum(errors**2) / freedom,
        "x": series,
    }
    return classed(fields | _given(**{"lambda": power}), ["fc_model", "ets"])


def _is_too_short(values: Array, form: Form, period: int) -> bool:
    size = 2 + 2 * (form.trend != "N") + period * (form.season != "N") + form.damped
    return bool(np.isfinite(values).sum() <= size + 4)


def _check_seasons(period: int, values: Array, form: Form) -> None:
    if form.season in "AM" and (period == 1 or len(values) <= period):
        raise RError("Nonseasonal data")
    if form.season in "AM" and period > _MAX_PERIOD:
        raise RError("Frequency too high")
    if "M" in form[:3] and np.nanmin(values) <= 0:
        raise RError("Inappropriate model for data with negative or zero values")


@r_function("ets")
def ets(
    ctx: Context,
    site: CallSite,
    y: Promise,
    model: str = "ZZZ",
    damped: bool | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    gamma: float | None = None,
    phi: float | None = None,
    additive_only: bool = False,
    lambda_: RValue | None = None,
    *,
    opt_crit: Literal["lik", "mse"] = "lik",
    ic: Literal["aicc", "aic", "bic"] = "aicc",
) -> List:
    """Exponential smoothing. The letters give error, trend and season; a Z is chosen by ``ic``."""
    series, values = series_of(ctx, y.force())
    period, power = Clock.of(series).period, chosen_power(lambda_, series)
    if len(model) != 3 or model[0] not in "AMZ" or not set(model) <= set("NAMZ"):
        raise RError("Invalid model type")
    if model[1] == "M":
        raise UnsupportedError("rformula's ets() has no multiplicative trend")
    values, wanted = box_cox(values, power), Form(model[0], model[1], model[2], bool(damped))
    _check_seasons(period, values, wanted)
    if wanted.season == "Z" and (period == 1 or len(values) <= period or period > _MAX_PERIOD):
        if period > _MAX_PERIOD:
            ctx.warn("I can't handle data with frequency greater than 24. Seasonality is ignored.")
        model = model[:2] + "N"
    additive = additive_only or power is not None
    forms = candidate_forms(model, damped, bool(np.nanmin(values) > 0), additive)
    if not forms:
        raise RError("Forbidden model combination")
    least = Form(*(letter.replace("Z", "N") for letter in model), bool(damped))  # type: ignore[arg-type, call-arg]
    if _is_too_short(values, least, period):
        raise UnsupportedError("the series is too short for rformula's ets()")
    fixed = _given(alpha=alpha, beta=beta, gamma=gamma, phi=phi)
    fit = best_fit(values, period, forms, fixed, opt_crit == "lik", ic)
    described = {"method": str(fit.form), "series": deparse_line(y.expr), "call": site_call(site)}
    return _model(fit, series, power, described, simple=False)


@r_function("forecast.ets")
def forecast_ets(
    object: List,
    h: int | None = None,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    *,
    PI: bool = True,
) -> List:
    series, components = object.get("x") or NULL, as_character(object.get("components") or NULL)
    if len(components) != 4:
        raise RError("this is not a model that ets() made")
    error, trend, season, damped = components.to_list()
    values, last = named_numbers(object.get("par")), as_double(object.get("states") or NULL)
    state = last.shaped()[-1]
    outlook = Outlook(
        Form(error, trend, season, damped == "TRUE"),
        values["alpha"],
        values.get("beta", 0.0),
        values.get("gamma", 0.0),
        values.get("phi", 1.0),
        state[0],
        state[1] if trend != "N" else 0.0,
        state[1 + (trend != "N") :] if season != "N" else np.zeros(1),
        numbers_in(object, "sigma2")[0],
    )
    moments = outlook.means_and_variances(horizon_of(h, series))
    fields = forecast_fields(series, moments, percent_levels(level, fan), power_in(object))
    order = "model mean level x upper lower" if PI else "model mean x"
    return make_forecast(
        dict(object.items()) | fields | {"model": object}, order + " fitted method series residuals"
    )


def _smoothing_forecast(
    ctx: Context,
    site: CallSite,
    y: Promise,
    method: str,
    form: Form,
    fixed: Mapping[str, float],
    initial: Initial,
    power_given: RValue | None,
) -> List:
    series, values = series_of(ctx, y.force())
    period, power = Clock.of(series).period, chosen_power(power_given, series)
    values = box_cox(values, power)
    if form.season != "N" and period == 1:
        raise RError("The time series should have frequency greater than 1.")
    if form.season != "N" and len(values) < period + 3:
        raise RError(f"I need at least {period + 3} observations to estimate seasonality.")
    if form.trend != "N" and len(values) < 2:
        raise RError("I need at least two observations to estimate trend.")
    _check_seasons(period, values, form)
    simple = (initial == "simple" and not form.damped) or _is_too_short(values, form, period)
    if simple and form.damped:
        ctx.warn("Not enough data to use damping")
        form = form._replace(damped=False)
    if simple:
        state = classical.simple_state(values, period, form)
        fit = classical.fit_filter(values, form, state, fixed, classical.SEASON_FROM_FORECAST)
    else:
        fit = fit_form(values, period, form, fixed, by_likelihood=False)
    method = "Damped " * form.damped + method
    described = {"method": method, "series": deparse_line(y.expr), "call": site_call(site)}
    return _model(fit, series, power, described, simple)


@r_function("ses")
def ses(
    ctx: Context,
    site: CallSite,
    y: Promise,
    h: int = 10,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    initial: Initial = "optimal",
    alpha: float | None = None,
    lambda_: RValue | None = None,
    *,
    PI: bool = True,
) -> List:
    """Forecast by simple exponential smoothing."""
    method, form = "Simple exponential smoothing", Form("A", "N", "N")
    model = _smoothing_forecast(ctx, site, y, method, form, _given(alpha=alpha), initial, lambda_)
    return forecast_ets(model, h, level, fan, PI=PI)


@r_function("holt")
def holt(
    ctx: Context,
    site: CallSite,
    y: Promise,
    h: int = 10,
    damped: bool = False,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    initial: Initial = "optimal",
    exponential: Unsupported = None,
    alpha: float | None = None,
    beta: float | None = None,
    phi: float | None = None,
    lambda_: RValue | None = None,
    *,
    PI: bool = True,
) -> List:
    """Forecast by smoothing a level and a slope."""
    form, fixed = Form("A", "A", "N", damped), _given(alpha=alpha, beta=beta, phi=phi)
    model = _smoothing_forecast(ctx, site, y, "Holt's method", form, fixed, initial, lambda_)
    return forecast_ets(model, h, level, fan, PI=PI)


@r_function("hw")
def hw(
    ctx: Context,
    site: CallSite,
    y: Promise,
    h: int | None = None,
    seasonal: Literal["additive", "multiplicative"] = "additive",
    damped: bool = False,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    initial: Initial = "optimal",
    exponential: Unsupported = None,
    alpha: float | None = None,
    beta: float | None = None,
    gamma: float | None = None,
    phi: float | None = None,
    lambda_: RValue | None = None,
    *,
    PI: bool = True,
) -> List:
    """Forecast by smoothing a level, a slope and a seasonal pattern."""
    kind, method = seasonal[0].upper(), f"Holt-Winters' {seasonal} method"
    if kind == "M" and lambda_ is not None:
        raise RError("Forbidden model combination")
    form, fixed = (
        Form(kind, "A", kind, damped),
        _given(alpha=alpha, beta=beta, gamma=gamma, phi=phi),
    )
    model = _smoothing_forecast(ctx, site, y, method, form, fixed, initial, lambda_)
    return forecast_ets(model, h, level, fan, PI=PI)


@r_function("print.ets", visibility="invisible")
def print_ets(ctx: Context, x: List) -> List:
    print_smoothing_model(ctx, x)
    return x


@r_function("coef.ets")
def ets_coefficients(object: List) -> RValue | None:
    return object.get("par")


@r_function("logLik.ets")
def ets_likelihood(object: List) -> RValue:
    attributes = {"df": len(numbers_in(object, "par")) + 1.0, "class": "logLik"}
    return (object.get("loglik") or NULL).with_attributes(dict(classed(attributes, []).items()))
