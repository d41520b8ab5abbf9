"""Searches that use a gradient: BFGS as in Nash (1990), and finite differences."""

import math
from collections.abc import Callable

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
    report: Callable[[int, float], None] | None = None,
) -> Minimum:
    """A failed step resets the inverse Hessian; a failure just after that ends the search.

    ``report`` is told the number and the value of each iteration as it starts.
    """
    point, best = start, function(start)
    if not max_iterations:
        return Minimum(point, best, 1, 1)
    if not math.isfinite(best):
        raise RError("initial value in 'vmmin' is not finite")
    slopes, value = gradient(point), best
    evaluations = gradients = reset_at = 1
    while True:
        if report:
            report(gradients, value)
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


def forward_hessian(function: Function, point: Array) -> Array:
    """From values that have 12 good digits (Dennis and Schnabel 1983, section 5.6)."""
    steps = 1e-4 * np.maximum(np.abs(point), 1)
    moves = np.diag(steps)
    once = np.array([function(point + move) for move in moves])
    twice = np.zeros_like(moves)
    for i, j in zip(*np.triu_indices(len(point)), strict=True):
        twice[i, j] = twice[j, i] = function(point + moves[i] + moves[j])
    return np.asarray((twice + function(point) - np.add.outer(once, once)) / np.outer(steps, steps))
