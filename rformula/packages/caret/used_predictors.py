"""``predictors``: the variables that a model can use."""

import numpy as np

from rformula.printing.reports.rpart.labels import LEAF
from rformula.resampling.training.methods import find_method
from rformula.runtime.arguments import Unread
from rformula.runtime.model_calls import as_record
from rformula.runtime.registry import r_function
from rformula.values import NULL, Call, Character, Context, List, Logical, Record, RValue
from rformula.values.attributes import dimnames_of
from rformula.values.indexing.extraction import field
from rformula.values.language import symbols_in
from rformula.values.list_fields import Fields


@r_function("predictors", generic=True)
def predictors(ctx: Context, x: RValue, _: Unread) -> RValue:
    """For a tree, those in some split. NA for a model without terms."""
    if x.inherits("rpart"):
        return _of_tree(Fields(x))
    terms = Fields(x)["terms"]
    return Logical.missing() if terms is NULL else ctx.call("caret::predictors", terms)


def _of_tree(tree: Fields) -> Character:
    used = [name for name in Fields(tree["frame"]).many("var") if name != LEAF]
    labels = dimnames_of(tree["splits"])[0] if len(tree["splits"]) else None
    surrogates = labels.data[tree["splits"].shaped()[:, -1] > 0] if labels else ()
    return Character.of(dict.fromkeys([*used, *surrogates]))


@r_function("predictors.formula", "predictors.terms")
def of_formula(x: Call, _: Unread) -> Character:
    return Character.of(dict.fromkeys(symbols_in(x.args[-1])))


@r_function("predictors.list")
def of_each(ctx: Context, x: List, _: Unread) -> List:
    return List.of([ctx.call("caret::predictors", model) for model in x.data], x.names)


@r_function("predictors.train")
def of_trained(x: List, _: Unread) -> RValue:
    from rformula.models.rpart.bagged import BaggedFit

    model = Fields(Fields(x)["finalModel"])
    if model.value.inherits("rpart"):
        return _of_tree(model)
    if isinstance(model.value, Record) and isinstance(bags := model.value.payload, BaggedFit):
        trees = (_of_tree(Fields(as_record(tree))) for tree in bags.trees)
        return Character.of(dict.fromkeys(name for used in trees for name in used.data))
    if model.value.inherits("randomForest"):
        places = Fields(model["forest"])["bestvar"].data
        return Character(model["xNames"].data[np.unique(places[places > 0]) - 1])
    if find_method(Fields(x).one("method")).is_stepwise and isinstance(
        terms := x.get("terms"), Call
    ):
        return of_formula(terms, Unread())
    names: RValue = model["xNames"]
    return names


@r_function("predictors.rfe", "predictors.sbf")
def of_selection(x: List, _: Unread) -> RValue:
    return field(x, "optVariables")
