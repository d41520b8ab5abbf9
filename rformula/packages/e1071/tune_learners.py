"""``tune.svm`` and its kin."""

from collections.abc import Mapping
from typing import Any

from rformula.models.rpart.options import CONTROL_NAMES
from rformula.packages.e1071.tune import search, training_pair, with_call
from rformula.packages.stats.made_functions import made_function
from rformula.resampling.grid_search import Task
from rformula.resampling.passing import as_written, joined_arguments
from rformula.runtime.arguments import Unsupported
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.runtime.handed_on import matched_by_name
from rformula.runtime.parameters import site_call
from rformula.runtime.registry import find_builtin
from rformula.values import (
    NULL,
    Call,
    Context,
    List,
    RError,
    RValue,
)
from rformula.values.indexing.extraction import field

_OF_TUNE = ("validation.x", "validation.y", "predict.func", "tunecontrol", "ranges")


def _keep_neighbours(x: RValue, y: RValue, k: float = 1, l: float = 0) -> dict[str, Any]:  # noqa: E741
    return {"train": x, "cl": y, "k": k, "l": l}


def _classify(ctx: Context, model: List, test: RValue) -> RValue:
    return ctx.call("class::knn", test=test, **{k: v for k, v in model.items() if k != "call"})


def _grow(
    ctx: Context, formula: Call, data: RValue, subset: RValue = NULL, *, dots: Dots
) -> RValue:
    others = {name: value for name, value in dots.named.items() if name not in CONTROL_NAMES}
    control = ctx.call("rpart.control", **{k: v for k, v in dots.named.items() if k not in others})
    own = {"subset": subset, "control": control, "na.action": "na.omit"}
    return ctx.call("rpart::rpart", formula, data, **joined_arguments(own, others))


def _predict_tree(ctx: Context, tree: RValue, newdata: RValue) -> RValue:
    return ctx.call("predict", tree, newdata, type="class" if tree.attr("ylevels") else "vector")


_WRAPPED: dict[str, tuple[Any, Any]] = {
    "knn": (made_function("knn.wrapper", _keep_neighbours), made_function("predict", _classify)),
    "rpart": (made_function("rpart.wrapper", _grow), made_function("predict", _predict_tree)),
}
"""How to fit and to predict, for learners whose own functions do not suit ``tune``."""


def _tune_learner(
    ctx: Context, site: CallSite, data: tuple[RValue, RValue | None], ranges: Mapping[str, RValue],
    dots: Dots,
) -> List:  # fmt: skip
    """``tune`` for one learner, whose main options are given as vectors to try."""
    learner, (own, rest) = site.name.partition(".")[2], matched_by_name(_OF_TUNE, dots)
    if rest.unnamed:
        raise RError(f"{site.name}() takes its further options by name")
    if "ranges" in own:
        raise RError('formal argument "ranges" matched by multiple actual arguments')
    method: Any
    method, predict = _WRAPPED.get(learner) or (find_builtin(learner), "predict")
    label = f"{learner}.wrapper" if learner in _WRAPPED else learner
    tried = List.named({name: values for name, values in ranges.items() if values is not NULL})
    x, y, predictor, control = (None if own.get(n) is NULL else own.get(n) for n in _OF_TUNE[:4])
    task = Task(ctx, method, *data, predictor or predict, rest.named)
    return search(task, label, renamed_call(site, f"best.{learner}"), tried, control, (x, y))


@r_function("tune.svm")
def tune_svm(
    ctx: Context, site: CallSite, x: RValue, y: RValue | None = None, data: RValue | None = None,
    degree: RValue = NULL, gamma: RValue = NULL, coef0: RValue = NULL, cost: RValue = NULL,
    nu: RValue = NULL, class_weights: RValue = NULL, epsilon: RValue = NULL, *, dots: Dots,
) -> List:  # fmt: skip
    ranges = {
        "degree": degree, "gamma": gamma, "coef0": coef0, "cost": cost, "nu": nu,
        "class.weights": class_weights, "epsilon": epsilon,
    }  # fmt: skip
    return _tune_learner(ctx, site, training_pair(x, y, data), ranges, dots)


@r_function("tune.randomForest")
def tune_forest(
    ctx: Context, site: CallSite, x: RValue, y: RValue | None = None, data: RValue | None = None,
    nodesize: RValue = NULL, mtry: RValue = NULL, ntree: RValue = NULL, *, dots: Dots,
) -> List:  # fmt: skip
    ranges = {"nodesize": nodesize, "mtry": mtry, "ntree": ntree}
    return _tune_learner(ctx, site, training_pair(x, y, data), ranges, dots)


@r_function("tune.knn")
def tune_neighbours(
    ctx: Context, site: CallSite, x: RValue, y: RValue, k: RValue = NULL,
    l: RValue = NULL, *, dots: Dots,  # noqa: E741
) -> List:  # fmt: skip
    return _tune_learner(ctx, site, (x, y), {"k": k, "l": l}, dots)


@r_function("tune.rpart")
def tune_tree(
    ctx: Context, site: CallSite, formula: Call, data: RValue, na_action: Unsupported = None,
    minsplit: RValue = NULL, minbucket: RValue = NULL, cp: RValue = NULL,
    maxcompete: RValue = NULL, maxsurrogate: RValue = NULL, usesurrogate: RValue = NULL,
    xval: RValue = NULL, surrogatestyle: RValue = NULL, maxdepth: RValue = NULL,
    predict_func: Unsupported = None, *, dots: Dots,
) -> List:  # fmt: skip
    ranges = {
        "minsplit": minsplit, "minbucket": minbucket, "cp": cp, "maxcompete": maxcompete,
        "maxsurrogate": maxsurrogate, "usesurrogate": usesurrogate, "xval": xval,
        "surrogatestyle": surrogatestyle, "maxdepth": maxdepth,
    }  # fmt: skip
    return _tune_learner(ctx, site, (formula, data), ranges, dots)


@r_function("best.svm", "best.randomForest")
def best_learner(
    interpreter: Interpreter, site: CallSite, x: RValue, tunecontrol: List | None = None, *,
    dots: Dots,
) -> RValue:  # fmt: skip
    """The best model of ``tune.svm`` or ``tune.randomForest``."""
    control = {"tunecontrol": tunecontrol} if tunecontrol else {}
    tuner = f"e1071::tune.{site.name.partition('.')[2]}"
    found = interpreter.call(tuner, x, *dots.unnamed, **control, **as_written(dots.named))
    return with_call(interpreter, field(found, "best.model"), site_call(site))
