"""Moments, skewness and kurtosis."""

import numpy as np

from rformula.runtime.binding import CallSite, r_function
from rformula.statistics.moments import excess_kurtosis, skewness
from rformula.values import Double, Logical, RError
from rformula.values.numerics.summation import mean, total


@r_function("skewness", "kurtosis")
def shape(site: CallSite, x: Double, na_rm: bool = False, type: int = 3) -> float | Logical:
    """In one of the three forms of Joanes and Gill. Both are 0 for a normal distribution."""
    if type not in (1, 2, 3):
        raise RError("Invalid 'type' argument.")
    measure, order = (skewness, 3) if site.name == "skewness" else (excess_kurtosis, 4)
    values = x.data[~x.is_na()]
    if len(values) < len(x) and not na_rm:
        return Logical.missing()
    if type == 2 and len(values) < order:
        raise RError(f"Need at least {order} complete observations.")
    return measure(values, type)


@r_function("moment")
def moment(
    x: Double, order: float = 1, center: bool = False, absolute: bool = False, na_rm: bool = False
) -> float:
    values = x.data[~x.is_na()] if na_rm else x.data
    values = values - mean(values) if center else values
    return float(total((np.abs(values) if absolute else values) ** order) / np.float64(len(values)))
