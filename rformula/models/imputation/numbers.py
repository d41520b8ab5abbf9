"""Imputation methods that rest on linear regression, or on no model at all."""

import math

import numpy as np

from rformula.models.imputation.regression import Regression
from rformula.values import Array
from rformula.values.groups.ordering import stable_order
from rformula.values.numerics.summation import mean
from rformula.values.random.stream import RandomStream


def nearby_donors(offered: Array, sought: Array, pool: int, stream: RandomStream) -> Array:
    """For each sought value, one of the ``pool`` nearest offered ones, at random."""
    shuffled = stream.sample(len(offered))
    order = shuffled[stable_order(offered[shuffled])]
    ranks = stream.indices(max(min(pool, len(offered)), 1), len(sought))
    line = np.concatenate([[-np.inf], offered[order], [np.inf]])
    above = np.searchsorted(line, sought)
    below, chosen = above - 1, above
    for rank in range(ranks.max(initial=0) + 1):
        goes_down = sought - line[below] < line[above] - sought  # a tie goes to the higher
        chosen = np.where(ranks == rank, np.where(goes_down, below, above), chosen)
        below, above = below - goes_down, above + ~goes_down
    return np.asarray(order[chosen - 1])


def mean_matching(problem: Regression, stream: RandomStream, donors: int, is_factor: bool) -> Array:
    """Borrow the value of a row whose prediction is near."""
    scores = problem.level_scores() if is_factor else problem.y
    fitted, predicted, _ = problem.posterior_draw(scores, stream)
    return np.asarray(problem.y[nearby_donors(fitted, predicted, donors, stream)])


def bayesian_normal(problem: Regression, stream: RandomStream) -> Array:
    _, predicted, sigma = problem.posterior_draw(problem.y, stream)
    return np.asarray(predicted + stream.normals(len(predicted)) * sigma)


def prediction_with_noise(problem: Regression, stream: RandomStream) -> Array:
    fitted, predicted, _ = problem.least_squares(problem.y)
    sigma = math.sqrt(np.sum((problem.y - fitted) ** 2) / max(problem.freedom - 1, 1))
    return np.asarray(predicted + stream.normals(len(predicted)) * sigma)


def bootstrapped_normal(problem: Regression, stream: RandomStream) -> Array:
    rows, centres = stream.indices(len(problem.y), len(problem.y)), problem.centres
    drawn = Regression.of(
        problem.y[rows], problem.centred[rows] + centres, problem.wanted + centres
    )
    return prediction_with_noise(drawn.on(drawn.usable_predictors()), stream)


def prediction(problem: Regression, stream: RandomStream) -> Array:
    return problem.least_squares(problem.y)[1]


def observed_mean(problem: Regression, stream: RandomStream) -> Array:
    return np.full(len(problem.wanted), mean(problem.y))


def observed_sample(problem: Regression, stream: RandomStream) -> Array:
    return resample(problem.y, len(problem.wanted), stream)


def resample(observed: Array, count: int, stream: RandomStream) -> Array:
    return np.asarray(observed[stream.indices(max(len(observed), 2), count) % len(observed)])
