"""``frame[j]``, ``frame[i, j]`` and ``frame[[i, j]]``."""

from typing import Any

import numpy as np

from rformula.values.attributes import drop_attributes
from rformula.values.base import NULL, Array, RValue
from rformula.values.context import Context
from rformula.values.dispatching import one_based
from rformula.values.errors import RError
from rformula.values.frames import (
    column_names,
    is_table_shaped,
    make_unique,
    row_count,
    row_labels,
    take_column_rows,
    take_rows,
)
from rformula.values.functions import Closure
from rformula.values.indexing.extraction import element_at
from rformula.values.indexing.subscripts import name_position, select
from rformula.values.language import MISSING
from rformula.values.vectors import Atomic, Character, Double, Integer, List


def column_positions(frame: List, index: RValue) -> Array:
    selection = select(index, len(frame), frame.names_vector)
    positions = selection.positions
    if len(positions) and (positions.min() < 0 or positions.max() >= len(frame)):
        unknown = ", ".join(f"'{name}'" for name in selection.new_names)
        raise RError(
            "undefined columns selected", hint=f"There is no column {unknown}." if unknown else None
        )
    return positions


def row_positions(frame: List, index: RValue) -> Array:
    """Positions past the end stand for rows of NA. A row's name may be cut short."""
    count = row_count(frame)
    if not isinstance(index, Character):
        return select(index, count).positions
    labels = row_labels(frame)
    positions = select(index, count, labels).positions
    for place in np.flatnonzero(positions >= count):
        found = name_position(index.data[place], labels, partial=True)
        positions[place] = -1 if found is None else found
    return positions


def take_columns(frame: List, positions: Array) -> List:
    names = column_names(frame)
    taken = [names[place] for place in positions.tolist()]
    if len(set(taken)) < len(taken) and not frame.inherits("tbl_df"):
        taken = make_unique(taken)
    attributes = {
        "names": Character.of(taken),
        "row.names": frame.attr("row.names") or Integer.of([]),
        "class": frame.attr("class") or NULL,
    }
    return List(frame.data[positions], attributes)


def _has_own_indexing(ctx: Context, frame: List, column: RValue) -> bool:
    """Whether the user wrote a ``[`` method for the column's class, or it is a one-way array."""
    if column.attributes is not None and len(column.attr("dim") or ()) == 1:
        return not frame.inherits("tbl_df")
    if not column.is_object or column.inherits("factor") or is_table_shaped(column):
        return False
    return isinstance(ctx.find_method("[", column), Closure)


def _is_one_absent_column(frame: List, index: RValue) -> bool:
    return len(index) == 1 and select(index, len(frame), frame.names_vector).extent > len(frame)


def class_before_row_names(frame: List) -> List:
    return frame.with_attr("row.names", None).with_attr("row.names", frame.attr("row.names"))


def _single_position(index: Any, length: int, names: Character | None) -> int | None:
    if len(index) != 1 or type(index) not in (Double, Integer, Character):
        return None
    item = index.data[0]
    if isinstance(index, Character):
        return name_position(item, names, partial=False)
    return int(item) - 1 if 1 <= item <= length else None


def plain_cell(frame: List, rows: RValue, columns: RValue) -> tuple[int, int] | None:
    """The row and column of one cell in a column without attributes: loops ask for these."""
    row = _single_position(rows, row_count(frame), None)
    place = None if row is None else _single_position(columns, len(frame), frame.names_vector)
    if row is None or place is None:
        return None
    column = frame.data[place]
    return (row, place) if isinstance(column, Atomic) and column.attributes is None else None


def subset_frame(
    ctx: Context, frame: List, rows: RValue, columns: RValue, drop: bool | None
) -> RValue:
    """``frame[rows, columns, drop]``; ``drop`` is None when it was left out."""
    if drop is not False and (cell := plain_cell(frame, rows, columns)):
        return element_at(frame.data[cell[1]], cell[0])
    chosen = frame
    if columns is not MISSING:
        if rows is not MISSING and drop is not False and _is_one_absent_column(frame, columns):
            return NULL  # as in R; with all rows it is an error
        chosen = take_columns(frame, column_positions(frame, columns))
        if rows is MISSING:
            chosen = class_before_row_names(chosen)
    to_column = len(chosen) == 1 and drop is not False
    if rows is not MISSING:
        positions = row_positions(frame, rows)
        own = [place for place, x in enumerate(chosen.data) if _has_own_indexing(ctx, frame, x)]
        if to_column and not own:
            return take_column_rows(chosen.element(0), positions)
        taken = take_rows(chosen, positions)
        for place in own:
            taken.data[place] = ctx.call("[", chosen.element(place), one_based(positions))
        chosen = taken
    if to_column:
        return chosen.element(0)
    if drop and len(chosen) > 1 and row_count(chosen) == 1:
        return chosen.with_attributes(drop_attributes(chosen, "row.names", "class"))
    return chosen
