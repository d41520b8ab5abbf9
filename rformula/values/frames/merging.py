"""The rows that base R's ``merge`` pairs, in the order in which it gives them.

R promises no order among rows with equal keys, but has one, and seeded work downstream depends
on it: each table's rows go through a Shell sort (Knuth's gaps 1, 4, 13, ...), which is not stable.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.values import Context, RError, RValue
from rformula.values.base import Array
from rformula.values.coercion import as_character
from rformula.values.dispatching import texts_of
from rformula.values.factors import is_factor
from rformula.values.frames import take_column_rows
from rformula.values.frames.binding import stack_column
from rformula.values.frames.construction import grid_codes
from rformula.values.groups.grouping import group_rows, join_codes, match, shared_codes
from rformula.values.groups.ordering import order_rows, sort_key, stable_order
from rformula.values.indexing.extraction import take
from rformula.values.vectors import Character, Vector

Columns = list[tuple[str, Any]]


class Side(NamedTuple):
    keys: Columns
    others: Columns
    height: int
    keeps_unmatched: bool


class Pairing(NamedTuple):
    left: Array
    right: Array
    left_alone: Array
    right_alone: Array


def _pair_rows(left: Vector, right: Vector, unmatchable: Array | None = None) -> Pairing:
    """Pairs come in the order in which their keys first appear on the left."""
    left_codes, right_codes, count = shared_codes([left], [right])
    keys = np.zeros(count, np.int64)
    keys[left_codes[::-1]] = np.arange(len(left_codes), 0, -1)
    keys[np.bincount(right_codes, minlength=count) == 0] = 0
    if unmatchable is not None:
        keys[left_codes[unmatchable]] = 0
    sides = []
    for codes in (left_codes, right_codes):
        order = _shell_order(keys[codes])
        alone = int(np.count_nonzero(keys[codes] == 0))
        sides.append((order[:alone], order[alone:]))
    (left_alone, left_rows), (right_alone, right_rows) = sides
    pairs = join_codes(left_codes[left_rows], right_codes[right_rows], count)
    return Pairing(left_rows[pairs[0]], right_rows[pairs[1]], left_alone, right_alone)


def _shell_order(keys: Array) -> Array:
    """Each pass sorts every gap-th element stably, so it is one sort of a matrix's rows."""
    length = len(keys)
    if not length or np.bincount(keys).max() == 1:
        return stable_order(keys)
    gap = 1
    while gap <= length // 9:
        gap = 3 * gap + 1
    order = np.arange(length)
    while gap:
        packed = np.full(-(-length // gap) * gap, np.iinfo(np.int64).max)
        packed[:length] = keys[order] << 32 | np.arange(length)
        chains = np.ascontiguousarray(packed.reshape(-1, gap).T)
        chains.sort()
        order = order[chains.T.ravel()[:length] & 0xFFFFFFFF]
        gap //= 3
    return order


def _joint_key(columns: Sequence[Vector]) -> Character:
    """Several keys as one text, which is how ``merge`` compares and sorts them."""
    groups = group_rows(columns)
    parts = [as_character(take(column, groups.first)).data.tolist() for column in columns]
    texts = ["\r".join("NA" if x is None else x for x in row) for row in zip(*parts, strict=True)]
    return Character(Character.of(texts).data[groups.codes])


def _key_order(key: Vector, rows: Array) -> Array:
    """The order of these rows by their key; a factor goes by its labels."""
    key = as_character(key) if is_factor(key) else key
    if isinstance(key, Character) and not key.is_na().any():
        return stable_order(sort_key(key)[rows])
    return order_rows([key.like(key.data[rows])])


def _comparable_keys(ctx: Context, left: Columns, right: Columns) -> tuple[Vector, Vector]:
    """One key for each row of either table."""
    if len(left) == 1:
        ours, theirs = left[0][1], right[0][1]
        if ours.classes != theirs.classes and Character in (type(ours), type(theirs)):
            return texts_of(ctx, ours), texts_of(ctx, theirs)
        return ours, theirs
    stacked: list[Any] = [
        stack_column(ctx, [ours, theirs], ours)
        for (_, ours), (_, theirs) in zip(left, right, strict=True)
    ]
    key = _joint_key([x if is_factor(x) or not x.is_object else texts_of(ctx, x) for x in stacked])
    return Character(key.data[: len(left[0][1])]), Character(key.data[len(left[0][1]) :])


def _pairs(
    ctx: Context, left: Side, right: Side, incomparables: Vector | None, sort: bool
) -> Pairing:
    if not left.keys:
        ours, theirs = grid_codes([left.height, right.height])
        return Pairing(ours, theirs, ours[:0], ours[:0])
    if incomparables is not None and len(left.keys) > 1:
        raise RError("'incomparables' is supported only for merging on a single column")
    key, other = _comparable_keys(ctx, left.keys, right.keys)
    pairs = _pair_rows(key, other, match(key, incomparables) >= 0 if incomparables else None)
    left_alone = pairs.left_alone if left.keeps_unmatched else pairs.left[:0]
    right_alone = pairs.right_alone if right.keeps_unmatched else pairs.left[:0]
    if not sort or len(left_alone) + len(right_alone):
        return Pairing(pairs.left, pairs.right, left_alone, right_alone)
    order = _key_order(key, pairs.left)
    return Pairing(pairs.left[order], pairs.right[order], left_alone, right_alone)


def merged_columns(
    ctx: Context, left: Side, right: Side, incomparables: Vector | None, sort: bool
) -> tuple[list[RValue], int]:
    """The keys and then each side's other columns, and their height."""
    pairs = _pairs(ctx, left, right, incomparables, sort)
    left_rows = np.concatenate([pairs.left, pairs.left_alone])
    keys: list[Any] = [take_column_rows(key, left_rows) for _, key in left.keys]
    if len(pairs.right_alone):
        added = [take_column_rows(key, pairs.right_alone) for _, key in right.keys]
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
        *(take_column_rows(column, left_rows) for _, column in left.others),
        *(take_column_rows(column, right_rows) for _, column in right.others),
    ]
    return columns, len(left_rows)
