"""Plots of time series, and of their parts."""

from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import (
    Value,
    in_order,
    is_true,
    keywords,
    options,
    written,
)
from rformula.packages.graphics.notes import not_followed
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.time_series import labelled_path, stacked_series
from rformula.plots.parameters import NAMES
from rformula.plots.primitives import abline, lines, segments, trace
from rformula.plots.scales import finite_range
from rformula.plots.scatter import FRAME_PARS, plot_frame, scatter_plot, series_plot
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import Dots, Interpreter, LazyDots, Unsupported, r_function
from rformula.runtime.conversion import choose
from rformula.values import (
    MISSING,
    NULL,
    Array,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    as_character,
    as_double,
    to_value,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import make_unique, row_count
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock, on_clock, single_series

_MAX_PANELS = 10
_MOST_NUMBERED = 150
_OF_PANELS = ("nc", "mar_multi", "oma_multi")


def _columns(series: RValue) -> Array:
    if not len(series) or not row_count(series):
        raise RError("'ts' object must have one or more observations")
    return numbers(series).reshape((row_count(series), -1), order="F")


def panels_of(series: RValue) -> dict[str, Array]:
    columns = _columns(series).T
    labels = as_character((series.attr("dim") and dimnames_of(series)[1]) or NULL).to_list()
    names = labels or [f"Series {place + 1}" for place in range(len(columns))]
    return dict(zip(make_unique(names), columns, strict=True))


def _overlaid(ctx: Interpreter, series: RValue, pars: dict[str, Any]) -> None:
    canvas = current_canvas(ctx)
    usual = {name: canvas.par[name] for name in ("col", "lty", "pch")}
    pars = with_defaults(pars, type="l", xlab="Time", **usual)
    series_plot(canvas, Clock.of(series).times()[:, None], _columns(series), **pars)


@r_function(
    "plot.ts",
    visibility="invisible",
    in_dots=in_order("nc ... mar.multi oma.multi axes"),
)
def plot_series(
    ctx: Interpreter,
    x: Promise,
    y: Promise | None = None,
    plot_type: Literal["multiple", "single"] = "multiple",
    xy_labels: Value = None,
    xy_lines: bool | None = None,
    panel: Unsupported = None,
    *,
    dots: LazyDots,
    yax_flip: bool = False,
) -> None:
    """A line over time, or a panel for each of several series; with y, one against the other."""
    not_followed(ctx, yax_flip=yax_flip or None)
    series, canvas = ctx.call("as.ts", x.force()), current_canvas(ctx)
    count = len(series) // row_count(series)
    if y is not None and y.force() is not NULL:
        pair = _columns(both := ctx.call("ts.intersect", series, ctx.call("as.ts", y.force())))
        if pair.shape[1] != 2:
            raise RError("scatter plots only for univariate time series")
        pars, labels = options(ctx, dots, also=["type"], framed=True), xy_labels
        if labels is None or isinstance(labels, Logical):
            is_dated = len(pair) <= _MOST_NUMBERED if labels is None else is_true(labels)
            labels = to_value(np.round(Clock.of(both).times())) if is_dated else None
        is_joined = bool(labels) if xy_lines is None else xy_lines
        pars = with_defaults(pars, xlab=written(x), ylab=written(y))
        labelled_path(canvas, pair[:, 0], pair[:, 1], labels, is_joined, **pars)
    elif count > 1 and plot_type == "multiple":
        if count > _MAX_PANELS:
            raise RError(f'cannot plot more than {_MAX_PANELS} series as "multiple"')
        pars = with_defaults(
            options(ctx, dots, stacked_series, ["type"], framed=True), main=written(x)
        )
        stacked_series(canvas, Clock.of(series).times(), panels_of(series), **pars)
    else:
        pars = options(ctx, dots, also=["type", *_OF_PANELS], framed=True)
        pars = {key: value for key, value in pars.items() if key not in _OF_PANELS}
        name = dimnames_of(series)[1] if series.attr("dim") and count == 1 else None
        pars = with_defaults(pars, ylab=name or written(x), type="l", xlab="Time")
        if count > 1:
            _overlaid(ctx, series, pars)
        else:  # each point may have its own colour
            scatter_plot(canvas, Clock.of(series).times(), series, **pars)


def _is_series(name: str, value: RValue) -> bool:
    is_known = name.replace(".", "_") in (*NAMES, *FRAME_PARS, "type")
    return value.inherits("ts") or (len(value) > 1 and not is_known)


@r_function("ts.plot", visibility="invisible")
def plot_together(ctx: Interpreter, dots: Dots, gpars: List | None = None) -> None:
    """Several series on one pair of axes."""
    named = {name: x for name, x in dots.named.items() if not _is_series(name, x)}
    series = [x for name, x in dots.items() if name not in named]
    pars = keywords(ctx, named | dict(gpars.items() if gpars else ()), also=["type"], framed=True)
    given = {f"x{k}": ctx.call("as.ts", x) for k, x in enumerate(series)}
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


@r_function("plot.decomposed.ts", visibility="invisible")
def plot_decomposition(ctx: Interpreter, x: List, dots: LazyDots) -> None:
    clock, panels, heading = decomposition_panels(x)
    pars = with_defaults(options(ctx, dots, stacked_series, ["type"], framed=True), main=heading)
    stacked_series(current_canvas(ctx), clock.times(), panels, **pars)


@r_function("plot.stl", visibility="invisible")
def plot_stl(
    ctx: Interpreter,
    x: List,
    labels: list[str] | None = None,
    set_pars: Value = None,
    main: Value = None,
    range_bars: bool = True,
    *,
    dots: LazyDots,
    col_range: Value = None,
) -> None:
    """The series and its parts. The bars on the right are all of one height in its units."""
    clock, panels, _ = decomposition_panels(x)
    not_followed(ctx, set_pars=set_pars)
    panels = dict(zip(make_unique(labels) if labels else panels, panels.values(), strict=False))
    pars = with_defaults(
        options(ctx, dots, stacked_series, ["type"], framed=True), main=main, xlab="time"
    )
    yardstick = (col_range or "lightgray") if range_bars else None
    stacked_series(current_canvas(ctx), clock.times(), panels, yardstick, **pars)


_FILTER_PARTS = [
    f"{look}_{part}" for look in ("col", "lty") for part in ("predicted", "intervals", "separator")
]


@r_function(
    "plot.HoltWinters", visibility="invisible",
    in_dots=in_order(
        "col col.predicted col.intervals col.separator lty lty.predicted lty.intervals "
        "lty.separator ylab main ylim"
    ),
)  # fmt: skip
def plot_filtered(
    ctx: Interpreter,
    x: List,
    predicted_values: Value = None,
    intervals: bool = True,
    separator: bool = True,
    *,
    dots: LazyDots,
) -> None:
    """The series in black; the fitted values, and any from predict, in red."""
    fitted, series, canvas = field(x, "fitted"), as_double(field(x, "x")), current_canvas(ctx)
    shown, pars = Clock.of(fitted), options(ctx, dots, also=[*_FILTER_PARTS, "type"], framed=True)

    def look(part: str, col: int, lty: int = 1) -> dict[str, Any]:
        return {"col": pars.pop(f"col_{part}", col), "lty": pars.pop(f"lty_{part}", lty)}

    predicted, bounds, rule = look("predicted", 2), look("intervals", 4), look("separator", 1, 3)
    curves: list[Any] = [
        (shown.times(), on_clock(series, shown).data, {}),
        (shown.times(), _columns(fitted)[:, 0], predicted),
    ]
    if has_future := predicted_values is not None and predicted_values.inherits("ts"):
        times, columns = Clock.of(predicted_values).times(), _columns(predicted_values).T
        curves[1] = np.append(curves[1][0], times), np.append(curves[1][1], columns[0]), predicted
        curves += [(times, column, bounds) for column in columns[1:] if intervals]
    limits = [finite_range(*(curve[k] for curve in curves)) for k in (0, 1)]
    pars = with_defaults(pars, main="Holt-Winters filtering", xlab="Time", ylab="Observed / Fitted")
    with plot_frame(canvas, limits[0], limits[1], pars) as marks:
        for times, values, own in reversed(curves):
            trace(canvas, times, values, **{"type": "l"} | marks | own)
        if has_future and separator:
            abline(canvas, v=shown.end, **rule)


@r_function(
    "monthplot", visibility="invisible",
    lacks=["times", "phase", "base"],
    in_dots=in_order("... type box add col.base lty.base lwd.base"),
)  # fmt: skip
def plot_by_season(
    ctx: Interpreter, x: Promise, labels: Value = None, *, dots: LazyDots, choice: str = "seasonal"
) -> None:
    """Each season's values over the years, with a line at their mean."""
    series, name = x.force(), written(x)
    if series.inherits("stl"):
        series, name = ctx.call("[", field(series, "time.series"), MISSING, choice), choice
    if not series.inherits("ts"):
        series = ctx.call("ts", series, frequency=len(labels) if labels else 12)
    clock, canvas = Clock.of(series), current_canvas(ctx)
    values = single_series(series, "only univariate series are allowed")
    places = np.arange(1, clock.period + 1)
    usual = {12: list("JFMAMJJASOND"), 4: ["Q1", "Q2", "Q3", "Q4"]}.get(clock.period, places)
    pars = options(ctx, dots, also=["type", "box", "col_base", "lty_base", "lwd_base"], framed=True)
    pars = with_defaults(pars, ylab=name, frame_plot=pars.get("box", True))
    base = {x: pars.get(f"{x}_base") or pars.get(x) for x in ("col", "lty", "lwd")}
    has_spikes = choose(pars.get("type", NULL), ("l", "h"), "type") == "h"
    ticks, across = {"at": places, "labels": labels or usual}, np.linspace(-0.45, 0.45, len(values))
    with plot_frame(
        canvas, (0.55, clock.period + 0.45), finite_range(values), pars, x_axis=ticks
    ) as marks:
        for place in places.tolist():
            own = clock.seasons() == place - 1
            at, shown = place + across[own], values[own]
            level = np.nanmean(shown) if np.isfinite(shown).any() else np.nan
            segments(canvas, place - 0.45, level, place + 0.45, level, **base)
            if has_spikes and len(at):
                segments(canvas, at, level, at, shown, **marks)
            else:
                lines(canvas, at, shown, **marks)
