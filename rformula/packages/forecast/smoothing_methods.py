"""ses, holt and hw: the special cases of ets that forecast at once."""

from collections.abc import Mapping
from typing import Literal

from rformula.models.smoothing.classical import is_too_short, simple_fit
from rformula.models.smoothing.fitting import fit_form
from rformula.models.smoothing.model import Form
from rformula.packages.forecast.objects import USUAL_LEVELS, series_of
from rformula.packages.forecast.scales import Scale
from rformula.packages.forecast.smoothing import (
    check_seasons,
    checked_period,
    ets_object,
    given_values,
)
from rformula.runtime.binding import (
    CallSite,
    Unsupported,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.syntax.deparser import deparse_line
from rformula.values import Context, List, Promise, RError, RValue
from rformula.values.series import Clock

Initial = Literal["optimal", "simple"]


def _smoothing_forecast(
    ctx: Context,
    site: CallSite,
    y: Promise,
    method: str,
    form: Form,
    fixed: Mapping[str, float],
    initial: Initial,
    lambda_: RValue | None,
    biasadj: bool,
) -> List:
    series, values = series_of(ctx, y.force())
    period, scale = Clock.of(series).period, Scale.chosen(lambda_, biasadj, series)
    values = scale.forward(values)
    if form.season != "N" and period == 1:
        raise RError("The time series should have frequency greater than 1.")
    if form.season != "N" and len(values) < period + 3:
        raise RError(f"I need at least {period + 3} observations to estimate seasonality.")
    if form.trend != "N" and len(values) < 2:
        raise RError("I need at least two observations to estimate trend.")
    if initial == "simple" and form.damped:
        subject = "Holt's method requires" if form.season == "N" else "methods require"
        ctx.warn(f"Damped {subject} optimal initialization")
    check_seasons(period if initial == "simple" else checked_period(ctx, series), values, form)
    simple = (initial == "simple" and not form.damped) or is_too_short(values, form, period)
    if simple and form.damped:
        ctx.warn("Not enough data to use damping")
        form = form._replace(damped=False)
    if simple:
        fit = simple_fit(values, period, form, fixed)
    else:
        fit = fit_form(values, period, form, fixed, by_likelihood=False)
    method = "Damped " * form.damped + method
    described = {"method": method, "series": deparse_line(y.expr), "call": site_call(site)}
    return ets_object(fit, series, scale, described, simple, fixed)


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
    biasadj: bool = False,
    x: Unsupported = None,
    *,
    PI: bool = True,
) -> RValue:
    """Forecast by simple exponential smoothing."""
    method, form = "Simple exponential smoothing", Form("A", "N", "N")
    model = _smoothing_forecast(
        ctx, site, y, method, form, given_values(alpha=alpha), initial, lambda_, biasadj
    )
    return ctx.call("forecast.ets", model, h, level, fan, PI=PI)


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
    exponential: bool = False,
    alpha: float | None = None,
    beta: float | None = None,
    phi: float | None = None,
    lambda_: RValue | None = None,
    biasadj: bool = False,
    x: Unsupported = None,
    *,
    PI: bool = True,
) -> RValue:
    """Forecast by smoothing a level and a slope."""
    if exponential:
        raise unsupported_argument("holt", "exponential", exponential)
    form, fixed = Form("A", "A", "N", damped), given_values(alpha=alpha, beta=beta, phi=phi)
    model = _smoothing_forecast(
        ctx, site, y, "Holt's method", form, fixed, initial, lambda_, biasadj
    )
    return ctx.call("forecast.ets", model, h, level, fan, PI=PI)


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
    exponential: bool = False,
    alpha: float | None = None,
    beta: float | None = None,
    gamma: float | None = None,
    phi: float | None = None,
    lambda_: RValue | None = None,
    biasadj: bool = False,
    x: Unsupported = None,
    *,
    PI: bool = True,
) -> RValue:
    """Forecast by smoothing a level, a slope and a seasonal pattern."""
    if exponential:
        raise unsupported_argument("hw", "exponential", exponential)
    kind, method = seasonal[0].upper(), f"Holt-Winters' {seasonal} method"
    if kind == "M" and lambda_ is not None:
        raise RError("Forbidden model combination")
    form, fixed = (
        Form(kind, "A", kind, damped),
        given_values(alpha=alpha, beta=beta, gamma=gamma, phi=phi),
    )
    model = _smoothing_forecast(ctx, site, y, method, form, fixed, initial, lambda_, biasadj)
    return ctx.call("forecast.ets", model, h, level, fan, PI=PI)
