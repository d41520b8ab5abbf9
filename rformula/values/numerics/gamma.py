"""The gamma function and its kin on float arrays."""

import math

import numpy as np

from rformula.values.base import Array
from rformula.values.context import warn

_LARGEST_ARGUMENT = 171.61447887182297
_FACTORIALS = np.cumprod([1.0, *range(1, 50)])  # R multiplies these out, and so rounds each step
_MOST_DERIVATIVES = 100
_MOST_MULTIPLIED = 1100  # beyond this k, a coefficient of a whole n overflows
_STIRLING_TERMS = (1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156)
_LOG_ROOT_TWO_PI = 0.9189385332046728


def _is_pole(x: Array) -> Array:
    found: Array = (x <= 0) & (x == np.floor(x))
    return found


def gamma(x: Array) -> Array:
    result = np.where(x > _LARGEST_ARGUMENT, math.inf, math.nan)
    is_listed = (x >= 1) & (x <= len(_FACTORIALS)) & (x == np.floor(x))
    result[is_listed] = _FACTORIALS[x[is_listed].astype(int) - 1]
    is_tiny = (np.abs(x) < 1e-300) & (x != 0)
    result[is_tiny] = 1 / x[is_tiny]
    if (overflows := is_tiny & (np.abs(x) < np.finfo(float).tiny)).any():
        warn("value out of range in 'gammafn'")
        result[overflows] *= math.inf
    others = (x <= _LARGEST_ARGUMENT) & ~(is_listed | is_tiny | _is_pole(x))
    result[others] = [_stirling(y) if y > 10 else math.gamma(y) for y in x[others].tolist()]
    return result


def _stirling(x: float) -> float:
    """Stirling's series in logarithms, whose rounding shows in R's large factorials."""
    correction = sum(term / x ** (2 * place + 1) for place, term in enumerate(_STIRLING_TERMS))
    return math.exp((x - 0.5) * math.log(x) - x + _LOG_ROOT_TWO_PI + correction)


def log_gamma(x: Array) -> Array:
    """The logarithm of the absolute value."""
    from scipy.special import gammaln

    # SciPy goes through 1 / x, which overflows for the tiniest numbers.
    values = np.where(np.abs(x) < 1e-300, -np.log(np.abs(x)), gammaln(x))
    return np.where(_is_pole(x), math.inf, values)


def log_beta(a: Array, b: Array) -> Array:
    from scipy.special import betaln

    return np.where((a < 0) | (b < 0), math.nan, betaln(a, b))


def beta(a: Array, b: Array) -> Array:
    from scipy.special import beta as scipy_beta

    return np.where((a < 0) | (b < 0), math.nan, scipy_beta(a, b))


def polygamma(x: Array, order: Array) -> Array:
    """The derivatives of the logarithm of gamma; order 0 is digamma."""
    from scipy.special import polygamma as scipy_polygamma

    order = np.rint(order)
    at_poles = np.where(order % 2 == 1, math.inf, math.nan)
    values = scipy_polygamma(order, x)
    is_out_of_reach = (order > _MOST_DERIVATIVES) | (np.isinf(values) & np.isfinite(x))
    return np.where(_is_pole(x), at_poles, np.where(is_out_of_reach, math.nan, values))


def choose(n: Array, k: Array) -> Array:
    """Binomial coefficients for any n and whole k."""
    n, k = np.broadcast_arrays(n, k)
    is_whole = np.abs(n - np.rint(n)) <= 1e-7 * np.maximum(1, np.abs(n))
    k = np.where(is_whole & (n >= 0), np.minimum(k, np.rint(n) - k), k)
    result = np.where(k < 0, 0.0, 1.0)
    for step in range(1, int(k[k < _MOST_MULTIPLIED].max(initial=0)) + 1):
        result *= np.where(step <= k, (n - step + 1) / step, 1)
    if (many := k >= _MOST_MULTIPLIED).any():
        from scipy.special import binom

        n, k = n[many], k[many]
        result[many] = np.where(n < 0, (-1) ** k * binom(k - n - 1, k), binom(n, k))
    return np.where(
        np.isnan(is_whole + result), result, np.where(is_whole, np.rint(result), result)
    )


def log_choose(n: Array, k: Array) -> Array:
    """The logarithm of the absolute value of `choose`."""
    from scipy.special import betaln

    n = np.where(n < 0, k - n - 1, n)
    is_zero = (k < 0) | ((n == np.rint(n)) & (n < k))
    result = np.where((k == 0) | (k == n), 0, -np.log(n + 1) - betaln(n - k + 1, k + 1))
    return np.where(is_zero, -math.inf, result)
