"""From a plot's description to each layer's finished rows, in the steps that ggplot2 documents."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from rformula.plots.ggplot import mappings
from rformula.plots.ggplot.facets import Panels
from rformula.plots.ggplot.geoms import GEOMS, arguments_for
from rformula.plots.ggplot.looks import required, warn_of_removal, with_looks, with_scaled_looks
from rformula.plots.ggplot.orientation import is_flipped
from rformula.plots.ggplot.positions import POSITIONS
from rformula.plots.ggplot.scales import Trained, default_scale
from rformula.plots.ggplot.setting import Setting
from rformula.plots.ggplot.spec import SCALED_AESTHETICS, Layer, Plot, Position, scale_name
from rformula.plots.ggplot.stats import STATS, compute_panel
from rformula.plots.ggplot.table import (
    NO_GROUP,
    Table,
    column_of,
    flipped,
    is_discrete,
    opposite,
    r_column,
    rows_by,
    size,
    split,
    stacked,
    take,
)
from rformula.tidy.quosures import Quosure
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Double,
    Function,
    List,
    Logical,
    RError,
    RValue,
    Symbol,
    Vector,
    as_double,
)
from rformula.values.frames import is_frame, make_frame, take_column_rows
from rformula.values.groups.grouping import group_rows

_IMPLIED_TITLES = {"function": {"x": "x"}, "bindot": {"y": "count"}}
_AMOUNTS = ("weight", "width", "height", "z", "slope", "intercept", "nudge_x", "nudge_y")
_NO_DATA = make_frame({})
_EMPTY_LAYER = Layer("geom_blank", "blank", "identity", Position("identity"))


@dataclass
class BuiltLayer:
    spec: Layer
    mappings: dict[str, Quosure]
    table: Table = field(default_factory=dict)
    is_flipped: bool = False

    @property
    def scaled(self) -> dict[str, Quosure]:
        return {k: x for k, x in self.mappings.items() if mappings.is_scaled(x.expr)}


class Built:
    def __init__(self, ctx: Context, plot: Plot) -> None:
        self.ctx, self.plot = ctx, plot
        self.scales = {name: Trained(ctx, scale) for name, scale in plot.scales.items()}
        self.labels: dict[str, RValue] = {}
        self.layers = [BuiltLayer(x, self._mappings(x)) for x in plot.layers or [_EMPTY_LAYER]]
        frames = [self._data(layer.spec) for layer in self.layers]
        self.panels = Panels(ctx, plot.facet, [plot.data or _NO_DATA, *frames])
        self._axes: dict[tuple[str, int], Trained] = {}
        for layer, frame in zip(self.layers, frames, strict=True):
            self._evaluate(layer, frame)
        self._place()
        for layer in self.layers:
            if size(layer.table) or layer.spec.stat == "function":
                self._compute_stat(layer)
        for step in (self._map_stat, self._set_up_geom, self._adjust):
            for layer in self.layers:
                if size(layer.table):
                    step(layer)
        for axis in self._axes.values():
            axis.extent = None
        self._place()
        self._map_looks()
        for layer in self.layers:
            self._name(layer)
            for name, title in _IMPLIED_TITLES.get(layer.spec.stat, {}).items():
                self.labels.setdefault(name, Character.of([title]))
        self.labels |= plot.labels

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

    def axis(self, name: str, panel: int) -> Trained:
        """The x or y scale of a panel."""
        cell = self.panels.cells[panel]
        key = name, cell.x_scale if name == "x" else cell.y_scale
        shared = self.scales.get(name)
        if key not in self._axes or (shared and self._axes[key].scale is not shared.scale):
            shared = shared or Trained(self.ctx, default_scale(self.ctx, name, Double.of([])))
            self._axes[key] = replace(shared, seen=set())
        return self._axes[key]

    def _admit(self, aesthetic: str, value: Vector) -> Array:
        name = scale_name(aesthetic)
        if aesthetic in _AMOUNTS and is_discrete(value) and not isinstance(value, Logical):
            raise RError(f"The `{aesthetic}` aesthetic must be numeric.")
        if aesthetic in _AMOUNTS:
            return as_double(value).data
        if name is None or aesthetic.endswith("_final"):
            if aesthetic == "label" and isinstance(value, List):
                return value.data
            is_text = aesthetic == "label" and value.is_object
            return column_of(self.ctx.call("as.character", value) if is_text else value)
        if name not in self.scales:
            self.scales[name] = Trained(self.ctx, default_scale(self.ctx, name, value))
        return self.scales[name].admit(value)

    def _name(self, layer: BuiltLayer) -> None:
        for name, quosure in layer.mappings.items():
            if name not in self.labels or self.labels[name].attr("is_fallback"):
                label = Character.of([mappings.label_of(name, quosure)])
                is_constant = not isinstance(quosure.expr, Call | Symbol)
                self.labels[name] = label.with_attr("is_fallback", label if is_constant else None)

    def _evaluate(self, layer: BuiltLayer, frame: List) -> None:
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
        if not len(frame):
            panels = np.repeat(np.arange(len(self.panels.cells)), count)
            rows = np.arange(len(panels)) % max(count, 1)
            values = {name: take_column_rows(value, rows) for name, value in values.items()}  # type: ignore[misc]
        keys = [x for name, x in values.items() if is_discrete(x) and name != "label"]
        keys = [values.pop("group")] if "group" in values else keys
        groups = group_rows(keys, sort=True).codes + 1 if keys else np.full(len(panels), NO_GROUP)
        table = {name: self._admit(name, value) for name, value in values.items()}
        layer.table = table | {"PANEL": panels, "group": groups}

    def _axis_rows(self, table: Table, name: str) -> Iterator[tuple[Trained, Array | slice]]:
        if name not in self.plot.facet.free:
            yield self.axis(name, 0), slice(None)
        else:
            yield from ((self.axis(name, table["PANEL"][x[0]]), x) for x in rows_by(table["PANEL"]))

    def _place(self) -> None:
        """Train the position scales on every layer, and then turn levels into numbers."""
        columns = [
            (layer.table, aesthetic, list(self._axis_rows(layer.table, name)))
            for layer in self.layers
            for aesthetic in layer.table
            if (name := scale_name(aesthetic)) in ("x", "y") and name and size(layer.table)
        ]
        for table, aesthetic, parts in columns:
            for axis, rows in parts:
                axis.train(table[aesthetic][rows])
        for table, aesthetic, parts in columns:
            placed = np.empty(size(table))
            for axis, rows in parts:
                placed[rows] = axis.map(table[aesthetic][rows])
            table[aesthetic] = placed

    def _discrete_axes(self) -> set[str]:
        return {name for name in "xy" if self.axis(name, 0).is_discrete}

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
        flip = is_flipped(stat.orientation, table, self._discrete_axes(), spec.orientation)
        needs = required(title, stat.needs, table, flip)
        if spec.stat == "bin" and needs[0] in self._discrete_axes():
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
            columns = {name: r_column(column) for name, column in layer.table.items()}
            columns["PANEL"] = self.ctx.call("factor", layer.table["PANEL"] + 1)  # type: ignore[assignment]
            values, _ = mappings.evaluate_all(self.ctx, computed, columns, size(layer.table))
            layer.table = layer.table | {name: self._admit(name, x) for name, x in values.items()}

    def _set_up_geom(self, layer: BuiltLayer) -> None:
        spec, geom, table = layer.spec, GEOMS[layer.spec.geom], layer.table
        if not STATS[spec.stat].orientation:
            rule = geom.orientation or ("discrete" if spec.position.name != "identity" else "")
            layer.is_flipped = is_flipped(rule, table, self._discrete_axes(), spec.orientation)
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

    def _map_looks(self) -> None:
        scaled = [
            (x.table, name) for x in self.layers for name in x.table if name in SCALED_AESTHETICS
        ]
        for table, name in scaled:
            self.scales[name].train(table[name])
        for table, name in scaled:
            table[name] = self.scales[name].map(table[name])
        for layer in self.layers:
            if size(layer.table):
                table = with_looks(self.ctx, layer.spec, layer.table)
                layer.table = with_scaled_looks(self.ctx, layer.scaled, table)
