"""``merge``."""

from typing import Any

import numpy as np

from rformula.packages.base.frame_construction import as_piece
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
    Vector,
    as_character,
    as_integer,
)
from rformula.values.factors import is_factor
from rformula.values.frames import (
    column_names,
    is_frame,
    row_count,
    row_labels,
    take_column_rows,
)
from rformula.values.frames.binding import stack_column
from rformula.values.frames.construction import grid_codes, piece
from rformula.values.frames.merging import Pairing, joint_key, key_order, pair_rows
from rformula.values.groups.grouping import match
from rformula.values.groups.ordering import order_rows


def _key_positions(frame: List, by: RValue) -> list[int]:
    """The key columns' positions; -1 is the row names."""
    names = column_names(frame)
    if isinstance(by, Logical):
        if len(by) != len(frame):
            raise RError("'by' must match number of columns")
        return list(np.flatnonzero(by.is_true()).tolist())
    if isinstance(by, Character):
        known = ["row.names", *names]
        wanted = ["row.names" if name == "0" and "0" not in names else name for name in by.data]
        if bad := [name for name in wanted if known.count(name) != 1]:
            what = "uniquely valid columns" if bad[1:] else "a uniquely valid column"
            raise RError(
                f"'by' must specify {what}",
                hint=f"The key is '{bad[0]}'.",
            )
        return list(dict.fromkeys(known.index(name) - 1 for name in wanted))
    positions = as_integer(by).data
    if ((positions < 0) | (positions > len(frame))).any():
        raise RError("'by' must match numbers of columns")
    return list(dict.fromkeys((positions - 1).tolist()))


Columns = list[tuple[str, Any]]


def _keys_and_others(frame: List, by: RValue) -> tuple[Columns, Columns]:
    positions, columns = _key_positions(frame, by), frame.items()
    labels = row_labels(frame) if -1 in positions else NULL
    keys = [("Row.names", labels) if place < 0 else columns[place] for place in positions]
    return keys, [pair for place, pair in enumerate(columns) if place not in positions]


def _comparable_keys(ctx: Context, left: Columns, right: Columns) -> tuple[Vector, Vector]:
    """One key for each row of either table."""
    if len(left) == 1:
        ours, theirs = left[0][1], right[0][1]
        if ours.classes != theirs.classes and Character in (type(ours), type(theirs)):
            return as_character(ctx.call("as.character", ours)), as_character(
                ctx.call("as.character", theirs)
            )
        return ours, theirs
    stacked: list[Any] = [
        stack_column(ctx, [ours, theirs], ours)
        for (_, ours), (_, theirs) in zip(left, right, strict=True)
    ]
    key = joint_key(
        [
            x if is_factor(x) or not x.is_object else as_character(ctx.call("as.character", x))
            for x in stacked
        ]
    )
    return Character(key.data[: len(left[0][1])]), Character(key.data[len(left[0][1]) :])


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
    suffixes: list[str] | None = None,
    no_dups: bool = True,
    incomparables: Vector | None = None,
) -> List:
    """Join two data frames on their shared columns, or on ``by``."""
    left, right = _plain_frame(ctx, x, "x"), _plain_frame(ctx, y, "y")
    shared = Character.of([name for name in column_names(left) if name in column_names(right)])
    both = by.force() if by else shared
    left_keys, left_others = _keys_and_others(left, by_x.force() if by_x else both)
    right_keys, right_others = _keys_and_others(right, by_y.force() if by_y else both)
    if len(left_keys) != len(right_keys):
        raise RError("'by.x' and 'by.y' specify different numbers of columns")
    if suffixes is not None and len(suffixes) < 2:
        raise RError("'suffixes' must have two elements")
    names = _merged_names(
        ctx, left_keys, left_others, right_others, suffixes or [".x", ".y"], no_dups
    )
    keep = (all if all_x is None else all_x, all if all_y is None else all_y)
    if left_keys:
        pairs = _pairs(ctx, left_keys, right_keys, incomparables, keep, sort)
    else:
        nothing = np.empty(0, np.intp)
        ours, theirs = grid_codes([row_count(left), row_count(right)])
        pairs = Pairing(ours, theirs, nothing, nothing)
    left_rows = np.concatenate([pairs.left, pairs.left_alone])
    keys: list[Any] = [take_column_rows(key, left_rows) for _, key in left_keys]
    if len(pairs.right_alone):
        added = [take_column_rows(key, pairs.right_alone) for _, key in right_keys]
        keys = [
            stack_column(ctx, [ours, theirs], ours) if len(ours) else theirs
            for ours, theirs in zip(keys, added, strict=True)
        ]
    left_rows = np.concatenate([left_rows, np.full(len(pairs.right_alone), -1)])
    right_rows = np.concatenate(
        [pairs.right, np.full(len(pairs.left_alone), -1), pairs.right_alone]
    )
    if sort and len(pairs.left_alone) + len(pairs.right_alone):
        order = order_rows(keys)
        keys = [take_column_rows(key, order) for key in keys]
        left_rows, right_rows = left_rows[order], right_rows[order]
    columns = [
        *keys,
        *(take_column_rows(column, left_rows) for _, column in left_others),
        *(take_column_rows(column, right_rows) for _, column in right_others),
    ]
    return piece(columns, names, len(left_rows))


def _plain_frame(ctx: Context, value: RValue, name: str) -> List:
    if is_frame(value):
        return value
    converted = ctx.call("as.data.frame", Promise.evaluated(Symbol(name), value))
    return as_piece(ctx, converted)


def _pairs(
    ctx: Context,
    left: Columns,
    right: Columns,
    incomparables: Vector | None,
    keep: tuple[bool, bool],
    sort: bool,
) -> Pairing:
    if incomparables is not None and len(left) > 1:
        raise RError("'incomparables' is supported only for merging on a single column")
    ours, theirs = _comparable_keys(ctx, left, right)
    pairs = pair_rows(ours, theirs, match(ours, incomparables) >= 0 if incomparables else None)
    left_alone, right_alone = (
        rows if kept else rows[:0] for rows, kept in zip(pairs[2:], keep, strict=True)
    )
    if not sort or len(left_alone) + len(right_alone):
        return Pairing(pairs.left, pairs.right, left_alone, right_alone)
    order = key_order(ours, pairs.left)
    return Pairing(pairs.left[order], pairs.right[order], left_alone, right_alone)
