"""Which elements or rows are equal: behind unique, match, table, split, merge and dplyr.

Everything rests on `group_rows`, which numbers the distinct keys. NA equals NA and NaN equals
NaN, but not each other. Positions and codes are zero-based.
"""

import math
import sys
from collections.abc import Hashable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from rformula.values.base import Array, RValue
from rformula.values.coercion import as_character, coerce, common_type
from rformula.values.factors import is_factor
from rformula.values.frames import is_broken_down_time, is_frame, recycle_column, row_count
from rformula.values.groups.ordering import order_rows, stable_order
from rformula.values.language import Call
from rformula.values.text.shared_strings import shared_objects
from rformula.values.vectors import Character, Complex, Double, List, Number, Vector, is_na_real

_FEW = 64
_WORTH_IMPORTING_PANDAS = 3_000_000
_WORTH_CALLING_PANDAS = 2_000


class Groups(NamedTuple):
    codes: Array
    """For each row, the number of its group."""
    first: Array
    """For each group, its first row."""

    @property
    def size(self) -> int:
        """The number of groups."""
        return len(self.first)

    def sizes(self) -> Array:
        return np.bincount(self.codes, minlength=self.size)

    def rows(self) -> list[Array]:
        return rows_by_code(self.codes, self.size)


def rows_by_code(codes: Array, count: int) -> list[Array]:
    """The rows of each of ``count`` groups, in order. Rows with the code -1 are left out."""
    order = stable_order(codes)
    ends = np.cumsum(np.bincount(codes + 1, minlength=count + 1)).tolist()
    return [order[ends[code] : ends[code + 1]] for code in range(count)]


def group_rows(columns: Sequence[Vector], *, sort: bool = False, collate: bool = True) -> Groups:
    """Groups of rows that agree in all columns (at least one; each may be a matrix or frame).

    They are numbered as they first appear, or with ``sort`` by their keys, NA last.
    """
    flat = [part for column in columns for part in plain_columns(column)]
    codes, count = _row_codes(flat)
    first = _first_rows(codes, count)
    used = (first < len(codes)).nonzero()[0]
    order = used[first[used].argsort()]
    if sort:
        keys = [key.like(key.data[first[order]]) for key in flat if not isinstance(key, List)]
        order = order[order_rows(keys, collate=collate)] if keys else order
    renumbered = np.empty(count, np.intp)
    renumbered[order] = np.arange(len(order))
    return Groups(renumbered.take(codes), first[order])


def _row_codes(flat: Sequence[Vector]) -> tuple[Array, int]:
    codes, count = _codes(_hashable(flat[0]))
    for column in flat[1:]:
        more, extent = _codes(_hashable(column))
        codes, count = codes.astype(np.int64, copy=False) * extent, count * extent
        codes += more
        if count > len(codes):
            codes, count = _codes(codes)
    return codes, count


def _first_rows(codes: Array, count: int) -> Array:
    """Where each code first occurs, or the length. A few codes all show up near the start."""
    first = np.full(count, len(codes))
    for end in (min(20 * count, len(codes)), len(codes)):
        first[codes[:end][::-1]] = np.arange(end - 1, -1, -1)
        if end == len(codes) or first.max() < end:
            break
    return first


def plain_columns(column: Vector) -> list[Vector]:
    """A frame or matrix as its columns; any other vector as itself."""
    if is_broken_down_time(column):  # year, month, day, hour, minute and second
        return [recycle_column(field, row_count(column)) for field in column.data[5::-1]]  # type: ignore[misc]
    if is_frame(column):
        return [part for inner in column.data for part in plain_columns(inner)]
    if len(column.dim or ()) < 2 or not len(column):
        return [column] if len(column) else [column.bare()]
    return [column.like(part) for part in column.data.reshape(-1, row_count(column))]


def _hashable(vector: Vector) -> Array:
    """An integer or object array whose elements are equal where the vector's are."""
    if isinstance(vector, Double):
        data = vector.data + 0.0  # the two zeros are one key
        bits = data.view(np.int64)
        if (missing := np.isnan(data)).any():
            bits[missing] = np.where(is_na_real(data[missing]), -1, -2)
        return bits
    if isinstance(vector, List):
        return np.fromiter(map(_fingerprint, vector.data), object, len(vector))
    if isinstance(vector, Complex):
        return np.where(vector.is_na(), np.array(None), vector.data.astype(object))
    return vector.data


def _fingerprint(value: RValue) -> Hashable:
    content: Hashable = id(value)
    if isinstance(value, List):
        parts = [_fingerprint(item) for item in value.data]  # map would use the C stack
        content = tuple(parts)
    elif isinstance(value, Vector):
        content = tuple(_hashable(value).tolist())
    elif isinstance(value, Call):
        content = _fingerprint(value.as_list())
    attributes = value.attributes or {}
    described = frozenset((name, _fingerprint(item)) for name, item in attributes.items())
    return value.type_name, content, described


def _codes(keys: Array) -> tuple[Array, int]:
    """Equal codes for equal keys, and a bound on them of at most a few times their number."""
    fewer, places = shared_objects(keys) if keys.dtype == object else (keys, None)
    codes, count = _hashed_codes(fewer)
    if places is None:
        return codes, count
    numbers = np.cumsum(np.bincount(codes, minlength=count) > 0)
    return (numbers - 1).take(codes).take(places), int(numbers[-1])


