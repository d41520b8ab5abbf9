"""R code as data: quoting, building calls, taking functions apart."""

from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, r_function
from rformula.runtime.conversion import names_in
from rformula.runtime.frames import Frame
from rformula.runtime.r_exports import formals_in_r
from rformula.runtime.scopes import evaluation_environment
from rformula.syntax.parser import parse_expression
from rformula.syntax.substitution import rewrite, substitute
from rformula.values import (
    MISSING,
    NULL,
    Builtin,
    Call,
    Character,
    Closure,
    Environment,
    Expression,
    Function,
    List,
    Pairlist,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
    as_list,
)
from rformula.values.attributes import drop_attributes
from rformula.values.environments import EMPTY_ENV
from rformula.values.language import Argument, symbols_in


@r_function("quote")
def quote(expr: Promise | None = None) -> RValue:
    return expr.expr if expr else MISSING


@r_function("substitute")
def substitute_(
    interpreter: Interpreter, site: CallSite, expr: Promise | None = None, env: RValue = MISSING
) -> RValue:
    scope = site.env if env is MISSING else evaluation_environment(env, EMPTY_ENV)
    bindings = {} if scope is interpreter.global_env else scope.bindings
    return substitute(expr.expr, bindings) if expr else MISSING


@r_function("bquote")
def bquote(
    interpreter: Interpreter,
    site: CallSite,
    expr: Promise,
    where: RValue | None = None,
    splice: bool = False,
) -> RValue:
    """Quote an expression, but evaluate the parts inside .()."""
    env = evaluation_environment(where or site.env, site.env)

    def unquote(node: RValue) -> RValue | list[Argument] | None:
        if isinstance(node, Call) and node.args and node.name in (".", ".." if splice else "."):
            value = interpreter.evaluate(node.args[0], env)
            return value if node.name == "." else [Argument(*i) for i in as_list(value).items()]
        if isinstance(node, Pairlist):  # the formals of a function
            return Pairlist.of([rewrite(default, unquote) for default in node.data], node.names)
        return None

    return rewrite(expr.expr, unquote)


@r_function("expression", "alist")
def expression(site: CallSite, dots: LazyDots) -> List:
    kind = Expression if site.name == "expression" else List
    names = [name or "" for name in dots.names] if any(dots.names) else None
    return kind.of([promise.expr for promise in dots], names)


@r_function("call")
def call(name: RValue, dots: Dots) -> Call:
    (function,) = names_in(name, "first argument must be a character string", single=True)
    return Call(Symbol(function), dots.values, dots.names)


@r_function("as.call")
def as_call(x: RValue) -> RValue:
    if isinstance(x, Character) and len(x) == 1:
        return parse_expression(x.data[0] or "NA")
    if not isinstance(x, List | Call):
        raise RError("invalid argument list")
    return x if isinstance(x, Call) else Call.from_list(x)


@r_function("as.name", "as.symbol")
def as_name(x: RValue) -> Symbol:
    if isinstance(x, Call):
        raise RError("'language' object cannot be coerced to type 'symbol'")
    texts = as_character(x.with_attributes(None) if x.is_object else x).to_list()
    if not texts or texts[0] == "":
        raise RError("attempt to use zero-length variable name")
    return Symbol(texts[0] or "NA")


@r_function("all.names", "all.vars")
def all_names(
    site: CallSite,
    expr: RValue,
    functions: bool | None = None,
    max_names: int = -1,
    unique: bool | None = None,
) -> Character:
    """The names that an expression uses."""
    is_all_names = site.name == "all.names"
    functions = is_all_names if functions is None else functions
    parts = expr.data if isinstance(expr, Expression) else [expr]
    names = [name for part in parts for name in symbols_in(part, functions=functions)]
    if not is_all_names if unique is None else unique:
        names = list(dict.fromkeys(names))
    return Character.of(names if max_names < 0 else names[:max_names])


def formals_of(function: Function) -> dict[str, RValue]:
    """Of a builtin's defaults R code sees only constants and choices."""
    if isinstance(function, Builtin):
        defaults = formals_in_r(function.package, function.name)
        return {
            name: parse_expression(defaults[name]) if defaults.get(name) else MISSING
            for name in (function.type_name != "closure" and defaults) or function.binding.formals
        }
    return function.formals if isinstance(function, Closure) else {}


def _running_function(site: CallSite) -> Function:
    if not isinstance(site.env, Frame):
        raise RError("argument is not a function")
    return site.env.site.function


@r_function("formals")
def formals(site: CallSite, fun: Function | None = None) -> RValue:
    fun = fun or _running_function(site)
    return Pairlist.named(formals_of(fun)) if formals_of(fun) else NULL


@r_function("args")
def args(interpreter: Interpreter, name: Function) -> Closure:
    return Closure(formals_of(name), NULL, interpreter.global_env)


def _closure(function: Function) -> Closure:
    if not isinstance(function, Closure):
        raise UnsupportedError("rformula's own functions are written in Python and have no R body")
    return function


@r_function("body")
def body(site: CallSite, fun: Function | None = None) -> RValue:
    fun = fun or _running_function(site)
    return _closure(fun).body if fun.type_name == "closure" else NULL


@r_function("formals<-")
def replace_formals(fun: Function, envir: Environment | None = None, *, value: List) -> Closure:
    return Closure(dict(value.items()), _closure(fun).body, envir or _closure(fun).env)


@r_function("body<-")
def replace_body(fun: Function, envir: Environment | None = None, *, value: RValue) -> Closure:
    closure = _closure(fun)
    new_body = value.element(0) if isinstance(value, Expression) and len(value) else value
    return Closure(
        closure.formals, new_body, envir or closure.env, drop_attributes(closure, "srcref")
    )


@r_function("as.function")
def as_function(site: CallSite, x: RValue, envir: Environment | None = None) -> RValue:
    if isinstance(x, Function):
        return x
    if not isinstance(x, List) or not len(x):
        raise RError("list argument expected")
    *parameters, (_, function_body) = x.items()
    return Closure(dict(parameters), function_body, envir or site.env)
