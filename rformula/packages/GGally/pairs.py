"""A matrix of plots of every pair of columns."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from rformula.packages.ggplot2.objects import frame_of, mapping_object, mappings_of, plot_object
from rformula.packages.graphics.notes import not_followed
from rformula.plots.devices import current_device
from rformula.plots.fonts import label_width, line_count
from rformula.plots.ggplot import pages
from rformula.plots.ggplot.axes import Axis
from rformula.plots.ggplot.facets import Cell
from rformula.plots.ggplot.marks import Sized
from rformula.plots.ggplot.scene import PanelScene, Scene, scene_of
from rformula.plots.ggplot.spec import Facet, Plot
from rformula.plots.ggplot.table import is_discrete
from rformula.plots.ggplot.themes import BLANK, Theme
from rformula.plots.ggplot.titles import first_label
from rformula.plots.ggplot.viewports import WHOLE_PAGE
from rformula.plots.page import Shape, Text
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.registry import find_builtin
from rformula.tidy.quosures import Quosure
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    Function,
    List,
    Record,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_double,
    as_list,
    to_value,
    unwrap,
)
from rformula.values.factors import as_factor, levels_of
from rformula.values.frames import column_names, row_count

_USUAL = {
    "upper": {"continuous": "cor", "combo": "box_no_facet", "discrete": "count"},
    "lower": {"continuous": "points", "combo": "facethist", "discrete": "facetbar"},
    "diag": {"continuous": "densityDiag", "discrete": "barDiag"},
}
_MOST_LEVELS = Double.of([15])
_TEXT_SHARE = 0.9


@dataclass(frozen=True)
class Matrix:
    plot: Plot
    """The data, and the mappings, theme and titles that all cells share."""
    columns: list[str]
    labels: list[str]


def _object(matrix: Matrix, sections: RValue | None) -> RValue:
    """``sections`` holds what the script gave for upper, lower and diag."""
    return Record(matrix, {}, ["ggmatrix", "gg"]).with_attr("sections", sections)


@r_function("wrap", rename={"function": "funcVal"}, lacks=("funcArgName",))
def wrap(function: RValue, dots: Dots) -> List:
    """A cell's function, or its name, with some of its arguments."""
    if dots.unnamed:
        raise RError("all parameters must be named arguments")
    return List.of([function, List.named(dots.named)]).with_attr(
        "class", Character.of(["ggmatrix_fn_with_params"])
    )


def _drawer(choice: RValue, section: str) -> tuple[Function, dict[str, RValue]]:
    if choice.inherits("ggmatrix_fn_with_params"):
        inner, arguments = as_list(choice).data
        function, earlier = _drawer(inner, section)
        return function, earlier | dict(arguments.items())
    if isinstance(choice, Function):
        return choice, {}
    if not isinstance(choice, Character) or len(choice) != 1:
        raise RError(f"Each element of `{section}` must be a function or the name of one.")
    name = str(choice.data[0])
    name = name.removesuffix("Diag") + "Diag" if section == "diag" else name
    if (found := find_builtin(f"GGally::ggally_{name}")) is None:
        raise unsupported_argument("ggpairs", section, name)
    return found, {}


def _choices(given: RValue | None, section: str) -> List:
    usual = {kind: to_value(name) for kind, name in _USUAL[section].items()}
    if given is NULL or (
        isinstance(given, Character) and given.to_list() in (["blank"], ["blankDiag"])
    ):
        return List.named(dict.fromkeys(usual, to_value("blank")))
    if given is not None and not isinstance(given, List):
        raise RError(f"`{section}` is not a list.")
    choices = usual | {name: x for name, x in as_list(given or NULL).items() if name in usual}
    if given is not None and given.get("mapping"):
        raise unsupported_argument("ggpairs", section, "list(mapping = )")
    for choice in choices.values():
        _drawer(choice, section)
    return List.named(choices)


_UNSAID = List.of([])


