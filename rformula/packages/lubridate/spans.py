"""Periods (calendar steps), durations (seconds) and intervals (a start and a length).

They are S4 objects that are no vectors here, so they serve for arithmetic and not as columns.
"""

import numpy as np

from rformula.packages.base.times.conversion import instants_of, zone_for
from rformula.packages.lubridate.clocks import (
    instants_like,
    is_time,
    moments_in,
    require_time,
    time_like,
    zone_name,
)
from rformula.runtime.binding import CallSite, Dots, Interpreter, Unread, r_function
from rformula.runtime.conversion import choose
from rformula.values import (
    MISSING,
    Array,
    Character,
    Double,
    Integer,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
)
from rformula.values.attributes import class_of
from rformula.values.operators.arithmetic import arithmetic
from rformula.values.operators.comparison import compare
from rformula.values.slots import S4Object
from rformula.values.text.number_text import number_text
from rformula.values.times import periods
from rformula.values.times.calendar import DAY
from rformula.values.times.classes import amounts_in, make_date, make_instants, time_names

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_ONE = Double.of([1])
_SHOWN_UNITS = ("year", "week", "day", "hour", "minute")
_PERIOD_SLOTS = (*periods.UNITS[:-1], ".Data")


def _period(parts: Array) -> S4Object:
    if (parts[:-1] % 1 > 0).any():
        raise RError("invalid class “Period” object: periods must have integer values")
    return S4Object.of("Period", dict(zip(_PERIOD_SLOTS, map(Double, parts), strict=True)))


def _duration(seconds: Array) -> S4Object:
    return S4Object.of("Duration", {".Data": Double(seconds)})


def _slot(span: RValue, name: str) -> RValue:
    if not isinstance(span, S4Object):
        raise UnsupportedError(f"rformula needs a span of time here, not a {class_of(span)[0]}")
    found: RValue = span.slot(name)
    return found


def _parts(period: RValue) -> Array:
    return np.array([as_double(_slot(period, name)).data for name in _PERIOD_SLOTS])


def _seconds(span: RValue) -> Array:
    if span.inherits("Period"):
        return periods.mean_seconds(_parts(span))
    if span.inherits("difftime"):
        return amounts_in(span, "secs").data
    is_count = isinstance(span, Number) and not span.is_object and not span.dim
    return as_double(span if is_count else _slot(span, ".Data")).data


def _aligned(*arrays: Array) -> list[Array]:
    """Recycled along their last axis."""
    lengths = [array.shape[-1] for array in arrays]
    places = np.arange(max(lengths) if all(lengths) else 0)
    return [array[..., places % max(array.shape[-1], 1)] for array in arrays]


def _ends(ctx: Interpreter, interval: RValue) -> list[Array]:
    """On the wall clock."""
    return [moments_in(ctx, x) for x in (_slot(interval, "start"), int_end(interval))]


def _count_in(ctx: Interpreter, interval: RValue, period: Array, roll: periods.Roll) -> Array:
    starts, ends, parts = _aligned(*_ends(ctx, interval), period)
    zone = zone_for(ctx, zone_name(int_start(interval)))
    return periods.periods_between(starts, ends, parts, roll, zone)


def _unit(word: str) -> str:
    word = word.removesuffix("s") if len(word) > 1 else word
    return choose(Character.of([word]), tuple(periods.MEAN_SECONDS), "unit")


@r_function("years", "months.numeric", "weeks", "days", "hours", "minutes", "seconds")
def period(site: CallSite, x: Double = _ONE) -> S4Object:
    return _period(periods.period_of(x.data, _unit(site.name.removesuffix(".numeric"))))


@r_function("dyears", "dmonths", "dweeks", "ddays", "dhours", "dminutes", "dseconds")
def duration(site: CallSite, x: Double = _ONE) -> RValue:
    seconds = x.data * periods.MEAN_SECONDS[_unit(site.name[1:])]
    return _duration(seconds).with_attr("names", x.names_vector)


