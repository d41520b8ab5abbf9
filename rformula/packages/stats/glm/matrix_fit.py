"""``glm.fit``: the iterations of ``glm`` on a design matrix that the user made."""

from typing import Any

import numpy as np

from rformula.models.glm.family import Family
from rformula.models.glm.irls import Problem
from rformula.models.glm.options import GlmOptions
from rformula.packages.stats.data_matrix import data_matrix
from rformula.packages.stats.glm.families import as_family, family_record
from rformula.packages.stats.glm.glm import control_options
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    r_function,
)
from rformula.values import (
    Double,
    List,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
)
from rformula.values.factors import codes_of, is_factor


@r_function("glm.fit")
def glm_fit(
    interpreter: Interpreter,
    site: CallSite,
    x: RValue,
    y: RValue,
    weights: Double | None = None,
    start: Double | None = None,
    etastart: Double | None = None,
    mustart: Double | None = None,
    offset: Double | None = None,
    family: RValue | None = None,
    control: List | None = None,
    intercept: bool = True,
) -> dict[str, Any]:
    """Fit to a matrix, which must hold its own column of ones. The result is a plain list."""
    chosen = Family.of("gaussian") if family is None else as_family(interpreter, site, family)
    design = data_matrix(interpreter, x)
    values = (
        1.0 * (codes_of(y) != 0) if is_factor(y) and chosen.is_binomial else as_double(y).shaped()
    )
    values = values[:, 0] if values.ndim == 2 and values.shape[1] == 1 else values
    count, width = design.values.shape
    by_row = (values, weights, etastart, mustart, offset)
    if not count or any(given is not None and len(given) != count for given in by_row):
        raise RError("'x' must have a row for each value of 'y', 'weights' and 'offset'")
    if start is not None and len(start) != width:
        raise RError(f"length of 'start' should equal {width}")
    prior, shift, first, predictor = (
        None if given is None else given.data for given in (weights, offset, start, etastart)
    )
    has_start = any(given is not None for given in (start, etastart, mustart))
    response = chosen.prepare(values, np.ones(count) if prior is None else prior, has_start)
    if mustart is not None:
        response = response._replace(start=mustart.data)
    options = GlmOptions(**control_options(interpreter, control or List.of([])))
    problem = Problem(chosen, response, shift, options.control(interpreter))
    found = problem.fit(design.values, first, predictor)
    used = int(np.count_nonzero(response.weights))
    names = y.names if isinstance(y, Vector) else None
    return {
        "coefficients": from_array(found.coefficients, design.columns),
        "residuals": from_array(problem.working_residuals(found), names),
        "fitted.values": from_array(found.mean, names),
        "rank": found.rank,
        "family": family_record(chosen),
        "linear.predictors": from_array(found.predictor, names),
        "deviance": found.deviance,
        "aic": chosen.misfit(response, found.mean, found.deviance) + 2 * found.rank,
        "null.deviance": problem.null_deviance(intercept),
        "iter": found.iterations,
        "weights": from_array(found.working_weights, names),
        "prior.weights": from_array(response.weights, names),
        "df.residual": used - found.rank,
        "df.null": used - intercept,
        "y": from_array(response.y, names),
        "converged": found.converged,
        "boundary": found.at_boundary,
    }
