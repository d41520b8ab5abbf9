"""The studentized range, by the quadrature of Copenhaver and Holland (1988).

SciPy's adaptive integral takes a thousand times as long. The quantile is a secant search that
stops at steps of 1e-4, so its start (Lund and Lund 1983, AS 190) shows in the printed digits.
"""

import math

import numpy as np
import scipy

from rformula.statistics.distributions.distribution import Distribution
from rformula.values import Array

_NORMAL_LIMIT = 8.0


def _nodes(count: int, pieces: int) -> tuple[Array, Array]:
    """Gauss-Legendre nodes and weights on each of the unit intervals from 0 to ``pieces``."""
    nodes, weights = np.polynomial.legendre.leggauss(count)
    return (np.arange(pieces)[:, None] + (nodes + 1) / 2).ravel(), np.tile(weights / 2, pieces)


_RANGE_NODES = {pieces: _nodes(12, pieces) for pieces in (2, 3)}
_SCALE_NODES = _nodes(16, 50)


def _range_probability(width: Array, means: float) -> Array:
    """P(the range of that many standard normals <= width), in Hartley's form."""
    ndtr, half = scipy.special.ndtr, width / 2
    result = (2 * ndtr(half) - 1) ** means
    for pieces, chosen in ((2, width > 3), (3, width <= 3)):
        nodes, weights = _RANGE_NODES[pieces]
        step = (_NORMAL_LIMIT - half[chosen]) / pieces
        x = half[chosen, None] + step[:, None] * nodes
        inside = np.exp(-x * x / 2) * (ndtr(x) - ndtr(x - width[chosen, None])) ** (means - 1)
        result[chosen] += 2 * means / math.sqrt(2 * math.pi) * step * (inside @ weights)
    return np.where(half >= _NORMAL_LIMIT, 1.0, np.minimum(result, 1) * (result > math.exp(-30)))


def _probability(q: float, means: float, df: float, ranges: float) -> float:
    if q <= 0 or math.isinf(q):
        return float(q > 0)
    if df > 25000:
        return float(_range_probability(np.array([q]), means)[0] ** ranges)
    step = 2.0 if df <= 100 else 1.0 if df <= 800 else 0.5 if df <= 5000 else 0.25
    u = step * _SCALE_NODES[0]  # twice the variance estimate
    log_density = (
        df / 2 * math.log(df / 4) - math.lgamma(df / 2) + (df / 2 - 1) * np.log(u) - u * df / 4
    )
    kept = log_density > -30
    weights = step * _SCALE_NODES[1][kept] * np.exp(log_density[kept])
    return min(float(weights @ _range_probability(q * np.sqrt(u[kept] / 2), means) ** ranges), 1.0)


def _first_guess(p: float, means: float, df: float) -> float:
    y = math.sqrt(-2 * math.log((1 - p) / 2))  # the normal quantile of Odeh and Evans (1974)
    top = np.polyval([-0.453642210148e-4, -0.204231210125, -0.342242088547, -1, 0.322232421088], y)
    bottom = np.polyval(
        [0.38560700634e-2, 0.103537752850, 0.531103462366, 0.588581570495, 0.099348462606], y
    )
    t = y + float(top / bottom)
    if df < 120:
        t += (t + t**3) / df / 4
    slope = 0.8832 - 0.2368 * t + ((1.208 * t - 1.214) / df if df < 120 else 0)
    return t * (slope * math.log(means - 1) + 1.4142)


def _quantile(p: float, means: float, df: float, ranges: float) -> float:
    if not 0 < p < 1:
        return math.nan
    old = _first_guess(p, means, df)
    old_gap = _probability(old, means, df, ranges) - p
    new = max(0.0, old - 1) if old_gap > 0 and old > 1 else old + 1
    for _ in range(50):
        gap = _probability(new, means, df, ranges) - p
        if gap == old_gap:
            return math.nan
        old, new, old_gap = new, max(new - gap * (new - old) / (gap - old_gap), 0.0), gap
        if abs(new - old) < 1e-4:
            break
    return new


def _tail(x: Array, upper: bool, *parameters: Array) -> Array:
    lower = np.vectorize(_probability, otypes=[float])(x, *parameters)
    return np.asarray(1 - lower if upper else lower)


STUDENTIZED_RANGE = Distribution(
    valid=lambda means, df, ranges: (means >= 2) & (df >= 2) & (ranges >= 1),
    support=lambda *_: (0.0, np.inf),
    tail=_tail,
    inverse=lambda p, upper, *rest: np.vectorize(_quantile, otypes=[float])(
        1 - p if upper else p, *rest
    ),
)
"""Its parameters are the number of means, the degrees of freedom and the number of ranges."""
