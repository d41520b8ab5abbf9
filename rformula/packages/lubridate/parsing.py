"""Dates and date-times from text and numbers."""

import re
from typing import Any

import numpy as np

from rformula.packages.base.times.conversion import converted, instants_of, zone_for
from rformula.packages.lubridate.clocks import (
    instants_like,
    is_time,
    moments_in,
    parts_of,
    require_time,
    warn_of_no_zone,
    zone_name,
)
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, unsupported_argument
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Character,
    Context,
    Double,
    Integer,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, keep_attributes
from rformula.values.dispatching import texts_of
from rformula.values.frames import is_frame
from rformula.values.times.calendar import DAY, moments_of
from rformula.values.times.classes import make_date, make_instants, time_names
from rformula.values.times.loose_parsing import parse_in_order
from rformula.values.times.parsing import parse_times

_ZERO, _ONE, _EPOCH_YEAR = Double.of([0]), Double.of([1]), Double.of([1970])
_ORDER_LETTERS = str.maketrans(
    {"b": "m", "B": "m", "e": "d", "I": "H", "T": "HMS", "R": "HM", "F": "Ymd"}
    | dict.fromkeys("aApzO", "")
)


def _texts(ctx: Context, x: RValue) -> list[str | None]:
    """A number has lost its leading zero: 1052020 is 01052020."""
    if isinstance(x, Double | Integer) and not x.is_object:
        digits = [f"{n:.0f}" if n == n else None for n in as_double(x).data.tolist()]
        return [text and "0" * (len(text) % 2) + text for text in digits]
    return texts_of(ctx, x).to_list()


def _shortened(order: str, truncated: int) -> list[str]:
    orders = [order[: len(order) - n] for n in range(min(max(truncated, 0), len(order) - 1) + 1)]
    return [each for each in orders if "y" in each.lower()]


def _instants(
    ctx: Interpreter,
    texts: list[str | None],
    moments: Array,
    is_universal: Any,
    tz: str,
    quiet: bool,
) -> Vector:
    local = zone_for(ctx, tz).real_instants(moments, is_later=True)
    seconds = np.where(is_universal, moments, local)
    failed = () if quiet else np.flatnonzero(np.isnan(seconds))
    if count := sum(bool(texts[place]) for place in failed):
        everything = "All formats failed to parse. No formats found."
        ctx.warn(everything if np.isnan(moments).all() else f" {count} failed to parse.")
    return make_instants(Double(seconds), tz)


def _by_formats(ctx: Interpreter, x: Character, formats: Character, tz: str) -> Vector:
    """Each text by the first format that fits it."""
    if x.dim or not len(formats) or formats.is_na().any():
        raise UnsupportedError(
            "rformula's lubridate takes a vector of text, and formats without NA"
        )
    seconds = Double.missing(len(x)).data
    for template in formats.data:
        moments, is_universal = parse_times(x.to_list(), template, "lubridate")
        found = _instants(ctx, [], moments, is_universal, tz, True).data
        seconds = np.where(np.isnan(seconds), found, seconds)
    if count := sum(map(bool, x.data[np.isnan(seconds)])):
        ctx.warn(f" {count} failed to parse.")
    return make_instants(Double(seconds), tz)


@r_function(
    "ymd", "ydm", "mdy", "myd", "dmy", "dym", "ym", "my", "ymd_hms", "ymd_hm", "ymd_h", "dmy_hms",
    "dmy_hm", "dmy_h", "mdy_hms", "mdy_hm", "mdy_h", lacks=["locale"],
)  # fmt: skip
def parse_ordered(
    ctx: Interpreter,
    site: CallSite,
    dots: Dots,
    quiet: bool = False,
    tz: str | None = None,
    truncated: int = 0,
) -> Vector:
    """Dates, or date-times, whose parts come in the order of the function's name."""
    Dots([], tuple(dots.named)).refuse(site.name)
    date, _, clock = site.name.partition("_")
    texts = [text for value in dots for text in _texts(ctx, value)]
    moments, is_universal = parse_in_order(texts, _shortened(date + clock.upper(), truncated))
    times = _instants(ctx, texts, moments, is_universal, "UTC" if tz is None else tz, quiet)
    return make_date(Double(moments / DAY)) if tz is None and not clock else times


