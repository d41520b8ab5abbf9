"""The table of geoms: what each needs, its default looks, and how its rows are laid out."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.plots.ggplot import marks, marks_edges, marks_summaries, marks_text
from rformula.plots.ggplot.pens import POINTS_PER_MM
from rformula.plots.ggplot.setting import Setting
from rformula.plots.ggplot.table import Table, resolution, size, take


class Geom(NamedTuple):
    draw: Callable[..., marks.Marks] | None
    needs: str
    looks: Mapping[str, Any]
    key: str
    """Its picture in a legend."""
    setup: Callable[..., Table] | None = None
    """Gives the rows their extent. Its keyword parameters are arguments of the geom too."""
    orientation: str = ""
    stat: str = "identity"
    position: str = "identity"
    optional: str = ""
    omits: str = ""
    """Arguments for details of the look, which get a note."""
    lacks: str = ""
    """Arguments that would move the marks, which are refused."""
    is_connected: bool = False
    """Whether a missing value breaks a line, and so stays in the data."""


def _widened(table: Table, setting: Setting, *, width: float | None = None) -> Table:
    widths = table.get("width", 0.9 * setting.x_resolution if width is None else width)
    return table | {"xmin": table["x"] - widths / 2, "xmax": table["x"] + widths / 2}


def _bars(
    table: Table, setting: Setting, *, width: float | None = None, just: float = 0.5
) -> Table:
    table = table | {"ymin": np.minimum(table["y"], 0), "ymax": np.maximum(table["y"], 0)}
    table = _widened(table, setting, width=width)
    shift = (table["xmax"] - table["xmin"]) * (0.5 - just)
    return table | {"xmin": table["xmin"] + shift, "xmax": table["xmax"] + shift}


def _tiles(table: Table, setting: Setting) -> Table:
    for axis, name, scale in (("x", "width", setting.x), ("y", "height", setting.y)):
        half = table.get(name, resolution(table[axis], scale.is_discrete)) / 2
        table = table | {f"{axis}min": table[axis] - half, f"{axis}max": table[axis] + half}
    return table


def _boxes(
    table: Table,
    setting: Setting,
    *,
    width: float | None = None,
    varwidth: bool = False,
    outliers: bool = True,
) -> Table:
    table = {"x": np.zeros(size(table))} | table
    if outliers and "outliers" in table:
        for end, extreme in (("ymin", np.min), ("ymax", np.max)):
            rows = zip(table["outliers"], table[end], strict=True)
            table[f"{end}_final"] = np.array([extreme(np.r_[beyond, y]) for beyond, y in rows])
    if varwidth and "relvarwidth" in table:
        table["width"] = table["width"] * table["relvarwidth"] / table["relvarwidth"].max()
    return _widened(table, setting._replace(layer=table), width=width)


def _along_x(table: Table, setting: Setting) -> Table:
    return take(table, np.lexsort([table["x"], table["group"], table["PANEL"]]))


def _from_zero(table: Table, setting: Setting) -> Table:
    return _along_x(table | {"ymin": np.zeros(size(table)), "ymax": table["y"]}, setting)


def _dot_places(
    table: Table,
    setting: Setting,
    *,
    binaxis: Literal["x", "y"] = "x",
    stackdir: Literal["up", "down", "center", "centerwhole"] = "up",
    width: float = 0.9,
) -> Table:
    """Each dot's place in its stack, in dots; the stacks have no scale, so they get a unit."""
    index, count = table["countidx"], table["count"]
    places, low = {
        "up": (index - 0.5, 0),
        "down": (0.5 - index, -1),
        "center": (index - 1 - (count - 1) / 2, -0.5),
        "centerwhole": (index - 1 - (count - 1) // 2, -0.5),
    }[stackdir]
    along, across = (binaxis, "y" if binaxis == "x" else "x")
    start, room = table[across], 1 if binaxis == "x" else width
    return table | {
        "stackpos": places,
        f"{along}min": table[along] - table["binwidth"] / 2,
        f"{along}max": table[along] + table["binwidth"] / 2,
        f"{across}min": start + room * low,
        f"{across}max": start + room * (low + 1),
    }


_INK = "#333333FF"
_LINE = {"colour": "black", "linewidth": 0.5, "linetype": 1, "alpha": np.nan}
_FILLED = {"colour": None, "fill": _INK, "linewidth": 0.5, "linetype": 1, "alpha": np.nan}
_HOLLOW = _FILLED | {"colour": "black", "fill": None}
_BOX = _FILLED | {"colour": _INK, "fill": "white"}
_BAR = _FILLED | {"fill": "#595959FF"}
_POINT = {"shape": 19, "colour": "black", "fill": None, "size": 1.5, "alpha": np.nan, "stroke": 0.5}
_TEXT = {
    "colour": "black", "family": "", "size": 11 / POINTS_PER_MM, "angle": 0, "hjust": 0.5,
    "vjust": 0.5, "alpha": np.nan, "fontface": 1, "lineheight": 1.2,
}  # fmt: skip
_BLUE = {"colour": "#3366FF"}
_ENDS = "lineend linejoin linemitre"
_PATH = Geom(marks.paths, "x y", _LINE, "path", omits="linemitre arrow.fill", is_connected=True)
_AREA = Geom(
    marks_summaries.areas, "x y", _FILLED, "box", _from_zero, "given", omits=_ENDS,
    is_connected=True,
)  # fmt: skip
_TILE = Geom(
    marks.tiles, "x y", _FILLED | {"linewidth": 0.2}, "box", _tiles, optional="width height"
)
_COLUMN = Geom(
    marks.rectangles, "x y", _BAR, "box", _bars, "discrete", position="stack", optional="width"
)
_RANGE = Geom(
    marks_summaries.line_ranges, "x ymin ymax", _LINE, "upright", None, "range", optional="y"
)
_PARTS = [f"{part}.{look}" for part in ["whisker", "staple", "median", "box", "middle", "quantile"]
          for look in ("colour", "linetype", "linewidth")]  # fmt: skip
_PART_LOOKS = " ".join([*_PARTS, _ENDS])

GEOMS = {
    "blank": Geom(None, "", {}, ""),
    "point": Geom(marks.points, "x y", _POINT, "point"),
    "path": _PATH,
    "line": _PATH._replace(setup=_along_x, orientation="given"),
    "function": _PATH._replace(stat="function"),
    "contour": _PATH._replace(looks=_LINE | _BLUE, stat="contour"),
    "step": _PATH._replace(
        draw=marks.steps, orientation="given", omits="arrow arrow.fill linejoin linemitre"
    ),
    "segment": Geom(marks.segments, "x y", _LINE, "path", optional="xend yend", omits="arrow.fill"),
    "curve": Geom(marks.curves, "x y xend yend", _LINE, "path", omits="angle ncp arrow.fill"),
    "hex": Geom(marks.hexagons, "x y", _FILLED | {"fill": "#7F7F7F"}, "box", omits=_ENDS),
    "dotplot": Geom(
        marks.dots, "x y", _HOLLOW | {"fill": "black", "stroke": 1}, "box", _dot_places,
        stat="bindot", lacks="stackgroups",
    ),
    "abline": Geom(marks_edges.straight_lines, "slope intercept", _LINE, "slope"),
    "hline": Geom(marks_edges.straight_lines, "yintercept", _LINE, "path"),
    "vline": Geom(marks_edges.straight_lines, "xintercept", _LINE, "upright"),
    "rug": Geom(marks_edges.rugs, "", _LINE, "path", optional="x y", omits="lineend"),
    "logticks": Geom(marks_edges.log_ticks, "", _LINE, "", omits="base outside scaled"),
    "bar": _COLUMN._replace(stat="count"),
    "col": _COLUMN,
    "rect": Geom(marks.rectangles, "xmin xmax ymin ymax", _BAR, "box", lacks="width height"),
    "tile": _TILE,
    "raster": _TILE._replace(omits="interpolate", lacks="hjust vjust"),
    "polygon": Geom(marks.polygons, "x y", _FILLED, "box", omits=_ENDS, lacks="rule subgroup"),
    "area": _AREA._replace(stat="align", position="stack"),
    "density": _AREA._replace(looks=_HOLLOW, stat="density"),
    "ribbon": _AREA._replace(
        draw=marks.ribbons, needs="x ymin ymax", setup=_along_x, orientation="range", optional="y"
    ),
    "smooth": Geom(
        marks_summaries.smooths, "x y",
        _FILLED | _BLUE | {"fill": "#999999FF", "linewidth": 1, "alpha": 0.4}, "smooth",
        _along_x, "given", "smooth", optional="ymin ymax", omits=_ENDS, is_connected=True,
    ),
    "boxplot": Geom(
        marks_summaries.boxes, "lower middle upper ymin ymax", _BOX | {"size": 1.5, "shape": 19},
        "boxplot", _boxes, "range", "boxplot", "dodge2", "x", _PART_LOOKS,
    ),
    "violin": Geom(
        marks_summaries.violins, "x y", _BOX, "box", _widened, "across", "ydensity", "dodge",
        omits=_PART_LOOKS,
    ),
    "linerange": _RANGE,
    "errorbar": _RANGE._replace(
        draw=marks_summaries.error_bars, key="path", setup=_widened, optional="y width"
    ),
    "pointrange": _RANGE._replace(
        draw=marks_summaries.point_ranges, needs="x y ymin ymax", key="pointrange",
        looks=_POINT | _LINE | {"size": 0.5, "stroke": 1}, omits="lineend",
    ),
    "crossbar": _RANGE._replace(
        draw=marks_summaries.crossbars, needs="x y ymin ymax", looks=_HOLLOW, key="box",
        setup=_widened, omits=_PART_LOOKS,
    ),
    "text": Geom(
        marks_text.texts, "x y label", _TEXT, "text", optional="nudge_x nudge_y"
    ),
    "label": Geom(
        marks_text.labels, "x y label", _TEXT | {"fill": "white", "linewidth": 0.25, "linetype": 1},
        "label", optional="nudge_x nudge_y",
        omits="border.colour text.colour",
    ),
}  # fmt: skip


def keyword_names(function: Callable[..., Any] | None) -> tuple[str, ...]:
    if function is None:
        return ()
    code = function.__code__
    return code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]


def arguments_for(function: Callable[..., Any], parameters: Mapping[str, Any]) -> dict[str, Any]:
    return {name: parameters[name] for name in keyword_names(function) if name in parameters}
