"""Cutting columns of text apart, and pasting them together."""

from typing import Literal

import numpy as np

from rformula.packages.dplyr.arguments import columns_in, strings_of
from rformula.packages.tidyr.arguments import converted, name_given, table_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.cutting import captured_pieces, split_pieces, split_rows
from rformula.tidy.vectors import is_unspecified, single_column, unspecified
from rformula.tidy.verbs import pulled_name, rebuilt
from rformula.values import (
    NULL,
    Character,
    Context,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
)
from rformula.values.dispatching import texts_of
from rformula.values.factors import is_factor
from rformula.values.frames import column_names, row_count, take_column_rows, with_columns
from rformula.values.frames.tibbles import regrouped, tibble_like

_NOT_ALPHANUMERIC = "[^[:alnum:]]+"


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
    if len(dict(added)) < len(added):
        raise UnsupportedError("rformula takes each name once in `into`")
    columns: list[tuple[str, RValue]] = []
    for label, column in frame.items():
        if label not in into and not (remove and label == name):
            columns.append((label, column))
        columns += added * (label == name)
    return regrouped(with_columns(frame, columns))


def _texts(ctx: Context, frame: List, name: str) -> Character:
    return texts_of(ctx, single_column(frame.get(name) or NULL, f"`{name}`"))


@r_function("separate")
def separate(
    ctx: Context,
    site: CallSite,
    data: RValue,
    col: Promise,
    into: RValue,
    sep: Vector | None = None,
    remove: bool = True,
    convert: bool = False,
    extra: Literal["warn", "drop", "merge"] = "warn",
    fill: Literal["warn", "right", "left"] = "warn",
) -> List:
    """Cut one column of text into several."""
    frame = table_of(site, data)
    name, titles = pulled_name(ctx, frame, col), strings_of(into, "into")
    pieces = split_pieces(
        ctx,
        _texts(ctx, frame, name),
        sep or Character.of([_NOT_ALPHANUMERIC]),
        len(titles),
        extra,
        fill,
    )
    return _replaced(ctx, frame, name, titles, pieces, remove, convert)


@r_function("extract")
def extract(
    ctx: Context,
    site: CallSite,
    data: RValue,
    col: Promise,
    into: RValue,
    regex: str = "([[:alnum:]]+)",
    remove: bool = True,
    convert: bool = False,
) -> List:
    """A column for each group of a regular expression."""
    frame = table_of(site, data)
    name, titles = pulled_name(ctx, frame, col), strings_of(into, "into")
    pieces = captured_pieces(ctx, _texts(ctx, frame, name), regex, len(titles))
    return _replaced(ctx, frame, name, titles, pieces, remove, convert)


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
    frame = table_of(site, data)
    pieces, whole = {}, []
    for name in columns_in(ctx, frame, dots):
        column = single_column(frame.get(name) or NULL, f"`{name}`")
        pieces[name] = split_rows(ctx, texts_of(ctx, column), sep)
        if (
            not isinstance(column, Character)
            and not is_factor(column)
            and not is_unspecified(column)
        ):
            if column.is_object or column.is_na().any() or {*map(len, pieces[name])} - {1}:
                raise UnsupportedError(f"rformula does not split `{name}`, which is not text")
            whole.append(name)
    sizes = np.ones(row_count(frame), np.intp)
    for cut in pieces.values():
        own = np.array([*map(len, cut)], np.intp)
        if ((own != sizes) & (own > 1) & (sizes > 1)).any():
            raise RError("The columns must be cut into the same number of pieces in each row.")
        sizes = np.maximum(sizes, own)
    rows = np.repeat(np.arange(row_count(frame)), sizes)
    columns = {name: take_column_rows(column, rows) for name, column in frame.items()}
    for name, cut in pieces.items():
        if name not in whole:
            texts = Character.of(
                x for row, n in zip(cut, sizes.tolist(), strict=True) for x in row * (n // len(row))
            )
            columns[name] = converted(ctx, texts) if convert else texts if cut else unspecified()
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
    frame, label = table_of(site, data), name_given(ctx, col, "")
    names = columns_in(ctx, frame, dots) if len(dots) else column_names(frame)
    if not names:
        return with_columns(
            frame, dict(frame.items()) | {label: Character.of([""] * row_count(frame))}
        )
    rows = zip(*(_texts(ctx, frame, name).data for name in names), strict=True)
    united = Character.of(
        sep.join("NA" if x is None else x for x in row if x is not None or not na_rm)
        for row in rows
    )
    first = min(names, key=column_names(frame).index)
    columns: list[tuple[str, RValue]] = []
    for name, column in frame.items():
        columns += [(label, united)] * (name == first)
        columns += [(name, column)] * (name != label and not (remove and name in names))
    return regrouped(with_columns(frame, columns))
