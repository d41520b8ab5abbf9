"""Geoms that reach the edges of the panel."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rformula.plots.ggplot.marks import Area, LineEnd, Marks, Sized, pairs
from rformula.plots.ggplot.pens import (
    pen,
)
from rformula.plots.ggplot.scales import Range
from rformula.plots.ggplot.spec import Length, Share
from rformula.plots.ggplot.table import Table, r_column, take
from rformula.plots.page import Segments, Shape
from rformula.values import Array
from rformula.values.groups.grouping import group_rows


def _edges(area: Area) -> Iterator[tuple[str, str, Range]]:
    """Each side, the axis along it, and its place and the opposite side's on the other axis."""
    return zip("btlr", "xxyy", (area.y, area.y[::-1], area.x, area.x[::-1]), strict=True)


def rugs(
    table: Table, area: Area, *, sides: str = "bl", outside: bool = False, length: Share = 0.03
) -> Marks:
    stroke = pen(area.ctx, table)
    for side, axis, (edge, far) in _edges(area):
        if side in sides and axis in table:
            ends = pairs(
                table[axis],
                edge,
                table[axis],
                edge + (far - edge) * (-length if outside else length),
            )
            yield Segments(ends if axis == "x" else ends[..., ::-1], stroke)


def log_ticks(
    table: Table,
    area: Area,
    *,
    sides: str = "bl",
    short: Length = 2.8,
    mid: Length = 5.7,
    long: Length = 8.5,
) -> Marks:
    """Inside the panel, at 1 to 9 times each power of ten on an axis of logarithms."""
    stroke, lengths = pen(area.ctx, take(table, [0])), np.array([long, *[short] * 8])
    lengths[4] = mid
    for side, axis, (edge, far) in _edges(area):
        low, high = np.clip(sorted(getattr(area, axis)), -308, 308)
        at = (np.arange(np.floor(low), high)[:, None] + np.log10(np.arange(1, 10))).ravel()

        def finish(shapes: list[Any], unit: Array) -> list[Shape]:
            starts, inward = shapes[0].ends[:, 0], np.sign(np.diff(shapes[0].ends, axis=1)[:, 0])
            reach = inward * np.abs(unit) * np.resize(lengths, len(starts))[:, None]
            return [Segments(np.stack([starts, starts + reach], axis=1), stroke)]

        if side in sides:
            ends = pairs(at, edge, at, far)
            yield Sized([Segments(ends if axis == "x" else ends[..., ::-1], stroke)], finish)


def straight_lines(table: Table, area: Area, *, lineend: LineEnd = "butt") -> Marks:
    """Lines right across the panel. Equal rows are drawn once."""
    table = take(table, group_rows(list(map(r_column, table.values()))).first)
    (left, right), (low, high) = area.x, area.y
    if "slope" in table:
        y = [table["intercept"] + table["slope"] * x for x in area.x]
        ends = pairs(left, y[0], right, y[1])
    elif "yintercept" in table:
        ends = pairs(left, table["yintercept"], right, table["yintercept"])
    else:
        ends = pairs(table["xintercept"], low, table["xintercept"], high)
    yield Segments(ends, pen(area.ctx, table, True, lineend))
