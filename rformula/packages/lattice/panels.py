"""Panel functions, which draw on the panel that is open.

Each is handed every argument that the plot itself has no use for, and passes over those of others.
"""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, is_true
from rformula.packages.graphics.coordinates import coordinates
from rformula.packages.graphics.notes import not_followed
from rformula.packages.lattice.looks import LINES, MARKS, Named, by_group, draw_grid, styled, taken
from rformula.packages.lattice.settings import look_of
from rformula.plots import primitives
from rformula.plots.canvas import current_canvas
from rformula.plots.style import numbers, without
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    r_function,
    unsupported_argument,
)
from rformula.values import (
    NULL,
    Array,
    Context,
    List,
    RValue,
    as_character,
    to_value,
)

_SMOOTHING = ("span", "degree", "family", "evaluation")
_SCATTER = (
    *MARKS, *_SMOOTHING, "smooth", "grid", "abline", "ellipse", "jitter.x", "jitter.y", "factor",
    "amount",
)  # fmt: skip
_SMOOTHS = {"lm": "r", "loess": "smooth", "TRUE": "smooth", "average": "a", "FALSE": "n"}


def _draw_trend(ctx: Interpreter, kind: str, x: Array, y: Array, look: Named, given: Named) -> None:
    """Of y on x, or in a horizontal panel of x on y."""
    known, canvas = np.isfinite(x + y), current_canvas(ctx)
    turned = slice(None, None, -1 if is_true(given.get("horizontal")) else 1)
    x, y = (x[known], y[known])[turned]
    if len(x) < 2 or not np.ptp(x):
        return
    if kind == "r":
        slope, start = np.polyfit(x, y, 1)
        if turned.step > 0:
            primitives.abline(canvas, start, slope, **look)
            return
        curve = (ends := np.array(canvas.ends(1))), start + slope * ends
    elif kind == "a":
        places, codes = np.unique(x, return_inverse=True)
        curve = places, np.bincount(codes, y) / np.bincount(codes)
    else:
        smoothing = {name: given[name] for name in _SMOOTHING if name in given}
        curve = coordinates(ctx, ctx.call("loess.smooth", x, y, **smoothing), None)[:2]
    primitives.lines(canvas, *curve[turned], **look)


def _ellipse(sides: Array) -> Array:
    """Round 95% of a normal distribution with the sample's means and covariances."""
    spreads, directions = np.linalg.eigh(np.cov(sides))
    turn = np.linspace(0, 2 * np.pi, 100)
    radii = np.sqrt(-2 * np.log(0.05) * np.maximum(spreads, 0))
    return np.asarray(
        sides.mean(axis=1, keepdims=True) + directions * radii @ [np.cos(turn), np.sin(turn)]
    )


@r_function("panel.xyplot", visibility="invisible", in_dots=_SCATTER)
def scatter_panel(
    ctx: Interpreter, x: RValue, y: RValue, type: list[str] | None = None, *, dots: Dots
) -> None:
    """Points and lines; "g" adds a grid, "r" a regression, "smooth" a loess and "a" the means."""
    given = taken(ctx, dots)
    kinds, canvas, sides = type or ["p"], current_canvas(ctx), coordinates(ctx, x, y)[:2]
    kinds = [*kinds, *(_SMOOTHS.get(x, x) for x in as_character(given.get("smooth", NULL)).data)]
    draw_grid(ctx, to_value(True) if "g" in kinds else given.get("grid", NULL))
    if line := given.get("abline"):
        ctx.call(
            "do.call",
            "panel.abline",
            line if isinstance(line, List) and not line.is_object else List.of([line]),
        )
    for rows, symbol, stroke in by_group(ctx, given, len(sides[0]), "symbol", "line"):
        across, up = (side[rows] for side in sides)
        for kind in kinds:
            if kind in ("r", "smooth", "a"):
                _draw_trend(ctx, kind, across, up, stroke, given)
            elif kind == "h" and is_true(given.get("horizontal")) and len(up):
                primitives.segments(canvas, 0, up, across, up, **stroke)
            elif kind in ("s", "S"):
                order = np.argsort(up if is_true(given.get("horizontal")) else across)
                primitives.trace(canvas, across[order], up[order], kind, **stroke)
            elif kind in ("l", "o", "b", "h"):
                primitives.trace(canvas, across, up, "l" if kind in "ob" else kind, **stroke)
            elif kind not in ("p", "g", "n"):
                raise unsupported_argument("panel.xyplot", "type", kind)
        if is_true(given.get("ellipse")) and (known := np.isfinite(across + up)).sum() > 2:
            primitives.lines(canvas, *_ellipse(np.array([across[known], up[known]])), **stroke)
        if {*kinds} & {*"pob"} and len(across):
            shaking = {"factor": given.get("factor", 0.5), "amount": given.get("amount")}
            across, up = (
                ctx.call("jitter", side, **shaking)
                if is_true(given.get(f"jitter.{name}"))
                else side
                for name, side in (("x", across), ("y", up))
            )
            primitives.points(canvas, across, up, **symbol)


