"""What each rule of the grammar builds. R's tree is made of R values: calls, symbols, constants."""

from contextvars import ContextVar
from typing import Any

from lark import Token, Transformer

from rformula.syntax import precedence
from rformula.syntax.literals import CONSTANTS, read_number, read_quoted
from rformula.values import MISSING, NULL, Call, Character, Pairlist, RValue, Symbol
from rformula.values.errors import Position, RSyntaxError, Source
from rformula.values.language import Argument, symbols_in
from rformula.values.operators.comparison import COMPARISONS

PLACEHOLDER = Symbol("_")
_EXTRACTORS = ("$", "[", "[[", "@")
_NOT_PIPED_INTO = frozenset({
    "function", "if", "for", "while", "repeat", "break", "next", "return", "(", "{", "+", "-", "*",
    "/", "^", ":", "~", "?", "!", "=", "<-", "<<-", "<", ">", "<=", ">=", "==", "!=", "&", "&&",
    "|", "||", "::", ":::", *_EXTRACTORS,
})  # fmt: skip

current_source: ContextVar[Source] = ContextVar("current_source")


def position_of(token: Token) -> Position:
    return Position(current_source.get(), token.line or 1, token.column or 1)


def _call(name: str, token: Token, *args: RValue) -> Call:
    return Call(Symbol(name), args, position=position_of(token))


def _quoted(token: Token) -> str:
    try:
        return read_quoted(token.value)
    except ValueError as problem:
        raise RSyntaxError(str(problem), position=position_of(token)) from None


def _text_of(name: Any) -> str:
    if isinstance(name, Character):
        return str(name.data[0])
    return "NULL" if name is NULL else str(name.name)


def _ends_in_comparison(expr: RValue) -> bool:
    """Comparisons do not chain, which the grammar cannot see behind a prefix: ``!a < b < c``."""
    is_behind_prefix = False
    while isinstance(expr, Call) and expr.args and precedence.rank(expr) is not None:
        if is_behind_prefix and expr.name in COMPARISONS:
            return True
        is_behind_prefix |= not precedence.is_infix(expr)
        expr = expr.args[1 if expr.name == "function" and len(expr) > 2 else -1]
    return False


class TreeBuilder(Transformer[Token, Any]):
    def start(self, parts: list[Any]) -> Any:
        return parts[0]

    def name(self, parts: list[Token]) -> Symbol:
        (token,) = parts
        name = _quoted(token) if token.type == "BACKTICKED" else token.value
        if not name:
            raise RSyntaxError(
                "attempt to use zero-length variable name", position=position_of(token)
            )
        return Symbol(name)

    def string(self, parts: list[Token]) -> Character:
        return Character.of([_quoted(parts[0])])

    def number(self, parts: list[Token]) -> RValue:
        return read_number(parts[0].value)

    def reserved(self, parts: list[Token]) -> RValue:
        return CONSTANTS[parts[0].value]

    def null(self, parts: list[Token]) -> RValue:
        return NULL

    def unary(self, parts: list[Any]) -> Call:
        return _call(parts[0].value, *parts)

    def binary(self, parts: list[Any]) -> Call:
        left, operator, right = parts
        if operator.type == "COMPARE" and _ends_in_comparison(left):
            raise RSyntaxError(f"unexpected '{operator}'", position=position_of(operator))
        return _call("^" if operator == "**" else operator.value, operator, left, right)

    def assign_rightwards(self, parts: list[Any]) -> Call:
        value, operator, target = parts
        return _call("<-" if operator == "->" else "<<-", operator, target, value)

    def keyword(self, parts: list[Any]) -> Call:
        return _call(parts[0].value, parts[0], *[x for x in parts if isinstance(x, RValue)])

    def statement(self, parts: list[RValue]) -> RValue | None:
        return parts[0] if parts else None

    def block(self, parts: list[Any]) -> Call:
        return _call("{", parts[0], *[x for x in parts[1:] if x is not None])

    def argument(self, parts: list[RValue]) -> Argument:
        return Argument(None, parts[0] if parts else MISSING)

    def named_argument(self, parts: list[Any]) -> Argument:
        return Argument(_text_of(parts[0]), parts[2] if len(parts) == 3 else MISSING)

    formal = named_argument

    def arguments(self, parts: list[Argument]) -> list[Argument]:
        return parts

    formals = arguments

    def call(self, parts: list[Any]) -> Call:
        function, bracket, arguments = parts
        if arguments == [(None, MISSING)]:
            arguments = []
        if isinstance(function, Character) and function.data[0]:
            function = Symbol(function.data[0])
        names, values = [a.name for a in arguments], [a.value for a in arguments]
        return Call(function, values, names, position=position_of(bracket))

    def index(self, parts: list[Any]) -> Call:
        target, bracket, arguments = parts
        return self.call([Symbol(bracket.value), bracket, [Argument(None, target), *arguments]])

    def function(self, parts: list[Any]) -> Call:
        keyword, _, formals, body = parts
        defaults: dict[str, RValue] = {}
        for name, default in formals:
            if name in defaults:
                raise RSyntaxError(
                    f"repeated formal argument '{name}'", position=position_of(keyword)
                )
            defaults[name] = default
        return _call(
            "function", keyword, Pairlist.named(defaults) if defaults else NULL, body, NULL
        )

    def pipe(self, parts: list[Any]) -> Call:
        value, operator, target = parts
        try:
            return _piped(value, target)
        except ValueError as problem:
            raise RSyntaxError(str(problem), position=position_of(operator)) from None


def _piped(value: RValue, target: RValue) -> Call:
    """``value |> target``, which R rewrites while parsing."""
    if not isinstance(target, Call):
        raise ValueError("The pipe operator requires a function call as RHS")
    uses = sum(name == "_" for name in symbols_in(target, functions=True))
    if uses > 1:
        raise ValueError("pipe placeholder may only appear once")
    args, names = list(target.args), list(target.names)
    if target.name in _EXTRACTORS and uses and "_" in symbols_in(args[0]):
        args[0] = value if args[0] is PLACEHOLDER else _piped(value, args[0])
    elif uses:
        if PLACEHOLDER not in args:
            raise ValueError("invalid use of pipe placeholder")
        if names[args.index(PLACEHOLDER)] is None:
            raise ValueError("pipe placeholder can only be used as a named argument")
        args[args.index(PLACEHOLDER)] = value
    elif target.name in _NOT_PIPED_INTO:
        raise ValueError(f"function '{target.name}' not supported in RHS call of a pipe")
    else:
        args, names = [value, *args], [None, *names]
    return Call(target.function, args, names, position=target.position)
