"""The four test statistics of a multivariate analysis of variance, with their F approximations."""

from typing import Literal

import numpy as np

from rformula.values import Array

Criterion = Literal["Pillai", "Wilks", "Hotelling-Lawley", "Roy"]


def approximate_f(
    criterion: Criterion, roots: Array, df: int, residual_df: int
) -> tuple[float, float, float, float]:
    """The statistic, F and its degrees of freedom, from the eigenvalues of H over E."""
    p, q = len(roots), df
    s, m, n = min(p, q), (abs(p - q) - 1) / 2, (residual_df - p - 1) / 2
    if criterion == "Pillai":
        statistic = (roots / (1 + roots)).sum()
        ratio, first, second = statistic / (s - statistic), s * (2 * m + s + 1), s * (2 * n + s + 1)
    elif criterion == "Wilks":
        statistic = 1 / (1 + roots).prod()
        power = np.sqrt(((p * q) ** 2 - 4) / (p**2 + q**2 - 5)) if p**2 + q**2 > 5 else 1
        second = (residual_df - (p - q + 1) / 2) * power - (p * q - 2) / 2
        ratio, first = statistic ** (-1 / power) - 1, p * q
    elif criterion == "Hotelling-Lawley":
        statistic = roots.sum()
        ratio, first, second = statistic / s, s * (2 * m + s + 1), 2 * (s * n + 1)
    else:
        statistic = ratio = roots.max()
        first, second = max(p, q), residual_df - max(p, q) + q
    return statistic, ratio * second / first, first, second
