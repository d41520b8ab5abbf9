"""A layer's finished rows as shapes, with x as the main axis.

Each function draws one panel, and its keyword parameters are the geom's arguments.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.plots.ggplot.pens import (
    POINTS_PER_MM,
    SHAPE_NAMES,
    brief,
    paint,
    pen,
    row_pen,
    symbols,
)
from rformula.plots.ggplot.scales import Range
from rformula.plots.ggplot.spec import Arrow
from rformula.plots.ggplot.table import Table, resolution, size, split, take
from rformula.plots.page import TRANSPARENT, Cells, Lines, Pen, Points, Polygons, Segments, Shape
from rformula.plots.symbols import RADIUS
from rformula.values import Array, Context

LineEnd = Literal["butt", "round", "square"]
LineJoin = Literal["round", "mitre", "bevel"]
_STROKE = 96 / 25.4 / 2
_SYMBOL_RADIUS = 0.375
_MOST_CELLS_PER_TILE = 8
_ARC_POINTS = 40


class Area(NamedTuple):
    """The panel that is drawn in."""

    ctx: Context
    x: Range
    y: Range
    is_bent: bool = False


class Sized(NamedTuple):
    """Shapes that depend on the panel's size on the page, as the head of an arrow does."""

    shapes: list[Shape]
    finish: Callable[[list[Any], Array], list[Shape]]
    """Takes the shapes, and the length of a point in the units of each axis."""


Marks = Iterator[Shape | Sized]


def points(table: Table, area: Area) -> Marks:
    stroke = np.nan_to_num(brief(table["stroke"])) * _STROKE
    sizes = (brief(table["size"]).astype(float) * POINTS_PER_MM + stroke).clip(0)
    outline = Pen(paint(area.ctx, table, "colour"), 0.75 * stroke, [""])
    fills = paint(area.ctx, table, "fill")
    codes = symbols(brief(table["shape"]))
    sizes = sizes * np.where(codes < len(SHAPE_NAMES), _SYMBOL_RADIUS / RADIUS, 1)
    yield Points(table["x"], table["y"], codes, sizes, outline, fills)


def pairs(*columns: Any) -> Array:
    """``x0, y0, x1, y1, …`` as an array of rows, corners, and x and y."""
    together = np.stack(np.broadcast_arrays(*map(np.atleast_1d, columns)), axis=-1)
    return together.reshape(len(together), -1, 2).astype(float)


def _arrow_heads(ends: Array, stroke: Pen, arrow: Arrow) -> Sized:
    """At the second end of each segment."""

    def finish(shapes: list[Any], unit: Array) -> list[Shape]:
        tails, tips = np.moveaxis(shapes[0].ends, 1, 0)
        back, spread = (tails - tips) / unit, np.radians(arrow.angle) * np.array([1, 0, -1])
        angles = np.arctan2(back[:, 1], back[:, 0])[:, None] + spread
        reach = np.stack([np.cos(angles), np.sin(angles)], -1) * [[1], [0], [1]] * arrow.length
        corners, solid = tips[:, None] + reach * unit, stroke._replace(dashes=[""])
        if arrow.is_closed:
            return [Polygons(corners, stroke.colours, solid)]
        return [Segments(corners[:, :2], solid), Segments(corners[:, 1:], solid)]

    return Sized([Segments(ends, stroke)], finish)


def _path_heads(x: Array, y: Array, stroke: Pen, arrow: Arrow | None) -> Iterator[Sized]:
    for name, tip, neighbour in (("first", 0, 1), ("last", -1, -2)):
        if arrow and arrow.ends in (name, "both"):
            ends = pairs(x[neighbour], y[neighbour], x[tip], y[tip])
            yield _arrow_heads(ends, row_pen(stroke, tip), arrow)


