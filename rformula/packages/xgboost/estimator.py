"""The high-level interface: ``xgboost(x, y)``."""

import dataclasses
from typing import Any, Literal

from rformula.models.predictors import Predictors
from rformula.models.spec import ModelSpec
from rformula.models.xgboost.learner import XgboostFit, XgboostOptions, fit_xgboost
from rformula.packages.xgboost.training import DEPRECATED, warn_of_renaming
from rformula.printing.reports.xgboost import xgboost_text
from rformula.runtime.arguments import unsupported_argument
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, site_call
from rformula.runtime.formula_methods import FormulaCall
from rformula.runtime.model_calls import is_described, record_view
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Context,
    Double,
    Record,
    RError,
    RValue,
    from_array,
    unwrap,
)

_RENAMED = {
    "data": "x", "label": "y", "weight": "weights", "eta": "learning_rate",
    "gamma": "min_split_loss", "lambda": "reg_lambda", "alpha": "reg_alpha",
}  # fmt: skip
_REMOVED = ("params", "save_period", "save_name", "xgb_model", "callbacks", "missing", "maximize")
_REFUSED = (
    "monitor_training", "eval_set", "early_stopping_rounds", "base_margin", "monotone_constraints",
    "interaction_constraints", "sampling_method", "feature_weights", "updater", "multi_strategy",
    "seed_per_iteration", "device", "max_cat_to_onehot", "max_cat_threshold", "sample_type",
    "normalize_type", "rate_drop", "one_drop", "skip_drop", "feature_selector", "top_k",
    "aft_loss_distribution", "print_every_n", "disable_default_eval_metric", "use_rmm",
    "max_cached_hist_node",
)  # fmt: skip
_OPTIONS = [field.name for field in dataclasses.fields(XgboostOptions) if field.name != "na_action"]


@r_function("xgboost", snake_case=True, lacks=_REFUSED, in_dots=_OPTIONS)
def xgboost(
    interpreter: Interpreter,
    site: CallSite,
    x: RValue | None = None,
    y: RValue | None = None,
    objective: str | None = None,
    nrounds: int | None = None,
    *,
    dots: Dots,
    weights: Double | None = None,
    verbosity: int = 0,
) -> RValue:
    """Boosted trees: classification for a factor, logical or text response, else regression."""
    if verbosity or dots.unnamed:
        raise unsupported_argument("xgboost", "verbosity" if verbosity else None)
    given = _current_arguments(interpreter, dots.named)
    x, y, weight = given.pop("x", x), given.pop("y", y), given.pop("weights", weights)
    options = {name: _single(name, value) for name, value in given.items()}
    spec = ModelSpec.of("xgboost", objective=objective, nrounds=nrounds, **options)
    if is_described(interpreter, site) and (x is None or isinstance(x, Call)):
        return FormulaCall(site, x).fit(interpreter, spec)
    if x is None or not isinstance(y, Atomic):
        raise RError(f'argument "{"x" if x is None else "y"}" is missing, with no default')
    predictors = Predictors.of(interpreter, x)
    return xgboost_view(fit_xgboost(spec, site_call(site), predictors, y, weight and weight.data))


def _current_arguments(ctx: Context, named: dict[str, RValue]) -> dict[str, Any]:
    """Under their present names, without those that R drops; R warns of both."""
    named = {"nthreads" if name == "nthread" else name: value for name, value in named.items()}
    known = {*_OPTIONS, *_RENAMED, *_REMOVED}
    if removed := [name for name in named if name in _REMOVED]:
        ctx.warn(
            f"Parameter(s) have been removed from this function: {', '.join(removed)}. {DEPRECATED}"
        )
    if unknown := [name for name in named if name not in known]:
        ctx.warn(f"Passed unrecognized parameters: {', '.join(unknown)}. {DEPRECATED}")
    for name in filter(_RENAMED.__contains__, named):
        warn_of_renaming(ctx, name, _RENAMED[name])
    kept = (name for name in named if name not in (*removed, *unknown) and named[name] is not NULL)
    return {_RENAMED.get(name, name): named[name] for name in kept}


def _single(name: str, value: RValue) -> Any:
    if not isinstance(value, Atomic) or len(value) != 1:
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
    type: Literal["response", "raw", "class"] = "response",
) -> RValue:
    """Predictions or probabilities; with type "raw", before the link is undone."""
    data, rows = object.new_data(ctx, newdata)
    values = object.booster.predict(data, output_margin=type == "raw")
    if type != "class":
        return from_array(values, rows.labels, *[object.classes] * (values.ndim - 1))
    if object.classes is None:
        raise RError("Prediction type 'class' is only for classification objectives.")
    return object.decide(values)


@r_function("print.xgboost", visibility="invisible")
def print_xgboost(ctx: Context, x: RValue) -> RValue:
    ctx.write(xgboost_text(unwrap(x, XgboostFit)))
    return x
