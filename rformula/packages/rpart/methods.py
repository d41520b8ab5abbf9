"""Predicting from a tree, and pruning it."""

from typing import Literal

import numpy as np

from rformula.models.rpart.fit import ResidualType, RpartFit
from rformula.models.rpart.learner import cross_predictions
from rformula.packages.rpart.fields import row_names_of, tree_record
from rformula.packages.stats.linear.fields import padded
from rformula.runtime.arguments import Unread, Unsupported
from rformula.runtime.binding import LazyDots, no_method, r_function
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    Record,
    RError,
    RValue,
    Vector,
    as_character,
    from_array,
    unwrap,
)


@r_function("predict.rpart")
def predict_rpart(
    ctx: Context,
    object: RpartFit,
    newdata: RValue = MISSING,
    type: Literal["vector", "prob", "class", "matrix"] | None = None,
    na_action: RValue | None = None,
    *,
    _: Unread,
) -> RValue:
    """Means, classes or class probabilities."""
    fit = object
    if newdata is MISSING:
        nodes, names = fit.tree.where, row_names_of(fit)
    else:
        frame = fit.frame.schema.new_frame(ctx, newdata, na_action or "na.pass")
        nodes = fit.find_nodes(frame)
        names = frame.row_labels if len(fit.tree.nodes) > 1 else None
    predictions = _predictions(fit, nodes, names if len(nodes) else None, type)
    return padded(fit.frame.omitted, predictions) if newdata is MISSING else predictions


def _predictions(fit: RpartFit, nodes: Array, names: Character | None, kind: str | None) -> Vector:
    if fit.classes is None and kind in ("prob", "class"):
        raise RError('Invalid prediction for "rpart" object', hint="This is a regression tree.")
    if fit.classes is None or kind == "vector":
        return Double(fit.tree.nodes["value"][nodes]).with_attr("names", names)
    if kind == "class":
        return fit.values_at(nodes).with_attr("names", names)
    matrix = from_array(
        fit.class_details[nodes] if kind == "matrix" else fit.probabilities_at(nodes)
    )
    columns = NULL if kind == "matrix" else Character.of(fit.classes.levels)
    return matrix.with_attr("dimnames", List.of([names or NULL, columns]))


@r_function("residuals.rpart")
def residuals_rpart(object: RpartFit, type: ResidualType = "usual") -> RValue:
    """For classification, the usual residual is the loss of the predicted class."""
    names = object.frame.row_labels if object.classes is None else None
    return padded(object.frame.omitted, Double(object.residuals(type)).with_attr("names", names))


@r_function("prune", generic=True)
def prune(tree: RValue, dots: LazyDots) -> RValue:
    """A generic: cut back a tree."""
    raise no_method("prune", tree)


@r_function("prune.rpart")
def prune_rpart(tree: RValue, cp: Double, _: Unread) -> RValue:
    """Remove the splits of complexity ``cp`` or less."""
    fit = unwrap(tree, RpartFit)
    if len(cp) != 1:
        raise RError("invalid 'cp' argument", hint="It should be one number.")
    return with_changed_fit(tree, fit.pruned(cp.data[0]))


def with_changed_fit(tree: RValue, fit: RpartFit) -> RValue:
    """The record of the new fit, with any fields and classes that R code added to the old."""
    assert isinstance(tree, Record)
    if fit is tree.payload:
        return tree
    changed = tree_record(fit)
    for name in tree.overwritten:
        changed = (
            changed.with_field(name, tree.get(name) or NULL) if name in tree.fields else changed
        )
    return changed.with_attr("class", tree.attr("class"))


@r_function("snip.rpart")
def snip_rpart(ctx: Context, x: RValue, toss: list[int]) -> RValue:
    """Turn the nodes of these numbers into leaves."""
    fit = unwrap(x, RpartFit)
    if strangers := np.setdiff1d(toss, fit.tree.nodes["number"]).tolist():
        ctx.warn(f"Nodes {', '.join(map(str, strangers))} are not in this tree")
    return with_changed_fit(x, fit.snipped(toss))


@r_function("xpred.rpart")
def cross_validated_predictions(
    ctx: Context, fit: RpartFit, xval: list[int] | None = None, cp: Double | None = None,
    return_all: Unsupported = None,
) -> Vector:  # fmt: skip
    """Each row's prediction by trees that did not see it, by default between the table's cps."""
    if xval is not None and min(xval, default=0) < 1:
        raise RError("'xval' must give two folds or more, numbered from 1")
    found = fit.tree.table[:, 0]
    between = np.append((1 + found[0]) / 2, np.sqrt(found[1:] * found[:-1]))
    complexities = between if cp is None else cp.data
    values = cross_predictions(ctx.random, fit, xval or 10, complexities)
    labels = as_character(ctx.call("format", complexities))
    return from_array(values, fit.frame.row_labels.data, labels.data)
