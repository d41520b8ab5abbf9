"""The layout of ``ftable``: nested row labels at the left, nested column labels above."""

import math
from collections.abc import Sequence

import numpy as np

from rformula.printing.text import pad_all
from rformula.values import Array

Variables = Sequence[tuple[str, Sequence[str]]]
"""Each factor's name and levels, from the outermost in."""


def _nested_labels(variables: Variables) -> list[list[str]]:
    """For each factor its labels along the flattened axis, blank where they go on."""
    extents = [len(levels) for _, levels in variables]
    lines = []
    for place, (_, levels) in enumerate(variables):
        blanks = [""] * (math.prod(extents[place + 1 :]) - 1)
        lines.append(
            [text for level in levels for text in (level, *blanks)] * math.prod(extents[:place])
        )
    return lines


def flat_table_cells(
    counts: Array,
    rows: Variables,
    columns: Variables,
    method: str = "non.compact",
    lsep: str = " | ",
) -> Array:
    """The padded texts of the whole display, from a matrix of formatted counts.

    The row factors' names have a line of their own and the column factors' names a column, unless
    the ``method`` ("row.compact", "col.compact" or "compact") saves that line, that column or both.
    """
    shares_line = method in ("row.compact", "compact") and bool(columns)
    shares_column = method in ("col.compact", "compact") and bool(rows)
    gap = [] if shares_line else [""]
    above = [""] * (len(columns) - shares_line)
    left = [
        [*above, name, *labels]
        for (name, _), labels in zip(rows, _nested_labels(rows), strict=True)
    ]
    titles = [*(name for name, _ in columns), *gap, *[""] * len(counts)]
    if shares_column:
        pairs = zip(left.pop(), titles, strict=True)
        titles = [
            lsep.join(name.strip('"') for name in pair) if all(pair) else "".join(pair)
            for pair in pairs
        ]
    heads = _nested_labels(columns)
    right = [[*(line[k] for line in heads), *gap, *counts[:, k]] for k in range(counts.shape[1])]
    padded = [*map(pad_all, [*left, titles]), *(pad_all(texts, "right") for texts in right)]
    return np.array(padded, object).T
