"""Adding to a plot: points, lines, shapes, text, axes and legends."""

from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import (
    MARK_ORDER,
    Value,
    data_of,
    in_order,
    options,
    refuse_unused,
)
from rformula.packages.graphics.coordinates import coordinates
from rformula.plots import axes, margins, primitives
from rformula.plots.canvas import current_canvas
from rformula.plots.legend import PLACES, Place, legend
from rformula.plots.scatter import smooth_panel
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.conversion import choose
from rformula.values import (
    Array,
    Call,
    Character,
    Double,
    Expression,
    Integer,
    List,
    RError,
    RValue,
    Symbol,
)
from rformula.values.factors import is_factor

_SAME_AS_NX = Symbol("nx")
_LEGEND = in_order(
    "fill col border lty lwd pch angle density bty bg box.lwd box.lty box.col pt.bg cex pt.cex "
    "pt.lwd xjust yjust x.intersp y.intersp adj text.width text.col text.font merge ... plot ncol "
    "horiz title inset xpd title.col title.adj title.cex title.font seg.len"
)


@r_function("points", "lines", generic=True, visibility="invisible", forces=("y", "x", *MARK_ORDER))
def points(
    ctx: Interpreter, site: CallSite, x: RValue, y: Value = None, type: Value = None, *, dots: Dots
) -> None:
    """Add points or lines to the plot."""
    xy = coordinates(ctx, x, y)
    primitives.trace(current_canvas(ctx), xy.x, xy.y, type or site.name[0], **options(ctx, dots))


@r_function(
    "panel.smooth", visibility="invisible", in_dots=in_order("col bg pch cex col.smooth span iter")
)
def panel_smooth(ctx: Interpreter, x: RValue, y: RValue, *, dots: Dots) -> None:
    """Points with a lowess line."""
    smooth_panel(
        current_canvas(ctx), *coordinates(ctx, x, y)[:2], **options(ctx, dots, smooth_panel)
    )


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
    line = numbers(coef) if coef is not None else numbers(a)
    if a is not None and b is not None and coef is None:
        line = np.r_[numbers(a)[:1], numbers(b)[:1]]
    if len(line) not in (0, 2) and reg is None:
        raise RError("invalid a=, b= specification")
    slope = [0.0, *line][-2:] if len(line) == 1 else line[:2].tolist()
    primitives.abline(current_canvas(ctx), *slope, h=h, v=v, untf=untf, **options(ctx, dots))


@r_function("segments", visibility="invisible", in_dots=in_order("col lty lwd"))
@r_function("arrows", visibility="invisible", in_dots=in_order("length angle code col lty lwd"))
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
    for place, end in zip(("first", "second", "third", "fourth"), (x0, y0, x1, y1), strict=True):
        if end is not None and is_factor(end):
            raise RError(f"invalid {place} argument")
    draw: Any = primitives.arrows if site.name == "arrows" else primitives.segments
    canvas = current_canvas(ctx)
    pars = with_defaults(options(ctx, dots, draw), col=canvas.par["fg"])
    draw(canvas, x0, y0, x1 or x0, y1 or y0, **pars)


@r_function("rect", visibility="invisible", in_dots=in_order("density angle col border lty lwd"))
def rect(
    ctx: Interpreter, xleft: RValue, ybottom: RValue, xright: RValue, ytop: RValue, *, dots: Dots
) -> None:
    pars = options(ctx, dots, primitives.filled)
    primitives.rect(current_canvas(ctx), xleft, ybottom, xright, ytop, **pars)


@r_function(
    "polygon", visibility="invisible", lacks=["fillOddEven"], forces=("y", "x"),
    in_dots=in_order("density angle border col lty"),
)  # fmt: skip
def polygon(ctx: Interpreter, x: RValue, y: Value = None, *, dots: Dots) -> None:
    xy = coordinates(ctx, x, y)
    primitives.polygon(current_canvas(ctx), xy.x, xy.y, **options(ctx, dots, primitives.filled))


@r_function(
    "text", generic=True, visibility="invisible", lacks=["vfont"],
    in_dots=in_order("adj pos offset ... cex col font"), forces=("x", "y", "labels", "cex", "col"),
)  # fmt: skip
def text(ctx: Interpreter, x: RValue, y: Value = None, labels: Value = None, *, dots: Dots) -> None:
    """Add labels at points."""
    is_label = isinstance(y, Character | Expression | Call | Symbol)
    if labels is None and y is not None and (is_label or isinstance(x, List)):
        y, labels = None, y
    xy = coordinates(ctx, x, y, recycle=True)
    shown = labels or np.arange(1, len(xy.x) + 1)
    primitives.text(current_canvas(ctx), xy.x, xy.y, shown, **options(ctx, dots, primitives.text))


