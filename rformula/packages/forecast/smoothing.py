"""ets, and the object that it shares with ses, holt and hw."""

from collections.abc import Mapping
from typing import Any, Literal, cast

import numpy as np

from rformula.models.smoothing.classical import is_too_short, short_fit, simple_fit
from rformula.models.smoothing.fitting import UNUSED, Smoothed, best_fit, candidate_forms, fit_form
from rformula.models.smoothing.model import PARAMETERS, Form
from rformula.packages.forecast.objects import series_of
from rformula.packages.forecast.scales import Scale
from rformula.printing.reports.forecasts import named_numbers
from rformula.runtime.binding import (
    CallSite,
    Unsupported,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.statistics.series.filters import is_constant
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Call,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock

_MAX_PERIOD = 24


def given_values(**parameters: float | None) -> dict[str, float]:
    return {name: value for name, value in parameters.items() if value is not None}


def whole_period(series: RValue) -> int:
    """A fractional frequency has no seasons."""
    return 1 if Clock.of(series).frequency % 1 else Clock.of(series).period


def checked_period(ctx: Context, series: RValue) -> int:
    if whole_period(series) != Clock.of(series).period:
        ctx.warn("Non-integer seasonal period. Only non-seasonal models will be considered.")
    return whole_period(series)


def ets_object(
    fit: Smoothed,
    series: RValue,
    scale: Scale,
    described: Mapping[str, Any],
    simple: bool,
    fixed: Mapping[str, float],
) -> List:
    """``described`` holds the method, the series' name and the call."""
    clock, form, states = Clock.of(series), fit.form, fit.used_states
    period = clock.period if form.season != "N" else 1
    names = form.state_names(period)
    free_states = names if simple else form.state_names(period - 1, first=0)
    values = fit.parameters | dict(zip(free_states, states[0], strict=False))
    if not simple:  # given parameters come last, and count even if the model has no use for them
        values = {name: value for name, value in values.items() if name not in fixed} | dict(fixed)
    errors, mean_squares = fit.errors, fit.mean_squares()
    freedom = len(errors) - (0 if simple else len(values) + (fit.search is None))
    variance = np.nansum(errors**2) / freedom
    fields: dict[str, Any] = {"SSE": np.nansum(errors**2)}
    if not simple:
        fields = fit.criteria() | {"mse": mean_squares[0], "amse": np.mean(mean_squares)}
    if fit.search and not simple:
        point, value, count, _, code, _ = fit.search
        fields["fit"] = {"value": value, "par": point, "fail": code, "fncount": count}
    fields |= {
        "residuals": clock.series(errors),
        "fitted": clock.series(scale.back(fit.forecasts, variance)),
        "states": clock._replace(start=clock.shifted(-1).start).series(states, names),
        "par": Double.of(values.values(), values),
        "m": float(whole_period(series)),
        "method": described["method"],
        "series": described["series"],
        "components": [*form[:3], str(form.damped).upper()],
        "call": described["call"],
        "initstate": Double.of(states[0], names),
        "sigma2": variance,
        "x": series,
    }
    return classed(
        fields | ({} if scale.power is None else {"lambda": scale.as_r()}), ["fc_model", "ets"]
    )


def check_seasons(period: int, values: Array, form: Form) -> None:
    if form.season in "AM" and (period == 1 or len(values) <= period):
        raise RError("Nonseasonal data")
    if form.season in "AM" and period > _MAX_PERIOD:
        raise RError("Frequency too high")
    if "M" in form[:3] and np.nanmin(values) <= 0:
        raise RError("Inappropriate model for data with negative or zero values")


def form_of(model: List) -> Form:
    components = as_character(field(model, "components")).to_list()
    if len(components) == 4:
        form = Form(components[0], components[1], components[2], components[3] == "TRUE")
        if set(form.parameters) <= set(named_numbers(model.get("par"))):
            return form
    raise RError("this is not a model that ets() made")


def _refit(ctx: Context, model: List, values: Array, period: int, keeps_state: bool) -> Smoothed:
    form, old = form_of(model), named_numbers(model.get("par"))
    fixed = {name: old[name] for name in form.parameters}
    if not keeps_state:
        check_seasons(period, values, form)
        ctx.message(
            "Model is being refit with current smoothing parameters but initial states are being "
            "re-estimated.\nSet 'use.initial.values=TRUE' "
            "if you want to re-use existing initial values."
        )
        return fit_form(values, period, form, fixed, by_likelihood=True)
    state = named_numbers(model.get("initstate"))
    seasons = [value for name, value in state.items() if name[0] == "s"] or [0.0]
    if form.season != "N" and len(seasons) != period:
        raise RError("the series must have the frequency of the model")
    known = [(UNUSED | fixed)[name] for name in PARAMETERS]
    return Smoothed.of(
        form,
        np.array(values),
        np.array([*known, state["l"], state.get("b", 0), *seasons]),
        form.flags(),
    )


@r_function("ets")
def ets(
    ctx: Context,
    site: CallSite,
    y: Promise,
    model: RValue | None = None,
    damped: bool | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    gamma: float | None = None,
    phi: float | None = None,
    additive_only: bool = False,
    lambda_: RValue | None = None,
    biasadj: bool = False,
    lower: Unsupported = None,
    upper: Unsupported = None,
    opt_crit: Literal["lik", "amse", "mse", "sigma", "mae"] = "lik",
    nmse: Unsupported = None,
    bounds: Unsupported = None,
    ic: Literal["aicc", "aic", "bic"] = "aicc",
    restrict: bool = True,
    allow_multiplicative_trend: bool = False,
    use_initial_values: bool = False,
) -> List:
    """Exponential smoothing. The letters give error, trend and season; a Z is chosen by ``ic``."""
    for name, value, usual in (
        ("opt.crit", opt_crit, ("lik", "mse")),
        ("restrict", restrict, (True,)),
        ("allow.multiplicative.trend", allow_multiplicative_trend, (False,)),
    ):
        if value not in usual:
            raise unsupported_argument("ets", name, value)
    series, values = series_of(ctx, y.force())
    period, scale = checked_period(ctx, series), Scale.chosen(lambda_, biasadj, series)
    fixed, call, is_simple = (
        given_values(alpha=alpha, beta=beta, gamma=gamma, phi=phi),
        site_call(site),
        False,
    )
    if isinstance(model, List):
        scale = Scale.of(model) if lambda_ is None else scale
        fixed = {}
        fit = _refit(ctx, model, scale.forward(values), period, use_initial_values)
        call = cast(Call, field(model, "call")) if use_initial_values else call
    else:
        values = scale.forward(values)
        if is_constant(values):
            return _constant_model(series, values, scale, deparse_line(y.expr))
        wanted = _wanted_form(ctx, model, bool(damped), period, values)
        trend, season = wanted.trend.replace("Z", "N"), wanted.season.replace("Z", "N")
        least = wanted._replace(trend=trend, season=season)
        additive = additive_only or scale.power is not None
        forms = candidate_forms("".join(wanted[:3]), damped, bool(np.nanmin(values) > 0), additive)
        if not forms:
            raise RError("Forbidden model combination")
        if not (is_simple := is_too_short(values, least, period)):
            fit = best_fit(values, period, forms, fixed, opt_crit == "lik", ic)
        elif wanted.season == "N" and not damped:
            fit = short_fit(values, wanted.trend, fixed)
        else:
            raise UnsupportedError("the series is too short for rformula's ets()")
    described = {"method": str(fit.form), "series": deparse_line(y.expr), "call": call}
    return ets_object(fit, series, scale, described, is_simple, fixed)


def _constant_model(series: RValue, values: Array, scale: Scale, name: str) -> List:
    """What R shows for a series that never changes."""
    fit = simple_fit(values, 1, Form("A", "N", "N"), {"alpha": 0.99999})
    call = Call.to("ses", y=Symbol("y"), initial=to_value("simple"), alpha=to_value(0.99999))
    described = {"method": "Simple exponential smoothing", "series": name, "call": call}
    return ets_object(fit, series, scale, described, True, {})


def _wanted_form(
    ctx: Context, model: RValue | None, damped: bool, period: int, values: Array
) -> Form:
    code = "ZZZ" if model is None else "".join(map(str, as_character(model).data))
    if len(code) != 3 or code[0] not in "AMZ" or not set(code) <= set("NAMZ"):
        raise RError("Invalid model type")
    if code[1] == "M":
        raise UnsupportedError("rformula's ets() has no multiplicative trend")
    wanted = Form(code[0], code[1], code[2], damped)
    check_seasons(period, values, wanted)
    if wanted.season == "Z" and period > _MAX_PERIOD:
        ctx.warn(
            "I can't handle data with frequency greater than 24. "
            "Seasonality will be ignored. Try stlf() if you need seasonal forecasts."
        )
    is_seasonal = 1 < period <= _MAX_PERIOD and len(values) > period
    return wanted if is_seasonal else wanted._replace(season="N")
