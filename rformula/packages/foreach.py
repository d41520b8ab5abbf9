"""``foreach`` loops, which run one step at a time, and the number of registered workers."""

import functools
import os

from rformula.packages.base.libraries import attach_package
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.side_sessions import WORKERS_OPTION
from rformula.values import (
    NULL,
    Environment,
    Function,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Vector,
    as_list,
)
from rformula.values.frames import is_frame


def register_workers(ctx: Interpreter, count: int | None) -> None:
    ctx.options[WORKERS_OPTION] = Integer.of(
        [max((os.cpu_count() or 1) if count is None else count, 1)]
    )


@r_function("registerDoSEQ", visibility="invisible")
def register_sequential(ctx: Interpreter) -> None:
    register_workers(ctx, 1)


@r_function("getDoParWorkers")
def registered_workers(ctx: Interpreter) -> RValue:
    return ctx.options.get(WORKERS_OPTION, Integer.of([1]))


def _steps(ctx: Interpreter, value: RValue) -> List:
    """A matrix is taken a column at a time."""
    if isinstance(value, Vector) and len(shape := value.dim or ()) == 2:
        columns = range(1, shape[1] + 1)
        return List.of([ctx.call("[", value, True, column, drop=False) for column in columns])
    return as_list(ctx.call("as.list", value))


@r_function(
    "foreach",
    lacks=(
        ".init",
        ".final",
        ".multicombine",
        ".maxcombine",
        ".errorhandling",
        ".noexport",
        ".verbose",
    ),
)
def foreach(
    ctx: Interpreter,
    dots: Dots,
    _combine: Function | None = None,
    _inorder: bool = True,
    _packages: list[str] | None = None,
    _export: list[str] | None = None,
) -> List:
    del _inorder, _export  # steps run in order in this session, and see every variable
    for package in _packages or ():
        attach_package(ctx, package)
    values = List.of([_steps(ctx, value) for value in dots], dots.names)
    return List.named({"args": values, "combine": _combine or NULL}, ["foreach"])


@r_function("%do%", "%dopar%")
def run_loop(ctx: Interpreter, site: CallSite, obj: List, ex: Promise) -> RValue:
    if not obj.inherits("foreach"):
        raise RError("obj must be a foreach object")
    variables, combine = as_list(obj.element(0)).items(), obj.element(1)
    results = []
    for step in range(min((len(values) for _, values in variables), default=0)):
        env = site.env if site.name == "%do%" else Environment(site.env)
        for name, values in variables:
            if name:
                env.set(name, as_list(values).element(step))
        results.append(ctx.evaluate(ex.expr, env))
    if combine is NULL or len(results) < 2:
        return List.of(results) if combine is NULL else (results or [NULL])[0]
    kind = getattr(combine, "name", "")
    if kind in ("cbind", "rbind") and not (kind == "rbind" and is_frame(results[0])):
        return ctx.call(combine, **{f"result.{k}": value for k, value in enumerate(results, 1)})
    if kind in ("c", "rbind"):
        return ctx.call(combine, *results)
    return functools.reduce(functools.partial(ctx.call, combine), results)
