"""Making data frames from vectors, matrices and tables, and laying them side by side.

A piece is a frame that may lack names: ``data.frame`` then names it after its argument.
"""

import math
from collections.abc import Sequence

import numpy as np

from rformula.values.attributes import (
    SHAPE_ATTRIBUTES,
    compact_row_names,
    dimnames_of,
    drop_attributes,
)
from rformula.values.base import NULL, Array, RValue
from rformula.values.coercion import as_character
from rformula.values.context import Context, warn
from rformula.values.dispatching import texts_of
from rformula.values.errors import RError, UnsupportedError
from rformula.values.factors import as_factor, is_factor, make_factor
from rformula.values.frames import (
    has_automatic_row_names,
    is_table_shaped,
    make_frame,
    recycle_column,
    row_count,
    row_names,
    stored_row_names,
)
from rformula.values.vectors import Character, Integer, List, Vector


def piece(columns: Sequence[RValue], names: Sequence[str] | None, rows: RValue | int) -> List:
    attributes: dict[str, RValue] = {} if names is None else {"names": Character.of(names)}
    attributes["row.names"] = compact_row_names(rows) if isinstance(rows, int) else rows
    attributes["class"] = Character.of(["data.frame"])
    return List(List.of(columns).data, attributes)


def are_distinct(labels: Vector) -> bool:
    return len(set(labels.data.tolist())) == len(labels)


def vector_piece(vector: Vector, *, strings_as_factors: bool = False) -> List:
    names = vector.names_vector
    rows: RValue | int = names if names is not None and are_distinct(names) else row_count(vector)
    if vector.attributes:
        dropped = ("dim", "dimnames") if vector.inherits("AsIs") else SHAPE_ATTRIBUTES
        vector = vector.with_attributes(drop_attributes(vector, *dropped))
    if strings_as_factors and isinstance(vector, Character) and not vector.is_object:
        vector = as_factor(vector)
    return piece([vector], None, rows)


def matrix_piece(ctx: Context, matrix: Vector, *, strings_as_factors: bool = False) -> List:
    """A column for each column of a matrix; an array's further dimensions add columns."""
    if is_factor(matrix):
        matrix = as_character(matrix).with_attributes(drop_attributes(matrix, "levels", "class"))
    height, *widths = matrix.dim or (len(matrix), 1)
    row_labels, *labels = dimnames_of(matrix) or [None, None]
    columns: list[RValue] = [
        matrix.like(matrix.data[place * height : (place + 1) * height])
        for place in range(math.prod(widths))
    ]
    if strings_as_factors and isinstance(matrix, Character):
        columns = [as_factor(column) for column in columns]
    names = None
    if any(labels) or (row_labels and len(widths) > 1):
        parts = [
            (given or as_character(Integer.of(range(1, width + 1)))).data[codes]
            for given, width, codes in zip(labels, widths, grid_codes(widths), strict=True)
        ]
        joined = [".".join("NA" if x is None else x for x in p) for p in zip(*parts, strict=True)]
        names = [name or f"V{place}" for place, name in enumerate(joined, 1)]
    rows: RValue | int = height if row_labels is None else row_labels
    if row_labels is not None and (not are_distinct(row_labels) or row_labels.is_na().any()):
        rows = ctx.call("make.names", row_labels, unique=True)
    return piece(columns, names, rows)


def grid_codes(extents: Sequence[int]) -> list[Array]:
    """The zero-based coordinates of every cell of a grid, the first varying fastest."""
    cells = math.prod(extents)
    if cells >= 2**31:
        raise RError(f"a grid of {cells} rows is too large for a data frame")
    places = np.arange(cells)
    return [
        places // max(math.prod(extents[:axis]), 1) % max(extent, 1)
        for axis, extent in enumerate(extents)
    ]


def table_frame(table: Vector, response: str, *, strings_as_factors: bool = True) -> List:
    """A row for each cell of a table."""
    extents = table.dim or (len(table),)
    stored = table.attr("dimnames")
    titles = (stored.names if isinstance(stored, List) else None) or [""] * len(extents)
    columns: list[tuple[str, RValue]] = []
    for axis, (labels, codes) in enumerate(
        zip(dimnames_of(table) or [table.names_vector], grid_codes(extents), strict=True)
    ):
        if labels is None and not extents[axis]:
            if axis < len(extents) - 1:  # R's frame is corrupt
                raise UnsupportedError("rformula makes no frame of a table with an empty dimension")
            continue
        labels = labels or Character.of(map(_letter_label, range(extents[axis])))
        column = factor_in_order(labels, codes) if strings_as_factors and len(codes) else None
        columns.append((titles[axis] or f"Var{axis + 1}", column or Character(labels.data[codes])))
    return make_frame([*columns, (response, table.bare())])


