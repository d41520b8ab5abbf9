"""The panels of psych's pairs.panels: scatter plots, histograms and correlations."""

from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.primitives import abline, lines, points, rect
from rformula.plots.scatter import smooth_panel
from rformula.values import Array

_HEADROOM = 1.5  # the top third of a diagonal panel is left to its label


def histogram_panel(
    canvas: Canvas, breaks: Array, densities: Array, curve: Any, rug: Array | None, **look: Any
) -> None:
    """``curve`` is the x and y of a density estimate, or None."""
    limits = canvas.limits
    scale = limits.height / _HEADROOM / densities.max()
    rect(canvas, breaks[:-1], limits.bottom, breaks[1:], limits.bottom + densities * scale, **look)
    if curve is not None:
        lines(canvas, curve[0], limits.bottom + curve[1] * scale)
    if rug is not None:
        tips = np.tile([limits.bottom, limits.bottom + 0.03 * limits.height, np.nan], len(rug))
        lines(canvas, np.repeat(rug, 3), tips, lwd=0.5)


def scatter_panel(
    canvas: Canvas,
    x: Array,
    y: Array,
    correlation: float | None,
    fit: str | None,
    colour: Any,
    **pars: Any,
) -> None:
    """``fit`` is "line" or "smooth". A correlation adds the mean, and an ellipse one sd out."""
    if fit == "smooth":
        smooth_panel(canvas, x, y, col_smooth=colour, **pars)
    else:
        points(canvas, x, y, **pars)
    known = np.isfinite(x + y)
    x, y = x[known], y[known]
    if len(x) < 2 or not x.std():
        return
    if fit == "line":
        slope, intercept = np.polyfit(x, y, 1)
        abline(canvas, intercept, slope, col=colour)
    if correlation is not None and np.isfinite(correlation):
        angles, turn = np.linspace(0, 2 * np.pi, 52), np.arccos(correlation) / 2
        across = x.mean() + x.std(ddof=1) * np.cos(angles + turn)
        lines(canvas, across, y.mean() + y.std(ddof=1) * np.cos(angles - turn))
        points(canvas, x.mean(), y.mean(), pch=19, col=colour, cex=1.5)


def number_panel(canvas: Canvas, label: str, scale: float) -> None:
    region = canvas.regions.plot
    fitting = (
        0.5
        * region.width
        * 100
        / max(canvas.text_width("-0.00", 100), 0.55 * canvas.text_width(label, 100))
    )
    size = min(fitting, 0.5 * region.height * 72) * scale
    canvas.write(region.part((0.5, 0.5, 0.5, 0.5))[1:3], label, max(size, 1))
