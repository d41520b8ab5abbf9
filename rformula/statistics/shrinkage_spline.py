"""A penalised cubic regression spline whose smoothness is chosen by REML.

See Wood (2017), "Generalized Additive Models", sections 5.3.1 and 5.4.3. The penalty also shrinks
straight lines a little, so the curve can flatten to the mean.
"""

import numpy as np

from rformula.values import Array, RError

_SHRINKAGE = 0.1


def shrinkage_spline(
    x: Array, y: Array, weights: Array, at: Array, knot_count: int = 10
) -> tuple[Array, Array]:
    """The fit at new points and its standard errors."""
    from scipy.interpolate import CubicSpline
    from scipy.linalg import null_space
    from scipy.optimize import minimize_scalar

    distinct = np.unique(x)
    if len(distinct) < knot_count:
        raise RError(f"x has insufficient unique values to support {knot_count} knots: reduce k.")
    knots = np.quantile(distinct, np.linspace(0, 1, knot_count))
    basis = CubicSpline(knots, np.eye(knot_count), bc_type="natural")
    gaps, bends = np.diff(knots), basis(knots, 2)
    overlaps = np.diag(np.r_[gaps, 0] + np.r_[0, gaps]) / 3
    overlaps += (np.diag(gaps, 1) + np.diag(gaps, -1)) / 6
    sizes, directions = np.linalg.eigh(bends.T @ overlaps @ bends)
    sizes[:2] = sizes[2] * _SHRINKAGE ** np.array([2, 1])
    columns = basis(x)
    centred = null_space(columns.sum(axis=0)[None])
    penalty = np.pad(centred.T @ (directions * sizes) @ directions.T @ centred, (1, 0))
    design = np.c_[np.ones(len(x)), columns @ centred]
    level = np.average(y, weights=weights)
    gram, moments = design.T * weights @ design, design.T @ (weights * (y - level))
    penalty *= np.trace(gram) / np.trace(penalty)
    total = weights @ (y - level) ** 2

    def penalised_error(system: Array) -> float:
        return max(float(total - moments @ np.linalg.solve(system, moments)), 1e-300)

    def criterion(log_weight: float) -> float:
        system = gram + np.exp(log_weight) * penalty
        misfit = (len(x) - 1) * np.log(penalised_error(system))
        return float(misfit + np.linalg.slogdet(system)[1] - (knot_count - 1) * log_weight)

    start = min(np.arange(-20.0, 25), key=criterion)
    best = minimize_scalar(criterion, bounds=(start - 1, start + 1), options={"xatol": 1e-7}).x
    system = gram + np.exp(best) * penalty
    inside = at.clip(knots[0], knots[-1])
    new = np.c_[
        np.ones(len(at)), (basis(inside) + basis(inside, 1) * (at - inside)[:, None]) @ centred
    ]
    variances = np.einsum("ij,ji->i", new, np.linalg.solve(system, new.T))
    scale = penalised_error(system) / (len(x) - 1)
    return level + new @ np.linalg.solve(system, moments), np.sqrt(variances * scale)
