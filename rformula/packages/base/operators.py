"""The operators as functions. The compiler's scalar shortcuts fall back on these."""

from rformula.runtime.binding import CallSite, Dots, LazyDots, r_function
from rformula.runtime.operators import make_formula
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Call,
    Character,
    Context,
    List,
    Raw,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
)
from rformula.values.factors import is_factor
from rformula.values.operators.arithmetic import arithmetic, unary_arithmetic
from rformula.values.operators.comparison import compare, logic, negate


@r_function("+", "-", "*", "/", "^", "%%", "%/%", group="Ops")
def arithmetic_operator(site: CallSite, e1: RValue, dots: Dots) -> RValue:
    if len(dots) == 1:
        return arithmetic(site.name, e1, dots.values[0])
    if len(dots):
        raise RError("operator needs one or two arguments")
    if site.name not in ("+", "-"):
        raise RError("invalid unary operator")
    return unary_arithmetic(site.name, e1)


@r_function("==", "!=", "<", "<=", ">", ">=", group="Ops")
def comparison_operator(ctx: Context, site: CallSite, e1: RValue, e2: RValue) -> RValue:
    if site.dispatch is None and is_factor(e1) and is_factor(e2):  # their methods clashed
        raise RError("comparison of these types is not implemented")
    x, y = _code_as_text(e1), _code_as_text(e2)
    if isinstance(x, List) and isinstance(y, Character):
        x = as_character(ctx.call("as.character", x.bare())).with_attributes(x.attributes)
    elif isinstance(y, List) and isinstance(x, Character):
        y = as_character(ctx.call("as.character", y.bare())).with_attributes(y.attributes)
    return compare(site.name, x, y)


def _code_as_text(value: RValue) -> RValue:
    return Character.of([deparse_line(value)]) if isinstance(value, Symbol | Call) else value


@r_function("&", "|", group="Ops")
def logical_operator(site: CallSite, e1: RValue, e2: RValue) -> RValue:
    if isinstance(e1, Raw) and isinstance(e2, Raw):
        raise UnsupportedError(f"rformula's {site.name} does not take raw vectors")
    return logic(site.name, e1, e2)


@r_function("!", group="Ops")
def not_operator(x: RValue) -> RValue:
    return Raw(~x.data, x.attributes) if isinstance(x, Raw) else negate(x)


@r_function("xor")
def xor(ctx: Context, x: RValue, y: RValue) -> RValue:
    return ctx.call("&", ctx.call("|", x, y), ctx.call("!", ctx.call("&", x, y)))


@r_function("~")
def tilde(site: CallSite, dots: LazyDots) -> RValue:
    del dots  # the call holds them
    return make_formula(site.call, site.env)
