"""Distributions of counts."""

import math
from typing import Any

from rformula.models.variates.basic import standard_exponential, standard_normal, uniform
from rformula.models.variates.continuous import gamma
from rformula.values.random.normal_quantile import horner

_POISSON_A = (0.125006, -0.1384794, 0.1421878, -0.1661269, 0.2000118, -0.2500068, 0.3333333, -0.5)
_FACTORIALS = (1.0, 1.0, 2.0, 6.0, 24.0, 120.0, 720.0, 5040.0, 40320.0, 362880.0)
_NORMAL_PEAK = 1 / math.sqrt(2 * math.pi)


def binomial(source: Any, size: float, prob: float) -> float:
    """Kachitvichyanukul and Schmeiser (1988), for sizes below 2^31 - 1."""
    if not (0 <= size < math.inf and 0 <= prob <= 1) or size != math.floor(size):
        return math.nan
    if size == 0 or prob == 0 or prob == 1:
        return size * prob
    n, p = int(size), min(prob, 1 - prob)
    count = _binomial_inversion(source, n, p) if n * p < 30 else _btpe(source, n, p)
    return float(n - count if prob > 0.5 else count)


def _binomial_inversion(source: Any, n: int, p: float) -> int:
    odds, none = p / (1 - p), math.pow(1 - p, float(n))
    while True:
        u, mass = uniform(source), none
        for count in range(112):
            if u < mass:
                return count
            u -= mass
            mass *= odds * (n + 1) / (count + 1) - odds


def _btpe(source: Any, n: int, p: float) -> int:
    """A triangle, parallelograms and two exponential tails cover the distribution."""
    q, peak = 1 - p, n * p + p
    mode = int(peak)
    p1 = int(2.195 * math.sqrt(n * p * q) - 4.6 * q) + 0.5
    middle = mode + 0.5
    left, right, c = middle - p1, middle + p1, 0.134 + 20.5 / (15.3 + mode)
    a, b = (peak - left) / (peak - left * p), (right - peak) / (right * q)
    left_rate, right_rate = a * (1 + 0.5 * a), b * (1 + 0.5 * b)
    p2 = p1 * (1 + c + c)
    p3 = p2 + c / left_rate
    p4 = p3 + c / right_rate
    while True:
        u, v = uniform(source) * p4, uniform(source)
        if u <= p1:
            return int(middle - p1 * v + u)
        if u <= p2:
            x = left + (u - p1) / c
            count, v = int(x), v * c + 1 - abs(middle - x) / p1
        elif u <= p3:
            count, v = int(left + math.log(v) / left_rate), v * (u - p2) * left_rate
        else:
            count, v = int(right - math.log(v) / right_rate), v * (u - p3) * right_rate
        if 0 <= count <= n and v > 0 and (u > p2 or v <= 1) and _is_under(v, count, mode, n, p):
            return count


def _is_under(v: float, count: int, mode: int, n: int, p: float) -> bool:
    """Whether v is at most the probability of ``count`` relative to that of the mode."""
    q, k = 1 - p, abs(count - mode)
    variance = n * p * q
    if k <= 20 or k >= variance / 2 - 1:
        ratio = 1.0
        for i in range(min(mode, count) + 1, max(mode, count) + 1):
            step = p / q * (n + 1) / i - p / q
            ratio = ratio * step if mode < count else ratio / step
        return v <= ratio
    margin = (k / variance) * ((k * (k / 3 + 0.625) + 0.1666666666666) / variance + 0.5)
    wrapped_square = (2**31 - k * k) % 2**32 - 2**31  # R squares k in 32 bits
    log_v, normal = math.log(v), wrapped_square / (2 * variance)
    if abs(log_v - normal) > margin:
        return log_v < normal
    x, f, z, w = count + 1.0, mode + 1.0, n + 1.0 - mode, n + 1.0 - count
    bound = (mode + 0.5) * math.log(f / x) + (n - mode + 0.5) * math.log(z / w)
    bound += (count - mode) * math.log(w * p / (x * q))
    return log_v <= bound + _stirling(f) + _stirling(z) + _stirling(x) + _stirling(w)


