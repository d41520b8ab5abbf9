"""Spreading a list column, or delimited text, over new rows or columns."""

import itertools
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from rformula.packages.dplyr.arguments import check_empty, strings_of
from rformula.packages.tidyr.arguments import table_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.building import Columns, tibble_of
from rformula.tidy.casting import can_join, concatenate
from rformula.tidy.cutting import captured_pieces
from rformula.tidy.messages import must_be, tidy_error
from rformula.tidy.selection import selected_names
from rformula.tidy.vectors import single_column
from rformula.tidy.verbs import rebuilt
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
)
from rformula.values.dispatching import items_of, texts_of
from rformula.values.frames import is_frame, row_count, take_column_rows
from rformula.values.frames.tibbles import tibble_like
from rformula.values.text.number_text import counted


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


def _simplified(ctx: Context, cells: list[RValue]) -> RValue:
    """A vector if each cell is one value and their types agree, else a list."""
    if not all(cell is NULL or (isinstance(cell, Atomic) and len(cell) <= 1) for cell in cells):
        return List.of(cells)
    parts: list[Any] = [x.with_attr("names", None) if len(x) else Logical.missing(1) for x in cells]
    return concatenate(ctx, parts or [Logical.missing(0)]) if can_join(parts) else List.of(cells)


@r_function("unnest_wider", snake_case=True)
def unnest_wider(
    ctx: Context, site: CallSite, data: RValue, col: Promise, names_sep: str | None = None
) -> List:
    """A column for each name inside a list column."""
    frame = table_of(site, data)

    def spread(name: str, column: RValue) -> Columns:
        if isinstance(column, List) and is_frame(column):
            found: dict[str, RValue] = dict(column.items())
        else:
            rows = [items_of(ctx, cell).items() for cell in items_of(ctx, column).data]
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


def _longer(ctx: Context, frame: List, spread: dict[str, tuple[Columns, list[int]]]) -> List:
    """``spread`` has what each column becomes, and how many rows each of its cells makes."""
    sizes = {tuple(counts) for _, counts in spread.values()}
    if len(sizes) > 1:
        raise UnsupportedError("rformula needs as many elements in each of a row's columns")
    return _replaced(
        ctx,
        frame,
        list(spread),
        lambda name, _: spread[name][0],
        list(sizes.pop()) if sizes else None,
    )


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
    frame = table_of(site, data)
    if indices_to and indices_include is False:
        raise RError("Can't use `indices_include = FALSE` when `indices_to` is supplied.")

    def spread(name: str) -> tuple[Columns, list[int]]:
        values, indices, sizes = _elements(ctx, frame.get(name) or NULL, keep_empty)
        title = (values_to or name).replace("{col}", name)
        columns: Columns = [(title, values)]
        if (
            indices_to
            or indices_include
            or (isinstance(indices, Character) and indices_include is None)
        ):
            columns.insert(
                0, (indices_to.replace("{col}", name) if indices_to else f"{title}_id", indices)
            )
        return columns, sizes

    return _longer(ctx, frame, {name: spread(name) for name in selected_names(ctx, frame, col)})


def _pieces(ctx: Context, column: RValue, delim: RValue, limit: int = -1) -> list[list[str | None]]:
    if delim.is_object:
        raise UnsupportedError("rformula takes plain text as `delim`", hint="Use separate().")
    if not isinstance(delim, Character) or len(delim) != 1 or not delim.data[0]:
        raise RError("`delim` must be a single string that is not empty.")
    texts = texts_of(ctx, single_column(column, "the text")).data
    return [[None] if text is None else text.split(delim.data[0], limit) for text in texts]


def _elements(ctx: Context, column: RValue, keep_empty: bool) -> tuple[RValue, Vector, list[int]]:
    """The cells' elements end to end, their names or else positions, and each cell's number."""
    if not isinstance(column, List) or is_frame(column):
        return column, Integer.of([1] * row_count(column)), [1] * row_count(column)
    if any(map(is_frame, column.data)):
        raise UnsupportedError("rformula's unnest_longer() takes no frames", hint="Use unnest().")
    rows = [items_of(ctx, cell).items() for cell in column.data]
    blank: list[Any] = [(None, None, NULL)] * keep_empty
    entries: list[list[Any]] = [
        [(at, key or "", x) for at, (key, x) in enumerate(row, 1)] or blank for row in rows
    ]
    places, labels, cells = ([entry[k] for row in entries for entry in row] for k in range(3))
    if not any(isinstance(cell, List) for cell in column.data):
        concatenate(ctx, column.data)  # vectors must agree in type
    values, sizes = _simplified(ctx, cells), [*map(len, entries)]
    if not any(labels):
        return values, Integer.of(places), sizes
    return (
        values.with_attr("names", Character.of(x or "" for x in labels)),
        Character.of(labels),
        sizes,
    )


