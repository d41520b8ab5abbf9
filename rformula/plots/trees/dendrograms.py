"""The tree of a hierarchical clustering, alone or beside a heat map."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.charts.surfaces import image_plot
from rformula.plots.labels import labels_of
from rformula.plots.margins import margin_label, span, title
from rformula.plots.page import POINTS_PER_INCH, Label
from rformula.plots.primitives import lines, rect, text
from rformula.plots.scatter import plot_frame
from rformula.plots.style import Style, is_given, with_defaults, without
from rformula.values import Array

_LEAST_POINTS = 3
"""Where names would be smaller than this, some are left out."""


class Dendrogram(NamedTuple):
    """The nodes are the leaves, and after them the joins from the lowest up."""

    parts: Array
    """The left and right node of each join."""
    heights: Array
    order: Array
    """The leaves from left to right."""

    @classmethod
    def of(cls, merge: Array, heights: Array, order: Array) -> "Dendrogram":
        """From R's fields: in ``merge`` a negative entry is a leaf, and a positive one a row."""
        return cls(np.where(merge < 0, -merge - 1, merge + len(order) - 1), heights, order - 1)

    def reordered(self, weights: Array) -> "Dendrogram":
        """With the lighter part of each join on the left."""
        totals, parts, count = weights.tolist(), [], len(self.order)
        for pair in self.parts.tolist():
            parts.append(sorted(pair, key=totals.__getitem__))
            totals.append(totals[pair[0]] + totals[pair[1]])
        order, waiting = [], [len(totals) - 1]
        while waiting:
            if (node := waiting.pop()) < count:
                order.append(node)
            else:
                waiting += parts[node - count][::-1]
        return Dendrogram(np.array(parts), self.heights, np.array(order))

    def places(self, hang: float) -> tuple[Array, Array]:
        """Of all nodes. Leaves hang that share of the whole below their join, or stand on 0."""
        count = len(self.order)
        x, y = (
            np.r_[np.argsort(self.order) + 1.0, self.heights],
            np.r_[np.zeros(count), self.heights],
        )
        for row, pair in enumerate(self.parts):
            x[count + row] = x[pair].mean()
        if hang >= 0:
            rows, sides = np.nonzero(self.parts < count)
            y[self.parts[rows, sides]] = self.heights[rows] - hang * np.ptp(self.heights)
        return x, y

    def path(self, hang: float = -1, *, is_square: bool = True) -> tuple[Array, Array]:
        (x, y), (left, right), top = self.places(hang), self.parts.T, self.heights
        shoulders = (x[left], x[right]) if is_square else (x[len(self.order) :],) * 2
        across = np.c_[x[left], *shoulders, x[right], top * np.nan]
        return across.ravel(), np.c_[y[left], top, top, y[right], top].ravel()


def _crowded_size(size: float, room: float, count: int) -> tuple[float, int]:
    """The font size at which names stand side by side, and which of them, every nth, are shown."""
    pitch = 0.95 * room / count * POINTS_PER_INCH
    step = int(np.ceil(_LEAST_POINTS / pitch))
    return min(size, pitch * step), step


def draw_dendrogram(
    canvas: Canvas,
    tree: Dendrogram,
    labels: Any,
    hang: float,
    horiz: bool,
    is_square: bool,
    **pars: Any,
) -> None:
    count, names, top = len(tree.order), labels_of(canvas.ctx, labels), tree.heights.max()
    x, y = (side[:count] for side in tree.places(hang))
    turned, region = slice(None, None, -1 if horiz else 1), canvas.regions.plot
    along, up = (region.width, region.height)[turned]
    size, step = _crowded_size(Style(canvas, pars).sizes()[0], along, count)
    widths = np.array([canvas.text_width(name, size) for name in names] or [0.0] * count)
    shares = np.minimum((widths + 0.1 * bool(names)) / up, 0.5)
    floor = top - ((top - y) / (1 - shares)).max()
    ticks = {"at": canvas.ctx.call("pretty", [y.min() if hang < 0 else tree.heights.min(), top])}
    limits = ((1, count), (floor, top)[turned])[turned]
    axes: Any = dict(zip(("x_axis", "y_axis")[turned], (False, ticks), strict=True))
    with plot_frame(canvas, *limits, pars, **axes, framed=False) as marks:
        lines(canvas, *tree.path(hang, is_square=is_square)[turned], **marks)
        if names:
            look = marks | {"cex": size / canvas.par["ps"] / canvas.par["cex"], "xpd": True}
            look = with_defaults(look, srt=90 * (not horiz), adj=(not horiz, 0.4))
            below = y - 0.05 * abs(canvas.units_per_inch[not horiz])
            text(canvas, *(np.where((x - 1) % step, np.nan, x), below)[turned], labels, **look)


