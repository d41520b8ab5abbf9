"""``scale``."""

import numpy as np

from rformula.packages.base.type_tests import is_numeric
from rformula.runtime.binding import r_function
from rformula.values import (
    Array,
    Complex,
    Context,
    Double,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
)
from rformula.values.attributes import dimnames_of
from rformula.values.numerics.summation import quotient, total
from rformula.values.single_values import check_single

_TRUE = Logical.of([True])


def _given(value: RValue, name: str, width: int) -> Vector:
    if len(value) != width:
        raise RError(f"length of '{name}' must equal the number of columns of 'x'")
    return value if isinstance(value, Vector) and is_numeric(value) else as_double(value).bare()


def _asks(value: RValue, name: str) -> bool | None:
    """TRUE or FALSE, or None where the numbers themselves are given."""
    if not isinstance(value, Logical):
        return None
    check_single(value, name)
    return bool(value.data[0])


@r_function("scale", generic=True)
def scale(ctx: Context, x: RValue, center: RValue = _TRUE, scale: RValue = _TRUE) -> RValue:
    """Subtract each column's mean and divide by its standard deviation, or by given numbers."""
    matrix = ctx.call("as.matrix", x)
    centres, scales = _asks(center, "center"), _asks(scale, "scale")
    if centres is False and scales is False:
        return matrix
    if isinstance(matrix, Complex):
        raise UnsupportedError("rformula's scale() does not support complex numbers")
    if not isinstance(matrix, Number) or matrix.inherits("factor"):
        raise RError("'x' must be numeric or complex")
    data: Array = as_double(matrix).shaped()
    labels, attributes = dimnames_of(matrix)[1], dict(matrix.attributes or {})
    if not data.size:  # as in arithmetic
        attributes.pop("class", None)
    missing = np.isnan(data)
    counts = len(data) - missing.sum(axis=0)
    if centres:
        means = quotient(np.where(missing, 0, data), counts)
        center = Double(means).with_attr("names", labels)
    if centres is not False:
        attributes["scaled:center"] = found = _given(center, "center", data.shape[1])
        data = data - as_double(found).data
    if scales:
        squares = np.where(np.isnan(data), 0, data * data)
        deviations = np.sqrt(total(squares) / np.maximum(counts - 1, 1))
        scale = Double(deviations).with_attr("names", labels)
    if scales is not False:
        attributes["scaled:scale"] = found = _given(scale, "scale", data.shape[1])
        data = data / as_double(found).data
    return Double(data.ravel(order="F"), attributes)
