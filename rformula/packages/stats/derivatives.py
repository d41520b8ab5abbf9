"""``D``."""

from rformula.formula.derivatives import derivative
from rformula.runtime.binding import r_function
from rformula.values import Call, Expression, Number, RError, RValue, Symbol


@r_function("D")
def differentiate(expr: RValue, name: str) -> RValue:
    """The derivative of an expression with respect to a variable."""
    expr = expr.element(0) if isinstance(expr, Expression) and len(expr) else expr
    if not isinstance(expr, Call | Symbol | Number):
        raise RError(f"expression must not be type '{expr.type_name}'")
    return derivative(expr, name)
