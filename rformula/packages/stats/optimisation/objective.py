"""A user's R function as a Python function for a search to call."""

import math
import sys
from collections.abc import Callable

import numpy as np

from rformula.runtime.binding import LazyDots
from rformula.values import (
    Array,
    Call,
    Context,
    Double,
    Function,
    Integer,
    RError,
    RValue,
    Symbol,
    as_double,
    to_value,
)
from rformula.values.language import DOTS


def bound_function(
    ctx: Context, function: Function, name: str, dots: LazyDots
) -> Callable[[RValue], RValue]:
    """With the further arguments that the user gave."""
    call, names = Call.to(name, Symbol("x"), DOTS), (None, *dots.names)
    return lambda x: ctx.apply(function, call, [x, *dots.values], names, ctx.global_env)


def one_number(
    ctx: Context, function: Callable[[RValue], RValue], caller: str
) -> Callable[[float], float]:
    """A value that is not finite becomes the largest double, with a warning."""

    def evaluate(x: float) -> float:
        value = function(to_value(float(x)))
        if not isinstance(value, Double | Integer) or len(value) != 1:
            raise RError(f"invalid function value in '{caller}'")
        if math.isfinite(number := float(as_double(value).data[0])):
            return number
        kind = "NA/NaN" if math.isnan(number) else "Inf" if number > 0 else "-Inf"
        ctx.warn(
            f"{kind} replaced by {'maximally negative' if number < 0 else 'maximum positive'} value"
        )
        return -sys.float_info.max if number < 0 else sys.float_info.max

    return evaluate


def limits(lower: Double | None, upper: Double | None, size: int) -> tuple[Array, Array]:
    """The bounds of each variable."""
    return (
        np.resize(lower.data if lower and len(lower) else -np.inf, size),
        np.resize(upper.data if upper and len(upper) else np.inf, size),
    )
