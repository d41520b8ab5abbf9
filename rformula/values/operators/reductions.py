"""The Summary group and the cumulative functions on plain vectors."""

import math
from collections.abc import Sequence

import numpy as np

from rformula.values.attributes import keep_attributes
from rformula.values.base import NULL, Array, RValue
from rformula.values.coercion import as_double, as_integer, as_logical, coerce, common_type
from rformula.values.context import warn
from rformula.values.errors import RError
from rformula.values.numerics.summation import running_totals, total
from rformula.values.text.collation import session_key
from rformula.values.vectors import (
    MAX_INTEGER,
    NA_INTEGER,
    NA_LOGICAL,
    NA_REAL,
    Atomic,
    Character,
    Complex,
    Double,
    Integer,
    Logical,
    Number,
    Vector,
    is_na_real,
)


def present(vector: Vector) -> Vector:
    """The elements that are not missing, without attributes."""
    missing = vector.is_na()
    return vector.like(vector.data[~missing]) if missing.any() else vector.bare()


def _operands(values: Sequence[RValue], remove_na: bool, *also: type[Atomic]) -> list[Vector]:
    operands = []
    for value in values:
        if isinstance(value, Atomic) and isinstance(value, (Double, Integer, Logical, *also)):
            operands.append(present(value) if remove_na else value)
        elif value is not NULL:
            raise RError(f"invalid 'type' ({value.type_name}) of argument")
    return operands


def _joined(operands: Sequence[Vector], kind: type[Vector]) -> Vector:
    if len(operands) == 1:
        return coerce(operands[0], kind)
    return kind(np.concatenate([coerce(x, kind).data for x in (NULL, *operands)]))


def sum_of(values: Sequence[RValue], remove_na: bool) -> Vector | float:
    operands = _operands(values, remove_na, Complex)
    rank = max([x.rank for x in operands], default=0)
    if rank == Complex.rank:
        data = _joined(operands, Complex).data
        return Complex.of([complex(total(data.real), total(data.imag))])
    if rank == Double.rank:
        if len(operands) == 1:
            return float(total(operands[0].data))
        return float(total(np.array([total(as_double(x).data) for x in operands])))
    whole = 0
    for operand in operands:
        if len(operand) and operand.data.min() == operand.na_value:
            return Integer.missing()
        is_flags = isinstance(operand, Logical)
        whole += int(np.count_nonzero(operand.data) if is_flags else operand.data.sum(dtype=int))
    return whole  # a sum too large for an integer becomes a double


def product_of(values: Sequence[RValue], remove_na: bool) -> Vector | float:
    operands = _operands(values, remove_na, Complex)
    if common_type(operands) is Complex:
        return Complex.of([_joined(operands, Complex).data.prod()])
    return math.prod(
        [float(as_double(x).data.prod(dtype=np.longdouble)) for x in operands], start=1.0
    )


def extreme_of(name: str, values: Sequence[RValue], remove_na: bool) -> Vector:
    """``min`` or ``max``."""
    operands = _operands(values, remove_na, Character)
    kind = common_type(operands)
    vector = _joined(operands, Integer if kind is Logical else kind)
    data = vector.data
    if not len(data):
        if kind is Character:
            warn("no non-missing arguments, returning NA")
            return Character.missing()
        limit = math.inf if name == "min" else -math.inf
        warn(f"no non-missing arguments to {name}; returning {'-' * (limit < 0)}Inf")
        return Double.of([limit])
    if kind is Character:
        texts = set(data.tolist())
        choose = min if name == "min" else max
        return Character.of([None if None in texts else choose(texts, key=session_key())])
    found = data.min(keepdims=True) if name == "min" else data.max(keepdims=True)
    if kind is not Double:
        return Integer.missing() if name == "max" and data.min() == NA_INTEGER else Integer(found)
    if found[0] != found[0]:
        return Double.of([NA_REAL if is_na_real(data).any() else math.nan])
    return Double(found)


def truth_of(name: str, values: Sequence[RValue], remove_na: bool) -> Logical | bool:
    """``any`` or ``all``."""
    deciding, unknown = name == "any", False
    for value in values:
        if not len(value):
            continue
        if not isinstance(value, Vector):
            raise RError(f"invalid 'type' ({value.type_name}) of argument")
        if not isinstance(value, Logical | Integer):
            warn(f"coercing argument of type '{value.type_name}' to logical")
        flags = as_logical(value).data
        if (flags == int(deciding)).any():
            return deciding
        unknown = unknown or (not remove_na and flags.min() == NA_LOGICAL)
    return Logical.missing() if unknown else not deciding


def cumulative(name: str, value: RValue) -> Vector:
    """``cumsum``, ``cumprod``, ``cummax`` or ``cummin``."""
    ufunc = {"cumsum": np.add, "cumprod": np.multiply, "cummax": np.maximum, "cummin": np.minimum}[
        name
    ]
    labels = value.names_vector if isinstance(value, Vector) else None
    if isinstance(value, Complex):
        if name in ("cummax", "cummin"):
            raise RError(f"'{name}' not defined for complex numbers")
        return Complex(ufunc.accumulate(value.data), keep_attributes(value, "names"))
    if isinstance(value, Number) and not isinstance(value, Double) and name != "cumprod":
        return Integer(_cumulative_integers(ufunc, as_integer(value))).with_attr("names", labels)
    data = as_double(value).data
    if name == "cumsum":
        result = running_totals(data)
    else:
        wide = data.astype(np.longdouble) if name == "cumprod" else data
        result = ufunc.accumulate(wide).astype(np.float64)
    if len(data) and np.isnan(result[-1]):
        start = np.isnan(result).argmax()
        is_na = is_na_real(data[start : start + 1])[0]
        result[start:] = NA_REAL if is_na else math.nan
        result[np.logical_or.accumulate(is_na_real(data))] = NA_REAL
    return Double(result).with_attr("names", labels)


def _cumulative_integers(ufunc: np.ufunc, vector: Integer) -> Array:
    result: Array = ufunc.accumulate(vector.data.astype(np.int64))
    missing = vector.is_na()
    lost = missing | (np.abs(result) > MAX_INTEGER)
    if lost.any():
        if not missing[lost.argmax()]:
            warn("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'")
        result[lost.argmax() :] = NA_INTEGER
    return result.astype(np.int32)
