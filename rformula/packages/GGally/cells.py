"""The plots in the cells of ggpairs. Each takes the data and a mapping with x, and mostly y."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np

from rformula.packages.ggplot2.assembly import own_layer
from rformula.packages.ggplot2.objects import frame_of, mappings_of, plot_object
from rformula.packages.graphics.notes import not_followed
from rformula.plots.ggplot.build import Built
from rformula.plots.ggplot.mappings import evaluate
from rformula.plots.ggplot.spec import Facet, Plot
from rformula.plots.ggplot.table import Table, flipped, is_discrete, r_column, size
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.values import Context, List, RError, RValue, as_double, as_list, unwrap
from rformula.values.factors import as_factor, codes_of, levels_of, make_factor

_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
_SLOT = 0.9
_TEXT_DETAILS = (
    "display_grid", "title_args", "group_args", "justify_labels", "align_percent", "na.rm", "use",
    "alignPercent", "displayGrid",
)  # fmt: skip


def _start(ctx: Context, data: RValue, mapping: RValue, axes: str, *, fills: bool = False) -> Plot:
    """With ``fills``, what colours points fills boxes and bars."""
    mappings = dict(mappings_of(mapping))
    if not set(axes) <= set(mappings):
        raise RError(f"`mapping` must have {' and '.join(axes)}.")
    if fills and "colour" in mappings:
        mappings.setdefault("fill", mappings.pop("colour"))
    return Plot(frame_of(ctx, data), mappings)


def _values(ctx: Context, plot: Plot, name: str) -> RValue:
    return evaluate(ctx, plot.mappings[name], dict(plot.data.items()) if plot.data else {})


def _with(ctx: Context, plot: Plot, *parts: RValue) -> RValue:
    return ctx.call("+.gg", plot_object(plot), List.of(parts))


def _styled(ctx: Context, function: str, dots: Dots, **own: Any) -> RValue:
    dots.refuse(function, list(dots.named))
    return ctx.call(function, **own | dots.named)


@r_function(
    "ggally_points", "ggally_density", "ggally_box", "ggally_box_no_facet", "ggally_dot",
    "ggally_dot_no_facet",
)  # fmt: skip
def one_geom(ctx: Context, site: CallSite, data: RValue, mapping: RValue, dots: Dots) -> RValue:
    """Points, contours of density, boxes, or points spread within their categories."""
    kind = site.name.split("_")[1]
    plot, own = _start(ctx, data, mapping, "xy", fills=kind == "box"), {}
    if kind == "dot":
        own = {"height" if is_discrete(_values(ctx, plot, "x")) else "width": 0}
    geom = {"points": "point", "density": "density_2d", "box": "boxplot", "dot": "jitter"}[kind]
    return _with(ctx, plot, _styled(ctx, f"geom_{geom}", dots, **own))


@r_function("ggally_smooth", "ggally_smooth_lm", "ggally_smooth_loess", lacks=("shrink",))
def smooth(
    ctx: Context,
    site: CallSite,
    data: RValue,
    mapping: RValue,
    dots: Dots,
    *,
    method: RValue | None = None,
    formula: RValue | None = None,
    se: bool = True,
) -> RValue:
    """Points with a fitted line."""
    plot = _start(ctx, data, mapping, "xy")
    fit = {"method": method or ("loess" if "loess" in site.name else "lm"), "se": se}
    fit |= {"formula": formula or "y ~ x"} | ({} if "colour" in plot.mappings else {"col": "black"})
    return _with(ctx, plot, _styled(ctx, "geom_point", dots), ctx.call("geom_smooth", **fit))


@r_function("ggally_densityDiag", "ggally_barDiag", lacks=("rescale",))
def distribution(ctx: Context, site: CallSite, data: RValue, mapping: RValue, dots: Dots) -> RValue:
    """The density, histogram or bars of one variable."""
    plot = _start(ctx, data, mapping, "x", fills=True)
    geom = "bar" if is_discrete(_values(ctx, plot, "x")) else "histogram"
    geom = "density" if "density" in site.name else geom
    return _with(ctx, plot, _styled(ctx, f"geom_{geom}", dots))


@r_function("ggally_blank", "ggally_blankDiag")
def blank(ctx: Context, dots: Dots) -> RValue:
    del dots  # nothing is drawn
    return _with(ctx, Plot())


def _rectangles(ctx: Context, plot: Plot, boxes: Table, looks: Table) -> RValue:
    """On the axes that the plot's own variables would have."""
    fixed = {name: r_column(looks[name]) for name in ("fill", "colour", "alpha")}
    columns = {name: r_column(edge) for name, edge in boxes.items()}
    return _with(ctx, plot, ctx.call("geom_blank"), own_layer(ctx, "geom_rect", columns, **fixed))


