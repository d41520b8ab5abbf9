"""``train``: check the arguments, resample, choose, and fit the final model."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rformula.packages.caret import arguments
from rformula.packages.caret.catalogue import description
from rformula.packages.caret.final_model import final_fields
from rformula.packages.caret.splitting import row_list
from rformula.resampling.partitions import Rows
from rformula.resampling.training.assessment import (
    Assessed,
    assess,
    is_maximised,
    spend_rehearsal_draws,
)
from rformula.resampling.training.candidates import WEIGHT_COLUMN, Preparation, predictors_of
from rformula.resampling.training.control import Control, resamples, seeds, side_stream
from rformula.resampling.training.grids import OUTCOME, Search
from rformula.resampling.training.methods import Method, find_method
from rformula.resampling.training.tuning import Tuning
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.runtime.formula_methods import renamed_call
from rformula.runtime.side_sessions import workers_of
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    Promise,
    Record,
    RError,
    RValue,
    as_double,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.environments import is_missing
from rformula.values.factors import levels_of
from rformula.values.frames import is_frame, take_rows, with_columns
from rformula.values.list_fields import Fields, named_numbers

_MOST_CANDIDATES = 100_000
_RANDOM_FOREST = Character.of(["rf"])


def _timing(began: tuple[float, float]) -> Double:
    spent = {
        "user.self": time.process_time() - began[0],
        "sys.self": 0.0,
        "elapsed": time.time() - began[1],
    }
    spent |= {"user.child": 0.0, "sys.child": 0.0}
    return named_numbers({k: round(v, 3) for k, v in spent.items()}).with_attr(
        "class", Character.of(["proc_time"])
    )


@r_function("train", generic=True)
def train(
    interpreter: Interpreter,
    site: CallSite,
    x: RValue,
    y: RValue,
    method: RValue = _RANDOM_FOREST,
    preProcess: RValue = NULL,
    *,
    dots: Dots,
    weights: RValue = NULL,
    metric: str | None = None,
    maximize: bool | None = None,
    trControl: Promise | None = None,
    tuneGrid: RValue = NULL,
    tuneLength: int | None = None,
) -> RValue:
    """Tune a model by resampling, and fit the best candidate to all rows."""
    began = time.process_time(), time.time()
    if not isinstance(method, Character) or len(method) != 1:
        raise unsupported_argument("train", "method", "a list of functions")
    own_stream = side_stream(interpreter.random)  # before any draws in the trControl argument
    name, control = method.data[0], _control(interpreter, trControl)
    row, data = find_method(name), arguments.training_data(interpreter, x, y, weights)
    levels = levels_of(outcome := data.data[-1])
    metric = metric or ("Accuracy" if levels else "RMSE")
    arguments.check_outcome(interpreter, row, outcome, metric, bool(control["classProbs"]))
    wants_probabilities = bool(control["classProbs"] and levels)
    spec = arguments.method_spec(interpreter, row, dots, data, wants_probabilities)
    is_coded = x.attr("assign") is not None  # a model matrix, in R
    is_matrix = is_coded or not is_frame(x)
    preparation = arguments.preparation(interpreter, control, preProcess, bool(levels), is_matrix)
    arguments.check_predictors(name, row, data, preparation)
    rows = resamples(own_stream, outcome, control)
    if tuneGrid is NULL:
        grid = _default_grid(interpreter, row, data, preparation, control, tuneLength)
    else:
        grid = arguments.given_grid(row, tuneGrid)
    tuning = Tuning(name, spec, data, list(dict.fromkeys(grid)), preparation, wants_probabilities)
    is_named, goal = is_coded or y.attr("names") is not None, (metric, maximize)
    assessed, settled = _tuned(interpreter, tuning, control, rows, goal, is_named)
    final_began = time.process_time(), time.time()
    final = replace(tuning, data=arguments.final_rows(data, Fields(control.fields)["indexFinal"]))
    fitted = final_fields(
        interpreter,
        final,
        assessed.best_tune,
        dots,
        site_call(site),
        verbose=bool(control["verboseIter"]),
        is_matrix=is_matrix,
    )
    given: dict[str, Any] = {"call": renamed_call(site, "train.default"), "dots": dots.named or []}
    times = {"everything": _timing(began), "final": _timing(final_began)}
    maximize = is_maximised(assessed.metric, maximize)
    return _trained(tuning, assessed, given, settled, fitted, maximize, times)


def _tuned(
    interpreter: Interpreter, tuning: Tuning, control: Control, rows: tuple[Rows, Rows],
    goal: tuple[str, bool | None], has_named_rows: bool,
) -> tuple[Assessed, Control]:  # fmt: skip
    """The candidates' scores, and the control with the rows and seeds that it came to."""
    scheme, settled = str(control["method"]).lower(), dict(control.fields.items())
    settled |= {"index": row_list(rows[0]), "indexOut": row_list(rows[1])}
    if scheme == "none":
        if len(tuning.grid) != 1:
            raise RError("Only one model should be specified in tuneGrid with no resampling")
        spend_rehearsal_draws(interpreter.random, tuning)
        return Assessed.untried(tuning, goal[0]), Control(classed(settled, []))
    count, workers = len(rows[0]) + (scheme == "boot632"), workers_of(interpreter)
    drawn = seeds(interpreter.random, control, count, len(tuning.fitted_together))
    settled["seeds"] = List.of(map(Integer.of, drawn))
    assessed = assess(interpreter, workers, tuning, control, rows, drawn, goal, has_named_rows)
    interpreter.random.seed(int(drawn[-1][0]))
    return assessed, Control(classed(settled, []))


