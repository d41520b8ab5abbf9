"""The uniform, normal and exponential draws that other samplers are made of."""

import math
from typing import Any

from rformula.values.random.normal_quantile import normal_quantile

_LOG_2 = math.log(2)
_LOG_2_SERIES = tuple(
    math.fsum(_LOG_2**k / math.factorial(k) for k in range(1, terms + 1)) for terms in range(1, 16)
) + (1.0,)


def uniform(source: Any) -> float:
    """In Python the source is a function; in compiled code it is the stream's state."""
    return source()  # type: ignore[no-any-return]


def standard_normal(source: Any) -> float:
    coarse = math.floor(2.0**27 * uniform(source))
    return normal_quantile((coarse + uniform(source)) / 2.0**27)


def standard_exponential(source: Any) -> float:
    """Ahrens and Dieter (1972), algorithm SA."""
    whole, u = 0.0, 2 * uniform(source)
    while u <= 1:
        whole += _LOG_2
        u += u
    u -= 1
    if u <= _LOG_2:
        return whole + u
    least = uniform(source)
    for bound in _LOG_2_SERIES[1:]:
        least = min(least, uniform(source))
        if u <= bound:
            break
    return whole + least * _LOG_2


def power(base: float, exponent: float) -> float:
    """Infinite on overflow, where Python would raise."""
    if base > 0 and exponent * math.log(base) > 709.78:
        return math.inf
    return math.pow(base, exponent)
