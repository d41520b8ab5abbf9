"""How two operands line up: their common length, and the attributes of the result."""

import numpy as np

from rformula.values.base import Array, Attributes
from rformula.values.context import warn
from rformula.values.errors import RError
from rformula.values.vectors import Vector


def recycle(data: Array, length: int) -> Array:
    """The data repeated or cut to that length."""
    if len(data) >= length:
        return data[:length] if len(data) > length else data
    return np.tile(data, -(-length // len(data)))[:length]


def aligned(left: Array, right: Array) -> tuple[Array, Array]:
    """Arrays that NumPy broadcasts as R recycles."""
    if len(left) == len(right) or len(left) == 1 or len(right) == 1:
        return left, right
    shorter, longer = sorted((len(left), len(right)))
    if shorter and longer % shorter:
        warn("longer object length is not a multiple of shorter object length")
    length = longer if shorter else 0
    return recycle(left, length), recycle(right, length)


def result_attributes(left: Vector, right: Vector, *, keep_all: bool) -> "Attributes | None":
    """Attributes of an elementwise result. Arithmetic keeps all; comparisons only the shape."""
    if left.attributes is None and right.attributes is None:
        return None
    length = max(len(left), len(right)) if len(left) and len(right) else 0
    left_dim, right_dim = left.dim, right.dim
    if left_dim and right_dim and left_dim != right_dim:
        raise RError("non-conformable arrays")
    for operand in (left, right):
        is_recycled = keep_all and len(operand) == 1  # arithmetic allows that of a single cell
        if operand.dim and len(operand) < length and not is_recycled:
            aligned(left.data, right.data)  # for its warning, which R gives first
            raise RError(
                f"dims [product {len(operand)}] do not match the length of object [{length}]"
            )
    full = [x.attributes for x in (left, right) if x.attributes and len(x) == length]
    if len(full) == 1 and keep_all:
        return full[0]
    attributes: Attributes = {}
    for source in full:
        for name, value in source.items():
            if keep_all or name in ("names", "dim", "dimnames"):
                attributes.setdefault(name, value)
    if "dim" in attributes:
        attributes.pop("names", None)
    return attributes