@r_function(
    "ggpairs",
    rename={
        "axis_labels": "axisLabels", "column_labels": "columnLabels",
        "cardinality_threshold": "cardinality_threshold", "show_strips": "showStrips",
    },
    lacks=("legends",),
)  # fmt: skip
def ggpairs(
    ctx: Interpreter,
    data: RValue,
    mapping: RValue = NULL,
    columns: RValue | None = None,
    title: RValue = NULL,
    upper: RValue = _UNSAID,
    lower: RValue = _UNSAID,
    diag: RValue = _UNSAID,
    params: Unsupported = None,
    *,
    _: Unread,
    xlab: RValue = NULL,
    ylab: RValue = NULL,
    axis_labels: Literal["show", "none", "internal"] = "show",
    column_labels: list[str] | None = None,
    legend: RValue | None = None,
    cardinality_threshold: RValue = _MOST_LEVELS,
    progress: RValue = NULL,
    labeller: RValue | None = None,
    switch: RValue | None = None,
    show_strips: RValue | None = None,
    proportions: RValue | None = None,
) -> RValue:
    """Scatter plots, densities and correlations; boxes, histograms and bars for categories."""
    del progress  # R's bar shows only in an interactive session
    if mapping is not NULL and not mapping.inherits("uneval") and columns is None:
        mapping, columns = NULL, mapping
    not_followed(
        ctx, axis_labels=axis_labels == "internal" or None, labeller=labeller, switch=switch,
        show_strips=show_strips, proportions=proportions,
    )  # fmt: skip
    if (frame := frame_of(ctx, data)) is None or not row_count(frame):
        raise RError("`data` must be a data frame with at least one row.")
    chosen = frame if columns is None else as_list(ctx.call("[", frame, columns))
    names = column_names(chosen)
    if not set(names) <= set(column_names(frame)):
        raise RError("'columns' must choose each column at most once.")
    if not names or len(column_labels or names) != len(names):
        raise RError("There must be a column, and as many 'columnLabels' as 'columns'.")
    _check_levels(chosen, next(iter(as_double(cardinality_threshold).data), np.inf))
    hidden = ("axis.text", "axis.ticks") if axis_labels == "none" else ()
    plot = Plot(
        frame, mappings_of(mapping), labels={"title": title, "x": xlab, "y": ylab},
        theme=Theme(dict.fromkeys(hidden, BLANK)),
    )  # fmt: skip
    given = {"upper": upper, "lower": lower, "diag": diag}
    sections = {name: _choices(x, name) for name, x in given.items()}
    return _object(
        Matrix(plot, names, list(map(str, column_labels or names))),
        List.named({**sections, "legend": _legend_cell(legend, len(names))}),
    )


def _check_levels(frame: List, most: float) -> None:
    for name, column in frame.items():
        if is_discrete(column) and (count := len(levels_of(as_factor(column)))) > most:
            raise RError(
                f'Column "{name}" has more levels ({count}) than the threshold ({most:g}) allowed.',
                hint="Remove the column, or increase `cardinality_threshold`.",
            )


def _legend_cell(legend: RValue | None, count: int) -> RValue:
    """Its number along the rows, from 0."""
    if legend is None:
        return NULL
    places = as_double(legend).data - 1
    if len(places) not in (1, 2) or (place := places @ (count, 1)[-len(places) :]) not in range(
        count**2
    ):
        raise RError("`legend` must be the number of a cell, or its row and column.")
    return Double.of([place])


@r_function("[.ggmatrix", "[<-.ggmatrix")
def cell(dots: Dots) -> None:
    raise UnsupportedError("rformula cannot take or replace a cell of a ggpairs matrix")


@r_function("add_to_ggmatrix")
def add(ctx: Context, e1: RValue, e2: RValue) -> RValue:
    matrix = unwrap(e1, Matrix)
    plot = unwrap(ctx.call("+.gg", plot_object(matrix.plot), e2), Plot)
    if plot.layers or (plot.facet, plot.coord) != (matrix.plot.facet, matrix.plot.coord):
        raise UnsupportedError("rformula adds only themes, titles and scales to a ggpairs matrix")
    return _object(replace(matrix, plot=plot), e1.attr("sections"))


