"""Class probabilities from decision values.

Both methods stop early, so their published steps and tolerances decide the digits that R prints.
"""

import numpy as np

from rformula.values import Array

_LEAST_PROBABILITY = 1e-7


def _falling_sigmoid(z: Array) -> Array:
    small = np.exp(-np.abs(z))
    result: Array = np.where(z >= 0, small, 1) / (1 + small)
    return result


def fit_sigmoid(values: Array, is_positive: Array) -> Array:
    """A and B of P = 1 / (1 + exp(A value + B)), by Lin, Lin and Weng's (2007) Newton method."""
    positives, negatives = is_positive.sum(), (~is_positive).sum()
    targets = np.where(is_positive, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    design = np.column_stack([values, np.ones(len(values))])

    def loss(point: Array) -> float:
        z = design @ point
        return float(np.sum((targets - 1) * z + np.logaddexp(0, z)))

    point = np.array([0, np.log((negatives + 1) / (positives + 1))])
    for _ in range(100):
        fitted = _falling_sigmoid(design @ point)
        gradient = design.T @ (targets - fitted)
        if np.abs(gradient).max() < 1e-5:
            break
        hessian = (design.T * (fitted * (1 - fitted))) @ design + 1e-12 * np.eye(2)
        direction, step, current = -np.linalg.solve(hessian, gradient), 1.0, loss(point)
        while not loss(point + step * direction) < current + 1e-4 * step * (gradient @ direction):
            step /= 2
            if step < 1e-10:
                return point
        point = point + step * direction
    return point


def class_probabilities(values: Array, slopes: Array, intercepts: Array, classes: int) -> Array:
    """From the pairs' decision values, by Wu, Lin and Weng's (2004) second coupling method."""
    first = _falling_sigmoid(values * slopes + intercepts)
    first = first.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    if classes == 2:
        return np.hstack([first, 1 - first])
    ones, others = np.triu_indices(classes, 1)
    wins = np.zeros((len(values), classes, classes))
    wins[:, ones, others], wins[:, others, ones] = first, 1 - first
    q = -wins * wins.transpose(0, 2, 1)
    q[:, range(classes), range(classes)] = np.square(wins).sum(axis=1)
    shares, rows = np.full((len(values), classes), 1 / classes), np.arange(len(values))
    for _ in range(max(100, classes)):
        slope, level = _slope_and_level(q, shares[rows])
        is_open = np.abs(slope - level[:, None]).max(axis=1) >= 0.005 / classes
        rows, q = rows[is_open], q[is_open]
        if not len(rows):
            break
        for label in range(classes):
            slope, level = _slope_and_level(q, shares[rows])
            change = (level - slope[:, label]) / q[:, label, label]
            shares[rows, label] += change
            shares[rows] /= 1 + change[:, None]
    return shares


def _slope_and_level(q: Array, shares: Array) -> tuple[Array, Array]:
    """The paper's Qp and p'Qp."""
    slope = np.einsum("rij,rj->ri", q, shares)
    return slope, np.vecdot(slope, shares)
