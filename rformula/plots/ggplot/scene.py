"""Everything that is to be drawn, as plain data."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rformula.plots.ggplot import coords
from rformula.plots.ggplot.axes import (
    FAR_SIDES,
    Axis,
    FarAxis,
    axis_guide,
    axis_of,
    axis_title,
    guide_theme,
    second_axis,
)
from rformula.plots.ggplot.build import Built, BuiltLayer
from rformula.plots.ggplot.facets import Cell
from rformula.plots.ggplot.geoms import GEOMS, arguments_for
from rformula.plots.ggplot.guides import Legend, legends
from rformula.plots.ggplot.looks import warn_of_removal
from rformula.plots.ggplot.marks import Area, Sized, pairs
from rformula.plots.ggplot.marks_text import FACES
from rformula.plots.ggplot.pens import POINTS_PER_LINEWIDTH, dashes_of
from rformula.plots.ggplot.scales import Range
from rformula.plots.ggplot.spec import X_AESTHETICS, Y_AESTHETICS, Facet, Plot
from rformula.plots.ggplot.table import (
    Table,
    flipped,
    is_missing,
    size,
    split,
    take,
    with_positions,
)
from rformula.plots.ggplot.themes import Element, Theme
from rformula.plots.ggplot.titles import first_label
from rformula.plots.page import Label, Pen, Segments, Shape, Text
from rformula.values import Array, Context, RError, UnsupportedError

_TITLES = ("title", "subtitle", "caption", "tag")
_OUTER_RING = 0.45 / coords.RADIUS


class PanelScene(NamedTuple):
    cell: Cell
    x: Axis
    y: Axis
    marks: list[Shape | Sized | FarAxis]


class Scene(NamedTuple):
    panels: list[PanelScene]
    facet: Facet
    titles: dict[str, Label]
    """Those of axes are under "x" and "y", and for far axes under "top" and "right"."""
    legends: list[Legend]
    theme: Theme
    aspect: float | None
    clip: bool
    far_axes: str
    """The axes that have no labels below or on the left."""


def scene_of(ctx: Context, plot: Plot) -> Scene:
    built, coord = Built(ctx, plot), plot.coord
    theme, panels = built.theme, _panels(built)
    aspect = theme.settings.get("aspect.ratio", (None,))[0]
    titles = {name: first_label(ctx, built.labels.get(name)) for name in _TITLES}
    sides = dict(zip("xy", "yx" if coord.flip or coord.theta == "y" else "xy", strict=True))
    for name, side in sides.items():
        theme += guide_theme(axis_guide(built, name), side)
    if coord.theta:
        panels, aspect = [_bent(plot, panel, theme) for panel in panels], aspect or 1
        theme += Theme(
            {f"panel.grid.{k}.{x}": Element("blank") for k in ("major", "minor") for x in "xy"}
        )
    elif coord.flip:
        panels = list(map(_turned, panels))
    far_axes = ""
    for name, side in sides.items():
        scale, title = built.axis(name, 0).scale, axis_title(built, name)
        is_far = scale.position in FAR_SIDES.values() and not coord.theta
        titles[FAR_SIDES[side] if is_far else side] = title
        far_axes += side * is_far
        if second := getattr(scale, "second", None):
            if is_far or coord.theta:
                raise UnsupportedError("rformula draws `sec.axis` only at the top or on the right")
            titles[FAR_SIDES[side]] = (
                title if "name" in second.derived else first_label(ctx, second.name)
            )
        for place, panel in enumerate(panels if is_far or second else ()):
            axis = second_axis(built, name, place, second) if second else getattr(panel, side)
            panel.marks.append(FarAxis(side, axis))
    if coord.ratio and not aspect:
        aspect = coord.ratio * abs(np.diff(panels[0].y.range) / np.diff(panels[0].x.range))[0]
    if aspect is not None and not 0 < aspect < np.inf:
        raise RError("The aspect ratio must be a positive number.")
    shown = [] if theme.settings["legend.position"] == "none" else legends(built)
    return Scene(panels, plot.facet, titles, shown, theme, aspect, coord.clip, far_axes)


def _panels(built: Built) -> list[PanelScene]:
    axes: dict[int, Axis] = {}
    panels, is_bent = [], bool(built.plot.coord.theta)
    for place, cell in enumerate(built.panels.cells):
        for name in "xy":
            if id(built.axis(name, place)) not in axes:
                axes[id(built.axis(name, place))] = axis_of(built, name, place)
        x, y = (axes[id(built.axis(name, place))] for name in "xy")
        panels.append(PanelScene(cell, x, y, []))
    for layer in built.layers:
        for table in split(_drawable(built.ctx, layer), "PANEL"):
            panel = panels[table["PANEL"][0]]
            panel.marks.extend(_marks(built.ctx, layer, table, panel, is_bent))
    return panels


def _drawable(ctx: Context, layer: BuiltLayer) -> Table:
    geom, table = GEOMS[layer.spec.geom], layer.table
    if geom.draw is None or not size(table):
        return {}
    names = geom.needs.split() + (
        geom.optional.split() if layer.spec.geom in ("rug", "segment") else []
    )
    names += {"point": ["size", "shape", "colour"], "box": ["xmin", "xmax"]}.get(geom.key, [])
    if layer.spec.geom in ("crossbar", "pointrange", "dotplot"):
        names = ["x", "y"]
    upright = flipped(table, layer.is_flipped and bool(geom.orientation))
    is_lost = np.any([is_missing(upright[x]) for x in ("PANEL", *names) if x in upright], axis=0)
    if not is_lost.any():
        return table
    count = int(is_lost.sum())
    if geom.is_connected:
        kept = [np.flatnonzero(~x["lost"]) for x in split(upright | {"lost": is_lost}, "group")]
        count = size(table) - sum(int(np.ptp(rows)) + 1 for rows in kept if len(rows))
    what = f"missing values or values outside the scale range\n(`geom_{layer.spec.geom}()`)"
    warn_of_removal(ctx, layer.spec, count, what)
    return table if geom.is_connected else take(table, ~is_lost)


def _marks(
    ctx: Context, layer: BuiltLayer, table: Table, panel: PanelScene, is_bent: bool
) -> Iterator[Any]:
    geom, x, y = GEOMS[layer.spec.geom], panel.x.range, panel.y.range
    assert geom.draw is not None
    table = with_positions(table, X_AESTHETICS, lambda values: _bounded(values, x))
    table = with_positions(table, Y_AESTHETICS, lambda values: _bounded(values, y))
    flip = layer.is_flipped and bool(geom.orientation)
    area = Area(ctx, y, x, is_bent) if flip else Area(ctx, x, y, is_bent)
    arguments = arguments_for(geom.draw, layer.spec.geom_parameters)
    for shape in geom.draw(flipped(table, flip), area, **arguments):
        yield from coords.moved(shape, coords.transposed) if flip else [shape]


def _bounded(values: Array, within: Range) -> Array:
    """Infinity stands for the edge of the panel."""
    return np.nan_to_num(values, nan=np.nan, neginf=within[0], posinf=within[1])


def _turned(panel: PanelScene) -> PanelScene:
    marks = [new for old in panel.marks for new in coords.moved(old, coords.transposed)]
    return PanelScene(panel.cell, panel.y, panel.x, marks)


def _bent(plot: Plot, panel: PanelScene, theme: Theme) -> PanelScene:
    """A polar panel brings its own grid, and labels around the circle."""
    around, out = (panel.x, panel.y) if plot.coord.theta == "x" else (panel.y, panel.x)
    centre, rim = out.range
    ring = centre + (rim - centre) * _OUTER_RING
    grid: list[Any] = []
    for axis, ends in (
        ("x", pairs(around.breaks, centre, around.breaks, ring) if len(around.breaks) else None),
        ("y", pairs(around.range[0], radii := np.r_[out.breaks, ring], around.range[1], radii)),
    ):
        if (line := theme.element(f"panel.grid.major.{axis}")) and ends is not None:
            dashes = [dashes_of(np.array([line["linetype"]], object))[0].replace("blank", "")]
            widths = np.array([line["linewidth"] * POINTS_PER_LINEWIDTH])
            grid.append(Segments(ends, Pen(np.array([line["colour"]]), widths, dashes)))
    names: list[Any] = []
    if text := theme.element("axis.text.x"):
        places = dict(zip(around.breaks.tolist(), around.labels, strict=True))
        if all(end in places for end in around.range):
            places[around.range[0]] = f"{places[around.range[0]]}/{places.pop(around.range[1])}"
        look = text["size"], text["colour"], FACES[text["face"]], text["family"]
        names = [Text(at, ring, x, *look, drop=0.36 * text["size"]) for at, x in places.items()]
    if plot.coord.theta == "y":
        grid, names = ([coords.moved(x, coords.transposed)[0] for x in xs] for xs in (grid, names))
    move = coords.polar(plot.coord, panel.x.range, panel.y.range)
    marks = [y for x in (*grid, *panel.marks, *names) for y in coords.moved(x, move, bends=True)]
    heights = 0.5 + coords.RADIUS * (out.breaks - centre) / (rim - centre)
    return PanelScene(
        panel.cell, Axis((0, 1), np.empty(0), []), Axis((0, 1), heights, out.labels), marks
    )
