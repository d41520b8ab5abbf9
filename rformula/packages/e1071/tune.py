"""A grid search over any R function that fits a model."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np

from rformula.models.fit import Fit
from rformula.packages.graphics.arguments import call_with
from rformula.printing.reports.svm import show_tuning
from rformula.resampling.grid_search import Control, Task, grid_options, score_options
from rformula.runtime.arguments import Unread, Unsupported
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
    Logical,
    Number,
    Promise,
    Record,
    RError,
    RValue,
    as_double,
    as_list,
    from_array,
    to_value,
)
from rformula.values.frames import column_names, is_frame, make_frame, row_count, take_rows
from rformula.values.list_fields import Fields

_NO = Logical.of([False])


@r_function("tune.control")
def tune_control(
    interpreter: Interpreter,
    site: CallSite,
    random: Number = _NO,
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
        "random": random, "nrepeat": nrepeat,
        "repeat.aggregate": repeat_aggregate or mean, "sampling": sampling,
        "sampling.aggregate": sampling_aggregate or mean,
        "sampling.dispersion": sampling_dispersion or sd, "cross": cross, "fix": fix,
        "nboot": nboot, "boot.size": boot_size, "best.model": best_model,
        "performances": performances, "error.fun": error_fun,
    }  # fmt: skip
    return List.named({name: to_value(value) for name, value in fields.items()}, ["tune.control"])


def training_pair(x: RValue, y: RValue | None, data: RValue | None) -> tuple[RValue, RValue | None]:
    """Predictors and a response, or a formula and its data, which may stand in the place of y."""
    return x, (data or y) if isinstance(x, Call) else y


def search(
    task: Task, label: str, call: Call, ranges: List | None, settings: RValue | None,
    validation: tuple[Any, RValue | None],
) -> List:  # fmt: skip
    """Cross-validation makes no use of a validation set."""
    ctx, size = task.ctx, row_count(task.table)
    control = Control(as_list(settings or ctx.call("tune.control")))
    held_out = None
    if validation[0] is not None and control.sampling != "cross":
        x, y = validation
        held_out = (x, y) if y and not isinstance(task.x, Call) else task.with_response(x)
    splits, sampling = control.splits(ctx.random, size, keep_all=held_out is not None)
    if ranges is not None and any(map(is_frame, ranges.data)):
        raise RError("each of the ranges must be a vector or a plain list of values to try")
    is_tuned = ranges is not None and len(ranges) > 0
    grid: Any = (
        ctx.call("expand.grid", ranges)
        if is_tuned
        else make_frame({"dummyparameter": to_value(0.0)})
    )
    is_random = not isinstance(control.get("random"), Logical)  # only a count is taken
    if is_random and (count := int(min(row_count(grid), control.number("random")))):
        grid = take_rows(grid, ctx.random.sample(row_count(grid), count))
    options = [grid_options(grid, row) if is_tuned else {} for row in range(row_count(grid))]
    held = [held_out or task.held_out(rows) for rows in splits]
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
        fields["best.model"] = with_call(ctx, task.fit(None, options[best]), call)
    return List.named({name: to_value(value) for name, value in fields.items()}, ["tune"])


def with_call(ctx: Context, model: RValue, call: Call) -> RValue:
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
    if isinstance(function, Character) and len(function):
        label = function.data[0]
        function = interpreter.find_function(label, site.env)
    if not isinstance(function, Function) or dots.unnamed:
        raise RError("tune() takes a function, and then only named arguments for it")
    rows = training_pair(train_x, train_y, data)
    task = Task(interpreter, function, *rows, predict_func or "predict", dots.named)
    validation = validation_x, validation_y
    result = search(task, label, renamed_call(site, "best.tune"), ranges, tunecontrol, validation)
    return to_value(result.get("best.model")) if site.name == "best.tune" else result


@r_function("summary.tune")
def summary_tune(object: List, _: Unread) -> RValue:
    return object.with_attr("class", Character.of(["summary.tune"]))


@r_function("print.tune", "print.summary.tune", visibility="invisible")
def print_tune(ctx: Context, x: List, _: Unread) -> None:
    show_tuning(ctx, x, in_detail=x.inherits("summary.tune"))


@r_function(
    "plot.tune", visibility="invisible",
    lacks=("swapxy", "transform.x", "transform.y", "transform.z", "nlevels"),
    in_dots=("col", "main", "xlab", "ylab"),
)  # fmt: skip
def plot_tune(
    ctx: Interpreter, x: List, type: Literal["contour"] = "contour", theta: Unsupported = None, *,
    dots: Dots, color_palette: Function | None = None,
) -> None:  # fmt: skip
    """The error against one parameter, or as colours over two."""
    del type  # the only one here
    table = Fields(x)["performances"]
    if not is_frame(table) or not 3 <= len(table) <= 4:
        raise RError("Cannot visualize more than 2 parameters, nor any without the performances")
    *parameters, errors, _ = table.data
    names, title = column_names(table), f"Performance of `{Fields(x).one('method')}'"
    labels: dict[str, Any] = {"main": title, "xlab": names[0], "ylab": names[1]}
    if len(parameters) == 1:
        call_with(ctx, "plot", parameters[0], errors, dots=dots, type="b", **labels)
        return
    axes = [np.unique(as_double(values).data) for values in parameters]
    surface = ctx.call("tapply", errors, List.of(parameters), "mean")
    labels["color.palette"] = color_palette or ctx.call("colorRampPalette", ["#4D4DFF", "#CCCCFF"])
    call_with(ctx, "filled.contour", *axes, surface, dots=dots, **labels)
