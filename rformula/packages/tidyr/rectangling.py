"""Spreading a list column, or delimited text, over new rows or columns."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.runtime.binding import CallSite, r_function
from rformula.tidy.building import tibble_of
from rformula.tidy.casting import concatenate
from rformula.tidy.selection import selected_names
from rformula.tidy.verbs import rebuilt
from rformula.values import (
    NULL,
    Character,
    Context,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_list,
)
from rformula.values.frames import is_frame, row_count, take_column_rows
from rformula.values.frames.tibbles import tibble_like

Columns = list[tuple[str | None, RValue]]


def _replaced(
    ctx: Context,
    frame: List,
    names: list[str],
    spread: Callable[[str, RValue], Columns],
    sizes: list[int] | None = None,
) -> List:
    """The frame with each named column spread, and the others' rows repeated to fit."""
    rows = np.repeat(np.arange(row_count(frame)), 1 if sizes is None else sizes)
    columns: Columns = []
    for name, column in frame.items():
        columns += (
            spread(name, column) if name in names else [(name, take_column_rows(column, rows))]
        )
    return rebuilt(tibble_like(frame), tibble_of(ctx, columns, rows=len(rows)).items(), len(rows))


def _one_column(ctx: Context, site: CallSite, frame: List, col: Promise) -> tuple[str, RValue]:
    names = selected_names(ctx, frame, col)
    column = frame.get(names[0]) if len(names) == 1 else None
    if column is None or is_frame(column):
        raise UnsupportedError(f"rformula's {site.name}() takes one column, a list or a vector")
    return names[0], column


def _elements(ctx: Context, value: RValue) -> List:
    return as_list(ctx.call("as.list", value) if value.is_object else value)


def _simplified(ctx: Context, cells: list[RValue]) -> RValue:
    """A vector if each cell is one value and their types agree, else a list."""
    if any(isinstance(cell, List) or len(cell) > 1 for cell in cells):
        return List.of(cells)
    try:
        parts = [x.with_attr("names", None) if len(x) else Logical.missing(1) for x in cells]
        return concatenate(ctx, parts or [Logical.missing(0)])
    except RError:
        return List.of(cells)


@r_function("unnest_wider", snake_case=True)
def unnest_wider(
    ctx: Context, site: CallSite, data: RValue, col: Promise, names_sep: str | None = None
) -> List:
    """A column for each name inside a list column."""
    frame = data_of(site, data)

    def spread(name: str, column: RValue) -> Columns:
        if isinstance(column, List) and is_frame(column):
            found: dict[str, RValue] = dict(column.items())
        else:
            rows = [_elements(ctx, cell).items() for cell in _elements(ctx, column).data]
            if names_sep is None and not all(label for row in rows for label, _ in row):
                raise RError(
                    "Can't unnest elements with missing names.", hint="Supply `names_sep`."
                )
            cells = [{key or str(at): x for at, (key, x) in enumerate(row, 1)} for row in rows]
            found = {
                label: _simplified(ctx, [row.get(label, NULL) for row in cells])
                for label in dict.fromkeys(label for row in cells for label in row)
            }
        prefix = "" if names_sep is None else name + names_sep
        return [(prefix + label, value) for label, value in found.items()]

    return _replaced(ctx, frame, selected_names(ctx, frame, col), spread)


