"""The Gregorian calendar on arrays. A moment is seconds since 1970 on a wall clock, or NaN."""

from functools import cached_property
from typing import Any

import numpy as np

from rformula.values.base import Array
from rformula.values.vectors import NA_REAL

DAY = 86400
UNIT_SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": DAY, "weeks": 7 * DAY}
UNIT_MONTHS = {"months": 1, "quarters": 3, "years": 12}
MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
DAY_NAMES = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
_FURTHEST = 6e16  # beyond this the year does not fit R's integers


class Fields:
    """The parts of moments as whole numbers, which mean nothing where ``known`` is false."""

    def __init__(self, moments: Array) -> None:
        self.moments = moments
        self.known: Array = np.abs(moments) < _FURTHEST
        whole = np.floor(np.where(self.known, moments, 0)).astype(np.int64)
        self.days, self.clock = np.divmod(whole, DAY)

    @cached_property
    def months(self) -> Any:
        """Counted from January 1970."""
        return self.days.astype("M8[D]").astype("M8[M]").astype(np.int64)

    @property
    def year(self) -> Any:
        return self.months // 12 + 1970

    @property
    def month(self) -> Any:
        return self.months % 12 + 1

    @property
    def day(self) -> Any:
        return self.days - month_start(self.months) + 1

    @property
    def weekday(self) -> Any:
        """0 is Sunday."""
        return (self.days + 4) % 7

    @property
    def day_of_year(self) -> Any:
        return self.days - month_start(self.months // 12 * 12) + 1

    @property
    def hour(self) -> Any:
        return self.clock // 3600

    @property
    def minute(self) -> Any:
        return self.clock // 60 % 60

    @property
    def second(self) -> Any:
        """With its fraction."""
        return self.clock % 60 + self.moments % 1

    @property
    def thursday(self) -> "Fields":
        """Of the same ISO week, which belongs to that day's year."""
        return Fields((self.days + 3.0 - (self.weekday + 6) % 7) * DAY)

    def where_known(self, values: Any) -> Array:
        return np.where(self.known, values, NA_REAL)


def month_start(months: Array) -> Array:
    """The day on which each month, counted from January 1970, begins."""
    return months.astype("M8[M]").astype("M8[D]").astype(np.int64)


def moments_of(year: Any, month: Any, day: Any, clock: Any = 0, *, strict: bool = False) -> Array:
    """A month or day past its range runs on into the next, or with ``strict`` gives NA."""
    count = np.atleast_1d((year - 1970) * 12.0 + month - 1)
    known = np.abs(count) < _FURTHEST / DAY / 31
    months = np.where(known, count, 0).astype(np.int64)
    days = month_start(months) + day - 1
    known = known & ~np.isnan(days + clock)
    if strict:
        known &= (month >= 1) & (month <= 12) & (day >= 1) & (days < month_start(months + 1))
    return np.where(known, days * float(DAY) + clock, NA_REAL)


def add_months(moments: Array, count: Any) -> Array:
    fields = Fields(moments)
    return moments_of(fields.year, fields.month + count, fields.day, moments % DAY)


def floor_moments(moments: Array, unit: str, *, week_start: int = 1) -> Array:
    """The start of each moment's minute, week, quarter and so on."""
    fields = Fields(moments)
    if unit in UNIT_MONTHS:
        floors = month_start(fields.months - fields.months % UNIT_MONTHS[unit]) * float(DAY)
    elif unit == "weeks":
        floors = (fields.days - (fields.weekday - week_start) % 7) * float(DAY)
    else:
        floors = moments - moments % UNIT_SECONDS[unit]
    return np.where(fields.known, floors, moments)
