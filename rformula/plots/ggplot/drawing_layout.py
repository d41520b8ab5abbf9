"""Placing the panels: plotnine's layout, with room for what it does not know of."""

from typing import Any

import numpy as np
from matplotlib.transforms import Bbox
from plotnine._mpl.layout_manager._layout_items import LayoutItems
from plotnine._mpl.layout_manager._spaces import LayoutSpaces

from rformula.plots.ggplot.axes import FAR_SIDES, FarAxis
from rformula.plots.ggplot.drawing_axes import (
    draw_far_axis,
    keep_apart,
    overhang,
    part_neighbours,
    shrink_to_fit,
)
from rformula.plots.ggplot.drawing_strips import (
    Strips,
    draw_strip,
)
from rformula.plots.ggplot.drawing_theme import plain_text, text_style
from rformula.plots.ggplot.scene import Scene
from rformula.plots.page import POINTS_PER_INCH

Labels = tuple[Any, str, list[Any]]
"""A panel, the name of one of its axes, and the labels along that."""
_TITLE_ROOM = 1.4
_LEAST_PANEL = 0.02


def free_in_each(scene: Scene) -> str:
    """The axes that every panel shows."""
    return scene.facet.free if scene.facet.kind == "wrap" else ""


class Layout:
    def __init__(self, plot: Any, scene: Scene, strips: list[Strips]) -> None:
        """``plot`` is plotnine's, with its panels, texts and guides drawn."""
        self.plot, self.scene, self.strips = plot, scene, strips
        self.figure, self.axs = plot.figure, plot.axs

    def lay_out(self) -> None:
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
        self._part_neighbours()
        self._draw_strips()
        middle = Bbox.union([axes.get_position() for axes in self.axs]).get_points().mean(axis=0)
        for name, title in titles.items():
            edge = spaces.t.y1("legend_box_spacing"), spaces.r.x1("legend_box_spacing")
            title.set_position((middle[0], edge[0]) if name == "x" else (edge[1], middle[1]))

    def _part_neighbours(self) -> None:
        cells = [panel.cell for panel in self.scene.panels]
        for row in range(self.plot.facet.nrow):
            in_row = sorted((cell.column, n) for n, cell in enumerate(cells) if cell.row == row)
            part_neighbours([self.axs[n].get_xticklabels() for _, n in in_row])

    def _draw_strips(self) -> None:
        for strips in self.strips:
            along, panels = int(strips.side != "bottom"), [self.axs[n] for n in strips.texts]
            texts = [
                draw_strip(axes, strips, text, self.scene.theme)
                for axes, text in zip(panels, strips.texts.values(), strict=True)
            ]
            shrink_to_fit(texts, [axes.bbox.size[along] for axes in panels], along)

    def _shrink_long_texts(self) -> None:
        targets, whole = self.plot.theme.targets, self.plot._gridspec.bbox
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
        spaces, page = LayoutSpaces(self.plot), self.figure.bbox.size
        room = np.max([(0, 0), *(overhang(axes, labels) for axes, _, labels in far)], axis=0)
        room = np.maximum(
            room / page, (spaces.r.strip_text_y_extra_width, spaces.t.strip_text_x_extra_height)
        )
        for name, title in titles.items():
            across = int(name == "x")
            room[across] += _TITLE_ROOM * title.get_window_extent().size[across] / page[across]
        spaces.r.strip_text_y_extra_width, spaces.t.strip_text_x_extra_height = room
        for side, _, thickness in self.strips:
            share = 1.2 * thickness / POINTS_PER_INCH / self.figure.get_size_inches()
            if side == "right":
                spaces.r.strip_text_y_extra_width += share[0]
            else:
                getattr(spaces, side[0]).axis_title_alignment += share[int(side == "bottom")]
        place = spaces.get_gridspec_params()
        # Where the labels leave no room, the panels shrink to a sliver, as R's do.
        whole = self.plot._gridspec.bbox_relative
        place.right = max(place.right, place.left + 1 - whole.width * (1 - _LEAST_PANEL))
        place.top = max(place.top, place.bottom + 1 - whole.height * (1 - _LEAST_PANEL))
        place.wspace, place.hspace = abs(place.wspace), abs(place.hspace)
        self.plot.facet._panels_gridspec.layout(place)
        return spaces

    def _draw_far_axes(self) -> list[Labels]:
        """Along the outermost panels, and beyond their strips."""
        strips, found = LayoutItems(self.plot), []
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
                if beyond not in taken or name in free_in_each(self.scene):
                    labels = draw_far_axis(axes, name, axis, self.scene.theme, gap)
                    found.append((axes, name, labels))
        return found

    def _far_title(self, name: str) -> Any:
        look = self.scene.theme.element(f"axis.title.{name}.{FAR_SIDES[name]}")
        text = plain_text(self.scene.titles[FAR_SIDES[name]]) if look else ""
        anchor = {"ha": "center", "va": "top"} if name == "x" else {"ha": "right", "va": "center"}
        return self.figure.text(0, 0, text, **(text_style(look) if look else {}), **anchor)
