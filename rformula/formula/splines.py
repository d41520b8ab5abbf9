"""B-spline and natural cubic spline bases, on SciPy's B-splines."""

import numpy as np
from scipy.interpolate import BSpline

from rformula.values import Array, RError, warn
from rformula.values.numerics.summation import quantiles


def quantile_knots(x: Array, count: int, boundary: Array) -> Array:
    """Interior knots that part the values inside the boundary into groups of equal size."""
    inside = x[(x >= boundary[0]) & (x <= boundary[1])]
    knots = quantiles(inside, np.linspace(0, 1, count + 2)[1:-1])
    if not np.isin(knots, boundary).any():
        return knots
    for edge, side in zip(boundary, ("left", "right"), strict=True):
        others = knots[knots != edge]
        if not len(others):
            raise RError(f"all interior knots match {side} boundary knot")
        nearest = others[np.abs(others - edge).argmin()]
        knots = np.where(knots == edge, edge + (nearest - edge) / 8, knots)
    warn("shoving 'interior' knots matching boundary knots to inside")
    return knots


def _splines(knots: Array, boundary: Array, degree: int) -> BSpline:
    every = np.sort(np.concatenate([np.repeat(boundary, degree + 1), knots]))
    if not np.isfinite(every).all() or boundary[0] == boundary[1]:
        raise RError("the knots must be finite, and the boundary knots must differ")
    return BSpline(every, np.eye(len(every) - degree - 1), degree)


def b_spline_basis(x: Array, knots: Array, boundary: Array, degree: int, intercept: bool) -> Array:
    """Beyond the boundary, the outermost polynomial pieces go on."""
    basis: Array = _splines(knots, boundary, degree)(x)
    return basis if intercept else basis[:, 1:]


def natural_spline_basis(x: Array, knots: Array, boundary: Array, intercept: bool) -> Array:
    """The cubic splines without curvature at the boundary, which go on from it as lines."""
    splines, first = _splines(knots, boundary, 3), int(not intercept)
    nearest = np.clip(x, *boundary)
    basis, outside = splines(nearest), x != nearest
    basis[outside] += (x - nearest)[outside, None] * splines(nearest[outside], nu=1)
    constraints = splines(boundary, nu=2)[:, first:]
    natural: Array = basis[:, first:] @ np.linalg.qr(constraints.T, "complete")[0][:, 2:]
    return natural
