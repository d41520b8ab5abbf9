"""Operators, maths and summaries of whole data frames."""

import numpy as np

from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.values import (
    NULL,
    Complex,
    Context,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    Vector,
)
from rformula.values.attributes import drop_attributes
from rformula.values.frames import (
    column_names,
    is_frame,
    make_frame,
    row_count,
    take_column_rows,
    with_columns,
)
from rformula.values.frames.matrices import as_matrix, frame_as_matrix

_ARITHMETIC = ("+", "-", "*", "/", "^", "%%", "%/%")


def _operand_columns(operator: str, operand: RValue, frame: List) -> list[RValue]:
    """What each of the frame's columns meets."""
    height, width = row_count(frame), len(frame)
    if is_frame(operand):
        if (row_count(operand), len(operand)) != (height, width):
            raise RError(f"‘{operator}’ only defined for equally-sized data frames")
        return list(operand.data)
    if not isinstance(operand, Vector) and operand is not NULL:
        raise RError(f"‘{operator}’ is not defined for a data frame and a {operand.type_name}")
    if isinstance(operand, List):
        if len(operand) not in (1, width):
            raise RError(f"list of length {len(operand)} not meaningful")
        return [operand.element(place % len(operand)) for place in range(width)]
    if len(operand) <= 1:
        return [operand] * width
    if width and not height:
        raise RError("subscript out of bounds", hint="The data frame has no rows.")
    flat = operand.with_attributes(drop_attributes(operand, "dim", "dimnames", "names"))
    cells = np.arange(height * width).reshape(width, height) % len(operand)
    return [take_column_rows(flat, positions) for positions in cells]


@r_function("Ops.data.frame")
def frame_operator(ctx: Context, site: CallSite, e1: RValue, e2: Promise | None = None) -> RValue:
    given = [e1] if e2 is None else [e1, e2.force()]
    frame = next(filter(is_frame, given), None)
    if frame is None:
        raise RError("neither operand is a data frame")
    operands = [_operand_columns(site.name, operand, frame) for operand in given]
    columns = [ctx.call(site.name, *pair) for pair in zip(*operands, strict=True)]
    count = row_count(frame)
    is_emptied = not any(map(len, columns))
    if site.name in _ARITHMETIC:
        rows = 0 if is_emptied else frame.attr("row.names")
        return make_frame(zip(column_names(frame), columns, strict=True), rows)
    if is_emptied:
        columns = [Logical.missing(count)] * len(columns)
    if any(len(column) != count for column in columns):
        raise RError("length of 'dimnames' [2] not equal to array extent")
    return frame_as_matrix(frame, columns)


def _is_numeric(column: RValue) -> bool:
    timed = any(map(column.inherits, ("factor", "Date", "POSIXct")))
    return isinstance(column, Number | Complex) and not timed


@r_function("Math.data.frame")
def frame_maths(ctx: Context, site: CallSite, x: List, dots: Dots) -> List:
    if others := [name for name, column in x.items() if not _is_numeric(column)]:
        raise RError(f"non-numeric-alike variable(s) in data frame: {', '.join(others)}")
    return with_columns(
        x,
        [
            (name, ctx.call(site.name, item, *dots.unnamed, **dots.named))
            for name, item in x.items()
        ],
    )


@r_function("Summary.data.frame", in_dots=["na.rm"])
def frame_summary(ctx: Context, site: CallSite, dots: Dots) -> RValue:
    values = [as_matrix(ctx, x) if is_frame(x) else x for x in dots.unnamed]
    if not all(map(_is_numeric, values)):
        raise RError("only defined on a data frame with all numeric-alike variables")
    return ctx.call(site.name, *values, **dots.named)
