"""The empirical distribution function, and other step functions."""

import numpy as np

from rformula.packages.stats.smoothing.interpolation import approxfun, line_function
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.runtime.registry import find_builtin
from rformula.statistics.interpolation import Polyline
from rformula.syntax.deparser import deparse
from rformula.values import (
    NULL,
    Array,
    Builtin,
    Character,
    Context,
    Double,
    Function,
    RError,
    RValue,
    as_character,
    as_double,
    to_value,
)
from rformula.values.text.number_text import number_text


@r_function("ecdf")
def ecdf(site: CallSite, x: RValue) -> Builtin:
    """The function that gives the share of a sample at or below a value."""
    values = as_double(x).data
    points, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if not len(points):
        raise RError("'x' must have 1 or more non-missing values")
    function = line_function(Polyline(points, np.cumsum(counts) / counts.sum(), 0, 1, 0))
    function.python.counts = counts  # type: ignore[attr-defined]
    return function.with_attributes(
        {"class": Character.of(["ecdf", "stepfun", "function"]), "call": site.call}
    )


def _steps(function: Function) -> Polyline:
    line = getattr(getattr(function, "python", None), "line", None)
    if not isinstance(line, Polyline):
        raise RError("the function was not made by ecdf() or stepfun()")
    return line


@r_function("knots", generic=True)
def knots(Fn: Function) -> Array:
    """Where a step function jumps."""
    return _steps(Fn).x


@r_function("quantile.ecdf")
def quantile_ecdf(ctx: Context, site: CallSite, x: Builtin, dots: LazyDots) -> RValue:
    sample = np.repeat(_steps(x).x, getattr(x.python, "counts", 1))
    return ctx.apply(
        find_builtin("quantile") or NULL,
        site.call,
        [Double(sample), *dots],
        (None, *dots.names),
        site.env,
    )


def _ends(ctx: Context, points: Array, digits: int | None) -> str:
    digits = min(max(digits or int(ctx.option("digits")) - 2, 1), 22)
    first, last = (
        [(f"{x:.{digits}g}" if np.isfinite(x) else number_text(x)).rjust(digits + 1) for x in part]
        for part in (points[:3], points[max(3, len(points) - 2) :])
    )
    return ", ".join([*first, *[" ..."] * (len(points) > 5), *last])


@r_function("print.ecdf", visibility="invisible")
def print_ecdf(ctx: Context, x: Function, digits: int | None = None) -> Function:
    points = _steps(x).x
    listed = _ends(ctx, points, digits)
    call = "\n".join(deparse(x.attr("call") or NULL))
    ctx.write(f"Empirical CDF \nCall: {call}\n x[1:{len(points)}] = {listed}\n")
    return x


@r_function("summary.ecdf")
def summary_ecdf(ctx: Context, object: Function) -> RValue:
    points = _steps(object).x
    header = to_value(f"Empirical CDF:\t  {len(points)} unique values with summary\n")
    return (
        ctx.call("summary", points)
        .with_attr("header", header)
        .with_attr("class", to_value("summary.ecdf"))
    )


@r_function("print.summary.ecdf", visibility="invisible")
def print_summary_ecdf(ctx: Context, x: RValue, dots: LazyDots) -> RValue:
    ctx.write(as_character(x.attr("header") or NULL).data[0])
    ctx.call(
        "print",
        x.with_attr("header", None).with_attr("class", Character.of(["summaryDefault", "table"])),
        *dots.unnamed,
        **dots.named,
    )
    return x


@r_function("stepfun")
def stepfun(
    ctx: Context,
    site: CallSite,
    x: Double,
    y: Double,
    f: float | None = None,
    ties: RValue | None = None,
    right: bool = False,
) -> Builtin:
    """The function that jumps at `x` from one of the levels `y` to the next."""
    if x.is_na().any() or (np.diff(x.data) < 0).any():
        raise RError("stepfun: 'x' must be ordered increasingly")
    if not len(x):
        raise RError("'x' must have length >= 1")
    if len(y) != len(x) + 1:
        raise RError("'y' must be one longer than 'x'")
    levels = Double(y.data[:-1] if right else y.data[1:])
    function = approxfun(
        ctx, x, levels, "constant", y.data[0], y.data[-1],
        f=float(right) if f is None else f, ties=ties or to_value("ordered"),
    )  # fmt: skip
    return function.with_attributes(
        {"class": Character.of(["stepfun", "function"]), "call": site.call}
    )


@r_function("is.stepfun")
def is_stepfun(x: RValue) -> bool:
    return isinstance(x, Function) and x.inherits("stepfun")


@r_function("print.stepfun", visibility="invisible")
def print_stepfun(ctx: Context, x: Function, digits: int | None = None) -> Function:
    line, call = _steps(x), "\n".join(deparse(x.attr("call") or NULL))
    ctx.write(f"Step function\nCall: {call}\n x[1:{len(line.x)}] = {_ends(ctx, line.x, digits)}\n")
    levels = np.r_[line.left, line.y]
    ctx.write(f"{len(levels)} plateau levels = {_ends(ctx, levels, digits)}\n")
    return x


@r_function("summary.stepfun", visibility="invisible")
def summary_stepfun(ctx: Context, object: Function) -> None:
    line = _steps(object)
    is_long = len(line.x) > 6
    lead = "with summary" if is_long else "at"
    knots, levels = (
        ctx.call("summary", part) if is_long else part
        for part in (line.x, np.r_[line.left, line.y])
    )
    ctx.write(
        f"Step function with continuity 'f'= {line.step_share:.7g} ,  {len(line.x)} knots {lead}\n"
    )
    ctx.call("print", knots)
    ctx.write(("\n" if is_long else "  ") + f"and\t{len(line.x) + 1} plateau levels (y) {lead}\n")
    ctx.call("print", levels)
