"""``rpart`` and its controls."""

from collections.abc import Mapping
from typing import Any

from rformula.formula.frame import ModelFrame
from rformula.formula.language import as_formula
from rformula.models.rpart.learner import without_unusable_rows
from rformula.models.rpart.options import CONTROL_NAMES, Control
from rformula.models.spec import ModelSpec
from rformula.packages.rpart.fields import control_list
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import converter
from rformula.runtime.model_calls import fit_model, with_row_arguments
from rformula.values import (
    MISSING,
    Builtin,
    Call,
    List,
    Number,
    Promise,
    RError,
    RValue,
    UnsupportedError,
)
from rformula.values.environments import is_missing
from rformula.values.errors import ArgumentError
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame

_CONTROL_FORMALS = (
    "minsplit", "minbucket", "cp", "maxcompete", "maxsurrogate", "usesurrogate", "xval",
    "surrogatestyle", "maxdepth",
)  # fmt: skip


@r_function("rpart")
def rpart(
    interpreter: Interpreter,
    site: CallSite,
    formula: RValue | None = None,
    data: RValue | None = None,
    weights: Promise | None = None,
    subset: Promise | None = None,
    na_action: Promise | None = None,
    method: Promise | None = None,
    model: Promise | None = None,
    x: Promise | None = None,
    y: Promise | None = None,
    parms: Promise | None = None,
    control: Promise | None = None,
    cost: Promise | None = None,
    *,
    dots: LazyDots,
) -> RValue:
    """Grow a classification or regression tree, and cross-validate its pruned forms."""
    given = {
        "weights": weights, "subset": subset, "na.action": na_action, "method": method,
        "model": model, "x": x, "y": y, "parms": parms, "control": control, "cost": cost,
    }  # fmt: skip
    arguments = {name: value for name, value in given.items() if value} | dots.named
    if dots.unnamed:
        raise unsupported_argument("rpart", None)
    formula, data = tree_formula(interpreter, site, formula, data)
    return fit_model(interpreter, site, tree_spec(interpreter, "rpart", formula, arguments), data)


def tree_formula(
    interpreter: Interpreter, site: CallSite, formula: RValue | None, data: RValue | None
) -> tuple[Call | None, RValue | None]:
    """A lone data frame stands for its first column against the others."""
    if formula is not None and is_frame(formula) and data is None:
        formula, data = formula.attr("terms") or interpreter.call("formula", formula), formula
    return None if formula is None else as_formula(formula, site.env), data


def tree_spec(
    interpreter: Interpreter, learner: str, formula: Call | None, arguments: Mapping[str, Promise]
) -> ModelSpec:
    """The spec for rpart's arguments after ``formula`` and ``data``, by their full names."""
    given = {name: argument for name, argument in arguments.items() if not is_missing(argument)}
    rows = {name: given.pop(name, None) for name in ("weights", "subset")}
    options: dict[str, Any] = {}
    for name, argument in given.items():
        if name in CONTROL_NAMES:
            options[name] = _control_value(name, argument.force())
        elif name in _OTHER_OPTIONS:
            options[name.replace(".", "_")] = _option(interpreter, name, argument.force())
        elif name != "control":
            raise RError(
                f"Argument {name} not matched", hint=f"The controls are {', '.join(CONTROL_NAMES)}."
            )
    if "control" in given:  # R then ignores the controls that stand beside it
        options = {name: value for name, value in options.items() if name not in CONTROL_NAMES}
        options |= listed_controls(given["control"].force(), complete=learner != "rpart")
    return with_row_arguments(ModelSpec.of(learner, formula, **options), **rows)


_OTHER_OPTIONS: dict[str, Any] = {
    "na.action": RValue, "method": str, "model": bool, "x": bool, "y": bool,
    "parms": RValue | None, "cost": list[float],
}  # fmt: skip


def _option(interpreter: Interpreter, name: str, value: RValue) -> Any:
    if name in ("method", "model") and isinstance(value, List):
        raise UnsupportedError(f"rformula's rpart() does not support a list or frame as '{name}'")
    if name == "na.action" and isinstance(value, Builtin) and value.name == "na.rpart":
        return None
    return converter(_OTHER_OPTIONS[name], name)(value, interpreter)


def _control_value(name: str, value: Any) -> Any:
    is_numeric = isinstance(value, Number) and not is_factor(value) and not value.is_na().any()
    if not is_numeric or (len(value) != 1 and name != "xval"):
        raise ArgumentError(f"invalid '{name}' argument", hint="It should be a number.")
    numbers = value.to_list()
    return numbers[0] if len(numbers) == 1 else tuple(numbers)


def listed_controls(control: RValue, *, complete: bool) -> dict[str, Any]:
    if not isinstance(control, List):
        raise RError("second argument must be a list", hint="Make 'control' with rpart.control().")
    if unknown := [name for name in control.names or () if name not in CONTROL_NAMES]:
        # R's own spelling, which scripts may look for
        raise RError("unkown named elements in 'control'", hint=f"'{unknown[0]}' is no control.")
    names = control.names or _CONTROL_FORMALS
    given = {
        name: _control_value(name, value) for name, value in zip(names, control.data, strict=False)
    }
    return Control(**given).resolved() if complete else given


@r_function("rpart.control")
def rpart_control(
    minsplit: RValue = MISSING, minbucket: RValue = MISSING, cp: RValue = MISSING,
    maxcompete: RValue = MISSING, maxsurrogate: RValue = MISSING,
    usesurrogate: RValue = MISSING, xval: RValue = MISSING,
    surrogatestyle: RValue = MISSING, maxdepth: RValue = MISSING, *, _: Unread,
) -> List:  # fmt: skip
    """The limits on a tree's growth."""
    values = (
        minsplit, minbucket, cp, maxcompete, maxsurrogate, usesurrogate, xval, surrogatestyle,
        maxdepth,
    )  # fmt: skip
    pairs = zip(_CONTROL_FORMALS, values, strict=True)
    given = {name: _control_value(name, value) for name, value in pairs if value is not MISSING}
    return control_list(Control(**given).resolved())


@r_function("na.rpart")
def na_rpart(x: List) -> List:
    """Drop the rows of a model frame that lack the response or every predictor."""
    return without_unusable_rows(ModelFrame.from_r(x)).as_r()
