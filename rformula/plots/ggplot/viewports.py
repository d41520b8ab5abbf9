"""Dividing a page among several plots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rformula.plots.page import Box
from rformula.values import RError

WHOLE_PAGE = Box(0, 1, 0, 1)


class Grid(NamedTuple):
    """Relative sizes of the columns from the left, and of the rows from the top."""

    widths: Sequence[float]
    heights: Sequence[float]

    def cell(self, rows: Sequence[int], columns: Sequence[int]) -> Box:
        """The box around some rows and columns, numbered from 0, in fractions of the whole."""
        edges = []
        for sizes, places in ((self.widths, columns), (self.heights, rows)):
            if not all(size >= 0 for size in sizes) or not 0 < sum(sizes) < np.inf:
                raise RError("widths and heights must be positive numbers")
            if min(places) < 0 or max(places) >= len(sizes):
                raise RError("invalid 'layout.pos.row' or 'layout.pos.col'")
            ends = np.r_[0, np.cumsum(sizes)] / sum(sizes)
            edges += [float(ends[min(places)]), float(ends[max(places) + 1])]
        return Box(edges[0], edges[1], 1 - edges[3], 1 - edges[2])


class Viewport(NamedTuple):
    box: Box = WHOLE_PAGE
    grid: Grid | None = None
    rows: Sequence[int] = ()
    columns: Sequence[int] = ()
    """With ``rows``, its place in the grid of the viewport around it."""


class Viewports:
    """Those that the session has pushed."""

    def __init__(self) -> None:
        self.stack: list[Viewport] = []

    def region(self, innermost: Viewport | None = None) -> Box:
        region, grid = WHOLE_PAGE, None
        for port in [*self.stack, innermost or Viewport()]:
            box = port.box
            if grid and (port.rows or port.columns):
                rows = port.rows or range(len(grid.heights))
                box = grid.cell(rows, port.columns or range(len(grid.widths)))
            region, grid = region.part(box), port.grid
        return region
