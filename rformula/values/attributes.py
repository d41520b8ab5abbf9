"""Reading and setting attributes as R code does, with the checks of the special ones."""

import math
from typing import Any

import numpy as np

from rformula.values.base import NULL, Attributes, RValue
from rformula.values.coercion import as_character, as_integer
from rformula.values.context import running
from rformula.values.errors import RError
from rformula.values.functions import Function
from rformula.values.language import Call, Symbol
from rformula.values.vectors import NA_INTEGER, Character, Double, Integer, List, Vector

SHAPE_ATTRIBUTES = ("names", "dim", "dimnames")
_SYNTAX_CLASSES = frozenset({"if", "for", "while", "(", "{", "<-", "="})


def class_of(value: RValue) -> list[str]:
    """R's ``class()``."""
    if value.is_object:
        return value.classes
    if shape := _shape_classes(value):
        return shape
    return ["numeric" if isinstance(value, Double) else _basic_class(value)]


def dispatch_classes(value: RValue) -> list[str]:
    """The classes that S3 dispatch tries, which for plain values include the type."""
    if value.is_object:
        return value.classes
    numeric = ["numeric"] if isinstance(value, Integer | Double) else []
    return [*_shape_classes(value), _basic_class(value), *numeric]


def _shape_classes(value: RValue) -> list[str]:
    dim = value.attr("dim")
    return [] if dim is None else ["matrix", "array"] if len(dim) == 2 else ["array"]


def _basic_class(value: RValue) -> str:
    if isinstance(value, Function):
        return "function"
    if isinstance(value, Call):
        return value.name if value.name in _SYNTAX_CLASSES else "call"
    return "name" if isinstance(value, Symbol) else value.type_name


def keep_attributes(value: RValue, *names: str) -> "Attributes | None":
    attributes = value.attributes
    return attributes and {name: item for name, item in attributes.items() if name in names}


def drop_attributes(value: RValue, *names: str) -> "Attributes | None":
    attributes = value.attributes
    return attributes and {name: item for name, item in attributes.items() if name not in names}


def dimnames_of(value: RValue) -> list[Character | None]:
    """The labels of each dimension; None where there are none."""
    stored: Any = value.attr("dimnames")
    if stored is None:
        return [None] * len(value.attr("dim") or ())
    return [labels if isinstance(labels, Character) else None for labels in stored.data]


def compact_row_names(count: int, *, automatic: bool = True) -> Integer:
    """The row names 1 to ``count``, stored as R stores them."""
    return Integer.of([NA_INTEGER, -count if automatic else count] if count else [])


def compact_row_count(row_names: RValue) -> int | None:
    """The signed count in compact row names (negative if automatic); None for any others."""
    if isinstance(row_names, Integer) and len(row_names) == 2 and row_names.data[0] == NA_INTEGER:
        return int(row_names.data[1])
    return None


def get_attribute(value: RValue, name: str) -> RValue:
    """``attr(value, name, exact = TRUE)``."""
    if name == "names" and isinstance(value, Vector | Call):
        return (value.as_list() if isinstance(value, Call) else value).names_vector or NULL
    found = value.attr(name) or NULL
    if name == "row.names" and (count := compact_row_count(found)) is not None:
        return Integer(np.arange(1, abs(count) + 1, dtype=np.int32))
    return found


def set_attribute(target: RValue, name: str, value: RValue) -> RValue:
    """``attr(target, name) <- value``."""
    if target is NULL and value is not NULL:
        raise RError("attempt to set an attribute on NULL")
    if name == "names":
        return _set_names(target, value)
    if name == "dim":
        target = target.with_attr("dimnames", None)
    check = _CHECKS.get(name)
    return target.with_attr(name, value if check is None or value is NULL else check(target, value))


def _as_labels(value: RValue) -> Vector:
    """A list's longer elements are deparsed, which takes the layers above."""
    if isinstance(value, List) and (context := running.get()):
        value = context.call("as.character", value.bare())
    return as_character(value).bare()


def _set_names(target: RValue, value: RValue) -> RValue:
    if isinstance(target, Call):
        parts: Any = _set_names(target.as_list(), value)
        return Call.from_list(parts, target.attributes)
    if not isinstance(target, Vector):
        if value is NULL:
            return target
        raise RError("names() applied to a non-vector")
    names = value
    if value is not NULL:
        if len(value) > len(target):
            raise RError(
                f"'names' attribute [{len(value)}] must be the same length as the vector "
                f"[{len(target)}]"
            )
        names = _as_labels(value)
        if len(names) < len(target):
            names = Character(np.append(names.data, [None] * (len(target) - len(names))))
    if len(target.dim or ()) == 1:
        return target.with_attr("dimnames", None if names is NULL else List.of([names]))
    return target.with_attr("names", names)


def _checked_dim(target: RValue, value: RValue) -> RValue:
    if not isinstance(target, Vector):
        raise RError("invalid first argument, must be vector (list or atomic)")
    dim = as_integer(value)
    if not len(dim):
        raise RError("length-0 dimension vector is invalid")
    if (dim.data < 0).any():
        problem = "missing" if dim.is_na().any() else "negative"
        raise RError(f"the dims contain {problem} values")
    if (cells := math.prod(dim.data.tolist())) != len(target):
        raise RError(f"dims [product {cells}] do not match the length of object [{len(target)}]")
    return dim.with_attributes(keep_attributes(dim, "names"))


def _checked_dimnames(target: RValue, value: RValue) -> RValue:
    dim = target.dim if isinstance(target, Vector) else None
    if dim is None:
        raise RError("'dimnames' applied to non-array")
    if not isinstance(value, List):
        raise RError("'dimnames' must be a list")
    if len(value) > len(dim):
        raise RError(f"length of 'dimnames' [{len(value)}] must match that of 'dims' [{len(dim)}]")
    padding = len(dim) - len(value)
    labels = [_as_labels(item) if len(item) else NULL for item in value.data]
    for axis, item in enumerate(labels):
        if item is not NULL and len(item) != dim[axis]:
            raise RError(f"length of 'dimnames' [{axis + 1}] not equal to array extent")
    names = value.names
    if not len(value) or (len(dim) == 1 and names is None and labels[0] is NULL):
        return NULL
    return List.of(labels + [NULL] * padding, names and names + [""] * padding)


def _checked_class(target: RValue, value: RValue) -> RValue:
    if not len(value):
        return NULL
    if not isinstance(value, Character):
        raise RError("attempt to set invalid 'class' attribute")
    if "factor" in value.data and not isinstance(target, Integer):
        raise RError('adding class "factor" to an invalid object')
    return value


def _checked_row_names(target: RValue, value: RValue) -> RValue:
    if isinstance(value, Character):
        return value.bare()
    if isinstance(value, Double) and len(value) == 2 and value.is_na()[0]:
        value = as_integer(value)
    if not isinstance(value, Integer):
        raise RError(f"row names must be 'character' or 'integer', not '{value.type_name}'")
    if len(value) > 2 and np.array_equal(value.data, np.arange(1, len(value) + 1)):
        return compact_row_names(len(value), automatic=False)
    return value.bare()


def _checked_comment(_: RValue, value: RValue) -> RValue:
    if not isinstance(value, Character):
        raise RError("attempt to set invalid 'comment' attribute")
    return value


_CHECKS = {
    "comment": _checked_comment,
    "dim": _checked_dim,
    "dimnames": _checked_dimnames,
    "class": _checked_class,
    "row.names": _checked_row_names,
}
