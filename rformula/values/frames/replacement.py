"""``frame[i, j] <- value``, ``frame[mask] <- value`` and ``frame$name <- value``."""

from typing import Any

import numpy as np

from rformula.values import Double
from rformula.values.base import NULL, Array, RValue
from rformula.values.coercion import as_character, coerce
from rformula.values.combination import combine
from rformula.values.context import Context, warn
from rformula.values.dispatching import one_based
from rformula.values.errors import RError, UnsupportedError
from rformula.values.frames import (
    column_names,
    is_broken_down_time,
    is_frame,
    is_table_shaped,
    make_unique,
    recycle_column,
    row_count,
    row_labels,
    row_names,
    stored_row_names,
    take_column_rows,
    with_columns,
    without_names,
)
from rformula.values.frames.extraction import plain_cell
from rformula.values.groups.grouping import match
from rformula.values.indexing.extraction import take
from rformula.values.indexing.replacement import assign_element, assign_subset
from rformula.values.indexing.subscripts import select, select_elements
from rformula.values.language import MISSING
from rformula.values.operators.recycling import recycle
from rformula.values.text.number_text import counted
from rformula.values.vectors import Atomic, Character, Integer, List, Logical, Vector

_NO_MISSING = "missing values are not allowed in subscripted assignments of data frames"


def _fitted(value: RValue, count: int) -> RValue:
    """The value as a column of that height."""
    if not isinstance(value, Vector):
        raise RError(f"attempt to replicate an object of type '{value.type_name}'")
    height = row_count(value)
    if height != count and (
        not height or height > count or count % height or is_table_shaped(value)
    ):
        raise RError(f"replacement has {counted(height, 'row')}, data has {count}")
    return without_names(recycle_column(value, count))


def _class_last(frame: RValue) -> RValue:
    return frame.with_attr("class", None).with_attr("class", frame.attr("class"))


def assign_column(frame: List, index: RValue, value: RValue) -> RValue:
    """``frame[[index]] <- value``."""
    column = value if value is NULL else _fitted(value, row_count(frame))
    result = assign_element(frame, [index], column)
    if isinstance(result, List) and len(result) > len(frame) and not isinstance(index, Character):
        if len(result) > len(frame) + 1:
            raise UnsupportedError("rformula adds no column past the next free one")
        result = result.with_names(make_unique([*column_names(frame), f"V{len(result)}"]))
    return _class_last(result)


def assign_rows(ctx: Context, column: RValue, positions: Array, value: RValue) -> RValue:
    """``column[positions + 1] <- value``, by the column's own method."""
    indices: list[RValue] = [one_based(positions), *[MISSING] * is_table_shaped(column)]
    if column.is_object:
        return ctx.call("[<-", column, *indices, value=value)
    return assign_subset(column, indices, value)


def assign_masked(ctx: Context, frame: List, index: Vector, value: RValue) -> List:
    """``frame[index] <- value`` for a logical matrix, or a matrix of rows and columns."""
    count = row_count(frame)
    shape = (count, len(frame))
    if isinstance(index, Logical) and index.dim == shape:
        cells = np.flatnonzero(index.is_true())
    elif not isinstance(index, Logical) and (index.dim or ())[1:] == (2,):
        grid = Logical(np.empty(count * len(frame), np.int8), {"dim": Integer.of(shape)})
        cells = select_elements(grid, index).positions
    else:
        raise RError("unsupported matrix index in replacement")
    if not isinstance(value, Vector) and value is not NULL:
        raise RError(f"cannot assign an object of type '{value.type_name}' to a frame's cells")
    if len(value) > 1:
        if len(cells) % len(value):
            raise RError("'value' is the wrong length")
        value = recycle_column(value.with_attr("dim", None), len(cells))
    columns, (owners, rows) = frame.data.copy(), np.divmod(cells, max(count, 1))
    for owner in np.unique(owners):
        places = np.flatnonzero(owners == owner)
        part = take_column_rows(value, places) if len(value) > 1 else value
        columns[owner] = ctx.call("[<-", columns[owner], one_based(rows[places]), value=part)
    return List(columns, frame.attributes)


def grown_for_rows(frame: List, index: RValue, value: RValue = NULL) -> tuple[List, Array]:
    """The frame with any rows that the subscript adds, and the subscript's positions."""
    if isinstance(index, Atomic) and index.is_na().any():
        raise RError(_NO_MISSING)
    count = row_count(frame)
    selection = select(index, count, row_labels(frame) if isinstance(index, Character) else None)
    positions = selection.positions
    extent = int(positions.max(initial=-1)) + 1
    if extent <= count:
        return frame, positions
    if isinstance(index, Logical):
        raise RError("non-existent rows not allowed")
    if any(map(is_broken_down_time, frame.data)):
        raise RError("cannot add rows to a POSIXlt column", hint="Convert it with as.POSIXct().")
    if not frame.inherits("tbl_df") and any(len(x.attr("dim") or ()) > 1 for x in frame.data):
        raise UnsupportedError(
            "rformula adds no row by index beside a matrix column", hint="Use rbind()."
        )
    rows = np.append(np.arange(count), np.full(extent - count, -1))
    columns = List.of([take_column_rows(column, rows) for column in frame.data])
    labels = _grown_row_names(frame, extent, selection.new_names, value)
    return columns.with_attributes(frame.attributes).with_attr("row.names", labels), positions


