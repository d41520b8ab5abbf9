"""Shortcuts for scalars, which spare loops the cost of NumPy and of argument matching.

Each returns None where it does not apply, and the general function then runs. Tests hold the
two paths to the same results.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from rformula.values import NULL, Character, Double, Integer, List, Logical
from rformula.values.boxing import unbox
from rformula.values.indexing.subscripts import name_position
from rformula.values.operators.arithmetic import OPERATIONS
from rformula.values.operators.comparison import COMPARISONS
from rformula.values.vectors import NA_INTEGER, NA_LOGICAL

FastPath = Callable[..., Any]
_NUMBERS = frozenset({float, int, bool})
_VECTORS = frozenset({Double, Integer, Logical, Character, List})


def _power(x: float, y: float) -> float:
    if y == 2:
        return float(x) * x
    return math.nan if x < 0 and math.isinf(y) else math.pow(x, y)


def _whole_quotient(x: float, y: float) -> float:
    return x / y if math.isinf(x) else x // y


ON_NUMBERS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "%%": operator.mod,
    "%/%": _whole_quotient,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
"""Python's operator is R's on two numbers, unless it raises, overflows or compares a NaN."""


def _on_doubles(name: str) -> FastPath:
    """Bare double vectors of one length, or one with a number, need no recycling or attributes."""
    operation = {**OPERATIONS, **COMPARISONS}[name]

    def fast(x: Any, y: Any) -> Any:
        left = x.data if type(x) is Double and x.attributes is None else None
        right = y.data if type(y) is Double and y.attributes is None else None
        if left is None and right is not None and type(x) in _NUMBERS:
            left = np.array((x,), np.float64)
        elif right is None and left is not None and type(y) in _NUMBERS:
            right = np.array((y,), np.float64)
        elif left is None or right is None or len(left) != len(right):
            return None
        if name in OPERATIONS:
            return Double(operation(left, right))
        return Logical.from_mask(operation(left, right), np.isnan(left) | np.isnan(right))

    return fast


ON_DOUBLES = {name: _on_doubles(name) for name in ON_NUMBERS}


def _on_strings(operation: Callable[[Any, Any], Any]) -> FastPath:
    return lambda x, y: operation(x, y) if type(x) is str and type(y) is str else None


def _logic(operation: Callable[[Any, Any], Any]) -> FastPath:
    return lambda x, y: operation(x, y) if type(x) is bool and type(y) is bool else None


def _position(index: Any, length: int) -> int | None:
    if (type(index) is int or type(index) is float) and 1 <= index <= length:
        return int(index) - 1
    return None


def cell(target: Any, row: Any, column: Any = None) -> int | None:
    """The place in ``data`` of ``target[row]`` or ``target[row, column]``, if it is inside."""
    if column is None:
        return _position(row, len(target.data))
    dim = target.attributes and target.attributes.get("dim")
    if not dim or len(dim.data) != 2:
        return None
    rows, columns = dim.data.tolist()
    i, j = _position(row, rows), _position(column, columns)
    return None if i is None or j is None else i + j * rows


def _item(vector: Any, place: int | None) -> Any:
    if place is None:
        return None
    item, kind = vector.data.item(place), type(vector)
    if kind is Logical:
        return None if item == NA_LOGICAL else item == 1
    if kind is List:
        return unbox(item)
    return None if kind is Integer and item == NA_INTEGER else item


def _subset(target: Any, row: Any, column: Any = None) -> Any:
    kind = type(target)
    if kind in _VECTORS and kind is not List:
        attributes = target.attributes
        if attributes is None or (len(attributes) == 1 and "dim" in attributes):
            return _item(target, cell(target, row, column))
    return None


def is_plain_vector(value: Any) -> bool:
    return type(value) in _VECTORS and (value.attributes is None or "class" not in value.attributes)


def _element(target: Any, index: Any) -> Any:
    if not is_plain_vector(target):
        return None
    if type(index) is str:
        return _item(target, name_position(index, target.names_vector, partial=False))
    return _item(target, cell(target, index))


def _length(x: Any) -> Any:
    return len(x.data) if is_plain_vector(x) else 1 if type(x) in _NUMBERS else None


def _is_null(x: Any) -> Any:
    return x is NULL


def _is_na(x: Any) -> Any:
    return x != x if type(x) in _NUMBERS else None


def _absolute(x: Any) -> Any:
    return abs(x) if type(x) in _NUMBERS else None


def _on_number(function: Callable[[float], float]) -> FastPath:
    def fast(x: Any) -> Any:
        if type(x) in _NUMBERS and math.isfinite(x):
            try:
                return float(function(x))
            except (ArithmeticError, ValueError):
                return None
        return None

    return fast


def _extreme(choose: Callable[[Any, Any], Any]) -> FastPath:
    return lambda x, y: (
        choose(x, y)
        if type(x) is type(y) and type(x) in (float, int) and x == x and y == y
        else None
    )


def _joined(*items: Any) -> Any:
    kinds = set(map(type, items))
    if float in kinds and kinds <= _NUMBERS:
        return Double(np.array(items, np.float64))
    if (
        type(items[0]) is Double
        and items[0].attributes is None
        and type(items[-1]) is float
        and len(items) == 2
    ):
        return Double(np.concatenate((items[0].data, items[1:])))
    return None


OPERATORS: dict[tuple[str, int], FastPath] = {
    **{(name, 2): lambda x, y: None for name in ON_NUMBERS},
    ("==", 2): _on_strings(operator.eq),
    ("!=", 2): _on_strings(operator.ne),
    ("&", 2): _logic(operator.and_),
    ("|", 2): _logic(operator.or_),
    ("-", 1): lambda x: -x if type(x) in _NUMBERS else None,
    ("!", 1): lambda x: not x if type(x) is bool else None,
    ("[", 2): _subset,
    ("[", 3): _subset,
    ("[[", 2): _element,
}
"""By name and number of arguments. These names are not even looked up."""

FAST_PATHS: dict[tuple[str, int], FastPath] = {
    ("length", 1): _length,
    ("c", 2): _joined,
    ("c", 3): _joined,
    ("c", 4): _joined,
    ("is.null", 1): _is_null,
    ("is.na", 1): _is_na,
    ("abs", 1): _absolute,
    ("sqrt", 1): _on_number(math.sqrt),
    ("exp", 1): _on_number(math.exp),
    ("log", 1): _on_number(math.log),
    ("sin", 1): _on_number(math.sin),
    ("cos", 1): _on_number(math.cos),
    ("floor", 1): _on_number(math.floor),
    ("max", 2): _extreme(max),
    ("min", 2): _extreme(min),
}
"""For ordinary functions, used once the name is found to mean ours."""
