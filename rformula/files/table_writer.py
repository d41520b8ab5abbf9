"""Columns as delimited text."""

from collections.abc import Iterable, Sequence
from typing import Any

from rformula.values import Atomic, Complex, Double, as_character


def cell_texts(
    column: Atomic, na: str, *, decimal_mark: str = ".", escaped_quote: str | None = None
) -> list[Any]:
    """A column as ``write.table`` spells it. With ``escaped_quote``, cells are quoted."""
    cells = as_character(column).to_list()
    if escaped_quote is not None:
        cells = quoted_texts(cells, escaped_quote)
    elif decimal_mark != "." and isinstance(column, Double | Complex):
        cells = [cell and cell.replace(".", decimal_mark) for cell in cells]
    for place in column.is_na().nonzero()[0].tolist():
        cells[place] = na
    return cells


def quoted_texts(texts: Iterable[str | None], escaped_quote: str) -> list[str]:
    return ['"NA"' if x is None else '"' + x.replace('"', escaped_quote) + '"' for x in texts]


def rows_text(columns: Sequence[Sequence[str]], separator: str, line_end: str) -> str:
    return line_end.join([*map(separator.join, zip(*columns, strict=True)), ""])
