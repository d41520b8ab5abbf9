"""A page of panels under strips that name them, with shared axes, as lattice arranges them."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.plots.axes import axis, inner_ticks
from rformula.plots.canvas import DEFAULTS, Canvas
from rformula.plots.labels import labels_of
from rformula.plots.legend import legend
from rformula.plots.margins import box, outside, shrunk, span
from rformula.plots.page import POINTS_PER_INCH, Box
from rformula.plots.primitives import rect
from rformula.plots.regions import Margins
from rformula.plots.scales import Range, finite_range, widened
from rformula.plots.style import Pars, Style, is_given, numbers, with_defaults, without
from rformula.values import List, RError, RValue
from rformula.values.numerics.intervals import pretty_breaks
from rformula.values.text.number_text import format_numbers

_STRIP, _PAD, _TICK_ROOM = 0.2, 0.12, 0.2  # inches
_TITLES = {"main": (3, 1.2, 2), "sub": (1, 1, 2), "xlab": (1, 1, 1), "ylab": (2, 1, 1)}
"""The side, scale and font of each."""
_TICK_SCALE, _EXTENSION, _LEVEL_ROOM = 0.8, 0.07, 0.6


class Panel(NamedTuple):
    strips: Sequence[str]
    """The first lies next to the panel."""
    ranges: tuple[Range, Range]
    paint: Callable[[], object]


class Scale(NamedTuple):
    """One of the two axes. A factor's has ``labels`` at 1, 2, 3 ..."""

    labels: Any = None
    at: Any = None
    limits: Any = None
    is_free: bool = False
    is_log: bool = False
    is_drawn: bool = True
    rot: float | None = None
    cex: float = _TICK_SCALE
    calendar: RValue | None = None

    def window(self, data: Range) -> Any:
        if is_given(self.limits):
            return self.limits
        if is_given(self.labels) and not is_given(self.at):
            return 1 - _LEVEL_ROOM, len(self.labels) + _LEVEL_ROOM
        if not data[0] <= data[1]:
            return 1, 2
        if self.is_log:
            return 10 ** np.array(widened(finite_range(np.log10(data)), _EXTENSION))
        return widened(data, _EXTENSION)


