"""Regular sequences of dates and times, and cutting them into intervals."""

import math
import re

import numpy as np

from rformula.packages.base.times.arithmetic import as_instants, conformed, like
from rformula.packages.base.times.conversion import clock_of, zone_for
from rformula.runtime.binding import Interpreter, r_function
from rformula.values import (
    Array,
    Character,
    Double,
    Integer,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_integer,
)
from rformula.values.dispatching import length_of
from rformula.values.factors import codes_of, make_factor
from rformula.values.times.calendar import DAY, UNIT_MONTHS, UNIT_SECONDS, add_months, floor_moments
from rformula.values.times.classes import amounts_in, plain, time_names, tzone_of
from rformula.values.vectors import MAX_INTEGER

_DATE_UNITS = ("days", "weeks", *UNIT_MONTHS)
_TIME_UNITS = ("secs", "mins", "hours", "DSTdays", *_DATE_UNITS)


def _interval(text: str | None, model: RValue, problem: str) -> tuple[int, str]:
    """The count and the unit in text such as "3 months"."""
    found = re.fullmatch(r"(?:([-+]?\d+)(?:\.\d*)? )?(\w+)", text or "")
    choices = _DATE_UNITS if model.inherits("Date") else _TIME_UNITS
    units = [unit for unit in choices if found and unit.startswith(found[2])]
    if not found or len(units) != 1 or not int(found[1] or 1):
        raise RError(problem)
    return int(found[1] or 1), units[0]


def _from_moments(ctx: Interpreter, moments: Array, model: RValue) -> Array:
    return (
        moments / DAY
        if model.inherits("Date")
        else zone_for(ctx, tzone_of(model)).instants(moments)
    )


def _calendar_steps(ctx: Interpreter, start: RValue, steps: Array, unit: str) -> Array:
    """Steps on the wall clock, whose length in seconds varies."""
    moment = clock_of(ctx, start).moments
    moments = (
        add_months(moment, steps * UNIT_MONTHS[unit])
        if unit in UNIT_MONTHS
        else moment + steps * DAY
    )
    return _from_moments(ctx, moments, start)


def _calendar_sequence(ctx: Interpreter, start: RValue, end: float, count: int, unit: str) -> Array:
    span = (end - as_double(start).data[0]) / (1 if start.inherits("Date") else DAY)
    if span * count < 0:
        raise RError("wrong sign in 'by' argument")
    most = span / count / (28 * UNIT_MONTHS[unit] if unit in UNIT_MONTHS else 1) + 2
    times = _calendar_steps(ctx, start, np.arange(math.floor(most)) * count, unit)
    found: Array = times[times <= end if count > 0 else times >= end]
    return found


@r_function("seq.Date", "seq.POSIXt")
def seq_times(
    ctx: Interpreter,
    from_: RValue | None = None,
    to: RValue | None = None,
    by: Vector | None = None,
    length_out: float | None = None,
    along_with: RValue | None = None,
) -> RValue:
    """``by`` is a number, a difftime, or text such as "2 weeks"."""
    if length_out is not None and not 0 <= length_out <= MAX_INTEGER:
        raise RError("'length.out' must be a non-negative number")
    length = None if length_out is None else math.ceil(length_out)
    length = length_of(ctx, along_with) if along_with else length
    model = as_instants(ctx, from_ or to or Double.of([]))
    is_date = model.inherits("Date")
    if is_date and by is None and None in (from_, to, length):
        by = Double.of([1])
    if sum(x is None for x in (from_, to, by, length)) != 1:
        raise RError(
            "exactly three of 'to', 'from', 'by' and 'length.out' / 'along.with' must be specified"
        )
    given = {name: x for name, x in (("from", from_), ("to", to), ("by", by)) if x is not None}
    for name, value in given.items():
        if len(as_instants(ctx, value)) != 1:
            if is_date and length is not None and name != "by":  # R may then take the first
                raise UnsupportedError(f"rformula's seq() takes one date as '{name}'")
            raise RError(f"'{name}' must be of length 1")
    numbers = {
        name: as_double(conformed(ctx, x, model)).bare()
        for name, x in given.items()
        if name != "by"
    }
    for name, number in numbers.items():
        if not np.isfinite(number.data[0]):
            raise RError(f"'{name}' must be a finite number")
    if isinstance(by, Character):
        count, unit = _interval(by.data[0], model, "invalid string for 'by'")
        if unit not in UNIT_SECONDS:
            if length is None:
                times = _calendar_sequence(ctx, model, numbers["to"].data[0], count, unit)
            else:
                steps = np.arange(length) - (length - 1 if from_ is None else 0)
                times = _calendar_steps(ctx, model, steps * count, unit)
            result = Double(times)
            if from_ and unit != "years" and (first := time_names(from_)):  # the rest get NA
                names = [*first.data, *[None] * len(times)][: len(times)]
                result = result.with_attr("names", Character.of(names))
            return like(result, model)
        numbers["by"] = Double.of([count * UNIT_SECONDS[unit] / (DAY if is_date else 1)])
    elif by is not None:
        if not isinstance(by, Integer | Double) or by.inherits("POSIXt"):
            raise RError("invalid mode for 'by'")
        if by.is_na()[0]:
            raise RError("'by' is NA")
        numbers["by"] = (
            amounts_in(by, "days" if is_date else "secs") if by.inherits("difftime") else by
        )
    result = as_double(
        ctx.call("seq", **numbers, **{} if length is None else {"length.out": length})
    )
    is_whole = (result.data % 1 == 0).all() and (np.abs(result.data) <= MAX_INTEGER).all()
    return like(as_integer(result) if is_whole else result, model)


