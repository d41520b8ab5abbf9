"""Cochran, Mantel and Haenszel's tests of independence within the layers of a table."""

import numpy as np

from rformula.statistics.distributions.continuous import NORMAL
from rformula.statistics.hypothesis.result import (
    Alternative,
    Fields,
    chi_squared_fields,
    interval,
    labelled,
    outer_tails,
    p_value,
)
from rformula.values import Array


def common_odds_test(
    counts: Array, alternative: Alternative, correct: bool, level: float
) -> Fields:
    """For two by two layers. The interval is that of Robins, Breslow and Greenland (1986)."""
    (a, b), (c, d) = counts
    n = a + b + c + d
    excess = (a - (a + b) * (a + c) / n).sum()
    variance = ((a + b) * (c + d) * (a + c) * (b + d) / (n**2 * (n - 1))).sum()
    correction = 0.5 * (correct and abs(excess) >= 0.5)
    statistic = (abs(excess) - correction) ** 2 / variance
    along, across, p, q = a * d / n, b * c / n, (a + d) / n, (b + c) / n
    r, s = along.sum(), across.sum()
    spread = np.sqrt(
        (p @ along / r**2 + (p @ across + q @ along) / (r * s) + q @ across / s**2) / 2
    )
    manner = "with" if correction else "without"
    below, above = outer_tails(alternative, level)
    scores = np.array([NORMAL.q(below, 0, 1), -NORMAL.q(above, 0, 1)])
    return chi_squared_fields("Mantel-Haenszel X-squared", statistic, 1.0) | {
        "p.value": p_value(alternative, NORMAL, np.sign(excess) * np.sqrt(statistic), 0, 1),
        "conf.int": interval(r / s * np.exp(spread * scores), level),
        "estimate": labelled("common odds ratio", r / s),
        "null.value": labelled("common odds ratio", 1.0),
        "alternative": alternative,
        "method": f"Mantel-Haenszel chi-squared test {manner} continuity correction",
    }


def general_association_test(counts: Array) -> Fields:
    excess, covariance = np.zeros(1), np.zeros((1, 1))
    for layer in np.moveaxis(counts, 2, 0):
        n, rows, columns = layer.sum(), layer.sum(axis=1)[:-1], layer.sum(axis=0)[:-1]
        excess = excess + (layer[:-1, :-1] - np.outer(rows, columns) / n).ravel()
        spreads = (np.diag(n * margin) - np.outer(margin, margin) for margin in (rows, columns))
        covariance = covariance + np.kron(*spreads) / (n**2 * (n - 1))
    statistic = float(excess @ np.linalg.lstsq(covariance, excess)[0])
    fields = chi_squared_fields("Cochran-Mantel-Haenszel M^2", statistic, float(len(excess)))
    return fields | {"method": "Cochran-Mantel-Haenszel test"}
