"""Cutting a table's text into columns that have no type yet."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from rformula.files.fields import Dialect, RowRules, scan_lines, scan_records
from rformula.values import Vector

Conversion = Callable[[Sequence[str | None]], Vector]
"""Gives a column its type. The result may depend on which texts occur, not on how often."""

ARROW_FROM = 200_000  # characters; for less, importing Arrow takes longer than it saves


class TextColumn(Protocol):
    def convert(self, conversion: Conversion, *, plain_numbers: bool = False) -> Vector:
        """``plain_numbers`` promises that text like ``-12.5`` is read as R reads numbers.

        A column of such text may then skip the conversion.
        """

    def distinct(self) -> list[str]: ...

    def all_match(self, pattern: str) -> bool: ...


class ListedColumn(NamedTuple):
    texts: Sequence[str | None]

    def convert(self, conversion: Conversion, *, plain_numbers: bool = False) -> Vector:
        return conversion(self.texts)

    def distinct(self) -> list[str]:
        return [text for text in dict.fromkeys(self.texts) if text is not None]

    def all_match(self, pattern: str) -> bool:
        return all(map(re.compile(pattern).fullmatch, self.distinct()))


def cut_columns(
    text: str, start: int, dialect: Dialect, width: int, rules: RowRules
) -> tuple[Sequence[TextColumn], int]:
    """The columns of the records from ``start`` on, and where they end in the text."""
    if len(text) - start > ARROW_FROM and rules.limit <= 0 and rules.skip_blank and width > 1:
        from rformula.files.arrow_columns import cut_regular_columns

        if found := cut_regular_columns(text, start, dialect, width):
            return found, len(text)
    records, end = scan_records(scan_lines(text, start, dialect), width, rules)
    columns = zip(*records, strict=True) if records else [()] * width
    return [ListedColumn(texts) for texts in columns], end or start
