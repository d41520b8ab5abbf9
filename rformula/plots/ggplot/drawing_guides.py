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
from rformula.plots.ggplot.drawing_theme import plain_text, settings_of
from rformula.plots.ggplot.guides import Legend
from rformula.plots.page import Box, Points, Polygons, Segments, Shape, Text
from rformula.plots.rendering import dash_pattern
from rformula.plots.rendering.marks import symbol_path
from rformula.plots.rendering.text import font_properties, rgba
from rformula.plots.symbols import RADIUS, SYMBOLS

_MOST_ROWS, _MOST_COLUMNS, _BAR_KEYS = 20, 5, 5
_AXIS_INCHES = 0.5  # legends are centred on the panels, which an axis pushes off the page's centre
_MOST_DEPTH = 0.6  # the share of a plot that wrapping may give to its legends


class Guides(plotnine.guides):  # type: ignore[misc]
    def __init__(self, legends: Sequence[Legend], region: Box) -> None:
        super().__init__()
        self.legends, self.region = legends, region
        self.most_rows, self.most_columns = _MOST_ROWS, _MOST_COLUMNS

    def draw(self) -> None:
        """In R's rows and columns, or in shorter ones if that keeps the keys on the page."""
        super().draw()
        for side, limit in (("right", "most_rows"), ("left", "most_rows"),
                            ("bottom", "most_columns"), ("top", "most_columns")):  # fmt: skip
            usual = most = getattr(self, limit)
            length, depth = self._shares(side)
            if length <= 1:
                continue
            while length > 1 and most > 1 and depth <= _MOST_DEPTH:
                self._redraw(limit, most := max(1, min(most - 1, int(most / length))))
                length, depth = self._shares(side)
            if length > 1 or depth > _MOST_DEPTH:
                self._redraw(limit, usual)

    def _redraw(self, limit: str, most: int) -> None:
        setattr(self, limit, most)
        for box in self.plot.theme.targets.legends.boxes:
            box.remove()
        super().draw()

    def _shares(self, side: str) -> tuple[float, float]:
        """How much of the room the legends take along one side of the plot, and across it."""
        if (legend := getattr(self.plot.theme.targets.legends, side, None)) is None:
            return 0, 0
        figure = self.plot.figure
        room = figure.get_size_inches() * (self.region.width, self.region.height)
        inches = legend.box.get_window_extent().size / figure.dpi
        along = int(side in ("left", "right"))
        return (inches[along] + _AXIS_INCHES) / room[along], inches[1 - along] / room[1 - along]

    def _build(self) -> list[Any]:
        return [self._guide(legend, order) for order, legend in enumerate(self.legends, 1)]

    def _guide(self, legend: Legend, order: int) -> Any:
        spec, labels = legend.guide, list(map(plain_text, legend.labels))
        settings = settings_of(spec.theme)
        options = {
            "title": plain_text(legend.title), "position": spec.position, "order": order,
            "direction": spec.direction, "reverse": spec.reverse,
        }  # fmt: skip
        if legend.bar is None:
            guide = plotnine.guide_legend(
                nrow=spec.nrow, ncol=spec.ncol, byrow=spec.byrow, **options
            )
            guide.key, guide._layer_parameters = pd.DataFrame({"label": labels}), [_keys(legend)]
        else:
            guide = _ColourBar(display="rectangles", **options)
            guide.key = pd.DataFrame({"label": labels, "value": legend.ticks})
            colours = hex_codes(channels(legend.bar))
            guide.bar = pd.DataFrame({"color": colours, "value": np.linspace(0, 1, len(colours))})
        guide.theme = plotnine.theme(**settings)
        guide.setup(self)
        elements = guide.elements
        if legend.bar is not None:
            sides = (guide.theme.getp(f"legend_key_{x}") for x in ("width", "height"))
            thickness, length = list(sides)[:: 1 if elements.is_vertical else -1]
            elements.key_width, elements.key_height = thickness, length * _BAR_KEYS
        elif not (spec.nrow or spec.ncol):
            if elements.is_vertical:
                guide.ncol = -(-len(labels) // self.most_rows)
            else:
                guide.nrow = -(-len(labels) // self.most_columns)
        return guide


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
