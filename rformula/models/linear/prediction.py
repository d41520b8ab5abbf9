"""Beyond the point prediction: its variance, each term's share, and whether it is estimable."""

from typing import NamedTuple

import numpy as np

from rformula.models.linear.fit import LinearFit
from rformula.values import Array


def unscaled_variances(fit: LinearFit, design: Array) -> Array:
    """Of the linear predictor at each row, in units of the dispersion."""
    whitened = fit.solution.whitened(design)
    variances: Array = np.einsum("ij,ij->i", whitened, whitened)
    return variances


def non_estimable_rows(fit: LinearFit, design: Array, tolerance: float = 1e-6) -> Array:
    """The rows that break a dependency that held among the columns in training."""
    solution = fit.solution
    aliased = solution.width - solution.rank
    if not aliased:
        return np.empty(0, np.intp)
    null_space = np.linalg.qr(np.vstack([solution.dependencies(), -np.eye(aliased)]))[0]
    outside = np.linalg.norm(design[:, solution.pivot] @ null_space, axis=1)
    return np.flatnonzero((tolerance * np.linalg.norm(design, axis=1) <= outside) & (outside > 0))


class TermShares(NamedTuple):
    """``predict(type = "terms")``: a column for each term."""

    values: Array
    unscaled_variances: Array
    constant: float


def term_shares(fit: LinearFit, design: Array) -> TermShares:
    """With an intercept, each term is centred on its mean in training."""
    kept = fit.solution.kept
    coefficients, assign = fit.coefficients[kept], fit.coding.assign[kept]
    centres = fit.design().mean(axis=0)[kept] if fit.terms.intercept else np.zeros(len(kept))
    centred = design[:, kept] - centres
    values, variances = np.zeros((2, len(design), len(fit.terms.terms)))
    for place in range(len(fit.terms.terms)):
        own = assign == place + 1
        values[:, place] = centred[:, own] @ coefficients[own]
        variances[:, place] = np.square(centred[:, own] @ fit.solution.inverse_factor[own]).sum(1)
    return TermShares(values, variances, float(centres @ coefficients))
