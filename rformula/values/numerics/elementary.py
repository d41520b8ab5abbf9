"""Elementary functions of float arrays with the C library's last bit, which is R's.

On some processors NumPy uses vector code of its own that rounds otherwise. It keeps to the C
library where input and output overlap, so each function is tried on a sample, plainly and then
that way, before falling back on Python's ``math``.
"""

import functools
import math
from collections.abc import Callable

import numpy as np

from rformula.values.base import Array

_Function = Callable[[Array], Array]

_UFUNCS: dict[str, np.ufunc] = {
    "exp": np.exp, "expm1": np.expm1, "log": np.log, "log2": np.log2, "log10": np.log10,
    "log1p": np.log1p, "sin": np.sin, "cos": np.cos, "tan": np.tan, "asin": np.arcsin,
    "acos": np.arccos, "atan": np.arctan, "sinh": np.sinh, "cosh": np.cosh, "tanh": np.tanh,
    "asinh": np.arcsinh, "acosh": np.arccosh, "atanh": np.arctanh,
}  # fmt: skip
NAMES = frozenset(_UFUNCS)
_FEW = 16


def elementary(name: str, data: Array) -> Array:
    """One of `NAMES` at each element. The payload of a NaN may be lost."""
    if data.dtype.kind == "c":
        result: Array = _UFUNCS[name](data)
        return result
    flat = data.astype(np.float64, copy=False).ravel()
    function = functools.partial(_one_by_one, name) if len(flat) <= _FEW else _exact_function(name)
    return function(flat).reshape(data.shape)


def _one_by_one(name: str, data: Array) -> Array:
    try:
        return np.fromiter(map(getattr(math, name), data.tolist()), np.float64, len(data))
    except (ValueError, OverflowError):
        result: Array = _UFUNCS[name](data)
        finite = np.isfinite(result)
        result[finite] = list(map(getattr(math, name), data[finite].tolist()))
        return result


def _overlapping(name: str, data: Array) -> Array:
    shifted = np.empty(len(data) + 1)
    shifted[1:] = data
    result: Array = _UFUNCS[name](shifted[1:], out=shifted[:-1])
    return result


@functools.cache
def _exact_function(name: str) -> _Function:
    sample = np.linspace(0.001, 0.999, 2000) + (name == "acosh")
    expected = _one_by_one(name, sample)
    for candidate in (_UFUNCS[name], functools.partial(_overlapping, name)):
        if np.array_equal(candidate(sample), expected):
            return candidate
    return functools.partial(_one_by_one, name)


def of_half_turns(name: str, x: Array) -> Array:
    """Sine, cosine or tangent of pi times x, exact where the result is whole."""
    period = 1 if name == "tan" else 2
    turns = np.fmod(x, period)
    turns = turns - period * (turns > period / 2) + period * (turns <= -period / 2)
    values = elementary(name, math.pi * turns)
    is_exact = turns * (4 if name == "tan" else 2) % 1 == 0
    values = np.where(is_exact, np.rint(values) + 0.0, values)
    return np.where(np.abs(turns) == 0.5, math.nan, values) if name == "tan" else values
