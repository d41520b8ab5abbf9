"""Help, made from our own signatures and docstrings."""

import inspect

from rformula.runtime.binding import Interpreter, r_function
from rformula.runtime.documentation import usage
from rformula.runtime.registry import find_builtin
from rformula.syntax.deparser import deparse_line
from rformula.values import Character, Promise


@r_function("?", "help", visibility="invisible")
def help_(interpreter: Interpreter, topic: Promise, package: Promise | None = None) -> None:
    """Show a function's arguments and what it does."""
    name = _text(topic) if package is None else f"{_text(package)}::{_text(topic)}"
    builtin = find_builtin(name)
    if builtin is None:
        interpreter.message(f"No documentation for ‘{name}’ in rformula")
        return
    lines = [f"{builtin.name} {{{builtin.package}}}", "", usage(builtin)]
    if description := inspect.getdoc(builtin.python):
        lines += ["", description]
    if refused := builtin.binding.refused:
        lines += ["", f"Not supported: {', '.join(refused)}"]
    # Scripts often leave a ?name in, and it must not get into their results.
    console = interpreter.console
    (console.write if console.is_interactive else console.write_error)("\n".join(lines) + "\n")


def _text(argument: Promise) -> str:
    expr = argument.expr
    return str(expr.data[0]) if isinstance(expr, Character) else deparse_line(expr)
