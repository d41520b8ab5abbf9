"""Making environments, and turning them into lists and back."""

from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.frames import Frame
from rformula.runtime.scopes import as_environment
from rformula.values import (
    NULL,
    Builtin,
    Character,
    Closure,
    Environment,
    Function,
    List,
    RError,
    RValue,
)
from rformula.values.environments import EMPTY_ENV, NamedEnvironment
from rformula.values.text.collation import collate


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


def visible_names(env: Environment, all_names: bool) -> list[str]:
    return [name for name in env.bindings if all_names or not name.startswith(".")]


@r_function("as.list.environment")
def environment_as_list(x: Environment, all_names: bool = False, sorted: bool = False) -> List:
    """R's order is that of its hash table; ours is that of creation, formals first."""
    names = visible_names(x, all_names)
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
