"""Cutting columns of text apart, and pasting them together."""

import itertools
from typing import Literal

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.runtime.conversion import first_of
from rformula.tidy.quosures import capture
from rformula.tidy.selection import selected_names
from rformula.tidy.verbs import pulled_name, rebuilt
from rformula.values import (
    NULL,
    Character,
    Context,
    List,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_integer,
    as_list,
)
from rformula.values.frames import column_names, row_count, take_column_rows, with_columns
from rformula.values.frames.tibbles import regrouped, tibble_like

_NOT_ALPHANUMERIC = "[^[:alnum:]]+"


def name_given(ctx: Context, argument: Promise | None, default: str) -> str:
    """The name of a new column, written bare or as a string."""
    expr = capture(ctx, argument).expr if argument else Symbol(default)
    if not isinstance(expr, Symbol | Character):
        raise RError("Can't convert to a symbol.")
    return str(as_character(expr).data[0])


def converted(ctx: Context, column: RValue) -> RValue:
    return ctx.call("type.convert", ctx.call("as.character", column), **{"as.is": True})


def _split(
    ctx: Context, texts: Character, pattern: str, limit: int | None = None
) -> list[list[str | None]]:
    """Each text's pieces; unlike strsplit(), a last empty piece counts."""
    known = Character(np.where(texts.is_na(), "", texts.data))
    found = as_list(ctx.call("gregexpr", pattern, known, perl=True))
    rows: list[list[str | None]] = []
    for text, starts in zip(texts.data, found.data, strict=True):
        cuts = [
            (a - 1, a - 1 + n)
            for a, n in zip(starts.to_list(), starts.attr("match.length").to_list(), strict=True)
            if a > 0
        ][:limit]
        edges = [0, *(edge for cut in cuts for edge in cut), None]
        rows.append(
            [None]
            if text is None
            else [text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)]
        )
    return rows


def _listed_rows(rows: list[int]) -> str:
    shown = ", ".join(str(row + 1) for row in rows[:20])
    return f"{len(rows)} rows [{shown}{', ...' * (len(rows) > 20)}]."


def split_pieces(
    ctx: Context, texts: Character, sep: Vector, count: int, extra: str = "warn", fill: str = "warn"
) -> list[Character]:
    """The texts cut into that many columns, at a pattern or at positions."""
    if isinstance(sep, Number):
        edges = [0, *as_integer(sep).to_list(), None]
        if len(edges) != count + 1:
            raise RError("The length of `sep` must be one less than `into`.")
        return [
            Character.of(x and x[a:b] for x in texts.data) for a, b in itertools.pairwise(edges)
        ]
    rows = _split(
        ctx, texts, first_of(as_character(sep), "sep"), count - 1 if extra == "merge" else None
    )
    long = [place for place, row in enumerate(rows) if len(row) > count]
    short = [place for place, row in enumerate(rows) if len(row) < count and row != [None]]
    if long and extra == "warn":
        ctx.warn(
            f"Expected {count} pieces. Additional pieces discarded in {_listed_rows(long)}", NULL
        )
    if short and fill == "warn":
        ctx.warn(
            f"Expected {count} pieces. Missing pieces filled with `NA` in {_listed_rows(short)}",
            NULL,
        )
    for place, row in enumerate(rows):
        padding: list[str | None] = [None] * (count - len(row))
        rows[place] = padding + row if fill == "left" else row + padding
    return [Character.of(row[place] for row in rows) for place in range(count)]


def captured_pieces(ctx: Context, texts: Character, pattern: str, count: int) -> list[Character]:
    """A column for each group of the pattern."""
    found = as_list(
        ctx.call("regmatches", texts, ctx.call("regexec", pattern, texts, perl=True))
    ).data
    if wrong := [len(row) - 1 for row in found if len(row) not in (0, count + 1)]:
        raise RError(f"`regex` should define {count} groups; {wrong[0]} found.")
    return [
        Character.of(row.data[place + 1] if len(row) else None for row in found)
        for place in range(count)
    ]


