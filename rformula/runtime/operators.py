"""Compiling operators and indexing: try the scalar shortcut, then call the builtin."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rformula.runtime.calls import apply_function
from rformula.runtime.fast_paths import OPERATORS
from rformula.runtime.frames import Code
from rformula.runtime.registry import find_builtin
from rformula.values import MISSING, Call, Environment, List, Promise, RValue, Symbol
from rformula.values.boxing import unbox
from rformula.values.extraction import field

if TYPE_CHECKING:
    from rformula.runtime.compiler import Compiler


def _general_path(compiler: "Compiler", call: Call) -> Callable[..., Any]:
    """Calls the builtin on the leading operands, already evaluated, and promises for the rest."""
    interpreter, name = compiler.interpreter, call.name or ""

    def general(env: Environment, *values: Any) -> Any:
        args = list(map(Promise.evaluated, call.args, values))
        for expr in call.args[len(values) :]:
            args.append(interpreter.promise(expr, env))  # noqa: PERF401
        return apply_function(interpreter, find_builtin(name), call, args, call.names, env)

    return general


def _operator(compiler: "Compiler", call: Call) -> Code | None:
    fast = OPERATORS.get((call.name or "", len(call.args)))
    if fast is None or any(call.names) or MISSING in call.args:
        return None
    general = _general_path(compiler, call)
    first, second = (
        compiler.compile(call.args[0]),
        compiler.compile(call.args[-1] if call.args[1:] else MISSING),
    )

    def unary(env: Environment) -> Any:
        x = first(env)
        result = fast(x)
        return general(env, x) if result is None else result

    def binary(env: Environment) -> Any:
        x = first(env)
        y = second(env)
        result = fast(x, y)
        return general(env, x, y) if result is None else result

    return binary if call.args[1:] else unary


def _index(compiler: "Compiler", call: Call) -> Code | None:
    fast = OPERATORS.get((call.name or "", len(call.args)))
    if fast is None or any(call.names) or MISSING in call.args:
        return None
    general = _general_path(compiler, call)
    target, row, *rest = map(compiler.compile, call.args)
    column = rest[0] if rest else None
    names = [arg.name for arg in call.args[1:] if isinstance(arg, Symbol)]

    def run(env: Environment) -> Any:
        x = target(env)
        # A method may want the subscripts unevaluated, and a subscript may be a missing formal.
        if not isinstance(x, RValue) or (x.attributes is not None and "class" in x.attributes):
            return general(env, x)
        for name in names:
            if env.bindings.get(name) is MISSING:
                return general(env, x)
        i = row(env)
        if column is None:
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


FORMS: dict[str, Callable[["Compiler", Call], Code | None]] = {
    **{name: _operator for name, _ in OPERATORS},
    "[": _index,
    "[[": _index,
    "$": _dollar,
}
