"""Dates and date-times from their parts, and from the computer's clock."""

import os
import time
from pathlib import Path

import numpy as np

from rformula.files.column_types import read_double
from rformula.packages.base.times.conversion import clock_of, zone_for
from rformula.runtime.binding import Interpreter, r_function
from rformula.values import Array, Character, Double, Integer, RValue, Vector, as_double
from rformula.values.dispatching import texts_of
from rformula.values.operators.recycling import recycle
from rformula.values.text.collation import collate
from rformula.values.text.string_vectors import map_distinct
from rformula.values.times.calendar import DAY, moments_of
from rformula.values.times.classes import DATE_CLASS, INSTANT_CLASS, make_date, make_instants

_NOON, _ZERO = Double.of([12]), Double.of([0])


def _numbers(ctx: Interpreter, x: RValue) -> Array:
    """R reads the parts as text, so anything that does not look like a number is NA."""
    if isinstance(x, Double | Integer) and not x.is_object:
        return as_double(x).data
    numbers = map_distinct(texts_of(ctx, x).data, read_double)
    return Double.of(numbers).data


@r_function("ISOdatetime")
def iso_datetime(
    ctx: Interpreter,
    year: RValue,
    month: RValue,
    day: RValue,
    hour: RValue,
    min: RValue,
    sec: RValue,
    tz: str = "",
) -> Vector:
    parts = [_numbers(ctx, x) for x in (year, month, day, hour, min, sec)]
    if not all(map(len, parts)):
        return make_instants(Integer.of([]), tz)
    length = max(map(len, parts))
    years, months, days, hours, minutes, seconds = (recycle(part, length) for part in parts)
    seconds = np.where((seconds >= 0) & (seconds < 62), seconds, 0)  # R then reads no seconds
    clock = hours * 3600 + minutes * 60 + seconds
    is_valid = (np.min([hours, minutes, seconds], axis=0) >= 0) & (minutes < 60) & (seconds < 61)
    is_valid &= (clock <= DAY) & (np.array([years, months, days, hours, minutes]) % 1 == 0).all(0)
    moments = moments_of(years, months, days, np.where(is_valid, clock, np.nan), strict=True)
    return make_instants(Double(zone_for(ctx, tz).instants(moments)), tz)


@r_function("ISOdate")
def iso_date(
    ctx: Interpreter,
    year: RValue,
    month: RValue,
    day: RValue,
    hour: RValue = _NOON,
    min: RValue = _ZERO,
    sec: RValue = _ZERO,
    tz: str = "GMT",
) -> Vector:
    return iso_datetime(ctx, year, month, day, hour, min, sec, tz)


@r_function(".Date")
def dot_date(ctx: Interpreter, xx: RValue) -> RValue:
    return ctx.call("class<-", xx, DATE_CLASS)


@r_function(".POSIXct")
def dot_posixct(ctx: Interpreter, xx: RValue, tz: Character | None = None) -> RValue:
    return ctx.call("class<-", xx, INSTANT_CLASS).with_attr("tzone", tz)


@r_function("Sys.time")
def sys_time() -> Vector:
    return make_instants(Double.of([time.time()]), None)


@r_function("Sys.Date")
def sys_date(ctx: Interpreter) -> Vector:
    return make_date(Double(clock_of(ctx, sys_time()).moments // DAY))


@r_function("date")
def date(ctx: Interpreter) -> RValue:
    return ctx.call("format", sys_time(), "%a %b %e %H:%M:%S %Y")


@r_function("Sys.timezone")
def sys_timezone(ctx: Interpreter) -> Character:
    linked = os.path.realpath("/etc/localtime").partition("zoneinfo/")[2]
    return Character.of([zone_for(ctx, None).name or linked or None])


@r_function("OlsonNames")
def olson_names() -> Character:
    import zoneinfo

    names = Character.of(collate(zoneinfo.available_timezones() - {"localtime"}))
    for source in filter(Path.exists, (Path(x, "tzdata.zi") for x in zoneinfo.TZPATH)):
        return names.with_attr(
            "Version", Character.of(source.read_text("utf-8").split(None, 3)[2:3])
        )
    return names
