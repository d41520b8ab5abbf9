"""The maximum-likelihood shape of a gamma model (McCullagh and Nelder 1989, section 8.3.6)."""

import numpy as np
import scipy

from rformula.models.glm.fit import GlmFit
from rformula.values import warn

_ACCURACY = 2.0**-13
_MOST_STEPS = 10


def gamma_shape(fit: GlmFit) -> tuple[float, float]:
    """With its standard error, by Newton's steps from an approximation in the mean deviance."""
    y, weights = fit.problem.response.y, fit.problem.response.weights
    ratios, mean_deviance = y / fit.estimate.mean, np.divide(fit.deviance, fit.df_residual)
    shape = (6 + 2 * mean_deviance) / (mean_deviance * (6 + mean_deviance))
    for _ in range(_MOST_STEPS):
        shapes = shape * weights
        score = weights @ (np.log(ratios * shapes) + 1 - ratios - scipy.special.psi(shapes))
        information = weights @ (weights * scipy.special.polygamma(1, shapes) - 1 / shape)
        shape += score / information
        if abs(score / information) <= _ACCURACY:
            break
    else:
        warn("iteration limit reached")
    return shape, np.sqrt(1 / information)
