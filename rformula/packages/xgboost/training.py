"""The low-level interface: ``xgb.train`` and its boosters."""

from typing import Any

import numpy as np

from rformula.models.xgboost.booster import Booster, Round, Schedule, boost
from rformula.models.xgboost.learner import XgboostFit, plain_number
from rformula.models.xgboost.library import BoostingData
from rformula.packages.xgboost.matrix import boosting_data
from rformula.packages.xgboost.tables import data_table
from rformula.printing.reports.xgboost import round_text, show_booster
from rformula.runtime.arguments import LazyDots, Unread
from rformula.runtime.binding import CallSite, Dots, r_function, site_call
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    List,
    Record,
    RError,
    RValue,
    UnsupportedError,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.vectors import MAX_INTEGER

DEPRECATED = "This warning will become an error in a future version."
_REFUSED = ("custom_metric", "feval", "obj", "save_period", "save_name", "xgb_model", "callbacks")


def warn_of_renaming(ctx: Context, old: str, new: str) -> None:
    ctx.warn(f"Parameter '{old}' has been renamed to '{new}'. {DEPRECATED}")


@r_function("xgb.params")
def xgb_params(dots: Dots) -> List:
    return List.named({name: value for name, value in dots.named.items() if value is not NULL})


@r_function("xgb.train", snake_case=True, lacks=_REFUSED)
def xgb_train(
    ctx: Context,
    site: CallSite,
    params: List | None = None,
    data: RValue = NULL,
    nrounds: int = 0,
    evals: List | None = None,
    objective: str | None = None,
    *,
    dots: Dots,
    verbose: int = 1,
    print_every_n: int = 1,
    early_stopping_rounds: int | None = None,
    maximize: bool | None = None,
    watchlist: List | None = None,
) -> Record:
    """Boost on an xgb.DMatrix. Without a seed among the parameters, one is drawn."""
    if not data.inherits("xgb.DMatrix"):
        raise RError("second argument dtrain must be xgb.DMatrix")
    if nrounds < 1 or dots.unnamed:
        raise RError("xgb.train() needs 'nrounds' of at least 1, and names for further arguments")
    given = given_parameters(ctx, params, dots)
    if watchlist is not None:
        warn_of_renaming(ctx, "watchlist", "evals")
    given += [("objective", to_value(objective))] if objective else []
    if "seed" not in dict(given):
        given.append(("seed", to_value(int(ctx.random.sample(MAX_INTEGER, 1)[0]) + 1)))
    sets = watchlist or evals
    watched = {name: unwrap(value, BoostingData) for name, value in (sets.items() if sets else [])}
    if "" in watched:
        raise RError("each element of 'evals' must have a name tag")

    def report(step: Round) -> None:
        if verbose:
            ctx.write(round_text(step, nrounds, max(print_every_n, 1), early_stopping_rounds))

    schedule = Schedule(nrounds, early_stopping_rounds, maximize)
    booster = boost(native_parameters(given), unwrap(data, BoostingData), schedule, watched, report)
    settings = List.of([value for _, value in given], [name for name, _ in given])
    attributes = {"call": site_call(site), "params": settings, **_history(booster)}
    return Record(booster, {"ptr": NULL}, ["xgb.Booster"], attributes=attributes)


def given_parameters(ctx: Context, params: List | None, dots: Dots) -> list[tuple[str, RValue]]:
    if dots.named:
        ctx.warn(
            f"Passed invalid function arguments: {', '.join(dots.named)}. These should be passed "
            "as a list to argument 'params'. Conversion from argument to 'params' entry will be "
            "done automatically, but this behavior will become an error in a future version."
        )
    return [*(params.items() if params else []), *dots.named.items()]


