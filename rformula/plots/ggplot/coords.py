"""Moving shapes from the data's axes onto the panel: turned on their side, or bent in a circle."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rformula.plots.ggplot.marks import Sized
from rformula.plots.ggplot.pens import row_pen
from rformula.plots.ggplot.scales import Range
from rformula.plots.ggplot.spec import Coord
from rformula.plots.page import Cells, Lines, Points, Polygons, Segments, Shape, Text
from rformula.values import Array

Move = Callable[[Array], Array]
"""Takes and gives positions, with x and y along the last axis."""
RADIUS = 0.4
_PIECES_PER_EDGE, _MOST_PIECES = 100, 200_000


def transposed(positions: Array) -> Array:
    return positions[..., ::-1]


def polar(coord: Coord, x: Range, y: Range) -> Move:
    """Into the unit square, clockwise from the top."""
    low, high = np.array([x, y]).T

    def move(positions: Array) -> Array:
        shares = (positions - low) / (high - low)
        turn, radius = np.moveaxis(shares if coord.theta == "x" else transposed(shares), -1, 0)
        angle = (2 * np.pi * turn + coord.start) * coord.direction
        return np.stack([0.5 + RADIUS * radius * wave(angle) for wave in (np.sin, np.cos)], axis=-1)

    return move


def _divided(line: Array, count: int) -> Array:
    """With points along each edge, so that it can bend."""
    pieces = int(np.clip(_MOST_PIECES // (len(line) * count), 1, _PIECES_PER_EDGE))
    at = np.linspace(0, len(line) - 1, (len(line) - 1) * pieces + 1)
    return np.column_stack([np.interp(at, np.arange(len(line)), column) for column in line.T])


def moved(shape: Any, move: Move, bends: bool = False) -> list[Any]:
    if isinstance(shape, Sized):
        return [shape._replace(shapes=[y for x in shape.shapes for y in moved(x, move)])]
    if isinstance(shape, Text):
        x, y = move(np.array([shape.x, shape.y])).tolist()
        return [shape._replace(x=x, y=y)]
    if isinstance(shape, Points | Lines):
        positions = np.column_stack([shape.x, shape.y])
        x, y = move(_divided(positions, 1) if bends and isinstance(shape, Lines) else positions).T
        return [shape._replace(x=x, y=y)]
    if isinstance(shape, Segments):
        return _arcs(shape, move) if bends else [shape._replace(ends=move(shape.ends))]
    if isinstance(shape, Cells):  # only ever turned
        return [Cells(shape.y, shape.x, shape.colours.T)]
    assert isinstance(shape, Polygons)
    outlines = shape.outlines
    if bends:
        outlines = [_divided(np.r_[line, line[:1]], len(outlines)) for line in outlines]
    is_regular = isinstance(outlines, np.ndarray)
    return [
        shape._replace(
            outlines=move(np.asarray(outlines)) if is_regular else list(map(move, outlines))
        )
    ]


def _arcs(shape: Segments, move: Move) -> list[Shape]:
    arcs: list[Shape] = []
    for row, ends in enumerate(shape.ends):
        x, y = move(_divided(ends, len(shape.ends))).T
        arcs.append(Lines(x, y, row_pen(shape.pen, row)))
    return arcs
