"""Looking at what a plot computes, without drawing it."""

from typing import Any

import numpy as np

from rformula.packages.ggplot2.objects import plot_object
from rformula.packages.ggplot2.plot import last_plot
from rformula.plots.ggplot.build import Built, BuiltLayer
from rformula.plots.ggplot.geoms import GEOMS
from rformula.plots.ggplot.scales import Trained
from rformula.plots.ggplot.spec import Plot
from rformula.plots.ggplot.stats import STATS
from rformula.plots.ggplot.table import r_column, size
from rformula.plots.ggplot.themes import Theme
from rformula.runtime.binding import r_function
from rformula.values import (
    Character,
    Context,
    List,
    Logical,
    Promise,
    Record,
    RError,
    RValue,
    UnsupportedError,
    to_value,
    unwrap,
)
from rformula.values.factors import make_factor
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field

_PLOT_FIELDS = ("scales", "guides", "layout", "plot_env", "meta")
"""Those of R's that ours lack."""


def _built(ctx: Context, plot: RValue | None) -> Built:
    plot = plot or last_plot(ctx)
    return unwrap(plot, Built) if plot.inherits("ggplot_built") else Built(ctx, unwrap(plot, Plot))


def _frame(built: Built, layer: BuiltLayer) -> List:
    columns: dict[str, RValue] = {}
    levels = [str(place + 1) for place in range(len(built.panels.cells))]
    turns = GEOMS[layer.spec.geom].orientation or STATS[layer.spec.stat].orientation
    for name, column in layer.table.items():
        if name == "PANEL":
            if turns:
                columns["flipped_aes"] = Logical.of(np.full(len(column), layer.is_flipped))
            columns[name] = make_factor(column, levels)
        elif column.dtype == object and all(item is None for item in column):
            columns[name] = Logical.missing(len(column))
        elif not name.startswith("."):
            value = r_column(column)
            if column.dtype.kind == "f":
                value = value.like(np.where(np.isnan(column), value.na_value, column))
            columns[name] = value
    return make_frame(columns, size(layer.table))


@r_function("layer_data", "get_layer_data")
def layer_data(ctx: Context, plot: RValue | None = None, i: int = 1) -> List:
    """The rows that a layer draws."""
    built = _built(ctx, plot)
    if not 1 <= i <= len(built.layers):
        raise RError(f"`i` must be a layer of the plot, from 1 to {len(built.layers)}.")
    return _frame(built, built.layers[i - 1])


@r_function("ggplot_build")
def ggplot_build(ctx: Context, plot: RValue) -> Record:
    """Work out the plot: `$data` holds the rows of each layer."""
    built = _built(ctx, plot)
    fields = {
        "data": lambda: List.of(_frame(built, layer) for layer in built.layers),
        "plot": lambda: plot_object(built.plot),
    }
    return Record(built, fields, ("ggplot2::ggplot_built", "ggplot_built", "ggplot2::gg"))


@r_function("get_labs")
def labels(ctx: Context, plot: RValue | None = None) -> List:
    """The titles, with those that come from the mappings."""
    return List.named(_built(ctx, plot).labels)


def _scale_view(axis: Trained) -> dict[str, Any]:
    if axis.is_discrete:
        seen = Character.of(axis.levels())
        return {
            "range": {"range": seen},
            "range_c": {"range": axis.extent},
            "limits": axis.scale.limits,
        }
    return {"range": {"range": axis.extent}, "limits": axis.scale.limits and axis.limits()}


@r_function("layer_scales", "get_panel_scales")
def layer_scales(
    ctx: Context, plot: RValue | None = None, i: int = 1, j: int = 1
) -> dict[str, Any]:
    """The x and y scales of the panel in row i and column j; `$x$range$range` is what x spans."""
    built = _built(ctx, plot)
    places = [cell[:2] for cell in built.panels.cells]
    if (i - 1, j - 1) not in places:
        raise RError("subscript out of bounds")
    return {name: _scale_view(built.axis(name, places.index((i - 1, j - 1)))) for name in "xy"}


@r_function(
    "$.ggplot", "$.ggplot_built", "$.ggproto", "$.ggplot2::theme", "$.ggplot2::element",
    "[[.ggplot", "[[.ggplot_built", "[[.ggproto", "[[.ggplot2::theme", "[[.ggplot2::element",
)  # fmt: skip
def held_field(ctx: Context, x: List, name: RValue) -> RValue:
    """R's objects have far more fields than ours, and one that we lack must not read as NULL."""
    plain = x.with_attr("class", None)
    if not isinstance(name, Character) or len(name) != 1 or not isinstance(x, Record):
        return ctx.call("[[", plain, name)
    key, payload = name.data[0], x.payload
    if isinstance(payload, Theme) and isinstance(word := payload.settings.get(key), str):
        return to_value(word)
    if key in x.fields or (isinstance(payload, Plot) and key not in _PLOT_FIELDS):
        return field(plain, key)
    raise UnsupportedError(f"rformula's '{x.classes[0]}' object lacks the field '{key}'")


@r_function(
    "$<-.ggplot2::theme", "$<-.ggplot2::element", "[[<-.ggplot2::theme", "[[<-.ggplot2::element"
)
def changed_field(x: RValue, name: Promise, value: RValue) -> None:
    raise UnsupportedError(
        "rformula cannot change a field of a theme or an element", hint="Add theme(...) to it."
    )
