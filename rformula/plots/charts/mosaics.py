"""Tables of counts as areas: mosaic and spine plots."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.legend import legend
from rformula.plots.margins import outside, runs_along, span
from rformula.plots.page import POINTS_PER_INCH, Box
from rformula.plots.placement import fitted_row, label_size
from rformula.plots.primitives import rect
from rformula.plots.scatter import plot_frame
from rformula.plots.style import Style, annotation_pars, is_given, numbers, recycled, with_defaults
from rformula.values import Array, Character, Logical, RError, to_value

_RESIDUAL_CUTS = (-4, -2, 0, 2, 4)
_RESIDUAL_COLOURS = ("#FF0000", "#FF8080", "#FFFFFF", "#FFFFFF", "#8080FF", "#0000FF")
_RESIDUAL_LABELS = ("<-4", "-4:-2", "-2:0, dashed", "0:2", "2:4", ">4")


def _tiles(
    counts: Array, box: Box, is_across: Array, gaps: Array, index: tuple[int, ...] = ()
) -> Iterator[tuple[tuple[int, ...], Box]]:
    """Every box at every depth. Each variable divides its box across or down."""
    yield index, box
    if counts.ndim:
        totals, count, depth = counts.reshape(len(counts), -1).sum(axis=1), len(counts), len(index)
        gap = min(gaps[depth], 0.5 / max(count - 1, 1))
        shares = (totals / totals.sum() if totals.sum() else totals) * (1 - gap * (count - 1))
        ends = np.cumsum(shares + gap) - gap
        for level, (start, end) in enumerate(zip(ends - shares, ends, strict=True)):
            part = (start, end, 0, 1) if is_across[depth] else (0, 1, 1 - end, 1 - start)
            yield from _tiles(counts[level], box.part(part), is_across, gaps, (*index, level))


def mosaic_plot(
    canvas: Canvas,
    counts: Array,
    levels: Sequence[Sequence[str]],
    variables: Sequence[str],
    *,
    sort: list[int] | None = None,
    off: Any = None,
    dir: list[str] | None = None,
    color: Any = None,
    shade: bool = False,
    border: Any = None,
    **pars: Any,
) -> None:
    """With ``shade``, colours show the Pearson residuals from independence."""
    depths = np.arange(counts.ndim)
    order = depths if sort is None else np.subtract(sort, 1)
    if sorted(order) != list(depths):
        raise RError("length of 'sort' does not conform to 'dim(x)'")
    counts, levels = counts.transpose(order), [levels[k] for k in order.tolist()]
    is_across = (np.resize(np.array(dir or ["v", "h"], object), counts.ndim) == "v")[
        order if dir else depths
    ]
    gaps = (
        recycled(numbers(off), counts.ndim)[order] / 100
        if is_given(off)
        else 0.02 * (1 + depths // 2)
    )
    names = np.take(variables, order) if variables else np.full(counts.ndim, "")
    xlab, ylab = (names[chosen][:1].tolist() for chosen in (is_across, ~is_across))
    pars = with_defaults(pars, xlab=xlab, ylab=ylab, cex_axis=0.66, mgp=(1, 1, 0))
    with plot_frame(canvas, (0, 1), (0, 1), pars | {"axes": False, "xaxs": "i", "yaxs": "i"}):
        style, region = Style(canvas, pars), canvas.regions.plot
        size, las = style.sizes("cex_axis")[0], style.number("las")
        is_along = np.array([runs_along(3 if across else 2, las) for across in is_across])
        widest = np.array([max(canvas.text_width(x, size) for x in names) for names in levels])
        bands = 1.2 * size / POINTS_PER_INCH + widest * ~is_along
        margins = 0, bands[~is_across].sum(), bands[is_across].sum(), 0.15 * region.width * shade
        tiles = list(_tiles(counts, region.inset(margins), is_across, np.nan_to_num(gaps)))
        cells = np.array([box for index, box in tiles if len(index) == counts.ndim])
        look = _shading(canvas, counts, style.number("cex_axis")) if shade else {}
        look = look or {"col": _level_colours(canvas, color or pars.get("col"), counts.shape[-1])}
        (left, right), (bottom, top) = canvas.to_user(cells.T[:2], cells.T[2:])
        rect(canvas, left, bottom, right, top, border=border, xpd=True, **look)
        for depth, across in enumerate(is_across):
            others = np.flatnonzero(is_across[:depth] != across)
            edge = [
                (i, box) for i, box in tiles if len(i) == depth + 1 and not np.take(i, others).any()
            ]
            inward = bands[:depth][is_across[:depth] == across].sum() + bands[depth] / 2
            labelled = [(levels[depth][index[-1]], box) for index, box in edge]
            _label_edge(
                canvas, tiles[0][1], labelled, 3 if across else 2, inward, size, is_along[depth]
            )


def _label_edge(
    canvas: Canvas,
    whole: Box,
    tiles: list[tuple[str, Box]],
    side: int,
    inward: float,
    size: float,
    is_along: bool,
) -> None:
    """Each name by its tile, moved aside where thin tiles stand together."""
    look = Style(canvas, {}).label_look()
    middles = np.array([np.mean(span(box, side)) for _, box in tiles])
    extents = np.array([label_size(canvas, name, size)[not is_along] for name, _ in tiles])
    places, scale = fitted_row(middles, extents + 0.02 * is_along, *span(whole, side))
    for (name, _), along in zip(tiles, places, strict=True):
        if not np.isnan(along):
            spot = outside(canvas.regions.plot, side, along, -inward)
            canvas.write(spot, name, size * scale, angle=90 * (is_along == (side == 2)), **look)


def _level_colours(canvas: Canvas, given: Any, count: int) -> Any:
    if isinstance(colours := to_value(given), Logical) or not len(colours):
        plain = np.nan if len(colours) else "grey"
        return canvas.ctx.call("gray.colors", count) if (numbers(colours) == 1).any() else plain
    return canvas.ctx.call("rep_len", colours, count)


def _shading(canvas: Canvas, counts: Array, scale: float) -> dict[str, Any]:
    """The fill and outline of each tile. Draws their key."""
    key: dict[str, Any] = {"fill": _RESIDUAL_COLOURS[::-1], "title": "Residuals", "bty": "n"}
    legend(canvas, (0.86, 0.7), _RESIDUAL_LABELS[::-1], xpd=True, cex=scale, **key)
    grades = np.searchsorted(_RESIDUAL_CUTS, _residuals(counts).ravel())
    return {"col": np.take(_RESIDUAL_COLOURS, grades), "lty": 1 + (grades < 3)}


def _residuals(counts: Array) -> Array:
    expected = np.full(counts.shape, float(counts.sum()))
    for dimension in range(counts.ndim):
        others = tuple(set(range(counts.ndim)) - {dimension})
        expected *= counts.sum(axis=others, keepdims=True) / counts.sum()
    return np.asarray(np.nan_to_num((counts - expected) / np.sqrt(expected)))


def spine_plot(
    canvas: Canvas,
    counts: Array,
    across: Any,
    levels: Sequence[str],
    *,
    tol_ylab: float = 0.05,
    off: float | None = None,
    ylevels: Any = None,
    xaxlabels: Any = None,
    yaxlabels: Any = None,
    border: Any = None,
    **pars: Any,
) -> None:
    """A bar for each row, as wide as its share. ``across`` names the rows, or their bounds."""
    order: Array = np.arange(len(levels))[::-1]  # from the bottom up
    if is_given(ylevels):
        is_named = isinstance(ylevels, Character)
        order = numbers(canvas.ctx.call("match", ylevels, levels) if is_named else ylevels) - 1
        if not len(order) or not np.isin(order, range(len(levels))).all():
            raise RError("subscript out of bounds")
    counts, names = counts[:, order.astype(int)], np.take(levels, order.astype(int))
    rows, columns = counts.shape
    is_binned, totals = len(to_value(across)) > rows, counts.sum(axis=1)
    gap = 0 if is_binned else 0.02 if off is None else max(off / 100, 0)
    edges = np.cumsum([0, *(totals / totals.sum() + gap)])
    tops = np.nan_to_num(np.cumsum(np.pad(counts, ((0, 0), (1, 0))), 1) / totals[:, None])
    pars = with_defaults(pars, col=canvas.ctx.call("gray.colors", columns), xaxs="i", yaxs="i")
    at = edges if is_binned else (edges[1:] + edges[:-1] - gap) / 2
    x_axis = {
        "at": at,
        "labels": canvas.ctx.call("rep_len", xaxlabels or across, len(at)),
        "tick": is_binned,
    }
    first = tops[np.argmax(totals > 0)]
    is_roomy = np.diff(first).min() > tol_ylab
    heights = (first[1:] + first[:-1]) / 2 if is_roomy else (np.arange(columns) + 0.5) / columns
    y_axis = {
        "at": heights,
        "labels": canvas.ctx.call("rep_len", yaxlabels or names, columns),
        "tick": False,
    }
    limits = (0, edges[-1] - gap), (0, 1)
    with plot_frame(canvas, *limits, pars, x_axis=x_axis, y_axis=y_axis, framed=is_binned) as marks:
        left, right = np.repeat(edges[:-1], columns), np.repeat(edges[1:] - gap, columns)
        fills = canvas.ctx.call("rep_len", marks["col"], columns)
        look = marks | {"col": fills, "border": border}
        rect(canvas, left, tops[:, :-1].ravel(), right, tops[:, 1:].ravel(), **look)
        axis(canvas, 4, **annotation_pars(marks))
