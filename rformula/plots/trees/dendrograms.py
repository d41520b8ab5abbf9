"""The tree of a hierarchical clustering."""

from typing import Any, NamedTuple

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.page import POINTS_PER_INCH
from rformula.plots.primitives import lines, points, text
from rformula.plots.scatter import nth, plot_frame
from rformula.plots.style import Pars, Style, with_defaults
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
        x = np.r_[np.argsort(self.order) + 1.0, self.heights]
        y = np.r_[np.zeros(count), self.heights]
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


def crowded_size(size: float, room: float, count: int) -> tuple[float, int]:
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
    nodes: Pars,
    edges: Pars,
    **pars: Any,
) -> None:
    """``nodes`` has the looks of inner nodes and leaves, and with ``lab_`` of the names."""
    lettering = {name[4:]: x for name, x in nodes.items() if name.startswith("lab_")}
    count, names, top = len(tree.order), labels_of(canvas.ctx, labels), tree.heights.max()
    x, y = (side[:count] for side in tree.places(hang))
    region = canvas.regions.plot
    along, up = (region.height, region.width) if horiz else (region.width, region.height)
    size, step = crowded_size(Style(canvas, pars | lettering).sizes()[0], along, count)
    widths = np.array([canvas.text_width(name, size) for name in names] or [0.0] * count)
    shares = np.minimum((widths + 0.1 * bool(names)) / up, 0.5)
    floor = top - ((top - y) / (1 - shares)).max()
    ticks = {"at": canvas.ctx.call("pretty", [y.min() if hang < 0 else tree.heights.min(), top])}
    if horiz:
        frame = plot_frame(
            canvas, (top, floor), (1, count), pars, x_axis=ticks, y_axis=False, framed=False
        )
    else:
        frame = plot_frame(
            canvas, (1, count), (floor, top), pars, x_axis=False, y_axis=ticks, framed=False
        )
    with frame as marks:
        path = tree.path(hang, is_square=is_square)
        lines(canvas, *(path[::-1] if horiz else path), **{**marks, **edges})
        for is_leaf in (0, 1) if nodes else ():
            spots = [side[:count] if is_leaf else side[count:] for side in tree.places(hang)]
            look = {name: nth(x, is_leaf) for name, x in with_defaults(nodes, pch=(1, 2)).items()}
            points(canvas, *(spots[::-1] if horiz else spots), **look)
        if names:
            look = (
                marks
                | lettering
                | {"cex": size / canvas.par["ps"] / canvas.par["cex"], "xpd": True}
            )
            look = with_defaults(look, srt=90 * (not horiz), adj=(not horiz, 0.4))
            x = np.where((x - 1) % step, np.nan, x)
            y = y - 0.05 * abs(canvas.units_per_inch[not horiz])
            text(canvas, y if horiz else x, x if horiz else y, labels, **look)
