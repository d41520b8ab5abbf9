"""readr's column types, which it calls collectors: guessing one, and reading text by it."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from rformula.files.column_types import Reader, double_reader, read_integer
from rformula.files.columns import ListedColumn, TextColumn
from rformula.files.tables import has_plain_numbers
from rformula.values import Array, Character, Double, Integer, Logical, Vector, as_double
from rformula.values.coercion import TRUTH_WORDS
from rformula.values.factors import make_factor
from rformula.values.times.calendar import DAY
from rformula.values.times.classes import make_date, make_duration, make_instants
from rformula.values.times.parsing import parse_times
from rformula.values.times.zones import zone_named

Texts = Sequence[str | None]

_TRUTH = TRUTH_WORDS | {"t": 1, "f": 0}
_PLAIN_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_DATE = r"([0-9]{4})[-/]([0-9]{2})[-/]([0-9]{2})"
_TIME = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}(?:\.[0-9]+)?))? ?([aApP][mM])?")
_ISO = re.compile(
    r"([0-9]{4})-?([0-9]{2})-?([0-9]{2})(?:[T ]([0-9]{2}):?([0-9]{2})?:?([0-9]{2}(?:\.[0-9]+)?)?"
    r"(?:(Z)|([-+][0-9]{2}):?([0-9]{2})?)?)?"
)


class Locale(NamedTuple):
    decimal_mark: str = "."
    grouping_mark: str = ","
    tz: str = "UTC"
    encoding: str = "UTF-8"


class Collector(NamedTuple):
    kind: str
    """As in ``col_double``; "guess" and "skip" are kinds too."""
    format: str = ""
    levels: Sequence[str] | None = None
    ordered: bool = False


def guess_collector(column: TextColumn, na: Collection[str | None], locale: Locale) -> Collector:
    """The first kind that fits all of the text. Digits with a leading zero are text."""
    if isinstance(column, ListedColumn) and not column.texts:
        return Collector("character")
    na = {*na, ""}
    markers = [re.escape(marker) for marker in na if marker is not None]
    if column.all_match("|".join(markers)):
        return Collector("logical")
    if locale.decimal_mark == "." and column.all_match("|".join([_PLAIN_NUMBER, *markers])):
        return Collector("double")
    present = [text for text in column.distinct() if text not in na]
    point, comma = map(re.escape, locale[:2])
    read_double = double_reader(locale.decimal_mark)
    tests: dict[str, Reader] = {
        "logical": _TRUTH.__contains__,
        "double": lambda x: read_double(x) is not None and not re.match("0[0-9xX]", x),
        "number": re.compile(rf"-?(?!0[^{point}])[0-9][0-9{comma}]*(?:{point}[0-9]*)?").fullmatch,
        "time": _TIME.fullmatch,
        "date": re.compile(_DATE).fullmatch,
        "datetime": lambda x: _ISO.fullmatch(x) and not x.isdigit(),
    }
    return Collector(next((k for k, test in tests.items() if all(map(test, present))), "character"))


def collect(
    column: TextColumn, collector: Collector, na: Collection[str | None], locale: Locale
) -> tuple[Vector, bool]:
    """The column's values, and whether any text became NA because it did not fit."""
    failures = []

    def convert(texts: Texts) -> Vector:
        present = [None if text in na else text for text in texts]
        values = parse_texts(present, collector, locale)
        failures.append(
            any(present[place] not in (None, "NaN") for place in values.is_na().nonzero()[0])
        )
        return values

    is_double = collector.kind == "double"
    values = column.convert(
        convert, plain_numbers=is_double and has_plain_numbers(na, locale.decimal_mark)
    )
    return as_double(values) if is_double else values, any(failures)


def parse_texts(texts: Texts, collector: Collector, locale: Locale) -> Vector:
    kind = collector.kind
    if kind == "character":
        return Character.of(texts)
    if kind == "factor":
        found = [text for text in dict.fromkeys(texts) if text is not None]
        levels = found if collector.levels is None else collector.levels
        codes: dict[str | None, int] = {level: code for code, level in enumerate(levels)}
        places = np.array([codes.get(text, -1) for text in texts], np.int32)
        return make_factor(places, levels, ordered=collector.ordered)
    if kind == "date":
        dashed = texts if collector.format else [re.sub(_DATE, r"\1-\2-\3", x or "") for x in texts]
        return make_date(
            Double(np.floor(parse_times(dashed, collector.format or "%F", "readr").moments / DAY))
        )
    if kind == "datetime":
        return make_instants(Double(_instants(texts, collector.format, locale.tz)), locale.tz)
    if kind == "time":
        seconds = (
            parse_times(texts, collector.format, "readr").moments % DAY
            if collector.format
            else map(_seconds, texts)
        )
        return make_duration(Double.of(seconds), "secs").with_attr(
            "class", Character.of(["hms", "difftime"])
        )
    types: dict[str, type[Vector]] = {"logical": Logical, "integer": Integer}
    readers: dict[str, Reader] = {
        "logical": (_TRUTH | {"1": 1, "0": 0}).get,
        "integer": read_integer,
        "double": double_reader(locale.decimal_mark),
        "number": lambda text: _first_number(text, locale),
    }
    values = {text: readers[kind](text) for text in set(texts) if text}
    return types.get(kind, Double).of([values.get(text or "") for text in texts])


def _first_number(text: str, locale: Locale) -> float | None:
    point, comma = map(re.escape, locale[:2])
    found = re.search(
        rf"-?(?:[0-9][0-9{comma}]*(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+]?[0-9]+)?", text
    )
    number: float | None = found and double_reader(locale.decimal_mark)(
        found[0].replace(locale.grouping_mark, "")
    )
    return number


def _seconds(text: str | None) -> float | None:
    found = _TIME.fullmatch(text or "")
    if not found:
        return None
    hour = int(found[1]) % 12 + 12 * (found[4][0] in "pP") if found[4] else int(found[1])
    return hour * 3600 + int(found[2]) * 60 + int(float(found[3] or 0))  # readr drops fractions


def _instants(texts: Texts, template: str, tz: str) -> Array:
    if template:
        moments, is_universal = parse_times(texts, template, "readr")
        return moments if is_universal else zone_named(tz).instants(moments)
    matches = [_ISO.fullmatch(text or "") for text in texts]
    full = [
        x and "{}-{}-{} {}:{}:{} ".format(*x.groups("00")) + f"{x[8] or '+00'}{x[9] or '00'}"
        for x in matches
    ]
    moments = parse_times(full, "%F %H:%M:%OS %z", "readr").moments
    has_offset = np.array([bool(x and (x[7] or x[8])) for x in matches], bool)
    return np.where(has_offset, moments, zone_named(tz).instants(moments))
