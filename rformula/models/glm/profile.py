"""Confidence intervals from the profile likelihood (Venables and Ripley 2002, section 8.4).

A coefficient is held at a few values on each side, and the rest are refitted. The limits are read
off a spline through the signed roots of the rise in deviance, so they are not its exact roots.
"""

from dataclasses import replace

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.glm.single_terms import refitting
from rformula.statistics.distributions.continuous import F_RATIO, NORMAL
from rformula.statistics.interpolation import invert_profile
from rformula.values import NA_REAL, Array, RError

_STEPS_TO_LIMIT = 5
_MOST_STEPS = 9


def profile_intervals(fit: GlmFit, columns: list[int], level: float) -> Array:
    """A row of two limits for each column; NA if it is aliased, or the profile falls short."""
    is_known = fit.family.has_fixed_dispersion and not fit.family.shape_parameters
    df = np.inf if is_known else fit.frame.size - fit.solution.width
    limit = np.sqrt(F_RATIO.q(1 - (1 - level) / 4, 1, df))
    cutoffs = NORMAL.quantile([(1 - level) / 2, (1 + level) / 2], 0, 1)
    design, errors = fit.design(), np.sqrt(fit.covariance().diagonal())
    bounds = np.full((len(columns), 2), NA_REAL)
    for row, column in zip(bounds, columns, strict=True):
        if not fit.aliased[column]:
            values, roots = _profile(
                fit, design, column, limit / _STEPS_TO_LIMIT * errors[column], limit
            )
            row[:] = invert_profile(values, roots, cutoffs)
    return bounds


def _profile(
    fit: GlmFit, design: Array, column: int, step: float, limit: float
) -> tuple[Array, Array]:
    problem = refitting(fit.problem)
    others = design[:, [kept for kept in fit.solution.kept if kept != column]]
    offset = 0 if problem.offset is None else problem.offset
    values, roots = [fit.coefficients[column]], [0.0]
    for sign in (-1, 1):
        predictor = fit.estimate.predictor
        for count in range(1, _MOST_STEPS + 1):
            values.append(values[0] + sign * count * step)
            held = replace(problem, offset=offset + design[:, column] * values[-1])
            estimate = held.fit(others, predictor=predictor)
            predictor, rise = (
                estimate.predictor,
                (estimate.deviance - fit.deviance) / fit.dispersion,
            )
            if not rise > -1e-3:
                raise RError(
                    "profiling has found a better solution, so original fit had not converged"
                )
            roots.append(sign * np.sqrt(max(rise, 0)))
            if abs(roots[-1]) >= limit:
                break
    return np.array(values), np.array(roots)
