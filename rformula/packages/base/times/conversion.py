"""Converting text and numbers to dates and date-times."""

import os
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from rformula.runtime.binding import CallSite, Dots, Interpreter, Unread, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_double,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, get_attribute, keep_attributes
from rformula.values.factors import is_factor
from rformula.values.operators.arithmetic import arithmetic
from rformula.values.operators.recycling import recycle
from rformula.values.text.string_vectors import as_text, require_text
from rformula.values.times.calendar import DAY
from rformula.values.times.classes import (
    date_moments,
    field_columns,
    field_moments,
    make_date,
    make_fields,
    make_instants,
    plain,
    time_names,
    tzone_of,
)
from rformula.values.times.parsing import DATE_FORMATS, TIME_FORMATS, parse_times
from rformula.values.times.zones import UTC, Clock, Zone, zone_named

_FOR_ORIGIN = ("format", "tryFormats", "optional")


def zone_for(ctx: Interpreter, name: str | None) -> Zone:
    """No name means the session's zone: that of the TZ variable, else the computer's."""
    if not name and ctx.files:
        name = as_character(ctx.call("Sys.getenv", "TZ")).data[0]
        name = "" if name == os.environ.get("TZ") and "/" not in name else name
    return zone_named(name or "")


def instants_of(ctx: Interpreter, x: RValue, tz: str | None = None) -> Array:
    """The seconds since 1970 of a Date, POSIXct or POSIXlt."""
    if x.inherits("POSIXlt"):
        zone = zone_for(ctx, tzone_of(x) if tz is None else tz)
        return zone.instants(field_moments(x), field_columns(x, "isdst")[0])
    return as_double(x).data * DAY if x.inherits("Date") else as_double(x).data


def clock_of(ctx: Interpreter, x: RValue, tz: str | None = None) -> Clock:
    """What the wall clock shows for a Date, POSIXct or POSIXlt. Only a POSIXct follows ``tz``."""
    if x.inherits("Date"):
        return UTC.clock(date_moments(x))
    if x.inherits("POSIXlt"):
        clock = zone_for(ctx, tzone_of(x)).clock(instants_of(ctx, x))
        return clock._replace(moments=field_moments(x))
    return zone_for(ctx, tzone_of(x) if tz is None else tz).clock(as_double(x).data)


def converted(ctx: Context, target: str, value: RValue, name: str = "x", **options: Any) -> RValue:
    """``as.Date`` and its kin, whose error names the argument and does not spell out its value."""
    return ctx.call(f"as.{target}", Promise.evaluated(Symbol(name), value), **options)


def _named(data: Array, source: RValue) -> Double:
    return Double(data).with_attr("names", time_names(source))


def _parsed(ctx: Interpreter, x: RValue, formats: Sequence[str], tz: str) -> Array:
    """Wall-clock moments; the formats are recycled."""
    texts = as_character(x).data
    length = max(len(texts), len(formats)) if len(texts) else 0
    if not formats:
        raise RError("invalid 'format' argument")
    texts, moments = recycle(texts, length), Double.missing(length).data
    templates = recycle(np.array(formats, object), length) if len(formats) > 1 else None
    for template in filter(None, set(formats)):
        rows = slice(None) if templates is None else templates == template
        found, is_universal = parse_times(texts[rows].tolist(), template)
        moments[rows] = zone_for(ctx, tz).clock(found).moments if is_universal else found
    return moments


def _fitting_format(
    texts: list[str | None], candidates: Sequence[str], optional: bool
) -> list[str]:
    for template in filter(None, candidates):
        if not any(np.isnan(parse_times(x, template).moments).any() for x in (texts[:1], texts)):
            return [template]
    if optional:
        return [""]
    raise RError(
        "character string is not in a standard unambiguous format",
        hint='Give its format, such as format = "%d/%m/%Y".',
    )


def _is_template(x: RValue | None) -> bool:
    return isinstance(x, Character) and any("%" in text for text in x.data if text)


def _is_text(x: RValue) -> bool:
    return isinstance(x, Character) or is_factor(x)


def _numbers(x: Promise, target: str) -> Vector:
    value = x.force()
    if isinstance(value, Integer | Double) and not {"difftime", "table", "ts"} & set(value.classes):
        return plain(value)
    if value is NULL or (isinstance(value, Logical) and value.is_na().all()):
        return as_double(value)
    raise RError(f"do not know how to convert '{deparse_line(x.expr)}' to class “{target}”")


@r_function("as.Date", generic=True)
def as_date(
    ctx: Interpreter,
    x: Promise,
    format: RValue = MISSING,
    tryFormats: list[str] | None = None,
    optional: bool = False,
    *,
    origin: RValue | None = None,
    tz: str | None = "UTC",
    _: Unread,
) -> RValue:
    """The second argument is ``tz`` for a date-time."""
    value = x.force()
    if value.inherits("Date"):
        return value
    if value.inherits("POSIXt"):
        is_zone = isinstance(format, Character) and len(format) == 1 and not _is_template(format)
        moments = clock_of(ctx, value, as_character(format).data[0] if is_zone else tz).moments
    elif not _is_text(value):
        return number_as_date(ctx, x, origin, dots=Dots([], ()))
    else:
        if format is MISSING:
            first = list(islice(filter(None, as_character(value).data), 1))
            formats = _fitting_format(first, tryFormats or DATE_FORMATS, optional)
        else:
            formats = require_text(format, "invalid 'format' argument").to_list()
        moments = _parsed(ctx, value, formats, "UTC")
    return make_date(_named(np.floor(moments / DAY), NULL if is_factor(value) else value))


