"""Applying a function of strings along vectors."""

import itertools
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from rformula.values.base import Array, Attributes, RValue
from rformula.values.context import Context
from rformula.values.dispatching import texts_of
from rformula.values.errors import RError, UnsupportedError
from rformula.values.vectors import Character, Vector

_PROBE = 1000


def as_text(ctx: Context, x: RValue) -> Character:
    """Strings as they are, with their attributes; anything else through ``as.character``."""
    return x if isinstance(x, Character) else texts_of(ctx, x)


def require_text(x: RValue, complaint: str) -> Character:
    if not isinstance(x, Character):
        raise RError(complaint)
    return x


def single_text(x: RValue, name: str) -> str:
    """For an argument whose other forms are refused."""
    if not isinstance(x, Character) or len(x) != 1 or x.data[0] is None:
        raise UnsupportedError(f"rformula takes one string as '{name}'")
    return str(x.data[0])


def map_distinct(texts: Array, function: Callable[[str], Any], na: Any = None) -> list[Any]:
    """The function of each string, and ``na`` for NA. Repeats are worked out once if common."""
    items = texts.tolist()
    probe = items[:: len(items) // _PROBE + 1]
    if len(set(probe)) > 0.9 * len(probe):
        if all(items):
            return list(map(function, items))
        return [na if text is None else function(text) for text in items]
    results = {text: na if text is None else function(text) for text in dict.fromkeys(items)}
    return list(map(results.__getitem__, items))


def map_strings(
    x: Character, function: Callable[[str], str | None], attributes: "Attributes | None" = None
) -> Character:
    return Character(np.fromiter(map_distinct(x.data, function), object, len(x)), attributes)


def recycled(*vectors: Vector, length: int | None = None) -> Iterable[tuple[Any, ...]]:
    """Elements side by side, the shorter vectors repeated; nothing if one of them is empty."""
    if length is None:
        length = max(map(len, vectors), default=0)
    cycles = [itertools.cycle(vector.to_list()) for vector in vectors]
    return itertools.islice(zip(*cycles, strict=False), length)
