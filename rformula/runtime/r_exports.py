"""The names of the functions in R's own packages, as ``tools/record_exports.R`` recorded them."""

import functools
from pathlib import Path


@functools.cache
def _rows() -> dict[str, set[str]]:
    lines = Path(__file__).with_name("r_exports.txt").read_text(encoding="utf-8").splitlines()
    return {package: set(names) for package, *names in map(str.split, lines)}


def is_exported_in_r(package: str, name: str) -> bool:
    return name in _rows().get(package, ())


def type_in_r(package: str, name: str) -> str:
    """What ``typeof`` gives for R's function of that name."""
    types = ("builtin", "special") if package == "base" else ()
    return next((kind for kind in types if name in _rows()[f".{kind}"]), "closure")
