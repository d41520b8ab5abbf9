"""Time differences."""

from typing import Literal

from rformula.packages.base.printing import note_strays
from rformula.packages.base.times.conversion import converted
from rformula.runtime.binding import Dots, no_method, r_function
from rformula.values import (
    Character,
    Context,
    Double,
    Integer,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
)
from rformula.values.operators.arithmetic import arithmetic
from rformula.values.times.calendar import UNIT_SECONDS
from rformula.values.times.classes import amounts_in, fitting_units, make_duration, plain, units_of

Units = Literal["auto", "secs", "mins", "hours", "days", "weeks"]
_CLOCK = Character.of(["%X"])


@r_function("difftime")
def difftime(
    ctx: Context, time1: RValue, time2: RValue, tz: str | None = None, units: Units = "auto"
) -> Vector:
    ends = [
        plain(converted(ctx, "POSIXct", x, name, tz=tz)).with_attr("tzone", None)
        for name, x in (("time1", time1), ("time2", time2))
    ]
    seconds = as_double(arithmetic("-", *ends))
    chosen = fitting_units(seconds.data) if units == "auto" else units
    return make_duration(Double(seconds.data / UNIT_SECONDS[chosen], seconds.attributes), chosen)


@r_function("as.difftime")
def as_difftime(
    ctx: Context, tim: RValue, format: Character = _CLOCK, units: Units = "auto", tz: str = "UTC"
) -> RValue:
    if tim.inherits("difftime"):
        return tim
    if isinstance(tim, Character):
        ends = ctx.call("strptime", tim, format, tz), ctx.call("strptime", "0:0:0", "%X", tz)
        return difftime(ctx, *ends, units=units)
    if not isinstance(tim, Integer | Double) or {"factor", "Date", "POSIXt"} & set(tim.classes):
        raise RError("'tim' is not character or numeric")
    if units == "auto":
        raise RError("need explicit units for numeric conversion")
    return make_duration(as_double(tim).bare().with_attr("names", tim.names_vector), units)


@r_function(".difftime")
def dot_difftime(ctx: Context, xx: RValue, units: Character) -> RValue:
    return ctx.call("class<-", xx, "difftime").with_attr("units", units)


@r_function("units", generic=True)
def units_(x: RValue) -> str:
    if not x.inherits("difftime"):
        raise no_method("units", x)
    return units_of(x)


@r_function("units<-", generic=True)
def replace_units(x: RValue, value: str) -> Vector:
    if not x.inherits("difftime"):
        raise no_method("units<-", x)
    if value not in UNIT_SECONDS:
        raise RError("invalid units specified")
    return make_duration(amounts_in(x, value), value)


@r_function("as.double.difftime", "as.numeric.difftime")
def duration_as_double(x: Vector, units: Units = "auto") -> Vector:
    return amounts_in(x, units_of(x) if units == "auto" else units).bare()


@r_function("format.difftime")
def format_duration(ctx: Context, x: Vector, dots: Dots, with_units: bool = True) -> Character:
    note_strays(ctx, dots, "format.default")
    texts = as_character(ctx.call("format", plain(x), *dots.unnamed, **dots.named))
    return Character(texts.data + f" {units_of(x)}" * with_units, texts.attributes)


@r_function("print.difftime", visibility="invisible")
def print_duration(ctx: Context, x: Vector, digits: int | None = None, *, dots: Dots) -> Vector:
    note_strays(ctx, dots, "print.default")
    if not len(x):
        ctx.write("difftime of length 0\n")
    elif len(x) > 1 or x.dim:
        ctx.write(f"Time differences in {units_of(x)}\n")
        ctx.call("print", plain(x), *dots.unnamed, digits=digits, **dots.named)
    else:
        ctx.write(
            f"Time difference of {as_character(ctx.call('format', x, digits=digits)).data[0]}\n"
        )
    return x
