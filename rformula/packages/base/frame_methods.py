"""Arithmetic, matrices, repeats and splitting for data frames."""

from typing import Any

import numpy as np

from rformula.runtime.binding import CallSite, Dots, Unsupported, r_function
from rformula.runtime.conversion import first_of
from rformula.values import (
    MISSING,
    NULL,
    Call,
    Complex,
    Context,
    Integer,
    List,
    Logical,
    Number,
    RError,
    RValue,
    Vector,
    as_list,
)
from rformula.values.attributes import dimnames_of, drop_attributes
from rformula.values.factors import drop_unused_levels, is_factor
from rformula.values.frames import (
    column_names,
    is_frame,
    is_table_shaped,
    make_frame,
    make_unique,
    row_count,
    take_column_rows,
    take_rows,
    with_columns,
)
from rformula.values.frames.extraction import column_positions, one_based
from rformula.values.frames.matrices import as_matrix, as_numeric_matrix, frame_as_matrix
from rformula.values.groups.grouping import duplicated_rows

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
    flat = operand.with_attributes(drop_attributes(operand, "dim", "dimnames", "names"))
    cells = np.arange(height * width).reshape(width, height) % len(operand)
    return [take_column_rows(flat, positions) for positions in cells]


@r_function("Ops.data.frame")
def frame_operator(ctx: Context, site: CallSite, dots: Dots) -> RValue:
    frame = next(x for x in dots if is_frame(x))
    operands = [_operand_columns(site.name, operand, frame) for operand in dots]
    columns = [ctx.call(site.name, *pair) for pair in zip(*operands, strict=True)]
    if site.name not in _ARITHMETIC:
        if any(row_count(column) < row_count(frame) for column in columns):
            raise RError(f"‘{site.name}’ cannot compare a data frame with an empty vector")
        return frame_as_matrix(frame, columns)
    if any(row_count(column) != row_count(frame) for column in columns):
        raise RError("replacement has length zero")
    return make_frame(zip(column_names(frame), columns, strict=True), frame.attr("row.names"))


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


@r_function("Summary.data.frame")
def frame_summary(ctx: Context, site: CallSite, dots: Dots) -> RValue:
    values = [as_matrix(ctx, x) if is_frame(x) else x for x in dots.unnamed]
    if not all(map(_is_numeric, values)):
        raise RError("only defined on a data frame with all numeric-alike variables")
    return ctx.call(site.name, *values, **dots.named)


@r_function("as.matrix.data.frame")
def frame_to_matrix(ctx: Context, x: List, rownames_force: Logical | None = None) -> Vector:
    return as_matrix(ctx, x, first_of(rownames_force, "rownames.force") if rownames_force else None)


@r_function("data.matrix")
def data_matrix(ctx: Context, frame: RValue, rownames_force: Logical | None = None) -> RValue:
    """A data frame as a numeric matrix; text and factors become their codes."""
    if not is_frame(frame):
        return ctx.call("as.matrix", frame)
    return as_numeric_matrix(
        frame, first_of(rownames_force, "rownames.force") if rownames_force else None
    )


@r_function("t.data.frame")
def frame_transpose(ctx: Context, x: List) -> RValue:
    return ctx.call("t", as_matrix(ctx, x))


@r_function("is.na.data.frame")
def frame_is_na(ctx: Context, x: List) -> Vector:
    columns = [ctx.call("is.na", column) for column in x.data]
    flags = frame_as_matrix(x, columns)
    if not any(map(is_table_shaped, columns)):
        return flags
    labels = ctx.call(
        "colnames",
        ctx.call("cbind", **dict(zip(make_unique(column_names(x)), columns, strict=True))),
    )
    return flags.with_attr("dimnames", List.of([dimnames_of(flags)[0] or NULL, labels]))


@r_function("anyNA.data.frame")
def frame_any_na(x: List, recursive: bool = False) -> bool:
    return any(
        frame_any_na(column) if is_frame(column) else column.is_na().any() for column in x.data
    )


@r_function("as.list.data.frame", "as.vector.data.frame")
def frame_to_list(x: List, mode: str = "any") -> List:
    if mode not in ("any", "list"):
        raise RError(f"'list' object cannot be coerced to type '{mode}'")
    return x.with_attributes(drop_attributes(x, "class", "row.names"))


def _repeats(frame: List, from_last: bool) -> Any:
    if not len(frame):
        return np.arange(row_count(frame)) > 0
    return duplicated_rows(frame.data.tolist(), from_last=from_last)


@r_function("duplicated.data.frame")
def frame_duplicated(x: List, incomparables: Unsupported = None, fromLast: bool = False) -> Logical:
    return Logical.from_mask(_repeats(x, fromLast))


@r_function("anyDuplicated.data.frame")
def frame_any_duplicated(x: List, incomparables: Unsupported = None, fromLast: bool = False) -> int:
    places = np.flatnonzero(_repeats(x, fromLast))
    return int(places[-fromLast]) + 1 if len(places) else 0


@r_function("unique.data.frame")
def frame_unique(
    ctx: Context, x: List, incomparables: Unsupported = None, fromLast: bool = False
) -> RValue:
    return ctx.call("[", x, one_based(np.flatnonzero(~_repeats(x, fromLast))), MISSING, drop=False)


@r_function("droplevels.data.frame")
def frame_drop_levels(x: List, except_: RValue = NULL, exclude: Unsupported = None) -> List:
    spared = column_positions(x, except_).tolist()
    return with_columns(
        x,
        [
            (
                name,
                drop_unused_levels(column) if is_factor(column) and place not in spared else column,
            )
            for place, (name, column) in enumerate(x.items())
        ],
    )


def rows_of(ctx: Context, frame: RValue, rows: RValue) -> RValue:
    """``frame[rows, , drop = FALSE]``."""
    if is_frame(frame) and len(frame.classes) == 1 and isinstance(rows, Integer):
        return take_rows(frame, rows.data - 1)
    return ctx.call("[", frame, rows, MISSING, drop=False)


def _split_rows(ctx: Context, x: RValue, f: RValue, drop: bool, dots: Dots) -> List:
    if isinstance(f, Call):
        f = ctx.call("model.frame", f, data=x, **{"na.action": "na.pass"}).with_attr("terms", None)
    rows = Integer.of(np.arange(1, row_count(x) + 1))
    return as_list(ctx.call("split", rows, f, drop=drop, **dots.named))


@r_function("split.data.frame")
def frame_split(ctx: Context, x: RValue, f: RValue, drop: bool = False, *, dots: Dots) -> List:
    groups = _split_rows(ctx, x, f, drop, dots)
    return List.of([rows_of(ctx, x, rows) for rows in groups.data], groups.names)


@r_function("split<-.data.frame")
def frame_replace_split(
    ctx: Context, x: RValue, f: RValue, drop: bool = False, *, dots: Dots, value: List
) -> RValue:
    for place, rows in enumerate(_split_rows(ctx, x, f, drop, dots).data):
        if not len(value):
            raise RError("replacement has length zero")
        x = ctx.call("[<-", x, rows, MISSING, value=value.element(place % len(value)))
    return x


@r_function("xtfrm.data.frame")
def frame_sort_key(x: List) -> RValue:
    raise RError("cannot xtfrm data frames")


@r_function("sort_by.data.frame")
def frame_sort_by(ctx: Context, x: List, y: RValue, dots: Dots) -> RValue:
    if isinstance(y, Call):
        y = ctx.call("model.frame", y, data=x, **{"na.action": "na.pass"})
    keys = y.data.tolist() if isinstance(y, List) else [y]
    return rows_of(ctx, x, ctx.call("order", *keys, **dots.named))
