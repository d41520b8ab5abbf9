"""Plots and their parts as R objects."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rformula.plots.ggplot.spec import Layer, Mappings, Plot, standard_name
from rformula.plots.ggplot.themes import Theme
from rformula.tidy.lambdas import as_function
from rformula.tidy.quosures import Quosure, quosure_of
from rformula.values import (
    NULL,
    Call,
    Context,
    Function,
    List,
    Record,
    RError,
    RValue,
    Symbol,
    as_list,
    unwrap,
)
from rformula.values.environments import EMPTY_ENV
from rformula.values.frames import is_frame

PLOT_CLASSES = ("ggplot2::ggplot", "ggplot", "ggplot2::gg", "S7_object", "gg")
MAPPING_CLASSES = ("ggplot2::mapping", "uneval", "gg", "S7_object")
LABEL_CLASSES = ("ggplot2::labels", "gg", "S7_object")


def part(payload: Any, *classes: str) -> Record:
    return Record(payload, {}, (*classes, "ggproto", "gg"))


def theme_object(theme: Theme) -> Record:
    return Record(theme, {}, ("theme", "ggplot2::theme", "gg", "S7_object"))


def waiver() -> List:
    return List.named({}, ["waiver"])


def mapping_object(mappings: Mappings) -> List:
    items = {
        name: x.as_r() if isinstance(x.expr, Call | Symbol) else x.expr
        for name, x in mappings.items()
    }
    return List.named(items, MAPPING_CLASSES)


def mappings_of(value: RValue | None) -> Mappings:
    if value is None or value is NULL:
        return {}
    if not value.inherits("uneval"):
        hint = "You've supplied a data frame." if is_frame(value) else None
        if value.inherits("ggplot"):
            hint = "Did you use `%>%` or `|>` instead of `+`?"
        raise RError("`mapping` must be created by `aes()`.", hint=hint)
    return {standard_name(name): quosure_of(x, EMPTY_ENV) for name, x in as_list(value).items()}


def frame_of(ctx: Context, data: RValue | None) -> List | None:
    if data is None or data is NULL or data.inherits("waiver"):
        return None
    found = data if is_frame(data) else ctx.call("fortify", data)
    return found if is_frame(found) else None


def layer_data_of(ctx: Context, data: RValue | None) -> List | Function | None:
    if data is not None and (isinstance(data, Function) or data.inherits("formula")):
        return as_function(ctx, data, ctx.global_env)
    return frame_of(ctx, data)


def layer_object(layer: Layer) -> Record:
    def named(kind: str, name: str) -> Record:
        return part(name, kind + name.title().replace("_", ""), kind)

    fields = {
        "data": layer.data or waiver(),
        "mapping": mapping_object(layer.mappings) if layer.mappings else NULL,
        "aes_params": List.named(layer.fixed),
        "geom": named("Geom", layer.geom),
        "stat": named("Stat", layer.stat),
        "position": named("Position", layer.position.name),
    }
    setters = {
        "aes_params": lambda old, new: replace(old, fixed=dict(as_list(new).items())),
        "mapping": lambda old, new: replace(old, mappings=mappings_of(new)),
    }
    return Record(layer, fields, ("LayerInstance", "Layer", "ggproto", "gg"), setters=setters)


def _layer_list(plot: Plot) -> List:
    names: list[str] = []
    for place, layer in enumerate(plot.layers, 1):
        names.append(f"{layer.name}...{place}" if layer.name in names else layer.name)
    return List.of(map(layer_object, plot.layers), names)


def _with_layers(plot: Plot, layers: RValue) -> Plot:
    return replace(plot, layers=tuple(unwrap(layer, Layer) for layer in as_list(layers).data))


def with_data(plot: Plot, data: RValue) -> Plot:
    if not is_frame(data):
        raise RError("`data` must be a <data.frame>.")
    return replace(plot, data=data)


_SETTERS: Mapping[str, Any] = {
    "data": with_data,
    "layers": _with_layers,
    "mapping": lambda plot, new: replace(plot, mappings=mappings_of(new)),
    "labels": lambda plot, new: replace(plot, labels=dict(as_list(new).items())),
}


def plot_object(plot: Plot) -> Record:
    fields = {
        "data": plot.data or waiver(),
        "layers": lambda: _layer_list(plot),
        "mapping": lambda: mapping_object(plot.mappings),
        "labels": lambda: List.named(plot.labels, LABEL_CLASSES),
        # These can be added to another plot. A change to one is refused.
        "theme": lambda: theme_object(plot.theme),
        "coordinates": lambda: part(plot.coord, "Coord"),
        "facet": lambda: part(plot.facet, "Facet"),
    }
    return Record(plot, fields, PLOT_CLASSES, setters=_SETTERS)  # type: ignore[arg-type]


def column_mapping(ctx: Context, **columns: str) -> List:
    """For plots that our own packages make: each aesthetic with the name of its column."""
    return mapping_object({k: Quosure(Symbol(x), ctx.global_env) for k, x in columns.items()})
