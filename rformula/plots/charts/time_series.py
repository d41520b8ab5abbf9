"""Series in stacked panels, correlograms, and forecasts with their bands."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.margins import box, mtext, title
from rformula.plots.primitives import abline, lines, points, polygon, rect, trace
from rformula.plots.regions import Margins
from rformula.plots.scales import finite_range
from rformula.plots.scatter import FRAME_PARS, nth, plot_frame
from rformula.plots.style import Style, with_defaults, without
from rformula.values import Array

_PANELS_IN_ONE_COLUMN = 4
FORECAST_COLOUR = "#2297E6"


def stacked_series(
    canvas: Canvas, times: Array, panels: Mapping[str, Array], *, nc: int | None = None, **pars: Any
) -> None:
    """A panel for each series, over one time axis."""
    style, columns = Style(canvas, pars), nc or 1 + (len(panels) > _PANELS_IN_ONE_COLUMN)
    rows, marks = -(-len(panels) // columns), with_defaults(without(pars, *FRAME_PARS), type="l")
    with canvas.restoring(whole_page=True):
        canvas.divide(rows, columns, by_row=False)
        canvas.set_margins(0, 5.1, 0, 2.1)
        canvas.regions.outer_margins = Margins((6, 0, 5, 0))
        for place, (name, values) in enumerate(panels.items(), 1):
            canvas.new_plot()
            limits = (
                style.value("xlim", finite_range(times)),
                style.value("ylim", finite_range(values)),
            )
            canvas.window(*limits, style.word("log", ""))
            trace(canvas, times, values, **marks)
            box(canvas)
            axis(canvas, 2, xpd=np.nan)
            mtext(canvas, name, 2, 3)
            if place % rows == 0 or place == len(panels):
                axis(canvas, 1, xpd=np.nan)
                mtext(canvas, style.value("xlab", "Time"), 1, 3)
        size = float(style.numbers("cex_main")[0] / canvas.par["cex"])
        title(canvas, line=3, outer=True, main=pars.get("main"), cex_main=size)


def correlogram_plot(
    canvas: Canvas,
    lags: Array,
    values: Array,
    limit: float | None,
    *,
    ci_col: Any = "blue",
    **pars: Any,
) -> None:
    """Spikes, and dashed lines at the size that white noise seldom exceeds."""
    limits = [] if limit is None else [-limit, limit]
    heights = finite_range(np.append(values, limits))
    with plot_frame(canvas, finite_range(lags), heights, pars) as marks:
        trace(canvas, lags, values, **with_defaults(marks, type="h"))
        abline(canvas, h=0.0)
        if limits:
            abline(canvas, h=limits, col=ci_col, lty=2)


def band_colours(levels: Array) -> list[str]:
    """Blue-grey, and paler for a wider band."""
    dark, pale = np.array([89, 109, 213]), np.array([229, 229, 232])
    shares = np.clip((levels - 50) / 49, 0, 1) ** 0.9
    return [
        "#{:02X}{:02X}{:02X}".format(*(dark + share * (pale - dark)).astype(int))
        for share in shares
    ]


def forecast_plot(
    canvas: Canvas,
    past: tuple[Array, Array],
    future: tuple[Array, Array],
    levels: Array,
    bands: Sequence[tuple[Array, Array]],
    *,
    shadecols: Any = None,
    fcol: Any = FORECAST_COLOUR,
    flty: Any = 1,
    flwd: Any = 2,
    **pars: Any,
) -> None:
    """``past`` and ``future`` hold times and values; ``bands`` the bounds at each rising level."""
    times, means = future
    heights = np.concatenate([past[1], means, *(side for band in bands for side in band)])
    limits = finite_range(np.append(past[0], times)), finite_range(heights)
    given = None if shadecols is None else canvas.ctx.call("rev", shadecols)
    reach = (times[0] - past[0][-1]) / 2
    with plot_frame(canvas, *limits, pars) as marks:
        trace(canvas, *past, **with_defaults(marks, type="l"))
        for place in reversed(range(len(bands))):
            (low, high), colour = bands[place], nth(given or band_colours(levels), place)
            if len(times) == 1:
                rect(canvas, times - reach, low, times + reach, high, col=colour, border=np.nan)
            else:
                outline = np.append(times, times[::-1]), np.append(low, high[::-1])
                polygon(canvas, *outline, col=colour, border=np.nan)
        if len(times) == 1:
            points(canvas, times, means, col=fcol, pch=19)
        else:
            lines(canvas, times, means, col=fcol, lty=flty, lwd=flwd)
