"""Adding to a plot: points, lines, shapes, text, axes and legends."""

from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import coordinates, data_of, options
from rformula.plots import axes, margins, primitives
from rformula.plots.canvas import current_canvas
from rformula.plots.legend import PLACES, legend
from rformula.plots.scatter import smooth_panel
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.conversion import choose
from rformula.values import Array, Call, Character, Expression, List, RError, RValue, Symbol

Value = RValue | None


@r_function("points", "lines", generic=True, visibility="invisible")
def points(
    ctx: Interpreter, site: CallSite, x: RValue, y: Value = None, type: Value = None, *, dots: Dots
) -> None:
    """Add points or lines to the plot."""
    xy = coordinates(ctx, x, y)
    primitives.trace(current_canvas(ctx), xy.x, xy.y, type or site.name[0], **options(ctx, dots))


@r_function("panel.smooth", visibility="invisible")
def panel_smooth(ctx: Interpreter, x: RValue, y: RValue, *, dots: Dots) -> None:
    """Points with a lowess line."""
    smooth_panel(current_canvas(ctx), x, y, **options(ctx, dots, smooth_panel))


@r_function("abline", visibility="invisible")
def abline(
    ctx: Interpreter,
    a: Value = None,
    b: Value = None,
    h: Value = None,
    v: Value = None,
    reg: Value = None,
    coef: Value = None,
    untf: bool = False,
    *,
    dots: Dots,
) -> None:
    """Add straight lines: from an intercept and slope, from a fit, horizontal or vertical."""
    if isinstance(a, List):
        a, reg = None, a
    if reg is not None:
        coef = ctx.call("coef", reg)
        if len(coef) > 2:
            ctx.warn(f"only using the first two of {len(coef)} regression coefficients")
    line = numbers(coef) if coef is not None else np.r_[numbers(a), numbers(b)]
    if a is not None and b is not None and coef is None:
        line = np.r_[numbers(a)[:1], numbers(b)[:1]]
    if len(line) == 1 and reg is None:
        raise RError("invalid a=, b= specification")
    slope = [0.0, *line][-2:] if len(line) == 1 else line[:2].tolist()
    primitives.abline(current_canvas(ctx), *slope, h=h, v=v, untf=untf, **options(ctx, dots))


@r_function("segments", "arrows", visibility="invisible")
def segments(
    ctx: Interpreter,
    site: CallSite,
    x0: RValue,
    y0: RValue,
    x1: Value = None,
    y1: Value = None,
    *,
    dots: Dots,
) -> None:
    """Add straight lines, or arrows, between pairs of points."""
    if x1 is None and y1 is None:
        raise RError("one of 'x1' and 'y1' must be given")
    is_arrow = site.name == "arrows"
    draw: Any = primitives.arrows if is_arrow else primitives.segments
    order = ("length", "angle", "code") * is_arrow + ("col", "lty", "lwd")
    pars = options(ctx, by_position(dots, *order), draw)
    draw(current_canvas(ctx), x0, y0, x1 or x0, y1 or y0, **pars)


def by_position(dots: Dots, *order: str) -> Dots:
    """Unnamed arguments take these names in turn."""
    free = (name for name in order if name not in dots.names)
    return Dots(dots.values, tuple(name or next(free, None) for name in dots.names))


@r_function("rect", visibility="invisible")
def rect(
    ctx: Interpreter, xleft: RValue, ybottom: RValue, xright: RValue, ytop: RValue, *, dots: Dots
) -> None:
    pars = options(ctx, by_position(dots, "density", "angle", "col", "border"), primitives.filled)
    primitives.rect(current_canvas(ctx), xleft, ybottom, xright, ytop, **pars)


@r_function("polygon", visibility="invisible", lacks=["fillOddEven"])
def polygon(ctx: Interpreter, x: RValue, y: Value = None, *, dots: Dots) -> None:
    xy = coordinates(ctx, x, y)
    pars = options(ctx, by_position(dots, "density", "angle", "border", "col"), primitives.filled)
    primitives.polygon(current_canvas(ctx), xy.x, xy.y, **pars)


@r_function("text", generic=True, visibility="invisible", lacks=["vfont"])
def text(ctx: Interpreter, x: RValue, y: Value = None, labels: Value = None, *, dots: Dots) -> None:
    """Add labels at points."""
    is_label = isinstance(y, Character | Expression | Call | Symbol)
    if labels is None and y is not None and (is_label or isinstance(x, List)):
        y, labels = None, y
    xy = coordinates(ctx, x, y, recycle=True)
    shown = labels or np.arange(1, len(xy.x) + 1)
    pars = options(ctx, by_position(dots, "adj", "pos", "offset"), primitives.text)
    primitives.text(current_canvas(ctx), xy.x, xy.y, shown, **pars)


