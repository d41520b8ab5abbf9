"""Values on a grid, as colours or as contours. ``z[i, j]`` lies at ``x[i]``, ``y[j]``."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.page import TRANSPARENT, Cells
from rformula.plots.primitives import lines
from rformula.plots.scales import finite_range
from rformula.plots.scatter import nth, plot_frame
from rformula.plots.style import Style, is_given, numbers, with_defaults
from rformula.values import Array, RError
from rformula.values.numerics.intervals import interval_codes, pretty_breaks

_HEAT = (
    "#FFFFC8", "#FFF4B7", "#FBE49A", "#F8D074", "#F7BA3C", "#F5A100", "#F28400", "#ED6200",
    "#E13C00", "#C32200", "#A20706", "#7D0025",
)  # fmt: skip


def cell_edges(places: Array, count: int) -> Array:
    """From the middles of cells, unless they are the edges already."""
    if len(places) == count + 1:
        return places
    if len(places) != count:
        raise RError("dimensions of z are not length(x)(-1) times length(y)(-1)")
    half = np.diff(places) / 2 if count > 1 else np.ones(1)
    return np.hstack([places[0] - half[0], places[:-1] + half[: count - 1], places[-1] + half[-1]])


def image_plot(
    canvas: Canvas,
    x: Array,
    y: Array,
    z: Array,
    *,
    zlim: Any = None,
    breaks: Any = None,
    **pars: Any,
) -> None:
    x, y = cell_edges(x, z.shape[0]), cell_edges(y, z.shape[1])
    colours = Style(canvas, pars).colours("col", _HEAT)
    if is_given(breaks):
        if len(cuts := np.sort(numbers(breaks))) != len(colours) + 1:
            raise RError("must have one more break than colour")
    else:
        low, high = finite_range(numbers(zlim) if is_given(zlim) else z)
        if not low <= high:
            raise RError("invalid z limits")
        reach = (0.4 * abs(low) or 1) * (low == high)
        cuts = np.linspace(low - reach, high + reach, len(colours) + 1)
    codes = interval_codes(z.ravel(), cuts, is_given(breaks), True)
    painted = np.append(colours, np.uint32(TRANSPARENT))[codes].reshape(z.shape)
    with plot_frame(
        canvas, finite_range(x), finite_range(y), with_defaults(pars, xaxs="i", yaxs="i")
    ):
        canvas.add(Cells(canvas.scaled(x, 0), canvas.scaled(y, 1), painted))


def contour_lines(x: Array, y: Array, z: Array, levels: Array) -> Iterator[tuple[int, Array]]:
    """The place of a level, and the points of one of its lines."""
    from contourpy import contour_generator

    if z.shape != (len(x), len(y)) or min(z.shape) < 2:
        raise RError("dimensions of 'x', 'y' and 'z' do not match")
    tracer = contour_generator(x, y, z.T, line_type="Separate")
    for place, level in enumerate(levels):
        yield from ((place, np.asarray(line)) for line in tracer.lines(level))


def contour_plot(
    canvas: Canvas,
    x: Array,
    y: Array,
    z: Array,
    *,
    nlevels: int = 10,
    levels: Any = None,
    labels: Any = None,
    zlim: Any = None,
    labcex: float = 0.6,
    drawlabels: bool = True,
    **pars: Any,
) -> None:
    low, high = finite_range(numbers(zlim) if is_given(zlim) else z)
    if not low <= high:
        raise RError("no proper 'z' matrix specified")
    heights = numbers(levels) if is_given(levels) else pretty_breaks(low, high, nlevels)
    names = labels_of(canvas.ctx, labels if is_given(labels) else heights)
    size, taken = labcex * canvas.par["ps"] * canvas.par["cex"], list[complex]()
    with plot_frame(canvas, finite_range(x), finite_range(y), pars) as marks:
        for place, line in contour_lines(x, y, z, heights):
            own = marks | {name: nth(marks.get(name), place) for name in ("col", "lty", "lwd")}
            label = names[place % len(names)] or ""
            path, width = np.dot((1, 1j), canvas.to_inches(*line.T)), canvas.text_width(label, size)
            free = [
                k
                for k in range(1, len(path) - 1)
                if all(abs(path[k] - t) > 1.5 * width for t in taken)
            ]
            if drawlabels and free and np.abs(np.diff(path)).sum() > 3 * width:
                taken.append(path[middle := free[len(free) // 2]])
                angle = (np.angle(path[middle + 1] - path[middle - 1], deg=True) + 90) % 180 - 90
                colour = Style(canvas, own).colours()[0]
                canvas.write(
                    (taken[-1].real, taken[-1].imag), label, size, colour=colour, angle=angle
                )
                line = np.where(np.abs(path - taken[-1])[:, None] < 0.6 * width, np.nan, line)
            lines(canvas, *line.T, **own)
