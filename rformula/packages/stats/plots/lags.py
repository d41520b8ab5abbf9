"""Plots of a series against its own past: correlograms, ``lag.plot`` and ``tsdiag``."""

from contextlib import nullcontext
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, in_order, options, written
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.time_series import correlogram_plot, labelled_path
from rformula.plots.margins import title
from rformula.plots.primitives import abline
from rformula.plots.regions import Margins, grid_for
from rformula.plots.scales import finite_range
from rformula.plots.scatter import scatter_plot
from rformula.plots.style import numbers, title_pars, with_defaults
from rformula.runtime.binding import Interpreter, LazyDots, Unread, r_function
from rformula.runtime.conversion import choose, first_of
from rformula.values import List, Promise, RError, RValue, UnsupportedError, as_character, as_double
from rformula.values.indexing.extraction import field
from rformula.values.random.normal_quantile import normal_quantile
from rformula.values.series import sole_series

_KINDS = {"correlation": "ACF", "covariance": "ACF (cov)", "partial": "Partial ACF"}
_PAGE = ("max.mfrow", "mar", "oma")
_MOST_NUMBERED = 150


@r_function(
    "plot.acf", visibility="invisible", lacks=["verbose"],
    in_dots=in_order(
        "type xlab ylab ylim main ci.col ci.type max.mfrow ask mar oma mgp xpd cex.main"
    ),
)  # fmt: skip
def plot_correlogram(ctx: Interpreter, x: List, ci: float = 0.95, *, dots: LazyDots) -> None:
    values, lags = (as_double(field(x, name)).shaped() for name in ("acf", "lag"))
    if values.ndim != 3 or values.shape != lags.shape or not values.size:
        raise RError("x$lag must have at least 1 column")
    kind = choose(field(x, "type"), list(_KINDS))
    name = first_of(as_character(field(x, "series")), "x")
    names = as_character(field(x, "snames")).to_list() or [f"Series {name}"] * values.shape[1]
    limit = None
    if ci >= 1:
        raise RError("need finite 'ylim' values")
    if ci > 0 and kind != "covariance":
        limit = normal_quantile((1 + ci) / 2) / first_of(as_double(field(x, "n.used")), "x") ** 0.5
    canvas = current_canvas(ctx)
    pars = options(ctx, dots, correlogram_plot, ["type"], framed=True, noted=_PAGE)
    if pars.get("ci_type") == "ma" and (kind != "correlation" or lags[0, 0, 0] != 0):
        if limit and kind == "correlation":
            ctx.warn('can use ci.type="ma" only if first lag is 0')
        pars["ci_type"] = "white"
    with canvas.restoring(whole_page=True) if len(names) > 1 else nullcontext():
        if len(names) > 1:
            canvas.divide(len(names), len(names))
            canvas.set_margins(4, 4, 2.5, 1)
        for u, v in np.ndindex(values.shape[1:]):
            main = names[u] if u == v else f"{names[u]} & {names[v]}"
            own = with_defaults(pars, main=main, xlab="Lag", ylab=_KINDS[kind])
            own |= {} if u == v else {"ci_type": "white"}
            correlogram_plot(canvas, lags[:, u, v], values[:, u, v], limit, **own)


@r_function(
    "lag.plot", visibility="invisible", lacks=["oma"],
    in_dots=in_order("... asp type ask"),
)  # fmt: skip
def lag_plot(
    ctx: Interpreter,
    x: Promise,
    lags: int = 1,
    layout: list[int] | None = None,
    set_lags: list[int] | None = None,
    main: Value = None,
    *,
    dots: LazyDots,
    diag: bool = True,
    diag_col: Value = None,
    do_lines: bool | None = None,
    labels: bool | None = None,
) -> None:
    """The series against itself some steps later, with a panel for each lag."""
    values = sole_series(x.force(), "lag.plot")
    steps, canvas = set_lags or range(1, lags + 1), current_canvas(ctx)
    if not steps or not all(0 < step < len(values) for step in steps):
        raise RError("non-intersecting series")
    if layout is not None and (len(layout) != 2 or min(layout) < 1):
        raise RError("invalid 'layout' argument")
    do_lines = len(values) <= _MOST_NUMBERED if do_lines is None else do_lines
    ends = finite_range(values)
    pars = with_defaults(
        options(ctx, dots, also=["type"], framed=True), asp=1, xlim=ends, ylim=ends, ylab=written(x)
    )
    is_grid = layout is not None or len(steps) > 1
    with canvas.restoring(whole_page=True) if is_grid else nullcontext():
        if is_grid:
            canvas.divide(*(layout or grid_for(len(steps))))
            canvas.set_margins(4.1, 4.1, 1, 1)
            canvas.regions.outer_margins = Margins((0, 0, 2.5 * bool(main), 0))
        for step in steps:
            is_numbered = do_lines if labels is None else labels
            places = np.arange(len(values) * is_numbered) + 1
            own = with_defaults(pars, xlab=f"lag {step}")
            labelled_path(canvas, values[step:], values[:-step], places, do_lines, **own)
            if diag:
                abline(canvas, 0, 1, lty=2, col=diag_col or "gray")
        title(canvas, **title_pars(pars, "main"), main=main, outer=is_grid)


@r_function("tsdiag", visibility="invisible", rename={"fit": "object"})
def series_diagnostics(ctx: Interpreter, fit: RValue, gof_lag: int = 10, *, _: Unread) -> None:
    """An ARIMA fit's residuals, their autocorrelations, and the Ljung-Box p-values."""
    if not fit.inherits("Arima"):
        raise UnsupportedError("rformula's tsdiag() takes the result of arima()")
    residuals, canvas = field(fit, "residuals"), current_canvas(ctx)
    if not 0 < gof_lag < len(residuals):
        raise RError("invalid 'gof.lag' argument")
    scaled = ctx.call("/", residuals, ctx.call("sqrt", field(fit, "sigma2")))
    lags = np.arange(gof_lag) + 1
    tests = (ctx.call("Box.test", residuals, lag, type="Ljung-Box") for lag in lags)
    chances = np.concatenate([numbers(field(test, "p.value")) for test in tests])
    with canvas.restoring(whole_page=True):
        canvas.divide(3, 1)
        ctx.call("plot", scaled, type="h", main="Standardized Residuals", ylab="")
        abline(canvas, h=0)
        passing = {"na.action": ctx.call("match.fun", "na.pass")}
        ctx.call("acf", residuals, main="ACF of Residuals", **passing)
        titles: Any = {"xlab": "lag", "ylab": "p value", "main": "p values for Ljung-Box statistic"}
        scatter_plot(canvas, lags, chances, ylim=(0, 1), **titles)
        abline(canvas, h=0.05, lty=2, col="blue")
