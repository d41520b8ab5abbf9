"""The forecast package's plots that are ggplot objects, so that scripts can add to them."""

import calendar
import functools
from collections.abc import Mapping
from typing import Any

import numpy as np

from rformula.packages.forecast.objects import numbers_in, text_in
from rformula.packages.forecast.plots import by_observation, without_lag_zero
from rformula.packages.stats.series.plots import decomposition_panels, panels_of
from rformula.plots.charts.time_series import FORECAST_COLOUR, band_colours
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import Array, Context, List, Promise, RValue, Symbol, to_value
from rformula.values.factors import make_factor
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field
from rformula.values.random.normal_quantile import normal_quantile
from rformula.values.series import Clock, single_series

_LABELS = ("main", "xlab", "ylab")


def _layer(ctx: Interpreter, geom: str, columns: Mapping[str, Any], **fixed: Any) -> RValue:
    """A layer with data of its own, in which each column is named for its aesthetic."""
    data = make_frame({name: to_value(column) for name, column in columns.items()})
    mapped = {
        name: ctx.promise(Symbol(name), ctx.global_env) for name in columns if name != "panel"
    }
    return ctx.call(geom, ctx.call("aes", **mapped), data, **({"inherit.aes": False} | fixed))


def _plot(ctx: Context, parts: list[RValue], dots: Dots, **labels: Any) -> RValue:
    dots.refuse("autoplot", _LABELS)
    given = {
        new: dots.named[old]
        for old, new in zip(_LABELS, ("title", "x", "y"), strict=True)
        if old in dots.named
    }
    parts = [*parts, ctx.call("labs", **(labels | given))]
    return functools.reduce(lambda plot, part: ctx.call("+", plot, part), parts, ctx.call("ggplot"))


def _facets(ctx: Interpreter, **options: Any) -> RValue:
    return ctx.call("facet_wrap", "panel", **options)


def _long(clock: Clock, panels: Mapping[str, Array], key: str) -> dict[str, Any]:
    names = make_factor(np.repeat(np.arange(len(panels)), clock.length), panels)
    return {
        "x": np.tile(clock.times(), len(panels)),
        "y": np.concatenate(list(panels.values())),
        key: names,
    }


@r_function("autolayer.ts")
def series_layer(
    ctx: Interpreter, object: Promise, series: str | None = None, *, dots: Dots
) -> RValue:
    """Lines that the legend names after ``series``, or after the columns."""
    values, panels = object.force(), panels_of(object.force())
    if len(panels) == 1:
        panels = {series or deparse_line(object.expr): next(iter(panels.values()))}
    layer = _layer(
        ctx, "geom_line", _long(Clock.of(values), panels, "colour"), **{"na.rm": True} | dots.named
    )
    return List.of([layer, ctx.call("labs", colour="series")])


@r_function("autoplot.ts")
def series_ggplot(
    ctx: Interpreter,
    object: Promise,
    series: str | None = None,
    *,
    facets: bool = False,
    dots: Dots,
) -> RValue:
    values, panels = object.force(), panels_of(object.force())
    style = {name: x for name, x in dots.named.items() if name not in _LABELS}
    titles = {name: x for name, x in dots.named.items() if name in _LABELS}
    if not facets and (series or len(panels) > 1):
        parts = [series_layer(ctx, object, series, dots=Dots(list(style.values()), tuple(style)))]
    else:
        columns = _long(Clock.of(values), panels, "panel")
        parts = [_layer(ctx, "geom_line", columns, **{"na.rm": True} | style)]
        parts += [_facets(ctx, ncol=1, scales="free_y")] if facets else []
    return _plot(
        ctx,
        parts,
        Dots(list(titles.values()), tuple(titles)),
        x="Time",
        y=deparse_line(object.expr),
    )


@r_function("autolayer.forecast")
def forecast_layers(
    ctx: Interpreter, object: List, series: str | None = None, PI: bool = True
) -> List:
    times, means = Clock.of(field(object, "mean")).times(), numbers_in(object, "mean")
    lower, upper = (numbers_in(object, side).reshape(-1, len(means)) for side in ("lower", "upper"))
    colours, layers = band_colours(numbers_in(object, "level")), []
    for place in reversed(range(len(lower) * PI)):
        band = {"x": times, "ymin": lower[place], "ymax": upper[place]}
        if len(times) > 1:
            layers.append(_layer(ctx, "geom_ribbon", band, fill=colours[place], alpha=0.8))
        else:
            layers.append(_layer(ctx, "geom_linerange", band, colour=colours[place], linewidth=3))
    geom, line = "geom_line" if len(times) > 1 else "geom_point", {"x": times, "y": means}
    if series is None:
        return List.of([*layers, _layer(ctx, geom, line, colour=FORECAST_COLOUR)])
    named = _layer(ctx, geom, line | {"colour": [series] * len(times)})
    return List.of([*layers, named, ctx.call("labs", colour="series")])


