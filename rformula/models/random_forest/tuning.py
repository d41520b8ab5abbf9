"""The search for the best ``mtry``."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple


class Trial(NamedTuple):
    mtry: float
    error: float
    improvement: float


def search_one_way(
    error_of: Callable[[float], float],
    start: float,
    error: float,
    factor: float,
    limit: int,
    least_improvement: float,
    *,
    upwards: bool,
) -> Iterator[Trial]:
    """Scale ``mtry`` by ``factor`` for as long as the error falls by a large enough share."""
    mtry, improvement = start, math.inf
    while improvement >= least_improvement:
        last = mtry
        mtry = (
            min(limit, math.floor(mtry * factor)) if upwards else max(1, math.ceil(mtry / factor))
        )
        if mtry == last:
            return
        found = error_of(mtry)
        improvement = 1 - found / error if error else -math.inf if found else math.nan
        yield Trial(mtry, found, improvement)
        if improvement > least_improvement:
            error = found
