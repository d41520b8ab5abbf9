"""Confidence intervals from the profile likelihood (Venables and Ripley 2002, section 8.4).

A coefficient is held at a few values on each side, and the rest are refitted. The limits are read
off a spline through the signed roots of the rise in deviance, so they are not its exact roots.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.glm.single_terms import refitting
from rformula.statistics.distributions.continuous import F_RATIO, NORMAL
from rformula.statistics.interpolation import invert_profile
from rformula.values import NA_REAL, Array, RError

_STEPS_TO_LIMIT = 5
_MOST_STEPS = 9

Rise = Callable[[float, bool], float]
"""The rise in scaled deviance with a coefficient held at a value, maybe the first on its side."""


def profile_intervals(fit: GlmFit, columns: list[int], level: float) -> Array:
    """A row of two limits for each column; NA if it is aliased, or the profile falls short."""
    is_known = fit.family.has_fixed_dispersion and not fit.family.shape_parameters
    df = np.inf if is_known else fit.frame.size - fit.solution.width
    limit = np.sqrt(F_RATIO.q(1 - (1 - level) / 4, 1, df))
    design, errors = fit.design(), np.sqrt(fit.covariance().diagonal())
    bounds = np.full((len(columns), 2), NA_REAL)
    for row, column in zip(bounds, columns, strict=True):
        if not fit.aliased[column]:
            rise = _rise(fit, design, column)
            row[:] = read_profile(rise, fit.coefficients[column], errors[column], limit, level)
    return bounds


def _rise(fit: GlmFit, design: Array, column: int) -> Rise:
    problem = refitting(fit.problem)
    others = design[:, [kept for kept in fit.solution.kept if kept != column]]
    offset, last = 0 if problem.offset is None else problem.offset, fit.estimate

    def rise(value: float, is_first: bool) -> float:
        nonlocal last
        held = replace(problem, offset=offset + design[:, column] * value)
        last = held.fit(others, predictor=(fit.estimate if is_first else last).predictor)
        return float(np.divide(last.deviance - fit.deviance, fit.dispersion))

    return rise


def read_profile(rise: Rise, estimate: float, error: float, limit: float, level: float) -> Array:
    """The two limits, from steps to each side until the root of the rise passes ``limit``."""
    values, roots, step = [estimate], [0.0], limit / _STEPS_TO_LIMIT * error
    for sign in (-1, 1):
        for count in range(1, _MOST_STEPS + 1):
            values.append(estimate + sign * count * step)
            found = rise(values[-1], count == 1)
            if not found > -1e-3:
                raise RError(
                    "profiling has found a better solution, so original fit had not converged"
                )
            roots.append(sign * np.sqrt(max(found, 0)))
            if abs(roots[-1]) >= limit:
                break
    cutoffs = NORMAL.quantile([(1 - level) / 2, (1 + level) / 2], 0, 1)
    return invert_profile(np.array(values), np.array(roots), cutoffs)
