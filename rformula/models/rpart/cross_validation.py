"""The error of each pruned tree on rows that it has not seen."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from rformula.kernels import kernel_array
from rformula.models.rpart.grower import Grower, Growth, Job
from rformula.models.rpart.kernels.routing import find_nodes, score_rows
from rformula.models.rpart.kernels.shuffle import shuffle
from rformula.models.rpart.layout import LEFT, NEGLIGIBLE, Branches
from rformula.values import Array, RError
from rformula.values.random.stream import RandomStream

_SCORES_AT_ONCE = 2**28  # between which Ctrl-C is heard


def draw_folds(random: RandomStream, xval: Any, size: int) -> Array | None:
    """The fold of each row, from 1; None without cross-validation."""
    if np.size(xval) > 1:
        if np.size(xval) != size:
            raise RError("Wrong length for 'xval'")
        return np.ravel(xval).astype(np.int64)
    count = int(min(np.ravel(xval)[0], size))
    if not count:
        return None
    if random.sample_kind != "Rejection":
        return np.asarray(random.sample(size) % count + 1)
    stream, folds = random.state, np.empty(size, np.int64)
    shuffle(stream, np.arange(size) % count + 1, folds)
    random.state = stream
    return folds


def plan_folds(folds: Array | None, weights: Array, alpha: float) -> list[Job]:
    """Alpha shrinks with the training weight, by the ratio of each fold's to the one before."""
    count = 0 if folds is None else len(np.unique(folds))
    plan, previous = [], np.cumsum(weights)[-1]
    for fold in range(1, count + 1 if count > 1 else 1):
        weight = np.cumsum(weights * (folds != fold))[-1]
        ratio, previous = float(weight / previous), weight
        alpha *= ratio
        plan.append(Job(fold, alpha, ratio))
    return plan


def cross_validate(
    grower: Grower, main: Growth, folds: Iterable[tuple[Job, Growth]], complexities: Array
) -> tuple[Array, Array]:
    """The total error for each of the main tree's complexities, and its standard error."""
    x, response = grower.predictors.values, grower.response
    use_surrogates = grower.limits.use_surrogates
    between = np.sqrt(complexities[1:] * complexities[:-1])
    # A negative cp gives NaN, at which R goes no further down than before.
    thresholds = np.fmin.accumulate(np.append(10 * complexities[0], between))
    totals = np.zeros((3, len(thresholds)))
    largest_gain, step = main.outcome.largest_gain, _SCORES_AT_ONCE // len(thresholds)
    for job, growth in folds if len(complexities) > 1 else ():
        # Which gains are negligible depends on the trees before, for which this one did not wait.
        if growth.outcome.weakest_gain <= 2 * NEGLIGIBLE * largest_gain:
            growth = next(grower.grow([job._replace(largest_gain=largest_gain)]))
        largest_gain = max(largest_gain, growth.outcome.largest_gain)
        thresholds = thresholds * job.ratio
        held_out = np.flatnonzero(grower.folds == job.fold)
        for start in range(0, len(held_out), step):
            rows = held_out[start : start + step]
            score_rows(growth.branches, x, response, use_surrogates, rows, thresholds, totals)
    _, errors, squares = totals
    return errors, np.sqrt(squares - errors * errors / np.cumsum(response.weights)[-1])


def pruned_values(tree: Branches, x: Array, use_surrogates: int, thresholds: Array) -> Array:
    """By held-out row and threshold, the value of the first node that is not above it."""
    nodes = tree.nodes.copy()
    # A row that no split places follows the node's majority here, which `find_nodes` takes by size.
    inner = np.flatnonzero(nodes["right"])
    goes_left = nodes["majority"][inner] == LEFT
    nodes["size"][inner + 1], nodes["size"][nodes["right"][inner]] = goes_left, ~goes_left
    ends = np.empty(x.shape[1], np.int64)
    find_nodes(tree._replace(nodes=nodes), kernel_array(x, np.float64), use_surrogates, ends)
    values = np.empty((len(ends), len(thresholds)))
    for column, threshold in enumerate(thresholds):
        found, parents = ends.copy(), nodes["parent"]
        while (climbs := (found > 0) & (nodes["complexity"][parents[found]] <= threshold)).any():
            found[climbs] = parents[found[climbs]]
        values[:, column] = nodes["value"][found]
    return values
