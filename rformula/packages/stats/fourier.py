"""The discrete Fourier transform."""

from typing import Literal

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import Complex, Double, Number, RError, RValue, UnsupportedError, coerce


def _complex(z: RValue) -> Complex:
    if not isinstance(z, Number | Complex):
        raise RError("non-numeric argument")
    return coerce(z, Complex)


def _transformed(z: Complex, axes: tuple[int, ...] | None, inverse: bool) -> Complex:
    if not len(z):
        return z
    cells = z.shaped()
    result = (
        np.fft.ifftn(cells, axes=axes, norm="forward") if inverse else np.fft.fftn(cells, axes=axes)
    )
    return Complex(result.ravel(order="F"), z.attributes)


@r_function("fft")
def fft(z: RValue, inverse: bool = False) -> Complex:
    """The transform over all dimensions. The inverse is not divided by the length."""
    return _transformed(_complex(z), None, inverse)


@r_function("mvfft")
def mvfft(z: RValue, inverse: bool = False) -> Complex:
    """The transform of each column."""
    if len(z.attr("dim") or ()) != 2:
        raise RError("vector-valued (multivariate) series required")
    return _transformed(_complex(z), (0,), inverse)


@r_function("convolve")
def convolve(
    x: Double,
    y: Double,
    conj: bool = True,
    type: Literal["circular", "open", "filter"] = "circular",
) -> Double:
    """Sums of products of x and shifted y; reverse y for the usual convolution."""
    if not len(x) or not len(y) or (type == "circular" and len(x) != len(y)):
        raise RError("length mismatch in convolution")
    if type == "filter" and not 1 < len(y) <= len(x):
        raise UnsupportedError("rformula's convolve() filters by 2 to length(x) weights")
    margin = 0 if type == "circular" else len(y) - 1
    size = len(x) + margin
    other = np.fft.rfft(y.data, size)
    product = np.fft.rfft(np.pad(x.data, (margin, 0))) * (other.conj() if conj else other)
    sums = np.fft.irfft(product, size)
    if type == "circular":
        return Double(sums, x.attributes or y.attributes)
    return Double(sums[margin : len(x)] if type == "filter" else sums)
