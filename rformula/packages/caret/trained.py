"""The methods of a trained model."""

from dataclasses import replace
from typing import Literal

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import FrameSchema, NaAction
from rformula.formula.terms_object import terms_of
from rformula.models.features import dummy_columns
from rformula.models.fit import Fit
from rformula.packages.caret.arguments import given_grid
from rformula.packages.caret.final_model import final_model, with_valid_row_names
from rformula.packages.caret.preprocessing import frame_of, recipe_of
from rformula.printing.reports.caret.confusion import show_resampled_confusion
from rformula.printing.reports.caret.train import show_train
from rformula.resampling.passing import as_written
from rformula.resampling.training.candidates import (
    check_rows,
    final_fit,
    predicted,
    probabilities,
)
from rformula.resampling.training.control import Control
from rformula.resampling.training.grids import OUTCOME
from rformula.resampling.training.methods import find_method
from rformula.runtime.arguments import Unread, Unsupported
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    as_integer,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.boxing import classed
from rformula.values.factors import as_factor
from rformula.values.frames import (
    is_frame,
    make_frame,
    row_count,
    row_labels,
    take_rows,
    with_columns,
)
from rformula.values.list_fields import Fields

_NAMES_PREDICTIONS = ("lm", "glm", "rpart", "randomForest", "svm")
_NAMES_PROBABILITIES = ("glm", "rpart", "randomForest", "svm", "lda", "qda")


def _model_rows(ctx: Context, x: Fields, newdata: RValue, na_action: NaAction = None) -> List:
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
    return dummy_columns(frame, coding)


def _prepared(x: Fields, rows: List) -> List:
    return recipe_of(x["preProcess"]).apply(rows) if len(x["preProcess"]) else rows


def _bounded(x: Fields, values: RValue) -> RValue:
    bounds = Fields(x["control"])["predictionBounds"]
    if isinstance(bounds, Logical) and bounds.data.any():
        bounds = Double(np.where(bounds.is_true(), x["yLimits"].data, np.nan))
    if not isinstance(bounds, Integer | Double):
        return values
    low, high = np.where(bounds.is_na(), [-np.inf, np.inf], bounds.data)
    return Double(np.clip(as_double(values).data, low, high))


@r_function("predict.train")
def predict_train(
    interpreter: Interpreter,
    object: List,
    newdata: RValue | None = None,
    type: str = "raw",
    na_action: RValue | None = None,
    *,
    _: Unread,
) -> RValue:
    """With a formula, incomplete rows are dropped unless ``na.action`` says otherwise."""
    x = Fields(object)
    if type not in ("raw", "prob"):
        raise RError('type must be either "raw" or "prob"')
    method, fit = find_method(x.one("method")), unwrap(x["finalModel"], Fit)
    levels = x.many("levels") if x.one("modelType") == "Classification" else []
    if type == "prob" and not levels:
        raise RError("only classification models that produce probabilities are allowed")
    if newdata is None and x["trainingData"] is NULL:
        raise RError("please specify data via newdata")
    given = (newdata, na_action) if newdata else (x["trainingData"], "na.pass")
    rows = _prepared(x, _model_rows(interpreter, x, *given))
    if method.learner == "svm":  # whose own predict drops incomplete rows
        rows = frame_of(interpreter, interpreter.call("na.omit", rows))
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
        [ctx.call("predict", one, *dots.unnamed, **as_written(dots.named)) for one in object.data],
        object.names,
    )


@r_function(
    "print.train", visibility="invisible", rename={"show_call": "printCall", "spreads": "showSD"}
)
def print_train(
    ctx: Context,
    x: List,
    show_call: bool = False,
    details: Unsupported = None,
    selectCol: Unsupported = None,
    spreads: bool = False,
    *,
    digits: int | None = None,
) -> RValue:
    """Gives the table of results, as text."""
    fields = Fields(x)
    if not isinstance(fields["control"], List):
        raise RError("this is not a whole 'train' object")
    control = Control(fields["control"])
    title = control.kind.title(control, len(Fields(control.fields)["index"]))
    shown = show_train(ctx, fields, title, show_call, spreads, digits or int(ctx.option("digits")))
    cells = np.array([*shown.values()], object).T
    return from_array(cells, [""] * len(cells), shown) if shown else NULL


@r_function("summary.train")
def summary_train(ctx: Context, object: List, dots: Dots) -> RValue:
    return ctx.call(
        "summary", Fields(object)["finalModel"], *dots.unnamed, **as_written(dots.named)
    )


@r_function("fitted.train")
def fitted_train(interpreter: Interpreter, object: List) -> RValue:
    found = Fields(Fields(object)["finalModel"])["fitted.values"]
    data = Fields(object)["trainingData"]
    return found if len(found) else interpreter.call("predict.train", object, data)


