"""Round moments of the calendar that cover a range: ``pretty`` of dates and times."""

import math
from typing import NamedTuple

import numpy as np

from rformula.values.base import Array
from rformula.values.errors import RError
from rformula.values.times.calendar import DAY, Fields, floor_moments, month_start

_YEAR = 365.25 * DAY
_MONTH = _YEAR / 12
_FURTHEST = 1e6 * _YEAR


class _Step(NamedTuple):
    seconds: float
    start: str
    """The unit from whose beginning the steps are counted."""
    template: str


_STEPS = (
    *(_Step(count, "mins", "%S") for count in (1, 2, 5, 10, 15)),
    _Step(30, "mins", "%H:%M:%S"),
    _Step(60, "mins", "%H:%M"),
    *(_Step(60 * count, "hours", "%H:%M") for count in (2, 5, 10, 15, 30, 60)),
    _Step(3 * 3600, "days", "%H:%M"),
    *(_Step(3600 * count, "days", "%b %d %H:%M") for count in (6, 12)),
    *(_Step(DAY * count, "days", "%b %d") for count in (1, 2)),
    _Step(7 * DAY, "weeks", "%b %d"),
    _Step(_MONTH / 2, "months", "%b %d"),
    _Step(_MONTH, "months", "%b"),
    _Step(3 * _MONTH, "years", "%b"),
    _Step(6 * _MONTH, "years", "%Y-%m"),
    _Step(_YEAR, "years", "%Y"),
    *(_Step(_YEAR * count, "decades", "%Y") for count in (2, 5, 10)),
    *(_Step(_YEAR * count, "centuries", "%Y") for count in (20, 50, 100, 200, 500, 1000)),
)


def round_moments(
    low: float, high: float, count: int, least: int, *, is_date: bool
) -> tuple[Array, str]:
    """About ``count`` equal steps, and the format that suits them."""
    if max(-low, high) > _FURTHEST:
        raise RError("invalid 'x' argument")
    if is_date and high - low <= count * DAY:
        spare = round(count - (high - low) / DAY)
        low, high = low - spare // 2 * DAY, high + (spare - spare // 2) * DAY
        return np.arange(low, high + 1, DAY), "%b %d"
    if high == low:
        return math.floor(low - count / 2) + np.arange(count + 1.0), "%S"
    if (lacking := least - (math.ceil(high) - math.floor(low))) > 0:
        return math.floor(low) - lacking // 2 + np.arange(least + 1.0), "%S"
    wanted = (high - low) / max(count, 1)
    place = min(range(len(_STEPS)), key=lambda k: abs(_STEPS[k].seconds - wanted))
    moments = _covering(_STEPS[place], low, high)
    while len(moments) <= least and place:
        place -= 1
        moments = _covering(_STEPS[place], low, high)
    if excess := len(moments) - 1 - count:
        other = min(max(place + (1 if excess > 0 else -1), 0), len(_STEPS) - 1)
        rival = _covering(_STEPS[other], low, high)
        if len(rival) > least and abs(len(rival) - 1 - count) < abs(excess):
            place, moments = other, rival
    step = _STEPS[place]
    return moments, "%b %Y" if step.template == "%b" and high - low > _YEAR else step.template


def _covering(step: _Step, low: float, high: float) -> Array:
    """From the last step that is not after ``low`` to the first that is not before ``high``."""
    if step.seconds < _MONTH / 2:
        start = floor_moments(np.array([float(low)]), step.start)[0]
        moments = np.arange(start, high + 2 * step.seconds, step.seconds)
    else:
        first, last = Fields(np.array([low, high], float)).months + 1970 * 12
        first -= first % {"months": 1, "years": 12, "decades": 120, "centuries": 1200}[step.start]
        stride = max(round(step.seconds / _MONTH), 1)
        days = month_start(np.arange(first, last + 2 * stride, stride) - 1970 * 12)
        days = np.sort([*days, *days + 14]) if step.seconds < _MONTH else days
        moments = days * float(DAY)
    return moments[np.searchsorted(moments, low, "right") - 1 : np.searchsorted(moments, high) + 1]
