"""Signalling and handling errors, warnings and messages."""

import functools
from collections.abc import Callable

from rformula.runtime.binding import CallSite, Dots, Interpreter, no_method, r_function
from rformula.runtime.conditions import (
    Handler,
    Restart,
    condition_call,
    condition_message,
    error_text,
    make_condition,
)
from rformula.runtime.frames import Unwind
from rformula.syntax.deparser import deparse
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
    as_character,
)

_INSIDE_TRY_CATCH = Call.to(
    "doTryCatch", Call.to("return", Symbol("expr")), *map(Symbol, ("name", "parentenv", "handler"))
)
_SIMPLE_CLASSES = {
    "simpleError": ["simpleError", "error"],
    "simpleWarning": ["simpleWarning", "warning"],
    "simpleMessage": ["simpleMessage", "message"],
    "simpleCondition": ["simpleCondition"],
}


def _condition(
    interpreter: Interpreter, dots: Dots, call: RValue, kind: str, end: str = ""
) -> RValue:
    """The condition object that was given, or one made from the pieces of a message."""
    if len(dots) == 1 and dots.values[0].inherits("condition"):
        return dots.values[0]
    pieces = (as_character(interpreter.call("as.character", piece)).data for piece in dots)
    text = "".join("NA" if word is None else word for piece in pieces for word in piece)
    return make_condition(text + end, call, *_SIMPLE_CLASSES[kind])


@r_function("stop", rename={"with_call": "call."})
def stop(
    interpreter: Interpreter,
    dots: Dots,
    with_call: bool = True,
    domain: RValue = NULL,
) -> None:
    """Signal an error. `domain` chooses a translation, and there are none."""
    call = interpreter.current_call() if with_call else NULL
    condition = _condition(interpreter, dots, call, "simpleError")
    error = RError(condition_message(condition), call=condition_call(condition))
    error.condition = condition
    raise error


@r_function(
    "warning", visibility="invisible", rename={"with_call": "call.", "immediate": "immediate."}
)
def warning(
    interpreter: Interpreter,
    dots: Dots,
    with_call: bool = True,
    immediate: bool = False,
    domain: RValue = NULL,
) -> str:
    call = interpreter.current_call() if with_call else NULL
    condition = _condition(interpreter, dots, call, "simpleWarning")
    interpreter.conditions.warn(condition)
    if immediate:
        interpreter.flush_warnings()
    return condition_message(condition)


@r_function("message", "packageStartupMessage", visibility="invisible")
def message(
    interpreter: Interpreter,
    site: CallSite,
    dots: Dots,
    domain: RValue = NULL,
    appendLF: bool = True,
) -> None:
    condition = _condition(interpreter, dots, site.call, "simpleMessage", "\n" * appendLF)
    if site.name == "packageStartupMessage":
        condition = condition.with_attr("class", Character.of([site.name, *condition.classes]))
    interpreter.conditions.inform(condition)


@r_function("signalCondition")
def signal_condition(interpreter: Interpreter, cond: RValue, call: RValue = NULL) -> None:
    interpreter.conditions.signal(cond)


@r_function("simpleError", "simpleWarning", "simpleMessage", "simpleCondition")
def simple_condition(site: CallSite, message: str, call: RValue = NULL) -> RValue:
    return make_condition(message, call, *_SIMPLE_CLASSES[site.name])


@r_function("errorCondition", "warningCondition")
def classed_condition(
    site: CallSite, message: str, dots: Dots, class_: list[str] | None = None, call: RValue = NULL
) -> RValue:
    fields = {"message": Character.of([message]), **dots.named, "call": call}
    return List.named(fields, [*(class_ or ()), site.name.removesuffix("Condition"), "condition"])


@r_function("conditionMessage", "conditionCall", generic=True)
def condition_field(site: CallSite, c: RValue) -> RValue:
    if not c.inherits("condition") or not isinstance(c, List):
        raise no_method(site.name, c)
    return c.get("message" if site.name.startswith("conditionMessage") else "call") or NULL


