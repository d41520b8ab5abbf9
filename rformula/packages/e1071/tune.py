"""A grid search over any R function that fits a model."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from rformula.formula.frame import model_frame
from rformula.models.fit import Fit
from rformula.printing.svm import show_tuning
from rformula.resampling.tuning_splits import bootstrap_splits, cross_splits
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.runtime.model_calls import as_record
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Function,
    List,
    Logical,
    Number,
    Promise,
    Record,
    RError,
    RValue,
    Symbol,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.extraction import element_at
from rformula.values.factors import is_factor
from rformula.values.frames import row_count, take_column_rows, take_rows
from rformula.values.summation import total


@r_function("tune.control")
def tune_control(
    interpreter: Interpreter,
    site: CallSite,
    random: int = 0,
    nrepeat: float = 1.0,
    repeat_aggregate: Function | None = None,
    sampling: Literal["cross", "fix", "bootstrap"] = "cross",
    sampling_aggregate: Function | None = None,
    sampling_dispersion: Function | None = None,
    cross: float = 10.0,
    fix: float = 2 / 3,
    nboot: float = 10.0,
    boot_size: float = 0.9,
    best_model: bool = True,
    performances: bool = True,
    error_fun: Function | None = None,
) -> List:
    """How ``tune`` resamples and scores."""
    mean, sd = (interpreter.find_function(name, site.env) for name in ("base::mean", "stats::sd"))
    fields = {
        "random": float(random) if random > 1 else bool(random), "nrepeat": nrepeat,
        "repeat.aggregate": repeat_aggregate or mean, "sampling": sampling,
        "sampling.aggregate": sampling_aggregate or mean,
        "sampling.dispersion": sampling_dispersion or sd, "cross": cross, "fix": fix,
        "nboot": nboot, "boot.size": boot_size, "best.model": best_model,
        "performances": performances, "error.fun": error_fun,
    }  # fmt: skip
    return List.named({name: to_value(value) for name, value in fields.items()}, ["tune.control"])


@dataclass(frozen=True)
class _Task:
    """A method and its data: a formula with a frame, or predictors with a response."""

    ctx: Context
    method: Function
    x: RValue
    y: RValue | None
    data: RValue | None
    predict: Function | str
    fixed: dict[str, RValue]

    @property
    def size(self) -> int:
        if isinstance(self.x, Call):
            return model_frame(self.ctx, self.x, self.data, None, "na.pass").size
        return row_count(self.x)

    def fit(self, rows: Array | None, options: dict[str, RValue]) -> RValue:
        def part(name: str, value: RValue | None) -> Promise:
            taken = value if rows is None or name == "data" else take_column_rows(value, rows)
            return Promise.evaluated(Symbol(name), taken)

        if not isinstance(self.x, Call):
            x, y = part("x", self.x), part("y", self.y)
            return self.ctx.call(self.method, x, y=y, **options, **self.fixed)
        subset = {} if rows is None else {"subset": rows + 1}
        data = part("data", self.data or NULL)
        return self.ctx.call(self.method, self.x, data=data, **subset, **options, **self.fixed)

    def held_out(self, rows: Array) -> tuple[RValue, RValue]:
        others = np.setdiff1d(np.arange(self.size), rows)
        if not isinstance(self.x, Call):
            return take_column_rows(self.x, others), take_column_rows(self.y, others)
        data = self.data or model_frame(self.ctx, self.x, None, None, "na.pass").table
        return self.with_response(take_column_rows(data, others))

    def with_response(self, data: RValue) -> tuple[RValue, RValue]:
        assert isinstance(self.x, Call)
        return data, to_value(model_frame(self.ctx, self.x, data).response)


def _error(ctx: Context, actual: RValue, predicted: RValue, measure: RValue) -> float:
    if measure is not NULL:
        return float(as_double(ctx.call(measure, actual, predicted)).data[0])
    if len(actual) != len(predicted):
        raise RError("all arguments must have the same length", hint="Drop rows with NA first.")
    is_class = [is_factor(v) or isinstance(v, Logical | Character) for v in (actual, predicted)]
    if all(is_class):
        return 1 - float(np.mean(as_character(actual).data == as_character(predicted).data))
    if any(is_class) or not isinstance(predicted, Number):
        raise RError("Dependent variable has wrong type!")
    return float(total(np.square(as_double(predicted).data - as_double(actual).data)) / len(actual))


def _training_rows(
    ctx: Context, control: dict[str, Any], size: int, given: bool
) -> tuple[list[Array], str]:
    """The rows of each fit, and the name of the method. ``given`` means a validation set."""
    sampling, shuffled = control["sampling"].data[0], ctx.random.sample(size)
    number = {
        name: as_double(control[name]).data[0] for name in ("cross", "fix", "nboot", "boot.size")
    }
    if sampling == "cross":
        folds = int(number["cross"])
        name = "leave-one-out" if folds == size else f"{folds}-fold cross validation"
        return cross_splits(shuffled, folds), name
    if sampling == "fix":
        return [
            shuffled[: size if given else int(size * number["fix"])]
        ], "fixed training/validation set"
    splits = bootstrap_splits(ctx.random, size, int(number["nboot"]), number["boot.size"])
    return splits, "bootstrapping"


def _search(
    task: _Task, label: str, call: Call, ranges: List | None, settings: RValue | None,
    validation: tuple[RValue, RValue] | None = None,
) -> List:  # fmt: skip
    ctx = task.ctx
    control: dict[str, Any] = dict(_as_list(settings or ctx.call("tune.control")).items())
    splits, sampling = _training_rows(ctx, control, task.size, validation is not None)
    grid = _as_list(
        ctx.call("expand.grid", ranges)
        if ranges and len(ranges)
        else ctx.call("data.frame", dummyparameter=0.0)
    )
    if count := int(as_double(control["random"]).data[0]):
        grid = take_rows(grid, ctx.random.sample(row_count(grid), min(count, row_count(grid))))

    def options(row: int) -> dict[str, RValue]:
        columns: Any = grid.items() if ranges and len(ranges) else []
        chosen = {name: element_at(column, row) for name, column in columns}
        return {name: as_character(v) if is_factor(v) else v for name, v in chosen.items()}

    def summarised(name: str, errors: list[float]) -> float:
        return float(as_double(ctx.call(control[name], np.array(errors))).data[0])

    def error_on(split: int, row: int) -> float:
        x, actual = held[split]
        models = (
            task.fit(splits[split], options(row)) for _ in range(int(control["nrepeat"].data[0]))
        )
        errors = [
            _error(ctx, actual, ctx.call(task.predict, m, x), control["error.fun"]) for m in models
        ]
        return summarised("repeat.aggregate", errors)

    held = [validation or task.held_out(rows) for rows in splits]
    by_split = [[error_on(s, row) for s in range(len(splits))] for row in range(row_count(grid))]
    errors = np.array([summarised("sampling.aggregate", row) for row in by_split])
    spreads = np.array([summarised("sampling.dispersion", row) for row in by_split])
    if np.isnan(errors).all():
        raise RError("every error is missing, so no parameters are best")
    best = int(np.nanargmin(errors))
    training = List.of([from_array(rows + 1) for rows in splits])
    if control["sampling"].data[0] == "cross":
        runs = ctx.call("cut", np.arange(1, task.size + 1), breaks=len(splits)).attr("levels")
        training = training.with_attributes(
            {"dim": to_value(len(splits)), "dimnames": List.of([runs])}
        )
    fields = {
        "best.parameters": take_rows(grid, np.array([best])),
        "best.performance": errors[best],
        "method": label,
        "nparcomb": row_count(grid),
        "train.ind": training,
        "sampling": sampling,
        "performances": ctx.call("cbind", grid, error=errors, dispersion=spreads)
        if control["performances"].data[0]
        else None,
        "best.model": _with_call(ctx, task.fit(None, options(best)), call)
        if control["best.model"].data[0]
        else None,
    }
    return List.named({name: to_value(value) for name, value in fields.items()}, ["tune"])


def _as_list(value: RValue) -> List:
    if not isinstance(value, List):
        raise RError("'tunecontrol' must come from tune.control()")
    return value


def _with_call(ctx: Context, model: RValue, call: Call) -> RValue:
    if isinstance(model, Record) and isinstance(model.payload, Fit):
        return as_record(replace(model.payload, call=call))
    return model if not isinstance(model, List) else ctx.call("[[<-", model, "call", value=call)


@r_function("tune", "best.tune", rename={"method": "METHOD"})
def tune(
    interpreter: Interpreter,
    site: CallSite,
    method: Promise,
    train_x: RValue,
    train_y: RValue | None = None,
    data: RValue | None = None,
    validation_x: RValue | None = None,
    validation_y: RValue | None = None,
    ranges: List | None = None,
    predict_func: Function | None = None,
    tunecontrol: List | None = None,
    *,
    dots: Dots,
) -> RValue:
    """Try every combination of the ranges on resamples, and refit the best on all rows."""
    function, label = method.force(), deparse_line(method.expr)
    if isinstance(function, Character):
        label = function.data[0]
        function = interpreter.find_function(label, site.env)
    if not isinstance(function, Function) or dots.unnamed:
        raise RError("tune() takes a function, and then only named arguments for it")
    if isinstance(train_x, Call) and data is None:
        data, train_y = train_y, None
    task = _Task(
        interpreter, function, train_x, train_y, data, predict_func or "predict", dots.named
    )
    validation = None
    if validation_x is not None:
        is_formula = isinstance(train_x, Call) and validation_y is None
        validation = (
            task.with_response(validation_x)
            if is_formula
            else (validation_x, to_value(validation_y))
        )
    result = _search(task, label, renamed_call(site, "best.tune"), ranges, tunecontrol, validation)
    return to_value(result.get("best.model")) if site.name == "best.tune" else result


_TUNED = {
    "svm": ("degree", "gamma", "coef0", "cost", "nu", "class.weights", "epsilon"),
    "randomForest": ("nodesize", "mtry", "ntree"),
}


@r_function("tune.svm", "best.svm", "tune.randomForest", "best.randomForest")
def tune_learner(
    interpreter: Interpreter,
    site: CallSite,
    x: RValue,
    y: RValue | None = None,
    data: RValue | None = None,
    *,
    dots: Dots,
) -> RValue:
    """``tune`` for one learner, whose main options are given as vectors to try."""
    verb, _, learner = site.name.partition(".")
    if dots.unnamed:
        raise RError(f"{site.name}() takes its options by name")
    fixed = dots.named
    control = fixed.pop("tunecontrol", None)
    tuned = [name for name in _TUNED[learner] if name in fixed]
    ranges = List.named({name: fixed.pop(name) for name in tuned})
    method = interpreter.find_function(f"{_PACKAGES[learner]}::{learner}", site.env)
    if isinstance(x, Call) and data is None:
        data, y = y, None
    call = renamed_call(site, f"best.{learner}")
    moved = [name for name in (*tuned, *fixed, "tunecontrol") if name in call.names]
    for name in sorted(
        moved, key=lambda name: (name not in tuned, name in tuned or call.names.index(name))
    ):
        call = call.with_argument(name, None).with_argument(name, call.argument(name))
    result = _search(
        _Task(interpreter, method, x, y, data, "predict", fixed), learner, call, ranges, control
    )
    return to_value(result.get("best.model")) if verb == "best" else result


_PACKAGES = {"svm": "e1071", "randomForest": "randomForest"}


@r_function("summary.tune")
def summary_tune(object: List) -> RValue:
    return object.with_attr("class", Character.of(["summary.tune"]))


@r_function("print.tune", "print.summary.tune", visibility="invisible")
def print_tune(ctx: Context, x: List) -> RValue:
    show_tuning(ctx, x, in_detail=x.inherits("summary.tune"))
    return x
