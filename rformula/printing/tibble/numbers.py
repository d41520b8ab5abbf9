"""Numbers in a tibble: a few significant digits, aligned at the decimal point.

Digits before the point are never dropped. Zeros after it are dropped only where the number is
exact without them, and a bare point shows that there is a hidden fraction: 2.5, 20.0, 300.
"""

import math
from typing import NamedTuple

import numpy as np

from rformula.values import Array
from rformula.values.numerics.rounding import round_significant
from rformula.values.text.number_text import non_finite_text

_EPSILON = float(np.finfo(float).eps)


class _Parts(NamedTuple):
    whole: str
    point: str = ""
    fraction: str = ""
    exponent: int | None = None


def _exponent(size: float, digits: int) -> int:
    """The power of ten of the number once it is rounded."""
    return math.floor(math.log10(size) - math.log1p(-5 * 10.0 ** (-digits - 1)) / math.log(10))


def _is_close(left: float, right: float) -> bool:
    if not left or not right:
        return left == right
    power = round(math.log2(left))
    return (
        power == round(math.log2(right)) and abs(math.ldexp(left - right, -power)) <= 2 * _EPSILON
    )


def _decimals(size: float, digits: int) -> int:
    decimals = max(digits - 1 - math.floor(math.log10(size)), 0)
    while 0 < decimals < 300:
        scaled = size * 10.0 ** (decimals - 1)
        if not _is_close(scaled, round(scaled)):
            break
        decimals -= 1
    return decimals


def _parts(number: float, digits: int, scientific: bool) -> _Parts:
    if not math.isfinite(number):
        return _Parts(non_finite_text(number))
    size = abs(number)
    if not size:
        return _Parts("0")
    exponent = _exponent(size, digits) if scientific else None
    if exponent is not None:
        size = 10 ** (math.log10(size) - exponent)
    decimals = _decimals(size, digits)
    shown = round_significant(np.array([size]), np.array([float(digits)]))[0] if decimals else size
    whole, _, fraction = f"{shown:.{decimals}f}".partition(".")
    is_whole = not decimals and _is_close(float(whole), size)
    return _Parts("-" * (number < 0) + whole, "" if is_whole else ".", fraction, exponent)


def aligned_numbers(numbers: Array, digits: int, *, scientific: bool) -> list[str]:
    """The numbers as texts of equal width."""
    parts = [_parts(number, digits, scientific) for number in numbers.tolist()]
    whole, point, fraction = (max([len(p[i]) for p in parts], default=0) for i in (0, 1, 2))  # type: ignore[arg-type]
    texts = [
        p.whole.rjust(whole) + p.point.ljust(point) + p.fraction.ljust(fraction) for p in parts
    ]
    exponents = [p.exponent for p in parts if p.exponent is not None]
    if not exponents:
        return texts
    signs = ("+", "-") if min(exponents) < 0 else ("", "")
    width = len(str(max(map(abs, exponents))))
    return [
        text + " " * (1 + len(signs[0]) + width)
        if p.exponent is None
        else f"{text}e{signs[p.exponent < 0]}{abs(p.exponent):>{width}}"
        for text, p in zip(texts, parts, strict=True)
    ]