def factor_in_order(labels: Character, positions: Array) -> Integer:
    """The labels at these positions as a factor whose levels keep the labels' order."""
    levels = [label for label in dict.fromkeys(labels.data.tolist()) if label is not None]
    places = {level: code for code, level in enumerate(levels)}
    codes = np.array([places.get(label, -1) for label in labels.data.tolist()], np.int64)
    return make_factor(codes[positions], levels)


def _letter_label(place: int) -> str:
    return chr(ord("A") + place % 26) + (str(place // 26) if place >= 26 else "")


def _recycles(column: RValue) -> bool:
    """R repeats only plain vectors, factors, dates and protected text."""
    if is_table_shaped(column):
        return False
    is_text = isinstance(column, Character) and column.inherits("AsIs")
    is_known = is_text or any(map(column.inherits, ("factor", "Date", "POSIXct")))
    return is_known or not drop_attributes(column, "names")


def side_by_side(pieces: Sequence[List]) -> tuple[list[RValue], int]:
    """The pieces' columns, recycled to the tallest, and that height."""
    heights = [row_count(part) for part in pieces]
    count = max(heights, default=0)
    columns: list[RValue] = []
    for part, height in zip(pieces, heights, strict=True):
        if height < count and (not height or count % height or not all(map(_recycles, part.data))):
            listed = ", ".join(map(str, dict.fromkeys(heights)))
            raise RError(f"arguments imply differing number of rows: {listed}")
        columns += [recycle_column(column, count) for column in part.data]
    return columns, count


def inherited_row_names(pieces: Sequence[List], count: int, *, check: bool = False) -> RValue:
    """The first row names among the pieces that are not automatic."""
    found: Vector | None = None
    for place, part in enumerate(pieces, 1):
        if has_automatic_row_names(part):
            continue
        labels = row_names(part)
        if isinstance(labels, Character) and not (labels.data != "").any():
            continue
        if found is None:
            found = labels
        elif check and as_character(found).to_list() != as_character(labels).to_list():
            raise RError(f"mismatch of row names in arguments of 'data.frame', item {place}")
    if found is not None and len(found) != count:
        warn("row names were found from a short variable and have been discarded")
        found = None
    if found is None or _counts_from_one(found):
        return compact_row_names(count)
    if found.is_na().any():
        raise RError("row names contain missing values")
    return found


def _counts_from_one(labels: Vector) -> bool:
    return isinstance(labels, Integer) and np.array_equal(labels.data, np.arange(len(labels)) + 1)


def row_name_vector(ctx: Context, value: RValue) -> Vector:
    """Row names are plain integers or else text."""
    if isinstance(value, Integer) and not value.is_object:
        return value.bare()
    return texts_of(ctx, value)


def repeated_labels(labels: Vector) -> list[str]:
    seen: set[str] = set()
    repeated: dict[str, None] = {}
    for label in as_character(labels).data.tolist():
        if label in seen:
            repeated["NA" if label is None else label] = None
        seen.add(label)
    return list(repeated)


def with_row_names(ctx: Context, frame: List, value: RValue) -> List:
    """``row.names(frame) <- value``."""
    count = row_count(frame)
    if value is NULL:
        return frame.with_attr("row.names", compact_row_names(count))
    labels = row_name_vector(ctx, value)
    if len(labels) != count and (count or len(frame)):
        raise RError("invalid 'row.names' length")
    if not are_distinct(labels):
        repeated = sorted(repeated_labels(labels))
        listed = ", ".join(f"‘{label}’" for label in repeated)
        warn(f"non-unique value{'s' * (len(repeated) > 1)} when setting 'row.names': {listed}")
        raise RError("duplicate 'row.names' are not allowed")
    if labels.is_na().any():
        raise RError("missing values in 'row.names' are not allowed")
    return frame.with_attr("row.names", stored_row_names(labels))
