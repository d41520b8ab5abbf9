"""The Math group: functions of each element, rounding and running totals."""

import functools
import math
from collections.abc import Callable

import numpy as np

from rformula.runtime.binding import CallSite, Unread, Unsupported, r_function
from rformula.values import (
    MISSING,
    Array,
    Complex,
    Context,
    Double,
    Integer,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
    as_logical,
    coerce,
    warn,
)
from rformula.values.numerics.elementary import elementary, of_half_turns
from rformula.values.numerics.rounding import (
    round_decimals,
    round_significant,
    zapping_places,
)
from rformula.values.operators.recycling import recycle
from rformula.values.operators.reductions import cumulative
from rformula.values.vectors import is_na_real

_EXACT: dict[str, Callable[[Array], Array]] = {
    "sqrt": np.sqrt,
    "floor": np.floor,
    "ceiling": np.ceil,
    "sign": np.sign,
}


def _numbers(x: RValue) -> Double:
    if isinstance(x, Complex):
        raise RError("unimplemented complex function")
    if not isinstance(x, Number) or x.inherits("factor"):
        raise RError("non-numeric argument to mathematical function")
    return as_double(x)


def _complex_result(values: Array, x: Complex) -> Complex:
    return Complex(np.where(is_na_real(x.data.real), x.na_value, values), x.attributes)


def elementwise(function: Callable[..., Array], *operands: RValue) -> Double:
    """A function of recycled numbers. NA stays NA, and a new NaN brings R's warning."""
    vectors = [_numbers(operand) for operand in operands]
    length = max(map(len, vectors)) if all(map(len, vectors)) else 0
    arrays = [x.data if len(x) == 1 and length else recycle(x.data, length) for x in vectors]
    result = function(*arrays)
    if (undefined := np.isnan(result)).any():
        result = result.copy()
        for data in reversed(arrays):
            missing = np.isnan(data)
            np.copyto(result, data, where=missing)
            undefined &= ~missing
        if undefined.any():
            warn("NaNs produced")
    models = vectors if length else vectors[:1]
    return Double(result, next((x.attributes for x in models if len(x) == length), None))


@r_function(
    "exp", "expm1", "log2", "log10", "log1p", "sin", "cos", "tan", "asin", "acos", "atan", "sinh",
    "cosh", "tanh", "asinh", "acosh", "atanh", group="Math",
)  # fmt: skip
def elementary_function(site: CallSite, x: RValue) -> Vector:
    if isinstance(x, Complex):
        if site.name in ("log1p", "expm1"):
            raise RError("unimplemented complex function")
        return _complex_result(elementary(site.name, x.data), x)
    return elementwise(functools.partial(elementary, site.name), x)


@r_function("sqrt", "floor", "ceiling", "sign", group="Math")
def exact_function(site: CallSite, x: RValue) -> Vector:
    if isinstance(x, Complex) and site.name == "sqrt":
        return _complex_result(np.sqrt(x.data), x)
    return elementwise(_EXACT[site.name], x)


@r_function("trunc", group="Math")
def trunc(x: RValue, _: Unread) -> Double:
    return elementwise(np.trunc, x)


@r_function("abs", group="Math")
def absolute(ctx: Context, x: RValue) -> RValue:
    if isinstance(x, Complex):
        return ctx.call("Mod", x)
    if isinstance(x, Integer | Logical):
        return Integer(np.abs(as_integer(x).data), x.attributes)
    return Double(np.abs(_numbers(x).data), x.attributes)


def _log_to_base(x: Array, base: Array) -> Array:
    if len(base) == 1 and base[0] in (2, 10):
        return elementary(f"log{int(base[0])}", x)
    general = elementary("log", x) / elementary("log", base)
    for special in (2, 10):
        if (base == special).any():
            general = np.where(base == special, elementary(f"log{special}", x), general)
    return general


@r_function("logb")
def logb(ctx: Context, x: RValue, base: RValue = MISSING) -> RValue:
    return ctx.call("log", x) if base is MISSING else ctx.call("log", x, base)


@r_function("log", group="Math")
def log(site: CallSite, x: RValue, base: RValue = MISSING) -> Vector:
    if not len(base) and "base" in site.names:
        raise RError("invalid argument 'base' of length 0")
    if isinstance(x, Complex):
        divisor = 1 if base is MISSING else np.log(coerce(base, Complex).data)
        return _complex_result(np.log(x.data) / divisor, x)
    if base is MISSING:
        return elementwise(functools.partial(elementary, "log"), x)
    if isinstance(base, Complex):
        raise UnsupportedError("rformula's log() takes a complex base only for complex numbers")
    return elementwise(_log_to_base, x, base)


@r_function("sinpi", "cospi", "tanpi", group="Math")
def trigonometric_of_half_turns(site: CallSite, x: RValue) -> Double:
    """The function of pi times x, exact at the multiples of one half."""
    return elementwise(functools.partial(of_half_turns, site.name[:3]), x)


@r_function("atan2")
def atan2(y: RValue, x: RValue) -> Double:
    if isinstance(y, Complex) or isinstance(x, Complex):
        raise UnsupportedError("rformula's atan2() does not support complex numbers")
    return elementwise(np.vectorize(math.atan2, otypes=[float]), y, x)


@r_function("round", "signif", group="Math")
def round_(site: CallSite, x: RValue, digits: RValue = MISSING) -> Vector:
    """Round to decimal places, or with signif to significant digits."""
    is_round = site.name == "round"
    digits = Double.of([0 if is_round else 6]) if digits is MISSING else digits
    if not len(digits):
        raise RError("invalid second argument of length 0")
    function = round_decimals if is_round else round_significant
    if isinstance(x, Complex):
        places = _numbers(digits).data
        if not is_round:
            largest = np.maximum(np.abs(x.data.real), np.abs(x.data.imag))
            places = places - 1 - np.floor(np.log10(np.where(largest > 0, largest, 1)))
        parts = round_decimals(x.data.real, places) + 1j * round_decimals(x.data.imag, places)
        return Complex(parts, x.attributes)
    return elementwise(function, x, digits)


@r_function("zapsmall")
def zapsmall(
    ctx: Context,
    x: RValue,
    digits: float | None = None,
    mFUN: Unsupported = None,
    min_d: float = 0,
) -> RValue:
    """Round so that numbers tiny beside the largest become zero."""
    if as_logical(ctx.call("is.na", x)).is_true().all():
        return x
    largest = as_double(ctx.call("max", ctx.call("abs", x), **{"na.rm": True})).data[0]
    places = ctx.option("digits") if digits is None else digits
    return ctx.call("round", x, zapping_places(largest, places, min_d))


@r_function("cumsum", "cumprod", "cummax", "cummin", group="Math")
def running_total(site: CallSite, x: RValue) -> Vector:
    """The sum, product, maximum or minimum so far at each element."""
    return cumulative(site.name, x)
