"""``knn3`` and ``knnreg``."""

from typing import Any, Literal

from rformula.models.neighbours.knn3 import Knn3Fit
from rformula.models.spec import ModelSpec
from rformula.packages.caret.arguments import training_data
from rformula.packages.caret.preprocessing import frame_of
from rformula.resampling.training.grids import outcome_formula
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.runtime.model_calls import fit_model, record_view, with_row_arguments
from rformula.values import NULL, Call, Context, Promise, Record, RValue, from_array, unwrap


@record_view.register
def _view(fit: Knn3Fit) -> Record:
    fields: dict[str, Any] = {
        "learn": lambda: {"y": fit.response, "X": from_array(fit.x, None, fit.features.names)},
        "k": lambda: fit.spec.settings().k,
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
    if isinstance(x, Call):
        formula, data = x, data or y
    elif x is not None:
        formula = outcome_formula(interpreter.global_env)
        data = training_data(interpreter, frame_of(interpreter, x), y or NULL, NULL)
    spec = with_row_arguments(ModelSpec.of("knn3", formula, k=k), subset=subset)
    return fit_model(interpreter, site, spec, data)


@r_function("predict.knn3", "predict.knnreg")
def predict_neighbours(
    ctx: Context, object: RValue, newdata: RValue, type: Literal["prob", "class"] = "prob"
) -> RValue:
    fit, rows = unwrap(object, Knn3Fit), frame_of(ctx, newdata)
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
