"""Data frames: a list of columns with names, row names and a class."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeGuard

import numpy as np

from rformula.values.attributes import (
    SHAPE_ATTRIBUTES,
    compact_row_count,
    compact_row_names,
    drop_attributes,
    get_attribute,
    set_attribute,
)
from rformula.values.base import NULL, Array, RValue
from rformula.values.coercion import as_character
from rformula.values.indexing.extraction import subset, take, take_data
from rformula.values.language import MISSING
from rformula.values.matrices.arrays import shape_attributes, titles_of
from rformula.values.vectors import NA_INTEGER, Atomic, Character, Integer, List, Vector

_FEW_ROWS = 16


def is_frame(value: RValue) -> TypeGuard[List]:
    return isinstance(value, List) and value.inherits("data.frame")


def is_broken_down_time(value: RValue) -> TypeGuard[List]:
    """A POSIXlt value is a list of fields, each with an element for every row."""
    return isinstance(value, List) and value.inherits("POSIXlt")


def row_count(value: RValue) -> int:
    """``NROW``: the rows of a frame or matrix, else the length."""
    if is_frame(value):
        stored = value.attr("row.names") or NULL
        compact = compact_row_count(stored)
        return len(stored) if compact is None else abs(compact)
    if is_broken_down_time(value):
        return max(map(len, value.data), default=0)
    dim = value.dim if isinstance(value, Vector) else None
    return dim[0] if dim else len(value)


def row_names(frame: RValue) -> Vector:
    """The row names as ``attr`` gives them: Integer or Character."""
    found = get_attribute(frame, "row.names")
    return found if isinstance(found, Vector) else Integer.of([])


def row_labels(frame: RValue) -> Character:
    """``rownames(frame)``."""
    names = row_names(frame)
    if isinstance(names, Integer) and len(names) > _FEW_ROWS:
        return Character.of_row_numbers(names.data)
    return as_character(names)


def has_automatic_row_names(frame: RValue) -> bool:
    stored = frame.attr("row.names") or NULL
    return not len(stored) or (compact_row_count(stored) or 0) < 0


def make_frame(
    columns: Mapping[str, RValue] | Iterable[tuple[str, RValue]],
    rows: RValue | int | None = None,
    classes: Iterable[str] = ("data.frame",),
) -> List:
    """A frame from columns of equal length. ``rows`` is the row names, or their number."""
    pairs = list(columns.items() if isinstance(columns, Mapping) else columns)
    if rows is None:
        rows = row_count(pairs[0][1]) if pairs else 0
    attributes: dict[str, RValue] = {
        "names": Character.of([name for name, _ in pairs]),
        "class": Character.of(classes),
        "row.names": compact_row_names(rows) if isinstance(rows, int) else rows,
    }
    return List(List.of([column for _, column in pairs]).data, attributes)


def take_column_rows(column: Any, positions: Array) -> RValue:
    """Rows of one column by zero-based position (-1 gives NA). A class such as Date is kept."""
    if column.attributes is None:
        return take(column, positions)
    if is_frame(column):
        return take_rows(column, positions)
    if is_broken_down_time(column):
        fields = [
            take_column_rows(recycle_column(x, row_count(column)), positions) for x in column.data
        ]
        return List(List.of(fields).data, column.attributes)
    if len(column.dim or ()) > 1:
        rows = Integer.of(np.where(positions < 0, NA_INTEGER, positions + 1))
        taken = subset(column, [rows, *[MISSING] * (len(column.dim) - 1)], drop=False)
    elif column.dim and (column.inherits("table") or not column.is_object):
        cells = take(column, positions)
        shape = shape_attributes((len(cells),), [cells.names_vector], titles_of(column))
        return cells.with_attributes(shape).with_attr("class", column.attr("class"))
    else:
        taken = take(column, positions)
    if not column.is_object or column.inherits("ts") or column.inherits("table"):
        return taken
    others = drop_attributes(column, *SHAPE_ATTRIBUTES) or {}
    return taken.with_attributes((taken.attributes or {}) | others)


def take_rows(frame: List, positions: Array, *, renumber: bool = False) -> List:
    """``frame[positions + 1, ]``; ``renumber`` gives automatic row names, as a tibble has."""
    count = row_count(frame)
    inside = not len(positions) or (positions.min() >= 0 and positions.max() < count)
    columns = List.of(
        [
            type(column)(column.data.take(positions))
            if inside
            and column.attributes is None
            and isinstance(column, Atomic)
            and len(column) == count
            else take_column_rows(column, positions)
            for column in frame.data
        ]
    )
    if renumber or frame.inherits("tbl_df"):
        rows: RValue = compact_row_names(len(positions))
    else:
        rows = _taken_row_names(frame, positions, inside)
    attributes = drop_attributes(frame, "row.names", "class") or {}
    return List(
        columns.data, attributes | {"row.names": rows, "class": frame.attr("class") or NULL}
    )


def _taken_row_names(frame: List, positions: Array, inside: bool) -> RValue:
    if inside and compact_row_count(frame.attr("row.names") or NULL) is not None:
        taken: Vector = Integer((positions + 1).astype(np.int32))
    else:
        names = row_names(frame)
        taken = names.like(take_data(names, positions))
    if inside and (len(positions) < 2 or np.bincount(positions).max() <= 1):
        return stored_row_names(taken)
    labels = ["NA" if label is None else label for label in as_character(taken).data.tolist()]
    return Character.of(make_unique(labels))


def stored_row_names(labels: RValue) -> RValue:
    """Row names as a frame holds them: 1 to n are compact, though not automatic."""
    return set_attribute(List.of([]), "row.names", labels).attr("row.names") or NULL


def column_names(frame: List) -> list[str]:
    return frame.names or [""] * len(frame)


def with_columns(frame: List, columns: Mapping[str, RValue] | Iterable[tuple[str, RValue]]) -> List:
    """The frame's attributes around other columns of the same height."""
    pairs = list(columns.items() if isinstance(columns, Mapping) else columns)
    names: dict[str, RValue] = {"names": Character.of([name for name, _ in pairs])}
    return List(List.of([column for _, column in pairs]).data, (frame.attributes or {}) | names)


