"""Which workflows may leave the user's session, and which of those can be fitted together."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np

from rformula.models.learner import find_learner
from rformula.models.spec import ModelSpec
from rformula.resampling.workflows import ModelWorkflow, Task
from rformula.values import (
    Builtin,
    Call,
    Character,
    Closure,
    Context,
    Environment,
    List,
    RValue,
    Symbol,
)

_PURE_FUNCTIONS = frozenset({
    "~", "+", "-", "*", "/", "^", ":", "(", "%in%", "%%", "%/%", "<", "<=", ">", ">=", "==", "!=",
    "&", "|", "!", "I", "c", "cbind", "offset", "log", "log2", "log10", "log1p", "exp", "sqrt",
    "abs", "sin", "cos", "round", "floor", "ceiling", "pmin", "pmax", "ifelse", "is.na", "mean",
    "sd", "poly", "ns", "bs", "scale", "cut", "factor", "as.factor", "ordered", "relevel",
    "interaction", "as.numeric", "as.integer", "as.character",
})  # fmt: skip
_OPTIONS_THAT_NAME_FUNCTIONS = ("contrasts", "na.action")
_PLAIN_CLASSES = frozenset({"factor", "ordered", "Date", "POSIXct", "POSIXt", "AsIs", "difftime"})


def shared_groups(ctx: Context, task: Task) -> list[list[int]]:
    """The places of the workflows that can run apart from the session, grouped by shared work."""
    groups: dict[Hashable, list[int]] = {}
    for place, workflow in enumerate(task.workflows):
        if isinstance(workflow, ModelWorkflow) and _is_self_contained(ctx, task, workflow):
            starts = task.starts(workflow)
            is_alone = workflow.is_timed or any(start is None for start in starts)
            seeds = tuple(np.asarray(start).tobytes() for start in workflow.starts or ())
            key = place if is_alone else (_common_part(workflow.spec), workflow.prepare, seeds)
            groups.setdefault(key, []).append(place)
    return list(groups.values())


def _common_part(spec: ModelSpec) -> Hashable:
    varying = find_learner(spec.learner).shared_options
    options = {name: value for name, value in spec.options.items() if name not in varying}
    formula = (spec.base or spec).formula
    # Equal specs may still differ in their variables and functions, which are not part of the text.
    unwritten = [id(value) for value in options.values() if not _is_plain(value)]
    return replace(spec, options=options), formula and formula.attr(".Environment"), *unwritten


def _is_self_contained(ctx: Context, task: Task, workflow: ModelWorkflow) -> bool:
    """Whether fitting reaches none of the user's functions, which may have side effects."""
    spec = workflow.spec
    formula = (spec.base or spec).formula or task.formula
    env = formula.attr(".Environment")
    env = env if isinstance(env, Environment) else ctx.global_env
    specs = [spec, *filter(None, [spec.base])]
    code = [formula, *(expr for one in specs for expr in one.row_arguments.values())]
    options = [value for one in specs for value in one.options.values()]
    options += map(ctx.options.get, _OPTIONS_THAT_NAME_FUNCTIONS)
    return (
        not workflow.needs_session
        and all(_PLAIN_CLASSES.issuperset(column.classes) for column in task.data.data)
        and all(_is_pure(function, env) for expr in code for function in _called(expr))
        and not any(_names_closure(value, env) for value in options)
    )


def _called(expr: RValue) -> Iterator[RValue]:
    if isinstance(expr, Call):
        yield expr.function
        for argument in expr.args:
            yield from _called(argument)


def _is_pure(function: RValue, env: Environment) -> bool:
    name = function.name if isinstance(function, Symbol) else None
    return name in _PURE_FUNCTIONS and not _names_closure(name, env)


def _is_plain(option: object) -> bool:
    if isinstance(option, List):
        return all(map(_is_plain, option.data))
    return not isinstance(option, Closure | Call | Environment)


def _names_closure(option: object, env: Environment) -> bool:
    if isinstance(option, str):
        return any(isinstance(scope.get(option), Closure) for scope in env.lineage())
    if isinstance(option, Character | List):
        return any(_names_closure(item, env) for item in option.data)
    if isinstance(option, dict):
        return any(_names_closure(item, env) for item in option.values())
    return not isinstance(option, Builtin) and not _is_plain(option)
