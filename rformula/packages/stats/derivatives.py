"""Symbolic derivatives."""

from rformula.formula.derivatives import derivative
from rformula.formula.gradients import gradient_code
from rformula.runtime.binding import CallSite, Unread, r_function
from rformula.runtime.conversion import names_in
from rformula.values import (
    MISSING,
    NULL,
    Call,
    Character,
    Closure,
    Context,
    Expression,
    Logical,
    Number,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
)


def _differentiable(expr: RValue) -> RValue:
    expr = expr.element(0) if isinstance(expr, Expression) and len(expr) else expr
    if not isinstance(expr, Call | Symbol | Number):
        raise RError(f"expression must not be type '{expr.type_name}'")
    return expr


@r_function("D")
def differentiate(ctx: Context, expr: RValue, name: RValue) -> RValue:
    """The derivative of an expression with respect to a variable."""
    if not isinstance(name, Character) or not len(name):
        raise RError("variable must be a character string")
    if len(name) > 1:
        ctx.warn("only the first element is used as variable name")
    return derivative(_differentiable(expr), name.data[0] or "NA")


@r_function("deriv", "deriv3", generic=True)
def deriv(
    ctx: Context,
    site: CallSite,
    expr: RValue,
    namevec: RValue,
    function_arg: RValue = NULL,
    tag: str = ".expr",
    hessian: bool | None = None,
    *,
    _: Unread,
) -> RValue:
    """An expression, or a function, whose value carries its gradient."""
    names = names_in(namevec, "invalid variable names")
    if as_character(namevec).is_na().any():
        raise UnsupportedError("rformula's deriv() does not support NA as a variable's name")
    if not names or not all(names):
        raise RError("invalid variable names")
    if not tag:
        raise RError("invalid tag")
    if isinstance(expr, Call) and expr.name == "~":
        if not expr.args:
            raise RError("invalid formula in deriv")
        expr = expr.args[-1]
    hessian = site.name.startswith("deriv3") if hessian is None else hessian
    code = gradient_code(_differentiable(expr), names, tag, hessian=hessian)
    if isinstance(function_arg, Logical) and function_arg.to_list() == [True]:
        function_arg = namevec
    if isinstance(function_arg, Closure):
        return Closure(function_arg.formals, code, function_arg.env)
    if isinstance(function_arg, Character):
        return Closure(dict.fromkeys(map(str, function_arg.data), MISSING), code, ctx.global_env)
    return Expression.of([code])
