"""Rank tests for several groups."""

from collections.abc import Sequence

import numpy as np

from rformula.statistics.distributions.continuous import NORMAL
from rformula.statistics.hypothesis.result import Fields, chi_squared_fields
from rformula.statistics.ranks import ranks_and_ties
from rformula.values import Array
from rformula.values.numerics.summation import median


def kruskal_wallis_test(groups: Sequence[Array]) -> Fields:
    sizes = np.array([len(group) for group in groups])
    ranks, ties = ranks_and_ties(np.concatenate(groups))
    sums, n = np.add.reduceat(ranks, np.cumsum(sizes) - sizes), float(len(ranks))
    statistic = 12 * (sums**2 / sizes).sum() / (n * (n + 1)) - 3 * (n + 1)
    statistic /= 1 - (ties**3 - ties).sum() / (n**3 - n)
    return chi_squared_fields("Kruskal-Wallis chi-squared", statistic, len(groups) - 1) | {
        "method": "Kruskal-Wallis rank sum test",
        "data.name": None,
    }


def fligner_killeen_test(groups: Sequence[Array]) -> Fields:
    sizes = np.array([len(group) for group in groups])
    ranks = ranks_and_ties(np.concatenate([np.abs(group - median(group)) for group in groups]))[0]
    scores = NORMAL.quantile((1 + ranks / (len(ranks) + 1)) / 2, 0, 1)
    sums = np.add.reduceat(scores - scores.mean(), np.cumsum(sizes) - sizes)
    statistic = (sums**2 / sizes).sum() / scores.var(ddof=1)
    return chi_squared_fields("Fligner-Killeen:med chi-squared", statistic, len(groups) - 1.0) | {
        "method": "Fligner-Killeen test of homogeneity of variances",
        "data.name": None,
    }


def friedman_test(blocks: Array) -> Fields:
    """A row for each block, and a column for each treatment."""
    from scipy.stats import rankdata

    k = blocks.shape[1]
    centred = rankdata(blocks, axis=1) - (k + 1) / 2
    statistic = (k - 1) * np.square(centred.sum(axis=0)).sum() / np.square(centred).sum()
    return chi_squared_fields("Friedman chi-squared", statistic, k - 1.0) | {
        "method": "Friedman rank sum test",
        "data.name": None,
    }
