"""Printing time series."""

from rformula.printing.style import PrintStyle
from rformula.printing.text import lines_text
from rformula.printing.time_series import series_lines
from rformula.runtime.binding import r_function
from rformula.values import Atomic, Context, RError, RValue


@r_function("print.ts", visibility="invisible")
def print_ts(
    ctx: Context,
    x: Atomic,
    calendar: bool | None = None,
    *,
    digits: int | None = None,
    quote: bool = False,
) -> RValue:
    """With ``calendar``, the default for monthly and quarterly series, a row shows each year."""
    if len(x.attr("tsp") or ()) != 3:
        raise RError("invalid time series parameters specified")
    ctx.write(lines_text(series_lines(x, PrintStyle.of(ctx, digits=digits, quote=quote), calendar)))
    return x
