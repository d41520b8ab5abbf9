"""``crPlots``: each term's share of the fit plus the residuals."""

import numpy as np

from rformula.models.linear.fit import LinearFit
from rformula.models.linear.prediction import term_shares
from rformula.packages.car.panels import chosen_terms, draw_grid, followed, panels, trend_lines
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    r_function,
)
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Logical,
    RError,
    RValue,
    as_double,
    unwrap,
)
from rformula.values.factors import is_factor
from rformula.values.frames import make_frame

_LOOKS = ("id", "col.lines")


@r_function("crPlot", visibility="invisible", lacks=["order"], in_dots=_LOOKS)
def component_plot(
    ctx: Interpreter,
    model: RValue,
    variable: str,
    *,
    dots: Dots,
    line: RValue | None = None,
    smooth: RValue | None = None,
    grid: bool = True,
) -> RValue:
    """One term's share of the fit plus the residuals, against the term."""
    fit = unwrap(model, LinearFit)
    if any(len(term) > 1 for term in fit.terms.term_variables):
        raise RError("C+R plots not available for models with interactions.")
    if variable not in fit.terms.labels:
        raise RError(f"{variable} is not in the model.")
    place, response = fit.terms.labels.index(variable), fit.terms.variable_names[0]
    partial = as_double(ctx.call("residuals", model, type="partial")).shaped()[:, place]
    partial, term = partial[~np.isnan(partial)], fit.frame.columns[variable.strip("`")]
    labels = {
        "xlab": variable,
        "ylab": f"Component+Residual({response})",
        **followed(ctx, dots, _LOOKS),
    }
    if len(term) > len(partial):  # a basis is drawn against its share of the fit
        term = Double(term_shares(fit, fit.design()).values[:, place])
    if is_factor(term) or isinstance(term, Character | Logical):
        ctx.call("boxplot", ctx.call("split", partial, term), **labels)
        return NULL
    ctx.call("plot", term.bare(), partial, **labels)
    draw_grid(ctx, grid)
    trend_lines(ctx, as_double(term).data, partial, line, smooth, ("blue", "magenta"))
    return make_frame({variable: term, response: Double(partial)}, fit.frame.row_labels)


@r_function("crPlots", visibility="invisible")
def component_plots(
    ctx: Context,
    model: RValue,
    terms: RValue | None = None,
    layout: RValue | None = None,
    ask: bool = False,
    *,
    dots: Dots,
    main: str = "Component + Residual Plots",
) -> dict[str, RValue]:
    fit = unwrap(model, LinearFit)
    labels = chosen_terms(ctx, fit.terms, terms).labels
    del ask  # there is nobody to ask
    with panels(ctx, len(labels), layout):
        found = {label: ctx.call("crPlot", model, label, **dots.named) for label in labels}
        ctx.call("mtext", main, outer=True, cex=1.2)
    return {label: table for label, table in found.items() if table is not NULL}