@r_function("separate_longer_delim")
def separate_longer_delim(
    ctx: Context, site: CallSite, data: RValue, cols: Promise, delim: RValue
) -> List:
    """A row for each piece of the text between delimiters."""
    frame, spread = table_of(site, data), dict[str, tuple[Columns, list[int]]]()
    for name in selected_names(ctx, frame, cols):
        rows = _pieces(ctx, frame.get(name) or NULL, delim)
        spread[name] = [(name, Character.of(itertools.chain(*rows)))], [*map(len, rows)]
    longer = _longer(ctx, frame, spread)
    return rebuilt(frame, longer.items(), row_count(longer))


def _misfits(argument: str, count: int, remedies: str) -> list[str]:
    verb, size = "was" if count == 1 else "were", "short" if argument == "too_few" else "long"
    lines = [
        f"! {counted(count, 'value')} {verb} too {size}.",
        f'ℹ Use `{argument} = "debug"` to diagnose the problem.',
        f"ℹ Use `{argument} = {remedies}` to silence this message.",
    ]
    return lines if count else []


@r_function("separate_wider_delim", snake_case=True, lacks=["names_repair"])
def separate_wider_delim(
    ctx: Context,
    site: CallSite,
    data: RValue,
    cols: Promise,
    delim: RValue,
    dots: LazyDots,
    names: RValue = NULL,
    names_sep: str | None = None,
    too_few: Literal["error", "align_start", "align_end"] = "error",
    too_many: Literal["error", "drop", "merge"] = "error",
    cols_remove: bool = True,
) -> List:
    """A column for each piece of the text between delimiters."""
    check_empty(dots)
    frame = table_of(site, data)
    if names is NULL and names_sep is None:
        raise RError("Must specify at least one of `names` or `names_sep`.")
    if not isinstance(names, Character) and names is not NULL:
        raise must_be("names", "a character vector or `NULL`", names)
    if names.attr("names"):
        raise RError("`names` must be an unnamed character vector.")
    titles = as_character(names).to_list()
    if names is not NULL and not any(titles):
        raise RError("`names` must name at least one column.")

    def spread(name: str, column: RValue) -> Columns:
        rows = _pieces(ctx, column, delim, len(titles) - 1 if too_many == "merge" else -1)
        widths = [len(row) for row in rows if row != [None]]
        labels = titles or [
            str(place + 1) for place in range(max(widths, default=min(len(rows), 1)))
        ]
        count = len(labels)
        problems = [
            *_misfits(
                "too_few",
                sum(x < count for x in widths) * (too_few == "error"),
                '"align_start"/"align_end"',
            ),
            *_misfits(
                "too_many", sum(x > count for x in widths) * (too_many == "error"), '"drop"/"merge"'
            ),
        ]
        if problems:
            raise tidy_error(f"Expected {count} pieces in each element of `{name}`.", *problems)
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


@r_function(
    "separate_wider_position",
    snake_case=True,
    lacks=["names_sep", "names_repair", "too_few", "too_many"],
)
def separate_wider_position(
    ctx: Context,
    site: CallSite,
    data: RValue,
    cols: Promise,
    widths: Integer,
    dots: LazyDots,
    cols_remove: bool = True,
) -> List:
    """A column for each named width; the others are skipped."""
    if not any(widths.names or ()):
        raise RError("`widths` must be a (partially) named integer vector.")
    patterns = Character.of([f".{{{width}}}" for width in widths.data], widths.names)
    return separate_wider_regex(ctx, site, data, cols, patterns, dots, cols_remove)


@r_function("separate_wider_regex", snake_case=True, lacks=["names_sep", "names_repair", "too_few"])
def separate_wider_regex(
    ctx: Context,
    site: CallSite,
    data: RValue,
    cols: Promise,
    patterns: RValue,
    dots: LazyDots,
    cols_remove: bool = True,
) -> List:
    """A column for each named pattern; together the patterns must match the whole text."""
    check_empty(dots)
    frame, texts = table_of(site, data), strings_of(patterns, "patterns")
    labels = as_character(patterns.attr("names") or NULL).to_list()
    if not any(labels):
        raise RError("`patterns` must be a named character vector.")
    whole = "".join(
        f"({x})" if label else f"(?:{x})" for label, x in zip(labels, texts, strict=True)
    )
    kept = [label for label in labels if label]

    def spread(name: str, column: RValue) -> Columns:
        texts = texts_of(ctx, single_column(column, "the text"))
        pieces = captured_pieces(ctx, texts, f"^{whole}$", len(kept))
        if (pieces[0].is_na() & ~texts.is_na()).any():
            raise RError(f"Expected each value of `{name}` to match the pattern, and nothing else.")
        return [*zip(kept, pieces, strict=True), *[(name, column)] * (not cols_remove)]

    return _replaced(ctx, frame, selected_names(ctx, frame, cols), spread)
