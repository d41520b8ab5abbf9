"""Series in stacked panels, correlograms, and forecasts with their bands."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np

from rformula.plots.axes import axis, inner_ticks
from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.margins import mtext, shrunk, title
from rformula.plots.parameters import set_parameter
from rformula.plots.placement import Clearing, fitted_row, label_size, scattered_labels
from rformula.plots.primitives import abline, lines, points, polygon, rect, trace, user_coordinates
from rformula.plots.scales import finite_range
from rformula.plots.scatter import FRAME_PARS, AxisChoice, data_range, nth, plot_frame, series_plot
from rformula.plots.style import (
    Pars,
    Style,
    annotation_pars,
    is_given,
    recycled,
    title_pars,
    with_defaults,
    without,
)
from rformula.values import Array, to_value

_PANELS_IN_ONE_COLUMN = 4
_OLD_BANDS = ("#FF8000", "yellow")
FORECAST_COLOUR = "#2297E6"


def stacked_series(
    canvas: Canvas,
    times: Array,
    panels: Mapping[str, Array],
    yardstick: Any = None,
    *,
    nc: int | None = None,
    mar_multi: Any = None,
    oma_multi: Any = None,
    **pars: Any,
) -> None:
    """A panel for each series, over one time axis.

    yardstick: the colour of a bar of one height in the data's units, on the right of every panel.
        The last is then a remainder, and is drawn as spikes.
    """
    style, columns = Style(canvas, pars), max(nc or 1 + (len(panels) > _PANELS_IN_ONE_COLUMN), 1)
    rows, marks = -(-len(panels) // columns), with_defaults(without(pars, *FRAME_PARS), type="l")
    frame = with_defaults(without(pars, "main", "xlab", "ylab"), frame_plot=True)
    ticks = with_defaults(without(annotation_pars(marks), "type"), las=1)
    look: Any = {name: style.value(f"{name}_lab") for name in ("col", "font")}
    look["adj"] = pars.get("adj")
    least = min(np.ptp(finite_range(values)) for values in panels.values())
    with canvas.restoring(whole_page=True):
        canvas.divide(rows, columns, by_row=False)
        set_parameter(canvas, "mar", to_value(mar_multi or (0.2, 5.1, 0.2, 2.1)))
        set_parameter(canvas, "oma", to_value(oma_multi or (6, 0, 5, 0)))
        for place, (name, values) in enumerate(panels.items(), 1):
            is_last, ylim = place == len(panels), data_range(canvas, values, "y", pars)
            is_foot, own = is_last or place % rows == 0, dict(marks)
            foot: AxisChoice = None if is_foot else False
            with plot_frame(canvas, finite_range(times), ylim, frame, x_axis=foot, y_axis=False):
                if style.flag("axes", True):
                    axis(canvas, 2, None if "yaxp" in pars else inner_ticks(canvas, 1), **ticks)
                if is_given(yardstick):
                    left, right = canvas.limits.part((0.97, 0.985, 0, 1))[:2]
                    low, high = np.mean(ylim) + np.array([-least, least]) / 2
                    rect(canvas, left, low, right, high, col=yardstick)
                    own |= {"type": "h"} if is_last else {}
                trace(canvas, times, values, **own)
            if not style.flag("ann"):
                continue
            size = canvas.par["ps"] * min(1.2 * canvas.par["cex"], 1) * style.number("cex_lab")
            size = shrunk(size, canvas.text_width(name, size), canvas.regions.figure.height)
            mtext(canvas, name, 2, 3.6, cex=size / canvas.par["ps"], las=0, **look)
            if is_foot:
                mtext(canvas, style.value("xlab", "Time"), 1, 3, cex=style.value("cex_lab"), **look)
        size = float(style.numbers("cex_main")[0] / canvas.par["cex"])
        heading = title_pars(pars, "main")
        title(canvas, line=3, outer=True, **heading | {"cex_main": size})


def labelled_path(
    canvas: Canvas, x: Array, y: Array, labels: Any, is_joined: bool, **pars: Any
) -> None:
    """One series against another, as labels or else as points."""
    names = labels_of(canvas.ctx, labels)
    with plot_frame(canvas, finite_range(x), finite_range(y), pars) as marks:
        if is_joined:
            trace(canvas, x, y, **marks | {"type": "c" if names else "l"})
        if names:
            shown = [names[k % len(names)] or "" for k in range(len(x))]
            spots = canvas.to_inches(*user_coordinates(canvas, x, y))
            look = with_defaults(marks, cex=0.8)
            scattered_labels(canvas, Clearing(canvas.regions.plot), *spots, shown, **look)
        else:
            trace(canvas, x, y, **marks)


def named_series(
    canvas: Canvas,
    table: Array,
    names: Sequence[str],
    sides: tuple[bool, bool],
    ticks: Pars,
    **pars: Any,
) -> None:
    """The columns against 1, 2, 3 ..., named left of their starts or right of their ends."""
    at, style = np.arange(1.0, len(table) + 1), Style(canvas, pars)
    room, size = 0.12 * np.ptp(at), Style(canvas, {}).sizes()[0]
    pars = with_defaults(pars, xlim=(1 - room * sides[0], len(at) + room * sides[1]))
    series_plot(canvas, at[:, None], table, x_axis=ticks, **pars)
    colours, is_known = recycled(style.colours(), len(names)), ~np.isnan(table)
    for is_right in np.flatnonzero(sides):
        rows = len(at) - 1 - is_known[::-1].argmax(axis=0) if is_right else is_known.argmax(axis=0)
        x, y = canvas.to_inches(at[rows], np.nan_to_num(table[rows, range(len(names))]))
        extents = np.full(len(names), label_size(canvas, "0", size)[1])
        y, scale = fitted_row(y, extents, *canvas.regions.plot[2:])
        for k, name in enumerate(names):
            spot = x[k] + (0.08 if is_right else -0.08), y[k]
            canvas.write(spot, name, size * scale, (float(not is_right), 0.5), colours[k])


def correlogram_plot(
    canvas: Canvas,
    lags: Array,
    values: Array,
    limit: float | None,
    *,
    ci_col: Any = "blue",
    ci_type: Literal["white", "ma"] = "white",
    **pars: Any,
) -> None:
    """Spikes, and dashed lines at the size that white noise or a moving average seldom exceeds."""
    limits = np.array([] if limit is None else [-limit, limit])
    if ci_type == "ma":
        limits = np.outer(limits, np.sqrt(np.cumsum([1, *(2 * values[1:-1] ** 2)])))
    with plot_frame(canvas, finite_range(lags), finite_range(values, limits), pars) as marks:
        trace(canvas, lags, values, **with_defaults(marks, type="h"))
        abline(canvas, h=0.0)
        if ci_type == "white":
            abline(canvas, h=limits, col=ci_col, lty=2)
        elif len(lags) > 1:
            for side in limits:
                lines(canvas, lags[1:], side, col=ci_col, lty=2)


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
    showgap: bool = True,
    shaded: bool = True,
    shadebars: bool | None = None,
    shadecols: Any = None,
    pi_col: Any = 1,
    pi_lty: Any = 2,
    fcol: Any = FORECAST_COLOUR,
    flty: Any = 1,
    flwd: Any = 2,
    **pars: Any,
) -> None:
    """``past`` and ``future`` hold times and values; ``bands`` the bounds at each rising level."""
    times, means = future
    heights = np.concatenate([past[1], means, *(side for band in bands for side in band)])
    limits = finite_range(np.append(past[0], times)), finite_range(heights)
    colours = band_colours(levels) if shadecols is None else canvas.ctx.call("rev", shadecols)
    if labels_of(canvas.ctx, shadecols) == ["oldstyle"]:
        colours = canvas.ctx.call(canvas.ctx.call("colorRampPalette", _OLD_BANDS), len(levels))
    reach = (times[0] - past[0][-1]) / 2
    has_bars = len(times) < 5 if shadebars is None else shadebars
    has_bars |= len(times) == 1
    if not showgap and not has_bars:
        times, means = np.append(past[0][-1], times), np.append(past[1][-1], means)
        bands = [(np.append(means[0], low), np.append(means[0], high)) for low, high in bands]
    with plot_frame(canvas, *limits, pars) as marks:
        trace(canvas, *past, **with_defaults(marks, type="l"))
        for place, (low, high) in reversed(list(enumerate(bands))):
            look = {"col": nth(colours, place), "border": np.nan}
            if not shaded:
                lines(
                    canvas,
                    np.r_[times, np.nan, times],
                    np.r_[low, np.nan, high],
                    col=pi_col,
                    lty=pi_lty,
                )
            elif has_bars:
                rect(canvas, times - reach, low, times + reach, high, **look)
            else:
                polygon(canvas, np.append(times, times[::-1]), np.append(low, high[::-1]), **look)
        if has_bars:
            points(canvas, times, means, col=fcol, pch=19)
        else:
            lines(canvas, times, means, col=fcol, lty=flty, lwd=flwd)
