"""Rows as labels and variables as arrows, in one plane with a scale for each."""

from typing import Any

import numpy as np

from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.placement import Clearing, scattered_labels
from rformula.plots.primitives import arrows, points
from rformula.plots.scales import finite_range, widened
from rformula.plots.scatter import nth, plot_frame
from rformula.plots.style import with_defaults
from rformula.values import Array
from rformula.values.numerics.intervals import pretty_breaks


def draw_biplot(
    canvas: Canvas,
    rows: Array,
    variables: Array,
    *,
    xlabs: Any = None,
    ylabs: Any = None,
    var_axes: bool = True,
    expand: float = 1,
    arrow_len: float = 0.1,
    **pars: Any,
) -> None:
    limits = widened(finite_range(rows, (0, 0)), 0.05)
    reaches = np.abs(np.divide(finite_range(variables, (0, 0)), limits))
    ratio = 1.1 * np.nanmax(reaches, initial=0) / expand
    ratio = ratio if 0 < ratio < np.inf else 1
    pars = with_defaults(pars, col=[1, 2], asp=1)
    with plot_frame(canvas, limits, limits, pars) as marks:
        of_rows, of_variables = (
            marks | {name: nth(marks.get(name), place) for name in ("col", "cex")}
            for place in (0, 1)
        )
        if var_axes:
            arrows(canvas, 0, 0, *(0.8 * variables.T / ratio), length=arrow_len, **of_variables)
        clearing = Clearing(canvas.regions.plot)
        _name(canvas, clearing, variables / ratio, ylabs, of_variables)
        _name(canvas, clearing, rows, xlabs, of_rows)
        for side in (3, 4):
            ticks = pretty_breaks(*sorted(np.multiply(canvas.ends(side - 3), ratio)))
            labels = canvas.ctx.call("format", ticks, trim=True)
            axis(canvas, side, ticks / ratio, labels, col=of_variables["col"], mgp=(3, 0.6, 0))


def _name(
    canvas: Canvas, clearing: Clearing, spots: Array, labels: Any, look: dict[str, Any]
) -> None:
    """One symbol for all, such as ".", marks the points and is no name."""
    x, y = canvas.to_inches(*spots.T)
    names = labels_of(canvas.ctx, labels) or [""]
    if len(set(names)) == 1 and len(spots) > 1 and len(names[0] or "") <= 1:
        points(canvas, *spots.T, **look | {"pch": names[0] or ""})
        return
    left, right, bottom, top = clearing.region
    is_inside = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
    shown = [names[k % len(names)] or "" for k in range(len(x))]
    scattered_labels(canvas, clearing, np.where(is_inside, x, np.nan), y, shown, **look)
