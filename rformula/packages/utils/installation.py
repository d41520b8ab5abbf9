"""Installing and listing packages. Ours are built in, and no other can be added."""

import importlib.metadata
import platform
import re
from collections import defaultdict

import numpy as np

from rformula.packages.base.libraries import attached_packages, available_packages, is_available
from rformula.packages.base.versions import R_VERSION, r_version, version_object
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.runtime.conversion import names_in
from rformula.runtime.registry import STANDARD_PACKAGES
from rformula.values import NULL, Character, List, RError, RValue, Vector, from_array, to_value
from rformula.values.single_values import check_single

_OWN_VERSION = ".".join(importlib.metadata.version("rformula").split(".")[:3])
_FOLLOWED_VERSIONS = {
    **dict.fromkeys((*STANDARD_PACKAGES, "parallel", "splines", "tools"), R_VERSION),
    "car": "3.1.5", "caret": "7.0.1", "dplyr": "1.2.1", "e1071": "1.7.17", "forecast": "9.0.2",
    "ggplot2": "4.0.3", "knitr": "1.52", "MASS": "7.3.66", "mice": "3.19.0", "purrr": "1.2.2",
    "randomForest": "4.7.1.2", "readr": "2.2.0", "rpart": "4.1.27", "tibble": "3.3.1",
    "tidyr": "1.3.2", "xgboost": "3.2.0.1",
}  # fmt: skip
_SOURCES = ("repos", "contriburl", "method", "available", "type")
_INSTALLING = (
    *_SOURCES, "lib", "destdir", "dependencies", "configure.args", "configure.vars", "clean",
    "Ncpus", "verbose", "libs_only", "INSTALL_opts", "quiet", "keep_outputs",
)  # fmt: skip
_UPDATING = (*_SOURCES, "lib.loc", "instlib", "ask", "oldPkgs", "checkBuilt")


def _version(package: str) -> str:
    return _FOLLOWED_VERSIONS.get(package, _OWN_VERSION)


@r_function("install.packages", visibility="invisible", in_dots=_INSTALLING)
def install_packages(ctx: Interpreter, pkgs: list[str], dots: LazyDots) -> None:
    """Say whether each package is built in."""
    del dots  # nothing is installed, so where from and how cannot matter
    for name in pkgs:
        state = "is built into" if is_available(name) else "is not supported by"
        ctx.message(f"The package ‘{name}’ {state} rformula; nothing was installed")


@r_function("update.packages", visibility="invisible", in_dots=_UPDATING)
def update_packages(ctx: Interpreter, dots: LazyDots) -> None:
    del dots  # nothing is updated
    ctx.message("The packages are built into rformula; nothing was updated")


@r_function("installed.packages")
def installed_packages() -> RValue:
    """A row for each built-in package, with the columns Package and Version."""
    names = available_packages()
    table = np.array([[name, _version(name)] for name in names], dtype=object)
    return from_array(table, names, ["Package", "Version"])


@r_function("packageVersion")
def package_version(pkg: Character) -> List:
    """The version whose results rformula follows, or else rformula's own."""
    check_single(pkg, "pkg")
    if not is_available(name := pkg.data[0]):
        raise RError(f"there is no package called ‘{name}’", classes=("packageNotFoundError",))
    return version_object([_version(name)], "package_version")


@r_function("compareVersion")
def compare_versions(a: Vector, b: Vector) -> float:
    """1 if the first version is the later, -1 if the second is, and 0 if they are equal."""
    for name, version, outcome in (("a", a, -1), ("b", b, 1)):
        check_single(version, name, allows_na=True)
        if version.is_na()[0]:
            return outcome
    texts = (names_in(x, "non-character argument")[0] for x in (a, b))
    first, second = ([int(part) for part in re.findall("[0-9]{1,18}", text)] for text in texts)
    return 1.0 if first[: len(second)] > second else (first > second) - (first < second)


@r_function("memory.limit", "memory.size", in_dots=("size", "max"))
def memory_limit(ctx: Interpreter, site: CallSite, dots: LazyDots) -> float:
    del dots  # there is no limit to set
    ctx.warn(f"'{site.name}()' is Windows-specific", NULL)
    return np.inf


@r_function("globalVariables")
def declare_globals(names: Character, package: RValue = NULL, add: bool = True) -> Character:
    del package, add  # the list is kept only for R's checks of a package
    return names


@r_function("sessionInfo")
def session_info(ctx: Interpreter) -> List:
    attached = attached_packages(ctx).to_list()
    others = {
        name: List.named({"Package": to_value(name), "Version": to_value(_version(name))})
        for name in attached
        if name not in STANDARD_PACKAGES
    }
    fields = {
        "R.version": r_version(),
        "platform": r_version().get("platform") or NULL,
        "running": to_value(f"rformula {_OWN_VERSION}, Python {platform.python_version()}"),
        "basePkgs": Character.of([name for name in attached if name not in others]),
        "otherPkgs": List.named(others) if others else NULL,
    }
    return List.named(fields, ["sessionInfo"])


@r_function("print.sessionInfo", visibility="invisible")
def print_session_info(ctx: Interpreter, x: List, locale: bool = True) -> RValue:
    del locale  # there is none to show: text is UTF-8, and sorts as in English
    field = defaultdict[str, RValue](lambda: NULL, x.items())
    ctx.call("cat", ctx.call("[[", field["R.version"], "version.string"), "\n", sep="")
    ctx.call("cat", "Platform: ", field["platform"], "\n", sep="")
    ctx.call("cat", "Running under: ", field["running"], "\n\nattached base packages:\n", sep="")
    ctx.call("print", field["basePkgs"], quote=False)
    if len(field["otherPkgs"]):
        ctx.write("\nother attached packages:\n")
        ctx.call("print", ctx.call("names", field["otherPkgs"]), quote=False)
    return x
