"""Where the ticks of an axis of dates or times go."""

from typing import Any

from rformula.plots.calendar_ticks import calendar_ticks
from rformula.values import Array, Context, RValue
from rformula.values.times.classes import tzone_of

SECONDS = {"Date": 86_400, "POSIXct": 1}


def spaced_times(ctx: Context, ends: RValue, width: Any) -> RValue:
    """Dates or times a width such as "3 months" apart, from a round one, that take in both ends."""
    start = ctx.call("[", ctx.call("levels", ctx.call("cut", ends, width)), 1)
    convert = "as.Date" if ends.inherits("Date") else "as.POSIXct"
    first = ctx.call(convert, start, tz=tzone_of(ends) or "")
    within = ctx.call("seq", first, ctx.call("max", ends), width)
    return ctx.call("seq", first, by=width, **{"length.out": len(within) + 1})


def time_breaks(within: tuple[float, float], seconds_per_unit: int) -> tuple[Array, str]:
    """Base graphics' ticks, but fewer, and with the year where months alone would not tell."""
    breaks, form = calendar_ticks(within, seconds_per_unit)
    breaks = breaks[(breaks >= within[0]) & (breaks <= within[1])]
    years = (breaks * seconds_per_unit).astype("M8[s]").astype("M8[Y]")
    form = "%b %Y" if form == "%b" and len(set(years)) > 1 else form
    breaks = breaks[:: 1 + (len(breaks) > 5 and form != "%Y")]
    is_midnight = not (breaks * seconds_per_unit % SECONDS["Date"]).any()
    return breaks, form.removesuffix(" %H:%M") if is_midnight else form
