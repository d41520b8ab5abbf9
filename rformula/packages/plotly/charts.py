"""Making, combining and showing charts."""

import itertools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rformula.files.storage import write_bytes
from rformula.packages.graphics.notes import not_followed
from rformula.packages.plotly.traces import (
    along_x,
    as_ribbon,
    as_segments,
    evaluated,
    plain,
    title_of,
    traces_of,
)
from rformula.plots.devices import Devices, script_device
from rformula.plots.ggplot.table import is_discrete
from rformula.plots.interactive import (
    GRID_TYPES,
    Chart,
    Spec,
    as_items,
    checked,
    html,
    merged,
    side_by_side,
)
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    Unread,
    r_function,
    unsupported_argument,
)
from rformula.values import (
    NULL,
    Character,
    Context,
    List,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_list,
    unwrap,
)
from rformula.values.factors import as_factor, levels_of
from rformula.values.frames import is_frame

Arguments = Mapping[str, RValue]
_ADDED = {
    "add_trace": {}, "add_markers": {"type": "scatter", "mode": "markers"},
    "add_lines": {"type": "scatter", "mode": "lines"},
    "add_paths": {"type": "scatter", "mode": "lines"},
    "add_text": {"type": "scatter", "mode": "text"}, "add_contour": {"type": "contour"},
    "add_heatmap": {"type": "heatmap"}, "add_surface": {"type": "surface"},
    "add_bars": {"type": "bar"}, "add_histogram": {"type": "histogram"},
    "add_boxplot": {"type": "box"}, "add_pie": {"type": "pie"},
    "add_segments": {"type": "scatter", "mode": "lines"},
    "add_ribbons": {"type": "scatter", "mode": "lines"},
}  # fmt: skip
_BY_POSITION = {
    "add_trace": "", "add_contour": "z", "add_surface": "z", "add_text": "x y z text",
    "add_bars": "x y", "add_histogram": "x y", "add_boxplot": "x y", "add_pie": "values labels",
    "add_segments": "x y xend yend", "add_ribbons": "x ymin ymax",
}  # fmt: skip
"""The others take x, y and z."""
_DETAILS = ("stroke", "strokes", "span", "spans", "alpha_stroke", "source")
_RESHAPED = {"add_lines": along_x, "add_segments": as_segments, "add_ribbons": as_ribbon}


@dataclass(frozen=True)
class Figure:
    """A chart in the making: ``first`` holds plot_ly's arguments, which added traces inherit."""

    data: List | None = None
    first: Arguments = field(default_factory=dict)
    chart: Chart = field(default_factory=Chart)
    is_first_due: bool = True


def _object(figure: Figure) -> Record:
    return Record(figure, {}, ["plotly", "htmlwidget"])


def _with_traces(
    ctx: Context,
    figure: Figure,
    arguments: Arguments,
    data: List | None,
    reshape: Callable[[Spec], Spec] = dict,
) -> Figure:
    traces = traces_of(ctx, arguments, data)
    axes: Spec = {}
    # A matrix keeps the order of its rows and columns.
    has_matrix = any(getattr(trace.get("z"), "ndim", 1) == 2 for trace in traces)
    for axis in "xyz":
        given, own = arguments.get(axis, NULL), Spec()
        if title := title_of(given):
            own["title"] = title
        if is_discrete(value := evaluated(ctx, given, data)):
            own["type"] = "category"
            if not has_matrix:
                own |= {"categoryorder": "array", "categoryarray": levels_of(as_factor(value))}
        axes[f"{axis}axis"] = own
    if title := axes["zaxis"].get("title"):
        bar = {"colorbar": {"title": title}}
        traces = [merged(bar, x) if x["type"] in GRID_TYPES else x for x in traces]
    is_solid = traces[0]["type"] in ("scatter3d", "surface", "mesh3d") if traces else False
    layout = {"scene": axes} if is_solid else {"xaxis": axes["xaxis"], "yaxis": axes["yaxis"]}
    chart = Chart(
        (*figure.chart.traces, *map(reshape, traces)),
        merged(layout, figure.chart.layout),
    )
    return replace(figure, chart=chart, is_first_due=False)


def finished(ctx: Context, figure: Figure) -> Chart:
    if figure.is_first_due and figure.first:
        figure = _with_traces(ctx, figure, figure.first, figure.data)
    return figure.chart


def _named(title: str, dots: Dots) -> dict[str, RValue]:
    dots.refuse(title, list(dots.named))
    return dots.named


def _without_details(ctx: Interpreter, given: Arguments) -> dict[str, RValue]:
    not_followed(ctx, **{name: given.get(name) for name in _DETAILS})
    return {name: value for name, value in given.items() if name not in _DETAILS}


def _frame(data: RValue | None) -> List | None:
    if data is not None and not is_frame(data):
        raise RError("First argument, `data`, must be a data frame or shared data.")
    return data


@r_function("plot_ly")
def plot_ly(
    ctx: Interpreter,
    data: RValue | None = None,
    *,
    dots: Dots,
    width: int | None = None,
    height: int | None = None,
) -> Record:
    """Start an interactive chart. A formula such as `~wt` is an expression of the data."""
    chart = Chart(layout={k: x for k, x in (("width", width), ("height", height)) if x})
    checked(chart)
    return _object(Figure(_frame(data), _without_details(ctx, _named("plot_ly", dots)), chart))


