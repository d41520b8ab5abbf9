"""The session itself: options, arguments, environment variables, time, and quitting."""

import os
import time

from rformula.runtime.binding import Dots, Interpreter, r_constant, r_function, unsupported_argument
from rformula.runtime.frames import Quit
from rformula.values import (
    NULL,
    Character,
    Double,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    as_character,
    as_integer,
)
from rformula.values.text.collation import collate

_STARTED = time.perf_counter()
_WHOLE_NUMBER_OPTIONS = {"digits": (0, 22), "width": (10, 10000), "warn": (-(2**31), 2**31)}


def _checked_option(name: str, value: RValue) -> RValue:
    if name not in _WHOLE_NUMBER_OPTIONS:
        return value
    low, high = _WHOLE_NUMBER_OPTIONS[name]
    if not isinstance(value, Number) or len(value) != 1 or not low <= value.data[0] <= high:
        raise RError(f"invalid '{name}' parameter, allowed {low}...{high}")
    return as_integer(value)


@r_function("options", visibility="keep")
def options(interpreter: Interpreter, dots: Dots) -> List:
    current = interpreter.options
    requests = dots.items()
    if len(requests) == 1 and not requests[0][0] and isinstance(requests[0][1], List):
        requests = list(requests[0][1].items())
    elif not requests:
        requests = [(None, Character.of([name])) for name in collate(current)]
    previous: dict[str, RValue] = {}
    for name, value in requests:
        if name:
            previous[name] = current.get(name, NULL)
            current[name] = _checked_option(name, value)
            if value is NULL:
                del current[name]
        elif isinstance(value, Character) and len(value):
            previous[value.data[0]] = current.get(value.data[0], NULL)
        elif value is not NULL:
            raise RError("invalid argument")
    interpreter.visible = not any(name for name, _ in requests)
    return List.named(previous)


@r_function("getOption")
def get_option(interpreter: Interpreter, x: str, default: RValue = NULL) -> RValue:
    return interpreter.options.get(x, default)


@r_function("commandArgs")
def command_args(interpreter: Interpreter, trailingOnly: bool = False) -> Character:
    args = interpreter.command_args
    if trailingOnly:
        args = args[args.index("--args") + 1 :] if "--args" in args else []
    return Character.of(args)


@r_function("interactive")
def interactive(interpreter: Interpreter) -> bool:
    return interpreter.console.is_interactive


@r_function("quit", "q")
def quit_(save: str = "default", status: int = 0, runLast: bool = True) -> None:
    if save == "yes":
        raise unsupported_argument("quit", "save", save)
    raise Quit(status)


class _Variables(dict[str, str | None]):
    """The session's changes to the environment variables; the process's own stay as they are."""


@r_function("Sys.getenv")
def sys_getenv(
    interpreter: Interpreter,
    x: list[str] | None = None,
    unset: Character | None = None,
    names: Logical | None = None,
) -> Character:
    interpreter.require_files("environment variables")
    known = {**os.environ, **interpreter.state(_Variables)}
    wanted = sorted(name for name in known if known[name] is not None) if x is None else x
    fallback = unset.data[0] if unset and len(unset) else ""
    values = [fallback if known.get(name) is None else known[name] for name in wanted]
    flag = names.to_list()[0] if names and len(names) else None
    return Character.of(values, wanted if (len(wanted) > 1 if flag is None else flag) else None)


@r_function("Sys.setenv", visibility="invisible")
def sys_setenv(interpreter: Interpreter, dots: Dots) -> Logical:
    interpreter.require_files("environment variables")
    if dots.unnamed:
        raise RError("all arguments must be named")
    for name, value in dots.named.items():
        interpreter.state(_Variables)[name] = "".join(map(str, as_character(value).data))
    return Logical.of([True] * len(dots))


@r_function("Sys.unsetenv")
def sys_unsetenv(interpreter: Interpreter, x: list[str]) -> Logical:
    interpreter.require_files("environment variables")
    interpreter.state(_Variables).update(dict.fromkeys(x))
    return Logical.of([True] * len(x))


@r_function("Sys.sleep", visibility="invisible")
def sys_sleep(time_: float) -> None:
    if not time_ >= 0:
        raise RError("invalid 'time' value")
    time.sleep(time_)


@r_function("proc.time")
def proc_time() -> Double:
    used = os.times()
    elapsed = time.perf_counter() - _STARTED
    seconds = [used.user, used.system, elapsed, used.children_user, used.children_system]
    names = ["user.self", "sys.self", "elapsed", "user.child", "sys.child"]
    times = Double.of([round(value, 3) for value in seconds], names)
    return times.with_attr("class", Character.of(["proc_time"]))


@r_function("system.time")
def system_time(expr: Promise, gcFirst: bool = True) -> Double:
    """How long an expression takes. There is no garbage to collect first."""
    before = proc_time()
    expr.force()
    return Double((proc_time().data - before.data).round(3), before.attributes)


@r_function("print.proc_time", visibility="invisible")
def print_proc_time(interpreter: Interpreter, x: Double) -> RValue:
    user, system, elapsed, child_user, child_system = x.to_list()
    shown = [user + child_user, system + child_system, elapsed]
    interpreter.call("print", Double.of(shown, ["user", "system", "elapsed"]))
    return x


@r_constant("R.version.string")
def version_string() -> str:
    """The version of R whose results rformula reproduces."""
    return "R version 4.5.3 (rformula)"
