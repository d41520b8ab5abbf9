"""Compiling operators and indexing: try the scalar shortcut, then call the builtin."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from rformula.runtime.calls import apply_function
from rformula.runtime.fast_paths import ON_DOUBLES, ON_NUMBERS, OPERATORS
from rformula.runtime.frames import Code
from rformula.runtime.registry import find_builtin
from rformula.values import (
    MISSING,
    Call,
    Character,
    Double,
    Environment,
    List,
    Promise,
    RValue,
    Symbol,
)
from rformula.values.boxing import unbox
from rformula.values.indexing.extraction import field
from rformula.values.operators.comparison import COMPARISONS
from rformula.values.vectors import MAX_INTEGER

if TYPE_CHECKING:
    from rformula.runtime.compiler import Compiler


def _general_path(compiler: "Compiler", call: Call) -> Callable[..., Any]:
    """Calls the builtin on the leading operands, already evaluated, and promises for the rest."""
    interpreter, name = compiler.interpreter, call.name or ""

    on_doubles = ON_DOUBLES.get(name) if len(call.args) == 2 else None

    def general(env: Environment, *values: Any) -> Any:
        if on_doubles and (result := on_doubles(*values)) is not None:
            return result
        args = list(map(Promise.evaluated, call.args, values))
        for expr in call.args[len(values) :]:
            args.append(interpreter.promise(expr, env))  # noqa: PERF401
        return apply_function(interpreter, find_builtin(name), call, args, call.names, env)

    return general


def _operand(expr: RValue) -> tuple[str | None, Any]:
    """A variable's name or a constant's value, which can be fetched without a Python call."""
    if isinstance(expr, Symbol):
        return expr.name, None
    return None, None if isinstance(expr, Call) else unbox(expr)


def _operator(compiler: "Compiler", call: Call) -> Code | None:
    fast = OPERATORS.get((call.name or "", len(call.args)))
    if fast is None or any(call.names) or MISSING in call.args:
        return None
    general = _general_path(compiler, call)
    first = compiler.compile(call.args[0])

    def unary(env: Environment) -> Any:
        x = first(env)
        result = fast(x)
        return general(env, x) if result is None else result

    if len(call.args) == 1:
        return unary
    second = compiler.compile(call.args[1])
    (x_name, x_constant), (y_name, y_constant) = map(_operand, call.args)
    operation: Any = ON_NUMBERS.get(call.name or "")
    compares = call.name in COMPARISONS

    def binary(env: Environment) -> Any:
        x = first(env)
        y = second(env)
        result = fast(x, y)
        return general(env, x, y) if result is None else result

    def numeric(env: Environment) -> Any:
        """The inner loop of scalar code, so it avoids every call that it can."""
        x = env.bindings.get(x_name) if x_name else x_constant
        if type(x) is not float and type(x) is not int:
            x = first(env)
            if type(x) is not float and type(x) is not int:
                y = second(env)
                result = fast(x, y)
                return general(env, x, y) if result is None else result
        y = env.bindings.get(y_name) if y_name else y_constant
        if type(y) is not float and type(y) is not int:
            y = second(env)
            if type(y) is not float and type(y) is not int and type(y) is not bool:
                return general(env, x, y)
        try:
            result = operation(x, y)
        except (ArithmeticError, ValueError):
            return general(env, x, y)
        if type(result) is float or (
            (x == x and y == y) if compares else -MAX_INTEGER <= result <= MAX_INTEGER
        ):
            return result
        return general(env, x, y)

    return binary if operation is None else numeric


def symbol_names(exprs: Iterable[RValue]) -> list[str]:
    return [expr.name for expr in exprs if isinstance(expr, Symbol)]


def _index(compiler: "Compiler", call: Call) -> Code | None:
    fast = OPERATORS.get((call.name or "", len(call.args)))
    if fast is None or any(call.names) or MISSING in call.args:
        return None
    general = _general_path(compiler, call)
    target, row, *rest = map(compiler.compile, call.args)
    column = rest[0] if rest else None
    x_name = _operand(call.args[0])[0]
    names = symbol_names(call.args[1:])

    def run(env: Environment) -> Any:
        bindings = env.bindings
        x: Any = bindings.get(x_name) if x_name else None
        if type(x) is not Double or x.attributes is not None:
            x = target(env)
            # A method may want the subscripts unevaluated.
            if not isinstance(x, RValue) or (x.attributes is not None and "class" in x.attributes):
                return general(env, x)
        for name in names:
            if bindings.get(name) is MISSING:  # a formal left out stands for an empty subscript
                return general(env, x)
        i = row(env)
        if column is None:
            if type(x) is Double and x.attributes is None:  # noqa: SIM102
                if (type(i) is int or type(i) is float) and 1 <= i <= len(x.data):
                    return x.data.item(int(i) - 1)
            result = fast(x, i)
            return general(env, x, i) if result is None else result
        j = column(env)
        result = fast(x, i, j)
        return general(env, x, i, j) if result is None else result

    return run


def member_name(member: RValue) -> str | None:
    """The name after ``$`` or ``@``."""
    name = member.name if isinstance(member, Symbol) else unbox(member)
    return name if isinstance(name, str) else None


def _dollar(compiler: "Compiler", call: Call) -> Code | None:
    name = member_name(call.args[1]) if len(call.args) == 2 else None
    if name is None:
        return None
    interpreter, target = compiler.interpreter, compiler.compile(call.args[0])

    def run(env: Environment) -> Any:
        x = target(env)
        if isinstance(x, List | Environment) and not x.is_object:
            return unbox(field(x, name))
        args = [Promise.evaluated(call.args[0], x), name]
        return apply_function(interpreter, find_builtin("$"), call, args, (None, None), env)

    return run


def _formula(compiler: "Compiler", call: Call) -> Code:
    def run(env: Environment) -> Any:
        return make_formula(call, env)

    return run


def make_formula(call: Call, env: Environment) -> Call:
    """A call of ``~`` evaluates to itself, with the environment that it was written in."""
    if call.is_object:
        return call
    attributes: dict[str, RValue] = {"class": Character.of(["formula"]), ".Environment": env}
    return Call(Symbol("~"), call.args, None, attributes, call.position)


FORMS: dict[str, Callable[["Compiler", Call], Code | None]] = {
    **{name: _operator for name, _ in OPERATORS},
    "[": _index,
    "[[": _index,
    "$": _dollar,
    "~": _formula,
}
