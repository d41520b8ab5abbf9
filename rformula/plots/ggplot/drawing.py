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
from plotnine._mpl.layout_manager._spaces import LayoutSpaces
from plotnine.iapi import labels_view

from rformula.plots.ggplot.drawing_guides import Guides
from rformula.plots.ggplot.drawing_theme import plain_text, plotnine_theme
from rformula.plots.ggplot.marks import Sized
from rformula.plots.ggplot.scene import Axis, PanelScene, Scene
from rformula.plots.page import POINTS_PER_INCH, Box, Panel, Text
from rformula.plots.rendering import draw_panel
from rformula.plots.rendering.text import font_properties, rgba

_MARKS_LAYER = 2  # above the grid, below the axis lines
_LEAST_PANEL = 0.02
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
        self.theme = plotnine_theme(scene, *figure.get_size_inches())
        self.labels = labels_view(**{k: plain_text(x) for k, x in scene.titles.items()})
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
        self._lay_out()
        for strip in self.theme.targets.strip_text_x:
            strip.set_clip_box(TransformedBbox(_PANEL_COLUMN, strip.draw_info.ax.transAxes))
            strip.set_clip_on(True)
        for axes, panel in zip(self.axs, self.scene.panels, strict=True):
            self._draw_marks(axes, panel)

    def _lay_out(self) -> None:
        top, right = self._move_far_axes()
        spaces = LayoutSpaces(self)
        spaces.t.plot_title_margin_bottom += top
        spaces.r.legend_box_spacing += right
        place = spaces.get_gridspec_params()
        # Where the labels leave no room, the panels shrink to a sliver, as R's do.
        room = self._gridspec.bbox_relative
        place.right = max(place.right, place.left + 1 - room.width * (1 - _LEAST_PANEL))
        place.top = max(place.top, place.bottom + 1 - room.height * (1 - _LEAST_PANEL))
        place.wspace, place.hspace = abs(place.wspace), abs(place.hspace)
        self.facet._panels_gridspec.layout(place)
        spaces.items._adjust_positions(spaces)

    def _move_far_axes(self) -> tuple[float, float]:
        """plotnine has axes only below and on the left. Gives the room that the others take."""
        room = {"x": 0.0, "y": 0.0}
        for name in self.scene.far_axes:
            for axes in self.axs:
                axis = getattr(axes, f"{name}axis")
                for tick in axis.get_major_ticks():
                    near, far = tick.label1, tick.label2
                    for old, new in ((near, far), (tick.tick1line, tick.tick2line)):
                        new.set_visible(old.get_visible())
                        old.set_visible(False)
                    far.set(font=near.get_fontproperties(), color=near.get_color())
                    far.set(rotation=near.get_rotation(), text=near.get_text())
                    if name == "x":
                        far.set_horizontalalignment(near.get_horizontalalignment())
                    if far.get_visible():
                        box, page = far.get_window_extent(), self.figure.bbox
                        beyond = box.y1 - axes.bbox.y1, box.x1 - axes.bbox.x1
                        if name == "x":
                            room["x"] = max(room["x"], beyond[0] / page.height)
                        room["y"] = max(room["y"], beyond[1] / page.width)
        return room["x"], room["y"]

    def _draw_marks(self, axes: Any, panel: PanelScene) -> None:
        limits = Box(*panel.x.range, *panel.y.range)
        inches = axes.bbox.transformed(self.figure.dpi_scale_trans.inverted())
        region = Box(inches.x0, inches.x1, inches.y0, inches.y1)
        unit = np.array([limits.width, limits.height]) / inches.size / POINTS_PER_INCH
        groups = [x.finish(x.shapes, unit) if isinstance(x, Sized) else [x] for x in panel.marks]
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
    top, right = ["top"] * bool(cells[0].top), ["right"] * bool(cells[0].right)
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
    free = scene.facet.free if scene.facet.kind == "wrap" else ""
    down, across = (-1 if "x" in scene.far_axes else 1), (1 if "y" in scene.far_axes else -1)
    return pd.DataFrame(
        {
            "PANEL": place + 1,
            "ROW": cell.row + 1,
            "COL": cell.column + 1,
            "SCALE_X": 1,
            "SCALE_Y": 1,
            "AXIS_X": "x" in free or (cell.row + down, cell.column) not in taken,
            "AXIS_Y": "y" in free or (cell.row, cell.column + across) not in taken,
            "top": "\n".join(map(plain_text, cell.top)),
            "right": "\n".join(map(plain_text, cell.right)),
        }
        for place, (cell, *_) in enumerate(scene.panels)
    )
