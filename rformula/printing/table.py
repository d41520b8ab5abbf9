"""R's layout of a table of text, and of named values, wrapped to the console's width.

    table_lines([["1", "22"], ["a", "b"]], ["x", "y"], ["n", "letter"])

       n letter
    x  1      a
    y 22      b

Cells are text already: `elements.format_elements` and `number_text.format_numbers` make it.
For an R matrix or vector as ``print`` shows it, see `arrays.matrix_lines`, `vectors.vector_lines`.
"""

from collections.abc import Iterator, Sequence

from rformula.printing.text import Justify, display_width, max_width, pad_all

_LABEL_INDENT = 2


def table_lines(
    columns: Sequence[Sequence[str]],
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    *,
    width: int = 80,
    right: bool = True,
    gap: int = 1,
    titles: tuple[str, str] | None = None,
    margin_width: int = 0,
) -> list[str]:
    """What ``print(matrix, quote = FALSE, right = right)`` shows; cells come column by column.

    Columns that do not fit in ``width`` continue in a further block below.
    ``titles`` are the names of the row and column dimensions, as a contingency table has them.
    The row labels take at least ``margin_width``.
    """
    margin, heading = ["", *row_labels], []
    margin_width = max(margin_width, max_width(row_labels))
    if titles is not None:
        indent = max(_LABEL_INDENT, display_width(titles[0]) - margin_width)
        margin = [titles[0], *(" " * indent + label for label in row_labels)]
        margin_width += indent
        heading = [" " * margin_width + titles[1]]
    margin = pad_all(margin, width=margin_width)
    justify: Justify = "right" if right else "left"
    padded = [
        pad_all([label, *cells], justify)
        for label, cells in zip(column_labels, columns, strict=True)
    ]
    widths = [display_width(column[0]) + gap for column in padded]
    lines: list[str] = []
    for block in _blocks(widths, width - display_width(margin[0])):
        lines += heading
        lines += map((" " * gap).join, zip(margin, *padded[block], strict=True))
    return lines


def _blocks(widths: Sequence[int], room: int) -> Iterator[slice]:
    start = used = 0
    for place, width in enumerate(widths):
        if place > start and used + width >= room:
            yield slice(start, place)
            start, used = place, 0
        used += width
    yield slice(start, len(widths))


def named_lines(
    cells: Sequence[str], names: Sequence[str], *, width: int = 80, gap: int = 1
) -> list[str]:
    """Values under their names, as a named vector prints."""
    cell_width = max(max_width(cells), max_width(names))
    per_line = max(width // max(cell_width + gap, 1), 1)
    rows = [pad_all(row, "right", cell_width) for row in (names, cells)]
    space = " " * gap
    return [
        space.join(row[start : start + per_line]) + space
        for start in range(0, len(cells), per_line)
        for row in rows
    ]


def indexed_lines(cells: Sequence[str], *, width: int = 80, gap: int = 1) -> list[str]:
    """Cells of one width, with the position of each line's first: ``[1] a b c``."""
    label_width = len(str(len(cells))) + 2
    per_line = max((width - label_width) // max(display_width(cells[0]) + gap, 1), 1)
    return [
        (" " * gap).join([f"[{start + 1}]".rjust(label_width), *cells[start : start + per_line]])
        for start in range(0, len(cells), per_line)
    ]
