"""Ridge regression along a path of penalties, from one singular value decomposition."""

from typing import NamedTuple

import numpy as np

from rformula.values import Array, RError


class RidgePath(NamedTuple):
    slopes: Array
    """Of the scaled columns: a row for each, and a column for each penalty."""
    scales: Array
    means: Array
    response_mean: float
    cross_validation: Array
    """The generalised score of each penalty."""
    hoerl_kennard_baldwin: float
    lawless_wang: float


def ridge_path(x: Array, y: Array, penalties: Array, intercept: bool) -> RidgePath:
    if not x.size or not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise RError("infinite or missing values in 'x'")
    if not len(penalties):
        raise RError("'lambda' is empty")
    (rows, columns), means, level = x.shape, x.mean(axis=0) * intercept, y.mean() * intercept
    x, y = x - means, y - level
    scales = np.sqrt(np.square(x).mean(axis=0))
    if not scales.all():
        raise RError("infinite or missing values in 'x'", hint="A column is constant.")
    left, values, right = np.linalg.svd(x / scales, full_matrices=False)
    rotated = left.T @ y
    shrinkage = values[:, None] ** 2 / (values[:, None] ** 2 + penalties)
    least = np.square(y - left @ rotated).sum()
    squares = least + np.square((1 - shrinkage) * rotated[:, None]).sum(axis=0)
    scaled_variance = (columns - 2) * least / (rows - columns - intercept)
    return RidgePath(
        right.T @ (shrinkage * (rotated / values)[:, None]),
        scales,
        means,
        level,
        squares / (rows - shrinkage.sum(axis=0)) ** 2,
        scaled_variance / np.square(rotated / values).sum(),
        scaled_variance * rows / np.square(rotated).sum(),
    )