def segments(
    table: Table,
    area: Area,
    *,
    arrow: Arrow | None = None,
    lineend: LineEnd = "butt",
    linejoin: LineJoin = "round",
) -> Marks:
    x, y = table["x"], table["y"]
    ends = pairs(x, y, table.get("xend", x), table.get("yend", y))
    stroke = pen(area.ctx, table, True, lineend, linejoin)
    yield Segments(ends, stroke)
    for name, directed in (("last", ends), ("first", ends[:, ::-1])):
        if arrow and arrow.ends in (name, "both"):
            yield _arrow_heads(directed, stroke, arrow)


def curves(
    table: Table,
    area: Area,
    *,
    curvature: float = 0.5,
    arrow: Arrow | None = None,
    lineend: LineEnd = "butt",
) -> Marks:
    """Arcs of circles on the page, which bulge to the right by ``curvature`` half chords."""
    stroke = pen(area.ctx, table, True, lineend)
    half_angle = 2 * np.arctan(curvature) or 1e-6
    turns = np.exp(1j * half_angle * np.linspace(-1, 1, _ARC_POINTS))
    shares = (turns - turns[0]) / (turns[-1] - turns[0])

    def finish(shapes: list[Any], unit: Array) -> list[Shape]:
        found: list[Shape] = []
        for row, (start, end) in enumerate((shapes[0].ends / unit) @ [1, 1j]):
            arc = start + (end - start) * shares
            x, y = arc.real * unit[0], arc.imag * unit[1]
            found.append(Lines(x, y, row_pen(stroke, row)))
            for head in _path_heads(x, y, row_pen(stroke, row), arrow):
                found += head.finish(head.shapes, unit)
        return found

    ends = pairs(*(table[name] for name in ("x", "y", "xend", "yend")))
    yield Sized([Segments(ends, stroke)], finish)


def paths(
    table: Table,
    area: Area,
    *,
    arrow: Arrow | None = None,
    lineend: LineEnd = "butt",
    linejoin: LineJoin = "round",
) -> Marks:
    for group in split(table, "group", *(["piece"] if "piece" in table else [])):
        if size(group) < 2:
            continue
        x, y = group["x"], group["y"]
        stroke = pen(area.ctx, take(group, slice(-1)), True, lineend, linejoin)
        if len(stroke.colours) == len(stroke.widths) == len(stroke.dashes) == 1:
            yield Lines(x, y, stroke)
        else:
            yield Segments(pairs(x[:-1], y[:-1], x[1:], y[1:]), stroke)
        yield from _path_heads(x, y, stroke, arrow)


def steps(
    table: Table,
    area: Area,
    *,
    direction: Literal["hv", "vh", "mid"] = "hv",
    lineend: LineEnd = "butt",
) -> Marks:
    for group in split(table, "group"):
        group = take(group, np.argsort(group["x"], kind="stable"))
        x, rows = group["x"], np.repeat(np.arange(size(group)), 2)
        turns = {"hv": x[1:], "vh": x[:-1], "mid": (x[1:] + x[:-1]) / 2}[direction]
        stairs = take(group, rows) | {"x": np.r_[x[0], np.repeat(turns, 2), x[-1]]}
        yield from paths(stairs, area, lineend=lineend)


def rectangles(
    table: Table,
    area: Area,
    *,
    lineend: LineEnd = "butt",
    linejoin: Literal["mitre", "round", "bevel"] = "mitre",
) -> Marks:
    left, right, low, high = (table[name] for name in ("xmin", "xmax", "ymin", "ymax"))
    corners = pairs(left, low, left, high, right, high, right, low)
    outline = pen(area.ctx, table, False, lineend, linejoin)
    yield Polygons(corners, paint(area.ctx, table, "fill"), outline)


