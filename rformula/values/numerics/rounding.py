"""Rounding float arrays to decimal places and to significant digits, as R 4 does."""

import math

import numpy as np

from rformula.values.base import Array

_MAX_POWER = 308
_DIGITS = 15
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


def round_significant(data: Array, digits: Array) -> Array:
    """``signif``."""
    wanted = np.clip(np.floor(digits + 0.5), 1, 23)
    unchanged = ~np.isfinite(data) | (data == 0) | (wanted > 22)
    power = np.nan_to_num(wanted - 1 - np.floor(np.log10(np.abs(np.where(unchanged, 1, data)))))
    scale = _ten_to(np.minimum(np.abs(power), _MAX_POWER))
    extra = _ten_to(np.maximum(power - _MAX_POWER, 0))
    rounded = np.where(
        power > 0, np.rint(data * scale * extra) / scale / extra, np.rint(data / scale) * scale
    )
    return np.where(np.isnan(digits), data + digits, np.where(unchanged, data, rounded))


def zap_small(data: Array, digits: float) -> Array:
    """``zapsmall``: round to ``digits`` places below the largest number."""
    largest = np.abs(data[~np.isnan(data)]).max(initial=0)
    places = max(0, digits - math.log10(largest)) if largest > 0 else digits
    return round_decimals(data, np.array([places], float))
