"""Functions from formulas such as ``~ .x + 1``, from names, and from our own R text."""

from collections.abc import Mapping
from typing import Any

from rformula.syntax.parser import statements
from rformula.tidy.messages import described
from rformula.values import (
    MISSING,
    Call,
    Character,
    Closure,
    Context,
    Environment,
    Function,
    RError,
    RValue,
    Symbol,
)


def as_function(ctx: Context, value: RValue, env: Environment) -> Function:
    """A function, its name, or a formula such as ``~ .x + 1``."""
    if isinstance(value, Function):
        return value
    if isinstance(value, Call) and value.name == "~" and len(value.args) == 1:
        own = value.attr(".Environment")
        formals = {"...": MISSING, ".x": Symbol("..1"), ".y": Symbol("..2"), ".": Symbol("..1")}
        return Closure(dict(formals), value.args[0], own if isinstance(own, Environment) else env)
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
