"""The gamma function and its kin, of single numbers that are not NaN.

Libraries differ in the last digits, and those show: ``choose(60, 30)`` is wrong from its 15th digit
in R. So these follow the methods that R's help names. Fullerton (1977) takes gamma from a Chebyshev
series on [1, 2] and from Stirling's formula beyond 10. Amos (1983, TOMS 610) takes its derivatives
from an asymptotic series, some steps further up.

Python runs these for a few numbers, and numba compiles them for many: see `gamma_arrays`.
"""

import math

# fmt: off
_GAMMA_SERIES = (  # of gamma(1 + y) - 15/16, in 2y - 1
    0.00857119559098933, 0.004415381324841007, 0.05685043681599363, -0.00421983539641856,
    0.0013268081812124603, -0.00018930245297988805, 3.606925327441245e-05, -6.056761904460864e-06,
    1.0558295463022833e-06, -1.811967365542384e-07, 3.117724964715322e-08, -5.354219639019687e-09,
    9.193275519859589e-10, -1.5779412802883398e-10, 2.7079806229349544e-11, -4.64681865382573e-12,
    7.97335019200742e-13, -1.368078209830916e-13, 2.3473194865638007e-14, -4.027432614949067e-15,
    6.910051747372101e-16, -1.185584500221993e-16,
)
_CORRECTION_SERIES = (  # of x times the error in Stirling's formula, in 2 (10 / x)^2 - 1
    0.16663894804518634, -1.384948176067564e-05, 9.81082564692473e-09, -1.809129475572494e-11,
    6.221098041892606e-14,
)
_BERNOULLI = (  # from the second number on, in steps of two
    1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510, 43867 / 798,
    -174611 / 330, 854513 / 138, -236364091 / 2730,
)
# fmt: on
_LARGEST_ARGUMENT = 171.61447887182297
_MULTIPLIED_OUT = 50
_STIRLING_FROM = 10
_FEW_FACTORS = 30
_TINY = 1e-306
_HALF_EPSILON = 2.0**-53
_MOST_DERIVATIVES = 100
_LOG_LARGEST = 709.782712893384
_LOG_ROOT_TWO_PI = 0.9189385332046728
_LOG_ROOT_HALF_PI = 0.22579135264472744


def _exp(x: float) -> float:
    return math.inf if x > _LOG_LARGEST else math.exp(x)


def _chebyshev(series: tuple[float, ...], x: float) -> float:
    """Clenshaw's recurrence."""
    latest = previous = older = 0.0
    for coefficient in series[::-1]:
        older, previous = previous, latest
        latest = 2 * x * previous - older + coefficient
    return (latest - older) * 0.5


def _correction(x: float) -> float:
    """What Stirling's formula lacks of the logarithm of gamma, from 10 on."""
    ratio = 10 / x
    return _chebyshev(_CORRECTION_SERIES, ratio * ratio * 2 - 1) / x


def _stirling_gamma(x: float) -> float:
    if x > _LARGEST_ARGUMENT:
        return math.inf
    return _exp((x - 0.5) * math.log(x) - x + _LOG_ROOT_TWO_PI + _correction(x))


def _is_pole(x: float) -> bool:
    return x <= 0 and (x < -(2.0**52) or x % 1 == 0)


def _sin_pi(x: float) -> float:
    turns = x % 2
    return math.sin(math.pi * (turns - 2 if turns > 1 else turns))


def gamma(x: float) -> float:
    if _is_pole(x):
        return math.nan
    if x < -_STIRLING_FROM:
        return -math.pi / (-x * _sin_pi(-x) * _stirling_gamma(-x))
    if x > _MULTIPLIED_OUT or (x > _STIRLING_FROM and x % 1):
        return _stirling_gamma(x)
    whole = math.floor(x)
    fraction = x - whole
    value = _chebyshev(_GAMMA_SERIES, fraction * 2 - 1) + 0.9375 if fraction else 1.0
    for step in range(1, whole):
        value *= fraction + step
    for step in range(1 - whole):
        value /= x + step
    return value


def log_gamma(x: float) -> float:
    """The logarithm of the absolute value."""
    if _is_pole(x):
        return math.inf
    if abs(x) <= _STIRLING_FROM:
        return -math.log(abs(x)) if abs(x) < _TINY else math.log(abs(gamma(x)))
    if x > 1e17:
        return x * (math.log(x) - 1)
    if x > 0:
        return _LOG_ROOT_TWO_PI + (x - 0.5) * math.log(x) - x + _correction(x)
    sine = abs(_sin_pi(-x))
    return _LOG_ROOT_HALF_PI + (x - 0.5) * math.log(-x) - x - math.log(sine) - _correction(-x)


def log_beta(a: float, b: float) -> float:
    """The large terms of Stirling's formulas are cancelled beforehand."""
    p, q = min(a, b), max(a, b)
    if p <= 0:
        return math.inf if p == 0 else math.nan
    if math.isinf(p + q):
        return -math.inf
    share = p / (p + q)
    if p >= _STIRLING_FROM:
        rest = _correction(p) + _correction(q) - _correction(p + q)
        start = math.log(q) * -0.5 + _LOG_ROOT_TWO_PI + rest
        return start + (p - 0.5) * math.log(share) + q * math.log1p(-share)
    if q >= _STIRLING_FROM:
        start = log_gamma(p) + (_correction(q) - _correction(p + q)) + p - p * math.log(p + q)
        return start + (q - 0.5) * math.log1p(-share)
    if p < _TINY:
        return log_gamma(p) + (log_gamma(q) - log_gamma(p + q))
    return math.log(gamma(p) * (gamma(q) / gamma(p + q)))


