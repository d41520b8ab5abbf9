"""Round dates and times for an axis."""

import numpy as np

from rformula.plots.scales import Range
from rformula.values import Array

_SECONDS = {"s": 1, "m": 60, "h": 3600, "D": 86_400, "M": 2_629_800, "Y": 31_557_600}
_STEPS = (
    ("s", (1, 2, 5, 10, 15, 30), "%S"),
    ("m", (1, 2, 5, 10, 15, 30), "%H:%M"),
    ("h", (1, 3), "%H:%M"),
    ("h", (6, 12), "%b %d %H:%M"),
    ("D", (1, 2, 7, 14), "%b %d"),
    ("M", (1, 3, 6), "%b %Y"),
    ("Y", (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000), "%Y"),
)
_INTERVALS = 5
_FIRST_MONDAY, _FIRST_YEAR = 4, 1970


def calendar_ticks(limits: Range, seconds_per_unit: int) -> tuple[Array, str]:
    """Positions in days or seconds since 1970, and the format of their labels."""
    low, high = sorted(end * seconds_per_unit for end in limits)
    choices = [
        (abs(np.log((high - low) / (size * _SECONDS[unit] * _INTERVALS))), unit, size, form)
        for unit, sizes, form in _STEPS
        for size in sizes
        if _SECONDS[unit] >= seconds_per_unit
    ]
    _, unit, size, form = min(choices)
    first, last = np.array([low, high]).astype("M8[s]").astype(f"M8[{unit}]").astype(np.int64)
    origin = {"Y": -_FIRST_YEAR, "D": _FIRST_MONDAY}.get(unit, 0)
    size = max(size, int(last - first) // (4 * _INTERVALS))
    steps = np.arange(first - (first - origin) % size, last + 1, size)
    seconds = steps.astype(f"M8[{unit}]").astype("M8[s]").astype(np.int64)
    return seconds[(seconds >= low) & (seconds <= high)] / seconds_per_unit, form
