"""``sprintf``: filling a template from vectors, one conversion at a time."""

import functools
import itertools
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from rformula.printing.c_formats import Conversion
from rformula.printing.text import check_field_size
from rformula.values import (
    Array,
    Atomic,
    Call,
    Character,
    Complex,
    Double,
    Integer,
    List,
    Logical,
    Number,
    Raw,
    RError,
    RValue,
    Symbol,
    as_character,
    as_double,
    as_integer,
)
from rformula.values.vectors import MAX_INTEGER, is_na_real

_PIECE = re.compile(r"%%|%[^diosfeEgGxXaAcupn]*.?|[^%]+", re.DOTALL)
_FIELD = re.compile(
    r"%(?:([1-9]\d?)\$)?([-+ #0]*)(\*(?:\d+\$)?|\d*)(?:\.(\*(?:\d+\$)?|\d*))?([diosfeEgGxXaA])"
)
_WIDEST = 8191


class Field(NamedTuple):
    """One conversion, and the arguments that give its value and any ``*``."""

    text: str
    conversion: Conversion
    source: int
    width_source: int | None
    precision_source: int | None


@functools.lru_cache(maxsize=256)
def parse_template(template: str) -> tuple[str | Field, ...]:
    pieces: list[str | Field] = []
    following = itertools.count()

    def starred(part: str | None) -> int | None:
        if not part or part[0] != "*":
            return None
        return next(following) if part == "*" else int(part[1:-1]) - 1

    for text in _PIECE.findall(template):
        if text == "%%" or text[0] != "%":
            pieces.append("%" if text == "%%" else text)
            continue
        found = _FIELD.fullmatch(text)
        if not found:
            raise RError(f"unrecognised format specification '{text}'")
        position, flags, width, precision, letter = found.groups()
        if text.count("*") > 1:
            raise RError("at most one asterisk '*' is supported in each conversion specification")
        stars = starred(width), starred(precision)
        conversion = Conversion(
            flags,
            int(width) if width.isdigit() else 0,
            None if precision is None or "*" in precision else int(precision or 0),
            letter,
        )
        source = int(position) - 1 if position else next(following)
        pieces.append(Field(text, conversion, source, *stars))
    return tuple(pieces)


@functools.lru_cache(maxsize=256)
def used_arguments(template: str) -> frozenset[int]:
    fields = [piece for piece in parse_template(template) if isinstance(piece, Field)]
    sources = [(field.source, field.width_source, field.precision_source) for field in fields]
    return frozenset(source for group in sources for source in group if source is not None)


def fill_template(
    template: str, values: Sequence[RValue], rows: Array, as_text: Callable[[RValue], RValue]
) -> list[str]:
    """The results at positions ``rows``. ``as_text`` is ``as.character``, for ``%s``."""
    columns = [
        [piece] * len(rows) if isinstance(piece, str) else _column(piece, values, rows, as_text)
        for piece in parse_template(template)
    ]
    return list(map("".join, zip(*columns, strict=True))) if columns else [""] * len(rows)


def _argument(field: Field, values: Sequence[RValue], source: int) -> RValue:
    if source < len(values):
        return values[source]
    if "$" in field.text:
        raise RError(f"reference to non-existent argument {source + 1}")
    raise RError("too few arguments")


def _column(
    field: Field, values: Sequence[RValue], rows: Array, as_text: Callable[[RValue], RValue]
) -> list[str]:
    value = _argument(field, values, field.source)
    vector = _converted(field, value, as_text)
    data = (
        vector.data if len(vector) == len(rows) == rows[-1] + 1 else vector.data[rows % len(vector)]
    )
    star = field.precision_source if field.width_source is None else field.width_source
    if star is None:
        return _texts(field.conversion, data)
    given = _argument(field, values, star)
    if not isinstance(given, Number) or given.is_na().any():
        raise RError("argument for '*' conversion specification must be a number of length 1")
    sizes = as_integer(given).data[rows % len(given)]
    texts = np.empty(len(rows), object)
    for size in np.unique(sizes).tolist():
        if field.width_source is None:
            conversion = field.conversion._replace(precision=size if size >= 0 else None)
        else:
            conversion = field.conversion.with_width(size)
        texts[sizes == size] = _texts(conversion, data[sizes == size])
    return list(texts.tolist())


def _texts(conversion: Conversion, data: Array) -> list[str]:
    if conversion.letter == "s":
        check_field_size("width", conversion.width)
        return conversion.strings(["NA" if text is None else text for text in data.tolist()])
    if (needed := max(conversion.width, conversion.precision or 0)) > _WIDEST:
        raise RError(f"required resulting string length {needed} is greater than maximal {_WIDEST}")
    return conversion.doubles(data) if data.dtype.kind == "f" else conversion.integers(data)


def _converted(field: Field, value: RValue, as_text: Callable[[RValue], RValue]) -> Atomic:
    """The argument in the type that the conversion takes."""
    letter = field.conversion.letter
    if isinstance(value, Symbol | Call):
        raise RError(f"invalid type of argument[{field.source + 1}]: '{value.type_name}'")
    if letter in "feEgGaA" and isinstance(value, List | Complex | Raw):
        return as_double(value)
    if letter == "s":
        is_plain = isinstance(value, Character) or (
            isinstance(value, Atomic) and not value.is_object
        )
        return as_character(value if is_plain else as_text(value))
    if not isinstance(value, Number | Character):
        raise RError("unsupported type")
    if isinstance(value, Character):
        advice = "%s for character"
    elif letter in "feEgGaA":
        return as_double(value)
    elif isinstance(value, Double) and not _is_whole(value.data):
        advice = "%f, %e, %g or %a for numeric"
    elif isinstance(value, Logical) and letter not in "di":
        advice = "%d or %i for logical"
    else:
        return value if isinstance(value, Integer) else as_integer(value)
    raise RError(f"invalid format '{field.text}'; use format {advice} objects")


def _is_whole(data: Array) -> bool:
    return bool(
        (is_na_real(data) | ((data == np.trunc(data)) & (np.abs(data) <= MAX_INTEGER))).all()
    )
