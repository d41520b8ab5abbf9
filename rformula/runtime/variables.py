"""Reading variables."""

from typing import TYPE_CHECKING, Any

from rformula.runtime.frames import Code, Frame
from rformula.runtime.lacking import lacking_error
from rformula.runtime.search_path import packages_in
from rformula.values import MISSING, NULL, Environment, Promise, RError
from rformula.values.environments import DotArguments, NamedEnvironment
from rformula.values.errors import Position

if TYPE_CHECKING:
    from rformula.runtime.interpreter import Interpreter


def compile_variable(interpreter: "Interpreter", name: str, position: Position | None) -> Code:
    if not name:
        return lambda env: MISSING

    def read(env: Environment) -> Any:
        value = env.bindings.get(name)
        if value is None:
            scope = env.parent
            while value is None:
                if scope is None:
                    raise interpreter.conditions.fail(not_found(name, env, position))
                value = scope.bindings.get(name)
                scope = scope.parent
        kind = type(value)
        if kind is Promise or (kind is not float and isinstance(value, Promise)):
            return value.run() if value.value is None else value.value
        if value is MISSING:
            raise interpreter.conditions.fail(missing_argument(name, position))
        return value

    return read


def missing_argument(name: str, position: Position | None = None) -> RError:
    message = f'argument "{name}" is missing, with no default'
    return RError(message, position=position, classes=("evalError", "missingArgError"))


def not_found(name: str, env: Environment, position: Position | None = None) -> RError:
    """The error for an unknown variable, which offers the nearest column or variable."""
    import difflib

    if lacking := lacking_error(packages_in(env.lineage()), name):
        return lacking
    known = {
        other.lower(): other
        for scope in env.lineage()
        if not (isinstance(scope, NamedEnvironment) and scope.locked)
        for other in scope.bindings
    }
    nearest = difflib.get_close_matches(name.lower(), known, 1) if len(known) < 10_000 else []
    hint = f"Did you mean '{known[nearest[0]]}'?" if nearest else None
    call = env.site.call if isinstance(env, Frame) else NULL
    return RError(f"object '{name}' not found", call=call, hint=hint, position=position)


def dots_in(env: Environment) -> DotArguments:
    holder = env.holder("...")
    dots = holder.bindings["..."] if holder else None
    if not isinstance(dots, DotArguments):
        raise RError("'...' used in an incorrect context")
    return dots


def dots_element(env: Environment, number: int) -> Any:
    """``..1``, ``..2`` and so on."""
    args = dots_in(env).args
    if not 0 < number <= len(args):
        raise RError(f"the ... list contains fewer than {number} element{'s' * (number != 1)}")
    found = args[number - 1]
    return found.force() if isinstance(found, Promise) else found


def compile_dot_dot(number: int) -> Code:
    return lambda env: dots_element(env, number)
