"""Partial sorting by Hoare's FIND (CACM Algorithm 65), each partition done as one array step.

Any arrangement around the wanted places would be correct, but R's shows: in ``sort(partial =)``,
and in the last bit of a trimmed mean, which adds the numbers in that order.
"""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from rformula.values.base import Array

# FIND passes over ordinary data about three times, but is quadratic at worst.
_MOST_PASSES = 64
_FEW = 150  # below this a plain loop beats the array steps


def partly_sorted(numbers: Array, places: Sequence[int]) -> Array:
    """A copy, right at the ascending zero-based ``places``. No number may be missing."""
    result = numbers.copy()
    _settle(result, 0, len(result) - 1, places)
    return result


def _settle(x: Array, low: int, high: int, places: Sequence[int]) -> None:
    if places and low < high:
        middle = max(bisect_right(places, (low + high) // 2) - 1, 0)
        place = places[middle]
        _find(x, low, high, place)
        _settle(x, low, place - 1, places[:middle])
        _settle(x, place + 1, high, places[middle + 1 :])


def _find(x: Array, low: int, high: int, place: int) -> None:
    budget = _MOST_PASSES * (high - low)
    while low < high:
        part = x[low : high + 1]
        if high - low < _FEW:
            part[:] = _find_among_few(part.tolist(), place - low)
            return
        if (budget := budget - (high - low)) < 0:
            part.sort()
            return
        rising, falling = (low + end for end in _partition(part, x[place]))
        low, high = rising if falling < place else low, falling if place < rising else high


def _find_among_few(x: list[float], place: int) -> list[float]:
    low, high = 0, len(x) - 1
    while low < high:
        pivot, rising, falling = x[place], low, high
        while rising <= falling:
            while x[rising] < pivot:
                rising += 1
            while x[falling] > pivot:
                falling -= 1
            if rising <= falling:
                x[rising], x[falling] = x[falling], x[rising]
                rising, falling = rising + 1, falling - 1
        low, high = rising if falling < place else low, falling if place < rising else high
    return x


def _partition(x: Array, pivot: float) -> tuple[int, int]:
    """Exchange from both ends around the pivot; where the rising and the falling scan end."""
    large, small = np.flatnonzero(x >= pivot), np.flatnonzero(x <= pivot)[::-1]
    pairs = min(len(large), len(small))
    count = np.count_nonzero(large[:pairs] <= small[:pairs])
    left, right = large[:count], small[:count]
    x[left], x[right] = x[right], x[left]
    if right[-1] - left[-1] < 2:
        return int(left[-1]) + 1, int(right[-1]) - 1
    rising = min([right[-1], *large[count : count + 1]])
    falling = max([left[-1], *small[count : count + 1]])
    return int(rising), int(falling)
