"""Printing a trellis object: dividing its data among panels, and drawing those."""

import functools
import itertools
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import (
    data_of,
    is_true,
    keywords,
    labels_along,
    numeric_matrix,
)
from rformula.packages.lattice.arrangement import (
    MOST_PANELS,
    Args,
    label_in,
    panel_layout,
    take_arrangement,
    take_key,
    take_scale,
    take_setting,
)
from rformula.packages.lattice.distributions import RANGES
from rformula.packages.lattice.settings import using_theme
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.intervals import conditioning
from rformula.plots.charts.trellis import Panel, draw_trellis
from rformula.plots.charts.trellis_pages import level_plot, scatter_matrix
from rformula.plots.scales import finite_range, widened
from rformula.plots.style import numbers
from rformula.runtime.binding import Interpreter, r_function, unsupported_argument
from rformula.runtime.conversion import choose
from rformula.values import (
    NULL,
    Character,
    Closure,
    Function,
    Logical,
    Number,
    RError,
    RValue,
    to_value,
)
from rformula.values.factors import as_factor, is_factor, levels_of
from rformula.values.list_fields import Fields

_TITLES = ("main", "sub", "xlab", "ylab")
_BY_LEVEL = ("bwplot", "dotplot", "stripplot", "barchart")
_HEIGHTS = {"percent": "Percent of Total", "count": "Count", "density": "Density"}


@r_function("print.trellis", "plot.trellis", visibility="invisible")
def draw(ctx: Interpreter, x: RValue) -> RValue:
    """Draw the plot. Some of caret's are on the page already."""
    if (kind := (plot := Fields(x)).one("kind")) is not None:
        args = dict(plot["args"].items())
        with using_theme(ctx, args.pop("par.settings", None)):
            titles = {name: label_in(args.pop(name)) for name in _TITLES if name in args}
            whole = {"splom": _draw_pairs, "levelplot": _draw_levels}.get(kind, _draw_panels)
            whole(ctx, plot, titles, args)
    return x


def _is_categorical(value: RValue) -> bool:
    return is_factor(value) or isinstance(value, Character | Logical)


def _axes(
    ctx: Interpreter, kind: str, x: RValue, y: RValue, titles: Args, args: Args
) -> list[RValue]:
    """The two variables, of which one is a factor in a plot by level. Adds what panels share."""
    if kind in _BY_LEVEL:
        is_flat = y is NULL or not _is_categorical(x) or _is_categorical(y)
        args["horizontal"] = to_value(
            is_flat := take_setting(ctx, args, "horizontal", bool, is_flat)
        )
        y = ctx.call("rep", "", len(x)) if y is NULL else y
        x, y = (x, as_factor(y)) if is_flat else (as_factor(x), y)
    x, y = (ctx.call("factor", side) if _is_categorical(side) else side for side in (x, y))
    if y is not NULL and len(x) != len(y):
        raise RError("'x' and 'y' lengths differ")
    if kind == "histogram":
        args["type"] = to_value(height := choose(args.get("type", NULL), list(_HEIGHTS), "type"))
        args["breaks"] = to_value(_breaks(ctx, x, args))
        titles.setdefault("ylab", to_value(_HEIGHTS[height]))
    elif kind == "densityplot":
        titles.setdefault("ylab", to_value("Density"))
    return [x, y]


def _breaks(ctx: Interpreter, x: RValue, args: Args) -> Any:
    if len(given := args.get("breaks", NULL)):
        return ctx.call("[[", ctx.call("hist", numbers(x), given, plot=False), "breaks")
    if is_factor(x):
        return np.arange(len(levels_of(x)) + 1) + 0.5
    count = take_setting(ctx, args, "nint", int, round(np.log2(len(x) or 1) + 1))
    low, high = finite_range(
        numbers(args.pop("endpoints", None) or widened(finite_range(numbers(x)), 0.04))
    )
    if not 0 < count <= 100 * MOST_PANELS or not low <= high:
        raise RError("invalid number of 'breaks'")
    return np.linspace(low - (low == high), high + (low == high), count + 1)


def _paint(ctx: Interpreter, function: RValue, named: dict[str, Any]) -> None:
    """As in R, a panel function without ``...`` gets only the arguments that it names."""
    if isinstance(function, Closure):
        formals: Any = ctx.call("names", ctx.call("formals", function))
        wanted = formals.to_list() if len(formals) else []
        is_open = "..." in wanted
        named = {
            k: v
            for k, v in named.items()
            if k in wanted or (is_open and (k != "subscripts" or "groups" in named))
        }
    ctx.call(function, **named)


