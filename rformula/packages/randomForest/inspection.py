"""Looking inside a forest."""

from typing import Any

import numpy as np

from rformula.models.random_forest.fit import ForestFit
from rformula.packages.randomForest.view import importance_table, node_columns
from rformula.plots.canvas import current_canvas
from rformula.plots.regions import Margins
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Character,
    Double,
    Promise,
    RError,
    RValue,
    Vector,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.factors import as_factor
from rformula.values.frames import make_frame

_SMALLEST_ERROR = np.finfo(float).eps


@r_function("importance", generic=True)
def importance(x: RValue, dots: Dots) -> RValue:
    raise RError("No method implemented for this class of object")


@r_function("importance.randomForest")
def forest_importance(
    x: ForestFit,
    type: int | None = None,
    class_: str | None = None,
    scale: bool = True,
    *,
    _: Unread,
) -> Vector:
    """What shuffling each predictor costs (type 1), and what its splits gain (type 2)."""
    return from_array(*_importance(x, type, class_, scale))


def _importance(
    fit: ForestFit, kind: int | None, label: str | None, scale: bool
) -> tuple[Array, list[str], list[str]]:
    table, rows, names = importance_table(fit)
    if kind not in (None, 1, 2):
        raise RError("Wrong type specified")
    if label is not None and not fit.class_levels:
        raise RError("No class-specific measure for regression")
    if scale and fit.plan.shuffles:
        errors = fit.permutation_importance()[1]
        table[:, :-1] /= np.where(errors < _SMALLEST_ERROR, 1, errors)
    if kind == 1 and label is not None:
        if label not in names[:-2]:
            raise RError(f"Class {label} not found.")
        columns = slice(names.index(label), names.index(label) + 1)
    elif kind == 2 and label is not None:
        raise RError("No class-specific measure for that type")
    else:
        columns = {None: slice(None), 1: slice(-2, -1), 2: slice(-1, None)}[kind]
    return table[:, columns], rows, names[columns]


@r_function("getTree", rename={"label_var": "labelVar"})
def get_tree(rfobj: ForestFit, k: int = 1, label_var: bool = False) -> RValue:
    """One tree of a forest as a table, with a row for each node."""
    forest, classes = rfobj.forest, rfobj.class_levels
    if not 1 <= k <= forest.size:
        raise RError(f"There are fewer than {k}trees in the forest")
    columns = node_columns(forest.tree(k - 1))
    rows = [str(node + 1) for node in range(len(columns["status"]))]
    if not label_var:
        return from_array(np.column_stack(list(columns.values())).astype(float), rows, columns)
    table: dict[str, RValue] = {name: Double.of(column) for name, column in columns.items()}
    names = np.array([None, *rfobj.coding.labels], object)
    table["split var"] = as_factor(Character(names[columns["split var"]]))
    if classes:
        table["prediction"] = Character(np.array([None, *classes], object)[columns["prediction"]])
    return make_frame(table, Character.of(rows))


@r_function("treesize")
def treesize(x: ForestFit, terminal: bool = True) -> Array:
    """The number of leaves, or of all nodes, in each tree."""
    sizes = np.diff(x.forest.starts)
    return (sizes + 1) / 2 if terminal else sizes


@r_function("varUsed")
def var_used(x: ForestFit, by_tree: bool = False, count: bool = True) -> Any:
    """How often each predictor is split on, or which ones are."""
    counts = x.forest.split_counts()
    if count:
        return counts.astype(float) if by_tree else counts.sum(axis=1).astype(float)
    if by_tree:
        return [np.flatnonzero(tree) + 1 for tree in counts.T]
    return np.flatnonzero(counts.any(axis=1)) + 1


@r_function("varImpPlot", visibility="invisible")
def importance_plot(
    interpreter: Interpreter,
    x: Promise,
    sort: bool = True,
    n_var: int = 30,
    type: int | None = None,
    class_: str | None = None,
    scale: bool = True,
    main: RValue | None = None,
    *,
    dots: Dots,
) -> RValue:
    """A dot chart of each measure of importance."""
    if not x.force().inherits("randomForest"):
        raise RError("This function only works for objects of class `randomForest'")
    if n_var < 1:
        raise RError("'n.var' must be at least 1")
    table, rows, names = _importance(unwrap(x.force(), ForestFit), type, class_, scale)
    table, names = table[:, -2:], names[-2:]
    title = main or to_value(deparse_line(x.expr))
    canvas, is_pair = current_canvas(interpreter), len(names) > 1
    with canvas.restoring(whole_page=is_pair):
        if is_pair:
            canvas.divide(1, 2)
            canvas.set_margins(4.1, 4.1, 1, 1)
            canvas.regions.outer_margins = Margins((0, 0, 2.5, 0))
        for name, values in zip(names, table.T, strict=True):
            order = np.argsort(-values, kind="stable")[:n_var][::-1]
            order = order if sort else np.arange(len(rows))[:n_var]
            shown = from_array(values[order], [rows[place] for place in order])
            start = 0 if name in ("IncNodePurity", "MeanDecreaseGini") else values[order].min()
            usual = {
                "xlab": name,
                "xlim": [start, values.max()],
                "main": None if is_pair else title,
            }
            interpreter.call("dotchart", shown, **(usual | dots.named))
        if is_pair:
            interpreter.call("title", title, outer=True)
    return from_array(table, rows, names)


@r_function("plot.randomForest", visibility="invisible")
def error_plot(
    interpreter: Interpreter, x: Promise, type: str = "l", main: RValue | None = None, *, dots: Dots
) -> RValue:
    """The error as trees are added."""
    record: Any = x.force()
    fit = unwrap(record, ForestFit)
    field = "err.rate" if fit.class_levels else "mse"
    errors = record.get(field)
    if fit.on_test and fit.on_test.errors is not None:
        errors = interpreter.call("cbind", OOB=errors, Test=record.get("test").get(field))
    labels = {"xlab": "trees", "ylab": "Error", "main": main or deparse_line(x.expr)}
    trees = np.arange(1, fit.plan.ntree + 1)
    interpreter.call("matplot", trees, errors, type=type, **(labels | dots.named))
    return to_value(errors)
