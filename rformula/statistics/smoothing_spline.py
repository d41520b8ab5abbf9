"""Cubic smoothing splines on a B-spline basis (Hastie and Tibshirani 1990), as R tunes them.

R searches a rescaled penalty, spar, to a tolerance of 1e-4 and keeps the last fit that it tried,
so SciPy's smoothing spline, which has a knot at every point, agrees to a few digits only.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rformula.statistics.optimisation.brent import find_minimum
from rformula.values import Array, RError
from rformula.values.numerics.summation import mean

_MOST_KNOTS = 3000
_THIRD = 0.333  # R's value in the integral of the penalty, which shows in the fourth digit


class SplineFit(NamedTuple):
    spar: float
    penalty: float
    coefficients: Array
    fitted: Array
    leverages: Array
    tries: int = 0


def knot_count(points: int) -> int:
    """All of fewer than 50 points, and a slowly growing number of more."""
    if points < 50:
        return points
    if points >= 3200:
        return int(200 + (points - 3200) ** 0.2)
    sizes, logs = [50, 200, 800, 3200], [math.log2(count) for count in (50, 100, 140, 200)]
    k = sum(points >= size for size in sizes) - 1
    return int(
        2 ** (logs[k] + (logs[k + 1] - logs[k]) * (points - sizes[k]) / (sizes[k + 1] - sizes[k]))
    )


def spline_values(knots: Array, coefficients: Array, at: Array, order: int = 0) -> Array:
    """On the unit interval, and straight beyond it."""
    from scipy.interpolate import BSpline

    curve, inside = BSpline(knots, coefficients, 3), np.clip(at, 0, 1)
    values = curve(inside, order) * ((order < 2) | (at == inside))
    return np.asarray(values + (order == 0) * curve(inside, 1) * (at - inside))


@dataclass(frozen=True, eq=False)
class SplineProblem:
    y: Array
    weights: Array
    knots: Array
    basis: Any
    gram: Array
    roughness: Array

    @classmethod
    def of(cls, x: Array, y: Array, weights: Array, knot_count: int) -> "SplineProblem":
        """For distinct, sorted x from 0 to 1."""
        from scipy.interpolate import BSpline

        if not 2 <= knot_count <= min(len(x), _MOST_KNOTS):
            raise RError(f"the number of knots must be from 2 to {min(len(x), _MOST_KNOTS)}")
        inner = x[np.linspace(1, len(x), knot_count).astype(int) - 1]
        knots = np.concatenate([[0.0] * 3, inner, [1.0] * 3])
        basis = BSpline.design_matrix(x, knots, 3)
        curvatures = BSpline(knots, np.eye(knot_count + 2), 3)(inner, 2)
        starts, rises, widths = curvatures[:-1], np.diff(curvatures, axis=0), np.diff(inner)
        mixed = starts.T * widths @ rises / 2
        roughness = starts.T * widths @ starts + mixed + mixed.T + _THIRD * rises.T * widths @ rises
        return cls(y, weights, knots, basis, (basis.T * weights @ basis).toarray(), roughness)

    @property
    def ratio(self) -> float:
        return float(self.gram.diagonal()[2:-3].sum() / self.roughness.diagonal()[2:-3].sum())

    def at_spar(self, spar: float) -> SplineFit:
        return self.at_penalty(self.ratio * np.float64(256) ** (3 * spar - 1))._replace(spar=spar)

    def at_penalty(self, penalty: float) -> SplineFit:
        from scipy.linalg import cho_solve_banded, cholesky_banded

        system = self.gram + penalty * self.roughness
        bands = np.array([np.append(np.zeros(lag), system.diagonal(lag)) for lag in (3, 2, 1, 0)])
        try:
            factor = cholesky_banded(bands), False
        except ValueError:
            raise RError("smoothing parameter value too small or too large") from None
        coefficients = cho_solve_banded(factor, self.basis.T @ (self.weights * self.y))
        inverse = cho_solve_banded(factor, np.eye(len(system)))
        values, places = self.basis.data.reshape(-1, 4), self.basis.indices.reshape(-1, 4)
        spreads = np.einsum(
            "ij,ijk,ik->i", values, inverse[places[:, :, None], places[:, None]], values
        )
        return SplineFit(
            math.nan, penalty, coefficients, self.basis @ coefficients, spreads * self.weights
        )

    def best(self, criterion: Callable[[SplineFit], float]) -> SplineFit:
        tried: list[SplineFit] = []

        def score(spar: float) -> float:
            tried.append(self.at_spar(spar))
            return float(criterion(tried[-1]))

        spar = find_minimum(score, -1.5, 1.5, 1e-4, relative=2e-8)
        return tried[-1]._replace(spar=spar, tries=len(tried))


class Pooled(NamedTuple):
    """The data with one point for each distinct x."""

    x: Array
    y: Array
    weights: Array
    places: Array
    """For each original point, its distinct x."""
    squares: float
    """Those of y about its means."""

    @classmethod
    def of(cls, x: Array, y: Array, weights: Array, tolerance: float) -> "Pooled":
        _, first, places = np.unique(
            np.rint((x - mean(x)) / tolerance), return_index=True, return_inverse=True
        )
        totals = np.bincount(places, weights)
        means = np.bincount(places, weights * y) / np.where(totals > 0, totals, 1)
        return cls(x[first], means, totals, places, float(weights @ (y - means[places]) ** 2))