def _described(condition: RValue, label: str) -> str:
    call = condition_call(condition)
    where = "" if call is NULL else f" in {deparse(call)[0]}"
    return f"{label}{where}: {condition_message(condition)}"


@r_function("print.condition", visibility="invisible")
def print_condition(interpreter: Interpreter, x: RValue) -> RValue:
    interpreter.write(f"<{_described(x, x.classes[0])}>\n")
    return x


@r_function("as.character.condition")
def condition_as_character(x: RValue) -> str:
    return _described(x, "Error" if x.inherits("error") else x.classes[0]) + "\n"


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


def _call_handler(interpreter: Interpreter, handler: RValue, condition: RValue) -> RValue:
    call = Call(Call.to("[[", Symbol("value"), Integer.of([3])), [Symbol("cond")])
    return interpreter.apply(handler, call, [condition], (None,), interpreter.site.env)


def _exit_to(target: object, handler: RValue) -> Callable[[RValue], None]:
    def action(condition: RValue) -> None:
        raise Unwind(target, (handler, condition))

    return action


def _catching(
    interpreter: Interpreter, expr: Promise | None, handlers: dict[str, RValue]
) -> RValue | tuple[RValue, RValue]:
    """The value, or the handler and the condition that it caught."""
    target = object()
    exits = [Handler(name, _exit_to(target, handler)) for name, handler in handlers.items()]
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
        return _try_handlers(interpreter, expr, dots.named)
    finally:
        visible = interpreter.visible
        _force(interpreter, finally_)
        interpreter.visible = visible


def _try_handlers(
    interpreter: Interpreter, expr: Promise | None, handlers: dict[str, RValue]
) -> RValue:
    outcome = _catching(interpreter, expr, handlers)
    if isinstance(outcome, RValue):
        return outcome
    handler, condition = outcome
    names = list(handlers)
    place = next(place for place, name in enumerate(names) if condition.inherits(name))
    handled = Promise(
        NULL, interpreter.site.env, lambda _: _call_handler(interpreter, handler, condition)
    )
    later = {name: handlers[name] for name in names[place + 1 :]}
    return _try_handlers(interpreter, handled, later)


@r_function("try", visibility="keep")
def try_(
    interpreter: Interpreter, expr: Promise, silent: bool = False, outFile: RValue | None = None
) -> RValue:
    outcome = _catching(interpreter, expr, {"error": NULL})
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
        for name, handler in dots.named.items()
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
        is_chosen = any(map(condition.inherits, classes or [kind]))
        if is_chosen and any(known.name == restart for known in interpreter.conditions.restarts):
            interpreter.conditions.invoke_restart(restart)

    with interpreter.conditions.handling([Handler(kind, muffle)]):
        return _force(interpreter, expr)


@r_function("withRestarts", visibility="keep")
def with_restarts(interpreter: Interpreter, expr: Promise, dots: Dots) -> RValue:
    stack = interpreter.conditions.restarts
    depth = len(stack)
    restarts = [Restart(name, f) for name, f in dots.named.items() if isinstance(f, Function)]
    stack += restarts
    try:
        return _force(interpreter, expr)
    except Unwind as jump:
        taken = next((restart for restart in restarts if restart is jump.target), None)
        if taken is None or taken.function is None:
            raise
        function, values = taken.function, jump.values
    finally:
        del stack[depth:]
    return interpreter.call(function, *values)


@r_function("invokeRestart", "tryInvokeRestart")
def invoke_restart(interpreter: Interpreter, site: CallSite, r: str, dots: Dots) -> None:
    exists = any(restart.name == r for restart in interpreter.conditions.restarts)
    if exists or site.name == "invokeRestart":
        interpreter.conditions.invoke_restart(r, *dots.values)


@r_function("warnings", visibility="invisible")
def warnings(interpreter: Interpreter) -> None:
    """Show any warnings that have not been shown yet."""
    interpreter.flush_warnings()
