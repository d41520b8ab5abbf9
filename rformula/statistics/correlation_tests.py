"""Tests and intervals for a whole matrix of correlations."""

import numpy as np

from rformula.statistics.distributions.continuous import STUDENT_T
from rformula.values import Array
from rformula.values.random.normal_quantile import normal_quantiles


def correlation_tests(r: Array, counts: Array) -> tuple[Array, Array, Array]:
    """Standard errors, t statistics and two-sided p-values."""
    errors = np.sqrt((1 - r * r) / (counts - 2))
    statistics = r * np.sqrt(counts - 2) / np.sqrt(1 - r * r)
    tails = STUDENT_T.probability(np.abs(statistics).ravel(), (counts - 2).ravel(), lower=False)
    return errors, statistics, 2 * tails.reshape(r.shape)


def fisher_interval(r: Array, counts: Array, alphas: Array) -> tuple[Array, Array]:
    reach = normal_quantiles(1 - alphas / 2) / np.sqrt(counts - 3)
    return np.tanh(np.arctanh(r) - reach), np.tanh(np.arctanh(r) + reach)
