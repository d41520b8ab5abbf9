"""What stl gives, and its summary."""

import numpy as np

from rformula.printing.reports.forecasts import call_text
from rformula.values import Context, List, as_character, as_double, from_array
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import quantiles


def print_decomposition(ctx: Context, x: List, digits: int | None) -> None:
    ctx.write(f" Call:\n {call_text(x.get('call'))}\n\nComponents\n")
    ctx.call("print", x.get("time.series"), digits=digits)


def print_decomposition_summary(ctx: Context, x: List, digits: int) -> None:
    ctx.write(f" Call:\n {call_text(x.get('call'))}\n\n Time.series components:\n")
    parts, weights = as_double(field(x, "time.series")).shaped(), as_double(field(x, "weights"))
    names = ["seasonal", "trend", "remainder"]
    ctx.call("print", ctx.call("summary", from_array(parts, None, names), digits=digits))
    ranges = np.array([np.ptp(quantiles(c, [0.25, 0.75])) for c in (*parts.T, parts.sum(axis=1))])
    rows = (
        ctx.call("format", ranges, digits=max(2, digits)),
        ctx.call("format", ctx.call("round", 100 * ranges / ranges[-1], 1)),
    )
    cells = np.array([as_character(row).data for row in rows])
    ctx.write(" IQR:\n")
    labels = [*(f"STL.{name}" for name in names), "data"]
    ctx.call("print", from_array(cells, ["", "   %"], labels), quote=False)
    if (weights.data == 1).all():
        ctx.write("\n Weights: all == 1\n")
    else:
        ctx.write("\n Weights:\n")
        ctx.call("print", ctx.call("summary", weights, digits=digits))
    ctx.write("\n Other components: ")
    ctx.call("str", List.named(dict(x.items()[3:])), **{"give.attr": False})
