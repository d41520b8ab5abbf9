"""Tables in Markdown, reStructuredText, HTML and LaTeX, laid out as knitr's ``kable`` does.

Each column starts with its heading, and its side is "l", "r" or "c".
"""

import re
from collections.abc import Sequence

from rformula.printing.text import Justify, control_count, display_width, pad

Columns = Sequence[Sequence[str]]

_SIDES: dict[str, Justify] = {"l": "left", "r": "right", "c": "centre"}
_HTML_SIDES = {"l": "left", "r": "right", "c": "center"}
_HTML_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_LATEX_WORDS = {"~": "textasciitilde", "^": "textasciicircum", "\\": "textbackslash"}
_ROWS_IN_A_GROUP = 5


def _widest(cells: Sequence[str]) -> int:
    return max(display_width(cell) - control_count(cell) for cell in cells)


def _padded(cells: Sequence[str], side: str, padding: int) -> list[str]:
    width = max(_widest(cells) + padding * (2 if side == "c" else 1), 3)
    return [pad(cell, width + control_count(cell), _SIDES[side]) for cell in cells]


def pipe_table(columns: Columns, sides: Sequence[str], padding: int = 1) -> list[str]:
    laid_out = []
    for column, side in zip(columns, sides, strict=True):
        cells = _padded([cell.replace("|", "&#124;") for cell in column], side, padding)
        rule = "-" * (_widest(cells) - 2)
        ends = ("-" if side == "r" else ":"), ("-" if side == "l" else ":")
        laid_out.append([cells[0], rule.join(ends), *cells[1:]])
    return [f"|{'|'.join(row)}|" for row in zip(*laid_out, strict=True)]


def simple_table(
    columns: Columns, sides: Sequence[str], padding: int = 1, rule: str = "-"
) -> list[str]:
    """Pandoc's plain layout."""
    padded = [_padded(column, side, padding) for column, side in zip(columns, sides, strict=True)]
    laid_out = [[cells[0], rule * _widest(cells), *cells[1:]] for cells in padded]
    return ["  ".join(row) for row in zip(*laid_out, strict=True)]


def rst_table(columns: Columns, sides: Sequence[str], padding: int = 0) -> list[str]:
    (corner, *first), *others = columns
    lines = simple_table([[corner or "\\", *first], *others], sides, padding, "=")
    return [lines[1], *lines, lines[1]]


def html_escaped(text: str) -> str:
    return text.translate(_HTML_ESCAPES)


def html_table(
    columns: Columns, sides: Sequence[str], caption: str | None, attributes: str
) -> list[str]:
    def row(tag: str, cells: Sequence[str]) -> list[str]:
        styles = (f'style="text-align:{_HTML_SIDES[side]};"' for side in sides)
        items = (f"   <{tag} {x}> {cell} </{tag}>" for x, cell in zip(styles, cells, strict=True))
        return ["  <tr>", *items, "  </tr>"]

    headings, *rows = zip(*columns, strict=True)
    body = [line for cells in rows for line in row("td", cells)] or ["  <tr>", "", "  </tr>"]
    return [
        f"<table {attributes}>" if attributes else "<table>",
        *([f"<caption>{caption}</caption>"] if caption else []),
        *[" <thead>", *row("th", [x or " " for x in headings]), " </thead>"] * any(headings),
        *["<tbody>", *body, "</tbody>", "</table>"],
    ]


def latex_escaped(text: str) -> str:
    return re.sub(
        r"[~^\\#$%&_{}]",
        lambda x: f"\\{_LATEX_WORDS[x[0]]}{{}}" if x[0] in _LATEX_WORDS else f"\\{x[0]}",
        text,
    )


def latex_table(
    columns: Columns, sides: Sequence[str], caption: str | None, booktabs: bool
) -> list[str]:
    headings, *rows = zip(*columns, strict=True)
    top, middle, bottom = (
        (r"\toprule", r"\midrule", r"\bottomrule") if booktabs else [r"\hline"] * 3
    )
    lines = [
        rf"\begin{{tabular}}{'[t]' * bool(caption)}{{{('' if booktabs else '|').join(sides)}}}",
    ]
    if any(headings):
        lines += [top, " & ".join(heading or " " for heading in headings) + r"\\"]
    for place, cells in enumerate(rows):
        if not (booktabs and place):
            lines.append(middle if any(headings) else top)
        elif place % _ROWS_IN_A_GROUP == 0:
            lines.append(r"\addlinespace")
        lines.append(" & ".join(cells) + r"\\")
    lines += [*["", ""] * (not rows), bottom, r"\end{tabular}"]
    if not caption:
        return ["", *lines]
    return [r"\begin{table}", "", rf"\caption{{{caption}}}", r"\centering", *lines, r"\end{table}"]
