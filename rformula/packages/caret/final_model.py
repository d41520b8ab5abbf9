"""The final model of ``train``: fitting it, predicting with it, and printing the whole."""

from dataclasses import replace
from typing import Any

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import FrameSchema
from rformula.formula.terms_object import terms_of
from rformula.models.fit import Fit
from rformula.packages.caret.preprocessing import frame_of, recipe_object, recipe_of
from rformula.printing.reports.caret.train import show_train
from rformula.resampling.training.candidates import (
    WEIGHTS,
    check_rows,
    predicted,
    predictors_of,
    probabilities,
)
from rformula.resampling.training.control import Control
from rformula.resampling.training.methods import find_method
from rformula.resampling.training.tuning import Tuning
from rformula.runtime.binding import Dots, Interpreter, r_function, unsupported_argument
from rformula.runtime.model_calls import as_record
from rformula.runtime.registry import find_builtin
from rformula.syntax.parser import statements
from rformula.syntax.valid_names import make_names
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Double,
    List,
    Logical,
    RError,
    RValue,
    Symbol,
    as_double,
    to_value,
    unwrap,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import levels_of
from rformula.values.frames import make_frame, row_labels, take_rows
from rformula.values.language import DOTS
from rformula.values.list_fields import Fields
from rformula.values.text.number_text import number_text

_NAMES_PREDICTIONS = ("lm", "glm", "rpart", "randomForest", "svm")
_NAMES_PROBABILITIES = ("glm", "rpart", "randomForest", "svm", "lda", "qda")


def _shown_call(tuning: Tuning, fit: Fit, dots: Dots, written: Call) -> Any:
    call = next(iter(statements(tuning.method.call, "<caret>")))[0]
    if not isinstance(call, Call):
        return call
    extra = [  # what is more than a constant shows by its place in the dots
        (
            name,
            Symbol(f"..{n}") if isinstance(written.argument(name or ""), Call | Symbol) else value,
        )
        for n, (name, value) in enumerate([] if tuning.method.is_stepwise else dots.items(), 1)
    ]
    if (fit.spec.base or fit.spec).row_arguments:
        extra = [("weights", Symbol(WEIGHTS)), *extra]
    pairs = [one for pair in call.arguments() for one in (extra if pair.value is DOTS else [pair])]
    if call.argument("formula") and fit.spec.formula:
        pairs[0] = "formula", fit.spec.formula.with_attributes(None)
    if formals := getattr(
        getattr(find_builtin(tuning.method.learner), "binding", None), "formals", None
    ):
        pairs.sort(
            key=lambda pair: (
                formals.index(pair[0]) if pair[0] in formals else len(formals) * bool(pair[0])
            )
        )
    return Call(call.function, [value for _, value in pairs], [name for name, _ in pairs])


def final_fields(
    ctx: Context, tuning: Tuning, best: List, dots: Dots, written: Call, verbose: bool
) -> dict[str, RValue]:
    value, parameter = best.data[0].to_list()[0], tuning.method.parameter
    if verbose:
        shown = value if isinstance(value, str | bool) else number_text(float(f"{value:.3g}"))
        what = (
            f"{parameter} = {str(shown).upper() if isinstance(shown, bool) else shown}"
            if len(tuning.grid) > 1 or parameter not in ("parameter", "intercept")
            else "final model"
        )
        ctx.write(f"Fitting {what} on full training set\n")
    labels = Character.of(make_names(row_labels(tuning.data).to_list(), unique=True))
    fit, recipe = replace(tuning, data=tuning.data.with_attr("row.names", labels)).fit(ctx, value)
    record = as_record(replace(fit, call=_shown_call(tuning, fit, dots, written)))
    x, levels, request = (
        predictors_of(tuning.data),
        levels_of(tuning.outcome),
        tuning.preparation.request,
    )
    extras: dict[str, Any] = {
        "xNames": (recipe.apply(take_rows(x, np.arange(0))) if recipe else x).names,
        "problemType": "Classification" if levels else "Regression", "tuneValue": best,
        "obsLevels": levels or Logical.missing(), "param": dots.named or [],
    }  # fmt: skip
    for name, extra in extras.items():
        record = record.with_field(name, to_value(extra))
    return {
        "finalModel": record,
        "preProcess": recipe_object(ctx, recipe, request, x) if recipe and request else NULL,
    }


def model_rows(ctx: Context, x: Fields, newdata: RValue, na_action: RValue | None = None) -> List:
    """The predictors as ``train`` was given them, with dummy columns if it had a formula."""
    data = frame_of(ctx, newdata)
    if x["terms"] is NULL:
        names = x["ptype"].names
        if absent := [name for name in names if data.get(name) is None]:
            raise RError(
                f"object '{absent[0]}' not found", hint="The new data lacks this predictor."
            )
        return make_frame({name: Fields(data)[name] for name in names}, data.attr("row.names"))
    levels = {name: tuple(some.data) for name, some in x["xlevels"].items()}
    frame = FrameSchema(terms_of(x["terms"]), levels).new_frame(ctx, data, na_action or "na.omit")
    coding = learn_coding(ctx, frame, dict(x["contrasts"].items()) if len(x["contrasts"]) else None)
    design = map(Double, coding.matrix(frame).T[int(coding.intercept) :])
    return make_frame(zip(x.many("coefnames"), design, strict=True), frame.table.attr("row.names"))


