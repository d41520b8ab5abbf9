"""Tests of correlation."""

import functools
import itertools
import math

import numpy as np

from rformula.statistics.covariance import covariance
from rformula.statistics.distributions.continuous import NORMAL, STUDENT_T
from rformula.statistics.hypothesis.result import (
    Alternative,
    Fields,
    interval,
    labelled,
    outer_tails,
    p_value,
    sided,
)
from rformula.statistics.ranks import concordance, ranks_and_ties
from rformula.values import NA_REAL, Array, RError, warn

_MOST_EXACT = 500
_TIES = "Cannot compute exact p-value with ties"


def _fields(
    statistic: tuple[str, float],
    p: float,
    estimate: tuple[str, float],
    alternative: Alternative,
    method: str,
) -> Fields:
    return {
        "statistic": labelled(*statistic),
        "parameter": None,
        "p.value": p,
        "estimate": labelled(*estimate),
        "null.value": labelled("correlation" if estimate[0] == "cor" else estimate[0], 0.0),
        "alternative": alternative,
        "method": method,
        "data.name": None,
    }


def pearson_test(x: Array, y: Array, alternative: Alternative, level: float) -> Fields:
    if (n := len(x)) < 3:
        raise RError("not enough finite observations")
    r = covariance(x[:, None], y[:, None], correlation=True)[0, 0]
    t = math.sqrt(n - 2) * r / np.sqrt(1 - r * r)
    p = p_value(alternative, STUDENT_T, t, n - 2)
    fields = _fields(("t", t), p, ("cor", r), alternative, "Pearson's product-moment correlation")
    fields["parameter"] = labelled("df", n - 2)
    if n > 3:
        below, above = outer_tails(alternative, level)
        z = np.array([NORMAL.q(below, 0, 1), -NORMAL.q(above, 0, 1)])
        ends = np.where(np.isinf(z), np.sign(z), np.tanh(np.arctanh(r) + z / math.sqrt(n - 3)))
        fields["conf.int"] = interval([r, r] if np.isnan(r) else ends, level)
    return fields


def kendall_test(
    x: Array, y: Array, alternative: Alternative, exact: bool | None, continuity: bool
) -> Fields:
    if (n := len(x)) < 2:
        raise RError("not enough finite observations")
    method = "Kendall's rank correlation tau"
    tau = covariance(x[:, None], y[:, None], method="kendall", correlation=True)[0, 0]
    if np.isnan(tau):
        return _fields(("T", NA_REAL), NA_REAL, ("tau", tau), alternative, method)
    t, u, s = ranks_and_ties(x)[1], ranks_and_ties(y)[1], concordance(x, y)
    exact = n < 50 if exact is None else exact
    if exact and len(t) == len(u) == n:
        if n > _MOST_EXACT:
            raise RError(f"the exact test of Kendall's tau takes at most {_MOST_EXACT} pairs")
        masses = np.ones(1)  # of the number of inversions in a random permutation
        for size in range(2, n + 1):
            masses = np.convolve(masses, np.full(size, 1 / size))
        agreeing = round((s + n * (n - 1) / 2) / 2)
        at_most, at_least = masses[: agreeing + 1].sum(), masses[agreeing:].sum()
        p = sided(alternative, min(at_most, 1.0), min(at_least, 1.0))
        return _fields(("T", float(agreeing)), p, ("tau", tau), alternative, method)
    if exact:
        warn(_TIES)
    variance = (
        n * (n - 1) * (2 * n + 5) - sum((v * (v - 1) * (2 * v + 5)).sum() for v in (t, u))
    ) / 18
    variance += (t @ (t - 1)) * (u @ (u - 1)) / (2 * n * (n - 1))
    variance += (t * (t - 1) @ (t - 2)) * (u * (u - 1) @ (u - 2)) / (9 * n * (n - 1) * (n - 2))
    z = (s - continuity * np.sign(s)) / np.sqrt(variance)
    return _fields(
        ("z", z), p_value(alternative, NORMAL, z, 0, 1), ("tau", tau), alternative, method
    )


def spearman_test(
    x: Array, y: Array, alternative: Alternative, exact: bool | None, continuity: bool
) -> Fields:
    if (n := len(x)) < 2:
        raise RError("not enough finite observations")
    method = "Spearman's rank correlation rho"
    rho = covariance(x[:, None], y[:, None], method="spearman", correlation=True)[0, 0]
    if np.isnan(rho):
        return _fields(("S", NA_REAL), NA_REAL, ("rho", rho), alternative, method)
    s = (n**3 - n) * (1 - rho) / 6
    exact = exact is not False
    if exact and min(len(np.unique(x)), len(np.unique(y))) < n:
        exact = False
        warn(_TIES)
    if exact and n <= 1290:
        at_least, at_most = (
            _squared_gaps_tails(round(s), n)[1],
            _squared_gaps_tails(round(s) + 2, n)[0],
        )
    else:
        r = 1 - s / (n * (n * n - 1) / 6 + continuity)
        t = r / np.sqrt((1 - r * r) / (n - 2))
        at_least, at_most = STUDENT_T.p(t, n - 2), STUDENT_T.p(t, n - 2, lower=False)
    p = sided(alternative, at_least, at_most)  # a large S is a low correlation
    return _fields(("S", s), p, ("rho", rho), alternative, method)


@functools.cache
def _all_squared_gaps(n: int) -> Array:
    orders = np.array(list(itertools.permutations(range(n))), np.int16)
    return np.bincount(np.square(orders - np.arange(n)).sum(axis=1)) / len(orders)


def _squared_gaps_tails(s: int, n: int) -> tuple[float, float]:
    """P(S < s) and P(S >= s): counted, or the Edgeworth series of Best and Roberts (1975)."""
    if s <= 0 or s > n * (n * n - 1) / 3:
        return float(s > 0), float(s <= 0)
    if n <= 9:
        return float(_all_squared_gaps(n)[:s].sum()), float(_all_squared_gaps(n)[s:].sum())
    b = 1 / n
    x = (6 * (s - 1) * b / (n * n - 1) - 1) * math.sqrt(n - 1)
    y = x * x
    inner = 0.0072 - 0.0831 * b + y * b * (0.0131 - 0.00046 * y)
    middle = -0.0758 + b * (0.1033 + 0.3932 * b) - y * b * (0.0879 + 0.0151 * b - y * inner)
    term = x * b * (0.2274 + b * (0.2531 + 0.1745 * b) + y * middle) / math.exp(y / 2)
    tails = np.clip([NORMAL.p(x, 0, 1) - term, NORMAL.p(-x, 0, 1) + term], 0, 1)
    return tails[0], tails[1]
