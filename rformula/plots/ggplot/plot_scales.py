"""The scales of one plot: one for each look, and an x and a y scale for each panel."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from rformula.plots.ggplot.default_scales import default_scale
from rformula.plots.ggplot.facets import Panels
from rformula.plots.ggplot.scales import Trained
from rformula.plots.ggplot.spec import SCALED_AESTHETICS, Plot, scale_name
from rformula.plots.ggplot.table import Table, column_of, is_discrete, r_column, rows_by, size
from rformula.values import Array, Context, Double, List, Logical, RError, RValue, Vector, as_double

_AMOUNTS = ("weight", "width", "height", "z", "slope", "intercept", "nudge_x", "nudge_y")
Columns = Sequence[tuple[Table, str]]
"""Layers' tables, each with the name of one of its columns."""


class PlotScales(dict[str, Trained]):
    def __init__(self, ctx: Context, plot: Plot, panels: Panels) -> None:
        super().__init__({name: Trained(ctx, scale) for name, scale in plot.scales.items()})
        self._ctx, self._panels, self._is_flipped = ctx, panels, plot.coord.flip
        self._axes: dict[tuple[str, int], Trained] = {}

    def _side(self, name: str) -> str:
        """A facet's free "x" is the axis across the page, even if the coordinates are flipped."""
        return "x" if (name == "x") != self._is_flipped else "y"

    def axis(self, name: str, panel: int) -> Trained:
        """The x or y scale of a panel."""
        cell, shared = self._panels.cells[panel], self.get(name)
        key = name, cell.x_scale if self._side(name) == "x" else cell.y_scale
        if key not in self._axes or (shared and self._axes[key].scale is not shared.scale):
            shared = shared or Trained(self._ctx, default_scale(self._ctx, name, Double.of([])))
            self._axes[key] = replace(shared, seen=set())
        return self._axes[key]

    def discrete_axes(self) -> set[str]:
        return {name for name in "xy" if self.axis(name, 0).is_discrete}

    def choose_axes(self, layers: Sequence[Mapping[str, Vector]]) -> None:
        """The first x decides the kind of its axis, even after a layer with only ``xmin``."""
        for name, value in ((x, values[x]) for values in layers for x in "xy" if x in values):
            if name not in self:
                self[name] = Trained(self._ctx, default_scale(self._ctx, name, value))

    def as_r(self, aesthetic: str, column: Array) -> RValue:
        """A column as expressions of a statistic's results see it."""
        if column.dtype == object and aesthetic in self and self[aesthetic].has_factor:
            return self._ctx.call("factor", r_column(column), self[aesthetic].order)
        return r_column(column)

    def admit(self, aesthetic: str, value: Vector) -> Array:
        """A mapping's values as a column. The first to need a scale chooses the default one."""
        if aesthetic in _AMOUNTS:
            if is_discrete(value) and not isinstance(value, Logical):
                raise RError(f"The `{aesthetic}` aesthetic must be numeric.")
            return as_double(value).data
        if (name := scale_name(aesthetic)) is None or aesthetic.endswith("_final"):
            if aesthetic == "label" and isinstance(value, List):
                return value.data
            is_text = aesthetic == "label" and value.is_object
            return column_of(self._ctx.call("as.character", value) if is_text else value)
        if name not in self:
            self[name] = Trained(self._ctx, default_scale(self._ctx, name, value))
        return self[name].admit(value)

    def _axis_rows(self, table: Table, name: str) -> Iterator[tuple[Trained, Array | slice]]:
        if self._side(name) not in self._panels.facet.free:
            yield self.axis(name, 0), slice(None)
        else:
            yield from ((self.axis(name, table["PANEL"][x[0]]), x) for x in rows_by(table["PANEL"]))

    def place(self, columns: Columns) -> None:
        """Train the position scales afresh, and then turn levels into numbers."""
        for axis in self._axes.values():
            axis.extent = None
        placed = [
            (table, aesthetic, list(self._axis_rows(table, name)))
            for table, aesthetic in columns
            if (name := scale_name(aesthetic)) in ("x", "y") and name and size(table)
        ]
        for table, aesthetic, parts in placed:
            for axis, rows in parts:
                axis.train(table[aesthetic][rows])
        for table, aesthetic, parts in placed:
            numbers = np.empty(size(table))
            for axis, rows in parts:
                numbers[rows] = axis.map(table[aesthetic][rows])
            table[aesthetic] = numbers

    def map_looks(self, columns: Columns) -> None:
        """Train the other scales, and then turn values into colours, sizes and shapes."""
        scaled = [(table, name) for table, name in columns if name in SCALED_AESTHETICS]
        for table, name in scaled:
            self[name].train(table[name])
        for table, name in scaled:
            table[name] = self[name].map(table[name])
