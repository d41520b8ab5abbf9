"""``barplot``, ``pie``, ``mosaicplot`` and ``spineplot``."""

from typing import Any

import numpy as np

from rformula.packages.graphics.annotations import legend_place
from rformula.packages.graphics.arguments import (
    NAMES_OF_X,
    Value,
    call_with,
    dimension_names,
    in_order,
    is_true,
    keywords,
    labels_along,
    matched,
    names_of,
    numeric_matrix,
    options,
    present,
    written,
)
from rformula.packages.graphics.coordinates import formula_frame
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.bars import bar_middles, bar_plot, pie_chart
from rformula.plots.charts.mosaics import mosaic_plot, spine_plot
from rformula.plots.legend import legend
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, r_function
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    to_value,
)
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import is_frame
from rformula.values.indexing.extraction import field

_MOST_SPINES = 10_000
_SPINES = in_order("tol.ylab off ylevels col main xlab ylab xaxlabels yaxlabels xlim ylim axes")
_BARS = in_order(
    "horiz density angle col border main sub xlab ylab xlim ylim xpd log axes axisnames cex.axis "
    "cex.names ... axis.lty offset add ann"
)


@r_function("barplot", generic=True, visibility="keep", in_dots=_BARS)
def barplot(
    ctx: Interpreter,
    height: RValue,
    width: Value = None,
    space: Value = None,
    names_arg: Value = None,
    legend_text: Value = None,
    beside: bool = False,
    *,
    dots: LazyDots,
    inside: Value = None,
    plot: bool = True,
    args_legend: List | None = None,
) -> Array:
    """Draw bars, and give the places of their middles."""
    if inside is not None:
        ctx.warn("argument 'inside' is not used (yet)")
    dim = height.dim if isinstance(height, Vector) else None
    if is_frame(height) or is_factor(height) or len(dim or ()) > 2 or height is NULL:
        raise RError("'height' must be a vector or a matrix")
    if not isinstance(height, Number):
        raise RError("non-numeric argument to binary operator")
    is_vector = len(dim or ()) < 2
    heights = numbers(height).reshape((len(height), 1) if is_vector else dim or (), order="F")
    gaps = space or (0.2 if is_vector else None)
    middles, widths = bar_middles(heights.shape, beside := beside or is_vector, width or 1, gaps)
    if plot:
        names = names_arg or (names_of(height) if is_vector else dimension_names(height, 1))
        if isinstance(legend_text, Logical):
            rows = names_of(height) if is_vector else dimension_names(height, 0)
            legend_text = rows if is_true(legend_text) else None
        pars = options(ctx, dots, bar_plot, framed=True)
        pars = with_defaults(
            pars, col="grey" if is_vector else ctx.call("gray.colors", len(heights))
        )
        key = _legend_options(ctx, args_legend) if args_legend else None
        bar_plot(
            current_canvas(ctx), heights, middles, widths, beside, names, legend_text, key, **pars
        )
    ctx.visible = not plot
    return middles.reshape(heights.shape, order="F") if beside else middles


def _legend_options(ctx: Interpreter, given: List) -> dict[str, Any]:
    named = dict(given.items())
    x, y, entries = (named.pop(name, None) for name in ("x", "y", "legend"))
    x = x or named.pop("", None)
    own = keywords(ctx, named, legend)
    return own | present(place=x and legend_place(ctx, x, y), entries=entries)


@r_function("barplot.formula", visibility="keep", in_dots=in_order("horiz xlab ylab"))
def barplot_formula(
    ctx: Interpreter,
    site: CallSite,
    formula: RValue,
    data: Value = None,
    subset: Promise | None = None,
    na_action: Value = None,
    *,
    dots: Dots,
) -> RValue:
    """A bar for each level of one or two factors."""
    frame = formula_frame(ctx, site, formula, data, subset, na_action)
    (response, values), *factors = frame.columns.items()
    if frame.response is None or len(factors) not in (1, 2):
        raise RError("formula must specify one or two categorical variables")
    by = List.of([column for _, column in factors])
    if (numbers(ctx.call("table", by)) > 1).any():
        raise RError("duplicated categorical values - try another formula or subset")
    labels = (factors[-1][0], response)[
        :: -1 if is_true(matched(ctx, dots).named.get("horiz")) else 1
    ]
    if values.attr("dim") is not None and len(factors) == 1:  # cbind(y1, y2) ~ x
        columns = [ctx.call("tapply", y, by, "sum") for y in numeric_matrix(ctx, values).T]
        heights = ctx.call("rbind", **dict(zip(labels_along(values, 1), columns, strict=True)))
    else:
        heights = ctx.call("tapply", values, by, "sum")
    return call_with(ctx, "barplot", heights, dots=dots, xlab=labels[0], ylab=labels[1])


