"""Trees as plain branches: rpart's own drawing, and its table of costs."""

from typing import Any

import numpy as np

from rformula.models.rpart.tree import Tree
from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.margins import mtext
from rformula.plots.page import POINTS_PER_INCH
from rformula.plots.placement import Clearing, label_size
from rformula.plots.primitives import abline, lines, segments, text, trace
from rformula.plots.scales import finite_range, widened
from rformula.plots.scatter import plot_frame
from rformula.plots.style import Style, is_given, recycled, with_defaults
from rformula.values import Array


def depths_of(nodes: Array) -> Array:
    return np.array([number.bit_length() - 1 for number in nodes["number"].tolist()])


def packed_places(nodes: Array, halves: Array, rows: Array, gap: float) -> Array:
    """Each node's place, from the half widths that it takes up in its row."""
    depth, offsets = rows.max() + 1, np.zeros(len(nodes))
    outlines: dict[int, Array] = {}  # of a subtree: its left and right edge in each row
    for index in range(len(nodes) - 1, -1, -1):
        edges = np.full((2, depth), np.nan)
        if right := nodes["right"][index]:
            first, second = outlines.pop(index + 1), outlines.pop(right)
            shift = (np.nanmax(first[1] - second[0]) + gap) / 2
            offsets[[index + 1, right]] = -shift, shift
            edges[:] = (
                np.fmin(first[0] - shift, second[0] + shift),
                np.fmax(first[1] - shift, second[1] + shift),
            )
        if index:  # the branch that comes down to it
            edges[:, rows[nodes["parent"][index]] + 1 : rows[index]] = 0
        edges[:, rows[index]] = -halves[index], halves[index]
        outlines[index] = edges
    for index in range(1, len(nodes)):
        offsets[index] += offsets[nodes["parent"][index]]
    return offsets


def node_places(
    tree: Tree, uniform: bool, compress: bool, least_branch: float
) -> tuple[Array, Array]:
    """Leaves stand 1 apart. Unless uniform, a branch is as long as the risk that it removes."""
    nodes, inner = tree.nodes, np.flatnonzero(tree.is_inner)
    x = np.cumsum(~tree.is_inner).astype(float)
    for index in inner[::-1]:
        x[index] = (x[index + 1] + x[nodes["right"][index]]) / 2
    depths, risks = depths_of(nodes), nodes["risk"]
    if compress:
        x = packed_places(nodes, np.zeros(len(nodes)), depths, 1)
        x += 1 - x.min()
    if uniform:
        return x, (1 + depths.max() - depths) / max(depths.max(), 4)
    gains = risks[inner] - risks[inner + 1] - risks[nodes["right"][inner]]

    def heights(drops: Array) -> Array:
        y = np.full(len(nodes), risks[0])
        for index, drop in zip(inner, drops, strict=True):
            y[[index + 1, nodes["right"][index]]] = y[index] - drop
        return y

    least = least_branch * np.ptp(heights(gains)) / depths.max()
    return x, heights(np.where(gains == 0, least, gains)) / risks[0]


def draw_branches(
    canvas: Canvas,
    tree: Tree,
    x: Array,
    y: Array,
    *,
    branch: float = 1,
    margin: float = 0,
    branch_col: Any = 1,
    branch_lty: Any = 1,
    branch_lwd: Any = 1,
    **pars: Any,
) -> None:
    limits = widened(finite_range(x), margin), widened(finite_range(y), margin)
    with plot_frame(canvas, *limits, pars | {"axes": False}):
        parents = tree.nodes["parent"][1:]
        shoulders = x[parents] + branch * (x[1:] - x[parents])
        gaps = np.full(len(parents), np.nan)
        path = np.c_[x[parents], shoulders, x[1:], gaps], np.c_[y[parents], y[parents], y[1:], gaps]
        lines(
            canvas, path[0].ravel(), path[1].ravel(), col=branch_col, lty=branch_lty, lwd=branch_lwd
        )


def label_nodes(
    canvas: Canvas, x: Array, y: Array, above: Array, below: Array, **pars: Any
) -> None:
    """Text over and under the nodes. It is shrunk, and then moved, where labels would touch."""
    style, pars = Style(canvas, pars), with_defaults(pars, xpd=True)
    size, labels = style.sizes()[0], np.r_[above, below]
    if any(is_given(pars.get(name)) for name in ("adj", "pos", "srt")):
        gap = 0.8 * size / POINTS_PER_INCH * canvas.units_per_inch[1]
        text(canvas, np.tile(x, 2), np.r_[y + gap, y - gap], labels, **pars)
        return
    shown = np.flatnonzero(labels != "")
    spots = np.tile(np.column_stack(canvas.to_inches(x, y)), (2, 1))[shown]
    extents = np.array([label_size(canvas, label, size) for label in labels[shown]]).reshape(-1, 2)
    lifts = np.outer(np.where(shown < len(x), 0.55, -0.55), (0, 1)) * extents

    def is_clear(scale: float) -> bool:
        middles = spots + scale * lifts
        touches = abs(middles[:, None] - middles) < scale * (extents[:, None] + extents) / 2
        return bool(touches.all(axis=2).sum() <= len(shown))

    scales = (1,) if is_given(pars.get("cex")) else (1, 0.9, 0.8, 0.7, 0.6)
    scale, clearing = next(filter(is_clear, scales), scales[-1]), Clearing(canvas.regions.figure)
    colours, look = recycled(style.colours(), len(x)), style.label_look()
    for k, middle, extent in zip(shown, spots + scale * lifts, scale * extents, strict=True):
        place = clearing.claim(*middle, *extent) or tuple(middle)
        canvas.write(place, labels[k], size * scale, **look | {"colour": colours[k % len(x)]})


def complexity_plot(
    canvas: Canvas, table: Array, minline: bool, line: dict[str, Any], upper: str, **pars: Any
) -> None:
    """``plotcp``: the cross-validated error of each pruning, with its standard error."""
    costs, splits, _, errors, spreads = table.T
    at = np.arange(1.0, len(table) + 1)
    typical = np.sqrt(costs * np.r_[np.inf, costs[:-1]])
    ticks = {"at": at, "labels": canvas.ctx.call("signif", typical, 2)}
    ylim = np.nanmin(errors - spreads) - 0.1, np.nanmax(errors + spreads) + 0.1
    pars = with_defaults(pars, xlab="cp", ylab="X-val Relative Error")
    with plot_frame(canvas, finite_range(at), ylim, pars, x_axis=ticks) as marks:
        trace(canvas, at, errors, "o", **marks)
        segments(canvas, at, errors - spreads, at, errors + spreads)
        if upper != "none":
            axis(canvas, 3, at, splits + (upper == "size"), mgp=(3, 0.7, 0))
            name = "size of tree" if upper == "size" else "number of splits"
            mtext(canvas, name, 3, 3 if "main" in pars else 2, cex=canvas.par["cex"])
        if minline:
            abline(canvas, h=(errors + spreads)[np.nanargmin(errors)], **line)
