"""The high-level interface: ``xgboost(x, y)``."""

import dataclasses
from typing import Any, Literal

from rformula.models.predictors import Predictors
from rformula.models.spec import ModelSpec
from rformula.models.xgboost.learner import XgboostFit, XgboostOptions, fit_xgboost
from rformula.packages.xgboost.parameters import with_current_names
from rformula.packages.xgboost.training import drawn_seed
from rformula.printing.reports.xgboost import xgboost_text
from rformula.runtime.arguments import unsupported_argument
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.formula_methods import FormulaCall
from rformula.runtime.handed_on import matched
from rformula.runtime.matching import arguments_as_written, matched_call
from rformula.runtime.model_calls import is_described, record_view
from rformula.runtime.r_exports import formals_in_r
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Context,
    Record,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.frames import is_frame

_RENAMED = {
    "data": "x", "label": "y", "watchlist": "evals", "eta": "learning_rate",
    "gamma": "min_split_loss", "lambda": "reg_lambda", "alpha": "reg_alpha",
}  # fmt: skip
_REMOVED = ("params", "save_period", "save_name", "xgb_model", "callbacks", "missing", "maximize")
_FORMALS = [*formals_in_r("xgboost", "xgboost")]
_FURTHER = _FORMALS[_FORMALS.index("nrounds") + 1 : -1]
_OPTIONS = [field.name for field in dataclasses.fields(XgboostOptions) if field.name != "na_action"]
_TAKEN = [*_OPTIONS, "weights", "verbosity"]
_REFUSED = [name for name in _FURTHER if name not in _TAKEN]


@r_function("xgboost", snake_case=True, lacks=_REFUSED, in_dots=_TAKEN)
def xgboost(
    interpreter: Interpreter, site: CallSite, x: RValue | None = None, y: RValue | None = None,
    objective: str | None = None, nrounds: int | None = None, *, dots: Dots,
) -> RValue:  # fmt: skip
    """Boosted trees: classification for a factor, logical or text response, else regression."""
    given, others = matched(_FURTHER, dots)
    given = with_current_names(interpreter, {"x": x, "y": y, **given}, others, _RENAMED, _REMOVED)
    x, y, weights = given.pop("x"), given.pop("y"), given.pop("weights", NULL)
    if given.get("seed") is NULL:
        given["seed"] = to_value(drawn_seed(interpreter))
    given.pop("evals", None)  # R warns of the new name, and makes no use of it
    options = {name: _single(name, value) for name, value in given.items() if value is not NULL}
    if options.pop("verbosity", 0):
        raise unsupported_argument("xgboost", "verbosity")
    spec = ModelSpec.of("xgboost", objective=objective, nrounds=nrounds, **options)
    if is_described(interpreter, site) and (x is None or isinstance(x, Call)):
        return FormulaCall(site, x).fit(interpreter, spec)
    if y is not None and (is_frame(y) or len(y.attr("dim") or ()) == 2):
        if len(columns := Predictors.of(interpreter, y).columns) != 1:
            raise unsupported_argument("xgboost", "y", "several columns")
        y = columns[0]
    if x is None or not isinstance(y, Atomic):
        raise RError(f'argument "{"x" if x is None else "y"}" is missing, with no default')
    call = matched_call(site.call, _FORMALS, arguments_as_written(site), site.names)
    weighted = None if weights is NULL else as_double(weights).data
    return xgboost_view(fit_xgboost(spec, call, Predictors.of(interpreter, x), y, weighted))


def _single(name: str, value: RValue) -> Any:
    if name in _REFUSED or (isinstance(value, Vector) and len(value) > 1):
        raise unsupported_argument("xgboost", name, None if name in _REFUSED else "several values")
    if not isinstance(value, Atomic) or not len(value) or value.is_na().any():
        raise RError(f"'{name}' must be one number or string")
    return value.to_list()[0]


@record_view.register
def xgboost_view(fit: XgboostFit) -> Record:
    return Record(fit, {"ptr": NULL}, ["xgboost", "xgb.Booster"], attributes={"call": fit.call})


@r_function("predict.xgboost")
def predict_xgboost(
    ctx: Context,
    object: XgboostFit,
    newdata: RValue,
    type: Literal["response", "raw", "class", "leaf", "contrib", "interaction"] = "response",
) -> RValue:
    """Predictions or probabilities; with type "raw", before the link is undone."""
    if type not in ("response", "raw", "class"):
        raise unsupported_argument("predict.xgboost", "type", type)
    if newdata.inherits("xgb.DMatrix"):
        raise RError(
            "Predictions on 'xgb.DMatrix' objects are not supported with 'xgboost' class. Try "
            "'xgb.train' or 'predict.xgb.Booster'."
        )
    data, rows = object.new_data(ctx, newdata)
    values = object.booster.predict(data, output_margin=type == "raw")
    if type != "class":
        return from_array(values, rows.labels, *[object.classes] * (values.ndim - 1))
    if object.classes is None:
        raise RError("Prediction type 'class' is only for classification objectives.")
    return object.decide(values)


@r_function("print.xgboost")  # whose result is visible in R too
def print_xgboost(ctx: Context, x: RValue) -> RValue:
    ctx.write(xgboost_text(unwrap(x, XgboostFit)))
    return x
