"""The layout of ``summary`` for a data frame: a column of labelled values for each variable."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rformula.printing.text import display_width, max_width, pad, pad_all
from rformula.values import Array, Character, Vector, from_array


class SummaryColumn(NamedTuple):
    heading: str
    cells: list[str]


def labelled_column(name: str, labels: Sequence[str], values: Sequence[str]) -> SummaryColumn:
    """The name is centred over the colons."""
    indent = math.floor(max_width(labels) - display_width(name) / 2)
    cells = [f"{label}:{value}  " for label, value in zip(pad_all(labels), values, strict=True)]
    return SummaryColumn(" " * indent + name, cells)


def matrix_column(name: str, labels: Sequence[str], cells: Array) -> SummaryColumn:
    """For a variable whose own summary is a table of text: its columns side by side."""
    texts = pad_all(["NA" if cell is None else cell for cell in cells.flat])
    headings = [pad(f"{name}.{label.lstrip()}", max_width(texts), "centre") for label in labels]
    rows = np.array(texts, object).reshape(cells.shape)
    return SummaryColumn("  ".join(headings), ["  ".join(row) for row in rows])


def summary_table(columns: Sequence[SummaryColumn]) -> Vector:
    rows = max((len(column.cells) for column in columns), default=0)
    cells = np.empty((rows, len(columns)), object)
    for place, column in enumerate(columns):
        cells[: len(column.cells), place] = column.cells
    table = from_array(cells, [""] * rows, [column.heading for column in columns])
    return table.with_attr("class", Character.of(["table"]))
