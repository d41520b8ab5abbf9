"""Atomic vectors and factors as ``print`` lays them out."""

import itertools
from collections.abc import Sequence

from rformula.printing.elements import format_elements, label_texts
from rformula.printing.style import PrintStyle
from rformula.printing.table import indexed_lines, named_lines
from rformula.printing.text import display_width
from rformula.values import Complex, Double, Vector


def vector_lines(vector: Vector, style: PrintStyle) -> list[str]:
    """An atomic vector, under its names if it has any. Other attributes are not shown."""
    names = vector.names_vector
    if not len(vector):
        return [("named " if names is not None else "") + f"{type_label(vector)}(0)"]
    count = len(vector) if len(vector) <= style.max_entries + 1 else style.max_entries
    shown = vector.like(vector.data[:count])
    if not count:
        lines = [" [1]"]
    elif names is None:
        lines = indexed_lines(format_elements(shown, style), width=style.width, gap=style.gap)
    else:
        cells = format_elements(shown, style.but(right=True))
        labels = label_texts(names.data[:count])
        lines = named_lines(cells, labels, width=style.width, gap=style.gap)
        if isinstance(vector, Complex):
            lines[1::2] = [line.rstrip() for line in lines[1::2]]
    if count < len(vector):
        lines.append(omitted_line(f"{len(vector) - count} entries"))
    return lines


def type_label(vector: Vector) -> str:
    return "numeric" if isinstance(vector, Double) else vector.type_name


def omitted_line(what: str) -> str:
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]"


def levels_line(levels: Sequence[str], *, ordered: bool, width: int, most: int | None) -> str:
    """The line under a factor. Without ``most``, as many levels show as fit in ``width``."""
    separator = " < " if ordered else " "
    if most is None:
        room = width - len("Levels: ") - len("... ") - 3
        ends = list(itertools.accumulate(display_width(x) + len(separator) for x in levels))
        fits = len(levels) <= 1 or ends[-1] <= room
        most = len(levels) if fits else max(1, sum(end <= room for end in ends))
    if len(levels) <= most:
        return "Levels: " + separator.join(levels)
    shown = [*levels[: max(1, most - 1)], "...", *(levels[-1:] if most > 1 else [])]
    return f"{len(levels)} Levels: " + separator.join(shown)