def tiles(
    table: Table,
    area: Area,
    *,
    lineend: LineEnd = "butt",
    linejoin: Literal["mitre", "round", "bevel"] = "mitre",
) -> Marks:
    """Tiles that fill a grid become one mesh, which is quick and shows no seams."""
    edges, places = [], []
    for axis in "xy":
        low, high = table[f"{axis}min"], table[f"{axis}max"]
        steps = (low - low.min()) / ((high - low)[0] or np.nan)
        if np.allclose(high - low, (high - low)[0]) and np.allclose(steps, np.rint(steps), 0, 1e-3):
            places.append(np.rint(steps).astype(int))
            edges.append((low.min(), high.max(), places[-1].max() + 2))
    is_mesh = len(edges) == 2 and edges[0][2] * edges[1][2] <= _MOST_CELLS_PER_TILE * size(table)
    if not is_mesh or area.is_bent or (paint(area.ctx, table, "colour") & 255).any():
        yield from rectangles(table, area, lineend=lineend, linejoin=linejoin)
        return
    colours = np.full([edge[2] - 1 for edge in edges], TRANSPARENT, np.uint32)
    colours[tuple(places)] = paint(area.ctx, table, "fill")
    yield Cells(np.linspace(*edges[0]), np.linspace(*edges[1]), colours)


def hexagons(table: Table, area: Area) -> Marks:
    sides = (table.get(k, resolution(table[axis])) for k, axis in (("width", "x"), ("height", "y")))
    turns = np.exp(1j * np.radians(np.arange(30, 390, 60))) / np.sqrt(3)
    corners = pairs(table["x"], table["y"]) + pairs(*sides) * np.c_[turns.real, turns.imag]
    yield Polygons(corners, paint(area.ctx, table, "fill"), pen(area.ctx, table, False))


def dots(
    table: Table,
    area: Area,
    *,
    binaxis: Literal["x", "y"] = "x",
    stackratio: float = 1,
    dotsize: float = 1,
) -> Marks:
    """Circles as wide as a bin, stacked on the page."""
    fills, stroke = paint(area.ctx, table, "fill"), pen(area.ctx, table)
    circle = np.exp(2j * np.pi * np.arange(_ARC_POINTS) / _ARC_POINTS) / 2

    def finish(shapes: list[Any], unit: Array) -> list[Shape]:
        centres, rims = (np.moveaxis(shapes[0].ends, 1, 0) / unit) @ [1, 1j]
        widths, upward = abs(rims - centres) * dotsize, 1j if (rims - centres)[0].real else 1
        centres = centres + upward * widths * stackratio * table["stackpos"]
        outlines = centres[:, None] + widths[:, None] * circle
        return [Polygons(np.stack([outlines.real, outlines.imag], -1) * unit, fills, stroke)]

    rim = table | {binaxis: table[binaxis] + table["binwidth"]}
    yield Sized([Segments(pairs(table["x"], table["y"], rim["x"], rim["y"]), stroke)], finish)


def polygons(table: Table, area: Area) -> Marks:
    groups = list(split(table, "group", *(["piece"] if "piece" in table else [])))
    firsts = {name: np.array([g[name][0] for g in groups], table[name].dtype) for name in table}
    outlines = [np.column_stack([group["x"], group["y"]]) for group in groups]
    yield Polygons(outlines, paint(area.ctx, firsts, "fill"), pen(area.ctx, firsts, False))


def ribbons(
    table: Table, area: Area, *, outline_type: Literal["both", "upper", "lower", "full"] = "both"
) -> Marks:
    for group in split(table, "group"):
        first, x = take(group, [0]), group["x"]
        is_known = ~np.isnan(x + group["ymin"] + group["ymax"])
        runs = np.split(np.arange(len(x)), np.flatnonzero(np.diff(is_known)) + 1)
        outlines = [
            np.c_[np.r_[x[run], x[run][::-1]], np.r_[group["ymax"][run], group["ymin"][run][::-1]]]
            for run in runs
            if is_known[run[0]]
        ]
        stroke = pen(area.ctx, first, False)
        border = stroke._replace(colours=stroke.colours * (outline_type == "full"))
        if outlines:
            yield Polygons(outlines, paint(area.ctx, first, "fill"), border)
        for edge, name in (("upper", "ymax"), ("lower", "ymin")):
            if outline_type in (edge, "both") and stroke.colours[0] & 255:
                yield Lines(x, group[name], stroke)
