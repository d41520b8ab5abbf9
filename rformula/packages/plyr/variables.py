"""The ways of naming variables: ``.(a, b)``, ``~ a + b``, ``c("a", "b")`` and positions."""

from collections.abc import Iterable

from rformula.packages.base.frame_scopes import column_scope
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import CallSite, LazyDots, no_method, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Double,
    Environment,
    Integer,
    List,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_list,
)
from rformula.values.factors import is_factor
from rformula.values.frames import row_count
from rformula.values.frames.extraction import column_positions, take_columns


def _quoted(pairs: Iterable[tuple[str | None, RValue]], env: RValue) -> List:
    names, exprs = [], []
    for name, expr in pairs:
        names.append(name or (expr.name if isinstance(expr, Symbol) else deparse_line(expr)))
        exprs.append(expr)
    return List.of(exprs, names).with_attr("env", env).with_attr("class", Character.of(["quoted"]))


@r_function(".", snake_case=True, lacks=[".env"])
def quote_variables(site: CallSite, dots: LazyDots) -> List:
    """Variables and expressions, to be evaluated later among a frame's columns."""
    return _quoted([(name, promise.expr) for name, promise in dots.items()], site.env)


@r_function("print.quoted", visibility="invisible")
def print_quoted(ctx: Context, x: List, _: Unread) -> RValue:
    return ctx.call("str", x)


def _summands(expr: RValue) -> list[RValue]:
    if isinstance(expr, Call) and expr.name in ("~", "+", "*"):
        return [term for arg in expr.args for term in _summands(arg)]
    return [] if expr is Symbol(".") else [expr]


@r_function("as.quoted")
def as_quoted(ctx: Context, site: CallSite, x: RValue, env: Environment | None = None) -> List:
    if isinstance(x, List) and x.inherits("quoted"):
        return x
    scope = x.attr(".Environment") or env or site.env
    if isinstance(x, Call | Symbol):
        return _quoted([(None, term) for term in _summands(x)], scope)
    if x is not NULL and not isinstance(x, Character) and not is_factor(x):
        raise no_method("as.quoted", x)
    texts = as_list(as_character(x)).items()
    return _quoted([(name, ctx.call("str2lang", text)) for name, text in texts], scope)


def variables_of(
    ctx: Context, site: CallSite, frame: List, variables: RValue
) -> list[tuple[str, RValue]]:
    """The name and the values of each variable."""
    if isinstance(variables, Integer | Double) and not is_factor(variables):
        places = column_positions(frame, variables)
        if len(set(places.tolist())) < len(places):
            raise UnsupportedError("rformula's plyr takes each column's position once")
        return take_columns(frame, places).items()
    quoted = as_quoted(ctx, site, variables)
    env = quoted.attr("env")
    scope = column_scope(frame, env if isinstance(env, Environment) else site.env)
    found = [(name, ctx.evaluate(expr, scope)) for name, expr in quoted.items()]
    for name, value in found:
        if not isinstance(value, Vector) or row_count(value) != row_count(frame):
            raise RError(f"the variable '{name}' must have a value for each row")
    return found
