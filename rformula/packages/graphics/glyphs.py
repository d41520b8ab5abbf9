"""``symbols`` and ``coplot``: plots that show further variables by size, or by panel."""

import functools
import itertools
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import (
    NAMES_OF_X,
    Value,
    forced,
    in_order,
    matched,
    numeric_matrix,
    options,
    par_not_followed,
    present,
)
from rformula.packages.graphics.coordinates import written_coordinates
from rformula.packages.graphics.notes import not_followed
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.bubbles import bubble_plot
from rformula.plots.charts.intervals import (
    combinations,
    conditioning,
    equal_count_intervals,
    in_intervals,
)
from rformula.plots.charts.trellis import Panel, Scale, draw_trellis, usual_layout
from rformula.plots.scales import finite_range
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import Interpreter, LazyDots, Unsupported, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import Array, Call, Double, Function, Integer, Promise, RError, RValue
from rformula.values.factors import is_factor, levels_of


@r_function(
    "symbols", visibility="invisible", forces=("circles", "squares", "rectangles", "y", "x"),
    in_dots=in_order("inches add fg bg xlab ylab main xlim ylim"),
)  # fmt: skip
def symbols(
    ctx: Interpreter,
    x: Promise,
    y: Promise | None = None,
    circles: Double | None = None,
    squares: Double | None = None,
    rectangles: Double | None = None,
    stars: Unsupported = None,
    thermometers: Unsupported = None,
    boxplots: Unsupported = None,
    *,
    dots: LazyDots,
) -> None:
    """A circle, square or rectangle at each point."""
    if len(given := [sizes for sizes in (circles, squares, rectangles) if sizes]) != 1:
        raise RError("exactly one symbol type must be specified")
    xy = written_coordinates(ctx, x, y)
    sizes = numeric_matrix(ctx, given[0])
    if sizes.shape != (len(xy.x), 1 + bool(rectangles)):
        raise RError("x/y/parameter length mismatch")
    if (sizes < 0).any() or not np.isfinite(sizes).any():
        raise RError("invalid symbol parameter")
    pars = with_defaults(options(ctx, dots, bubble_plot, framed=True), xlab=xy.xlab, ylab=xy.ylab)
    bubble_plot(current_canvas(ctx), xy.x, xy.y, sizes, bool(circles), **pars)


@r_function(
    "coplot", visibility="invisible", lacks=["bar.bg", "subscripts", "axlabels"],
    in_dots=in_order("pch"),
)  # fmt: skip
def coplot(
    ctx: Interpreter,
    formula: Call,
    data: Value = None,
    given_values: Unsupported = None,
    panel: Function | None = None,
    rows: int | None = None,
    columns: int | None = None,
    show_given: list[bool] | None = None,
    col: Value = None,
    *,
    dots: LazyDots,
    xlab: RValue = NAMES_OF_X,
    ylab: RValue = NAMES_OF_X,
    number: list[int] | None = None,
    overlap: list[float] | None = None,
    xlim: Value = None,
    ylim: Value = None,
) -> RValue | None:
    """y against x, with a panel for each level or interval of one or two other variables."""
    right = formula.args[-1] if formula.args else None
    if len(formula.args) != 2 or not isinstance(right, Call) or right.name != "|":
        raise RError("invalid conditioning formula")
    given = right.args[1]
    exprs = [
        right.args[0],
        formula.args[0],
        *(given.args if isinstance(given, Call) and given.name in ("*", "+") else [given]),
    ]
    names, env = list(map(deparse_line, exprs)), formula.attr(".Environment") or ctx.site.env
    x, y, *others = values = [ctx.call("eval", expr, data, env) for expr in exprs]
    if len(set(map(len, values))) > 1 or not len(x):
        raise RError("incompatible variable lengths")
    cuts = zip(itertools.cycle(number or [6]), itertools.cycle(overlap or [0.5]))
    conditions = [
        in_intervals(name, numbers(by), equal_count_intervals(numbers(by), count, share or 0))
        if isinstance(by, Double | Integer) and not is_factor(by)
        else conditioning(ctx, name, by)
        for name, by, (count, share) in zip(names[2:], others, cuts, strict=False)
    ]
    if not all(conditions):
        raise RError("a conditioning variable has no values")
    canvas, panels, sides = current_canvas(ctx), [], (numbers(x), numbers(y))
    ranges = finite_range(sides[0]), finite_range(sides[1])
    for letter, (low, high) in zip("xy", ranges, strict=True):
        if low > high:
            raise RError(f"need finite '{letter}lim' values")
    looks = present(col=col) | forced(matched(ctx, dots))
    not_followed(ctx, *filter(looks.pop, sorted(looks.keys() & {"panel.first", "panel.last"})))
    par_not_followed(ctx, "cex.axis cex.lab font font.lab las mgp pty tck tcl")

    def paint(kept: Array) -> None:
        own = {k: ctx.call("[", v, kept + 1) if len(v) == len(x) else v for k, v in looks.items()}
        if len(kept):
            ctx.call(panel or "points", sides[0][kept], sides[1][kept], **own)

    for strips, kept in combinations(conditions, len(x)):
        shown = list(itertools.compress(strips, itertools.cycle(show_given or [True])))
        panels.append(Panel(shown, ranges, functools.partial(paint, kept)))
    layout = usual_layout([len(by) for by in conditions], canvas.regions.page)
    if len(conditions) == 1 and (count := max(columns or rows or 0, 0)):
        layout = (count, -(-len(panels) // count)) if columns else (-(-len(panels) // count), count)
    across, up = (
        Scale(levels_of(v) if is_factor(v) else None, limits=lim)
        for v, lim in ((x, xlim), (y, ylim))
    )
    titles: dict[str, Any] = {
        "xlab": names[0] if xlab is NAMES_OF_X else xlab,
        "ylab": names[1] if ylab is NAMES_OF_X else ylab,
    }
    titles["main"] = f"Given: {', '.join(names[2:])}"
    draw_trellis(
        canvas, panels, layout, (across, up), titles, None, between=(0.5, 0.5), follows_par=True
    )
    if not len(missing := ctx.call("which", ctx.call("!", ctx.call("complete.cases", *values)))):
        return None
    ctx.write(f"\n Missing rows: {', '.join(f'{row:.0f}' for row in numbers(missing))} \n")
    return missing
