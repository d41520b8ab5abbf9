"""R functions that are made at run time, such as a family's ``linkinv`` or an ``ecdf``."""

from collections.abc import Callable
from typing import Any

from rformula.runtime.parameters import Binding
from rformula.values import Array, Builtin, Double


def made_function(name: str, python: Callable[..., Any]) -> Builtin:
    """The signature takes R's arguments as that of a registered function does."""
    return Builtin(name, "stats", python, Binding(python, "visible", False, {}, ()))


def like(model: Double, values: Array) -> Double:
    """The values with the names and shape of the argument that they came from."""
    return Double(values.astype(float), model.attributes)
