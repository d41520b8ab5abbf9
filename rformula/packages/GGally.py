"""A matrix of plots of every pair of columns."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rformula.packages.ggplot2.objects import column_mapping, frame_of, mappings_of, plot_object
from rformula.plots.devices import current_device
from rformula.plots.ggplot import pages
from rformula.plots.ggplot.facets import Cell
from rformula.plots.ggplot.guides import first_label
from rformula.plots.ggplot.mappings import evaluate
from rformula.plots.ggplot.scene import Scene, scene_of
from rformula.plots.ggplot.spec import Facet, Plot
from rformula.plots.ggplot.table import is_discrete
from rformula.plots.ggplot.themes import Element, Theme
from rformula.plots.ggplot.viewports import WHOLE_PAGE
from rformula.runtime.binding import r_function, unsupported_argument
from rformula.tidy.quosures import Quosure
from rformula.values import (
    NULL,
    Array,
    Context,
    List,
    Record,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_double,
    as_list,
    unwrap,
)
from rformula.values.factors import as_factor, codes_of, levels_of, make_factor
from rformula.values.frames import column_names, make_frame

_LONGEST_FLAT = 5
_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))


@dataclass(frozen=True)
class Matrix:
    plot: Plot
    """The data, and the mappings, theme and titles that all cells share."""
    columns: list[str]
    labels: list[str]


def _object(matrix: Matrix) -> Record:
    return Record(matrix, {}, ["ggmatrix", "gg"])


@r_function("ggpairs", rename={"column_labels": "columnLabels"})
def ggpairs(
    ctx: Context,
    data: RValue,
    mapping: RValue = NULL,
    columns: RValue | None = None,
    title: RValue = NULL,
    *,
    column_labels: list[str] | None = None,
    progress: bool = False,
) -> Record:
    """Scatter plots, densities and correlations; boxes, points and bars for categories."""
    if mapping is not NULL and not mapping.inherits("uneval") and columns is None:
        mapping, columns = NULL, mapping
    if (frame := frame_of(ctx, data)) is None:
        raise RError("`data` must be a data frame.")
    names = column_names(frame if columns is None else as_list(ctx.call("[", frame, columns)))
    if not set(names) <= set(column_names(frame)):
        raise RError("'columns' must choose each column at most once.")
    mappings = dict(mappings_of(mapping))
    for name in set(mappings) - {"colour", "fill", "alpha"}:
        raise unsupported_argument("ggpairs", name)
    if not names or len(column_labels or names) != len(names):
        raise RError("There must be a column, and as many 'columnLabels' as 'columns'.")
    if colour := mappings.get("colour", mappings.get("fill")):
        if not is_discrete(evaluate(ctx, colour, dict(frame.items()))):
            raise UnsupportedError("rformula's ggpairs() colours only by a discrete variable")
        mappings |= {"colour": colour, "fill": colour}
    return _object(
        Matrix(Plot(frame, mappings, labels={"title": title}), names, column_labels or names)
    )


@r_function("add_to_ggmatrix")
def add(ctx: Context, e1: Matrix, e2: RValue) -> Record:
    plot = unwrap(ctx.call("+.gg", plot_object(e1.plot), e2), Plot)
    if plot.layers or (plot.facet, plot.coord) != (e1.plot.facet, e1.plot.coord):
        raise UnsupportedError("rformula adds only themes, titles and scales to a ggpairs matrix")
    return _object(replace(e1, plot=plot))


def _correlation(ctx: Context, x: Array, y: Array) -> str:
    is_known = np.isfinite(x + y)
    if is_known.sum() < 3 or not np.ptp(x[is_known]) * np.ptp(y[is_known]):
        return "NA"
    test = as_list(ctx.call("cor.test", x[is_known], y[is_known]))
    estimate, chance = (
        as_double(test.get(name) or NULL).data[0] for name in ("estimate", "p.value")
    )
    return f"{estimate:.3f}" + next((stars for level, stars in _STARS if chance < level), "")


def _correlation_layers(
    ctx: Context, plot: Plot, columns: dict[str, Any], across: str, up: str
) -> list[Any]:
    x, y = as_double(columns[across]).data, as_double(columns[up]).data
    lines, levels = [f"Corr: {_correlation(ctx, x, y)}"], []
    if "colour" in plot.mappings:
        groups = as_factor(evaluate(ctx, plot.mappings["colour"], columns))
        levels, codes = levels_of(groups), codes_of(groups)
        lines += [
            f"{level}: {_correlation(ctx, x[codes == code], y[codes == code])}"
            for code, level in enumerate(levels)
        ]
    (left, right), (low, high) = (np.nanpercentile(values, [0, 100]) for values in (x, y))
    heights = np.linspace(high, low, 2 * len(lines) + 1)[1::2]
    look = {"x": (left + right) / 2, "size": 2.8}
    layers = [
        ctx.call("geom_blank"),
        ctx.call("annotate", "text", y=heights[0], label=lines[0], **look),
    ]
    if levels:
        keyed = make_frame({"level": make_factor(np.arange(len(levels)), levels)})
        look |= {"y": heights[1:], "label": lines[1:], "inherit.aes": False}
        layers.append(ctx.call("geom_text", column_mapping(ctx, colour="level"), keyed, **look))
    return layers


def _cell(ctx: Context, matrix: Matrix, row: int, column: int) -> Scene:
    plot, across, up = matrix.plot, matrix.columns[column], matrix.columns[row]
    columns = dict(as_list(plot.data or NULL).items())
    axes, unmapped = {"x": across, "y": up}, "colour"
    has_levels = [is_discrete(columns[name]) for name in (across, up)]
    if row == column:
        axes, layers = {"x": across}, [ctx.call("geom_bar" if has_levels[0] else "geom_density")]
    elif any(has_levels):
        layers = [
            ctx.call(
                "geom_count"
                if all(has_levels)
                else "geom_boxplot"
                if row < column
                else "geom_point"
            )
        ]
        unmapped = "colour" if row < column and not all(has_levels) else "fill"
    else:
        is_upper, unmapped = row < column, "fill"
        layers = (
            _correlation_layers(ctx, plot, columns, across, up)
            if is_upper
            else [ctx.call("geom_point")]
        )
    mappings = {name: x for name, x in plot.mappings.items() if name != unmapped}
    mappings |= {axis: Quosure(Symbol(name), ctx.global_env) for axis, name in axes.items()}
    cell = ctx.call("+.gg", plot_object(replace(plot, mappings=mappings)), List.of(layers))
    return scene_of(ctx, unwrap(cell, Plot))


@r_function("print.ggmatrix", "plot.ggmatrix", visibility="invisible")
def print_matrix(ctx: Context, x: RValue) -> RValue:
    matrix, panels = unwrap(x, Matrix), []
    for row, column in np.ndindex(len(matrix.columns), len(matrix.columns)):
        scene = _cell(ctx, matrix, row, column)
        cell = Cell(row, column, {}, top=(matrix.labels[column],), right=(matrix.labels[row],))
        panels.append(scene.panels[0]._replace(cell=cell))
    titles = scene.titles | {axis: first_label(ctx, matrix.plot.labels.get(axis)) for axis in "xy"}
    whole = scene._replace(panels=panels, facet=Facet("grid", free="xy"), titles=titles, legends=[])
    if any(len(label) > _LONGEST_FLAT for x in panels for label in x.x.labels):
        slanted = Theme({"axis.text.x": Element("text", {"angle": 45, "hjust": 1})})
        if not (whole.theme.element("axis.text.x") or {"angle": 1})["angle"]:
            whole = whole._replace(theme=whole.theme + slanted)
    pages.show(current_device(ctx), [(whole, WHOLE_PAGE)])
    return x
