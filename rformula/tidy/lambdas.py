"""Functions from formulas such as ``~ .x + 1``, from names, and from our own R text."""

from collections.abc import Mapping
from typing import Any, TypeGuard

from rformula.syntax.parser import statements
from rformula.tidy.messages import described
from rformula.values import (
    MISSING,
    NULL,
    Call,
    Character,
    Closure,
    Context,
    Environment,
    Function,
    Pairlist,
    RError,
    RValue,
    Symbol,
)
from rformula.values.language import symbols_in

_NEED_A_CALL = frozenset({"return", "function", "...", "..1"})
_FORMULA_FORMALS = {"...": MISSING, ".x": Symbol("..1"), ".y": Symbol("..2"), ".": Symbol("..1")}


def as_function(ctx: Context, value: RValue, env: Environment) -> Function:
    """A function, its name, or a formula such as ``~ .x + 1``."""
    if isinstance(value, Function):
        return value
    if isinstance(value, Call) and value.name == "~" and len(value.args) == 1:
        own = value.attr(".Environment")
        return Closure(
            dict(_FORMULA_FORMALS), value.args[0], own if isinstance(own, Environment) else env
        )
    if isinstance(value, Character) and len(value) == 1:
        found = ctx.evaluate(Call.to("match.fun", value), env)
        if isinstance(found, Function):
            return found
    raise RError(f"Can't convert {described(value)} to a function.")


def closure_of(ctx: Context, source: str, bindings: Mapping[str, RValue]) -> RValue:
    """The function that our own R text defines, around these variables."""
    ((expr, _),) = statements(source, "<function>")
    base: Any = ctx.call("baseenv")
    return ctx.evaluate(expr, Environment(base, dict(bindings)))


def is_formula_lambda(function: RValue) -> TypeGuard[Closure]:
    return isinstance(function, Closure) and function.formals.keys() == _FORMULA_FORMALS.keys()


def definition_of(function: Closure) -> Call:
    """The code that makes the function anew, in whichever environment it runs."""
    return Call.to("function", Pairlist.named(function.formals), function.body, NULL)


def applied_to(function: Closure, column: RValue) -> RValue | None:
    """The body of a lambda of one parameter, with the column's name in place of that."""
    names = {".x", "."} if is_formula_lambda(function) else set(function.formals)
    is_single = is_formula_lambda(function) or (len(names) == 1 and "..." not in names)
    if not is_single or _NEED_A_CALL.intersection(symbols_in(function.body, functions=True)):
        return None

    def replaced(expr: RValue) -> RValue:
        if isinstance(expr, Symbol):
            return column if expr.name in names else expr
        if isinstance(expr, Call) and not (expr.name == "~" and len(expr.args) == 1):
            return Call(
                expr.function, map(replaced, expr.args), expr.names, expr.attributes, expr.position
            )
        return expr

    return replaced(function.body)
