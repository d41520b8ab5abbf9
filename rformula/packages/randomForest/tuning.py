"""Choosing ``mtry``, and the number of predictors."""

import math
from typing import Any

import numpy as np

from rformula.models.predictors import Predictors
from rformula.models.random_forest.fit import ForestFit
from rformula.models.random_forest.tuning import (
    balanced_folds,
    search_one_way,
    shrinking_counts,
    shrinking_predictions,
)
from rformula.printing.reports.random_forest import show_trial
from rformula.resampling.passing import joined_arguments
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import (
    Array,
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
    if not step > 0:
        raise RError("'stepFactor' must be positive")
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

    def trial(is_held: Array, kept: Array, ranks: bool) -> tuple[Array, Array | None]:
        x, xtest = (ctx.call("[", trainx, r, kept + 1, drop=False) for r in (~is_held, is_held))
        y, ytest = (ctx.call("[", trainy, rows) for rows in (~is_held, is_held))
        tried = ctx.call(mtry, len(kept)) if mtry else math.isqrt(len(kept))
        options = joined_arguments({"mtry": tried, "importance": ranks}, dots.named)
        forest = ctx.call(
            "randomForest::randomForest", x, y, xtest, ytest, *dots.unnamed, **options
        )
        gains = ctx.call("randomForest::importance", forest, type=1) if ranks else None
        values = as_double(field(field(forest, "test"), "predicted")).data
        return values, None if gains is None else as_double(gains).data

    predicted = shrinking_predictions(trial, folds, counts.astype(int), recursive=recursive)
    predicted = predicted.astype(np.int32) if is_factor(trainy) else predicted
    misses = predicted - trainy.data
    errors = mean((misses != 0) * 1.0 if is_factor(trainy) else misses**2, 1)
    labels = [f"{count:g}" for count in counts]
    columns = (from_array(row).with_attributes(trainy.attributes) for row in predicted)
    return {
        "n.var": counts,
        "error.cv": from_array(errors, labels),
        "predicted": List.of(columns, labels),
    }
