"""Searches that use a gradient: BFGS as in Nash (1990), and SciPy's L-BFGS-B."""

import math
import sys

import numpy as np

from rformula.statistics.optimisation.result import RELATIVE_TOLERANCE, Function, Gradient, Minimum
from rformula.values import Array, RError

_SHRINKAGE = 0.2
_SUFFICIENT_SHARE = 1e-4


def _is_same(first: Array, second: Array) -> bool:
    """Whether two points differ by nothing that shows beside the number ten."""
    return bool((10 + first == 10 + second).all())


def central_differences(
    function: Function, steps: Array, bounds: tuple[Array, Array] | None = None
) -> Gradient:
    def gradient(point: Array) -> Array:
        slopes = np.empty(len(point))
        for place, step in enumerate(steps):
            up, down = point.copy(), point.copy()
            up[place] += step
            down[place] -= step
            width = 2 * step
            if bounds is not None and (
                down[place] < bounds[0][place] or up[place] > bounds[1][place]
            ):
                up, down = np.minimum(up, bounds[1]), np.maximum(down, bounds[0])
                width = up[place] - down[place]
            slopes[place] = (function(up) - function(down)) / width
            if not math.isfinite(slopes[place]):
                raise RError(f"non-finite finite-difference value [{place + 1}]")
        return slopes

    return gradient


def hessian(gradient: Gradient, point: Array, steps: Array) -> Array:
    shifts = np.diag(steps)
    rows = np.array([gradient(point + shift) - gradient(point - shift) for shift in shifts])
    rows = rows.reshape(shifts.shape) / (2 * steps[:, None])
    return np.asarray((rows + rows.T) / 2)


def bfgs(
    function: Function,
    gradient: Gradient,
    start: Array,
    *,
    max_iterations: int = 100,
    relative_tolerance: float = RELATIVE_TOLERANCE,
    target: float = -math.inf,
) -> Minimum:
    """A failed step resets the inverse Hessian; a failure just after that ends the search."""
    point, best = start, function(start)
    if not max_iterations:
        return Minimum(point, best, 1, 1)
    if not math.isfinite(best):
        raise RError("initial value in 'vmmin' is not finite")
    slopes, value = gradient(point), best
    evaluations = gradients = reset_at = 1
    while True:
        if reset_at == gradients:
            inverse = np.eye(len(point))
        direction, is_stuck = -inverse @ slopes, True
        if (descent := direction @ slopes) < 0:
            origin, length = point, 1.0
            while not (is_stuck := _is_same(point := origin + length * direction, origin)):
                value, evaluations = function(point), evaluations + 1
                if math.isfinite(value) and value <= best + descent * length * _SUFFICIENT_SHARE:
                    break
                length *= _SHRINKAGE
            if not (
                value > target
                and abs(value - best) > relative_tolerance * (abs(best) + relative_tolerance)
            ):
                is_stuck, best = True, value
        if not is_stuck:
            best, old_slopes, slopes, gradients = value, slopes, gradient(point), gradients + 1
            step, change = length * direction, slopes - old_slopes
            if (curvature := step @ change) > 0:
                mapped = inverse @ change
                gain = 1 + mapped @ change / curvature
                inverse = (
                    inverse
                    + (
                        gain * np.outer(step, step)
                        - np.outer(step, mapped)
                        - np.outer(mapped, step)
                    )
                    / curvature
                )
            else:
                reset_at = gradients
        if gradients >= max_iterations or (is_stuck and reset_at == gradients):
            return Minimum(point, best, evaluations, gradients, int(gradients >= max_iterations))
        if is_stuck or gradients - reset_at > 2 * len(point):
            reset_at = gradients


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
    code, message = {
        0: (
            0,
            "CONVERGENCE: "
            + (
                "NORM OF PROJECTED GRADIENT <= PGTOL"
                if "GRADIENT" in found.message
                else "REL_REDUCTION_OF_F <= FACTR*EPSMCH"
            ),
        ),
        1: (1, "NEW_X"),
    }.get(found.get("status", 0), (52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH"))
    return Minimum(found.x, found.fun, found.nfev, found.nfev, code, message)
