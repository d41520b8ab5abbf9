"""Printing a trellis object: dividing its data among panels, and drawing those."""

import functools
import itertools
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import (
    axis_for,
    data_of,
    is_true,
    keywords,
    labels_along,
    numeric_matrix,
    present,
)
from rformula.packages.lattice.panels import RANGES, group_looks
from rformula.packages.lattice.settings import look_of, using_theme
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.intervals import conditioning
from rformula.plots.charts.trellis import Panel, Scale, draw_trellis, usual_layout
from rformula.plots.charts.trellis_pages import level_plot, scatter_matrix
from rformula.plots.scales import finite_range, widened
from rformula.plots.style import numbers
from rformula.runtime.binding import Interpreter, r_function, unsupported_argument
from rformula.runtime.conversion import choose, converter
from rformula.values import (
    NULL,
    Character,
    Closure,
    Function,
    List,
    Logical,
    Number,
    RError,
    RValue,
    to_value,
)
from rformula.values.factors import as_factor, is_factor, levels_of
from rformula.values.list_fields import Fields

Args = dict[str, RValue]
_TITLES = ("main", "sub", "xlab", "ylab")
_BY_LEVEL = ("bwplot", "dotplot", "stripplot", "barchart")
_HEIGHTS = {"percent": "Percent of Total", "count": "Count", "density": "Density"}
_MOST_PANELS = 1000


@r_function("print.trellis", "plot.trellis", visibility="invisible")
def draw(ctx: Interpreter, x: RValue) -> RValue:
    """Draw the plot. Some of caret's are on the page already."""
    if (kind := (plot := Fields(x)).one("kind")) is not None:
        args = dict(plot["args"].items())
        with using_theme(ctx, args.pop("par.settings", None)):
            titles = {name: _title(args.pop(name)) for name in _TITLES if name in args}
            whole = {"splom": _draw_pairs, "levelplot": _draw_levels}.get(kind, _draw_panels)
            whole(ctx, plot, titles, args)
    return x


def _title(given: RValue) -> RValue:
    """A list holds the label first."""
    return given.element(0) if type(given) is List and len(given) else given


def _setting(ctx: Interpreter, args: Args, name: str, kind: Any, usual: Any = None) -> Any:
    """Take an argument, converted as that annotation asks."""
    return usual if (value := args.pop(name, NULL)) is NULL else converter(kind, name)(value, ctx)


def _is_categorical(value: RValue) -> bool:
    return is_factor(value) or isinstance(value, Character | Logical)


def _axes(
    ctx: Interpreter, kind: str, x: RValue, y: RValue, titles: Args, args: Args
) -> list[RValue]:
    """The two variables, of which one is a factor in a plot by level. Adds what panels share."""
    if kind in _BY_LEVEL:
        is_flat = y is NULL or not _is_categorical(x) or _is_categorical(y)
        args["horizontal"] = to_value(is_flat := _setting(ctx, args, "horizontal", bool, is_flat))
        if _is_categorical(y if is_flat else x):
            titles.setdefault("ylab" if is_flat else "xlab", NULL)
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
    count = _setting(ctx, args, "nint", int, round(np.log2(len(x) or 1) + 1))
    low, high = finite_range(
        numbers(args.pop("endpoints", None) or widened(finite_range(numbers(x)), 0.04))
    )
    if not 0 < count <= 100 * _MOST_PANELS or not low <= high:
        raise RError("invalid number of 'breaks'")
    return np.linspace(low - (low == high), high + (low == high), count + 1)


def _scale(ctx: Interpreter, letter: str, data: RValue, scales: RValue, args: Args) -> Scale:
    own = {
        k: v
        for k, v in (scales.items() if isinstance(scales, List) else [("relation", scales)])
        if v is not NULL
    }
    inner = own.get(letter, NULL)
    own = {k: v for k, v in own.items() if k not in ("x", "y")}
    own |= (
        dict(inner.items())
        if isinstance(inner, List)
        else {"relation": inner}
        if len(inner)
        else {}
    )
    scale = Scale(
        own.pop("labels", None) or (to_value(levels_of(data)) if is_factor(data) else None),
        own.pop("at", None),
        args.pop(f"{letter}lim", None) or own.pop("limits", None),
        choose(own.pop("relation", NULL), ("same", "free", "sliced"), "relation") != "same",
        is_log := "log" in own
        and (isinstance(base := own.pop("log"), Character) or numbers(base).any()),
        _setting(ctx, own, "draw", bool, True),
        next(iter(numbers(own.pop("rot", None))), None),
        _setting(ctx, own, "cex", float, 0.8),
        data if axis_for(data) else None,
    )
    if is_log and "panel" in args:
        raise unsupported_argument("xyplot", "scales", "log, with a panel function")
    if own:
        ctx.note(f"rformula does not follow these settings of lattice's scales: {', '.join(own)}")
    return scale


