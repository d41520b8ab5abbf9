"""Between lubridate's arguments and moments on a wall clock."""

import numpy as np

from rformula.packages.base.times.conversion import clock_of, converted, zone_for
from rformula.runtime.binding import Interpreter
from rformula.runtime.conversion import choose
from rformula.values import (
    NULL,
    Array,
    Character,
    Double,
    Integer,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
)
from rformula.values.attributes import class_of
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame
from rformula.values.operators.recycling import recycle
from rformula.values.times.calendar import DAY, DAY_NAMES, Fields
from rformula.values.times.classes import make_date, make_instants, tzone_of
from rformula.values.vectors import is_na_real


def is_time(x: RValue) -> bool:
    return x.inherits("Date") or x.inherits("POSIXt")


def require_time(x: RValue) -> RValue:
    if is_frame(x):
        raise UnsupportedError("rformula's lubridate takes no data frame; give it one column")
    if not is_time(x):
        raise RError(f"Unsupported date-time class '{class_of(x)[0]}'")
    return x


def parts_of(*values: Vector) -> list[Array]:
    """Years, hours and the like, recycled side by side."""
    arrays = [as_double(value.bare()).data for value in values]
    if any((np.isnan(x) & ~is_na_real(x)).any() for x in arrays):
        raise UnsupportedError("rformula takes no NaN as a part of a time", hint="Use NA.")
    length = max(map(len, arrays)) if all(map(len, arrays)) else 0
    return [recycle(array, length) for array in arrays]


def warn_of_no_zone(ctx: Interpreter, x: RValue) -> None:
    if x is NULL or (isinstance(x, Double | Integer) and (is_factor(x) or not x.is_object)):
        ctx.warn(
            "tz(): Don't know how to compute timezone for object of class "
            f'{"/".join(class_of(x))}; returning "UTC".'
        )


def moments_in(ctx: Interpreter, x: RValue) -> Array:
    if is_time(x):
        return clock_of(ctx, x).moments
    warn_of_no_zone(ctx, x)
    return clock_of(ctx, converted(ctx, "POSIXlt", x, tz="UTC")).moments


def fields_of(ctx: Interpreter, x: RValue) -> Fields:
    return Fields(moments_in(ctx, x))


def zone_name(x: RValue) -> str:
    return (tzone_of(x) or "") if x.inherits("POSIXt") else "UTC"


def time_like(ctx: Interpreter, moments: Array, model: RValue, *, has_clock: bool) -> RValue:
    """In the model's zone. A Date stays one unless a time of day has come into it."""
    if model.inherits("Date") and not has_clock:
        return make_date(Double(moments / DAY))
    zone = zone_name(model)
    return instants_like(ctx, Double(zone_for(ctx, zone).real_instants(moments)), model, zone)


def instants_like(ctx: Interpreter, seconds: Double, model: RValue, zone: str) -> RValue:
    times = make_instants(seconds, zone)
    return ctx.call("as.POSIXlt", times) if model.inherits("POSIXlt") else times


def week_start_of(ctx: Interpreter, given: RValue | None) -> int:
    """0 is Sunday. It is given by its name, or by its number from 1 for Monday."""
    given = given or ctx.options.get("lubridate.week.start") or Integer.of([7])
    if isinstance(given, Character):
        return DAY_NAMES.index(choose(given, DAY_NAMES, "week_start"))
    if as_integer(given).to_list() not in ([day] for day in range(1, 8)):
        raise RError("Invalid 'week_start' argument; must be between 1 and 7")
    return int(as_integer(given).data[0]) % 7
