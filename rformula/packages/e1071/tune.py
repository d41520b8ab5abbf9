"""A grid search over any R function that fits a model."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np

from rformula.models.fit import Fit
from rformula.printing.reports.svm import show_tuning
from rformula.resampling.grid_search import Control, HeldOut, Task, grid_options, score_options
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.runtime.model_calls import as_record
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Call,
    Character,
    Context,
    Function,
    List,
    Promise,
    Record,
    RError,
    RValue,
    as_list,
    from_array,
    to_value,
)
from rformula.values.frames import make_frame, row_count, take_rows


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


def _search(
    task: Task, label: str, call: Call, ranges: List | None, settings: RValue | None,
    validation: HeldOut | None = None,
) -> List:  # fmt: skip
    ctx, size = task.ctx, row_count(task.table)
    control = Control(as_list(settings or ctx.call("tune.control")))
    splits, sampling = control.splits(ctx.random, size, keep_all=validation is not None)
    is_tuned = ranges is not None and len(ranges) > 0
    grid: Any = (
        ctx.call("expand.grid", ranges)
        if is_tuned
        else make_frame({"dummyparameter": to_value(0.0)})
    )
    if count := min(int(control.number("random")), row_count(grid)):
        grid = take_rows(grid, ctx.random.sample(row_count(grid), count))
    options = [grid_options(grid, row) if is_tuned else {} for row in range(row_count(grid))]
    held = [validation or task.held_out(rows) for rows in splits]
    scores = np.array([score_options(task, control, splits, held, each) for each in options])
    errors, spreads = scores.reshape(-1, 2).T
    if np.isnan(errors).all():
        raise RError("every error is missing, so no parameters are best")
    best = int(np.nanargmin(errors))
    training = List.of([from_array(rows + 1) for rows in splits])
    if control.sampling == "cross":
        runs = ctx.call("cut", np.arange(1, size + 1), breaks=len(splits)).attr("levels")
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
        "performances": None,
        "best.model": None,
    }
    if control.number("performances"):
        fields["performances"] = ctx.call("cbind", grid, error=errors, dispersion=spreads)
    if control.number("best.model"):
        fields["best.model"] = _with_call(ctx, task.fit(None, options[best]), call)
    return List.named({name: to_value(value) for name, value in fields.items()}, ["tune"])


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
    task = Task(
        interpreter, function, train_x, train_y or data, predict_func or "predict", dots.named
    )
    validation = None
    if validation_x is not None:
        validation = (
            (validation_x, validation_y) if validation_y else task.with_response(validation_x)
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
    method = interpreter.find_function(learner, interpreter.search_path.base_env)
    call = renamed_call(site, f"best.{learner}")
    for name in [*tuned, *(name for name in dots.named if name not in tuned)]:  # as R matches them
        call = call.with_argument(name, None).with_argument(name, call.argument(name))
    result = _search(
        Task(interpreter, method, x, y or data, "predict", fixed), learner, call, ranges, control
    )
    return to_value(result.get("best.model")) if verb == "best" else result


@r_function("summary.tune")
def summary_tune(object: List) -> RValue:
    return object.with_attr("class", Character.of(["summary.tune"]))


@r_function("print.tune", "print.summary.tune", visibility="invisible")
def print_tune(ctx: Context, x: List) -> RValue:
    show_tuning(ctx, x, in_detail=x.inherits("summary.tune"))
    return x
