"""Log densities and far tails that several distributions are built on.

Differences of log-gamma values lose digits for large counts, so the densities use the
saddle-point form of Loader (2000), "Fast and accurate computation of binomial probabilities".
"""

from typing import Any

import numpy as np
import scipy

from rformula.values import Array

LOG_TWO_PI = 1.8378770664093456
_FRACTION_TERMS = 60


def _stirling_error(n: Any) -> Array:
    """log(n!) less Stirling's formula."""
    square = n * n
    series = (
        1 / 12 - (1 / 360 - (1 / 1260 - (1 / 1680 - 1 / 1188 / square) / square) / square) / square
    ) / n
    direct = scipy.special.gammaln(n + 1) - (n + 0.5) * np.log(n) + n - LOG_TWO_PI / 2
    return np.asarray(np.where(n > 15, series, direct))


def _deviance_part(x: Any, mean: Any) -> Array:
    """x log(x / mean) + mean - x, without cancellation where the two are close."""
    ratio, direct = (x - mean) / (x + mean), x * np.log(x / mean) + mean - x
    if not np.count_nonzero(is_close := np.abs(ratio) < 0.1):
        return np.asarray(direct)
    square, series = ratio * ratio, 0.0
    for power in range(17, 1, -2):
        series = (series + 1 / power) * square
    return np.asarray(np.where(is_close, (x - mean) * ratio + 2 * x * ratio * series, direct))


def log_poisson(x: Any, mean: Any) -> Array:
    """For any real x >= 0."""
    inside = -_stirling_error(x) - _deviance_part(x, mean) - (LOG_TWO_PI + np.log(x)) / 2
    return np.where(x == 0, -mean, np.where(np.isinf(mean), -np.inf, inside))


def log_binomial(x: Any, n: Any, p: Any, q: Any) -> Array:
    """For any real x from 0 to n; q is 1 - p."""
    errors = _stirling_error(n) - _stirling_error(x) - _stirling_error(n - x)
    inside = errors - _deviance_part(x, n * p) - _deviance_part(n - x, n * q)
    inside -= (LOG_TWO_PI + np.log(x) + np.log1p(-x / n)) / 2
    none = n * np.where(p < 0.5, np.log1p(-p), np.log(q))
    every = n * np.where(q < 0.5, np.log1p(-q), np.log(p))
    return np.where(n == 0, 0.0, np.where(x == 0, none, np.where(x == n, every, inside)))


def log_gamma_density(x: Any, shape: Any, scale: Any) -> Array:
    at_zero = np.where(shape < 1, np.inf, np.where(shape == 1, -np.log(scale), -np.inf))
    return np.where(x == 0, at_zero, log_poisson(shape, x / scale) + np.log(shape / x))


def log_beta_density(x: Any, a: Any, b: Any) -> Array:
    special = scipy.special
    direct = special.xlogy(a - 1, x) + special.xlog1py(b - 1, -x) - special.betaln(a, b)
    saddle = np.log(a + b - 1) + log_binomial(a - 1, a + b - 2, x, 1 - x)
    return np.asarray(np.where((a <= 2) | (b <= 2), direct, saddle))


def gamma_tail(x: Any, upper: bool, shape: Any) -> Array:
    return np.asarray((scipy.special.gammaincc if upper else scipy.special.gammainc)(shape, x))


def beta_tail(x: Any, rest: Any, upper: bool, a: Any, b: Any) -> Array:
    """``rest`` is 1 - x, which the caller may know more exactly."""
    lower_tail, upper_tail = scipy.special.betainc, scipy.special.betaincc
    direct, mirrored = (upper_tail, lower_tail) if upper else (lower_tail, upper_tail)
    x, rest, a, b = np.broadcast_arrays(x, rest, a, b)
    result, small = np.empty(x.shape), x <= 0.5
    result[small] = direct(a[small], b[small], x[small])
    result[~small] = mirrored(b[~small], a[~small], rest[~small])
    return result


def far_gamma_tail(x: Any, upper: bool, shape: Any) -> Array:
    """The log of a tail too small for a double, by continued fractions (DLMF 8.9)."""
    front = log_poisson(shape, x)
    fraction = 0.0
    for k in range(_FRACTION_TERMS, 0, -1):
        if upper:
            fraction = k * (shape - k) / (x + 2 * k + 1 - shape + fraction)
        else:
            fraction = (k // 2 if k % 2 == 0 else -(shape + k // 2)) * x / (shape + k + fraction)
    return np.asarray(front + np.log(shape / ((x + 1 - shape if upper else shape) + fraction)))


def far_beta_tail(x: Any, rest: Any, upper: bool, a: Any, b: Any) -> Array:
    """As `far_gamma_tail` (DLMF 8.17.22)."""
    if upper:
        x, rest, a, b = rest, x, b, a
    fraction = 0.0
    for k in range(_FRACTION_TERMS, 0, -1):
        m = k // 2
        top = m * (b - m) if k % 2 == 0 else -(a + m) * (a + b + m)
        fraction = top * x / ((a + k - 1) * (a + k)) / (1 + fraction)
    front = a * np.log(x) + b * np.log(rest) - np.log(a) - scipy.special.betaln(a, b)
    return np.asarray(front - np.log1p(fraction))
