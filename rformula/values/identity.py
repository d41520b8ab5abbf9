"""R's ``identical``."""

import numpy as np

from rformula.values.attributes import get_attribute
from rformula.values.base import RValue
from rformula.values.functions import Builtin, Closure
from rformula.values.language import Call
from rformula.values.vectors import Complex, Double, List, Vector, is_na_real


def identical(x: RValue, y: RValue) -> bool:
    if x is y:
        return True
    if x.type_name != y.type_name or len(x) != len(y) or not _same_content(x, y):
        return False
    names = set(x.attributes or ())
    return names == set(y.attributes or ()) and all(
        identical(get_attribute(x, name), get_attribute(y, name)) for name in names
    )


def _same_content(x: RValue, y: RValue) -> bool:
    if isinstance(x, List) and isinstance(y, List):
        return all(map(identical, x.data, y.data))
    if isinstance(x, Vector) and isinstance(y, Vector):
        if isinstance(x, Double) and (is_na_real(x.data) != is_na_real(y.data)).any():
            return False
        return np.array_equal(x.data, y.data, equal_nan=isinstance(x, Double | Complex))
    if isinstance(x, Call) and isinstance(y, Call):
        return x.names == y.names and all(
            map(identical, (x.function, *x.args), (y.function, *y.args))
        )
    if isinstance(x, Closure) and isinstance(y, Closure):
        return (
            x.env is y.env
            and identical(List.named(x.formals), List.named(y.formals))
            and identical(x.body, y.body)
        )
    if x.type_name == "S4":  # its slots are attributes
        return True
    return isinstance(x, Builtin) and isinstance(y, Builtin) and x.name == y.name
