"""Maximum-likelihood factor analysis (Lawley and Maxwell, 1971).

For given uniquenesses the best loadings come from the eigenvectors of the rescaled correlation
matrix, so only the uniquenesses are searched.
"""

from typing import NamedTuple

import numpy as np
import scipy.optimize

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

    def objective(scaled: Array) -> tuple[float, Array]:
        psi = scaled * _SCALE
        loadings, value = _profile(correlation, psi, count)
        return value, ((loadings**2).sum(axis=1) + psi - 1) / psi**2 * _SCALE

    found = scipy.optimize.minimize(
        objective,
        (1 - 0.5 * count / size) / np.diag(np.linalg.inv(correlation)) / _SCALE,
        jac=True,
        method="L-BFGS-B",
        bounds=[(0.005 / _SCALE, 1 / _SCALE)] * size,
        options={"maxcor": 5, "ftol": 1e7 * 2.0**-52, "gtol": 0, "maxiter": 1000},
    )
    if not found.success:
        raise RError("unable to optimize from this starting value")
    psi = found.x * _SCALE
    return Factors(_profile(correlation, psi, count)[0], psi, float(found.fun), int(found.nfev))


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
