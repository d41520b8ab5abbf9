"""L-BFGS-B as Byrd, Lu, Nocedal and Zhu (1995) describe it.

Each round follows the projected gradient to the first minimum of a quadratic model, minimises the
model over the variables that are still free, and searches along the line to that point. SciPy has
the revision of 2011, which projects that last point instead of cutting the step short, and so stops
at other digits than R once a bound is met.
"""

import math
import sys
from dataclasses import dataclass

import numpy as np

from rformula.statistics.optimisation.result import Function, Gradient, Minimum
from rformula.statistics.optimisation.wolfe_search import Trial, wolfe_step
from rformula.values import Array, RError

Bounds = tuple[Array, Array]
_EPSILON = sys.float_info.epsilon
_LONGEST_STEP = 1e10
_FLAT = "CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL"
_SETTLED = "CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH"


class _Curvature:
    """The model's Hessian from the latest steps and changes of gradient: theta I - W K^-1 W'."""

    def __init__(self, pairs: list[tuple[Array, Array]], size: int) -> None:
        steps, changes = np.reshape(pairs, (len(pairs), 2, size)).transpose(1, 0, 2)
        products = steps @ changes.T
        self.theta = changes[-1] @ changes[-1] / products[-1, -1] if pairs else 1.0
        self.w, lower = np.vstack([changes, self.theta * steps]).T, np.tril(products, -1)
        self.k = np.block(
            [[-np.diag(products.diagonal()), lower.T], [lower, self.theta * steps @ steps.T]]
        )

    def times(self, vector: Array) -> Array:
        return np.asarray(self.theta * vector - self.w @ np.linalg.solve(self.k, vector @ self.w))

    def solve(self, free: Array, vector: Array) -> Array:
        """With the rows and columns of the free variables, by Woodbury's identity."""
        w = self.w[free]
        inner = np.linalg.solve(self.k - w.T @ w / self.theta, vector @ w)
        return np.asarray((vector + w @ inner / self.theta) / self.theta)


def _walls(point: Array, direction: Array, bounds: Bounds) -> tuple[Array, Array]:
    """The bound that each variable heads for, and the step length that reaches it."""
    walls = np.where(direction < 0, *bounds)
    return walls, np.where(direction == 0, np.inf, np.maximum((walls - point) / direction, 0))


def _cauchy_point(
    point: Array, slopes: Array, model: _Curvature, bounds: Bounds
) -> tuple[Array, Array]:
    """The first minimum along the projected gradient, and which variables are free there."""
    walls, times = _walls(point, -slopes, bounds)
    is_held = (slopes == 0) & ((point == bounds[0]) | (point == bounds[1]))
    free, reached, time = (times > 0) & ~is_held, point, 0.0
    while (direction := -slopes * free).any():
        bend = model.times(direction)
        ahead = max(-(slopes @ direction + (reached - point) @ bend) / (direction @ bend), 0)
        first = np.where(free, times, np.inf).argmin()
        if not free[first] or not ahead >= times[first] - time:
            return reached + ahead * direction, free
        reached, time = reached + (times[first] - time) * direction, times[first]
        reached[first], free[first] = walls[first], False
    return reached, free


def _model_minimum(point: Array, slopes: Array, model: _Curvature, bounds: Bounds) -> Array:
    corner, free = _cauchy_point(point, slopes, model, bounds)
    if not model.k.size or not free.any():
        return corner
    direction = np.zeros(len(point))
    direction[free] = -model.solve(free, (slopes + model.times(corner - point))[free])
    walls, times = _walls(corner, direction, bounds)
    length = min(times.min(), 1)
    return np.where(times == length, walls, corner + length * direction)


@dataclass
class _Walker:
    """The point that was evaluated last."""

    function: Function
    gradient: Gradient
    evaluations: int = 0

    def visit(self, point: Array) -> None:
        self.point, self.value = point, self.function(point)
        if not math.isfinite(self.value):
            raise RError("L-BFGS-B needs finite values of 'fn'")
        self.slopes, self.evaluations = self.gradient(point), self.evaluations + 1

    def search(self, target: Array, bounds: Bounds, is_first: bool) -> bool:
        """Move along the line to the target, or stay if no step will do."""
        point, value, slopes = self.point, self.value, self.slopes
        direction, is_finite = target - point, np.isfinite(bounds)
        longest = min(_walls(point, direction, bounds)[1].min(), _LONGEST_STEP)
        longest = 1.0 if is_first and is_finite.any() else longest
        is_blind = is_first and not is_finite.all()
        step = min(1 / np.linalg.norm(direction), longest) if is_blind else 1.0

        def evaluate(step: float) -> Trial:
            self.visit(target if step == 1 else point + step * direction)
            return Trial(step, self.value, self.slopes @ direction)

        origin = Trial(0.0, value, slopes @ direction)
        if origin.slope < 0 and wolfe_step(evaluate, origin, step, longest):
            return True
        self.point, self.value, self.slopes = point, value, slopes
        return False

    def is_flat(self, bounds: Bounds, tolerance: float) -> bool:
        projected = np.clip(self.slopes, self.point - bounds[1], self.point - bounds[0])
        return bool(np.abs(projected).max(initial=0) <= tolerance)

    def result(self, code: int, message: str) -> Minimum:
        return Minimum(self.point, self.value, self.evaluations, self.evaluations, code, message)


@np.errstate(all="ignore")
def bounded_bfgs(
    function: Function,
    gradient: Gradient,
    start: Array,
    bounds: Bounds,
    *,
    max_iterations: int = 100,
    memory: int = 5,
    factor: float = 1e7,
    gradient_tolerance: float = 0.0,
) -> Minimum:
    if not (bounds[0] <= bounds[1]).all():
        return Minimum(start, 0.0, 0, 0, 52, "ERROR: NO FEASIBLE SOLUTION")
    walker, iterations = _Walker(function, gradient), 0
    walker.visit(np.clip(start, *bounds))
    pairs: list[tuple[Array, Array]] = []
    while not walker.is_flat(bounds, gradient_tolerance):
        point, value, slopes = walker.point, walker.value, walker.slopes
        try:
            target = _model_minimum(point, slopes, _Curvature(pairs, len(point)), bounds)
        except np.linalg.LinAlgError:
            target = point
        if not walker.search(target, bounds, is_first=not iterations):
            if not pairs:
                return walker.result(52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH")
            pairs = []
            continue
        if (iterations := iterations + 1) > max_iterations:
            return walker.result(1, "NEW_X")
        if value - walker.value <= factor * _EPSILON * max(abs(value), abs(walker.value), 1):
            return walker.result(
                0, _FLAT if walker.is_flat(bounds, gradient_tolerance) else _SETTLED
            )
        step, change = walker.point - point, walker.slopes - slopes
        if step @ change > -_EPSILON * (step @ slopes):
            pairs = [*pairs, (step, change)][-memory:]
    return walker.result(0, _FLAT)
