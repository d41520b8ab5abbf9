"""Choosing ``mtry``, and the number of predictors."""

import math
from typing import Any

import numpy as np

from rformula.models.predictors import Predictors
from rformula.models.random_forest.fit import ForestFit
from rformula.models.random_forest.tuning import balanced_folds, search_one_way, shrinking_counts
from rformula.printing.reports.random_forest import show_trial
from rformula.resampling.workflows import joined_arguments
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import (
    Atomic,
    Context,
    Function,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    as_double,
    from_array,
    unwrap,
)
from rformula.values.factors import is_factor
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import mean

_CAMEL_CASE = {
    "start": "mtryStart", "trees": "ntreeTry", "step": "stepFactor", "do_best": "doBest",
}  # fmt: skip


@r_function("tuneRF", rename=_CAMEL_CASE)
def tune_forest(
    interpreter: Interpreter,
    x: RValue,
    y: RValue,
    start: int | None = None,
    trees: int = 50,
    step: float = 2,
    improve: float = 0.05,
    trace: bool = True,
    plot: bool = True,
    do_best: bool = False,
    *,
    dots: Dots,
) -> RValue:
    """Try smaller and then larger values of mtry while the out-of-bag error improves."""
    if improve < 0:
        raise RError("improve must be non-negative.")
    width, is_rate = len(Predictors.of(interpreter, x).columns), is_factor(y)
    if start is None:
        start = math.isqrt(width) if is_rate else width // 3

    def grow(**options: Any) -> RValue:
        data = Promise.evaluated(Symbol("x"), x), Promise.evaluated(Symbol("y"), y)
        return interpreter.call(
            "randomForest::randomForest",
            *data,
            *dots.unnamed,
            **joined_arguments(options, dots.named),
        )

    def error_of(mtry: int) -> float:
        errors = unwrap(grow(mtry=mtry, ntree=trees), ForestFit).out_of_bag.errors
        assert errors is not None
        return float(errors[-1, 0])

    errors = {start: (best := error_of(start))}
    if trace:
        show_trial(interpreter, start, best, is_rate, " ")
    for side in ("left", "right"):
        interpreter.write(f"Searching {side} ...\n" if trace else "")
        for trial in search_one_way(
            error_of, start, best, step, width, improve, upwards=side == "right"
        ):
            errors[trial.mtry] = trial.error
            if trace:
                show_trial(interpreter, trial.mtry, trial.error, is_rate, "\t")
            interpreter.call("cat", trial.improvement, improve, "\n")
            best = trial.error if trial.improvement > improve else best
    table = np.array(sorted(errors.items()))
    rows = [f"{mtry}{'.OOB' * is_rate}" for mtry in sorted(errors)]
    if plot:
        interpreter.call("plot", table[:, 0], table[:, 1], type="o", xlab="mtry", ylab="OOB Error")
    if do_best:
        return grow(mtry=table[table[:, 1].argmin(), 0])
    return from_array(table, rows, ["mtry", "OOBError"])


@r_function("rfcv")
def cross_validate_counts(
    ctx: Context, trainx: RValue, trainy: Atomic, cv_fold: int = 5, scale: str = "log",
    step: float = 0.5, mtry: Function | None = None, recursive: bool = False, *, dots: Dots,
) -> dict[str, Any]:  # fmt: skip
    """The cross-validated error of forests on fewer and fewer of the most important predictors."""
    data = Predictors.of(ctx, trainx)
    if not data.columns or len(trainy) != data.size or not 1 < cv_fold <= data.size:
        raise RError("'trainx' needs a row for each of 'trainy', and at least 'cv.fold' of them")
    counts = shrinking_counts(len(data.columns), scale == "log", step)
    folds = balanced_folds(ctx.random, trainy, cv_fold)
    predicted = np.zeros(
        (len(counts), data.size), trainy.data.dtype if is_factor(trainy) else float
    )
    for fold in np.unique(folds):
        ranking, is_held = np.arange(len(data.columns)), folds == fold
        for place, count in enumerate(counts.astype(int).tolist()):
            kept, ranks = ranking[:count], recursive or not place
            x, y, xtest, ytest = (
                part
                for rows in (~is_held, is_held)
                for part in (
                    ctx.call("[", trainx, rows, kept + 1, drop=False),
                    ctx.call("[", trainy, rows),
                )
            )
            tried = ctx.call(mtry, count) if mtry else math.isqrt(count)
            options = joined_arguments({"mtry": tried, "importance": ranks}, dots.named)
            forest = ctx.call(
                "randomForest::randomForest", x, y, xtest, ytest, *dots.unnamed, **options
            )
            predicted[place, is_held] = as_double(field(field(forest, "test"), "predicted")).data
            if ranks:
                gains = as_double(ctx.call("randomForest::importance", forest, type=1)).data
                # Places among those kept, which R too takes for places among all.
                ranking = np.argsort(-gains, kind="stable")
    misses = predicted - trainy.data
    errors, labels = (
        mean((misses != 0) * 1.0 if is_factor(trainy) else misses**2, 1),
        [f"{n:g}" for n in counts],
    )
    columns = (from_array(row).with_attributes(trainy.attributes) for row in predicted)
    return {
        "n.var": counts,
        "error.cv": from_array(errors, labels),
        "predicted": List.of(columns, labels),
    }
