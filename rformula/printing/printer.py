"""``print.default``: any value, with its nested elements and its attributes."""

from collections.abc import Mapping

from rformula.printing.arrays import array_lines
from rformula.printing.elements import format_elements
from rformula.printing.style import PrintStyle
from rformula.printing.text import lines_text
from rformula.printing.vectors import omitted_line, vector_lines
from rformula.syntax.deparser import deparse
from rformula.syntax.literals import backticked, escape
from rformula.values import (
    NULL,
    Atomic,
    Builtin,
    Call,
    Character,
    Closure,
    Context,
    Environment,
    Expression,
    Function,
    List,
    Raw,
    RError,
    RValue,
    Vector,
)
from rformula.values.attributes import get_attribute, keep_attributes
from rformula.values.environments import NamedEnvironment
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame

_NEVER_SHOWN = frozenset({"comment", "srcref", "srcfile", "wholeSrcref"})
_WITHOUT_FORMALS = frozenset({
    "$", "$<-", "&&", "(", ":", "<-", "<<-", "=", "@", "@<-", "[", "[<-", "[[", "[[<-", "break",
    "for", "function", "if", "next", "repeat", "return", "while", "{", "||", "~",
})  # fmt: skip
_LONGEST_CELL = 99
_DEEPEST = 2500


class Printer:
    """Writes as it goes, since classed elements print through their own methods.

    ``arguments`` are those that the user gave to ``print``, which these methods get too.
    """

    def __init__(self, ctx: Context, style: PrintStyle, arguments: Mapping[str, object]) -> None:
        self.ctx = ctx
        self.style = style
        self.arguments = arguments
        self.depth = 0

    def show(self, value: RValue, path: str = "") -> None:
        """``path`` leads to the value from the list being printed, as in ``$a[[2]]``."""
        if (
            isinstance(value, List)
            and not isinstance(value, Expression)
            and len(value.dim or ()) < 2
        ):
            self._show_list(value, path)
        else:
            self._write(*self._lines(value))
        self.show_attributes(value, path)

    def _write(self, *lines: str) -> None:
        self.ctx.write(lines_text(lines))

    def _lines(self, value: RValue) -> list[str]:
        if isinstance(value, Atomic):
            return (array_lines if value.dim else vector_lines)(value, self.style)
        if isinstance(value, Expression):
            return deparse(value.with_attributes(keep_attributes(value, "names")))
        if isinstance(value, List):
            cells = Character.of([self._cell_text(item) for item in value.data])
            table = cells.with_attributes(keep_attributes(value, "dim", "dimnames"))
            return array_lines(table, self.style.but(quote=False))
        if isinstance(value, Environment):
            return [environment_label(value)]
        if isinstance(value, Function):
            return self._function_lines(value)
        return deparse(value.with_attributes(None), backtick=True)

    def _cell_text(self, item: RValue) -> str:
        if not item.is_object:
            return _plain_cell_text(item, self.style)
        texts = self.ctx.call("format", item)
        if isinstance(texts, Character) and len(texts) == 1:
            return str(texts.data[0] or "NA")
        return f"{item.classes[0]},{len(item)}"

    def _function_lines(self, function: Function) -> list[str]:
        lines = deparse(function.with_attributes(None))
        if isinstance(function, Closure) and function.env is not self.ctx.global_env:
            lines.append(environment_label(function.env))
        elif isinstance(function, Builtin) and function.type_name != "closure":
            if function.name not in _WITHOUT_FORMALS:
                lines = [f"{deparse(self.ctx.call('args', function))[0]} {lines[0]}"]
        elif isinstance(function, Builtin):
            lines.append(f"<environment: namespace:{function.package}>")
        return lines

    def _show_part(self, value: RValue, path: str) -> None:
        self._write(path)
        if value.is_object:
            self.ctx.call("print", value, **self.arguments)
            return
        self.depth += 1
        check_depth(self.depth)
        self.show(value, path)
        self.depth -= 1

    def _show_list(self, items: List, path: str) -> None:
        names, most = items.names, self.style.max_entries
        if not len(items):
            self._write("list()" if names is None else "named list()")
        count = len(items) if len(items) <= most + 1 else most
        for place in range(count):
            name = names[place] if names else ""
            step = (
                "$<NA>" if name is None else f"${backticked(name)}" if name else f"[[{place + 1}]]"
            )
            self._show_part(items.element(place), path + step)
            self._write("")
        if count < len(items):
            self._write(*[""] * (not count), omitted_line(f"{len(items) - count} entries"))

    def show_attributes(self, value: RValue, path: str = "") -> None:
        if not value.attributes:
            return
        hidden = {*_NEVER_SHOWN, *(("dim", "dimnames") if value.attr("dim") else ())}
        if len(value.attr("dim") or ()) < 2 and "dimnames" not in value.attributes:
            hidden.add("names")
        hidden |= (
            {"levels", "class"} if is_factor(value) else {"row.names"} if is_frame(value) else set()
        )
        path = path if path.endswith(")") else ""
        for name in value.attributes:
            if name not in hidden:
                self._show_part(get_attribute(value, name), f'{path}attr(,"{escape(name)}")')


def check_depth(depth: int) -> None:
    """Each line repeats its path, so the text grows with the square of the depth."""
    if depth > _DEEPEST:
        raise RError(f"lists nested more than {_DEEPEST} deep cannot be shown")


def environment_label(env: Environment) -> str:
    if isinstance(env, NamedEnvironment):
        name = "base" if env.name == "package:base" else env.name
        return f"<environment: {name}>"
    return f"<environment: {id(env):#014x}>"


def _plain_cell_text(item: RValue, style: PrintStyle) -> str:
    """How an element of a list shows in a matrix: itself if it is a scalar, else its kind."""
    if item is NULL:
        return "NULL"
    if isinstance(item, Call):
        return "expression"
    if not isinstance(item, Vector):
        return "?"
    if len(item) != 1 or isinstance(item, List | Raw):
        return f"{'numeric' if item.type_name == 'double' else item.type_name},{len(item)}"
    if not isinstance(item, Character):
        return format_elements(item, style)[0]
    text = "NA" if item.data[0] is None else item.data[0]
    shown = f'"{text[:_LONGEST_CELL]}"'
    return shown if len(text) <= _LONGEST_CELL else shown + " [truncated]"
