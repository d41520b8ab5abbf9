"""Plots of principal components."""

from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import (
    call_with,
    dimension_names,
    in_order,
    labels_along,
    numeric_matrix,
    options,
    written,
)
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.biplot import draw_biplot
from rformula.plots.scatter import scatter_plot
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import Interpreter, LazyDots, r_function
from rformula.values import Array, List, Number, Promise, RError, RValue, as_character
from rformula.values.indexing.extraction import field


@r_function("screeplot", visibility="invisible", in_dots=in_order("main"))
def scree_plot(
    ctx: Interpreter,
    x: Promise,
    npcs: int = 10,
    type: Literal["barplot", "lines"] = "barplot",
    *,
    dots: LazyDots,
) -> None:
    """The variances of the first components."""
    variances = ctx.call("head", ctx.call("^", field(x.force(), "sdev"), 2), npcs)
    usual = {"main": written(x), "ylab": "Variances"}
    if type == "barplot":
        call_with(ctx, "barplot", variances, dots=dots, **usual)
    else:
        at, pars = np.arange(len(variances)) + 1, options(ctx, dots, framed=True)
        pars = with_defaults(pars, type="b", frame_plot=False, **usual)
        ticks = {"at": at, "labels": variances.attr("names") or True}
        scatter_plot(current_canvas(ctx), at, variances, x_axis=ticks, **pars)


@r_function("plot.prcomp", "plot.princomp", visibility="invisible", in_dots=in_order("main"))
def plot_components(ctx: Interpreter, x: Promise, dots: LazyDots) -> None:
    call_with(ctx, "screeplot", x, dots=dots)


def _draw_biplot(
    ctx: Interpreter, tables: list[Any], spots: list[Array], picked: Any, dots: LazyDots
) -> None:
    titles = as_character(dimension_names(tables[0], 1)).data
    usual = dict(zip(("xlab", "ylab"), titles[picked] if len(titles) else (), strict=False))
    usual |= {"xlabs": labels_along(tables[0], 0), "ylabs": labels_along(tables[1], 0)}
    pars = with_defaults(options(ctx, dots, draw_biplot, framed=True, noted=["srt"]), **usual)
    draw_biplot(current_canvas(ctx), *spots, **pars)


@r_function(
    "biplot",
    generic=True,
    visibility="invisible",
    in_dots=in_order("var.axes col cex xlabs ylabs expand xlim ylim arrow.len main sub xlab ylab"),
)
def biplot(ctx: Interpreter, x: RValue, y: RValue, dots: LazyDots) -> None:
    """Two matrices of two columns: points, and arrows."""
    if not all(isinstance(side, Number) and (side.dim or ())[1:] == (2,) for side in (x, y)):
        raise RError("'x' and 'y' must be matrices of two columns")
    _draw_biplot(ctx, [x, y], [numeric_matrix(ctx, side) for side in (x, y)], [0, 1], dots)


@r_function("biplot.prcomp", "biplot.princomp", visibility="invisible")
def biplot_components(
    ctx: Interpreter,
    x: List,
    choices: list[int] | None = None,
    scale: float = 1,
    pc_biplot: bool = False,
    *,
    dots: LazyDots,
) -> None:
    """The rows and the variables on two principal components."""
    tables: Any = [x.get("x") or x.get("scores"), x.get("rotation") or x.get("loadings")]
    if not all(isinstance(table, Number) and len(table.dim or ()) == 2 for table in tables):
        raise RError("the object has no scores and loadings")
    scores, loadings = (numeric_matrix(ctx, table) for table in tables)
    picked, spreads = np.subtract(choices or (1, 2), 1), numbers(field(x, "sdev"))
    if len(picked) != 2:
        raise RError("length of choices must be 2")
    if picked.min() < 0 or picked.max() >= min(scores.shape[1], loadings.shape[1], len(spreads)):
        raise RError("subscript out of bounds")
    if not 0 <= scale <= 1:
        ctx.warn("'scale' is outside [0, 1]")
    stretch = (spreads[picked] * len(scores) ** 0.5) ** scale / len(scores) ** (0.5 * pc_biplot)
    _draw_biplot(
        ctx, tables, [scores[:, picked] / stretch, loadings[:, picked] * stretch], picked, dots
    )
