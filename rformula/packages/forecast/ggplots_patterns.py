"""ggplots that look for patterns in a series: by season, by lag, and in its values."""

from typing import Any

import numpy as np

from rformula.packages.forecast.ggplots import titled_plot
from rformula.packages.forecast.objects import numbers_in, text_in
from rformula.packages.forecast.plots import SEASONS
from rformula.packages.ggplot2.assembly import own_layer, plot_of, theme_of
from rformula.plots.style import numbers
from rformula.runtime.binding import CallSite, Dots, Interpreter, Unsupported, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Character,
    Function,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
)
from rformula.values.factors import make_factor
from rformula.values.random.normal_quantile import normal_quantile
from rformula.values.series import Clock, single_series


def _spikes(ctx: Interpreter, found: List, name: str, level: float, dots: Dots) -> RValue:
    lags, values, kind = numbers_in(found, "lag"), numbers_in(found, "acf"), text_in(found, "type")
    if len(np.unique(lags)) != len(lags):
        raise UnsupportedError(
            "rformula draws the correlations of one series, or one pair, at a time"
        )
    is_cross = lags.min() < 0
    shown = is_cross | (lags != 0)
    lags, values = lags[shown], values[shown]
    parts = [
        own_layer(ctx, "geom_segment", {"x": lags, "xend": lags, "y": 0 * lags, "yend": values}),
        ctx.call("geom_hline", yintercept=0.0),
    ]
    if kind != "covariance" and level > 0:
        limit = normal_quantile((1 + level) / 2) / numbers_in(found, "n.used")[0] ** 0.5
        parts.append(ctx.call("geom_hline", yintercept=[-limit, limit], col="blue", lty="dashed"))
    unit = "CCF" if is_cross else "PACF" if kind == "partial" else "ACF"
    return titled_plot(ctx, "autoplot", parts, dots, title=f"Series: {name}", x="Lag", y=unit)


@r_function("autoplot.acf")
def correlations_ggplot(ctx: Interpreter, object: List, ci: float = 0.95, *, dots: Dots) -> RValue:
    return _spikes(ctx, object, text_in(object, "series"), ci, dots)


@r_function("ggAcf")
def autocorrelations(
    ctx: Interpreter,
    x: Promise,
    lag_max: int | None = None,
    type: str = "correlation",
    plot: bool = True,
    na_action: Function | None = None,
    demean: bool = True,
    *,
    dots: Dots,
) -> RValue:
    dots.refuse("ggAcf", () if not plot else list(dots.named))
    found = ctx.call("Acf", x, lag_max, type, False, na_action, demean)
    assert isinstance(found, List)
    return _spikes(ctx, found, deparse_line(x.expr), 0.95, dots) if plot else found


@r_function("ggPacf")
def partial_autocorrelations(
    ctx: Interpreter,
    x: Promise,
    lag_max: int | None = None,
    plot: bool = True,
    na_action: Function | None = None,
    demean: bool = True,
    *,
    dots: Dots,
) -> RValue:
    return autocorrelations(ctx, x, lag_max, "partial", plot, na_action, demean, dots=dots)


@r_function("ggCcf")
def cross_correlations(
    ctx: Interpreter,
    x: Promise,
    y: Promise,
    lag_max: int | None = None,
    type: str = "correlation",
    plot: bool = True,
    na_action: Function | None = None,
    *,
    dots: Dots,
) -> RValue:
    dots.refuse("ggCcf", list(dots.named) if plot else ())
    found = ctx.call("Ccf", x, y, lag_max, type, False, na_action)
    assert isinstance(found, List)
    return _spikes(ctx, found, text_in(found, "snames"), 0.95, dots) if plot else found


def _seasonal(x: RValue, labels: list[str] | None) -> tuple[Clock, Array, str, RValue]:
    """A series' times and values, what its seasons are called, and each value's season."""
    clock, values = Clock.of(x), single_series(x, "one series at a time")
    if clock.period <= 1:
        raise RError("Data are not seasonal")
    title, names = SEASONS.get(clock.period, ("Season", range(1, clock.period + 1)))
    if len(set(names := labels or names)) != clock.period:
        raise RError("There must be one label for each season.")
    return clock, values, title, make_factor(clock.seasons().astype(int), map(str, names))


@r_function("ggseasonplot")
def seasons_ggplot(
    ctx: Interpreter,
    x: Promise,
    season_labels: list[str] | None = None,
    year_labels: bool = False,
    year_labels_left: bool = False,
    type: Unsupported = None,
    col: Character | None = None,
    continuous: bool = False,
    polar: bool = False,
    labelgap: float = 0.04,
    *,
    dots: Dots,
) -> RValue:
    """A line across the seasons for each year."""
    clock, values, title, seasons = _seasonal(x.force(), season_labels)
    years, places = np.floor(clock.times() + 1e-8), clock.seasons() + 1.0

    def at(rows: Any, x: Array, year: Array) -> dict[str, Any]:
        colour = year if continuous else ctx.call("factor", year, levels=np.unique(years))
        return {"x": x, "y": values[rows], "colour": colour, "group": year}

    lines = at(slice(None), places, years)
    if polar:  # each year's line goes on to the start of the next
        starts = np.flatnonzero(np.diff(years)) + 1
        rows = np.r_[np.arange(len(years)), starts]
        lines = at(rows, np.r_[places, places[starts - 1] + 1], np.r_[years, years[starts - 1]])
    ticks = {"breaks": np.arange(1.0, clock.period + 1), "labels": ctx.call("levels", seasons)}
    parts = [
        own_layer(ctx, "geom_line", lines, **{"na.rm": True}),
        ctx.call("scale_x_continuous", minor_breaks=None, **ticks),
    ]
    firsts = np.unique(years, return_index=True)[1]
    ends = ((year_labels_left, firsts, -1), (year_labels, np.r_[firsts[1:], len(years)] - 1, 1))
    for rows, side in ((rows, side) for is_wanted, rows, side in ends if is_wanted):
        names = at(rows, places[rows] + side * labelgap * clock.period, years[rows])
        parts.append(own_layer(ctx, "geom_text", names | {"label": years[rows]}))
        parts.append(theme_of(ctx, legend_position="none"))
    if col is not None and continuous:
        parts.append(ctx.call("scale_colour_gradientn", colours=col))
    elif col is not None:
        parts.append(ctx.call("scale_colour_manual", values=ctx.call("rep_len", col, len(firsts))))
    parts += [ctx.call("coord_polar")] * polar
    heading = f"Seasonal plot: {deparse_line(x.expr)}"
    return titled_plot(ctx, "ggseasonplot", parts, dots, title=heading, x=title, y="", col="year")


