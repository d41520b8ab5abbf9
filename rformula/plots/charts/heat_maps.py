"""A matrix as colours, with a tree and a strip of colours beside its rows and above its columns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.charts.surfaces import image_plot
from rformula.plots.labels import labels_of
from rformula.plots.margins import margin_label, span, title
from rformula.plots.page import Label
from rformula.plots.primitives import lines, rect
from rformula.plots.style import Style, is_given, without
from rformula.plots.trees.dendrograms import Dendrogram, crowded_size
from rformula.values import Array

_SCALE = 0.83
"""Of text and margins, as in a layout of four figures."""
_STRIP, _TREE, _PAD = 0.25, 1.0, 0.1  # inches


class HeatSide(NamedTuple):
    """The rows or the columns, in the order that they are drawn."""

    names: Sequence[Label | None]
    scale: float
    tree: Dendrogram | None
    colours: Any
    title: Any
    least_lines: float

    @property
    def depth(self) -> float:
        """The inches that the strip and the tree take."""
        return _STRIP * is_given(self.colours) + _TREE * (self.tree is not None)

    def size(self, canvas: Canvas) -> float:
        return float(self.scale * _SCALE * canvas.par["ps"])

    def spare_lines(self) -> float:
        return 0.8 + 1.5 * is_given(self.title)

    def margin(self, canvas: Canvas) -> float:
        """In lines. It grows to hold the names, up to a share of the page."""
        widest = max((canvas.text_width(x, self.size(canvas)) for x in self.names), default=0)
        needed = min(widest, 0.3 * canvas.regions.inner.width) / canvas.regions.line
        return max(self.least_lines * _SCALE, needed + self.spare_lines())


def heat_map(
    canvas: Canvas, values: Array, rows: HeatSide, columns: HeatSide, is_flipped: bool, **pars: Any
) -> None:
    """The first row is at the bottom, unless it is flipped."""
    with canvas.restoring(whole_page=True):
        canvas.divide(1, 1)
        left, top = ((side.depth + _PAD) / canvas.regions.line for side in (rows, columns))
        heading = 2.5 * is_given(pars.get("main"))
        canvas.set_margins(columns.margin(canvas), left, top + heading, rows.margin(canvas))
        x, y = (np.arange(count + 1) + 0.5 for count in values.shape[::-1])
        ylim, frame = y[[-1, 0] if is_flipped else [0, -1]], without(pars, "main", "ylim", "axes")
        image_plot(canvas, x, y, values.T, ylim=ylim, axes=False, **frame)
        for number, side in enumerate((columns, rows)):
            _write_names(canvas, side, number)
            _draw_tree(canvas, side, number)
        title(canvas, main=pars.get("main"), line=top + 0.7)


def _write_names(canvas: Canvas, own: HeatSide, number: int) -> None:
    """Below the columns, or right of the rows."""
    region, side, margin = canvas.regions.plot, (1, 4)[number], own.margin(canvas)
    style, (low, high) = Style(canvas, {}), span(region, side)
    size, step = crowded_size(own.size(canvas), high - low, len(own.names) or 1)
    widest = max((canvas.text_width(name, size) for name in own.names), default=0)
    size *= min((margin - own.spare_lines()) * canvas.regions.line / (widest or 1), 1)
    for place in range(0, len(own.names), step):
        along = canvas.to_inches(place + 1, place + 1)[number]
        margin_label(
            canvas,
            own.names[place] or "",
            size,
            region,
            side,
            0.4,
            along,
            las=2,
            **style.label_look("_axis"),
        )
    for label in filter(None, labels_of(canvas.ctx, own.title)[:1]):
        margin_label(canvas, label, canvas.par["ps"], region, side, margin - 1.3, (low + high) / 2)


def _draw_tree(canvas: Canvas, own: HeatSide, number: int) -> None:
    """The strip of colours and the tree, above the columns or left of the rows."""
    region, turned = canvas.regions.plot, slice(None, None, -1 if number else 1)
    strip = _STRIP * is_given(own.colours)

    def outwards(inches: Any) -> Any:
        return canvas.to_user(region.left - inches, region.top + inches)[1 - number]

    if strip:
        at = np.arange(len(own.colours)) + 1
        corners = *(at - 0.5, outwards(0.05))[turned], *(at + 0.5, outwards(strip))[turned]
        rect(canvas, *corners, col=own.colours, border=np.nan, xpd=True)
    if own.tree:
        x, y = own.tree.path()
        lines(
            canvas, *(x, outwards(strip + 0.03 + _TREE * y / (np.nanmax(y) or 1)))[turned], xpd=True
        )
