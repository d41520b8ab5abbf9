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
from plotnine._mpl.layout_manager._layout_items import LayoutItems
from plotnine._mpl.layout_manager._spaces import LayoutSpaces
from plotnine.iapi import labels_view

from rformula.plots.ggplot.axes import FAR_SIDES, Axis, FarAxis
from rformula.plots.ggplot.drawing_axes import (
    draw_far_axis,
    keep_apart,
    overhang,
    part_neighbours,
    shrink_to_fit,
)
from rformula.plots.ggplot.drawing_guides import Guides
from rformula.plots.ggplot.drawing_theme import plain_text, plotnine_theme, text_style
from rformula.plots.ggplot.marks import Sized
from rformula.plots.ggplot.scene import PanelScene, Scene
from rformula.plots.page import POINTS_PER_INCH, Box, Panel, Text
from rformula.plots.rendering import draw_panel
from rformula.plots.rendering.text import font_properties, rgba

Labels = tuple[Any, str, list[Any]]
"""A panel, the name of one of its axes, and the labels along that."""
_TITLE_ROOM = 1.4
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
        self._lay_out()
        for strip in self.theme.targets.strip_text_x:
            strip.set_clip_box(TransformedBbox(_PANEL_COLUMN, strip.draw_info.ax.transAxes))
            strip.set_clip_on(True)
        for axes, panel in zip(self.axs, self.scene.panels, strict=True):
            self._draw_marks(axes, panel)

    def _lay_out(self) -> None:
        far = self._draw_far_axes()
        titles = {x: self._far_title(x) for x in FAR_SIDES if self.scene.titles.get(FAR_SIDES[x])}
        spaces = self._place_panels(far, titles)
        near = [(x, k, getattr(x, f"get_{k}ticklabels")()) for x in self.axs for k in "xy"]
        settings = self.scene.theme.settings
        changes = [
            keep_apart(axes, labels, name, may_drop=settings.get(f"check.overlap.{name}", False))
            for axes, name, labels in (*near, *far)
        ]
        if any(changes):
            spaces = self._place_panels(far, titles)
        self._shrink_long_texts()
        spaces.items._adjust_positions(spaces)
        cells = [panel.cell for panel in self.scene.panels]
        for row in range(self.facet.nrow):
            in_row = sorted((cell.column, n) for n, cell in enumerate(cells) if cell.row == row)
            part_neighbours([self.axs[n].get_xticklabels() for _, n in in_row])
        middle = Bbox.union([axes.get_position() for axes in self.axs]).get_points().mean(axis=0)
        for name, title in titles.items():
            edge = spaces.t.y1("legend_box_spacing"), spaces.r.x1("legend_box_spacing")
            title.set_position((middle[0], edge[0]) if name == "x" else (edge[1], middle[1]))

    def _shrink_long_texts(self) -> None:
        targets, whole = self.theme.targets, self._gridspec.bbox
        panels = Bbox.union([axes.bbox for axes in self.axs])
        for along, strips in enumerate((targets.strip_text_x, targets.strip_text_y)):
            shrink_to_fit(strips, [x.draw_info.ax.bbox.size[along] for x in strips], along)
        width = min(panels.x1 - whole.x0, whole.x1 - panels.x0)
        for title in (targets.plot_title, targets.plot_subtitle, targets.plot_caption):
            shrink_to_fit([title], [width], 0)
        for along, title in enumerate((targets.axis_title_x, targets.axis_title_y)):
            middle = panels.get_points().mean(axis=0)[along]
            room = 2 * np.abs(whole.get_points()[:, along] - middle).min()
            shrink_to_fit([title], [room], along)

    def _place_panels(self, far: list[Labels], titles: dict[str, Any]) -> Any:
        spaces, page = LayoutSpaces(self), self.figure.bbox.size
        room = np.max([(0, 0), *(overhang(axes, labels) for axes, _, labels in far)], axis=0)
        room = np.maximum(
            room / page, (spaces.r.strip_text_y_extra_width, spaces.t.strip_text_x_extra_height)
        )
        for name, title in titles.items():
            across = int(name == "x")
            room[across] += _TITLE_ROOM * title.get_window_extent().size[across] / page[across]
        spaces.r.strip_text_y_extra_width, spaces.t.strip_text_x_extra_height = room
        place = spaces.get_gridspec_params()
        # Where the labels leave no room, the panels shrink to a sliver, as R's do.
        whole = self._gridspec.bbox_relative
        place.right = max(place.right, place.left + 1 - whole.width * (1 - _LEAST_PANEL))
        place.top = max(place.top, place.bottom + 1 - whole.height * (1 - _LEAST_PANEL))
        place.wspace, place.hspace = abs(place.wspace), abs(place.hspace)
        self.facet._panels_gridspec.layout(place)
        return spaces

    def _draw_far_axes(self) -> list[Labels]:
        """Along the outermost panels, and beyond their strips."""
        strips, found = LayoutItems(self), []
        width, height = self.figure.get_size_inches() * POINTS_PER_INCH
        taken = {panel.cell[:2] for panel in self.scene.panels}
        for axes, (cell, _, _, marks) in zip(self.axs, self.scene.panels, strict=True):
            for name, axis in (mark for mark in marks if isinstance(mark, FarAxis)):
                if name == "x":
                    beyond = cell.row - 1, cell.column
                    gap = strips.strip_text_x_extra_height("top") * height
                else:
                    beyond = cell.row, cell.column + 1
                    gap = strips.strip_text_y_extra_width("right") * width
                if beyond not in taken or name in _free_in_each(self.scene):
                    labels = draw_far_axis(axes, name, axis, self.scene.theme, gap)
                    found.append((axes, name, labels))
        return found

    def _far_title(self, name: str) -> Any:
        look = self.scene.theme.element(f"axis.title.{name}.{FAR_SIDES[name]}")
        text = plain_text(self.scene.titles[FAR_SIDES[name]]) if look else ""
        anchor = {"ha": "center", "va": "top"} if name == "x" else {"ha": "right", "va": "center"}
        return self.figure.text(0, 0, text, **(text_style(look) if look else {}), **anchor)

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


def _free_in_each(scene: Scene) -> str:
    """The axes that every panel shows."""
    return scene.facet.free if scene.facet.kind == "wrap" else ""


def _layout_table(scene: Scene) -> pd.DataFrame:
    taken = {panel.cell[:2] for panel in scene.panels}
    free = _free_in_each(scene)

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
