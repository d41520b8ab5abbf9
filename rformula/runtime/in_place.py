"""Changing one element without copying the vector, when nothing else can see it.

R copies on modification only if a value is shared, which it knows by counting references.
CPython counts them already, and it counts every holder: variables, promises, lists, NumPy views
and pandas columns alike. So no package function has to declare what it keeps.
"""

import sys
from typing import Any

import numpy as np

from rformula.runtime.fast_paths import cell
from rformula.values import NULL, Character, Double, Integer, List, Logical, RValue
from rformula.values.boxing import box
from rformula.values.subscripts import name_position

_STORABLE: dict[type, tuple[type, ...]] = {
    Double: (float, int, bool),
    Integer: (int, bool),
    Logical: (bool,),
    Character: (str,),
}


def references(holder: Any, key: Any) -> int:
    return sys.getrefcount(holder[key])


def _array_references(vector: Any) -> int:
    return sys.getrefcount(vector.data)


def _spare_references(vector: Any) -> int:
    return sys.getrefcount(vector.spare)


def _with_spare(vector: Any, capacity: int) -> Any:
    spare = np.empty(capacity, vector.dtype)
    spare[: len(vector.data)] = vector.data
    vector.spare, vector.data = spare, spare[: len(vector.data)]
    return vector


# What the counts are for a value with one holder differs between Python versions.
_probe = [_with_spare(Double.of([]), 1)]
ONE_HOLDER = references(_probe, 0)
_ONE_ARRAY_HOLDER = _array_references(_probe[0])
_ONE_SPARE_HOLDER = _spare_references(_probe[0])


def owns_data(vector: Any) -> bool:
    """Whether the value is a plain vector whose array no other value or view shares."""
    if type(vector) not in _STORABLE and type(vector) is not List:
        return False
    if _array_references(vector) != _ONE_ARRAY_HOLDER:
        return False
    if vector.data.base is None:
        return bool(vector.data.flags.owndata and vector.data.flags.writeable)
    return hasattr(vector, "spare") and _spare_references(vector) == _ONE_SPARE_HOLDER


def element_place(vector: Any, index: Any, column: Any = None) -> int | None:
    if type(index) is str and column is None:
        return name_position(index, vector.names_vector, partial=False)
    return cell(vector, index, column)


def store(vector: Any, operator: str, indices: list[Any], value: Any, may_grow: bool) -> bool:
    """Do ``vector[...] <- value`` on a vector that `owns_data`; False if it is not that simple."""
    if vector.attributes is not None and "class" in vector.attributes:
        return False
    if type(vector) is List:
        if value is NULL or (operator == "[" and isinstance(value, RValue)):
            return False
        value = box(value)
    elif operator == "$" or type(value) not in _STORABLE[type(vector)]:
        return False
    place = element_place(vector, *indices)
    if place is None:
        place, index = len(vector.data), indices[0]
        is_next = len(indices) == 1 and type(index) in (int, float) and index == place + 1
        if not (is_next and may_grow and vector.attributes is None):
            return False
        if vector.data.base is None or len(vector.spare) == place:
            _with_spare(vector, 2 * place + 8)
        vector.data = vector.spare[: place + 1]
    vector.data[place] = value
    return True
