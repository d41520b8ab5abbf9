"""Bar plots and pie charts."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.legend import legend
from rformula.plots.margins import shrunk
from rformula.plots.placement import fitted_row, label_size
from rformula.plots.primitives import filled, rect, strokes
from rformula.plots.scales import finite_range
from rformula.plots.scatter import plot_frame
from rformula.plots.style import (
    Style,
    annotation_pars,
    is_given,
    numbers,
    recycled,
    with_defaults,
    without,
)
from rformula.values import Array, RError, to_value

_PIE_COLOURS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")


def bar_middles(
    shape: tuple[int, ...], beside: bool, width: Any, space: Any
) -> tuple[Array, Array]:
    """The middles and the widths. Gaps are in units of the mean width."""
    rows, columns = shape
    if not len(numbers(width)) or (is_given(space) and not len(numbers(space))):
        raise RError("need finite 'xlim' values")
    gaps = numbers(space if is_given(space) else (0, 1) if beside else 0.2) * numbers(width).mean()
    if beside and len(gaps) == 2:
        gaps = np.tile(np.r_[gaps[1], np.full(max(rows - 1, 0), gaps[0])], columns)
    count = rows * columns if beside else columns
    widths = recycled(recycled(numbers(width), rows) if beside else numbers(width), count)
    return np.cumsum(recycled(gaps, count) + widths) - widths / 2, widths


def bar_plot(
    canvas: Canvas,
    heights: Array,
    middles: Array,
    widths: Array,
    beside: bool,
    names: Any = None,
    entries: Any = None,
    legend_options: Mapping[str, Any] | None = None,
    *,
    horiz: bool = False,
    density: Any = None,
    angle: Any = 45,
    border: Any = None,
    axisnames: bool = True,
    cex_names: Any = None,
    axis_lty: Any = 0,
    offset: Any = 0,
    line: float = np.nan,
    **pars: Any,
) -> None:
    """The rows of ``heights`` are stacked, or with ``beside`` set side by side."""
    rows, columns = heights.shape
    pars = with_defaults(pars, xpd=True, **{"xaxs" if horiz else "yaxs": "i"})
    style = Style(canvas, pars)
    base = np.repeat(recycled(numbers(offset), len(middles)), 1 if beside else rows)
    tops = (heights if beside else np.cumsum(heights, axis=0)).ravel(order="F") + base
    bottoms = base if beside else tops - heights.ravel(order="F")
    if "yx"[horiz] in style.word("log", ""):
        if (tops <= 0).any():
            raise RError("log scale error: at least one 'height + offset' value <= 0")
        floor = style.numbers("yx"[horiz] + "lim", 0.9 * np.nanmin(tops))[0]
        bottoms, reach = np.maximum(bottoms, floor), finite_range(tops, (floor, floor))
    else:
        reach = finite_range(tops, base - 0.01 * (tops - base))
    along = finite_range(middles - widths / 2, middles + widths / 2)
    turned, name_side = slice(None, None, -1 if horiz else 1), 2 if horiz else 1
    rule: Any = {"lwd": pars.get("lwd"), "lty": pars.get("lty"), "line": line}
    axes: Any = dict(zip(("x_axis", "y_axis"), [False, rule][turned], strict=True))
    with plot_frame(canvas, *(along, reach)[turned], pars, framed=False, **axes) as marks:
        x, half = (np.repeat(part, 1 if beside else rows) for part in (middles, widths / 2))
        look = {"col": marks.get("col"), "density": density, "angle": angle, "border": border}
        if not beside:
            look = {name: _for_each_stack(canvas, value, rows) for name, value in look.items()}
        corners = *(x - half, bottoms)[turned], *(x + half, tops)[turned]
        rect(canvas, *corners, xpd=pars["xpd"], **look)
        if axisnames and (count := len(to_value(names))):
            if count not in (len(middles), columns):
                raise RError("incorrect number of names")
            at = middles if count == len(middles) else middles.reshape(columns, rows).mean(axis=1)
            own = rule | {"lty": axis_lty, "cex_axis": cex_names}
            axis(canvas, name_side, at, names, **(annotation_pars(marks) | own))
    if is_given(entries):
        count, is_upturned = len(to_value(entries)), beside == horiz
        keys = {"entries": entries, "fill": look["col"], "density": density, "angle": angle}
        keys = {
            name: _for_each_stack(canvas, value, count, is_upturned) for name, value in keys.items()
        }
        corner = canvas.to_user(canvas.regions.plot.right - 0.1, canvas.regions.plot.top - 0.1)
        place = canvas.unscaled(corner[0], 0), canvas.unscaled(corner[1], 1)
        legend(canvas, **{"place": place, "xjust": 1, **keys, **(legend_options or {})})


def _for_each_stack(canvas: Canvas, value: Any, count: int, reverse: bool = False) -> Any:
    """A style cut or recycled to the parts of one bar."""
    if not len(to_value(value)):
        return None
    cut = canvas.ctx.call("rep_len", value, count)
    return canvas.ctx.call("rev", cut) if reverse else cut


def pie_chart(
    canvas: Canvas,
    sizes: Array,
    labels: Any,
    *,
    edges: int = 200,
    radius: float = 0.8,
    clockwise: bool = False,
    init_angle: float | None = None,
    density: Any = None,
    angle: Any = 45,
    border: Any = None,
    **pars: Any,
) -> None:
    start = np.radians(90 * clockwise if init_angle is None else init_angle)
    turns = start + np.cumsum([0, *sizes]) / sizes.sum() * np.pi * (-2 if clockwise else 2)
    colours = canvas.par["fg"] if is_given(density) else _PIE_COLOURS
    frame = with_defaults(pars, col=colours) | {"asp": 1, "axes": False}
    with plot_frame(canvas, (-1, 1), (-1, 1), frame) as marks:
        slices = []
        for first, last in pairwise(turns):
            steps = max(2, int(min(edges, 10_000) * np.nan_to_num(abs(last - first)) / (2 * np.pi)))
            arc = np.append(radius * np.exp(1j * np.linspace(first, last, steps)), 0)
            slices.append(np.column_stack([arc.real, arc.imag]))
        filled(canvas, slices, density=density, angle=angle, border=border, **marks)
        tips = radius * np.exp(0.5j * (turns[1:] + turns[:-1]))
        _label_slices(canvas, tips, labels, Style(canvas, without(marks, "col")))


def _label_slices(canvas: Canvas, tips: Array, labels: Any, style: Style) -> None:
    """Outside the middle of each arc. Those of thin slices move up or down, and then outwards."""
    named = [(tip, x) for tip, x in zip(tips, labels_of(canvas.ctx, labels), strict=False) if x]
    figure, region, centre = canvas.regions.figure, canvas.regions.plot, canvas.to_inches(0, 0)
    look, font = style.label_look(), int(style.fonts()[0])
    for sign in (-1, 1):
        own = [(tip, x) for tip, x in named if np.isfinite(tip) and (tip.real < 0) == (sign < 0)]
        spots = np.array([tip for tip, _ in own]) / canvas.units_per_inch[0]
        size, reach = style.sizes()[0], 1.1 * np.abs(spots)
        extents = np.array([label_size(canvas, x, size)[1] for _, x in own])
        heights, scale = fitted_row(
            1.1 * spots.imag, extents, -region.height / 2, region.height / 2
        )
        widths = np.maximum(np.sqrt(np.maximum(reach**2 - heights**2, 0)), 0.05)
        for (_, label), spot, end in zip(own, spots, sign * widths + 1j * heights, strict=True):
            if np.isfinite(end):
                ends = np.array([spot, end * 1.05 / 1.1, end]) + complex(*centre)
                strokes(canvas, np.c_[ends.real, ends.imag][:2], Style(canvas, {"lty": 1}).pen())
                room = abs(figure[sign > 0] - ends[2].real)
                fitting = shrunk(size * scale, canvas.text_width(label, size * scale, font), room)
                place, adjust = (ends[2].real, ends[2].imag), (float(sign < 0), 0.5)
                canvas.write(place, label, fitting, adjust, angle=style.number("srt"), **look)
