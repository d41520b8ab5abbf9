"""Dates and date-times from text and numbers."""

import re
from typing import Any

import numpy as np

from rformula.packages.base.times.conversion import converted, instants_of, zone_for
from rformula.packages.lubridate.clocks import (
    moments_in,
    zone_name,
)
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    r_function,
    unsupported_argument,
)
from rformula.values import (
    Array,
    Character,
    Context,
    Double,
    Integer,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
)
from rformula.values.dispatching import texts_of
from rformula.values.times.calendar import (
    DAY,
)
from rformula.values.times.classes import make_date, make_instants
from rformula.values.times.loose_parsing import parse_in_order

_ZERO, _ONE, _EPOCH_YEAR = Double.of([0]), Double.of([1]), Double.of([1970])
_ORDER_LETTERS = str.maketrans(
    {"Y": "y", "b": "m", "B": "m", "e": "d", "I": "H", "T": "HMS", "R": "HM", "F": "ymd"}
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
    return [each for each in orders if "y" in each]


def _report(ctx: Context, texts: list[str | None], moments: Array) -> None:
    failed = np.isnan(moments)
    if count := sum(bool(texts[place]) for place in np.flatnonzero(failed)):
        everything = "All formats failed to parse. No formats found."
        ctx.warn(everything if failed.all() else f" {count} failed to parse.")


def _instants(ctx: Interpreter, moments: Array, is_universal: Any, tz: str) -> Vector:
    local = zone_for(ctx, tz).instants(moments)
    return make_instants(Double(np.where(is_universal, moments, local)), tz)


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
    if not quiet:
        _report(ctx, texts, moments)
    if tz is None and not clock:
        return make_date(Double(moments / DAY))
    return _instants(ctx, moments, is_universal, "UTC" if tz is None else tz)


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
        if "".join(sorted(date)) not in ("dmy", "my", "y") or not "HMS".startswith(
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
    if not quiet:
        _report(ctx, texts, moments)
    return _instants(ctx, moments, is_universal, tz)


@r_function("as_date")
def as_date(ctx: Interpreter, x: RValue, *, format: RValue | None = None) -> RValue:
    if x.inherits("POSIXt"):
        return make_date(Double(np.floor(moments_in(ctx, x) / DAY)))
    if isinstance(x, Character) and format is None and not x.dim:
        dates = [text and re.sub(r"(?<=\d)[ T]\d+:.*", "", text) for text in x.data]
        return ctx.call("lubridate::ymd", Character.of(dates))
    return converted(ctx, "Date", x, format=format)


@r_function("date")
def date(ctx: Interpreter, x: RValue | None = None) -> RValue:
    if x is None:
        return ctx.call("base::date")
    return make_date(Double(np.floor(moments_in(ctx, x) / DAY)))


@r_function("as_datetime")
def as_datetime(
    ctx: Interpreter, x: RValue, *, tz: str | None = None, format: RValue | None = None
) -> RValue:
    zone = zone_name(x) if tz is None else tz
    if x.inherits("Date"):
        return force_tz(ctx, x, zone)
    if isinstance(x, Character) and format is None:
        return ctx.call("lubridate::ymd_hms", x, tz=zone, truncated=3)
    return ctx.call("as.POSIXct", x, tz=zone, format=format)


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
    return ctx.call("ISOdatetime", *map(as_integer, (year, month, day, hour, min)), sec, tz)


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
    return make_instants(Double(zone_for(ctx, tzone).instants(moments_in(ctx, time))), tzone)


@r_function("now")
def now(ctx: Interpreter, tzone: str = "") -> Vector:
    return with_tz(ctx, ctx.call("Sys.time"), tzone)


@r_function("today")
def today(ctx: Interpreter, tzone: str = "") -> RValue:
    return as_date(ctx, now(ctx, tzone))


@r_function("is.Date", "is.POSIXct", "is.POSIXlt", "is.POSIXt", "is.difftime")
def is_of_class(site: CallSite, x: RValue) -> bool:
    return x.inherits(site.name.removeprefix("is."))
