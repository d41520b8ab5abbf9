"""Skewness and kurtosis, in the three forms of Joanes and Gill (1998)."""

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import NA_REAL, Double, RError
from rformula.values.summation import mean, total


def _standard_moment(x: Double, order: int, na_rm: bool, type: int) -> tuple[float, int]:
    """The moment, and the number of values."""
    if type not in (1, 2, 3):
        raise RError("Invalid 'type' argument.")
    values = x.data[~x.is_na()]
    if len(values) < len(x) and not na_rm:
        return NA_REAL, max(len(x), order)
    if type == 2 and len(values) < order:
        raise RError(f"Need at least {order} complete observations.")
    centred, count = values - mean(values), len(values)
    moment = count ** (order / 2 - 1) * total(centred**order) / total(centred**2) ** (order / 2)
    return moment, max(count, 1)


@r_function("skewness")
def skewness(x: Double, na_rm: bool = False, type: int = 3) -> float:
    g, n = _standard_moment(x, 3, na_rm, type)
    if type == 2:
        return float(g * np.sqrt(n * (n - 1)) / (n - 2))
    return float(g if type == 1 else g * (1 - 1 / n) ** 1.5)


@r_function("kurtosis")
def kurtosis(x: Double, na_rm: bool = False, type: int = 3) -> float:
    """Excess kurtosis, which is 0 for a normal distribution."""
    g, n = _standard_moment(x, 4, na_rm, type)
    if type == 2:
        return float(((n + 1) * (g - 3) + 6) * (n - 1) / ((n - 2) * (n - 3)))
    return float(g - 3 if type == 1 else g * (1 - 1 / n) ** 2 - 3)
