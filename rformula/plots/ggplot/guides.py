"""Legends and colour bars: their titles, labels and keys."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rformula.plots.colours import colours_of
from rformula.plots.ggplot import marks, marks_summaries, marks_text
from rformula.plots.ggplot.build import Built, BuiltLayer
from rformula.plots.ggplot.geoms import GEOMS
from rformula.plots.ggplot.looks import with_looks, with_scaled_looks
from rformula.plots.ggplot.spec import SCALED_AESTHETICS, Guide
from rformula.plots.ggplot.table import (
    Table,
    is_missing,
    make_table,
    r_column,
    size,
    take,
)
from rformula.plots.ggplot.titles import first_label
from rformula.plots.page import Label, Shape
from rformula.values import Array, RError

_BAR_COLOURS = 100
_KEYS: dict[str, list[tuple[Any, dict[str, Any]]]] = {
    "point": [(marks.points, {"x": 0.5, "y": 0.5})],
    "path": [(marks.segments, {"x": 0.1, "y": 0.5, "xend": 0.9})],
    "slope": [(marks.segments, {"x": 0, "y": 0, "xend": 1, "yend": 1})],
    "upright": [(marks.segments, {"x": 0.5, "y": 0.1, "yend": 0.9})],
    "box": [(marks.rectangles, {"xmin": 0.04, "xmax": 0.96, "ymin": 0.04, "ymax": 0.96})],
    "text": [(marks_text.texts, {"x": 0.5, "y": 0.5, "label": np.array("a", object)})],
    "boxplot": [(marks_summaries.boxes, {
        "x": 0.5, "xmin": 0.125, "xmax": 0.875, "ymin": 0.1, "lower": 0.25, "middle": 0.5,
        "upper": 0.75, "ymax": 0.9,
    })],
    "pointrange": [(marks_summaries.point_ranges, {"x": 0.5, "y": 0.5, "ymin": 0.1, "ymax": 0.9})],
    "": [],
}  # fmt: skip
"""What is drawn in a key, in a unit square."""
_KEYS["label"] = _KEYS["box"] + _KEYS["text"]
_KEYS["smooth"] = [(marks.segments, _KEYS["path"][0][1] | {"alpha": np.nan})]
_BAND = (marks.rectangles, {"xmin": 0, "xmax": 1, "ymin": 0, "ymax": 1, "colour": np.nan})


class Legend(NamedTuple):
    guide: Guide
    title: Label
    labels: list[Label]
    keys: Sequence[list[Shape]] = ()
    bar: Array | None = None
    """A colour bar's colours; ``ticks`` then holds its labels' places, from 0 to 1."""
    ticks: Array | None = None


def legends(built: Built) -> list[Legend]:
    ctx, found = built.ctx, list[Legend]()
    merged: dict[Any, tuple[Guide, Table]] = {}
    for name, trained in built.scales.items():
        scale = trained.scale
        if name not in SCALED_AESTHETICS or not (trained.seen or trained.extent):
            continue
        has_bar = name in ("colour", "fill") and scale.kind == "continuous"
        default = "none" if scale.kind == "identity" else "colourbar" if has_bar else "legend"
        guide = built.plot.guides.get(name) or scale.guide or Guide(default)  # type: ignore[arg-type]
        if guide.kind == "none" or (guide.kind == "colourbar" and not has_bar):
            continue
        limits = trained.limits() if trained.extent else (0.0, 1.0)
        values, labels, _ = trained.ticks(limits)
        if not labels or not any(_shows(layer, {name}) for layer in built.layers):
            continue
        title = first_label(ctx, guide.title, scale.name, built.labels.get(name))
        if guide.kind == "colourbar":
            bar = colours_of(ctx, r_column(trained.map(np.linspace(*limits, _BAR_COLOURS))))
            ticks = np.interp(values, limits, (0, 1)) if limits[0] < limits[1] else values * 0 + 0.5
            if not any(x[1:3] == (title, labels) and np.all(x.bar == bar) for x in found):
                found.append(Legend(guide, title, labels, bar=bar, ticks=ticks))
        else:
            first, key = merged.get((title, *labels), (guide, {}))
            guide = replace(first, override={**guide.override, **first.override})
            merged[title, *labels] = guide, key | {name: trained.map(values)}
    for (title, *labels), (guide, key) in merged.items():
        if guide.nrow and guide.ncol and guide.nrow * guide.ncol < len(labels):
            raise RError(
                f"`nrow` * `ncol` needs to be larger than the number of breaks ({len(labels)})."
            )
        shown = [_keys(built, x, key, guide) for x in built.layers if _shows(x, set(key))]
        keys = [[shape for layer in shown for shape in layer[row]] for row in range(len(labels))]
        found.append(Legend(guide, title, labels, keys))
    return sorted(found, key=lambda legend: legend.guide.order or np.inf)


def _shows(layer: BuiltLayer, names: set[str]) -> bool:
    wishes, looks = layer.spec.show_legend, GEOMS[layer.spec.geom].looks
    usable = {*looks, *(["size"] if "linewidth" in looks else [])}
    return any(
        wishes.get(name, wishes.get(None, name in layer.mappings and name in usable))
        for name in names
    )


def _keys(built: Built, layer: BuiltLayer, key: Table, guide: Guide) -> list[list[Shape]]:
    ctx, spec, count = built.ctx, layer.spec, size(key)
    mapped = {name: column for name, column in key.items() if name in layer.mappings}
    single = {name: value for name, value in spec.fixed.items() if len(value) == 1}
    override = {k: ctx.call("rep_len", x, count) for k, x in guide.override.items() if len(x)}
    if "size" in override and "size" not in GEOMS[spec.geom].looks:
        override["linewidth"] = override["size"]
    rows = mapped | {"group": np.arange(count)}
    table = with_looks(ctx, replace(spec, fixed=single | override), rows, built.theme)
    scaled = {name: x for name, x in layer.scaled.items() if name not in override}
    table = with_scaled_looks(ctx, scaled, table)
    parts = _KEYS[kind := GEOMS[spec.geom].key]
    if kind == "smooth" and "ymin" in layer.table:
        parts = [_BAND, *parts]
    keys: list[list[Any]] = []
    for row in (take(table, [place]) for place in range(count)):
        is_absent = any(is_missing(row[name]).any() for name in ("shape", "size") if name in row)
        area = marks.Area(ctx, (0, 1), (0, 1))
        drawn = [] if is_absent else [draw(row | make_table(**at), area) for draw, at in parts]
        keys.append([shape for shapes in drawn for shape in shapes])
    return keys
