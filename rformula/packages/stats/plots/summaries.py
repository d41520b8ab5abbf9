"""Plots of densities, step functions and cell means."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import dimension_names, options, written
from rformula.plots.canvas import current_canvas
from rformula.plots.legend import legend
from rformula.plots.primitives import abline, points, segments
from rformula.plots.scales import finite_range
from rformula.plots.scatter import plot_frame, scatter_plot, series_plot
from rformula.plots.style import Style, numbers, with_defaults
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import NULL, Function, List, Promise, RValue
from rformula.values.indexing.extraction import field


@r_function("plot.density", visibility="invisible")
def plot_density(ctx: Interpreter, x: List, *, zero_line: bool = True, dots: Dots) -> None:
    count, bandwidth = (numbers(field(x, part))[0] for part in ("n", "bw"))
    pars = with_defaults(
        options(ctx, dots, also=["type"], framed=True),
        main=deparse_line(field(x, "call")).replace("density.default(", "density(", 1),
        xlab=f"N = {count:.0f}   Bandwidth = {bandwidth:.4g}",
        ylab="Density",
        type="l",
    )
    scatter_plot(canvas := current_canvas(ctx), field(x, "x"), field(x, "y"), **pars)
    if zero_line:
        abline(canvas, h=0, lwd=0.25, col="gray")


@r_function(
    "plot.stepfun",
    "lines.stepfun",
    visibility="invisible",
    lacks=["xval", "col.points", "cex.points", "col.hor", "col.vert"],
)
def plot_steps(
    ctx: Interpreter,
    site: CallSite,
    x: Function,
    *,
    verticals: bool | None = None,
    do_points: bool | None = None,
    col_01line: RValue | None = None,
    dots: Dots,
) -> None:
    """Draw a step function, such as an ecdf."""
    knots, is_ecdf, canvas = numbers(ctx.call("knots", x)), x.inherits("ecdf"), current_canvas(ctx)
    reach = (
        max(0.08 * np.ptp(knots), np.median(np.diff(knots)))
        if len(knots) > 1
        else abs(knots[0]) / 16 or 1
    )
    usual = {"main": deparse_line(x.attr("call") or NULL), "xlab": "x", "pch": 19 if is_ecdf else 1}
    usual |= {"ylab": "Fn(x)" if is_ecdf else "f(x)", "add": site.name.startswith("lines")}
    pars = with_defaults(options(ctx, dots, framed=True), **usual)
    levels = numbers(
        ctx.call(x, np.r_[knots[0] - reach, (knots[1:] + knots[:-1]) / 2, knots[-1] + reach])
    )
    with plot_frame(
        canvas, (knots[0] - reach, knots[-1] + reach), finite_range(levels), pars
    ) as marks:
        left, right = canvas.unscaled(np.array(canvas.ends(0)), 0)
        segments(
            canvas,
            np.r_[min(left, knots[0]), knots],
            levels,
            np.r_[knots, max(right, knots[-1])],
            levels,
            **marks,
        )
        if not is_ecdf if verticals is None else verticals:
            segments(canvas, knots, levels[:-1], knots, levels[1:], **marks)
        if len(knots) < 1000 if do_points is None else do_points:
            points(canvas, knots, ctx.call(x, knots), **marks)
        if is_ecdf:
            abline(canvas, h=(0, 1), col=col_01line or "gray70", lty=2)


@r_function(
    "interaction.plot",
    visibility="invisible",
    lacks=["fixed", "leg.bg", "leg.bty", "xtick"],
    rename={"has_legend": "legend"},
)
def interaction_plot(
    ctx: Interpreter,
    x_factor: Promise,
    trace_factor: Promise,
    response: Promise,
    fun: Promise | None = None,
    *,
    has_legend: bool = True,
    trace_label: RValue | None = None,
    dots: Dots,
) -> None:
    """The mean response at each level of one factor, with a line for each level of another."""
    by = List.of([x_factor.force(), trace_factor.force()])
    cells: Any = ctx.call("tapply", response.force(), by, fun.force() if fun else "mean")
    (count, traces), canvas = cells.dim, current_canvas(ctx)
    pars = with_defaults(
        options(ctx, dots, also=["type"], framed=True),
        type="l",
        lty=np.arange(traces, 0, -1),
        col=1,
        pch=list("1234567890"),
        xlab=written(x_factor),
        ylab=f"{written(fun) if fun else 'mean'} of  {written(response)}",
        xlim=(0.8, count + 0.2 + 0.3 * count * has_legend),
    )
    at = np.arange(1.0, count + 1)
    ticks = {"at": at, "labels": dimension_names(cells, 0), "tick": False}
    series_plot(
        canvas, at[:, None], numbers(cells).reshape(cells.dim, order="F"), x_axis=ticks, **pars
    )
    if has_legend:
        kind = Style(canvas, pars).word("type")
        key: dict[str, Any] = {
            "lty": None if kind == "p" else pars["lty"],
            "pch": None if kind in "lc" else pars["pch"],
        }
        heading = trace_label or written(trace_factor)
        legend(
            canvas,
            "topright",
            dimension_names(cells, 1),
            title=heading,
            bty="n",
            col=pars["col"],
            **key,
        )
