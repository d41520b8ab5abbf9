"""Stable sorting by one or more keys: behind order, sort, rank, merge and dplyr's arrange.

Keys are atomic vectors, and a factor sorts by its codes. Positions are zero-based.
"""

from collections.abc import Sequence

import numpy as np

from rformula.values.base import Array
from rformula.values.errors import RError
from rformula.values.text.collation import collation_ranks
from rformula.values.text.shared_strings import shared_objects
from rformula.values.vectors import Character, Complex, List, Vector

_FEW = 500  # below this NumPy's own stable sort beats the detours


def sort_key(vector: Vector, *, collate: bool = True) -> Array:
    """Numbers that sort as the vector does; anything may stand where it is missing.

    Without ``collate`` strings go by code point, as with ``method = "radix"`` and in dplyr.
    """
    if isinstance(vector, List):
        raise RError("unimplemented type 'list' in 'orderVector1'\n")
    if isinstance(vector, Complex):
        return np.unique(vector.data, return_inverse=True)[1]
    if not isinstance(vector, Character):
        return vector.data
    fewer, places = shared_objects(vector.data)
    text_ranks = _text_ranks(fewer, collate)
    return text_ranks if places is None else text_ranks.take(places)


def _text_ranks(data: Array, collate: bool) -> Array:
    if collate:
        return collation_ranks(data)
    texts = data.tolist()
    ranks = {text: rank for rank, text in enumerate(sorted(set(texts) - {None}))} | {None: -1}
    return np.fromiter(map(ranks.__getitem__, texts), np.int64, len(texts))


def stable_order(key: Array) -> Array:
    """``np.argsort(key, kind="stable")`` by faster means; NaN goes last."""
    if len(key) < _FEW:
        return key.argsort(kind="stable")
    if key.dtype.kind != "f":
        low, high = int(key.min()), int(key.max())
        if high - low < 2**16:
            small: Array = (key - key.dtype.type(low)).astype(np.uint16)
            return small.argsort(kind="stable")
        if high - low < 2**31:
            return _packed_order(key.astype(np.int64) - low, np.arange(len(key)))
    elif (missing := np.isnan(key)).any():
        present = np.flatnonzero(~missing)
        return np.concatenate([present[stable_order(key[present])], np.flatnonzero(missing)])
    order = key.argsort()
    ordered = key[order]
    rises = ordered[1:] != ordered[:-1]
    return order if rises.all() else _packed_order(np.append(0, np.cumsum(rises)), order)


def _packed_order(ranks: Array, positions: Array) -> Array:
    """The positions by rank and then by themselves, through one sort of plain integers."""
    packed: Array = np.sort(ranks << 32 | positions) & 0xFFFFFFFF
    return packed


def _directed_key(vector: Vector, decreasing: bool, na_last: bool, collate: bool) -> list[Array]:
    key, missing = sort_key(vector, collate=collate), vector.is_na()
    if decreasing:
        key = -key if key.dtype.kind != "u" else ~key
    if not missing.any():
        return [key]
    filler = key[missing.argmin()] if not missing.all() else 0
    return [(missing == na_last).view(np.int8), np.where(missing, filler, key)]


def order_rows(
    columns: Sequence[Vector],
    decreasing: bool | Sequence[bool] = False,
    *,
    na_last: bool | None = True,
    collate: bool = True,
) -> Array:
    """R's ``order``. Ties keep their order; ``na_last=None`` drops rows with a missing key."""
    directions = [decreasing] * len(columns) if isinstance(decreasing, bool) else decreasing
    keys = [
        key
        for column, direction in zip(columns, directions, strict=True)
        for key in _directed_key(column, direction, na_last is not False, collate)
    ]
    order = stable_order(keys.pop())
    for key in reversed(keys):
        order = order[stable_order(key[order])]
    if na_last is None:
        order = order[~np.logical_or.reduce([column.is_na() for column in columns])[order]]
    return order


def tie_bounds(key: Array) -> tuple[Array, Array, Array]:
    """For keys without NaN: their order, and along it the first and last rank of each tie."""
    order = stable_order(key)
    ordered = key[order]
    starts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1])[: len(key)])
    sizes = np.diff(starts, append=len(key))
    return order, np.repeat(starts + 1, sizes), np.repeat(starts + sizes, sizes)


def ranks(key: Array, ties: str = "average") -> Array:
    """One-based ranks of keys without NaN; ``ties`` is average, first, last, min or max."""
    order, lowest, highest = tie_bounds(key)
    places = np.arange(1, len(key) + 1)
    if ties == "average":
        ranked = (lowest + highest) / 2
    elif ties == "last":
        ranked = lowest + highest - places
    else:
        ranked = {"first": places, "min": lowest, "max": highest}[ties]
    result: Array = np.empty_like(ranked)
    result[order] = ranked
    return result
