"""Continuous distributions."""

import math
import sys
from typing import Any

from rformula.models.variates.basic import power, standard_exponential, standard_normal, uniform
from rformula.values.random.normal_quantile import horner

_LARGEST = sys.float_info.max
_LOG_LARGEST = 1024 * math.log(2)
_GAMMA_Q = (2.424e-4, 2.4511e-4, -7.388e-5, 0.00144121, 0.00801191, 0.02083148, 0.04166669)
_GAMMA_A = (0.1233795, -0.1367177, 0.1423657, -0.1662921, 0.2000062, -0.250003, 0.3333333)


def exponential(source: Any, scale: float, _: float) -> float:
    if not 0 < scale < math.inf:
        return 0.0 if scale == 0 else math.nan
    return scale * standard_exponential(source)


def gamma(source: Any, shape: float, scale: float) -> float:
    if math.isnan(shape) or math.isnan(scale):
        return math.nan
    if shape <= 0 or scale <= 0:
        return 0.0 if shape == 0 or scale == 0 else math.nan
    if math.isinf(shape) or math.isinf(scale):
        return math.inf
    if shape < 1:
        return scale * _small_gamma(source, shape)
    root = _gamma_root(source, shape)
    return scale * root * root


def _small_gamma(source: Any, a: float) -> float:
    """Ahrens and Dieter (1974), algorithm GS."""
    b = 1 + 0.36787944117144233 * a
    while True:
        p = b * uniform(source)
        x = -math.log((b - p) / a) if p >= 1 else math.exp(math.log(p) / a)
        if standard_exponential(source) >= ((1 - a) * math.log(x) if p >= 1 else x):
            return x


def _gamma_root(source: Any, a: float) -> float:
    """The square root of a gamma variate: Ahrens and Dieter (1982), algorithm GD."""
    s = math.sqrt(a - 0.5)
    t = standard_normal(source)
    x = s + 0.5 * t
    if t >= 0:
        return x
    u = uniform(source)
    if (5.656854 - 12 * s) * u <= t * t * t:
        return x
    if x > 0 and math.log(1 - u) <= _log_quotient(a, s, t):
        return x
    if a <= 3.686:
        b, sigma, c = 0.463 + s + 0.178 * (a - 0.5), 1.235, 0.195 / s - 0.079 + 0.16 * s
    elif a <= 13.022:
        b, sigma, c = 1.654 + 0.0076 * (a - 0.5), 1.68 / s + 0.275, 0.062 / s + 0.024
    else:
        b, sigma, c = 1.77, 0.75, 0.1515 / s
    while True:
        e = standard_exponential(source)
        u = 2 * uniform(source) - 1
        t = b + math.copysign(sigma * e, u)
        if t >= -0.71874483771719:
            q = _log_quotient(a, s, t)
            if q > 0 and c * abs(u) <= math.expm1(q) * math.exp(e - 0.5 * t * t):
                return s + 0.5 * t


def _log_quotient(a: float, s: float, t: float) -> float:
    q0: float = horner(_GAMMA_Q, 1 / a) * (1 / a)
    v = t / (s + s)
    if abs(v) <= 0.25:
        return q0 + 0.5 * t * t * float(horner(_GAMMA_A, v)) * v
    return q0 - s * t + 0.25 * t * t + (2 * a - 1) * math.log(1 + v)


def chi_squared(source: Any, df: float, _: float) -> float:
    return gamma(source, df / 2, 2.0) if 0 <= df < math.inf else math.nan


def _mean_square(source: Any, df: float) -> float:
    return chi_squared(source, df, 0.0) / df if df < math.inf else 1.0


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else top * math.inf


def student(source: Any, df: float, _: float) -> float:
    if not df > 0:
        return math.nan
    return _ratio(standard_normal(source), math.sqrt(_mean_square(source, df)))


def fisher(source: Any, df1: float, df2: float) -> float:
    if not (df1 > 0 and df2 > 0):
        return math.nan
    return _ratio(_mean_square(source, df1), _mean_square(source, df2))


def beta(source: Any, shape1: float, shape2: float) -> float:
    if not (shape1 >= 0 and shape2 >= 0):
        return math.nan
    if math.isinf(shape1) and math.isinf(shape2):
        return 0.5
    if shape1 == 0 and shape2 == 0:
        return 0.0 if uniform(source) < 0.5 else 1.0
    if math.isinf(shape1) or shape2 == 0:
        return 1.0
    if math.isinf(shape2) or shape1 == 0:
        return 0.0
    low, high = min(shape1, shape2), max(shape1, shape2)
    if low <= 1:
        w = _cheng_bc(source, high, low)
        return (low if shape1 == low else w) / (low + w)
    w = _cheng_bb(source, low, high)
    return (w if shape1 == low else high) / (high + w)


def _logistic_step(u: float, spread: float, a: float) -> tuple[float, float]:
    v = spread * math.log(u / (1 - u))
    return v, min(a * math.exp(v), _LARGEST) if v < _LOG_LARGEST else _LARGEST


def _cheng_bb(source: Any, a: float, b: float) -> float:
    """Cheng (1978), algorithm BB, for 1 < a <= b."""
    total = a + b
    spread = math.sqrt((total - 2) / (2 * a * b - total))
    while True:
        u1, u2 = uniform(source), uniform(source)
        v, w = _logistic_step(u1, spread, a)
        z = u1 * u1 * u2
        r = (a + 1 / spread) * v - 1.3862944
        s = a + r - w
        if s + 2.609438 >= 5 * z or s > math.log(z):
            return w
        if r + total * math.log(total / (b + w)) >= math.log(z):
            return w


def _cheng_bc(source: Any, a: float, b: float) -> float:
    """Cheng (1978), algorithm BC, for b <= 1 and b <= a."""
    total, delta = a + b, 1 + a - b
    k1 = delta * (0.0138889 + 0.0416667 * b) / (a * (1 / b) - 0.777778)
    k2 = 0.25 + (0.5 + 0.25 / delta) * b
    while True:
        u1, u2 = uniform(source), uniform(source)
        z = u1 * (u1 * u2) if u1 < 0.5 else u1 * u1 * u2
        if (0.25 * u2 + z - u1 * u2 >= k1) if u1 < 0.5 else (z >= k2):
            continue
        v, w = _logistic_step(u1, 1 / b, a)
        if u1 >= 0.5 and z <= 0.25:
            return w
        if total * (math.log(total / (b + w)) + v) - 1.3862944 >= math.log(z):
            return w


def weibull(source: Any, shape: float, scale: float) -> float:
    if not (0 < shape < math.inf and 0 < scale < math.inf):
        return 0.0 if scale == 0 else math.nan
    return scale * power(-math.log(uniform(source)), 1 / shape)


def logistic(source: Any, location: float, scale: float) -> float:
    if math.isnan(location) or not math.isfinite(scale):
        return math.nan
    if scale == 0 or math.isinf(location):
        return location
    u = uniform(source)
    return location + scale * math.log(u / (1 - u))


def cauchy(source: Any, location: float, scale: float) -> float:
    if math.isnan(location) or not 0 <= scale < math.inf:
        return math.nan
    if scale == 0 or math.isinf(location):
        return location
    return location + scale * math.tan(math.pi * uniform(source))
