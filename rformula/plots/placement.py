"""Places for labels that would otherwise cover each other. Everything is in inches."""

import math
from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.page import POINTS_PER_INCH, Box, Label
from rformula.plots.primitives import points, strokes
from rformula.plots.style import Style
from rformula.values import Array

LEAST_SHRINK = 0.5
_LEADER = "grey60"
_MOST_LABELS = 400
_MOST_COVER = 0.12
"""The share of a region that scattered labels may take up before they are shrunk."""
_FARTHEST_MOVE = 8
"""In heights of a label."""


def spread(wanted: Array, extents: Array, low: float, high: float) -> Array:
    """The middles of intervals in a row, as near as may be to those wanted, and in their order."""
    order = np.argsort(wanted, kind="stable")
    packed = np.cumsum(extents[order]) - extents[order] / 2
    slack = wanted[order] - packed  # the intervals are apart where this never falls
    pushed_up, pushed_down = np.maximum.accumulate(slack), np.minimum.accumulate(slack[::-1])[::-1]
    slack = np.clip((pushed_up + pushed_down) / 2, low, max(high - extents.sum(), low))
    return np.asarray((packed + slack)[np.argsort(order)])


def fitted_row(wanted: Array, extents: Array, low: float, high: float) -> tuple[Array, float]:
    """`spread`, and the scale of text that it needs. A label with no room even so is at NaN."""
    if not len(wanted):
        return wanted, 1.0
    scale = (high - low) / max(extents.sum(), high - low)
    step = math.ceil(LEAST_SHRINK / scale)
    scale, places = max(scale, LEAST_SHRINK), np.full(len(wanted), np.nan)
    places[::step] = spread(wanted[::step], extents[::step] * scale, low, high)
    return places, scale


class Clearing:
    """A region, and the boxes in it that are taken."""

    def __init__(self, region: Box) -> None:
        self.region, self.taken = region, np.empty((0, 4))

    def take(self, x: float, y: float, width: float, height: float) -> None:
        self.taken = np.vstack([self.taken, (x, y, width, height)])

    def claim(self, x: float, y: float, width: float, height: float) -> tuple[float, float] | None:
        """The nearest middle at which a box of that size is free, which is then taken."""
        steps = np.arange(-2 * _FARTHEST_MOVE, 2 * _FARTHEST_MOVE + 1) * height / 2
        across, up = (side.ravel() for side in np.meshgrid(x + steps, y + steps))
        left, right, bottom, top = self.region.inset((height / 2, width / 2) * 2)
        across, up = np.clip(across, left, right), np.clip(up, bottom, top)
        reach = (self.taken[:, 2:] + (width, height)) / 2
        is_near = (np.abs(self.taken[:, :2] - (x, y)) < reach + steps[-1] + width).all(axis=1)
        (others_x, others_y), (wide, high) = self.taken[is_near, :2].T, reach[is_near].T
        hits = (abs(across[:, None] - others_x) < wide) & (abs(up[:, None] - others_y) < high)
        distances = np.where(hits.any(axis=1), np.inf, np.hypot(across - x, up - y))
        if np.isinf(distances[best := distances.argmin()]):
            return None
        self.take(across[best], up[best], width, height)
        return float(across[best]), float(up[best])


def label_size(canvas: Canvas, label: Label, size: float, font: int = 1) -> tuple[float, float]:
    """With room for descenders, and a little air."""
    air = size / POINTS_PER_INCH
    return canvas.text_width(label, size, font) + 0.2 * air, canvas.text_height(
        label, size
    ) + 0.4 * air


def scattered_labels(
    canvas: Canvas, clearing: Clearing, x: Array, y: Array, labels: list[Label], **pars: Any
) -> None:
    """Write each label on its point, or nearby with a line to a dot there.

    The points farthest from the middle come first. In a crowd the rest are only dots.
    """
    style = Style(canvas, pars)
    size, look, font = style.sizes()[0], style.label_look(), int(style.fonts()[0])
    if not len(known := np.flatnonzero(np.isfinite(x + y))):
        return
    remoteness = np.hypot(x[known] - x[known].mean(), y[known] - y[known].mean())
    order = known[np.argsort(-remoteness, kind="stable")][:_MOST_LABELS]
    cover = sum(math.prod(label_size(canvas, labels[k], size, font)) for k in order)
    room = _MOST_COVER * clearing.region.width * clearing.region.height
    size *= max(math.sqrt(room / max(cover, room)), LEAST_SHRINK)
    placed, is_dot = [], np.isfinite(x + y)
    for k in order:
        extent = label_size(canvas, labels[k], size, font)
        if place := clearing.claim(x[k], y[k], *extent):
            is_dot[k] = lead_to(canvas, (x[k], y[k]), place, extent)
            placed.append((place, labels[k]))
    across, up = canvas.to_user(x[is_dot], y[is_dot])
    points(canvas, canvas.unscaled(across, 0), canvas.unscaled(up, 1), pch=20, cex=0.5, col=_LEADER)
    for place, label in placed:
        canvas.write(place, label, size, **look)


def lead_to(canvas: Canvas, spot: Any, middle: Any, extent: Any, least: float = 0) -> bool:
    """A thin line from a point to the box of its label, if they are further apart than that."""
    edge = np.clip(spot, middle - np.divide(extent, 2), middle + np.divide(extent, 2))
    if is_apart := math.dist(spot, edge) > least:
        strokes(canvas, [spot, edge], Style(canvas, {"col": _LEADER, "lty": 1, "lwd": 0.5}).pen())
    return is_apart
