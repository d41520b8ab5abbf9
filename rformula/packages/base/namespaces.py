"""Reaching into packages without attaching them."""

from rformula.packages.base.libraries import available_packages, is_available, package_name
from rformula.runtime import registry
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.runtime.lacking import is_lacking
from rformula.values import Environment, Promise, RValue, UnsupportedError

_REEXPORTING = frozenset({
    "broom", "dplyr", "DMwR", "DMwR2", "forcats", "forecast", "ggplot2", "magrittr", "plotly",
    "purrr", "readr", "rlang", "stringr", "tibble", "tidyr", "tidyselect", "tidyverse",
})  # fmt: skip
"""These offer each other's functions, as dplyr does tibble() and %>%."""


@r_function("asNamespace")
def namespace(interpreter: Interpreter, ns: str) -> Environment:
    if not is_available(ns):
        raise UnsupportedError(f"rformula does not have the package ‘{ns}’")
    return interpreter.search_path.package_env(ns)


@r_function("getNamespace")
def get_namespace(interpreter: Interpreter, name: str) -> Environment:
    return namespace(interpreter, name)


@r_function("loadNamespace")
def load_namespace(interpreter: Interpreter, package: str) -> Environment:
    return namespace(interpreter, package)


@r_function("loadedNamespaces")
def loaded_namespaces() -> list[str]:
    return available_packages()


@r_function("isNamespaceLoaded")
def is_namespace_loaded(name: str) -> bool:
    """All that we have are built in."""
    return is_available(name)


@r_function("requireNamespace", visibility="keep")
def require_namespace(
    interpreter: Interpreter, package: str, dots: Dots, quietly: bool = False
) -> bool:
    dots.refuse("requireNamespace")
    if not quietly and not is_available(package):
        interpreter.message(f"rformula does not have the package ‘{package}’")
    interpreter.visible = quietly
    return is_available(package)


@r_function("::", ":::")
def namespace_get(interpreter: Interpreter, pkg: Promise, name: Promise) -> RValue:
    return exported_value(interpreter, package_name(pkg, False), package_name(name, False))


@r_function("getExportedValue")
def exported_value(interpreter: Interpreter, ns: str, name: str) -> RValue:
    found = namespace(interpreter, ns).get(name) or _reexport(ns, name)
    if found is None:
        raise UnsupportedError(f"'{name}' is not in rformula's package ‘{ns}’")
    return found


def _reexport(package: str, member: str) -> RValue | None:
    """Elsewhere a name in another package is another function: psych::alpha is not scales'."""
    found = None if is_lacking(package, member) else registry.find_builtin(member)
    is_shared = found and (package in _REEXPORTING or found.package in registry.STANDARD_PACKAGES)
    return found if is_shared else None
