"""Geoms that are made of several simpler ones."""

from typing import Literal

import numpy as np

from rformula.plots.ggplot.marks import (
    Area,
    LineEnd,
    Marks,
    pairs,
    paths,
    points,
    polygons,
    ribbons,
)
from rformula.plots.ggplot.pens import paint, pen
from rformula.plots.ggplot.table import Table, column_of, is_missing, repeated, size, split, take
from rformula.plots.page import Polygons, Segments
from rformula.values import RValue


def _with(table: Table, **values: object) -> Table:
    return table | {name: repeated(value, size(table)) for name, value in values.items()}


def areas(
    table: Table, area: Area, *, outline_type: Literal["upper", "both", "lower", "full"] = "upper"
) -> Marks:
    return ribbons(table, area, outline_type=outline_type)


def smooths(table: Table, area: Area, *, se: bool = True) -> Marks:
    for group in split(table, "group"):
        if se and "ymin" in group and "ymax" in group:
            yield from ribbons(_with(group, colour=None), area)
        yield from paths(_with(group, alpha=np.nan), area)


def line_ranges(table: Table, area: Area, *, lineend: LineEnd = "butt") -> Marks:
    ends = pairs(table["x"], table["ymin"], table["x"], table["ymax"])
    yield Segments(ends, pen(area.ctx, table, True, lineend))


def error_bars(table: Table, area: Area, *, lineend: LineEnd = "butt") -> Marks:
    yield from line_ranges(table, area, lineend=lineend)
    for y in (table["ymin"], table["ymax"]):
        yield Segments(
            pairs(table["xmin"], y, table["xmax"], y), pen(area.ctx, table, True, lineend)
        )


def point_ranges(table: Table, area: Area, *, fatten: float = 4) -> Marks:
    yield from line_ranges(table, area)
    yield from points(table | {"size": table["size"] * fatten}, area)


def crossbars(table: Table, area: Area, *, fatten: float = 2.5) -> Marks:
    """A table with ``notchlower`` gives notched boxes."""
    left, right, y = table["xmin"], table["xmax"], table["y"]
    low, high = (np.where(np.isnan(table[end]), y, table[end]) for end in ("ymin", "ymax"))
    indent = (right - left) * table.get("indent", 0)
    below, above = table.get("notchlower", y), table.get("notchupper", y)
    corners = pairs(
        left, low, left, below, left + indent, y, left, above, left, high,
        right, high, right, above, right - indent, y, right, below, right, low,
    )  # fmt: skip
    stroke = pen(area.ctx, table, False, join="mitre")
    yield Polygons(corners, paint(area.ctx, table, "fill"), stroke)
    middles = pairs(left + indent, y, right - indent, y)
    yield Segments(middles, stroke._replace(widths=stroke.widths * fatten))


def boxes(
    table: Table,
    area: Area,
    *,
    notch: bool = False,
    notchwidth: float = 0.5,
    staplewidth: float = 0,
    fatten: float = 2,
    outliers: bool = True,
    outlier_colour: RValue | None = None,
    outlier_fill: RValue | None = None,
    outlier_shape: RValue | None = None,
    outlier_size: RValue | None = None,
    outlier_stroke: RValue | None = None,
    outlier_alpha: RValue | None = None,
) -> Marks:
    x, stroke = table["x"], pen(area.ctx, table, False)
    if outliers and "outliers" in table:
        rows = np.repeat(np.arange(size(table)), list(map(len, table["outliers"])))
        given = {
            "colour": outlier_colour, "fill": outlier_fill, "shape": outlier_shape,
            "size": outlier_size, "stroke": outlier_stroke, "alpha": outlier_alpha,
        }  # fmt: skip
        looks = {name: column_of(value)[0] for name, value in given.items() if value and len(value)}
        dots = _with(take(table, rows), **{"stroke": 0.5, **looks})
        dots["y"] = np.concatenate(list(table["outliers"]))
        dots = take(dots, ~(is_missing(dots["shape"]) | is_missing(dots["size"])))
        if size(dots):
            yield from points(dots, area)
    staple = (table["xmax"] - table["xmin"]) * staplewidth / 2
    for hinge, end in (("upper", "ymax"), ("lower", "ymin")):
        yield Segments(pairs(x, table[hinge], x, table[end]), stroke)
        if staplewidth:
            yield Segments(pairs(x - staple, table[end], x + staple, table[end]), stroke)
    body = {name: column for name, column in table.items() if notch or "notch" not in name}
    body |= {"ymin": table["lower"], "y": table["middle"], "ymax": table["upper"]}
    yield from crossbars(_with(body, indent=notch * (1 - notchwidth) / 2), area, fatten=fatten)


def violins(table: Table, area: Area) -> Marks:
    for group in split(table, "group"):
        group = take(group, np.argsort(group["y"], kind="stable"))
        x, y, rows = group["x"], group["y"], np.arange(size(group))
        half = group["violinwidth"] * (group["xmax"] - x)
        outline = take(group, np.r_[rows, rows[::-1]]) | {"x": np.r_[x - half, (x + half)[::-1]]}
        yield from polygons(outline, area)
        if (marked := group.get(".marked", x * 0) > 0).any():
            ends = pairs(x - half, y, x + half, y)[marked]
            yield Segments(ends, pen(area.ctx, take(group, [0]), False))
