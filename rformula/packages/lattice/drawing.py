"""Printing a trellis object: dividing its data among panels, and drawing those."""

import functools
import math
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import (
    data_of,
    in_order,
    is_true,
    keywords,
    labels_along,
    matched,
    numeric_matrix,
)
from rformula.packages.graphics.notes import not_followed
from rformula.packages.lattice.arrangement import (
    MOST_PANELS,
    Args,
    take_arrangement,
    take_key,
    take_layout,
    take_scales,
    take_setting,
)
from rformula.packages.lattice.distributions import RANGES
from rformula.packages.lattice.objects import COSMETIC
from rformula.packages.lattice.settings import using_theme
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.intervals import combinations, conditioning
from rformula.plots.charts.trellis import Panel, draw_trellis
from rformula.plots.charts.trellis_pages import level_plot, scatter_matrix
from rformula.plots.ggplot.table import is_discrete
from rformula.plots.scales import Range, finite_range, widened
from rformula.plots.style import numbers
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.runtime.conversion import choose
from rformula.values import (
    NULL,
    Array,
    Closure,
    Function,
    List,
    Number,
    RError,
    RValue,
    as_character,
    to_value,
)
from rformula.values.errors import ArgumentError
from rformula.values.factors import as_factor, is_factor, levels_of
from rformula.values.list_fields import Fields

_TITLES = ("main", "sub", "xlab", "ylab")
_BY_LEVEL = ("bwplot", "dotplot", "stripplot", "barchart")
_PAIRS_LAYOUT = ("as.table", "pscales", "aspect", "prepanel.limits", "axis.text.cex", "varname.cex")
_PLACEMENT = "position split more newpage"
_LEVELS = ("at", "cuts", "col.regions", "colorkey")
_HEIGHTS = {"percent": "Percent of Total", "count": "Count", "density": "Density"}


@r_function(
    "print.trellis", "plot.trellis", visibility="invisible", in_dots=in_order(_PLACEMENT),
    lacks=["packet.panel", "draw.in", "panel.height", "panel.width", "save.object",
           "panel.error", "prefix"],
)  # fmt: skip
def draw(ctx: Interpreter, x: RValue, dots: Dots) -> RValue:
    """Draw the plot, on a page of its own. Some of caret's are on the page already."""
    (dots := matched(ctx, dots)).refuse(ctx.site.name, _PLACEMENT.split())
    not_followed(ctx, *dots.named)
    if (kind := (plot := Fields(x)).one("kind")) is not None:
        if not isinstance(plot["args"], List) or not isinstance(plot["conditions"], List):
            raise RError("invalid trellis object")
        args = dict(plot["args"].items())
        with using_theme(ctx, args.pop("par.settings", None)):
            not_followed(ctx, *filter(args.pop, sorted(args.keys() & COSMETIC)), function=kind)
            titles = {name: args.pop(name) for name in _TITLES if name in args}
            not_followed(ctx, *(k for k, x in titles.items() if x.inherits("grob")), function=kind)
            whole = {"splom": _draw_pairs, "levelplot": _draw_levels}.get(kind, _draw_panels)
            whole(ctx, plot, titles, args)
    return x


def _axes(
    ctx: Interpreter, kind: str, x: RValue, y: RValue, titles: Args, args: Args
) -> list[RValue]:
    """The two variables, of which one is a factor in a plot by level. Adds what panels share."""
    if kind in _BY_LEVEL:
        is_flat = y is NULL or not is_discrete(x) or is_discrete(y)
        is_flat = take_setting(ctx, args, "horizontal", bool, is_flat)
        args["horizontal"] = to_value(is_flat)
        y = ctx.call("rep", "", len(x)) if y is NULL else y
        x, y = (x, as_factor(y)) if is_flat else (as_factor(x), y)
    x, y = (ctx.call("factor", side) if is_discrete(side) else side for side in (x, y))
    if y is not NULL and len(x) != len(y):
        raise RError("'x' and 'y' lengths differ")
    if kind == "histogram":
        is_rule = isinstance(args.get("breaks"), Function)
        args["breaks"] = to_value(_breaks(ctx, x, args))
        widths = np.diff(numbers(args["breaks"]))
        usual = to_value(
            "percent" if np.allclose(widths, widths[:1]) and not is_rule else "density"
        )
        args["type"] = to_value(height := choose(args.get("type", usual), list(_HEIGHTS), "type"))
        titles.setdefault("ylab", to_value(_HEIGHTS[height]))
    elif kind == "densityplot":
        titles.setdefault("ylab", to_value("Density"))
    return [x, y]


def _breaks(ctx: Interpreter, x: RValue, args: Args) -> Any:
    if (given := args.get("breaks", NULL)) is not NULL:
        return ctx.call("[[", ctx.call("hist", numbers(x), given, plot=False), "breaks")
    if is_factor(x):
        return np.arange(len(levels_of(x)) + 1) + 0.5
    count = take_setting(ctx, args, "nint", int, round(np.log2(len(x) or 1) + 1))
    ends = args.pop("endpoints", None) or widened(finite_range(numbers(x)), 0.04)
    low, high = finite_range(numbers(ends))
    if not 0 < count <= 100 * MOST_PANELS or not low <= high:
        raise RError("invalid number of 'breaks'")
    return np.linspace(low - (low == high), high + (low == high), count + 1)


