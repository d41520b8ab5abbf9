"""Finding, setting, listing and removing variables by name."""

import itertools

from rformula.packages.base.environments import visible_names
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, Unsupported, r_function
from rformula.runtime.conversion import names_in
from rformula.runtime.scopes import as_environment
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Environment,
    Function,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    as_character,
    as_list,
    as_logical,
)
from rformula.values.environments import NamedEnvironment
from rformula.values.text.collation import collate

_MODES = {
    **{
        name: name
        for name in ("logical", "complex", "character", "raw", "list", "pairlist", "NULL")
    },
    **{name: name for name in ("environment", "expression", "language", "S4")},
    **dict.fromkeys(["numeric", "integer", "double"], "numeric"),
    **dict.fromkeys(["function", "closure", "builtin", "special"], "function"),
    **dict.fromkeys(["name", "symbol"], "name"),
}
"""What ``get`` and its kin count as one mode."""


def _where(interpreter: Interpreter, *places: RValue | None) -> Environment:
    """The first place that was given, else the caller."""
    caller = interpreter.site.env
    return as_environment(interpreter, next(filter(None, places), caller), caller)


def _find(name: str, env: Environment, mode: str, inherits: bool) -> Environment | None:
    for scope in env.lineage() if inherits else [env]:
        if name in scope.bindings and (mode == "any" or _has_mode(scope, name, mode)):
            return scope
    return None


def _has_mode(env: Environment, name: str, mode: str) -> bool:
    if mode not in _MODES:
        raise RError(f"invalid 'mode' argument '{mode}'")
    return _MODES.get((env.get(name) or NULL).type_name) == _MODES[mode]


def _variable_name(x: RValue) -> str:
    if isinstance(x, Symbol):
        return x.name
    if not isinstance(x, Character) or not len(x) or x.data[0] == "":
        raise RError("invalid first argument")
    if len(x) > 1:
        raise RError("first argument has length > 1")
    return x.data[0] or "NA"


@r_function("exists")
def exists(
    interpreter: Interpreter,
    x: RValue,
    where: RValue | None = None,
    envir: RValue | None = None,
    frame: Unsupported = None,
    mode: str = "any",
    inherits: bool = True,
) -> bool:
    return _find(_variable_name(x), _where(interpreter, envir, where), mode, inherits) is not None


@r_function("get0")
def get0(
    interpreter: Interpreter,
    x: RValue,
    envir: RValue | None = None,
    mode: str = "any",
    inherits: bool = True,
    ifnotfound: RValue = NULL,
) -> RValue:
    name = _variable_name(x)
    holder = _find(name, _where(interpreter, envir), mode, inherits)
    return (holder and holder.get(name)) or ifnotfound


@r_function("get")
def get(
    interpreter: Interpreter,
    x: RValue,
    pos: RValue | None = None,
    envir: RValue | None = None,
    mode: str = "any",
    inherits: bool = True,
) -> RValue:
    found = get0(interpreter, x, envir or pos, mode, inherits, MISSING)
    if found is MISSING:
        of_mode = "" if mode == "any" else f"of mode '{mode}' was "
        raise RError(f"object '{_variable_name(x)}' {of_mode}not found")
    return found


@r_function("mget")
def mget(
    interpreter: Interpreter,
    x: RValue,
    envir: RValue | None = None,
    mode: list[str] | None = None,
    ifnotfound: RValue = MISSING,
    inherits: bool = False,
) -> List:
    names = names_in(x, "invalid first argument")
    modes, defaults = (
        mode or ["any"],
        [MISSING] if ifnotfound is MISSING else as_list(ifnotfound).to_list(),
    )
    for argument, given in (("mode", modes), ("ifnotfound", defaults)):
        if len(given) not in (1, len(x)):
            raise RError(f"wrong length for '{argument}' argument")
    values = []
    for name, wanted, default in zip(names, itertools.cycle(modes), itertools.cycle(defaults)):
        value = get0(interpreter, Character.of([name]), envir, wanted, inherits, MISSING)
        if value is MISSING and default is MISSING:
            raise RError(f"value for ‘{name}’ not found")
        if value is MISSING:
            value = interpreter.call(default, name) if isinstance(default, Function) else default
        values.append(value)
    return List.of(values, names)


@r_function("assign", visibility="invisible")
def assign(
    interpreter: Interpreter,
    x: RValue,
    value: RValue,
    pos: RValue | None = None,
    envir: RValue | None = None,
    inherits: bool = False,
) -> RValue:
    if isinstance(x, Character) and len(x) > 1:
        interpreter.warn("only the first element is used as variable name")
        x = Character(x.data[:1])
    if isinstance(x, Character) and x.to_list() == [""]:
        raise RError("attempt to use zero-length variable name")
    name, env = _variable_name(x), _where(interpreter, envir, pos)
    interpreter.compiler.note_binding(name)
    ((env.holder(name) or interpreter.global_env) if inherits else env).set(name, value)
    return value


@r_function("delayedAssign", visibility="invisible")
def delayed_assign(
    interpreter: Interpreter,
    site: CallSite,
    x: str,
    value: Promise,
    eval_env: Environment | None = None,
    assign_env: Environment | None = None,
) -> None:
    (assign_env or site.env).bindings[x] = interpreter.promise(value.expr, eval_env or site.env)


@r_function("rm", "remove", visibility="invisible", rename={"names": "list"})
def rm(
    interpreter: Interpreter,
    dots: LazyDots,
    names: RValue | None = None,
    pos: RValue | None = None,
    envir: RValue | None = None,
    inherits: bool = False,
) -> None:
    if not all(isinstance(promise.expr, Symbol | Character) for promise in dots):
        raise RError("... must contain names or character strings")
    env = _where(interpreter, envir, pos)
    listed = [] if names is None else names_in(names, "invalid first argument")
    for name in [*listed, *(as_character(promise.expr).data[0] for promise in dots)]:
        holder = _find(name, env, "any", inherits)
        if holder is None:
            interpreter.warn(f"object '{name}' not found")
        elif isinstance(holder, NamedEnvironment) and holder.locked:
            raise RError("cannot remove bindings from a locked environment")
        else:
            del holder.bindings[name]


@r_function("ls", "objects")
def ls(
    interpreter: Interpreter,
    name: RValue | None = None,
    pos: RValue | None = None,
    envir: RValue | None = None,
    all_names: bool = False,
    pattern: str | None = None,
    sorted: bool = True,
) -> RValue:
    found = visible_names(_where(interpreter, envir, name, pos), all_names)
    names = Character.of(collate(found) if sorted else found)
    if pattern is None:
        return names
    return Character(names.data[as_logical(interpreter.call("grepl", pattern, names)).is_true()])