@r_function("interval", "%--%")
def interval(ctx: Interpreter, start: RValue, end: RValue | None = None) -> S4Object:
    if end is None:
        raise UnsupportedError("rformula's interval() takes both a start and an end")
    times = [ctx.call("lubridate::as_datetime", x) for x in (start, end)]
    first, last = _aligned(*(as_double(x).data for x in times))
    origin = make_instants(Double(first), zone_name(times[0]))
    slots = {".Data": Double(last - first), "start": origin, "tzone": zone_name(origin)}
    return S4Object.of("Interval", slots)


@r_function("int_start")
def int_start(int: RValue) -> RValue:
    return _slot(int, "start")


@r_function("int_end")
def int_end(int: RValue) -> RValue:
    start = as_double(_slot(int, "start"))
    return Double(start.data + _seconds(int), start.attributes)


@r_function("int_length")
def int_length(int: RValue) -> Double:
    return Double(_seconds(int))


@r_function("period_to_seconds")
def period_to_seconds(x: RValue) -> Double:
    return Double(_seconds(x))


@r_function("as.duration")
def as_duration(x: RValue) -> S4Object:
    return _duration(_seconds(x))


@r_function("as.period")
def as_period(ctx: Interpreter, x: RValue) -> S4Object:
    if not x.inherits("Interval"):
        raise UnsupportedError("rformula's as.period() takes an interval")
    return _period(periods.period_between(*_ends(ctx, x)))


@r_function("time_length")
def time_length(ctx: Interpreter, x: RValue, unit: str = "second") -> Double:
    name = _unit(unit)
    if x.inherits("Interval") and name in ("year", "month"):
        return Double(_count_in(ctx, x, periods.period_of(np.ones(1), name), "first"))
    return span_as_double(x, unit)


@r_function(
    "as.double.Period", "as.double.Duration", "as.double.Interval", "as.numeric.Period",
    "as.numeric.Duration", "as.numeric.Interval",
)  # fmt: skip
def span_as_double(x: RValue, units: str = "seconds") -> Double:
    return Double(_seconds(x) / periods.MEAN_SECONDS[_unit(units)])


@r_function("length.Period", "length.Duration", "length.Interval")
def span_length(x: RValue) -> Integer:
    return Integer.of([len(_seconds(x))])


@r_function(
    "c.Period", "c.Duration", "c.Interval", "[.Period", "[.Duration", "[.Interval", "is.na.Period",
    "is.na.Duration", "is.na.Interval", "mean.Period", "mean.Duration", "mean.Interval",
    "as.data.frame.Period", "as.data.frame.Duration", "as.data.frame.Interval", "rep.Period",
    "rep.Duration", "rep.Interval", "Math.Period", "Math.Duration", "Math.Interval",
    "[<-.Period", "[<-.Duration", "[<-.Interval", "[[.Period", "[[.Duration", "[[.Interval",
    "names<-.Period", "names<-.Duration", "names<-.Interval", "unique.Period", "unique.Duration",
    "unique.Interval", "Summary.Period", "Summary.Duration", "Summary.Interval",
)  # fmt: skip
def as_vector(dots: Dots) -> None:
    raise UnsupportedError(
        "rformula's periods, durations and intervals are no vectors",
        hint="Take their lengths with time_length() first.",
    )


@r_function("%within%")
def within(ctx: Interpreter, a: RValue, b: RValue) -> Logical:
    if isinstance(a, S4Object):
        raise UnsupportedError("rformula's %within% takes dates or date-times on its left")
    times = require_time(a), int_start(b), int_end(b)
    time, *ends = _aligned(*(instants_of(ctx, x) for x in times))
    is_inside = (np.minimum(*ends) <= time) & (time <= np.maximum(*ends))
    return Logical.from_mask(is_inside, np.isnan(time + ends[0] + ends[1]))


def _shifted(
    ctx: Interpreter, time: RValue, span: RValue, sign: float, roll: periods.Roll
) -> RValue:
    if span.inherits("Period"):
        moments, parts = _aligned(moments_in(ctx, time), _parts(span))
        has_clock = bool((np.abs(parts[3:]) > 0).any())
        moved = periods.add_period(moments, sign * parts, roll)
        return time_like(ctx, moved, time, has_clock=has_clock)
    instants, seconds = _aligned(instants_of(ctx, time), sign * _seconds(span))
    if time.inherits("Date") and not (seconds % DAY > 0).any():
        return make_date(Double((instants + seconds) / DAY))
    names = time_names(time) if len(time) == len(instants) else None
    moved_on = Double(instants + seconds).with_attr("names", names)
    return instants_like(ctx, moved_on, time, zone_name(time))


