"""Choosing ``mtry``."""

import math
from typing import Any

import numpy as np

from rformula.models.predictors import Predictors
from rformula.models.random_forest.fit import ForestFit
from rformula.models.random_forest.tuning import search_one_way
from rformula.printing.reports.random_forest import show_trial
from rformula.resampling.passing import joined_arguments
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.syntax.parser import statements
from rformula.values import Promise, RError, RValue, Symbol, from_array, unwrap
from rformula.values.factors import is_factor
from rformula.values.text.number_text import number_text

_BEST_AS_PRINTED = "res[which.min(res[, 2]), 1]"  # as the call of R's best forest shows it
_CAMEL_CASE = {
    "start": "mtryStart", "trees": "ntreeTry", "step": "stepFactor", "do_best": "doBest",
}  # fmt: skip


@r_function("tuneRF", rename=_CAMEL_CASE)
def tune_forest(
    interpreter: Interpreter,
    x: RValue,
    y: RValue,
    start: float | None = None,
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
    if not step > 0 or not math.isfinite(start or 0):
        raise RError("'stepFactor' must be positive, and 'mtryStart' finite")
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

    def error_of(mtry: float) -> float:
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
    rows = [number_text(mtry, 15) + ".OOB" * is_rate for mtry in sorted(errors)]
    if plot:
        interpreter.call("plot", table[:, 0], table[:, 1], type="o", xlab="mtry", ylab="OOB Error")
    if do_best:
        shown = next(iter(statements(_BEST_AS_PRINTED, "<tuneRF>")))[0]
        return grow(mtry=Promise.evaluated(shown, float(table[table[:, 1].argmin(), 0])))
    return from_array(table, rows, ["mtry", "OOBError"])
