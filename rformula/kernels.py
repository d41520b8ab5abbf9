"""The decorator for loops that numba compiles, and the cache of their machine code.

    @kernel
    def running_total(values: Array, totals: Array) -> None: ...

    @warm_up
    def _example() -> None:
        running_total(np.zeros(1), np.zeros(1))

Importing this module imports numba, so kernels live in modules that are imported on first use.
Each new combination of argument types is compiled afresh, and a read-only or strided array is a
type of its own: pass arrays through `kernel_array`. Compiled code cannot be interrupted, so long
work returns to Python every fraction of a second.
"""

import contextlib
import functools
import hashlib
import importlib
import pickle
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast, overload

import numba
import numpy as np
from numba.core import caching
from numba.core.runtime import rtsys
from numpy.typing import ArrayLike, DTypeLike, NDArray

from rformula.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE_FOLDER = Path(__file__).parent
_CONSTANTS = (int, float, str, np.generic, np.ndarray)
_examples: list[Callable[[], None]] = []


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, inner: bool = False, **options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, *, inner: bool = False, **options: Any) -> Any:
    """Compile on first call. The code releases the GIL, and division by zero gives Inf or NaN.

    inner: saves compiling an entry from Python, so only other kernels may ever call it.
    options: those of ``numba.njit``, such as ``inline="always"``.
    """
    defaults = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    decorator = _Decorator(defaults | options | {"no_cpython_wrapper": inner})
    return decorator if function is None else decorator(function)


@dataclass(frozen=True)
class _Decorator:
    options: dict[str, Any]

    def __call__(self, python: Function) -> Function:
        compiled = numba.njit(**self.options)(python)
        if not numba.config.DISABLE_JIT:
            compiled._cache = _KernelCache(python)
            # numba would compile a callee again for each constant that it is called with.
            template = compiled.get_call_template
            compiled.get_call_template = lambda args, named: template(
                tuple(map(numba.types.unliteral, args)), named
            )
        return cast(Function, compiled)


def kernel_array(values: ArrayLike, dtype: DTypeLike) -> NDArray[Any]:
    """The values as a writable array in C order, copied only if they are not one already."""
    return np.require(np.asarray(values), dtype, ["C", "W", "A"])


def warm_up(example: Callable[[], None]) -> Callable[[], None]:
    """Register a tiny use of some kernels, with the argument types of real use."""
    _examples.append(example)
    return example


def compile_all(report: Callable[[str], object] = lambda module: None) -> None:
    """Fill the cache by running every `warm_up` example, reporting each one's module first."""
    for path in sorted(_PACKAGE_FOLDER.rglob("*.py")):
        if b"\n@warm_up" in path.read_bytes():
            parts = path.relative_to(_PACKAGE_FOLDER.parent).with_suffix("").parts
            importlib.import_module(".".join(parts).removesuffix(".__init__"))
    for example in _examples:
        report(example.__module__)
        example()


@functools.cache
def _fingerprint(module_name: str) -> str:
    """A hash of all that may be compiled into a module's kernels.

    numba looks at the kernel's own file only, and so misses a change to an imported kernel,
    named tuple or constant.
    """
    digest = hashlib.sha256(Path(__file__).read_bytes())
    modules = [module_name]
    for name in modules:
        module = sys.modules[name]
        digest.update(Path(module.__file__ or "").read_bytes())
        for variable, value in vars(module).items():
            if not variable.startswith("__") and isinstance(value, (*_CONSTANTS, _Decorator)):
                digest.update(pickle.dumps(value))
        modules += sorted(set(_compiled_imports(module)) - set(modules))
    return digest.hexdigest()[:20]


def _compiled_imports(module: ModuleType) -> Iterator[str]:
    """The package's modules from which this one takes kernels or named tuples."""
    package = module.__name__.partition(".")[0]
    for value in vars(module).values():
        if isinstance(value, ModuleType):
            origin = value.__name__
        elif type(value).__module__.startswith("numba.") or hasattr(value, "_fields"):
            origin = value.__module__
        else:
            continue
        if origin.startswith(f"{package}."):
            yield origin


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    """Puts the fingerprint in the file names, so that installed versions can share the folder."""

    def __init__(self, python: Callable[..., Any], path: str) -> None:
        self._py_file = path
        self._module = python.__module__
        self._stamp = _fingerprint(python.__module__)

    @classmethod
    def from_function(cls, python: Callable[..., Any], path: str) -> "_Locator":
        return cls(python, path)

    def get_cache_path(self) -> str:
        return str(cache_folder() / "kernels" / self._module)

    def get_source_stamp(self) -> str:
        return self._stamp

    def get_disambiguator(self) -> str:
        return self._stamp


class _CacheFormat(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _CacheFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """A file for each signature, named by its hash.

    numba numbers them in an index, so two processes that compile at once can take the same number.
    """

    def _name_for(self, key: Any) -> str:
        digest = hashlib.sha256(repr((key, numba.__version__)).encode()).hexdigest()[:20]
        return f"{self._index_name.removesuffix('.nbi')}.{digest}.nbc"

    def save(self, key: Any, data: Any) -> None:
        self._save_data(self._name_for(key), data)

    def load(self, key: Any) -> Any:
        return self._load_data(self._name_for(key))


class _KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """A folder that cannot be read or written costs time, and is no error."""

    _impl_class = _CacheFormat

    def __init__(self, python: Callable[..., Any]) -> None:
        super().__init__(python)
        self._cache_file = _CacheFiles(self._cache_path, self._impl.filename_base, None)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first import its whole compiler and SciPy's BLAS, which takes 0.3 s.
        rtsys.initialize(context)
        with contextlib.suppress(OSError):
            if (compiled := self._load_overload(signature, context)) is not None:
                return compiled
        _announce_compilation()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(signature, compiled)


@functools.cache
def _announce_compilation() -> None:
    print("rformula: compiling for this computer; later runs skip this step", file=sys.stderr)
