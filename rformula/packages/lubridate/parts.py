"""The parts of dates and times: reading them, setting them, and rounding to them."""

import re
from typing import Any

import numpy as np

from rformula.packages.base.times.conversion import instants_of, zone_for
from rformula.packages.lubridate.clocks import (
    fields_of,
    instants_like,
    moments_in,
    parts_of,
    require_time,
    time_like,
    warn_of_no_zone,
    week_start_of,
    zone_name,
)
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import choose
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Character,
    Double,
    Integer,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_integer,
)
from rformula.values.factors import make_factor
from rformula.values.slots import S4Object
from rformula.values.text.string_vectors import single_text
from rformula.values.times import periods
from rformula.values.times.calendar import DAY, DAY_NAMES, MONTH_NAMES, Fields, moments_of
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
_SPELLINGS = {
    **dict.fromkeys(("s", "S", "sec", "secs"), "second"), **dict.fromkeys(("M", "mins"), "minute"),
    "m": "month", "H": "hour",
}  # fmt: skip
_SECOND = Character.of(["second"])


@r_function(
    "year", "yday", "second", "week", "isoweek", "epiweek", "isoyear", "day", "mday", "hour",
    "minute", "quarter", "semester",
)  # fmt: skip
def part(ctx: Interpreter, site: CallSite, x: RValue) -> RValue:
    if isinstance(x, S4Object):
        if not x.inherits("Period") or site.name not in periods.UNITS:
            raise UnsupportedError(f"rformula's {site.name}() takes no {x.classes[0]}")
        return as_double(x.slot(".Data" if site.name == "second" else site.name))
    fields = Fields((_in_months if site.name in ("quarter", "semester") else moments_in)(ctx, x))
    values = Double(fields.where_known((_DOUBLE_PARTS | _INTEGER_PARTS)[site.name](fields)))
    if site.name == "year":
        return values.with_attr("names", time_names(x))
    return as_integer(values) if site.name in _INTEGER_PARTS else values


def _is_number(x: RValue) -> bool:
    return isinstance(x, Double | Integer) and not x.is_object


def _in_months(ctx: Interpreter, x: RValue) -> Array:
    """Moments, where a number stands for that month."""
    return (
        moments_of(1970, as_double(month(ctx, x)).data, 1) if _is_number(x) else moments_in(ctx, x)
    )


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
    if not _is_number(x):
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
    week_start: RValue | None = None,
) -> Vector:
    start = week_start_of(ctx, week_start)
    if _is_number(x):  # 1 is Sunday
        numbers = as_double(x)
        numbers = Double((numbers.data - 1 - start) % 7 + 1, x.attributes) if start else numbers
    else:
        fields = fields_of(ctx, x)
        numbers = Double(fields.where_known((fields.weekday - start) % 7 + 1))
    return _labelled(numbers, DAY_NAMES[start:] + DAY_NAMES[:start], label, abbr)


@r_function("leap_year")
def leap_year(ctx: Interpreter, date: RValue) -> Logical:
    is_year = not (date.is_object or isinstance(date, Character))
    years = as_double(date if is_year else ctx.call("lubridate::year", date))
    is_leap = (years.data % 4 == 0) & ((years.data % 100 != 0) | (years.data % 400 == 0))
    return Logical.from_mask(is_leap, years.is_na())


@r_function("am", "pm")
def half_of_day(ctx: Interpreter, site: CallSite, x: RValue) -> Logical:
    fields = fields_of(ctx, x)
    return Logical.from_mask((fields.hour < 12) == (site.name == "am"), ~fields.known)


@r_function("days_in_month")
def days_in_month(ctx: Interpreter, x: RValue) -> Vector:
    names = as_character(month(ctx, x, label=True)).bare()
    first, following = periods.enclosing(_in_months(ctx, x), 1, "month", 0)
    return as_integer(Double((following - first) / DAY)).with_attr("names", names)


