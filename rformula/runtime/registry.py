"""The decorator that makes a Python function an R function, and the index of them all.

    @r_function("weighted.mean", generic=True)
    def weighted_mean(x: Double, w: Double | None = None, *, na_rm: bool = False) -> float: ...

The R package is the folder or module under ``rformula/packages``. The signature says how
arguments are matched and converted: see `runtime.parameters`.

So that a run imports only the modules it uses, the index is read from the packages' source
text. Names must therefore be string literals in a decorator at the start of a line.
"""

import functools
import importlib
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rformula.runtime.datasets import DATA_SUFFIX, load_dataset
from rformula.runtime.parameters import Binding, Visibility
from rformula.values import Builtin, RValue, to_value

Decorated = TypeVar("Decorated", bound=Callable[..., Any])

_PACKAGES_FOLDER = Path(__file__).parent.parent / "packages"
_DECORATOR = re.compile(rb'\n@r_(function|constant)\(\s*((?:"[^"]+",?\s*)+)')
_YIELDING = ("MASS", "car", "forecast", "plyr", "psych", "randomForest")
"""Without ``library``, select() or count() far more often means another package's function."""
_loaded: dict[tuple[str, str], Callable[[], RValue]] = {}


def r_function(
    *names: str,
    generic: bool = False,
    internal: bool = False,
    group: str | None = None,
    visibility: Visibility = "visible",
    snake_case: bool = False,
    rename: Mapping[str, str] | None = None,
    lacks: Iterable[str] = (),
    in_dots: Iterable[str] = (),
    forces: Iterable[str] = (),
) -> Callable[[Decorated], Decorated]:
    """Register a function under one or more R names; ``site.name`` tells which was called.

    An S3 method is a function named ``generic.class``.

    generic: dispatch on the first argument as ``UseMethod`` does. The Python function is the
        default method, and is also registered as ``name.default``.
    internal: dispatch only on a value with a class attribute, as R's primitives do.
    group: also try the methods of this group generic: "Math", "Summary" or "Ops".
    visibility: whether the result prints at top level. With "keep" the last R code that the
        function ran decides, or the function sets ``interpreter.visible`` itself.
    snake_case: keep underscores in argument names instead of turning them into dots.
    rename: R names for the Python parameters that the rule does not give.
    lacks: further arguments of R's function that we refuse. Needed only beside ``Dots``, which
        would otherwise take them.
    in_dots: arguments of R's function that arrive in ``Dots`` and are honoured from there.
    forces: arguments to evaluate first, in R's order, which shows when two of them draw random
        numbers. The others are evaluated in the order of the signature.
    """

    def register(python: Decorated) -> Decorated:
        package = _package_of(python)
        binding = Binding(
            python,
            visibility,
            snake_case,
            rename or {},
            tuple(lacks),
            tuple(in_dots),
            tuple(forces),
        )
        dispatch = "generic" if generic else "internal" if internal or group else None
        for name in names:
            _store(Builtin(name, package, python, binding, dispatch, group))
            if generic:
                _store(Builtin(f"{name}.default", package, python, binding))
        return python

    return register


def r_constant(*names: str) -> Callable[[Decorated], Decorated]:
    """Register the result of a function without parameters as an R variable."""

    def register(python: Decorated) -> Decorated:
        for name in names:
            _loaded[_package_of(python), name] = lambda: to_value(python())
        return python

    return register


def _package_of(python: Callable[..., Any]) -> str:
    return python.__module__.split(".")[2].replace("_", ".")


def _store(builtin: Builtin) -> None:
    _loaded[builtin.package, builtin.name] = lambda: builtin


class Export(NamedTuple):
    """Something that a package offers, not yet loaded."""

    package: str
    name: str
    kind: str
    """One of "function", "constant" and "dataset"."""
    origin: str
    """The Python module, or a data set's file."""

    def load(self, _: object = None) -> RValue:
        """The value. The ignored parameter lets this serve as the code of a promise."""
        if self.kind == "dataset":
            return load_dataset(self.origin)
        importlib.import_module(self.origin)
        return _loaded[self.package, self.name]()


@functools.cache
def packages() -> dict[str, dict[str, Export]]:
    """Every package's exports, by name."""
    index: dict[str, dict[str, Export]] = {}
    for export in all_exports():
        index.setdefault(export.package, {})[export.name] = export
    return index


def all_exports() -> Iterator[Export]:
    for folder, subfolders, files in os.walk(_PACKAGES_FOLDER):
        subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
        parents = Path(folder).relative_to(_PACKAGES_FOLDER).parts
        for file in sorted(files):
            yield from _exports_in(os.path.join(folder, file), parents, file)


def _exports_in(path: str, parents: tuple[str, ...], file: str) -> Iterable[Export]:
    stem = file.removesuffix(".py")
    package = (*parents, stem)[0].replace("_", ".")
    if file.endswith(DATA_SUFFIX):
        yield Export(package, file.removesuffix(DATA_SUFFIX), "dataset", path)
    elif file.endswith(".py"):
        module = ".".join(["rformula.packages", *parents, stem]).removesuffix(".__init__")
        with open(path, "rb") as stream:
            source = stream.read()
        for found in _DECORATOR.finditer(source):
            is_generic = (
                b"generic=True" in source[found.end() : source.find(b"\ndef ", found.end())]
            )
            for name in found[2].decode().split('"')[1::2]:
                for full_name in (name, f"{name}.default")[: 1 + is_generic]:
                    yield Export(package, full_name, found[1].decode(), module)


@functools.cache
def functions() -> dict[str, Export]:
    """Every package's functions in one table. R's standard packages win a clash."""
    precedence = sorted(
        packages(), key=lambda name: (name not in STANDARD_PACKAGES, name in _YIELDING, name)
    )
    table: dict[str, Export] = {}
    for package in precedence:
        for name, export in packages()[package].items():
            if export.kind == "function":
                table.setdefault(name, export)
    return table


@functools.cache
def find_builtin(name: str) -> Builtin | None:
    """Our function of that name, whether or not its package is attached. Takes ``pkg::name``."""
    package, _, bare_name = name.partition("::")
    export = packages().get(package, {}).get(bare_name) if package and bare_name else None
    export = export or functions().get(name)
    found = export.load() if export else None
    return found if isinstance(found, Builtin) else None


STANDARD_PACKAGES = ("stats", "graphics", "grDevices", "utils", "datasets", "methods", "base")
"""Attached from the start, in this order."""
