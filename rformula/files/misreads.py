"""Files that R reads into the wrong table without a word. Here they are errors."""

from rformula.files.column_types import read_double
from rformula.files.fields import Dialect, Line, first_lines
from rformula.values import RError

_SAMPLED_LINES = 20
_SEPARATORS = {
    ";": ("semicolons", 'read.csv2() if numbers have decimal commas, or else give sep = ";"'),
    "\t": ("tabs", 'read.delim(), or give sep = "\\t"'),
    ",": ("commas", 'read.csv(), or give sep = ","'),
}


def check_separator(text: str, start: int, dialect: Dialect) -> None:
    """Refuse a file whose lines all split evenly, and into more fields, at another mark."""
    lines = first_lines(text, start, dialect, _SAMPLED_LINES)
    sample = text[: lines[-1].end] if lines else ""
    for separator, (name, fix) in _SEPARATORS.items():
        if separator == dialect.separator or sample.find(separator, start) < 0:
            continue
        others = first_lines(sample, start, dialect._replace(separator=separator), _SAMPLED_LINES)
        titles = _title_count(others, need_numbers=True)
        if len(others) != len(lines) or len(others) <= titles:
            continue
        heading, *widths = [len(line.fields) for line in others[titles:]]
        is_even = sum(width - heading in (0, 1) for width in widths) >= 0.75 * len(widths)
        if is_even and heading > len(lines[titles].fields):
            skip = (
                f" Pass over the title with skip = {_skip(text, others, titles)}." if titles else ""
            )
            raise RError(f"the fields of this file are separated by {name}: use {fix}.{skip}")


def check_title(text: str, start: int, dialect: Dialect) -> None:
    lines = first_lines(text, start, dialect._replace(strip=True), _SAMPLED_LINES)
    if titles := _title_count(lines, need_numbers=False):
        skip = _skip(text, lines, titles)
        raise RError(
            f"the first line looks like a title, and the header comes after line {skip}: "
            f"give skip = {skip}, or skip = 0 to take the first line as the header."
        )


def _skip(text: str, lines: list[Line], titles: int) -> int:
    return text.count("\n", 0, lines[titles].end - 1)


def _title_count(lines: list[Line], *, need_numbers: bool) -> int:
    """How many sparse lines stand above a full line of words; 0 if the first is the header."""
    filled = [sum(map(_is_filled, line.fields)) for line in lines]
    for place in range(1, len(lines) - 1):
        above, fields = max(filled[:place]), lines[place].fields
        if filled[place] <= above:
            continue
        if any(map(_is_number, fields)):
            return 0
        below = [line.fields for line in lines[place + 1 :] if len(line.fields) >= len(fields)]
        heads_numbers = any(
            _is_filled(name) and 2 * sum(map(_is_number, column)) > len(column)
            for name, column in zip(fields, zip(*below, strict=False), strict=False)
        )
        is_wide = above <= 1 and filled[place] > 2 and not need_numbers
        return place if heads_numbers or is_wide else 0
    return 0


def _is_filled(text: str) -> bool:
    return text.lower() not in ("", "na", "n/a", "?", ".", "-", "null")


def _is_number(text: str) -> bool:
    return read_double(text.replace(",", ".")) is not None
