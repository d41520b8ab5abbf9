"""The area under a ROC curve."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np

from rformula.packages.pROC.curves import curve_of, unit_of
from rformula.printing.reports.caret.digits import report_digits
from rformula.printing.reports.roc import area_text
from rformula.resampling.passing import as_written
from rformula.runtime.binding import (
    CallSite,
    Dots,
    r_function,
)
from rformula.runtime.handed_on import matched_by_name
from rformula.statistics.roc import partial_area
from rformula.values import (
    MISSING,
    Context,
    Double,
    List,
    RError,
    RValue,
    to_value,
)
from rformula.values.list_fields import Fields


def curve_from(
    ctx: Context, data: Iterable[RValue | None], dots: Dots, own: Sequence[str] = ()
) -> tuple[RValue, dict[str, RValue]]:
    """For a function given data in place of a curve: the curve, and its ``own`` arguments."""
    taken, rest = matched_by_name(own, dots)
    given = [value for value in data if value is not None]
    return ctx.call("pROC::roc", *given, *rest.unnamed, **as_written(rest.named)), taken


@r_function("auc", generic=True)
def area_of_data(
    ctx: Context, response: RValue | None = None, predictor: RValue | None = None, *, dots: Dots
) -> RValue:
    """The area under a ROC curve."""
    area: RValue = Fields(curve_from(ctx, (response, predictor), dots)[0])["auc"]
    return area if len(area) else Double.missing()


@r_function("auc.roc")
def area_of_curve(
    ctx: Context,
    roc: List,
    partial_auc: Double | None = None,
    partial_auc_focus: Literal["specificity", "sensitivity"] = "specificity",
    partial_auc_correct: bool = False,
) -> Double:
    x, is_partial = Fields(roc), partial_auc is not None and len(partial_auc) == 2
    about: dict[str, Any] = {"partial.auc": False, "percent": x["percent"], "roc": roc}
    limits = np.sort(partial_auc.data) if partial_auc and is_partial else np.array([0, unit_of(x)])
    if partial_auc and not is_partial and partial_auc.data.any():
        raise RError("partial.auc must be either FALSE or a numeric vector of length 2")
    if not 0 <= limits[0] <= limits[1] <= unit_of(x):
        raise RError(f"partial.auc must lie between 0 and {unit_of(x):g}")
    if is_partial:
        about |= {
            "partial.auc": limits[::-1].copy(),
            "partial.auc.focus": partial_auc_focus,
            "partial.auc.correct": partial_auc_correct,
        }
    found = partial_area(
        curve_of(x), limits / unit_of(x), partial_auc_focus, is_partial and partial_auc_correct
    )
    if np.isnan(found):
        ctx.warn("Partial AUC correction not defined for ROC curves below the diagonal.")
    about["class"] = ["auc", "numeric"]
    return Double.of([found * unit_of(x)]).with_attributes(
        {k: to_value(v) for k, v in about.items()}
    )


@r_function("print.auc", "print.multiclass.auc", "print.mv.multiclass.auc", visibility="invisible")
def print_area(ctx: Context, x: Double, digits: int | None = None) -> Double:
    ctx.write(area_text(x, report_digits(ctx, digits)))
    return x


def _plain(x: RValue) -> RValue:
    return x.with_attributes(None) if x.inherits("auc") or x.inherits("ci.auc") else x


@r_function("Ops.auc", "Ops.ci.auc")
def plain_operation(ctx: Context, site: CallSite, e1: RValue, e2: RValue = MISSING) -> RValue:
    """The result of arithmetic is no longer an area."""
    return ctx.call(site.name, *(_plain(x) for x in (e1, e2) if x is not MISSING))


@r_function("Math.auc", "Math.ci.auc")
def plain_maths(ctx: Context, site: CallSite, x: RValue, dots: Dots) -> RValue:
    return ctx.call(site.name, _plain(x), *dots.unnamed, **dots.named)
