"""Distances between rows, in R's order: those of the first row, then of the second, and so on."""

from typing import Literal

import numpy as np

from rformula.values import NA_REAL, Array

Metric = Literal["euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"]
_SCIPY_NAMES = {"euclidean": "euclidean", "maximum": "chebyshev", "manhattan": "cityblock"}


def distances(x: Array, metric: Metric, power: float = 2) -> Array:
    if len(x) < 2:
        return np.empty(0)
    if metric in _SCIPY_NAMES and x.size and np.isfinite(x).all():
        from scipy.spatial.distance import pdist

        return np.asarray(pdist(x, _SCIPY_NAMES[metric]))
    power = {"euclidean": 2, "minkowski": power}.get(metric, 1)
    return np.concatenate(
        [_from_row(x[row], x[row + 1 :], metric, power) for row in range(len(x) - 1)]
    )


def _from_row(row: Array, others: Array, metric: Metric, power: float) -> Array:
    """Columns where the term is undefined are left out, and the sum is scaled up for them."""
    terms = np.abs(others - row)
    if metric == "canberra":
        terms = np.where(np.isinf(terms), 1, terms / (np.abs(others) + np.abs(row)))
    usable = ~np.isnan(terms)
    counts, terms = usable.sum(axis=1), np.where(usable, terms, 0)
    if metric == "binary":
        on, other_on = usable & (row != 0), usable & (others != 0)
        result = (on ^ other_on).sum(axis=1) / np.maximum((on | other_on).sum(axis=1), 1)
    elif metric == "maximum":
        result = terms.max(axis=1, initial=0)
    else:
        result = ((terms**power).sum(axis=1) / (counts / len(row))) ** (1 / power)
    return np.where(counts > 0, result, NA_REAL)
