"""Trees and values to R text, with R's spacing and line breaks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from rformula.syntax import precedence
from rformula.syntax.lines import LineWriter
from rformula.syntax.literals import backticked, escape, is_syntactic
from rformula.syntax.vector_text import constant_texts, range_text
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Builtin,
    Call,
    Character,
    Closure,
    Double,
    List,
    Raw,
    RValue,
    Symbol,
)
from rformula.values.attributes import drop_attributes

_UNSPACED = frozenset({"/", "^", ":", "%%", "%/%", "$", "@", "::", ":::"})
_NEVER_WRAPPED = frozenset({"<-", "<<-", "="})


@dataclass(frozen=True)
class DeparseOptions:
    """R's ``control``. The default is that of ``deparse``; SIMPLE is that of ``as.character``."""

    keep_integer: bool = True
    keep_na: bool = True
    show_attributes: bool = True
    show_names: bool = True
    digits: int = 15
    backticks: bool = True
    """Without them an odd symbol is left bare, and an odd name is put in double quotes."""


DEFAULT = DeparseOptions()
SIMPLE = DeparseOptions(keep_integer=False, keep_na=False, show_attributes=False)


def deparse(
    value: RValue, cutoff: int = 60, options: DeparseOptions = DEFAULT, *, backtick: bool = False
) -> list[str]:
    """The lines of R's ``deparse``. A bare symbol gets backticks only if asked."""
    if isinstance(value, Symbol) and not backtick:
        return [value.name]
    deparser = _Deparser(cutoff, options)
    deparser.value(value)
    return [*deparser.lines, deparser.line]


def deparse_line(
    value: RValue, options: DeparseOptions = DEFAULT, *, backtick: bool = False
) -> str:
    """The text on one line, for labels and messages."""
    return " ".join(deparse(value, 10**9, options, backtick=backtick))


def _is_block(value: RValue) -> bool:
    return isinstance(value, Call) and value.name == "{"


