"""Between Terms and R's terms object, which is the formula with attributes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.formula.language import plain_formula
from rformula.formula.terms import Terms, expand_terms, variable_label
from rformula.values import Call, Character, Integer, RValue, as_integer, from_array


def terms_object(terms: Terms) -> Call:
    attributes: dict[str, RValue] = {"variables": Call.to("list", *terms.variables)}
    if terms.offsets:
        attributes["offset"] = Integer.of([number + 1 for number in terms.offsets])
    attributes |= {
        "factors": _factor_table(terms),
        "term.labels": Character.of(terms.labels),
        "order": Integer.of(map(len, terms.terms)),
        "intercept": Integer.of([terms.intercept]),
        "response": Integer.of([terms.has_response]),
        "class": Character.of(["terms", "formula"]),
    }
    if terms.environment is not None:
        attributes[".Environment"] = terms.environment
    if terms.prediction_variables is not None:
        attributes["predvars"] = Call.to("list", *terms.prediction_variables)
    if terms.data_classes is not None:
        attributes["dataClasses"] = Character.of(terms.data_classes.values(), terms.data_classes)
    return terms.formula.with_attributes(attributes)


def _factor_table(terms: Terms) -> RValue:
    if not terms.terms:
        return Integer.of([])
    table = np.zeros((len(terms.variables), len(terms.terms)), np.int32, order="F")
    for place, (term, margins) in enumerate(zip(terms.terms, terms.has_margin, strict=True)):
        for number, has_margin in zip(term, margins, strict=True):
            table[number, place] = 1 if has_margin else 2
    return from_array(table, terms.variable_labels, terms.labels)


def terms_of(formula: Call, columns: Sequence[str] | None = None) -> Terms:
    """The terms of a formula, or those that a terms object already holds."""
    attributes: Any = formula.attributes or {}
    if not formula.inherits("terms") or "factors" not in attributes:
        return expand_terms(formula, columns)
    variables, table = attributes["variables"].args, attributes["factors"]
    used = table.shaped().T if len(table) else []
    predvars, classes = attributes.get("predvars"), attributes.get("dataClasses")
    return Terms(
        plain_formula(formula),
        variables,
        tuple(map(variable_label, variables)),
        tuple(tuple(np.flatnonzero(column).tolist()) for column in used),
        bool(as_integer(attributes["response"]).data[0]),
        bool(as_integer(attributes["intercept"]).data[0]),
        predvars and predvars.args,
        classes and dict(zip(classes.names or (), classes.to_list(), strict=True)),
    )
