"""Indexing tibbles: nothing is dropped or partly matched, and no column changes its type."""

import itertools
from typing import Any

import numpy as np

from rformula.packages.base.frame_indexing import (
    field_name,
    frame_element,
    frame_subset,
    subscripts,
    subscripts_and_value,
)
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.syntax.deparser import deparse_line
from rformula.tidy.casting import cast_like, concatenate
from rformula.tidy.messages import absent, past_the_end, plural
from rformula.tidy.vectors import (
    check_vector,
    is_unspecified,
    missing_like,
    recycled,
    subscript_problem,
    unusable_subscript,
    without_lone_column,
)
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    as_character,
    as_double,
)
from rformula.values.attributes import compact_row_names
from rformula.values.dispatching import one_based
from rformula.values.factors import is_factor
from rformula.values.frames import (
    column_names,
    is_broken_down_time,
    is_table_shaped,
    recycle_column,
    row_count,
    take_column_rows,
    with_columns,
)
from rformula.values.frames.column_kinds import is_numeric
from rformula.values.frames.extraction import plain_cell, subset_frame
from rformula.values.frames.replacement import assign_cells, grown_for_rows, target_columns
from rformula.values.frames.tibbles import regrouped
from rformula.values.groups.grouping import plain_columns
from rformula.values.indexing.subscripts import select


def _code(site: CallSite, noun: str) -> str:
    """The subscript of the rows or of the columns, as written."""
    written = [code for name, code in site.call.arguments() if not name] or [NULL]
    return deparse_line(written[:3][-1] if noun == "columns" else written[:2][-1])


def _unusable(site: CallSite, noun: str, problem: str) -> RError:
    return unusable_subscript(f"subset {noun}", _code(site, noun), problem)


def _check_flags(site: CallSite, index: RValue, count: int, noun: str) -> None:
    if isinstance(index, Logical) and len(index) not in (1, count):
        raise _unusable(
            site, noun, f"Logical subscript %s must be size 1 or {count}, not {len(index)}."
        )


def _checked_columns(site: CallSite, frame: List, index: RValue) -> RValue:
    """Unlike in a data frame, a factor stands for its labels."""
    if is_table_shaped(index):
        raise RError(
            f"Subscript `{_code(site, 'columns')}` is a matrix, it must be of type logical.",
            hint="It must have the tibble's shape too.",
        )
    index = as_character(index) if is_factor(index) else index
    if isinstance(index, Atomic) and index.is_na().any():
        gaps = (np.flatnonzero(index.is_na()) + 1).tolist()
        what = "missing values" if gaps[1:] else "a missing value"
        where = f"✖ It has {what} at {plural('location', gaps)}."
        raise _unusable(site, "columns", f"Subscript %s can't contain missing values.\n{where}")
    _check_flags(site, index, len(frame), "columns")
    if is_numeric(index) and (
        beyond := [x for x in as_double(index).data if abs(x) >= len(frame) + 1]
    ):
        places = [f"{abs(place):.0f}" for place in beyond]
        raise past_the_end(places, len(frame), "negate" if beyond[0] < 0 else "subset")
    if unknown := select(index, len(frame), frame.names_vector).new_names:
        raise absent(unknown, "subset")
    return index


def _checked_rows(site: CallSite, frame: List, index: RValue) -> RValue:
    _check_flags(site, index, row_count(frame), "rows")
    if isinstance(index, Logical):
        return recycle_column(index.bare(), row_count(frame))
    if index is MISSING or index is NULL:
        return index
    if is_factor(index):
        raise RError("Can't use character names to index an unnamed vector.")
    if isinstance(index, Double) and np.isinf(index.data).any():
        index = Double(np.where(np.isinf(index.data), index.na_value, index.data))
    if problem := subscript_problem(
        index := without_lone_column(index), "logical, numeric, or character"
    ):
        raise _unusable(site, "rows", problem)
    return index


@r_function("[.tbl_df")
def tibble_subset(ctx: Context, site: CallSite, x: List, dots: Dots, drop: bool = False) -> RValue:
    """A tibble again unless ``drop`` is given, with no row names."""
    *rows, columns = subscripts(dots)
    if not rows and isinstance(columns, Logical) and columns.dim == (row_count(x), len(x)):
        places = [np.flatnonzero(flags.data == 1) for flags in plain_columns(columns)]
        parts = [
            take_column_rows(*pair) for pair in zip(x.data, places, strict=True) if len(pair[1])
        ]
        return concatenate(ctx, parts or [Logical.of([])])
    columns = _checked_columns(site, x, columns)
    if rows:
        result: Any = subset_frame(ctx, x, _checked_rows(site, x, rows[0]), columns, False)
    else:
        result = frame_subset(ctx, x, Dots([columns], (None,)))
    if drop and rows and len(result) == 1:
        return result.element(0)  # type: ignore[no-any-return]
    plain = result.with_attr("row.names", compact_row_names(row_count(result)))
    return regrouped(plain.with_attributes((x.attributes or {}) | (plain.attributes or {})))