def _hashed_codes(keys: Array) -> tuple[Array, int]:
    length = len(keys)
    if length > _FEW and keys.dtype != object and (narrow := _narrow_codes(keys)):
        return narrow
    if length > (_WORTH_CALLING_PANDAS if "pandas" in sys.modules else _WORTH_IMPORTING_PANDAS):
        import pandas

        codes, distinct = pandas.factorize(keys)
        return codes + 1, len(distinct) + 1
    if length > _FEW and keys.dtype != object:
        distinct, codes = np.unique(keys, return_inverse=True)
        return codes, len(distinct)
    first_seen = map(dict[Hashable, int]().setdefault, keys.tolist(), range(length))
    return np.fromiter(first_seen, np.intp, length), length


def _narrow_codes(keys: Array) -> tuple[Array, int] | None:
    """Integers in a narrow range are their own codes; the lowest, maybe an NA, may lie apart."""
    low, high = int(keys.min()), int(keys.max())
    if high - low <= 2 * len(keys):
        return np.subtract(keys, low, dtype=np.intp), high - low + 1
    if keys.dtype == np.int32:
        low = int(keys[keys != low].min()) - 1
        if high - low <= 2 * len(keys):
            return np.maximum(keys, low).astype(np.intp) - low, high - low + 1
    return None


def duplicated_rows(columns: Sequence[Vector], *, from_last: bool = False) -> Array:
    """Where a row repeats an earlier one, or with ``from_last`` a later one."""
    codes, count = _row_codes([part for column in columns for part in plain_columns(column)])
    step = -1 if from_last else 1
    repeated = np.ones(len(codes) + 1, bool)  # the last place takes the codes that never occur
    repeated[_first_rows(codes[::step], count)] = False
    return repeated[:-1][::step].copy()


def _stacked(left: Vector, right: Vector) -> Vector:
    """Both in one vector of a common type, with factors as their labels."""
    sides: list[Any] = [as_character(x) if is_factor(x) else x for x in (left, right)]
    kind = common_type(sides)
    return kind(np.concatenate([coerce(side, kind).data for side in sides]))


def shared_codes(left: Sequence[Vector], right: Sequence[Vector]) -> tuple[Array, Array, int]:
    """Codes for the rows of two tables, equal where the keys are, and a bound on the codes."""
    stacked = [_stacked(*pair) for pair in zip(left, right, strict=True)]
    if len(stacked) == 1:
        codes, count = _codes(_hashable(stacked[0]))
    else:
        groups = group_rows(stacked)
        codes, count = groups.codes, groups.size
    return codes[: len(left[0])], codes[len(left[0]) :], count


def match_rows(left: Sequence[Vector], right: Sequence[Vector]) -> Array:
    """For each left row the first equal right row, or -1."""
    left_codes, right_codes, count = shared_codes(left, right)
    first = np.full(count, -1)
    first[right_codes[::-1]] = np.arange(len(right_codes) - 1, -1, -1)
    found: Array = first[left_codes]
    return found


def match(x: Vector, table: Vector) -> Array:
    """R's ``match``, with -1 for no match."""
    if is_factor(x) and len(x) > _FEW:
        levels = np.append(as_character(x.attributes["levels"]).data, [None])  # type: ignore[index]
        by_level: Array = match(Character(levels), table)[np.where(x.is_na(), 0, x.data) - 1]
        return by_level
    is_text = isinstance(x, Character) and isinstance(table, Character)
    if is_text or (len(x) + len(table) <= _FEW and _are_plain_numbers(x, table)):
        places = dict(zip(table.data[::-1].tolist(), range(len(table) - 1, -1, -1), strict=True))
        items, shared = shared_objects(x.data) if is_text else (x.data, None)
        found = np.fromiter(map(places.get, items.tolist(), repeat(-1)), np.intp, len(items))
        return found if shared is None else found.take(shared)
    return match_rows([x], [table])


def _are_plain_numbers(*vectors: Vector) -> bool:
    """Whether Python's own equality is R's: there is no factor and nothing is missing."""
    return all(
        isinstance(x, Number)
        and not x.is_object
        and (
            not math.isnan(sum(x.data.tolist()))
            if isinstance(x, Double)
            else x.na_value not in x.data.tolist()
        )
        for x in vectors
    )


def join_codes(
    left: Array, right: Array, count: int, *, keep_left: bool = False, keep_right: bool = False
) -> tuple[Array, Array]:
    """All pairs of rows with equal `shared_codes`, by left row and then by right row.

    An unmatched row that is kept pairs with -1: a left one in its place, right ones at the end.
    """
    sizes = np.bincount(right, minlength=count)
    matches = sizes[left]
    repeats = np.maximum(matches, 1) if keep_left else matches
    left_rows = np.repeat(np.arange(len(left)), repeats)
    offsets = (np.cumsum(sizes) - sizes)[left] - (np.cumsum(repeats) - repeats)
    places = offsets[left_rows] + np.arange(len(left_rows))
    if keep_left:
        places[matches[left_rows] == 0] = -1
    right_rows = np.append(stable_order(right), -1)[places]
    if keep_right:
        unmatched = np.flatnonzero(np.bincount(left, minlength=count)[right] == 0)
        left_rows = np.append(left_rows, np.full(len(unmatched), -1))
        right_rows = np.append(right_rows, unmatched)
    return left_rows, right_rows
