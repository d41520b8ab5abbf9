"""The order in which each predictor's rows are summed.

The order of equal values decides the last bits of the gains. R's is that of a median-of-three
quicksort, which is not stable.
"""

import numpy as np

from rformula.kernels import kernel
from rformula.models.rpart.kernels import inner
from rformula.values.base import Array

_SHORT_RANGE = 11


@kernel
def quicksort(values: Array, rows: Array, tied: Array) -> None:
    """Move the rows with their values, until those that have equal values are in their places.

    ``tied[k]`` counts the values among the k smallest that are not unique.
    """
    waiting = np.empty(128, np.int64)  # the longer part waits, so 64 ranges are enough
    waiting[0], waiting[1] = 0, len(values) - 1
    top = 2
    while top:
        top -= 2
        first, last = waiting[top], waiting[top + 1]
        while last - first >= _SHORT_RANGE and tied[last + 1] > tied[first]:
            lower_end, upper_start = _partition(values, rows, first, last)
            if lower_end - first > last - upper_start:
                waiting[top], waiting[top + 1] = first, lower_end
                first = upper_start
            else:
                waiting[top], waiting[top + 1] = upper_start, last
                last = lower_end
            top += 2
        if tied[last + 1] == tied[first]:
            continue
        for place in range(first + 1, last + 1):
            value, row = values[place], rows[place]
            while place > first and values[place - 1] > value:
                values[place], rows[place] = values[place - 1], rows[place - 1]
                place -= 1
            values[place], rows[place] = value, row


@inner
def _partition(values: Array, rows: Array, first: int, last: int) -> tuple[int, int]:
    """Hoare's partition. Gives the end of the lower part and the start of the upper."""
    a, b, c = values[first], values[(first + last) // 2], values[last]
    pivot = max(min(a, b), min(max(a, b), c))
    low, high = first, last
    while low < high:
        while values[low] < pivot:
            low += 1
        while values[high] > pivot:
            high -= 1
        if low < high:
            if values[low] > values[high]:
                values[low], values[high] = values[high], values[low]
                rows[low], rows[high] = rows[high], rows[low]
            low += 1
            high -= 1
    while low > first and values[low] >= pivot:
        low -= 1
    while high < last and values[high] <= pivot:
        high += 1
    return low, high
