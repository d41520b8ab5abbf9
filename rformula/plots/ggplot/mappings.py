"""Evaluating aesthetic mappings, before and after the statistic."""

import re
from collections.abc import Mapping

import numpy as np

from rformula.plots.ggplot.spec import Mappings
from rformula.syntax.deparser import deparse_line
from rformula.tidy.mask import Mask
from rformula.tidy.quosures import Quosure, data_member, without_quosures
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Expression,
    Function,
    List,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
)
from rformula.values.frames import is_broken_down_time, is_frame, make_frame, take_column_rows
from rformula.values.frames.tibbles import grouping_of

_DOTTED = re.compile(r"\.\.([A-Za-z._]+)\.\.")
_MARKERS = ("after_stat", "stat")


def evaluate(ctx: Context, quosure: Quosure, columns: Mapping[str, RValue]) -> RValue:
    frame = make_frame(columns)
    return Mask(ctx, frame, grouping_of(frame)).evaluate(quosure)


def _marker(expr: Call) -> str | None:
    function = expr.function
    if isinstance(function, Call) and function.name == "::":
        function = function.args[1]
    return function.name if isinstance(function, Symbol) else None


def is_computed(expr: RValue) -> bool:
    """Whether it speaks of a statistic's results: ``after_stat(count)`` or ``..count..``."""
    if isinstance(expr, Call):
        if (name := _marker(expr)) in ("stage", "from_theme"):
            raise UnsupportedError(f"rformula does not support {name}() in a mapping")
        return name in _MARKERS or any(map(is_computed, expr.args))
    return isinstance(expr, Symbol) and bool(_DOTTED.fullmatch(expr.name))


def is_scaled(expr: RValue) -> bool:
    """Whether it speaks of finished looks, as ``after_scale(alpha(colour, 0.3))`` does."""
    return isinstance(expr, Call) and (
        _marker(expr) == "after_scale" or any(map(is_scaled, expr.args))
    )


def unmarked(expr: RValue) -> RValue:
    if isinstance(expr, Symbol):
        return Symbol(found[1]) if (found := _DOTTED.fullmatch(expr.name)) else expr
    if not isinstance(expr, Call) or not is_computed(expr):
        return expr
    if _marker(expr) in _MARKERS and expr.args:
        return unmarked(expr.args[0])
    return Call(expr.function, map(unmarked, expr.args), expr.names, expr.attributes)


def label_of(aesthetic: str, quosure: Quosure) -> str:
    expr = unmarked(without_quosures(quosure.expr))
    if isinstance(member := data_member(expr), Symbol | Character):
        return quosure.label
    if isinstance(expr, Symbol):
        return expr.name
    return deparse_line(expr) if isinstance(expr, Call) and not member else aesthetic


def evaluate_all(
    ctx: Context, mappings: Mappings, columns: Mapping[str, RValue], count: int | None
) -> tuple[dict[str, Vector], int]:
    """The values, all of one length; without data that is the length of the longest."""
    values: dict[str, Vector] = {}
    for name, (expr, env) in mappings.items():
        value = evaluate(ctx, Quosure(unmarked(expr), env), columns)
        if is_broken_down_time(value):
            value = ctx.call("as.POSIXct", value)
        elif isinstance(value, Call | Symbol):
            value = Expression.of([value])
        if (
            isinstance(value, Function)
            or is_frame(value)
            or (type(value) is List and name != "label")
        ):
            raise RError(f"Aesthetics are not valid data columns: `{name} = {deparse_line(expr)}`")
        if value is not NULL and isinstance(value, Vector):
            values[name] = value.with_attr("dim", None).with_attr("dimnames", None)
    if count is None:
        lengths = [len(value) for value in values.values()]
        count = min(lengths, default=0) and max(lengths)
    return {name: fitted(name, value, count) for name, value in values.items()}, count


def fitted(name: str, value: Vector, count: int) -> Vector:
    if len(value) == count:
        return value
    check_length(name, len(value), count)
    repeated = take_column_rows(value, np.zeros(count, int))
    assert isinstance(repeated, Vector)
    return repeated


def check_length(name: str, length: int, count: int) -> None:
    if length not in (1, count):
        raise RError(
            f"Aesthetics must be either length 1 or the same as the data ({count}).",
            hint=f"Fix the following mappings: `{name}`.",
        )