@r_function("mtext", visibility="invisible")
def mtext(
    ctx: Interpreter, text: RValue, side: Value = None, line: Value = None, *, dots: Dots
) -> None:
    """Write in a margin."""
    pars = options(ctx, by_position(dots, "outer", "at", "adj"), margins.mtext)
    margins.mtext(current_canvas(ctx), text, side or 3, line or 0, **pars)


@r_function("title", visibility="invisible")
def title(ctx: Interpreter, dots: Dots) -> None:
    """Add a title, a subtitle or the labels of the axes."""
    roles = ("main", "sub", "xlab", "ylab")
    pars = options(ctx, by_position(dots, *roles, "line", "outer"), margins.title, roles)
    margins.title(current_canvas(ctx), **pars)


@r_function("axis", visibility="invisible")
def axis(
    ctx: Interpreter, side: int, at: Value = None, labels: Value = None, *, dots: Dots
) -> Array:
    """Add an axis, and give the places of its ticks."""
    pars = options(ctx, by_position(dots, "tick", "line", "pos"), axes.axis)
    return axes.axis(current_canvas(ctx), side, at, labels or True, **pars)


@r_function("axis.Date", "axis.POSIXct", visibility="invisible")
def calendar_axis(
    ctx: Interpreter,
    site: CallSite,
    side: int,
    x: Value = None,
    at: Value = None,
    format: str | None = None,
    labels: Value = None,
    *,
    dots: Dots,
) -> Array:
    """Add an axis of dates or times. Without at, the ticks cover the plot, and so x."""
    convert, canvas = f"as.{site.name.removeprefix('axis.')}", current_canvas(ctx)
    kind, pars = ctx.call(convert, at or x or 0.0), options(ctx, dots, axes.axis)
    places = (
        data_of(ctx, kind) if at else axes.axis(canvas, side, calendar=kind, xaxt="n", yaxt="n")
    )
    if format and labels is None:
        labels = ctx.call("format", ctx.call(convert, places), format)
    return axes.axis(
        canvas, side, places if at or labels else None, labels or True, calendar=kind, **pars
    )


@r_function("box", visibility="invisible")
def box(
    ctx: Interpreter, which: Literal["plot", "figure", "inner", "outer"] = "plot", *, dots: Dots
) -> None:
    margins.box(current_canvas(ctx), which, **options(ctx, by_position(dots, "lty")))


@r_function("grid", visibility="invisible", lacks=["equilogs"])
def grid(ctx: Interpreter, nx: Value = None, ny: RValue = Symbol("nx"), *, dots: Dots) -> Any:  # noqa: B008
    pars = options(ctx, by_position(dots, "col", "lty", "lwd"))
    found = axes.grid(current_canvas(ctx), nx, nx if isinstance(ny, Symbol) else ny, **pars)
    return {name: at if len(at) else None for name, at in zip(("atx", "aty"), found, strict=True)}


@r_function("rug", visibility="invisible")
def rug(
    ctx: Interpreter,
    x: RValue,
    ticksize: float = 0.03,
    side: int = 1,
    *,
    quiet: bool = False,
    dots: Dots,
) -> Array:
    """Mark each value on an axis."""
    canvas, data = current_canvas(ctx), data_of(ctx, x)
    data = data[np.isfinite(data)]
    low, high = sorted(canvas.unscaled(np.array(canvas.ends((side + 1) % 2)), (side + 1) % 2))
    pars = with_defaults(options(ctx, dots, axes.axis), lwd=0.5)
    if not quiet and ((data < low) | (data > high)).any():
        ctx.warn("some values will be clipped")
    own = {"lwd": 0, "lwd_ticks": pars["lwd"], "tck": ticksize}
    return axes.axis(canvas, side, data, False, **(pars | own))


def legend_place(ctx: Interpreter, x: RValue, y: Value) -> str | tuple[float, float]:
    if isinstance(x, Character):
        return choose(x, PLACES, "x")
    xy = coordinates(ctx, x, y)
    if len(xy.x) not in (1, 2):
        raise RError("invalid coordinate lengths")
    return float(xy.x.min()), float(xy.y.max())


@r_function("legend", visibility="invisible", lacks=["trace"], rename={"entries": "legend"})
def add_legend(
    ctx: Interpreter, x: RValue, y: Value = None, entries: Value = None, *, dots: Dots
) -> Any:
    """Add a key at a position, or at a place such as "topright"."""
    if entries is None and (
        isinstance(x, Character | List) or isinstance(y, Character | Expression)
    ):
        y, entries = None, y
    if entries is None:
        raise RError('argument "legend" is missing, with no default')
    pars = options(ctx, by_position(dots, "fill", "col", "border", "lty", "lwd", "pch"), legend)
    frame, across, up = legend(current_canvas(ctx), legend_place(ctx, x, y), entries, **pars)
    outline = {"w": frame.width, "h": frame.height, "left": frame.left, "top": frame.top}
    return {"rect": outline, "text": {"x": across, "y": up}}
