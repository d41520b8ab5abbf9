"""Numbers as text and text as numbers, by R's rules.

R shows a set of numbers with the fewest significant digits, up to ``digits``, that keep every
one of them, in fixed notation unless scientific is narrower by more than ``scipen``.
"""

import functools
import math
import re
import struct
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from rformula.values.base import HAS_LONG_DOUBLE, Array
from rformula.values.vectors import NA_REAL

FULL_DIGITS = 15
_EXACT_POWERS = 27  # the powers of ten that a long double holds exactly
_INEXACT_POWERS = 1e22  # beyond it 1e23 is 99999999999999991611392, in a field of 24 columns
_LONGEST_SHIFT = 340
_FEW = 24  # up to this many numbers, a loop beats the overhead of array operations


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
    if HAS_LONG_DOUBLE and digits <= FULL_DIGITS and _scaling_matters(abs(number), digits):
        exponents, needed = _significant_digits(np.array([number], np.float64), digits)
        return int(exponents[0]), int(needed[0])
    mantissa, _, exponent = f"{abs(number):.{digits - 1}e}".partition("e")
    return int(exponent), max(len(mantissa.rstrip("0")) - 1, 1)


def _scaling_matters(size: float, digits: int) -> bool:
    """Whether R's arithmetic might round otherwise than exact decimals do."""
    is_near_tie = f"{size:.{digits + 2}e}".partition("e")[0].endswith("500")
    return is_near_tie or (digits > 12 and not 1e-8 < size < 1e22)


def _one_by_one(numbers: Array, digits: int) -> tuple[Array, Array]:
    pairs = [significant_digits(number, digits) for number in numbers.tolist()]
    exponents, needed = np.array(pairs, np.int64).reshape(-1, 2).T
    return exponents, needed


@np.errstate(all="ignore")
def _significant_digits(numbers: Array, digits: int) -> tuple[Array, Array]:
    """`significant_digits` for an array. Like R, it scales in long double and rounds to even."""
    if digits > FULL_DIGITS:
        return _one_by_one(numbers, digits)
    sizes = np.where(numbers == 0, 1.0, np.abs(numbers))
    exponents = np.floor(np.log10(sizes)).astype(np.int64)
    shifts = exponents - (digits - 1)
    multipliers, divisors = _scales()
    scaled = sizes * multipliers[shifts] / divisors[shifts]
    short = scaled < 10.0 ** (digits - 1)
    scaled[short] *= 10
    kept = np.rint(scaled).astype(np.int64)
    carried = kept >= 10**digits
    needed = digits + carried.astype(np.int64)
    for step in (8, 4, 2, 1):
        quotient = kept // 10**step
        ends_in_zeros = quotient * 10**step == kept
        kept = np.where(ends_in_zeros, quotient, kept)
        needed -= step * ends_in_zeros
    exponents = exponents - short + carried
    if not HAS_LONG_DOUBLE:  # doubles cannot decide near a tie, nor scale the smallest numbers
        is_clear = (np.abs(scaled % 1 - 0.5) > scaled * 1e-15) & (sizes > 1e-290)
        exponents[~is_clear], needed[~is_clear] = _one_by_one(numbers[~is_clear], digits)
    return exponents, needed


@functools.cache
@np.errstate(all="ignore")
def _scales() -> tuple[Array, Array]:
    """What R multiplies and divides by to shift a number; a negative shift indexes from the end."""
    shifts = np.r_[:_LONGEST_SHIFT, -_LONGEST_SHIFT:0]
    multipliers, divisors = np.ones(len(shifts), np.longdouble), np.longdouble(10) ** shifts
    for shift in range(1, _EXACT_POWERS + 1):
        # Its table holds doubles, which are inexact from 1e23.
        divisors[shift] = multipliers[-shift] = float(10**shift)
        divisors[-shift] = 1
    return multipliers, divisors


def _measure(number: float, digits: int) -> tuple[int, int, int]:
    """The power of ten, the digits needed, and the width before the point in fixed notation."""
    exponent, needed = significant_digits(number, digits)
    whole_digits = exponent + 1
    if needed == 1 and 0 < exponent <= _EXACT_POWERS:
        whole_digits -= bool(_stays_below(number, exponent, digits))
    return exponent, needed, max(whole_digits, 1) + (number < 0)


