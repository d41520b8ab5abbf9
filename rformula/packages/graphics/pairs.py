"""``pairs``."""

from typing import Any

from rformula.packages.graphics.arguments import (
    NAMES_OF_X,
    Value,
    call_with,
    dimension_names,
    in_order,
    options,
)
from rformula.packages.graphics.coordinates import formula_frame
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.pairs import Painter, pairs_plot
from rformula.plots.primitives import points
from rformula.plots.scatter import FRAME_PARS
from rformula.plots.style import is_given, numbers
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.values import (
    NULL,
    Character,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
)
from rformula.values.frames import is_frame

_SAME_PANEL = Symbol("panel")


@r_function(
    "pairs",
    generic=True,
    visibility="invisible",
    lacks=["horInd", "verInd", "text.panel", "horOdd", "verOdd"],
    in_dots=in_order("... label.pos line.main cex.labels font.labels row1attop gap log"),
)
def pairs(
    ctx: Interpreter,
    x: RValue,
    labels: RValue = NAMES_OF_X,
    panel: Value = None,
    *,
    dots: Dots,
    lower_panel: RValue = _SAME_PANEL,
    upper_panel: RValue = _SAME_PANEL,
    diag_panel: Value = None,
) -> None:
    """A scatter plot of each pair of columns."""
    table: Any = x if is_frame(x) else ctx.call("as.data.frame", x)
    columns = [
        ctx.call("as.factor", c) if isinstance(c, Character) and is_frame(x) else c
        for c in table.data
    ]
    if not all(isinstance(column, Number) for column in columns):
        raise RError("non-numeric argument to 'pairs'")
    if len(columns) < 2:
        raise RError("only one column in the argument to 'pairs'")
    data, canvas = list(map(numbers, columns)), current_canvas(ctx)
    pars = options(ctx, dots, pairs_plot, ["oma", "main", "xlim", "ylim", "log", "asp"])
    own = ("cex_labels", "font_labels", "label_pos", "line_main", "row1attop", "gap", "oma")
    passed = {k: v for k, v in dots.named.items() if k.replace(".", "_") not in (*own, *FRAME_PARS)}

    def painter(function: Value) -> Painter:
        function = panel if function is _SAME_PANEL else function
        if function is None:
            return lambda across, up: points(canvas, data[across], data[up], **pars)
        if function is NULL:
            return None
        chosen = ctx.call("match.fun", function)
        return lambda *places: ctx.call(chosen, *(data[k] for k in places), **passed)

    has_names = is_frame(x) or is_given(dimension_names(x, 1))
    names = table.names if has_names else [f"var {k + 1}" for k in range(len(data))]
    painters = painter(lower_panel), painter(upper_panel), painter(diag_panel or NULL)
    pairs_plot(canvas, data, names if labels is NAMES_OF_X else labels, *painters, **pars)


@r_function("pairs.formula", visibility="invisible")
def pairs_formula(
    ctx: Interpreter,
    site: CallSite,
    formula: RValue,
    data: Value = None,
    *,
    dots: Dots,
    subset: Promise | None = None,
    na_action: Value = None,
) -> None:
    frame = formula_frame(ctx, site, formula, data, subset, na_action or NULL)
    call_with(ctx, "pairs", frame.table, dots=dots)
