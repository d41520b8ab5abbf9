"""The rows that base R's ``merge`` pairs, in the order in which it gives them.

R promises no order among rows with equal keys, but has one, and seeded work downstream depends
on it: each table's rows go through a Shell sort (Knuth's gaps 1, 4, 13, ...), which is not stable.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rformula.values.base import Array
from rformula.values.coercion import as_character
from rformula.values.factors import is_factor
from rformula.values.groups.grouping import group_rows, join_codes, shared_codes
from rformula.values.groups.ordering import order_rows, sort_key, stable_order
from rformula.values.indexing.extraction import take
from rformula.values.vectors import Character, Vector


class Pairing(NamedTuple):
    left: Array
    right: Array
    left_alone: Array
    right_alone: Array


def pair_rows(left: Vector, right: Vector, unmatchable: Array | None = None) -> Pairing:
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


def joint_key(columns: Sequence[Vector]) -> Character:
    """Several keys as one text, which is how ``merge`` compares and sorts them."""
    groups = group_rows(columns)
    parts = [as_character(take(column, groups.first)).data.tolist() for column in columns]
    texts = ["\r".join("NA" if x is None else x for x in row) for row in zip(*parts, strict=True)]
    return Character(Character.of(texts).data[groups.codes])


def key_order(key: Vector, rows: Array) -> Array:
    """The order of these rows by their key; a factor goes by its labels."""
    key = as_character(key) if is_factor(key) else key
    if isinstance(key, Character) and not key.is_na().any():
        return stable_order(sort_key(key)[rows])
    return order_rows([key.like(key.data[rows])])
