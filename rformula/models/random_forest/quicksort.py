"""A sort that leaves equal values in the order of ``sort.int(method = "quick")``.

That order decides how a node's sums round, and so which ties a forest sees. The method is
Singleton's (1969, CACM algorithm 347) with Peto's drifting pivot position (1970, CACM 13, 624).
"""

import numpy as np

from rformula.kernels import warm_up
from rformula.models.draws import entry, inlined
from rformula.values import Array

STACK_SIZE = 128
_SHORT = 10


@inlined
def _swap(values: Array, tags: Array, one: int, other: int) -> None:
    values[one], values[other] = values[other], values[one]
    tags[one], tags[other] = tags[other], tags[one]


@inlined
def _partition(values: Array, tags: Array, low: int, high: int, place: float) -> tuple[int, int]:
    """Part around a median of three. Gives the end of the low part and the start of the high."""
    middle = low + int((high - low) * place)
    if values[low] > values[middle]:
        _swap(values, tags, low, middle)
    if values[high] < values[middle]:
        _swap(values, tags, high, middle)
        if values[low] > values[middle]:
            _swap(values, tags, low, middle)
    pivot = values[middle]
    while True:
        high -= 1
        while values[np.uintp(high)] > pivot:
            high -= 1
        low += 1
        while values[np.uintp(low)] < pivot:
            low += 1
        if low > high:
            return high, low
        _swap(values, tags, low, high)


@inlined
def _insertion_sort(values: Array, tags: Array, low: int, high: int) -> None:
    for unsorted in range(low + 1, high + 1):
        value, tag, place = values[unsorted], tags[unsorted], unsorted
        while place > low and value < values[place - 1]:
            values[place], tags[place] = values[place - 1], tags[place - 1]
            place -= 1
        values[place], tags[place] = value, tag


@entry
def quicksort(values: Array, tags: Array, stack: Array) -> None:
    """Sort ``values`` in place, and move ``tags`` with them."""
    low, high, depth, place = 0, len(values) - 1, 0, 0.375
    is_first = True
    while True:
        is_short = high - low <= _SHORT
        # The part at the very start is never sorted by insertion, and only it moves the pivot.
        if high <= low or (is_short and low > 0):
            _insertion_sort(values, tags, low, high)
            if depth == 0:
                return
            depth -= 2
            low, high = stack[depth], stack[depth + 1]
            continue
        if is_short or is_first:
            place += 0.0390625 if place < 0.5898437 else -0.21875
            is_first = False
        low_end, high_start = _partition(values, tags, low, high, place)
        if low_end - low <= high - high_start:
            stack[depth], stack[depth + 1] = high_start, high
            high = low_end
        else:
            stack[depth], stack[depth + 1] = low, low_end
            low = high_start
        depth += 2


def quick_order(values: Array) -> Array:
    """``sort.int(values, method = "quick", index.return = TRUE)$ix - 1``."""
    order = np.arange(len(values), dtype=np.uint32)
    quicksort(np.array(values, np.float64), order, np.empty(STACK_SIZE, np.int64))
    return order


@warm_up
def _example() -> None:
    quick_order(np.zeros(2))
