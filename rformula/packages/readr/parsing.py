"""readr's conversions, for text that is not in a file."""

import re

from rformula.files.collectors import Collector, Locale, collect, guess_collector
from rformula.files.columns import ListedColumn
from rformula.packages.readr.specifications import col_factor, collector_of
from rformula.packages.readr.tables import typed_table
from rformula.printing.text import lines_text, pad_all
from rformula.runtime.binding import CallSite, r_function, unsupported_argument
from rformula.values import (
    Character,
    Context,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
)
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame
from rformula.values.frames.tibbles import make_tibble, without_file_spec
from rformula.values.text.number_text import counted
from rformula.values.text.string_vectors import require_text

_NA, _LOCALE = Character.of(["", "NA"]), Locale()
_TRAILING = "no trailing characters"
_SHOWN_PROBLEMS = 5
_EXPECTED = {
    "number": "a number", "double": "a double", "integer": _TRAILING,
    "logical": "1/0/T/F/TRUE/FALSE", "factor": "value in level set", "date": "date like ",
    "datetime": "date like ", "time": "time like ",
}  # fmt: skip


def _column(x: RValue, trim_ws: bool) -> ListedColumn:
    texts = require_text(x, "is.character(x) is not TRUE").to_list()
    return ListedColumn([text and text.strip() for text in texts] if trim_ws else texts)


def _parsed(
    ctx: Context, column: ListedColumn, collector: Collector, na: Character, locale: Locale
) -> Vector:
    """The values, with an attribute that lists the texts that did not fit."""
    values, failed = collect(column, collector, na.to_list(), locale)
    if not failed:
        return values
    missing = values.is_na().nonzero()[0].tolist()
    rows = [row for row in missing if column.texts[row] not in (None, *na.data)]
    actual = [column.texts[row] or "" for row in rows]
    expected = [
        _TRAILING
        if collector.kind == "double" and re.match(r"[-+]?\.?\d", text)
        else _EXPECTED[collector.kind] + collector.format
        for text in actual
    ]
    ctx.warn(_problems_text([row + 1 for row in rows], expected, actual))
    problems = {
        "row": Integer.of([row + 1 for row in rows]),
        "col": Integer.missing(len(rows)),
        "expected": Character.of(expected),
        "actual": Character.of(actual),
    }
    return values.with_attr("problems", make_tibble(problems))


def _problems_text(rows: list[int], expected: list[str], actual: list[str]) -> str:
    table = {
        "row": list(map(str, rows)),
        "col": ["--"] * len(rows),
        "expected": expected,
        "actual": actual,
    }
    columns = [pad_all([name, *pad_all(x[:_SHOWN_PROBLEMS])], "right") for name, x in table.items()]
    lines = list(map(" ".join, zip(*columns, strict=True)))
    if len(rows) > _SHOWN_PROBLEMS:
        lines += [" ".join("." * len(x[0]) for x in columns), "See problems(...) for more details."]
    return lines_text([f"{counted(len(rows), 'parsing failure')}.", *lines])


@r_function(
    "parse_number", "parse_double", "parse_integer", "parse_logical", "parse_character",
    "parse_guess", snake_case=True,
)  # fmt: skip
def parse_vector(
    ctx: Context,
    site: CallSite,
    x: RValue,
    na: Character = _NA,
    locale: Locale = _LOCALE,
    trim_ws: bool = True,
) -> Vector:
    column, collector = _column(x, trim_ws), Collector(site.name.removeprefix("parse_"))
    if collector.kind == "guess":
        collector = guess_collector(column, na.to_list(), locale)
    return _parsed(ctx, column, collector, na, locale)


@r_function("parse_date", "parse_datetime", "parse_time", snake_case=True)
def parse_time(
    ctx: Context,
    site: CallSite,
    x: RValue,
    format: str = "",
    na: Character = _NA,
    locale: Locale = _LOCALE,
    trim_ws: bool = True,
) -> Vector:
    collector = Collector(site.name.removeprefix("parse_"), format)
    return _parsed(ctx, _column(x, trim_ws), collector, na, locale)


@r_function("parse_factor", snake_case=True)
def parse_factor(
    ctx: Context,
    x: RValue,
    levels: RValue | None = None,
    ordered: bool = False,
    na: Character = _NA,
    locale: Locale = _LOCALE,
    include_na: bool = True,
    trim_ws: bool = True,
) -> RValue:
    collector = collector_of(col_factor(levels, ordered))
    column = _column(x, trim_ws)
    if include_na and any(text is None or text in na.data for text in column.texts):
        raise unsupported_argument("parse_factor", "include_na", True)
    return _parsed(ctx, column, collector, na, locale)


@r_function("guess_parser")
def guess_parser(x: RValue, locale: Locale = _LOCALE) -> str:
    if is_factor(x):
        raise UnsupportedError("rformula's guess_parser() takes no factor")
    return guess_collector(_column(as_character(x), True), _NA.to_list(), locale).kind


@r_function("type_convert", snake_case=True)
def type_convert(
    ctx: Context,
    df: RValue,
    col_types: RValue | None = None,
    na: Character = _NA,
    trim_ws: bool = True,
    locale: Locale = _LOCALE,
) -> RValue:
    """Read the columns of text again."""
    if not is_frame(df):
        raise RError("is.data.frame(df) is not TRUE")
    if isinstance(col_types, Character):
        raise UnsupportedError("rformula's type_convert() takes col_types = cols(...)")
    texts = {name: _column(x, trim_ws) for name, x in df.items() if isinstance(x, Character)}
    typed, _ = typed_table(ctx, list(texts), list(texts.values()), col_types, na.to_list(), locale)
    columns = [typed.get(name) or column for name, column in df.items()]
    return List.of(columns).with_attributes(without_file_spec(df).attributes)
