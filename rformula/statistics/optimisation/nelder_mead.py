"""The simplex search of Nelder and Mead, as in Nash (1990), "Compact numerical methods"."""

import math

import numpy as np

from rformula.statistics.optimisation.result import RELATIVE_TOLERANCE, Function, Minimum
from rformula.values import Array, RError

_HUGE = 1e35  # stands for a value that is not finite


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
    start, size = np.array(start, float), len(start)
    first = function(start)
    if max_evaluations <= 0:
        return Minimum(start, first, 0)
    if not math.isfinite(first):
        raise RError("function cannot be evaluated at initial parameters")
    count, code = 1, 0

    def evaluate(point: Array) -> float:
        nonlocal count
        count += 1
        value = function(point.copy())
        return value if math.isfinite(value) else _HUGE

    tolerance = relative_tolerance * (abs(first) + relative_tolerance)
    step = 0.1 * np.abs(start).max(initial=0) or 0.1
    simplex = np.vstack([start, start + step * np.eye(size)])
    values, low, extent, is_new = np.full(size + 1, first), 0, 10 * step * size, True
    while True:
        if is_new:
            values = np.array(
                [values[low] if k == low else evaluate(simplex[k]) for k in range(size + 1)]
            )
            is_new = False
        low, high = (
            low if values[low] == values.min() else int(values.argmin()),
            int(values.argmax()),
        )
        lowest, highest = values[low], values[high]
        if highest <= lowest + tolerance or lowest <= target:
            break
        centre = sum(simplex, -simplex[high]) / size
        reflected = (1 + reflection) * centre - reflection * simplex[high]
        if (reflected_value := evaluate(reflected)) < highest:
            simplex[high], values[high] = reflected, reflected_value
        if reflected_value < lowest:
            trial = expansion * reflected + (1 - expansion) * centre
        else:
            trial = (1 - contraction) * simplex[high] + contraction * centre
        if (value := evaluate(trial)) < values[high]:
            simplex[high], values[high] = trial, value
        elif reflected_value >= highest:
            simplex, is_new = contraction * (simplex - simplex[low]) + simplex[low], True
            previous, extent = extent, np.abs(simplex - simplex[low]).sum()
            if extent >= previous:
                code = 10
                break
        if count > max_evaluations:
            break
    return Minimum(
        simplex[low], float(values[low]), count, None, 1 if count > max_evaluations else code
    )
