"""HoltWinters and its methods."""

from typing import Literal

import numpy as np

from rformula.models.forecasting import normal_multipliers
from rformula.models.smoothing import classical
from rformula.models.smoothing.model import Form
from rformula.printing.reports.forecasts import named_numbers, print_filter
from rformula.runtime.binding import CallSite, Unread, r_function, site_call
from rformula.values import (
    Array,
    Context,
    Double,
    List,
    Logical,
    RError,
    RValue,
    as_character,
    as_double,
    to_value,
)
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import variance
from rformula.values.series import Clock, column_like, single_series


def _is_off(parameter: RValue | None) -> bool:
    return isinstance(parameter, Logical) and parameter.to_list() == [False]


@r_function("HoltWinters")
def holt_winters(
    ctx: Context,
    site: CallSite,
    x: RValue,
    alpha: RValue | None = None,
    beta: RValue | None = None,
    gamma: RValue | None = None,
    seasonal: Literal["additive", "multiplicative"] = "additive",
    start_periods: int = 2,
    l_start: float | None = None,
    b_start: float | None = None,
    s_start: list[float] | None = None,
    optim_start: Double | None = None,
) -> List:
    """Smooth a level, a slope and seasons. FALSE for beta or gamma leaves that part out."""
    series, given = ctx.call("as.ts", x), {"alpha": alpha, "beta": beta, "gamma": gamma}
    y, clock = single_series(series, "only univariate series are allowed"), Clock.of(series)
    fixed = {
        name: float(as_double(value).data[0])
        for name, value in given.items()
        if value and len(value)
    }
    if fixed.get("alpha") == 0:
        raise RError("cannot fit models without level ('alpha' must not be 0 or FALSE)")
    if not all(0 <= value <= 1 for value in fixed.values()):
        raise RError("'alpha', 'beta' and 'gamma' must be within the unit interval")
    if not np.isfinite(y).all():
        raise RError("NA/NaN/Inf in 'x'")
    form = Form("A", "N" if _is_off(beta) else "A", "N" if _is_off(gamma) else seasonal[0].upper())
    if form.season == "M" and not y.all():
        raise RError("data must be non-zero for multiplicative Holt-Winters")
    skipped = clock.period if form.season != "N" else 1 + (form.trend != "N")
    if len(y) <= skipped:
        raise RError("time series has too few observations")
    if form.season == "N":
        state = [y[skipped - 1], y[skipped - 1] - y[0], 0.0]
    elif start_periods < 2:
        raise RError("need at least 2 periods to compute seasonal start values")
    else:
        state = classical.decomposed_state(y[: start_periods * skipped], skipped, form)
        if s_start is not None and len(s_start) != skipped:
            raise RError("'s.start' must have a value for each season")
        state[2:] = s_start[::-1] if s_start else state[2:]
    state[0] = state[0] if l_start is None else l_start
    state[1] = state[1] if b_start is None or form.trend == "N" else b_start
    if optim_start is not None and not (optim_start.names and np.isfinite(optim_start.data).all()):
        raise RError("'optim.start' must be finite numbers, named alpha, beta and gamma")
    guess = classical.FIRST_GUESS | named_numbers(optim_start)
    fit = classical.fit_filter(y[skipped:], form, state, fixed, classical.SEASON_FROM_LEVEL, guess)
    if fit.search and fit.search.convergence:
        ctx.warn(f"optimization difficulties: {fit.search.message}")
    has_trend, has_seasons = form.trend != "N", form.season != "N"
    parts = {"xhat": fit.forecasts, "level": fit.states[:-1, 0]}
    parts |= {"trend": fit.states[:-1, 1]} if has_trend else {}
    parts |= {"season": fit.states[:-1, -1]} if has_seasons else {}
    last, names = fit.used_states[-1].copy(), ["a", *form.state_names(skipped)[1:]]
    last[1 + has_trend :] = last[1 + has_trend :][::-1]
    is_named = fit.search is not None
    estimates = {k: Double.of([v], [k] if is_named else None) for k, v in fit.parameters.items()}
    fields = {
        "fitted": clock._replace(start=clock.shifted(skipped).start).series(
            np.column_stack(list(parts.values())), list(parts)
        ),
        "x": series,
        **{name: value or estimates[name] for name, value in given.items()},
        "coefficients": Double.of(last, names),
        "seasonal": to_value(seasonal),
        "SSE": to_value(fit.errors @ fit.errors),
        "call": site_call(site),
    }
    return List.named(fields, ["HoltWinters"])


@r_function("residuals.HoltWinters")
def filter_residuals(object: List) -> RValue:
    fitted, values = as_double(field(object, "fitted")), as_double(field(object, "x")).data
    predicted = fitted.shaped()[:, 0]
    errors = Clock.of(fitted).series(values[-len(predicted) :] - predicted)
    return column_like(field(object, "x"), errors, "object$x")


def filter_moments(fit: List, horizon: int) -> tuple[Array, Array]:
    """The means and variances of the forecasts."""
    last, period = named_numbers(field(fit, "coefficients")), Clock.of(field(fit, "x")).period
    means = last["a"] + np.arange(1, horizon + 1) * last.get("b", 0)
    seasons = np.array([value for name, value in last.items() if name[0] == "s"] or [0.0])
    is_scaled = "s1" in last and as_character(field(fit, "seasonal")).data[0] != "additive"
    means = (
        means * np.resize(seasons, horizon) if is_scaled else means + np.resize(seasons, horizon)
    )
    alpha, beta, gamma = (as_double(field(fit, x)).data[0] for x in ("alpha", "beta", "gamma"))
    # R reads the seasonal terms from the coefficients as if a slope always came before them.
    by_step = np.resize([*list(last.values())[1:], np.nan], period + 1) if is_scaled else None
    ratios = classical.filter_variances(alpha, beta, gamma, by_step, period, horizon)
    return means, ratios * variance(as_double(filter_residuals(fit)).data)


@r_function("predict.HoltWinters")
def predict_filter(
    object: List,
    n_ahead: int = 1,
    prediction_interval: bool = False,
    level: float = 0.95,
    *,
    _: Unread,
) -> RValue:
    if n_ahead < 1:
        raise RError("'n.ahead' must be at least 1")
    means, variances = filter_moments(object, n_ahead)
    clock = Clock.of(field(object, "x")).following(n_ahead)
    if not prediction_interval:
        return clock.series(means[:, None], ["fit"])
    if not 0 < level < 1:
        raise RError("'level' must be between 0 and 1")
    reach = np.sqrt(variances) * normal_multipliers([100 * level])
    return clock.series(
        np.column_stack([means, means + reach, means - reach]), ["fit", "upr", "lwr"]
    )


@r_function("print.HoltWinters", visibility="invisible")
def print_holt_winters(ctx: Context, x: List) -> List:
    print_filter(ctx, x)
    return x
