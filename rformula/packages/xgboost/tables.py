"""As much of a data.table as xgboost's results need."""

from collections.abc import Mapping
from typing import Any

from rformula.printing.reports.xgboost import show_data_table
from rformula.runtime.binding import LazyDots, r_function, unsupported_argument
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Atomic,
    Context,
    Environment,
    List,
    Promise,
    RValue,
    as_list,
    to_value,
)
from rformula.values.environments import is_missing
from rformula.values.frames import make_frame
from rformula.values.language import symbols_in


def data_table(columns: Mapping[str, Any]) -> List:
    values = {name: to_value(column) for name, column in columns.items()}
    return make_frame(values, classes=("data.table", "data.frame"))


@r_function("print.data.table", visibility="invisible")
def print_data_table(ctx: Context, x: List) -> List:
    show_data_table(ctx, x)
    return x


@r_function("[.data.table")
def subset_data_table(ctx: Context, x: List, dots: LazyDots) -> RValue:
    """Subscripts see the columns. One alone picks rows, and a constant second picks columns."""
    dots.refuse("[.data.table", [None, "drop"])  # type: ignore[list-item]
    rows, columns = [*(None if is_missing(i) else i for i in dots.unnamed), None, None][:2]
    frame: Any = x.with_attr("class", to_value("data.frame"))
    frame = ctx.call("[", frame, _among_columns(ctx, rows, x) if rows else True, True, drop=False)
    if columns is None:
        return data_table(dict(frame.items()))
    names, operator = {*symbols_in(columns.expr)}, getattr(columns.expr, "name", None)
    uses_columns = not names.isdisjoint(frame.names)
    if not names or (operator == ":" and not uses_columns):
        return data_table(dict(as_list(ctx.call("[", frame, columns.force())).items()))
    is_plain = uses_columns and operator not in (".", ":=", ":")
    if not isinstance(found := is_plain and _among_columns(ctx, columns, frame), Atomic):
        raise unsupported_argument("[.data.table", "j", deparse_line(columns.expr))
    return found


def _among_columns(ctx: Context, index: Promise, table: List) -> RValue:
    if index.value is not None:
        return index.force()
    return ctx.evaluate(index.expr, Environment(index.env, dict(table.items())))
