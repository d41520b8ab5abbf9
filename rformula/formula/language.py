"""Formulas as R code: making them, and filling in the dot."""

from collections.abc import Iterable

from rformula.syntax.deparser import deparse_line
from rformula.syntax.parser import parse, parse_expression
from rformula.values import Call, Character, Environment, RError, RValue, Symbol

DOT = Symbol(".")

# The operators that bind more loosely than each, and so need brackets when put under it.
_LOOSER = {
    "-": ("+", "-"),
    "*": ("+", "-"),
    "/": ("+", "-"),
    ":": ("+", "-", "*", "/"),
    "%in%": ("+", "-", "*", "/"),
    "^": ("+", "-", "*", "/", ":", "%in%"),
}


def make_formula(response: RValue | None, right: RValue, env: RValue | None) -> Call:
    sides = [right] if response is None else [response, right]
    attributes: dict[str, RValue] = {"class": Character.of(["formula"])}
    if env is not None:
        attributes[".Environment"] = env
    return Call(Symbol("~"), sides, None, attributes)


def response_of(formula: Call) -> RValue | None:
    return formula.args[0] if len(formula.args) == 2 else None


def plain_formula(formula: Call) -> Call:
    """The formula without the attributes of a terms object."""
    return make_formula(response_of(formula), formula.args[-1], formula.attr(".Environment"))


def as_formula(value: RValue, env: Environment) -> Call:
    """A formula from a formula, a call of ``~`` or text; ``env`` serves if it has none."""
    if isinstance(value, Character) and len(value) and None not in value.to_list():
        # Several strings are lines of text, of which only the first expression counts.
        text = "\n".join(value.to_list())
        value = parse_expression(text) if len(value) == 1 else (parse(text) or [value])[0]
        if not isinstance(value, Call):
            raise RError(f'invalid formula "{text}": not a call')
    while isinstance(value, Call) and value.name in ("(", "{") and len(value.args) == 1:
        value = value.args[0]
    if not isinstance(value, Call) or value.name != "~" or len(value.args) not in (1, 2):
        shown = f": {deparse_line(value)}" if isinstance(value, Call | Symbol) else ""
        raise RError("invalid formula", hint=f"A formula reads response ~ terms{shown}.")
    if value.inherits("formula"):
        return value
    return make_formula(response_of(value), value.args[-1], env)


def joined(operator: str, operands: Iterable[RValue]) -> RValue | None:
    """``a + b + c``; None without operands."""
    total = None
    for operand in operands:
        total = operand if total is None else Call(Symbol(operator), (total, operand))
    return total


def fill_dot(expr: RValue, filling: RValue) -> RValue:
    """Put ``filling`` wherever the dot stands, in brackets where its operator needs them."""
    if not isinstance(expr, Call):
        return filling if expr is DOT else expr
    needs_brackets = isinstance(filling, Call) and filling.name in _LOOSER.get(expr.name or "", ())
    direct = Call.to("(", filling) if needs_brackets else filling
    args = [direct if arg is DOT else fill_dot(arg, filling) for arg in expr.args]
    return Call(expr.function, args, expr.names)
