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
from rformula.runtime.binding import r_function
from rformula.values import (
    Character,
    Context,
    List,
    Logical,
    Record,
    RError,
    RValue,
    UnsupportedError,
    unwrap,
)
from rformula.values.factors import make_factor
from rformula.values.frames import make_frame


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


def _refuse_layout() -> None:
    raise UnsupportedError("rformula's ggplot_build() has no `$layout`", hint="See layer_scales().")


@r_function("ggplot_build")
def ggplot_build(ctx: Context, plot: RValue) -> Record:
    """Work out the plot: `$data` holds the rows of each layer."""
    built = _built(ctx, plot)
    fields = {
        "data": lambda: List.of(_frame(built, layer) for layer in built.layers),
        "layout": _refuse_layout,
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