def _grown_row_names(
    frame: List, extent: int, new_names: list[str | None], value: RValue
) -> RValue:
    """New rows take their numbers, or the names of a frame's rows where those are not taken."""
    old = row_names(frame)
    added: Vector = Integer(np.arange(len(old) + 1, extent + 1, dtype=np.int32))
    if new_names:
        added = Character.of(new_names)
    elif is_frame(value) and row_count(value) >= len(added):
        offered = take(row_names(value), np.arange(len(added)))
        added = coerce(added, type(offered))
        added = added.like(np.where(match(offered, old) < 0, offered.data, added.data))
    joined: Any = combine([old, added])
    if (match(added, old) < 0).all() and len(set(added.data.tolist())) == len(added):
        return stored_row_names(joined)
    return Character.of(make_unique(as_character(joined).data.tolist()))


def target_columns(frame: List, index: RValue, value: RValue) -> tuple[list[int], list[str]]:
    """The positions of the columns to replace, and the names of those that are new."""
    if isinstance(index, Atomic) and index.is_na().any():
        raise RError(_NO_MISSING)
    if isinstance(index, Character) and (index.data == "").any():
        raise RError('column name "" cannot match any column')
    if isinstance(index, Integer | Double) and index.data.min(initial=1) == 0:
        raise RError("attempt to select less than one element in OneIndex <real>")
    selection = select(index, len(frame), frame.names_vector)
    positions: list[int] = selection.positions.tolist()
    if len(set(positions)) < len(positions):
        raise RError("duplicate subscripts for columns")
    if selection.new_names:
        return positions, [name or "" for name in selection.new_names]
    added = sorted(place for place in positions if place >= len(frame))
    if added and added[-1] != len(frame) + len(added) - 1:
        raise RError("new columns would leave holes after existing columns")
    offered = value.names if isinstance(value, List) else None
    return positions, [
        offered[positions.index(place) % len(offered)] if offered else f"V{place + 1}"
        for place in added
    ]


def _list_values(value: List, height: int, width: int) -> list[RValue]:
    values = []
    for place, item in enumerate(value.data, 1):
        size = row_count(item)
        has = f"replacement element {place} has {counted(size, 'row')}"
        if size != height and is_table_shaped(item):
            raise RError(
                f"replacement element {place} is a matrix/data frame of {counted(size, 'row')}, "
                f"need {height}"
            )
        if 0 < size < height and height % size:
            raise RError(f"{has}, need {height}")
        if size > height:
            warn(f"{has} to replace {height} rows")
        values.append(recycle_column(item, height) if size else item)
    if len(values) > width:
        warn(f"provided {counted(len(values), 'variable')} to replace {width} variables")
    return [values[place % len(values)] for place in range(width)] if values else []


def _column_values(ctx: Context, value: RValue, height: int, width: int) -> list[RValue]:
    """The replacement cut into one value for each column."""
    if value is NULL:
        return [NULL] * width
    if isinstance(value, List):
        return _list_values(value, height, width)
    if not isinstance(value, Vector) or width == 1:
        return [_fitted(value, height) if len(value) else value]
    cells = height * width
    if len(value) < cells and (not len(value) or cells % len(value)):
        raise RError(f"replacement has {counted(len(value), 'item')}, need {cells}")
    if len(value) > max(cells, 1):
        warn(f"data length differs from size of matrix: [{len(value)} != {height} x {width}]")
    plain = ctx.call("as.vector", value) if value.is_object else value
    assert isinstance(plain, Vector)
    data = recycle(plain.data, cells)
    return [plain.like(data[place * height : (place + 1) * height]) for place in range(width)]


def assign_cells(ctx: Context, frame: List, rows: RValue, columns: RValue, value: RValue) -> RValue:
    """``frame[rows, columns] <- value``; either subscript may be MISSING."""
    cell = plain_cell(frame, rows, columns) if len(value) == 1 else None
    if cell and isinstance(value, Atomic) and type(value) is type(frame.data[cell[1]]):
        changed, column = frame.data.copy(), frame.data[cell[1]].data.copy()
        column[cell[0]], changed[cell[1]] = value.data[0], value.like(column)
        return _class_last(List(changed, frame.attributes))
    positions = None
    if rows is not MISSING:
        frame, positions = grown_for_rows(frame, rows, value)
    targets, new_names = target_columns(frame, columns, value)
    if not targets or (positions is not None and not len(positions) and not new_names):
        return frame  # unlike a vector, a column keeps its type when no row is chosen
    count = row_count(frame)
    height = count if positions is None or not len(positions) else len(positions)
    if not height and not isinstance(value, List) and len(value) == 1 and positions is not None:
        height = 1
    values = _column_values(ctx, value, height, len(targets))
    if not values:
        return frame
    data: list[RValue] = [*frame.data, *[NULL] * len(new_names)]
    for target, item in zip(targets, values, strict=True):
        if positions is None:
            if item is not NULL and not len(item) and count:
                item = take_column_rows(item, np.full(count, -1))
            data[target] = item if frame.inherits("tbl_df") else without_names(item)
            continue
        if data[target] is NULL and item is not NULL:
            data[target] = without_names(take_column_rows(item, np.full(count, -1)))
        data[target] = assign_rows(ctx, data[target], positions, item)
    names = make_unique(column_names(frame) + new_names) if new_names else column_names(frame)
    kept = [(name, item) for name, item in zip(names, data, strict=True) if item is not NULL]
    return _class_last(with_columns(frame, kept))
