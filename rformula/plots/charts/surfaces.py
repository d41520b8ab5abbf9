"""Values on a grid, as colours or as contours. ``z[i, j]`` lies at ``x[i]``, ``y[j]``."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.page import POINTS_PER_INCH, TRANSPARENT, Cells
from rformula.plots.primitives import filled, lines, rect
from rformula.plots.scales import finite_range
from rformula.plots.scatter import nth, plot_frame
from rformula.plots.style import Style, is_given, numbers, with_defaults
from rformula.values import Array, Function, RError
from rformula.values.numerics.intervals import interval_codes, pretty_breaks

_HEAT = (
    "#FFFFC8", "#FFF4B7", "#FBE49A", "#F8D074", "#F7BA3C", "#F5A100", "#F28400", "#ED6200",
    "#E13C00", "#C32200", "#A20706", "#7D0025",
)  # fmt: skip
_KEY_LINES, _FINE_GRID = 6.5, 100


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
    useRaster: bool = False,
    **pars: Any,
) -> None:
    del useRaster  # it picks how the same cells are stored
    x, y = cell_edges(x, z.shape[0]), cell_edges(y, z.shape[1])
    colours = Style(canvas, pars).colours("col", _HEAT)
    if is_given(breaks):
        if len(cuts := np.sort(numbers(breaks))) != len(colours) + 1:
            raise RError("must have one more break than colour")
    else:
        low, high = finite_range(numbers(zlim) if is_given(zlim) else z)
        if not low <= high and is_given(zlim):
            raise RError("invalid z limits")
        low, high = (low, high) if low <= high else (0, 1)
        reach = (0.4 * abs(low) or 1) * (low == high)
        cuts = np.linspace(low - reach, high + reach, len(colours) + 1)
    codes = interval_codes(z.ravel(), cuts, is_given(breaks), True)
    painted = np.append(colours, np.uint32(TRANSPARENT))[codes].reshape(z.shape)
    with plot_frame(
        canvas, finite_range(x), finite_range(y), with_defaults(pars, xaxs="i", yaxs="i")
    ):
        canvas.add(Cells(canvas.scaled(x, 0), canvas.scaled(y, 1), painted), pars.get("xpd"))


def _tracer(x: Array, y: Array, z: Array) -> Any:
    from contourpy import contour_generator

    return contour_generator(x, y, z.T, line_type="Separate", fill_type="OuterOffset")


def contour_lines(x: Array, y: Array, z: Array, levels: Array) -> Iterator[tuple[int, Array]]:
    """The place of a level, and the points of one of its lines."""
    if z.shape != (len(x), len(y)) or min(z.shape) < 2:
        raise RError("dimensions of 'x', 'y' and 'z' do not match")
    tracer = _tracer(x, y, z)
    for place, level in enumerate(levels):
        yield from ((place, np.asarray(line)) for line in tracer.lines(level))


def _levels(z: Array, zlim: Any, levels: Any, count: int) -> Array:
    low, high = finite_range(numbers(zlim) if is_given(zlim) else z)
    if not low <= high:
        raise RError("no proper 'z' matrix specified")
    heights = numbers(levels) if is_given(levels) else pretty_breaks(low, high, min(count, 1000))
    if not len(heights) or not np.isfinite(heights).all():
        raise RError("non-finite level values")
    return heights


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
    heights = _levels(z, zlim, levels, nlevels)
    names = labels_of(canvas.ctx, labels) or labels_of(canvas.ctx, heights)
    size, taken = labcex * canvas.par["ps"] * canvas.par["cex"], np.empty(0, complex)
    with plot_frame(canvas, finite_range(x), finite_range(y), pars) as marks:
        for place, line in contour_lines(x, y, z, heights):
            own = marks | {name: nth(marks.get(name), place) for name in ("col", "lty", "lwd")}
            line = _subdivided(line, _FINE_GRID // min(z.shape) + 1)
            label = names[place % len(names)] or ""
            path, width = np.dot((1, 1j), canvas.to_inches(*line.T)), canvas.text_width(label, size)
            distances = np.abs(path[1:-1, None] - taken).min(axis=1, initial=np.inf)
            free = np.flatnonzero(distances > max(1.5 * width, 2.5 * size / POINTS_PER_INCH)) + 1
            if drawlabels and len(free) and np.abs(np.diff(path)).sum() > 3 * width:
                taken = np.append(taken, spot := path[middle := free[len(free) // 2]])
                angle = (np.angle(path[middle + 1] - path[middle - 1], deg=True) + 90) % 180 - 90
                look = Style(canvas, own).label_look()
                canvas.write((spot.real, spot.imag), label, size, angle=angle, **look)
                line = np.where(np.abs(path - spot)[:, None] < 0.6 * width, np.nan, line)
            lines(canvas, *line.T, **own)


def _subdivided(line: Array, parts: int) -> Array:
    """With points between its points, so that a label on a coarse grid cuts out no whole piece."""
    steps = np.arange((len(line) - 1) * parts + 1) / parts
    return np.column_stack([np.interp(steps, range(len(line)), side) for side in line.T])


def filled_contour_plot(
    canvas: Canvas,
    x: Array,
    y: Array,
    z: Array,
    *,
    zlim: Any = None,
    levels: Any = None,
    nlevels: int = 20,
    color_palette: Function | None = None,
    plot_title: Any = None,
    plot_axes: Any = None,
    **pars: Any,
) -> None:
    """The bands between contours, with a key on the right. ``plot_`` functions draw on it."""
    heights, ctx = _levels(z, zlim, levels, nlevels), canvas.ctx
    if len(heights) < 2 or (np.diff(heights) <= 0).any():
        raise RError("invalid contour levels: must be strictly increasing")
    palette = color_palette or ctx.call("colorRampPalette", _HEAT)
    colours = pars.get("col") or ctx.call(palette, len(heights) - 1)
    frame, tracer = with_defaults(pars, xaxs="i", yaxs="i", las=1), _tracer(x, y, z)
    frame |= {"ann": False} if plot_title else {}
    frame |= {"axes": False, "frame_plot": True} if plot_axes else {}
    with key_margin(canvas), plot_frame(canvas, finite_range(x), finite_range(y), frame):
        for place, low in enumerate(heights[:-1]):  # each band is painted over those below it
            outlines = list(map(_bridged, *tracer.filled(np.nextafter(low, -np.inf), heights[-1])))
            filled(canvas, outlines, col=nth(colours, place), border=np.nan)
        colour_key(canvas, heights, colours)
        for draw in filter(None, (plot_axes, plot_title)):
            draw()


def _bridged(points: Array, starts: Array) -> Array:
    """An outline and its holes as one path, which returns to its start after each."""
    return np.insert(points, starts[1:].astype(int), points[0], axis=0)


@contextlib.contextmanager
def key_margin(canvas: Canvas) -> Iterator[None]:
    """Inside, the right margin has room for a `colour_key`."""
    with canvas.restoring():
        canvas.set_margins(*canvas.margin_lines[:3], _KEY_LINES)
        yield


def colour_key(canvas: Canvas, edges: Array, colours: Any) -> None:
    """A bar beside the plot, with a colour between each two edges."""
    region, line, (low, high) = canvas.regions.plot, canvas.regions.line, edges[[0, -1]]
    ticks = pretty_breaks(low, high)
    ticks = ticks[(ticks >= low) & (ticks <= high)]
    up = region.bottom + (np.r_[edges, ticks] - low) / (high - low) * region.height
    (left, right), up = canvas.to_user(region.right + np.array([0.8, 2]) * line, up)
    bounds, at = np.split(up, [len(edges)])
    rect(canvas, left, bounds[:-1], right, bounds[1:], col=colours, border=np.nan, xpd=np.nan)
    rect(canvas, left, bounds[0], right, bounds[-1], xpd=np.nan)
    axis(
        canvas,
        4,
        at,
        canvas.ctx.call("format", ticks, trim=True),
        line=2,
        las=1,
        xaxt="s",
        yaxt="s",
    )
