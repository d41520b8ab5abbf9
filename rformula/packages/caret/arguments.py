"""From ``train``'s arguments to a Tuning, with caret's complaints about them."""

from dataclasses import replace
from typing import Any

import numpy as np

from rformula.models.learner import find_learner
from rformula.models.predictors import has_labels
from rformula.models.rpart.options import CONTROL_NAMES
from rformula.models.spec import ModelSpec
from rformula.packages.caret.preprocessing import frame_of, request_of
from rformula.resampling.training.candidates import (
    WEIGHT_COLUMN,
    WEIGHTS,
    Preparation,
    predictors_of,
)
from rformula.resampling.training.control import Control
from rformula.resampling.training.grids import OUTCOME
from rformula.resampling.training.methods import Method
from rformula.runtime.binding import Dots, Interpreter, unsupported_argument
from rformula.runtime.model_calls import describe
from rformula.syntax.valid_names import make_name
from rformula.values import (
    MISSING,
    NULL,
    Call,
    Character,
    Context,
    Environment,
    List,
    Number,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import as_factor, is_factor, levels_of
from rformula.values.frames import is_frame, make_frame, row_count, take_rows

_ROW_ARGUMENTS = ("subset", "offset")  # which would not follow the rows into the resamples
_STEP_ARGUMENTS = ("trace", "direction", "k", "steps")


def training_data(ctx: Context, x: RValue, y: RValue, weights: RValue) -> List:
    if not is_frame(x) and (len(x.attr("dim") or ()) != 2 or dimnames_of(x)[1] is None):
        raise RError("Please use column names for `x`")
    y = as_factor(y) if isinstance(y, Character) else y
    if not isinstance(y, Number) or not (
        is_factor(y) or as_double(ctx.call("is.numeric", y)).data[0]
    ):
        kinds = ", ".join(map(repr, as_character(ctx.call("class", y)).data))
        raise RError(
            "Please make sure that the outcome column is a factor or numeric. "
            f"The class(es) of the column: {kinds}"
        )
    frame = frame_of(ctx, x)
    for name, column in {"y": y, "weights": weights}.items():
        if column is not NULL and len(column) != row_count(frame):
            raise RError(f"nrow(x) == length({name}) is not TRUE")
    outcome = y.with_names(None) if is_factor(y) else y.bare()
    columns = [
        *frame.items(),
        *[(WEIGHT_COLUMN, weights)] * (weights is not NULL),
        (OUTCOME, outcome),
    ]
    return make_frame(columns, frame.attr("row.names"))


def check_outcome(
    ctx: Context, method: Method, y: Vector, metric: str, wants_probabilities: bool
) -> None:
    levels = levels_of(y)
    task = "classification" if levels else "regression"
    if task not in find_learner(method.learner).tasks:
        raise RError(f"wrong model type for {task}")
    if metric in (("RMSE", "Rsquared") if levels else ("Accuracy", "Kappa")):
        raise RError(f"Metric {metric} not applicable for {task} models")
    if not levels:
        if y.is_na().any():
            raise RError("missing values in the outcome", hint="Drop those rows first.")
        if len(np.unique(y.data)) == 2:
            ctx.warn(
                "You are trying to do regression and your outcome only has two possible values "
                "Are you "
                "trying to do classification? If so, use a 2 level factor as your outcome column."
            )
        if wants_probabilities:
            ctx.warn("cannnot compute class probabilities for regression")
        return
    present = set(np.unique(y.data).tolist())
    if empty := [level for code, level in enumerate(levels, 1) if code not in present]:
        raise RError(
            f"One or more factor levels in the outcome has no data: {', '.join(map(repr, empty))}"
        )
    if len(levels) > method.most_classes:
        raise RError(f"{method.learner} models can only use 2-class outcomes")
    if wants_probabilities and (valid := [make_name(level) for level in levels]) != levels:
        raise RError(
            "At least one of the class levels is not a valid R variable name; This will cause "
            "errors when "
            "class probabilities are generated because the variables names will be converted to  "
            f"{', '.join(valid)} . Please use factor levels that can be used as valid R "
            "variable names  "
            "(see ?make.names for help)."
        )
    if metric == "ROC" and not wants_probabilities:
        raise RError(
            "Class probabilities are needed to score models using the area under the ROC curve. "
            "Set `classProbs = TRUE` in the trainControl() function."
        )


def check_predictors(name: str, method: Method, data: List, preparation: Preparation) -> None:
    if not method.needs_numbers:
        return
    if has_labels(predictors_of(data).data):  # R fails, or reads them as numbers
        raise UnsupportedError(
            f"rformula's train(x, y) by {name} takes no factors or text", hint="Give a formula."
        )
    request = preparation.request
    imputes = request and any(step.endswith("Impute") for step, _ in request.method)
    if any(column.is_na().any() for column in (data.data[-1:] if imputes else data.data)):
        raise UnsupportedError(
            f"rformula's train() by {name} takes no missing values",
            hint='Drop those rows, or fill the predictors by preProcess = "medianImpute".',
        )


def method_spec(
    interpreter: Interpreter, method: Method, dots: Dots, data: List, wants_probabilities: bool
) -> ModelSpec:
    """The user's further arguments mean what they would in a call of the learner."""
    if dots.unnamed:
        raise unsupported_argument("train", None)
    if refused := [name for name in dots.named if name in _ROW_ARGUMENTS]:
        raise unsupported_argument("train", refused[0])
    given = dots.named
    search = {k: given.pop(k) for k in _STEP_ARGUMENTS if method.is_stepwise and k in given}
    if method.parameter in given and not method.simplified:
        raise RError(
            f'formal argument "{method.parameter}" matched by multiple actual arguments',
            hint=f"Give it as tuneGrid = data.frame({method.parameter} = ...).",
        )
    if method.simplified and given:  # caret passes a control, which hides those beside it
        interpreter.pass_over([name for name in given if name in CONTROL_NAMES])
        given.setdefault("control", List.of([]))
    spec = ModelSpec(method.learner)
    if given:
        # As variables after an empty formula, so that the learner tells of those it has no use for.
        scope = Environment(interpreter.global_env, {f".{k}": v for k, v in given.items()})
        call = Call.to(method.learner, MISSING, **{name: Symbol(f".{name}") for name in given})
        spec = describe(interpreter, call, scope)
    defaults = method.class_options if is_factor(data.data[-1]) else {}
    fixed = {**method.options, **(method.probability_options if wants_probabilities else {})}
    spec = replace(spec, options={**defaults, **spec.options, **fixed})
    if data.get(WEIGHT_COLUMN) and method.takes_weights:
        spec = replace(spec, row_arguments={"weights": Symbol(WEIGHTS)})
    elif data.get(WEIGHT_COLUMN):
        interpreter.note(f"{method.learner} makes no use of weights, as in R")
    if not method.is_stepwise:
        return spec
    options = {
        k: (as_character if k == "direction" else as_double)(v).to_list()[0]
        for k, v in search.items()
    }
    return ModelSpec("step", options=options, base=spec)


def preparation(
    interpreter: Interpreter, control: Control, steps: RValue, has_classes: bool, is_matrix: bool
) -> Preparation:
    options, sampling = control.fields.get("preProcOptions"), control["sampling"]
    if sampling not in (None, "up", "down") or (
        sampling is None and len(control.fields.get("sampling") or ())
    ):
        raise unsupported_argument(
            "trainControl", "sampling", sampling if isinstance(sampling, str) else None
        )
    if sampling and not has_classes:
        raise RError("sampling methods are only implemented for classification problems")
    given = (
        {k: v for k, v in options.items() if k != "ICAcomp"} if isinstance(options, List) else {}
    )
    return Preparation(
        request_of(interpreter, steps, given, is_matrix) if len(steps) else None, sampling
    )


def given_grid(method: Method, grid: RValue) -> list[Any]:
    names = grid.names if isinstance(grid, List) else None
    if not isinstance(grid, List) or [name.removeprefix(".") for name in names or ()] != [
        method.parameter
    ]:
        raise RError(f"The tuning parameter grid should have columns {method.parameter}")
    column = grid.data[0]
    if not len(column) or column.is_na().any():
        raise RError("The tuning parameter grid should have rows, and no missing values")
    if method.parameter != "parameter" and (is_factor(column) or not isinstance(column, Number)):
        raise RError(f"The tuning parameter '{method.parameter}' should be numeric")
    return list((as_character(column) if is_factor(column) else column).to_list())


def final_rows(data: List, index: RValue) -> List:
    rows = as_double(index).data
    if not ((rows >= 1) & (rows <= row_count(data))).all():
        raise RError(f"`indexFinal` should hold row numbers between 1 and {row_count(data)}")
    return take_rows(data, rows.astype(int) - 1) if len(rows) else data
