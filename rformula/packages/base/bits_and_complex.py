"""Bitwise operations, and the parts of complex numbers."""

from typing import Literal

import numpy as np

from rformula.runtime.binding import CallSite, r_function
from rformula.values import (
    NA_INTEGER,
    NA_REAL,
    Array,
    Complex,
    Double,
    Integer,
    Logical,
    Number,
    Raw,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
)
from rformula.values.operators.recycling import recycle
from rformula.values.vectors import is_na_real

_BITWISE = {
    "bitwAnd": np.bitwise_and,
    "bitwOr": np.bitwise_or,
    "bitwXor": np.bitwise_xor,
    "bitwShiftL": np.left_shift,
    "bitwShiftR": np.right_shift,
}
_PARTS = {"Re": np.real, "Im": np.imag, "Mod": np.abs, "Arg": np.angle, "Conj": np.conj}


def _bitwise(name: str, a: Integer, b: Integer) -> Integer:
    length = max(len(a), len(b)) if len(a) and len(b) else 0
    left, right = recycle(a.data, length), recycle(b.data, length)
    missing = (left == NA_INTEGER) | (right == NA_INTEGER)
    if "Shift" in name:
        missing |= (right < 0) | (right > 31)
    result = _BITWISE[name](left.view(np.uint32), right.view(np.uint32)).view(np.int32)
    return Integer.of(np.where(missing, NA_INTEGER, result))


@r_function("bitwAnd", "bitwOr", "bitwXor")
def combine_bits(site: CallSite, a: RValue, b: RValue) -> Integer:
    kinds = {Integer if isinstance(x, Double) else type(x) for x in (a, b)}
    if kinds != {Integer}:
        mixed = "'a' and 'b' must have the same type"
        raise RError(mixed if len(kinds) > 1 else "unsupported operand types")
    return _bitwise(site.name, as_integer(a), as_integer(b))


@r_function("bitwShiftL", "bitwShiftR")
def shift_bits(site: CallSite, a: RValue, n: Vector) -> Integer:
    if not isinstance(a, Integer | Double):
        raise RError("'a' and 'b' must have the same type")
    return _bitwise(site.name, as_integer(a), as_integer(n))


@r_function("bitwNot")
def flip_bits(a: RValue) -> Integer:
    if not isinstance(a, Integer | Double):
        raise RError(f"unimplemented type '{a.type_name}' in 'bitwNot'\n")
    return _bitwise("bitwXor", as_integer(a), Integer.of([-1]))


def _bytes(x: RValue) -> Array:
    if not isinstance(x, Raw):
        raise RError("argument 'x' must be a raw vector")
    return x.data


@r_function("rawToBits")
def bits_of_bytes(x: RValue) -> Raw:
    """The bits of each element, the least significant first."""
    return Raw(np.unpackbits(_bytes(x), bitorder="little"))


@r_function("intToBits")
def bits_of_integers(x: RValue) -> Raw:
    """The bits of each element, the least significant first."""
    if x.inherits("factor"):
        raise RError("argument 'x' must be an integer vector")
    return bits_of_bytes(Raw(as_integer(x).data.astype("<i4").view(np.uint8)))


@r_function("packBits")
def pack_bits(x: RValue, type: Literal["raw", "integer"] = "raw") -> Vector:
    """Bytes or integers from their bits, the least significant first."""
    if not isinstance(x, Raw | Logical | Integer):
        raise RError("argument 'x' must be raw, integer or logical")
    if x.inherits("factor"):
        raise UnsupportedError("rformula's packBits() does not support factors")
    width = 8 if type == "raw" else 32
    if len(x) % width:
        raise RError(f"argument 'x' must be a multiple of {width} long")
    if x.is_na().any():
        raise RError("argument 'x' must not contain NAs")
    packed = np.packbits(x.data & 1, bitorder="little")
    return Raw(packed) if type == "raw" else Integer.of(packed.view("<i4"))


@r_function("rawShift")
def shift_bytes(x: RValue, n: int) -> Raw:
    if abs(n) > 8:
        raise RError("argument 'n' must be a small integer")
    return Raw(_bytes(x) << n if n > 0 else _bytes(x) >> -n, x.attributes)


@r_function("Re", "Im", "Mod", "Arg", "Conj", group="Complex")
def complex_part(site: CallSite, z: RValue) -> Vector:
    if not isinstance(z, Number | Complex) or z.inherits("factor"):
        raise RError("non-numeric argument to function")
    numbers = (z if isinstance(z, Complex) else as_double(z)).data
    data = np.array(_PARTS[site.name](numbers))  # type: ignore[operator]
    if site.name in ("Mod", "Arg"):
        data[is_na_real(numbers.real)] = NA_REAL
    return (Complex if data.dtype.kind == "c" else Double)(data, z.attributes)


@r_function("complex")
def complex_(
    length_out: int = 0,
    real: Vector | None = None,
    imaginary: Vector | None = None,
    modulus: Vector | None = None,
    argument: Vector | None = None,
) -> Complex:
    """Complex numbers from their real and imaginary parts, or their modulus and argument."""
    is_polar = modulus is not None or argument is not None
    parts = (modulus or Double.of([1]), argument) if is_polar else (real, imaginary)
    length = max(length_out, *(len(part or ()) for part in parts))
    first, second = (
        np.resize(as_double(part).data if part else np.zeros(1), length) for part in parts
    )
    if is_polar:
        return Complex(first * np.exp(1j * second))
    return Complex(np.column_stack([first, second]).view(np.complex128).ravel())