@r_function("decimal_date")
def decimal_date(ctx: Interpreter, date: RValue) -> Double:
    fields = fields_of(ctx, require_time(date))
    moments = (fields.moments, *periods.enclosing(fields.moments, 1, "year", 0))
    now, first, following = map(zone_for(ctx, zone_name(date)).instants, moments)
    return Double(fields.year + (now - first) / (following - first)).with_attr(
        "names", time_names(date)
    )


@r_function("tz")
def tz(ctx: Interpreter, x: RValue) -> str:
    warn_of_no_zone(ctx, x)
    return zone_name(x)


@r_function("year<-", "month<-", "day<-", "mday<-", "hour<-", "minute<-", "second<-")
def set_part(ctx: Interpreter, site: CallSite, x: RValue, value: RValue) -> RValue:
    unit, moments = site.name[:-2].replace("mday", "day"), moments_in(ctx, require_time(x))
    if not isinstance(value, Number) or (len(moments) > 1 and len(value) not in (1, len(moments))):
        raise UnsupportedError("rformula takes numbers as 'value': one, or one for each time")
    moments, numbers = parts_of(Double(np.where(np.isnan(moments), NA_REAL, moments)), value)
    change = periods.period_of(numbers - getattr(Fields(moments), unit), unit)
    moments = periods.add_period(moments, change)
    return time_like(ctx, moments, x, has_clock=unit in periods.UNITS[3:])


@r_function("update.Date", "update.POSIXt", lacks=["roll_dst", "week_start", "roll", "simple"])
def update_time(object: RValue, dots: Dots) -> None:
    raise UnsupportedError("rformula has no update() of times", hint="Write day(x) <- 1.")


@r_function("floor_date", "round_date", snake_case=True)
def round_date(
    ctx: Interpreter,
    site: CallSite,
    x: RValue,
    unit: RValue = _SECOND,
    week_start: RValue | None = None,
) -> RValue:
    return _rounded(ctx, site.name, x, unit, week_start)


@r_function("ceiling_date", snake_case=True)
def ceiling_date(
    ctx: Interpreter,
    x: RValue,
    unit: RValue = _SECOND,
    change_on_boundary: Unsupported = None,
    week_start: RValue | None = None,
) -> RValue:
    return _rounded(ctx, "ceiling_date", x, unit, week_start)


def _rounded(
    ctx: Interpreter, way: str, x: RValue, given: RValue, week_start: RValue | None
) -> RValue:
    """The unit is such as "month" or "15 mins". The ceiling of a Date is always a later day."""
    if x is NULL:
        return NULL
    unit = single_text(given, "unit")
    if not (found := re.fullmatch(r"\s*([0-9]{0,6})\s*([a-zA-Z]+)", unit)):
        raise unsupported_argument(way, "unit", unit)
    word, count = _SPELLINGS.get(found[2], found[2].removesuffix("s")), int(found[1] or 1)
    name = choose(Character.of([word]), periods.ROUNDING_UNITS, "unit")
    is_floor = way == "floor_date" and name != "week"
    if not count or not (is_floor or periods.tiles(count, name)):
        raise unsupported_argument(way, "unit", unit)
    moments = moments_in(ctx, require_time(x))
    low, high = periods.enclosing(moments, count, name, week_start_of(ctx, week_start))
    goes_up: dict[str, Any] = {
        "floor_date": False,
        "ceiling_date": (moments > low) | x.inherits("Date"),
        "round_date": high - moments <= moments - low,
    }
    result = np.where(goes_up[way], high, low)
    if x.inherits("Date"):
        return time_like(ctx, result, x, has_clock=name in periods.UNITS[3:])
    before, after = zone_for(ctx, zone_name(x)).readings(result)
    if way == "floor_date":  # in an hour that comes twice, stay in the same one
        before = np.where((before < after) & (after <= instants_of(ctx, x)), after, before)
    return instants_like(ctx, Double(before), x, zone_name(x))
