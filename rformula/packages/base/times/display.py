"""Dates and date-times as text."""

import numpy as np

from rformula.packages.base.printing import note_strays
from rformula.packages.base.times.conversion import clock_of, converted
from rformula.printing.style import PrintStyle
from rformula.printing.vectors import omitted_line
from rformula.runtime.binding import CallSite, Dots, Interpreter, Unread, no_method, r_function
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Double,
    List,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
)
from rformula.values.attributes import class_of
from rformula.values.indexing.extraction import take
from rformula.values.operators.arithmetic import arithmetic
from rformula.values.operators.recycling import recycle
from rformula.values.times.calendar import Fields
from rformula.values.times.classes import make_date, plain, time_names
from rformula.values.times.formatting import format_times, shortest_texts, usual_format
from rformula.values.times.zones import Clock

_USUAL = Character.of([""])
_FALSE = Logical.of([False])


@r_function("format.Date", "format.POSIXlt")
def format_date(
    ctx: Interpreter,
    x: RValue,
    format: RValue = _USUAL,
    usetz: bool = False,
    digits: int | None = None,
    *,
    _: Unread,
) -> Character:
    return _formatted(ctx, x, format, None, usetz, digits)


@r_function("format.POSIXct")
def format_instants(
    ctx: Interpreter,
    x: RValue,
    format: RValue = _USUAL,
    tz: str | None = None,
    usetz: bool = False,
    digits: int | None = None,
    *,
    _: Unread,
) -> Character:
    return _formatted(ctx, x, format, tz, usetz, digits)


def _formatted(
    ctx: Interpreter, x: RValue, format: RValue, tz: str | None, usetz: bool, digits: int | None
) -> Character:
    if isinstance(format, Atomic) and format.is_na().any():
        raise RError("missing value where TRUE/FALSE needed", hint="The format is NA.")
    if not isinstance(format, Character) or not len(format):
        raise RError("invalid 'format' argument")
    clock, formats = clock_of(ctx, x, tz), format.to_list()
    digits = int(ctx.option("digits.secs") or 0) if digits is None else digits
    count = len(clock.moments)
    length = max(count, len(formats)) if count else 0
    clock = Clock(*(recycle(part, length) for part in clock))
    texts = Character.missing(length)
    for template in set(formats):
        rows = recycle(np.array([each == template for each in formats]), length)
        full = template or usual_format(clock.moments, digits)
        texts.data[rows] = format_times(Clock(*(part[rows] for part in clock)), full, digits)
    if usetz:
        own = as_character((x.get("zone") if isinstance(x, List) else None) or NULL).data
        labels = recycle(own, length) if len(own) else clock.labels
        rows = Fields(clock.moments).known & labels.astype(bool)
        texts.data[rows] += " " + labels[rows]
    if (names := time_names(x)) and length > count:  # a POSIXct's names are not recycled
        padding = [None] * length * x.inherits("POSIXct")
        names = Character(recycle(Character.of([*names.data, *padding][:length]).data, length))
    return texts.with_attr("names", names)


@r_function("strftime")
def strftime(
    ctx: Interpreter,
    x: RValue,
    format: RValue = _USUAL,
    tz: str = "",
    usetz: bool = False,
    *,
    digits: int | None = None,
) -> Character:
    fields = converted(ctx, "POSIXlt", x, tz=tz)
    return _formatted(ctx, fields, format, None, usetz, digits)


@r_function("as.character.Date")
def date_as_character(ctx: Interpreter, x: RValue, dots: Dots) -> RValue:
    if any(isinstance(value, Character) for value in dots.unnamed):
        raise RError("'digits' must be numeric, integer valued", hint="Use format().")
    return time_as_character(ctx, x, dots=dots)


@r_function("as.character.POSIXt")
def time_as_character(
    ctx: Interpreter, x: RValue, digits: int = 6, OutDec: str = ".", *, dots: Dots
) -> RValue:
    dots.pass_over(ctx, used=["format"])
    if "format" in dots.names:
        ctx.warn("as.character(td, ..) no longer obeys a 'format' argument; use format(td, ..) ?")
    return Character(shortest_texts(clock_of(ctx, x), max(digits, 0), OutDec))


@r_function("print.Date", visibility="invisible")
def print_date(ctx: Interpreter, x: RValue, max: int | None = None, *, dots: Dots) -> RValue:
    return print_time(ctx, x, "", False, max, dots=dots)


@r_function("print.POSIXct", "print.POSIXlt", visibility="invisible")
def print_time(
    ctx: Interpreter,
    x: RValue,
    tz: str = "",
    usetz: bool = True,
    max: int | None = None,
    digits: int | None = None,
    *,
    dots: Dots,
) -> RValue:
    note_strays(ctx, dots, "print.default")
    texts = _formatted(ctx, x, _USUAL, tz or None, usetz, digits)
    most = PrintStyle.of(ctx, max_entries=max).max_entries
    if not len(texts):
        ctx.write(f"{class_of(x)[0]} of length 0\n")
        return x
    shown = take(texts, np.arange(min(len(texts), most)))
    ctx.call("print", shown, *dots.unnamed, max=most, **dots.named)
    if len(shown) < len(texts):
        ctx.write(omitted_line(f"{len(texts) - most} entries") + "\n")
    return x


def _checked(site: CallSite, x: RValue) -> RValue:
    if not (x.inherits("Date") or x.inherits("POSIXt")):
        raise no_method(site.name, x)
    return x


@r_function("weekdays", "months", generic=True)
def weekdays(ctx: Interpreter, site: CallSite, x: RValue, abbreviate: RValue = _FALSE) -> RValue:
    template = "%A" if site.name.startswith("weekdays") else "%B"
    if not isinstance(abbreviate, Number) or abbreviate.is_object or abbreviate.is_na().any():
        raise UnsupportedError("rformula takes TRUE or FALSE as 'abbreviate'")
    templates = Character.of([template.lower() if short else template for short in abbreviate.data])
    return _formatted(ctx, _checked(site, x), templates, None, False, 0)


@r_function("quarters", generic=True)
def quarters(ctx: Interpreter, site: CallSite, x: RValue) -> Character:
    fields = Fields(clock_of(ctx, _checked(site, x)).moments)
    labels = np.array(["QNA", "Q1", "Q2", "Q3", "Q4"], object)
    if not len(fields.known):
        return Character.of(["Q"])
    return Character(labels[(fields.month + 2) // 3 * fields.known])


@r_function("julian", generic=True)
def julian(ctx: Interpreter, site: CallSite, x: RValue, origin: Vector | None = None) -> RValue:
    """Days since the origin, which is 1970-01-01 by default."""
    if _checked(site, x).inherits("Date"):
        origin = origin or make_date(Double.of([0]))
        if len(origin) != 1:
            raise RError("'origin' must be of length one")
        days = arithmetic("-", as_double(plain(x)), origin.bare())
        return days.with_attr("origin", origin)
    start = ctx.call("as.POSIXct", origin or Double.of([0]), **{} if origin else {"tz": "GMT"})
    return ctx.call("difftime", x, start, units="days").with_attr("origin", start)
