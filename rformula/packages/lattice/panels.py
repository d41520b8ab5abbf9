"""Panel functions, which draw on the panel that is open.

Each is handed every argument that the plot itself has no use for, and passes over those of others.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, coordinates, is_true, present
from rformula.packages.lattice.settings import look_of
from rformula.plots import primitives
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.boxes import box_summary, draw_boxes
from rformula.plots.charts.histogram import count_bins
from rformula.plots.scales import Range, finite_range
from rformula.plots.scatter import nth
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, unsupported_argument
from rformula.values import (
    Array,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_character,
    to_value,
)
from rformula.values.factors import as_factor, codes_of, levels_of
from rformula.values.indexing.extraction import field

Named = Mapping[str, Any]
_HANDED_TO_ALL = (
    "col", "col.line", "col.symbol", "pch", "cex", "lty", "lwd", "fill", "border", "alpha",
    "groups", "subscripts", "type", "horizontal", "x", "y", "breaks",
)  # fmt: skip
_DENSITY_ARGUMENTS = ("bw", "adjust", "kernel", "n", "from", "to", "cut")


def group_looks(ctx: Context, part: str, given: Named, has_groups: bool) -> dict[str, Any]:
    """The theme's "symbol", "line" or "polygon", under what is given."""
    look = look_of(ctx, f"superpose.{part}" if has_groups else f"plot.{part}")
    look |= present(**{name: given.get(name) for name in look}) | present(
        col=given.get(f"col.{part}")
    )
    if (alpha := numbers(look.pop("alpha")).min(initial=1)) < 1:
        look["col"] = ctx.call("adjustcolor", look["col"], alpha)
    return look | present(bg=look.pop("fill", None))


def _given(ctx: Interpreter, dots: Dots, *used: str) -> dict[str, RValue]:
    dots.pass_over(ctx, (*_HANDED_TO_ALL, *used))
    return dots.named


def _groups(given: Named, count: int) -> list[Any]:
    """The rows of each group, or all of them as one."""
    if not len(groups := to_value(given.get("groups"))):
        return [slice(None)]
    factor, rows = as_factor(groups), numbers(given.get("subscripts", np.arange(count) + 1))
    if len(rows) != count or not ((rows >= 1) & (rows <= len(factor))).all():
        raise RError("'subscripts' must give the place in 'groups' of each value")
    codes = codes_of(factor)[rows.astype(int) - 1]
    return [codes == code for code in range(len(levels_of(factor)))]


def _by_group(ctx: Context, given: Named, count: int, *parts: str) -> Iterator[list[Any]]:
    """The rows of each group, and its look for each part."""
    groups = _groups(given, count)
    has_groups = not isinstance(groups[0], slice) if groups else True
    looks = [group_looks(ctx, part, given, has_groups) for part in parts]
    for place, rows in enumerate(groups):
        own = [{k: nth(x, place) for k, x in look.items()} for look in looks]
        yield [rows, *(own if has_groups else looks)]


def _draw_trend(
    ctx: Interpreter, kind: str, x: Array, y: Array, look: Named, **smoothing: Any
) -> None:
    known, canvas = np.isfinite(x + y), current_canvas(ctx)
    x, y = x[known], y[known]
    if len(x) < 2 or not np.ptp(x):
        return
    if kind == "r":
        primitives.abline(canvas, *np.polyfit(x, y, 1)[::-1], **look)
    elif kind == "a":
        places, codes = np.unique(x, return_inverse=True)
        primitives.lines(canvas, places, np.bincount(codes, y) / np.bincount(codes), **look)
    else:
        primitives.lines(
            canvas, *coordinates(ctx, ctx.call("loess.smooth", x, y, **smoothing), None)[:2], **look
        )


def _ellipse(sides: Array) -> Array:
    """Round 95% of a normal distribution with the sample's means and covariances."""
    spreads, directions = np.linalg.eigh(np.cov(sides))
    turn, radii = (
        np.linspace(0, 2 * np.pi, 100),
        np.sqrt(-2 * np.log(0.05) * np.maximum(spreads, 0)),
    )
    return np.asarray(
        sides.mean(axis=1, keepdims=True) + directions * radii @ [np.cos(turn), np.sin(turn)]
    )


