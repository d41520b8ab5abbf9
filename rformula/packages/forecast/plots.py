"""Plots of forecasts and of residuals."""

from typing import Literal

import numpy as np

from rformula.packages.forecast.objects import numbers_in, text_in
from rformula.packages.graphics.arguments import options, written
from rformula.packages.stats.series.correlation import Kind, correlogram
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.time_series import forecast_plot, stacked_series
from rformula.plots.primitives import lines
from rformula.plots.style import with_defaults
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.statistics.series.autocorrelation import default_lags
from rformula.values import Double, List, Promise, RValue, as_double, to_value
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock, single_series


@r_function("plot.forecast", visibility="invisible", lacks=["showgap", "shaded", "shadebars"])
def plot_forecast(
    ctx: Interpreter, x: List, include: int | None = None, PI: bool = True, *, dots: Dots
) -> List:
    """The last ``include`` observations, then the forecasts inside their intervals."""
    shown, means = slice(-include if include else None, None), numbers_in(x, "mean")
    past = Clock.of(field(x, "x")).times()[shown], numbers_in(x, "x")[shown]
    sides = [numbers_in(x, side).reshape(-1, len(means)) for side in ("lower", "upper")]
    bands = list(zip(*sides, strict=True)) if PI else []
    pars = options(ctx, dots, forecast_plot, ["type"], framed=True)
    pars = with_defaults(pars, main=f"Forecasts from {text_in(x, 'method')}")
    future = Clock.of(field(x, "mean")).times(), means
    forecast_plot(current_canvas(ctx), past, future, numbers_in(x, "level"), bands, **pars)
    return List.named({name: field(x, name) for name in ("mean", "lower", "upper")})


@r_function("lines.forecast", visibility="invisible")
def forecast_line(ctx: Interpreter, x: List, dots: Dots) -> None:
    times = Clock.of(field(x, "mean")).times()
    lines(current_canvas(ctx), times, numbers_in(x, "mean"), **options(ctx, dots))


@r_function("plot.ets", visibility="invisible")
def plot_states(ctx: Interpreter, x: List, dots: Dots) -> None:
    states = as_double(field(x, "states"))
    names = as_double(field(x, "initstate")).names or []
    titles = {"l": "level", "b": "slope", "s1": "season"}
    panels = {"observed": np.append(np.nan, numbers_in(x, "x"))}
    panels |= {
        titles[name]: states.shaped()[:, k] for k, name in enumerate(names) if name in titles
    }
    pars = options(ctx, dots, stacked_series, ["type"], framed=True)
    pars = with_defaults(pars, main=f"Decomposition by {text_in(x, 'method')} method")
    stacked_series(current_canvas(ctx), Clock.of(states).times(), panels, **pars)


def by_observation(series: RValue, name: str, lags: int | None, kind: str) -> List:
    """Unlike acf's, these lags count observations."""
    usual = max(default_lags(len(series)), 2 * Clock.of(series).period)
    return correlogram(Double(as_double(series).data), name, usual if lags is None else lags, kind)


def without_lag_zero(found: List) -> List:
    first = int(numbers_in(found, "lag")[0] == 0)
    cut = {
        name: to_value(as_double(field(found, name)).shaped()[first:]) for name in ("acf", "lag")
    }
    return List.named(dict(found.items()) | cut, found.classes)


@r_function("Acf", "Pacf", visibility="keep")
def forecast_acf(
    ctx: Interpreter,
    site: CallSite,
    x: Promise,
    lag_max: int | None = None,
    *,
    type: Kind = "correlation",
    plot: bool = True,
    dots: Dots,
) -> List:
    """acf and pacf with lags in observations, and no spike at lag 0."""
    single_series(x.force(), "rformula's Acf() and Pacf() take one series at a time")
    found = by_observation(
        x.force(), written(x), lag_max, "partial" if site.name == "Pacf" else type
    )
    if plot:
        ctx.call("plot", without_lag_zero(found), *dots.unnamed, **dots.named)
    ctx.visible = not plot
    return found


@r_function("tsdisplay", "ggtsdisplay", visibility="invisible")
def tsdisplay(
    ctx: Interpreter,
    x: Promise,
    plot_type: Literal["partial", "histogram"] = "partial",
    points: bool = True,
    *,
    lag_max: int | None = None,
    main: RValue | None = None,
) -> None:
    """A series, above its autocorrelations and its partial ones or its histogram."""
    series = ctx.call("as.ts", x.force())
    single_series(series, "tsdisplay is only for univariate time series")
    lags = lag_max or round(
        min(max(10 * np.log10(len(series)), 3 * Clock.of(series).period), len(series) / 3)
    )
    with current_canvas(ctx).restoring(whole_page=True):
        ctx.call("layout", np.array([[1, 1], [2, 3]]))
        marks = {"type": "o", "pch": 18, "cex": 0.5} if points else {}
        ctx.call("plot", series, main=main or written(x), xlab="", ylab="", **marks)
        ctx.call("plot", without_lag_zero(by_observation(series, "", lags, "correlation")), main="")
        if plot_type == "partial":
            ctx.call("plot", by_observation(series, "", lags, "partial"), main="", ylab="PACF")
        else:
            ctx.call("hist", as_double(series).data, breaks="FD", main="", xlab="")
