"""Printing time series."""

from rformula.printing.printer import Printer
from rformula.printing.style import PrintStyle
from rformula.printing.text import lines_text
from rformula.printing.time_series import series_lines
from rformula.runtime.binding import r_function
from rformula.values import Atomic, Context, RError, RValue
from rformula.values.attributes import drop_attributes
from rformula.values.frames import row_count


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
    style = PrintStyle.of(ctx, digits=digits, quote=quote)
    ctx.write(lines_text(lines := series_lines(x, style, calendar)))
    if lines[0] == "Time Series:" or len(x) > row_count(x):  # not below a table of years
        others = drop_attributes(x, "tsp", "class", "na.action")
        Printer(ctx, style, {}).show_attributes(x.with_attributes(others))
    return x
