"""A matrix of scatter plots."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.margins import box, title
from rformula.plots.regions import Margins
from rformula.plots.scales import finite_range
from rformula.plots.style import Style, annotation_pars, is_given, numbers, title_pars, without
from rformula.values import Array, Character

Painter = Callable[..., object] | None
"""Draws a panel from the places of its columns: x and y, or the one on the diagonal."""


def _log_axes(style: Style, across: int, up: int) -> str:
    """``log`` names the axes, or numbers the variables."""
    if isinstance(style.value("log", ""), Character):
        return style.word("log", "")
    return "x" * (across + 1 in style.numbers("log")) + "y" * (up + 1 in style.numbers("log"))


def pairs_plot(
    canvas: Canvas,
    columns: Sequence[Array],
    labels: Any,
    lower: Painter,
    upper: Painter,
    diagonal: Painter = None,
    *,
    cex_labels: Any = None,
    font_labels: int = 1,
    label_pos: float | None = None,
    line_main: float = 3,
    row1attop: bool = True,
    gap: float = 1,
    **pars: Any,
) -> None:
    count, style, around = len(columns), Style(canvas, pars), annotation_pars(pars)
    ranges, names = [finite_range(column) for column in columns], labels_of(canvas.ctx, labels)
    has_title = is_given(around.pop("main", None))
    with canvas.restoring(whole_page=True):
        canvas.divide(count, count, by_row=False)
        canvas.set_margins(*[gap / 2] * 4)
        outer = style.numbers("oma", (4, 4, 6 if has_title else 4, 4))
        canvas.regions.outer_margins = Margins(outer.tolist())
        for across, down in np.ndindex(count, count):
            row = down if row1attop else count - 1 - down
            canvas.new_plot()
            limits = style.value("xlim", ranges[across]), style.value("ylim", ranges[row])
            log = _log_axes(style, across, row)
            canvas.window(
                *limits, log, pars.get("asp"), **without(around, "xlim", "ylim", "log", "asp")
            )
            painter = lower if row > across else upper
            if row != across and painter is None:
                continue
            box(canvas, **without(pars, "col", "lwd"))
            sides = {
                1: down == count - 1 and (across % 2 == 0 or upper is None),
                2: across == 0 and (down % 2 == 1 or upper is None),
                3: down == 0 and (across % 2 == 1 or lower is None),
                4: across == count - 1 and (down % 2 == 0 or lower is None),
            }
            for side in filter(sides.get, sides):
                axis(canvas, side, **around)
            if row != across and painter:
                painter(across, row)
            elif diagonal:
                diagonal(across)
            if row == across and row < len(names):
                region, unit = canvas.regions.plot, canvas.par["ps"] * canvas.par["cex"]
                widest = max(canvas.text_width(name, 100, font_labels) for name in names) / 100
                size = min(2 * unit, 0.9 * region.width / (widest or 1))
                size = (
                    numbers(cex_labels)[0] * unit
                    if is_given(cex_labels) and len(numbers(cex_labels))
                    else size
                )
                height = 0.5 + bool(diagonal) / 3 if label_pos is None else label_pos
                place = region.part((0.5, 0.5, height, height))
                canvas.write(place[1:3], names[row] or "", size, font=font_labels)
        if has_title:
            heading = title_pars(pars, "main")
            heading["cex_main"] = style.number("cex_main") / canvas.par["cex"]
            title(canvas, line=line_main, outer=True, **heading)
