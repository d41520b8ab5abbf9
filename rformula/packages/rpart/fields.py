"""A tree as the list that R code sees."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rformula.formula.terms_object import terms_object
from rformula.models.rpart.classes import Classes
from rformula.models.rpart.coding import code_predictors
from rformula.models.rpart.fit import RpartFit
from rformula.printing.reports.rpart.labels import split_variables
from rformula.printing.reports.rpart.outline import complexity_table
from rformula.runtime.model_calls import record_view
from rformula.values import (
    Array,
    Character,
    Double,
    Integer,
    List,
    Logical,
    Record,
    RValue,
    Vector,
    from_array,
    to_value,
)
from rformula.values.attributes import set_attribute
from rformula.values.frames import make_frame
from rformula.values.records import Field

_ABSENT = 2  # csplit has 1 for left and 3 for right


@record_view.register
def tree_record(fit: RpartFit) -> Record:
    options, classes = fit.spec.options, fit.classes
    has_splits = fit.tree.is_pruned or len(fit.tree.splits) > 0
    keeps_y = options.get("y", not options.get("model"))
    fields: dict[str, Field | None] = {
        "frame": lambda: _node_frame(fit),
        "where": lambda: Integer.of(fit.tree.where + 1).with_attr("names", row_names_of(fit)),
        "call": fit.call,
        "terms": lambda: terms_object(fit.frame.terms),
        "cptable": lambda: complexity_table(fit),
        "method": lambda: "anova" if classes is None else "class",
        "parms": lambda: None if classes is None else _parms(classes),
        "control": lambda: control_list(fit.control),
        "functions": lambda: List.named({}),
        "numresp": lambda: 1 if classes is None else len(classes.prior) + 2,
        "splits": (lambda: _split_table(fit)) if has_splits else None,
        "csplit": (lambda: _level_table(fit)) if len(_factor_splits(fit)) else None,
        "variable.importance": (lambda: _importance(fit)) if has_splits else None,
        "model": fit.frame.as_r if options.get("model") else None,
        "y": (lambda: _response(fit)) if keeps_y else None,
        "x": (lambda: _predictor_matrix(fit)) if options.get("x") else None,
        "wt": (lambda: _weights(fit)) if options.get("x") else None,
        "ordered": lambda: Logical.of(
            [v.ordered for v in fit.variables], [v.name for v in fit.variables]
        ),
        "na.action": fit.frame.omitted,
    }
    levels = {name: Character.of(levels) for name, levels in fit.frame.levels.items()}
    attributes: dict[str, RValue] = {"xlevels": List.named(levels)}
    if classes is not None:
        attributes["ylevels"] = Character.of(classes.levels)
    present = {name: field for name, field in fields.items() if field is not None}
    return Record(fit, present, ["rpart"], attributes=attributes, setters={"call": _with_call})


def _with_call(fit: RpartFit, call: Any) -> RpartFit:
    return replace(fit, call=call)


def row_names_of(fit: RpartFit) -> Character | None:
    """R loses the names of the training rows in pruning."""
    return None if fit.tree.is_pruned else fit.frame.row_labels


def control_list(control: Mapping[str, Any]) -> List:
    return List.named({name: to_value(value) for name, value in control.items()})


def _node_frame(fit: RpartFit) -> RValue:
    nodes = fit.tree.nodes
    columns: dict[str, RValue] = {
        "var": Character.of(split_variables(fit)),
        "n": Integer.of(nodes["size"]),
        "wt": Double(nodes["weight"].copy()),
        "dev": Double(nodes["risk"].copy()),
        "yval": Double(nodes["value"].copy()),
        "complexity": Double(nodes["complexity"].copy()),
        "ncompete": Integer.of(nodes["competitors"]),
        "nsurrogate": Integer.of(nodes["surrogates"]),
    }
    if fit.classes is not None:
        details = fit.class_details
        columns["yval2"] = from_array(details, None, [""] * (details.shape[1] - 1) + ["nodeprob"])
    return set_attribute(make_frame(columns), "row.names", Integer.of(nodes["number"]))


def _factor_splits(fit: RpartFit) -> Array:
    """The splits that have a row in ``csplit``: until pruning, ordered factors come last."""
    kinds = np.array([(v.levels is not None) + v.ordered for v in fit.variables])
    used = kinds[fit.tree.splits["predictor"]]
    if fit.tree.is_pruned:
        return np.flatnonzero(used)
    return np.concatenate([np.flatnonzero(used == 1), np.flatnonzero(used == 2)])


def _split_table(fit: RpartFit) -> Vector:
    splits, on_factors = fit.tree.splits, _factor_splits(fit)
    table = np.column_stack(
        [splits[name] for name in ("count", "below", "improve", "cut", "adjusted")]
    )
    table[on_factors, 1] = [len(fit.variable_of(split).levels or ()) for split in on_factors]
    table[on_factors, 3] = np.arange(len(on_factors)) + 1
    names = [fit.variables[predictor].name for predictor in splits["predictor"].tolist()]
    return from_array(table, names or None, ["count", "ncat", "improve", "index", "adj"])


def _level_table(fit: RpartFit) -> Vector:
    splits = _factor_splits(fit)
    grown = np.unique((fit.tree.pruned_from or fit.tree).splits["predictor"]).tolist()
    has_ordered = any(fit.variables[predictor].ordered for predictor in grown)
    width = max(len(v.levels or ()) for v in fit.variables if has_ordered or not v.ordered)
    table = np.full((len(splits), width), _ABSENT, np.int32)
    for row, split in zip(table, splits.tolist(), strict=True):
        sides = fit.level_sides(split)
        row[: len(sides)] += sides
    return from_array(table)


def _importance(fit: RpartFit) -> Vector:
    importance = fit.importance
    return Double.of(importance.values(), importance) if importance else Logical.of([])


def _parms(classes: Classes) -> List:
    prior, names = Double(classes.prior), [str(label + 1) for label in range(len(classes.prior))]
    if classes.given is None:
        dimnames = List.of([Character.of(names)])
        prior = prior.with_attributes({"dim": Integer.of([len(names)]), "dimnames": dimnames})
    elif "prior" not in classes.given:
        prior = prior.with_names(names)
    rule = (Integer if "split" in (classes.given or ()) else Double).of([1 + classes.information])
    return List.named({"prior": prior, "loss": from_array(classes.loss), "split": rule})


def _response(fit: RpartFit) -> Vector:
    if fit.classes is not None:
        return Integer.of(fit.y + 1)
    given = fit.frame.table.data[0]
    is_plain = fit.frame.offset is None and isinstance(given, Integer | Logical)
    return (given.bare() if is_plain else Double(fit.y)).with_attr("names", fit.frame.row_labels)


def _weights(fit: RpartFit) -> Array:
    return np.ones(fit.frame.size) if fit.frame.weights is None else fit.frame.weights


def _predictor_matrix(fit: RpartFit) -> Vector:
    names = [variable.name for variable in fit.variables]
    matrix = from_array(code_predictors(fit.frame).T, fit.frame.row_labels.to_list(), names)
    return matrix.with_attr("class", Character.of(["rpart.matrix", "matrix", "array"]))