def _paint(ctx: Interpreter, function: RValue, named: dict[str, Any], is_asked: bool) -> None:
    """As in R, a panel function without ``...`` gets only the arguments that it names.

    is_asked: whether its ``...`` takes the subscripts.
    """
    if not isinstance(function, Closure):
        ctx.call(function, **named)
        return
    wanted = as_character(ctx.call("names", ctx.call("formals", function))).to_list()
    if "..." in wanted:
        wanted += [name for name in named if name != "subscripts" or is_asked]
    try:
        with ctx.trapping_errors():
            ctx.call(function, **{name: x for name, x in named.items() if name in wanted})
    except RError as problem:
        if not problem.catchable or isinstance(problem, ArgumentError):
            raise
        ctx.note(f"a panel function stopped: {problem.message}")  # R writes that in the panel


def _subscripts(plot: Fields, count: int) -> Array:
    return np.arange(count) + 1 if plot["rows"] is NULL else numbers(plot["rows"]).astype(int)


def _groups(plot: Fields) -> RValue:
    return NULL if plot["groups"] is NULL else as_factor(plot["groups"])


def _draw_panels(ctx: Interpreter, plot: Fields, titles: Args, args: Args) -> None:
    kind, groups = plot.one("kind"), _groups(plot)
    if len(plot["conditions"]) and "breaks" in args and len(args["breaks"]) < 2:
        ctx.note("rformula's histogram() gives all panels the same 'breaks'")
    x, y = _axes(ctx, kind, plot["x"], plot["y"], titles, args)
    places, alike = _subscripts(plot, len(x)), plot["conditions"].data.tolist()
    alike += [groups] * (groups is not NULL and plot["rows"] is NULL)
    if any(len(by) != len(x) for by in (places, *alike)):
        raise RError("the variables differ in length")
    conditions = [conditioning(ctx, name, value) for name, value in plot["conditions"].items()]
    if not 0 < math.prod(counts := list(map(len, conditions))) <= MOST_PANELS:
        raise RError(f"a plot must have 1 to {MOST_PANELS} panels")
    pages = np.nansum(numbers(args.get("layout"))[2:3]) or np.inf
    scales, layout = take_scales(ctx, x, y, args), take_layout(ctx, counts, args)
    key, arrangement = take_key(ctx, kind, groups, args), take_arrangement(ctx, args)
    if isinstance(strip := args.pop("strip", to_value(True)), Function):
        not_followed(ctx, "strip", function=kind)
        strip = to_value(True)
    is_asked = is_true(args.pop("subscripts", None)) or groups is not NULL
    args |= {} if groups is NULL else {"groups": groups}
    function, panels = ctx.call("match.fun", args.pop("panel", None) or f"panel.{kind}"), []
    data = {"x": data_of(ctx, x)} | ({} if y is NULL else {"y": data_of(ctx, y)})
    for names, rows in combinations(conditions, len(x)):
        named = (
            {name: side[rows] for name, side in data.items()} | {"subscripts": places[rows]} | args
        )
        ranges = RANGES.get(kind, _data_ranges)(ctx, named)
        paint = functools.partial(_paint, ctx, function, named, is_asked)
        panels.append(Panel(names if is_true(strip) else (), ranges, paint))
    panels = panels[: int(min(len(panels), max(pages, 1) * math.prod(layout)))]
    draw_trellis(current_canvas(ctx), panels, layout, scales, titles, key, **arrangement)


def _data_ranges(_: Any, named: Any, /) -> tuple[Range, Range]:
    return finite_range(named["x"]), finite_range(named["y"])


def _draw_pairs(ctx: Interpreter, plot: Fields, titles: Args, args: Args) -> None:
    groups, columns = _groups(plot), list(numeric_matrix(ctx, plot["x"]).T)
    key, usual = take_key(ctx, "splom", groups, args), args.pop("panel", to_value("panel.xyplot"))
    names = args.pop("varnames", None) or labels_along(ctx.call("as.matrix", plot["x"]), 1)
    halves = [args.pop(f"{half}.panel", usual) for half in ("upper", "lower")]
    not_followed(ctx, *filter(args.pop, sorted(args.keys() & _PAIRS_LAYOUT)), function="splom")
    not_followed(ctx, *sorted(titles.keys() - {"main"}), function="splom")
    if groups is not NULL:
        args |= {"groups": groups, "subscripts": to_value(_subscripts(plot, len(groups)))}

    def paint(function: Any, across: int, up: int) -> None:
        named = {"x": columns[across], "y": columns[up], **args}
        _paint(ctx, ctx.call("match.fun", function), named, True)

    painters = [functools.partial(paint, function) for function in halves]
    scatter_matrix(current_canvas(ctx), columns, names, painters, titles, key)


def _draw_levels(ctx: Interpreter, plot: Fields, titles: Args, args: Args) -> None:
    if not isinstance(table := plot["x"], Number):
        raise RError("'x' must be numeric")
    scales = take_scales(ctx, NULL, NULL, args)
    names = [labels_along(table, k) for k in (0, 1)]
    if isinstance(colours := args.get("col.regions"), Function):
        args["col.regions"] = ctx.call(colours, 100)
    if isinstance(args.get("colorkey"), List):
        not_followed(ctx, "colorkey", function="levelplot")
        del args["colorkey"]
    arrangement = take_arrangement(ctx, args)
    own = {name: args.pop(name) for name in _LEVELS if name in args}
    not_followed(ctx, *args, function="levelplot")
    pars = keywords(ctx, own, level_plot) | {"aspect": arrangement["aspect"]}
    level_plot(current_canvas(ctx), numeric_matrix(ctx, table), names, scales, titles, **pars)
