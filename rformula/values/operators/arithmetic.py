"""R's arithmetic operators on vectors."""

from collections.abc import Callable

import numpy as np

from rformula.values.attributes import SHAPE_ATTRIBUTES, keep_attributes
from rformula.values.base import NULL, Array, RValue
from rformula.values.coercion import as_double, as_integer, coerce
from rformula.values.context import warn
from rformula.values.errors import RError
from rformula.values.operators.recycling import aligned, result_attributes
from rformula.values.vectors import (
    MAX_INTEGER,
    NA_INTEGER,
    Complex,
    Double,
    Integer,
    Logical,
    Vector,
)


def _power(base: Array, exponent: Array) -> Array:
    if len(exponent) == 1 and exponent[0] == 2:
        return base * base
    # float_power calls the C library as R does; np.power's SIMD code differs in the last bit.
    result: Array = np.float_power(base, exponent)
    if np.isinf(exponent).any():
        result[(base < 0) & np.isinf(exponent)] = np.nan
    return result


def _whole_quotient(dividend: Array, divisor: Array) -> Array:
    quotient: Array = np.floor_divide(dividend, divisor)
    infinite = np.isinf(dividend)
    return np.where(infinite, dividend / divisor, quotient) if infinite.any() else quotient


def _remainder(dividend: Array, divisor: Array) -> Array:
    remainder: Array = np.mod(dividend, divisor)
    if divisor.dtype == np.float64 and not divisor.all():
        remainder[np.broadcast_to(divisor == 0, remainder.shape)] = np.nan  # even for NA
    return remainder


def _complex_quotient(x: Array, y: Array) -> Array:
    """Smith's method (CACM Algorithm 116). NumPy multiplies by a reciprocal, which rounds twice."""
    is_wide = np.abs(y.real) >= np.abs(y.imag)
    major, minor = np.where(is_wide, y.real, y.imag), np.where(is_wide, y.imag, y.real)
    ratio = minor / major
    scale = major + minor * ratio
    quotient = np.empty(np.broadcast(x, y).shape, np.complex128)
    quotient.real = np.where(is_wide, x.real + x.imag * ratio, x.real * ratio + x.imag) / scale
    quotient.imag = np.where(is_wide, x.imag - x.real * ratio, x.imag * ratio - x.real) / scale
    return np.where(np.isfinite(quotient), quotient, x / y)


OPERATIONS: dict[str, Callable[[Array, Array], Array]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": _power,
    "%%": _remainder,
    "%/%": _whole_quotient,
}


def _operand(value: RValue) -> Vector:
    if isinstance(value, Double | Integer | Logical | Complex):
        return value
    if value is NULL:
        return as_integer(value)
    raise RError("non-numeric argument to binary operator")


def arithmetic(operator: str, left: RValue, right: RValue) -> Vector:
    """``left operator right`` without S3 dispatch."""
    x, y = _operand(left), _operand(right)
    rank = max(x.rank, y.rank)
    is_whole = rank < Double.rank and operator not in ("/", "^")
    # Of an empty result's attributes R keeps only the shape, unless it is of integers.
    attributes = result_attributes(x, y, keep_all=is_whole or bool(len(x) and len(y)))
    if (x.attributes or y.attributes) and len(x) != len(y):
        _check_recycled_array(x, y)
    operation = OPERATIONS[operator]
    if rank == Complex.rank:
        if operator in ("%%", "%/%"):
            raise RError("invalid operation on complex numbers")
        operation = _complex_quotient if operator == "/" else operation
        return Complex(
            operation(*aligned(coerce(x, Complex).data, coerce(y, Complex).data)), attributes
        )
    if not is_whole:
        return Double(operation(*aligned(as_double(x).data, as_double(y).data)), attributes)
    return Integer(_integer_arithmetic(operator, as_integer(x), as_integer(y)), attributes)


def _check_recycled_array(x: Vector, y: Vector) -> None:
    for array, other, order in ((x, y, "array-vector"), (y, x, "vector-array")):
        if len(array) == 1 and array.dim and len(other) and not other.dim:
            warn(
                f"Recycling array of length 1 in {order} arithmetic is deprecated.\n"
                "  Use c() or as.vector() instead."
            )


def _integer_arithmetic(operator: str, x: Integer, y: Integer) -> Array:
    left, right = aligned(x.data, y.data)
    na = (left == NA_INTEGER) | (right == NA_INTEGER)
    if operator in ("%%", "%/%"):
        na |= right == 0
    result = OPERATIONS[operator](left.astype(np.int64), right)
    overflow = (np.abs(result) > MAX_INTEGER) & ~na
    if overflow.any():
        warn("NAs produced by integer overflow")
    result[na | overflow] = NA_INTEGER
    return result.astype(np.int32)


def unary_arithmetic(operator: str, operand: RValue) -> Vector:
    """``-x`` and ``+x``."""
    if isinstance(operand, Logical):
        operand = as_integer(operand).with_attributes(keep_attributes(operand, *SHAPE_ATTRIBUTES))
    if not isinstance(operand, Double | Integer | Complex):
        raise RError("invalid argument to unary operator")
    # Negating the integer NA wraps round to itself.
    return operand.like(-operand.data, operand.attributes) if operator == "-" else operand
