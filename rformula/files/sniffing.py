"""Reading a table that comes with no word on its format, as ``--data`` gives it."""

import csv
from pathlib import Path

from rformula.files.columns import TextColumn, cut_columns
from rformula.files.connections import skip_lines
from rformula.files.fields import Dialect, RowRules
from rformula.files.misreads import check_title
from rformula.files.storage import decode, read_bytes
from rformula.files.tables import convert_column, find_layout
from rformula.syntax.valid_names import make_names
from rformula.values import Character, List, Vector
from rformula.values.frames import make_frame

_SAMPLED_LINES = 50
_SAMPLED_CHARACTERS = 20_000


def sniff_separator(text: str, candidates: str = ",;\t") -> str:
    """The separator, as the standard library guesses it; a comma if the header has none."""
    sample = text[: min(skip_lines(text, 0, _SAMPLED_LINES), _SAMPLED_CHARACTERS)].lstrip("\n")
    present = "".join(mark for mark in candidates if mark in sample.partition("\n")[0])
    if len(present) < 2:
        return present or ","
    try:
        return csv.Sniffer().sniff(sample, present).delimiter
    except csv.Error:
        return max(present, key=sample.partition("\n")[0].count)


def read_any_table(path: Path) -> List:
    """The frame that ``read.csv``, ``read.csv2`` or ``read.delim`` gives, whichever fits.

    The empty rows and columns that a spreadsheet leaves at the end are dropped.
    """
    text = decode(read_bytes(path, str(path)), "", str(path))
    dialect = Dialect(sniff_separator(text), '"')
    text = text[: skip_lines(text, len(text.rstrip(dialect.separator + " \n")), 1)]
    for separator in ",;\t":  # a title need not contain the separator
        check_title(text, 0, dialect._replace(separator=separator))
    layout = find_layout(text, 0, dialect, header=True)
    texts, _ = cut_columns(
        text, layout.data_start, dialect, len(layout.names), RowRules(fill=True, excess="refuse")
    )
    columns = [_typed(column, dialect.separator) for column in texts]
    named = list(zip(make_names(layout.names, unique=True), columns, strict=True))
    while named and not layout.names[len(named) - 1] and columns[len(named) - 1].is_na().all():
        named.pop()
    if layout.has_row_names:
        return make_frame(named[1:], convert_column(texts[0], Character))
    return make_frame(named)


def _typed(texts: TextColumn, separator: str) -> Vector:
    column = convert_column(texts)
    if separator == ";" and isinstance(column, Character):
        return convert_column(texts, decimal_mark=",")
    return column
