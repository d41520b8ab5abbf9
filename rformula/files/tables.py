"""Reading a delimited table by ``read.table``'s rules for its shape, names and types."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rformula.files.column_types import guess_column, read_double, typed_column
from rformula.files.columns import TextColumn
from rformula.files.fields import Dialect, first_lines
from rformula.values import Double, RError, Vector, warn

_SAMPLED_LINES = 5  # R counts the columns on this many lines


class Layout(NamedTuple):
    names: list[str]
    """One for each column of the text; "row.names" for a first one that holds them."""
    has_header: bool
    has_row_names: bool
    data_start: int


def find_layout(
    text: str,
    start: int,
    dialect: Dialect,
    *,
    header: bool | None,
    names: Sequence[str] | None = None,
    limit: int = -1,
) -> Layout:
    """With ``header=None``, the first line is the header if it is one field short."""
    count = _SAMPLED_LINES if limit < 0 else max(min(_SAMPLED_LINES, bool(header) + limit), 1)
    lines = first_lines(text, start, dialect._replace(strip=True), count)
    if not lines:
        if names is None:
            raise RError("no lines available in input")
        return Layout(list(names), False, False, len(text))
    first = lines[0]
    heading = len(first.fields if names is None else names)
    width = max([heading, *(len(line.fields) for line in lines[1:])])
    is_short = width - heading == 1
    header = is_short if header is None else header
    if names is None:
        names = first.fields if header else [f"V{place}" for place in range(1, width + 1)]
    elif header and len(names) != len(first.fields):
        warn("header and 'col.names' are of different lengths")
    has_row_names = header and is_short
    if len(names) + has_row_names < width:
        raise RError(
            "more columns than column names",
            hint="If a title stands above the header, pass over it with skip =. "
            "If the fields are separated by another character, give sep =.",
        )
    columns = ["row.names"] * has_row_names + list(names)
    return Layout(columns, header, has_row_names, first.end if header else start)


def has_plain_numbers(na_strings: Collection[str | None], decimal_mark: str) -> bool:
    """Whether all text like ``-12.5`` means that number."""
    return decimal_mark == "." and all(read_double(x or "") is None for x in na_strings)


def convert_column(
    column: TextColumn,
    kind: type[Vector] | None = None,
    na_strings: Collection[str | None] = ("NA",),
    decimal_mark: str = ".",
) -> Vector:
    """The column as that type, or as the one that R guesses."""
    plain = has_plain_numbers(na_strings, decimal_mark)
    if kind is None:
        return column.convert(
            lambda texts: guess_column(texts, na_strings, decimal_mark), plain_numbers=plain
        )
    return column.convert(
        lambda texts: typed_column(texts, kind, na_strings, decimal_mark),
        plain_numbers=plain and kind is Double,
    )
