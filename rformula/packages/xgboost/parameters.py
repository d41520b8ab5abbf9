"""xgboost's parameters, and the old names that its functions still take with a warning."""

import json
from collections.abc import Container, Mapping
from typing import Any

from rformula.models.xgboost.learner import plain_number
from rformula.runtime.arguments import Dots, unsupported_argument
from rformula.runtime.handed_on import matched
from rformula.runtime.matching import unused_message
from rformula.runtime.r_exports import formals_in_r
from rformula.runtime.registry import r_function
from rformula.values import NULL, Atomic, Context, Function, List, RError, RValue, as_integer

Given = list[tuple[str, RValue]]
DEPRECATED = "This warning will become an error in a future version."
_PARAMETERS = [*formals_in_r("xgboost", "xgb.params")]
_RENAMED = {
    "print.every.n": "print_every_n", "early.stop.round": "early_stopping_rounds",
    "training.data": "data", "dtrain": "data", "watchlist": "evals", "feval": "custom_metric",
}  # fmt: skip


def with_current_names(
    ctx: Context, given: Mapping[str, Any], dots: Dots,
    renamed: Mapping[str, str], removed: Container[str] = (),
) -> dict[str, Any]:  # fmt: skip
    """``given``, and those of the others that have a new name. R warns, and drops the rest."""
    if dots.unnamed:
        raise RError("further arguments must have names")
    others = dots.named
    if gone := ", ".join(name for name in others if name in removed):
        ctx.warn(f"Parameter(s) have been removed from this function: {gone}. {DEPRECATED}")
    if unknown := ", ".join(name for name in others if name not in renamed and name not in removed):
        ctx.warn(f"Passed unrecognized parameters: {unknown}. {DEPRECATED}")
    current = dict(given)
    for old in filter(renamed.__contains__, others):
        ctx.warn(f"Parameter '{old}' has been renamed to '{renamed[old]}'. {DEPRECATED}")
        if current.get(renamed[old]) is not None:
            raise RError(f"Passed both '{renamed[old]}' and '{old}'.")
        current[renamed[old]] = others[old]
    return current


@r_function("xgb.params", in_dots=_PARAMETERS)
def xgb_params(dots: Dots) -> List:
    given, others = matched(_PARAMETERS, dots)
    if others:
        raise RError(unused_message(others.values, others.names, range(len(others))))
    return List.named({name: value for name, value in given.items() if value is not NULL})


def training_arguments(
    ctx: Context, function: str, params: List | None, objective: RValue | None, dots: Dots,
    **own: Any,
) -> tuple[Given, dict[str, Any]]:  # fmt: skip
    """For ``xgb.train`` and ``xgb.cv``: the parameters, and ``own`` arguments under any name."""
    given = params.items() if params else []
    loose = {n: value for n, value in dots.named.items() if n.replace(".", "_") in _PARAMETERS}
    if loose:
        ctx.warn(
            f"Passed invalid function arguments: {', '.join(loose)}. These should be passed "
            "as a list to argument 'params'. Conversion from argument to 'params' entry will be "
            "done automatically, but this behavior will become an error in a future version."
        )
    rest = [(name, value) for name, value in dots.items() if name not in loose]
    others = Dots([value for _, value in rest], tuple(name for name, _ in rest))
    own = with_current_names(ctx, own, others, _RENAMED, ["label"] * (function == "xgb.cv"))
    if twice := ", ".join(name for name in loose if name in dict(given)):
        raise RError(
            f"Passed entries as both function argument(s) and as elements under 'params': {twice}"
        )
    given += loose.items()
    if objective is not None and "objective" in dict(given):
        raise RError(
            "Setting objectives in 'params' and 'objective' at the same time is not allowed"
        )
    given += [("objective", objective)] if objective else []
    for name, value in [*given, ("feval", own.get("custom_metric"))]:
        if isinstance(value, Function):
            raise unsupported_argument(function, name, "a function")
    if objective is not None:
        ctx.warn(
            "Argument 'objective' is only for custom objectives. For built-in objectives, pass "
            f"the objective under 'params'. {DEPRECATED}"
        )
    return given, own


def native_parameters(given: Given) -> list[tuple[str, Any]]:
    """As the library takes them: a pair for each metric, and text for other vectors."""
    pairs = []
    for written, value in given:
        name = written.replace(".", "_")
        if name == "interaction_constraints" and isinstance(value, List):
            pairs.append((name, json.dumps([as_integer(some).to_list() for some in value.data])))
            continue
        parts: Any = value.data if isinstance(value, List) else [value] * (value is not NULL)
        if not name or not all(isinstance(part, Atomic) for part in parts):
            raise RError(f"each of 'params' must be a named number or string, unlike '{name}'")
        items = ["NA" if x is None else plain_number(x) for part in parts for x in part.to_list()]
        if name != "eval_metric" and len(items) > (not name.endswith("_constraints")):
            items = [f"({','.join(map(str, items))})"]
        pairs += [(name, item) for item in items]
    return pairs
