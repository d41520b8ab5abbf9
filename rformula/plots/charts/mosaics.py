"""Tables of counts as areas: mosaic and spine plots."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.legend import legend
from rformula.plots.page import Box
from rformula.plots.primitives import rect, text
from rformula.plots.scatter import plot_frame
from rformula.plots.style import Style, annotation_pars, is_given, with_defaults
from rformula.values import Array, Logical, to_value

_RESIDUAL_CUTS = (-4, -2, 0, 2, 4)
_RESIDUAL_COLOURS = ("#FF0000", "#FF8080", "#FFFFFF", "#FFFFFF", "#8080FF", "#0000FF")
_RESIDUAL_LABELS = ("<-4", "-4:-2", "-2:0", "0:2", "2:4", ">4")


def _tiles(counts: Array, box: Box, index: tuple[int, ...] = ()) -> Iterator[tuple[Any, Box]]:
    """Every box at every depth. The first variable divides across, the next down, and so on."""
    yield index, box
    if counts.ndim:
        totals, count = counts.reshape(len(counts), -1).sum(axis=1), len(counts)
        gap = min(0.02 * (1 + len(index) // 2), 0.5 / max(count - 1, 1))
        shares = (totals / totals.sum() if totals.sum() else totals) * (1 - gap * (count - 1))
        ends = np.cumsum(shares + gap) - gap
        for level, (start, end) in enumerate(zip(ends - shares, ends, strict=True)):
            part = (0, 1, 1 - end, 1 - start) if len(index) % 2 else (start, end, 0, 1)
            yield from _tiles(counts[level], box.part(part), (*index, level))


def mosaic_plot(
    canvas: Canvas,
    counts: Array,
    levels: Sequence[Sequence[str]],
    *,
    color: Any = None,
    shade: bool = False,
    border: Any = None,
    **pars: Any,
) -> None:
    """With ``shade``, colours show the Pearson residuals from independence."""
    color = to_value(color or pars.get("col"))
    if isinstance(color, Logical) or not is_given(color):
        is_graded = len(color) and color.data[0] == 1
        color = canvas.ctx.call("gray.colors", counts.shape[-1]) if is_graded else "grey"
    style = Style(canvas, with_defaults(pars, cex_axis=0.66))
    pars = with_defaults(pars, mgp=(1, 1, 0)) | {"axes": False, "xaxs": "i", "yaxs": "i"}
    with plot_frame(canvas, (0, 1), (0, 1), pars):
        scale, las = style.number("cex_axis"), style.number("las")
        across, up = np.multiply(
            canvas.units_per_inch, canvas.character[1] * canvas.par["cex"] * scale
        )
        widest = [
            max(canvas.text_width(x, scale * canvas.par["ps"]) for x in names) for names in levels
        ]
        flat, upright = las in (1, 2), las in (2, 3)
        steps = [
            (wide * canvas.units_per_inch[0] * flat + across)
            if depth % 2
            else (wide * canvas.units_per_inch[1] * upright + up)
            for depth, wide in enumerate(widest)
        ]
        whole = Box(sum(steps[1::2]), 0.85 if shade else 1, 0, 1 - sum(steps[::2]))
        tiles = list(_tiles(counts, whole))
        cells = np.array([box for index, box in tiles if len(index) == counts.ndim])
        fills, dashes = canvas.ctx.call("rep_len", color, counts.shape[-1]), [1]
        if shade:
            grades = np.searchsorted(_RESIDUAL_CUTS, _residuals(counts).ravel())
            fills, dashes = (
                to_value(np.take(_RESIDUAL_COLOURS, grades)),
                (1 + (grades < 3)).tolist(),
            )
            key: dict[str, Any] = {
                "fill": _RESIDUAL_COLOURS[::-1],
                "title": "Residuals",
                "bty": "n",
                "cex": scale,
            }
            legend(canvas, (0.86, 0.7), _RESIDUAL_LABELS[::-1], xpd=True, **key)
        rect(canvas, *cells.T[[0, 2, 1, 3]], col=fills, border=border, lty=dashes, xpd=True)
        for index, box in tiles[1:]:
            depth = len(index) - 1
            if not any(index[1 - depth % 2 : depth : 2]):
                inward = sum(steps[depth % 2 : depth : 2]) + steps[depth] / 2
                x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
                x, y = (inward, y) if depth % 2 else (x, 1 - inward)
                angle = 90 * (not flat if depth % 2 else upright)
                text(canvas, x, y, levels[depth][index[-1]], cex=scale, srt=angle, xpd=True)


def _residuals(counts: Array) -> Array:
    expected = np.full(counts.shape, float(counts.sum()))
    for dimension in range(counts.ndim):
        others = tuple(set(range(counts.ndim)) - {dimension})
        expected *= counts.sum(axis=others, keepdims=True) / counts.sum()
    return np.asarray(np.nan_to_num((counts - expected) / np.sqrt(expected)))


def spine_plot(
    canvas: Canvas, counts: Array, across: Any, levels: Sequence[str], **pars: Any
) -> None:
    """A bar for each row, as wide as its share. ``across`` names the rows, or their bounds."""
    rows, columns = counts.shape
    is_binned, totals = len(to_value(across)) > rows, counts.sum(axis=1)
    gap = 0 if is_binned else 0.02
    edges = np.cumsum([0, *(totals / totals.sum() + gap)])
    tops = np.nan_to_num(np.cumsum(np.pad(counts[:, ::-1], ((0, 0), (1, 0))), 1) / totals[:, None])
    pars = with_defaults(pars, col=canvas.ctx.call("gray.colors", columns), xaxs="i", yaxs="i")
    at = edges if is_binned else (edges[1:] + edges[:-1] - gap) / 2
    x_axis = {"at": at, "labels": across, "tick": is_binned}
    first = tops[np.argmax(totals > 0)]
    heights = (
        (first[1:] + first[:-1]) / 2
        if np.diff(first).min() > 0.05
        else (np.arange(columns) + 0.5) / columns
    )
    y_axis = {"at": heights, "labels": list(levels)[::-1], "tick": False}
    limits = (0, edges[-1] - gap), (0, 1)
    with plot_frame(canvas, *limits, pars, x_axis=x_axis, y_axis=y_axis, framed=False) as marks:
        left, right = np.repeat(edges[:-1], columns), np.repeat(edges[1:] - gap, columns)
        fills = canvas.ctx.call("rep_len", marks["col"], columns)
        rect(canvas, left, tops[:, :-1].ravel(), right, tops[:, 1:].ravel(), col=fills)
        axis(canvas, 4, **annotation_pars(marks))
