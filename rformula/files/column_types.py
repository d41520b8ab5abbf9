"""From text to a typed column, as ``type.convert`` and ``scan`` decide."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from rformula.values import Character, Complex, Double, Integer, Logical, RError, Vector
from rformula.values.coercion import TRUTH_WORDS
from rformula.values.text.number_text import parse_number
from rformula.values.vectors import MAX_INTEGER

Reader = Callable[[str], Any]
"""Gives None for text that is not of its type."""

_INTEGER = re.compile(r"\s*[-+]?0*[0-9]{1,10}\s*")
_COMPLEX = re.compile(r"(.*?[^eE])??([-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?)i")
_GUESSED_TRUTH = {word: TRUTH_WORDS[word] for word in ("T", "F", "TRUE", "FALSE")}
SCAN_TYPES: dict[type[Vector], str] = {
    Logical: "a logical",
    Integer: "an integer",
    Double: "a real",
    Complex: "a complex",
}


def read_integer(text: str) -> int | None:
    if _INTEGER.fullmatch(text) and abs(number := int(text)) <= MAX_INTEGER:
        return number
    return None


def read_double(text: str) -> float | None:
    return None if "NA" in text else parse_number(text)  # only na.strings makes an NA


def double_reader(decimal_mark: str) -> Reader:
    if decimal_mark == ".":
        return read_double
    return lambda text: None if "." in text else read_double(text.replace(decimal_mark, "."))


def _readers(decimal_mark: str) -> dict[type[Vector], Reader]:
    read_real = double_reader(decimal_mark)

    def read_complex(text: str) -> complex | None:
        found = _COMPLEX.fullmatch(text.strip())
        parts = (found[1] or "0", found[2]) if found else (text, "0")
        real, imaginary = map(read_real, parts)
        return None if real is None or imaginary is None else complex(real, imaginary)

    return {
        Logical: _GUESSED_TRUTH.get,
        Integer: read_integer,
        Double: read_real,
        Complex: read_complex,
    }


def guess_column(
    texts: Sequence[str | None], na_strings: Collection[str | None], decimal_mark: str = "."
) -> Vector:
    """The first of logical, integer, double and complex that fits every text; else character."""
    blanks = ("", "NA") if "NA" in na_strings else ("",)  # padded, as the numbers around them are
    present = [
        t for t in dict.fromkeys(texts) if t and t not in na_strings and t.strip() not in blanks
    ]
    for kind, read in _readers(decimal_mark).items():
        values = {}
        for text in present:
            if (value := read(text)) is None:
                break
            values[text] = value
        else:
            return kind.of(map(values.get, texts))  # type: ignore[arg-type]
    return text_column(texts, na_strings)


def text_column(texts: Sequence[str | None], na_strings: Collection[str | None]) -> Character:
    data = np.fromiter(texts, object, len(texts))
    for marker in na_strings:
        data[data == marker] = None
    return Character(data)


def typed_column(
    texts: Sequence[str | None],
    kind: type[Vector],
    na_strings: Collection[str | None],
    decimal_mark: str = ".",
) -> Vector:
    """A column whose type was given; text that does not fit is an error."""
    if kind is Character:
        return text_column(texts, na_strings)
    read: Reader = TRUTH_WORDS.get if kind is Logical else _readers(decimal_mark)[kind]
    values = {}
    for text in dict.fromkeys(texts):
        if text and (bare := text.strip()) and bare not in na_strings:
            values[text] = read(bare.replace(" ", ""))
            if values[text] is None:
                raise RError(f"scan() expected '{SCAN_TYPES[kind]}', got '{bare}'")
    return kind.of(map(values.get, texts))  # type: ignore[arg-type]


def loses_digits(text: str | None) -> bool:
    """Whether a number has more digits than a double holds."""
    digits = re.sub(r"[eE].*|\D", "", text or "").lstrip("0")
    return len(digits) > 16 or int(digits or 0) > 2**53
