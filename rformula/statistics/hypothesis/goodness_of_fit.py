"""Tests of a sample's distribution: Shapiro-Wilk and Kolmogorov-Smirnov."""

import math

import numpy as np
import scipy

from rformula.statistics.distributions.continuous import NORMAL
from rformula.statistics.hypothesis.result import Alternative, Fields, labelled
from rformula.values import Array, RError, warn

_STATISTIC_NAMES = {"two.sided": "D", "less": "D^-", "greater": "D^+"}
_SIDES = {"less": "below", "greater": "above"}


def shapiro_wilk_test(x: Array) -> Fields:
    """Royston (1995), AS R94. SciPy's normal scores are good to seven digits only."""
    x = np.sort(x)
    if not 3 <= (n := len(x)) <= 5000:
        raise RError("sample size must be between 3 and 5000")
    if x[0] == x[-1]:
        raise RError("all 'x' values are identical")
    scaled = x / (x[-1] - x[0])
    scaled, weights = scaled - scaled.mean(), _shapiro_weights(n)
    product, norms = weights @ scaled, np.sqrt((weights @ weights) * (scaled @ scaled))
    shortfall = max((norms - product) * (norms + product) / norms**2, 0.0)
    return {
        "statistic": labelled("W", 1 - shortfall),
        "p.value": _shapiro_p_value(shortfall, n),
        "method": "Shapiro-Wilk normality test",
        "data.name": None,
    }


def _shapiro_weights(n: int) -> Array:
    scores = scipy.special.ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    if n == 3:
        return np.asarray(np.array([-1, 0, 1]) / math.sqrt(2))
    corrections = [
        [-2.706056, 4.434685, -2.07119, -0.147981, 0.221157, 0],
        [-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0],
    ][: 1 + (n > 5)]
    k = len(corrections)
    outer = np.array([np.polyval(row, n**-0.5) for row in corrections]) - scores[
        :k
    ] / np.linalg.norm(scores)
    inner = scores[k:-k] * np.sqrt((1 - 2 * outer @ outer) / (scores[k:-k] @ scores[k:-k]))
    return np.concatenate([-outer, inner, outer[::-1]])


def _shapiro_p_value(shortfall: float, n: int) -> float:
    if n == 3:
        return max(6 / math.pi * (math.asin(math.sqrt(1 - shortfall)) - math.pi / 3), 0.0)
    y = np.log(shortfall)
    if n <= 11:
        if y >= (gamma := 0.459 * n - 2.273):
            return 1e-99
        y = -np.log(gamma - y)
        mean = np.polyval([-6.714e-4, 0.025054, -0.39978, 0.544], n)
        log_sd = np.polyval([-0.0020322, 0.062767, -0.77857, 1.3822], n)
    else:
        mean = np.polyval([0.0038915, -0.083751, -0.31082, -1.5861], math.log(n))
        log_sd = np.polyval([0.0030302, -0.082676, -0.4803], math.log(n))
    return NORMAL.p(y, float(mean), math.exp(log_sd), lower=False)


def _kolmogorov_fields(
    statistic: float, p: float, alternative: Alternative, exact: bool, samples: str, other: str
) -> Fields:
    side = _SIDES.get(alternative)
    return {
        "statistic": labelled(_STATISTIC_NAMES[alternative], statistic),
        "p.value": min(max(p, 0.0), 1.0),
        "alternative": f"the CDF of x lies {side} {other}" if side else "two-sided",
        "method": f"{'Exact' if exact else 'Asymptotic'} {samples}-sample Kolmogorov-Smirnov test",
        "data.name": None,
        "exact": exact,
    }


def _limiting_tail(scaled: float, alternative: Alternative) -> float:
    if alternative != "two.sided":
        return math.exp(-2 * scaled**2)
    if 0 < scaled < 1:  # R sums one term of the series here, which shows in the fifth digit
        return 1 - math.sqrt(2 * math.pi) / scaled * math.exp(-(math.pi**2) / (8 * scaled**2))
    return float(scipy.special.kolmogorov(scaled))


def kolmogorov_test(
    probabilities: Array, has_ties: bool, alternative: Alternative, exact: bool | None
) -> Fields:
    """``probabilities`` is the null distribution function at the sorted sample."""
    if has_ties:
        warn("ties should not be present for the one-sample Kolmogorov-Smirnov test")
    n = len(probabilities)
    gaps = probabilities - np.arange(n) / n
    below, above = gaps.max(), (1 / n - gaps).max()
    statistic = {"less": below, "greater": above}.get(alternative, max(below, above))
    exact = n < 100 and not has_ties if exact is None else exact
    if not exact:
        p = _limiting_tail(math.sqrt(n) * statistic, alternative)
    elif alternative == "two.sided":
        p = scipy.stats.kstwo.sf(statistic, n)
    else:
        p = scipy.special.smirnov(n, statistic)
    return _kolmogorov_fields(statistic, p, alternative, exact, "one", "the null hypothesis")


def smirnov_test(x: Array, y: Array, alternative: Alternative, exact: bool | None) -> Fields:
    m, n = len(x), len(y)
    pooled = np.concatenate([x, y])
    order = np.argsort(pooled, kind="stable")
    is_step = np.append(pooled[order][1:] != pooled[order][:-1], True)  # the last of equal values

    def distance(gaps: Array) -> Array:
        return {"less": -gaps, "greater": gaps}.get(alternative, np.abs(gaps))

    observed = distance(np.cumsum(np.where(order < m, n, -m))[is_step]).max()
    exact = m * n < 10000 if exact is None else exact
    if exact:
        p, masses, taken = 0.0, np.append(1.0, np.zeros(m)), np.arange(m + 1)
        for seen, checked in enumerate(is_step):  # a random walk, absorbed at the observed distance
            from_x = masses * (m - taken) / (m + n - seen)
            masses = masses * np.maximum(n - seen + taken, 0) / (m + n - seen) + np.roll(from_x, 1)
            if checked:
                reached = distance(taken * n - (seen + 1 - taken) * m) >= observed
                p, masses = p + masses[reached].sum(), masses * ~reached
    else:
        if not is_step.all():
            warn("p-value will be approximate in the presence of ties")
        p = _limiting_tail(observed / math.sqrt(m * n * (m + n)), alternative)
    return _kolmogorov_fields(observed / (m * n), p, alternative, exact, "two", "that of y")
