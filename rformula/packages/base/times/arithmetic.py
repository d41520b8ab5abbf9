"""Arithmetic and summaries of dates, date-times and time differences."""

from typing import Any

import numpy as np

from rformula.packages.base.printing import note_strays
from rformula.packages.base.times.conversion import clock_of, converted, zone_for
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.conversion import choose
from rformula.values import (
    MISSING,
    NA_REAL,
    NULL,
    Character,
    Context,
    Double,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
)
from rformula.values.factors import is_factor
from rformula.values.operators.arithmetic import arithmetic, unary_arithmetic
from rformula.values.operators.comparison import compare
from rformula.values.times.calendar import DAY, UNIT_SECONDS, add_months, floor_moments
from rformula.values.times.classes import (
    INSTANT_CLASS,
    amounts_in,
    make_date,
    make_duration,
    make_fields,
    plain,
    time_names,
    tzone_of,
    units_of,
)

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_DURATION_MATHS = ("abs", "sign", "floor", "ceiling", "trunc", "round", "signif")
_ROUNDING_UNITS = ("secs", "mins", "hours", "days", "months", "years")


def as_instants(ctx: Context, x: RValue) -> RValue:
    return ctx.call("as.POSIXct", x) if x.inherits("POSIXlt") else x


def like(numbers: RValue, model: RValue) -> RValue:
    """Numbers with the class, units and time zone of the model."""
    for name in ("class", "units", "tzone"):
        numbers = numbers.with_attr(name, model.attr(name))
    return numbers


def conformed(ctx: Context, value: RValue, model: RValue) -> RValue:
    """A value as plain numbers on the model's scale."""
    if model.inherits("difftime"):
        return amounts_in(value, units_of(model)) if value.inherits("difftime") else value
    time = converted(ctx, "Date" if model.inherits("Date") else "POSIXct", value, "e")
    return plain(time).with_attr("tzone", None)


@r_function("Ops.Date", "Ops.POSIXt")
def time_operator(ctx: Context, site: CallSite, e1: RValue, e2: RValue = MISSING) -> RValue:
    operator = site.name
    kind = "Date" if e1.inherits("Date") or e2.inherits("Date") else "POSIXt"
    label = operator if kind == "Date" else f"'{operator}'"
    if e2 is MISSING:
        if operator == "+":
            return e1
        raise RError(f'unary {label} {"is " * (operator == "-")}not defined for "{kind}" objects')
    left, right = as_instants(ctx, e1), as_instants(ctx, e2)
    if operator in _COMPARISONS:
        maker = "as.Date" if kind == "Date" else "as.POSIXct"
        sides = [
            ctx.call(maker, x) if isinstance(x, Character) or is_factor(x) else x
            for x in (left, right)
        ]
        return compare(operator, *map(plain, sides))
    if operator not in ("+", "-"):
        raise RError(f'{label} not defined for "{kind}" objects')
    if operator == "-" and not left.inherits(kind):
        raise RError(f'can only subtract from "{kind}" objects')
    if left.inherits(kind) and right.inherits(kind):
        if operator == "+":
            raise RError(f'binary {label} is not defined for "{kind}" objects')
        return ctx.call("difftime", left, right, units="days" if kind == "Date" else "auto")
    if operator == "-" and right.is_object and not right.inherits("difftime"):
        raise RError(f'can only subtract numbers from "{kind}" objects')
    result = arithmetic(operator, _step(left, kind), _step(right, kind))
    if kind == "Date":
        return make_date(result)
    tzone = (left if left.inherits(kind) else right).attr("tzone")
    return result.with_attr("tzone", tzone).with_attr("class", INSTANT_CLASS)


def _step(value: RValue, kind: str) -> RValue:
    if not value.inherits("difftime"):
        return value.with_attr("class", None)
    amounts = amounts_in(value, "days" if kind == "Date" else "secs").data
    return Double(amounts.round() if kind == "Date" else amounts)


@r_function("Ops.difftime")
def duration_operator(site: CallSite, e1: RValue, e2: RValue = MISSING) -> RValue:
    operator = site.name
    if e2 is MISSING:
        if operator not in ("+", "-"):
            raise RError(f"unary '{operator}' not defined for \"difftime\" objects")
        return like(unary_arithmetic(operator, plain(e1)), e1)
    model = e1 if e1.inherits("difftime") else e2
    both = e1.inherits("difftime") and e2.inherits("difftime")
    units = "secs" if both and units_of(e1) != units_of(e2) else units_of(model)
    left, right = (amounts_in(x, units) if x.inherits("difftime") else x for x in (e1, e2))
    if operator in _COMPARISONS:
        return compare(operator, left, right)
    if operator not in ("+", "-", "*", "/"):
        raise RError(f"'{operator}' not defined for \"difftime\" objects")
    if operator == "*" and both:
        raise RError('both arguments of * cannot be "difftime" objects')
    if operator == "/" and e2.inherits("difftime"):
        raise RError('second argument of / cannot be a "difftime" object')
    return make_duration(arithmetic(operator, left, right), units)


def _undefined(site: CallSite, x: RValue) -> RError:
    kind = next((name for name in x.classes if name in ("Date", "difftime")), "POSIXt")
    label = site.name if kind == "Date" else f"'{site.name}'"
    return RError(f'{label} not defined for "{kind}" objects')


