"""Cutting text into lines of fields, by the rules of R's ``scan``.

With a separator, a quote may open anywhere in a field and is escaped by doubling it. With
white space as the separator, it opens only at the start and is escaped by a backslash.
"""

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from rformula.values import RError

BLANKS = " \t"


class Dialect(NamedTuple):
    separator: str = ""
    """One character, or "" for any run of blanks."""
    quotes: str = "\"'"
    comment: str = ""
    strip: bool = False


class Line(NamedTuple):
    fields: list[str]
    """A blank line has one empty field."""
    end: int

    @property
    def is_blank(self) -> bool:
        return len(self.fields) == 1 and not self.fields[0].strip(BLANKS)


def checked_dialect(
    separator: str | None, quotes: str | None, comment: str, strip: bool
) -> Dialect:
    """A dialect from R's arguments."""
    separator = separator or ""
    if len(separator.encode()) > 1:
        raise RError("invalid 'sep' value: must be one byte")
    if len(comment) > 1:
        raise RError("invalid 'comment.char' value")
    return Dialect(separator, (quotes or "").replace(separator or "\n", ""), comment, strip)


def scan_lines(text: str, start: int, dialect: Dialect) -> Iterator[Line]:
    """The lines from ``start`` on. A quoted field may run over several lines of the text."""
    separator, special = dialect.separator, _special(dialect)
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        if special and special.search(text, start, end):
            line = (_separated_line if separator else _spaced_line)(text, start, dialect)
        else:
            plain = text[start:end].removesuffix("\n")
            fields = plain.split(separator) if separator else _WORD.findall(plain) or [""]
            line = Line([f.strip(BLANKS) for f in fields] if dialect.strip else fields, end)
        yield line
        start = line.end


def first_lines(text: str, start: int, dialect: Dialect, count: int) -> list[Line]:
    """The first lines that are not blank."""
    filled = (line for line in scan_lines(text, start, dialect) if not line.is_blank)
    return list(itertools.islice(filled, count))


def skip_fields(text: str, start: int, dialect: Dialect, count: int) -> int:
    """Where the rest of a line begins, after its first ``count`` fields."""
    for _ in range(count):
        found = _field(dialect).match(text, start)
        start = found.end() + 1 if found else start
    return start


_WORD = re.compile(r"[^ \t]+")


@functools.cache
def _special(dialect: Dialect) -> re.Pattern[str] | None:
    marks = dialect.quotes + dialect.comment
    return re.compile(f"[{re.escape(marks)}]") if marks else None


@functools.cache
def _quoted_part(quotes: str) -> re.Pattern[str]:
    choices = [f"{q}[^{q}]*+(?:{q}{q}[^{q}]*+)*+{q}" for q in map(re.escape, quotes)]
    return re.compile(f"({'|'.join(choices) or '(?!)'})")


@functools.cache
def _field(dialect: Dialect) -> re.Pattern[str]:
    separator, quotes, comment = map(re.escape, dialect[:3])
    if separator:
        part = _quoted_part(dialect.quotes).pattern[1:-1]
        return re.compile(rf"(?:[^{separator}{quotes}{comment}\n]++|{part})*+")
    choices = [rf"{q}(?:[^{q}\\]++|\\.)*+{q}" for q in map(re.escape, dialect.quotes)]
    choices.append(rf"[^ \t\n{quotes}{comment}][^ \t\n{comment}]*")
    return re.compile(rf"[ \t]*({'|'.join(choices)})?", re.DOTALL)


def _separated_line(text: str, place: int, dialect: Dialect) -> Line:
    match, fields = _field(dialect).match, []
    while found := match(text, place):
        field = found[0].strip(BLANKS) if dialect.strip else found[0]
        fields.append(_unquoted(field, dialect.quotes))
        place = found.end()
        if not text.startswith(dialect.separator, place) or dialect.separator == "\n":
            break
        place += 1
    return Line(fields, _line_end(text, place, dialect))


def _unquoted(field: str, quotes: str) -> str:
    parts = _quoted_part(quotes).split(field)
    if len(parts) == 1:
        return field
    parts[1::2] = [part[1:-1].replace(part[0] * 2, part[0]) for part in parts[1::2]]
    return "".join(parts)


def _spaced_line(text: str, place: int, dialect: Dialect) -> Line:
    match, fields = _field(dialect).match, []
    while found := match(text, place):
        place, field = found.end(), found[1]
        if field is None:
            break
        mark = field[0]
        fields.append(field[1:-1].replace("\\" + mark, mark) if mark in dialect.quotes else field)
    return Line(fields or [""], _line_end(text, place, dialect))


def _line_end(text: str, place: int, dialect: Dialect) -> int:
    if place < len(text) and text[place] in dialect.quotes:
        line = text.count("\n", 0, place) + 1
        raise RError(
            f"the quote {text[place]} on line {line} is never closed. "
            'If it is part of the data, give quote = "".'
        )
    return text.find("\n", place) + 1 or len(text)


class RowRules(NamedTuple):
    limit: int = -1
    fill: bool = False
    """Whether a short line is padded with empty fields."""
    excess: Literal["wrap", "drop", "refuse"] = "wrap"
    """What becomes of the rest of a long line. Wrapped, it starts the next record."""
    skip_blank: bool = True
    on_short: Callable[[], object] = lambda: None
    """Called for each line that is padded."""


def scan_records(
    lines: Iterator[Line], width: int, rules: RowRules
) -> tuple[list[list[str]], int | None]:
    """Records of ``width`` fields, and where the last line read ends."""
    records: list[list[str]] = []
    end = None
    for number, line in enumerate(lines, 1):
        fields, end = line
        if len(fields) == width > 1:
            records.append(fields)
        elif not (rules.skip_blank and width > 1 and line.is_blank):
            records += _uneven_records(fields, number, width, rules)
        if 0 < rules.limit <= len(records):
            return records[: rules.limit], end
    return records, end


def _uneven_records(
    fields: list[str], number: int, width: int, rules: RowRules
) -> Iterator[list[str]]:
    if rules.excess == "refuse" and any(fields[width:]):
        raise RError(
            f"line {number} of the data has {len(fields)} fields, and there are {width} columns",
            hint="Pass over a title with skip =, or put quotes around text with the delimiter.",
        )
    for start in range(0, len(fields) if rules.excess == "wrap" else 1, width):
        record = fields[start : start + width]
        if rules.skip_blank and fields[start:] == [""]:
            return
        if len(record) < width and not rules.fill:
            raise RError(f"line {number} did not have {width} elements")
        if len(record) < width:
            rules.on_short()
        yield record + [""] * (width - len(record))