@r_function("cut.Date", "cut.POSIXt", rename={"ordered_result": "ordered_result"})
def cut_times(
    ctx: Interpreter,
    x: RValue,
    breaks: RValue,
    labels: Vector | None = None,
    start_on_monday: bool = True,
    right: bool = False,
    *,
    include_lowest: bool = False,
    ordered_result: bool = False,
) -> RValue:
    """A factor of intervals, each labelled by its start. ``breaks`` may be text such as "month"."""
    x, breaks = as_instants(ctx, x), as_instants(ctx, breaks)
    if isinstance(breaks, Character) and len(breaks) == 1:
        breaks = _regular_breaks(ctx, x, breaks.data[0], start_on_monday)
    elif x.classes and breaks.inherits(x.classes[0]):
        breaks = ctx.call("sort", breaks)
    elif breaks.is_object or len(breaks) != 1:
        raise RError("invalid specification of 'breaks'")
    options = {"right": right, "include.lowest": include_lowest, "ordered_result": ordered_result}
    shown = labels or Logical.of([False])
    result = ctx.call("cut", plain(x).bare(), plain(breaks).bare(), labels=shown, **options)
    if labels is not None:
        return result
    codes = codes_of(as_integer(result))
    if breaks.is_object:
        starts = ctx.call("[", breaks, -len(breaks))
    else:  # R labels these by the values that first fall into a new interval
        firsts = np.sort(np.unique(codes, return_index=True)[1])
        if (codes[firsts[:-1]] < 0).any():  # R then shifts the labels, and loses values
            raise UnsupportedError(
                "rformula does not cut times with NA among them into a number of intervals",
                hint="Remove the NA, or give labels =.",
            )
        starts = ctx.call("[", x, firsts[codes[firsts] >= 0] + 1)
    levels = as_character(ctx.call("as.character", starts)).to_list()
    if len(levels) <= codes.max(initial=-1):
        raise UnsupportedError("rformula does not cut times into more intervals than they fill")
    return make_factor(codes, levels, ordered=ordered_result)


def _regular_breaks(ctx: Interpreter, x: RValue, text: str, monday: bool) -> RValue:
    problem = "invalid specification of 'breaks'"
    count, unit = _interval(text, x, problem)
    times = as_double(x).data
    times = times[~np.isnan(times)]
    if np.isinf(times).any():
        raise RError("'to' must be a finite number")
    if not len(times):
        ctx.call("range", Double(times))  # for its warnings
        raise RError("'from' must be a finite number", hint="There is no time to cut.")
    if count < 0:
        raise RError(problem)
    moment = clock_of(ctx, like(Double(times.min(keepdims=True)), x)).moments
    floor = floor_moments(moment, unit.removeprefix("DST"), week_start=int(monday))
    start = like(Double(_from_moments(ctx, floor, x)), x)
    if unit == "weeks":
        count, unit = 7 * count, "days" if x.inherits("Date") else "DSTdays"
    longest = count * UNIT_SECONDS.get(unit, (31 * UNIT_MONTHS.get(unit, 0) or 1) * DAY + 3600)
    end = like(Double.of([times.max() + longest / (DAY if x.inherits("Date") else 1)]), x)
    edges = as_double(seq_times(ctx, start, end, Character.of([f"{count} {unit}"]))).data
    last = np.searchsorted(edges, times.max(), side="right")
    return like(Double(edges[: max(last, 1) + 1]), x)
