"""``read.table`` and its variants, and ``type.convert``."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from rformula.files.column_types import loses_digits
from rformula.files.columns import ListedColumn, TextColumn, cut_columns
from rformula.files.connections import skip_lines
from rformula.files.fields import RowRules, checked_dialect, scan_lines
from rformula.files.misreads import check_separator, check_title
from rformula.files.tables import Layout, convert_column, find_layout
from rformula.packages.base.connections import input_connection
from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.syntax.valid_names import make_names
from rformula.values import (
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
    Vector,
    as_character,
    as_integer,
    as_logical,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, keep_attributes
from rformula.values.factors import as_factor
from rformula.values.frames import make_frame
from rformula.values.indexing.subscripts import select
from rformula.values.operators.recycling import recycle

Numerals = Literal["allow.loss", "warn.loss", "no.loss"]
_NA = Character.of(["NA"])
_DEFAULT = Character.of([])
_VARIANTS = {
    "read.csv": (",", "."), "read.csv2": (";", ","),
    "read.delim": ("\t", "."), "read.delim2": ("\t", ","),
}  # fmt: skip
_SCANNED_CLASSES: dict[str | None, type[Vector]] = {
    "logical": Logical, "integer": Integer, "numeric": Double, "double": Double, "real": Double,
    "complex": Complex, "character": Character,
}  # fmt: skip


@r_function("read.table", "read.csv", "read.csv2", "read.delim", "read.delim2")
def read_table(
    ctx: Interpreter,
    site: CallSite,
    file: RValue | None = None,
    header: bool | None = None,
    sep: str | None = None,
    quote: Character = _DEFAULT,
    dec: str | None = None,
    *,
    numerals: Numerals = "allow.loss",
    row_names: RValue = _DEFAULT,
    col_names: list[str] | None = None,
    as_is: Vector | None = None,
    na_strings: Character = _NA,
    colClasses: Character | None = None,
    nrows: float = -1,
    skip: int | None = None,
    check_names: bool = True,
    fill: bool | None = None,
    strip_white: bool = False,
    blank_lines_skip: bool = True,
    comment_char: str | None = None,
    flush: bool = False,
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "",
    text: Character | None = None,
) -> List:
    """A data frame from delimited text.

    A file with another separator, or with a title above its header, is an error unless ``sep``
    or ``skip`` is given.
    """
    is_variant = site.name in _VARIANTS
    usual_separator, usual_mark = _VARIANTS.get(site.name, ("", "."))
    dialect = checked_dialect(
        usual_separator if sep is None else sep,
        ('"' if is_variant else "\"'") if quote is _DEFAULT else "".join(quote.data[:1]),
        ("" if is_variant else "#") if comment_char is None else comment_char,
        strip_white,
    )
    header = True if header is None and is_variant else header
    limit = int(nrows) if 0 <= nrows < np.inf else -1
    connection = input_connection(ctx, file, text, fileEncoding or encoding)
    content, start = connection.unread()
    start = skip_lines(content, start, skip or 0)
    if is_variant and sep is None and (header or site.name == "read.csv"):
        check_separator(content, start, dialect)
    layout = find_layout(content, start, dialect, header=header, names=col_names, limit=limit)
    if layout.has_header and skip is None and col_names is None:
        check_title(content, start, dialect)
    rules = RowRules(
        limit, is_variant if fill is None else fill, "drop" if flush else "wrap", blank_lines_skip
    )
    texts, end = cut_columns(content, layout.data_start, dialect, len(layout.names), rules)
    connection.advance(end)

    names = make_names(layout.names, unique=True) if check_names else layout.names
    classes = _column_classes(ctx, colClasses, names, layout)
    as_text = _kept_as_text(Logical.of([not stringsAsFactors]) if as_is is None else as_is, names)
    reading = na_strings.to_list(), dec or usual_mark, numerals
    columns = [
        (name, _column(ctx, column, class_name, is_text, *reading))
        for name, column, class_name, is_text in zip(names, texts, classes, as_text, strict=True)
        if class_name != "NULL"
    ]
    if row_names is _DEFAULT:
        row_names = Integer.of([1]) if layout.has_row_names else NULL
    return _framed(columns, row_names)


def _column_classes(
    ctx: Context, given: Character | None, names: list[str], layout: Layout
) -> list[Any]:
    classes: list[str | None] = [None] * len(names)
    if given is not None and given.names:
        wanted = dict(zip(given.names, given.data, strict=True))
        if not set(wanted) <= set(names):
            ctx.warn("not all columns named in 'colClasses' exist")
        classes = [wanted.get(name) for name in names]
    elif given is not None and len(given):
        classes = recycle(given.data, len(names)).tolist()
    if layout.has_row_names:
        classes[0] = classes[0] or "character"
    return classes


def _kept_as_text(as_is: Vector, names: list[str]) -> list[bool]:
    if isinstance(as_is, Logical):
        return list(recycle(as_logical(as_is).is_true(), len(names)))
    places = select(as_is, len(names), Character.of(names)).positions
    if not ((places >= 0) & (places < len(names))).all():
        raise RError("invalid 'as.is' expression")
    return [place in places for place in range(len(names))]


def _column(
    ctx: Context,
    texts: TextColumn,
    class_name: str | None,
    as_is: bool,
    na_strings: Sequence[str | None],
    dec: str,
    numerals: Numerals,
) -> RValue:
    if class_name in _SCANNED_CLASSES:
        return convert_column(texts, _SCANNED_CLASSES[class_name], na_strings, dec)
    if class_name is None:
        column = convert_column(texts, None, na_strings, dec)
        if numerals != "allow.loss" and isinstance(column, Double):
            strings = convert_column(texts, Character, na_strings)
            for text in filter(loses_digits, strings.data):
                if numerals == "no.loss":
                    column = strings
                    break
                ctx.warn(f'accuracy loss in conversion from "{text}" to numeric')
        return as_factor(column) if isinstance(column, Character) and not as_is else column
    if class_name not in ("factor", "Date", "POSIXct"):
        raise RError(f"no method or default for coercing “character” to “{class_name}”")
    strings = convert_column(texts, Character, na_strings)
    return as_factor(strings) if class_name == "factor" else ctx.call(f"as.{class_name}", strings)


def _framed(columns: list[tuple[str, RValue]], row_names: RValue) -> List:
    count = len(columns[0][1]) if columns else 0
    if row_names is NULL:
        return make_frame(columns, count)
    if not isinstance(row_names, Character | Integer | Double):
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
    x: Vector,
    na_strings: Character = _NA,
    as_is: bool | None = None,
    dec: str = ".",
    numerals: Numerals = "allow.loss",
) -> RValue:
    """Text as logical, integer or double where all of it fits; each column of a frame or list."""
    if as_is is None:
        ctx.warn("'as.is' should be specified by the caller; using TRUE")
    as_is = as_is is not False
    if isinstance(x, List):
        converted = [type_convert(ctx, item, na_strings, as_is, dec, numerals) for item in x.data]
        return List.of(converted).with_attributes(x.attributes)
    texts = ListedColumn(as_character(ctx.call("as.character", x)).to_list())
    column = _column(ctx, texts, None, as_is, na_strings.to_list(), dec, numerals)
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
    counts = [0 if line.fields == [""] else len(line.fields) for line in lines]
    return Integer.of([count for count in counts if count or not blank_lines_skip])