def _draw_panels(ctx: Interpreter, plot: Fields, titles: Args, args: Args) -> None:
    kind, canvas = plot.one("kind"), current_canvas(ctx)
    x, y = _axes(ctx, kind, plot["x"], plot["y"], titles, args)
    groups = plot["groups"] if plot["groups"] is NULL else as_factor(plot["groups"])
    conditions = [conditioning(ctx, name, value) for name, value in plot["conditions"].items()]
    if any(len(rows) != len(x) for by in conditions for rows in by.values()) or len(groups) not in (
        0,
        len(x),
    ):
        raise RError("the variables differ in length")
    if not 0 < np.prod([len(by) for by in conditions]) <= MOST_PANELS:
        raise RError(f"a plot must have 1 to {MOST_PANELS} panels")
    given = args.pop("scales", NULL)
    scales = take_scale(ctx, "x", x, given, args), take_scale(ctx, "y", y, given, args)
    key, arrangement = take_key(ctx, kind, groups, args), take_arrangement(ctx, args)
    has_strips = isinstance(strip := args.pop("strip", to_value(True)), Function) or is_true(strip)
    if isinstance(strip, Function):
        raise unsupported_argument(kind, "strip", "a function")
    layout = panel_layout(
        take_setting(ctx, args, "layout", list[int], []),
        [len(by) for by in conditions],
        canvas.regions.page,
    )
    args.pop("subscripts", None)  # a panel function that asks for them gets them
    function, panels = ctx.call("match.fun", args.pop("panel", None) or f"panel.{kind}"), []
    data = {
        name: data_of(ctx, side)
        for name, side in zip("xy", (x, y), strict=True)
        if side is not NULL
    }
    for levels in itertools.product(*(by.items() for by in conditions[::-1])):
        rows = np.flatnonzero(
            np.logical_and.reduce([np.ones(len(x), bool), *(mask for _, mask in levels)])
        )
        named = {name: side[rows] for name, side in data.items()} | {"subscripts": rows + 1} | args
        named |= {} if groups is NULL else {"groups": groups}
        strips = [name for name, _ in levels[::-1]] if has_strips else []
        panels.append(
            Panel(
                strips,
                RANGES.get(kind, _data_ranges)(ctx, named),
                functools.partial(_paint, ctx, function, named),
            )
        )
    draw_trellis(canvas, panels, layout, scales, titles, key, **arrangement)


def _data_ranges(_: Interpreter, named: dict[str, Any]) -> Any:
    return finite_range(named["x"]), finite_range(named["y"])


def _draw_pairs(ctx: Interpreter, plot: Fields, titles: Args, args: Args) -> None:
    groups = plot["groups"] if plot["groups"] is NULL else as_factor(plot["groups"])
    key, labels = take_key(ctx, "splom", groups, args), args.pop("varnames", None)
    for name in (
        "as.table",
        "pscales",
        "aspect",
        "prepanel.limits",
        "axis.text.cex",
        "varname.cex",
    ):
        if args.pop(name, None):
            ctx.note(f"rformula's splom() does not follow '{name}'")
    rows = np.arange(numbers(ctx.call("nrow", plot["x"]))[0]) + 1
    args |= {} if groups is NULL else {"groups": groups, "subscripts": to_value(rows)}
    usual = args.pop("panel", None) or "panel.xyplot"
    functions = [
        ctx.call("match.fun", args.pop(f"{half}.panel", None) or usual)
        for half in ("upper", "lower")
    ]
    columns = list(numeric_matrix(ctx, plot["x"]).T)
    painters: list[Any] = [
        lambda i, j, f=f: _paint(ctx, f, {"x": columns[i], "y": columns[j], **args})
        for f in functions
    ]
    names = labels or ctx.call("colnames", plot["x"], **{"do.NULL": False})
    scatter_matrix(current_canvas(ctx), columns, names, painters, titles, key)


def _draw_levels(ctx: Interpreter, plot: Fields, titles: Args, args: Args) -> None:
    if not isinstance(table := plot["x"], Number):
        raise RError("'x' must be numeric")
    given = args.pop("scales", NULL)
    scales = [take_scale(ctx, letter, NULL, given, args) for letter in "xy"]
    names = [labels_along(table, k) for k in (0, 1)]
    if isinstance(colours := args.get("col.regions"), Function):
        args["col.regions"] = ctx.call(colours, 100)
    pars = keywords(ctx, args, level_plot, strict=True)
    level_plot(current_canvas(ctx), numeric_matrix(ctx, table), names, scales, titles, **pars)
