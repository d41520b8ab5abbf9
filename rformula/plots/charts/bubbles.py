"""Circles and rectangles whose sizes are data."""

from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.primitives import filled, user_coordinates
from rformula.plots.scales import finite_range, widened
from rformula.plots.scatter import plot_frame
from rformula.plots.style import without
from rformula.values import Array

_TURN = np.linspace(0, 2 * np.pi, 72, endpoint=False)
_CIRCLE = np.c_[np.cos(_TURN), np.sin(_TURN)]
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


def bubble_plot(
    canvas: Canvas,
    x: Array,
    y: Array,
    sizes: Array,
    is_round: bool,
    *,
    inches: float = 1,
    **pars: Any,
) -> None:
    """``sizes`` has radii or sides, or widths and heights. The largest measures ``inches``.

    With 0 inches they are in the units of x, and heights in those of y.
    """
    limits = [widened(finite_range(side), 0.1) for side in (x, y)]
    with plot_frame(canvas, limits[0], limits[1], without(pars, "fg")) as marks:
        units = np.array(canvas.units_per_inch)
        scale = inches / np.nanmax(sizes) if inches else 1 / units[: sizes.shape[1]]
        outlines = (_CIRCLE if is_round else _SQUARE) * (sizes * scale * units)[:, None]
        centres = np.column_stack(user_coordinates(canvas, x, y))[:, None]
        filled(
            canvas, centres + outlines, **marks | {"col": marks.get("bg"), "border": pars.get("fg")}
        )
