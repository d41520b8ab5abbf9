"""A layer's finished rows as shapes, with x as the main axis.

Each function draws one panel, and its keyword parameters are the geom's arguments.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.plots.colours import colours_of
from rformula.plots.ggplot.scales import Range
from rformula.plots.ggplot.spec import Arrow
from rformula.plots.ggplot.table import Table, is_constant, r_column, size, split, take
from rformula.plots.page import TRANSPARENT, Cells, Lines, Pen, Points, Polygons, Segments, Shape
from rformula.plots.style import LINE_TYPES, line_type_names, symbol_codes
from rformula.values import Array, Context, RError

POINTS_PER_MM = 72.27 / 25.4
POINTS_PER_LINEWIDTH = 0.75 * POINTS_PER_MM
_STROKE = 96 / 25.4 / 2
_MOST_CELLS_PER_TILE = 8
_CAPS = {"butt": "butt", "round": "round", "square": "projecting"}
LineEnd = Literal["butt", "round", "square"]
LineJoin = Literal["round", "mitre", "bevel"]
_SHAPE_NAMES = [
    "square open",
    "circle open",
    "triangle open",
    "plus",
    "cross",
    "diamond open",
    "triangle down open",
    "square cross",
    "asterisk",
    "diamond plus",
    "circle plus",
    "star",
    "square plus",
    "circle cross",
    "square triangle",
    "square",
    "circle small",
    "triangle",
    "diamond",
    "circle",
    "bullet",
    "circle filled",
    "square filled",
    "diamond filled",
    "triangle filled",
    "triangle down filled",
]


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


def brief(column: Array) -> Array:
    """One element if all are alike."""
    return column[:1] if is_constant(column) else column


def paint(ctx: Context, table: Table, name: str, *, with_alpha: bool = True) -> Array:
    colours = colours_of(ctx, r_column(brief(table[name])))
    if not with_alpha or "alpha" not in table:
        return colours
    alpha = brief(table["alpha"]).astype(float)
    opacity = np.rint(np.nan_to_num(alpha).clip(0, 1) * 255).astype(np.uint32)
    return np.where(
        np.isnan(alpha) | (colours == TRANSPARENT), colours, colours >> 8 << 8 | opacity
    )


def dashes_of(linetype: Array) -> list[str]:
    """Hexadecimal lengths, "" for solid, or "blank"."""
    known = {
        x: line_type_names(
            float(x) if x in tuple("0123456") else r_column(np.array([x], linetype.dtype))
        )[0]
        for x in set(linetype.tolist())
        if x == x
    }
    return [LINE_TYPES.get(known.get(x, "blank"), known.get(x, "")) for x in linetype.tolist()]


def pen(
    ctx: Context, table: Table, with_alpha: bool = True, cap: str = "butt", join: str = "round"
) -> Pen:
    dashes = dashes_of(brief(table["linetype"]))
    colours = paint(ctx, table, "colour", with_alpha=with_alpha)
    colours = np.where([dash == "blank" for dash in dashes], np.uint32(TRANSPARENT), colours)
    widths = np.nan_to_num(brief(table["linewidth"]).astype(float)).clip(0) * POINTS_PER_LINEWIDTH
    dashes = [dash.replace("blank", "") for dash in dashes]
    return Pen(colours, widths, dashes, _CAPS[cap], join.replace("mitre", "miter"))


def _symbols(shape: Array) -> Array:
    if shape.dtype != object:
        return symbol_codes(shape)
    known = {}
    for name in set(shape.tolist()):
        if len(name) > 1 and name not in _SHAPE_NAMES and not name.isdecimal():
            raise RError(f'Shape aesthetic contains invalid value: "{name}".')
        is_named = name in _SHAPE_NAMES
        known[name] = (
            _SHAPE_NAMES.index(name) if is_named else int(name) if name[1:] else ord(name or " ")
        )
    return np.array([known[name] for name in shape.tolist()])


def points(table: Table, area: Area) -> Marks:
    stroke = np.nan_to_num(brief(table["stroke"])) * _STROKE
    sizes = (brief(table["size"]).astype(float) * POINTS_PER_MM + stroke).clip(0)
    outline = Pen(paint(area.ctx, table, "colour"), 0.75 * stroke, [""])
    fills = paint(area.ctx, table, "fill")
    yield Points(table["x"], table["y"], _symbols(brief(table["shape"])), sizes, outline, fills)


def pairs(*columns: Any) -> Array:
    """``x0, y0, x1, y1, …`` as an array of rows, corners, and x and y."""
    together = np.stack(np.broadcast_arrays(*map(np.atleast_1d, columns)), axis=-1)
    return together.reshape(len(together), -1, 2).astype(float)


def _arrow_heads(ends: Array, stroke: Pen, arrow: Arrow, which: str) -> Marks:
    def finish(shapes: list[Any], unit: Array) -> list[Shape]:
        both, heads = shapes[0].ends, list[Shape]()
        for ends in {"last": [both], "first": [both[:, ::-1]], "both": [both, both[:, ::-1]]}[
            which
        ]:
            back = (ends[:, 0] - ends[:, 1]) / unit
            angles = np.arctan2(back[:, 1], back[:, 0])[:, None] + np.radians(
                arrow.angle
            ) * np.array([1, 0, -1])
            reach = np.stack([np.cos(angles), np.sin(angles)], -1) * [[1], [0], [1]] * arrow.length
            corners = ends[:, 1:] + reach * unit
            solid = stroke._replace(dashes=[""])
            if arrow.is_closed:
                heads.append(Polygons(corners, stroke.colours, solid))
            else:
                heads += [Segments(corners[:, :2], solid), Segments(corners[:, 1:], solid)]
        return heads

    yield Sized([Segments(ends, stroke)], finish)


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
    if arrow:
        yield from _arrow_heads(ends, stroke, arrow, arrow.ends)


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
        for name, tip, neighbour in (("first", 0, 1), ("last", -1, -2)):
            if arrow and arrow.ends in (name, "both"):
                ends = pairs(x[neighbour], y[neighbour], x[tip], y[tip])
                yield from _arrow_heads(ends, pen(area.ctx, take(group, [tip])), arrow, "last")


def steps(
    table: Table,
    area: Area,
    *,
    direction: Literal["hv", "vh", "mid"] = "hv",
    lineend: LineEnd = "butt",
) -> Marks:
    for group in split(table, "group"):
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


def rugs(table: Table, area: Area, *, sides: str = "bl", outside: bool = False) -> Marks:
    stroke = pen(area.ctx, table)
    for side, axis, (edge, far) in zip(
        "btlr", "xxyy", (area.y, area.y[::-1], area.x, area.x[::-1]), strict=True
    ):
        if side in sides and axis in table:
            ends = pairs(
                table[axis], edge, table[axis], edge + (far - edge) * (-0.03 if outside else 0.03)
            )
            yield Segments(ends if axis == "x" else ends[..., ::-1], stroke)


def straight_lines(table: Table, area: Area, *, lineend: LineEnd = "butt") -> Marks:
    """Lines right across the panel. Equal rows are drawn once."""
    rows = zip(
        *(
            brief(column).tolist() * (size(table) // len(brief(column)))
            for column in table.values()
        ),
        strict=True,
    )
    keys = [tuple(x if x == x else None for x in row) for row in rows]
    table = take(table, list({key: place for place, key in enumerate(keys)}.values()))
    (left, right), (low, high) = area.x, area.y
    if "slope" in table:
        low, high = (table["intercept"] + table["slope"] * x for x in area.x)
    elif "yintercept" in table:
        low = high = table["yintercept"]  # type: ignore[assignment]
    else:
        left = right = table["xintercept"]  # type: ignore[assignment]
    yield Segments(pairs(left, low, right, high), pen(area.ctx, table, True, lineend))
