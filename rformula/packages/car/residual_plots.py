"""``crPlots``, ``scatterplot``, ``scatterplotMatrix`` and ``ellipse``."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from rformula.formula.frame import model_frame
from rformula.formula.language import as_formula, make_formula, response_of
from rformula.formula.terms import updated_terms
from rformula.models.linear.fit import LinearFit
from rformula.packages.stats.made_functions import made_function
from rformula.runtime.binding import Dots, Unsupported, r_function, unsupported_argument
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Call,
    Character,
    Context,
    Double,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    from_array,
    unwrap,
)
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field

_COLOURS = ("blue", "magenta", "cyan", "orange", "gray", "green3", "red")


def draw_grid(ctx: Context, is_wanted: bool) -> None:
    if is_wanted:
        ctx.call("grid", lty=1)


def trend_lines(
    ctx: Context,
    x: Array,
    y: Array,
    line: bool,
    smooth: bool,
    colours: tuple[Any, Any] = ("blue", "blue"),
) -> None:
    """The least-squares line and a smooth one. The first is solid if they share a colour."""
    is_alike = colours[0] == colours[1]
    if line and len(x) and np.ptp(x):
        slope, intercept = np.polyfit(x, y, 1)
        ctx.call("abline", intercept, slope, col=colours[0], lwd=2, lty=1 if is_alike else 2)
    if smooth and len(x):
        ctx.call("lines", ctx.call("lowess", x, y), col=colours[1], lwd=2, lty=4 if is_alike else 1)


@contextmanager
def panels(ctx: Context, count: int, layout: RValue | None) -> Iterator[None]:
    shape = layout or ctx.call("n2mfrow", min(max(count, 1), 9))
    before = ctx.call("par", mfrow=shape, oma=[0, 0, 2, 0], mar=[4.5, 4.1, 1.1, 2.1])
    try:
        yield
    finally:
        ctx.call("par", before)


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
        draw_grid(ctx, grid)
        trend_lines(ctx, as_double(term).data, partial, line, smooth, ("blue", "magenta"))
    return make_frame({variable: term, response: Double(partial)}, fit.frame.row_labels)


@r_function("crPlots", visibility="invisible")
def component_plots(
    ctx: Context,
    model: RValue,
    terms: Call | None = None,
    layout: RValue | None = None,
    ask: bool = False,
    *,
    dots: Dots,
    main: str = "Component + Residual Plots",
) -> dict[str, RValue]:
    fit = unwrap(model, LinearFit)
    labels = updated_terms(fit.terms.formula, terms).labels if terms else fit.terms.labels
    del ask  # there is nobody to ask
    with panels(ctx, len(labels), layout):
        found = {label: ctx.call("crPlot", model, label, **dots.named) for label in labels}
        ctx.call("mtext", main, outer=True, cex=1.2)
    return found


@r_function(
    "scatterplot",
    visibility="invisible",
    lacks=["id", "ellipse", "groups", "by.groups", "jitter", "subset", "reset.par", "log"],
)
def scatterplot(
    ctx: Context,
    x: Promise,
    y: Promise | None = None,
    *,
    dots: Dots,
    data: RValue | None = None,
    regLine: bool = True,
    smooth: bool = True,
    grid: bool = True,
    legend: bool = True,
    boxplots: RValue | None = None,
    col: Vector | None = None,
) -> None:
    """Points with a straight and a smooth line, for each group in ``y ~ x | group``."""
    if boxplots is not None and as_character(boxplots).to_list() not in ([""], ["FALSE"]):
        raise unsupported_argument("scatterplot", "boxplots")
    if isinstance(x.force(), Call):
        formula = as_formula(x.force(), ctx.global_env)
        right = formula.args[-1]
        if isinstance(right, Call) and right.name == "|":
            right = Call.to("+", *right.args)
        formula = make_formula(response_of(formula), right, formula.attr(".Environment"))
        columns = model_frame(ctx, formula, y.force() if y else data).table.items()
    else:
        columns = [(deparse_line(each.expr), each.force()) for each in (y, x) if each]
    if len(columns) not in (2, 3) or len({len(values) for _, values in columns}) > 1:
        raise RError("scatterplot needs x and y of one length, or a formula y ~ x | group")
    (ylab, response), (xlab, term), *grouping = columns
    labels = {"xlab": xlab, "ylab": ylab, **dots.named}
    if is_factor(term):
        ctx.call("boxplot", ctx.call("split", response, term), **labels)
        return
    across, up = as_double(term).data, as_double(response).data
    groups = as_factor(grouping[0][1] if grouping else Double(np.ones(len(up))))
    names = levels_of(groups)
    colours = np.resize(np.array(col.to_list() if col else _COLOURS, object), len(names)).tolist()
    shapes = np.resize(
        as_double(dots.named["pch"]).data if "pch" in labels else np.arange(1, 26), len(names)
    )
    ctx.call("plot", across, up, **{**labels, "type": "n"})
    draw_grid(ctx, grid)
    for code, (colour, shape) in enumerate(zip(colours, shapes, strict=True)):
        rows = (codes_of(groups) == code) & np.isfinite(across + up)
        ctx.call("points", across[rows], up[rows], col=colour, pch=shape, cex=labels.get("cex", 1))
        trend_lines(ctx, across[rows], up[rows], regLine, smooth, (colour, colour))
    if grouping and legend:
        corner = ctx.call("grconvertX", 0, "npc"), ctx.call("grconvertY", 1.01, "npc")
        above = {"yjust": 0, "horiz": True, "xpd": True, "cex": 0.8, "title": grouping[0][0]}
        ctx.call("legend", *corner, names, col=colours, pch=shapes, **above)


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
        trend_lines(ctx, x.data, y.data, regLine, smooth)

    def density(ctx: Context, x: Double, dots: Dots) -> None:
        curve = ctx.call("density", x)
        across, up = (as_double(field(curve, name)).data for name in "xy")
        low, high = as_double(ctx.call("par", "usr")).data[2:]
        ctx.call("lines", across, low + 0.7 * (high - low) * up / up.max(), col="blue")

    drawers: dict[str, Any] = {"panel": made_function("panel", pair), "labels": var_labels}
    drawers |= {"diag.panel": made_function("panel", density)} if diagonal else {}
    ctx.call("pairs", table, **drawers, **dots.named)


@r_function("ellipse", visibility="invisible")
def ellipse(
    ctx: Context,
    center: Double,
    shape: Double,
    radius: float,
    log: Unsupported = None,
    center_pch: RValue | None = None,
    center_cex: float = 1.5,
    segments: int = 51,
    draw: bool = True,
    add: bool = True,
    xlab: str = "",
    ylab: str = "",
    col: RValue | None = None,
    lwd: float = 2,
    fill: Unsupported = None,
    fill_alpha: Unsupported = None,
    grid: bool = True,
    *,
    dots: Dots,
) -> RValue:
    """The points at one Mahalanobis distance from a centre."""
    if len(center) != 2 or shape.dim != (2, 2):
        raise RError("center must be a vector of length 2, and shape a 2 by 2 matrix")
    order = np.argsort(-np.diag(shape.shaped()), kind="stable")
    root = as_double(ctx.call("chol", shape.shaped()[np.ix_(order, order)])).shaped()[:, order]
    angles = np.arange(segments + 1) * 2 * np.pi / segments
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    outline = from_array(center.data + radius * circle @ root, None, ["x", "y"])
    if not draw:
        dots.pass_over(ctx)
    else:
        colour = col or "blue"
        if not add:
            ctx.call("plot", outline, type="n", xlab=xlab, ylab=ylab, **dots.named)
            draw_grid(ctx, grid)
        ctx.call("lines", outline, col=colour, lwd=lwd, **dots.named)
        if center_pch is None or as_double(center_pch).data.any():
            ctx.call("points", *center.data, pch=center_pch or 19, cex=center_cex, col=colour)
    return outline
