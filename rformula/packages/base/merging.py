"""``merge``."""

import numpy as np

from rformula.packages.base.frame_construction import as_piece
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_integer,
)
from rformula.values.dispatching import given
from rformula.values.factors import is_factor
from rformula.values.frames import column_names, is_frame, row_count, row_labels
from rformula.values.frames.construction import piece
from rformula.values.frames.merging import Columns, Side, merged_columns


def _key_positions(frame: List, by: RValue) -> list[int]:
    """The key columns' positions; -1 is the row names."""
    names = column_names(frame)
    by = as_character(by) if is_factor(by) else by
    if isinstance(by, Logical):
        if len(by) != len(frame):
            raise RError("'by' must match number of columns")
        return list(np.flatnonzero(by.is_true()).tolist())
    if isinstance(by, Character):
        known = ["row.names", *names]
        wanted = ["row.names" if name == "0" and "0" not in names else name for name in by.data]
        if bad := [name for name in wanted if known.count(name) != 1]:
            what = "uniquely valid columns" if bad[1:] else "a uniquely valid column"
            raise RError(f"'by' must specify {what}", hint=f"The key is '{bad[0]}'.")
        return list(dict.fromkeys(known.index(name) - 1 for name in wanted))
    if isinstance(by, List):
        raise RError("'by' must specify one or more columns as numbers, names or logical")
    positions = as_integer(by).data
    if ((positions < 0) | (positions > len(frame))).any():
        raise RError("'by' must match numbers of columns")
    return list(dict.fromkeys((positions - 1).tolist()))


def _keys_and_others(frame: List, by: RValue) -> tuple[Columns, Columns]:
    positions, columns = _key_positions(frame, by), frame.items()
    labels = row_labels(frame) if -1 in positions else NULL
    keys = [("Row.names", labels) if place < 0 else columns[place] for place in positions]
    return keys, [pair for place, pair in enumerate(columns) if place not in positions]


def _suffixes(argument: Promise | None) -> list[str]:
    texts = given(argument) or Character.of([".x", ".y"])
    if texts is NULL or is_factor(texts):
        raise UnsupportedError("rformula's merge() takes text as 'suffixes'")
    return ["NA" if text is None else text for text in (*as_character(texts).data, None, None)]


def _merged_names(
    ctx: Context, keys: Columns, left: Columns, right: Columns, suffixes: list[str], no_dups: bool
) -> list[str]:
    key_names, left_names, right_names = ([name for name, _ in x] for x in (keys, left, right))
    shared = set(left_names) & set(right_names)
    clashing = shared | set(key_names) if no_dups else shared
    names = [
        *key_names,
        *(name + suffixes[0] * (name in shared) for name in left_names),
        *(name + suffixes[1] * (name in clashing) for name in right_names),
    ]
    if repeated := [f"‘{name}’" for place, name in enumerate(names) if name in names[:place]]:
        subject = f"names {', '.join(repeated)} are" if repeated[1:] else f"name {repeated[0]} is"
        ctx.warn(f"column {subject} duplicated in the result")
    return names


@r_function("merge", generic=True)
@r_function("merge.data.frame")
def merge(
    ctx: Context,
    x: RValue,
    y: RValue,
    by: Promise | None = None,
    by_x: Promise | None = None,
    by_y: Promise | None = None,
    all: bool = False,
    all_x: bool | None = None,
    all_y: bool | None = None,
    sort: bool = True,
    suffixes: Promise | None = None,
    no_dups: bool = True,
    incomparables: Vector | None = None,
    *,
    _: Unread,
) -> List:
    """Join two data frames on their shared columns, or on ``by``."""
    left, right = _plain_frame(ctx, x, "x"), _plain_frame(ctx, y, "y")
    shared = Character.of([name for name in column_names(left) if name in column_names(right)])
    both = by.force() if by else shared
    left_keys, left_others = _keys_and_others(left, by_x.force() if by_x else both)
    right_keys, right_others = _keys_and_others(right, by_y.force() if by_y else both)
    if len(left_keys) != len(right_keys):
        raise RError("'by.x' and 'by.y' specify different numbers of columns")
    names = _merged_names(ctx, left_keys, left_others, right_others, _suffixes(suffixes), no_dups)
    ours = Side(left_keys, left_others, row_count(left), all if all_x is None else all_x)
    theirs = Side(right_keys, right_others, row_count(right), all if all_y is None else all_y)
    columns, count = merged_columns(ctx, ours, theirs, incomparables, sort)
    return piece(columns, names, count)


def _plain_frame(ctx: Context, value: RValue, name: str) -> List:
    if is_frame(value):
        return value
    converted = ctx.call("as.data.frame", Promise.evaluated(Symbol(name), value))
    return as_piece(ctx, converted)
