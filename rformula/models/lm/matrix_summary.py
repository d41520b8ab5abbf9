"""Errors, tests and diagnostics of a least-squares fit, from its residuals and QR factors."""

from typing import NamedTuple

import numpy as np

from rformula.models.linear.anova_table import f_p_values, t_p_values
from rformula.values import NA_REAL, Array


class MatrixSummary(NamedTuple):
    estimates: Array
    residuals: Array
    """Times the roots of the weights, with NA for incomplete rows."""
    unscaled: Array

    @property
    def df(self) -> int:
        return int(np.count_nonzero(~np.isnan(self.residuals))) - len(self.estimates)

    @property
    def variance(self) -> np.float64:
        return np.float64(np.nansum(self.residuals**2)) / self.df

    @property
    def covariance(self) -> Array:
        return self.unscaled * self.variance

    @property
    def errors(self) -> Array:
        return np.asarray(np.sqrt(self.covariance.diagonal()))

    @property
    def correlation(self) -> Array:
        return np.asarray(self.covariance / np.outer(self.errors, self.errors))

    def coefficient_tests(self) -> Array:
        ratios = self.estimates / self.errors
        return np.column_stack([self.estimates, self.errors, ratios, t_p_values(ratios, self.df)])

    def overall_test(self, effects: Array) -> tuple[float | Array, ...]:
        """Sigma, R squared, F, its two degrees of freedom and its p-value."""
        explained, count = effects @ effects, len(effects)
        f = explained / count / self.variance
        share = explained / (explained + self.variance * self.df)
        return np.sqrt(self.variance), share, f, count, self.df, f_p_values(f, count, self.df)

    def diagnostics(self, basis: Array) -> dict[str, Array]:
        """``basis`` has orthonormal columns, and a row for each complete one."""
        hat = np.full(len(self.residuals), NA_REAL)
        hat[~np.isnan(self.residuals)] = np.square(basis).sum(axis=1)
        standardised = self.residuals / np.sqrt(self.variance * (1 - hat))
        studentised = standardised * np.sqrt((self.df - 1) / (self.df - standardised**2))
        return {
            "hat": hat,
            "std.res": standardised,
            "stud.res": studentised,
            "cooks": standardised**2 * hat / ((1 - hat) * len(self.estimates)),
            "dfits": studentised * np.sqrt(hat / (1 - hat)),
        }
