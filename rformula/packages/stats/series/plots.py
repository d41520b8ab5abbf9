"""Plots of time series, their parts and their autocorrelations."""

from contextlib import nullcontext
from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import options, written
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.time_series import correlogram_plot, stacked_series
from rformula.plots.primitives import lines, segments
from rformula.plots.scales import finite_range
from rformula.plots.scatter import plot_frame, scatter_plot, series_plot
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import NULL, Array, List, Promise, RError, RValue, as_character, as_double
from rformula.values.attributes import dimnames_of
from rformula.values.frames import make_unique, row_count
from rformula.values.indexing.extraction import field
from rformula.values.random.normal_quantile import normal_quantile
from rformula.values.series import Clock, on_clock, single_series

_MAX_PANELS = 10


def _columns(series: RValue) -> Array:
    return numbers(series).reshape((row_count(series), -1), order="F")


def panels_of(series: RValue) -> dict[str, Array]:
    columns = _columns(series).T
    labels = as_character((series.attr("dim") and dimnames_of(series)[1]) or NULL).to_list()
    names = labels or [f"Series {place + 1}" for place in range(len(columns))]
    return dict(zip(make_unique(names), columns, strict=True))


def _overlaid(ctx: Interpreter, series: RValue, pars: dict[str, Any]) -> None:
    pars = with_defaults(pars, type="l", xlab="Time", col=1, lty=1, pch=1)
    series_plot(current_canvas(ctx), Clock.of(series).times()[:, None], _columns(series), **pars)


@r_function("plot.ts", visibility="invisible", lacks=["xy.labels", "xy.lines", "panel", "yax.flip"])
def plot_series(
    ctx: Interpreter,
    x: Promise,
    y: Promise | None = None,
    plot_type: Literal["multiple", "single"] = "multiple",
    *,
    dots: Dots,
) -> None:
    """A line over time, or a panel for each of several series; with y, one against the other."""
    series, canvas = ctx.call("as.ts", x.force()), current_canvas(ctx)
    count = len(series) // row_count(series)
    if y is not None and y.force() is not NULL:
        pair = _columns(ctx.call("ts.intersect", series, ctx.call("as.ts", y.force())))
        if pair.shape[1] != 2:
            raise RError("scatter plots only for univariate time series")
        pars = options(ctx, dots, also=["type"], framed=True)
        scatter_plot(canvas, *pair.T, **with_defaults(pars, xlab=written(x), ylab=written(y)))
    elif count > 1 and plot_type == "multiple":
        if count > _MAX_PANELS:
            raise RError(f'cannot plot more than {_MAX_PANELS} series as "multiple"')
        pars = with_defaults(
            options(ctx, dots, stacked_series, ["type"], framed=True), main=written(x)
        )
        stacked_series(canvas, Clock.of(series).times(), panels_of(series), **pars)
    else:
        pars = options(ctx, dots, also=["type"], framed=True)
        labels = dimnames_of(series)[1] if series.attr("dim") and count == 1 else None
        pars = with_defaults(pars, ylab=labels or written(x))
        if count > 1:
            _overlaid(ctx, series, pars)
        else:  # each point may have its own colour
            scatter_plot(
                canvas,
                Clock.of(series).times(),
                series,
                **with_defaults(pars, type="l", xlab="Time"),
            )


@r_function("ts.plot", visibility="invisible")
def plot_together(ctx: Interpreter, dots: Dots, gpars: List | None = None) -> None:
    """Several series on one pair of axes."""
    named = dots.named | dict(gpars.items() if gpars else ())
    pars = options(ctx, Dots(list(named.values()), tuple(named)), also=["type"], framed=True)
    given = {f"x{k}": ctx.call("as.ts", series) for k, series in enumerate(dots.unnamed)}
    _overlaid(ctx, ctx.call("ts.union", **given), with_defaults(pars, ylab=""))


def decomposition_panels(x: List) -> tuple[Clock, dict[str, Array], str]:
    """The times, the series and its parts, and a title, of what decompose or stl gives."""
    if x.inherits("stl"):
        parts = field(x, "time.series")
        return Clock.of(parts), {"data": _columns(parts).sum(axis=1)} | panels_of(parts), ""
    if not x.inherits("decomposed.ts"):
        raise RError("the object must come from decompose() or stl()")
    sources = {"observed": "x", "trend": "trend", "seasonal": "seasonal", "random": "random"}
    panels = {label: numbers(field(x, name)) for label, name in sources.items()}
    heading = f"Decomposition of {as_character(field(x, 'type')).data[0]} time series"
    return Clock.of(field(x, "trend")), panels, heading