@r_function("%m+%", "%m-%")
def add_with_rollback(ctx: Interpreter, site: CallSite, e1: RValue, e2: RValue) -> RValue:
    """A day that the new month lacks becomes that month's last."""
    time, step = (e2, e1) if e1.inherits("Period") and site.name == "%m+%" else (e1, e2)
    if not step.inherits("Period"):
        raise RError(f"{site.name} handles only Period objects as second argument")
    return _shifted(ctx, require_time(time), step, 1 if site.name == "%m+%" else -1, "last")


@r_function("Ops.Period", "Ops.Duration", "Ops.Interval")
def span_operator(ctx: Interpreter, site: CallSite, e1: RValue, e2: RValue = MISSING) -> RValue:
    operator = site.name
    if e2 is MISSING and operator == "-":
        operator, e2 = "*", Double.of([-1])
    if operator in ("+", "*") and (is_time(e2) or not e1.is_object):
        e1, e2 = e2, e1
    kinds = ["time" if is_time(x) else (x.classes or ["number"])[0] for x in (e1, e2)]
    sign = -1 if operator == "-" else 1
    match operator, *kinds:
        case "+" | "-", "time", "Period" | "Duration":
            return _shifted(ctx, e1, e2, sign, "none")
        case "+" | "-", "Period", "Period":
            left, right = _aligned(_parts(e1), _parts(e2))
            return _period(left + sign * right)
        case "*", "Period", "number":
            return _period(np.multiply(*_aligned(_parts(e1), _seconds(e2))))
        case ("+" | "-", "Duration", "Duration") | ("*" | "/", "Duration", "number"):
            return _duration(arithmetic(operator, *(Double(_seconds(x)) for x in (e1, e2))).data)
        case "/" | "%/%", "Interval", "Period":
            counts = _count_in(ctx, e1, _parts(e2), "last")
            return Double(counts if operator == "/" else np.trunc(counts) + 0.0)
        case ("/" | "%/%", "Interval" | "Duration" | "difftime", "Duration") | (
            "/",
            "Period",
            "Period",
        ):
            return arithmetic(operator, Double(_seconds(e1)), Double(_seconds(e2)))
    if operator in _COMPARISONS and not {"time", "Interval"} & set(kinds):
        return compare(operator, Double(_seconds(e1)), Double(_seconds(e2)))
    raise UnsupportedError(f"rformula has no {kinds[0]} {operator} {kinds[1]}")


def _duration_text(seconds: float) -> str | None:
    if seconds != seconds:
        return None
    for unit in _SHOWN_UNITS:
        if abs(amount := seconds / periods.MEAN_SECONDS[unit]) >= 1:
            return f"{number_text(seconds)}s (~{number_text(round(amount, 2))} {unit}s)"
    return f"{number_text(seconds)}s"


@r_function(
    "format.Period", "format.Duration", "format.Interval", "as.character.Period",
    "as.character.Duration", "as.character.Interval",
)  # fmt: skip
def format_span(ctx: Interpreter, x: RValue, _: Unread) -> Character:
    if x.inherits("Period"):
        return Character.of(periods.period_texts(_parts(x)))
    if x.inherits("Duration"):
        return Character.of(map(_duration_text, _seconds(x).tolist()))
    ends = (ctx.call("format", end, usetz=True) for end in (int_start(x), int_end(x)))
    return as_character(ctx.call("paste", *ends, sep="--"))


@r_function("print.Period", "print.Duration", "print.Interval", visibility="invisible")
def print_span(ctx: Interpreter, x: RValue, _: Unread) -> RValue:
    if len(texts := format_span(ctx, x, _)):
        ctx.call("print", texts, quote=not x.inherits("Interval"))
    else:
        ctx.write(f"<{x.classes[0]}[0]>\n")
    return x
