"""Sums where NumPy's long double is only a double, as on Windows and on Apple's processors.

R's long double sum is nearly always the exact sum, rounded once. That can be had from doubles
alone, by holding each number as a pair whose second part is the rounding error of the first
(Dekker, 1971), and cutting the terms where their leading parts add up exactly (Rump, Ogita and
Oishi, 2008). It matters, since a seeded forest or SVM amplifies the last bit of a mean.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from rformula.values.base import Array

_SPLITTER = 2.0**27 + 1


def _difference(a: Any, b: Any) -> tuple[Any, Any]:
    rounded = a - b
    part = rounded - a
    return rounded, (a - (rounded - part)) - (b + part)


def _halves(number: Any) -> tuple[Any, Any]:
    spread = number * _SPLITTER
    high = spread - (spread - number)
    return high, number - high


def _product(a: Any, b: Any) -> tuple[Any, Any]:
    (a_high, a_low), (b_high, b_low), rounded = _halves(a), _halves(b), a * b
    return rounded, a_high * b_high - rounded + a_high * b_low + a_low * b_high + a_low * b_low


@np.errstate(all="ignore")
def paired_quotient(
    data: Array,
    add_up: Callable[[Array], Any],
    spread: Callable[[Any], Any],
    over: Any,
    around: Any = None,
) -> Any:
    """Sums of the data, or of their squared distances from ``around``, divided by ``over``.

    ``add_up`` gives a plain sum for each lane or group, and ``spread`` hands each number the value
    of its own.
    """
    terms, errors = data.astype(np.float64, copy=False), 0.0
    if around is not None:
        distances, slips = _difference(terms, spread(around))
        terms, errors = _product(distances, distances)
        errors += 2 * distances * slips
    cut = spread(np.ldexp(2.0, np.frexp(add_up(np.abs(terms)))[1]))
    leading = (terms + cut) - cut
    exact, rest = add_up(leading), add_up(terms - leading + errors)
    rough = (exact + rest) / over
    back, slip = _product(rough, np.asarray(over, np.float64))
    result = rough + ((exact - back) - slip + rest) / over
    is_finite = np.isfinite(result)
    return result if is_finite.all() else np.where(is_finite, result, add_up(terms) / over)[()]
