"""Robust regression by iterated reweighting (Venables and Ripley 2002, section 6.5)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rformula.models.linear.least_squares import LeastSquares, least_squares
from rformula.statistics.distributions.continuous import NORMAL
from rformula.values import Array, RError
from rformula.values.numerics.summation import median, variance

Psi = Callable[[Array, bool], Array]
"""Of standardised residuals: the weights psi(u) / u, or else the derivative of psi."""


def huber(u: Array, derivative: bool, k: float) -> Array:
    return np.abs(u) <= k if derivative else np.minimum(1, k / np.abs(u))


def bisquare(u: Array, derivative: bool, c: float) -> Array:
    squares = np.minimum(1, np.square(u / c))
    return np.asarray((1 - squares) * ((1 - 5 * squares) if derivative else (1 - squares)))


def hampel(u: Array, derivative: bool, a: float, b: float, c: float) -> Array:
    size = np.minimum(np.abs(u) + 1e-50, c)
    if derivative:
        return np.select([size <= a, size <= b, np.abs(u) <= c], [1, 0, -a / (c - b)], 0)
    return np.select([size <= a, size <= b], [1, a / size], a * (c - size) / (c - b) / size)


@dataclass(frozen=True, eq=False)
class MEstimate:
    """Rows are already scaled by the roots of any prior weights."""

    start: LeastSquares
    last: LeastSquares
    residuals: Array
    weights: Array
    scale: float
    changes: list[float]
    converged: bool
    psi: Psi

    @property
    def df(self) -> int:
        return len(self.residuals) - self.start.width

    @cached_property
    def spread(self) -> float:
        """What takes the place of sigma in the standard errors, with Huber's correction."""
        standardised = self.residuals / self.scale
        squares = np.square(self.residuals * self.psi(standardised, False)).sum() / self.df
        slopes = self.psi(standardised, True).astype(float)
        inflation = self.start.width * variance(slopes) / (len(slopes) * slopes.mean() ** 2)
        return float(np.sqrt(squares) * (1 + inflation) / slopes.mean())


def m_estimate(
    x: Array, y: Array, psi: Psi, huber_bound: float | None, iterations: int, accuracy: float
) -> MEstimate:
    """The scale is the MAD about zero, or Huber's proposal 2 if it is given a bound."""
    if not len(y) or not (start := least_squares(x, y)).is_finite:
        raise RError("the data are empty, or have missing or infinite values")
    if start.rank < start.width:
        raise RError("'x' is singular: singular fits are not implemented in 'rlm'")
    last, residuals, weights = start, start.residuals(x, y, None), np.ones(len(y))
    scale, changes = 1.4826 * median(np.abs(residuals)), list[float]()
    for _ in range(iterations):
        scale = _next_scale(residuals, scale, huber_bound, len(y) - start.width)
        if scale == 0:
            break
        weights = psi(residuals / scale, False)
        last, before = least_squares(x, y, weights), residuals
        residuals = y - x @ last.coefficients
        changes.append(np.sqrt(np.square(before - residuals).sum() / max(1e-20, before @ before)))
        if changes[-1] <= accuracy:
            break
    converged = bool(scale == 0 or (changes and changes[-1] <= accuracy))
    return MEstimate(start, last, residuals, weights, scale, changes, converged, psi)


def _next_scale(residuals: Array, scale: float, bound: float | None, df: int) -> float:
    if bound is None:
        return median(np.abs(residuals)) / 0.6745
    inside = 2 * NORMAL.p(bound, 0, 1) - 1
    expected = inside + bound**2 * (1 - inside) - 2 * bound * NORMAL.density(bound, 0.0, 1.0).item()
    return float(np.sqrt(np.minimum(residuals**2, (bound * scale) ** 2).sum() / (df * expected)))
