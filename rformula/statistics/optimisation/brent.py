"""Roots and minima in one variable (Brent 1973, "Algorithms for minimization without derivatives").

SciPy's versions take slightly other steps, and so stop at other digits than R.
"""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

from rformula.values import RError, UnsupportedError

_EPSILON = sys.float_info.epsilon
DEFAULT_TOLERANCE = _EPSILON**0.25
_GOLDEN = (3 - math.sqrt(5)) / 2


class Root(NamedTuple):
    root: float
    steps: int
    precision: float
    converged: bool = True


def find_root(
    function: Callable[[float], float],
    low: float,
    high: float,
    tolerance: float = DEFAULT_TOLERANCE,
    max_steps: int = 1000,
    end_values: tuple[float, float] | None = None,
) -> Root:
    """A root between ends at which the function has opposite signs."""
    a, b = low, high  # the previous and the best point; c brackets the root with b
    fa, fb = end_values or (function(a), function(b))
    if fa == 0 or fb == 0:
        return Root(a if fa == 0 else b, 0, 0.0)
    c, fc = a, fa
    for steps in range(max_steps + 1):
        last_step = b - a
        if abs(fc) < abs(fb):
            a, b, c, fa, fb, fc = b, c, b, fb, fc, fb
        least = 2 * _EPSILON * abs(b) + tolerance / 2
        step = (c - b) / 2
        if abs(step) <= least or fb == 0:
            return Root(b, steps, abs(c - b))
        if abs(last_step) >= least and abs(fa) > abs(fb):
            if a == c:  # a secant
                p, q = (c - b) * (fb / fa), 1 - fb / fa
            else:  # an inverse quadratic
                q, r, s = fa / fc, fb / fc, fb / fa
                p, q = s * ((c - b) * q * (q - r) - (b - a) * (r - 1)), (q - 1) * (r - 1) * (s - 1)
            p, q = (p, -q) if p > 0 else (-p, q)
            if p < 0.75 * (c - b) * q - abs(least * q) / 2 and p < abs(last_step * q / 2):
                step = p / q
        a, fa = b, fb
        b += step if abs(step) >= least else least if step > 0 else -least
        fb = function(b)
        if (fb > 0 and fc > 0) or (fb < 0 and fc < 0):
            c, fc = a, fa
    return Root(b, max_steps, abs(c - b), converged=False)


def find_minimum(
    function: Callable[[float], float],
    low: float,
    high: float,
    tolerance: float = DEFAULT_TOLERANCE,
    *,
    relative: float = _EPSILON**0.5,
) -> float:
    """Golden sections, and parabolas through the best three points x, w and v."""
    x = w = v = low + _GOLDEN * (high - low)
    fx = fw = fv = function(x)
    step = earlier_step = 0.0
    while True:
        middle = (low + high) / 2
        least = relative * abs(x) + tolerance / 3
        if not abs(x - middle) > 2 * least - (high - low) / 2:
            return x
        p = q = r = 0.0
        if abs(earlier_step) > least:
            r, q = (x - w) * (fx - fv), (x - v) * (fx - fw)
            p, q = (x - v) * q - (x - w) * r, 2 * (q - r)
            p, q = (-p, q) if q > 0 else (p, -q)
            r, earlier_step = earlier_step, step
        if abs(p) < abs(q * r / 2) and q * (low - x) < p < q * (high - x):
            step = p / q
            if min(x + step - low, high - (x + step)) < 2 * least:
                step = least if x < middle else -least
        else:
            earlier_step = (high if x < middle else low) - x
            step = _GOLDEN * earlier_step
        u = x + (step if abs(step) >= least else least if step > 0 else -least)
        fu = function(u)
        if fu <= fx:
            low, high = (low, x) if u < x else (x, high)
            v, w, x, fv, fw, fx = w, x, u, fw, fx, fu
            continue
        low, high = (u, high) if u < x else (low, u)
        if fu <= fw or w == x:
            v, w, fv, fw = w, u, fw, fu
        elif fu <= fv or v in (x, w):
            v, fv = u, fu


def widen(
    function: Callable[[float], float], ends: list[float], values: list[float], how: str, most: int
) -> int:
    """Move the ends outwards, in place and in doubling steps, until the sign changes."""
    count, rising = 0, 1 if how == "upX" else -1

    def is_short(side: int) -> bool:
        if how == "yes":
            return values[0] * values[1] > 0
        return rising * values[side] * steps[side] < 0

    for sides in [(0, 1)] if how == "yes" else [(0,), (1,)]:
        steps = [-0.01 * max(1e-4, abs(ends[0])), 0.01 * max(1e-4, abs(ends[1]))]
        while is_short(sides[0]):
            if (count := count + 1) > most:
                raise RError(f"no sign change found in {most} iterations")
            for side in sides:
                ends[side] += steps[side]
                values[side] = function(ends[side])
                if math.isnan(values[side]):
                    raise UnsupportedError(
                        "rformula cannot extend the interval to where the function is undefined"
                    )
                steps[side] *= 2
    return count