def _smoothing(given: Named) -> dict[str, Any]:
    return {
        name: given[name] for name in ("span", "degree", "family", "evaluation") if name in given
    }


@r_function(
    "panel.xyplot",
    "panel.superpose",
    "panel.splom",
    visibility="invisible",
    lacks=["panel.groups", "distribute.type", "smooth"],
)
def scatter_panel(
    ctx: Interpreter, x: RValue, y: RValue, type: list[str] | None = None, *, dots: Dots
) -> None:
    """Points and lines; "g" adds a grid, "r" a regression, "smooth" a loess and "a" the means."""
    given = _given(
        ctx,
        dots,
        "grid",
        "abline",
        "ellipse",
        "jitter.x",
        "jitter.y",
        "factor",
        "amount",
        "span",
        "degree",
        "family",
        "evaluation",
    )
    kinds, canvas, sides = type or ["p"], current_canvas(ctx), coordinates(ctx, x, y)[:2]
    if "g" in kinds or is_true(given.get("grid")):
        grid_panel(ctx, -1, -1, dots=Dots([], ()))
    if line := given.get("abline"):
        ctx.call(
            "do.call",
            "panel.abline",
            line if isinstance(line, List) and not line.is_object else List.of([line]),
        )
    for rows, symbol, stroke in _by_group(ctx, given, len(sides[0]), "symbol", "line"):
        across, up = (side[rows] for side in sides)
        for kind in kinds:
            if kind in ("r", "smooth", "a"):
                _draw_trend(ctx, kind, across, up, stroke, **_smoothing(given))
            elif kind == "h" and is_true(given.get("horizontal")) and len(up):
                primitives.segments(canvas, 0, up, across, up, **stroke)
            elif kind in ("l", "o", "b", "s", "S", "h"):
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


@r_function("panel.dotplot", "panel.stripplot", visibility="invisible")
def strip_panel(
    ctx: Interpreter,
    site: CallSite,
    x: RValue,
    y: RValue,
    jitter_data: bool = False,
    *,
    dots: Dots,
    horizontal: bool = True,
) -> None:
    """The values along a line for each level."""
    given: dict[str, Any] = dots.named | {
        "horizontal": horizontal,
        "jitter.y" if horizontal else "jitter.x": jitter_data,
    }
    if site.name == "panel.dotplot":
        levels = {"h" if horizontal else "v": np.unique(numbers(y if horizontal else x))}
        primitives.abline(current_canvas(ctx), **levels, col="gray90")
        dot = look_of(ctx, "dot.symbol")
        given = (
            given
            if "groups" in given
            else {name: dot[name] for name in ("col", "pch", "cex")} | given
        )
    ctx.call("panel.xyplot", x, y, **given)


@r_function("panel.lmline", "panel.loess", visibility="invisible")
def trend_panel(ctx: Interpreter, site: CallSite, x: RValue, y: RValue, *, dots: Dots) -> None:
    given = _given(ctx, dots, "span", "degree", "family", "evaluation")
    is_straight = site.name == "panel.lmline"
    look = _line_look(ctx, "add.line" if is_straight else "plot.line", given)
    _draw_trend(
        ctx,
        "r" if is_straight else "smooth",
        *coordinates(ctx, x, y)[:2],
        look,
        **_smoothing(given),
    )


def _line_look(ctx: Context, part: str, given: Named) -> dict[str, Any]:
    look = {name: given.get(name) for name in ("lty", "lwd")} | {
        "col": given.get("col.line") or given.get("col")
    }
    return with_defaults(look, **look_of(ctx, part))


@r_function("panel.abline", visibility="invisible")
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
    look = _line_look(ctx, "add.line", _given(ctx, dots))
    if a is not None and b is None and len(a) == 1 and not isinstance(a, List):
        b = to_value(0.0)
    ctx.call(
        "abline", a, b, h, v, reg, coef, **{name: look[name] for name in ("col", "lty", "lwd")}
    )


