"""Python values as R values.

Inside the evaluator a scalar without attributes is a plain float, int, bool or str. Only a
float can be NA. Everything outside the evaluator sees boxed values.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from rformula.values.base import NULL, Array, Attributes, RValue
from rformula.values.vectors import (
    MAX_INTEGER,
    NA_INTEGER,
    NA_LOGICAL,
    Character,
    Complex,
    Double,
    Integer,
    List,
    Logical,
    Raw,
    Vector,
)

SCALAR_TYPES: dict[type, type[Vector]] = {
    float: Double,
    int: Integer,
    bool: Logical,
    str: Character,
}
_ARRAY_TYPES: dict[str, type[Vector]] = {
    "f": Double,
    "i": Integer,
    "u": Integer,
    "b": Logical,
    "c": Complex,
    "U": Character,
    "O": Character,
}


def box(value: Any) -> RValue:
    kind = SCALAR_TYPES.get(type(value))
    if kind is None:
        return value  # type: ignore[no-any-return]
    return kind(np.array((value,), kind.dtype))


def unbox(value: Any) -> Any:
    """The plain scalar that stands for the value, or else the value itself."""
    kind = type(value)
    if kind not in _UNBOXABLE or value.attributes is not None or len(value.data) != 1:
        return value
    item = value.data.item()
    if kind is Logical:
        return value if item == NA_LOGICAL else item == 1
    return value if item is None or (kind is Integer and item == NA_INTEGER) else item


_UNBOXABLE = frozenset(SCALAR_TYPES.values())


def to_value(value: Any) -> RValue:
    """Convert what a package function returns.

    None is NULL; scalars and arrays become vectors or matrices (an object array is text); a
    dict is a named list; a list or tuple is an atomic vector if it holds only scalars and None,
    and otherwise a list. An empty one is ``list()``.
    """
    if isinstance(value, RValue):
        return value
    if value is None:
        return NULL
    if type(value) is int and abs(value) > MAX_INTEGER:
        return box(float(value))
    if type(value) in SCALAR_TYPES:
        return box(value)
    if isinstance(value, np.ndarray | np.generic | complex):
        return from_array(np.atleast_1d(value))
    if isinstance(value, Mapping):
        return List.named({name: to_value(item) for name, item in value.items()})
    if isinstance(value, list | tuple):
        return _from_sequence(value)
    raise TypeError(f"no R value for {type(value).__name__}")


def _from_sequence(items: list[Any] | tuple[Any, ...]) -> Vector:
    plain = [item.item() if isinstance(item, np.generic) else item for item in items]
    types = {type(item) for item in plain if item is not None}
    if types and (types <= {float, int, bool} or types == {str}):
        return max((SCALAR_TYPES[kind] for kind in types), key=lambda kind: kind.rank).of(plain)
    return List.of([to_value(item) for item in items])


def from_array(array: Array, *dimnames: Iterable[str | None] | None) -> Vector:
    """A vector, matrix or array, with a sequence of labels (or None) for each dimension."""
    kind = Raw if array.dtype == np.uint8 else _ARRAY_TYPES[array.dtype.kind]
    if kind is Integer and array.itemsize > 4 and array.size and abs(array).max() > 2**31:
        kind = Double
    data = array.astype(kind.dtype, copy=False).ravel(order="F")
    labels = [NULL if names is None else Character.of(names) for names in dimnames]
    if array.ndim > 1:  # R keeps no labels for an empty dimension
        labels = [names if len(names) else NULL for names in labels]
    attributes: Attributes = {"dim": Integer.of(array.shape)} if array.ndim > 1 else {}
    if any(names is not NULL for names in labels):
        attributes |= {"dimnames": List.of(labels)} if array.ndim > 1 else {"names": labels[0]}
    return kind(data, attributes)


def classed(fields: Mapping[str, Any], classes: Iterable[str]) -> List:
    """An S3 object whose fields go through `to_value`."""
    return List.named({name: to_value(value) for name, value in fields.items()}, classes)
