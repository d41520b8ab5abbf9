"""Numbers as text and text as numbers, by R's rules.

R shows a set of numbers with the fewest significant digits, up to ``digits``, that keep every
one of them, in fixed notation unless scientific is narrower by more than ``scipen``.
"""

import math
import re
import struct
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rformula.values.vectors import NA_REAL

FULL_DIGITS = 15


class NumberFormat(NamedTuple):
    width: int
    decimals: int
    scientific: bool

    def text(self, number: float, na: str = "NA") -> str:
        """The number in this format, not padded."""
        if not math.isfinite(number):
            return non_finite_text(number, na)
        return f"{number + 0.0:.{self.decimals}{'e' if self.scientific else 'f'}}"


def is_na_number(number: float) -> bool:
    """Whether one float is NA proper, as opposed to NaN."""
    return number != number and struct.pack("<d", number)[:4] == b"\xa2\x07\0\0"


def non_finite_text(number: float, na: str = "NA") -> str:
    if number != number:
        return na if is_na_number(number) else "NaN"
    return "Inf" if number > 0 else "-Inf"


def significant_digits(number: float, digits: int) -> tuple[int, int]:
    """The power of ten of a finite number rounded to ``digits``, and how many digits it needs."""
    mantissa, _, exponent = f"{abs(number):.{digits - 1}e}".partition("e")
    return int(exponent), max(len(mantissa.rstrip("0")) - 1, 1)


def number_format(
    numbers: Iterable[float], digits: int, *, nsmall: int = 0, scipen: int = 0, na: str = "NA"
) -> NumberFormat:
    """The format that a set of numbers shares."""
    digits = max(digits, 1)
    left = right = most_digits = special_width = 0
    negative = long_exponent = False
    for number in numbers:
        if not math.isfinite(number):
            special_width = max(special_width, len(non_finite_text(number, na)))
            continue
        exponent, needed = significant_digits(number, digits)
        whole_digits = exponent + 1
        if needed == 1 and 0 < exponent <= 22:
            # 99999.7 rounds up to 1e+05, but needs no sixth digit if fixed notation keeps it below.
            whole_digits -= abs(number) < 10.0**exponent - 0.5 / 10.0 ** max(digits - exponent, 0)
        left = max(left, max(whole_digits, 1) + (number < 0))
        right = max(right, needed - exponent - 1)
        most_digits = max(most_digits, needed)
        negative |= number < 0
        long_exponent |= exponent >= 100 or exponent <= -100
    if not most_digits:
        return NumberFormat(special_width, 0, False)
    scientific_width = negative + most_digits + (most_digits > 1) + 4 + long_exponent
    if left + right + (right > 0) > scientific_width + scipen:
        return NumberFormat(max(scientific_width, special_width), most_digits - 1, True)
    right = max(right, nsmall)
    return NumberFormat(max(left + right + (right > 0), special_width), right, False)


def format_numbers(
    numbers: Iterable[float], digits: int = 7, *, nsmall: int = 0, scipen: int = 0, na: str = "NA"
) -> list[str]:
    """``format(numbers, digits, nsmall)``: one format for all, padded to one width."""
    values = numbers.tolist() if isinstance(numbers, np.ndarray) else list(numbers)
    common = number_format(values, digits, nsmall=nsmall, scipen=scipen, na=na)
    return [common.text(number, na).rjust(common.width) for number in values]


def number_text(number: float, digits: int = FULL_DIGITS, scipen: int = 0) -> str:
    """One number on its own: ``cat`` uses 7 digits, ``as.character`` and ``paste`` 15."""
    if scipen >= 0 and -1e5 < number < 1e5 and number == (whole := int(number)):
        return str(whole)
    return number_format((number,), digits, scipen=scipen).text(float(number))


def complex_text(number: complex, digits: int = FULL_DIGITS) -> str:
    sign = "-" if number.imag < 0 else "+"
    return f"{number_text(number.real, digits)}{sign}{number_text(abs(number.imag), digits)}i"


_DECIMAL = re.compile(r"([-+]?)([0-9]*)\.?([0-9]*)(?:[eEdD]([-+]?[0-9]+)?)?")
_HEXADECIMAL = re.compile(r"[-+]?0[xX][0-9a-fA-F]+\.?[0-9a-fA-F]*(?:[pP][-+]?[0-9]+)?")
_WORDS = {"nan": math.nan, "inf": math.inf, "infinity": math.inf}
_EXACT_POWERS = 27  # the powers of ten that a long double holds exactly


def parse_number(text: str) -> float | None:
    """The number that ``as.numeric`` reads, or None if the text is not one."""
    text = text.strip()
    found = _DECIMAL.fullmatch(text)
    if found and (found[2] or found[3]):
        sign, whole, fraction, exponent = found.groups()
        number = _scaled(whole + fraction, int((exponent or "0")[:10]) - len(fraction))
        return -number if sign == "-" else number
    if _HEXADECIMAL.fullmatch(text):
        return float.fromhex(text)
    if text == "NA":
        return NA_REAL
    word = _WORDS.get(text.lower()[text.startswith(("+", "-")) :])
    return word and (-word if text.startswith("-") else word)


def _scaled(digits: str, exponent: int) -> float:
    """digits x 10^exponent. R rounds twice, to long double and then to double."""
    if not exponent or len(digits) > 19 or abs(exponent) > _EXACT_POWERS:
        return float(f"{digits}e{exponent}")
    mantissa, power = np.longdouble(digits), np.longdouble(10) ** abs(exponent)
    return float(mantissa * power if exponent > 0 else mantissa / power)