@r_function("parse_date_time")
def parse_date_time(
    ctx: Interpreter,
    x: RValue,
    orders: Character,
    tz: str = "UTC",
    truncated: int = 0,
    quiet: bool = False,
) -> Vector:
    texts = _texts(ctx, x)
    moments, is_universal = Double.missing(len(texts)).data, np.zeros(len(texts), bool)
    for given in orders.data:
        order = re.sub(r"[\W_]", "", given or "").translate(_ORDER_LETTERS).replace("hms", "HMS")
        date = order.rstrip("HMS")
        if "".join(sorted(date.lower())) not in ("dmy", "my", "y") or not "HMS".startswith(
            order[len(date) :]
        ):
            raise unsupported_argument("parse_date_time", "orders", given)
        found, zoned = parse_in_order(texts, _shortened(order, truncated))
        if len(clashes := np.flatnonzero(np.abs(found - moments) > 0)):
            raise UnsupportedError(
                f"'{texts[clashes[0]]}' fits two of the orders", hint="Give the one that is meant."
            )
        moments, is_universal = (
            np.where(np.isnan(found), moments, found),
            is_universal | np.array(zoned, bool),
        )
    return _instants(ctx, texts, moments, is_universal, tz, quiet)


@r_function("as_date")
def as_date(ctx: Interpreter, x: RValue, *, format: Character | None = None) -> RValue:
    if format is not None and not (x is NULL or isinstance(x, Logical)):
        x = as_datetime(ctx, x, format=format)
    if x.inherits("POSIXt"):
        return date(ctx, x).with_attr("names", time_names(x))
    if isinstance(x, Character) and not x.dim:
        dates = [text and re.sub(r"(?<=\d)[ T]\d+:.*", "", text) for text in x.data]
        return ctx.call("lubridate::ymd", Character.of(dates))
    return converted(ctx, "Date", x)


@r_function("date")
def date(ctx: Interpreter, x: RValue = MISSING) -> RValue:
    if x is MISSING:
        return ctx.call("base::date")
    return make_date(Double(np.floor(moments_in(ctx, x) / DAY)))


@r_function("as_datetime")
def as_datetime(
    ctx: Interpreter, x: RValue, *, tz: str | None = None, format: Character | None = None
) -> RValue:
    zone = zone_name(x) if tz is None else tz
    if format is not None:
        if not isinstance(x, Character):
            raise RError(
                f"unused argument (format = {deparse_line(format)})", hint="It is for text."
            )
        return _by_formats(ctx, x, format, zone)
    if x.inherits("Date"):
        return force_tz(ctx, x, zone)
    if isinstance(x, Character):
        return ctx.call("lubridate::ymd_hms", x, tz=zone, truncated=3)
    if tz is None and (x is NULL or x.attr("dim")):
        warn_of_no_zone(ctx, x)
    return ctx.call("as.POSIXct", x, tz=zone)


@r_function("make_datetime")
def make_datetime(
    ctx: Interpreter,
    year: Vector = _EPOCH_YEAR,
    month: Vector = _ONE,
    day: Vector = _ONE,
    hour: Vector = _ZERO,
    min: Vector = _ZERO,
    sec: Vector = _ZERO,
    tz: str = "UTC",
) -> RValue:
    """Parts past their range run on."""
    *parts, seconds = parts_of(year, month, day, hour, min, sec)
    years, months, days, hours, minutes = np.trunc(parts)
    moments = moments_of(years, months, days, hours * 3600 + minutes * 60 + seconds)
    return make_instants(Double(zone_for(ctx, tz).bounded_instants(moments)), tz)


@r_function("make_date")
def make_date_(year: Vector = _EPOCH_YEAR, month: Vector = _ONE, day: Vector = _ONE) -> RValue:
    years, months, days = parts_of(*(as_integer(x.bare()) for x in (year, month, day)))
    return make_date(Double(moments_of(years, months, days, strict=True) / DAY))


@r_function("with_tz")
def with_tz(ctx: Interpreter, time: RValue, tzone: str = "") -> RValue:
    if not (is_time(time) or is_frame(time)):
        return ctx.call("as.POSIXct", time).with_attr("tzone", Character.of([tzone]))
    seconds = instants_of(ctx, require_time(time))
    shape = None if time.inherits("POSIXlt") else keep_attributes(time, *SHAPE_ATTRIBUTES)
    return instants_like(ctx, Double(seconds, shape), time, tzone)


@r_function("force_tz")
def force_tz(ctx: Interpreter, time: RValue, tzone: str = "") -> RValue:
    moments = moments_in(ctx, require_time(time))
    seconds = zone_for(ctx, tzone).real_instants(moments, is_later=True)
    return instants_like(ctx, Double(seconds), time, tzone)


@r_function("now")
def now(ctx: Interpreter, tzone: str = "") -> RValue:
    return with_tz(ctx, ctx.call("Sys.time"), tzone)


@r_function("today")
def today(ctx: Interpreter, tzone: str = "") -> RValue:
    return as_date(ctx, now(ctx, tzone))


@r_function("is.Date", "is.POSIXct", "is.POSIXlt", "is.POSIXt", "is.difftime")
def is_of_class(site: CallSite, x: RValue) -> bool:
    return x.inherits(site.name.removeprefix("is."))
