"""The simplex search of Nelder and Mead, as in Nash (1990), "Compact numerical methods"."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rformula.statistics.optimisation.result import HUGE, RELATIVE_TOLERANCE, Function, Minimum
from rformula.values import Array, RError


class Rules(NamedTuple):
    max_evaluations: int
    relative_tolerance: float = RELATIVE_TOLERANCE
    target: float = -math.inf
    reflection: float = 1.0
    contraction: float = 0.5
    expansion: float = 2.0


Search = Callable[[Array, float, Any, Rules], tuple[Array, float, int, int]]


def nelder_mead(
    function: Function,
    start: Array,
    *,
    max_evaluations: int = 500,
    relative_tolerance: float = RELATIVE_TOLERANCE,
    target: float = -math.inf,
    reflection: float = 1.0,
    contraction: float = 0.5,
    expansion: float = 2.0,
) -> Minimum:
    """Stop when the vertices' values agree to the tolerance, or the lowest reaches ``target``."""
    start = np.array(start, float)
    first = function(start)
    if max_evaluations <= 0:
        return Minimum(start, first, 0)
    if not math.isfinite(first):
        raise RError("function cannot be evaluated at initial parameters")
    search = simplex_search(lambda point, _: function(point.copy()))
    rules = Rules(max_evaluations, relative_tolerance, target, reflection, contraction, expansion)
    point, value, count, code = search(start, first, None, rules)
    return Minimum(point, float(value), count, None, code)


def simplex_search(function: Callable[[Array, Any], float]) -> Search:
    """The search for one function, written so that numba can compile it where it can the function.

    It takes the start, the value there, the function's second argument and the rules, and gives
    the best point, its value, the number of evaluations and R's code of convergence.
    """

    def search(
        start: Array, first: float, data: Any, rules: Rules
    ) -> tuple[Array, float, int, int]:
        def evaluate(point: Array) -> float:
            value = function(point, data)
            return value if math.isfinite(value) else HUGE

        size, count, code = len(start), 1, 0
        tolerance = rules.relative_tolerance * (abs(first) + rules.relative_tolerance)
        step = 0.1 * np.abs(start).max() if start.any() else 0.1
        simplex = start + step * np.eye(size + 1, size, -1)
        values, low, extent, is_new = np.full(size + 1, first), 0, 10 * step * size, True
        while True:
            if is_new:
                for vertex in range(size + 1):
                    if vertex != low:
                        values[vertex] = evaluate(simplex[vertex])
                count, is_new = count + size, False
            high = int(values.argmax())
            low = low if values[low] == values.min() else int(values.argmin())
            lowest, highest = values[low], values[high]
            if highest <= lowest + tolerance or lowest <= rules.target:
                break
            centre = -simplex[high]
            for vertex in range(size + 1):
                np.add(centre, simplex[vertex], centre)
            centre = centre / size
            reflected = (1 + rules.reflection) * centre - rules.reflection * simplex[high]
            reflected_value = evaluate(reflected)
            if reflected_value < highest:
                simplex[high], values[high] = reflected, reflected_value
            if reflected_value < lowest:
                trial = rules.expansion * reflected + (1 - rules.expansion) * centre
            else:
                trial = (1 - rules.contraction) * simplex[high] + rules.contraction * centre
            value, count = evaluate(trial), count + 2
            if value < values[high]:
                simplex[high], values[high] = trial, value
            elif reflected_value >= highest:
                simplex, is_new = rules.contraction * (simplex - simplex[low]) + simplex[low], True
                previous, extent = extent, np.abs(simplex - simplex[low]).sum()
                if extent >= previous:
                    code = 10
                    break
            if count > rules.max_evaluations:
                break
        return simplex[low], values[low], count, 1 if count > rules.max_evaluations else code

    return search
