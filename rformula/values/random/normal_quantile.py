"""The standard normal quantile by Wichura (1988), Algorithm AS 241, as R's normal draws use it.

SciPy's ``ndtri`` is another approximation, and differs in the last bit.
"""

import math
from typing import Any

import numpy as np

from rformula.values.base import Array

# Each pair is a numerator and a denominator, from the highest power down.
# fmt: off
_CENTRAL = (
    (2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
     13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608),
    (5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
     5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1.0),
)
_TAIL = (
    (7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177,
     1.27045825245236838258, 3.64784832476320460504, 5.7694972214606914055,
     4.6303378461565452959, 1.42343711074968357734),
    (1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966,
     0.14810397642748007459, 0.68976733498510000455, 1.6763848301838038494,
     2.05319162663775882187, 1.0),
)
_FAR_TAIL = (
    (2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386,
     0.026532189526576123093, 0.29656057182850489123, 1.7848265399172913358,
     5.4637849111641143699, 6.6579046435011037772),
    (2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5,
     7.868691311456132591e-4, 0.0148753612908506148525, 0.13692988092273580531,
     0.59983224206548808, 1.0),
)
# fmt: on


def horner(coefficients: tuple[float, ...], x: Any) -> Any:
    """A polynomial of a number or an array; the coefficients start at the highest power."""
    total = coefficients[0] * x
    for coefficient in coefficients[1:-1]:
        total += coefficient
        total *= x
    return total + coefficients[-1]


def central_quantile(offset: Any) -> Any:
    r = 0.180625 - offset * offset
    return offset * horner(_CENTRAL[0], r) / horner(_CENTRAL[1], r)


def tail_ratio(table: tuple[tuple[float, ...], ...], r: Any) -> Any:
    return horner(table[0], r) / horner(table[1], r)


def normal_quantile(p: float) -> float:
    offset = p - 0.5
    if abs(offset) <= 0.425:
        return float(central_quantile(offset))
    r = math.sqrt(-math.log(min(p, 1 - p)))
    size = tail_ratio(_TAIL, r - 1.6) if r <= 5 else tail_ratio(_FAR_TAIL, r - 5)
    return math.copysign(size, offset)


def normal_quantiles(p: Array) -> Array:
    offset = p - 0.5
    result: Array = central_quantile(offset)
    tails = np.flatnonzero(np.abs(offset) > 0.425)
    smaller = np.minimum(p[tails], 1 - p[tails])
    # NumPy's own log may differ from the C library's in the last bit.
    r = np.sqrt(-np.fromiter(map(math.log, smaller.tolist()), np.float64, len(tails)))
    size = tail_ratio(_TAIL, r - 1.6)
    if (far := r > 5).any():
        size[far] = tail_ratio(_FAR_TAIL, r[far] - 5)
    result[tails] = np.copysign(size, offset[tails])
    return result