def _replaced(
    ctx: Context,
    frame: List,
    name: str,
    into: list[str],
    pieces: list[Character],
    remove: bool,
    convert: bool,
) -> List:
    added = [
        (label, converted(ctx, x) if convert else x)
        for label, x in zip(into, pieces, strict=True)
        if label is not None
    ]
    columns: list[tuple[str, RValue]] = []
    for label, column in frame.items():
        if label not in into and not (remove and label == name):
            columns.append((label, column))
        columns += added * (label == name)
    return regrouped(with_columns(frame, columns))


def _texts(ctx: Context, frame: List, name: str) -> Character:
    return as_character(ctx.call("as.character", frame.get(name)))


@r_function("separate")
def separate(
    ctx: Context,
    site: CallSite,
    data: RValue,
    col: Promise,
    into: list[str],
    sep: Vector | None = None,
    remove: bool = True,
    convert: bool = False,
    extra: Literal["warn", "drop", "merge"] = "warn",
    fill: Literal["warn", "right", "left"] = "warn",
) -> List:
    """Cut one column of text into several."""
    frame = data_of(site, data)
    name = pulled_name(ctx, frame, col)
    pieces = split_pieces(
        ctx,
        _texts(ctx, frame, name),
        sep or Character.of([_NOT_ALPHANUMERIC]),
        len(into),
        extra,
        fill,
    )
    return _replaced(ctx, frame, name, into, pieces, remove, convert)


@r_function("extract")
def extract(
    ctx: Context,
    site: CallSite,
    data: RValue,
    col: Promise,
    into: list[str],
    regex: str = "([[:alnum:]]+)",
    remove: bool = True,
    convert: bool = False,
) -> List:
    """A column for each group of a regular expression."""
    frame = data_of(site, data)
    name = pulled_name(ctx, frame, col)
    pieces = captured_pieces(ctx, _texts(ctx, frame, name), regex, len(into))
    return _replaced(ctx, frame, name, into, pieces, remove, convert)


@r_function("separate_rows")
def separate_rows(
    ctx: Context,
    site: CallSite,
    data: RValue,
    dots: LazyDots,
    sep: str = "[^[:alnum:].]+",
    convert: bool = False,
) -> List:
    """A row for each piece of the text."""
    frame = data_of(site, data)
    pieces = {
        name: _split(ctx, _texts(ctx, frame, name), sep)
        for name in selected_names(ctx, frame, *dots)
    }
    sizes = {tuple(map(len, rows)) for rows in pieces.values()}
    if len(sizes) != 1:
        raise RError("The columns must be cut into the same number of pieces in each row.")
    rows = np.repeat(np.arange(row_count(frame)), sizes.pop())
    columns = {name: take_column_rows(column, rows) for name, column in frame.items()}
    for name, cut in pieces.items():
        texts = Character.of(piece for row in cut for piece in row)
        columns[name] = converted(ctx, texts) if convert else texts
    return rebuilt(tibble_like(frame), columns.items(), len(rows))


@r_function("unite")
def unite(
    ctx: Context,
    site: CallSite,
    data: RValue,
    col: Promise,
    dots: LazyDots,
    sep: str = "_",
    remove: bool = True,
    na_rm: bool = False,
) -> List:
    """Paste several columns into one."""
    frame, label = data_of(site, data), name_given(ctx, col, "")
    names = selected_names(ctx, frame, *dots) if len(dots) else column_names(frame)
    rows = zip(*(_texts(ctx, frame, name).data for name in names), strict=True)
    united = Character.of(
        sep.join("NA" if x is None else x for x in row if x is not None or not na_rm)
        for row in rows
    )
    if not names:
        raise RError("`...` must select at least one column.")
    first = min(names, key=column_names(frame).index)
    columns: list[tuple[str, RValue]] = []
    for name, column in frame.items():
        columns += [(label, united)] * (name == first)
        columns += [(name, column)] * (name != label and not (remove and name in names))
    return regrouped(with_columns(frame, columns))