def _key(ctx: Interpreter, kind: str, groups: RValue, args: Args) -> dict[str, Any] | None:
    """For `legend`, from ``key``, or from ``auto.key`` and the theme."""
    given, auto = args.pop("key", NULL), args.pop("auto.key", NULL)
    if given is NULL and (groups is NULL or not (isinstance(auto, List) or is_true(auto))):
        return None
    own = Fields(auto if given is NULL else given)
    entries = _title(own["text"]) if len(own["text"]) else to_value(levels_of(groups))
    space = choose(
        own["space"]
        if len(own["space"])
        else to_value("top" if len(own["columns"]) or len(given) else "right"),
        ("top", "right", "bottom", "left"),
    )
    key = present(
        entries=entries,
        space=space,
        ncol=int(own.one("columns") or 1),
        title=own.one("title"),
        cex=own.one("cex"),
    )
    types = Fields(List.named(args)).many("type")
    usual = {
        "points": kind not in ("densityplot", "barchart")
        and (not types or bool({*types} & {*"pob"})),
        "lines": kind == "densityplot" or bool({*types} & {*"lobrs", "smooth", "a"}),
        "rectangles": kind == "barchart",
    }
    for part, theme in zip(usual, ("symbol", "line", "polygon"), strict=True):
        if isinstance(setting := own[part], List):
            look = look_of(ctx, f"plot.{theme}") | dict(setting.items())
        elif is_true(setting) or (setting is NULL and given is NULL and usual[part]):
            look = group_looks(ctx, theme, args if given is NULL else {}, True)
        else:
            continue
        names = {"symbol": ("col", "pch"), "line": ("col", "lty", "lwd"), "polygon": ("col",)}[
            theme
        ]
        key |= {"fill" if theme == "polygon" else name: look[name] for name in names}
    return key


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
    if not 0 < np.prod([len(by) for by in conditions]) <= _MOST_PANELS:
        raise RError(f"a plot must have 1 to {_MOST_PANELS} panels")
    given = args.pop("scales", NULL)
    scales = _scale(ctx, "x", x, given, args), _scale(ctx, "y", y, given, args)
    key, arrangement = _key(ctx, kind, groups, args), _arrangement(ctx, args)
    has_strips = isinstance(strip := args.pop("strip", to_value(True)), Function) or is_true(strip)
    if isinstance(strip, Function):
        raise unsupported_argument(kind, "strip", "a function")
    layout = _layout(
        _setting(ctx, args, "layout", list[int], []),
        [len(by) for by in conditions],
        canvas.regions.page,
    )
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


def _layout(given: list[int], counts: list[int], page: Any) -> tuple[int, int]:
    if not given:
        return usual_layout(counts, page)
    if (
        len(given) < 2
        or given[0] < 0
        or not 0 < given[1] <= _MOST_PANELS
        or given[0] > _MOST_PANELS
    ):
        raise RError("inadmissible value of layout")
    return (given[0], given[1]) if given[0] else usual_layout(given[1:2], page)


def _arrangement(ctx: Interpreter, args: Args) -> dict[str, Any]:
    between, aspect = Fields(args.pop("between", NULL)), args.pop("aspect", NULL)
    if isinstance(aspect, Character) and aspect.to_list() != ["fill"]:
        ctx.note("rformula fills the page, where lattice works out an aspect from the data")
    ratio = numbers(aspect).max(initial=0) if isinstance(aspect, Number) else 0
    return {
        "as_table": _setting(ctx, args, "as.table", bool, False),
        "between": [np.nan_to_num(numbers(between[letter])).max(initial=0) for letter in "xy"],
        "aspect": ratio if 0 < ratio < np.inf else None,
        "strip_colours": look_of(ctx, "strip.background")["col"],
    }


def _draw_pairs(ctx: Interpreter, plot: Fields, titles: Args, args: Args) -> None:
    groups = plot["groups"] if plot["groups"] is NULL else as_factor(plot["groups"])
    key, labels = _key(ctx, "splom", groups, args), args.pop("varnames", None)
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
    painters = [
        lambda i, j, f=f: _paint(ctx, f, {"x": columns[i], "y": columns[j], **args})
        for f in functions
    ]
    names = labels or ctx.call("colnames", plot["x"], **{"do.NULL": False})
    scatter_matrix(current_canvas(ctx), columns, names, painters, titles, key)


def _draw_levels(ctx: Interpreter, plot: Fields, titles: Args, args: Args) -> None:
    if not isinstance(table := plot["x"], Number):
        raise RError("'x' must be numeric")
    given = args.pop("scales", NULL)
    scales = [_scale(ctx, letter, NULL, given, args) for letter in "xy"]
    names = [labels_along(table, k) for k in (0, 1)]
    if isinstance(colours := args.get("col.regions"), Function):
        args["col.regions"] = ctx.call(colours, 100)
    pars = keywords(ctx, args, level_plot, strict=True)
    level_plot(current_canvas(ctx), numeric_matrix(ctx, table), names, scales, titles, **pars)