def _trained(
    tuning: Tuning, assessed: Assessed, given: Mapping[str, Any], control: Control,
    fitted: Mapping[str, RValue], maximize: bool, times: Mapping[str, RValue],
) -> Record:  # fmt: skip
    """The list that R code sees."""
    outcome, predictors = tuning.outcome, predictors_of(tuning.data)
    levels = levels_of(outcome)
    data = with_columns(tuning.data, [*predictors.items(), (OUTCOME, outcome)])
    classes = Character.of(levels).with_attr("ordered", to_value(outcome.inherits("ordered")))
    fields: dict[str, Any] = {
        "method": tuning.name,
        "modelInfo": description(tuning.name),
        "modelType": "Classification" if levels else "Regression",
        "results": assessed.results,
        "pred": assessed.predictions,
        "bestTune": assessed.best_tune,
        **given,
        "metric": assessed.metric,
        "control": control.fields,
        **fitted,
        "trainingData": data if control["returnData"] else None,
        "ptype": take_rows(predictors, np.arange(0)),
        "resample": assessed.resample,
        "resampledCM": assessed.confusion,
        "perfNames": assessed.names,
        "maximize": maximize,
        "yLimits": None if levels else _limits(as_double(outcome).data),
        "times": {**times, "prediction": Double.missing(3)},
        "levels": classes if levels else Character.missing(),
    }
    return Record(
        None, {k: v if callable(v) else to_value(v) for k, v in fields.items()}, ["train"]
    )


def _default_grid(
    ctx: Context, method: Method, data: List, preparation: Preparation, control: Control,
    length: int | None,
) -> list[Any]:  # fmt: skip
    if length is None:
        length = 1 if str(control["method"]).lower() == "none" else 3
    if not 1 <= length <= _MOST_CANDIDATES:
        raise RError(f"'tuneLength' must be from 1 to {_MOST_CANDIDATES}")
    seen = with_columns(data, [pair for pair in data.items() if pair[0] != WEIGHT_COLUMN])
    if preparation.request and method.parameter != "parameter":
        seen = replace(preparation, sampling=None).learn(ctx, data)[0].train
    return list(method.grid(Search(ctx, seen, length, control["search"] == "random")).tolist())


def _limits(outcome: Array) -> Array:
    """A twentieth of the range beyond each end."""
    return np.array([outcome.min(), outcome.max()] + np.ptp(outcome) * np.array([-0.05, 0.05]))


def _control(interpreter: Interpreter, given: Promise | None) -> Control:
    found = (
        given.force()
        if given and not is_missing(given)
        else interpreter.call("caret::trainControl")
    )
    if not isinstance(found, List):
        raise RError("'trControl' must be made by trainControl()")
    return Control(found)
