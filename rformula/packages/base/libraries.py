"""The search path: library and attach."""

from rformula.runtime import registry
from rformula.runtime.binding import Interpreter, Unsupported, r_function, unsupported_argument
from rformula.runtime.scopes import search_name
from rformula.runtime.search_path import packages_in
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Character,
    Environment,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
    as_integer,
    as_list,
)
from rformula.values.environments import NamedEnvironment

Names = list[str] | None

_ATTACHED_WITH = {
    "tidyverse": ("ggplot2", "tibble", "tidyr", "readr", "purrr", "dplyr", "stringr", "forcats"),
    "car": ("carData",),
    "caret": ("ggplot2",),
    "rpart.plot": ("rpart",),
    "doParallel": ("foreach", "parallel"),
    "doMC": ("foreach", "parallel"),
}
"""The packages that R attaches first, when one of these is attached."""


def available_packages() -> list[str]:
    names = {*registry.packages(), *_ATTACHED_WITH}
    return sorted(names, key=str.lower)


def is_available(package: str) -> bool:
    return package in registry.packages() or package in _ATTACHED_WITH


def attached_by(package: str) -> list[str]:
    """Those of our packages that ``library(package)`` attaches, in order."""
    return list(filter(is_available, (*_ATTACHED_WITH.get(package, ()), package)))


def attach_package(
    interpreter: Interpreter, name: str, only: Names = None, exclude: Names = None
) -> bool:
    """A package that we lack is only a warning, as the script may never call into it."""
    search_path = interpreter.search_path
    for package in attached_by(name):
        if package not in packages_in(search_path.attached()):
            env = search_path.package_env(package)
            search_path.attach(_part_of(env, only, exclude) if package == name else env)
    if not is_available(name):
        search_path.lacking.append(name)
        interpreter.warn(f"rformula does not have the package ‘{name}’; its functions will fail")
    return is_available(name)


def _part_of(env: NamedEnvironment, only: Names, exclude: Names) -> NamedEnvironment:
    """A copy, since ``::`` must still reach what is left out."""
    if only is None and not exclude:
        return env
    kept = set(env.bindings if only is None else only) - set(exclude or ())
    bindings = {name: value for name, value in env.bindings.items() if name in kept}
    return NamedEnvironment(env.name, None, bindings, locked=True)


def package_name(argument: Promise, character_only: bool) -> str:
    value = argument.force() if character_only else argument.expr
    if not isinstance(value, Symbol | Character) or len(value) != 1:
        raise RError("'package' must be of length 1")
    return str(as_character(value).data[0])


@r_function("library", visibility="keep")
def library(
    interpreter: Interpreter,
    package: Promise | None = None,
    help: Unsupported = None,
    pos: Unsupported = None,
    lib_loc: RValue = NULL,
    character_only: bool = False,
    logical_return: bool = False,
    warn_conflicts: bool = True,
    quietly: bool = False,
    verbose: bool = False,
    mask_ok: RValue = NULL,
    exclude: Names = None,
    include_only: Names = None,
) -> RValue:
    """Attach a package."""
    del lib_loc, warn_conflicts, quietly, verbose, mask_ok  # packages are built in, and silent
    if package is None:
        raise UnsupportedError(
            "rformula's library() needs a package", hint="installed.packages() lists them."
        )
    name = package_name(package, character_only)
    is_attached = attach_package(interpreter, name, include_only, exclude)
    interpreter.visible = logical_return
    return Logical.of([is_attached]) if logical_return else attached_packages(interpreter)


@r_function("require", visibility="invisible")
def require(
    interpreter: Interpreter,
    package: Promise,
    lib_loc: RValue = NULL,
    quietly: bool = False,
    warn_conflicts: bool = True,
    character_only: bool = False,
    mask_ok: RValue = NULL,
    exclude: Names = None,
    include_only: Names = None,
) -> bool:
    """Attach a package, and tell whether we have it."""
    del lib_loc, quietly, warn_conflicts, mask_ok  # as for library
    return attach_package(interpreter, package_name(package, character_only), include_only, exclude)


@r_function(".packages")
def attached_packages(interpreter: Interpreter) -> Character:
    names = map(search_name, interpreter.search_path.attached())
    return Character.of(
        [name.removeprefix("package:") for name in names if name.startswith("package:")]
    )


@r_function("search")
def search(interpreter: Interpreter) -> list[str]:
    return [search_name(env) for env in interpreter.search_path.attached()]


@r_function("attach", visibility="invisible")
def attach(
    interpreter: Interpreter,
    what: Promise,
    pos: int = 2,
    name: str | None = None,
    warn_conflicts: bool = True,
) -> Environment:
    """Put a copy of a list's elements on the search path."""
    if pos != 2:
        raise unsupported_argument("attach", "pos", pos)
    label, value = name or deparse_line(what.expr), what.force()
    if isinstance(value, Environment):
        bindings = dict(value.bindings)
    elif isinstance(value, List) or value is NULL:
        if len(value) and not all(as_list(value).names or [""]):
            raise RError("all elements of a list must be named")
        bindings = dict(reversed(as_list(value).items()))
    else:
        raise RError("'attach' only works for lists, data frames and environments")
    masked = [
        variable for variable in sorted(bindings) if variable in interpreter.global_env.bindings
    ]
    if warn_conflicts and masked:
        subject = "objects are" if len(masked) > 1 else "object is"
        listed = ", ".join(masked)
        interpreter.message(f"The following {subject} masked _by_ .GlobalEnv:\n\n    {listed}\n")
    env = NamedEnvironment(label, None, bindings)
    interpreter.search_path.attach(env)
    return env


@r_function("detach", visibility="invisible")
def detach(
    interpreter: Interpreter,
    name: Promise | None = None,
    pos: int = 2,
    unload: bool = False,
    character_only: bool = False,
    force: bool = False,
) -> Environment:
    del unload, force  # nothing is loaded, and no package depends on another
    attached = interpreter.search_path.attached()
    names = [search_name(env) for env in attached]
    given = None if name is None else name.force() if character_only else name.expr
    if isinstance(given, Number) and len(given) == 1:
        pos = as_integer(given).to_list()[0] or 0
    elif given is not None:
        label = given.data[0] if isinstance(given, Character) else deparse_line(given)
        pos = names.index(label) + 1 if label in names else 0
    if not 2 <= pos < len(attached):
        raise RError("invalid 'name' argument")
    interpreter.search_path.detach(attached[pos - 1])
    return attached[pos - 1]
