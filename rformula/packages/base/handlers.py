"""Catching and muffling conditions: tryCatch, try, calling handlers and restarts."""

import functools
from collections.abc import Callable

from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.conditions import (
    Handler,
    Restart,
    condition_call,
    condition_message,
    error_text,
)
from rformula.runtime.frames import Unwind
from rformula.values import (
    NULL,
    Call,
    Character,
    Function,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
)

Handlers = list[tuple[str, RValue]]
"""A class of conditions with its function; a class may come twice."""

_INSIDE_TRY_CATCH = Call.to(
    "doTryCatch", Call.to("return", Symbol("expr")), *map(Symbol, ("name", "parentenv", "handler"))
)


def _force(interpreter: Interpreter, expr: Promise | None) -> RValue:
    """Evaluate the guarded code, whose conditions name the call that they would name in R."""
    site = interpreter.site
    call = _INSIDE_TRY_CATCH if site.name == "tryCatch" else site.call
    interpreter.stand_ins.append((len(interpreter.frames), call))
    interpreter.visible = True
    try:
        return expr.force() if expr else NULL
    finally:
        interpreter.stand_ins.pop()


def _by_class(handlers: Dots) -> Handlers:
    if handlers.unnamed:
        raise RError("condition handlers must be specified with a condition class")
    return [(name or "", handler) for name, handler in handlers.items()]


def _call_handler(interpreter: Interpreter, handler: RValue, condition: RValue) -> RValue:
    call = Call(Call.to("[[", Symbol("value"), Integer.of([3])), [Symbol("cond")])
    return interpreter.apply(handler, call, [condition], (None,), interpreter.site.env)


def _exit_to(target: object, handler: RValue) -> Callable[[RValue], None]:
    def action(condition: RValue) -> None:
        raise Unwind(target, (handler, condition))

    return action


def _catching(
    interpreter: Interpreter, expr: Promise | None, handlers: Handlers
) -> RValue | tuple[RValue, RValue]:
    """The value, or the handler and the condition that it caught."""
    target = object()
    exits = [Handler(name, _exit_to(target, handler)) for name, handler in handlers]
    try:
        with interpreter.conditions.handling(exits):
            return _force(interpreter, expr)
    except Unwind as jump:
        if jump.target is not target:
            raise
        return jump.values[0], jump.values[1]


@r_function("tryCatch", visibility="keep")
def try_catch(
    interpreter: Interpreter,
    expr: Promise | None = None,
    *,
    dots: Dots,
    finally_: Promise | None = None,
) -> RValue:
    try:
        # As in R, a handler runs inside the ones listed after it, which can catch what it signals.
        return _try_handlers(interpreter, expr, _by_class(dots))
    finally:
        visible = interpreter.visible
        _force(interpreter, finally_)
        interpreter.visible = visible


def _try_handlers(interpreter: Interpreter, expr: Promise | None, handlers: Handlers) -> RValue:
    outcome = _catching(interpreter, expr, handlers)
    if isinstance(outcome, RValue):
        return outcome
    handler, condition = outcome
    place = next(place for place, (name, _) in enumerate(handlers) if condition.inherits(name))
    handled = Promise(
        NULL, interpreter.site.env, lambda _: _call_handler(interpreter, handler, condition)
    )
    return _try_handlers(interpreter, handled, handlers[place + 1 :])


@r_function("try", visibility="keep")
def try_(
    interpreter: Interpreter, expr: Promise, silent: bool = False, outFile: RValue | None = None
) -> RValue:
    outcome = _catching(interpreter, expr, [("error", NULL)])
    if isinstance(outcome, RValue):
        return outcome
    condition = outcome[1]
    error = RError(condition_message(condition), call=condition_call(condition))
    text = error_text(error).replace("Error:", "Error :", error.call is NULL) + "\n"
    interpreter.state(_LastError).text = text
    if not silent and outFile is not None:
        interpreter.call("cat", text, file=outFile)
    elif not silent:
        interpreter.console.write_error(text)
    interpreter.visible = False
    attributes = {"class": Character.of(["try-error"]), "condition": condition}
    return Character.of([text]).with_attributes(attributes)


class _LastError:
    text = ""


@r_function("geterrmessage")
def geterrmessage(interpreter: Interpreter) -> str:
    return interpreter.state(_LastError).text


@r_function("withCallingHandlers", visibility="keep")
def with_calling_handlers(interpreter: Interpreter, expr: Promise, dots: Dots) -> RValue:
    handlers = [
        Handler(name, functools.partial(_call_handler, interpreter, handler))
        for name, handler in _by_class(dots)
    ]
    with interpreter.conditions.handling(handlers):
        return _force(interpreter, expr)


@r_function(
    "suppressWarnings", "suppressMessages", "suppressPackageStartupMessages", visibility="keep"
)
def suppress(
    interpreter: Interpreter, site: CallSite, expr: Promise, classes: list[str] | None = None
) -> RValue:
    kind, restart = {
        "suppressWarnings": ("warning", "muffleWarning"),
        "suppressMessages": ("message", "muffleMessage"),
    }.get(site.name, ("packageStartupMessage", "muffleMessage"))

    def muffle(condition: RValue) -> None:
        is_chosen = any(map(condition.inherits, [kind] if classes is None else classes))
        if is_chosen and any(known.name == restart for known in interpreter.conditions.restarts):
            interpreter.conditions.invoke_restart(restart)

    with interpreter.conditions.handling([Handler(kind, muffle)]):
        return _force(interpreter, expr)


@r_function("withRestarts", visibility="keep")
def with_restarts(interpreter: Interpreter, expr: Promise, dots: Dots) -> RValue:
    stack = interpreter.conditions.restarts
    depth = len(stack)
    if not all(name and isinstance(f, Function) for name, f in dots.items()):
        raise UnsupportedError("rformula's withRestarts() takes only named functions as restarts")
    restarts = [Restart(name, f) for name, f in dots.named.items() if isinstance(f, Function)]
    stack += restarts
    try:
        return _force(interpreter, expr)
    except Unwind as jump:
        taken = next((restart for restart in restarts if restart is jump.target), None)
        if taken is None or taken.function is None:
            raise
        function, (values,) = taken.function, jump.values
    finally:
        del stack[depth:]
    return interpreter.call("do.call", function, values, quote=True)


@r_function("invokeRestart", "tryInvokeRestart")
def invoke_restart(interpreter: Interpreter, site: CallSite, r: str, dots: Dots) -> None:
    exists = any(restart.name == r for restart in interpreter.conditions.restarts)
    if exists or site.name == "invokeRestart":
        interpreter.conditions.invoke_restart(
            r, List.of(dots.values, [name or "" for name in dots.names])
        )