def _counted(ctx: Context, plot: Plot, along: str, layer: RValue) -> tuple[Table, Any]:
    """A layer's stacked bars along one axis, for each level of the other, and that one's place."""
    across = "y" if along == "x" else "x"
    looks = {name: x for name, x in plot.mappings.items() if name not in ("x", "y")}
    counting = replace(
        plot,
        mappings=looks | {"x": plot.mappings[along]},
        facet=Facet("wrap", columns={"level": plot.mappings[across]}),
    )
    table = Built(ctx, unwrap(_with(ctx, counting, layer), Plot)).layers[0].table
    return table, table.get("PANEL", 0) + 1


@r_function("ggally_facethist", "ggally_facetbar")
def bars_by_level(ctx: Context, data: RValue, mapping: RValue, dots: Dots) -> RValue:
    """A histogram or bars of one variable for each level of the other."""
    plot = _start(ctx, data, mapping, "xy", fills=True)
    along = "x" if is_discrete(_values(ctx, plot, "y")) else "y"
    geom = "geom_bar" if is_discrete(_values(ctx, plot, along)) else "geom_histogram"
    bars, places = _counted(ctx, plot, along, _styled(ctx, geom, dots))
    if not size(bars):
        return _with(ctx, plot)
    heights = {
        end: places + _SLOT * (bars[end] / bars["ymax"].max() - 0.5) for end in ("ymin", "ymax")
    }
    boxes = {end: bars[end] for end in ("xmin", "xmax")} | heights
    return _rectangles(ctx, plot, flipped(boxes, along == "y"), bars)


@r_function("ggally_count")
def counts(ctx: Context, data: RValue, mapping: RValue, dots: Dots) -> RValue:
    """A rectangle for each pair of levels, whose area follows their count."""
    plot = _start(ctx, data, mapping, "xy", fills=True)
    bars, places = _counted(ctx, plot, "x", _styled(ctx, "geom_bar", dots))
    if not size(bars):
        return _with(ctx, plot)
    pairs = np.unique(np.c_[bars["x"], places], axis=0, return_inverse=True)[1].ravel()
    totals = np.bincount(pairs, bars["count"])[pairs]
    sides = _SLOT * np.sqrt(totals / totals.max())
    boxes = {"xmin": bars["x"] - sides / 2, "xmax": bars["x"] + sides / 2}
    boxes |= {end: places + sides * (bars[end] / totals - 0.5) for end in ("ymin", "ymax")}
    return _rectangles(ctx, plot, boxes, bars)


@r_function("ggally_cor", snake_case=True, in_dots=_TEXT_DETAILS)
def correlations(
    ctx: Interpreter,
    data: RValue,
    mapping: RValue,
    dots: Dots,
    *,
    stars: bool = True,
    method: Literal["pearson", "kendall", "spearman"] = "pearson",
    digits: int = 3,
    title: str = "Corr",
) -> RValue:
    """The correlation as text, overall and for each colour."""
    not_followed(ctx, **{name: dots.named.get(name) for name in _TEXT_DETAILS})
    kept = [item for item in dots.items() if item[0] not in _TEXT_DETAILS]
    dots = Dots([value for _, value in kept], tuple(name for name, _ in kept))
    plot = _start(ctx, data, mapping, "xy")
    x, y = (as_double(_values(ctx, plot, axis)).data for axis in "xy")

    def text(rows: Any) -> str:
        rows = rows & np.isfinite(x + y)
        if rows.sum() < 3 or not np.ptp(x[rows]) * np.ptp(y[rows]):
            return "NA"
        test = dict(as_list(ctx.call("cor.test", x[rows], y[rows], method=method)).items())
        estimate, chance = (as_double(test[name]).data[0] for name in ("estimate", "p.value"))
        marks = next((marks for level, marks in _STARS if chance < level), "")
        return f"{estimate:.{min(max(digits, 0), 15)}f}{marks * stars}"

    colour = _values(ctx, plot, "colour") if "colour" in plot.mappings else None
    if colour is not None and not is_discrete(colour):
        raise RError("`mapping` color column must be categorical, not numeric")
    groups = as_factor(colour) if colour and len(colour) == len(x) else None
    levels = levels_of(groups) if groups else []
    heights = np.linspace(1, 0, 2 * len(levels) + 3)[1::2]
    overall = {
        "x": 0.5,
        "y": heights[0],
        "label": f"{title}:{' ' if levels else chr(10)}{text(True)}",
    }
    look = {} if "color" in dots.named else {"colour": "grey50"}
    layers = [_styled(ctx, "annotate", dots, geom="text", **overall, **look)]
    if groups and levels:
        lines = [f"{level}: {text(codes_of(groups) == n)}" for n, level in enumerate(levels)]
        columns = {
            "y": heights[1:],
            "label": lines,
            "colour": make_factor(np.arange(len(lines)), levels),
        }
        sizes = {name: value for name, value in dots.named.items() if name[:3] != "col"}
        layers.append(own_layer(ctx, "geom_text", columns, x=0.5, **sizes))
    bare = [ctx.call(f"scale_{axis}_continuous", breaks=None, limits=[0, 1]) for axis in "xy"]
    return _with(ctx, Plot(), *layers, *bare)
