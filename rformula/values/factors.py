"""Factors: one-based integer codes with levels."""

import struct
from collections.abc import Iterable
from typing import Any, TypeGuard

import numpy as np

from rformula.values.base import Array, RValue
from rformula.values.coercion import as_character
from rformula.values.errors import RError
from rformula.values.text.collation import collate
from rformula.values.vectors import NA_INTEGER, Atomic, Character, Double, Integer, is_na_real


def is_factor(value: RValue) -> TypeGuard[Integer]:
    return isinstance(value, Integer) and value.inherits("factor")


def levels_of(value: RValue) -> list[Any]:
    """The levels as strings, with None for an NA level; empty if there are none."""
    levels = value.attr("levels")
    return [] if levels is None else as_character(levels).to_list()


def codes_of(factor: Integer) -> Array:
    """Zero-based codes, with -1 for NA."""
    codes: Array = np.maximum(factor.data, 0)  # NA is the lowest integer
    codes -= 1
    return codes


def make_factor(codes: Array, levels: Iterable[str | None], *, ordered: bool = False) -> Integer:
    """A factor from zero-based codes, with -1 for NA."""
    data = np.where(codes < 0, NA_INTEGER, codes.astype(np.int32) + 1).astype(np.int32, copy=False)
    return with_order(Integer(data, {"levels": Character.of(levels)}), ordered)


def with_order(factor: Integer, ordered: bool) -> Integer:
    return factor.with_attr("class", Character.of(["ordered", "factor"] if ordered else ["factor"]))


def as_factor(value: RValue) -> Integer:
    """``as.factor`` of a factor or a plain vector; its names are kept."""
    if is_factor(value):
        return value
    if not isinstance(value, Atomic):
        raise RError(f"cannot make a factor from type '{value.type_name}'")
    if isinstance(value, Character):
        texts = value.data.tolist()
        levels = collate(set(texts) - {None})
        places: dict[str | None, int] = {level: code for code, level in enumerate(levels)}
        places[None] = -1
        codes = np.fromiter(map(places.__getitem__, texts), np.int32, len(texts))
    else:
        present = ~(is_na_real(value.data) if isinstance(value, Double) else value.is_na())
        distinct, inverse = np.unique(value.data[present], return_inverse=True)
        # Doubles that differ only past 15 digits share a label, and so a level.
        labels = as_character(value.like(distinct)).to_list()
        places = {label: code for code, label in enumerate(dict.fromkeys(labels))}
        levels = [label for label in places if label is not None]
        codes = np.full(len(value), -1, np.int32)
        codes[present] = np.array([places[label] for label in labels], np.int32)[inverse]
    return make_factor(codes, levels).with_attr("names", value.names_vector)


def drop_unused_levels(factor: Integer) -> Integer:
    codes, levels = codes_of(factor), levels_of(factor)
    used = np.bincount(codes + 1, minlength=len(levels) + 1)[1:] > 0
    if used.all():
        return factor
    new_codes = np.append(np.cumsum(used) - 1, -1)[codes]
    kept = [level for level, is_used in zip(levels, used, strict=True) if is_used]
    dropped = make_factor(new_codes, kept, ordered=factor.inherits("ordered"))
    return dropped.with_attr("names", factor.names_vector)


def _hashed_bytes(level: str | None) -> bytes:
    if level is None:
        return struct.pack("<i", 1)
    return struct.pack("<iii", 0, not level.isascii(), len(level.encode())) + level.encode()


def factor_type(factor: RValue) -> str:
    """As the tidyverse names it, with a hash that tells sets of levels apart: ``factor<0e2e0>``."""
    import xxhash

    pieces = list(map(_hashed_bytes, levels_of(factor)))
    digest = xxhash.xxh3_128_hexdigest(struct.pack("<qq", 16, len(pieces)) + b"".join(pieces))
    return (
        f"{'ordered' if factor.inherits('ordered') else 'factor'}<{digest[:5] if pieces else ''}>"
    )
