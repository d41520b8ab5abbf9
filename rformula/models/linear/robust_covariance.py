"""Sandwich covariances of lm and glm coefficients (Zeileis 2004, 2006)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.linear.fit import LinearFit
from rformula.models.lm.fit import LmFit
from rformula.values import Array, RError

Correction = Literal["HC3", "const", "HC", "HC0", "HC1", "HC2", "HC4", "HC4m", "HC5"]


def _lagged_products(scores: Array, weights: Array) -> Array:
    """The sum of the products of all pairs of rows, weighted by how far apart they are."""
    window, start = np.append(weights[:0:-1], weights), len(weights) - 1
    smoothed = [np.convolve(column, window)[start : start + len(scores)] for column in scores.T]
    products = np.array(smoothed) @ scores
    return np.asarray((products + products.T) / 2)


@dataclass(frozen=True, eq=False)
class Scores:
    """The estimating functions of a fit, for the coefficients that are not aliased."""

    fit: LinearFit

    @cached_property
    def design(self) -> Array:
        return self.fit.design()[:, self.fit.solution.kept]

    @cached_property
    def weights(self) -> Array:
        weights = self.fit.solve_weights
        return np.ones(self.fit.frame.size) if weights is None else weights

    @cached_property
    def weighted_residuals(self) -> Array:
        fit = self.fit
        if isinstance(fit, GlmFit):
            return np.asarray(fit.residuals_of("working") * self.weights)
        assert isinstance(fit, LmFit)
        fit.require_one_response("sandwich")
        return np.asarray(fit.residuals * self.weights)

    @cached_property
    def dispersion(self) -> float:
        """It divides the scores and multiplies the bread, so no covariance depends on it."""
        fit = self.fit
        if not isinstance(fit, GlmFit) or fit.family.has_fixed_dispersion:
            return 1.0
        return float(np.square(self.weighted_residuals).sum() / self.weights.sum())

    @cached_property
    def values(self) -> Array:
        return np.asarray(self.design * (self.weighted_residuals / self.dispersion)[:, None])

    @property
    def bread(self) -> Array:
        scale = self.fit.observations * self.dispersion
        return np.asarray(self.fit.solution.unscaled_covariance * scale)

    @property
    def small_sample_factor(self) -> float:
        rows, columns = self.design.shape
        return float(rows / np.float64(rows - columns))

    @cached_property
    def leverages(self) -> Array:
        whitened = self.design @ self.fit.solution.inverse_factor
        return np.asarray(np.square(whitened).sum(axis=1) * self.weights)

    @property
    def decisive_rows(self) -> list[str]:
        """Those of leverage 1: the fit passes through them, so their variances are unknown."""
        rows = np.flatnonzero(self.leverages > 1 - 1e-10)
        return list(self.fit.frame.row_labels.data[rows]) if len(rows) else []

    def covariance(self, meat: Array) -> Array:
        return np.asarray(self.bread @ meat @ self.bread / len(self.design))

    def heteroscedastic_meat(self, correction: Correction) -> Array:
        rows = len(self.design)
        squares = np.square(self.weighted_residuals / self.dispersion)
        if correction == "const":
            squares = np.full(rows, squares.mean())
        if correction in ("const", "HC1"):
            squares = squares * self.small_sample_factor
        elif correction not in ("HC", "HC0"):
            if self.decisive_rows:
                return np.full((self.design.shape[1],) * 2, np.nan)
            relative = self.leverages / self.leverages.mean()
            squares = squares / (1 - self.leverages) ** {
                "HC2": 1,
                "HC3": 2,
                "HC4": np.minimum(relative, 4),
                "HC4m": np.minimum(relative, 1) + np.minimum(relative, 1.5),
                "HC5": np.minimum(relative, max(4, 0.7 * relative.max())) / 2,
            }[correction]  # fmt: skip
        return np.asarray(self.design.T @ (self.design * squares[:, None]) / rows)

    def clustered_meat(self, clusters: Array, *, by_rows: bool, by_clusters: bool) -> Array:
        """The flags choose the two small-sample corrections."""
        (rows, columns), count = self.design.shape, clusters.max() + 1
        sums = np.array([np.bincount(clusters, column) for column in self.values.T])
        meat: Array = sums @ sums.T / rows
        meat = meat * ((rows - 1) / (rows - columns) if by_rows else 1)
        return meat * count / (count - 1) if by_clusters else meat

    def newey_west_meat(self, lag: int | None, prewhiten: bool) -> Array:
        """With Bartlett's weights, maybe on the residuals of a first-order autoregression."""
        scores = self.values
        recolouring: Array = np.eye(self.design.shape[1])
        if prewhiten:
            slopes = np.linalg.lstsq(scores[:-1], scores[1:])[0]
            scores = scores[1:] - scores[:-1] @ slopes
            recolouring = np.linalg.inv(recolouring - slopes.T)
        lag = self._automatic_lag(scores, prewhiten) if lag is None else lag
        if not 0 <= lag < len(scores):
            raise RError("'lag' must be at least 0 and less than the number of observations")
        products = _lagged_products(scores, 1 - np.arange(lag + 1) / (lag + 1))
        return np.asarray(recolouring @ products @ recolouring.T / len(self.design))

    def andrews_meat(self) -> Array:
        """With quadratic spectral weights, and the bandwidth of Andrews (1991) from AR(1) fits."""
        scores, rows = self.values, len(self.design)
        slopes = scores[:, int(self.fit.coding.intercept and scores.shape[1] > 1) :]
        before, after = (part - part.mean(axis=0) for part in (slopes[:-1], slopes[1:]))
        rho = (before * after).sum(axis=0) / np.square(before).sum(axis=0)
        power = np.square(after - rho * before).sum(axis=0) ** 2 / (1 - rho) ** 4
        bandwidth = 1.3221 * (rows * (4 * rho**2 / (1 - rho) ** 4) @ power / power.sum()) ** 0.2
        angles = 1.2 * np.pi * np.arange(1, rows) / bandwidth
        weights = np.append(1, 3 * (np.sin(angles) / angles - np.cos(angles)) / angles**2)
        last = np.flatnonzero(np.abs(weights) > 1e-7)[-1]
        return _lagged_products(scores, weights[: last + 1]) / rows

    def _automatic_lag(self, scores: Array, prewhitened: bool) -> int:
        """Newey and West (1994), on the sum of the scores of all but the intercept."""
        rows, first = len(self.design), int(self.fit.coding.intercept and scores.shape[1] > 1)
        total = scores[:, first:].sum(axis=1)
        lags = np.arange(1, int((3 if prewhitened else 4) * (rows / 100) ** (2 / 9)) + 1)
        products = np.array([total[lag:] @ total[:-lag] for lag in lags])
        ratio = 2 * (lags @ products) / (total @ total + 2 * products.sum())
        return int(1.1447 * (ratio**2 * rows) ** (1 / 3))
