"""How a page is divided: outer margins, figures, margins and the plot region, in inches."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rformula.plots.page import Box
from rformula.values import Array, RError

_MOST_FIGURES = 10_007


class Margins(NamedTuple):
    sizes: Sequence[float]
    in_lines: bool = True

    def inches(self, line: float) -> list[float]:
        return [size * line if self.in_lines else size for size in self.sizes]


class Regions:
    def __init__(self, width: float, height: float, line: float) -> None:
        self.page = Box(0, width, 0, height)
        self.line = line
        """The height of a line of the margins."""
        self.outer_margins = Margins((0, 0, 0, 0))
        self.margins = Margins((5.1, 4.1, 4.1, 2.1))
        self.is_square = False
        self.plot_fractions: Box | None = None
        """``par(plt)``, which overrides the margins."""
        self.cells = [Box(0, 1, 0, 1)]
        self.grid: Array = np.ones((1, 1), int)
        self.aspect: float | None = None
        """The width over the height that the whole layout must keep."""
        self.current = 0

    def arrange(
        self, grid: Array, widths: Array | None = None, heights: Array | None = None
    ) -> None:
        """``layout``: figure k covers the cells of the grid that hold k."""
        rows, columns = grid.shape
        x = np.cumsum([0, *np.resize(1 if widths is None else widths, columns)])
        y = np.cumsum([0, *np.resize(1 if heights is None else heights, rows)])
        cells = []
        for number in range(1, max(int(grid.max(initial=0)), 1) + 1):
            down, across = np.nonzero(grid == number)
            if not len(down):
                raise RError(
                    "layout matrix must contain at least one reference\n"
                    f"to each of the values {{1 ... {grid.max(initial=1)}}}"
                )
            left, right = x[[across.min(), across.max() + 1]] / x[-1]
            top, bottom = 1 - y[[down.min(), down.max() + 1]] / y[-1]
            cells.append(Box(*map(float, (left, right, bottom, top))))
        self.cells, self.grid, self.aspect, self.current = cells, grid, None, len(cells) - 1

    def fill(self, rows: int, columns: int, *, by_row: bool = True) -> None:
        if rows * columns > _MOST_FIGURES:
            raise RError(f"too many cells in layout, limit {_MOST_FIGURES}")
        numbers = np.arange(1, rows * columns + 1)
        self.arrange(numbers.reshape(rows, columns, order="C" if by_row else "F"))

    @property
    def inner(self) -> Box:
        return self.page.inset(self.outer_margins.inches(self.line))

    @property
    def figure(self) -> Box:
        inner = self.inner if self.aspect is None else _fitted(self.inner, self.aspect)
        return inner.part(self.cells[self.current])

    @property
    def plot(self) -> Box:
        if self.plot_fractions is not None:
            return self.figure.part(self.plot_fractions)
        region = self.figure.inset(self.margins.inches(self.line))
        return _fitted(region, 1) if self.is_square else region


def _fitted(box: Box, aspect: float) -> Box:
    """The largest centred box of that shape."""
    width = min(box.width, box.height * aspect)
    across, up = (box.width - width) / 2, (box.height - width / aspect) / 2
    return box.inset((up, across, up, across))


def grid_scale(rows: int, columns: int) -> float:
    """The ``cex`` that a grid of figures sets."""
    return 0.66 if max(rows, columns) > 2 else 0.83 if rows == columns == 2 else 1.0


def grid_for(count: int) -> tuple[int, int]:
    """``n2mfrow``: rows and columns for that many figures."""
    if count <= 3:
        return max(count, 1), 1
    if count <= 12:
        return ((count + 1) // 2, 2) if count <= 6 else ((count + 2) // 3, 3)
    rows = int(np.ceil(np.sqrt(count)))
    return rows, -(-count // rows)
