"""The final model of ``train``, fitted to all rows and dressed as caret's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rformula.models.discriminant.groups import DiscriminantFit
from rformula.models.fit import Fit
from rformula.packages.caret.preprocessing import recipe_object
from rformula.printing.reports.caret.train import fitting_text
from rformula.resampling.training.candidates import (
    WEIGHTS,
    predictors_of,
)
from rformula.resampling.training.methods import Method
from rformula.resampling.training.tuning import Tuning
from rformula.runtime.binding import Dots
from rformula.runtime.matching import match_arguments
from rformula.runtime.model_calls import as_record
from rformula.runtime.registry import find_builtin
from rformula.syntax.parser import statements
from rformula.syntax.valid_names import make_names
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    List,
    Logical,
    Record,
    RValue,
    Symbol,
    to_value,
)
from rformula.values.factors import levels_of
from rformula.values.frames import row_labels, take_rows
from rformula.values.language import DOTS

_EXTRAS = ("xNames", "problemType", "tuneValue", "obsLevels", "param")


def _shown_call(tuning: Tuning, fit: Fit, dots: Dots, written: Call, is_matrix: bool) -> Any:
    """The method's own call with the user's arguments, as ``match.call`` would give it."""
    method = tuning.method
    text = method.call
    if not is_matrix or tuning.preparation.sampling:  # MASS's method for frames names no argument
        text = text.replace("grouping = ", "")
    if not fit.class_levels:
        text = text.replace(", probability = classProbs", "")
    call = next(iter(statements(text, "<caret>")))[0]
    if not isinstance(call, Call):
        return call
    extra: list[tuple[str | None, RValue]] = []
    if (fit.spec.base or fit.spec).row_arguments:
        extra.append(("weights", Symbol(WEIGHTS)))
    for number, (name, value) in enumerate([] if method.is_stepwise else dots.items(), 1):
        is_constant = not isinstance(written.argument(name or ""), Call | Symbol)
        extra.append((name, value if is_constant else Symbol(f"..{number}")))
    pairs = [one for pair in call.arguments() for one in (extra if pair.value is DOTS else [pair])]
    if call.argument("formula") and fit.spec.formula:
        pairs[0] = "formula", fit.spec.formula.with_attributes(None)
    learner: Any = find_builtin(method.learner)
    formals = learner.binding.formals if learner else []
    sources = match_arguments(
        [*dict.fromkeys([*formals, "..."])], tuple(n for n, _ in pairs)
    ).sources
    matched = {
        place: name for name, place in zip(formals, sources, strict=False) if place is not None
    }
    places = [*matched, *(place for place in range(len(pairs)) if place not in matched)]
    names = [pairs[place][0] and matched.get(place, pairs[place][0]) for place in places]
    return Call(call.function, [pairs[place][1] for place in places], names)


def final_model(method: Method, fit: Fit, extras: Mapping[str, Any]) -> Record:
    """Every learner is given a formula here, which does not show where caret uses none."""
    if isinstance(fit, DiscriminantFit):
        names = [name.strip("`") for name in fit.sample.names or ()]
        fit = replace(fit, sample=fit.sample._replace(names=names))
    record = as_record(fit)
    if not method.takes_formula:
        hidden = ("terms",) if method.learner == "svm" else ("terms", "xlevels")
        fields = {name: value for name, value in record.fields.items() if name not in hidden}
        record = Record(fit, fields, record.classes[-1:])
    for name in _EXTRAS:
        record = record.with_field(name, to_value(extras[name]))
    return record


def final_fields(
    ctx: Context,
    tuning: Tuning,
    best: List,
    dots: Dots,
    written: Call,
    *,
    verbose: bool,
    is_matrix: bool,
) -> dict[str, RValue]:
    value = best.data[0].to_list()[0]
    if verbose:
        ctx.write(fitting_text(tuning.method.parameter, value, len(tuning.grid)))
    fit, recipe = replace(tuning, data=with_valid_row_names(tuning.data)).fit(ctx, value)
    fit = replace(fit, call=_shown_call(tuning, fit, dots, written, is_matrix))
    x, levels = predictors_of(tuning.data), levels_of(tuning.outcome)
    request = tuning.preparation.request
    extras: dict[str, Any] = {
        "xNames": (recipe.apply(take_rows(x, np.arange(0))) if recipe else x).names,
        "problemType": "Classification" if levels else "Regression", "tuneValue": best,
        "obsLevels": levels or Logical.missing(), "param": dots.named or [],
    }  # fmt: skip
    return {
        "finalModel": final_model(tuning.method, fit, extras),
        "preProcess": recipe_object(ctx, recipe, request, x) if recipe and request else NULL,
    }


def with_valid_row_names(data: List) -> List:
    labels = make_names(row_labels(data).to_list(), unique=True)
    return data.with_attr("row.names", Character.of(labels))
