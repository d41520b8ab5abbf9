"""A page as a matplotlib figure, with an Axes for each panel. pyplot is never involved."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox, TransformedBbox

from rformula.plots.page import (
    TRANSPARENT,
    Box,
    Cells,
    Lines,
    Page,
    Panel,
    Pen,
    Points,
    Polygons,
    Segments,
    Shape,
    Text,
)
from rformula.plots.rendering.marks import MOST_VECTOR_MARKS, mark_collections
from rformula.plots.rendering.text import rgba, text_artists
from rformula.values import Array, RError

_LINE_CHUNK = 2_000  # Agg slows down, and then fails, on one very long path
_FREETYPE_ERROR = re.compile(r"error (code )?0x")
_OPAQUE_FORMATS = ("jpeg", "ps")


class PageFigure(Figure):
    """Shows itself in a notebook without matplotlib's inline backend."""

    def _repr_png_(self) -> bytes:
        from rformula.plots.destinations import picture

        return picture(Page(0, 0, ready_made=self), dpi=self.dpi)


def render(page: Page, dpi: float) -> Figure:
    # The nudge keeps a whole number of pixels from being rounded down.
    size = page.width + 1e-9, page.height + 1e-9
    background = "white" if page.background == TRANSPARENT else tuple(rgba(page.background))
    figure = PageFigure(size, dpi, facecolor=background)
    figure.set_layout_engine("none")
    figure.patch.set_gid("transparent" if page.background == TRANSPARENT else None)
    FigureCanvasAgg(figure)
    for panel in page.panels:
        if panel.shapes:
            draw_panel(_add_axes(figure, page, panel), panel)
    return figure


def save(
    figure: Figure, target: Any, kind: str, dpi: float, *, see_through: bool = False, **options: Any
) -> None:
    if kind == "bmp":  # matplotlib hands the pixels to Pillow, which knows the format
        kind, options = "png", {"pil_kwargs": {"format": "bmp"}}
    is_clear = see_through and figure.patch.get_gid() == "transparent"
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        face = "none" if is_clear and kind not in _OPAQUE_FORMATS else "auto"
        try:
            figure.savefig(target, format=kind, dpi=dpi, facecolor=face, **options)
        except RuntimeError as problem:
            if not _FREETYPE_ERROR.search(str(problem)):  # they have no class of their own
                raise
            raise RError("text is too small or too large to draw at this resolution") from None


def _add_axes(figure: Figure, page: Page, panel: Panel) -> Axes:
    place = panel.region.fractions_of(Box(0, page.width, 0, page.height))
    axes = figure.add_axes((place.left, place.bottom, place.width, place.height), frameon=False)
    x, y = _positions(panel, np.array(panel.limits[:2]), np.array(panel.limits[2:]))
    for name, limits, is_log in zip("xy", (x, y), panel.logarithmic, strict=True):
        if is_log:
            axes.set(**{f"{name}scale": "log"})
        getattr(axes, f"set_{name}lim")(*limits)
        getattr(axes, f"{name}axis").set_visible(False)  # ticks are shapes, placed as R's
    return axes


def _positions(panel: Panel, x: Any, y: Any) -> tuple[Any, Any]:
    return 10.0**x if panel.logarithmic[0] else x, 10.0**y if panel.logarithmic[1] else y


def _pairs(panel: Panel, pairs: Array) -> Array:
    return np.stack(_positions(panel, pairs[..., 0], pairs[..., 1]), axis=-1)


def draw_panel(axes: Any, panel: Panel) -> None:
    inches = axes.figure.dpi_scale_trans
    for order, (shape, clip) in enumerate(panel.shapes):
        box = clip and TransformedBbox(Bbox([clip[::2], clip[1::2]]), inches)
        for artist in _artists(axes, panel, shape):
            artist.set_zorder(order)
            artist.set_clip_path(None)
            artist.set_clip_box(box)
            artist.set_clip_on(box is not None)


def _artists(axes: Axes, panel: Panel, shape: Shape) -> Iterator[Artist]:
    """Add the shape to the axes."""
    if isinstance(shape, Text):
        yield from text_artists(axes, shape, *_positions(panel, shape.x, shape.y))
    elif isinstance(shape, Lines):
        yield from map(axes.add_line, _lines(panel, shape))
    else:
        for collection in _collections(axes, panel, shape):
            yield axes.add_collection(collection, autolim=False)


def _collections(
    axes: Axes, panel: Panel, shape: Points | Segments | Polygons | Cells
) -> Iterator[Any]:
    if isinstance(shape, Points):
        yield from mark_collections(
            axes, shape, np.column_stack(_positions(panel, shape.x, shape.y))
        )
    elif isinstance(shape, Segments):
        ends: Any = _pairs(panel, shape.ends)
        yield LineCollection(ends, **_stroke(shape.pen, len(ends)))
    elif isinstance(shape, Polygons):
        outlines: Any = shape.outlines
        if any(panel.logarithmic):
            outlines = [_pairs(panel, outline) for outline in outlines]
        stroke = _stroke(shape.pen, len(outlines))
        yield PolyCollection(outlines, facecolors=rgba(shape.fills), **stroke)
    else:
        corners = np.stack(np.meshgrid(*_positions(panel, shape.x, shape.y)), axis=-1)
        colours = rgba(shape.colours.T.ravel())
        is_dense = len(colours) > MOST_VECTOR_MARKS
        yield QuadMesh(corners, antialiased=False, facecolors=colours, rasterized=is_dense)


def dash_pattern(dashes: str) -> Any:
    """Round caps lengthen each dash, so it is cut a little short."""
    lengths = [int(digit, 16) + (0.5 if place % 2 else -0.5) for place, digit in enumerate(dashes)]
    return (0, lengths) if dashes else "solid"


def _stroke(pen: Pen, count: int) -> dict[str, Any]:
    return {
        "edgecolors": rgba(pen.colours),
        "linewidths": pen.widths,
        "linestyles": [dash_pattern(dashes) for dashes in pen.dashes],
        "capstyle": pen.cap,
        "joinstyle": pen.join,
        "rasterized": count > MOST_VECTOR_MARKS,
    }


def _lines(panel: Panel, shape: Lines) -> Iterator[Line2D]:
    x, y = _positions(panel, shape.x, shape.y)
    pen: Any = shape.pen
    step = _LINE_CHUNK if len(x) > MOST_VECTOR_MARKS else len(x)
    for start in range(0, len(x), max(step, 1)):
        yield Line2D(
            x[start : start + step + 1],
            y[start : start + step + 1],
            color=tuple(rgba(pen.colours[0])),
            linewidth=pen.widths[0],
            linestyle=dash_pattern(pen.dashes[0]),
            marker="none",
            solid_capstyle=pen.cap,
            dash_capstyle=pen.cap,
            solid_joinstyle=pen.join,
        )