@r_function("as.Date.numeric", in_dots=_FOR_ORIGIN)
def number_as_date(
    ctx: Interpreter, x: Promise, origin: RValue | None = None, *, dots: Dots
) -> RValue:
    dots.pass_over(ctx, used=_FOR_ORIGIN)
    days = _numbers(x, "Date")
    if origin is None or isinstance(x.force(), Logical):
        return make_date(days)
    return ctx.call("+", ctx.call("as.Date", origin, **dots.named), days)


@r_function("as.POSIXct.numeric", "as.POSIXlt.numeric", in_dots=_FOR_ORIGIN)
def number_as_time(
    ctx: Interpreter,
    site: CallSite,
    x: Promise,
    tz: str | None = None,
    origin: RValue | None = None,
    *,
    dots: Dots,
) -> RValue:
    dots.pass_over(ctx, used=_FOR_ORIGIN)
    start = origin and ctx.call("as.POSIXct", origin, "GMT", **dots.named)
    target = "POSIXct" if "POSIXct" in site.name else "POSIXlt"
    return _as_posix(ctx, target, x, tz, None, None, False, start)


@r_function("as.POSIXlt", generic=True)
def as_fields(
    ctx: Interpreter,
    x: Promise,
    tz: str | None = None,
    optional: bool = False,
    *,
    format: list[str] | None = None,
    tryFormats: list[str] | None = None,
    origin: RValue | None = None,
    _: Unread,
) -> RValue:
    """A date-time as a list of calendar fields."""
    return _as_posix(ctx, "POSIXlt", x, tz, format, tryFormats, optional, origin)


@r_function("as.POSIXlt.character", "as.POSIXlt.factor")
def text_as_fields(
    ctx: Interpreter,
    x: Promise,
    tz: str | None = None,
    format: list[str] | None = None,
    tryFormats: list[str] | None = None,
    optional: bool = False,
    *,
    _: Unread,
) -> RValue:
    return _as_posix(ctx, "POSIXlt", x, tz, format, tryFormats, optional, None)


@r_function("as.POSIXct", generic=True)
def as_posixct(
    ctx: Interpreter,
    x: Promise,
    tz: str | None = None,
    format: list[str] | None = None,
    tryFormats: list[str] | None = None,
    optional: bool = False,
    *,
    origin: RValue | None = None,
    _: Unread,
) -> RValue:
    """A date-time as seconds since 1970."""
    return _as_posix(ctx, "POSIXct", x, tz, format, tryFormats, optional, origin)


def _as_posix(
    ctx: Interpreter,
    target: str,
    x: Promise,
    tz: str | None,
    format: list[str] | None,
    tryFormats: list[str] | None,
    optional: bool,
    origin: RValue | None,
) -> RValue:
    value = x.force()
    if value.inherits(target) and (tz is None or target == "POSIXlt"):
        return value
    seconds: Vector
    if _is_text(value):
        present = [text for text in dict.fromkeys(as_character(value).data) if text is not None]
        formats = format or _fitting_format(present, tryFormats or TIME_FORMATS, optional)
        if target == "POSIXlt":
            return strptime(ctx, as_character(value), formats, tz or "")
        seconds = _named(zone_for(ctx, tz).instants(_parsed(ctx, value, formats, tz or "")), value)
    elif value.inherits("Date") and target == "POSIXlt":
        clock = clock_of(ctx, value)
        clock = clock._replace(labels=np.full(len(value), tz or "UTC", object))
        fields = make_fields(clock, UTC, time_names(value))
        return fields if tz is None else fields.with_attr("tzone", Character.of([tz]))
    elif value.inherits("Date") or value.inherits("POSIXt"):
        seconds = _named(instants_of(ctx, value, tz), value)
        tz = ("UTC" if value.inherits("Date") else tzone_of(value)) if tz is None else tz
    else:
        seconds = Integer.of([]) if value is NULL else _numbers(x, target)
        seconds = seconds.with_attributes(keep_attributes(seconds, *SHAPE_ATTRIBUTES))
        if origin is not None:
            seconds = arithmetic(
                "+", seconds, as_double(ctx.call("as.POSIXct", origin, "GMT")).bare()
            )
    if target == "POSIXct":
        return make_instants(seconds, tz or "")
    zone = zone_for(ctx, tz)
    return make_fields(zone.clock(as_double(seconds).data), zone, seconds.names_vector)


@r_function("strptime")
def strptime(ctx: Interpreter, x: RValue, format: list[str], tz: str = "") -> List:
    texts = as_text(ctx, x)
    moments, zone = _parsed(ctx, texts, format, tz), zone_for(ctx, tz)
    clock = zone.clock(zone.instants(moments))
    if not zone.is_universal:  # R leaves the offset unknown, and the season of a skipped time
        has_offset = any("%z" in (template or "") for template in format)
        is_real = (np.abs(clock.moments - moments) < 1) & (not has_offset)
        seasons = np.where(is_real, clock.is_summer, -1), np.where(is_real, clock.labels, "")
        clock = Clock(moments, np.full(len(moments), np.nan), *seasons)
    names = time_names(x) if x.inherits("POSIXlt") else get_attribute(x, "names")
    return make_fields(clock, zone, names if names and 0 < len(names) == len(moments) else None)


@r_function("as.double.POSIXlt", "as.numeric.POSIXlt")
def fields_as_double(ctx: Interpreter, x: RValue, dots: Dots) -> Double:
    dots.refuse("as.double")
    return Double(instants_of(ctx, x))
