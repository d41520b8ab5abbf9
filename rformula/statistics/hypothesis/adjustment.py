"""P-values adjusted for multiple comparisons."""

from typing import Literal

import numpy as np

from rformula.values import Array, RError

Adjustment = Literal["holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none"]


def adjust_p_values(p_values: Array, method: Adjustment, count: int | None = None) -> Array:
    """``count`` is the number of comparisons, by default that of the values that are not NA."""
    present = np.flatnonzero(~np.isnan(p_values))
    order = present[np.argsort(p_values[present], kind="stable")]
    n = len(order) if count is None else count
    if n < len(order):
        raise RError("n >= lp is not TRUE")
    if n <= 1 or method == "none":
        return p_values
    p, rank = p_values[order], np.arange(1, len(order) + 1)
    if method == "bonferroni":
        adjusted = n * p
    elif method == "holm":
        adjusted = np.maximum.accumulate((n + 1 - rank) * p)
    elif method == "hommel":
        adjusted = _hommel(np.append(p, np.ones(n - len(p))))[: len(p)]
    else:
        dependence = (1 / np.arange(1, n + 1)).sum() if method == "BY" else 1
        factor = n + 1 - rank if method == "hochberg" else dependence * n / rank
        adjusted = np.minimum.accumulate((factor * p)[::-1])[::-1]
    result = p_values.copy()
    result[order] = np.minimum(adjusted, 1)
    return result


def _hommel(p: Array) -> Array:
    """Wright (1992): the largest Simes p-value of any set that holds the hypothesis."""
    adjusted = p
    for size in range(len(p), 1, -1):
        simes = (size * p[len(p) - size + 1 :] / np.arange(2, size + 1)).min()
        first_of_set = np.minimum(p, p[len(p) - size])
        adjusted = np.maximum(adjusted, np.minimum(size * first_of_set, simes))
    return adjusted
