"""Autoregressions of each order up to a limit, and what an ARMA model implies."""

from typing import NamedTuple

import numpy as np

from rformula.statistics.series.autocorrelation import autocovariances, yule_walker
from rformula.statistics.series.filters import recursive_sum
from rformula.values import Array, RError


class Autoregression(NamedTuple):
    weights: Array
    variance: float
    intercept: float = 0.0
    errors: Array | None = None
    """Standard errors, that of the intercept first."""


def by_yule_walker(x: Array, most: int) -> list[Autoregression]:
    covariances = autocovariances(x[:, None], most, demean=False).ravel()
    fits = yule_walker(covariances[1:] / covariances[0])
    variances = np.cumprod([covariances[0], *(1 - fit[-1] ** 2 for fit in fits[1:])])
    return list(map(Autoregression, fits, variances))


def by_burg(x: Array, most: int) -> list[Autoregression]:
    """Each partial correlation minimises the forward and backward errors together."""
    fits, forward, backward = [Autoregression(np.empty(0), x @ x / len(x))], x, x
    for _ in range(most):
        forward, backward, last = forward[1:], backward[:-1], fits[-1].weights
        partial = 2 * (forward @ backward) / (forward @ forward + backward @ backward)
        forward, backward = forward - partial * backward, backward - partial * forward
        weights = np.append(last - partial * last[::-1], partial)
        fits.append(Autoregression(weights, fits[-1].variance * (1 - partial**2)))
    return fits


def by_least_squares(x: Array, most: int, has_intercept: bool) -> list[Autoregression]:
    """It stops short at the first order whose lags are collinear."""
    fits, unit = [], x.std()
    for order in range(most + 1):
        rows = np.lib.stride_tricks.sliding_window_view(x / unit, order + 1)[:, ::-1]
        design = np.column_stack([np.ones((len(rows), int(has_intercept))), rows[:, 1:]])
        if design.size and np.linalg.matrix_rank(design) < design.shape[1]:
            break
        inverse = np.linalg.inv(design.T @ design)
        found = inverse @ (rows[:, 0] @ design)
        variance = np.mean((rows[:, 0] - design @ found) ** 2)
        found, errors = (
            np.append([0] * (not has_intercept), part) * np.append(unit, np.ones(order))
            for part in (found, np.sqrt(inverse.diagonal() * variance))
        )
        fits.append(Autoregression(found[1:], variance * unit**2, found[0], errors))
    return fits


def impulse_response(ar: Array, ma: Array, lags: int) -> Array:
    """The weights of the model as an endless moving average, from lag 0."""
    return recursive_sum(np.concatenate([[1], ma, np.zeros(lags)])[: lags + 1], ar)


def arma_correlations(ar: Array, ma: Array, lags: int) -> Array:
    """From lag 0, by the third method of Brockwell and Davis (1991, section 3.3)."""
    size = max(len(ar), len(ma)) + 1
    moments = np.correlate(np.append(1, ma), impulse_response(ar, ma, len(ma)), "full")[len(ma) :]
    system = np.eye(size)
    for lag, weight in enumerate(ar, 1):
        system[np.arange(size), np.abs(np.arange(size) - lag)] -= weight
    try:
        first = np.linalg.solve(system, np.pad(moments, (0, size - len(moments))))
    except np.linalg.LinAlgError:
        raise RError("Lapack routine dgesv: system is exactly singular") from None
    later = recursive_sum(np.zeros(lags), ar, first[::-1][: len(ar)])
    return np.asarray(np.append(first, later)[: lags + 1] / first[0])
