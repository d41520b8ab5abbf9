"""R's comparison and logical operators on vectors."""

from collections.abc import Callable

import numpy as np

from rformula.values.attributes import SHAPE_ATTRIBUTES, keep_attributes
from rformula.values.base import NULL, Array, RValue
from rformula.values.coercion import as_logical, coerce, common_type
from rformula.values.errors import RError
from rformula.values.operators.recycling import aligned, result_attributes
from rformula.values.text.collation import collation_ranks
from rformula.values.vectors import (
    NA_LOGICAL,
    Atomic,
    Character,
    Complex,
    List,
    Logical,
    Number,
    Vector,
)

COMPARISONS: dict[str, Callable[[Array, Array], Array]] = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}


def _is_lost(item: RValue, other: RValue) -> bool:
    """A list inside a list compares as NA, unless it is deparsed to meet text."""
    return isinstance(item, List) and len(item) == 1 and not isinstance(other, Character)


def _comparable(operator: str, value: RValue, other: RValue) -> Vector:
    if isinstance(value, Atomic):
        return value
    if value is NULL:
        return as_logical(value)
    if not isinstance(value, List):
        raise RError(f"comparison ({operator}) is possible only for atomic and list types")
    if not len(other) or not len(value):
        return Logical.missing(len(value)).with_attributes(value.attributes)
    if isinstance(other, Atomic):  # as in R, the list takes the other's type, even if narrower
        items = [Logical.missing() if _is_lost(x, other) else x for x in value.data]
        return coerce(List.of(items).with_attributes(value.attributes), type(other))
    raise RError("comparison of these types is not implemented")


def compare(operator: str, left: RValue, right: RValue) -> Logical:
    """``left operator right`` without S3 dispatch."""
    x, y = _comparable(operator, left, right), _comparable(operator, right, left)
    attributes = result_attributes(x, y, keep_all=False)
    kind = common_type((x, y))
    x, y = coerce(x, kind), coerce(y, kind)
    first, second = x.data, y.data
    if operator not in ("==", "!="):
        if kind is Complex:
            raise RError("invalid comparison with complex values")
        if kind is Character:
            first, second = np.split(collation_ranks(np.concatenate([first, second])), [len(x)])
    first, second = aligned(first, second)
    na = kind(first).is_na() | kind(second).is_na() if first.dtype == kind.dtype else None
    if na is None:
        na = (first < 0) | (second < 0)
    return Logical.from_mask(COMPARISONS[operator](first, second), na, attributes)


def logic(operator: str, left: RValue, right: RValue) -> Logical:
    """``&`` and ``|``, where NA gives way to an operand that decides."""
    if not all(isinstance(value, Number | Complex) or value is NULL for value in (left, right)):
        raise RError("operations are possible only for numeric, logical or complex types")
    x, y = as_logical(left), as_logical(right)
    attributes = result_attributes(x, y, keep_all=False)
    first, second = aligned(x.data, y.data)
    deciding = 0 if operator == "&" else 1
    decided = (first == deciding) | (second == deciding)
    na = ((first == NA_LOGICAL) | (second == NA_LOGICAL)) & ~decided
    return Logical.from_mask(decided if deciding else ~decided, na, attributes)


def negate(operand: RValue) -> Logical:
    """``!x``."""
    if not isinstance(operand, Number | Complex) and not (
        isinstance(operand, Vector) and not len(operand)
    ):
        raise RError("invalid argument type")
    flags = as_logical(operand)
    attributes = (
        operand.attributes if flags is operand else keep_attributes(operand, *SHAPE_ATTRIBUTES)
    )
    return Logical.from_mask(flags.data == 0, flags.is_na(), attributes)
