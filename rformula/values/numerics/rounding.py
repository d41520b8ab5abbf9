"""Rounding float arrays to decimal places and to significant digits, as R 4 does."""

import math

import numpy as np

from rformula.values.base import Array

_MAX_POWER = 308
_DIGITS = 15
_MOST_SIGNIFICANT = 22
_LOG_TWO = math.log10(2)
_POWERS = (np.longdouble(10) ** np.arange(-_MAX_POWER - 1, _MAX_POWER + 1)).astype(np.float64)
_FEW = 32


def _ten_to(power: Array) -> Array:
    """Whole powers of ten, within one beyond the range of doubles."""
    result: Array = _POWERS.take(np.nan_to_num(power).astype(np.intp) + _MAX_POWER + 1)
    return result


def _round_one(number: float, places: int) -> float:
    """`round_decimals` for one number and a few places, without NumPy's cost for each call."""
    size, scale = abs(number), 10.0**places
    if not size < math.inf or places + (math.frexp(size)[1] - 0.5) * _LOG_TWO > _DIGITS:
        return number
    floor = math.floor(size * scale)
    down, up = floor / scale, math.ceil(size * scale) / scale
    below, above = size - down, up - size
    return math.copysign(
        down if below < above or (below == above and floor % 2 == 0) else up, number
    )


def round_decimals(data: Array, digits: Array) -> Array:
    """``round``: the nearer of the two neighbours as doubles, and the even one in a tie.

    So 0.15, which is stored a little low, gives 0.1.
    """
    if len(digits) == 1 and digits[0] == 0:
        whole: Array = np.rint(data)
        return whole
    if len(data) <= _FEW and len(digits) == 1 and digits.item() in range(_DIGITS):
        return np.array([_round_one(number, int(digits[0])) for number in data.tolist()])
    places = np.floor(np.clip(digits, -_MAX_POWER - 1, _MAX_POWER + _DIGITS + 1) + 0.5)
    size = np.abs(data)
    scale = _ten_to(np.minimum(places, _MAX_POWER))
    extra = _ten_to(np.maximum(places - _MAX_POWER, 0))
    scaled = size * scale * extra
    floor = np.floor(scaled)
    down, up = floor / scale / extra, np.ceil(scaled) / scale / extra
    below, above = size - down, up - size
    is_even = np.floor(floor / 2) * 2 == floor
    rounded = np.where((below < above) | ((below == above) & is_even), down, up)
    rounded = np.where(places < -_MAX_POWER, 0, rounded)
    is_exact = places + (np.frexp(size)[1] - 0.5) * _LOG_TWO > _DIGITS
    result = np.where(is_exact | ~np.isfinite(data), data, np.copysign(rounded, data))
    return np.where(np.isnan(digits), data + digits, result)


def _squared_powers() -> Array:
    """Powers of ten by repeated squaring in doubles, whose rounding shows in ``signif``."""
    exponents, powers, square = np.arange(_MAX_POWER + 1), np.ones(_MAX_POWER + 1), 10.0
    for bit in range(_MAX_POWER.bit_length()):
        powers[exponents >> bit & 1 == 1] *= square
        square *= square
    return powers


_SQUARED_POWERS = _squared_powers()


def _rough_ten_to(power: Array) -> Array:
    size = _SQUARED_POWERS.take(np.abs(power).astype(np.intp), mode="clip")
    return np.where(power < 0, 1 / size, size)


def round_significant(data: Array, digits: Array) -> Array:
    """``signif``."""
    wanted = np.clip(np.floor(np.nan_to_num(digits) + 0.5), 1, _MOST_SIGNIFICANT + 1)
    unchanged = ~np.isfinite(data) | (data == 0) | (wanted > _MOST_SIGNIFICANT)
    size = np.abs(np.where(unchanged, 1, data))
    power = wanted - 1 - np.floor(np.log10(size))
    scale = _rough_ten_to(np.abs(power))
    extra = _rough_ten_to(np.maximum(power - _MAX_POWER, 0))
    rounded = np.where(
        power > 0, np.rint(size * scale * extra) / scale / extra, np.rint(size / scale) * scale
    )
    result = np.where(unchanged, data, np.copysign(rounded, data))
    return np.where(np.isnan(digits), data + digits, result)


def zapping_places(largest: float, digits: float, least: float = 0) -> float:
    """The decimal places that lie ``digits`` below the largest number."""
    return float(max(least, digits - math.log10(largest)) if largest > 0 else digits)


def zap_small(data: Array, digits: float) -> Array:
    """``zapsmall``."""
    largest = np.abs(data[~np.isnan(data)]).max(initial=0)
    return round_decimals(data, np.array([zapping_places(largest, digits)]))