def recycle_column(column: RValue, count: int) -> RValue:
    """The column's rows repeated, or cut, to that number."""
    height = row_count(column)
    return column if height == count else take_column_rows(column, np.arange(count) % height)


def without_names(column: RValue) -> RValue:
    """An atomic column as a plain data frame keeps it."""
    if not isinstance(column, Atomic) or column.names_vector is None:
        return column
    return column.with_attributes(drop_attributes(column, "names", "dimnames"))


def is_table_shaped(column: RValue) -> bool:
    """Whether a column is itself a matrix or a frame."""
    return is_frame(column) or len(column.attr("dim") or ()) > 1


def make_unique(names: Iterable[str], separator: str = ".") -> list[str]:
    """``make.unique``: number the repeats."""
    names = list(names)
    taken, next_number, unique = set(names), dict[str, int](), []
    for name in names:
        number = next_number.get(name)
        if number is None:
            next_number[name] = 1
            unique.append(name)
            continue
        while (numbered := f"{name}{separator}{number}") in taken:
            number += 1
        taken.add(numbered)
        next_number[name] = number + 1
        unique.append(numbered)
    return unique


def incomplete_rows(columns: Iterable[Any], count: int) -> Array:
    """Where any of the columns, which may be matrices or frames, has an NA."""
    incomplete = np.zeros(count, bool)
    for column in columns:
        if is_frame(column):
            incomplete |= incomplete_rows(column.data, count)
        elif is_broken_down_time(column):
            incomplete |= recycle_column(column.data[0], count).is_na()  # type: ignore[attr-defined]
        elif len(column) == count:
            incomplete |= column.is_na()
        elif count:
            incomplete |= column.is_na().reshape(-1, count).any(axis=0)
    return incomplete
