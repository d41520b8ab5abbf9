"""What each observation does to a linear fit: leverage, and the effects of leaving it out.

The formulas are those of Belsley, Kuh and Welsch (1980) and, for a glm, Williams (1987). Rows
of weight zero are left out of every result.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rformula.models.linear.fit import LinearFit
from rformula.models.linear.least_squares import weighted_rows
from rformula.values import Array

_EPSILON = np.finfo(float).eps


def finite_or_nan(values: Array) -> Array:
    """A row of leverage one has no deletion diagnostics."""
    return np.where(np.isinf(values), np.nan, values)


@dataclass(frozen=True, eq=False)
class Influence:
    fit: LinearFit

    def used(self, values: Array) -> Array:
        weights = self.fit.solve_weights
        return values if weights is None else values[weights != 0]

    @cached_property
    def basis(self) -> Array:
        """Q of the kept columns' QR."""
        fit, reflections = self.fit, self.fit.solution.reflections
        if reflections is not None:
            return reflections.rotate(np.eye(len(reflections.packed), fit.rank), back=True)
        return fit.solution.whitened(weighted_rows(fit.design(), fit.solve_weights))

    @cached_property
    def leverages(self) -> Array:
        hat = np.einsum("ij,ij->i", self.basis, self.basis)
        slack = 1e-10 if self.fit.solution.reflections is None else 10 * _EPSILON
        return np.where(hat >= 1 - slack, 1.0, hat)

    @cached_property
    def raw_residuals(self) -> Array:
        return self.used(self.fit.deviance_residuals)

    @cached_property
    def residuals(self) -> Array:
        """Without rounding noise, which R keeps only in DFFITS and Cook's distance."""
        sizes = np.abs(self.raw_residuals)
        return np.where(sizes < 100 * _EPSILON * np.median(sizes), 0.0, self.raw_residuals)

    @cached_property
    def _predicted_residuals(self) -> Array:
        return np.where(self.leverages < 1, self.residuals / (1 - self.leverages), 0.0)

    @cached_property
    def sigmas(self) -> Array:
        """The residual standard deviation without each row."""
        left = self.residuals @ self.residuals - self.residuals * self._predicted_residuals
        sigmas: Array = np.sqrt(left / (self.fit.df_residual - 1))
        return sigmas

    @cached_property
    def coefficient_changes(self) -> Array:
        """DFBETA: each kept coefficient less its value without the row."""
        directions = self.basis @ self.fit.solution.inverse_factor.T
        changes: Array = directions * self._predicted_residuals[:, None]
        return changes

    @property
    def scaled_changes(self) -> Array:
        errors = np.sqrt(self.fit.solution.unscaled_covariance.diagonal())
        scaled: Array = self.coefficient_changes / np.outer(self.sigmas, errors)
        return scaled

    def standardised(self, residuals: Array, spread: Array | float) -> Array:
        return finite_or_nan(residuals / (spread * np.sqrt(1 - self.leverages)))

    @property
    def studentised(self) -> Array:
        return self.standardised(self.residuals, self.sigmas)

    def likelihood_residuals(self, pearson: Array) -> Array:
        """A glm's: about the signed root of the fall in deviance without each row."""
        hat, deviance = self.leverages, self.residuals
        return finite_or_nan(
            np.sign(deviance) * np.sqrt(deviance**2 + hat * pearson**2 / (1 - hat))
        )

    def cooks_distances(self, residuals: Array) -> Array:
        hat, fit = self.leverages, self.fit
        return finite_or_nan((residuals / (1 - hat)) ** 2 * hat / (fit.dispersion * fit.rank))

    @property
    def fitted_changes(self) -> Array:
        """DFFITS."""
        hat = self.leverages
        return finite_or_nan(self.raw_residuals * np.sqrt(hat) / (self.sigmas * (1 - hat)))

    @property
    def covariance_ratios(self) -> Array:
        df, rank = self.fit.df_residual, self.fit.rank
        ratios: Array = 1 / ((1 - self.leverages) * ((df - 1 + self.studentised**2) / df) ** rank)
        return ratios


def notable(table: Array) -> Array:
    """Which measures pass their customary bounds.

    The columns are DFBETAS, then DFFITS, the covariance ratio, Cook's distance and leverage.
    """
    from scipy.special import fdtr

    fitted, ratios, cook, hat = table[:, -4:].T
    count, rank = np.count_nonzero(hat > 0), table.shape[1] - 4
    return np.column_stack(
        [
            np.abs(table[:, :rank]) > 1,
            np.abs(fitted) > 3 * np.sqrt(rank / (count - rank)),
            np.abs(1 - ratios) > 3 * rank / (count - rank),
            fdtr(rank, count - rank, cook) > 0.5,
            hat > 3 * rank / count,
        ]
    )
