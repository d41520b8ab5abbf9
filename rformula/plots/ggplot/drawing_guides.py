"""plotnine's guides, filled with keys that are already worked out."""

from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
import plotnine
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.text import Text as TextArtist
from plotnine._mpl.offsetbox import DPICorAuxTransformBox

from rformula.plots.colours import channels, hex_codes
from rformula.plots.fonts import label_width
from rformula.plots.ggplot.drawing_theme import box_style, guide_settings, plain_text
from rformula.plots.ggplot.guides import Legend
from rformula.plots.page import Box, Points, Polygons, Segments, Shape, Text
from rformula.plots.rendering import dash_pattern
from rformula.plots.rendering.marks import symbol_path
from rformula.plots.rendering.text import font_properties, rgba
from rformula.plots.symbols import RADIUS, SYMBOLS

_MOST_ROWS, _MOST_COLUMNS, _BAR_KEYS = 20, 5, 5
_SCALES = (1, 0.75, 0.55)
_AXIS_INCHES = 0.5  # legends are centred on the panels, which an axis pushes off the page's centre
_MOST_DEPTH = 0.6  # the share of a plot that wrapping may give to its legends


class Guides(plotnine.guides):  # type: ignore[misc]
    def __init__(self, legends: Sequence[Legend], region: Box) -> None:
        super().__init__()
        self.legends, self.region = legends, region
        self.scale = 1.0
        self.most: int | None = None
        """The keys in a line along the plot's side, where R's number of them is too many."""

    def draw(self) -> None:
        """In R's rows and columns, or in shorter ones and then smaller, to stay on the page."""
        super().draw()
        if not self.legends or (length := self._shares()[0]) <= 1:
            return
        longest = max(len(legend.labels) for legend in self.legends)
        for self.scale in _SCALES:
            most, depth = min(longest, _MOST_ROWS) + 1, 0.0
            while most > 1 and depth <= _MOST_DEPTH:
                most = self.most = max(1, min(most - 1, int(most / length) if depth else most))
                length, depth = self._redrawn()
                if length <= 1 and depth <= _MOST_DEPTH:
                    return
        if depth > _MOST_DEPTH:
            self.most = None
            self._redrawn()

    def frame(self, look: dict[str, Any] | None) -> None:
        """plotnine has one box around all legends, and styles it as their own background."""
        for box in self.plot.theme.targets.legends.boxes if look and self.legends else ():
            box.patch.set(visible=True, **box_style(look or {}))

    def _redrawn(self) -> tuple[float, float]:
        for box in self.plot.theme.targets.legends.boxes:
            box.remove()
        super().draw()
        return self._shares()

    def _shares(self) -> tuple[float, float]:
        """The most that legends take of the room along their side of the plot, and across it."""
        figure, shares = self.plot.figure, [(0.0, 0.0)]
        room = figure.get_size_inches() * (self.region.width, self.region.height)
        for side, along in (("left", 1), ("right", 1), ("top", 0), ("bottom", 0)):
            if legend := getattr(self.plot.theme.targets.legends, side, None):
                inches = legend.box.get_window_extent().size / figure.dpi
                inches[along] += _AXIS_INCHES
                shares.append(((inches / room)[along], (inches / room)[1 - along]))
        length, depth = np.max(shares, axis=0)
        return length, depth

    def _build(self) -> list[Any]:
        return [self._guide(legend, order) for order, legend in enumerate(self.legends, 1)]

    def _guide(self, legend: Legend, order: int) -> Any:
        spec, labels = legend.guide, list(map(plain_text, legend.labels))
        settings = guide_settings(self.plot.scene.theme, spec.theme)
        options = {
            "title": plain_text(legend.title), "position": spec.position, "order": order,
            "direction": spec.direction, "reverse": spec.reverse,
        }  # fmt: skip
        if legend.bar is None:
            guide = plotnine.guide_legend(byrow=spec.byrow, **options)
            guide.key, guide._layer_parameters = pd.DataFrame({"label": labels}), [_keys(legend)]
        else:
            guide = _ColourBar(display="rectangles", **options)
            guide.key = pd.DataFrame({"label": labels, "value": legend.ticks})
            colours = hex_codes(channels(legend.bar))
            guide.bar = pd.DataFrame({"color": colours, "value": np.linspace(0, 1, len(colours))})
        guide.theme = plotnine.theme(**settings | self._shrunk(settings))
        guide.setup(self)
        elements = guide.elements
        if legend.bar is not None:
            sides = (guide.theme.getp(f"legend_key_{x}") for x in ("width", "height"))
            thickness, length = list(sides)[:: 1 if elements.is_vertical else -1]
            length *= _BAR_KEYS
            if not elements.is_vertical and len(labels) > 1:
                widest = max(map(label_width, labels)) * guide.theme.getp(("legend_text", "size"))
                length = max(
                    length, 1.35 * widest / (np.abs(np.diff(guide.key["value"])).min() or 1)
                )
            elements.key_width, elements.key_height = thickness, length
        elif (spec.nrow or spec.ncol) and not self.most:
            guide.nrow, guide.ncol = spec.nrow, spec.ncol
        elif elements.is_vertical:
            guide.ncol = -(-len(labels) // (self.most or _MOST_ROWS))
        else:
            guide.nrow = -(-len(labels) // (self.most or _MOST_COLUMNS))
        return guide

    def _shrunk(self, own: dict[str, Any]) -> dict[str, Any]:
        if self.scale == 1:
            return {}
        theme, sides = self.plot.theme, ("legend_key_width", "legend_key_height")
        found = {side: own.get(side, theme.getp(side)) * self.scale for side in sides}
        if theme.T.is_blank("legend_text"):
            return found
        size = theme.getp(("legend_text", "size")) * self.scale
        return {"legend_text": plotnine.element_text(size=size)} | own | found


class _ColourBar(plotnine.guide_colorbar):  # type: ignore[misc]
    def setup(self, guides: Any) -> None:
        super().setup(guides)
        self.elements.guide_kind = "colorbar"

    def draw(self) -> Any:
        packed = super().draw()
        for box in packed.findobj(DPICorAuxTransformBox):
            # plotnine fixes the bar's scale at its first drawing; files differ in resolution.
            box._correct_dpi = lambda renderer, scale=box.dpi_transform: scale.clear().scale(
                renderer.points_to_pixels(1.0)
            )
        return packed


def _keys(legend: Legend) -> SimpleNamespace:
    """What plotnine takes for one layer of a legend."""

    def key_size(row: Any, least: tuple[float, float], _: Any) -> tuple[float, float]:
        dots = [shape for shape in legend.keys[row["key"]] if isinstance(shape, Points)]
        side = max((2 * RADIUS * 1.2 * dot.sizes[0] for dot in dots), default=0)
        return max(least[0], side), max(least[1], side)

    def draw_key(row: Any, area: Any, _: Any) -> None:
        for shape in legend.keys[row["key"]]:
            for artist in _key_artists(shape, np.array([area.width, area.height])):
                artist.set_zorder(1)
                area.add_artist(artist)

    geom = SimpleNamespace(legend_key_size=key_size, draw_legend=draw_key)
    return SimpleNamespace(
        geom=geom, data=pd.DataFrame({"key": range(len(legend.keys))}), layer=None
    )


def _key_artists(shape: Shape, size: Any) -> Iterator[Artist]:
    if isinstance(shape, Text):
        font, colour = (
            font_properties(shape.family, shape.font, shape.size),
            tuple(rgba(shape.colour)),
        )
        yield TextArtist(*size / 2, "a", color=colour, font=font, ha="center", va="center")  # type: ignore[misc]
    elif isinstance(shape, Points):
        code, colour = int(shape.symbols[0]), tuple(rgba(shape.pen.colours[0]))
        path, paint = symbol_path(code), SYMBOLS[code].paint if code in SYMBOLS else "solid"
        fills: dict[str, Any] = {"outline": "none", "background": tuple(rgba(shape.fills[0]))}
        yield Line2D(
            shape.x * size[0], shape.y * size[1], marker=path,
            markersize=2 * np.abs(path.vertices).max() * shape.sizes[0], markeredgecolor=colour,
            markerfacecolor=fills.get(paint, colour),
            markeredgewidth=0 if paint == "solid" else shape.pen.widths[0],
        )  # fmt: skip
    elif isinstance(shape, Segments | Polygons):
        stroke: dict[str, Any] = {
            "edgecolors": rgba(shape.pen.colours),
            "linewidths": shape.pen.widths,
            "capstyle": shape.pen.cap,
            "linestyles": [dash_pattern(shape.pen.dashes[0])],
        }
        if isinstance(shape, Segments):
            yield LineCollection(shape.ends * size, **stroke)
        else:
            yield PolyCollection(shape.outlines * size, facecolors=rgba(shape.fills), **stroke)