@r_function("mtext", visibility="invisible", in_dots=in_order("outer at adj padj cex col font"))
def mtext(
    ctx: Interpreter, text: RValue, side: Value = None, line: Value = None, *, dots: Dots
) -> None:
    """Write in a margin."""
    pars = options(ctx, dots, margins.mtext)
    margins.mtext(current_canvas(ctx), text, side or 3, line or 0, **pars)


@r_function("title", visibility="invisible", in_dots=in_order("main sub xlab ylab line outer"))
def title(ctx: Interpreter, dots: Dots) -> None:
    """Add a title, a subtitle or the labels of the axes."""
    pars = options(ctx, dots, margins.title, ("main", "sub", "xlab", "ylab"))
    margins.title(current_canvas(ctx), **pars)


@r_function(
    "axis", visibility="invisible",
    in_dots=in_order("tick line pos outer font lty lwd lwd.ticks col col.ticks hadj padj gap.axis"),
)  # fmt: skip
def axis(
    ctx: Interpreter, side: int, at: Value = None, labels: Value = None, *, dots: Dots
) -> Value:
    """Add an axis, and give the places of its ticks."""
    pars = options(ctx, dots, axes.axis)
    return _ticks_like(at, axes.axis(current_canvas(ctx), side, at, labels or True, **pars))


def _ticks_like(at: Value, places: Array) -> Value:
    """R sorts the numbers, and leaves the attributes as they are."""
    kept = at.attributes if isinstance(at, Double | Integer) and not is_factor(at) else None
    return Double(places, kept) if len(places) else None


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
) -> RValue:
    """Add an axis of dates or times. Without at, the ticks cover the plot, and so x."""
    convert, canvas = f"as.{site.name.removeprefix('axis.')}", current_canvas(ctx)
    kind, pars = ctx.call(convert, at or x or 0.0), options(ctx, dots, axes.axis)
    places = (
        data_of(ctx, kind) if at else axes.axis(canvas, side, calendar=kind, xaxt="n", yaxt="n")
    )
    if format and labels is None:
        labels = ctx.call("format", ctx.call(convert, places), format)
    places = axes.axis(
        canvas, side, places if at or labels else None, labels or True, calendar=kind, **pars
    )
    return Double(places, {name: x for name in ("class", "tzone") if (x := kind.attr(name))})


@r_function("box", visibility="invisible", in_dots=in_order("lty"))
def box(
    ctx: Interpreter, which: Literal["plot", "figure", "inner", "outer"] = "plot", *, dots: Dots
) -> None:
    margins.box(current_canvas(ctx), which, **options(ctx, dots))


@r_function(
    "grid", visibility="invisible", lacks=["nintLog"], in_dots=in_order("col lty lwd equilogs")
)
def grid(ctx: Interpreter, nx: Value = None, ny: RValue = _SAME_AS_NX, *, dots: Dots) -> Any:
    refuse_unused(ctx.site)
    pars = options(ctx, dots, axes.grid)
    found = axes.grid(current_canvas(ctx), nx, nx if ny is _SAME_AS_NX else ny, **pars)
    return {name: at if len(at) else None for name, at in zip(("atx", "aty"), found, strict=True)}


@r_function("rug", visibility="invisible", in_dots=in_order("lwd col"))
def rug(
    ctx: Interpreter,
    x: RValue,
    ticksize: float = 0.03,
    side: int = 1,
    *,
    dots: Dots,
    quiet: bool = False,
) -> Value:
    """Mark each value on an axis."""
    canvas, data = current_canvas(ctx), data_of(ctx, x)
    data = data[np.isfinite(data) & (not is_factor(x))]
    low, high = sorted(canvas.unscaled(np.array(canvas.ends((side + 1) % 2)), (side + 1) % 2))
    pars = with_defaults(options(ctx, dots, axes.axis), lwd=0.5)
    if not quiet and ((data < low) | (data > high)).any():
        ctx.warn("some values will be clipped")
    own = {"lwd": 0, "lwd_ticks": pars["lwd"], "tck": ticksize}
    return _ticks_like(None, axes.axis(canvas, side, data, False, **(pars | own)))


def legend_place(ctx: Interpreter, x: RValue, y: Value) -> Place:
    if isinstance(x, Character):
        return choose(x, PLACES, "x")
    xy = coordinates(ctx, x, y)
    if len(xy.x) not in (1, 2):
        raise RError("invalid coordinate lengths")
    return (xy.x.min(), xy.y.max(), xy.x.max(), xy.y.min())[: 2 * len(xy.x)]


@r_function(
    "legend",
    visibility="invisible",
    lacks=["trace"],
    rename={"entries": "legend"},
    in_dots=_LEGEND,
    forces=("legend",),
)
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
    refuse_unused(ctx.site)
    pars = options(ctx, dots, legend)
    frame, across, up = legend(current_canvas(ctx), legend_place(ctx, x, y), entries, **pars)
    outline = {"w": frame.width, "h": frame.height, "left": frame.left, "top": frame.top}
    return {"rect": outline, "text": {"x": across, "y": up}}
