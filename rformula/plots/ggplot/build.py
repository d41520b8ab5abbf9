"""From a plot's description to each layer's finished rows, in the steps that ggplot2 documents."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from rformula.plots.ggplot import mappings
from rformula.plots.ggplot.facets import Panels
from rformula.plots.ggplot.geoms import GEOMS, arguments_for
from rformula.plots.ggplot.looks import required, warn_of_removal, with_looks, with_scaled_looks
from rformula.plots.ggplot.orientation import is_flipped
from rformula.plots.ggplot.plot_scales import Columns, PlotScales
from rformula.plots.ggplot.positions import POSITIONS
from rformula.plots.ggplot.setting import Setting
from rformula.plots.ggplot.spec import Layer, Plot, Position, scale_name
from rformula.plots.ggplot.stats import STATS, compute_panel
from rformula.plots.ggplot.table import (
    NO_GROUP,
    Table,
    column_of,
    flipped,
    is_discrete,
    opposite,
    size,
    split,
    stacked,
    take,
)
from rformula.plots.ggplot.themes import CurrentTheme
from rformula.plots.ggplot.titles import plot_titles
from rformula.tidy.quosures import Quosure
from rformula.values import (
    NULL,
    Call,
    Context,
    Function,
    List,
    RError,
    Symbol,
    Vector,
)
from rformula.values.frames import is_frame, make_frame, take_column_rows
from rformula.values.groups.grouping import group_rows

_NO_DATA = make_frame({})
_EMPTY_LAYER = Layer("geom_blank", "blank", "identity", Position("identity"))


@dataclass
class BuiltLayer:
    spec: Layer
    mappings: dict[str, Quosure]
    table: Table = field(default_factory=dict)
    is_flipped: bool = False
    pinned: set[str] = field(default_factory=set)
    """Positions that are set as numbers outside ``aes``. They bypass the scales."""

    @property
    def scaled(self) -> dict[str, Quosure]:
        return {k: x for k, x in self.mappings.items() if mappings.is_scaled(x.expr)}


class Built:
    def __init__(self, ctx: Context, plot: Plot) -> None:
        self.ctx, self.plot = ctx, plot
        self.theme = ctx.state(CurrentTheme).theme + plot.theme
        self.layers = [BuiltLayer(x, self._mappings(x)) for x in plot.layers or [_EMPTY_LAYER]]
        frames = [self._data(layer.spec) for layer in self.layers]
        self.panels = Panels(ctx, plot.facet, [plot.data or _NO_DATA, *frames])
        self.scales = PlotScales(ctx, plot, self.panels)
        self.axis = self.scales.axis
        values = [self._evaluate(x, frame) for x, frame in zip(self.layers, frames, strict=True)]
        self.scales.choose_axes(values)
        for layer, own in zip(self.layers, values, strict=True):
            layer.table = {k: self.scales.admit(k, x) for k, x in own.items()} | layer.table
        self.scales.place(self._columns())
        for layer in self.layers:
            if size(layer.table) or layer.spec.stat == "function":
                self._compute_stat(layer)
        for step in (self._map_stat, self._set_up_geom, self._adjust):
            for layer in self.layers:
                if size(layer.table):
                    step(layer)
        self.scales.place(self._columns())
        self.scales.map_looks(self._columns())
        for layer in self.layers:
            if size(layer.table):
                table = with_looks(ctx, layer.spec, layer.table, self.theme)
                layer.table = with_scaled_looks(ctx, layer.scaled, table)
        self.labels = plot_titles(ctx, plot, ((x.spec, x.mappings) for x in self.layers))

    def _columns(self) -> Columns:
        return [(x.table, name) for x in self.layers for name in x.table if name not in x.pinned]

    def _mappings(self, layer: Layer) -> dict[str, Quosure]:
        inherited = self.plot.mappings if layer.inherits else {}
        given = {
            **layer.mappings,
            **{k: x for k, x in inherited.items() if k not in layer.mappings},
        }
        return {k: x for k, x in given.items() if k not in layer.fixed and x.expr is not NULL}

    def _data(self, layer: Layer) -> List:
        data = layer.data or self.plot.data or _NO_DATA
        if isinstance(data, Function):
            found = self.ctx.call(data, self.plot.data)
            if not is_frame(found):
                raise RError("`layer_data()` must return a <data.frame>.")
            return found
        return data

    def _evaluate(self, layer: BuiltLayer, frame: List) -> dict[str, Vector]:
        """Give the layer its panels and groups, and return the values that scales must see."""
        direct = {k: x for k, x in layer.mappings.items() if not mappings.is_computed(x.expr)}
        direct = {name: x for name, x in direct.items() if name not in layer.scaled}
        if layer.spec.stat == "function":
            direct.pop("y", None)
        rows, panels = self.panels.assign(frame)
        columns = {k: x if rows is None else take_column_rows(x, rows) for k, x in frame.items()}
        known = len(panels) if len(frame) else None
        values, count = mappings.evaluate_all(self.ctx, direct, columns, known)
        for name, value in layer.spec.fixed.items():
            if isinstance(value, Vector) and (
                name in ("group", "width", "height") or scale_name(name) in ("x", "y")
            ):
                count = count if len(frame) else max(count, len(value))
                values[name] = mappings.fitted(name, value, count)
                if scale_name(name) and not is_discrete(value) and layer.spec.geom != "rect":
                    layer.pinned.add(name)
        if not len(frame):
            panels = np.repeat(np.arange(len(self.panels.cells)), count)
            rows = np.arange(len(panels)) % max(count, 1)
            values = {name: take_column_rows(value, rows) for name, value in values.items()}  # type: ignore[misc]
        keys = [x for name, x in values.items() if is_discrete(x) and name != "label"]
        keys = [values.pop("group")] if "group" in values else keys
        groups = group_rows(keys, sort=True).codes + 1 if keys else np.full(len(panels), NO_GROUP)
        pinned = {name: column_of(values.pop(name)) for name in sorted(layer.pinned)}
        layer.table = pinned | {"PANEL": panels, "group": groups}
        return values

    def _by_panel(
        self,
        table: Table,
        flip: bool,
        step: Callable[[Table, Setting], Table],
        keep_order: bool = False,
    ) -> Table:
        table, cache, parts = flipped(table, flip), {}, []  # type: ignore[var-annotated]
        order = {".row": np.arange(size(table))} if keep_order else {}
        for part in split(table | order, "PANEL"):
            x, y = (self.axis(name, part["PANEL"][0]) for name in ("yx" if flip else "xy"))
            parts.append(step(part, Setting(self.ctx, x, y, table, cache)))
        result = stacked(parts)
        if keep_order:
            result = take(result, np.argsort(result.pop(".row")))
        return flipped(result, flip)

    def _compute_stat(self, layer: BuiltLayer) -> None:
        spec, table = layer.spec, layer.table
        if (stat := STATS[spec.stat]).compute is None:
            return
        if not size(table):
            panels = np.arange(len(self.panels.cells))
            table = {"PANEL": panels, "group": np.full(len(panels), NO_GROUP)}
        title = f"`stat_{spec.stat}()`"
        if (
            stat.orientation == "single"
            and ("x" in table) == ("y" in table)
            and ("x" not in table or spec.stat in ("bin", "count"))
        ):
            verb = "must only have" if "x" in table else "requires"
            raise RError(f"{title} {verb} an x or y aesthetic.")
        flip = is_flipped(stat.orientation, table, self.scales.discrete_axes(), spec.orientation)
        needs = required(title, stat.needs, table, flip)
        if spec.stat == "bin" and needs[0] in self.scales.discrete_axes():
            raise RError(
                f"{title} requires a continuous {needs[0]} aesthetic.",
                hint='Perhaps you want `stat="count"`?',
            )
        if spec.stat == "boxplot":
            needs.append(main := "y" if flip else "x")
            table = {main: np.zeros(size(table))} | table
        if any(table[name].dtype == object for name in needs):
            raise RError(f"{title} needs numbers.")
        is_kept = np.all([np.isfinite(table[name]) for name in (*needs, "PANEL")], axis=0)
        if not is_kept.all():
            warn_of_removal(
                self.ctx, spec, (~is_kept).sum(), f"non-finite outside the scale range ({title})"
            )
            table = take(table, is_kept)
        given = dict(spec.stat_parameters)
        given = stat.prepare(self.ctx, table, given) if stat.prepare and size(table) else given
        layer.is_flipped = flip
        layer.table = self._by_panel(
            table, flip, lambda x, y: compute_panel(spec.stat, x, y, given)
        )

    def _map_stat(self, layer: BuiltLayer) -> None:
        computed = {k: x for k, x in layer.mappings.items() if mappings.is_computed(x.expr)}
        for name, column in STATS[layer.spec.stat].gives.items():
            name = opposite(name) if layer.is_flipped else name
            if name not in layer.mappings and name not in layer.spec.fixed:
                quosure = Quosure(Call.to("after_stat", Symbol(column)), self.ctx.global_env)
                layer.mappings[name] = quosure
                if name != column:
                    computed[name] = quosure
        if computed:
            columns = {k: self.scales.as_r(k, column) for k, column in layer.table.items()}
            columns["PANEL"] = self.ctx.call("factor", layer.table["PANEL"] + 1)
            values, _ = mappings.evaluate_all(self.ctx, computed, columns, size(layer.table))
            layer.table = layer.table | {k: self.scales.admit(k, x) for k, x in values.items()}

    def _set_up_geom(self, layer: BuiltLayer) -> None:
        spec, geom, table = layer.spec, GEOMS[layer.spec.geom], layer.table
        if not STATS[spec.stat].orientation:
            rule = geom.orientation or ("discrete" if spec.position.name != "identity" else "")
            layer.is_flipped = is_flipped(
                rule, table, self.scales.discrete_axes(), spec.orientation
            )
        flip = layer.is_flipped and bool(geom.orientation)
        required(
            f"`{spec.name}()`", geom.needs, table | dict.fromkeys(spec.fixed, table["PANEL"]), flip
        )
        if setup := geom.setup:
            x, y = (self.axis(name, 0) for name in ("yx" if flip else "xy"))
            upright = flipped(table, flip)
            arguments = arguments_for(setup, spec.geom_parameters)
            layer.table = flipped(
                setup(upright, Setting(self.ctx, x, y, upright, {}), **arguments), flip
            )

    def _adjust(self, layer: BuiltLayer) -> None:
        spec = layer.spec
        apply, turns = POSITIONS[spec.position.name]
        if apply is not None:
            if not {"x", "xmin"} & set(flipped(layer.table, turns and layer.is_flipped)):
                return  # a line across the panel has no place to adjust
            layer.table = self._by_panel(
                layer.table,
                turns and layer.is_flipped,
                lambda table, setting: apply(table, setting, **spec.position.parameters),
                keep_order=spec.position.name in ("stack", "fill"),
            )
        for axis in "xy":
            shift = layer.table.get(name := f"nudge_{axis}")
            if name in spec.fixed:
                shift = np.resize(column_of(spec.fixed[name]), size(layer.table))
            if shift is not None and axis in layer.table:
                if shift.dtype == object:
                    raise RError(f"`{name}` must be a number.")
                layer.table = layer.table | {axis: layer.table[axis] + shift}
