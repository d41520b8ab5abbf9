"""Facet strips on the sides where plotnine has none. They lie outside the axis."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from rformula.plots.fonts import label_width
from rformula.plots.ggplot.drawing_axes import overhang
from rformula.plots.ggplot.drawing_theme import box_style, plain_text, text_style
from rformula.plots.ggplot.scene import Scene
from rformula.plots.ggplot.spec import ArrangedFacet
from rformula.plots.ggplot.themes import Theme
from rformula.plots.page import POINTS_PER_INCH

_AXIS_OF = {"bottom": "x", "left": "y", "right": "y"}
_GAP = 3


class Strips(NamedTuple):
    """Those on one side."""

    side: str
    texts: dict[int, str]
    """By panel."""
    thickness: float
    """In points."""


def moved_sides(scene: Scene) -> dict[str, str]:
    """Where the strips go that a cell has under "top" or "right", if not there."""
    sides = scene.facet.strip_sides if isinstance(scene.facet, ArrangedFacet) else {}
    return {usual: side for usual, side in sides.items() if side != usual}


def moved_strips(scene: Scene) -> list[Strips]:
    found, cells = [], [panel.cell for panel in scene.panels]
    last_row = max(cell.row for cell in cells)
    for usual, side in moved_sides(scene).items():
        texts = {
            place: "\n".join(map(plain_text, getattr(cell, usual)))
            for place, cell in enumerate(cells)
            if scene.facet.kind == "wrap"
            or (cell.column == 0 if side == "left" else cell.row == last_row)
        }
        look = scene.theme.element(f"strip.text.{_AXIS_OF[side]}.{side}")
        if look and any(texts.values()):
            lines = [text.split("\n") for text in texts.values()]
            is_along = (look["angle"] % 180 == 0) == (side == "bottom")
            extent = (
                1.2 * max(map(len, lines)) if is_along else max(map(label_width, texts.values()))
            )
            found.append(Strips(side, texts, extent * look["size"] + 2 * max(look["margin"])))
    return found


def with_room_between(theme: Theme, strips: Sequence[Strips]) -> Theme:
    """Each panel of a wrapped facet has a strip, which must fit between it and the next."""
    for side, _, thickness in strips:
        name = f"panel.spacing.{'y' if side == 'bottom' else 'x'}"
        usual = theme.settings.get(name, theme.settings["panel.spacing"])[0]
        theme += Theme({name: (usual + thickness + _GAP,)})
    return theme


def draw_strip(axes: Axes, strips: Strips, text: str, theme: Theme) -> Text:
    side, panel, pixel = strips.side, axes.bbox, axes.figure.dpi / POINTS_PER_INCH
    axis, depth = _AXIS_OF[side], strips.thickness * pixel
    labels = [x.get_window_extent() for x in getattr(axes, f"get_{axis}ticklabels")()]
    if side == "bottom":
        edge = min((box.y0 - _GAP * pixel for box in labels), default=panel.y0)
        corner, size = (panel.x0, edge - depth), (panel.width, depth)
    else:
        edge = min((box.x0 - _GAP * pixel for box in labels), default=panel.x0) - depth
        far = panel.x1 + overhang(axes, axes.texts)[0]
        corner, size = (edge if side == "left" else far, panel.y0), (depth, panel.height)
    (x, y), (width, height) = np.array([np.subtract(corner, panel.min), size]) / panel.size
    if box := theme.element(f"strip.background.{axis}"):
        place: dict[str, Any] = {"transform": axes.transAxes, "clip_on": False}
        axes.add_artist(Rectangle((x, y), width, height, **place, **box_style(box)))
    style = text_style(theme.element(f"strip.text.{axis}.{side}") or {})
    middle = x + width / 2, y + height / 2
    return axes.text(*middle, text, transform=axes.transAxes, ha="center", va="center", **style)