def beta(a: float, b: float) -> float:
    if min(a, b) > 0 and a + b < _LARGEST_ARGUMENT:
        return 1 / gamma(a + b) * gamma(a) * gamma(b)
    return _exp(log_beta(a, b))


def _power_sum(x: float, n: int) -> float:
    """The sum of (x + k)^-(n + 1) over k from 0 on; for n = 0, minus digamma."""
    if (n + 1) * math.log(x) < -_LOG_LARGEST:
        return math.nan
    if x * math.log(x) > 0.5 / _HALF_EPSILON:
        return math.exp(-n * math.log(x)) / n if n else -math.log(x)
    if x < _HALF_EPSILON:
        return math.pow(x, -n - 1.0)
    # The series is used from here on; 15.9546 is the number of digits that a double holds.
    steps = max(int(8.68 + 0.4237 * n) + 1 - math.floor(x), 0)
    if n:  # near zero, a few terms of the sum itself are enough
        small = math.exp(min((-2.302 * 15.9546 - min(math.log(x), 0)) / n, 0))
        terms = x * (1 - small) / small
        if terms < 15 and steps > 7:
            total = math.exp(-(n + 1) * math.log(x))
            for step in range(1, int(terms) + 2):
                total += math.pow(x + step, -n - 1.0)
            return total
    far = x + steps
    inverse_square = 1 / (far * far)
    factor = (n + 1) * (0.5 * inverse_square)
    total, k = factor * _BERNOULLI[0], 2
    for number in _BERNOULLI[1:]:
        factor = factor * ((k + n + 1) / (k + 1)) * ((k + n) / (k + 2)) * inverse_square
        if abs(factor * number) < _HALF_EPSILON * 0.5 / far:
            break
        total, k = total + factor * number, k + 2
    total = (total + (0.5 / far + (1 / n if n else 0))) * math.exp(-n * math.log(far))
    for step in range(steps - 1, -1, -1):
        total += math.pow(x + step, -n - 1.0) if n else 1 / (x + step)
    return total if n else total - math.log(far)


def _cotangent_derivative(x: float, n: int) -> float:
    if n == 0:
        return math.cos(x) / math.sin(x)
    if n == 1:
        square = math.sin(x) * math.sin(x)
        return -1 / square if square else -math.inf
    # Each derivative is a polynomial in c = cot x, and c' = -(1 + c^2).
    terms = [0.0, 1.0] + [0.0] * (n + 1)
    for _ in range(n):
        slopes = [0.0, 0.0] + [power * term for power, term in enumerate(terms)][1:] + [0.0]
        terms = [-slopes[power] - slopes[power + 2] for power in range(len(terms))]
    total = 0.0
    for term in terms[::-1]:
        total = total * (math.cos(x) / math.sin(x)) + term
    return total


def polygamma(x: float, order: float) -> float:
    """The derivatives of the logarithm of gamma; order 0 is digamma."""
    if not -0.5 <= order <= _MOST_DERIVATIVES:
        return math.nan
    n = round(order)
    if _is_pole(x):
        return math.inf if n % 2 else math.nan
    value = _power_sum(x if x > 0 else 1 - x, n)
    if x < 0:  # by the reflection formula
        scale = 1.0
        for k in range(n + 1):
            scale *= math.pi / max(k, 1)
        mirrored = scale * _cotangent_derivative(math.pi * x, n)
        value = (value + mirrored) if n % 2 == 0 else -(value + mirrored)
    value = -value
    for k in range(1, n + 1):
        value *= -k
    return value


def _nearest_whole(n: float) -> float:
    """NaN if there is none within rounding error."""
    whole = n if abs(n) > 2.0**52 else float(round(n))
    return whole if abs(n - whole) <= 1e-7 * max(1, abs(n)) else math.nan


def log_choose(n: float, k: float) -> float:
    """The logarithm of the absolute value of `choose`."""
    if k < 0 or math.isinf(k):
        return -math.inf
    n = k - n - 1 if n < 0 else n
    whole = _nearest_whole(n)
    fewest = whole - k if whole - k < k else k
    if fewest < 2:
        return -math.inf if fewest < 0 else math.log(n) if fewest else 0.0
    if n < k - 1:
        return log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1)
    return -math.log(n + 1) - log_beta(n - k + 1, k + 1)


def choose(n: float, k: float) -> float:
    """Binomial coefficients for any n and whole k."""
    whole = _nearest_whole(n)
    fewest = whole - k if n >= 0 and whole - k < k else k
    if fewest < 0:
        return 0.0
    if fewest < _FEW_FACTORS:
        value = 1.0
        for step in range(1, int(fewest) + 1):
            value *= (n - step + 1) / step
    else:
        negative_factors = max(k - max(n // 1 + 1, 0), 0)
        value = _exp(log_choose(n, k)) * (-1 if negative_factors % 2 else 1)
    return float(round(value)) if whole == whole and abs(value) < 2.0**52 else value