@r_function("unnest_longer", snake_case=True)
def unnest_longer(
    ctx: Context,
    site: CallSite,
    data: RValue,
    col: Promise,
    values_to: str | None = None,
    indices_to: str | None = None,
    indices_include: bool | None = None,
    keep_empty: bool = False,
) -> List:
    """A row for each element inside a list column, with its name if it has one."""
    frame = data_of(site, data)
    name, column = _one_column(ctx, site, frame, col)
    cells = _elements(ctx, column).data
    if any(map(is_frame, cells)):
        raise UnsupportedError("rformula's unnest_longer() takes no frames", hint="Use unnest().")
    rows = [_elements(ctx, cell).items() for cell in cells]
    padding = int(keep_empty)
    blanks: list[Any] = [None] * padding
    values = [x for row in rows for x in [x for _, x in row] or [NULL] * padding]
    is_named = any(label for row in rows for label, _ in row)
    labels: list[Any] = [x for row in rows for x in [key or "" for key, _ in row] or blanks]
    unpacked = _simplified(ctx, values) if isinstance(column, List) else column
    if is_named:
        unpacked = unpacked.with_attr("names", Character.of(label or "" for label in labels))
    columns: Columns = [((values_to or name).replace("{col}", name), unpacked)]
    if indices_to or indices_include or (is_named and indices_include is None):
        places: list[Any] = [x for row in rows for x in list(range(1, len(row) + 1)) or blanks]
        indices = Character.of(labels) if is_named else Integer.of(places)
        title = indices_to.replace("{col}", name) if indices_to else f"{columns[0][0]}_id"
        columns.insert(0, (title, indices))
    sizes = [max(len(row), padding) for row in rows]
    return _replaced(ctx, frame, [name], lambda *_: columns, sizes)


def _pieces(ctx: Context, column: RValue, delim: RValue, limit: int = -1) -> list[list[str | None]]:
    if delim.is_object:
        raise UnsupportedError("rformula takes plain text as `delim`", hint="Use separate().")
    if not isinstance(delim, Character) or len(delim) != 1 or not delim.data[0]:
        raise RError("`delim` must be a single string that is not empty.")
    texts = as_character(ctx.call("as.character", column)).data
    return [[None] if text is None else text.split(delim.data[0], limit) for text in texts]


@r_function("separate_longer_delim")
def separate_longer_delim(
    ctx: Context, site: CallSite, data: RValue, cols: Promise, delim: RValue
) -> List:
    """A row for each piece of the text between delimiters."""
    frame = data_of(site, data)
    name, column = _one_column(ctx, site, frame, cols)
    rows = _pieces(ctx, column, delim)
    texts = Character.of(piece for row in rows for piece in row)
    longer = _replaced(ctx, frame, [name], lambda *_: [(name, texts)], list(map(len, rows)))
    return rebuilt(frame, longer.items(), len(texts))


@r_function("separate_wider_delim", snake_case=True)
def separate_wider_delim(
    ctx: Context,
    site: CallSite,
    data: RValue,
    cols: Promise,
    delim: RValue,
    *,
    names: list[str] | None = None,
    names_sep: str | None = None,
    too_few: Literal["error", "align_start", "align_end"] = "error",
    too_many: Literal["error", "drop", "merge"] = "error",
    cols_remove: bool = True,
) -> List:
    """A column for each piece of the text between delimiters."""
    frame = data_of(site, data)
    if names is None and names_sep is None:
        raise RError("Must specify at least one of `names` or `names_sep`.")

    def spread(name: str, column: RValue) -> Columns:
        rows = _pieces(ctx, column, delim, len(names) - 1 if names and too_many == "merge" else -1)
        sizes = {len(row) for row in rows if row != [None]}
        labels = names or [str(place + 1) for place in range(max(sizes, default=1))]
        count = len(labels)
        if (too_few == "error" and min(sizes, default=count) < count) or (
            too_many == "error" and max(sizes, default=count) > count
        ):
            raise RError(
                f"Expected {count} pieces in each element of `{name}`.",
                hint="`too_few` and `too_many` say what to do with the others.",
            )
        for row in rows:
            at = 0 if too_few == "align_end" else len(row)
            row[at:at] = [None] * (count - len(row))
        prefix = "" if names_sep is None else name + names_sep
        added: Columns = [
            (prefix + label, Character.of(row[place] for row in rows))
            for place, label in enumerate(labels)
            if label is not None
        ]
        return added if cols_remove else [*added, (prefix + name, column)]

    return _replaced(ctx, frame, selected_names(ctx, frame, cols), spread)
