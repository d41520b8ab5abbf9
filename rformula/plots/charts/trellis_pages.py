"""lattice's plots that fill a page by themselves: the scatter plot matrix and the level plot."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.charts.pairs import Painter, pairs_plot
from rformula.plots.charts.surfaces import colour_key, image_plot
from rformula.plots.charts.trellis import Panel, Scale, draw_trellis
from rformula.plots.legend import legend
from rformula.plots.scales import finite_range, widened
from rformula.plots.style import Pars, is_given, numbers, with_defaults, without
from rformula.values import Array, RError

_REGIONS = ("#FCFFDD", "#C3E6C4", "#5CC3B8", "#0098B7", "#0060A7", "#26185F")


def scatter_matrix(
    canvas: Canvas,
    columns: Sequence[Array],
    names: Any,
    painters: Sequence[Painter],
    titles: Pars,
    key: Pars | None,
) -> None:
    """The first variable is at the bottom left, and any key along the foot of the page."""
    if len(columns) < 2:
        raise RError("there must be at least two variables")
    margins = 4 + 2 * bool(key), 4, 4 + 2 * is_given(titles.get("main")), 4
    frame: dict[str, Any] = {
        "row1attop": False,
        "gap": 0,
        "oma": margins,
        "main": titles.get("main"),
    }
    pairs_plot(canvas, columns, names, *painters, **frame)
    if key:
        with canvas.restoring(whole_page=True):
            canvas.divide(1, 1)
            canvas.set_margins(0, 0, 0, 0)
            look = with_defaults(without(key, "space", "title", "cex"), horiz=True, bty="n")
            width = legend(canvas, "bottom", plot=False, **look).box.width
            legend(canvas, "bottom", cex=min(0.8, canvas.limits.width / width), **look)


def level_plot(
    canvas: Canvas,
    table: Array,
    names: Sequence[Sequence[str]],
    scales: Sequence[Scale],
    titles: Pars,
    *,
    at: Any = None,
    cuts: int = 15,
    col_regions: Any = None,
    colorkey: bool = True,
    aspect: float | None = None,
) -> None:
    """Each cell of the table as a colour, with its rows from left to right."""
    low, high = widened(finite_range(table), 0.07)
    edges = np.linspace(low - (low == high), high, min(max(cuts, 1), 1000) + 2)
    edges = np.unique(numbers(at)) if is_given(at) else edges
    if len(edges) < 2 or not np.isfinite(edges).all():
        raise RError("there are no finite levels to draw")
    palette = canvas.ctx.call("colorRampPalette", col_regions or _REGIONS)
    colours = canvas.ctx.call(palette, len(edges) - 1)
    bounds = [np.arange(count + 1) + 0.5 for count in table.shape]

    def paint() -> None:
        image_plot(canvas, bounds[0], bounds[1], table, breaks=edges, col=colours, add=True)
        if colorkey:
            colour_key(canvas, edges, colours)

    across, up = (
        scale._replace(labels=scale.labels or labels, limits=scale.limits or side[[0, -1]])
        for scale, labels, side in zip(scales, names, bounds, strict=True)
    )
    panel = Panel((), ((0, 1), (0, 1)), paint)
    draw_trellis(
        canvas,
        [panel],
        (1, 1),
        (across, up),
        titles,
        None,
        aspect=aspect,
        right_margin=1.0 * colorkey,
    )