def _measure_all(numbers: Array, digits: int) -> tuple[Array, Array, Array]:
    exponents, needed = _significant_digits(numbers, digits)
    whole_digits = exponents + 1
    powers = np.flatnonzero((needed == 1) & (exponents > 0) & (exponents <= _EXACT_POWERS))
    whole_digits[powers] -= _stays_below(numbers[powers], exponents[powers], digits)
    return exponents, needed, np.maximum(whole_digits, 1) + (numbers < 0)


def _stays_below(number: Any, exponent: Any, digits: int) -> Any:
    """99999.7 rounds up to 1e+05, but needs no sixth digit if fixed notation keeps it below."""
    _, powers = _scales()
    return abs(number) < powers[exponent] - 0.5 / powers[np.maximum(digits - exponent, 0)]


def _scientific_width(negative: Any, needed: Any, long_exponent: Any) -> Any:
    return needed + negative + (needed > 1) + 4 + long_exponent


def number_format(
    numbers: Iterable[float], digits: int, *, nsmall: int = 0, scipen: int = 0, na: str = "NA"
) -> NumberFormat:
    """The format that a set of numbers shares."""
    data = _doubles(numbers)
    if len(data) > _FEW:
        data = _deciding_numbers(data, max(digits, 1))
    left = right = most_digits = special_width = 0
    negative = long_exponent = False
    for number in data.tolist():
        if not math.isfinite(number):
            special_width = max(special_width, len(non_finite_text(number, na)))
            continue
        exponent, needed, whole_width = _measure(number, max(digits, 1))
        left = max(left, whole_width)
        right = max(right, needed - exponent - 1) if digits else 0
        most_digits = max(most_digits, needed)
        negative |= number < 0
        long_exponent |= abs(exponent) >= 100
    if not most_digits:
        return NumberFormat(special_width, 0, False)
    scientific_width = _scientific_width(negative, most_digits, long_exponent)
    if left + right + (right > 0) > scientific_width + scipen:
        return NumberFormat(max(scientific_width, special_width), most_digits - 1, True)
    right = max(right, nsmall)
    return NumberFormat(max(left + right + (right > 0), special_width), right, False)


def _deciding_numbers(data: Array, digits: int) -> Array:
    """A few of the numbers that need the same format as all of them."""
    is_finite = np.isfinite(data)
    finite = data[is_finite]
    special = np.unique(data[~is_finite].view(np.uint64)).view(np.float64)
    if not len(finite):
        return special
    exponents, needed, left = _measure_all(finite, digits)
    demands = (left, needed - exponents, needed, -finite, np.abs(exponents))
    return np.append(finite[[demand.argmax() for demand in demands]], special)


def _doubles(numbers: Iterable[float]) -> Array:
    return np.asarray(numbers if isinstance(numbers, np.ndarray) else list(numbers), np.float64)


def format_numbers(
    numbers: Iterable[float], digits: int = 7, *, nsmall: int = 0, scipen: int = 0, na: str = "NA"
) -> list[str]:
    """``format(numbers, digits, nsmall)``: one format for all, padded to one width."""
    data = _doubles(numbers)
    width, decimals, scientific = number_format(data, digits, nsmall=nsmall, scipen=scipen, na=na)
    template = f"%{width}.{decimals}{'e' if scientific else 'f'}"
    return [
        template % (number + 0.0)
        if math.isfinite(number)
        else non_finite_text(number, na).rjust(width)
        for number in data.tolist()
    ]


def number_text(number: float, digits: int = FULL_DIGITS, scipen: int = 0) -> str:
    """One number on its own: ``cat`` uses 7 digits, ``as.character`` and ``paste`` 15."""
    if scipen >= 0 and -1e5 < number < 1e5 and number == (whole := int(number)):
        return str(whole)
    number = float(number)
    if not math.isfinite(number):
        return non_finite_text(number)
    exponent, needed, left = _measure(number, max(digits, 1))
    right = max(needed - exponent - 1, 0) if digits else 0
    if left + right + (right > 0) > scipen + _scientific_width(
        number < 0, needed, abs(exponent) >= 100
    ):
        return f"{number + 0.0:.{needed - 1}e}"
    text = f"{number + 0.0:.{right}f}"
    return text if abs(number) < _INEXACT_POWERS else text.rjust(left)


