"""A scene as matplotlib artists, laid out and themed by plotnine.

plotnine gets finished breaks, labels and keys, so its own statistics and scales do not run and it
evaluates nothing. The figure is ours, which keeps pyplot out, and the layout is worked out once
instead of at every redraw.
"""

import warnings
from types import SimpleNamespace
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
import plotnine
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, TransformedBbox
from plotnine._mpl.gridspec import p9GridSpec
from plotnine.iapi import labels_view

from rformula.plots.ggplot.axes import FAR_SIDES, Axis, FarAxis
from rformula.plots.ggplot.drawing_guides import Guides
from rformula.plots.ggplot.drawing_layout import Layout, free_in_each
from rformula.plots.ggplot.drawing_strips import (
    moved_sides,
    moved_strips,
    with_room_between,
)
from rformula.plots.ggplot.drawing_theme import plain_text, plotnine_theme
from rformula.plots.ggplot.marks import Sized
from rformula.plots.ggplot.scene import PanelScene, Scene
from rformula.plots.page import POINTS_PER_INCH, Box, Panel, Text
from rformula.plots.rendering import draw_panel
from rformula.plots.rendering.text import font_properties, rgba

_MARKS_LAYER = 2  # above the grid, below the axis lines
_PANEL_COLUMN = Bbox([[0, -100], [1, 100]])


def draw(figure: Figure, item: Scene | Text, region: Box) -> None:
    if isinstance(item, Text):
        figure.text(
            region.left + region.width / 2, region.bottom + region.height / 2,
            plain_text(item.label),
            fontproperties=font_properties(item.family, item.font, item.size),
            color=tuple(rgba(item.colour)), rotation=item.angle, ha="center", va="center",
            parse_math=False, usetex=False,
        )  # fmt: skip
        return
    plot = _Frame(item, figure, region)
    settings = plot.theme.rcParams | {
        "text.parse_math": False,
        "text.usetex": False,
        "font.family": font_properties("", 1, 10).get_family(),
    }
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        plot.render()


class _Frame(plotnine.ggplot):  # type: ignore[misc]
    def __init__(self, scene: Scene, figure: Figure, region: Box) -> None:
        super().__init__()
        self.scene, self.figure = scene, figure
        outer = p9GridSpec(1, 1, figure)
        outer.update(left=region.left, right=region.right, bottom=region.bottom, top=region.top)
        self._gridspec = p9GridSpec(1, 1, figure, nest_into=outer[0])
        self.strips = moved_strips(scene)
        if scene.facet.kind == "wrap":
            scene = scene._replace(theme=with_room_between(scene.theme, self.strips))
        self.theme = plotnine_theme(scene, *figure.get_size_inches())
        near = {k: x for k, x in scene.titles.items() if k not in FAR_SIDES.values()}
        self.labels = labels_view(**{name: plain_text(x) for name, x in near.items()})
        self.guides = Guides(scene.legends, region)
        self.facet = _facet(scene)
        self.layout.layout = _layout_table(scene)
        self.layout.set_xy_labels = lambda labels: labels
        self.layout.panel_params = [
            SimpleNamespace(x=_view(panel.x), y=_view(panel.y)) for panel in scene.panels
        ]

    def render(self) -> None:
        self.facet.plot, self.facet.figure, self.facet.layout = self, self.figure, self.layout
        cells = self.facet._panels_gridspec = self.facet._get_panels_gridspec()
        self.axs = [
            self.figure.add_subplot(cells[x.cell.row, x.cell.column]) for x in self.scene.panels
        ]
        self.facet.setup(self)
        self.guides._setup(self)
        self.theme.setup(self)
        self._draw_panel_borders()
        self._draw_breaks_and_labels()
        self.guides.draw()
        self._draw_figure_texts()
        self._draw_figure_background()
        self.theme.apply()
        self.guides.frame(self.scene.theme.element("legend.box.background"))
        Layout(self, self.scene, self.strips).lay_out()
        for strip in self.theme.targets.strip_text_x:
            strip.set_clip_box(TransformedBbox(_PANEL_COLUMN, strip.draw_info.ax.transAxes))
            strip.set_clip_on(True)
        for axes, panel in zip(self.axs, self.scene.panels, strict=True):
            self._draw_marks(axes, panel)

    def _draw_marks(self, axes: Any, panel: PanelScene) -> None:
        limits = Box(*panel.x.range, *panel.y.range)
        inches = axes.bbox.transformed(self.figure.dpi_scale_trans.inverted())
        region = Box(inches.x0, inches.x1, inches.y0, inches.y1)
        unit = np.array([limits.width, limits.height]) / inches.size / POINTS_PER_INCH
        marks = [mark for mark in panel.marks if not isinstance(mark, FarAxis)]
        groups = [x.finish(x.shapes, unit) if isinstance(x, Sized) else [x] for x in marks]
        before = set(axes.get_children())
        shapes = [(shape, None) for group in groups for shape in group]
        draw_panel(axes, Panel(region, limits, shapes=shapes))  # type: ignore[arg-type]
        for artist in set(axes.get_children()) - before:
            artist.set(zorder=artist.zorder + _MARKS_LAYER, clip_on=self.scene.clip)
            artist.set_clip_box(axes.bbox)
        if self.scene.theme.settings.get("panel.ontop", (False,))[0]:
            axes.xaxis.zorder = axes.yaxis.zorder = len(shapes) + _MARKS_LAYER


def _view(axis: Axis) -> SimpleNamespace:
    labels = list(map(plain_text, axis.labels))
    return SimpleNamespace(
        range=axis.range, breaks=axis.breaks, labels=labels, minor_breaks=axis.minor
    )


def _freedom(axes: str) -> str:
    return "free" if len(axes) == 2 else f"free_{axes}" if axes else "fixed"


def _facet(scene: Scene) -> Any:
    spec, cells = scene.facet, [panel.cell for panel in scene.panels]
    top, right = (
        [side] if getattr(cells[0], side) and side not in moved_sides(scene) else []
        for side in ("top", "right")
    )
    if spec.kind == "grid":
        facet = plotnine.facet_grid(
            right, top, scales=_freedom(spec.free), space=_freedom(spec.free_space)
        )
    else:
        facet = plotnine.facet_wrap(top, scales=_freedom(spec.free))
    facet.nrow = max(cell.row for cell in cells) + 1
    facet.ncol = max(cell.column for cell in cells) + 1
    facet._aspect_ratio = lambda: scene.aspect
    return facet


def _layout_table(scene: Scene) -> pd.DataFrame:
    taken = {panel.cell[:2] for panel in scene.panels}
    free = free_in_each(scene)

    def has_axis(name: str, beyond: tuple[int, int]) -> bool:
        return name not in scene.far_axes and (name in free or beyond not in taken)

    return pd.DataFrame(
        {
            "PANEL": place + 1,
            "ROW": cell.row + 1,
            "COL": cell.column + 1,
            "SCALE_X": 1,
            "SCALE_Y": 1,
            "AXIS_X": has_axis("x", (cell.row + 1, cell.column)),
            "AXIS_Y": has_axis("y", (cell.row, cell.column - 1)),
            "top": "\n".join(map(plain_text, cell.top)),
            "right": "\n".join(map(plain_text, cell.right)),
        }
        for place, (cell, *_) in enumerate(scene.panels)
    )
