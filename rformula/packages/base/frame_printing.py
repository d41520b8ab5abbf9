"""Formatting and printing data frames."""

from typing import Any

import numpy as np

from rformula.packages.base.frame_construction import as_is
from rformula.packages.base.printing import note_strays
from rformula.printing.frames import frame_text_matrix
from rformula.printing.style import PrintStyle
from rformula.printing.vectors import omitted_line
from rformula.runtime.binding import Dots, r_function
from rformula.values import Character, Context, List, Logical, RError, RValue, as_character
from rformula.values.frames import (
    is_frame,
    is_table_shaped,
    make_frame,
    row_count,
    row_labels,
    take_rows,
)
from rformula.values.frames.construction import matrix_piece
from rformula.values.text.number_text import counted


@r_function("format.data.frame", in_dots=["justify"], lacks=["cut.names"])
def format_data_frame(ctx: Context, x: List, dots: Dots) -> RValue:
    """A frame whose columns are text."""
    columns = _formatted_columns(ctx, x, dots.unnamed, dots.named)
    flat: list[tuple[str, RValue]] = []
    for name, column in columns:
        if is_table_shaped(column):  # spread over several columns
            cells = frame_text_matrix([(name, column)], row_labels(x))
            parts = matrix_piece(ctx, cells).items()
            flat += [(label, as_is(part) if is_frame(column) else part) for label, part in parts]
        else:
            plain = column.with_attr("names", None).with_attr("class", None)
            flat.append((name, as_is(plain) if isinstance(column, Character) else column))
    return make_frame(flat, row_labels(x))


def _formatted_columns(
    ctx: Context, frame: List, unnamed: list[RValue], named: dict[str, Any]
) -> list[tuple[str, RValue]]:
    settings = {"justify": "none"} | named
    columns = []
    for name, column in frame.items():
        if isinstance(column, List) and not column.is_object and len(column) > row_count(column):
            # format() of a matrix of lists has no dimensions, so R shows its first column.
            ctx.warn("corrupt data frame: columns will be truncated or padded with NAs")
            column = List(column.data[: row_count(column)])
        columns.append((name, ctx.call("format", column, *unnamed, **settings)))
    return columns


@r_function("print.data.frame", visibility="invisible")
def print_data_frame(
    ctx: Context,
    x: List,
    dots: Dots,
    digits: int | None = None,
    quote: bool = False,
    right: bool = True,
    row_names: RValue | None = None,
    max: int | None = None,
) -> RValue:
    note_strays(ctx, dots, "print.default")
    rows = row_count(x)
    if not len(x):
        ctx.write(f"data frame with 0 columns and {counted(rows, 'row')}\n")
        return x
    if not rows:
        ctx.call("print.default", x.names_vector, quote=False)
        ctx.write("<0 rows> (or 0-length row.names)\n")
        return x
    if max is not None and max < 0:
        raise RError(f"invalid 'max' / getOption(\"max.print\"): {max}")
    most = PrintStyle.of(ctx, max_entries=max).max_entries
    count = min(rows, most // len(x))
    shown = x if count == rows else take_rows(x, np.arange(count))
    columns = _formatted_columns(ctx, shown, [], {"digits": digits, "na.encode": False})
    matrix = frame_text_matrix(columns, _row_labels(shown, row_names))
    ctx.call(
        "print.default", matrix, *dots.unnamed, quote=quote, right=right, max=most, **dots.named
    )
    if count < rows:
        ctx.write(omitted_line(f"{rows - count} rows") + "\n")
    return x


def _row_labels(frame: List, chosen: RValue | None) -> Character:
    if chosen is None or (isinstance(chosen, Logical) and chosen.to_list() == [True]):
        return row_labels(frame)
    if isinstance(chosen, Logical) and chosen.to_list() == [False]:
        return Character.of([""] * row_count(frame))
    if len(chosen) != row_count(frame):
        raise RError("length of 'dimnames' [1] not equal to array extent")
    return as_character(chosen)
