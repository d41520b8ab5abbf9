"""The loops that NumPy cannot express."""

import numpy as np

from rformula.kernels import kernel, warm_up
from rformula.values import Array


@kernel
def feed_back(values: Array, weights: Array) -> None:
    """Add to each value the weighted ones before it, the first weight on the latest."""
    for time in range(len(weights), len(values)):
        total = values[time]
        for lag in range(len(weights)):
            total += values[time - 1 - lag] * weights[lag]
        values[time] = total


@kernel(inner=True)
def _split(x: Array, low: int, high: int) -> tuple[int, int]:
    """Singleton's partition about a median of three: the left part's end and the right's start."""
    middle = (low + high) // 2
    for first, second in ((low, middle), (middle, high), (low, middle)):
        if x[first] > x[second]:
            x[first], x[second] = x[second], x[first]
    pivot, right, left = x[middle], low, high
    while True:
        left, right = left - 1, right + 1
        while x[left] > pivot:
            left -= 1
        while x[right] < pivot:
            right += 1
        if right > left:
            return left, right
        x[left], x[right] = x[right], x[left]


@kernel
def rough_median(x: Array) -> float:
    """The median as R's STL finds it, by the partial sort of Chambers (1971). Overwrites x.

    That sort wants its places in rising order, and gets the two middle ones in falling order. When
    a split comes between them, a part is left unsorted, and the result is only near the median.
    """
    upper, lower = len(x) // 2, (len(x) - 1) // 2
    low, high = 0, len(x) - 1
    while high - low > 10 or 0 == low < high:
        left, right = _split(x, low, high)
        goes_left = lower <= left if left - low <= high - right else upper < right
        low, high = (low, left) if goes_left else (right, high)
    for end in range(low + 1, high + 1):
        for place in range(end, low, -1):
            if x[place - 1] > x[place]:
                x[place - 1], x[place] = x[place], x[place - 1]
    return float(x[upper] + x[lower]) / 2


@warm_up
def _example() -> None:
    feed_back(np.zeros(2), np.zeros(1))
    rough_median(np.zeros(2))
