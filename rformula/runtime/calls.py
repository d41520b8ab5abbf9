"""Applying a function to arguments.

These are plain functions that call each other directly: CPython runs such calls without using
the C stack, which is what lets R code recurse thousands of calls deep.
"""

from collections.abc import Sequence
from sys import getrefcount
from typing import TYPE_CHECKING, Any

from rformula.runtime.dispatch import builtin_method
from rformula.runtime.frames import CallSite, Code, Dispatch, Frame, Return, renamed
from rformula.runtime.garbage import Garbage
from rformula.runtime.matching import match_arguments, unused_message
from rformula.values import (
    MISSING,
    Builtin,
    Call,
    Closure,
    Environment,
    RError,
    RValue,
    Symbol,
    to_value,
)
from rformula.values.boxing import SCALAR_TYPES, unbox
from rformula.values.environments import EMPTY_ENV, DefaultPromise, DotArguments
from rformula.values.errors import InternalError
from rformula.values.language import ArgumentNames

if TYPE_CHECKING:
    from rformula.runtime.compiler import Compiler
    from rformula.runtime.interpreter import Interpreter

MAX_CALL_DEPTH = 5000
TOO_DEEP = "evaluation nested too deeply: infinite recursion / options(expressions=)?"
_MAX_PLANS = 64
_MAY_BE_MALFORMED = (
    "Unless the object was built or changed by hand, this is a bug in rformula. Please report it."
)

_Default = tuple[RValue, Code, Any] | None
"""The expression, its code, and its value if it is a constant."""
_Plan = tuple[list[tuple[str, int | None, _Default]], tuple[int, ...], ArgumentNames]


def _local_reference_count() -> int:
    local = object()
    return getrefcount(local)


_LOCAL_ONLY = _local_reference_count()


class FunctionCode:
    """What all closures made by one ``function`` expression share."""

    __slots__ = ("body", "compiler", "defaults", "plans")

    def __init__(self, compiler: "Compiler", formals: dict[str, RValue], body: RValue) -> None:
        self.compiler = compiler
        self.body = compiler.compile(body, tail=True, leaves_function=True)
        self.defaults: dict[str, _Default] = {
            name: None
            if default is MISSING
            else (
                default,
                compiler.compile(default),
                None if isinstance(default, Symbol | Call) else unbox(default),
            )
            for name, default in formals.items()
        }
        self.plans: dict[ArgumentNames, _Plan] = {}

    def plan(self, names: ArgumentNames) -> _Plan:
        match = match_arguments(list(self.defaults), names)
        bindings = [
            (name, source, default)
            for (name, default), source in zip(self.defaults.items(), match.sources, strict=True)
        ]
        plan = bindings, match.extra, tuple(names[place] for place in match.extra)
        if len(self.plans) < _MAX_PLANS:
            self.plans[names] = plan
        return plan


def apply_function(
    interpreter: "Interpreter",
    function: Any,
    call: Call,
    args: Sequence[Any],
    names: ArgumentNames,
    env: Environment,
    dispatch: Dispatch | None = None,
) -> Any:
    """``args`` are promises, constants or MISSING. The result may be an unboxed scalar."""
    if type(function) is Closure:
        call = call if dispatch is None else renamed(call, dispatch.method)
        return apply_closure(interpreter, CallSite(function, call, args, names, env, dispatch))
    if type(function) is Builtin:
        return apply_builtin(interpreter, CallSite(function, call, args, names, env, dispatch))
    raise interpreter.conditions.fail(
        RError("attempt to apply non-function", position=call.position)
    )


def apply_closure(interpreter: "Interpreter", site: CallSite) -> Any:
    closure: Closure = site.function  # type: ignore[assignment]
    code = closure.compiled
    if code is None or code.compiler is not interpreter.compiler:
        code = closure.compiled = FunctionCode(interpreter.compiler, closure.formals, closure.body)
    frame = Frame(closure.env)
    frame.site = site
    frame.on_exit = ()
    frames = interpreter.frames
    frames.append(frame)
    try:
        if len(frames) > interpreter.max_depth:
            raise RError(TOO_DEEP)
        bindings, args = frame.bindings, site.args
        formals, extra, extra_names = code.plans.get(site.names) or code.plan(site.names)
        for name, source, default in formals:
            value = MISSING if source is None else args[source]
            if default is not None and value is MISSING:
                expr, evaluate, constant = default
                value = DefaultPromise(
                    expr, frame if constant is None else EMPTY_ENV, evaluate, constant
                )
            bindings[name] = value
        if "..." in bindings:
            bindings["..."] = DotArguments([args[place] for place in extra], extra_names)
        elif extra:
            raise RError(unused_message(args, site.names, extra))
        if site.dispatch is not None:
            bindings[".Generic"] = site.dispatch.generic
        result = code.body(frame)
    except Return as jump:
        if jump.env is not frame:
            raise
        result = jump.value
    except RError as error:
        raise interpreter.conditions.fail(error, site.call) from error.__cause__
    finally:
        try:
            if frame.on_exit:
                run_on_exit(interpreter, frame)
        finally:
            frames.pop()
    if getrefcount(frame) > _LOCAL_ONLY:
        interpreter.state(Garbage).note(bindings)
    return result


def run_on_exit(interpreter: "Interpreter", frame: Frame) -> None:
    visible = interpreter.visible
    while frame.on_exit:
        expr, *later = frame.on_exit
        frame.on_exit = tuple(later)
        interpreter.evaluate(expr, frame)
    interpreter.visible = visible


def apply_builtin(interpreter: "Interpreter", site: CallSite) -> Any:
    builtin: Builtin = site.function  # type: ignore[assignment]
    if builtin.dispatch and site.dispatch is None and (found := builtin_method(interpreter, site)):
        method, dispatch = found
        return apply_function(
            interpreter, method, site.call, site.args, site.names, site.env, dispatch
        )
    binding = builtin.binding
    outer_site = interpreter.site
    interpreter.site = site
    try:
        positional, keywords = binding.plans.get(site.names) or binding.plan(site)
        values = []
        for supply in positional:  # a comprehension would cost a call in Python 3.11
            values.append(supply(interpreter, site))  # noqa: PERF401
        if keywords:
            named = {name: supply(interpreter, site) for name, supply in keywords}
            result = builtin.python(*values, **named)
        else:
            result = builtin.python(*values)
        if type(result) is int or type(result) not in SCALAR_TYPES:
            result = unbox(result if isinstance(result, RValue) else to_value(result))
    except Exception as problem:
        error = as_r_error(problem)
        if isinstance(error, InternalError) and error is not problem and site.dispatch:
            error.hint = _MAY_BE_MALFORMED
        raise interpreter.conditions.fail(error, site.shown_call) from error.__cause__
    finally:
        interpreter.site = outer_site
    if binding.visible is not None:
        interpreter.visible = binding.visible
    return result


def as_r_error(problem: Exception) -> RError:
    """The R error that stands for a Python exception."""
    if isinstance(problem, RError):
        return problem
    if isinstance(problem, BrokenPipeError):
        raise problem
    if isinstance(problem, RecursionError):
        return RError(TOO_DEEP)
    if isinstance(problem, MemoryError):
        return RError("cannot allocate memory", hint=str(problem) or None)
    if isinstance(problem, OSError):
        where = f" '{problem.filename}'" if problem.filename else ""
        return RError(f"cannot use the file{where}: {problem.strerror or problem}")
    error = InternalError(
        f"internal error: {type(problem).__name__}: {problem}",
        hint="This is a bug in rformula, not in your code. Please report it.",
    )
    error.__cause__ = problem
    return error