def number_texts(numbers: Array, digits: int = FULL_DIGITS, scipen: int = 0) -> list[str]:
    """`number_text` of each number of an array."""
    if len(numbers) <= _FEW or not digits:
        return [number_text(number, digits, scipen) for number in numbers.tolist()]
    bits, places = np.unique(numbers.view(np.uint64), return_inverse=True)
    distinct = bits.view(np.float64)
    is_finite = np.isfinite(distinct)
    finite = distinct[is_finite] + 0.0  # drops the sign of a negative zero
    exponents, needed, left = _measure_all(finite, digits)
    right = np.maximum(needed - exponents - 1, 0)
    scientific_width = _scientific_width(finite < 0, needed, np.abs(exponents) >= 100)
    scientific = left + right + (right > 0) > scientific_width + scipen
    kinds, chosen = np.unique(np.where(scientific, -needed, right), return_inverse=True)
    templates = np.array([f"%.{k}f" if k >= 0 else f"%.{-k - 1}e" for k in kinds.tolist()], object)
    texts = np.empty(len(distinct), object)
    texts[is_finite] = templates[chosen] % finite.astype(object)
    for place in np.flatnonzero(np.abs(distinct) >= _INEXACT_POWERS).tolist():
        texts[place] = number_text(distinct[place], digits, scipen)
    texts[~is_finite] = [non_finite_text(number) for number in distinct[~is_finite].tolist()]
    return list(texts[places].tolist())


def complex_text(number: complex, digits: int = FULL_DIGITS) -> str:
    sign = "-" if number.imag < 0 else "+"
    return f"{number_text(number.real, digits)}{sign}{number_text(abs(number.imag), digits)}i"


_DECIMAL = re.compile(r"([-+]?)([0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]+))?")
_HEXADECIMAL = re.compile(r"[-+]?0[xX][0-9a-fA-F]+\.?[0-9a-fA-F]*(?:[pP][-+]?[0-9]+)?")
_EXACT_DIGITS = 19  # of a whole number in a long double
# Beyond this the arithmetic would overflow. With only doubles, Python's reading is nearer to R's.
_LONGEST_TEXT = np.finfo(np.longdouble).maxexp // 8 if HAS_LONG_DOUBLE else 0
_WORDS = {"nan": math.nan, "inf": math.inf, "infinity": math.inf}


def parse_number(text: str) -> float | None:
    """The number that ``as.numeric`` reads, or None if the text is not one."""
    text = text.strip()
    found = _DECIMAL.fullmatch(text)
    if found and (found[2] or found[3]):
        sign, whole, fraction, exponent = found.groups()
        number = _scaled(whole + fraction, int((exponent or "0")[:10]) - len(fraction))
        return -number if sign == "-" else number
    if _HEXADECIMAL.fullmatch(text):
        try:
            return float.fromhex(text)
        except OverflowError:
            return -math.inf if text.startswith("-") else math.inf
    if text == "NA":
        return NA_REAL
    word = _WORDS.get(text.lower()[text.startswith(("+", "-")) :])
    return word and (-word if text.startswith("-") else word)


def _scaled(digits: str, exponent: int) -> float:
    """digits x 10^exponent, with the roundings of R's long double arithmetic."""
    if (not exponent and len(digits) <= FULL_DIGITS) or len(digits) + abs(exponent) > _LONGEST_TEXT:
        return float(f"{digits}e{exponent}")
    mantissa = np.longdouble(digits[:_EXACT_DIGITS])
    for digit in digits[_EXACT_DIGITS:]:
        mantissa = 10 * mantissa + int(digit)
    power = _power_by_squaring(abs(exponent))
    return float(mantissa * power if exponent > 0 else mantissa / power)


@functools.cache
def _power_by_squaring(exponent: int) -> np.longdouble:
    power, square = np.longdouble(1), np.longdouble(10)
    while exponent:
        if exponent & 1:
            power *= square
        square, exponent = square * square, exponent >> 1
    return power


def counted(count: int, noun: str) -> str:
    """``1 row``, ``2 rows``."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