@r_function(
    "add_trace", "add_markers", "add_lines", "add_paths", "add_text", "add_contour", "add_heatmap",
    "add_surface", "add_bars", "add_histogram", "add_boxplot", "add_pie", "add_segments",
    "add_ribbons",
)  # fmt: skip
def add_trace(
    ctx: Interpreter,
    site: CallSite,
    p: Figure,
    *,
    dots: Dots,
    data: RValue | None = None,
    inherit: bool = True,
) -> Record:
    if p.is_first_due and "type" in p.first and (dots.names or site.name == "add_trace"):
        p = _with_traces(ctx, p, p.first, p.data)
    fixed = {name: Character.of([word]) for name, word in _ADDED[site.name].items()}
    places = [x for x in _BY_POSITION.get(site.name, "x y z").split() if x not in dots.named]
    if len(dots.unnamed) > len(places):
        raise unsupported_argument(site.name, None)
    given = dict(zip(places, dots.unnamed, strict=False)) | _without_details(ctx, dots.named)
    arguments = {**(p.first if inherit else {}), **fixed}
    arguments |= {name: value for name, value in given.items() if value is not NULL}
    if "z" in arguments and site.name in ("add_markers", "add_lines", "add_paths", "add_text"):
        arguments["type"] = Character.of(["scatter3d"])
    return _object(
        _with_traces(ctx, p, arguments, _frame(data) or p.data, _RESHAPED.get(site.name, dict))
    )


@r_function("layout")
def layout(ctx: Context, site: CallSite, dots: Dots) -> RValue:
    """Titles, axes and other settings of a chart. Without a chart it is graphics' layout."""
    if dots.values and dots.values[0].inherits("ggplot"):
        ctx.warn("rformula's ggplotly() gives a still picture, which layout() does not change")
        return dots.values[0]
    if not dots.values or not dots.values[0].inherits("plotly"):
        return ctx.call("graphics::layout", *dots.unnamed, **dots.named)
    figure = unwrap(dots.values[0], Figure)
    given = _named("layout", Dots(dots.values[1:], dots.names[1:]))
    data = _frame(given.pop("data", None)) or figure.data
    new = {name: plain(ctx, value, data, name) for name, value in given.items()}
    new |= {name: as_items(new[name]) for name in ("annotations", "shapes") if name in new}
    return _object(
        replace(figure, chart=replace(figure.chart, layout=merged(figure.chart.layout, new)))
    )


@r_function(
    "subplot",
    rename={"share_x": "shareX", "share_y": "shareY", "title_x": "titleX", "title_y": "titleY"},
    lacks=("which_layout",),
)
def subplot(
    ctx: Context,
    dots: Dots,
    *,
    nrows: int = 1,
    widths: list[float] | None = None,
    heights: list[float] | None = None,
    margin: list[float] | None = None,
    share_x: bool = False,
    share_y: bool = False,
    title_x: bool | None = None,
    title_y: bool | None = None,
) -> Record:
    """Several charts in one."""
    items = [x for given in dots for x in ([given] if given.is_object else as_list(given).data)]
    if any(item.inherits("ggplot") for item in items):
        raise UnsupportedError(
            "rformula's subplot() does not take ggplots", hint="Use grid.arrange()."
        )
    if not items or nrows < 1 or not all(item.inherits("plotly") for item in items):
        raise RError("subplot() needs plotly charts, and at least one row")
    nrows = min(nrows, len(items))
    ncols = math.ceil(len(items) / nrows)
    widths, heights = widths or [1 / ncols] * ncols, heights or [1 / nrows] * nrows
    if (len(widths), len(heights)) != (ncols, nrows) or max(sum(widths), sum(heights)) > 1 + 1e-9:
        raise RError(
            "widths and heights must have one value for each column and row, and sum to 1 at most"
        )
    shared = {"x": share_x, "y": share_y}
    titled = {
        "x": share_x if title_x is None else title_x,
        "y": share_y if title_y is None else title_y,
    }
    gap, *others = margin or [0.02]
    if set(others) - {gap}:
        raise unsupported_argument("subplot", "margin", "one for each side")
    if not 0 <= gap < 0.5:
        raise RError("`margin` must be a number from 0 to 0.5.")
    charts = [finished(ctx, unwrap(item, Figure)) for item in items]
    return _object(Figure(chart=side_by_side(charts, widths, heights, gap, shared, titled)))


def _folder(ctx: Context) -> Path | None:
    """Where the session's plots go; None if they are discarded."""
    if (default := ctx.state(Devices).default) is script_device:
        return ctx.path(".")
    destination = default(ctx).destination
    return getattr(destination, "folder", ctx.path(".")) if destination.draws else None


@r_function("print.plotly", visibility="invisible")
def print_chart(ctx: Context, x: RValue) -> RValue:
    """Write the chart to an HTML file, and say which."""
    chart = checked(finished(ctx, unwrap(x, Figure)))
    if (folder := _folder(ctx)) is not None:
        names = (folder / f"Rplotly{number:03d}.html" for number in itertools.count(1))
        path = next(name for name in names if not name.exists())
        write_bytes(path, path.name, html(chart))
        ctx.message(f"The interactive chart is in {path}")
    return x


@r_function(
    "ggplotly",
    rename={"dynamic_ticks": "dynamicTicks"},
    lacks=("layerData", "originalData", "source"),
)
def from_ggplot(
    ctx: Interpreter,
    p: RValue | None = None,
    width: RValue | None = None,
    height: RValue | None = None,
    tooltip: RValue | None = None,
    dynamic_ticks: RValue | None = None,
    *,
    _: Unread,
) -> RValue:
    """The plot as it is: it is drawn, but is not interactive."""
    not_followed(ctx, width=width, height=height, tooltip=tooltip, dynamic_ticks=dynamic_ticks)
    if not (p := p or ctx.call("last_plot")).inherits("plotly"):
        ctx.warn("rformula draws this ggplot as a still picture, not as an interactive one")
    return p
