"""Making time series, and asking for their times."""

import math
from typing import Any

import numpy as np

from rformula.runtime.binding import CallSite, Unread, Unsupported, r_function
from rformula.syntax.parser import parse_expression
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Vector,
    as_double,
    as_integer,
    to_value,
    warn,
)
from rformula.values.attributes import dimnames_of, drop_attributes, set_attribute
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, row_count
from rformula.values.indexing.extraction import field
from rformula.values.series import TOLERANCE, Clock, rows_of, time_of

_NO_DATA = Logical.missing()


def _numbers(when: RValue) -> list[float]:
    return as_double(when).to_list()


@r_function("ts")
def ts(
    ctx: Context,
    data: RValue = _NO_DATA,
    start: RValue | None = None,
    end: RValue | None = None,
    frequency: float | None = None,
    deltat: float = 1,
    ts_eps: float = TOLERANCE,
    class_: Unsupported = None,
    names: Character | None = None,
) -> Vector:
    """A series with ``frequency`` rows in each unit of time. Given both ends, data are recycled."""
    values = ctx.call("data.matrix", data) if is_frame(data) else data
    if not isinstance(values, Vector) or not (count := row_count(values)):
        raise RError("'ts' object must have one or more observations")
    rate = 1 / deltat if frequency is None and deltat else frequency or 0
    if not 0 < rate < math.inf or len(values.dim or ()) > 2:
        raise RError("invalid time series parameters specified")
    if rate > 1 and abs(rate - round(rate)) < ts_eps:
        rate = float(round(rate))
    first = 1.0 if start is None else time_of(_numbers(start)[:2], rate, "start")
    last = first + (count - 1) / rate if end is None else time_of(_numbers(end)[:2], rate, "end")
    if start is None and end is not None:
        first = last - (count - 1) / rate
    if first > last:
        raise RError("'start' cannot be after 'end'")
    periods = (last - first) * rate
    if abs(round(periods) - periods) > TOLERANCE * max(periods, 1):
        raise RError("'end' must be a whole number of cycles after 'start'")
    clock = Clock(first, last, rate)
    if len(values.dim or ()) == 2:
        numbered = (f"Series {column + 1}" for column in range(len(values) // count))
        labels = names or dimnames_of(values)[1] or Character.of(numbered)
        values = set_attribute(values, "dimnames", List.of([NULL, labels]))
    assert isinstance(values, Vector)
    if clock.length != count:
        values = rows_of(values, np.arange(clock.length) % count)
    return clock.dated(values.with_attr("class", None))


@r_function("as.ts", generic=True)
def as_ts(ctx: Context, x: RValue) -> RValue:
    if x.inherits("ts"):
        return x
    return Clock.of(x).dated(x) if isinstance(x, Vector) and x.attr("tsp") else ts(ctx, x)


@r_function("is.ts")
def is_ts(x: RValue) -> bool:
    return x.inherits("ts") and len(x) > 0


@r_function("is.mts")
def is_mts(x: RValue) -> bool:
    return is_ts(x) and x.inherits("mts")


@r_function("tsp")
def tsp(x: RValue) -> RValue | None:
    """A series' start, end and frequency."""
    return x.attr("tsp")


@r_function("tsp<-")
def set_tsp(x: RValue, value: RValue) -> RValue:
    if value is NULL:
        kept = [name for name in x.classes if name not in ("ts", "mts", "matrix", "array")]
        return x.with_attr("tsp", None).with_attr("class", Character.of(kept) if kept else None)
    given = _numbers(value)
    if len(given) != 3 or not all(map(math.isfinite, given)) or given[2] <= 0:
        raise RError("'tsp' attribute must be numeric of length three")
    if abs(given[1] - given[0] - (row_count(x) - 1) / given[2]) > TOLERANCE:
        raise RError("invalid time series parameters specified")
    return x.with_attr("tsp", Double.of(given))


@r_function("hasTsp")
def has_tsp(x: RValue) -> RValue:
    return x.with_attr("tsp", Double.of(Clock.of(x)))


@r_function("frequency", generic=True)
def frequency(x: RValue) -> float:
    return Clock.of(x).frequency


@r_function("deltat", generic=True)
def deltat(x: RValue) -> float:
    return 1 / Clock.of(x).frequency


def _clock_of(x: RValue) -> Clock:
    if x is NULL:
        raise RError("attempt to set an attribute on NULL")
    if not row_count(x):
        raise RError("cannot assign 'tsp' to zero-length vector")
    return Clock.of(x)


def _year_and_period(time: float, clock: Clock) -> Double:
    start, rate = clock.start * clock.frequency, clock.frequency
    if abs(start - round(start)) > TOLERANCE * rate or abs(rate - round(rate)) > TOLERANCE:
        return Double.of([time])
    year, period = divmod(round(time * rate), round(rate))
    return Double.of([year, period + 1])


@r_function("start", generic=True)
def start(x: RValue) -> Double:
    """The first time, as a year and a period where it falls on one."""
    return _year_and_period(Clock.of(x).start, _clock_of(x))


@r_function("end", generic=True)
def end(x: RValue) -> Double:
    """The last time, as a year and a period where it falls on one."""
    return _year_and_period(Clock.of(x).end, _clock_of(x))


def dated_like(x: RValue, clock: Clock, values: Vector) -> Vector:
    """R gives plain values times, and no class."""
    return clock.dated(values) if x.inherits("ts") else values.with_attr("tsp", Double.of(clock))


@r_function("time", generic=True)
def time(x: RValue, offset: float = 0) -> Vector:
    clock = _clock_of(x)
    times = clock.times() + offset / clock.frequency
    whole = np.round(times)
    times = np.where(np.abs(whole - times) < TOLERANCE, whole, times)
    return dated_like(x, clock, Double(times))


@r_function("cycle", generic=True)
def cycle(x: RValue) -> Vector:
    """Each observation's place in its cycle: the month, say."""
    return dated_like(x, _clock_of(x), Double(Clock.of(x).seasons() + 1.0))


@r_function("lag", generic=True)
def lag(x: RValue, k: float = 1, *, _: Unread) -> RValue:
    """The same values, dated k periods earlier."""
    if not math.isfinite(k):
        raise RError("invalid time series parameters specified")
    if k != round(k):
        warn("'k' is not an integer")
    return x.with_attr("tsp", Double.of(_clock_of(x).shifted(-round(k))))


def undated(x: Vector) -> Vector:
    """The values of a series, with their shape and names."""
    values = as_integer(x) if is_factor(x) else x
    return values.with_attributes(drop_attributes(x, "tsp", "class"))


def shown_as(code: str, value: Any) -> Promise:
    """An argument under the code that R's output gives it, in a printed call or a column label."""
    return Promise.evaluated(parse_expression(code), to_value(value))


def series_behind(ctx: Context, site: CallSite, fit: List) -> RValue:
    """arima and ar keep no series, so as in R the call's argument is evaluated again."""
    return fit.get("x") or ctx.call("as.ts", ctx.evaluate(field(field(fit, "call"), "x"), site.env))