@r_function("Math.Date", "Math.POSIXt", "Math.difftime")
def time_maths(ctx: Context, site: CallSite, x: RValue, dots: Dots) -> RValue:
    if not (x.inherits("difftime") and site.name in _DURATION_MATHS):
        raise _undefined(site, x)
    return like(ctx.call(site.name, plain(x), *dots.unnamed, **dots.named), x)


@r_function(
    "Summary.Date", "Summary.POSIXct", "Summary.POSIXlt", "Summary.difftime", in_dots=["finite"]
)
def time_summary(ctx: Context, site: CallSite, dots: Dots, na_rm: bool = False) -> RValue:
    if not dots.unnamed:
        raise RError('argument "x" is missing, with no default')
    values = [as_instants(ctx, value) for value in dots]
    model = as_instants(ctx, dots.unnamed[0])
    if site.name not in ("min", "max", "range") + ("sum",) * model.inherits("difftime"):
        raise _undefined(site, model)
    if model.inherits("difftime"):
        # Our own functions ask for the finite range of anything that they draw.
        if site.call.position and not all(value.inherits("difftime") for value in values):
            raise RError("comparison of these types is not implemented")
        units = {units_of(value) for value in values if value.inherits("difftime")}
        model = make_duration(Double.of([]), units.pop() if len(units) == 1 else "secs")
        values = [conformed(ctx, value, model) for value in values]
    elif zones := list(dict.fromkeys(filter(None, map(tzone_of, values)))):
        if len(zones) > 1:
            ctx.warn("'tzone' attributes are inconsistent")
        model = (
            model.with_attr("tzone", Character.of(zones[:1]))
            if model.inherits("POSIXct")
            else model
        )
    numbers = Dots([x.bare() if isinstance(x, Vector) else x for x in values], dots.names)
    options: dict[str, Any] = {"na.rm": na_rm, **numbers.named}
    result = like(ctx.call(site.name, *numbers.unnamed, **options), model)
    return ctx.call("as.POSIXlt", result) if dots.unnamed[0].inherits("POSIXlt") else result


@r_function("mean.Date", "mean.POSIXct", "mean.POSIXlt", "mean.difftime")
def time_mean(ctx: Context, x: RValue, dots: Dots) -> RValue:
    note_strays(ctx, dots, "mean")
    times = as_instants(ctx, x)
    model = make_duration(plain(x), "secs") if x.inherits("hms") else times
    return like(ctx.call("mean", plain(times), *dots.unnamed, **dots.named), model)


@r_function("median.POSIXlt", "quantile.POSIXlt")
def fields_quantiles(ctx: Context, site: CallSite, x: RValue, dots: Dots) -> RValue:
    generic = site.name.removesuffix(".POSIXlt")
    note_strays(ctx, dots, generic)
    return ctx.call(generic, ctx.call("as.POSIXct", x), *dots.unnamed, **dots.named)


@r_function("diff.Date", "diff.POSIXt", "diff.difftime")
def time_diff(ctx: Context, x: RValue, lag: int = 1, differences: int = 1) -> RValue:
    if lag < 1 or differences < 1:
        raise RError("'lag' and 'differences' must be integers >= 1")
    times = as_instants(ctx, x)
    if len(times.attr("dim") or ()) > 1:
        raise UnsupportedError("rformula's diff() takes no matrix of times")
    if lag * differences >= len(times):
        nothing = ctx.call("[", times, 0).with_attr("names", None)
        return ctx.call("-", nothing, nothing)
    for _ in range(differences):
        places = np.arange(1, len(times) + 1)
        times = ctx.call(
            "-", ctx.call("[", times, places[lag:]), ctx.call("[", times, places[:-lag])
        )
    return times


@r_function("round.Date")
def round_date(ctx: Context, x: Vector, dots: Dots) -> RValue:
    return like(ctx.call("round", plain(x), *dots.unnamed, **dots.named), x)


@r_function("trunc.Date", "trunc.POSIXt", "round.POSIXt")
def round_time(ctx: Interpreter, site: CallSite, x: RValue, units: RValue | None = None) -> RValue:
    """To whole seconds, minutes, hours, days, months or years."""
    unit = choose(units or NULL, _ROUNDING_UNITS, "units")
    moments = clock_of(ctx, x).moments
    result = floor_moments(moments, unit)
    if site.name.startswith("round"):
        following = (
            result + UNIT_SECONDS[unit]
            if unit in UNIT_SECONDS
            else add_months(result, 1 if unit == "months" else 12)
        )
        result = np.where(following - moments <= moments - result, following, result)
    if unit != "secs" and not (x.inherits("Date") and unit in UNIT_SECONDS):
        result = np.where(np.isfinite(result), result, NA_REAL)
    if x.inherits("Date"):
        return make_date(Double(result / DAY, as_double(x).attributes))
    zone = zone_for(ctx, tzone_of(x))
    return make_fields(zone.clock(zone.instants(result)), zone, time_names(x))


@r_function("weighted.mean.Date", "weighted.mean.POSIXct", "weighted.mean.difftime")
def time_weighted_mean(ctx: Context, x: RValue, dots: Dots) -> RValue:
    note_strays(ctx, dots, "weighted.mean")
    return like(ctx.call("weighted.mean", plain(x), *dots.unnamed, **dots.named), x)
