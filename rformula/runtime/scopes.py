"""The values that R code may give where an environment is wanted."""

from rformula.runtime.interpreter import Interpreter
from rformula.values import NULL, Character, Environment, List, Number, RError, RValue
from rformula.values.environments import EMPTY_ENV, NamedEnvironment


def list_environment(items: List, parent: Environment) -> Environment:
    """An environment of a list's named elements, such as a frame's columns."""
    return Environment(parent, {name: value for name, value in reversed(items.items()) if name})


def evaluation_environment(value: RValue, enclosure: Environment) -> Environment:
    """Where ``eval`` and ``with`` evaluate: an environment, or a list in front of ``enclosure``."""
    if isinstance(value, Environment):
        return value
    if isinstance(value, List):
        return list_environment(value, enclosure)
    if value is NULL:
        return Environment(enclosure)
    raise RError(f"invalid 'envir' argument of type '{value.type_name}'")


def search_name(env: NamedEnvironment) -> str:
    return {"R_GlobalEnv": ".GlobalEnv", "base": "package:base"}.get(env.name, env.name)


def as_environment(interpreter: Interpreter, value: RValue, caller: Environment) -> Environment:
    """Takes an environment, a list, or a place or name on the search path; -1 is the caller."""
    attached = interpreter.search_path.attached()
    if isinstance(value, Environment):
        return value
    if isinstance(value, List):
        return list_environment(value, EMPTY_ENV)
    if isinstance(value, Character) and len(value) == 1:
        for env in attached:
            if search_name(env) == value.data[0]:
                return env
        raise RError(f'no item called "{value.data[0]}" on the search list')
    if isinstance(value, Number) and len(value) == 1:
        if value.data[0] == -1:
            return caller
        if 1 <= value.data[0] <= len(attached):
            return attached[int(value.data[0]) - 1]
        raise RError("invalid 'pos' argument")
    raise RError("invalid object for 'as.environment'")
