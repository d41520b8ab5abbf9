"""``boxcox``, ``stdres`` and ``studres``."""

import numpy as np

from rformula.models.linear.fit import LinearFit
from rformula.models.lm.box_cox import box_cox_profile
from rformula.models.lm.fit import LmFit, as_least_squares
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.values import (
    Call,
    Context,
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    unwrap,
)
from rformula.values.indexing.extraction import field

_HALF_CHI_SQUARED_95 = 1.920729410347062
_SMOOTH_POINTS = 100


@r_function("boxcox", visibility="keep")
def boxcox(
    interpreter: Interpreter,
    site: CallSite,
    object: RValue,
    lambda_: Double | None = None,
    plotit: bool = True,
    interp: bool | None = None,
    eps: float = 1 / 50,
    xlab: RValue | None = None,
    ylab: RValue | None = None,
    *,
    dots: LazyDots,
) -> RValue:
    """The log-likelihood of each power of the response, for a linear model or its formula."""
    if isinstance(object, Call):
        call = Call.to("lm", object, **{name: x.expr for name, x in dots.named.items()})
        object = interpreter.evaluate(call, site.env)
    else:
        dots.refuse("boxcox", ("data",))  # the fit has its data already
    fit = as_least_squares(unwrap(object, LinearFit))
    fit.require_one_response("boxcox")
    powers = np.arange(41) * (1 / 10) - 2 if lambda_ is None else lambda_.data
    if not len(powers) or np.isnan(powers).any():
        raise RError("'lambda' must be one or more numbers, without NA")
    curve: RValue = List.named(
        {"x": Double(powers), "y": Double(box_cox_profile(fit, powers, eps))}
    )
    if (plotit and len(powers) < _SMOOTH_POINTS) if interp is None else interp:
        curve = interpreter.call("spline", powers, field(curve, "y"), n=_SMOOTH_POINTS)
    if plotit:
        _draw(interpreter, curve, xlab or "\u03bb", ylab or "log-Likelihood")
    interpreter.visible = not plotit
    return curve


def _draw(ctx: Context, curve: RValue, xlab: RValue | str, ylab: RValue | str) -> None:
    """The profile, with the best power and its 95% interval."""
    powers, profile = (as_double(field(curve, name)).data for name in "xy")
    bound = profile.max() - _HALF_CHI_SQUARED_95
    inside = powers[profile >= bound]
    ctx.call("plot", powers, profile, type="l", xlab=xlab, ylab=ylab)
    ctx.call("abline", h=bound, v=[inside[0], powers[profile.argmax()], inside[-1]], lty=3)
    ctx.call("text", powers[0], bound, "95%", adj=[0, -0.3], xpd=True)


@r_function("stdres", "studres")
def scaled_residuals(ctx: Context, site: CallSite, object: RValue) -> RValue:
    """Residuals over their standard errors; studres leaves each row out of its own estimate."""
    fit = unwrap(object, LmFit)
    if site.name == "studres" and fit.observations < fit.frame.size:
        raise UnsupportedError("rformula's studres() does not support weights of zero")
    return ctx.call("rstandard" if site.name == "stdres" else "rstudent", object)
