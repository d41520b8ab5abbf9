"""Changing one element without copying the vector, when nothing else can see it.

R copies on modification only if a value is shared, which it knows by counting references.
CPython counts them already, and it counts every holder: variables, promises, lists, NumPy views
and pandas columns alike. So no package function has to declare what it keeps.
"""

from sys import getrefcount
from typing import Any

import numpy as np

from rformula.runtime.fast_paths import cell
from rformula.values import NULL, Character, Double, Integer, List, Logical, RValue
from rformula.values.boxing import box
from rformula.values.indexing.subscripts import name_position

_STORABLE: dict[type, tuple[type, ...]] = {
    Double: (float, int, bool),
    Integer: (int, bool),
    Logical: (bool,),
    Character: (str,),
    List: (),
}


def _sole_reference_count() -> int:
    """What `getrefcount` gives for something with one holder; Python versions differ."""
    holder = [object()]
    return getrefcount(holder[0])


_SOLE = _sole_reference_count()


def exclusive(holder: Any, key: Any) -> Any:
    """``holder[key]`` if it is a vector that nothing else holds, nor its array; else None."""
    if getrefcount(holder[key]) != _SOLE:
        return None
    vector = holder[key]
    if type(vector) not in _STORABLE or getrefcount(vector.data) != _SOLE:
        return None
    if vector.data.base is None:
        return vector if vector.data.flags.writeable else None
    # A view can be written only if it is of our own spare array, which the view also holds.
    return vector if hasattr(vector, "spare") and getrefcount(vector.spare) == _SOLE + 1 else None


def element_place(vector: Any, index: Any, column: Any = None) -> int | None:
    if type(index) is str and column is None:
        return name_position(index, vector.names_vector, partial=False)
    return cell(vector, index, column)


def store(vector: Any, operator: str, index: Any, column: Any, value: Any, may_grow: bool) -> bool:
    """Do ``vector[index] <- value`` on an `exclusive` vector; False if it is not that simple."""
    if vector.attributes is not None and "class" in vector.attributes:
        return False
    if type(vector) is List:
        if value is NULL or (operator == "[" and isinstance(value, RValue)):
            return False
        value = box(value)
    elif operator == "$" or type(value) not in _STORABLE[type(vector)]:
        return False
    length = len(vector.data)
    if type(index) is int and column is None and 0 < index <= length:
        vector.data[index - 1] = value
        return True
    place = element_place(vector, index, column)
    if place is None:
        is_next = column is None and type(index) in (int, float) and index == length + 1
        if not (is_next and may_grow and vector.attributes is None):
            return False
        if vector.data.base is None or len(vector.spare) == length:
            vector.spare = np.empty(2 * length + 8, vector.dtype)
            vector.spare[:length] = vector.data
        vector.data, place = vector.spare[: length + 1], length
    vector.data[place] = value
    return True
