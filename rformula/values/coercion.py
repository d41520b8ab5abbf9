"""Changing a vector's type. Attributes are kept; ``as.numeric`` and its kin drop them on top."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar, cast

import numpy as np

from rformula.values.base import NULL, Array, Null, RValue
from rformula.values.context import running, warn
from rformula.values.errors import RError
from rformula.values.language import Call, Symbol
from rformula.values.text.number_text import complex_text, number_texts, parse_number
from rformula.values.vectors import (
    MAX_INTEGER,
    NA_INTEGER,
    NA_LOGICAL,
    NA_REAL,
    Atomic,
    Character,
    Complex,
    Double,
    Integer,
    List,
    Logical,
    Raw,
    Vector,
    is_na_real,
)

Kind = TypeVar("Kind", bound=Vector)

_COMPLEX = re.compile(r"\s*(?:(.*[^eE])(?=[-+]))?([-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?)i\s*")

TRUTH_WORDS = {
    **dict.fromkeys(("TRUE", "true", "True", "T"), 1),
    **dict.fromkeys(("FALSE", "false", "False", "F"), 0),
}


def coerce(value: RValue, kind: type[Kind]) -> Kind:
    """The value as that type. A factor gives its codes, as in R's own coercion."""
    if type(value) is kind:
        return value
    if value is NULL:
        return kind(np.empty(0, kind.dtype))
    if issubclass(kind, List):
        return kind(_elements(value), value.attributes if isinstance(value, Vector) else None)
    if isinstance(value, Atomic):
        return kind(_CONVERTERS[kind](value), value.attributes)
    if isinstance(value, List):
        if not all(isinstance(item, Atomic) and len(item) <= 1 for item in value.data):
            raise RError(f"'list' object cannot be coerced to type '{kind.type_name}'")
        items = [coerce(item, kind).data[0] if len(item) else kind.na_value for item in value.data]
        return kind(np.fromiter(items, kind.dtype, len(items)), value.attributes)
    if isinstance(value, Symbol) and kind is cast(Any, Character):
        return kind.of([value.name])
    raise RError(f"cannot coerce type '{value.type_name}' to vector of type '{kind.type_name}'")


def as_logical(value: RValue) -> Logical:
    return coerce(value, Logical)


def as_integer(value: RValue) -> Integer:
    return coerce(value, Integer)


def as_double(value: RValue) -> Double:
    return coerce(value, Double)


def as_character(value: RValue) -> Character:
    """As text; here a factor gives its labels. Other classes need ``ctx.call("as.character")``."""
    if isinstance(value, Integer) and value.inherits("factor"):
        labels = np.append(coerce(value.attr("levels") or NULL, Character).data, [None])
        names = value.attr("names")
        data = labels[np.where(value.is_na(), 0, value.data) - 1]
        return Character(data, {"names": names} if names else None)
    return coerce(value, Character)


def as_list(value: RValue) -> List:
    """The elements of a vector or call as a list, with their names and no other attribute."""
    if isinstance(value, Call):
        return value.as_list()
    names = value.names_vector if isinstance(value, Vector) else None
    return List(_elements(value), {"names": names} if names else None)


def common_type(values: Iterable[RValue]) -> type[Vector]:
    """The type that can hold all of the values."""
    found = set(map(type, values)) - {Null}
    kinds = (kind if issubclass(kind, Vector) else List for kind in found)
    highest = max(kinds, key=lambda kind: kind.rank, default=Logical)
    return List if highest.rank == List.rank else highest


def _elements(value: RValue) -> Array:
    if isinstance(value, List):
        return value.data
    if isinstance(value, Atomic):
        return np.fromiter(map(value.like, value.data.reshape(-1, 1)), object, len(value))
    return List.of([] if value is NULL else [value]).data


def _with_na(data: Array, source: Atomic, na_value: Any) -> Array:
    na = source.is_na()
    if na.any():
        data[na] = na_value
    return data


