"""Version numbers, and what a script can ask about the R that runs it."""

import gc
import getpass
import operator
import os
import platform
import re
from collections.abc import Iterable

import numpy as np

from rformula.runtime.binding import CallSite, Interpreter, r_constant, r_function
from rformula.values import (
    NULL,
    Character,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    from_array,
    to_value,
)

R_VERSION = "4.5.3"
"""The version of R whose results rformula reproduces."""
_COMPARISONS = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


def _numbers(versions: RValue) -> list[list[int]]:
    if isinstance(versions, List) and all(isinstance(x, Integer) for x in versions.data):
        return [parts.to_list() for parts in versions.data]
    if not isinstance(versions, Character):
        raise RError(
            f"invalid non-character version specification 'x' (type: {versions.type_name})"
        )
    texts = versions.data
    for text in texts:
        if not re.fullmatch(r"\d{1,9}([.-]\d{1,9})*", text or ""):
            raise RError(f"invalid version specification ‘{text}’")
    return [[int(part) for part in re.split("[.-]", text)] for text in texts]


def version_object(texts: Iterable[str], *classes: str) -> List:
    parts = List.of([Integer.of(numbers) for numbers in _numbers(Character.of(texts))])
    return parts.with_attr("class", Character.of([*classes, "numeric_version"]))


@r_function("numeric_version", "package_version")
def numeric_version(site: CallSite, x: list[str]) -> List:
    return version_object(x, *{site.name} - {"numeric_version"})


@r_function("getRversion")
def get_r_version() -> List:
    return version_object([R_VERSION], "R_system_version", "package_version")


@r_function("format.numeric_version", "as.character.numeric_version")
def format_version(x: List) -> Character:
    return Character.of([".".join(map(str, numbers)) for numbers in _numbers(x)])


@r_function("print.numeric_version", visibility="invisible")
def print_version(ctx: Interpreter, x: List) -> RValue:
    ctx.call("print", Character.of([f"‘{text}’" for text in format_version(x).data]), quote=False)
    return x


@r_function("$.package_version")
def version_part(x: List, name: str) -> RValue:
    parts = ("major", "minor", "patchlevel")
    if name not in parts:
        return NULL
    return Integer.of([[*numbers, None, None][parts.index(name)] for numbers in _numbers(x)])


@r_function("Ops.numeric_version")
def compare_versions(site: CallSite, e1: RValue, e2: RValue) -> Logical:
    generic = site.dispatch.generic if site.dispatch else site.name
    if generic not in _COMPARISONS:
        raise RError(f'{generic} not defined for "numeric_version" objects')
    left, right = ([_significant(version) for version in _numbers(side)] for side in (e1, e2))
    places = range(max(len(left), len(right)) if left and right else 0)
    compare = _COMPARISONS[generic]
    return Logical.of([compare(left[k % len(left)], right[k % len(right)]) for k in places])


def _significant(numbers: list[int]) -> list[int]:
    """1.0 equals 1.0.0."""
    return _significant(numbers[:-1]) if numbers[-1:] == [0] else numbers


@r_constant("R.version.string")
def version_string() -> str:
    return f"R version {R_VERSION} (rformula)"


@r_constant("R.version", "version")
def version() -> List:
    return r_version().with_attr("class", Character.of(["simple.list"]))


@r_function("R.Version")
def r_version() -> List:
    """The version of R whose results rformula reproduces, on this machine."""
    arch, system = platform.machine(), platform.system().lower()
    major, minor = R_VERSION.split(".", 1)
    fields = {
        "platform": f"{arch}-{system}", "arch": arch, "os": system, "system": f"{arch}, {system}",
        "status": "", "major": major, "minor": minor, "language": "R",
        "version.string": version_string(),
    }  # fmt: skip
    return List.named({name: to_value(text) for name, text in fields.items()})


@r_constant(".Platform")
def platform_facts() -> List:
    fields = {
        "OS.type": "windows" if os.name == "nt" else "unix",
        "file.sep": "/",
        "GUI": "unknown",
        "path.sep": os.pathsep,
    }
    return List.named({name: to_value(text) for name, text in fields.items()})


@r_function("Sys.info")
def sys_info(ctx: Interpreter) -> Character:
    ctx.require_files("facts about the machine")
    system = platform.uname()
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = "unknown"
    return Character.of(
        [system.system, system.release, system.version, system.node, system.machine, *[user] * 3],
        ["sysname", "release", "version", "nodename", "machine", "login", "user", "effective_user"],
    )


@r_function("gc")
def collect_garbage(verbose: bool = False, reset: bool = False, full: bool = True) -> RValue:
    """Free unused memory. The table is R's, with NA for its counts: there are no cells to count."""
    del verbose, reset  # both concern the counts
    gc.collect(2 if full else 0)
    headings = ["used", "(Mb)", "gc trigger", "(Mb)", "max used", "(Mb)"]
    return from_array(np.reshape(Double.missing(12).data, (2, 6)), ["Ncells", "Vcells"], headings)
