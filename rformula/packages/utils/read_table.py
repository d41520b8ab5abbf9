"""``read.table`` and its variants, and ``type.convert``."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.files.column_types import loses_digits
from rformula.files.columns import ListedColumn, TextColumn, cut_columns
from rformula.files.connections import skip_lines
from rformula.files.fields import RowRules, checked_dialect, scan_lines
from rformula.files.misreads import check_separator, check_title
from rformula.files.tables import Layout, convert_column, find_layout
from rformula.packages.base.connections import input_connection, known_encoding
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, unsupported_argument
from rformula.syntax.valid_names import make_names
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Complex,
    Context,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_integer,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, keep_attributes
from rformula.values.factors import as_factor, is_factor
from rformula.values.frames import make_frame
from rformula.values.operators.recycling import recycle

Numerals = Literal["allow.loss", "warn.loss", "no.loss"]
_NA = Character.of(["NA"])
_GUESSED = Character.missing()
_DEFAULT = Character.of([])
# A separator that the user did not name is one of these very objects, and is checked.
_COMMA, _SEMICOLON, _TAB, _BLANKS = (Character.of([mark]) for mark in (",", ";", "\t", ""))
_VARIANTS = {
    "read.csv": (_COMMA, "."), "read.csv2": (_SEMICOLON, ","),
    "read.delim": (_TAB, "."), "read.delim2": (_TAB, ","),
}  # fmt: skip
_DOUBLE_QUOTE, _BOTH_QUOTES = Character.of(['"']), Character.of(["\"'"])
_SCANNED_CLASSES: dict[str | None, type[Vector]] = {
    "logical": Logical, "integer": Integer, "numeric": Double, "double": Double, "real": Double,
    "complex": Complex, "character": Character,
}  # fmt: skip


class _Reading(NamedTuple):
    na_strings: Sequence[str | None]
    decimal_mark: str
    numerals: Numerals
    tries_logical: bool


@r_function("read.csv", "read.csv2", "read.delim", "read.delim2")
def read_csv(
    ctx: Context,
    site: CallSite,
    file: RValue = MISSING,
    header: bool = True,
    sep: Character | None = None,
    quote: Character = _DOUBLE_QUOTE,
    dec: str | None = None,
    fill: bool = True,
    comment_char: str = "",
    *,
    dots: Dots,
) -> RValue:
    """``read.table`` with other defaults."""
    usual_separator, usual_mark = _VARIANTS[site.name]
    settings: dict[str, Any] = {} if file is MISSING else {"file": file}
    settings |= {
        "header": header, "sep": sep or usual_separator, "quote": quote,
        "dec": dec or usual_mark, "fill": fill, "comment.char": comment_char,
    }  # fmt: skip
    return ctx.call("read.table", *dots.unnamed, **settings, **dots.named)


@r_function("read.table")
def read_table(
    ctx: Interpreter,
    file: RValue = MISSING,
    header: bool | None = None,
    sep: Character = _BLANKS,
    quote: Character = _BOTH_QUOTES,
    dec: str = ".",
    numerals: Numerals = "allow.loss",
    row_names: RValue = _DEFAULT,
    col_names: Character = _DEFAULT,
    as_is: Vector | None = None,
    tryLogical: bool = True,
    na_strings: Character = _NA,
    colClasses: RValue = _GUESSED,
    nrows: float = -1,
    skip: int | None = None,
    check_names: bool = True,
    fill: bool | None = None,
    strip_white: bool = False,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    allowEscapes: bool = False,
    flush: bool = False,
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: RValue = MISSING,
    skipNul: bool = False,
) -> List:
    """A data frame from delimited text.

    A file with another separator, or with a title above its header, is an error unless ``sep``
    or ``skip`` is given.
    """
    if allowEscapes:
        raise unsupported_argument("read.table", "allowEscapes", True)
    if colClasses is NULL:
        raise RError("cannot replicate NULL to a non-zero length", hint="Give colClasses = NA.")
    separator, quotes = (next(iter(x.data), "") for x in (sep, quote))
    if separator is None:
        raise RError("invalid 'sep' value")
    if len(dec.encode()) != 1:
        raise RError("invalid decimal separator: must be one byte")
    dialect = checked_dialect(separator, quotes, comment_char, strip_white)
    limit = int(nrows) if 0 <= nrows < np.inf else -1
    connection = input_connection(
        ctx, file, text, fileEncoding or known_encoding(encoding), skipNul
    )
    content, start = connection.unread()
    start = skip_lines(content, start, skip or 0)
    if sep is _COMMA or (header and (sep is _SEMICOLON or sep is _TAB)):
        check_separator(content, start, dialect)
    given = None if col_names is _DEFAULT else col_names.to_list()
    layout = find_layout(content, start, dialect, header=header, names=given, limit=limit)
    if layout.has_header and skip is None and given is None:
        check_title(content, start, dialect)
    fill = not blank_lines_skip if fill is None else fill
    rules = RowRules(limit, fill, "drop" if flush else "wrap", blank_lines_skip)
    texts, end = cut_columns(content, layout.data_start, dialect, len(layout.names), rules)
    connection.advance(end)

    names = make_names(layout.names, unique=True) if check_names else layout.names
    classes = _column_classes(ctx, colClasses, names, layout)
    as_text = _kept_as_text(
        ctx, Logical.of([not stringsAsFactors]) if as_is is None else as_is, names
    )
    reading = _Reading(na_strings.to_list(), dec, numerals, tryLogical)
    columns = [
        (name, _column(ctx, column, class_name, is_text, reading))
        for name, column, class_name, is_text in zip(names, texts, classes, as_text, strict=True)
        if class_name != "NULL"
    ]
    if row_names is _DEFAULT:
        row_names = Integer.of([1]) if layout.has_row_names else NULL
    return _framed(columns, row_names)


def _column_classes(ctx: Context, wishes: RValue, names: list[str], layout: Layout) -> list[Any]:
    given = as_character(wishes)
    if is_factor(wishes) or (len(given) > len(names) and not given.names):
        raise UnsupportedError(
            f"rformula takes text as 'colClasses', for no more than the {len(names)} columns"
        )
    classes: list[str | None] = [None] * len(names)
    if given.names:
        wanted = dict(zip(given.names, given.data, strict=True))
        if not set(wanted) <= set(names):
            ctx.warn("not all columns named in 'colClasses' exist")
        classes = [wanted.get(name) for name in names]
    elif len(given):
        classes = recycle(given.data, len(names)).tolist()
    if layout.has_row_names:
        classes[0] = classes[0] or "character"
    return classes


def _kept_as_text(ctx: Context, as_is: Vector, names: list[str]) -> list[bool]:
    if isinstance(as_is, Character):
        if not set(as_is.data) <= set(names):
            ctx.warn("not all columns named in 'as.is' exist")
        return [name in as_is.data for name in names]
    if isinstance(as_is, Logical) and len(as_is):
        return list(recycle(as_is.is_true(), len(names)))
    places = as_integer(as_is).data
    if not ((places >= 1) & (places <= len(names))).all():
        raise RError("invalid numeric 'as.is' expression")
    return [place + 1 in places for place in range(len(names))]


def _guessed(ctx: Context, texts: TextColumn, reading: _Reading) -> Vector:
    column = convert_column(texts, None, reading.na_strings, reading.decimal_mark)
    if isinstance(column, Logical) and not reading.tries_logical:
        kind = Integer if column.is_na().all() else Character
        return convert_column(texts, kind, reading.na_strings)
    if isinstance(column, Double) and reading.numerals != "allow.loss":
        strings = convert_column(texts, Character, reading.na_strings)
        for text in filter(loses_digits, strings.data):
            if reading.numerals == "no.loss":
                return strings
            ctx.warn(f'accuracy loss in conversion from "{text}" to numeric')
    return column


def _column(
    ctx: Context, texts: TextColumn, class_name: str | None, as_is: bool, reading: _Reading
) -> RValue:
    na_strings = reading.na_strings
    if class_name in _SCANNED_CLASSES:
        return convert_column(texts, _SCANNED_CLASSES[class_name], na_strings, reading.decimal_mark)
    if class_name is None:
        column = _guessed(ctx, texts, reading)
        return as_factor(column) if isinstance(column, Character) and not as_is else column
    if class_name not in ("factor", "Date", "POSIXct"):
        raise unsupported_argument("read.table", "colClasses", class_name)
    strings = convert_column(texts, Character, na_strings)
    return as_factor(strings) if class_name == "factor" else ctx.call(f"as.{class_name}", strings)


def _framed(columns: list[tuple[str, RValue]], row_names: RValue) -> List:
    count = len(columns[0][1]) if columns else 0
    if row_names is NULL:
        return make_frame(columns, count)
    is_column = isinstance(row_names, Integer | Double) and len(row_names) == 1
    if not (isinstance(row_names, Character) or is_column):
        raise RError("invalid 'row.names' specification")
    if len(row_names) == 1:
        names = [name for name, _ in columns]
        if isinstance(row_names, Character):
            place = names.index(row_names.data[0]) if row_names.data[0] in names else -1
        else:
            place = int(as_integer(row_names).data[0]) - 1
        if not 0 <= place < len(columns):
            raise RError("invalid 'row.names' specification", hint="There is no such column.")
        row_names = columns.pop(place)[1]
    is_numbered = isinstance(row_names, Integer) and not row_names.is_object
    labels = (as_integer(row_names) if is_numbered else as_character(row_names)).bare()
    if len(set(labels.data.tolist())) < len(labels):
        raise RError("duplicate 'row.names' are not allowed")
    if labels.is_na().any():
        raise RError("missing values in 'row.names' are not allowed")
    if len(labels) != count and columns:
        raise RError("invalid 'row.names' length")
    return make_frame(columns, labels)


@r_function("type.convert", generic=True)
def type_convert(
    ctx: Context,
    x: RValue,
    na_strings: Character = _NA,
    as_is: bool | None = None,
    dec: str = ".",
    numerals: Numerals = "allow.loss",
    tryLogical: bool = True,
) -> RValue:
    """Text as logical, integer or double where all of it fits; each column of a frame or list."""
    if as_is is None:
        ctx.warn("'as.is' should be specified by the caller; using TRUE")
    as_is = as_is is not False
    if isinstance(x, List):
        converted = [
            type_convert(ctx, item, na_strings, as_is, dec, numerals, tryLogical) for item in x.data
        ]
        return List.of(converted).with_attributes(x.attributes)
    texts = ListedColumn(as_character(ctx.call("as.character", x)).to_list())
    column = _column(
        ctx, texts, None, as_is, _Reading(na_strings.to_list(), dec, numerals, tryLogical)
    )
    shape = keep_attributes(x, *SHAPE_ATTRIBUTES[1:]) or {}
    return column.with_attributes(shape | (column.attributes or {}))


@r_function("count.fields")
def count_fields(
    ctx: Interpreter,
    file: RValue,
    sep: str = "",
    quote: str | None = "\"'",
    skip: int = 0,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
) -> Integer:
    """The number of fields in each record."""
    content, start = input_connection(ctx, file).unread()
    dialect = checked_dialect(sep, quote, comment_char, False)
    lines = scan_lines(content, skip_lines(content, start, skip), dialect)
    counts: list[int | None] = []
    for line in lines:  # a line that ends inside quotes has no count
        counts += [None] * "".join(line.fields).count("\n")
        counts.append(0 if line.fields == [""] else len(line.fields))
    return Integer.of([count for count in counts if count != 0 or not blank_lines_skip])
