"""The global environment and the packages behind it."""

import functools
from collections.abc import Iterable
from typing import Any

from rformula.runtime import registry
from rformula.runtime.datasets import has_lazy_data
from rformula.runtime.lacking import lacking_error
from rformula.values import (
    MISSING,
    Builtin,
    Environment,
    Function,
    Promise,
    RError,
    Symbol,
    UnsupportedError,
)
from rformula.values.context import warn
from rformula.values.environments import EMPTY_ENV, NamedEnvironment


def function_in(env: Environment, name: str) -> Function | None:
    """What the name is bound to in this very environment, if that is a function."""
    bound = env.bindings.get(name)
    if isinstance(bound, Promise):
        bound = bound.run() if bound.value is None else bound.value
    elif bound is MISSING:
        raise RError(f'argument "{name}" is missing, with no default')
    return bound if isinstance(bound, Function) else None


class _Export(Promise):
    """All sessions share these, so unlike a promise it may be run by two threads at once."""

    __slots__ = ()

    def run(self) -> Any:
        self.value = self.code(self.env)
        return self.value


@functools.cache
def _exports(package: str) -> dict[str, Promise]:
    return {
        name: _Export(Symbol(name), EMPTY_ENV, export.load)
        for name, export in registry.packages().get(package, {}).items()
        if export.kind != "dataset" or has_lazy_data(package)
    }


def packages_in(scopes: Iterable[Environment]) -> list[str]:
    named = (env.name for env in scopes if isinstance(env, NamedEnvironment) and env.locked)
    return [name.removeprefix("package:") for name in named]


class SearchPath:
    def __init__(self) -> None:
        self.global_env = NamedEnvironment("R_GlobalEnv", EMPTY_ENV)
        self.builtins: dict[str, Builtin] = {}
        """What called names have resolved to behind the global environment."""
        self.lacking: list[str] = []
        """Packages that the script asked for and we do not have."""
        self._packages: dict[str, NamedEnvironment] = {}
        for package in reversed(registry.STANDARD_PACKAGES):
            self.attach(self.package_env(package))
        self.base_env = self._packages["base"]
        self.base_env.bindings[".GlobalEnv"] = self.global_env

    def package_env(self, package: str) -> NamedEnvironment:
        """A package's exports. Each is a promise, so nothing is imported until it is used."""
        if package not in self._packages:
            bindings = dict(_exports(package))
            label = "base" if package == "base" else f"package:{package}"
            base = self._packages.get("base", EMPTY_ENV)
            self._packages[package] = NamedEnvironment(label, base, bindings, locked=True)
        return self._packages[package]

    def attached(self) -> list[NamedEnvironment]:
        """The search path from the global environment to base."""
        return [env for env in self.global_env.lineage() if isinstance(env, NamedEnvironment)][:-1]

    def attach(self, env: NamedEnvironment) -> None:
        """Put an environment right behind the global one, unless it is already on the path."""
        if env not in self.attached():
            env.parent, self.global_env.parent = self.global_env.parent, env
            self.builtins.clear()

    def detach(self, env: NamedEnvironment) -> None:
        child = next(other for other in self.attached() if other.parent is env)
        child.parent, env.parent = env.parent, self.base_env
        self.builtins.clear()

    def find_function(self, name: str, env: Environment) -> Function | None:
        """The function that a call of this name means; our unattached packages come last."""
        scope: Environment | None = env
        while scope is not None and scope is not self.global_env:
            if name in scope.bindings and (found := function_in(scope, name)) is not None:
                return found
            scope = scope.parent
        if scope is None:
            return registry.find_builtin(name)
        if name in scope.bindings and (found := function_in(scope, name)) is not None:
            return found
        return self.builtins.get(name) or self._attached_function(name)

    def not_found(self, name: str) -> RError:
        if lacking := lacking_error(packages_in(self.attached()), name):
            return lacking
        message = f'could not find function "{name}"'
        if not self.lacking:
            return RError(message)
        packages = " or ".join(map(str, dict.fromkeys(self.lacking)))
        return UnsupportedError(message, hint=f"It may be from {packages}, which rformula lacks.")

    def _attached_function(self, name: str) -> Function | None:
        found, passed = None, []
        for env in self.attached()[1:]:
            if found := function_in(env, name):
                break
            passed.append(env)
        if lacking_error(packages_in(passed), name):
            return None
        if found is None and (builtin := registry.find_builtin(name)):
            found = builtin
            if self.lacking and "::" not in name:  # Hmisc's summarize() is not dplyr's
                packages = " or ".join(map(str, dict.fromkeys(self.lacking)))
                warn(f"{name}() is taken from {builtin.package}, but may mean that of {packages}")
        if isinstance(found, Builtin):
            self.builtins[name] = found
        return found