@r_function("panel.dotplot", visibility="invisible", in_dots=_SCATTER)
def dot_panel(
    ctx: Interpreter, x: RValue, y: RValue, horizontal: bool = True, *, dots: Dots
) -> None:
    """The values as dots on a line for each level."""
    levels: Any = {"h" if horizontal else "v": np.unique(numbers(y if horizontal else x))}
    dot, given = look_of(ctx, "dot.symbol"), taken(ctx, dots)
    rule: Any = {
        "col": given.get("col.line", "gray90"),
        "lty": given.get("lty"),
        "lwd": given.get("lwd"),
    }
    primitives.abline(current_canvas(ctx), **levels, **rule)
    usual = {} if "groups" in given else {name: dot[name] for name in ("col", "pch", "cex")}
    ctx.call("panel.xyplot", x, y, horizontal=horizontal, **usual | given)


@r_function("panel.stripplot", visibility="invisible", in_dots=_SCATTER)
def strip_panel(
    ctx: Interpreter,
    x: RValue,
    y: RValue,
    jitter_data: bool = False,
    *,
    dots: Dots,
    horizontal: bool = True,
) -> None:
    """The values in a row for each level."""
    own = {"horizontal": horizontal, "jitter.y" if horizontal else "jitter.x": jitter_data}
    ctx.call("panel.xyplot", x, y, **own | taken(ctx, dots))


@r_function(
    "panel.lmline",
    "panel.loess",
    visibility="invisible",
    in_dots=(*LINES, *_SMOOTHING),
)
def trend_panel(ctx: Interpreter, site: CallSite, x: RValue, y: RValue, *, dots: Dots) -> None:
    given = taken(ctx, dots)
    is_straight = site.name == "panel.lmline"
    look = _line_look(ctx, "add.line" if is_straight else "plot.line", given)
    _draw_trend(ctx, "r" if is_straight else "smooth", *coordinates(ctx, x, y)[:2], look, given)


def _line_look(ctx: Context, part: str, given: Named) -> dict[str, Any]:
    look = styled(ctx, part, "line", given)
    return {name: look[name] for name in ("col", "lty", "lwd")}


@r_function("panel.abline", visibility="invisible", in_dots=LINES)
def line_panel(
    ctx: Interpreter,
    a: Value = None,
    b: Value = None,
    h: Value = None,
    v: Value = None,
    reg: Value = None,
    coef: Value = None,
    *,
    dots: Dots,
) -> None:
    look = _line_look(ctx, "add.line", taken(ctx, dots))
    if a is not None and b is None and len(a) == 1 and not isinstance(a, List):
        b = to_value(0.0)
    ctx.call("abline", a, b, h, v, reg, coef, **look)


@r_function("panel.grid", visibility="invisible", in_dots=LINES)
def grid_panel(ctx: Interpreter, h: int = 3, v: int = 3, *, dots: Dots) -> None:
    """That many lines each way, or with -1 a line at each tick."""
    canvas = current_canvas(ctx)
    across, up = (
        canvas.ticks(k)
        if count < 0
        else canvas.unscaled(np.linspace(*canvas.ends(k), min(count, 1000) + 2), k)
        for k, count in enumerate((v, h))
    )
    primitives.abline(canvas, h=up, v=across, **_line_look(ctx, "reference.line", taken(ctx, dots)))


@r_function("panel.points", "panel.lines", "panel.text", "panel.segments", visibility="invisible")
def primitive(ctx: Interpreter, site: CallSite, dots: Dots) -> None:
    """The base function of that name, on the panel."""
    name = site.name.removeprefix("panel.")
    given = {k: v for k, v in dots.named.items() if k not in ("groups", "subscripts")}
    not_followed(ctx, *filter(given.pop, sorted(given.keys() & {"fontface", "fontfamily"})))
    kind = "symbol" if name == "points" else "line"
    look = styled(ctx, f"plot.{kind}" if name in ("points", "lines") else "add.line", kind, given)
    rest = without(given, "alpha", "fill", "col.line", "col.symbol", "horizontal")
    ctx.call(name, *dots.unnamed, **rest | look)
