"""The variance of the area under a ROC curve, and intervals for it."""

from typing import Any, Literal

import numpy as np

from rformula.packages.pROC.areas import curve_from
from rformula.packages.pROC.curves import oriented, unit_of
from rformula.printing.reports.caret.digits import report_digits
from rformula.printing.reports.roc import interval_text
from rformula.runtime.arguments import LazyDots
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    r_function,
    unsupported_argument,
)
from rformula.runtime.frames import CallSite
from rformula.statistics import roc as curves
from rformula.values import (
    NULL,
    Context,
    Double,
    List,
    RError,
    RValue,
    to_value,
)
from rformula.values.list_fields import Fields
from rformula.values.numerics.summation import quantiles


def whole_area(x: Fields, function: str) -> float:
    if x["auc"].attr("partial.auc.focus"):
        raise unsupported_argument(function, "partial.auc")
    return curves.rank_area(*oriented(x))


def warn_of_progress(ctx: Context, progress: RValue) -> None:
    if progress is not NULL:
        ctx.warn("Progress bars are deprecated in pROC 1.19. Ignoring 'progress' argument")


def _curve_behind(area: RValue, function: str) -> RValue:
    if (curve := area.attr("roc")) is None:
        raise RError("this area has lost its curve")
    if area.attr("partial.auc.focus"):
        raise unsupported_argument(function, "partial.auc")
    return curve


@r_function("ci.auc", "ci", generic=True)
def interval_of_data(
    ctx: Context, response: RValue | None = None, predictor: RValue | None = None, *, dots: Dots
) -> RValue:
    """A confidence interval for the area under a ROC curve."""
    if response is not None and response.inherits("auc"):  # ci() finds this as its method
        return interval_of_area(ctx, response, dots)
    own = ("of", "conf.level", "method", "boot.n", "boot.stratified")
    curve, rest = curve_from(ctx, (response, predictor), dots, own)
    return ctx.call("ci.roc", curve, **rest)


@r_function("ci.roc")
def interval_of_curve(ctx: Context, roc: RValue, of: str = "auc", *, dots: Dots) -> RValue:
    if of != "auc":
        raise unsupported_argument("ci", "of", of)
    return ctx.call("ci.auc.roc", roc, *dots.unnamed, **dots.named)


@r_function("ci.auc.auc")
def interval_of_area(ctx: Context, auc: RValue, dots: Dots) -> RValue:
    return ctx.call("ci.auc.roc", _curve_behind(auc, "ci.auc"), *dots.unnamed, **dots.named)


@r_function("ci.auc.roc")
def area_interval(
    ctx: Context,
    roc: RValue,
    conf_level: float = 0.95,
    method: Literal["delong", "bootstrap"] = "delong",
    boot_n: int = 2000,
    boot_stratified: bool = True,
    reuse_auc: bool = True,
    progress: RValue = NULL,
    parallel: bool = False,
) -> Double:
    del reuse_auc, parallel  # the area is always whole, and R runs in one process too
    from rformula.statistics.distributions.continuous import NORMAL

    if not 0 <= conf_level <= 1 or boot_n < 1:
        raise RError("conf.level must be within the interval [0,1].")
    if not boot_stratified:
        raise unsupported_argument("ci.auc", "boot.stratified", False)
    warn_of_progress(ctx, progress)
    x = Fields(roc)
    tails = np.array([(1 - conf_level) / 2, 0.5, (1 + conf_level) / 2])
    controls, cases = oriented(x)
    if (area := whole_area(x, "ci.auc")) == 1:
        ctx.warn("ci.auc() of a ROC curve with AUC == 1 is always 1-1 and can be misleading.")
    if method == "delong":
        spread = np.sqrt(curves.delong_variance(*curves.placements(controls, cases)))
        ends = np.clip(area + spread * NORMAL.quantile(tails, 0, 1), 0, 1)
    else:
        ends = quantiles(
            curves.resampled_areas(ctx.random, [(controls, cases)], boot_n)[:, 0], tails
        )
    about: dict[str, Any] = {
        "conf.level": conf_level,
        "method": method,
        "boot.n": float(boot_n),
        "boot.stratified": True,
    }
    if method == "bootstrap":
        about["names"] = [f"{100 * tail:.7g}%" for tail in tails]
    about |= {"auc": ctx.call("auc.roc", x.value), "class": ["ci.auc", "ci", "numeric"]}
    return Double(ends * unit_of(x), {name: to_value(value) for name, value in about.items()})


@r_function("print.ci.auc", visibility="invisible")
def print_interval(ctx: Context, x: Double, digits: int | None = None) -> Double:
    ctx.write(interval_text(x, report_digits(ctx, digits)))
    return x


@r_function("var", generic=True)
def variance_of_data(interpreter: Interpreter, site: CallSite, dots: LazyDots) -> RValue:
    """That of the stats package, unless it is given a ROC curve."""
    function = interpreter.find_function("stats::var", site.env)
    return interpreter.apply(function, site.call, dots.values, dots.names, site.env)


@r_function("var.auc")
def variance_of_area(ctx: Context, auc: RValue) -> RValue:
    return ctx.call("var.roc", _curve_behind(auc, "var"))


@r_function("var.roc")
def area_variance(roc: List) -> float:
    """DeLong's variance of the area."""
    x = Fields(roc)
    whole_area(x, "var")
    return curves.delong_variance(*curves.placements(*oriented(x))) * unit_of(x) ** 2
