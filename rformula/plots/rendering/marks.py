"""Plotting symbols as matplotlib collections."""

import functools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import allow_rasterization
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from rformula.plots.page import Points
from rformula.plots.rendering.text import character_path, rgba
from rformula.plots.symbols import RADIUS, SYMBOLS
from rformula.values import Array

MOST_VECTOR_MARKS = 20_000
"""Beyond it, a layer of a PDF or SVG file is a bitmap."""
_FARTHEST_PIXEL = 2**20


@functools.cache
def symbol_path(code: int) -> Path:
    """In units of the font size."""
    if code not in SYMBOLS:
        return character_path(chr(code))
    symbol = SYMBOLS[code]
    parts = [Path(np.array(line), closed=line[0] == line[-1]) for line in symbol.strokes]
    parts += [Path.circle(radius=symbol.circle)] if symbol.circle else []
    whole = Path.make_compound_path(*parts)
    return Path(np.asarray(whole.vertices) * RADIUS, whole.codes)


class CrowdedMarks(PathCollection):
    """Marks of one size. Those hidden under enough others on the same pixel are not painted."""

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: Any) -> None:
        offsets: Any = self.get_offsets()
        paints = [np.asarray(self.get_facecolor()), np.asarray(self.get_edgecolor())]
        faintest = min(paint[:, 3][paint[:, 3] > 0].min(initial=1) for paint in paints)
        depth = 1 if faintest == 1 else math.ceil(math.log(1 / 512) / math.log(1 - faintest))
        rows = _topmost(self.get_offset_transform().transform(offsets), depth)
        seen = PathCollection(
            self.get_paths(),
            self.get_sizes(),
            offsets=offsets[rows],
            offset_transform=self.get_offset_transform(),
        )
        seen.update_from(self)
        faces, edges = (paint if len(paint) < 2 else paint[rows] for paint in paints)
        seen.set(figure=self.figure, facecolor=faces, edgecolor=edges, snap=False)
        seen.draw(renderer)


def _topmost(pixels: Array, depth: int) -> Array:
    """The rows of the last ``depth`` marks on each pixel, in their order."""
    cells = np.floor(np.clip(pixels, -_FARTHEST_PIXEL, _FARTHEST_PIXEL)).astype(np.int64)
    keys = cells[:, 0] * 4 * _FARTHEST_PIXEL + cells[:, 1]
    order = np.argsort(keys, kind="stable")
    is_hidden = np.zeros(len(keys), bool)
    is_hidden[order[:-depth]] = keys[order[:-depth]] == keys[order[depth:]]
    return np.flatnonzero(~is_hidden)


def mark_collections(axes: Axes, shape: Points, offsets: Array) -> Iterator[PathCollection]:
    """One for each symbol."""
    codes, is_dense = np.unique(shape.symbols).tolist(), len(offsets) > MOST_VECTOR_MARKS
    for code in codes:
        rows = slice(None) if len(codes) == 1 else shape.symbols == code
        colours = rgba(_rows_of(shape.pen.colours, rows))
        sizes, widths = _rows_of(shape.sizes, rows), _rows_of(shape.pen.widths, rows)
        paint = SYMBOLS[code].paint if code in SYMBOLS else "solid"
        fills = {"outline": "none", "background": rgba(_rows_of(shape.fills, rows))}
        kind = CrowdedMarks if is_dense and len(sizes) == len(widths) == 1 else PathCollection
        yield kind(
            [symbol_path(code)],
            sizes**2,
            offsets=offsets[rows],
            offset_transform=axes.transData,
            transform=IdentityTransform(),
            facecolors=fills.get(paint, colours),
            edgecolors="none" if paint == "solid" else colours,
            linewidths=widths,
            linestyles="solid",
            capstyle="round",
            joinstyle="round",
            snap=False,
            rasterized=is_dense,
        )


def _rows_of(style: Array, rows: Any) -> Array:
    """One element if all are alike, which lets matplotlib stamp a cached mark."""
    chosen: Array = style if len(style) == 1 else style[rows]
    return chosen[:1] if (chosen == chosen[0]).all() else chosen
