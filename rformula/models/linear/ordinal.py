"""Cumulative link models for an ordered response: P(Y <= k) = F(cut_k - x'b)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rformula.models.glm.family import Family
from rformula.models.glm.irls import Control, Problem
from rformula.models.glm.links import Link
from rformula.models.glm.profile import read_profile
from rformula.statistics.distributions.continuous import CHI_SQUARED, LOGISTIC, NORMAL
from rformula.statistics.optimisation.quasi_newton import bfgs, hessian
from rformula.statistics.optimisation.result import Minimum
from rformula.values import Array, RError, UnsupportedError
from rformula.values.numerics.summation import total


class _Latent(NamedTuple):
    """The distribution of the unobserved response."""

    first_link: str
    """Of the binary regression that gives starting values."""
    probability: Callable[[Array], Array]
    density: Callable[[Array], Array]


_LATENT = {
    "logistic": _Latent(
        "logit",
        lambda z: LOGISTIC.probability(z, 0.0, 1.0),
        lambda z: LOGISTIC.density(z, 0.0, 1.0),
    ),
    "probit": _Latent(
        "probit", lambda z: NORMAL.probability(z, 0.0, 1.0), lambda z: NORMAL.density(z, 0.0, 1.0)
    ),
    "loglog": _Latent("probit", lambda z: np.exp(-np.exp(-z)), lambda z: np.exp(-z - np.exp(-z))),
    "cloglog": _Latent("probit", lambda z: 1 - np.exp(-np.exp(z)), lambda z: np.exp(z - np.exp(z))),
}
_FAR = 100  # stands for the infinite outer cuts
_HESSIAN_STEP = 1e-3


@dataclass(frozen=True, eq=False)
class OrdinalModel:
    """The search is over the slopes, the first cut, and the logarithms of the gaps between cuts."""

    x: Array
    codes: Array
    class_count: int
    weights: Array
    method: str

    def _parts(self, point: Array) -> tuple[Array, Array]:
        width = self.x.shape[1]
        return point[:width], np.cumsum([point[width], *np.exp(point[width + 1 :])])

    def _bounds(self, point: Array) -> Array:
        """Of each row's class, on the latent scale: the lower ones, then the upper."""
        slopes, cuts = self._parts(point)
        edges = np.array([-np.inf, *cuts, np.inf])[[self.codes, self.codes + 1],]
        lower, upper = edges - self._predictor(slopes)
        return np.stack([np.maximum(lower, -_FAR), np.minimum(upper, _FAR)])

    def _predictor(self, slopes: Array) -> Array:
        return np.asarray(self.x @ slopes)

    def _cumulative(self, z: Array) -> Array:
        return _LATENT[self.method].probability(z.ravel()).reshape(z.shape)

    def _misfit(self, point: Array) -> float:
        chances = np.diff(self._cumulative(self._bounds(point)), axis=0)[0]
        return -float(total(self.weights * np.log(chances))) if (chances > 0).all() else np.inf

    def _cut_slopes(self, point: Array) -> Array:
        """The derivatives of the cuts, a row for each."""
        gaps = np.exp(point[self.x.shape[1] + 1 :])
        return np.tril(np.tile([1, *gaps], (len(gaps) + 1, 1)))

    def _gradient(self, point: Array) -> Array:
        bounds, count = self._bounds(point), self.class_count
        densities = _LATENT[self.method].density(bounds.ravel()).reshape(bounds.shape)
        lower, upper = densities * self.weights / np.diff(self._cumulative(bounds), axis=0)
        by_cut = (
            np.bincount(self.codes, lower, count)[1:] - np.bincount(self.codes, upper, count)[:-1]
        )
        return np.append((upper - lower) @ self.x, by_cut @ self._cut_slopes(point))

    def _start(self) -> Array:
        """From a binary regression at the middle cut, with cuts spaced for equal classes."""
        middle, family = (
            self.class_count // 2,
            Family.of("binomial", Link(_LATENT[self.method].first_link)),
        )
        response = family.prepare((self.codes >= middle).astype(float), self.weights)
        binary = Problem(family, response, None, Control()).fit(
            np.column_stack([np.ones(len(self.x)), self.x])
        )
        if not binary.converged:
            raise RError("attempt to find suitable starting values failed")
        if np.isnan(binary.coefficients).any():
            raise UnsupportedError("rformula's polr() does not drop aliased terms")
        shares = np.arange(1, self.class_count) / self.class_count
        spacing = np.log(shares / (1 - shares)) / (1 if self.method == "logistic" else 1.7)
        cuts = spacing - spacing[middle - 1] - binary.coefficients[0]
        return np.array([*binary.coefficients[1:], cuts[0], *np.log(np.diff(cuts))])

    @cached_property
    def minimum(self) -> Minimum:
        return bfgs(self._misfit, self._gradient, self._start())

    @property
    def slopes(self) -> Array:
        return self._parts(self.minimum.point)[0]

    @property
    def cuts(self) -> Array:
        return self._parts(self.minimum.point)[1]

    @cached_property
    def curvature(self) -> Array:
        """The Hessian, in the parameters of the search."""
        point = self.minimum.point
        return hessian(self._gradient, point, np.full(len(point), _HESSIAN_STEP))

    @cached_property
    def covariance(self) -> Array:
        """Of the slopes and then the cuts."""
        point, width = self.minimum.point, self.x.shape[1]
        change = np.eye(len(point))
        change[width:, width:] = self._cut_slopes(point)
        return np.asarray(change @ np.linalg.pinv(self.curvature, 2.0**-26) @ change.T)

    def probabilities(self, x: Array) -> Array:
        below = self._cumulative(self.cuts - (x @ self.slopes)[:, None])
        return np.diff(below, axis=1, prepend=0, append=1)


@dataclass(frozen=True, eq=False)
class _WithOffset(OrdinalModel):
    offset: Array
    start: Array

    def _predictor(self, slopes: Array) -> Array:
        return np.asarray(self.offset + self.x @ slopes)

    def _start(self) -> Array:
        return self.start


def profile_limits(model: OrdinalModel, columns: list[int], level: float) -> Array:
    """A row of two limits for each of these slopes."""
    limit = np.sqrt(CHI_SQUARED.q(1 - (1 - level) / 4, 1))

    def limits(column: int) -> Array:
        others, start = np.delete(model.x, column, 1), np.delete(model.minimum.point, column)
        rest = others, model.codes, model.class_count, model.weights, model.method

        def rise(value: float, _: bool) -> float:
            held = _WithOffset(*rest, model.x[:, column] * value, start)
            return 2 * (held.minimum.value - model.minimum.value)

        error = np.sqrt(model.covariance[column, column])
        return read_profile(rise, model.slopes[column], error, limit, level)

    return np.array([*map(limits, columns)])
