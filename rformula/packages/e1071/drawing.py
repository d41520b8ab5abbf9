"""``plot`` of a support vector classifier."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, options, par_not_followed
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.surfaces import image_plot
from rformula.plots.legend import legend
from rformula.plots.primitives import points
from rformula.plots.scales import finite_range
from rformula.plots.scatter import scatter_plot
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import Call, Double, Function, List, RError, as_character
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import is_frame, take_rows, with_columns
from rformula.values.indexing.extraction import field
from rformula.values.language import symbols_in

_FINEST_GRID = 2000


@r_function("plot.svm", visibility="invisible", rename={
    "symbol_palette": "symbolPalette", "sv_symbol": "svSymbol", "data_symbol": "dataSymbol",
})  # fmt: skip
def plot_svm(
    ctx: Interpreter,
    x: List,
    data: List,
    formula: Call | None = None,
    fill: bool = True,
    grid: int = 50,
    slice: List | None = None,
    symbol_palette: Value = None,
    sv_symbol: Value = None,
    data_symbol: Value = None,
    *,
    dots: Dots,
    color_palette: Function | None = None,
) -> None:
    """The class regions in the plane of two variables; support vectors are crosses."""
    if numbers(field(x, "type"))[0] > 2:  # R draws nothing for a regression either
        return
    if not is_frame(data):
        raise RError("'data' must be a data frame")
    if not 2 <= grid <= _FINEST_GRID:
        raise RError(f"'grid' must be from 2 to {_FINEST_GRID}")
    response, *variables = dict.fromkeys(symbols_in(field(x, "terms")))
    if formula is None and len(variables) != 2:
        raise RError("missing formula.")
    up, across, *_ = [*symbols_in(formula), None, None] if formula else variables
    if up not in variables or across not in variables:
        raise RError("the formula must name two of the model's variables")
    sides = [numbers(field(data, str(name))) for name in (across, up)]
    canvas, levels = current_canvas(ctx), as_character(field(x, "levels")).to_list()
    pars = with_defaults(
        options(ctx, dots, framed=True), main="SVM classification plot", xlab=across, ylab=up
    )
    with canvas.restoring():
        if fill:
            par_not_followed(ctx, "mar")
            widest = max(canvas.text_width(level, canvas.par["ps"]) for level in levels)
            canvas.set_margins(5.1, 4.1, 4.1, 3 + widest / canvas.character[1])
            edges = [np.linspace(*finite_range(side), grid) for side in sides]
            plane = dict(zip((across, up), np.meshgrid(*edges, indexing="ij"), strict=True))
            classes = numbers(ctx.call("predict", x, _plane(ctx, data, plane, slice)))
            colours = pars.pop("col", None) or ctx.call(color_palette or "cm.colors", len(levels))
            colours = ctx.call("rep_len", colours, len(levels))
            pars |= {"col": colours, "breaks": np.arange(len(levels) + 1) + 0.5}
            image_plot(canvas, edges[0], edges[1], classes.reshape(grid, grid), **pars)
            corner = canvas.limits.right, canvas.limits.top
            legend(canvas, corner, levels, fill=colours, bty="n", xpd=True, x_intersp=0.5)
        else:
            scatter_plot(canvas, *sides, type="n", **pars)
        known = numbers(ctx.call("as.factor", field(data, response)))
        colours = ctx.call("[", symbol_palette or ctx.call("palette"), known)
        is_support = np.isin(np.arange(len(known)) + 1, numbers(field(x, "index")))
        for rows, symbol in ((~is_support, data_symbol or "o"), (is_support, sv_symbol or "x")):
            look = {"pch": symbol, "col": ctx.call("[", colours, rows), "xpd": True}
            points(canvas, sides[0][rows], sides[1][rows], **look)


def _plane(ctx: Interpreter, data: List, plane: dict[Any, Any], held: List | None) -> List:
    """New data in which the other variables are 0 or their first level, unless they are held."""
    count, columns = next(iter(plane.values())).size, {}
    for name, column in data.items():
        value = (held and held.get(name)) or (levels_of(column)[0] if is_factor(column) else 0.0)
        if is_factor(column):
            value = ctx.call("factor", value, levels_of(column))
        columns[name] = (
            Double(plane[name].ravel()) if name in plane else ctx.call("rep", value, count)
        )
    return with_columns(take_rows(data, np.zeros(count, int), renumber=True), columns)