@r_function("plot.decomposed.ts", "plot.stl", visibility="invisible")
def plot_decomposition(ctx: Interpreter, x: List, dots: Dots) -> None:
    clock, panels, heading = decomposition_panels(x)
    pars = with_defaults(options(ctx, dots, stacked_series, ["type"], framed=True), main=heading)
    stacked_series(current_canvas(ctx), clock.times(), panels, **pars)


@r_function("plot.HoltWinters", visibility="invisible")
def plot_filtered(
    ctx: Interpreter, x: List, predicted_values: RValue | None = None, *, dots: Dots
) -> None:
    """The series in black; the fitted values, and any from predict, in red."""
    fitted, series, canvas = field(x, "fitted"), as_double(field(x, "x")), current_canvas(ctx)
    curves = [(Clock.of(fitted).times(), _columns(fitted)[:, 0], "red")]
    if predicted_values is not None:
        times, columns = Clock.of(predicted_values).times(), _columns(predicted_values).T
        curves += [(times, column, "blue" if k else "red") for k, column in enumerate(columns)]
    shown = Clock.of(fitted)
    curves.insert(0, (shown.times(), on_clock(series, shown).data, "black"))
    limits = [finite_range(np.concatenate([curve[k] for curve in curves])) for k in (0, 1)]
    labels = {"main": "Holt-Winters filtering", "xlab": "Time", "ylab": "Observed / Fitted"}
    pars = with_defaults(options(ctx, dots, framed=True), **labels)
    with plot_frame(canvas, limits[0], limits[1], pars) as marks:
        for place, (times, values, colour) in enumerate(curves):
            lines(canvas, times, values, **({"col": colour} | ({} if place else marks)))


@r_function("plot.acf", visibility="invisible")
def plot_correlogram(ctx: Interpreter, x: List, ci: float = 0.95, *, dots: Dots) -> None:
    values, lags = (as_double(field(x, name)).shaped() for name in ("acf", "lag"))
    kind, name = (as_character(field(x, key)).data[0] for key in ("type", "series"))
    names = as_character(field(x, "snames")).to_list() or [f"Series {name}"] * values.shape[1]
    limit = None
    if ci > 0 and kind != "covariance":
        limit = normal_quantile((1 + ci) / 2) / numbers(field(x, "n.used"))[0] ** 0.5
    ylab = {"correlation": "ACF", "covariance": "ACF (cov)", "partial": "Partial ACF"}[kind]
    pars, canvas = options(ctx, dots, correlogram_plot, ["type"], framed=True), current_canvas(ctx)
    with canvas.restoring(whole_page=True) if len(names) > 1 else nullcontext():
        if len(names) > 1:
            canvas.divide(len(names), len(names))
            canvas.set_margins(4, 4, 2.5, 1)
        for u, v in np.ndindex(values.shape[1:]):
            main = names[u] if u == v else f"{names[u]} & {names[v]}"
            own = with_defaults(pars, main=main, xlab="Lag", ylab=ylab)
            correlogram_plot(canvas, lags[:, u, v], values[:, u, v], limit, **own)


@r_function("monthplot", visibility="invisible")
def plot_by_season(ctx: Interpreter, x: Promise, *, dots: Dots) -> None:
    """Each season's values over the years, with a line at their mean."""
    clock, canvas = Clock.of(x.force()), current_canvas(ctx)
    values = single_series(x.force(), "only univariate series are allowed")
    places = np.arange(1, clock.period + 1)
    labels = {12: list("JFMAMJJASOND"), 4: ["Q1", "Q2", "Q3", "Q4"]}.get(clock.period, places)
    pars = with_defaults(options(ctx, dots, framed=True), ylab=written(x))
    ticks, across = {"at": places, "labels": labels}, np.linspace(-0.45, 0.45, len(values))
    with plot_frame(
        canvas, (0.55, clock.period + 0.45), finite_range(values), pars, x_axis=ticks
    ) as marks:
        for place in places.tolist():
            own = clock.seasons() == place - 1
            lines(canvas, place + across[own], values[own], **marks)
            level = np.nanmean(values[own]) if own.any() else np.nan
            segments(canvas, place - 0.45, level, place + 0.45, level)