class _Deparser(LineWriter):
    def __init__(self, cutoff: int, options: DeparseOptions) -> None:
        super().__init__(cutoff)
        self.options = options
        self.open_blocks = 0

    def value(self, value: RValue) -> None:
        if isinstance(value, Symbol):
            self.write(backticked(value.name) if self.options.backticks else value.name)
            return
        attributes = self._shown_attributes(value)
        if attributes:
            self.write("structure(")
        if isinstance(value, Call):
            self.call(value)
        elif isinstance(value, Atomic):
            self.atomic(value, named="names" not in attributes)
        elif isinstance(value, List):
            self.write(f"{value.type_name}(")
            named = "names" not in attributes and self.options.show_names
            items = value.items() if named else [("", item) for item in value.data]
            self.arguments(items, wrap_first=True)
            self.write(")")
        elif isinstance(value, Closure):
            self.closure(value)
        elif isinstance(value, Builtin) and value.type_name != "closure":
            self.write(f'.Primitive("{value.name}")')
        elif isinstance(value, Builtin):
            self.write(f"{value.package}::{backticked(value.name)}")
        else:
            self.write("NULL" if value is NULL else f"<{value.type_name}>")
        for name, attribute in attributes.items():
            bare = is_syntactic(name)
            self.write(", " + (name if bare else escape(name, '"')) + " = ")
            self.value(attribute)
        if attributes:
            self.write(")")

    def label(self, name: str) -> str:
        return (
            backticked(name) if self.options.backticks or is_syntactic(name) else escape(name, '"')
        )

    def _shown_attributes(self, value: RValue) -> dict[str, RValue]:
        is_formula = isinstance(value, Call) and value.name == "~"
        if not self.options.show_attributes or is_formula or value.type_name == "environment":
            return {}
        names: Any = value.attr("names")
        inline = names is not None and None not in names.data and any(names.data)
        inline = inline and self.options.show_names
        return (drop_attributes(value, "names") if inline else value.attributes) or {}

    def atomic(self, vector: Atomic, *, named: bool) -> None:
        options = self.options
        names = vector.names if named and options.show_names else None
        names = names if names and any(names) and None not in names else None
        if not len(vector):
            self.write(f"{'numeric' if isinstance(vector, Double) else vector.type_name}(0)")
            return
        if not (names and vector.attr("names")) and (text := range_text(vector)):
            self.write(text)
            return
        texts = constant_texts(
            vector,
            keep_integer=options.keep_integer,
            keep_na=options.keep_na,
            digits=options.digits,
        )
        wrappers = ["as.raw("] * isinstance(vector, Raw) + ["c("] * (len(texts) > 1 or bool(names))
        self.write("".join(wrappers))
        for place, text in enumerate(texts):
            self.write(f"{self.label(names[place])} = {text}" if names and names[place] else text)
            if place < len(texts) - 1:
                self.write(", ")
            if len(texts) > 1 and self.is_full:
                self.newline()
        self.write(")" * len(wrappers))

    def arguments(
        self,
        arguments: Iterable[tuple[str | None, RValue]],
        *,
        formals: bool = False,
        wrap_first: bool = False,
    ) -> None:
        base_indent = self.indent
        for place, (name, value) in enumerate(arguments):
            if place:
                self.write(", ")
            if place or wrap_first:
                self.wrap(base_indent)
            if name:
                self.write(self.label(name) + ("" if formals and value is MISSING else " = "))
            parenthesised = isinstance(value, Call) and value.name == "=" and len(value.args) == 2
            self.enclosed(value, parenthesised)
        self.indent = base_indent

    def enclosed(self, value: RValue, parenthesised: bool) -> None:
        self.write("(" * parenthesised)
        self.value(value)
        self.write(")" * parenthesised)

    def operand(self, value: RValue, outer: int, operator: str, *, on_left: bool) -> None:
        self.enclosed(value, precedence.needs_parentheses(value, outer, operator, on_left=on_left))

    def closure(self, closure: Closure) -> None:
        self.write("function (")
        self.arguments(closure.formals.items(), formals=True)
        self.write(") ")
        self.newline()
        self.value(closure.body)

    def call(self, call: Call) -> None:
        name, count = call.name or "", len(call.args)
        form = _FORMS.get((name, count)) or _FORMS.get((name, None))
        if form and (count or name in ("{", "break", "next")):
            form(self, call)
        elif precedence.is_infix(call) and (name not in "$@" or _is_member(call.args[1])):
            self.infix(name, precedence.rank(call) or 0, *call.args)
        elif precedence.is_prefix(call):
            self.write(name)
            self.operand(call.args[0], precedence.rank(call) or 0, name, on_left=False)
        else:
            is_nested = isinstance(call.function, Call) and call.function.name is None
            if is_nested or isinstance(call.function, Closure):
                self.enclosed(call.function, True)
            else:
                self.operand(call.function, precedence.POSTFIX_RANK, "$", on_left=True)
            self.write("(")
            self.arguments(call.arguments())
            self.write(")")

    def infix(self, operator: str, rank: int, left: RValue, right: RValue) -> None:
        self.operand(left, rank, operator, on_left=True)
        base_indent = self.indent
        if operator in _UNSPACED:
            self.write(operator)
        else:
            self.write(f" {operator} ")
            if operator not in _NEVER_WRAPPED:
                self.wrap(base_indent)
        self.operand(right, rank, operator, on_left=False)
        self.indent = base_indent

    def index(self, call: Call) -> None:
        bracket = call.name or ""
        self.operand(call.args[0], precedence.POSTFIX_RANK, bracket, on_left=True)
        self.write(bracket)
        self.arguments(list(call.arguments())[1:])
        self.write("]" * len(bracket))

    def block(self, call: Call) -> None:
        self.write("{")
        self.newline()
        self.open_blocks += 1
        with self.indented():
            for statement in call.args:
                self.value(statement)
                self.newline()
        self.open_blocks -= 1
        self.write("}")

    def conditional(self, call: Call) -> None:
        condition, consequent, *alternative = call.args
        self.template("if (", condition, ") ")
        on_own_line = self.open_blocks > 0 and not _is_block(consequent)
        if on_own_line:
            self.newline()
        with self.indented(on_own_line):
            self.value(consequent)
        if alternative:
            if self.open_blocks:
                self.newline()
            self.template("else " if self.open_blocks else " else ", alternative[0])

    def function(self, call: Call) -> None:
        formals = call.args[0]
        self.write("function(")
        self.arguments(formals.items() if isinstance(formals, List) else [], formals=True)
        self.template(") ", call.args[1])

    def template(self, *parts: str | RValue) -> None:
        for part in parts:
            if isinstance(part, str):
                self.write(part)
            else:
                self.value(part)


def _is_member(value: RValue) -> bool:
    is_string = isinstance(value, Character) and len(value) == 1
    return is_string or isinstance(value, Symbol) or (isinstance(value, Call) and value.name == "(")


_FORMS: dict[tuple[str, int | None], Callable[[_Deparser, Call], None]] = {
    ("{", None): _Deparser.block,
    ("[", None): _Deparser.index,
    ("[[", None): _Deparser.index,
    ("if", 2): _Deparser.conditional,
    ("if", 3): _Deparser.conditional,
    ("function", 2): _Deparser.function,
    ("function", 3): _Deparser.function,
    ("(", 1): lambda out, call: out.enclosed(call.args[0], True),
    ("for", 3): lambda out, call: out.template(
        "for (", call.args[0], " in ", call.args[1], ") ", call.args[2]
    ),
    ("while", 2): lambda out, call: out.template("while (", call.args[0], ") ", call.args[1]),
    ("repeat", 1): lambda out, call: out.template("repeat ", call.args[0]),
    ("break", 0): lambda out, call: out.write("break"),
    ("next", 0): lambda out, call: out.write("next"),
}
