"""Data frames as matrices."""

from typing import Any

import numpy as np

from rformula.values import RError, as_double
from rformula.values.attributes import dimnames_of, set_attribute
from rformula.values.base import NULL, RValue
from rformula.values.coercion import as_character, as_integer
from rformula.values.combination import combine
from rformula.values.context import Context
from rformula.values.factors import as_factor, is_factor
from rformula.values.frames import (
    has_automatic_row_names,
    is_frame,
    is_table_shaped,
    row_count,
    row_labels,
)
from rformula.values.frames.column_kinds import is_timed
from rformula.values.vectors import Character, Integer, List, Logical, Vector


def _column_labels(name: str, column: RValue) -> list[str]:
    dim: Any = column.attr("dim")
    if not is_table_shaped(column) or dim.data[1] == 1:
        return [name]
    inner = dimnames_of(column)[1]
    return [f"{name}.{x}" for x in (inner.data if inner else range(1, dim.data[1] + 1))]


def frame_as_matrix(
    frame: List, columns: list[RValue], *, keep_row_names: bool | None = None
) -> Vector:
    """Plain columns, one for each of the frame's, as a matrix with the frame's labels."""
    labels = [
        label
        for (name, _), column in zip(frame.items(), columns, strict=True)
        for label in _column_labels(name, column)
    ]
    cells = combine(columns, use_names=False) if columns else Logical.of([])
    if not row_count(frame) and isinstance(cells, Vector):
        cells = cells.like(cells.data[:0])
    if keep_row_names is None:
        keep_row_names = not has_automatic_row_names(frame)
    shaped = cells.with_attr("dim", Integer.of([row_count(frame), len(labels)]))
    names = List.of([row_labels(frame) if keep_row_names else NULL, Character.of(labels)])
    labelled: Any = set_attribute(shaped, "dimnames", names)
    return labelled  # type: ignore[no-any-return]


def _is_text(column: RValue) -> bool:
    return isinstance(column, Character) or is_factor(column) or is_timed(column)


def _as_text(ctx: Context, column: Vector) -> RValue:
    if isinstance(column, Character | Logical) or is_factor(column):
        return as_character(column)
    texts = as_character(ctx.call("format", column))
    return Character(
        np.where(column.is_na(), Character.missing().data, texts.data), texts.attributes
    )


def as_matrix(ctx: Context, frame: List, keep_row_names: bool | None = None) -> Vector:
    """``as.matrix``: one column of text makes text of all, formatted column by column."""
    if not row_count(frame):
        return frame_as_matrix(frame, [Logical.of([])] * len(frame))
    columns: list[Any] = [as_matrix(ctx, x) if is_frame(x) else x for x in frame.data]
    columns = [ctx.call("as.POSIXct", x) if x.inherits("POSIXlt") else x for x in columns]
    if any(isinstance(column, List) for column in columns):
        columns = [as_character(x) if is_factor(x) else x for x in columns]
    elif any(map(_is_text, columns)):
        columns = [_as_text(ctx, column) for column in columns]
    return frame_as_matrix(frame, columns, keep_row_names=keep_row_names)


def _as_numbers(column: RValue) -> RValue:
    if is_table_shaped(column) and len(column) != row_count(column):
        raise RError("number of items to replace is not a multiple of replacement length")
    if isinstance(column, Character):
        return as_factor(column)
    if isinstance(column, List):
        return as_double(column)
    return as_integer(column) if isinstance(column, Logical) else column


def as_numeric_matrix(frame: List, keep_row_names: bool | None = None) -> Vector:
    """``data.matrix``: text and factors give their codes."""
    return frame_as_matrix(frame, [*map(_as_numbers, frame.data)], keep_row_names=keep_row_names)