@r_function("residuals.train")
def residuals_train(ctx: Context, object: List) -> RValue:
    x = Fields(object)
    if x.one("modelType") != "Regression":
        raise RError("train() only produces residuals on numeric outcomes")
    if len(found := ctx.call("residuals", x["finalModel"])):
        return found
    fitted = ctx.call("predict.train", object, x["trainingData"])
    return ctx.call("-", Fields(x["trainingData"])[OUTCOME], fitted)


@r_function("levels.train")
def trained_levels(x: List) -> RValue:
    model = Fields(x)
    return model["levels"].bare() if model.one("modelType") == "Classification" else NULL


@r_function("update.train")
def update_train(ctx: Context, object: List, param: List | None = None) -> RValue:
    """Fit the final model again, with a value of the parameter that the user chooses."""
    if param is None:
        return object
    x = Fields(object)
    method, fit = find_method(x.one("method")), unwrap(x["finalModel"], Fit)
    if [name.removeprefix(".") for name in param.names or ()] != [method.parameter]:
        raise RError(f"Parameters should be {method.parameter}")
    if len(grid := given_grid(method, param)) > 1:
        raise RError("only one set of parameters should be specified")
    data, outcome = x["trainingData"], Fields(x["trainingData"])[OUTCOME]
    if len(Fields(x["control"])["sampling"]) or method.parameter == "intercept":
        raise UnsupportedError("rformula's update() refits neither with sampling nor an intercept")
    rows = _prepared(x, _model_rows(ctx, x, data, "na.pass"))
    if len(outcome) != row_count(rows):
        raise RError("update() needs the training data, with the outcome as one of its columns")
    outcome = as_factor(outcome) if fit.class_levels else outcome
    rows = with_columns(rows, [*rows.items(), (OUTCOME, outcome)])
    if omitted := object.get("na.action"):
        rows = take_rows(rows, np.delete(np.arange(len(outcome)), as_integer(omitted).data - 1))
    refit = final_fit(ctx, method, fit.spec, grid[0], with_valid_row_names(rows))
    refit = replace(refit, call=fit.call)
    best = make_frame({method.parameter: to_value(grid)})
    model = final_model(method, refit, dict(x["finalModel"].items()) | {"tuneValue": best})
    changes = {"bestTune": best, "finalModel": model, "update": best}
    return classed(dict(object.items()) | changes, object.classes)


def of_best(x: Fields, name: str) -> Fields:
    """The rows of one of the model's frames that belong to the chosen candidate."""
    if not is_frame(x["bestTune"]) or not len(x["bestTune"]):
        raise RError("this is not a whole 'train' object")
    parameter, table = x["bestTune"].items()[0][0], x[name]
    column = Fields(table)[parameter]
    return Fields(
        take_rows(
            table,
            np.flatnonzero(column.data == Fields(x["bestTune"]).one(parameter)),
            renumber=True,
        )
        if len(column)
        else table
    )


@r_function("getTrainPerf")
def trained_performance(x: List) -> List:
    if not x.inherits("train"):
        raise RError("'x' must be a model from train()")
    model = Fields(x)
    best = of_best(model, "results")
    return make_frame(
        {f"Train{name}": best[name] for name in model.many("perfNames")}
        | {"method": model["method"]}
    )


@r_function("confusionMatrix.train")
def resampled_confusion(
    data: List,
    norm: Literal["overall", "average", "none"] = "overall",
    dnn: list[str] | None = None,
) -> List:
    x = Fields(data)
    if x.one("modelType") != "Classification":
        raise RError("confusion matrices are only valid for classification models")
    if not len(x["resampledCM"]):
        raise RError(
            "cannot compute confusion matrices for leave-one-out, out-of-bag resampling, or no "
            "resampling"
        )
    if dnn is not None and len(dnn) != 2:
        raise RError("'dnn' must be two names")
    cells, levels = of_best(x, "resampledCM"), Character.of(x.many("levels"))
    control, size = Control(x["control"]), row_count(cells.value)
    counts = np.array([cells[f"cell{n + 1}"].data.sum() for n in range(len(levels) ** 2)])
    counts = counts / {"overall": counts.sum() / 100, "average": size, "none": 1}[norm]
    table = from_array(counts.reshape(len(levels), -1).T).with_attr(
        "dimnames", List.of([levels] * 2, dnn or ["Prediction", "Reference"])
    )
    table = table.with_attr("class", Character.of(["table"]))
    return classed(
        {"table": table, "norm": norm, "B": size, "text": control.kind.title(control, size)},
        ["confusionMatrix.train"],
    )


@r_function("print.confusionMatrix.train", visibility="invisible")
def print_resampled_confusion(ctx: Context, x: List, digits: int = 1) -> List:
    show_resampled_confusion(ctx, Fields(x), digits)
    return x
