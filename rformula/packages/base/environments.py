"""Environments and the variables in them."""

import itertools

from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, Unsupported, r_function
from rformula.runtime.conversion import names_in
from rformula.runtime.frames import Frame
from rformula.runtime.scopes import as_environment
from rformula.values import (
    MISSING,
    NULL,
    Builtin,
    Character,
    Closure,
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
from rformula.values.environments import EMPTY_ENV, NamedEnvironment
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


@r_function("globalenv", "topenv")
def globalenv(interpreter: Interpreter) -> Environment:
    return interpreter.global_env


@r_function("baseenv")
def baseenv(interpreter: Interpreter) -> Environment:
    return interpreter.search_path.base_env


@r_function("emptyenv")
def emptyenv() -> Environment:
    return EMPTY_ENV


@r_function("new.env")
def new_env(
    site: CallSite, hash: bool = True, parent: Environment | None = None, size: int = 29
) -> Environment:
    del hash, size  # in R too they affect only speed
    return Environment(parent or site.env)


@r_function("environment")
def environment(interpreter: Interpreter, site: CallSite, fun: RValue | None = None) -> RValue:
    if isinstance(fun, Builtin):
        is_primitive = fun.type_name != "closure"
        return NULL if is_primitive else interpreter.search_path.package_env(fun.package)
    if isinstance(fun, Closure):
        return fun.env
    return site.env if fun is None else fun.attr(".Environment") or NULL


@r_function("environment<-")
def replace_environment(fun: RValue, value: Environment | None) -> RValue:
    if not isinstance(fun, Closure):
        return fun.with_attr(".Environment", value)
    if value is None:
        raise RError("use of NULL environment is defunct")
    return Closure(fun.formals, fun.body, value, fun.attributes, fun.compiled)


@r_function("parent.env")
def parent_env(env: Environment) -> Environment:
    if env.parent is None:
        raise RError("the empty environment has no parent")
    return env.parent


@r_function("parent.env<-")
def replace_parent_env(env: Environment, value: Environment) -> Environment:
    if isinstance(env, NamedEnvironment) or env in value.lineage():
        raise RError("cannot set the parent of this environment")
    env.parent = value
    return env


@r_function("environmentName")
def environment_name(env: RValue) -> RValue:
    if isinstance(env, NamedEnvironment):
        return Character.of([env.name.removeprefix("package:")])
    return (isinstance(env, Environment) and env.attr("name")) or Character.of([""])


@r_function("as.environment")
def as_environment_(interpreter: Interpreter, site: CallSite, x: RValue) -> Environment:
    return as_environment(interpreter, x, site.env)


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


def _visible_names(env: Environment, all_names: bool) -> list[str]:
    return [name for name in env.bindings if all_names or not name.startswith(".")]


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
    found = _visible_names(_where(interpreter, envir, name, pos), all_names)
    names = Character.of(collate(found) if sorted else found)
    if pattern is None:
        return names
    return Character(names.data[as_logical(interpreter.call("grepl", pattern, names)).is_true()])


@r_function("as.list.environment")
def environment_as_list(x: Environment, all_names: bool = False, sorted: bool = False) -> List:
    """R's order is that of its hash table; ours is that of creation, formals first."""
    names = _visible_names(x, all_names)
    if isinstance(x, Frame):
        formals = getattr(x.site.function, "formals", {})
        names = [n for n in reversed(names) if n not in formals] + [
            n for n in names if n in formals
        ]
    names = collate(names) if sorted else names
    return List.of([x.get(name) for name in names], names or None)


@r_function("eapply")
def eapply(
    interpreter: Interpreter,
    env: Environment,
    FUN: Function,
    dots: Dots,
    all_names: bool = False,
    USE_NAMES: bool = True,
) -> RValue:
    items = environment_as_list(env, all_names)
    results = interpreter.call("lapply", items, FUN, *dots.unnamed, **dots.named)
    return results if USE_NAMES else results.with_attr("names", None)


@r_function("list2env")
def list2env(
    site: CallSite, x: List, envir: Environment | None = None, parent: Environment | None = None
) -> Environment:
    if len(x) and not all(x.names or [""]):
        raise RError("names(x) must be a character vector of the same length as x")
    env = envir or Environment(parent or site.env)
    for name, value in x.items():
        env.set(name, value)
    return env
