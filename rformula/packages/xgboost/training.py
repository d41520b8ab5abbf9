"""The low-level interface: ``xgb.train`` and its boosters."""

import numpy as np

from rformula.models.xgboost.booster import Booster, Round, Schedule, boost
from rformula.models.xgboost.learner import XgboostFit
from rformula.models.xgboost.library import BoostingData
from rformula.packages.xgboost.matrix import boosting_data
from rformula.packages.xgboost.parameters import DEPRECATED, native_parameters, training_arguments
from rformula.packages.xgboost.tables import data_table
from rformula.printing.reports.xgboost import round_text, show_booster
from rformula.runtime.arguments import LazyDots, Unread, Unsupported
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, site_call
from rformula.runtime.conversion import converter
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    List,
    Number,
    Record,
    RError,
    RValue,
    UnsupportedError,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.vectors import MAX_INTEGER


def drawn_seed(ctx: Context) -> int:
    return int(ctx.random.sample(MAX_INTEGER, 1)[0]) + 1


def read_schedule(
    ctx: Interpreter, rounds: int, own: dict[str, RValue], maximize: bool | None
) -> tuple[Schedule, int]:
    """The rounds, and how often one is printed."""
    patience, every = (
        converter(int | None, name)(own[name] or NULL, ctx)
        for name in ("early_stopping_rounds", "print_every_n")
    )
    if rounds < 1:
        raise RError("'nrounds' must be at least 1")
    return Schedule(rounds, patience, maximize), max(every or 1, 1)


@r_function("xgb.train", snake_case=True)
def xgb_train(
    ctx: Interpreter, site: CallSite, params: List | None = None, data: RValue | None = None,
    nrounds: int = 0, evals: RValue | None = None, objective: RValue | None = None,
    custom_metric: RValue | None = None, verbose: int = 1, print_every_n: RValue | None = None,
    early_stopping_rounds: RValue | None = None, maximize: bool | None = None,
    save_period: Unsupported = None, save_name: Unsupported = None, xgb_model: Unsupported = None,
    callbacks: Unsupported = None, *, dots: Dots,
) -> Record:  # fmt: skip
    """Boost on an xgb.DMatrix. Without a seed among the parameters, one is drawn."""
    given, own = training_arguments(
        ctx, "xgb.train", params, objective, dots, data=data, evals=evals,
        custom_metric=custom_metric, print_every_n=print_every_n,
        early_stopping_rounds=early_stopping_rounds,
    )  # fmt: skip
    if not (data := own["data"] or NULL).inherits("xgb.DMatrix"):
        raise RError("second argument dtrain must be xgb.DMatrix")
    schedule, every = read_schedule(ctx, nrounds, own, maximize)
    given.append(("validate_parameters", to_value(True)))
    if "seed" not in dict(given):
        given.append(("seed", to_value(drawn_seed(ctx))))
    sets = converter(List, "evals")(own["evals"] or NULL, ctx)
    watched = {name: unwrap(value, BoostingData) for name, value in sets.items()}
    if "" in watched:
        raise RError("each element of 'evals' must have a name tag")

    def report(step: Round) -> None:
        if verbose:
            ctx.write(round_text(step, nrounds, every, schedule.patience))

    booster = boost(native_parameters(given), unwrap(data, BoostingData), schedule, watched, report)
    settings = List.of([value for _, value in given], [name for name, _ in given])
    attributes = {"call": site_call(site), "params": settings, **_history(booster, schedule)}
    return Record(booster, {"ptr": NULL}, ["xgb.Booster"], attributes=attributes)


def _history(booster: Booster, schedule: Schedule) -> dict[str, RValue]:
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
        # R's name for it says the opposite.
        stop["stopped_by_max_rounds"] = schedule.is_spent(len(booster.log) - 1, best)
        history["early_stop"] = to_value(stop)
    return history


def booster_of(model: RValue) -> Booster:
    is_fit = model.inherits("xgboost")
    return unwrap(model, XgboostFit).booster if is_fit else unwrap(model, Booster)


@r_function("predict.xgb.Booster", snake_case=True, lacks=["ntreelimit"])
def predict_booster(
    ctx: Context, object: RValue, newdata: RValue, missing: Unsupported = None,
    outputmargin: bool = False, predleaf: bool = False, predcontrib: Unsupported = None,
    approxcontrib: Unsupported = None, predinteraction: Unsupported = None,
    training: Unsupported = None, iterationrange: RValue | None = None,
    strict_shape: Unsupported = None, avoid_transpose: Unsupported = None,
    validate_features: Unsupported = None, base_margin: Unsupported = None, *, _: Unread,
    reshape: bool | None = None,
) -> RValue:  # fmt: skip
    """Predictions, with a row for each case; iterationrange is the first and last round."""
    if reshape is not None:
        ctx.warn(f"Parameter(s) have been removed from this function: reshape. {DEPRECATED}")
    booster, rounds, labels = booster_of(object), None, None
    if newdata.inherits("xgb.DMatrix"):
        if (data := unwrap(newdata, BoostingData)).x.shape[1] < booster.width:
            raise UnsupportedError("rformula's predict() needs every column that the booster has")
    else:
        data, predictors = boosting_data(ctx, newdata)
        labels = predictors.labels
    if isinstance(iterationrange, Character) and iterationrange.to_list() == ["all"]:
        rounds = (0, booster.rounds)
    elif isinstance(iterationrange, Number) and iterationrange.is_na().tolist() == [False] * 2:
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
def booster_parts(site: CallSite, object: RValue, *, dots: LazyDots) -> None:
    raise UnsupportedError(f"rformula's {site.name}() does not take a booster apart")
