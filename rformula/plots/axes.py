"""Axes and grids."""

import math
from typing import Any

import numpy as np

from rformula.plots.calendar_ticks import calendar_ticks
from rformula.plots.canvas import Canvas
from rformula.plots.fonts import line_count
from rformula.plots.labels import labels_of
from rformula.plots.margins import (
    check_side,
    inches_along,
    margin_label,
    outside,
    runs_along,
    shrunk,
    span,
)
from rformula.plots.page import Box, Label
from rformula.plots.primitives import abline, strokes
from rformula.plots.scales import choose_ticks, tick_positions
from rformula.plots.style import Style, is_given, numbers, with_defaults
from rformula.values import Array, Double, Logical, RError, RValue, to_value
from rformula.values.text.number_text import format_numbers

_SLACK = 1e-7
_MOST_GRID_CELLS = 10_000


def axis(
    canvas: Canvas,
    side: int,
    at: Any = None,
    labels: Any = True,
    *,
    tick: bool = True,
    line: float = math.nan,
    pos: float = math.nan,
    outer: bool = False,
    lwd_ticks: Any = None,
    col_ticks: Any = None,
    hadj: float = math.nan,
    padj: float = math.nan,
    gap_axis: float = math.nan,
    calendar: RValue | None = None,
    **pars: Any,
) -> Array:
    """Draw an axis and give its ticks. ``calendar`` is dates or times that it should show."""
    canvas.require_plot()
    style, number = Style(canvas, pars), (check_side(side) + 1) % 2
    places, shown = _ticks_and_labels(canvas, style, number, at, to_value(labels), calendar)
    if style.word("xy"[number] + "axt") == "n":
        return places
    region, mgp = canvas.regions.inner if outer else canvas.regions.plot, style.numbers("mgp")
    shift = 0 if math.isnan(line) else line
    if not math.isnan(pos):
        edge, sign = outside(region, side, 0, 0)[1 - number], 1 if side > 2 else -1
        shift = (
            sign * (inches_along(canvas, side + 1, pos)[0] - edge) / canvas.regions.line - mgp[2]
        )
    along, (low, high) = inches_along(canvas, side, places), span(canvas.regions.plot, side)
    inside = (along >= low - _SLACK) & (along <= high + _SLACK)
    if tick and np.isfinite(along).any():
        distance = (shift + mgp[2]) * canvas.regions.line
        ends = np.clip([np.nanmin(along), np.nanmax(along)], low, high)
        look = with_defaults(pars, col=style.value("fg"), lwd=1, lty=1)
        rule = [outside(region, side, end, distance) for end in ends]
        strokes(canvas, rule, Style(canvas, look).pen())
        reach = distance + _tick_length(canvas, style, side)
        marks = [outside(region, side, x, d) for x in along[inside] for d in (distance, reach)]
        look = with_defaults({"lwd": lwd_ticks, "col": col_ticks}, **look)
        strokes(canvas, marks, Style(canvas, look).pen())
    placed = [
        (x, label) for x, label, ok in zip(along, shown, inside, strict=False) if ok and label
    ]
    _tick_labels(canvas, style, region, side, shift + mgp[1], placed, (hadj, padj), gap_axis)
    return places


def _ticks_and_labels(
    canvas: Canvas, style: Style, number: int, at: Any, labels: RValue, calendar: RValue | None
) -> tuple[Array, list[Label | None]]:
    ctx, form = canvas.ctx, None
    if not is_given(at) and not isinstance(labels, Logical) and len(labels):
        raise RError("'labels' is supplied and not 'at'")
    if is_given(at):
        if len(at := numbers(at)) and not np.isfinite(at).any():
            raise RError("no locations are finite")
    elif calendar is not None:
        at, form = calendar_ticks(canvas.ends(number), 86_400 if calendar.inherits("Date") else 1)
    else:
        at = canvas.ticks(number, style.value("xy"[number] + "axp"))
    if isinstance(labels, Logical) or not len(labels):
        if len(labels) and numbers(labels)[0] != 1:
            shown: list[Any] = []
        elif calendar is not None:
            dates = Double(at, {"class": to_value(calendar.classes)})
            shown = labels_of(ctx, ctx.call("format", dates, *filter(None, [form])))
        else:
            texts = format_numbers(at, 7, scipen=int(ctx.option("scipen") or 0))
            shown = [text.strip() for text in texts]
    elif len(shown := labels_of(ctx, labels)) != len(at):
        raise RError(f"'at' and 'labels' lengths differ, {len(at)} != {len(shown)}")
    order = np.argsort(at, kind="stable")
    return at[order], [shown[place] for place in order] if shown else []


