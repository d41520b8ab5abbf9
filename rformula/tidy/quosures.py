"""Arguments kept as code with their environment, and the operators that rewrite them.

!!x        the value of x, put in place          !!!xs      each element as an argument
{{ x }}    the code that the caller gave for x   name := v  an argument with a computed name
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rformula.syntax.deparser import deparse, deparse_line
from rformula.syntax.parser import statements
from rformula.syntax.precedence import is_infix, rank
from rformula.values import (
    MISSING,
    NULL,
    Call,
    Character,
    Closure,
    Context,
    Environment,
    Promise,
    RError,
    RValue,
    Symbol,
    as_character,
    as_list,
)
from rformula.values.environments import EMPTY_ENV, quoted, value_of

_GLUED = re.compile(r"\{\{([^{}]*)\}\}|\{([^{}]*)\}")
_NAME_WIDTH = 60
_TYPES = {"logical": "lgl", "integer": "int", "double": "dbl", "character": "chr"}
_ELIDED = {"{": "{ ... }", "if": "if (...) NULL", "function": "function(...) ..."}
_PREFIXED = ("*", "&", "&&", "|", "||", "<", "<=", ">", ">=", "==", "!=")


class Quosure(NamedTuple):
    expr: RValue
    env: Environment

    def as_r(self) -> Call:
        classes = Character.of(["quosure", "formula"])
        return Call(Symbol("~"), [self.expr], None, {"class": classes, ".Environment": self.env})

    @property
    def label(self) -> str:
        """``as_label``: a long operation keeps the side that fits."""
        expr = without_quosures(self.expr)
        is_operation = isinstance(expr, Call) and (is_infix(expr) or expr.name == "$")
        if not isinstance(expr, Call) or not is_operation or len(deparse_line(expr)) <= _NAME_WIDTH:
            return self.column_name
        left, right = map(deparse_line, expr.args)
        operator = "$" if expr.name == "$" else f" {expr.name} "
        choices = (f"{left}{operator}...", f"...{operator}{right}", f"...{operator}...")
        return next((text for text in choices if len(text) <= _NAME_WIDTH), choices[-1])

    @property
    def column_name(self) -> str:
        """dplyr's name for an argument without one. A call of several lines loses its arguments."""
        expr = without_quosures(self.expr)
        if isinstance(member := data_member(expr), Symbol | Character):
            return str(as_character(member).data[0])
        if not isinstance(expr, Symbol | Call) and (expr.attributes or len(expr) > 1):
            return f"<{expr.classes[0] if expr.is_object else _TYPES.get(expr.type_name, 'list')}>"
        first, *others = deparse(expr)
        if not others or not isinstance(expr, Call):
            return first
        if expr.name in _PREFIXED:
            return f"{expr.name}..."
        first, *others = deparse(Call(expr.function, [Symbol("...")]))
        return _ELIDED.get(expr.name or "") or first + "..." * bool(others)


Named = list[tuple[str | None, Quosure]]


def data_member(expr: RValue) -> RValue | None:
    """The subscript of ``.data$name`` or ``.data[[name]]``."""
    if isinstance(expr, Call) and expr.name in ("$", "[[") and expr.args[:1] == (Symbol(".data"),):
        return expr.args[-1]
    return None


def called_name(expr: RValue) -> str | None:
    """The function that a call names, with or without ``dplyr::``."""
    function = expr.function if isinstance(expr, Call) else None
    if isinstance(function, Call) and function.name == "::" and function.args[0] is Symbol("dplyr"):
        function = function.args[1]
    return function.name if isinstance(function, Symbol) else None


def is_quosure(value: RValue) -> bool:
    return value.attributes is not None and value.inherits("quosure")


class _Enclosed(Call):
    """A call that runs a quosure, and that a verb within can still read as one."""

    __slots__ = ("quosure",)

    quosure: Quosure


def enclosed(quosure: Quosure) -> Call:
    call = _Enclosed(Closure({}, quosure.expr, quosure.env))
    call.quosure = quosure
    return call


def quosure_of(expr: RValue, env: Environment) -> Quosure:
    """An expression that is itself a quosure brings its own environment."""
    if isinstance(expr, _Enclosed):
        return quosure_of(*expr.quosure)
    own = expr.attr(".Environment")
    if isinstance(expr, Call) and is_quosure(expr) and isinstance(own, Environment):
        return quosure_of(expr.args[0], own)
    return Quosure(expr, env)


def runnable(expr: RValue, scope: Callable[[Quosure], Quosure] | None = None) -> RValue:
    """The expression with each quosure in it as a call, in the environment from ``scope``."""
    if not isinstance(expr, Call):
        return expr
    if is_quosure(expr):
        inner, env = quosure_of(expr, EMPTY_ENV)
        quosure = Quosure(runnable(inner, scope), env)
        return enclosed(scope(quosure) if scope else quosure)
    args = [runnable(arg, scope) for arg in expr.args]
    if all(new is old for new, old in zip(args, expr.args, strict=True)):
        return expr
    return Call(expr.function, args, expr.names, expr.attributes, expr.position)


def without_quosures(expr: RValue) -> RValue:
    expr = quosure_of(expr, EMPTY_ENV).expr
    if not isinstance(expr, Call):
        return expr
    return Call(expr.function, map(without_quosures, expr.args), expr.names, expr.attributes)


def _written(ctx: Context, promise: Promise) -> Quosure:
    """An argument that has been evaluated has lost its environment, so its value stands in."""
    if promise.value is None:
        return Quosure(promise.expr, promise.env)
    value = promise.force()
    return Quosure(value if is_quosure(value) else quoted(value), ctx.global_env)


