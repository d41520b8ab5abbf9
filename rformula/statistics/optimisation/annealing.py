"""Simulated annealing with the cooling schedule of Bélisle (1992)."""

import math
from collections.abc import Callable

from rformula.statistics.optimisation.result import HUGE, Function, Minimum
from rformula.values import Array
from rformula.values.random.stream import RandomStream


def anneal(
    function: Function,
    propose: Callable[[Array], Array] | None,
    start: Array,
    random: RandomStream,
    *,
    evaluations: int,
    first_temperature: float,
    trials_each: int,
) -> Minimum:
    """Without ``propose``, a candidate is a normal step whose size falls with the temperature."""

    def score(point: Array) -> float:
        return value if math.isfinite(value := function(point)) else HUGE

    point = best = start
    value = lowest = score(start)
    for done in range(evaluations - 1):
        temperature = first_temperature / math.log(done // trials_each * trials_each + math.e)
        if propose is None:
            candidate = point + temperature / first_temperature * random.normals(len(point))
        else:
            candidate = propose(point)
        rise = (offered := score(candidate)) - value
        if rise <= 0 or random.uniform() < math.exp(-rise / temperature):
            point, value = candidate, offered
            if value <= lowest:
                best, lowest = point, value
    return Minimum(best, lowest, evaluations)