def _stirling(x: float) -> float:
    square = x * x
    return (13860 - (462 - (132 - (99 - 140 / square) / square) / square) / square) / x / 166320


def poisson(source: Any, mean: float, _: float) -> float:
    """Ahrens and Dieter (1982), algorithm PD."""
    if not 0 < mean < math.inf:
        return 0.0 if mean == 0 else math.nan
    if mean >= 10:
        return _large_poisson(source, mean)
    while True:
        u = uniform(source)
        mass = total = math.exp(-mean)
        for count in range(36):
            if u <= total:
                return float(count)
            mass *= mean / (count + 1)
            total += mass


def _large_poisson(source: Any, mean: float) -> float:
    s = math.sqrt(mean)
    g = mean + s * standard_normal(source)
    if g >= 0:
        count = g // 1
        if count >= (mean - 1.1484) // 1:
            return count
        u, gap = uniform(source), mean - count
        if 6 * mean * mean * u >= gap * gap * gap:
            return count
        px, py, fx, fy = _poisson_and_normal(mean, count)
        if fy - u * fy <= py * math.exp(px - fx):
            return count
    while True:
        e = standard_exponential(source)
        u = 2 * uniform(source) - 1
        t = 1.8 + math.copysign(e, u)
        if t > -0.6744:
            count = (mean + s * t) // 1
            px, py, fx, fy = _poisson_and_normal(mean, count)
            if 0.1069 / mean * abs(u) <= py * math.exp(px + e) - fy * math.exp(fx + e):
                return count


def _poisson_and_normal(mean: float, count: float) -> tuple[float, float, float, float]:
    """Procedure F: the Poisson probability py * exp(px), and the discrete normal fy * exp(fx)."""
    gap = mean - count
    if count < 10:
        px, py = -mean, math.pow(mean, count) / _FACTORIALS[int(count)]
    else:
        delta, v = 1 / 12 / count, gap / count
        px = (
            count * v * v * horner(_POISSON_A, v)
            if abs(v) <= 0.25
            else count * math.log(1 + v) - gap
        )
        px, py = px - (delta - 4.8 * delta * delta * delta), _NORMAL_PEAK / math.sqrt(count)
    b1 = 1 / 24 / mean
    b2 = 0.3 * b1 * b1
    c3 = b1 * b2 / 7
    c2, c1, c0 = b2 - 15 * c3, b1 - 6 * b2 + 45 * c3, 1 - b1 + 3 * b2 - 15 * c3
    x = (0.5 - gap) * (0.5 - gap) / mean
    return px, py, -0.5 * x, _NORMAL_PEAK / math.sqrt(mean) * (((c3 * x + c2) * x + c1) * x + c0)


def geometric(source: Any, prob: float, _: float) -> float:
    if not 0 < prob <= 1:
        return math.nan
    return poisson(source, standard_exponential(source) * ((1 - prob) / prob), 0.0)


def negative_binomial(source: Any, size: float, prob: float) -> float:
    if not (size > 0 and 0 < prob <= 1):
        return math.nan
    return _gamma_mixture(source, min(size, 8e307), (1 - prob) / prob)


def negative_binomial_by_mean(source: Any, size: float, mean: float) -> float:
    if not (size > 0 and 0 <= mean < math.inf):
        return math.nan
    return _gamma_mixture(source, min(size, 8e307), mean / min(size, 8e307))


def _gamma_mixture(source: Any, shape: float, scale: float) -> float:
    return poisson(source, gamma(source, shape, scale), 0.0)


def noncentral_chi_squared(source: Any, df: float, ncp: float) -> float:
    if not (0 <= df < math.inf and 0 <= ncp < math.inf):
        return math.nan
    return gamma(source, poisson(source, 0.5 * ncp, 0.0), 2.0) + gamma(source, df / 2, 2.0)
