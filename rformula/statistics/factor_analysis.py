"""Maximum-likelihood factor analysis (Lawley and Maxwell, 1971).

For given uniquenesses the best loadings come from the eigenvectors of the rescaled correlation
matrix, so only the uniquenesses are searched.
"""

from typing import NamedTuple

import numpy as np

from rformula.statistics.optimisation.bounded import bounded_bfgs
from rformula.values import Array, RError

_SCALE = 0.01


class Factors(NamedTuple):
    loadings: Array
    uniquenesses: Array
    objective: float
    evaluations: int


def _profile(correlation: Array, uniquenesses: Array, count: int) -> tuple[Array, float]:
    roots = np.sqrt(uniquenesses)
    values, vectors = np.linalg.eigh(correlation / np.outer(roots, roots))
    values, vectors = values[::-1], vectors[:, ::-1]
    loadings = roots[:, None] * vectors[:, :count] * np.sqrt(np.maximum(values[:count] - 1, 0))
    return loadings, float((values[count:] - np.log(values[count:]) - 1).sum())


def fit_factors(correlation: Array, count: int) -> Factors:
    size = len(correlation)
    if not np.isfinite(correlation).all() or np.linalg.eigvalsh(correlation)[0] < 1e-14:
        raise RError("the correlation matrix is singular, or has missing values")

    def objective(scaled: Array) -> float:
        return _profile(correlation, scaled * _SCALE, count)[1]

    def gradient(scaled: Array) -> Array:
        psi = scaled * _SCALE
        explained = (_profile(correlation, psi, count)[0] ** 2).sum(axis=1)
        return np.asarray((explained + psi - 1) / psi**2 * _SCALE)

    start = (1 - 0.5 * count / size) / np.diag(np.linalg.inv(correlation)) / _SCALE
    bounds = np.full(size, 0.005 / _SCALE), np.full(size, 1 / _SCALE)
    found = bounded_bfgs(objective, gradient, start, bounds, max_iterations=1000)
    if found.convergence:
        raise RError("unable to optimize from this starting value")
    psi = found.point * _SCALE
    return Factors(_profile(correlation, psi, count)[0], psi, found.value, found.evaluations or 0)


def arrangement(loadings: Array) -> Array:
    """The matrix that puts the largest factor first and makes each column's sum positive."""
    signs = np.where(loadings.sum(axis=0) < 0, -1.0, 1.0)
    return np.diag(signs)[:, np.argsort(-(loadings**2).sum(axis=0), kind="stable")]


def factor_scores(
    standard: Array, correlation: Array, fit: Factors, rotation: Array, method: str
) -> Array:
    """Thomson's regression scores, or Bartlett's weighted least squares."""
    loadings = fit.loadings @ rotation
    if method == "regression":
        weights = np.linalg.solve(correlation, loadings)
    else:
        scaled = loadings / fit.uniquenesses[:, None]
        weights = scaled @ np.linalg.inv(loadings.T @ scaled)
    return np.asarray(standard @ weights)
