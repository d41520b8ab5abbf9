"""Series, forecasts and decompositions as ggplot objects, so that scripts can add to them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rformula.packages.forecast.objects import numbers_in, text_in
from rformula.packages.ggplot2.assembly import frame_from, own_layer, plot_of
from rformula.packages.graphics.notes import not_followed
from rformula.packages.stats.series.plots import decomposition_panels, panels_of
from rformula.plots.colours import colours_of
from rformula.plots.ggplot.palettes import ramp
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Call,
    Character,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
)
from rformula.values.factors import make_factor
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock

TITLES = {"main": "title", "xlab": "x", "ylab": "y"}
_SHADES = Character.of(["#596DD5", "#D5DBFF"])
_LINE_COLOUR = "#0000AA"
_TIME, _UNSAID = Character.of(["Time"]), Character.of([])


def titled_plot(
    ctx: Interpreter, name: str, parts: list[RValue], dots: Dots, **titles: Any
) -> RValue:
    """``dots`` may hold base graphics' names for the titles."""
    dots.refuse(name, list(dots.named))
    not_followed(ctx, **{old: x for old, x in dots.named.items() if old not in TITLES})
    given = {TITLES[old]: title for old, title in dots.named.items() if old in TITLES}
    return plot_of(ctx, {}, [*parts, ctx.call("labs", **titles | given)])


def _long(clock: Clock, panels: Mapping[str, Array], key: str) -> dict[str, Any]:
    return {
        "x": np.tile(clock.times(), len(panels)),
        "y": np.concatenate(list(panels.values())),
        key: make_factor(np.repeat(np.arange(len(panels)), clock.length), panels),
    }


def _lines(ctx: Interpreter, columns: Mapping[str, Any], style: Mapping[str, Any]) -> RValue:
    return own_layer(ctx, "geom_line", columns, **{"na.rm": True, **style})


def _stacked(ctx: Interpreter) -> RValue:
    return ctx.call("facet_grid", "panel ~ .", scales="free_y")


def _series_layers(
    ctx: Interpreter,
    given: Promise,
    is_coloured: bool,
    names: list[str] | None,
    style: dict[str, Any],
) -> list[RValue]:
    clock, panels = Clock.of(given.force()), panels_of(given.force())
    names = names or ([deparse_line(given.expr)] if len(panels) == 1 else list(panels))
    if len(names) != len(panels):
        raise RError("`series` must have one name for each series.")
    panels = dict(zip(map(str, names), panels.values(), strict=True))
    lines = _lines(ctx, _long(clock, panels, "colour" if is_coloured else "group"), style)
    return [lines, *[ctx.call("labs", colour="series")] * is_coloured]


def _colouring(colour: RValue | None, dots: Dots, name: str) -> tuple[bool | None, dict[str, Any]]:
    """``colour`` says whether to colour by series, or else is a colour."""
    dots.refuse(name, list(dots.named))
    if colour is None or isinstance(colour, Character):
        return None, dots.named | ({} if colour is None else {"colour": colour})
    return getattr(colour, "to_list", list)() != [False], dots.named


@r_function("autolayer.ts")
def series_layer(
    ctx: Interpreter,
    object: Promise,
    colour: RValue | None = None,
    series: list[str] | None = None,
    *,
    dots: Dots,
) -> List:
    """Lines that the legend names after `series`, or after the columns."""
    is_coloured, style = _colouring(colour, dots, "autolayer")
    return List.of(_series_layers(ctx, object, is_coloured is not False, series, style))


@r_function("autoplot.ts")
def series_ggplot(
    ctx: Interpreter,
    object: Promise,
    series: list[str] | None = None,
    xlab: RValue = _TIME,
    ylab: RValue = _UNSAID,
    main: RValue | None = None,
    *,
    dots: Dots,
    colour: RValue | None = None,
    facets: bool = False,
) -> RValue:
    if series in (["TRUE"], ["FALSE"]):  # the second argument of R's method for several series
        raise UnsupportedError("rformula's autoplot() takes `colour` and `facets` by name only")
    is_coloured, style = _colouring(colour, dots, "autoplot")
    panels = panels_of(object.force())
    if facets:
        columns = _long(Clock.of(object.force()), panels, "panel")
        columns |= {"colour": columns["panel"]} if is_coloured else {}
        parts = [_lines(ctx, columns, style), _stacked(ctx), ctx.call("labs", colour="series")]
    else:
        is_coloured = is_coloured is not False and bool(series or len(panels) > 1)
        parts = _series_layers(ctx, object, is_coloured, series, style)
    name = deparse_line(object.expr) if ylab is _UNSAID else ylab
    return plot_of(ctx, {}, [*parts, ctx.call("labs", x=xlab, y=name, title=main)])


def _named_band(ctx: Interpreter, columns: dict[str, Any]) -> RValue:
    look = {"alpha": 0.25, "show.legend": False}
    if len(columns["x"]) == 1:
        return own_layer(ctx, "geom_linerange", columns, linewidth=3, **look)
    mapping = {name: Symbol(name) for name in columns}
    aes = ctx.call("aes_", **mapping, fill=Call.to("after_scale", Symbol("colour")))
    return ctx.call(
        "geom_ribbon", aes, frame_from(columns), linetype=0, **look | {"inherit.aes": False}
    )


