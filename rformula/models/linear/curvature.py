"""Tests of whether a fit needs the square of a regressor, or of its own predictions."""

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.glm.single_terms import refitting
from rformula.models.linear.anova_table import chi_squared_p_values, t_p_values
from rformula.models.linear.least_squares import least_squares
from rformula.models.lm.fit import LmFit, response_less_offset
from rformula.values import NA_REAL, Array


def square_test(fit: LmFit | GlmFit, values: Array) -> tuple[float, float]:
    """The statistic, t for lm and the fall in deviance for glm, and its p-value."""
    wider = np.column_stack([fit.design(), np.square(values)])
    if isinstance(fit, GlmFit):
        estimate = refitting(fit.problem).fit(wider)
        fall = fit.deviance - estimate.deviance
        return fall, float(chi_squared_p_values(fall, estimate.rank - fit.rank))
    solution = least_squares(wider, response_less_offset(fit.frame), fit.frame.weights)
    if solution.rank == fit.rank:
        return NA_REAL, NA_REAL
    variance = solution.residual_squares / (fit.df_residual - 1)
    ratio = solution.coefficients[-1] / np.sqrt(variance * solution.unscaled_covariance[-1, -1])
    return ratio, float(t_p_values(ratio, fit.df_residual - 1))


def tukey_test(fit: LmFit) -> tuple[float, float]:
    """Tukey's test of additivity, which car refers to the normal distribution."""
    ratio, _ = square_test(fit, fit.fitted)
    return ratio, float(t_p_values(ratio, np.inf))
