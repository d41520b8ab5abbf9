"""Minimisation within bounds, by SciPy's L-BFGS-B."""

import math
import sys

import numpy as np

from rformula.statistics.optimisation.result import Function, Gradient, Minimum
from rformula.values import Array, RError


def bounded_bfgs(
    function: Function,
    gradient: Gradient,
    start: Array,
    bounds: tuple[Array, Array],
    *,
    max_iterations: int = 100,
    memory: int = 5,
    factor: float = 1e7,
    gradient_tolerance: float = 0.0,
) -> Minimum:
    from scipy.optimize import minimize

    def both(point: Array) -> tuple[float, Array]:
        if not math.isfinite(value := function(point)):
            raise RError("L-BFGS-B needs finite values of 'fn'")
        return value, gradient(point)

    if not len(start):
        return Minimum(start, function(start), 1, 0, 0, "NOTHING TO DO")
    if (bounds[0] > bounds[1]).any():
        return Minimum(start, 0.0, 0, 0, 52, "ERROR: NO FEASIBLE SOLUTION")
    options = {
        "maxcor": memory,
        "ftol": factor * sys.float_info.epsilon,
        "gtol": gradient_tolerance,
        "maxiter": max_iterations + 1,
        "maxfun": 2**31 - 1,
    }
    found = minimize(
        both, start, jac=True, method="L-BFGS-B", bounds=np.column_stack(bounds), options=options
    )
    reason = (
        "NORM OF PROJECTED GRADIENT <= PGTOL"
        if "GRADIENT" in found.message
        else "REL_REDUCTION_OF_F <= FACTR*EPSMCH"
    )
    endings = {0: (0, f"CONVERGENCE: {reason}"), 1: (1, "NEW_X")}
    code, message = endings.get(
        found.get("status", 0), (52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH")
    )
    return Minimum(found.x, found.fun, found.nfev, found.nfev, code, message)
