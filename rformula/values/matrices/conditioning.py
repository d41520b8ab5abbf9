"""A quick estimate of the condition number (Cline, Moler, Stewart and Wilkinson, 1979).

Solve R'y = e, choosing each sign of e so that y grows, and then Rz = y: the growth from y to z
bounds the norm of the inverse from below.
"""

import numpy as np

from rformula.values.base import Array


def estimated_condition(upper: Array) -> float:
    """In the 1-norm, for an upper triangular matrix."""
    if not np.diag(upper).all():
        return np.inf
    y, sign = np.zeros(len(upper)), 1.0
    for k, row in enumerate(upper):
        sign = -np.sign(y[k]) or sign
        gaps = np.array([sign, -sign]) - y[k]
        later = y[k + 1 :] + np.outer(gaps / row[k], row[k + 1 :])
        growth = np.abs(gaps) + np.abs(later).sum(axis=1)
        choice = int(growth[1] > growth[0])
        y[k], y[k + 1 :] = gaps[choice] / row[k], later[choice]
    z = np.linalg.solve(upper, y)
    return float(np.linalg.norm(upper, 1) * np.abs(z).sum() / np.abs(y).sum())