@r_function("[[.tbl_df")
def tibble_element(ctx: Context, x: List, dots: Dots, exact: bool = True) -> RValue:
    *rows, column = subscripts(dots)
    if not exact:
        ctx.warn("`exact` ignored.", NULL)
    if not isinstance(column, Character | Integer | Double) or len(column) != 1:
        raise RError("Can't extract a column with anything but one name or position.")
    column = as_character(column) if is_factor(column) else column
    for index, count, noun in zip(
        [column, *rows], (len(x), row_count(x)), ("column", "row"), strict=False
    ):
        if isinstance(index, Integer | Double) and len(index) == 1 and index.data[0] >= count + 1:
            raise past_the_end([f"{index.data[0]:.0f}"], count, "extract", noun)
    return frame_element(ctx, x, Dots([*rows, column], ()))


@r_function("$.tbl_df")
def tibble_field(ctx: Context, x: List, name: Promise) -> RValue:
    label = field_name(name)
    column = x.get(label)
    if column is None:
        ctx.warn(f"Unknown or uninitialised column: `{label}`.", NULL)
    return column or NULL


def _with_column(frame: List, name: str, value: RValue) -> List:
    if value is NULL:
        return regrouped(with_columns(frame, [pair for pair in frame.items() if pair[0] != name]))
    column = recycled(check_vector(value, "Assigned data"), row_count(frame), "value")
    columns, names = frame.items(), column_names(frame)
    place = names.index(name) if name in names else len(names)
    columns[place : place + 1] = [(name, column)]
    return with_columns(frame, columns)


@r_function("$<-.tbl_df")
def tibble_assign_field(x: List, name: Promise, value: RValue) -> RValue:
    return _with_column(x, field_name(name), value)


@r_function("[[<-.tbl_df")
def tibble_assign_element(ctx: Context, site: CallSite, x: List, dots: Dots) -> RValue:
    (*rows, column), value = subscripts_and_value(dots)
    if any(index is MISSING or len(index) != 1 for index in (*rows, column)):
        raise RError("Each subscript must be size 1.")
    if not rows and isinstance(column, Character) and column.data[0]:
        return _with_column(x, column.data[0], value)
    return _assigned(ctx, site, x, rows[0] if rows else MISSING, column, List.of([value]))


def _value_columns(value: RValue) -> list[RValue]:
    """A list or matrix has a value for each column; anything else serves them all."""
    if isinstance(value, List) and not is_broken_down_time(value):
        return list(value.data)
    if isinstance(value, Atomic) and is_table_shaped(value):
        return [*plain_columns(value)]
    return [value]


def _assigned(
    ctx: Context, site: CallSite, frame: List, rows: RValue, columns: RValue, value: RValue
) -> RValue:
    cell = plain_cell(frame, rows, columns) if len(value) == 1 and not value.attributes else None
    if cell and type(value) is type(frame.data[cell[1]]):
        return assign_cells(ctx, frame, rows, columns, value)
    targets, _ = target_columns(frame, columns, value)
    values, height = _value_columns(value), row_count(frame)
    if len(values) not in (1, len(targets)):
        raise RError(
            f"Can't recycle the assigned data (size {len(values)}) to size {len(targets)}."
        )
    if rows is not MISSING:
        rows = _checked_rows(site, frame, rows)
        frame, positions = grown_for_rows(frame, rows)
        added = np.unique(positions[positions >= height])
        if apart := (added[added != np.arange(len(added)) + height] + 1).tolist():
            raise RError(
                "Can't assign to rows beyond the end with non-consecutive locations.\n"
                f"ℹ Input has size {height}.\n✖ Subscript `{_code(site, 'rows')}` contains "
                f"non-consecutive {plural('location', apart)}."
            )
        rows, height = one_based(positions), len(positions)
    data, cast = frame.data.copy(), []
    for target, item in zip(targets, itertools.cycle(values)):
        if item is not NULL or rows is not MISSING:
            item = check_vector(item, "Assigned data")
        if rows is not MISSING and target < len(frame):
            if is_unspecified(data[target]):  # a column of NA takes any type
                data[target] = missing_like(item, row_count(frame))
            item = cast_like(ctx, item, data[target], "value", column_names(frame)[target])
        cast.append(item if item is NULL else recycled(item, height, "value"))
    if rows is not MISSING and not height:
        return frame
    names = value.names if isinstance(value, List) and len(value) == len(cast) else None
    names = names or [f"...{target + 1}" for target in targets]
    result: Any = assign_cells(
        ctx, List(data, frame.attributes), rows, columns, List.of(cast, names)
    )
    return regrouped(result.with_attr("row.names", compact_row_names(row_count(result))))


@r_function("[<-.tbl_df")
def tibble_assign_subset(ctx: Context, site: CallSite, x: List, dots: Dots) -> RValue:
    """Assigning to some rows never changes a column's type."""
    (*rows, columns), value = subscripts_and_value(dots)
    columns = as_character(columns) if is_factor(columns) else columns
    if rows or not is_table_shaped(columns):
        is_removal = isinstance(value, List) and not len(value)
        return _assigned(
            ctx, site, x, rows[0] if rows else MISSING, columns, NULL if is_removal else value
        )
    if not isinstance(columns, Logical) or columns.dim != (row_count(x), len(x)) or len(value) != 1:
        raise RError(
            "A matrix subscript must be logical, of the tibble's shape, and given one value."
        )
    result: Any = x
    for place, flags in enumerate(plain_columns(columns), 1):
        if (chosen := flags.data == 1).any():
            result = _assigned(
                ctx, site, result, Logical.from_mask(chosen), Integer.of([place]), value
            )
    return result  # type: ignore[no-any-return]