def _bounded(x: Fields, values: RValue) -> RValue:
    bounds = Fields(x["control"])["predictionBounds"]
    if isinstance(bounds, Logical) and bounds.data.any():
        bounds = Double(np.where(bounds.is_true(), x["yLimits"].data, np.nan))
    if not isinstance(bounds, Double):
        return values
    low, high = np.where(np.isnan(bounds.data), [-np.inf, np.inf], bounds.data)
    return Double(np.clip(as_double(values).data, low, high))


@r_function("predict.train")
def predict_train(
    interpreter: Interpreter,
    object: List,
    newdata: RValue | None = None,
    type: str = "raw",
    na_action: RValue | None = None,
    *,
    dots: Dots,
) -> RValue:
    """With a formula, incomplete rows are dropped unless ``na.action`` says otherwise."""
    dots.pass_over(interpreter)
    x = Fields(object)
    if type not in ("raw", "prob"):
        raise RError('type must be either "raw" or "prob"')
    method, fit = find_method(x.one("method")), unwrap(x["finalModel"], Fit)
    levels = x.many("levels") if x.one("modelType") == "Classification" else []
    if type == "prob" and not levels:
        raise RError("only classification models that produce probabilities are allowed")
    if newdata is None and x["trainingData"] is NULL:
        raise RError("please specify data via newdata")
    rows = model_rows(interpreter, x, newdata or x["trainingData"], na_action)
    rows = recipe_of(x["preProcess"]).apply(rows) if len(x["preProcess"]) else rows
    check_rows(method, rows)
    is_stump = len(Fields(Fields(x["finalModel"])["frame"])["var"]) == 1
    labels = None if is_stump else row_labels(rows)
    if type == "prob":
        shares = probabilities(interpreter, method, fit, rows, levels).T.copy()
        names = labels if method.learner in _NAMES_PROBABILITIES else None
        return make_frame(zip(levels, map(Double, shares), strict=True), names)
    values = predicted(interpreter, fit, rows, levels)
    if levels:
        is_ordered = as_double(x["levels"].attr("ordered") or NULL).data.any()
        return (
            values.with_attr("class", Character.of(["ordered", "factor"])) if is_ordered else values
        )
    return _bounded(x, values).with_attr(
        "names", labels if method.learner in _NAMES_PREDICTIONS else None
    )


@r_function("predict.list")
def predict_list(ctx: Context, object: List, dots: Dots) -> List:
    """The predictions of each model in a list."""
    return List.of(
        [ctx.call("predict", one, *dots.unnamed, **dots.named) for one in object.data], object.names
    )


@r_function(
    "print.train", visibility="invisible", rename={"show_call": "printCall", "spreads": "showSD"}
)
def print_train(
    ctx: Context,
    x: List,
    show_call: bool = False,
    *,
    spreads: bool = False,
    digits: int | None = None,
) -> List:
    fields = Fields(x)
    if not isinstance(fields["control"], List):
        raise RError("this is not a whole 'train' object")
    control = Control(fields["control"])
    title = control.kind.title(control, len(Fields(control.fields)["index"]))
    show_train(ctx, fields, title, show_call, spreads, digits or int(ctx.option("digits")))
    return x


@r_function("summary.train")
def summary_train(ctx: Context, object: List, dots: Dots) -> RValue:
    return ctx.call("summary", Fields(object)["finalModel"], *dots.unnamed, **dots.named)


@r_function("fitted.train")
def fitted_train(interpreter: Interpreter, object: List) -> RValue:
    found = Fields(Fields(object)["finalModel"])["fitted.values"]
    return found if len(found) else interpreter.call("predict.train", object)


@r_function("residuals.train")
def residuals_train(ctx: Context, object: List) -> RValue:
    x = Fields(object)
    if x.one("modelType") != "Regression":
        raise RError("train() only produces residuals on numeric outcomes")
    if len(found := ctx.call("residuals", x["finalModel"])):
        return found
    return ctx.call("-", Fields(x["trainingData"])[".outcome"], ctx.call("predict.train", object))


@r_function("predictors", generic=True)
def predictors(x: List) -> Any:
    """The predictors that a trained model can use: for a tree, those in some split."""
    model = Fields(Fields(x)["finalModel"])
    if not x.inherits("train"):
        raise unsupported_argument("predictors", "x", "anything but a trained model")
    if not model.value.inherits("rpart"):
        return model["xNames"]
    used = [name for name in Fields(model["frame"]).many("var") if name != "<leaf>"]
    labels = dimnames_of(model["splits"])[0] if len(model["splits"]) else None
    surrogates = labels.data[model["splits"].shaped()[:, -1] > 0] if labels else ()
    return Character.of(dict.fromkeys([*used, *surrogates]))
