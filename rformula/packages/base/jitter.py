"""Adding a little noise to numbers, to pull ties apart in a plot."""

import math

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import Array, Context, Double
from rformula.values.rounding import round_decimals


def _smallest_gap(data: Array, span: float) -> float:
    """The least distance between values that differ by more than a thousandth of the span."""
    distinct = np.unique(round_decimals(data, np.array([3.0 - math.floor(math.log10(span))])))
    return float(np.diff(distinct).min() if len(distinct) > 1 else abs(distinct[0] or span) / 10)


@r_function("jitter")
def jitter(ctx: Context, x: Double, factor: float = 1, amount: float | None = None) -> Double:
    """Add uniform noise of at most ``amount``, by default a fifth of the smallest gap."""
    finite = x.data[np.isfinite(x.data)]
    if not len(finite):
        return x
    span = np.ptp(finite) or abs(finite[0]) or 1.0
    if amount is None:
        amount = factor / 5 * _smallest_gap(finite, span)
    amount = amount or factor * (span / 50)
    if not amount:
        return x
    return Double(x.data + (-amount + 2 * amount * ctx.random.uniforms(len(x))), x.attributes)
