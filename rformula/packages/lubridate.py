"""lubridate's parsers and accessors. Periods, durations and intervals are left out."""

import re
from typing import Literal

import numpy as np

from rformula.packages.base.times.conversion import clock_of, instants_of, zone_for
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.values import (
    Character,
    Double,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    as_integer,
)
from rformula.values.factors import make_factor
from rformula.values.times.calendar import DAY, DAY_NAMES, MONTH_NAMES, Fields, floor_moments
from rformula.values.times.classes import make_date, make_instants, tzone_of
from rformula.values.times.loose_parsing import parse_in_order

_ONE, _EPOCH_YEAR = Double.of([1]), Double.of([1970])
_DOUBLE_PARTS = {
    "year": lambda f: f.year,
    "yday": lambda f: f.day_of_year,
    "second": lambda f: f.second,
    "week": lambda f: (f.day_of_year + 6) // 7,
    "isoweek": lambda f: (f.thursday.day_of_year + 6) // 7,
    "isoyear": lambda f: f.thursday.year,
}
_INTEGER_PARTS = {
    "day": lambda f: f.day,
    "mday": lambda f: f.day,
    "hour": lambda f: f.hour,
    "minute": lambda f: f.minute,
    "quarter": lambda f: (f.month + 2) // 3,
}


@r_function(
    "ymd", "ydm", "mdy", "myd", "dmy", "dym", "ymd_hms", "ymd_hm", "ymd_h", "dmy_hms", "dmy_hm",
    "dmy_h", "mdy_hms", "mdy_hm", "mdy_h",
)  # fmt: skip
def parse_ordered(
    ctx: Interpreter, site: CallSite, dots: Dots, quiet: bool = False, tz: str | None = None
) -> Vector:
    """Dates, or date-times, whose parts come in the order of the function's name."""
    Dots([], tuple(dots.named)).refuse(site.name)
    texts = [text for value in dots for text in as_character(ctx.call("as.character", value)).data]
    moments, is_universal = parse_in_order(texts, site.name)
    failures = sum(bool(texts[place]) for place in np.flatnonzero(np.isnan(moments)))
    if failures and not quiet:
        is_total = np.isnan(moments).all()
        ctx.warn(
            "All formats failed to parse. No formats found."
            if is_total
            else f" {failures} failed to parse."
        )
    if tz is None and "_" not in site.name:
        return make_date(Double(moments / DAY))
    tz = "UTC" if tz is None else tz
    return make_instants(
        Double(np.where(is_universal, moments, zone_for(ctx, tz).instants(moments))), tz
    )


def _fields(ctx: Interpreter, x: RValue) -> Fields:
    is_time = x.inherits("Date") or x.inherits("POSIXt")
    return Fields(clock_of(ctx, x if is_time else ctx.call("as.POSIXlt", x, tz="UTC")).moments)


@r_function(
    "year",
    "yday",
    "second",
    "week",
    "isoweek",
    "isoyear",
    "day",
    "mday",
    "hour",
    "minute",
    "quarter",
)
def part(ctx: Interpreter, site: CallSite, x: RValue) -> Vector:
    fields = _fields(ctx, x)
    values = Double(fields.where_known((_DOUBLE_PARTS | _INTEGER_PARTS)[site.name](fields)))
    return as_integer(values) if site.name in _INTEGER_PARTS else values


def _labelled(numbers: Double, names: tuple[str, ...], label: bool, abbr: bool) -> Vector:
    if not label:
        return numbers
    codes = np.nan_to_num(numbers.data).astype(np.int32) - 1
    return make_factor(codes, [name[:3] if abbr else name for name in names], ordered=True)


@r_function("month")
def month(ctx: Interpreter, x: RValue, label: bool = False, abbr: bool = True) -> Vector:
    if x.is_object or isinstance(x, Character):
        fields = _fields(ctx, x)
        x = Double(fields.where_known(fields.month))
    elif not np.isin(as_double(x).data[~as_double(x).is_na()], range(1, 13)).all():
        raise RError("Values are not in 1:12")
    return _labelled(as_double(x), MONTH_NAMES, label, abbr)


@r_function("wday", snake_case=True)
def wday(
    ctx: Interpreter,
    x: RValue,
    label: bool = False,
    abbr: bool = True,
    week_start: int | None = None,
) -> Vector:
    fields, start = _fields(ctx, x), _week_start(ctx, week_start)
    numbers = Double(fields.where_known((fields.weekday - start) % 7 + 1))
    return _labelled(numbers, DAY_NAMES[start:] + DAY_NAMES[:start], label, abbr)


def _week_start(ctx: Interpreter, given: int | None) -> int:
    return int(given or ctx.option("lubridate.week.start") or 7) % 7


@r_function("leap_year")
def leap_year(ctx: Interpreter, date: RValue) -> Logical:
    years = as_double(ctx.call("lubridate::year", date) if date.is_object else date)
    is_leap = (years.data % 4 == 0) & ((years.data % 100 != 0) | (years.data % 400 == 0))
    return Logical.from_mask(is_leap, years.is_na())


@r_function("floor_date", snake_case=True)
def floor_date(
    ctx: Interpreter,
    x: RValue,
    unit: Literal[
        "seconds", "minutes", "hours", "days", "weeks", "months", "quarters", "years"
    ] = "seconds",
    week_start: int | None = None,
) -> Vector:
    name = {"seconds": "secs", "minutes": "mins"}.get(unit, unit)
    moments = floor_moments(_fields(ctx, x).moments, name, week_start=_week_start(ctx, week_start))
    if x.inherits("Date") and name not in ("secs", "mins", "hours"):
        return make_date(Double(moments / DAY))
    tz = "UTC" if x.inherits("Date") else tzone_of(x)
    return make_instants(Double(zone_for(ctx, tz).instants(moments)), tz)


@r_function("as_date")
def as_date(ctx: Interpreter, x: RValue, *, format: RValue | None = None) -> RValue:
    if x.inherits("POSIXt"):
        return make_date(Double(np.floor(_fields(ctx, x).moments / DAY)))
    if isinstance(x, Character) and format is None:
        dates = [text and re.sub(r"(?<=\d)[ T]\d+:.*", "", text) for text in x.data]
        return ctx.call("lubridate::ymd", Character.of(dates))
    return ctx.call("as.Date", x, format)


@r_function("make_date")
def make_date_(
    ctx: Interpreter, year: Vector = _EPOCH_YEAR, month: Vector = _ONE, day: Vector = _ONE
) -> RValue:
    return ctx.call(
        "as.Date", ctx.call("ISOdate", as_integer(year), as_integer(month), as_integer(day))
    )


@r_function("with_tz")
def with_tz(ctx: Interpreter, time: RValue, tzone: str = "") -> Vector:
    return make_instants(Double(instants_of(ctx, time)), tzone)


@r_function("force_tz")
def force_tz(ctx: Interpreter, time: RValue, tzone: str = "") -> Vector:
    return make_instants(Double(zone_for(ctx, tzone).instants(_fields(ctx, time).moments)), tzone)


@r_function("now")
def now(ctx: Interpreter, tzone: str = "") -> Vector:
    return with_tz(ctx, ctx.call("Sys.time"), tzone)


@r_function("today")
def today(ctx: Interpreter, tzone: str = "") -> RValue:
    return as_date(ctx, now(ctx, tzone))
