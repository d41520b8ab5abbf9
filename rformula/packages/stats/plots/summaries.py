"""Plots of densities, step functions, smooths, cell means and their differences."""

from typing import Any

from rformula.packages.graphics.arguments import (
    in_order,
    is_true,
    keywords,
    labels_along,
    numeric_matrix,
    options,
    written,
)
from rformula.packages.graphics.coordinates import coordinates, written_coordinates
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.summaries import intervals_plot, means_plot, step_plot
from rformula.plots.primitives import abline, lines
from rformula.plots.scales import finite_range
from rformula.plots.scatter import scatter_plot
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, Unsupported, r_function
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse_line
from rformula.values import NULL, Function, List, Promise, RError, RValue, as_double, to_value
from rformula.values.indexing.extraction import field

_RULE = to_value("gray70")


@r_function("plot.density", visibility="invisible", in_dots=in_order("main xlab ylab type"))
def plot_density(ctx: Interpreter, x: List, *, dots: LazyDots, zero_line: bool = True) -> None:
    count, bandwidth = (first_of(as_double(field(x, part)), "x") for part in ("n", "bw"))
    pars = with_defaults(
        options(ctx, dots, also=["type"], framed=True),
        main=deparse_line(field(x, "call")).replace("density.default(", "density(", 1),
        xlab=f"N = {count:.0f}   Bandwidth = {bandwidth:.4g}",
        ylab="Density",
        type="l",
    )
    scatter_plot(canvas := current_canvas(ctx), *coordinates(ctx, x, None)[:2], **pars)
    if zero_line:
        abline(canvas, h=0, lwd=0.25, col="gray")


def _draw_steps(ctx: Interpreter, x: Function, dots: LazyDots, **usual: Any) -> None:
    pars = options(ctx, dots, step_plot, framed=True)
    pars = with_defaults(pars, main=deparse_line(x.attr("call") or NULL), xlab="x", **usual)
    step_plot(current_canvas(ctx), x, numbers(ctx.call("knots", x)), **pars)


@r_function(
    "plot.stepfun", "lines.stepfun", visibility="invisible",
    in_dots=in_order(
        "xlim ylim xlab ylab main add verticals do.points pch col col.points cex.points col.hor "
        "col.vert lty lwd"
    ),
)  # fmt: skip
def plot_steps(
    ctx: Interpreter, site: CallSite, x: Function, xval: Unsupported = None, *, dots: LazyDots
) -> None:
    """Draw a step function."""
    _draw_steps(ctx, x, dots, ylab="f(x)", add=site.name.startswith("lines"))


@r_function("plot.ecdf", visibility="invisible", in_dots=in_order("... ylab verticals pch"))
def plot_ecdf(ctx: Interpreter, x: RValue, *, dots: LazyDots, col_01line: RValue = _RULE) -> None:
    steps: Any = x if isinstance(x, Function) else ctx.call("ecdf", x)
    _draw_steps(ctx, steps, dots, ylab="Fn(x)", verticals=False, pch=19)
    if len(col_01line):
        abline(current_canvas(ctx), h=(0, 1), col=col_01line, lty=2)


@r_function(
    "scatter.smooth", visibility="invisible", forces=("y", "x"), in_dots=in_order("xlab ylab ylim")
)
def scatter_smooth(
    ctx: Interpreter,
    x: Promise,
    y: Promise | None = None,
    span: float = 2 / 3,
    degree: int = 1,
    family: str = "symmetric",
    *,
    dots: LazyDots,
    evaluation: int = 50,
    lpars: List | None = None,
) -> None:
    """A scatter plot with a loess curve."""
    xy = written_coordinates(ctx, x, y)
    curve = coordinates(
        ctx, ctx.call("loess.smooth", xy.x, xy.y, span, degree, family, evaluation), None
    )
    pars = options(ctx, dots, also=["type"], framed=True)
    pars = with_defaults(pars, xlab=xy.xlab, ylab=xy.ylab, ylim=finite_range(xy.y, curve.y))
    scatter_plot(canvas := current_canvas(ctx), xy.x, xy.y, **pars)
    lines(canvas, curve.x, curve.y, **keywords(ctx, dict(lpars.items() if lpars else ())))


@r_function(
    "interaction.plot", visibility="invisible",
    in_dots=in_order(
        "type legend trace.label fixed xlab ylab ylim lty col pch xpd leg.bg leg.bty xtick "
        "xaxt axes"
    ),
)  # fmt: skip
def interaction_plot(
    ctx: Interpreter,
    x_factor: Promise,
    trace_factor: Promise,
    response: Promise,
    fun: Promise | None = None,
    *,
    dots: LazyDots,
) -> None:
    """The mean response at each level of one factor, with a line for each level of another."""
    by = List.of([x_factor.force(), trace_factor.force()])
    cells: Any = ctx.call("tapply", response.force(), by, fun.force() if fun else "mean")
    if not len(cells):
        raise RError("need finite 'ylim' values")
    pars = with_defaults(
        options(ctx, dots, means_plot, ["type", "legend"], framed=True),
        xlab=written(x_factor),
        ylab=f"{written(fun) if fun else 'mean'} of  {written(response)}",
        trace_label=written(trace_factor),
    )
    has_legend = is_true(pars.pop("legend", True))
    across, traces = (labels_along(cells, k) for k in (0, 1))
    means_plot(current_canvas(ctx), numeric_matrix(ctx, cells), across, traces, has_legend, **pars)


@r_function("plot.TukeyHSD", visibility="invisible")
def plot_differences(ctx: Interpreter, x: List, dots: LazyDots) -> None:
    """For each term, the interval for each difference between its levels."""
    level = first_of(as_double(x.attr("conf.level") or NULL), "x")
    pars = options(ctx, dots, framed=True)
    heading = f"{100 * level:g}% family-wise confidence level"
    for term, table in x.items():
        own = with_defaults(pars, xlab=f"Differences in mean levels of {term}")
        rows = numeric_matrix(ctx, table)[:, :3]
        intervals_plot(current_canvas(ctx), rows, labels_along(table, 0), heading, **own)
