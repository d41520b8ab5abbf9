"""Rounding float arrays to decimal places and to significant digits, as R 4 does."""

import math

import numpy as np

from rformula.values.base import Array

_MAX_POWER = 308
_DIGITS = 15


def _ten_to(power: Array) -> Array:
    result: Array = np.power(np.longdouble(10), power.astype(np.longdouble)).astype(np.float64)
    return result


def round_decimals(data: Array, digits: Array) -> Array:
    """``round``: the nearer of the two neighbours as doubles, and the even one in a tie.

    So 0.15, which is stored a little low, gives 0.1.
    """
    if len(digits) == 1 and digits[0] == 0:
        whole: Array = np.rint(data)
        return whole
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
    is_exact = places + (np.frexp(size)[1] - 0.5) * math.log10(2) > _DIGITS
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
