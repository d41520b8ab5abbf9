"""``classAgreement``."""

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import Array, Double, RError


def _pairs(counts: Array) -> float:
    return float((counts * (counts - 1) / 2).sum())


@r_function("classAgreement")
def class_agreement(tab: Double) -> dict[str, float]:
    """The share on the diagonal, Cohen's kappa, and Rand's index, plain and corrected."""
    if len(tab.dim or ()) != 2:
        raise RError("'tab' must be a two-way table")
    counts = tab.shaped()
    total, rows, columns, shared = (
        counts.sum(),
        counts.sum(axis=1),
        counts.sum(axis=0),
        min(counts.shape),
    )
    observed, chance = np.trace(counts) / total, rows[:shared] @ columns[:shared] / total**2
    both, either, every = _pairs(counts), _pairs(rows) + _pairs(columns), total * (total - 1) / 2
    expected = _pairs(rows) * _pairs(columns) / every
    return {
        "diag": observed,
        "kappa": (observed - chance) / (1 - chance),
        "rand": 1 + (2 * both - either) / every,
        "crand": (both - expected) / (either / 2 - expected),
    }
