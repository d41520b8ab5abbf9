"""``avPlots`` and ``avPlot``: the response against a regressor, both adjusted for the others."""

from typing import Any

import numpy as np

from rformula.formula.language import as_formula
from rformula.formula.terms_object import terms_of
from rformula.models.glm.fit import GlmFit
from rformula.packages.car.panels import chosen_terms, panels, settings
from rformula.packages.graphics.arguments import Value, call_with, in_order, labels_along, options
from rformula.plots.axes import grid as draw_grid
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.diagnostics import label_points
from rformula.plots.margins import title
from rformula.plots.primitives import abline, points
from rformula.plots.scales import finite_range
from rformula.plots.scatter import plot_frame
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import Dots, Interpreter, r_function, unsupported_argument
from rformula.values import NULL, RError, RValue, as_character, from_array, unwrap
from rformula.values.indexing.extraction import field


def _design(ctx: Interpreter, model: RValue) -> Any:
    if not model.inherits("lm") or model.inherits("mlm"):
        raise unsupported_argument(
            ctx.site.name, "model", "anything but an lm or glm of one response"
        )
    return ctx.call("model.matrix", model)


@r_function(
    "avPlot", visibility="invisible", lacks=["pt.wts", "ellipse", "marginal.scale", "type"],
    in_dots=in_order("... col xlab ylab pch lwd cex main"),
)  # fmt: skip
def added_variable_plot(
    ctx: Interpreter,
    model: RValue,
    variable: str,
    id: Value = None,
    *,
    dots: Dots,
    col_lines: Value = None,
    grid: bool = True,
) -> RValue:
    design, frame = _design(ctx, model), ctx.call("model.frame", model)
    rows, names = (labels_along(design, k) for k in (0, 1))
    if variable not in names:
        raise RError(f"{variable} is not a column of the model matrix.")
    response, column = as_character(ctx.call("names", frame)).data[0], names.index(variable)
    weights = numbers(field(model, "weights"))
    roots = np.sqrt(weights)[:, None] if len(weights) else np.ones((len(rows), 1))
    others = np.delete(design.shaped(), column, axis=1)
    is_glm = model.inherits("glm")
    both = np.c_[
        design.shaped()[:, column], numbers(field(model, "y") if is_glm else field(frame, response))
    ]
    adjusted = both - others @ np.linalg.lstsq(roots * others, roots * both)[0]
    if is_glm:  # Wang (1985): the Pearson residuals of the model without the column
        problem = unwrap(model, GlmFit).problem
        smaller = problem.fit(others)
        spreads = np.sqrt(problem.family.variance(smaller.mean) / problem.response.weights)
        adjusted[:, 1] = (both[:, 1] - smaller.mean) / spreads
    (across, up), weighted = adjusted.T, roots[:, 0] ** 2 * adjusted[:, 0]
    slope = weighted @ up / (weighted @ across or 1)
    pars = with_defaults(
        options(ctx, dots, framed=True),
        xlab=f"{variable} | others",
        ylab=f"{response} | others",
        main=f"Added-Variable Plot: {variable}",
    )
    canvas, naming = current_canvas(ctx), settings(ctx, id, "n", n=2, cex=1, col=1)
    with plot_frame(canvas, finite_range(across), finite_range(up), pars) as marks:
        if grid:
            draw_grid(canvas, lty=1)
        points(canvas, across, up, **marks | {"lwd": 1})
        abline(canvas, 0, slope, col=col_lines or "blue", lwd=marks.get("lwd") or 2)
        if naming:
            count = int(numbers(naming.pop("n"))[0])
            far = [np.argsort(-np.abs(side))[:count] for side in (across, up - slope * across)]
            label_points(canvas, across, up, np.union1d(*far), rows, **naming)
    return from_array(adjusted, rows, [variable, response])


@r_function("avPlots", visibility="invisible")
def added_variable_plots(
    ctx: Interpreter,
    model: RValue,
    terms: Value = None,
    intercept: bool = False,
    layout: Value = None,
    ask: bool = False,
    main: Value = None,
    *,
    dots: Dots,
) -> dict[str, RValue]:
    del ask  # no page waits for a key
    design = _design(ctx, model)
    whole = terms_of(as_formula(ctx.call("terms", model), ctx.global_env))
    labels, wanted = whole.labels, chosen_terms(ctx, whole, terms).labels
    owners = numbers(design.attr("assign") or NULL).astype(int)
    is_shown = np.r_[intercept, np.isin(labels, wanted)][owners]
    chosen = np.array(labels_along(design, 1), object)[is_shown]
    if not len(chosen):
        raise RError("No plots specified")
    canvas, found = current_canvas(ctx), {}
    with panels(ctx, len(chosen), layout):
        for name in chosen:
            found[name] = call_with(ctx, "avPlot", model, name, dots=dots, main="")
            if canvas.regions.current == 0:
                title(canvas, main=main or "Added-Variable Plots", outer=True, font_main=1)
    return found
