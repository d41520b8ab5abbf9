"""Matrices, repeats and splitting for data frames."""

import numpy as np

from rformula.runtime.arguments import Unread
from rformula.runtime.binding import Dots, r_function
from rformula.runtime.conversion import first_of
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Call,
    Context,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Vector,
    as_list,
    as_logical,
)
from rformula.values.attributes import dimnames_of, drop_attributes
from rformula.values.dispatching import one_based
from rformula.values.factors import is_factor
from rformula.values.frames import (
    column_names,
    is_frame,
    is_table_shaped,
    make_unique,
    row_count,
    take_rows,
)
from rformula.values.frames.extraction import column_positions
from rformula.values.frames.matrices import as_matrix, as_numeric_matrix, frame_as_matrix
from rformula.values.groups.grouping import duplicated_rows


def _flag(rownames_force: Vector | None) -> bool | None:
    flag = first_of(rownames_force, "rownames.force") if rownames_force else None
    return bool(flag) if flag in (0, 1) else None


@r_function("as.matrix.data.frame")
def frame_to_matrix(
    ctx: Context, x: List, rownames_force: Vector | None = None, *, _: Unread
) -> Vector:
    return as_matrix(ctx, x, _flag(rownames_force))


@r_function("data.matrix")
def data_matrix(ctx: Context, frame: RValue, rownames_force: Vector | None = None) -> RValue:
    """A data frame as a numeric matrix; text and factors become their codes."""
    if not is_frame(frame):
        return ctx.call("as.matrix", frame)
    return as_numeric_matrix(frame, _flag(rownames_force))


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
def frame_any_na(ctx: Context, x: List, recursive: bool = False) -> bool:
    del recursive  # R does not look deeper into a frame's columns either way
    return any(
        as_logical(ctx.call("anyNA", column)).is_true().any()
        if isinstance(column, List)
        else column.is_na().any()
        for column in x.data
    )


@r_function("as.list.data.frame")
def frame_to_list(x: List, _: Unread) -> List:
    return x.with_attributes(drop_attributes(x, "class", "row.names"))


@r_function("as.vector.data.frame")
def frame_to_vector(ctx: Context, x: List, mode: str = "any") -> RValue:
    columns = x.with_attributes(drop_attributes(x, "class", "row.names"))
    return columns if mode in ("any", "list") else ctx.call("as.vector", columns, mode)


def _repeats(frame: List, incomparables: Vector | None, from_last: bool) -> Array:
    if incomparables is not None and incomparables.to_list() != [False]:
        raise RError("argument 'incomparables != FALSE' is not used (yet)")
    if not len(frame):
        return np.arange(row_count(frame)) > 0
    return duplicated_rows(frame.data.tolist(), from_last=from_last)


@r_function("duplicated.data.frame")
def frame_duplicated(
    x: List, incomparables: Vector | None = None, fromLast: bool = False, *, _: Unread
) -> Logical:
    return Logical.from_mask(_repeats(x, incomparables, fromLast))


@r_function("anyDuplicated.data.frame")
def frame_any_duplicated(
    x: List, incomparables: Vector | None = None, fromLast: bool = False, *, _: Unread
) -> int:
    places = np.flatnonzero(_repeats(x, incomparables, fromLast))
    return int(places[-fromLast]) + 1 if len(places) else 0


@r_function("unique.data.frame")
def frame_unique(
    ctx: Context, x: List, incomparables: Vector | None = None, fromLast: bool = False, *, _: Unread
) -> RValue:
    return rows_of(ctx, x, one_based(np.flatnonzero(~_repeats(x, incomparables, fromLast))))


@r_function("droplevels.data.frame")
def frame_drop_levels(
    ctx: Context, x: List, except_: RValue = NULL, exclude: Promise | None = None, *, _: Unread
) -> List:
    spared, columns = column_positions(x, except_).tolist(), x.data.copy()
    options = {"exclude": exclude.force()} if exclude else {}
    for place, column in enumerate(x.data):
        if is_factor(column) and place not in spared:
            columns[place] = ctx.call("droplevels", column, **options)
    return List(columns, x.attributes)


def rows_of(ctx: Context, frame: RValue, rows: RValue) -> RValue:
    """``frame[rows, , drop = FALSE]``."""
    if is_frame(frame) and len(frame.classes) == 1 and isinstance(rows, Integer):
        return take_rows(frame, rows.data - 1)
    return ctx.call("[", frame, rows, MISSING, drop=False)


def _split_rows(ctx: Context, x: RValue, f: RValue, drop: bool, dots: Dots) -> List:
    if isinstance(f, Call):
        f = ctx.call("model.frame", f, data=x, **{"na.action": "na.pass"}).with_attr("terms", None)
    rows = Integer.of(np.arange(1, row_count(x) + 1))
    return as_list(ctx.call("split", rows, f, drop, *dots.unnamed, **dots.named))


@r_function("split.data.frame", forces=("f",))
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
    listed = y.args[-1] if isinstance(y, Call) and y.args else NULL
    if isinstance(listed, Call) and listed.name == "list":
        y = ctx.call("eval", listed, x, y.attr(".Environment"))
    elif isinstance(y, Call):
        y = ctx.call("model.frame", y, data=x, **{"na.action": "na.pass"})
    keys = y.data.tolist() if isinstance(y, List) else [y]
    return rows_of(ctx, x, ctx.call("order", *keys, *dots.unnamed, **dots.named))
