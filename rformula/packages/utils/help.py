"""Help, made from our own signatures and docstrings, and ``View``."""

import inspect
import textwrap

from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.runtime.documentation import usage
from rformula.runtime.registry import find_builtin, packages
from rformula.syntax.deparser import deparse
from rformula.values import Character, Promise, RValue
from rformula.values.frames import is_frame

_VIEWED_ROWS = 20
_LOOK_UP = (
    "package", "lib.loc", "auto", "topic", "all", "pattern", "fields", "apropos", "keyword",
    "whatis", "ignore.case", "help.db", "verbose", "rebuild", "agrep", "use_UTF8", "types",
    "update", "gui", "browser", "remote",
)  # fmt: skip


@r_function("?", "help", visibility="invisible")
def help_(
    interpreter: Interpreter, topic: Promise | None = None, package: Promise | None = None
) -> None:
    """Show a function's arguments and what it does."""
    if topic is None:
        exports = packages().get(written_name(package), {}) if package else {}
        listed = textwrap.fill(", ".join(sorted(exports)), 78)
        show_aside(
            interpreter, f"{listed or 'Give the name of a function or a built-in package.'}\n"
        )
        return
    name = (
        written_name(topic)
        if package is None
        else f"{written_name(package)}::{written_name(topic)}"
    )
    builtin = find_builtin(name)
    if builtin is None:
        interpreter.message(f"No documentation for ‘{name}’ in rformula")
        return
    lines = [f"{builtin.name} {{{builtin.package}}}", "", usage(builtin)]
    if description := inspect.getdoc(builtin.python):
        lines += ["", description]
    if refused := builtin.binding.refused:
        lines += ["", f"Not supported: {', '.join(refused)}"]
    show_aside(interpreter, "\n".join(lines) + "\n")


@r_function("View", visibility="invisible")
def view(interpreter: Interpreter, x: RValue, title: str | None = None) -> None:
    """Show the first rows, since there is no viewer."""
    with interpreter.capturing() as pieces:
        is_long = is_frame(x) or x.attr("dim") is not None
        interpreter.print_value(interpreter.call("head", x, _VIEWED_ROWS) if is_long else x)
    show_aside(interpreter, "".join([f"{title}\n" if title else "", *pieces]))


@r_function("fix", visibility="invisible")
def fix(interpreter: Interpreter, x: RValue) -> None:
    """Show the first rows. There is no editor, so the value stays as it is."""
    view(interpreter, x, "rformula has no editor; nothing was changed")


@r_function(
    "citation", "vignette", "browseVignettes", "help.search", "help.start", visibility="invisible",
    in_dots=_LOOK_UP,
)  # fmt: skip
def documents(interpreter: Interpreter, site: CallSite, dots: LazyDots) -> None:
    """Say that R's documents are not here, and let the script go on."""
    del dots  # whatever is asked for
    show_aside(interpreter, f"{site.name}(): rformula does not hold R's documents\n")


def show_aside(interpreter: Interpreter, text: str) -> None:
    """Scripts often leave a ?name or View() in, and it must not get into their results."""
    console = interpreter.console
    (console.write if console.is_interactive else console.write_error)(text)


def written_name(argument: Promise) -> str:
    expr = argument.expr
    return str(expr.data[0]) if isinstance(expr, Character) else "\n".join(deparse(expr, 500))
