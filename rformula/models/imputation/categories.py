"""Imputation methods for factors: logistic, multinomial and proportional odds regression."""

import numpy as np

from rformula.models.imputation.regression import Regression
from rformula.statistics.optimisation.quasi_newton import bfgs
from rformula.values import Array, RError
from rformula.values.random.stream import RandomStream

_MAX_NEWTON_STEPS = 25
_MOST_CATEGORIES = 50


def _with_ones(x: Array) -> Array:
    return np.column_stack([np.ones(len(x)), x])


def _logistic(x: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(x / 2))


def _augmented(problem: Regression) -> tuple[Array, Array, Array]:
    """Predictors, target and weights, with light rows added that rule out perfect prediction.

    Each level appears half a standard deviation to both sides of each predictor's mean (White,
    Daniel and Royston, 2010).
    """
    x, levels = problem.centred + problem.centres, np.unique(problem.y)
    width, weights = x.shape[1], np.ones(len(x))
    if not width or len(problem.wanted) == 1:
        return x, problem.y, weights
    whole = np.vstack([x, problem.wanted + problem.centres])
    offsets = np.kron(np.eye(width), np.tile([[0.5], [-0.5]], (len(levels), 1)))
    added = whole.mean(axis=0) + offsets * whole.std(axis=0, ddof=1)
    return (
        np.vstack([x, np.clip(added, whole.min(axis=0), whole.max(axis=0))]),
        np.append(problem.y, np.tile(np.repeat(levels, 2), width)),
        np.append(weights, np.full(len(added), (width + 1) / len(added))),
    )


def logistic(problem: Regression, stream: RandomStream) -> Array:
    """For codes of 0 and 1. The iterations stop where glm's do."""
    x, y, weights = _augmented(problem)
    x, chance = _with_ones(x), (weights * y + 0.5) / (weights + 1)
    predictor, deviance = np.log(chance / (1 - chance)), np.inf
    for _ in range(_MAX_NEWTON_STEPS):
        working = weights * np.maximum(chance * (1 - chance), 1e-16)
        information = (x.T * working) @ x
        scales = np.outer(*[np.sqrt(np.diag(information))] * 2)
        covariance = np.linalg.inv(information / scales) / scales
        coefficients = covariance @ ((working * predictor + weights * (y - chance)) @ x)
        predictor = x @ coefficients
        chance, last = _logistic(predictor), deviance
        deviance = 2 * weights @ np.logaddexp(0, (1 - 2 * y) * predictor)
        if abs(deviance - last) < 1e-8 * (deviance + 0.1):
            break
    drawn = coefficients + np.linalg.cholesky(covariance) @ stream.normals(len(coefficients))
    chances = _logistic(_with_ones(problem.wanted + problem.centres) @ drawn)
    return np.asarray(stream.uniforms(len(chances)) <= chances, float)


def _drawn_levels(levels: Array, cumulative: Array, stream: RandomStream) -> Array:
    """``cumulative`` has a row for each level but the last, and a column for each cell."""
    return np.asarray(levels[(stream.uniforms(cumulative.shape[1]) > cumulative).sum(axis=0)])


def multinomial(problem: Regression, stream: RandomStream) -> Array:
    """The search is that of nnet's multinom, from zero and for at most 100 steps."""
    x, y, weights = _augmented(problem)
    levels, codes = np.unique(y, return_inverse=True)
    if len(levels) == 1:
        return np.full(len(problem.wanted), levels[0])
    if len(levels) > _MOST_CATEGORIES:
        raise RError(f"Maximum number of categories ({_MOST_CATEGORIES}) exceeded")
    x = np.ascontiguousarray(_with_ones(x).T)
    shares = np.eye(len(levels))[1:, codes] * weights
    totals, latest = (shares @ x.T).ravel(), [np.empty(0)]

    def chances(point: Array, rows: Array) -> tuple[Array, Array]:
        """Of the levels after the first, and the logarithm of the odds' sum."""
        scores = point.reshape(-1, len(rows)) @ rows
        top = scores.max(axis=0, initial=0)
        odds = np.exp(scores - top)
        whole = odds.sum(axis=0) + np.exp(-top)
        return odds / whole, np.log(whole) + top

    def misfit(point: Array) -> float:
        latest[0], log_sums = chances(point, x)
        return float(weights @ log_sums - totals @ point)

    def gradient(point: Array) -> Array:  # always asked for at the latest point
        return np.asarray(((latest[0] * weights) @ x.T).ravel() - totals)

    best = bfgs(misfit, gradient, np.zeros(len(totals)), relative_tolerance=1e-8, target=1e-4)
    later = chances(best.point, _with_ones(problem.wanted + problem.centres).T)[0]
    return _drawn_levels(levels, 1 - np.cumsum(later[::-1], axis=0)[::-1], stream)


def proportional_odds(problem: Regression, stream: RandomStream) -> Array:
    x, y, weights = _augmented(problem)
    levels, codes = np.unique(y, return_inverse=True)
    if len(levels) < 3:
        return multinomial(problem, stream)
    scales, cuts = np.sqrt(np.diag(problem.products) / len(problem.y)), len(levels) - 1
    x, steps = (x - problem.centres) / scales, np.eye(cuts + 2)[:, 1:-1]
    upper, lower = np.hstack([steps[codes + 1], -x]), np.hstack([steps[codes], -x])
    shares = np.cumsum(np.bincount(codes, weights))[:-1] / weights.sum()
    point = np.append(np.log(shares / (1 - shares)), np.zeros(len(scales)))

    def bounds(point: Array) -> tuple[Array, Array]:
        high = np.where(codes == cuts, 1, _logistic(upper @ point))
        return high, np.where(codes == 0, 0, _logistic(lower @ point))

    def likelihood(point: Array) -> float:
        return float(weights @ np.log(np.maximum(np.subtract(*bounds(point)), 1e-300)))

    for _ in range(_MAX_NEWTON_STEPS):
        high, low = bounds(point)
        rise, fall = (side * (1 - side) / np.maximum(high - low, 1e-300) for side in (high, low))
        scores = upper * rise[:, None] - lower * fall[:, None]
        information = (
            (scores.T * weights) @ scores
            - (upper.T * (weights * rise * (1 - 2 * high))) @ upper
            + (lower.T * (weights * fall * (1 - 2 * low))) @ lower
        )
        step, before = np.linalg.lstsq(information, weights @ scores)[0], likelihood(point)
        while likelihood(point + step) < before and np.abs(step).max() > 1e-8:
            step /= 2
        point = point + step
        if np.abs(step).max() < 1e-6:
            break
    cumulative = _logistic(point[:cuts, None] - problem.wanted / scales @ point[cuts:])
    return _drawn_levels(levels, cumulative, stream)
