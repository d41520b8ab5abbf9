"""Tables in Markdown, laid out as knitr's ``kable`` does."""

from collections.abc import Sequence

from rformula.printing.text import Justify, max_width, pad

_SIDES: dict[str, Justify] = {"l": "left", "r": "right", "c": "centre"}


def pipe_table(columns: Sequence[Sequence[str]], sides: Sequence[str]) -> list[str]:
    """Each column starts with its heading; ``sides`` are "l", "r" or "c"."""
    laid_out = []
    for column, side in zip(columns, sides, strict=True):
        cells = _padded([cell.replace("|", "&#124;") for cell in column], side, 3)
        rule = "-" * (max_width(cells) - 2)
        ends = ("-" if side == "r" else ":"), ("-" if side == "l" else ":")
        laid_out.append([cells[0], rule.join(ends), *cells[1:]])
    return [f"|{'|'.join(row)}|" for row in zip(*laid_out, strict=True)]


def simple_table(columns: Sequence[Sequence[str]], sides: Sequence[str]) -> list[str]:
    """Pandoc's plain layout."""
    padded = [_padded(column, side, 3) for column, side in zip(columns, sides, strict=True)]
    laid_out = [[cells[0], "-" * max_width(cells), *cells[1:]] for cells in padded]
    return ["  ".join(row) for row in zip(*laid_out, strict=True)]


def _padded(cells: Sequence[str], side: str, least: int) -> list[str]:
    width = max(max_width(cells) + (2 if side == "c" else 1), least)
    return [pad(cell, width, _SIDES[side]) for cell in cells]
