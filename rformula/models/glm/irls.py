"""Iteratively reweighted least squares, with R's stopping rule and step halving.

R stops at a relative change in deviance of 1e-8, well short of the exact optimum, and takes
standard errors from the last solve. So the path, not only its limit, decides the printed digits.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rformula.models.glm.family import Family, Response, no_valid_start
from rformula.models.glm.links import EPSILON
from rformula.models.linear.least_squares import LeastSquares, least_squares
from rformula.values import NA_REAL, Array, RError, warn

_MOST_PLAIN_CELLS = 20_000
_PLAIN_CONDITION = 1e-6


def _plain_solve(x: Array, target: Array, weights: Array) -> Array | None:
    """One LAPACK call for a small design that is far from aliased, or else None.

    `least_squares` takes five times as long there, and only the last round needs all it keeps.
    """
    from scipy.linalg.lapack import dgels

    rows, width = x.shape
    if x.size > _MOST_PLAIN_CELLS or rows < width:
        return None
    root = np.sqrt(weights)
    factor, solved, _ = dgels(x * root[:, None], target * root, overwrite_a=True, overwrite_b=True)
    sizes = np.abs(factor[:width])
    is_safe = sizes.diagonal().min() > _PLAIN_CONDITION * sizes.max() and math.isfinite(solved[0])
    return solved[:width] if is_safe else None


@dataclass(frozen=True)
class Control:
    epsilon: float = 1e-8
    maxit: int = 25
    trace: Callable[[str, float, int | None], None] | None = None
    """Receives a label, a deviance and the iteration."""

    def __post_init__(self) -> None:
        if not self.epsilon > 0:
            raise RError("value of 'epsilon' must be > 0")
        if self.maxit < 1:
            raise RError("maximum number of iterations must be > 0")

    @property
    def tolerance(self) -> float:
        return min(1e-7, self.epsilon / 1000)


class Point(NamedTuple):
    coefficients: Array | None
    predictor: Array
    mean: Array
    deviance: float


@dataclass(frozen=True, eq=False)
class Estimate:
    solution: LeastSquares
    coefficients: Array
    """NA where aliased."""
    predictor: Array
    mean: Array
    deviance: float
    working_weights: Array
    working_response: Array
    """These two are of the last solve, and so a step behind the rest."""
    iterations: int
    converged: bool
    at_boundary: bool

    @property
    def rank(self) -> int:
        return self.solution.rank


@dataclass(frozen=True, eq=False)
class Problem:
    """All of a model but its design matrix, so that submodels can share it."""

    family: Family
    response: Response
    offset: Array | None
    control: Control

    def fit(self, x: Array, start: Array | None = None, predictor: Array | None = None) -> Estimate:
        """Start from a linear predictor, or else from coefficients, or else from the response."""
        point = self._first_point(x, start, predictor)
        iteration, converged, at_boundary = 0, not x.shape[1], not x.shape[1]
        solution = None
        while True:
            target, weights = self._linearise(point)
            if not x.shape[1]:
                break
            iteration += 1
            solution, coefficients = None, _plain_solve(x, target, weights)
            if coefficients is None:
                solution = self._solve(x, target, weights)
                coefficients = np.zeros(x.shape[1])
                coefficients[solution.kept] = solution.coefficients[solution.kept]
            previous, point = point, self._point(x, coefficients)
            if self.control.trace:
                self.control.trace("Deviance", point.deviance, iteration)
            point, at_boundary = self._shortened(x, point, previous)
            converged = (
                abs(point.deviance - previous.deviance) / (0.1 + abs(point.deviance))
                < self.control.epsilon
            )
            if converged or iteration == self.control.maxit:
                break
        if iteration:
            self._warn_of_trouble(point.mean, converged, at_boundary)
        solution = solution or self._solve(x, target, weights)
        coefficients = np.array(() if point.coefficients is None else point.coefficients)
        coefficients[solution.pivot[solution.rank :]] = NA_REAL
        return Estimate(
            solution, coefficients, *point[1:], weights, target, iteration, converged, at_boundary
        )

    def working_residuals(self, estimate: Estimate) -> Array:
        return np.asarray(
            (self.response.y - estimate.mean) / self.family.link.slope(estimate.predictor)
        )

    def null_deviance(self, intercept: bool) -> float:
        y, weights = self.response.y, self.response.weights
        if intercept:
            return self.family.deviance(
                self.response, np.full(len(y), (weights * y).sum() / weights.sum())
            )
        return self._point(np.empty((len(y), 0)), np.empty(0)).deviance

    def _solve(self, x: Array, target: Array, weights: Array) -> LeastSquares:
        solution = least_squares(x, target, weights, self.control.tolerance)
        if not solution.is_finite:
            x_is_fine = np.isfinite(x).all() and np.isfinite(weights).all()
            raise RError(f"NA/NaN/Inf in '{'y' if x_is_fine else 'x'}'")
        return solution

    def _first_point(self, x: Array, start: Array | None, predictor: Array | None) -> Point:
        if not x.shape[1]:
            point = self._point(x, np.empty(0))
        elif predictor is not None:
            point = self._at(predictor, None)
        elif start is not None:
            point = self._point(x, start)
        else:
            point = self._at(self.family.link.predictor(self.response.start), None)
        if not self._is_valid(point):
            raise no_valid_start() if x.shape[1] else RError("invalid fitted means in empty model")
        return point

    def _point(self, x: Array, coefficients: Array) -> Point:
        predictor = x @ coefficients
        return self._at(predictor if self.offset is None else predictor + self.offset, coefficients)

    def _at(self, predictor: Array, coefficients: Array | None) -> Point:
        mean = self.family.link.mean(predictor)
        return Point(coefficients, predictor, mean, self.family.deviance(self.response, mean))

    def _is_valid(self, point: Point) -> bool:
        if self.family.link.gives_probabilities:
            return math.isfinite(point.deviance)
        return self.family.link.allows(point.predictor) and self.family.allows(point.mean)

    def _linearise(self, point: Point) -> tuple[Array, Array]:
        """The working response and weights. Rows that carry no information get weight zero."""
        slope, prior = self.family.link.slope(point.predictor), self.response.weights
        target = point.predictor if self.offset is None else point.predictor - self.offset
        target = target + (self.response.y - point.mean) / slope
        weights = prior * slope * slope / self.family.variance(point.mean)
        if np.count_nonzero(prior * slope) < len(prior):
            idle = (prior == 0) | (slope == 0)
            if idle.all():
                raise RError("no observations are informative")
            target[idle] = weights[idle] = 0
        return target, weights

    def _shortened(self, x: Array, point: Point, previous: Point) -> tuple[Point, bool]:
        """Halve a step until the deviance is finite, and then until the means are possible."""
        checks: list[tuple[Callable[[Point], bool], str]] = [
            (lambda point: math.isfinite(point.deviance), " due to divergence"),
            (self._is_valid, ": out of bounds"),
        ]
        halved = False
        for number, (is_fine, reason) in enumerate(checks, 1):
            if is_fine(point):
                continue
            if previous.coefficients is None:
                raise RError(
                    "no valid set of coefficients has been found: please supply starting values"
                )
            warn(f"step size truncated{reason}")
            for _ in range(self.control.maxit):
                point = self._point(x, (previous.coefficients + point.coefficients) / 2)
                if is_fine(point):
                    break
            else:
                raise RError(f"inner loop {number}; cannot correct step size")
            halved = True
            if self.control.trace:
                self.control.trace("Step halved: new deviance", point.deviance, None)
        return point, halved

    def _warn_of_trouble(self, mean: Array, converged: bool, at_boundary: bool) -> None:
        if not converged:
            warn("glm.fit: algorithm did not converge")
        if at_boundary:
            warn("glm.fit: algorithm stopped at boundary value")
        edge = 10 * EPSILON
        if self.family.name == "binomial" and (mean.min() < edge or mean.max() > 1 - edge):
            warn("glm.fit: fitted probabilities numerically 0 or 1 occurred")
        if self.family.name == "poisson" and mean.min() < edge:
            warn("glm.fit: fitted rates numerically 0 occurred")
