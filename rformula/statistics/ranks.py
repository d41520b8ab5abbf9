"""Ranks with ties, for rank correlations and rank tests."""

import numpy as np

from rformula.values import Array


def midranks(x: Array) -> Array:
    """Ranks from 1, where tied values share their average; a missing value stays missing."""
    return ranks_and_ties(x)[0]


def ranks_and_ties(x: Array) -> tuple[Array, Array]:
    """The midranks, and how often each distinct value occurs."""
    present = ~np.isnan(x)
    _, inverse, counts = np.unique(x[present], return_inverse=True, return_counts=True)
    ranks = x.astype(float)
    ranks[present] = (np.cumsum(counts) - (counts - 1) / 2)[inverse]
    return ranks, counts.astype(float)


def concordance(x: Array, y: Array) -> float:
    """Kendall's S: the pairs in the same order, less those in opposite orders."""
    if len(x) <= 400:
        x, y = midranks(x), midranks(y)  # Inf - Inf would give NaN
        return float((np.sign(x[:, None] - x) * np.sign(y[:, None] - y)).sum() / 2)
    from scipy.stats import kendalltau

    scale = np.sqrt(untied_pairs(x) * untied_pairs(y))
    return float(np.rint(kendalltau(x, y).statistic * scale)) if scale else 0.0


def untied_pairs(x: Array) -> float:
    ties = ranks_and_ties(x)[1]
    return float(len(x) ** 2 - ties @ ties) / 2