def native_parameters(given: list[tuple[str, RValue]]) -> list[tuple[str, Any]]:
    pairs = []
    for name, value in given:
        if not name or not (isinstance(value, Atomic) or value is NULL):
            raise RError(f"each of 'params' must be a named number or string, unlike '{name}'")
        items = list(map(plain_number, value.to_list())) if isinstance(value, Atomic) else []
        if len(items) > 1 and name != "eval_metric":
            items = [f"({','.join(map(str, items))})"]
        pairs += [(name.replace(".", "_"), item) for item in items]
    return pairs


def _history(booster: Booster) -> dict[str, RValue]:
    if not booster.log:
        return {}
    scores = {
        label.replace("-", "_"): [step[label] for step in booster.log] for label in booster.log[0]
    }
    history: dict[str, RValue] = {
        "evaluation_log": data_table({"iter": np.arange(1.0, len(booster.log) + 1), **scores})
    }
    if (best := booster.best_round) is not None:
        label, score = list(booster.log[best].items())[-1]
        stop = {"best_iteration": best + 1.0, "best_score": from_array(np.array([score]), [label])}
        history["early_stop"] = to_value(stop)
    return history


def booster_of(model: RValue) -> Booster:
    is_fit = model.inherits("xgboost")
    return unwrap(model, XgboostFit).booster if is_fit else unwrap(model, Booster)


_LACKING = (
    "missing", "predcontrib", "approxcontrib", "predinteraction", "training", "strict_shape",
    "avoid_transpose", "validate_features", "base_margin", "ntreelimit",
)  # fmt: skip


@r_function("predict.xgb.Booster", lacks=_LACKING)
def predict_booster(
    ctx: Context,
    object: RValue,
    newdata: RValue,
    *,
    _: Unread,
    outputmargin: bool = False,
    predleaf: bool = False,
    iterationrange: RValue | None = None,
    reshape: bool | None = None,
) -> RValue:
    """Predictions, with a row for each case; iterationrange is the first and last round."""
    if reshape is not None:
        ctx.warn(
            "Parameter(s) have been removed from this function: reshape. This warning will become "
            "an error in a future version."
        )
    booster, rounds, labels = booster_of(object), None, None
    if newdata.inherits("xgb.DMatrix"):
        data = unwrap(newdata, BoostingData)
    else:
        data, predictors = boosting_data(ctx, newdata)
        labels = predictors.labels
    if isinstance(iterationrange, Character):
        rounds = (0, booster.rounds)
    elif isinstance(iterationrange, Atomic) and len(iterationrange) == 2:
        rounds = (int(iterationrange.data[0]) - 1, int(iterationrange.data[1]))
    elif iterationrange is not None:
        raise RError("'iterationrange' must be two numbers, or \"all\"")
    values = booster.predict(data, rounds, output_margin=outputmargin, pred_leaf=predleaf)
    return from_array(values, labels, *[None] * (values.ndim - 1))


@r_function("print.xgb.Booster", visibility="invisible")
def print_booster(ctx: Context, x: RValue) -> RValue:
    call = x.attr("call")
    call = call if isinstance(call, Call) else Call.to("xgb.train")
    show_booster(ctx, booster_of(x), call, x.attr("evaluation_log"))
    return x


@r_function("xgb.attributes")
def booster_attributes(object: RValue) -> RValue:
    """The zero-based best round and its score, after early stopping."""
    booster = booster_of(object)
    if (best := booster.best_round) is None:
        return List.of([])
    return to_value(
        {"best_iteration": float(best), "best_score": [*booster.log[best].values()][-1]}
    )


@r_function("xgb.get.num.boosted.rounds")
def boosted_rounds(model: RValue) -> int:
    return booster_of(model).rounds


@r_function("length.xgb.Booster")
def booster_length(x: RValue) -> int:
    return booster_of(x).rounds


@r_function("variable.names.xgb.Booster")
def booster_names(object: RValue) -> RValue:
    return to_value(booster_of(object).names)


@r_function("coef.xgb.Booster", "[.xgb.Booster")
def booster_parts(site: CallSite, dots: LazyDots) -> None:
    raise UnsupportedError(f"rformula's {site.name}() does not take a booster apart")
