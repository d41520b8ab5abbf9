"""Time zones: between instants, which are seconds since 1970 in UTC, and wall clocks."""

import datetime
import functools
import os
import re
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rformula.values.base import Array
from rformula.values.errors import UnsupportedError
from rformula.values.times.calendar import DAY
from rformula.values.vectors import NA_REAL

_UNIVERSAL = {"UTC": "UTC", "GMT": "GMT", "Etc/UTC": "UTC", "Etc/GMT": "GMT"}
_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
_EARLIEST, _LATEST = -6.2e10, 2.53e11  # Python's dates end at the years 1 and 9999


class Clock(NamedTuple):
    """Wall-clock moments, each with its offset from UTC, summer time flag and zone's name."""

    moments: Array
    offsets: Array
    is_summer: Array
    labels: Array


class Zone(NamedTuple):
    name: str
    rules: datetime.tzinfo | None
    """None for the computer's own zone."""

    @property
    def is_universal(self) -> bool:
        return self.rules is datetime.UTC

    def clock(self, instants: Array) -> Clock:
        if self.is_universal:
            zeros = np.zeros(len(instants), np.int32)
            return Clock(
                instants, zeros, zeros, np.full(len(instants), _UNIVERSAL[self.name], object)
            )
        offsets, is_summer, labels = _by_day(instants, self._at_instant).T
        offsets = offsets.astype(np.int32)
        return Clock(instants + offsets, offsets, is_summer.astype(np.int32), labels)

    def instants(self, moments: Array, is_summer: Array | None = None) -> Array:
        """A time that comes twice is the first of them, unless ``is_summer`` is 0 there.

        Elsewhere, a flag that is out of season moves the time by an hour, unless it is negative.
        """
        before, after = self.readings(moments)
        if is_summer is None or self.is_universal:
            return before
        error = np.where(is_summer >= 0, self.clock(before).is_summer - (is_summer > 0), 0)
        at_change = np.where(is_summer == 0, np.maximum(before, after), before)
        return np.where(before == after, before + 3600 * error, at_change)

    def readings(self, moments: Array) -> tuple[Array, Array]:
        """The instants by the offset before a change of clocks, and by that after it.

        The first is the earlier in an hour that comes twice, and the later in one that is skipped.
        """
        if self.is_universal:
            return moments, moments
        before, after = _by_day(moments, self._at_moment)[:, :2].astype(float).T
        return moments - before, moments - after

    def real_instants(self, moments: Array, *, is_later: bool = False) -> Array:
        """NA for a time that the clocks skip. ``is_later`` chooses, for one that comes twice."""
        before, after = self.readings(moments)
        return np.where(before > after, NA_REAL, after if is_later else before)

    def bounded_instants(self, moments: Array) -> Array:
        """A time that the clocks skip is that of their change; of two times, the later."""
        before, after = self.readings(moments)
        skipped = moments[before > after] // 60 * 60
        while (is_inside := np.greater(*self.readings(skipped - 60))).any():
            skipped -= 60 * is_inside
        instants = after.copy()
        instants[before > after] = self.instants(skipped)
        return instants

    def seasonal_labels(self) -> list[str]:
        """What standard time and summer time are called."""
        winter, summer = sorted(map(self._at_instant, (1.5778e9, 1.5935e9)), key=lambda x: x[1])
        return [winter[2], summer[2]]

    def _at_instant(self, instant: float) -> tuple[int, bool, str]:
        if self.rules is None:
            local = time.localtime(_within_system_range(instant))
            return local.tm_gmtoff, local.tm_isdst > 0, local.tm_zone
        zoned = (_EPOCH + datetime.timedelta(seconds=instant)).astimezone(self.rules)
        return _offset(zoned), bool(zoned.dst()), zoned.tzname() or ""

    def _at_moment(self, moment: float) -> tuple[int, int, None]:
        moment = moment if self.rules else _within_system_range(moment)
        wall = (_EPOCH + datetime.timedelta(seconds=moment)).replace(tzinfo=self.rules)
        return _offset(wall), _offset(wall.replace(fold=1)), None


def _within_system_range(seconds: float) -> float:
    """Windows knows its own zone only from 1970 to 3000."""
    return min(max(seconds, 3 * DAY), 3.2e10) if os.name == "nt" else seconds


def _offset(moment: datetime.datetime) -> int:
    offset = (moment if moment.tzinfo else moment.astimezone()).utcoffset()
    return int(offset.total_seconds()) if offset else 0


def _by_day(times: Array, look_up: Callable[[float], tuple[Any, Any, Any]]) -> Array:
    """A row for each time. One look-up serves a whole day, unless the clocks change on it."""
    times = np.clip(np.nan_to_num(times), _EARLIEST, _LATEST)
    days, inverse = np.unique(times // DAY * DAY, return_inverse=True)
    starts, ends = (
        np.array([look_up(day + shift) for day in days.tolist()], object).reshape(-1, 3)
        for shift in (0, DAY - 1)
    )
    rows: Array = starts[inverse]
    for place in np.flatnonzero((starts != ends).any(axis=1)[inverse]):
        rows[place] = look_up(times[place])
    return rows


UTC = Zone("UTC", datetime.UTC)


@functools.cache
def zone_named(name: str) -> Zone:
    """ "" is the computer's own zone."""
    if name in _UNIVERSAL:
        return Zone(name, datetime.UTC)
    if not name:
        return UTC if time.tzname == ("UTC", "UTC") else Zone("", None)
    import zoneinfo

    try:
        return Zone(name, zoneinfo.ZoneInfo(name))
    except (KeyError, ValueError, OSError):
        return _fixed_zone(name)


def _fixed_zone(name: str) -> Zone:
    """As POSIX reads it: "GMT+2" is two hours *behind* UTC, and a mere word such as "PST" is UTC.

    So is a format, given where the zone belongs. A misspelt "Europe/Pariss" is refused.
    """
    found = re.fullmatch(r"%.*|([A-Za-z]{3,})(?:([-+]?)(1?[0-9])(?::([0-5][0-9]))?)?", name)
    if not found:
        raise UnsupportedError(
            f"unknown time zone '{name}'", hint='Name it as in "Europe/Paris" or "UTC".'
        )
    label, sign, hours, minutes = found.groups("")
    behind = datetime.timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    return Zone(name, datetime.timezone(behind if sign == "-" else -behind, label))
