"""Whatever the width, a layout shows every cell once, in order, and keeps within the width."""

import random

import pytest

from rformula.printing.table import indexed_lines, named_lines, table_lines
from rformula.printing.text import display_width, pad_all


def words(draw, count):
    return ["".join(draw.choices("abé日", k=draw.randint(1, 6))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(40))
def test_table_blocks_hold_every_cell(seed):
    draw = random.Random(seed)
    height, breadth, width = draw.randint(1, 6), draw.randint(1, 20), draw.randint(30, 100)
    columns = [words(draw, height) for _ in range(breadth)]
    row_labels, column_labels = words(draw, height), words(draw, breadth)
    lines = table_lines(columns, row_labels, column_labels, width=width, right=bool(seed % 2))

    assert max(map(display_width, lines)) < width
    blocks = [lines[start : start + height + 1] for start in range(0, len(lines), height + 1)]
    assert [label for block in blocks for label in block[0].split()] == column_labels
    for row, label in enumerate(row_labels):
        parts = [block[row + 1].split() for block in blocks]
        assert {part[0] for part in parts} == {label}
        assert [cell for part in parts for cell in part[1:]] == [column[row] for column in columns]
    assert all(len(set(map(display_width, block))) == 1 for block in blocks)


@pytest.mark.parametrize("seed", range(40))
def test_vector_lines_hold_every_cell(seed):
    draw = random.Random(seed)
    count, width = draw.randint(1, 150), draw.randint(30, 100)
    cells, names = words(draw, count), words(draw, count)

    named = named_lines(cells, names, width=width)
    assert " ".join(named[::2]).split() == names
    assert " ".join(named[1::2]).split() == cells

    indexed, seen = indexed_lines(pad_all(cells), width=width), []
    for line in indexed:
        position, *shown = line.split()
        assert position == f"[{len(seen) + 1}]"
        seen += shown
    assert seen == cells
    assert max(map(display_width, named + indexed)) <= width