def _forecast_layers(
    ctx: Interpreter,
    forecast: List,
    shades: RValue | None,
    series: str | None,
    line: dict[str, Any],
) -> list[RValue]:
    """The bands of a named series take its colour, and others run through ``shades``."""
    times, means = Clock.of(field(forecast, "mean")).times(), numbers_in(forecast, "mean")
    levels, layers = numbers_in(forecast, "level"), []
    named = {} if series is None else {"colour": [series] * len(times)}
    if shades is not None and len(levels):
        lower, upper = (numbers_in(forecast, x).reshape(-1, len(means)) for x in ("lower", "upper"))
        fills = ramp(colours_of(ctx, shades), np.clip((levels - 50) / 49, 0, 1))
        for place in np.argsort(-levels):
            band = {"x": times, "ymin": lower[place], "ymax": upper[place]}
            if named:
                layers.append(_named_band(ctx, band | named))
            elif len(times) > 1:
                layers.append(own_layer(ctx, "geom_ribbon", band, fill=fills[place]))
            else:
                look = {"colour": fills[place], "linewidth": 3}
                layers.append(own_layer(ctx, "geom_linerange", band, **look))
    if len(times) == 1:
        line = {name: value for name, value in line.items() if name != "linewidth"}
    geom = "geom_line" if len(times) > 1 else "geom_point"
    layers.append(own_layer(ctx, geom, {"x": times, "y": means} | named, **line))
    return [*layers, *[ctx.call("labs", colour="series")] * bool(named)]


@r_function("autolayer.forecast")
def forecast_layer(
    ctx: Interpreter,
    object: List,
    series: str | None = None,
    PI: bool = True,
    showgap: bool = True,
    *,
    dots: Dots,
) -> List:
    not_followed(ctx, showgap=not showgap or None)
    dots.refuse("autolayer", list(dots.named))
    line = ({} if series or "color" in dots.named else {"colour": _LINE_COLOUR}) | dots.named
    return List.of(_forecast_layers(ctx, object, _SHADES if PI else None, series, line))


@r_function("autoplot.forecast")
def forecast_ggplot(
    ctx: Interpreter,
    object: List,
    include: int | None = None,
    PI: bool = True,
    shadecols: Character = _SHADES,
    fcol: str = _LINE_COLOUR,
    flwd: float = 0.5,
    *,
    dots: Dots,
) -> RValue:
    shown = slice(-include if include else None, None)
    past = {"x": Clock.of(field(object, "x")).times()[shown], "y": numbers_in(object, "x")[shown]}
    line = {"colour": fcol, "linewidth": flwd}
    if shadecols is _SHADES and fcol != _LINE_COLOUR:
        shadecols = Character.of(ramp(colours_of(ctx, [fcol, "white"]), np.array([0.3, 0.85])))
    future = _forecast_layers(ctx, object, shadecols if PI else None, None, line)
    titles = {
        "title": f"Forecasts from {text_in(object, 'method')}",
        "y": text_in(object, "series"),
    }
    return titled_plot(ctx, "autoplot", [_lines(ctx, past, {}), *future], dots, x="Time", **titles)


def _parts_plot(
    ctx: Interpreter,
    clock: Clock,
    parts: dict[str, Array],
    title: str,
    range_bars: bool,
    dots: Dots,
) -> RValue:
    """Each bar on the right spans the same amount, which shows how the panels' scales differ."""
    layers = [_lines(ctx, _long(clock, parts, "panel"), {}), _stacked(ctx)]
    if range_bars:
        low, high = np.array([np.nanpercentile(x, [0, 100]) for x in parts.values()]).T
        end, width = clock.times()[-1], np.ptp(clock.times()) / 64
        middle, half = (low + high) / 2, (high - low).min() / 2
        bars = {"ymin": middle - half, "ymax": middle + half}
        bars |= {"xmin": 0 * middle + end + width, "xmax": 0 * middle + end + 2 * width}
        bars |= {"panel": make_factor(np.arange(len(parts)), parts)}
        layers.append(own_layer(ctx, "geom_rect", bars, linewidth=0.3, fill="grey75", col="black"))
    return titled_plot(ctx, "autoplot", layers, dots, title=title or None, x="Time", y="")


@r_function("autoplot.decomposed.ts", "autoplot.stl")
def decomposition_ggplot(
    ctx: Interpreter,
    object: List,
    labels: list[str] | None = None,
    range_bars: bool | None = None,
    *,
    dots: Dots,
) -> RValue:
    clock, panels, title = decomposition_panels(object)
    whole, *_, rest = panels.values()
    parts = [whole, panels["trend"], panels["seasonal"], rest]
    if len(labels := labels or ["trend", "seasonal", "remainder"]) != 3:
        raise RError("`labels` must name the three parts.")
    named = dict(zip(["data", *map(str, labels)], parts, strict=True))
    has_bars = "multiplicative" not in title if range_bars is None else range_bars
    return _parts_plot(ctx, clock, named, title, has_bars, dots)


@r_function("autoplot.mstl")
def seasons_decomposed_ggplot(ctx: Interpreter, object: RValue, dots: Dots) -> RValue:
    return _parts_plot(ctx, Clock.of(object), panels_of(object), "", False, dots)


@r_function("autoplot.ets")
def states_ggplot(ctx: Interpreter, object: List, range_bars: bool = True, *, dots: Dots) -> RValue:
    """The series, and its level, slope and season."""
    states, series = panels_of(field(object, "states")), field(object, "x")
    names = {"l": "level", "b": "slope", "s1": "season"}
    parts = {"observed": numbers_in(object, "x")}
    parts |= {name: states[key][1:] for key, name in names.items() if key in states}
    title = f"Components of {text_in(object, 'method')} method"
    return _parts_plot(ctx, Clock.of(series), parts, title, range_bars, dots)
