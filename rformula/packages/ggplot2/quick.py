"""``qplot``, and cutting a variable into groups for a plot."""

from typing import Any

import numpy as np

from rformula.packages.ggplot2.keywords import python_name
from rformula.packages.ggplot2.layers import make_layer
from rformula.packages.ggplot2.objects import frame_of, layer_object, plot_object
from rformula.plots.ggplot.geoms import GEOMS
from rformula.plots.ggplot.mappings import evaluate
from rformula.plots.ggplot.spec import Plot, scale_name, standard_name
from rformula.plots.ggplot.stats_counting import bin_edges
from rformula.plots.ggplot.table import is_discrete
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, r_function
from rformula.tidy.quosures import Quosure, capture_all
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    as_double,
)
from rformula.values.frames import make_frame
from rformula.values.language import symbols_in

_AESTHETICS = {
    "label",
    "group",
    "weight",
    "sample",
    "z",
    *(x for g in GEOMS.values() for x in g.looks),
}


def _default_geom(ctx: Context, mappings: dict[str, Quosure], frame: List | None) -> str:
    if "sample" in mappings:
        return "qq"
    if "y" in mappings or "x" not in mappings:
        return "point"
    x = evaluate(ctx, mappings["x"], dict(frame.items()) if frame else {})
    return "bar" if is_discrete(x) else "histogram"


@r_function("qplot", "quickplot")
def qplot(
    ctx: Interpreter,
    x: Promise | None = None,
    y: Promise | None = None,
    *,
    dots: LazyDots,
    data: RValue = NULL,
    facets: RValue | None = None,
    geom: list[str] | None = None,
    xlim: RValue | None = None,
    ylim: RValue | None = None,
    log: str = "",
    main: RValue | None = None,
    xlab: RValue | None = None,
    ylab: RValue | None = None,
    asp: float | None = None,
) -> RValue:
    """A plot in one call. An aesthetic inside I() is set, and not mapped."""
    axes = [(name, given) for name, given in (("x", x), ("y", y)) if given is not None]
    mappings: dict[str, Quosure] = {}
    parameters: dict[str, RValue] = {}
    for name, quosure in capture_all(ctx, [*axes, *dots.items()]):
        if name is None:
            raise RError("All arguments after `x` and `y` must be named.")
        aesthetic, is_set = standard_name(name), getattr(quosure.expr, "name", "") == "I"
        if (aesthetic in _AESTHETICS or scale_name(aesthetic)) and not (
            is_set and isinstance(quosure.expr, Call)
        ):
            mappings[aesthetic] = quosure
        else:
            parameters[python_name(name)] = ctx.evaluate(*quosure)
    frame = frame_of(ctx, data)
    if "y" in mappings and "x" not in mappings:
        mappings["x"] = Quosure(Call.to("seq_along", mappings["y"].expr), mappings["y"].env)
    if frame is None and facets is not None:
        names = symbols_in(facets)
        home = next(iter(mappings.values())).env
        frame = make_frame(
            {name: ctx.evaluate(Symbol(name), home) for name in names if name != "."}
        )
    parts: list[Any] = []
    for name in geom or ["auto"]:
        name = _default_geom(ctx, mappings, frame) if name == "auto" else name
        parts.append(
            layer_object(
                make_layer(
                    ctx,
                    f"geom_{name}",
                    NULL,
                    NULL,
                    dict(parameters),
                    is_strict=len(geom or "x") == 1,
                )
            )
        )
    if facets is not None:
        parts.append(ctx.call("facet_wrap" if len(facets) == 2 else "facet_grid", facets))
    for axis, limits in (("x", xlim), ("y", ylim)):
        if axis in log:
            parts.append(ctx.call(f"scale_{axis}_log10", limits=limits))
        elif limits is not None:
            parts.append(ctx.call(f"{axis}lim", limits))
    if asp is not None:
        parts.append(ctx.call("theme", **{"aspect.ratio": asp}))
    labels = {
        k: text for k, text in (("title", main), ("x", xlab), ("y", ylab)) if text is not None
    }
    return ctx.call("+", plot_object(Plot(frame, mappings, labels=labels)), List.of(parts))


def _finite(x: Double) -> Array:
    known: Array = x.data[np.isfinite(x.data)]
    if not len(known):
        raise RError("`x` must have a finite value.")
    return known


@r_function("cut_interval", "cut_number")
def cut_evenly(ctx: Context, site: CallSite, x: Double, n: int, dots: Dots) -> RValue:
    """Groups of equal range, or of about equal numbers of values."""
    known = _finite(x)
    if site.name == "cut_interval":
        breaks = np.linspace(known.min(), known.max(), n + 1)
    else:
        breaks = as_double(ctx.call("quantile", known, np.linspace(0, 1, n + 1))).data
        if len(set(breaks.tolist())) <= n:
            raise RError(f"Insufficient data values to produce {n} bins.")
    dots.refuse(site.name, list(dots.named))
    return ctx.call("cut", x, breaks, **{"include.lowest": True}, **dots.named)


@r_function("cut_width")
def cut_width(
    ctx: Context,
    x: Double,
    width: float,
    center: float | None = None,
    boundary: float | None = None,
    closed: str = "right",
    *,
    dots: Dots,
) -> RValue:
    """Groups of a given width."""
    known = _finite(x)
    breaks = bin_edges((known.min(), known.max()), 0, width, center, boundary)
    dots.refuse("cut_width", list(dots.named))
    return ctx.call(
        "cut", x, breaks, right=closed == "right", **{"include.lowest": True}, **dots.named
    )
