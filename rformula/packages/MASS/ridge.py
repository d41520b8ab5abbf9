"""``lm.ridge``."""

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.models.linear.ridge import ridge_path
from rformula.models.lm.fit import response_less_offset
from rformula.runtime.binding import LazyDots, Unread, no_method, r_function
from rformula.values import (
    Call,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.indexing.extraction import field
from rformula.values.text.number_text import number_text


@r_function("lm.ridge")
def lm_ridge(
    ctx: Context,
    formula: Call,
    data: RValue | None = None,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    lambda_: Double | None = None,
) -> List:
    """Least squares with a penalty on the slopes of the scaled columns."""
    frame = model_frame(ctx, formula, data, {"subset": subset.expr} if subset else None, na_action)
    coding, penalties = learn_coding(ctx, frame), lambda_ or Double.of([0])
    first, target = int(coding.intercept), response_less_offset(frame)
    path = ridge_path(coding.matrix(frame)[:, first:], target, penalties.data, coding.intercept)
    names, labels = coding.column_names[first:], as_character(ctx.call("format", penalties)).data
    fields = {
        "coef": ctx.call("drop", from_array(path.slopes, names, labels)),
        "scales": from_array(path.scales, names), "Inter": first, "lambda": penalties,
        "ym": path.response_mean, "xm": from_array(path.means, names),
        "GCV": from_array(path.cross_validation, labels),
        "kHKB": path.hoerl_kennard_baldwin, "kLW": path.lawless_wang,
    }  # fmt: skip
    return List.named({name: to_value(value) for name, value in fields.items()}, ["ridgelm"])


@r_function("coef.ridgelm")
def coef_ridge(object: List, _: Unread) -> RValue:
    slopes, scales, means, level, scores = (
        as_double(field(object, name)) for name in ("coef", "scales", "xm", "ym", "GCV")
    )
    table, names = slopes.data.reshape(-1, len(scales)) / scales.data, scales.names or []
    if as_double(field(object, "Inter")).data[0]:
        table, names = np.column_stack([level.data - table @ means.data, table]), ["", *names]
    return from_array(table, scores.names, names) if slopes.dim else from_array(table[0], names)


@r_function("print.ridgelm", visibility="invisible")
def print_ridge(ctx: Context, x: List, dots: LazyDots) -> RValue:
    return ctx.call("print", ctx.call("coef.ridgelm", x), **dots.named)


@r_function("plot.ridgelm", visibility="invisible")
def plot_ridge(ctx: Context, x: List) -> None:
    slopes = ctx.call("t", field(x, "coef"))
    ctx.call("matplot", field(x, "lambda"), slopes, type="l", xlab="x$lambda", ylab="t(x$coef)")


@r_function("select", generic=True)
def select(obj: RValue) -> RValue:
    """For ridge regression. Once MASS is attached it hides dplyr's select, as in R."""
    raise no_method("select", obj)


@r_function("select.ridgelm", visibility="invisible")
def select_ridge(ctx: Context, obj: List) -> None:
    """Three suggestions for the penalty."""
    if not all(map(obj.get, ("kHKB", "kLW", "GCV", "lambda"))):
        raise RError("the object is not a result of lm.ridge()")
    first, second, scores, penalties = (
        as_double(field(obj, name)).data for name in ("kHKB", "kLW", "GCV", "lambda")
    )
    digits = ctx.option("digits")
    ctx.write(
        f"modified HKB estimator is {number_text(first[0], digits)} \n"
        f"modified L-W estimator is {number_text(second[0], digits)} \n"
        f"smallest value of GCV  at {number_text(penalties[scores.argmin()], digits)} \n"
    )
