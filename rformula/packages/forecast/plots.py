"""Plots of forecasts and of residuals."""

import calendar
from typing import Literal

import numpy as np

from rformula.packages.forecast.objects import numbers_in, text_in
from rformula.packages.graphics.arguments import (
    Value,
    call_with,
    in_order,
    options,
    written,
)
from rformula.packages.graphics.notes import not_followed
from rformula.packages.stats.series.correlation import Kind, correlogram
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.time_series import forecast_plot, named_series, stacked_series
from rformula.plots.primitives import lines
from rformula.plots.style import with_defaults
from rformula.runtime.binding import Dots, Interpreter, LazyDots, r_function
from rformula.statistics.series.autocorrelation import default_lags
from rformula.values import (
    Array,
    Double,
    Function,
    List,
    Promise,
    RError,
    RValue,
    as_double,
    to_value,
)
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock, single_series, sole_series

SEASONS = {
    12: ("Month", list(calendar.month_abbr)[1:]),
    7: ("Day", ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]),
    4: ("Quarter", ["Q1", "Q2", "Q3", "Q4"]),
}


@r_function(
    "plot.forecast", visibility="invisible",
    in_dots=in_order(
        "showgap shaded shadebars shadecols col fcol pi.col pi.lty ylim main xlab ylab type "
        "flty flwd"
    ),
)  # fmt: skip
def plot_forecast(
    ctx: Interpreter, x: List, include: int | None = None, PI: bool = True, *, dots: LazyDots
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
    return List.named(
        {name: field(x, name) for name in ("mean", "lower", "upper")[: 3 if PI else 1]}
    )


@r_function("lines.forecast", visibility="invisible")
def forecast_line(ctx: Interpreter, x: List, dots: Dots) -> None:
    times = Clock.of(field(x, "mean")).times()
    lines(current_canvas(ctx), times, numbers_in(x, "mean"), **options(ctx, dots))


@r_function("plot.ets", visibility="invisible")
def plot_states(ctx: Interpreter, x: List, dots: LazyDots) -> None:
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


def by_observation(
    series: RValue, name: str, lags: int | None, kind: str, demean: bool = True
) -> List:
    """Unlike acf's, these lags count observations."""
    usual = max(default_lags(len(series)), 2 * Clock.of(series).period)
    return correlogram(
        Double(as_double(series).data), name, usual if lags is None else lags, kind, demean
    )


def without_lag_zero(found: List) -> List:
    first = int(numbers_in(found, "lag")[0] == 0)
    cut = {
        name: to_value(as_double(field(found, name)).shaped()[first:]) for name in ("acf", "lag")
    }
    return List.named(dict(found.items()) | cut, found.classes)


@r_function("Acf", visibility="keep")
def forecast_acf(
    ctx: Interpreter,
    x: Promise,
    lag_max: int | None = None,
    type: Kind = "correlation",
    plot: bool = True,
    na_action: Function | None = None,
    demean: bool = True,
    *,
    dots: Dots,
) -> List:
    """acf with lags in observations, and no spike at lag 0."""
    found = by_observation(_one_series(ctx, x, na_action), written(x), lag_max, type, demean)
    if plot:
        call_with(ctx, "plot", without_lag_zero(found), dots=dots)
    else:
        dots.pass_over(ctx)
    ctx.visible = not plot
    return found


@r_function("Pacf", visibility="keep")
def forecast_pacf(
    ctx: Interpreter,
    x: Promise,
    lag_max: int | None = None,
    plot: bool = True,
    na_action: Function | None = None,
    demean: bool = True,
    *,
    dots: Dots,
) -> List:
    """pacf with lags in observations."""
    return forecast_acf(ctx, x, lag_max, "partial", plot, na_action, demean, dots=dots)


def _one_series(ctx: Interpreter, x: Promise, na_action: Function | None) -> RValue:
    sole_series(ctx.call("as.ts", x.force()), ctx.site.name)
    return ctx.call(na_action or "na.contiguous", ctx.call("as.ts", x.force()))


@r_function(
    "tsdisplay",
    visibility="invisible",
    in_dots=in_order("main xlab ylab pch cex"),
)
def tsdisplay(
    ctx: Interpreter,
    x: Promise,
    plot_type: Literal["partial", "histogram", "scatter"] = "partial",
    points: bool = True,
    ci_type: Literal["white", "ma"] = "white",
    lag_max: int | None = None,
    na_action: Function | None = None,
    *,
    dots: Dots,
) -> None:
    """A series, above its autocorrelations and its partial ones, its histogram or its lag plot."""
    series = _one_series(ctx, x, na_action)
    count, values = len(series), as_double(series).data
    lags = lag_max or round(min(max(10 * np.log10(count), 3 * Clock.of(series).period), count / 3))
    with current_canvas(ctx).restoring(whole_page=True):
        ctx.call("layout", np.array([[1, 1], [2, 3]]))
        marks = {"type": "o", "pch": 20, "cex": 0.5} if points else {}
        whole = ctx.call("as.ts", x.force())
        call_with(ctx, "plot", whole, dots=dots, main=written(x), xlab="", ylab="", **marks)
        look = {k: x for k, x in dots.named.items() if k.endswith((".lab", ".axis"))} | {"main": ""}
        found = by_observation(series, "", lags, "correlation")
        shown = without_lag_zero(found) if ci_type == "white" else found
        ctx.call("plot", shown, **look, **{"ci.type": ci_type})
        if plot_type == "partial":
            ctx.call("plot", by_observation(series, "", lags, "partial"), ylab="PACF", **look)
        elif plot_type == "scatter":
            ctx.call("plot", values[:-1], values[1:], xlab="Y[t-1]", ylab="Y[t]")
        else:
            _histogram_with_normal(ctx, values)


def _histogram_with_normal(ctx: Interpreter, values: Array) -> None:
    bins = ctx.call("hist", values, breaks="FD", freq=False, main="", xlab="")
    edges = as_double(field(bins, "breaks")).data
    at = np.linspace(edges[0], edges[-1], 101)
    heights = ctx.call("dnorm", at, values.mean(), ctx.call("sd", values))
    lines(current_canvas(ctx), at, heights, col="#FF8A62", xpd=True)
    ctx.call("rug", values)


@r_function("ggtsdisplay", visibility="invisible")
def ggtsdisplay(
    ctx: Interpreter,
    x: Promise,
    plot_type: Literal["partial", "histogram", "scatter"] = "partial",
    points: bool = True,
    smooth: bool = False,
    lag_max: int | None = None,
    na_action: Function | None = None,
    theme: Value = None,
    *,
    dots: Dots,
) -> None:
    """The same picture as tsdisplay's."""
    not_followed(ctx, smooth=smooth or None, theme=theme)
    tsdisplay(ctx, x, plot_type, points, "white", lag_max, na_action, dots=dots)


@r_function(
    "seasonplot", visibility="invisible", in_dots=in_order("type main xlab ylab col ..."),
)  # fmt: skip
def season_plot(
    ctx: Interpreter,
    x: Promise,
    s: int | None = None,
    season_labels: Value = None,
    year_labels: bool = False,
    year_labels_left: bool = False,
    *,
    dots: LazyDots,
    labelgap: float | None = None,
) -> Array:
    """A line over the seasons for each year."""
    not_followed(ctx, labelgap=labelgap)
    values = single_series(x.force(), "only univariate series are allowed")
    clock, canvas = Clock.of(x.force()), current_canvas(ctx)
    if not 1 < (period := s or clock.period) <= len(values):
        raise RError("Data are not seasonal")
    before, at = int(clock.seasons()[0]), np.arange(1.0, period + 1)
    padding = before, -(before + len(values)) % period
    table = np.pad(values, padding, constant_values=np.nan).reshape(-1, period).T
    xlab, labels = SEASONS.get(period, ("Season", at))
    pars = with_defaults(
        options(ctx, dots, also=["type"], framed=True), type="o", col=1, xlab=xlab,
        lty=canvas.par["lty"], pch=canvas.par["pch"], main=f"Seasonal plot: {written(x)}",
    )  # fmt: skip
    years = [str(int(clock.start + 1e-6) + k) for k in range(table.shape[1])]
    ticks = {"at": at, "labels": season_labels or labels}
    named_series(canvas, table, years, (year_labels_left, year_labels), ticks, **pars)
    return at
