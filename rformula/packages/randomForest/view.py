"""A forest as the list that R code sees."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from rformula.formula.terms_object import terms_object
from rformula.models.random_forest.fit import ForestFit, Results
from rformula.models.random_forest.forest import Forest
from rformula.printing.reports.random_forest import confusion_matrix
from rformula.runtime.model_calls import record_view
from rformula.values import (
    NULL,
    Array,
    Character,
    List,
    Record,
    RValue,
    Vector,
    as_double,
    from_array,
)
from rformula.values.records import Field


@record_view.register
def forest_view(fit: ForestFit) -> Record:
    classes, growth, options = fit.class_levels, fit.growth, fit.options
    fields: dict[str, Field] = {
        "call": fit.call,
        "type": lambda: "classification" if classes else "regression",
        **_result_fields(fit, is_test=False),
        "oob.times": lambda: growth.out_of_bag.times.astype(float if classes else np.int32),
        **({"classes": lambda: classes} if classes else {}),
        "importance": lambda: from_array(*importance_table(fit)),
        "importanceSD": lambda: _importance_errors(fit),
        "localImportance": lambda: _local_importance(fit) if options.localImp else None,
        "proximity": lambda: _proximity(fit) if options.proximity else None,
        "ntree": lambda: float(fit.plan.ntree),
        "mtry": lambda: float(fit.plan.mtry),
        "forest": lambda: _forest_view(fit) if fit.keeps_forest else None,
        **({} if classes else {"coefs": NULL}),
        "y": lambda: _response(fit).with_attr("na.action", fit.omitted),
        "test": lambda: _test_view(fit) if fit.test else None,
        "inbag": lambda: (
            from_array(growth.in_bag.T, fit.rows.labels, None) if options.keep_inbag else None
        ),
    }
    if (terms := fit.terms) is None:
        return Record(fit, fields, ["randomForest"])
    fields["terms"] = lambda: terms_object(terms).with_attr("intercept", _ZERO)
    if fit.omitted is not None:
        fields["na.action"] = fit.omitted
    return Record(fit, fields, ["randomForest.formula", "randomForest"])


_ZERO = from_array(np.zeros(1))


def _response(fit: ForestFit) -> Vector:
    centre, response = fit.growth.forest.centre, fit.response
    if not fit.class_levels:
        response = as_double(response)
        response = response.like(response.data - centre + centre, response.attributes)
    return response.with_names(fit.rows.labels) if fit.terms else response


def votes_matrix(votes: Array, rows: Iterable[str] | None, classes: list[str]) -> Vector:
    marks = Character.of(["matrix", "array", "votes"])
    return from_array(votes, rows, classes).with_attr("class", marks)


def _result_fields(fit: ForestFit, *, is_test: bool) -> dict[str, Field]:
    classes, rows = fit.class_levels, fit.test.rows if is_test and fit.test else fit.rows

    def results() -> Results:
        return (is_test and fit.on_test) or fit.out_of_bag

    def errors() -> Any:
        found = results().errors
        if found is None or not classes:
            return None if found is None else found[:, 0]
        return from_array(found, None, ["Test" if is_test else "OOB", *classes])

    def confusion() -> RValue:
        found = results().confusion
        return NULL if found is None else confusion_matrix(found, classes or [])

    def votes() -> RValue:
        counts = results().votes
        with np.errstate(invalid="ignore"):
            shares = counts / counts.sum(axis=1, keepdims=True)
        shown = shares if fit.options.norm_votes else counts.astype(float if is_test else np.int32)
        return votes_matrix(shown, rows.labels, classes or [])

    fields: dict[str, Field] = {
        "predicted": lambda: (
            fit.as_response(results().predicted)
            .with_names(rows.labels)
            .with_attr("na.action", None if is_test else fit.omitted)
        )
    }
    if classes:
        return fields | {"err.rate": errors, "confusion": confusion, "votes": votes}
    return fields | {"mse": errors, "rsq": lambda: results().explained}


def _test_view(fit: ForestFit) -> Record:
    fields = _result_fields(fit, is_test=True)
    fields["proximity"] = lambda: _proximity(fit, of_test=True) if fit.options.proximity else None
    return Record(None, fields, [])


def _proximity(fit: ForestFit, *, of_test: bool = False) -> Vector:
    rows = columns = fit.rows.labels
    if of_test and fit.test:
        rows = fit.test.rows.labels
        columns = None if rows is None or columns is None else np.append(rows, columns)
    return from_array(fit.proximity(of_test=of_test), rows, columns)


def _loss_names(fit: ForestFit) -> list[str]:
    return [*fit.class_levels, "MeanDecreaseAccuracy"] if fit.class_levels else ["%IncMSE"]


def importance_table(fit: ForestFit) -> tuple[Array, list[str], list[str]]:
    """The unscaled measures, with the names of their rows and columns."""
    table, rows = fit.growth.purity[:, None], list(fit.coding.labels)
    names = ["MeanDecreaseGini" if fit.class_levels else "IncNodePurity"]
    if not fit.plan.shuffles:
        return table, rows, names
    return np.hstack([fit.permutation_importance()[0], table]), rows, _loss_names(fit) + names


def _importance_errors(fit: ForestFit) -> RValue:
    if not fit.plan.shuffles:
        return NULL
    errors = fit.permutation_importance()[1]
    if fit.class_levels:
        return from_array(errors, fit.coding.labels, _loss_names(fit))
    return from_array(errors[:, 0], fit.coding.labels)


def _local_importance(fit: ForestFit) -> Vector:
    with np.errstate(invalid="ignore"):
        means = fit.growth.importance.by_row / fit.growth.out_of_bag.times
    return from_array(means, fit.coding.labels, fit.rows.labels)


def node_columns(forest: Forest) -> dict[str, Array]:
    """Every node as ``getTree`` describes it."""
    left, predictor, cut, value = forest.nodes
    is_split, left = left > 0, left.astype(np.int32)
    prediction: Array = value + forest.centre
    if forest.class_count:
        prediction = np.where(is_split, 0, value + 1).astype(np.int32)
    return {
        "left daughter": (left + 1) * is_split,
        "right daughter": (left + 2) * is_split,
        "split var": (predictor.astype(np.int32) + 1) * is_split,
        "split point": np.where(is_split, cut, 0),
        "status": np.where(is_split, 1 if forest.class_count else -3, -1).astype(np.int32),
        "prediction": prediction,
    }


def _forest_view(fit: ForestFit) -> Record:
    forest, names, sizes = fit.forest, fit.coding.names, np.diff(fit.forest.starts)

    def by_tree(name: str) -> Array:
        column = node_columns(forest)[name]
        filler = forest.centre if name == "prediction" else 0
        table = np.full((forest.size, sizes.max()), filler, column.dtype)
        table[np.arange(sizes.max()) < sizes[:, None]] = column
        return table.T

    def xlevels() -> RValue:
        levels = [_ZERO if x is None else Character.of(x) for x in fit.coding.factor_levels]
        return List.of(levels, names)

    fields: dict[str, Field] = {
        "ndbigtree": lambda: sizes,
        "nodestatus": lambda: by_tree("status"),
        "leftDaughter": lambda: by_tree("left daughter"),
        "rightDaughter": lambda: by_tree("right daughter"),
        "treemap": lambda: np.stack([by_tree("left daughter"), by_tree("right daughter")], 1),
        "nodepred": lambda: by_tree("prediction"),
        "bestvar": lambda: by_tree("split var"),
        "xbestsplit": lambda: by_tree("split point"),
        "pid": lambda: fit.plan.class_weights,
        "cutoff": lambda: fit.plan.cutoff,
        "ncat": lambda: from_array(forest.levels, names),
        "maxcat": lambda: forest.levels.max(),
        "nrnodes": lambda: sizes.max(),
        "ntree": lambda: float(forest.size),
        "nclass": lambda: forest.class_count,
        "xlevels": xlevels,
    }
    order = _CLASSIFICATION_FIELDS if forest.class_count else _REGRESSION_FIELDS
    return Record(None, {name: fields[name] for name in order}, [])


_REGRESSION_FIELDS = (
    "ndbigtree", "nodestatus", "leftDaughter", "rightDaughter", "nodepred", "bestvar",
    "xbestsplit", "ncat", "nrnodes", "ntree", "xlevels",
)  # fmt: skip
_CLASSIFICATION_FIELDS = (
    "ndbigtree", "nodestatus", "bestvar", "treemap", "nodepred", "xbestsplit", "pid", "cutoff",
    "ncat", "maxcat", "nrnodes", "ntree", "nclass", "xlevels",
)  # fmt: skip
