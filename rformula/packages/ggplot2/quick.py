"""``qplot``."""

from typing import Any

from rformula.packages.ggplot2.keywords import python_name
from rformula.packages.ggplot2.layer_arguments import make_layer
from rformula.packages.ggplot2.objects import frame_of, layer_object, plot_object
from rformula.plots.ggplot.geoms import GEOMS
from rformula.plots.ggplot.mappings import evaluate
from rformula.plots.ggplot.spec import Plot, scale_name, standard_name
from rformula.plots.ggplot.table import is_discrete
from rformula.runtime.binding import Interpreter, LazyDots, r_function
from rformula.tidy.quosures import Quosure, capture_all
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
)
from rformula.values.frames import make_frame
from rformula.values.language import symbols_in

_AESTHETICS = {"label", "group", "weight", "sample", "z", "width", "height"}.union(
    *(x.looks for x in GEOMS.values())
)


def _default_geom(ctx: Context, mappings: dict[str, Quosure], frame: List | None) -> str:
    if "sample" in mappings:
        return "qq"
    if "y" in mappings or "x" not in mappings:
        return "point"
    x = evaluate(ctx, mappings["x"], dict(frame.items()) if frame else {})
    return "bar" if is_discrete(x) else "histogram"


@r_function("qplot", "quickplot", lacks=("stat", "position"))
def qplot(
    ctx: Interpreter,
    x: Promise | None = None,
    y: Promise | None = None,
    *,
    dots: LazyDots,
    data: RValue = NULL,
    facets: RValue | None = None,
    margins: RValue | None = None,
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
        aesthetic, expr = standard_name(name), quosure.expr
        is_set = isinstance(expr, Call) and expr.name == "I"
        if (aesthetic in _AESTHETICS or scale_name(aesthetic)) and not is_set:
            mappings[aesthetic] = quosure
        else:
            parameters[python_name(name)] = ctx.evaluate(*quosure)
    frame = frame_of(ctx, data)
    if "y" in mappings and "x" not in mappings:
        mappings["x"] = Quosure(Call.to("seq_along", mappings["y"].expr), mappings["y"].env)
    if frame is None and facets is not None and mappings:
        home, names = next(iter(mappings.values())).env, set(symbols_in(facets)) - {"."}
        frame = make_frame({name: ctx.evaluate(Symbol(name), home) for name in names})
    parts: list[Any] = []
    for name in geom or ["auto"]:
        name = f"geom_{_default_geom(ctx, mappings, frame) if name == 'auto' else name}"
        is_alone = geom is None or len(geom) == 1
        layer = make_layer(ctx, name, NULL, NULL, dict(parameters), is_strict=is_alone)
        parts.append(layer_object(layer))
    if facets is not None:
        grid = {} if len(facets) == 2 else {"margins": margins}
        parts.append(ctx.call("facet_grid" if grid else "facet_wrap", facets, **grid))
    for axis, limits in (("x", xlim), ("y", ylim)):
        if axis in log:
            parts.append(ctx.call(f"scale_{axis}_log10", limits=limits))
        elif limits is not None:
            parts.append(ctx.call(f"{axis}lim", limits))
    if asp is not None and asp == asp:
        parts.append(ctx.call("theme", **{"aspect.ratio": asp}))
    labels: dict[str, RValue] = {
        axis: Character.of([""]) for axis in "xy" if axis not in dict(axes)
    }
    labels |= {
        k: text for k, text in (("title", main), ("x", xlab), ("y", ylab)) if text is not None
    }
    return ctx.call("+", plot_object(Plot(frame, mappings, labels=labels)), List.of(parts))