def capture(ctx: Context, promise: Promise) -> Quosure:
    expr, env = _written(ctx, promise)
    return quosure_of(interpolate(ctx, expr, env), env)


def capture_formal(ctx: Context, name: str, env: Environment) -> Quosure:
    """``enquo(name)``."""
    holder = env.holder(name)
    if holder is None:
        raise RError(f"object '{name}' not found")
    bound = holder.bindings[name]
    return capture(ctx, bound) if isinstance(bound, Promise) else quosure_of(value_of(bound), env)


def capture_all(ctx: Context, arguments: Iterable[tuple[str | None, Promise]]) -> Named:
    """The arguments, with splices made and empty ones left out."""
    captured: Named = []
    for given, promise in arguments:
        written, env = _written(ctx, promise)
        for name, expr in _interpolated_argument(ctx, given, written, env):
            if isinstance(expr, Call) and expr.name == ":=":
                name, expr = _computed_name(ctx, expr.args[0], env), expr.args[1]
            if (quosure := quosure_of(expr, env)).expr is not MISSING:
                captured.append((name, quosure))
    return captured


def evaluate_all(
    ctx: Context, arguments: Iterable[tuple[str | None, Promise]]
) -> list[tuple[str | None, RValue]]:
    """The values of arguments that may splice, but see no columns of their own."""
    return [
        (name, ctx.evaluate(runnable(expr), env))
        for name, (expr, env) in capture_all(ctx, arguments)
    ]


def _computed_name(ctx: Context, target: RValue, env: Environment) -> str:
    target = quosure_of(target, env).expr
    if not isinstance(target, Symbol | Character) or len(target) != 1:
        raise RError("The LHS of `:=` must be a string or a symbol.")
    return target.name if isinstance(target, Symbol) else glue(ctx, target.data[0], env)[0]


def glue(ctx: Context, template: str, env: Environment) -> list[str]:
    """The template with R code in braces filled in, once for each element of the values."""
    pieces: list[RValue] = []
    start = 0
    for found in _GLUED.finditer(template):
        pieces.append(Character.of([template[start : found.start()]]))
        if found[1] is not None:
            pieces.append(Character.of([capture_formal(ctx, found[1].strip(), env).label]))
        else:
            pieces += [ctx.evaluate(expr, env) for expr, _ in statements(found[2], "<name>")]
        start = found.end()
    return as_character(ctx.call("paste0", *pieces, template[start:])).to_list()


def _under(expr: RValue, operator: str, times: int) -> RValue | None:
    """What lies under the operator, applied that many times."""
    for _ in range(times):
        if not isinstance(expr, Call) or expr.name != operator or len(expr.args) != 1:
            return None
        expr = expr.args[0]
    return expr


def _binds_loosely(expr: RValue) -> bool:
    return isinstance(expr, Call) and is_infix(expr) and expr.name not in ("^", "$", "@", "::")


def _tightened(call: Call) -> Call:
    """R reads ``!!a + b`` as ``!!(a + b)``; here the operator binds as tightly as a sign."""
    inner = _under(call, "!", 2)
    if isinstance(inner, Call) and _binds_loosely(inner):
        left = _tightened(Call.to("!", Call.to("!", inner.args[0])))
        return _tightened(Call(inner.function, (left, inner.args[1])))
    if is_infix(call) and isinstance(right := call.args[1], Call) and _under(right, "!", 2):
        right = _tightened(right)
        if _binds_loosely(right) and (rank(right) or 0) <= (rank(call) or 0):
            return _joined(call, right)
        return Call(call.function, (call.args[0], right))
    return call


def _joined(outer: Call, right: Call) -> Call:
    """``a * (x + b + c)`` as ``a * x + b + c``.

    rlang stops at the first change of precedence, so ``2 * !!x + 1 > 6`` is ``2 * (x + 1) > 6``.
    """
    left = right.args[0]
    if isinstance(left, Call) and _binds_loosely(left) and rank(left) == rank(right):
        return Call(right.function, (_joined(outer, left), right.args[1]))
    return Call(right.function, (Call(outer.function, (outer.args[0], left)), right.args[1]))


def _interpolated_argument(
    ctx: Context, name: str | None, expr: RValue, env: Environment
) -> Iterator[tuple[str | None, RValue]]:
    spliced = _under(expr, "!", 3)
    if spliced is None:
        yield name, interpolate(ctx, expr, env)
        return
    value = ctx.evaluate(spliced, env)
    items = [("", value)] if isinstance(value, Call) else as_list(value).items()
    yield from ((label or None, item) for label, item in items)


def interpolate(ctx: Context, expr: RValue, env: Environment) -> RValue:
    """The expression with its operators carried out; the same object if it has none."""
    if not isinstance(expr, Call) or expr.is_object:
        return expr
    if isinstance(name := _under(expr, "{", 2), Symbol):
        return capture_formal(ctx, name.name, env).as_r()
    call = _tightened(expr)
    if (operand := _under(call, "!", 2)) is not None:
        return ctx.evaluate(operand, env)
    operand = _under(_under(call, "(", 1) or NULL, "!", 2)
    if operand is not None and not _binds_loosely(operand):
        return ctx.evaluate(operand, env)
    if call.name == "[[" and isinstance(key := data_member(call), Symbol) and env.holder(key.name):
        return Call(call.function, (call.args[0], ctx.evaluate(key, env)))
    function = interpolate(ctx, call.function, env)
    arguments = [
        pair
        for name, arg in call.arguments()
        for pair in _interpolated_argument(ctx, name, arg, env)
    ]
    args = [arg for _, arg in arguments]
    if function is call.function and list(map(id, args)) == list(map(id, call.args)):
        return call
    return Call(function, args, [name for name, _ in arguments], position=call.position)