def _cell(ctx: Context, matrix: Matrix, sections: dict[str, Any], row: int, column: int) -> Scene:
    shared, names = matrix.plot, {"x": matrix.columns[column], "y": matrix.columns[row]}
    columns = dict(as_list(shared.data or NULL).items())
    section = "diag" if row == column else "upper" if row < column else "lower"
    kinds = [is_discrete(columns[name]) for name in names.values()]
    kind = "discrete" if all(kinds) else "combo" if any(kinds) else "continuous"
    choices = sections.get(section) or _choices(None, section)
    function, arguments = _drawer(choices.get(kind) or NULL, section)
    if section == "diag":
        del names["y"]
    axes = {axis: Quosure(Symbol(name), ctx.global_env) for axis, name in names.items()}
    mapping = mapping_object(axes | {k: x for k, x in shared.mappings.items() if k not in names})
    plot = unwrap(ctx.call(function, shared.data, mapping, **arguments), Plot)
    if plot.facet.kind != "null":
        raise UnsupportedError("rformula's ggpairs() cannot draw facets within a cell")
    # Only the outer cells show their axes, so all must span the same ranges.
    spans = {
        axis: ctx.call("range", columns[name], finite=True)
        for axis, name in names.items()
        if axis in plot.mappings and not is_discrete(columns[name]) and axis not in plot.scales
        if np.isfinite(as_double(columns[name]).data).any()
    }
    coord = replace(plot.coord, limits=spans | dict(plot.coord.limits))
    looks = {k: x for k, x in shared.scales.items() if plot.mappings or k not in ("x", "y")}
    plot = replace(plot, scales={**plot.scales, **looks}, theme=shared.theme, coord=coord)
    return scene_of(ctx, plot)


def _with_fitted_text(panel: PanelScene) -> PanelScene:
    """Correlations shrink until they fit their cell."""

    def finish(texts: list[Any], unit: Array) -> list[Shape]:
        width = max(label_width(x.label, x.font, x.family) * x.size for x in texts)
        height = sum(line_count(x.label) * x.size * 1.2 for x in texts)
        room = _TEXT_SHARE * np.abs([np.ptp(panel.x.range), np.ptp(panel.y.range)] / unit)
        scale = min(1, *room / (width or 1, height or 1))
        return [x._replace(size=x.size * scale, drop=x.drop * scale) for x in texts]

    texts: list[Any] = [mark for mark in panel.marks if isinstance(mark, Text)]
    is_only_text = texts and len(texts) == len(panel.marks)
    return panel._replace(marks=[Sized(texts, finish)]) if is_only_text else panel


def _with_shared_axes(panels: list[PanelScene]) -> list[PanelScene]:
    """An outer cell without an axis of its own shows that of another in its row or column."""
    last, found = panels[-1].cell.row, []
    for panel in panels:
        row, column = panel.cell[:2]
        for name, is_outer, peers in (
            ("x", row == last, [x.x for x in panels if x.cell.column == column]),
            ("y", column == 0, [x.y for x in panels if row == x.cell.row != x.cell.column]),
        ):
            own, peer = getattr(panel, name), next((x for x in peers if x.labels), None)
            if is_outer and peer and not own.labels:
                breaks = np.interp(peer.breaks, peer.range, own.range)
                panel = panel._replace(**{name: Axis(own.range, breaks, peer.labels)})  # type: ignore[arg-type]
        found.append(panel)
    return found


@r_function("print.ggmatrix", "plot.ggmatrix", visibility="invisible")
def print_matrix(ctx: Context, x: RValue, *, progress: RValue = NULL) -> RValue:
    del progress  # as for ggpairs
    matrix, sections = unwrap(x, Matrix), dict(as_list(x.attr("sections") or NULL).items())
    places = list(np.ndindex(len(matrix.columns), len(matrix.columns)))
    scenes = [_cell(ctx, matrix, sections, *place) for place in places]
    panels = [
        _with_fitted_text(scene.panels[0])._replace(
            cell=Cell(row, column, {}, top=(matrix.labels[column],), right=(matrix.labels[row],))
        )
        for scene, (row, column) in zip(scenes, places, strict=True)
    ]
    keyed = [scenes[int(place)] for place in as_double(sections.get("legend", NULL)).data]
    names = ("title", "subtitle", "caption", "tag", "x", "y")
    whole = scenes[0]._replace(
        panels=_with_shared_axes(panels),
        facet=Facet("grid", free="xy"),
        titles={name: first_label(ctx, matrix.plot.labels.get(name)) for name in names},
        legends=[legend for scene in keyed for legend in scene.legends],
    )
    pages.show(current_device(ctx), [(whole, WHOLE_PAGE)])
    return x
