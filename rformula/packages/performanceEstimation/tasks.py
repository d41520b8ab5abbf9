"""Predictive tasks."""

from rformula.formula.frame import model_frame
from rformula.printing.reports.experiments import show_task
from rformula.resampling.workflows import checked_frame, response_values
from rformula.runtime.binding import r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import Call, Context, List, Promise, RError, RValue, Vector
from rformula.values.environments import EMPTY_ENV
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, row_labels
from rformula.values.slots import S4Object


def checked(value: RValue, name: str, *classes: str) -> S4Object:
    """The argument ``name``, which must be of one of these classes."""
    if not isinstance(value, S4Object) or not any(map(value.inherits, classes)):
        raise RError(f"'{name}' must be an object of class {' or '.join(classes)}")
    return value


@r_function("PredTask", rename={"task_name": "taskName"})
def predictive_task(
    ctx: Context,
    form: RValue | None = None,
    data: Promise | None = None,
    task_name: str | None = None,
    type: str | None = None,
    copy: bool = False,
) -> S4Object:
    """A formula and its data. Without ``copy``, the data's expression is evaluated at each use."""
    if form is None or data is None:
        raise RError("\nYou need to provide a formula and a data frame.\n")
    if type not in (None, "class", "regr", "ts"):
        raise RError(f"PredTask:: {type} tasks not implemented.")
    env = data.env  # which a promise lets go of once it is forced
    frame = data.force()
    try:
        with ctx.trapping_errors():
            if not isinstance(form, Call) or not form.inherits("formula"):
                raise RError("'form' must be a formula")
            response = response_values(ctx, form, checked_frame(frame, "data"))
            model_frame(ctx, form, frame, na_action="na.pass")
    except RError as error:
        if not error.catchable:
            raise
        hint = " ".join(filter(None, [f"{error.message}.", error.hint]))
        raise RError("\nInvalid formula for the given data frame.\n", hint=hint) from None
    target = deparse_line(form.args[0])
    source = "data" if is_frame(data.expr) else deparse_line(data.expr)
    slots = {
        "formula": form,
        "dataSource": frame if copy or env is EMPTY_ENV else data.expr,
        "taskName": f"{source}.{target}" if task_name is None else task_name,
        "type": type or ("class" if is_factor(response) else "regr"),
        "target": target,
        ".dataEnvironment": ctx.global_env if copy else env,
    }
    return S4Object.of("PredTask", slots)


def task_data(ctx: Context, task: S4Object) -> List:
    source = task.slot("dataSource")
    data = source if is_frame(source) else ctx.evaluate(source, task.slot(".dataEnvironment"))
    return checked_frame(data, "dataSource")


@r_function("responseValues")
def named_response(ctx: Context, formula: Call, data: List, na: RValue | None = None) -> Vector:
    """The response of a formula, named by row. Missing values stay, unless ``na`` is an action."""
    frame = checked_frame(data, "data")
    if na is not None:
        model = model_frame(ctx, formula, frame, na_action=na)
        return model.table.data[0].with_attr("names", model.row_labels)  # type: ignore[no-any-return]
    return response_values(ctx, formula, frame).with_attr("names", row_labels(frame))


@r_function("is.classification")
def is_classification(task: RValue) -> bool:
    return bool(checked(task, "task", "PredTask").slot("type").data[0] == "class")


@r_function("is.regression")
def is_regression(task: RValue) -> bool:
    return bool(checked(task, "task", "PredTask").slot("type").data[0] == "regr")


@r_function("print.PredTask", visibility="invisible")
def print_task(ctx: Context, x: S4Object) -> RValue:
    show_task(ctx, x)
    return x
