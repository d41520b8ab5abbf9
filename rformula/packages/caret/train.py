"""``train``: check the arguments, resample, choose, and fit the final model."""

import time
from dataclasses import replace
from typing import Any

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.formula.terms_object import terms_object
from rformula.models.features import dummy_columns
from rformula.models.linear.fit import contrast_choices
from rformula.packages.caret import arguments
from rformula.packages.caret.catalogue import description
from rformula.packages.caret.final_model import final_fields
from rformula.packages.caret.preprocessing import frame_of
from rformula.packages.caret.splitting import row_list
from rformula.resampling.training.assessment import Assessed, assess, spend_rehearsal_draws
from rformula.resampling.training.candidates import WEIGHT_COLUMN, Preparation, predictors_of
from rformula.resampling.training.control import Control, resamples, seeds, side_stream
from rformula.resampling.training.grids import OUTCOME, Search
from rformula.resampling.training.methods import Method, find_method
from rformula.resampling.training.tuning import Tuning
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    LazyDots,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.runtime.formula_methods import renamed_call
from rformula.runtime.side_sessions import workers_of
from rformula.values import (
    NULL,
    Array,
    Call,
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
from rformula.values.language import symbols_in
from rformula.values.list_fields import Fields, named_numbers

_MINIMISED = ("RMSE", "logLoss", "MAE")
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
    outcome, scheme = data.data[-1], str(control["method"]).lower()
    levels = levels_of(outcome)
    metric = metric or ("Accuracy" if levels else "RMSE")
    arguments.check_outcome(interpreter, row, outcome, metric, bool(control["classProbs"]))
    wants_probabilities = bool(control["classProbs"] and levels)
    spec = arguments.method_spec(interpreter, row, dots, data, wants_probabilities)
    is_coded = x.attr("assign") is not None  # a model matrix, in R
    is_matrix = is_coded or not is_frame(x)
    preparation = arguments.preparation(interpreter, control, preProcess, bool(levels), is_matrix)
    training, held_out = resamples(own_stream, outcome, control)
    if tuneGrid is NULL:
        grid = _default_grid(interpreter, row, data, preparation, control, tuneLength)
    else:
        grid = arguments.given_grid(row, tuneGrid)
    tuning = Tuning(name, spec, data, list(dict.fromkeys(grid)), preparation, wants_probabilities)
    maximize = metric not in _MINIMISED if maximize is None else maximize
    settled = dict(control.fields.items()) | {
        "index": row_list(training),
        "indexOut": row_list(held_out),
    }
    if scheme == "none":
        if len(tuning.grid) != 1:
            raise RError("Only one model should be specified in tuneGrid with no resampling")
        spend_rehearsal_draws(interpreter.random, tuning)
        assessed = Assessed.untried(tuning, metric)
    else:
        count = len(training) + (scheme == "boot632")
        drawn = seeds(interpreter.random, control, count, len(tuning.fitted_together))
        settled["seeds"] = List.of(map(Integer.of, drawn))
        is_named = is_coded or y.attr("names") is not None
        rows, goal, workers = (training, held_out), (metric, maximize), workers_of(interpreter)
        assessed = assess(interpreter, workers, tuning, control, rows, drawn, goal, is_named)
        interpreter.random.seed(int(drawn[-1][0]))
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
    predictors = predictors_of(data)
    fields: dict[str, Any] = {
        "method": name,
        "modelInfo": description(name),
        "modelType": "Classification" if levels else "Regression",
        "results": assessed.results,
        "pred": assessed.predictions,
        "bestTune": assessed.best_tune,
        "call": renamed_call(site, "train.default"),
        "dots": dots.named or [],
        "metric": assessed.metric,
        "control": classed(settled, []),
        **fitted,
        "trainingData": with_columns(data, [*predictors.items(), (OUTCOME, outcome)])
        if control["returnData"]
        else None,
        "ptype": take_rows(predictors, np.arange(0)),
        "resample": assessed.resample,
        "resampledCM": assessed.confusion,
        "perfNames": assessed.names,
        "maximize": maximize,
        "yLimits": None if levels else _limits(as_double(outcome).data),
        "times": {
            "everything": _timing(began),
            "final": _timing(final_began),
            "prediction": Double.missing(3),
        },
        "levels": Character.of(levels).with_attr("ordered", to_value(outcome.inherits("ordered")))
        if levels
        else Character.missing(),
    }
    lazy = {k: v if callable(v) else to_value(v) for k, v in fields.items()}
    return Record(None, lazy, ["train"])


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


@r_function("train.formula")
def train_formula(
    interpreter: Interpreter,
    site: CallSite,
    form: Call,
    data: RValue,
    *,
    dots: LazyDots,
    weights: Promise | None = None,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    contrasts: RValue = NULL,
) -> RValue:
    """Factors become dummy columns before the method sees them."""
    source = frame_of(interpreter, data)
    rows = {
        name: given.expr for name, given in {"weights": weights, "subset": subset}.items() if given
    }
    frame = model_frame(interpreter, form, source, rows, na_action or "na.fail")
    if frame.response is None or not frame.size:
        raise RError(
            "Every row has at least one missing value were found"
            if frame.response
            else "the formula needs a response"
        )
    coding = learn_coding(interpreter, frame, contrast_choices(interpreter, contrasts))
    x = dummy_columns(frame, coding)
    args = [
        x.with_attr("assign", Integer.of(coding.assign)),
        frame.response,
        frame.columns.get("(weights)", NULL),
        *dots,
    ]
    default = interpreter.find_function("caret::train.default", site.env)
    result = interpreter.apply(
        default, site.call, args, ("x", "y", "weights", *dots.names), site.env
    )
    assert isinstance(result, Record)
    fields, response = result.fields, set(symbols_in(form.args[0]))
    fields["call"] = renamed_call(site, "train.formula")
    if fields["trainingData"] is not NULL:
        used = [name for name in dict.fromkeys(symbols_in(frame.terms.formula)) if source.get(name)]
        kept = [(OUTCOME if name in response else name, Fields(source)[name]) for name in used]
        fields["trainingData"] = with_columns(source, kept)
    fields |= {"terms": terms_object(frame.terms), "coefnames": Character.of(x.names or ())}
    fields |= {"contrasts": List.named(coding.contrasts)} if coding.contrasts else {}
    fields["xlevels"] = List.named(
        {name: Character.of(some) for name, some in frame.levels.items()}
    )
    fields |= {"na.action": frame.omitted} if frame.omitted else {}
    return Record(None, fields, ["train", "train.formula"])