@r_function("ggsubseriesplot", "ggmonthplot")
def subseries_ggplot(
    ctx: Interpreter,
    site: CallSite,
    x: Promise,
    labels: list[str] | None = None,
    times: Unsupported = None,
    phase: Unsupported = None,
    *,
    dots: Dots,
) -> RValue:
    """Each season's values through the years, with a line at their mean."""
    clock, values, title, seasons = _seasonal(x.force(), labels)
    years = np.floor(clock.times() + 1e-8)
    within = (years - years[0]) / (np.ptp(years) or 1)
    places = {"x": clock.seasons() + 0.55 + 0.9 * within, "group": seasons}
    ticks = {"breaks": np.arange(1.0, clock.period + 1), "labels": ctx.call("levels", seasons)}
    means = ctx.call("ave", values, seasons)
    parts = [
        own_layer(ctx, "geom_line", places | {"y": values}),
        own_layer(ctx, "geom_line", places | {"y": means}, colour="#0000AA"),
        ctx.call("scale_x_continuous", **ticks),
    ]
    return titled_plot(ctx, site.name, parts, dots, x=title, y=deparse_line(x.expr))


@r_function("gglagplot")
def lags_ggplot(
    ctx: Interpreter,
    x: RValue,
    lags: int | None = None,
    set_lags: list[int] | None = None,
    diag: bool = True,
    diag_col: str = "gray",
    do_lines: bool = True,
    colour: bool = True,
    continuous: bool | None = None,
    labels: bool = False,
    seasonal: bool = True,
    *,
    dots: Dots,
) -> RValue:
    """The series against its earlier self, coloured by season or else by time."""
    clock, values = Clock.of(x), single_series(x, "one series at a time")
    most = min(lags or (16 if clock.period > 9 else 9), len(values) - 1)
    steps = sorted(set(set_lags or range(1, most + 1)))
    if not steps or not 0 < steps[0] <= steps[-1] < len(values):
        raise RError("Lags must be from 1 to the length of the series less 1.")
    rows = np.concatenate([np.arange(step, len(values)) for step in steps])
    panels = np.repeat(np.arange(len(steps)), [len(values) - step for step in steps])
    columns = {
        "x": values[rows - np.array(steps)[panels]],
        "y": values[rows],
        "panel": make_factor(panels, (f"lag {step}" for step in steps)),
    }
    title, shades = "Time", clock.times()[rows]
    if seasonal and clock.period > 1:
        _, _, title, seasons = _seasonal(x, None)
        is_smooth = clock.period > 12 if continuous is None else continuous
        shades = clock.seasons()[rows] + 1.0 if is_smooth else ctx.call("[", seasons, rows + 1)
    columns |= {"colour": shades} if colour else {}
    parts = [ctx.call("geom_abline", colour=diag_col, linetype="dashed")] * diag
    parts += [own_layer(ctx, "geom_path", columns)] * do_lines
    if labels:
        parts.append(own_layer(ctx, "geom_text", columns | {"label": rows + 1}))
    elif not do_lines:
        parts.append(own_layer(ctx, "geom_point", columns))
    parts += [ctx.call("facet_wrap", "panel"), theme_of(ctx, aspect_ratio=1)]
    return titled_plot(ctx, "gglagplot", parts, dots, x="", y="", colour=title)


@r_function("gghistogram")
def histogram_ggplot(
    ctx: Interpreter,
    x: Promise,
    add_normal: bool = False,
    add_kde: bool = False,
    add_rug: bool = True,
    bins: int | None = None,
    boundary: float = 0,
) -> RValue:
    """A histogram, with curves of the normal and the estimated density on its scale."""
    values = single_series(x.force(), "one series at a time")
    if len(np.unique(values := values[np.isfinite(values)])) < 2:
        raise RError("`x` must have at least two different values.")
    width = np.ptp(values) / (bins or numbers(ctx.call("nclass.FD", values))[0])
    parts = [ctx.call("geom_histogram", binwidth=width, boundary=boundary)]
    parts += [ctx.call("geom_rug")] * add_rug
    estimate = ctx.call("density", values)
    grid, heights = (numbers(ctx.call("$", estimate, axis)) for axis in "xy")
    normal = numbers(ctx.call("dnorm", grid, values.mean(), values.std(ddof=1)))
    for is_wanted, curve, shade in ((add_kde, heights, "skyblue2"), (add_normal, normal, "coral")):
        points = {"x": grid, "y": curve * width * len(values)}
        parts += [own_layer(ctx, "geom_line", points, colour=shade)] * is_wanted
    return plot_of(ctx, {"x": values}, [*parts, ctx.call("xlab", deparse_line(x.expr))], x="x")
