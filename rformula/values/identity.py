"""R's ``identical``."""

import numpy as np

from rformula.values.attributes import get_attribute
from rformula.values.base import RValue
from rformula.values.functions import Builtin, Closure
from rformula.values.language import Call
from rformula.values.vectors import Complex, Double, List, Vector, is_na_real


def identical(x: RValue, y: RValue) -> bool:
    pending = [(x, y)]  # not recursion: a linked list may be deeper than the C stack
    while pending:
        x, y = pending.pop()
        if x is y:
            continue
        if x.type_name != y.type_name or len(x) != len(y) or not _same_content(x, y, pending):
            return False
        names = set(x.attributes or ())
        if names != set(y.attributes or ()):
            return False
        pending += [(get_attribute(x, name), get_attribute(y, name)) for name in names]
    return True


def _same_content(x: RValue, y: RValue, pending: list[tuple[RValue, RValue]]) -> bool:
    """Parts that are values themselves are added to ``pending``."""
    if isinstance(x, List) and isinstance(y, List):
        pending += zip(x.data, y.data, strict=True)
        return True
    if isinstance(x, Vector) and isinstance(y, Vector):
        if isinstance(x, Double) and (is_na_real(x.data) != is_na_real(y.data)).any():
            return False
        return np.array_equal(x.data, y.data, equal_nan=isinstance(x, Double | Complex))
    if isinstance(x, Call) and isinstance(y, Call):
        pending += zip((x.function, *x.args), (y.function, *y.args), strict=True)
        return x.names == y.names
    if isinstance(x, Closure) and isinstance(y, Closure):
        return (
            x.env is y.env
            and identical(List.named(x.formals), List.named(y.formals))
            and identical(x.body, y.body)
        )
    if x.type_name == "S4":  # its slots are attributes
        return True
    return isinstance(x, Builtin) and isinstance(y, Builtin) and x.name == y.name
