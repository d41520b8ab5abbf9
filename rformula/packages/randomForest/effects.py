"""``partialPlot`` and ``MDSplot``."""

from typing import Any

import numpy as np

from rformula.models.random_forest.fit import ForestFit
from rformula.packages.graphics.arguments import call_with, in_order, written
from rformula.plots.style import numbers
from rformula.runtime.binding import Dots, Interpreter, Unsupported, r_function
from rformula.runtime.conversion import first_of
from rformula.values import (
    Double,
    List,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
)
from rformula.values.factors import is_factor, levels_of, make_factor
from rformula.values.frames import row_count, with_columns
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import mean
from rformula.values.sequences import spaced

_MOST_POINTS, _FINEST = 51, 10_000
_LEAST_SHARE = float(np.finfo(float).eps)


@r_function("partialPlot", visibility="invisible", in_dots=in_order("xlab ylab main"))
def partial_plot(
    ctx: Interpreter,
    x: ForestFit,
    pred_data: Vector,
    x_var: Promise,
    which_class: str | None = None,
    w: Unsupported = None,
    plot: bool = True,
    add: bool = False,
    n_pt: int | None = None,
    rug: bool = True,
    *,
    dots: Dots,
) -> Any:
    """The mean prediction, or a class's centred log vote, at each value of one variable."""
    table: Any = ctx.call("as.data.frame", pred_data)
    chosen = as_character(x_var.expr) if isinstance(x_var.expr, Symbol) else x_var.force()
    chosen = ctx.call("[", table.names, chosen) if isinstance(chosen, Number) else chosen
    name = first_of(as_character(chosen), "x.var")
    column, count, classes = table.get(name), row_count(table), x.class_levels
    if column is None:
        raise RError("undefined columns selected")
    if not count or (n_pt is not None and not 0 < n_pt <= _FINEST):
        raise RError(
            "no rows in 'pred.data'" if not count else f"'n.pt' must be from 1 to {_FINEST}"
        )
    if classes and which_class is not None and which_class not in classes:
        if len(starting := [label for label in classes if label.startswith(which_class)]) != 1:
            raise RError(f"{which_class} is not one of the class labels.")
        which_class = starting[0]

    def effect(values: RValue) -> float:
        data = with_columns(table, dict(table.items()) | {name: values})
        if not classes:
            return float(mean(numbers(x.predict(ctx, data))))
        shares = x.probabilities(ctx, data)
        logs = np.log(np.where(shares > 0, shares, _LEAST_SHARE))
        return float(mean(logs[:, classes.index(which_class or classes[0])] - logs.mean(axis=1)))

    if not plot:
        dots.pass_over(ctx)
    usual = {"xlab": written(x_var), "ylab": "", "main": f"Partial Dependence on {written(x_var)}"}
    if is_factor(column):
        levels, is_ordered = levels_of(column), column.inherits("ordered")
        codes = [np.full(count, code) for code in range(len(levels))]
        effects = [effect(make_factor(each, levels, ordered=is_ordered)) for each in codes]
        if plot and add:
            call_with(
                ctx, "points", np.arange(len(levels)) + 1, effects, dots=dots, type="h", lwd=2
            )
        elif plot:
            call_with(ctx, "barplot", Double.of(effects, levels), dots=dots, col="blue", **usual)
        return {"x": levels, "y": effects}
    values = numbers(column)
    if np.isnan(values).any():
        raise RError("'from' must be a finite number", hint=f"'{name}' has missing values.")
    places = spaced(values.min(), values.max(), n_pt or min(len(np.unique(values)), _MOST_POINTS))
    effects = [effect(Double(np.full(count, place))) for place in places]
    if plot:
        call_with(ctx, "lines" if add else "plot", places, effects, dots=dots, type="l", **usual)
        if rug:
            ctx.call("rug", np.quantile(values, np.arange(1, 10) / 10))
    return {"x": places, "y": effects}


@r_function("MDSplot", visibility="invisible")
def proximity_plot(
    ctx: Interpreter,
    rf: List,
    fac: RValue,
    k: int = 2,
    palette: RValue | None = None,
    pch: RValue | None = None,
    *,
    dots: Dots,
) -> RValue:
    """The rows, placed by classical scaling of the forest's proximities."""
    if not len(proximity := field(rf, "proximity")):
        raise RError("the forest does not contain a proximity matrix")
    scaling = ctx.call("cmdscale", ctx.call("-", 1.0, proximity), eig=True, k=k)
    places = ctx.call("colnames<-", field(scaling, "points"), [f"Dim {d + 1}" for d in range(k)])
    palette = palette or ctx.call("brewer.pal", min(max(len(levels_of(fac)), 3), 9), "Set1")
    colours = ctx.call("[", palette, numbers(fac))
    call_with(ctx, "plot" if k <= 2 else "pairs", places, dots=dots, col=colours, pch=pch or 20)
    return ctx.call("[[<-", scaling, "points", places)
