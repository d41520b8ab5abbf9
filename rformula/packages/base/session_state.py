"""The session itself: arguments, environment variables, time, and quitting."""

import os
import time

from rformula.runtime.binding import Dots, Interpreter, r_function, unsupported_argument
from rformula.runtime.frames import Quit
from rformula.values import (
    Character,
    Closure,
    Double,
    Logical,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
)

_STARTED = time.perf_counter()


@r_function("commandArgs")
def command_args(interpreter: Interpreter, trailingOnly: bool = False) -> Character:
    args = interpreter.command_args
    if trailingOnly:
        args = args[args.index("--args") + 1 :] if "--args" in args else []
    return Character.of(args)


@r_function("interactive")
def interactive(interpreter: Interpreter) -> bool:
    return interpreter.console.is_interactive


@r_function("readline")
def readline(interpreter: Interpreter, prompt: str = "") -> str:
    """As in Rscript, the answer is empty."""
    if interpreter.console.is_interactive:
        raise UnsupportedError("rformula's readline() cannot ask at the prompt")
    interpreter.write(f"{prompt}\n")
    return ""


@r_function("quit", "q")
def quit_(
    interpreter: Interpreter, save: str = "default", status: int = 0, runLast: bool = True
) -> None:
    if save not in ("default", "no", "ask", "yes"):
        raise RError("unrecognized value of 'save'")
    if save == "yes":
        raise unsupported_argument("quit", "save", save)
    if runLast and isinstance(last := interpreter.global_env.get(".Last"), Closure):
        interpreter.call(last)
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


@r_function("Sys.getpid")
def sys_getpid(interpreter: Interpreter) -> int:
    interpreter.require_files("facts about the machine")
    return os.getpid()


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
    """How long an expression takes."""
    del gcFirst  # vectors are freed as soon as they are dropped
    before = proc_time()
    expr.force()
    return Double((proc_time().data - before.data).round(3), before.attributes)


@r_function("print.proc_time", visibility="invisible")
def print_proc_time(interpreter: Interpreter, x: Double) -> RValue:
    user, system, elapsed, child_user, child_system = x.to_list()
    shown = [user + child_user, system + child_system, elapsed]
    interpreter.call("print", Double.of(shown, ["user", "system", "elapsed"]))
    return x
