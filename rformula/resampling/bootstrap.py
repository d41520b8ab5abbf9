"""Bootstrap resamples and confidence intervals (Davison and Hinkley 1997, chapters 2 and 5)."""

from typing import NamedTuple

import numpy as np

from rformula.models.linear.least_squares import least_squares
from rformula.statistics.distributions.continuous import NORMAL
from rformula.values import Array, RError, warn
from rformula.values.numerics.summation import mean, standard_deviation
from rformula.values.random.stream import RandomStream


def resamples(stream: RandomStream, strata: list[Array], count: int, *, permute: bool) -> Array:
    """Zero-based rows, a resample to a row. Draws with replacement go down the columns."""
    drawn = np.empty((count, sum(map(len, strata))), np.int32)
    for rows in strata:
        size = len(rows)
        if size == 1:
            drawn[:, rows] = rows
        elif permute:
            drawn[:, rows] = rows[np.array([stream.sample(size) for _ in range(count)])]
        else:
            drawn[:, rows] = rows[stream.indices(size, size * count).reshape(size, count).T]
    return drawn


def frequencies(drawn: Array) -> Array:
    """How often each resample holds each row."""
    count, size = drawn.shape
    cells = drawn + size * np.arange(count)[:, None]
    return np.bincount(cells.ravel(), minlength=drawn.size).reshape(count, size)


def stratum_sizes(strata: list[Array]) -> Array:
    """For each row, the size of its stratum."""
    sizes = np.empty(sum(map(len, strata)))
    for rows in strata:
        sizes[rows] = len(rows)
    return sizes


def regression_influence(counts: Array, replicates: Array, strata: list[Array]) -> Array:
    """Each row's empirical influence, from regressing the replicates on the frequencies."""
    free = np.sort(np.concatenate([rows[1:] for rows in strata]))
    design = np.column_stack([np.ones(len(counts)), (counts / stratum_sizes(strata))[:, free]])
    influence = np.zeros(counts.shape[1])
    influence[free] = least_squares(design, replicates).coefficients[1:]
    for rows in strata:
        influence[rows] -= influence[rows].mean()
    return influence


class Ends(NamedTuple):
    """A row for each confidence level, and a column for each end."""

    ranks: Array | None
    values: Array


def _order_statistics(replicates: Array, probabilities: Array) -> Ends:
    """Between two replicates, the interpolation is linear on the scale of normal quantiles."""
    count = len(replicates)
    ranks = (count + 1) * probabilities
    if not ((ranks > 1) & (ranks < count)).all():
        warn("extreme order statistics used as endpoints")
    grid = NORMAL.quantile(np.arange(1, count + 1) / (count + 1), 0.0, 1.0)
    scores = NORMAL.quantile(probabilities.ravel(), 0.0, 1.0).reshape(ranks.shape)
    return Ends(np.round(ranks, 2), np.interp(scores, grid, np.sort(replicates)))


def _tails(levels: Array) -> Array:
    return np.asarray((1 + np.outer(levels, [-1, 1])) / 2)


def _tail_scores(levels: Array) -> Array:
    return NORMAL.quantile(_tails(levels).ravel(), 0.0, 1.0).reshape(-1, 2)


def normal_interval(estimate: float, replicates: Array, levels: Array) -> Ends:
    spread = standard_deviation(replicates)
    return Ends(None, 2 * estimate - mean(replicates) + spread * _tail_scores(levels))


def percentile_interval(replicates: Array, levels: Array) -> Ends:
    return _order_statistics(replicates, _tails(levels))


def basic_interval(estimate: float, replicates: Array, levels: Array) -> Ends:
    ranks, values = _order_statistics(replicates, _tails(-levels))
    return Ends(ranks, 2 * estimate - values)


def studentised_interval(
    estimate: float, replicates: Array, levels: Array, variance: float, variances: Array
) -> Ends:
    pivots = (replicates - estimate) / np.sqrt(variances)
    if not np.isfinite(pivots).any():
        raise RError("the variances for studentized intervals are not positive")
    ranks, values = _order_statistics(pivots[np.isfinite(pivots)], _tails(-levels))
    return Ends(ranks, estimate - np.sqrt(variance) * values)


def accelerated_interval(
    estimate: float, replicates: Array, levels: Array, influence: Array
) -> Ends:
    """Efron's BCa interval."""
    bias = NORMAL.q(float(np.mean(replicates < estimate)), 0.0, 1.0)
    if not np.isfinite(bias):
        raise RError("estimated adjustment 'w' is infinite")
    acceleration = np.sum(influence**3) / (6 * np.sum(influence**2) ** 1.5)
    if not np.isfinite(acceleration):
        raise RError("estimated adjustment 'a' is NA")
    shifted = bias + _tail_scores(levels).ravel()
    adjusted = NORMAL.probability(bias + shifted / (1 - acceleration * shifted), 0.0, 1.0)
    return _order_statistics(replicates, adjusted.reshape(-1, 2))