@r_function(
    "pie", visibility="invisible",
    in_dots=in_order("edges radius clockwise init.angle density angle col border lty main"),
)  # fmt: skip
def pie(ctx: Interpreter, x: RValue, labels: RValue = NAMES_OF_X, *, dots: LazyDots) -> None:
    if not isinstance(x, Number) or is_factor(x) or not ((sizes := numbers(x)) >= 0).all():
        raise RError("'x' values must be positive.")
    names = names_of(x) if labels is NAMES_OF_X else labels
    pars = options(ctx, dots, pie_chart, framed=True, noted=["log"])
    pie_chart(current_canvas(ctx), sizes, names if len(names) else np.arange(len(x)) + 1, **pars)


@r_function(
    "mosaicplot",
    generic=True,
    visibility="invisible",
    lacks=["margin", "type"],
    in_dots=in_order("main sub xlab ylab sort off dir color shade margin cex.axis las border"),
)
def mosaicplot(ctx: Interpreter, x: Promise, *, dots: LazyDots) -> None:
    """Draw a table as tiles whose areas are its counts."""
    table: Any = ctx.call("data.matrix", x.force()) if is_frame(x.force()) else x.force()
    if not isinstance(table, Number) or not len(table):
        raise RError("'x' must not have 0 dimensionality")
    table = ctx.call("as.array", table)
    counts = numbers(table).reshape(table.dim, order="F")
    if np.isnan(counts).any():
        raise RError("missing values in contingency table")
    levels = [labels_along(table, k) for k in range(counts.ndim)]
    variables = as_character(names_of(table.attr("dimnames") or NULL)).to_list()
    pars: dict[str, Any] = {"main": written(x)} | options(ctx, dots, mosaic_plot, framed=True)
    mosaic_plot(current_canvas(ctx), counts, levels, variables, **pars)


@r_function("mosaicplot.formula", visibility="invisible", in_dots=in_order("... main"))
def mosaic_formula(
    ctx: Interpreter,
    site: CallSite,
    formula: Call,
    data: Promise | None = None,
    *,
    dots: LazyDots,
    subset: Promise | None = None,
    na_action: Value = None,
) -> None:
    source = data.force() if data else None
    if source is not None and source.inherits("table"):
        names: Any = ctx.call("all.vars", formula)
        table = source if "." in names.to_list() else ctx.call("margin.table", source, names)
    else:
        table = ctx.call(
            "table", formula_frame(ctx, site, formula, source, subset, na_action).table
        )
    call_with(ctx, "mosaicplot", table, dots=dots, main=written(data) if data else "NULL")


@r_function(
    "spineplot",
    generic=True,
    visibility="invisible",
    lacks=["weights"],
    in_dots=_SPINES,
)
def spineplot(
    ctx: Interpreter, x: Promise, y: Promise | None = None, breaks: Value = None, *, dots: LazyDots
) -> RValue:
    """The shares of a factor's levels in each group or bin of x."""
    groups, pars = x.force(), options(ctx, dots, spine_plot, framed=True)
    table: Any = groups
    if y is not None:
        if not is_factor(y.force()):
            raise RError("dependent variable should be a factor")
        if not is_factor(groups):
            how = dict(breaks.items()) if isinstance(breaks, List) else present(breaks=breaks)
            across = field(ctx.call("hist", groups, **how, plot=False), "breaks")
            if len(across) > _MOST_SPINES:
                raise UnsupportedError(
                    f"rformula's spineplot() takes at most {_MOST_SPINES} breaks"
                )
            groups = ctx.call("cut", groups, across, **{"include.lowest": True})
        else:
            across = to_value(levels_of(groups))
        pars = with_defaults(pars, xlab=written(x), ylab=written(y))
        names = [as_character(to_value(pars[label])).data[0] for label in ("xlab", "ylab")]
        table = ctx.call("table", groups, y.force(), dnn=names)
    elif len(table.attr("dim") or ()) != 2:
        raise RError("a 2-way table has to be specified")
    else:
        variables = as_character(names_of(table.attr("dimnames") or NULL)).to_list()
        pars = with_defaults(pars, **dict(zip(("xlab", "ylab"), variables, strict=False)))
        across = to_value(labels_along(table, 0))
    if not isinstance(table, Number) or not numbers(table).sum() > 0:
        raise RError("the table must hold counts")
    counts, levels = table.shaped(), labels_along(table, 1)
    if y is not None and "ylevels" in pars:  # which also order the table that is given back
        named = Character.of(levels, levels)
        table = ctx.call("[", table, True, ctx.call("[", named, pars["ylevels"]), drop=False)
    spine_plot(current_canvas(ctx), counts, across, levels, **pars)
    return to_value(table)


@r_function(
    "spineplot.formula",
    visibility="invisible",
    in_dots=("breaks", *_SPINES),
    lacks=["weights", "drop.unused.levels"],
)
def spine_formula(
    ctx: Interpreter,
    site: CallSite,
    formula: RValue,
    data: Value = None,
    *,
    dots: LazyDots,
    subset: Promise | None = None,
) -> RValue:
    frame = formula_frame(ctx, site, formula, data, subset, None)
    if frame.response is None or len(frame.columns) != 2:
        raise RError("'formula' should specify exactly two variables")
    (ylab, y), (xlab, x) = frame.columns.items()
    return call_with(ctx, "spineplot", x, y, dots=dots, xlab=xlab, ylab=ylab)
