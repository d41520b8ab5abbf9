"""``crPlots``, ``scatterplotMatrix`` and ``ellipse``."""

from typing import Any

import numpy as np

from rformula.formula.frame import model_frame
from rformula.formula.terms import updated_terms
from rformula.models.linear.fit import LinearFit
from rformula.packages.stats.made_functions import made_function
from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    Array,
    Call,
    Character,
    Context,
    Double,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    from_array,
    unwrap,
)
from rformula.values.factors import is_factor
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field


def _trend_lines(ctx: Context, x: Array, y: Array, line: bool, smooth: bool, colour: str) -> None:
    if line and np.ptp(x):
        slope, intercept = np.polyfit(x, y, 1)
        ctx.call("abline", intercept, slope, col="blue", lwd=2, lty=1 + (colour != "blue"))
    if smooth:
        ctx.call(
            "lines", ctx.call("lowess", x, y), col=colour, lwd=2, lty=1 + 3 * (colour == "blue")
        )


@r_function("crPlot", visibility="invisible", lacks=["id", "order", "col.lines"])
def component_plot(
    ctx: Context,
    model: RValue,
    variable: str,
    *,
    dots: Dots,
    line: bool = True,
    smooth: bool = True,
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
    labels = {"xlab": variable, "ylab": f"Component+Residual({response})", **dots.named}
    if is_factor(term) or isinstance(term, Character):
        ctx.call("boxplot", ctx.call("split", partial, term), **labels)
    elif term.dim is not None:
        raise UnsupportedError(f"rformula's crPlot() does not draw a matrix term like {variable}")
    else:
        ctx.call("plot", term.bare(), partial, **labels)
        if grid:
            ctx.call("grid", lty=1)
        _trend_lines(ctx, as_double(term).data, partial, line, smooth, "magenta")
    return make_frame({variable: term, response: Double(partial)}, fit.frame.row_labels)


@r_function("crPlots", visibility="invisible", lacks=["ask"])
def component_plots(
    ctx: Context,
    model: RValue,
    terms: Call | None = None,
    layout: RValue | None = None,
    *,
    dots: Dots,
    main: str = "Component + Residual Plots",
) -> dict[str, RValue]:
    fit = unwrap(model, LinearFit)
    labels = updated_terms(fit.terms.formula, terms).labels if terms else fit.terms.labels
    shape = layout or ctx.call("n2mfrow", min(len(labels), 9))
    before = ctx.call("par", mfrow=shape, oma=[0, 0, 2, 0], mar=[4.5, 4.1, 1.1, 2.1])
    try:
        found = {label: ctx.call("crPlot", model, label, **dots.named) for label in labels}
        ctx.call("mtext", main, outer=True, cex=1.2)
    finally:
        ctx.call("par", before)
    return found


@r_function(
    "scatterplotMatrix",
    "spm",
    visibility="invisible",
    lacks=["groups", "by.groups", "id", "ellipse", "transform", "subset", "legend", "use"],
)
def scatterplot_matrix(
    ctx: Context,
    x: RValue,
    data: RValue | None = None,
    *,
    dots: Dots,
    smooth: bool = True,
    regLine: bool = True,
    diagonal: bool = True,
    var_labels: RValue | None = None,
    col: RValue | None = None,
) -> None:
    """Each pair of columns with a straight and a smooth line, and densities on the diagonal."""
    table = model_frame(ctx, x, data).table if isinstance(x, Call) else ctx.call("na.omit", x)

    def pair(ctx: Context, x: Double, y: Double, dots: Dots) -> None:
        ctx.call("points", x, y, **({"col": col or "blue"} | dots.named))
        _trend_lines(ctx, x.data, y.data, regLine, smooth, "blue")

    def density(ctx: Context, x: Double, dots: Dots) -> None:
        curve = ctx.call("density", x)
        across, up = (as_double(field(curve, name)).data for name in "xy")
        low, high = as_double(ctx.call("par", "usr")).data[2:]
        ctx.call("lines", across, low + 0.7 * (high - low) * up / up.max(), col="blue")

    panels: dict[str, Any] = {"panel": made_function("panel", pair), "labels": var_labels}
    panels |= {"diag.panel": made_function("panel", density)} if diagonal else {}
    ctx.call("pairs", table, **panels, **dots.named)


@r_function("ellipse", visibility="invisible", lacks=["log", "fill", "fill.alpha"])
def ellipse(
    ctx: Context,
    center: Double,
    shape: Double,
    radius: float,
    *,
    dots: Dots,
    center_pch: RValue | None = None,
    center_cex: float = 1.5,
    segments: int = 51,
    draw: bool = True,
    add: bool = True,
    col: RValue | None = None,
    lwd: float = 2,
) -> RValue:
    """The points at one Mahalanobis distance from a centre."""
    if len(center) != 2 or shape.dim != (2, 2):
        raise RError("center must be a vector of length 2, and shape a 2 by 2 matrix")
    order = np.argsort(-np.diag(shape.shaped()), kind="stable")
    root = as_double(ctx.call("chol", shape.shaped()[np.ix_(order, order)])).shaped()[:, order]
    angles = np.arange(segments + 1) * 2 * np.pi / segments
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    outline = from_array(center.data + radius * circle @ root, None, ["x", "y"])
    if draw:
        colour = col or "blue"
        ctx.call("lines" if add else "plot", outline, type="l", col=colour, lwd=lwd, **dots.named)
        if center_pch is None or as_double(center_pch).data.any():
            ctx.call("points", *center.data, pch=center_pch or 19, cex=center_cex, col=colour)
    return outline
