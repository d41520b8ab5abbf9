"""The order of strings in R under an English locale, the same on every machine.

Strings compare first by their base characters, then by accents, then by case, so that
``apple < Apple < banana`` and ``etude < été``. Punctuation sorts before digits, and digits
before letters.
"""

import unicodedata
from collections.abc import Callable, Iterable

import numpy as np

from rformula.values.base import Array
from rformula.values.context import running

_ORDERED_SYMBOLS = (
    "\t\n\v\f\r _-\u2013\u2014,;:!¡?¿.'\u2018\u2019\"“”«»()[]{}§@*/\\&#%`^°©®+±÷\xd7<=>|~¢$£¥€"
)
_SYMBOL_WEIGHTS = {symbol: chr(place + 1) for place, symbol in enumerate(_ORDERED_SYMBOLS)}
_ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304"
_EXPANSIONS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d"}


def _weights(character: str) -> tuple[str, str, str]:
    """A character's weights as base, accent and case."""
    bases = accents = cases = ""
    for part in unicodedata.normalize("NFKD", character):
        if unicodedata.combining(part):
            accents += chr(2 + (_ACCENTS.index(part) if part in _ACCENTS else ord(part)))
            continue
        lower = part.lower()
        for letter in _EXPANSIONS.get(lower, lower):
            group = "\u0102" if letter.isalnum() else "\u0101"
            bases += _SYMBOL_WEIGHTS.get(letter, group + letter)
            accents += "\x01"
            cases += "\x01" if part == lower else "\x02"
        accents += chr(2 + _ACCENTS.index("\u0338")) * (lower in _EXPANSIONS)
    return bases, accents, cases


class _Level(dict[int, str]):
    """A table for ``str.translate`` that fills itself."""

    def __init__(self, weigh: Callable[[str], str]) -> None:
        self.weigh = weigh

    def __missing__(self, code: int) -> str:
        weight = self[code] = self.weigh(chr(code))
        return weight


_BASES = _Level(lambda character: _weights(character)[0])
_ACCENT_MARKS = _Level(lambda character: _weights(character)[1])
_CASES = _Level(lambda character: _weights(character)[2])


class Collation:
    """A session's choice, which ``Sys.setlocale`` makes."""

    by_code_point = False


def session_key() -> Callable[[str], str]:
    """Gives a string whose code point order is the running session's order."""
    context = running.get()
    return str if context and context.state(Collation).by_code_point else collation_key


def collation_key(text: str) -> str:
    """A string whose code point order is the English order of ``text``."""
    levels = text.translate(_BASES), text.translate(_ACCENT_MARKS), text.translate(_CASES), text
    return "\0".join(levels)


def collate(texts: Iterable[str]) -> list[str]:
    return sorted(texts, key=session_key())


def collation_ranks(texts: Array) -> Array:
    """For each string its place among the distinct strings; -1 for NA."""
    items = texts.tolist()
    ranks: dict[str | None, int] = {
        text: rank for rank, text in enumerate(collate(set(items) - {None}))
    }
    ranks[None] = -1
    return np.fromiter(map(ranks.__getitem__, items), np.int64, len(items))
