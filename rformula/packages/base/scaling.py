"""``scale``."""

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import Array, Context, Double, List, Logical, Number, RError, RValue, as_double
from rformula.values.attributes import dimnames_of
from rformula.values.numerics.summation import long_sum, total


def _given(value: RValue, name: str, width: int) -> Double:
    if isinstance(value, List) or len(value) != width:
        numbers = as_double(value) if len(value) == width else None
        if numbers is None:
            raise RError(f"length of '{name}' must equal the number of columns of 'x'")
        return Double(numbers.data)
    return as_double(value)


def _asks(value: RValue) -> bool | None:
    """TRUE or FALSE, or None where the numbers themselves are given."""
    return bool(value.is_true().all()) if isinstance(value, Logical) else None


@r_function("scale", generic=True)
def scale(
    ctx: Context, x: RValue, center: RValue | None = None, scale: RValue | None = None
) -> RValue:
    """Subtract each column's mean and divide by its standard deviation, or by given numbers."""
    matrix = ctx.call("as.matrix", x)
    centres, scales = (True if given is None else _asks(given) for given in (center, scale))
    if centres is False and scales is False:
        return matrix
    if not isinstance(matrix, Number) or matrix.inherits("factor"):
        raise RError("'x' must be numeric or complex")
    data: Array = as_double(matrix).shaped()
    labels, attributes = dimnames_of(matrix)[1], dict(matrix.attributes or {})
    missing = np.isnan(data)
    counts = len(data) - missing.sum(axis=0)
    if centres:
        means = (long_sum(np.where(missing, 0, data)) / counts).astype(np.float64)
        center = Double(means).with_attr("names", labels)
    if centres is not False and center is not None:
        attributes["scaled:center"] = found = _given(center, "center", data.shape[1])
        data = data - found.data
    if scales:
        squares = np.where(np.isnan(data), 0, data * data)
        scale = Double(np.sqrt(total(squares) / np.maximum(counts - 1, 1))).with_attr(
            "names", labels
        )
    if scales is not False and scale is not None:
        attributes["scaled:scale"] = found = _given(scale, "scale", data.shape[1])
        data = data / found.data
    return Double(data.ravel(order="F"), attributes)