@r_function("autoplot.forecast")
def forecast_ggplot(
    ctx: Interpreter, object: List, include: int | None = None, PI: bool = True, *, dots: Dots
) -> RValue:
    shown = slice(-include if include else None, None)
    past = {"x": Clock.of(field(object, "x")).times()[shown], "y": numbers_in(object, "x")[shown]}
    parts = [_layer(ctx, "geom_line", past), forecast_layers(ctx, object, None, PI)]
    title = f"Forecasts from {text_in(object, 'method')}"
    return _plot(ctx, parts, dots, title=title, x="Time", y=text_in(object, "series"))


@r_function("autoplot.decomposed.ts", "autoplot.stl")
def decomposition_ggplot(ctx: Interpreter, object: List, dots: Dots) -> RValue:
    clock, panels, title = decomposition_panels(object)
    lines = _layer(ctx, "geom_line", _long(clock, panels, "panel"), **{"na.rm": True})
    return _plot(
        ctx, [lines, _facets(ctx, ncol=1, scales="free_y")], dots, title=title, x="Time", y=""
    )


@r_function("ggAcf", "ggPacf")
def correlogram_ggplot(
    ctx: Interpreter, site: CallSite, x: Promise, lag_max: int | None = None, *, dots: Dots
) -> RValue:
    count, is_partial = len(single_series(x.force(), "one series at a time")), site.name == "ggPacf"
    found = without_lag_zero(
        by_observation(x.force(), "", lag_max, "partial" if is_partial else "correlation")
    )
    lags, values, limit = (
        numbers_in(found, "lag"),
        numbers_in(found, "acf"),
        normal_quantile(0.975) / count**0.5,
    )
    parts = [
        _layer(ctx, "geom_segment", {"x": lags, "xend": lags, "y": 0 * lags, "yend": values}),
        ctx.call("geom_hline", yintercept=0.0),
        ctx.call("geom_hline", yintercept=[-limit, limit], colour="blue", linetype="dashed"),
    ]
    return _plot(
        ctx,
        parts,
        dots,
        title=f"Series: {deparse_line(x.expr)}",
        x="Lag",
        y="P" * is_partial + "ACF",
    )


def _seasons(clock: Clock) -> RValue:
    names = {12: list(calendar.month_abbr)[1:], 4: ["Q1", "Q2", "Q3", "Q4"]}.get(clock.period)
    return make_factor(clock.seasons().astype(int), names or map(str, range(1, clock.period + 1)))


@r_function("ggseasonplot")
def seasons_ggplot(ctx: Interpreter, x: Promise, *, dots: Dots) -> RValue:
    """A line across the seasons for each year."""
    clock, values = Clock.of(x.force()), single_series(x.force(), "one series at a time")
    years = ctx.call("factor", np.floor(clock.times() + 1e-8))
    lines = _layer(
        ctx, "geom_line", {"x": _seasons(clock), "y": values, "colour": years, "group": years}
    )
    title = f"Seasonal plot: {deparse_line(x.expr)}"
    return _plot(ctx, [lines], dots, title=title, x="Season", y="", colour="year")


@r_function("ggsubseriesplot", "ggmonthplot")
def subseries_ggplot(ctx: Interpreter, x: Promise, *, dots: Dots) -> RValue:
    """A panel for each season, with a line at its mean."""
    clock, values = Clock.of(x.force()), single_series(x.force(), "one series at a time")
    places = {"x": clock.times(), "panel": _seasons(clock)}
    means = _layer(
        ctx, "geom_line", places | {"y": ctx.call("ave", values, places["panel"])}, colour="blue"
    )
    parts = [_layer(ctx, "geom_line", places | {"y": values}), means, _facets(ctx, nrow=1)]
    parts.append(ctx.call("scale_x_continuous", breaks=None))
    return _plot(ctx, parts, dots, x="Season", y=deparse_line(x.expr))


@r_function("gglagplot")
def lags_ggplot(ctx: Interpreter, x: RValue, lags: int | None = None, *, dots: Dots) -> RValue:
    """The series against itself at each of the first lags."""
    clock, values = Clock.of(x), single_series(x, "one series at a time")
    steps = range(1, max(min(lags or (16 if clock.period > 9 else 9), len(values) - 2), 1) + 1)
    sizes = [len(values) - step for step in steps]
    columns = {
        "x": np.concatenate([values[:-step] for step in steps]),
        "y": np.concatenate([values[step:] for step in steps]),
        "panel": make_factor(
            np.repeat(range(len(steps)), sizes), (f"lag {step}" for step in steps)
        ),
    }
    diagonal = ctx.call("geom_abline", colour="grey", linetype="dashed")
    return _plot(ctx, [diagonal, _layer(ctx, "geom_path", columns), _facets(ctx)], dots, x="", y="")
