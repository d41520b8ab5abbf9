"""Making and signalling errors, warnings and messages."""

from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    LazyDots,
    Unread,
    no_method,
    r_function,
)
from rformula.runtime.conditions import (
    Notice,
    condition_call,
    condition_message,
    make_condition,
)
from rformula.runtime.console import warnings_text
from rformula.syntax.deparser import deparse, deparse_line
from rformula.values import (
    NULL,
    Character,
    Context,
    List,
    RError,
    RValue,
    as_character,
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
    """Signal an error."""
    del domain  # it chooses a translation, and there are none
    call = interpreter.current_call() if with_call else NULL
    condition = _condition(interpreter, dots, call, "simpleError")
    error = RError(condition_message(condition), call=condition_call(condition))
    error.condition = condition
    raise error


@r_function(
    "warning",
    visibility="invisible",
    rename={"with_call": "call.", "immediate": "immediate."},
    lacks=("noBreaks.",),
)
def warning(
    interpreter: Interpreter,
    dots: Dots,
    with_call: bool = True,
    immediate: bool = False,
    domain: RValue = NULL,
) -> str:
    del domain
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
    del domain
    condition = _condition(interpreter, dots, site.call, "simpleMessage", "\n" * appendLF)
    if site.name == "packageStartupMessage":
        condition = condition.with_attr("class", Character.of([site.name, *condition.classes]))
    interpreter.conditions.inform(condition)


@r_function("signalCondition")
def signal_condition(interpreter: Interpreter, cond: RValue, call: RValue = NULL) -> None:
    del call  # handlers see only the condition
    interpreter.conditions.signal(cond)


@r_function("simpleError", "simpleWarning", "simpleMessage", "simpleCondition")
def simple_condition(site: CallSite, message: Character, call: RValue = NULL) -> RValue:
    fields = {"message": message.bare(), "call": call}
    return List.named(fields, [*_SIMPLE_CLASSES[site.name], "condition"])


@r_function("errorCondition", "warningCondition")
def classed_condition(
    site: CallSite,
    message: Character,
    dots: Dots,
    class_: list[str] | None = None,
    call: RValue = NULL,
) -> RValue:
    names = ["message", "call", *(name or "" for name in dots.names)]
    classes = [*(class_ or ()), site.name.removesuffix("Condition"), "condition"]
    fields = List.of([message.bare(), call, *dots], names)
    return fields.with_attr("class", Character.of(classes))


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


@r_function("chkDots", visibility="invisible", lacks=("which.call", "allowed"))
def check_dots(interpreter: Interpreter, dots: LazyDots) -> None:
    """Warn of arguments that the calling function has no use for."""
    if len(dots):
        disregard(interpreter, deparse_line(interpreter.current_call()), dots)


def disregard(ctx: Context, call: str, dots: Dots | LazyDots) -> None:
    """R's warning that the function in this call was handed arguments that it has no use for."""
    if len(dots):
        names = ", ".join(f"\u2018{name or ''}\u2019" for name in dots.names)
        plural = "s" * (len(dots) > 1)
        ctx.warn(f"In {call} :\n extra argument{plural} {names} will be disregarded", NULL)


@r_function("traceback", visibility="invisible")
def traceback(interpreter: Interpreter) -> None:
    """No calls are kept, as none are in Rscript, where an error ends the run."""
    interpreter.write("No traceback available \n")


@r_function("warnings")
def warnings(interpreter: Interpreter, dots: Unread) -> List:
    """The calls of the last warnings, named by their messages."""
    notices = interpreter.conditions.last_warnings
    calls = List.of([notice.call for notice in notices], [notice.message for notice in notices])
    return calls.with_attr("class", Character.of(["warnings"]))


@r_function("print.warnings", visibility="invisible")
def print_warnings(interpreter: Interpreter, x: List) -> List:
    if notices := [Notice(message, call, None) for message, call in x.items()]:
        interpreter.console.write_error(warnings_text(notices, len(notices)))
    return x
