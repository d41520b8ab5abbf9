"""What a plot's parts print, as when a script leaves out the ``+`` before a line."""

from collections.abc import Mapping
from typing import Any

from rformula.packages.ggplot2.keywords import python_name
from rformula.packages.ggplot2.objects import layer_object, mappings_of
from rformula.plots.ggplot.spec import Layer, Mappings, Plot, Scale
from rformula.runtime.binding import Unread, r_function
from rformula.syntax.deparser import deparse_line
from rformula.tidy.quosures import without_quosures
from rformula.values import (
    Call,
    Character,
    Context,
    Double,
    List,
    Record,
    RValue,
    Symbol,
    as_character,
    as_double,
    to_value,
    unwrap,
)
from rformula.values.frames import column_names, row_count

_PATH = "lineend=butt linejoin=round linemitre=10"
_ARROW = "arrow=NULL arrow.fill=NULL"
_BOX = "lineend=butt linejoin=mitre"
_TURNS = "orientation=NA"
_SHOWN = {
    "geom_area": (f"{_TURNS} outline.type=upper {_PATH}", _TURNS),
    "geom_bar": (f"just=0.5 {_BOX}", ""),
    "geom_col": (f"just=0.5 {_BOX}", ""),
    "geom_density": (f"outline.type=upper {_PATH}", ""),
    "geom_errorbar": (f"{_TURNS} lineend=butt", ""),
    "geom_histogram": (f"{_TURNS} {_BOX}", f"binwidth=NULL bins=NULL {_TURNS}"),
    "geom_line": (f"{_TURNS} {_ARROW} {_PATH}", ""),
    "geom_path": (f"{_ARROW} {_PATH}", ""),
    "geom_polygon": (f"rule=evenodd {_PATH}", ""),
    "geom_rect": (_BOX, ""),
    "geom_ribbon": (f"{_TURNS} {_PATH} outline.type=both", ""),
    "geom_rug": ("lineend=butt sides=bl outside=FALSE length=0.03", ""),
    "geom_segment": (f"{_ARROW} lineend=butt linejoin=round", ""),
    "geom_smooth": (f"{_TURNS} se=TRUE", f"{_TURNS} se=TRUE"),
    "geom_step": (f"{_TURNS} {_PATH} {_ARROW} direction=hv", ""),
    "geom_text": ("parse=FALSE check_overlap=FALSE size.unit=mm", ""),
    "geom_tile": (_BOX, ""),
}
"""The defaults that R lists for the geom and for the statistic, after ``na.rm``."""
_SERVED = {
    "x": "x, xmin, xmax, xend, xintercept, xmin_final, xmax_final, xlower, xmiddle, xupper, x0",
    "y": "y, ymin, ymax, yend, yintercept, ymin_final, ymax_final, lower, middle, upper, y0",
}


def _text(value: Any) -> str:
    if isinstance(value, Record | List) or not isinstance(value, RValue | str | int | float | list):
        return "..."
    value = to_value(value)
    if isinstance(value, Character) and len(value) == 1:
        return str(value.data[0])
    return deparse_line(value).removesuffix("L")


def _parameters(layer: Layer, defaults: str, given: Mapping[str, Any]) -> str:
    shown = dict(pair.split("=") for pair in f"na.rm={_text(layer.na_rm)} {defaults}".split())
    names = {python_name(name): name for name in shown}
    for name, value in given.items():
        if name != "width":  # an aesthetic in R
            shown[names.get(name, name.replace("_", "."))] = _text(value)
    return ", ".join(f"{name} = {text}" for name, text in shown.items())


def _mapped(mappings: Mappings) -> str:
    codes = {name: without_quosures(quosure.expr) for name, quosure in mappings.items()}
    return ", ".join(
        f"{name} = {'~' * isinstance(code, Call | Symbol)}{deparse_line(code)}"
        for name, code in codes.items()
    )


@r_function("print.Layer", visibility="invisible")
def print_layer(ctx: Context, x: RValue, _: Unread) -> RValue:
    layer = unwrap(x, Layer)
    geom, stat = _SHOWN.get(layer.name, ("", ""))
    position = layer.position.name
    if layer.name in ("geom_text", "geom_label") and position == "identity":
        position = "nudge"
    ctx.write(
        f"mapping: {_mapped(layer.mappings)} \n" * bool(layer.mappings)
        + f"geom_{layer.geom}: {_parameters(layer, geom, layer.geom_parameters)}\n"
        + f"stat_{layer.stat}: {_parameters(layer, stat, layer.stat_parameters)}\n"
        + f"position_{position} \n"
    )
    return x


@r_function("summary.ggplot", visibility="invisible")
def summarise_plot(ctx: Context, object: Plot, _: Unread) -> None:
    """The plot's variables, mappings, facets and layers."""
    data, facet = object.data, {**object.facet.rows, **object.facet.columns}
    names = f"{', '.join(column_names(data))} [{row_count(data)}x{len(data)}]" if data else "[x]"
    lines = as_character(ctx.call("strwrap", f"data: {names}", exdent=2)).to_list()
    if object.mappings:
        lines.append(f"mapping:  {_mapped(object.mappings)}")
    if object.scales:
        lines.append(f"scales:   {', '.join(_SERVED.get(x, x) for x in object.scales)} ")
    variables = ", ".join(f"~{deparse_line(x.expr)}" for x in facet.values())
    ctx.write("\n".join([*lines, f"faceting:  {variables or '<empty>'} \n"]))
    ctx.write(f"{'-' * 35}\n" * bool(object.layers))
    for layer in object.layers:
        print_layer(ctx, layer_object(layer), _)
        ctx.write("\n")


@r_function("print.ScaleContinuous", visibility="invisible")
def print_scale(ctx: Context, x: RValue, _: Unread) -> RValue:
    scale = unwrap(x, Scale)
    ends = scale.limits if scale.limits and scale.limits.type_name != "closure" else None
    low, high = (f"{end:4.3g}" for end in as_double(ends or Double.of([0, 1])).data[[0, -1]])
    ctx.write(f"<{x.classes[0]}>\n Range:  \n Limits: {low} -- {high}\n")
    return x


@r_function("print.ggplot2::labels", visibility="invisible")
def print_labels(ctx: Context, x: List, _: Unread) -> RValue:
    ctx.write("<ggplot2::labels> ")
    ctx.call("str", x.with_attr("class", None))
    return x


@r_function("print.uneval", visibility="invisible")
def print_mapping(ctx: Context, x: RValue) -> RValue:
    mappings = mappings_of(x)
    width = max(map(len, mappings), default=0) + 2
    lines = []
    for name, (expr, _) in mappings.items():
        text = deparse_line(without_quosures(expr))
        shown = f"`{text}`" if expr.type_name in ("symbol", "language") else text
        lines.append(f"* {f'`{name}`':<{width}} -> {shown}\n")
    ctx.write("Aesthetic mapping: \n" + ("".join(lines) or "<empty>\n"))
    return x


@r_function("print.ggproto", "print.theme", visibility="invisible")
def print_part(ctx: Context, x: RValue) -> RValue:
    ctx.write(f"<ggproto object: Class {', '.join(x.classes)}>\n")
    return x
