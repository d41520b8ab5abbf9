"""The frame that every high-level plot draws its data in, and the plainest such plots."""

import contextlib
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.margins import box, title
from rformula.plots.primitives import lines, points, trace
from rformula.plots.scales import finite_range
from rformula.plots.style import (
    Pars,
    Style,
    annotation_pars,
    letters_of,
    numbers,
    with_defaults,
    without,
)
from rformula.values import Array, Vector, to_value
from rformula.values.indexing.extraction import take

FRAME_PARS = (
    "main", "sub", "xlab", "ylab", "xlim", "ylim", "log", "asp", "axes", "frame_plot", "add",
    "xgap_axis", "ygap_axis",
)  # fmt: skip
"""What `plot_frame` reads beyond the parameters of ``par``."""
AxisChoice = Pars | Literal[False] | None
"""Keywords for `axis`, or False for no axis."""
_SERIES_PARS = ("type", "lty", "lwd", "lend", "col", "pch", "cex", "bg")
_SERIES_SYMBOLS = "1234567890abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


@contextlib.contextmanager
def plot_frame(
    canvas: Canvas,
    xlim: Any,
    ylim: Any,
    pars: Pars,
    *,
    x_axis: AxisChoice = None,
    y_axis: AxisChoice = None,
    framed: bool = True,
) -> Iterator[dict[str, Any]]:
    """Start a plot, yield the parameters for its data, and then add axes, box and titles.

    The limits are used unless ``pars`` has its own. Its functions ``panel_first`` and
    ``panel_last`` draw under and over the data.
    """
    style, rest = Style(canvas, pars), without(pars, *FRAME_PARS, "panel_first", "panel_last")
    if style.flag("add", False):
        canvas.require_plot()
        yield rest
        return
    canvas.new_plot()
    limits = style.value("xlim", xlim), style.value("ylim", ylim)
    canvas.window(*limits, style.word("log", ""), pars.get("asp"), **rest)
    if first := pars.get("panel_first"):
        first()
    yield rest
    if last := pars.get("panel_last"):
        last()
    around, has_axes = without(annotation_pars(rest), "type"), style.flag("axes", True)
    for side, choice in ((1, x_axis), (2, y_axis)):
        if has_axes and choice is not False:
            gap = style.number("xy"[side - 1] + "gap_axis", np.nan)
            axis(canvas, side, **{"gap_axis": gap, **around, **(choice or {})})
    if style.flag("frame_plot", has_axes and framed):
        box(canvas, **around)
    if style.flag("ann"):
        title(canvas, **annotation_pars(pars))


def data_range(canvas: Canvas, data: Array, letter: str, pars: Pars) -> tuple[float, float]:
    """The range of what can be drawn on that axis."""
    if letter in Style(canvas, pars).word("log", "") and (count := int((data <= 0).sum())):
        values = "value" if count == 1 else "values"
        canvas.ctx.warn(f"{count} {letter} {values} <= 0 omitted from logarithmic plot")
        data = data[data > 0]
    return finite_range(data)


def scatter_plot(
    canvas: Canvas,
    x: Any,
    y: Any,
    *,
    x_axis: AxisChoice = None,
    y_axis: AxisChoice = None,
    **pars: Any,
) -> None:
    """``plot.default``."""
    x, y = numbers(x), numbers(y)
    limits = data_range(canvas, x, "x", pars), data_range(canvas, y, "y", pars)
    with plot_frame(canvas, *limits, pars, x_axis=x_axis, y_axis=y_axis) as marks:
        trace(canvas, x, y, **marks)


def nth(value: Any, place: int) -> Any:
    """One element of a recycled parameter."""
    vector = to_value(value)
    if not isinstance(vector, Vector) or not len(vector):
        return None
    return take(vector, np.array([place % len(vector)]))


def series_plot(
    canvas: Canvas, x: Array, y: Array, *, x_axis: AxisChoice = None, **pars: Any
) -> None:
    """``matplot``: the columns of y against those of x, each in a style of its own."""
    pars = with_defaults(
        pars, type="p", lty=[1, 2, 3, 4, 5], col=[1, 2, 3, 4, 5, 6], pch=list(_SERIES_SYMBOLS)
    )
    pars |= {name: letters_of(pars[name]) for name in ("type", "pch")}
    limits = data_range(canvas, x.ravel(), "x", pars), data_range(canvas, y.ravel(), "y", pars)
    with plot_frame(canvas, *limits, pars, x_axis=x_axis) as marks:
        varying = [name for name in _SERIES_PARS if name in marks]
        for column in range(max(x.shape[1], y.shape[1])):
            own = marks | {name: nth(marks[name], column) for name in varying}
            trace(canvas, x[:, column % x.shape[1]], y[:, column % y.shape[1]], **own)


def smooth_panel(
    canvas: Canvas,
    x: Any,
    y: Any,
    *,
    col_smooth: Any = 2,
    span: float = 2 / 3,
    iter: int = 3,
    **pars: Any,
) -> None:
    """``panel.smooth``: points and a lowess line."""
    points(canvas, x, y, **pars)
    x, y = numbers(x), numbers(y)
    if (known := np.isfinite(x + y)).any():
        curve: Any = canvas.ctx.call("lowess", x[known], y[known], f=span, iter=iter)
        lines(canvas, *curve.data, **(pars | {"col": col_smooth}))
