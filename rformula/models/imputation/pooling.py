"""Rubin's rules, with the degrees of freedom of Barnard and Rubin (1999)."""

import math
from typing import NamedTuple

import numpy as np

from rformula.values import Array
from rformula.values.numerics.summation import mean, variance


class Pooled(NamedTuple):
    """The names are mice's: ``ubar`` is the variance within data sets, and ``b`` that between."""

    estimate: Array
    ubar: Array
    b: Array
    t: Array
    df: Array
    riv: Array
    lambda_: Array
    fmi: Array


def pool(estimates: Array, variances: Array, complete_freedom: float) -> Pooled:
    """Both arrays have a row for each data set."""
    count, within, between = len(estimates), mean(variances), variance(estimates)
    added = (1 + 1 / count) * between
    whole, increase = within + added, added / within
    share = added / whole
    if math.isinf(complete_freedom):
        freedom = (count - 1) / share**2
    else:
        observed = (1 - share) * (1 + complete_freedom) * complete_freedom
        freedom = (
            (count - 1) * observed / ((complete_freedom + 3) * (count - 1) + share**2 * observed)
        )
    missing = (increase + 2 / (freedom + 3)) / (increase + 1)
    return Pooled(
        np.asarray(mean(estimates)), within, between, whole, freedom, increase, share, missing
    )
