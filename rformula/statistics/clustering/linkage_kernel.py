"""Agglomeration by the updates of Lance and Williams, with a list of nearest neighbours.

SciPy follows chains of neighbours instead, and so breaks ties between distances in another order
than R, which on rounded data gives another tree.
"""

import numpy as np

from rformula.kernels import kernel, warm_up
from rformula.values import Array

WARD, SINGLE, COMPLETE, AVERAGE, MCQUITTY, MEDIAN, CENTROID = range(7)


@kernel(inner=True, inline="always")
def _place(count: int, first: int, second: int) -> int:
    low, high = min(first, second), max(first, second)
    return low * count - (low + 1) * (low + 2) // 2 + high


@kernel(inner=True, inline="always")
def _joined(
    rule: int, a: float, b: float, between: float, size_a: float, size_b: float, size: float
) -> float:
    """The distance from a cluster to the union of two, which are ``a`` and ``b`` away from it."""
    if rule == WARD:
        return ((size_a + size) * a + (size_b + size) * b - size * between) / (
            size_a + size_b + size
        )
    if rule == SINGLE:
        return min(a, b)
    if rule == COMPLETE:
        return max(a, b)
    if rule == AVERAGE:
        return (size_a * a + size_b * b) / (size_a + size_b)
    if rule == MCQUITTY:
        return (a + b) / 2
    if rule == MEDIAN:
        return (a + b - between / 2) / 2
    return (size_a * a + size_b * b - size_a * size_b * between / (size_a + size_b)) / (
        size_a + size_b
    )


@kernel(inner=True)
def _find_neighbour(
    distances: Array, alive: Array, neighbour: Array, nearness: Array, own: int
) -> None:
    """Among the later clusters; the first wins a tie."""
    least, start = np.inf, _place(len(alive), own, own + 1) - own - 1
    for other in range(own + 1, len(alive)):
        if alive[other] and distances[start + other] < least:
            least, neighbour[own] = distances[start + other], other
    nearness[own] = least


@kernel
def agglomerate(distances: Array, sizes: Array, rule: int, pairs: Array, heights: Array) -> None:
    """Overwrites the first two. A cluster goes by its lowest row, and ``pairs`` gets those."""
    count = len(sizes)
    alive, neighbour, nearness = (
        np.ones(count, np.bool_),
        np.zeros(count, np.int64),
        np.empty(count),
    )
    for own in range(count):
        _find_neighbour(distances, alive, neighbour, nearness, own)
    for step in range(count - 1):
        kept = int(np.argmin(nearness))
        gone, height = neighbour[kept], nearness[kept]
        pairs[step, 0], pairs[step, 1], heights[step] = kept, gone, height
        alive[gone], nearness[gone] = False, np.inf
        for other in range(count):
            if alive[other] and other != kept:
                place, far = _place(count, kept, other), distances[_place(count, gone, other)]
                distances[place] = _joined(
                    rule, distances[place], far, height, sizes[kept], sizes[gone], sizes[other]
                )
                if other < kept and distances[place] < nearness[other]:
                    neighbour[other], nearness[other] = kept, distances[place]
        sizes[kept] += sizes[gone]
        for own in range(gone):
            if alive[own] and (neighbour[own] == kept or neighbour[own] == gone):
                _find_neighbour(distances, alive, neighbour, nearness, own)


@warm_up
def _example() -> None:
    agglomerate(np.ones(1), np.ones(2), WARD, np.zeros((1, 2), np.int64), np.zeros(1))