def _tick_length(canvas: Canvas, style: Style, side: int) -> float:
    """Outwards, in inches."""
    fraction, region = style.number("tck"), canvas.regions.plot
    if math.isnan(fraction) or is_given(style.pars.get("tcl")):
        return -style.number("tcl") * canvas.regions.line
    across = region.height if side % 2 else region.width
    return -fraction * (across if abs(fraction) > 0.5 else min(region.width, region.height))


def _tick_labels(
    canvas: Canvas,
    style: Style,
    region: Box,
    side: int,
    line: float,
    placed: list[tuple[float, Label]],
    adjust: tuple[float, float],
    gap_scale: float,
) -> None:
    """As in R, a label that would touch the one before is left out."""
    size, las = style.sizes("cex_axis")[0], style.number("las")
    font = style.fonts("font" if is_given(style.pars.get("font")) else "font_axis")[0]
    is_parallel, page = runs_along(side, las), canvas.regions.page
    if not is_parallel and placed:
        start = outside(region, side, 0, line * canvas.regions.line)[side % 2]
        room = abs(outside(page, side, 0, 0)[side % 2] - start)
        size = shrunk(size, max(canvas.text_width(x, size, font) for _, x in placed), room * 0.97)
    gap = canvas.text_width("m", size) if is_parallel else canvas.text_height("M", size)
    gap *= (1 if is_parallel else 0.25) if math.isnan(gap_scale) else gap_scale
    look, reached = style.label_look("_axis") | {"font": int(font), "role": "tick"}, -math.inf
    for along, label in sorted(placed, key=lambda pair: pair[0]):
        if along - reached < gap:
            continue
        extent = (
            canvas.text_width(label, size, font) if is_parallel else canvas.text_height(label, size)
        )
        if along - extent / 2 - reached >= gap:
            own_line = line + (line_count(label) - 1) * (is_parallel and side in (1, 4))
            margin_label(canvas, label, size, region, side, own_line, along, las, adjust, **look)
            reached = along + extent / 2


def inner_ticks(canvas: Canvas, number: int, scale: float = 1) -> Array:
    """The ticks of an axis, but for those whose level labels would reach beyond the plot."""
    ticks, size = canvas.ticks(number), scale * canvas.par["ps"] * canvas.par["cex"]
    measure = canvas.text_height if number else canvas.text_width
    halves = np.array([measure(label.strip(), size) for label in format_numbers(ticks, 7)]) / 2
    along = inches_along(canvas, number + 1, ticks)
    (low, high) = span(canvas.regions.plot, number + 1)
    is_inside = (along - halves > low) & (along + halves < high)
    return ticks[is_inside] if is_inside.any() else ticks


def grid(
    canvas: Canvas, nx: Any = None, ny: Any = None, *, equilogs: bool = True, **pars: Any
) -> list[Array]:
    """Lines at the ticks, or between that many cells; NA gives none."""
    canvas.require_plot()
    found = []
    for number, cells in enumerate((nx, ny)):
        ends, count = canvas.ends(number), numbers(cells)[0] if len(numbers(cells)) else None
        if count is not None and count > _MOST_GRID_CELLS:
            raise RError(f"a grid has at most {_MOST_GRID_CELLS} cells a side")
        if count is None and equilogs and canvas.is_log(number):
            ticks = choose_ticks(ends, canvas.par["lab"][number], True)
            found.append(
                tick_positions(ticks._replace(intervals=min(ticks.intervals, 1)), ends, True)
            )
        elif count is None:
            found.append(canvas.ticks(number))
        else:
            edges = np.linspace(*ends, int(count) + 1 if count >= 1 else 0)
            found.append(canvas.unscaled(edges[1:-1], number))
    abline(canvas, v=found[0], h=found[1], **with_defaults(pars, col="lightgray", lty="dotted"))
    return found
