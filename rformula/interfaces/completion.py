"""What the prompt offers for the word being typed."""

import re
from collections.abc import Iterable

from rformula.runtime import registry
from rformula.runtime.interpreter import Interpreter
from rformula.syntax.literals import backticked, is_syntactic
from rformula.values import Builtin, Closure, Environment, List, Promise, RValue
from rformula.values.frames import is_frame

_WORD = re.compile(r"[\w.]*$")
_OWNER = re.compile(r"([\w.]+(?:\$[\w.]+)*)\$$")
_PACKAGE = re.compile(r"([\w.]+)::$")


def completions(
    interpreter: Interpreter, before_cursor: str, after_cursor: str = ""
) -> tuple[str, list[str]]:
    """The start of a word before the cursor, and the words that could finish it."""
    start = next(_WORD.finditer(before_cursor))[0]
    context = before_cursor[: len(before_cursor) - len(start)]
    if owner := _OWNER.search(context):
        names: Iterable[str] = map(backticked, _members(interpreter, owner[1].split("$")))
    elif package := _PACKAGE.search(context):
        names = sorted(filter(is_syntactic, registry.packages().get(package[1], ())))
    else:
        columns = _columns(interpreter, before_cursor + after_cursor) if "(" in context else []
        names = [
            *map(backticked, columns),
            *(f"{name} = " for name in _formals(interpreter, context) if name != "..."),
            *(_everything(interpreter) if start else ()),
        ]
    return start, [name for name in dict.fromkeys(names) if name.lstrip("`").startswith(start)]


def _known_value(env: Environment, name: str) -> RValue | None:
    """A variable's value, unless finding it would run the user's code."""
    holder = env.holder(name)
    bound = holder.bindings[name] if holder else None
    is_pending = isinstance(bound, Promise) and bound.value is None
    return None if is_pending and not getattr(holder, "locked", False) else env.lookup(name)


def _members(interpreter: Interpreter, path: list[str]) -> list[str]:
    value = _known_value(interpreter.global_env, path[0])
    for name in path[1:]:
        value = value.get(name) if isinstance(value, List) else None
    if isinstance(value, Environment):
        return sorted(value.bindings)
    return [name for name in value.names or () if name] if isinstance(value, List) else []


def _columns(interpreter: Interpreter, text: str) -> list[str]:
    """Those of the frames that the text names; in a formula without one, of every frame."""
    env = interpreter.global_env
    named = [_known_value(env, word) for word in re.findall(r"[\w.]+(?![\w.(])", text)]
    frames = [value for value in named if value and is_frame(value)]
    if not frames and "~" in text:
        values = [interpreter.default_data, *(_known_value(env, name) for name in env.bindings)]
        frames = [value for value in values if value and is_frame(value)]
    return [name for frame in frames for name in frame.names or () if name]


def _formals(interpreter: Interpreter, context: str) -> list[str]:
    """The arguments of the innermost open call, where one could start."""
    closed = re.compile(r"\([^()]*\)")
    while closed.search(context):
        context = closed.sub("", context)
    found = re.search(r"([\w.]+)\((?:[^(]*,)?\s*$", context)
    function = found and (
        _known_value(interpreter.global_env, found[1]) or registry.find_builtin(found[1])
    )
    if isinstance(function, Builtin):
        return [name for name in function.binding.formals if name not in function.binding.refused]
    return list(function.formals) if isinstance(function, Closure) else []


def _everything(interpreter: Interpreter) -> list[str]:
    attached = [name for env in interpreter.search_path.attached() for name in sorted(env.bindings)]
    return list(filter(is_syntactic, [*attached, *sorted(registry.functions())]))