class HeatSide(NamedTuple):
    """The rows or the columns of a heat map, in the order that they are drawn."""

    names: Sequence[Label | None]
    scale: float
    tree: Dendrogram | None
    colours: Any


def heat_map(
    canvas: Canvas,
    values: Array,
    rows: HeatSide,
    columns: HeatSide,
    margins: Array,
    flipped: bool,
    **pars: Any,
) -> None:
    """The first row is at the bottom unless ``flipped``. Margins grow to hold the names."""
    with canvas.restoring(whole_page=True):
        canvas.divide(1, 1)
        page, line, sides = canvas.regions.inner, canvas.regions.line, (columns, rows)
        sizes = [side.scale * 0.83 * canvas.par["ps"] for side in sides]
        widest = [
            max((canvas.text_width(x, size) for x in side.names), default=0)
            for side, size in zip(sides, sizes, strict=True)
        ]
        titled = np.array([is_given(pars.get(name)) for name in ("xlab", "ylab")])
        wanted = (
            np.minimum(widest, 0.3 * min(page.width, page.height)) + (0.8 + 1.5 * titled) * line
        )
        bottom, right = np.maximum(margins * 0.83 * line, wanted)
        top, left = (0.15 * page.height * bool(s.tree) + 0.25 * is_given(s.colours) for s in sides)
        heading = 2.5 * line * is_given(pars.get("main"))
        canvas.set_margins(*np.array([bottom, left + 0.1, top + heading + 0.1, right]) / line)
        edges = [np.arange(count + 1) + 0.5 for count in values.shape[::-1]]
        frame = without(pars, "main", "xlab", "ylab") | {"axes": False}
        image_plot(
            canvas, *edges, values.T, ylim=edges[1][[-1, 0] if flipped else [0, -1]], **frame
        )
        for number, (side, size, room) in enumerate(zip(sides, sizes, (top, left), strict=True)):
            _heat_names(
                canvas,
                side.names,
                number,
                size,
                (bottom, right)[number] - (0.8 + 1.5 * titled[number]) * line,
            )
            _heat_tree(canvas, side, number, room)
        for number, name in enumerate(("xlab", "ylab")):
            for label in filter(None, labels_of(canvas.ctx, pars.get(name))[:1]):
                side_number, region = (1, 4)[number], canvas.regions.plot
                middle, level = (
                    float(np.mean(span(region, side_number))),
                    (bottom, right)[number] / line - 1.3,
                )
                margin_label(canvas, label, canvas.par["ps"], region, side_number, level, middle)
        title(canvas, main=pars.get("main"), line=top / line + 1.2)


def _heat_names(
    canvas: Canvas, names: Sequence[Label | None], number: int, size: float, room: float
) -> None:
    region, side = canvas.regions.plot, (1, 4)[number]
    size, step = _crowded_size(size, float(np.ptp(span(region, side))), len(names) or 1)
    widest = max((canvas.text_width(name, size) for name in names), default=0)
    size *= min(room / (widest or 1), 1)
    for place in range(0, len(names), step):
        along = canvas.to_inches(place + 1, place + 1)[number]
        margin_label(canvas, names[place] or "", size, region, side, 0.4, along, las=2)


def _heat_tree(canvas: Canvas, side: HeatSide, number: int, room: float) -> None:
    """The strip of colours and the tree, above the columns or left of the rows."""
    region, turned = canvas.regions.plot, slice(None, None, -1 if number else 1)
    strip = 0.25 * is_given(side.colours)

    def outwards(inches: Any) -> Any:
        return canvas.to_user(region.left - inches, region.top + inches)[1 - number]

    if strip:
        at = np.arange(len(side.colours)) + 1
        corners = *(at - 0.5, outwards(0.05))[turned], *(at + 0.5, outwards(strip))[turned]
        rect(canvas, *corners, col=side.colours, border=np.nan, xpd=True)
    if side.tree:
        x, y = side.tree.path()
        reach = outwards(strip + 0.03 + y / (np.nanmax(y) or 1) * (room - strip))
        lines(canvas, *(x, reach)[turned], xpd=True)
