"""The names and arguments of R's own functions.

``tools/record_exports.R`` and ``tools/record_signatures.R`` write the two files.
"""

import functools
import re
from pathlib import Path


@functools.cache
def _rows() -> dict[str, set[str]]:
    lines = Path(__file__).with_name("r_exports.txt").read_text(encoding="utf-8").splitlines()
    return {package: set(names) for package, *names in map(str.split, lines)}


def is_exported_in_r(package: str, name: str) -> bool:
    return name in _rows().get(package, ())


def is_method_in_r(name: str) -> bool:
    """Only of the methods that we lack."""
    return name in _rows()[".methods"]


def type_in_r(package: str, name: str) -> str:
    """What ``typeof`` gives for R's function of that name."""
    types = ("builtin", "special") if package == "base" else ()
    return next((kind for kind in types if name in _rows()[f".{kind}"]), "closure")


@functools.cache
def _signatures() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("r_signatures.tsv").read_text(encoding="utf-8").splitlines()
    return {name: formals for name, *formals in (line.split("\t") for line in lines[1:])}


def formals_in_r(package: str, name: str) -> dict[str, str]:
    """With the text of each default that is a constant or choices; empty if none were recorded."""
    formals = _signatures().get(f"{package}::{name}", ())
    return dict(formal.partition("=")[::2] for formal in formals)


def choices_in_r(package: str, name: str, argument: str) -> list[str]:
    default = formals_in_r(package, name).get(argument, "")
    return re.findall(r'"([^"]*)"', default) if default.startswith("c(") else []
