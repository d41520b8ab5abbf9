"""Symbolic derivatives, arranged and simplified as R's ``D`` prints them."""

from rformula.syntax.deparser import deparse_line
from rformula.syntax.parser import parse_expression
from rformula.syntax.substitution import substitute
from rformula.values import Call, Double, Number, RError, RValue, Symbol, UnsupportedError

_ZERO, _ONE, _TWO, _HALF = (Double.of([number]) for number in (0.0, 1.0, 2.0, 0.5))

_CHAIN_RULES = {
    "exp": "exp(u) * du", "expm1": "exp(u) * du", "log": "du / u", "log1p": "du / (1 + u)",
    "log2": "du / (u * log(2))", "log10": "du / (u * log(10))",
    "sin": "cos(u) * du", "cos": "-(sin(u) * du)", "tan": "du / cos(u)^2",
    "sinh": "cosh(u) * du", "cosh": "sinh(u) * du", "tanh": "du / cosh(u)^2",
    "asin": "du / sqrt(1 - u^2)", "acos": "-(du / sqrt(1 - u^2))", "atan": "du / (1 + u^2)",
    "pnorm": "dnorm(u) * du", "dnorm": "-(u * (dnorm(u) * du))",
    "gamma": "du * (gamma(u) * digamma(u))", "lgamma": "du * digamma(u)",
    "digamma": "du * trigamma(u)",
}  # fmt: skip


def derivative(expr: RValue, name: str) -> RValue:
    if not isinstance(expr, Call):
        return _ONE if expr is Symbol(name) else _ZERO
    function, args = expr.name or "", expr.args
    if len(args) == 1 and function == "sqrt":
        return derivative(Call.to("^", args[0], _HALF), name)
    if len(args) == 1 and function in ("(", "+", "-", *_CHAIN_RULES):
        inner = derivative(args[0], name)
        if function in _CHAIN_RULES:
            return _filled(parse_expression(_CHAIN_RULES[function]), {"u": args[0], "du": inner})
        return _negative(inner) if function == "-" else inner
    if len(args) == 2 and function in _OPERATIONS:
        return _of_operation(function, *args, *(derivative(arg, name) for arg in args))
    message = f"Function '{deparse_line(expr.function)}' is not in the derivatives table"
    is_in_r = function in ("factorial", "trigamma", "psigamma", "sinpi", "cospi", "tanpi")
    raise (UnsupportedError if is_in_r else RError)(message)


def _of_operation(operator: str, u: RValue, v: RValue, du: RValue, dv: RValue) -> RValue:
    if operator == "*":
        return _sum(_product(du, v), _product(u, dv))
    if operator == "/":
        return _difference(_quotient(du, v), _quotient(_product(u, dv), _power(v, _TWO)))
    if operator != "^":
        return _OPERATIONS[operator](du, dv)
    if isinstance(v, Number):
        return _product(v, _product(du, _power(u, Double.of([v.data[0] - 1.0]))))
    by_base = _product(_power(u, _difference(v, _ONE)), _product(v, du))
    return _sum(by_base, _product(_power(u, v), _product(Call.to("log", u), dv)))


def _filled(rule: RValue, parts: dict[str, RValue]) -> RValue:
    """A rule with its parts put in, simplified."""
    if not isinstance(rule, Call):
        return substitute(rule, parts)
    args = [_filled(arg, parts) for arg in rule.args]
    if len(args) == 2:
        return _OPERATIONS[rule.name or ""](*args)
    if rule.name in ("(", "-"):
        return args[0] if rule.name == "(" else _negative(args[0])
    return Call(rule.function, args)


def _equals(expr: RValue, number: int) -> bool:
    return isinstance(expr, Number) and expr.to_list() == [number]


def _negated(expr: RValue) -> RValue | None:
    """The ``x`` of ``-x``."""
    return expr.args[0] if isinstance(expr, Call) and expr.name == "-" and len(expr) == 2 else None


def _negative(a: RValue) -> RValue:
    return a if _equals(a, 0) else _negated(a) or Call.to("-", a)


def _sum(a: RValue, b: RValue) -> RValue:
    if _equals(a, 0) or _equals(b, 0):
        return b if _equals(a, 0) else a
    if size := _negated(a):
        return _difference(b, size)
    return _difference(a, size) if (size := _negated(b)) else Call.to("+", a, b)


def _difference(a: RValue, b: RValue) -> RValue:
    if _equals(a, 0) or _equals(b, 0):
        return a if _equals(b, 0) else _negative(b)
    if size := _negated(a):
        return _negative(_sum(size, b))
    return Call.to("+", a, size) if (size := _negated(b)) else Call.to("-", a, b)


def _signed(operator: str, a: RValue, b: RValue) -> RValue:
    """A product or quotient, with its sign in front."""
    if size := _negated(a):
        return _negative(_OPERATIONS[operator](size, b))
    if size := _negated(b):
        return _negative(_OPERATIONS[operator](a, size))
    return Call.to(operator, a, b)


def _product(a: RValue, b: RValue) -> RValue:
    if _equals(a, 0) or _equals(b, 0):
        return _ZERO
    return b if _equals(a, 1) else a if _equals(b, 1) else _signed("*", a, b)


def _quotient(a: RValue, b: RValue) -> RValue:
    return a if _equals(a, 0) or _equals(b, 1) else _signed("/", a, b)


def _power(a: RValue, b: RValue) -> RValue:
    return _ONE if _equals(b, 0) else a if _equals(b, 1) else Call.to("^", a, b)


_OPERATIONS = {"+": _sum, "-": _difference, "*": _product, "/": _quotient, "^": _power}