@r_function("panel.grid", visibility="invisible")
def grid_panel(ctx: Interpreter, h: int = 3, v: int = 3, *, dots: Dots) -> None:
    """That many lines each way, or with -1 a line at each tick."""
    canvas = current_canvas(ctx)
    across, up = (
        canvas.ticks(k)
        if count < 0
        else canvas.unscaled(np.linspace(*canvas.ends(k), min(count, 1000) + 2), k)
        for k, count in enumerate((v, h))
    )
    primitives.abline(
        canvas, h=up, v=across, **_line_look(ctx, "reference.line", _given(ctx, dots))
    )


@r_function(
    "panel.points",
    "panel.lines",
    "panel.text",
    "panel.segments",
    "lpoints",
    "llines",
    "ltext",
    "lsegments",
    visibility="invisible",
)
def primitive(ctx: Interpreter, site: CallSite, dots: Dots) -> None:
    """The base function of that name, on the panel."""
    name = site.name.removeprefix("panel.") if "." in site.name else site.name[1:]
    given = {k: v for k, v in dots.named.items() if k not in ("groups", "subscripts")}
    usual = {"col": look_of(ctx, "plot.line")["col"]} if name in ("points", "lines") else {}
    ctx.call(name, *dots.unnamed, **usual | given)


@r_function("panel.bwplot", visibility="invisible", lacks=["stats", "box.width", "notch.frac"])
def box_panel(
    ctx: Interpreter,
    x: RValue,
    y: RValue,
    box_ratio: float = 1,
    *,
    dots: Dots,
    horizontal: bool = True,
    notch: bool = False,
    varwidth: bool = False,
    coef: float = 1.5,
    do_out: bool = True,
) -> None:
    given, look = _given(ctx, dots), look_of(ctx, "box.rectangle")
    values, levels = coordinates(ctx, x, y)[:2][:: 1 if horizontal else -1]
    places = np.unique(levels[np.isfinite(values + levels)])
    samples = [values[levels == place] for place in places]
    boxes = [box_summary(sample, numbers(ctx.call("fivenum", sample)), coef) for sample in samples]
    outliers = [sample[box.is_outlier] for sample, box in zip(samples, boxes, strict=True)]
    if boxes:
        draw_boxes(
            current_canvas(ctx), boxes, outliers, None, at=places, horizontal=horizontal, add=True,
            notch=notch, varwidth=varwidth, outline=do_out, boxwex=box_ratio / (1 + box_ratio),
            border=look["col"], col=given.get("fill") or look["fill"],
            medcol=given.get("col") or "black",
        )  # fmt: skip


def _bars(given: Named) -> Iterator[tuple[Array, Array, Array, float]]:
    """For each group its bars' levels, starts and ends, and its offset as a share of the room."""
    values, levels = (
        numbers(given[name]) for name in ("xy" if is_true(given.get("horizontal", True)) else "yx")
    )
    groups, is_stacked = _groups(given, len(values)), is_true(given.get("stack"))
    tops: dict[float, float] = {}
    for place, rows in enumerate(groups):
        starts = np.array([tops.get(level, 0.0) * is_stacked for level in levels[rows]])
        tops |= dict(zip(levels[rows], starts + values[rows], strict=True))
        yield (
            levels[rows],
            starts,
            starts + values[rows],
            0 if is_stacked else (place + 0.5) / len(groups) - 0.5,
        )


@r_function("panel.barchart", visibility="invisible", lacks=["box.width", "reference"])
def bar_panel(ctx: Interpreter, x: RValue, y: RValue, box_ratio: float = 2, *, dots: Dots) -> None:
    given: dict[str, Any] = _given(ctx, dots, "stack", "origin") | dict(
        zip("xy", coordinates(ctx, x, y)[:2], strict=True)
    )
    canvas, is_flat = current_canvas(ctx), is_true(given.get("horizontal", True))
    bars, room, is_stacked = (
        list(_bars(given)),
        box_ratio / (1 + box_ratio),
        is_true(given.get("stack")),
    )
    origin = next(iter(numbers(given.get("origin"))), canvas.ends(int(not is_flat))[0])
    half, turned = (
        room / 2 / (1 if is_stacked else len(bars) or 1),
        slice(None, None, 1 if is_flat else -1),
    )
    for (levels, starts, ends, shift), (_, look) in zip(
        bars, _by_group(ctx, given, len(x), "polygon"), strict=True
    ):
        middles, starts = levels + shift * room, starts + origin * (not is_stacked)
        primitives.rect(
            canvas, *(starts, middles - half)[turned], *(ends, middles + half)[turned], **look
        )


