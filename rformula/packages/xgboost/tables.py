"""As much of a data.table as xgboost's results need."""

from collections.abc import Mapping
from typing import Any

from rformula.printing.reports.xgboost import show_data_table
from rformula.runtime.binding import Dots, r_function
from rformula.values import MISSING, Context, List, RValue, to_value
from rformula.values.frames import is_frame, make_frame


def data_table(columns: Mapping[str, Any]) -> List:
    values = {name: to_value(column) for name, column in columns.items()}
    return make_frame(values, classes=("data.table", "data.frame"))


@r_function("print.data.table", visibility="invisible")
def print_data_table(ctx: Context, x: List) -> List:
    show_data_table(ctx, x)
    return x


@r_function("[.data.table")
def subset_data_table(ctx: Context, x: List, dots: Dots) -> RValue:
    """A single subscript picks rows, and a single column stays a table."""
    dots.refuse("[.data.table", [None, "drop"])  # type: ignore[list-item]
    rows, columns, *_ = (*dots.unnamed, MISSING, MISSING)
    frame: RValue = x.with_attr("class", to_value("data.frame"))
    indices = (True if index is MISSING else index for index in (rows, columns))
    frame = ctx.call("[", frame, *indices, drop=False)
    return data_table(dict(frame.items())) if is_frame(frame) else frame
