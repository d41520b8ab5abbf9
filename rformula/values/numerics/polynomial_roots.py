"""The zeros of a complex polynomial by Jenkins and Traub (1972), CACM Algorithm 419.

The eigenvalues of the companion matrix would be the same numbers, but scripts print them in the
order in which this method finds them, which is only roughly from the smallest up.

A second polynomial H is iterated until it is nearly P without its smallest zero: first with no
shift, then with a fixed one, and then with a shift that moves to the zero. Coefficients run from
the highest power down.
"""

import math
import sys

from rformula.values.errors import RError

Polynomial = list[complex]

_EPSILON = sys.float_info.epsilon
_PRODUCT_ERROR = 2 * math.sqrt(2) * _EPSILON
_TURN = complex(math.cos(math.radians(94)), math.sin(math.radians(94)))
_MOST_DEGREE = 1000


def polynomial_roots(p: Polynomial) -> list[complex]:
    if len(p) > _MOST_DEGREE + 1:
        raise RError(f"polynomial degree too high ({_MOST_DEGREE} max)")
    roots, direction = list[complex](), complex(math.sqrt(0.5), -math.sqrt(0.5))
    while len(p) > 1 and p[-1] == 0:
        roots, p = [*roots, 0j], p[:-1]
    try:
        while len(p) > 2:
            root, direction = _next_root(p, direction)
            roots, p = [*roots, root], _divided(p, root)[0]
    except (OverflowError, ZeroDivisionError):
        raise RError("root finding failed") from None
    return [*roots, -p[1] / p[0]] if len(p) == 2 else roots


def _divided(p: Polynomial, point: complex) -> tuple[Polynomial, complex]:
    """The quotient by (z - point), and the value at the point."""
    sums = [p[0]]
    for coefficient in p[1:]:
        sums.append(sums[-1] * point + coefficient)
    return sums[:-1], sums[-1]


def _lower_bound(p: Polynomial) -> float:
    """Cauchy's bound on the size of the zeros, to two digits."""
    sizes: Polynomial = [*map(abs, p[:-1]), -abs(p[-1])]
    x = math.exp((math.log(abs(p[-1])) - math.log(abs(p[0]))) / (len(p) - 1))
    x = min(x, abs(p[-1]) / abs(p[-2])) if p[-2] else x
    while _divided(sizes, x * 0.1)[1].real > 0:
        x *= 0.1
    step = x
    while abs(step / x) > 0.005:
        quotient, value = _divided(sizes, x)
        step = value.real / _divided(quotient, x)[1].real
        x -= step
    return x


def _correction(p: Polynomial, h: Polynomial, shift: complex) -> complex | None:
    """-P / H at the shift, or None if H vanishes there."""
    value = _divided(h, shift)[1]
    return None if abs(value) <= 10 * _EPSILON * abs(h[-1]) else -_divided(p, shift)[1] / value


def _advanced(p: Polynomial, h: Polynomial, shift: complex) -> Polynomial:
    t, lower = _correction(p, h, shift), _divided(h, shift)[0]
    if t is None:
        return [0j, *lower]
    head, *rest = _divided(p, shift)[0]
    return [head, *(t * a + b for a, b in zip(lower, rest, strict=True))]


def _next_root(p: Polynomial, direction: complex) -> tuple[complex, complex]:
    """A zero, and the direction of the shift that led to it."""
    degree, radius = len(p) - 1, _lower_bound(p)
    h = [(degree - place) * p[place] / degree for place in range(degree)]
    for _ in range(2):
        for _ in range(5):
            h = _advanced(p, h, 0j)
        for attempt in range(1, 10):
            direction *= _TURN
            if (root := _from_fixed_shift(p, h, radius * direction, 10 * attempt)) is not None:
                return root, direction
    raise RError("root finding failed")


def _from_fixed_shift(p: Polynomial, h: Polynomial, shift: complex, steps: int) -> complex | None:
    t, passes, is_testing = _correction(p, h, shift), 0, True
    for step in range(1, steps + 1):
        h = _advanced(p, h, shift)
        previous, t = t or 0j, _correction(p, h, shift)
        if t is not None and is_testing and step < steps:
            passes = passes + 1 if abs(t - previous) < 0.5 * abs(shift + t) else 0
            if passes == 2:
                if (root := _from_moving_shift(p, h, shift + t)) is not None:
                    return root
                is_testing = False
    return _from_moving_shift(p, h, shift + (t or 0j))


def _from_moving_shift(p: Polynomial, h: Polynomial, shift: complex) -> complex | None:
    last_size, last_step, was_nudged = math.inf, math.inf, False
    for _ in range(10):
        quotient, value = _divided(p, shift)
        if abs(value) <= 20 * _rounding_error([*quotient, value], abs(shift)):
            return shift
        if not was_nudged and abs(value) >= last_size and last_step < 0.05:
            # Stalled, probably by a cluster of zeros: a few fixed steps make one stand out.
            nudge = math.sqrt(max(_EPSILON, last_step))
            shift, last_size, was_nudged = shift * complex(1 + nudge, nudge), math.inf, True
            for _ in range(5):
                h = _advanced(p, h, shift)
        elif abs(value) * 0.1 > last_size:
            return None
        else:
            last_size = abs(value)
        h = _advanced(p, h, shift)
        if (t := _correction(p, h, shift)) is not None:
            last_step, shift = abs(t) / abs(shift), shift + t
    return None


def _rounding_error(sums: Polynomial, size: float) -> float:
    """A bound on the error of Horner's rule, from its partial sums."""
    bound = abs(sums[0]) * _PRODUCT_ERROR / (_EPSILON + _PRODUCT_ERROR)
    for partial in sums:
        bound = bound * size + abs(partial)
    return bound * (_EPSILON + _PRODUCT_ERROR) - abs(sums[-1]) * _PRODUCT_ERROR
