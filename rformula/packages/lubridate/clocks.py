"""Between lubridate's arguments and moments on a wall clock."""

from rformula.packages.base.times.conversion import clock_of, converted, zone_for
from rformula.runtime.binding import (
    Interpreter,
)
from rformula.values import (
    NULL,
    Array,
    Double,
    Integer,
    RValue,
    Vector,
)
from rformula.values.attributes import class_of
from rformula.values.factors import is_factor
from rformula.values.times.calendar import (
    DAY,
    Fields,
)
from rformula.values.times.classes import make_date, make_instants, tzone_of


def is_time(x: RValue) -> bool:
    return x.inherits("Date") or x.inherits("POSIXt")


def moments_in(ctx: Interpreter, x: RValue) -> Array:
    if is_time(x):
        return clock_of(ctx, x).moments
    if x is NULL or (isinstance(x, Double | Integer) and (is_factor(x) or not x.is_object)):
        ctx.warn(
            "tz(): Don't know how to compute timezone for object of class "
            f'{"/".join(class_of(x))}; returning "UTC".'
        )
    return clock_of(ctx, converted(ctx, "POSIXlt", x, tz="UTC")).moments


def fields_of(ctx: Interpreter, x: RValue) -> Fields:
    return Fields(moments_in(ctx, x))


def zone_name(x: RValue) -> str:
    return (tzone_of(x) or "") if x.inherits("POSIXt") else "UTC"


def time_like(ctx: Interpreter, moments: Array, model: RValue, *, has_clock: bool) -> Vector:
    """In the model's zone. A Date stays one unless a time of day has come into it."""
    if model.inherits("Date") and not has_clock:
        return make_date(Double(moments / DAY))
    zone = zone_name(model)
    return make_instants(Double(zone_for(ctx, zone).instants(moments)), zone)


def week_start_of(ctx: Interpreter, given: int | None) -> int:
    return int(given or ctx.option("lubridate.week.start") or 7) % 7
