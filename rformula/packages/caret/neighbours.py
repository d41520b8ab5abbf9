"""``knn3`` and ``knnreg``."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np

from rformula.models.neighbours.knn3 import Knn3Fit
from rformula.models.predictors import Predictors, matrix_as_frame
from rformula.models.spec import ModelSpec
from rformula.packages.caret.arguments import training_data
from rformula.packages.caret.preprocessing import frame_of
from rformula.resampling.training.grids import OUTCOME, outcome_formula
from rformula.runtime.arguments import Unread, unsupported_argument
from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.runtime.model_calls import fit_model, record_view, with_row_arguments
from rformula.values import (
    NULL,
    Call,
    Context,
    Promise,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    from_array,
    unwrap,
)
from rformula.values.factors import as_factor, is_factor
from rformula.values.frames import make_frame


@record_view.register
def _view(fit: Knn3Fit) -> Record:
    fields: dict[str, Any] = {
        "learn": lambda: {"y": fit.response, "X": from_array(fit.x, None, fit.features.names)},
        "k": lambda: float(fit.spec.settings().k),
        "theDots": list,
    }
    return Record(fit, fields, ["knn3" if fit.class_levels else "knnreg"])


@r_function("knn3", "knnreg", lacks=("na.action", "l", "use.all"))
def nearest_neighbours(
    interpreter: Interpreter,
    site: CallSite,
    x: RValue | None = None,
    y: RValue | None = None,
    k: int | None = None,
    *,
    _: Unread,
    formula: Call | None = None,
    data: RValue | None = None,
    subset: Promise | None = None,
) -> RValue:
    """Nearest neighbours, from a formula and data or from predictors and an outcome."""
    has_classes = site.name == "knn3"
    if isinstance(x, Call):
        if site.names.count(None) > 2 - (data is not None):  # R takes it for `subset`
            raise unsupported_argument(site.name, None)
        formula, data = x, matrix_as_frame(interpreter, data or y)
    elif x is not None:
        if y is None or is_factor(y) != has_classes:
            raise RError(f"y must be {'a factor' if has_classes else 'numeric'}")
        formula = outcome_formula(interpreter.global_env)
        data = training_data(interpreter, frame_of(interpreter, x), y, NULL)
        if any(column.is_na().any() for column in data.data):  # R stops only in predict
            raise UnsupportedError(f"rformula's {site.name}(x, y) takes no missing values")
    spec = with_row_arguments(ModelSpec.of("knn3", formula, k=k), subset=subset)
    model = fit_model(interpreter, site, spec, data)
    if not model.inherits("knnreg" if has_classes else "knn3"):
        return model
    fit = unwrap(model, Knn3Fit)
    response = as_factor(fit.response) if has_classes else as_double(fit.response).bare()
    return _view(replace(fit, response=response))


@r_function("predict.knn3", "predict.knnreg")
def predict_neighbours(
    ctx: Context, object: RValue, newdata: RValue, type: Literal["prob", "class"] = "prob"
) -> RValue:
    fit = unwrap(object, Knn3Fit)
    response, *names = fit.features.schema.terms.variable_names
    rows = frame_of(ctx, newdata)
    if response == OUTCOME:  # fitted to x and y, so columns go by position
        columns = Predictors.of(ctx, newdata, vector_is_row=True).columns
        if len(columns) != len(names):
            raise RError("dims of 'test' and 'train' differ")
        rows = make_frame(zip(names, columns, strict=True))
    if np.isnan(fit.features.new_matrix(ctx, rows)[0]).any():
        raise RError("no missing values are allowed")
    if fit.class_levels and type == "prob":
        return from_array(fit.probabilities(ctx, rows), None, fit.class_levels)
    return fit.predict(ctx, rows)


@r_function("print.knn3", "print.knnreg", visibility="invisible")
def print_neighbours(ctx: Context, x: RValue) -> RValue:
    fit = unwrap(x, Knn3Fit)
    ctx.write(
        f"{fit.spec.settings().k:g}-nearest neighbor "
        f"{'' if fit.class_levels else 'regression '}model\n"
    )
    if fit.class_levels:
        ctx.write("Training set outcome distribution:\n")
        ctx.call("print", ctx.call("table", fit.response, dnn=""))
        ctx.write("\n")
    return x
