"""Reading a delimited table by ``read.table``'s rules for its shape, names and types."""

import itertools
from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from rformula.files.column_types import guess_column, typed_column
from rformula.files.fields import Dialect, Line, scan_lines, scan_records
from rformula.values import RError, Vector, warn

_SAMPLED_LINES = 5  # R counts the columns on this many lines


class TextColumn(Protocol):
    """A column that has been cut out of the text but has no type yet."""

    def convert(
        self, kind: type[Vector] | None, na_strings: Collection[str | None], decimal_mark: str
    ) -> Vector:
        """As that type, or the guessed one for None."""


class ListedColumn(NamedTuple):
    texts: Sequence[str | None]

    def convert(
        self, kind: type[Vector] | None, na_strings: Collection[str | None], decimal_mark: str
    ) -> Vector:
        if kind is None:
            return guess_column(self.texts, na_strings, decimal_mark)
        return typed_column(self.texts, kind, na_strings, decimal_mark)


class Layout(NamedTuple):
    names: list[str]
    """One for each column of the text; "row.names" for a first one that holds them."""
    has_header: bool
    has_row_names: bool
    data_start: int


def first_lines(text: str, start: int, dialect: Dialect, count: int) -> list[Line]:
    filled = (line for line in scan_lines(text, start, dialect) if not line.is_blank)
    return list(itertools.islice(filled, count))


def find_layout(
    text: str,
    start: int,
    dialect: Dialect,
    *,
    header: bool | None,
    names: Sequence[str] | None = None,
    limit: int = -1,
    fill: bool = False,
) -> Layout:
    """With ``header=None``, the first line is the header if it is one field short."""
    count = _SAMPLED_LINES if limit < 0 else max(min(_SAMPLED_LINES, bool(header) + limit), 1)
    lines = first_lines(text, start, dialect._replace(strip=False), count)
    if not lines:
        if names is None:
            raise RError("no lines available in input")
        return Layout(list(names), False, False, len(text))
    first = (first_lines(text, start, dialect._replace(strip=True), 1) or lines)[0]
    heading = len(first.fields if names is None else names)
    width = max(heading, *(len(line.fields) for line in lines[1:] or lines))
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
            "If the fields are not separated as the call assumes, give sep =.",
        )
    columns = ["row.names"] * has_row_names + list(names)
    return Layout(columns, header, has_row_names, first.end if header else start)


def cut_columns(
    text: str,
    start: int,
    dialect: Dialect,
    width: int,
    *,
    limit: int = -1,
    fill: bool = False,
    flush: bool = False,
    skip_blank: bool = True,
) -> tuple[Sequence[TextColumn], int]:
    """The columns of the records from ``start`` on, and where they end in the text."""
    lines = scan_lines(text, start, dialect)
    records, end = scan_records(
        lines, width, limit=limit, fill=fill, flush=flush, skip_blank=skip_blank
    )
    columns = zip(*records, strict=True) if records else [()] * width
    return [ListedColumn(texts) for texts in columns], end or start
