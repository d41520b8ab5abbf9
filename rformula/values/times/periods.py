"""Steps on the calendar, whose length in seconds depends on where they start.

A period is an array with a row for each of `UNITS`. Its years and months are added first, and may
land on a day that does not exist: 31 January plus a month is NA, or rolls to the last of February,
or to the first of March.
"""

from typing import Any, Literal

import numpy as np

from rformula.values.base import Array
from rformula.values.times.calendar import DAY, Fields, floor_moments, moments_of
from rformula.values.times.zones import Zone
from rformula.values.vectors import NA_REAL

Roll = Literal["none", "last", "first"]

UNITS = ("year", "month", "day", "hour", "minute", "second")
MEAN_SECONDS = {
    "year": 365.25 * DAY, "month": 365.25 * DAY / 12, "week": 7 * DAY, "day": DAY, "hour": 3600,
    "minute": 60, "second": 1,
}  # fmt: skip
_LETTERS = "ymdHMS"
_SECONDS = np.array([MEAN_SECONDS[unit] for unit in UNITS])
_MONTHS = {"month": 1, "bimonth": 2, "quarter": 3, "season": 3, "halfyear": 6, "year": 12}
ROUNDING_UNITS = tuple(MEAN_SECONDS | _MONTHS)


def period_of(counts: Array, unit: str) -> Array:
    period = np.zeros((len(UNITS), len(counts)))
    period[UNITS.index("day" if unit == "week" else unit)] = counts * (7 if unit == "week" else 1)
    return period


def mean_seconds(period: Array) -> Array:
    seconds: Array = (period * _SECONDS[:, None]).sum(axis=0)
    return seconds


def add_period(moments: Array, period: Array, roll: Roll = "none") -> Array:
    fields = Fields(moments)
    month = fields.month + 12 * period[0] + period[1]
    days = moments_of(fields.year, month, fields.day)
    next_month = moments_of(fields.year, month + 1, 1)
    rolled: Any = {"none": NA_REAL, "last": next_month - DAY, "first": next_month}[roll]
    rest = (period[2:] * _SECONDS[2:, None]).sum(axis=0)
    clock = moments % DAY * ((days < next_month) | (roll != "first"))
    result = np.where(days < next_month, days, rolled) + clock + rest
    return np.where(np.isnan(result), NA_REAL, result)


def periods_between(starts: Array, ends: Array, period: Array, roll: Roll, zone: Zone) -> Array:
    """How many whole periods fit, and what fraction of the next one's real length.

    Rolling to the first of a month, as ages do, counts a period from the start of its last day.
    """
    signs = np.where(ends < starts, -1, 1)
    grain = DAY if roll == "first" else 1e-6

    def reached(counts: Array) -> Array:
        return add_period(starts, period * (counts * signs), roll)

    counts = np.maximum(np.floor(np.abs(ends - starts) / mean_seconds(period)) - 1, 0)
    for _ in range(2):  # the estimate from mean lengths is within one
        counts += (ends // grain - reached(counts + 1) // grain) * signs >= 0
    before, after = reached(counts), reached(counts + 1)
    if roll == "last":
        # Where mean lengths give too few periods, lubridate's rest is a share of as many again.
        is_short = (zone.instants(ends) - zone.instants(starts)) / mean_seconds(period) < counts
        after = np.where(
            is_short & (signs > 0), add_period(before, period * (counts + 1), roll), after
        )
    before, after = map(
        zone.real_instants if roll == "last" else zone.bounded_instants, (before, after)
    )
    ends = zone.instants(ends)
    result: Array = signs * (counts + (ends - before) / (after - before))
    return result


def period_between(starts: Array, ends: Array) -> Array:
    """Whole years and months by the dates alone, then the days and the time that are left."""
    signs, start, end = np.where(ends < starts, -1, 1), Fields(starts), Fields(ends)
    is_early = (end.day - start.day) * signs < 0
    months = np.abs(end.months - start.months) * 1.0 - is_early
    rest = ((end.day - start.day) * DAY + ends % DAY - starts % DAY) * signs
    year = np.where(end.year == 2000, 2001, end.year)  # going back, lubridate misses this leap day
    month_length = moments_of(year, end.month + 1, 1) - moments_of(year, end.month, 1)
    onward = ends - add_period(starts, period_of(months, "month"), "last")
    rest = np.where(is_early, np.where(signs > 0, onward, rest + month_length), rest)
    parts = [*np.divmod(months, 12), rest // DAY, rest // 3600 % 24, rest // 60 % 60, rest % 60]
    return np.where(np.isnan(rest), NA_REAL, np.array(parts) * signs + 0.0)


def period_texts(period: Array) -> list[str | None]:
    """ "2m 1d 0H 0M 0S": from the first part that is not zero."""
    texts: list[str | None] = []
    for parts in period.T:
        first = int(np.argmax(parts != 0)) if parts.any() else -1
        pairs = zip(parts[first:] + 0.0, _LETTERS[first:], strict=True)
        text = " ".join(f"{part:.15g}{letter}" for part, letter in pairs)
        texts.append(None if np.isnan(parts).any() else text)
    return texts


def enclosing(moments: Array, count: int, unit: str, week_start: int) -> tuple[Array, Array]:
    """The boundary at or before each moment, and the next one.

    Multiples start afresh in each larger unit: "5 days" are the 1st, the 6th and so on.
    """
    if unit in _MONTHS:
        fields, size = Fields(moments), count * _MONTHS[unit]
        months = fields.month - 1 + (12 * fields.year if unit == "year" else 0)
        first = fields.month - (months + (unit == "season")) % size
        low, high = (moments_of(fields.year, month, 1) for month in (first, first + size))
        return np.where(fields.known, low, moments), np.where(fields.known, high, moments)
    if unit == "week":
        low = floor_moments(moments, "weeks", week_start=week_start)
        return low, low + 7 * DAY
    larger = {"second": "mins", "minute": "hours", "hour": "days", "day": "months"}[unit]
    base, step = floor_moments(moments, larger), count * MEAN_SECONDS[unit]
    low = moments - (moments - base) % step
    return low, low + step


def tiles(count: int, unit: str) -> bool:
    """Whether that many of the unit go evenly into the next larger one."""
    within = {"second": 60, "minute": 60, "hour": 24, "year": count}
    return within.get(unit, 12 // _MONTHS[unit] if unit in _MONTHS else 1) % count == 0
