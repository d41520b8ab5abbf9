"""Columns as delimited text."""

import decimal
import math
from collections.abc import Iterable, Sequence
from typing import Any

from rformula.values import Array, Atomic, Complex, Double, as_character
from rformula.values.text.number_text import non_finite_text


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


def shortest_number_texts(numbers: Array) -> list[str | None]:
    """Doubles as readr writes them: the fewest digits that read back as the same number."""
    return [
        repr(x).removesuffix(".0") if 1e-3 <= abs(x) < 1e15 or x == 0 else _extreme_text(x)
        for x in numbers.tolist()
    ]


def _extreme_text(number: float) -> str | None:
    if not math.isfinite(number):
        return None if math.isnan(number) else non_finite_text(number)
    exact = decimal.Decimal(repr(number)).normalize()
    exponent = int(exact.as_tuple().exponent)
    if abs(number) < 1:
        return f"{exact:e}"
    return f"{exact:f}" if exponent <= 2 else f"{exact.scaleb(-exponent):f}e{exponent}"
