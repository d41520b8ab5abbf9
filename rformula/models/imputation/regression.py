"""One column's regression on the others: which predictors it can use, and posterior draws."""

import math
from dataclasses import dataclass

import numpy as np

from rformula.models.variates.continuous import chi_squared
from rformula.values import Array
from rformula.values.random.stream import RandomStream

_LEAST_VARIANCE = 1e-4
_LEAST_EIGENVALUE_RATIO = 1e-4
_HIGHEST_CORRELATION = 0.99


@dataclass(frozen=True)
class Regression:
    """The rows where the column is observed, and those to fill. There is no intercept column."""

    y: Array
    centred: Array
    centres: Array
    products: Array
    """The cross-products of ``centred``."""
    wanted: Array
    """The predictors of the rows to fill, less ``centres``."""

    @classmethod
    def of(cls, y: Array, observed: Array, wanted: Array) -> "Regression":
        centres = np.ones(len(y)) @ observed / len(y)
        centred = observed - centres
        return cls(y, centred, centres, centred.T @ centred, wanted - centres)

    def usable_predictors(self) -> Array:
        """Not those that are nearly constant, nearly the target, or nearly dependent."""
        spread, target = np.diag(self.products), self.y - self.y.mean()
        least = _LEAST_VARIANCE * (len(target) - 1)
        if len(target) < 2 or target @ target < least:
            return np.zeros(len(spread), bool)
        scales = np.sqrt(spread)
        closeness = target @ self.centred / math.sqrt(target @ target)
        usable: Array = (spread > least) & (closeness < _HIGHEST_CORRELATION * scales)
        while len(kept := np.flatnonzero(usable)) > 1:
            correlations = self.products[kept][:, kept] / np.outer(scales[kept], scales[kept])
            values = np.linalg.eigvalsh(correlations)
            if values[0] >= _LEAST_EIGENVALUE_RATIO * values[-1]:
                break
            usable[kept[np.abs(np.linalg.eigh(correlations)[1][:, 0]).argmax()]] = False
        return usable

    def on(self, usable: Array) -> "Regression":
        if usable.all():
            return self
        products = self.products[usable][:, usable]
        columns = self.centred[:, usable], self.centres[usable], products, self.wanted[:, usable]
        return Regression(self.y, *columns)

    @property
    def freedom(self) -> int:
        return max(len(self.y) - len(self.centres) - 1, 1)

    def least_squares(self, y: Array) -> tuple[Array, Array, Array]:
        """Fitted values, predictions for the rows to fill, and the inverse of ``products``.

        The usable predictors are so well conditioned that the normal equations lose little.
        """
        scales = np.sqrt(np.diag(self.products))
        sizes = np.outer(scales, scales)
        inverse, level = np.linalg.inv(self.products / sizes) / sizes, y.mean()
        slopes = inverse @ ((y - level) @ self.centred)
        # Equal rows must get equal predictions, which BLAS does not promise.
        fitted = level + np.einsum("ij,j->i", self.centred, slopes)
        return fitted, level + self.wanted @ slopes, inverse

    def posterior_draw(self, y: Array, stream: RandomStream) -> tuple[Array, Array, float]:
        """Fitted values; predictions under drawn coefficients; and the drawn error scale."""
        fitted, predicted, inverse = self.least_squares(y)
        errors, pull = y - fitted, inverse @ self.centres
        sigma = math.sqrt(errors @ errors / chi_squared(stream.uniform_source(), self.freedom, 0))
        covariance = np.empty((len(pull) + 1, len(pull) + 1))  # as with a column of ones first
        covariance[0, 0], covariance[1:, 1:] = 1 / len(y) + self.centres @ pull, inverse
        covariance[0, 1:] = covariance[1:, 0] = -pull
        shift = np.linalg.cholesky(covariance) @ stream.normals(len(covariance)) * sigma
        moved = shift[0] + self.centres @ shift[1:] + self.wanted @ shift[1:]
        return fitted, predicted + moved, sigma

    def level_scores(self) -> Array:
        """Numbers for a factor's levels that the predictors explain best: canonical scores."""
        _, codes, counts = np.unique(self.y, return_inverse=True, return_counts=True)
        if len(counts) < 2 or not len(self.centres):
            return self.y
        indicators = np.eye(len(counts))[codes]
        levels, triangle = np.linalg.qr(indicators)
        design = np.column_stack([np.ones(len(codes)), self.centred + self.centres])
        directions = np.linalg.svd(levels.T @ np.linalg.qr(design)[0])[0]
        scores = np.linalg.solve(triangle, directions[:, 1])[codes]
        return np.asarray((scores - scores.mean()) / scores.std(ddof=1))
