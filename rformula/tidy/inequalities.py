"""Joins on ``<``, ``<=``, ``>`` and ``>=``.

The right table is sorted by its equality keys and then by one inequality's column, so that each
left row's candidates are one run. The other inequalities sift those, a block at a time.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.tidy.joining import Keys, Matches, key_matches
from rformula.values import Array, Context, Integer, List
from rformula.values.frames import incomplete_rows
from rformula.values.groups.grouping import group_rows

COMPARISONS = {">=": np.greater_equal, ">": np.greater, "<=": np.less_equal, "<": np.less}
_BLOCK = 1 << 20


class Inequality(NamedTuple):
    left: str
    operator: str
    right: str
    closest: bool


def unequal_pairs(
    ctx: Context, x: List, y: List, equal: Matches, tests: Sequence[Inequality], *, match_na: bool
) -> tuple[Array, Array]:
    """The rows that meet every condition, ordered by left row and then by right row."""
    height = len(equal.left)
    keys = Keys([test.left for test in tests], [test.right for test in tests])
    columns: list[Any] = key_matches(ctx, x, y, keys).columns
    ranks = [group_rows([column], sort=True, collate=False).codes for column in columns]
    gaps = [incomplete_rows([column], len(ranks[0])) for column in columns]
    # NA is comparable only with NA, and NaN with NaN.
    kinds = [np.where(gap, rank, -1) for gap, rank in zip(gaps, ranks, strict=True)]
    parts = [np.concatenate([equal.left, equal.right]), *kinds]
    span = len(ranks[0]) + 1
    floors = group_rows([Integer.of(part) for part in parts]).codes.astype(np.int64) * span
    places = floors + ranks[0]
    order = np.argsort(places[height:], kind="stable")
    ordered, operator = places[height:][order], tests[0].operator
    cuts = np.searchsorted(ordered, places[:height], "right" if operator in (">=", "<") else "left")
    if operator[0] == ">":
        starts, ends = np.searchsorted(ordered, floors[:height]), cuts
    else:
        starts, ends = cuts, np.searchsorted(ordered, floors[:height] + span)
    if len(tests) == 1 and tests[0].closest and len(ordered):
        if operator[0] == ">":
            starts = np.maximum(starts, np.searchsorted(ordered, ordered[ends - 1]))
        else:
            ends = np.minimum(ends, np.searchsorted(ordered, ordered[starts % len(order)], "right"))
    sizes = np.maximum(ends - starts, 0)
    if not match_na:
        sizes[np.any(gaps, axis=0)[:height]] = 0
    found = []
    for rows in np.split(np.arange(height), np.flatnonzero(np.diff(sizes.cumsum() // _BLOCK)) + 1):
        counts = sizes[rows]
        left = np.repeat(rows, counts)
        offsets = np.repeat(starts[rows] - counts.cumsum() + counts, counts)
        found.append(_sifted(left, order[offsets + np.arange(len(left))], height, tests, ranks))
    return np.concatenate([a for a, _ in found]), np.concatenate([b for _, b in found])


def _sifted(
    left: Array, right: Array, height: int, tests: Sequence[Inequality], ranks: Sequence[Array]
) -> tuple[Array, Array]:
    for test, rank in zip(tests, ranks, strict=True):
        kept = COMPARISONS[test.operator](rank[left], rank[right + height])
        left, right = left[kept], right[kept]
    for test, rank in zip(tests, ranks, strict=True):
        if test.closest and len(left):
            distances = np.abs(rank[left] - rank[right + height])
            _, firsts, owners = np.unique(left, return_index=True, return_inverse=True)
            kept = distances == np.minimum.reduceat(distances, firsts)[owners]
            left, right = left[kept], right[kept]
    order = np.lexsort((right, left))
    return left[order], right[order]


def one_match_each(pairs: tuple[Array, Array], *, last: bool) -> tuple[Array, Array]:
    left, right = pairs
    kept = np.flatnonzero(np.diff(left, append=-1) if last else np.diff(left, prepend=-1))
    return left[kept], right[kept]


def with_unmatched(pairs: tuple[Array, Array], equal: Matches, kind: str) -> tuple[Array, Array]:
    """The pairs and the lone rows that this kind of join keeps, whose partner is -1."""
    left, right = pairs
    if kind in ("left", "full"):
        alone = np.setdiff1d(np.arange(len(equal.left)), left)
        places = np.searchsorted(left, alone)
        left, right = np.insert(left, places, alone), np.insert(right, places, -1)
    if kind in ("right", "full"):
        alone = np.setdiff1d(np.arange(len(equal.right)), right)
        left, right = np.append(left, np.full(len(alone), -1)), np.append(right, alone)
    return left, right
