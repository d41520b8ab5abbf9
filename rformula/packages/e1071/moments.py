"""Skewness and kurtosis."""

from rformula.runtime.binding import CallSite, r_function
from rformula.statistics.moments import excess_kurtosis, skewness
from rformula.values import NA_REAL, Double, RError


@r_function("skewness", "kurtosis")
def shape(site: CallSite, x: Double, na_rm: bool = False, type: int = 3) -> float:
    """In one of the three forms of Joanes and Gill. Both are 0 for a normal distribution."""
    if type not in (1, 2, 3):
        raise RError("Invalid 'type' argument.")
    measure, order = (skewness, 3) if site.name == "skewness" else (excess_kurtosis, 4)
    values = x.data[~x.is_na()]
    if len(values) < len(x) and not na_rm:
        return NA_REAL
    if type == 2 and len(values) < order:
        raise RError(f"Need at least {order} complete observations.")
    return measure(values, type)