def _bar_ranges(_: Context, given: Named) -> tuple[Range, Range]:
    base = [0.0] if is_true(given.get("stack")) else numbers(given.get("origin"))
    reach = finite_range(np.array(base), *(ends for _, _, ends, _ in _bars(given)))
    return reach, reach  # the levels have limits of their own


def _heights(given: Named) -> tuple[Array, Array]:
    data, breaks = numbers(given["x"]), numbers(given.get("breaks"))
    if len(breaks) < 2:
        raise RError("invalid number of 'breaks'")
    data = data[(data >= breaks[0]) & (data <= breaks[-1])]
    bins, kind = (
        count_bins(data, breaks, True, True, 1e-7),
        as_character(to_value(given.get("type"))).to_list(),
    )
    heights = (
        bins.density
        if kind == ["density"]
        else bins.counts * (1 if kind == ["count"] else 100 / (len(data) or 1))
    )
    return breaks, heights


@r_function("panel.histogram", visibility="invisible")
def histogram_panel(ctx: Interpreter, x: RValue, breaks: Double, *, dots: Dots) -> None:
    given = _given(ctx, dots, "nint")
    edges, heights = _heights(given | {"x": x, "breaks": breaks})
    primitives.rect(
        current_canvas(ctx),
        edges[:-1],
        0,
        edges[1:],
        heights,
        **group_looks(ctx, "polygon", given, False),
    )


def _histogram_ranges(_: Context, given: Named) -> tuple[Range, Range]:
    breaks, heights = _heights(given)
    return finite_range(breaks), finite_range(heights, (0, 0))


def _density(ctx: Context, values: Array, given: Named) -> tuple[Array, Array]:
    if len(values := values[np.isfinite(values)]) < 2:
        return values[:0], values[:0]
    found = ctx.call(
        "density", values, **{name: given[name] for name in _DENSITY_ARGUMENTS if name in given}
    )
    return numbers(field(found, "x")), numbers(field(found, "y"))


@r_function("panel.densityplot", visibility="invisible", lacks=["darg", "weights", "jitter.amount"])
def density_panel(
    ctx: Interpreter, x: RValue, *, dots: Dots, plot_points: Value = None, ref: bool = False
) -> None:
    """A density for each group, over its values. As in R, those are jittered at random."""
    given, canvas, values = _given(ctx, dots, *_DENSITY_ARGUMENTS), current_canvas(ctx), numbers(x)
    how = "".join(map(str, as_character(plot_points or to_value("jitter")).data))
    if ref:
        primitives.abline(canvas, h=0, **look_of(ctx, "reference.line"))
    for rows, symbol, stroke in _by_group(ctx, given, len(values), "symbol", "line"):
        primitives.lines(canvas, *_density(ctx, own := values[rows], given), **stroke)
        if how != "FALSE" and len(own):
            reach = 0.01 * canvas.limits.height
            heights = ctx.call("runif", len(own), -reach, reach) if how == "jitter" else 0
            primitives.points(
                canvas, own, heights, **symbol | ({"pch": "|"} if how == "rug" else {})
            )


def _density_ranges(ctx: Context, given: Named) -> tuple[Range, Range]:
    curves = [_density(ctx, given["x"][rows], given) for rows in _groups(given, len(given["x"]))]
    return finite_range(given["x"], *(x for x, _ in curves)), finite_range(
        (0, 0), *(y for _, y in curves)
    )


RANGES: dict[str, Callable[[Any, Any], tuple[Range, Range]]] = {
    "barchart": _bar_ranges, "histogram": _histogram_ranges, "densityplot": _density_ranges,
}  # fmt: skip
"""What a panel must show, where that is not just its x and y."""