def usual_layout(counts: Sequence[int], room: Box) -> tuple[int, int]:
    """Columns and rows: by the first two conditions, or else with panels as square as may be."""
    if len(counts) > 1:
        return counts[0], counts[1]
    count = counts[0] if counts else 1
    rows = max(round(math.sqrt(count * room.height / room.width)), 1)
    columns = -(-count // rows)
    return columns, -(-count // columns)


def draw_trellis(
    canvas: Canvas,
    panels: Sequence[Panel],
    layout: tuple[int, int],
    scales: tuple[Scale, Scale],
    titles: Pars,
    key: Pars | None,
    *,
    as_table: bool = False,
    between: Any = (0, 0),
    aspect: float | None = None,
    strip_colours: Any = "gray95",
    right_margin: float = 0,
    follows_par: bool = False,
) -> None:
    """The panels fill rows from the bottom up, or ``as_table`` from the top, and further pages."""
    columns, rows = layout
    shared = [finite_range(*(panel.ranges[k] for panel in panels)) for k in (0, 1)]
    for first in range(0, len(panels), columns * rows):
        on_page = panels[first : first + columns * rows]
        with canvas.restoring(whole_page=True):
            if not follows_par:  # as in R, nothing that par has set applies to lattice
                canvas.par = DEFAULTS | {name: canvas.par[name] for name in ("ps", "bg")}
            _start_page(canvas)
            room = _draw_titles(canvas, titles, ("main", "sub"), canvas.regions.page)
            room = _draw_key(canvas, key, room).inset((_PAD, _PAD, _PAD, _PAD + right_margin))
            room = _draw_titles(canvas, titles, ("xlab", "ylab"), room)
            is_turned, depths = _tick_room(canvas, scales, panels, room, columns)
            cells = _cells(room, layout, scales, depths, between, len(panels[0].strips), aspect)
            for place, panel in enumerate(on_page):
                row, column = divmod(place, columns)
                _open_panel(
                    canvas, cells[-1 - row if as_table else row][column], scales, panel, shared
                )
                panel.paint()
                box(canvas)
                is_lowest = place + columns >= len(on_page) if as_table else row == 0
                for side, scale, is_outer in zip(
                    (1, 2), scales, (is_lowest, column == 0), strict=True
                ):
                    if scale.is_drawn and (is_outer or scale.is_free):
                        _draw_axis(canvas, side, scale, is_turned or side == 2)
                _draw_strips(canvas, panel.strips, strip_colours)


def _start_page(canvas: Canvas) -> None:
    canvas.regions.outer_margins = Margins((0, 0, 0, 0))
    canvas.divide(1, 1)
    canvas.set_margins(0, 0, 0, 0)
    canvas.new_plot()


def _open_panel(
    canvas: Canvas, cell: Box, scales: tuple[Scale, Scale], panel: Panel, shared: Sequence[Range]
) -> None:
    canvas.regions.plot_fractions = cell.fractions_of(canvas.regions.page)
    xlim, ylim = (
        scale.window(own if scale.is_free else whole)
        for scale, own, whole in zip(scales, panel.ranges, shared, strict=True)
    )
    canvas.window(xlim, ylim, "x" * scales[0].is_log + "y" * scales[1].is_log, xaxs="i", yaxs="i")


def _draw_titles(canvas: Canvas, titles: Pars, roles: Sequence[str], room: Box) -> Box:
    """Along the edges of the room. Gives what is left of it."""
    for role in roles:
        given, (side, scale, font) = titles.get(role), _TITLES[role]
        own = dict(given.items()) if type(given) is List else {"": given}
        style = Style(canvas, with_defaults(own, cex=scale, font=font))
        for label in filter(None, labels_of(canvas.ctx, own.get("label", own.get("")))[:1]):
            (low, high), size = span(room, side), style.sizes()[0]
            size = shrunk(size, canvas.text_width(label, size, font), 0.95 * (high - low))
            depth = canvas.text_height(label, size) + _PAD * font
            spot = outside(room, side, (low + high) / 2, -depth / 2)
            canvas.write(spot, label, size, angle=90 * (side == 2), role=role, **style.label_look())
            room = room.inset(depth * (np.arange(1, 5) == side))
    return room


def _draw_key(canvas: Canvas, key: Pars | None, room: Box) -> Box:
    """``key`` has `legend`'s keywords, and its ``space``. Gives the room that is left."""
    if not key:
        return room
    space, look = key["space"], with_defaults(without(key, "space"), bty="n", cex=1)
    canvas.regions.plot_fractions = room.fractions_of(canvas.regions.page)
    needed = legend(canvas, space, plot=False, **look).box
    wide, high = (1, 0.4) if space in ("top", "bottom") else (0.4, 1)
    look["cex"] = numbers(look["cex"]) * min(1, wide / needed.width, high / needed.height)
    taken = legend(canvas, space, **look).box
    sides = np.array(["bottom", "left", "top", "right"]) == space
    return room.inset(sides * np.tile([taken.height * room.height, taken.width * room.width], 2))


def _widest_label(canvas: Canvas, scale: Scale, ranges: Sequence[Range]) -> float:
    labels = labels_of(canvas.ctx, scale.labels)
    for low, high in () if labels else ranges:
        if low <= high:
            labels += format_numbers(pretty_breaks(low, high), 7)
    return max((canvas.text_width(x, scale.cex * canvas.par["ps"]) for x in labels), default=0)


def _tick_room(
    canvas: Canvas, scales: tuple[Scale, Scale], panels: Sequence[Panel], room: Box, columns: int
) -> tuple[bool, tuple[float, float]]:
    """Whether the labels below are upright, and the inches that labels take below and left."""
    below, left = (
        min(_widest_label(canvas, scale, [panel.ranges[k] for panel in panels]), room.width / 3)
        for k, scale in enumerate(scales)
    )
    across, up = scales
    line = across.cex * canvas.par["ps"] / POINTS_PER_INCH
    pitch = (room.width - left) / columns / (len(across.labels or ()) + 1)
    is_crowded = is_given(across.labels) and below + line > pitch
    is_turned = is_crowded if across.rot is None else across.rot > 0
    below = below if is_turned else line
    return is_turned, ((below + _TICK_ROOM) * across.is_drawn, (left + _TICK_ROOM) * up.is_drawn)


def _cells(
    room: Box,
    layout: tuple[int, int],
    scales: tuple[Scale, Scale],
    depths: tuple[float, float],
    between: Any,
    strips: int,
    aspect: float | None,
) -> list[list[Box]]:
    """The plot regions, by row from the bottom and by column."""
    room, counts = room.inset((*depths, 0, _PAD)), np.array(layout)
    own_axes = depths[1] * scales[1].is_free, depths[0] * scales[0].is_free
    gaps = numbers(between) * _STRIP + own_axes
    tops = np.array([0, strips * _STRIP])
    sizes = (np.array([room.width, room.height]) - gaps * (counts - 1)) / counts - tops
    if not sizes.min() > 0:
        raise RError("the page is too small for that many panels")
    fitted = sizes if aspect is None else min(sizes[0], sizes[1] / aspect) * np.array([1, aspect])
    (left, bottom), steps = room[::2] + (sizes - fitted) * counts / 2, fitted + tops + gaps
    lefts = left + steps[0] * np.arange(counts[0])
    bottoms = bottom + steps[1] * np.arange(counts[1])
    return [[Box(x, x + fitted[0], y, y + fitted[1]) for x in lefts] for y in bottoms]


def _draw_axis(canvas: Canvas, side: int, scale: Scale, is_turned: bool) -> None:
    at, cex, is_level = scale.at, scale.cex, is_given(scale.labels) and not is_given(scale.at)
    if is_level:
        at = np.arange(len(scale.labels)) + 1
        pitch = np.ptp(span(canvas.regions.plot, side)) / (len(at) + 1) * POINTS_PER_INCH
        cex = min(cex, max(pitch / canvas.par["ps"], 0.3)) if is_turned else cex
    elif not is_given(at) and not scale.calendar and not scale.is_log:
        at = inner_ticks(canvas, side - 1, cex)
    look: dict[str, Any] = {"cex_axis": cex, "tcl": -0.3, "lwd": 0, "lwd_ticks": 1}
    look |= {"las": 2, "mgp": (0, 0.6, 0)} if is_turned else {"las": 1, "mgp": (0, 0.3, 0)}
    axis(canvas, side, at, scale.labels or True, tick=not is_level, calendar=scale.calendar, **look)


def _draw_strips(canvas: Canvas, strips: Sequence[str], colours: Any) -> None:
    region, size = canvas.regions.plot, canvas.par["ps"] * 0.9
    if not strips:
        return
    x, y = canvas.to_user(np.array(region[:2]), region.top + _STRIP * np.arange(len(strips) + 1))
    x, y = canvas.unscaled(x, 0), canvas.unscaled(y, 1)
    rect(canvas, x[0], y[:-1], x[1], y[1:], col=colours, xpd=np.nan)
    for place, label in enumerate(strips):
        fitting = size * min(0.95 * region.width / (canvas.text_width(label, size) or 1), 1)
        canvas.write((sum(region[:2]) / 2, region.top + _STRIP * (place + 0.5)), label, fitting)
