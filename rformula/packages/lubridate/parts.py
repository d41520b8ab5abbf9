"""The parts of dates and times: reading them, setting them, and rounding to them."""

import re
from typing import Any

import numpy as np

from rformula.packages.base.times.conversion import zone_for
from rformula.packages.lubridate.clocks import (
    fields_of,
    moments_in,
    time_like,
    week_start_of,
    zone_name,
)
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import choose
from rformula.values import (
    Character,
    Double,
    Integer,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    as_integer,
)
from rformula.values.factors import make_factor
from rformula.values.slots import S4Object
from rformula.values.times import periods
from rformula.values.times.calendar import (
    DAY,
    DAY_NAMES,
    MONTH_NAMES,
    Fields,
)
from rformula.values.times.classes import time_names

_DOUBLE_PARTS = {
    "year": lambda f: f.year,
    "yday": lambda f: f.day_of_year,
    "second": lambda f: f.second,
    "week": lambda f: (f.day_of_year + 6) // 7,
    "isoweek": lambda f: (f.thursday.day_of_year + 6) // 7,
    "epiweek": lambda f: (Fields((f.days + 3.0 - f.weekday) * DAY).day_of_year + 6) // 7,
    "isoyear": lambda f: f.thursday.year,
}
_INTEGER_PARTS = {
    "day": lambda f: f.day,
    "mday": lambda f: f.day,
    "hour": lambda f: f.hour,
    "minute": lambda f: f.minute,
    "semester": lambda f: (f.month + 5) // 6,
    "quarter": lambda f: (f.month + 2) // 3,
}
_SPELLINGS = {"sec": "second", "secs": "second", "min": "minute", "mins": "minute"}


@r_function(
    "year", "yday", "second", "week", "isoweek", "epiweek", "isoyear", "day", "mday", "hour",
    "minute", "quarter", "semester",
)  # fmt: skip
def part(ctx: Interpreter, site: CallSite, x: RValue) -> RValue:
    if isinstance(x, S4Object):
        return as_double(x.slot(".Data" if site.name == "second" else site.name))
    fields = fields_of(ctx, x)
    values = Double(fields.where_known((_DOUBLE_PARTS | _INTEGER_PARTS)[site.name](fields)))
    if site.name == "year":
        return values.with_attr("names", time_names(x))
    return as_integer(values) if site.name in _INTEGER_PARTS else values


def _labelled(numbers: Double, names: tuple[str, ...], label: bool, abbr: bool) -> Vector:
    if not label:
        return numbers
    is_known = np.isin(numbers.data, range(1, len(names) + 1))
    codes = np.where(is_known, numbers.data, 0).astype(np.int32) - 1
    return make_factor(codes, [name[:3] if abbr else name for name in names], ordered=True)


@r_function("month")
def month(ctx: Interpreter, x: RValue, label: bool = False, abbr: bool = True) -> Vector:
    if isinstance(x, S4Object):
        return as_double(x.slot("month"))
    if x.is_object or not isinstance(x, Double | Integer):
        fields = fields_of(ctx, x)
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
    start = week_start_of(ctx, week_start)
    if isinstance(x, Double | Integer) and not x.is_object:  # 1 is Sunday
        numbers = Double((as_double(x).data - 1 - start) % 7 + 1) if start else as_double(x)
    else:
        fields = fields_of(ctx, x)
        numbers = Double(fields.where_known((fields.weekday - start) % 7 + 1))
    return _labelled(numbers, DAY_NAMES[start:] + DAY_NAMES[:start], label, abbr)


@r_function("leap_year")
def leap_year(ctx: Interpreter, date: RValue) -> Logical:
    years = as_double(ctx.call("lubridate::year", date) if date.is_object else date)
    is_leap = (years.data % 4 == 0) & ((years.data % 100 != 0) | (years.data % 400 == 0))
    return Logical.from_mask(is_leap, years.is_na())


@r_function("am", "pm")
def half_of_day(ctx: Interpreter, site: CallSite, x: RValue) -> Logical:
    fields = fields_of(ctx, x)
    return Logical.from_mask((fields.hour < 12) == (site.name == "am"), ~fields.known)


@r_function("days_in_month")
def days_in_month(ctx: Interpreter, x: RValue) -> Vector:
    first, following = periods.enclosing(moments_in(ctx, x), 1, "month", 0)
    names = as_character(month(ctx, x, label=True)).bare()
    return as_integer(Double((following - first) / DAY)).with_attr("names", names)


@r_function("decimal_date")
def decimal_date(ctx: Interpreter, date: RValue) -> Double:
    fields = fields_of(ctx, date)
    moments = (fields.moments, *periods.enclosing(fields.moments, 1, "year", 0))
    now, first, following = map(zone_for(ctx, zone_name(date)).instants, moments)
    return Double(fields.year + (now - first) / (following - first))


@r_function("tz")
def tz(x: RValue) -> str:
    return zone_name(x)


@r_function("year<-", "month<-", "day<-", "mday<-", "hour<-", "minute<-", "second<-")
def set_part(ctx: Interpreter, site: CallSite, x: RValue, value: Double) -> Vector:
    unit, fields = site.name.removesuffix("<-").replace("mday", "day"), fields_of(ctx, x)
    if len(value) not in (1, len(fields.moments)):
        raise RError("the new values must be one, or one for each time")
    change = periods.period_of(value.data - getattr(fields, unit), unit)
    moments = periods.add_period(fields.moments, change)
    return time_like(ctx, moments, x, has_clock=unit in periods.UNITS[3:])


@r_function("floor_date", "round_date", snake_case=True)
def round_date(
    ctx: Interpreter,
    site: CallSite,
    x: RValue,
    unit: str | None = None,
    week_start: int | None = None,
) -> Vector:
    return _rounded(ctx, site.name, x, unit or "second", week_start)


@r_function("ceiling_date", snake_case=True)
def ceiling_date(
    ctx: Interpreter,
    x: RValue,
    unit: str | None = None,
    change_on_boundary: Unsupported = None,
    week_start: int | None = None,
) -> Vector:
    return _rounded(ctx, "ceiling_date", x, unit or "second", week_start)


def _rounded(ctx: Interpreter, way: str, x: RValue, unit: str, week_start: int | None) -> Vector:
    """``unit`` is such as "month" or "15 mins". The ceiling of a Date is always a later day."""
    digits, word = re.findall(r"(?s)\s*([0-9]{0,6})\s*(.*)", unit)[0]
    word = _SPELLINGS.get(word, word.removesuffix("s"))
    name, count = choose(Character.of([word]), periods.ROUNDING_UNITS, "unit"), int(digits or 1)
    is_floor = way == "floor_date" and name != "week"
    if not count or not (is_floor or periods.tiles(count, name)):
        raise unsupported_argument(way, "unit", unit)
    moments = moments_in(ctx, x)
    low, high = periods.enclosing(moments, count, name, week_start_of(ctx, week_start))
    goes_up: dict[str, Any] = {
        "floor_date": False,
        "ceiling_date": (moments > low) | x.inherits("Date"),
        "round_date": high - moments <= moments - low,
    }
    result = np.where(goes_up[way], high, low)
    return time_like(ctx, result, x, has_clock=name in periods.UNITS[3:])
