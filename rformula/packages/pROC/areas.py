"""The area under a ROC curve."""

from typing import Any, Literal

import numpy as np

from rformula.packages.pROC.curves import curve_of, unit_of
from rformula.printing.reports.caret.digits import report_digits
from rformula.printing.reports.roc import area_text
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    r_function,
)
from rformula.statistics.roc import partial_area
from rformula.values import (
    Context,
    Double,
    List,
    RError,
    RValue,
    to_value,
)
from rformula.values.list_fields import Fields


def curve_from(
    interpreter: Interpreter, dots: Dots, own: tuple[str, ...]
) -> tuple[RValue, dict[str, RValue]]:
    """For a function given data in place of a curve: the curve, and the arguments left over."""
    others = {name: value for name, value in dots.named.items() if name not in own}
    return interpreter.call("pROC::roc", *dots.unnamed, **others), {
        k: dots.named[k] for k in own if k in dots.named
    }


@r_function("auc", generic=True)
def area_of_data(interpreter: Interpreter, dots: Dots) -> RValue:
    """The area under a ROC curve."""
    return Fields(curve_from(interpreter, dots, ())[0])["auc"] or Double.missing()


@r_function("auc.roc")
def area_of_curve(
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
    if is_partial:
        about |= {
            "partial.auc": limits[::-1].copy(),
            "partial.auc.focus": partial_auc_focus,
            "partial.auc.correct": partial_auc_correct,
        }
    found = partial_area(
        curve_of(x), limits / unit_of(x), partial_auc_focus, is_partial and partial_auc_correct
    )
    about["class"] = ["auc", "numeric"]
    return Double.of([found * unit_of(x)]).with_attributes(
        {k: to_value(v) for k, v in about.items()}
    )


@r_function("print.auc", "print.multiclass.auc", "print.mv.multiclass.auc", visibility="invisible")
def print_area(ctx: Context, x: Double, digits: int | None = None) -> Double:
    ctx.write(area_text(x, report_digits(ctx, digits)))
    return x


@r_function("Ops.auc", "Math.auc", "Ops.ci.auc", "Math.ci.auc")
def plain_arithmetic(ctx: Context, site: CallSite, dots: Dots) -> RValue:
    """The result of arithmetic is no longer an area."""
    args = [
        x.with_attributes(None) if x.inherits("auc") or x.inherits("ci.auc") else x
        for x in dots.unnamed
    ]
    return ctx.call(site.name, *args, **dots.named)