def _to_logical(vector: Atomic) -> Array:
    if isinstance(vector, Character):
        return np.array([TRUTH_WORDS.get(text, NA_LOGICAL) for text in vector.data], np.int8)
    return _with_na((vector.data != 0).view(np.int8), vector, NA_LOGICAL)


def _to_integer(vector: Atomic) -> Array:
    if isinstance(vector, Logical | Raw):
        return _with_na(vector.data.astype(np.int32), vector, NA_INTEGER)
    numbers = as_double(vector).data
    fits = np.abs(numbers) < MAX_INTEGER + 1
    if fits.all():
        return numbers.astype(np.int32)
    if not np.isnan(numbers[~fits]).all():
        warn("NAs introduced by coercion to integer range", by_closure=True)
    return np.where(fits, numbers, NA_INTEGER).astype(np.int32)


def _to_double(vector: Atomic) -> Array:
    if isinstance(vector, Character):
        texts = vector.data.tolist()
        numbers = {
            text: parse_number(text) if text and not text.isspace() else NA_REAL
            for text in set(texts)
        }
        if None in numbers.values():
            warn("NAs introduced by coercion", by_closure=True)
        return Double.of(map(numbers.__getitem__, texts)).data
    if isinstance(vector, Complex):
        if vector.data.imag.any():
            warn("imaginary parts discarded in coercion", by_closure=True)
        return vector.data.real.copy()
    return _with_na(vector.data.astype(np.float64), vector, NA_REAL)


def _to_complex(vector: Atomic) -> Array:
    if not isinstance(vector, Character):
        return as_double(vector).data.astype(np.complex128)
    parts = [_COMPLEX.fullmatch(text or "") for text in vector.data]
    real = [
        found[1] or "0" if found else text for found, text in zip(parts, vector.data, strict=True)
    ]
    data = as_double(Character.of(real)).data.astype(np.complex128)
    data.imag = as_double(Character.of([found[2] if found else "0" for found in parts])).data
    return data


def _to_character(vector: Atomic) -> Array:
    if isinstance(vector, Double):
        context = running.get()
        scipen = int(context.option("scipen") or 0) if context else 0
        texts = np.fromiter(number_texts(vector.data, scipen=scipen), object, len(vector))
        if context and (mark := context.option("OutDec")) not in (".", None):
            texts = Character.of([text.replace(".", mark) for text in texts]).data
        texts[is_na_real(vector.data)] = None
        return texts
    spell: Any = _SPELLINGS[type(vector)]
    if isinstance(vector, Integer) and len(vector) > 1000 and not vector.is_na().any():
        low, high = int(vector.data.min()), int(vector.data.max())
        if high - low < len(vector) // 4:  # spell each number once
            spelled: Array = Character.of(map(str, range(low, high + 1))).data[vector.data - low]
            return spelled
    data = np.fromiter(map(spell, vector.data.tolist()), object, len(vector))
    if isinstance(vector, Complex):  # NaN is spelt out, as for doubles
        data[is_na_real(vector.data.real) | is_na_real(vector.data.imag)] = None
        return data
    return _with_na(data, vector, None)


def _to_raw(vector: Atomic) -> Array:
    numbers = as_integer(vector).data
    outside = (numbers < 0) | (numbers > 255)
    if outside.any():
        warn("out-of-range values treated as 0 in coercion to raw", by_closure=True)
    return np.where(outside, 0, numbers).astype(np.uint8)


_SPELLINGS: dict[type, Any] = {
    Logical: lambda flag: "TRUE" if flag else "FALSE",
    Integer: str,
    Complex: complex_text,
    Raw: "{:02x}".format,
}
_CONVERTERS: dict[type, Any] = {
    Logical: _to_logical,
    Integer: _to_integer,
    Double: _to_double,
    Complex: _to_complex,
    Character: _to_character,
    Raw: _to_raw,
}
