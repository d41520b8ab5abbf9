"""Critical difference diagrams (Demšar 2006): mean ranks on an axis, with the best on the right."""

import math
from collections.abc import Sequence

import numpy as np

from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.margins import mtext, title
from rformula.plots.page import POINTS_PER_INCH
from rformula.plots.primitives import lines, segments
from rformula.plots.style import Style
from rformula.values import Array, as_character

_WIDEST_NAMES = 0.32
"""On each side, as a share of the page."""
_GAP, _WIDEST_PITCH = 0.06, 0.5  # inches
_BOLD, _ITALIC = 2, 3


def joined_groups(ranks: Array, difference: float) -> list[tuple[float, float]]:
    """The longest runs of sorted mean ranks that lie less than the difference apart."""
    reach = np.searchsorted(ranks, ranks + difference) - 1
    firsts = np.flatnonzero((reach > np.arange(len(ranks))) & (np.diff(reach, prepend=-1) > 0))
    return [(ranks[first], ranks[reach[first]]) for first in firsts]


def draw_rank_diagram(
    canvas: Canvas, names: Sequence[str], ranks: Array, difference: float, baseline: str | None
) -> None:
    """Bars join the ranks that are not told apart: from each other, or from the baseline's."""
    order = np.argsort(ranks, kind="stable")
    ranks, labels, count = ranks[order], np.take(names, order), len(order)
    bars, fonts = joined_groups(ranks, difference), np.ones(count, int)
    if baseline is not None:
        centre = ranks[labels == baseline][0]
        bars = [(max(centre - difference, 0), min(centre + difference, count + 1))]
        fonts[np.abs(ranks - centre) >= difference] = _ITALIC
        fonts[labels == baseline] = _BOLD
    bar_rows = np.arange(1, len(bars) + 1) / 2 * (baseline is None)
    is_better = np.arange(count) < math.ceil(count / 2)
    rows = bar_rows.max(initial=0) + 1 + np.where(is_better, range(count), range(count)[::-1])
    ends, colours = np.where(is_better, 0, count + 1), _hues(canvas, count)
    with canvas.restoring(whole_page=True):
        size = _start(canvas, labels, fonts, rows.max() + 1.5)
        for rank, row, end, colour in zip(ranks, rows, ends, colours, strict=True):
            lines(canvas, [rank, rank, end], [0, row, row], col=colour, lwd=1.5)
        for label, font, x, y, is_right in zip(
            labels, fonts, *canvas.to_inches(ends, rows), is_better, strict=True
        ):
            spot = x + (_GAP if is_right else -_GAP), y
            canvas.write(spot, label, size, (float(not is_right), 0.5), font=int(font))
        for (low, high), row in zip(bars, bar_rows, strict=True):
            segments(canvas, low, row, high, row, lwd=4, xpd=True)
        said = f"Critical Difference = {difference:.1f}"
        if baseline is None:
            _draw_ruler(canvas, count + 1, min(difference, count + 1), rows.max() + 1, said)
        else:
            title(canvas, sub=f"{said}; Baseline = {baseline}", cex_sub=0.9)
        axis(canvas, 1, np.arange(1, count + 2), cex_axis=0.9)
        mtext(canvas, "Average Rank", 1, 2.5)


def _hues(canvas: Canvas, count: int) -> list[str]:
    colours = canvas.ctx.call("hcl", 15 + 360 * np.arange(count) / count, 100, 65)
    return as_character(colours).to_list()


def _start(canvas: Canvas, labels: Array, fonts: Array, rows: float) -> float:
    """A page with margins for the names and that many rows. Gives the size of the names."""
    canvas.divide(1, 1)
    page, size, line = canvas.regions.inner, 0.9 * canvas.par["ps"], canvas.regions.line
    pitch = min((page.height - 7 * line) / rows, _WIDEST_PITCH)
    widest = max(map(canvas.text_width, labels, [size] * len(labels), fonts)) or 1
    scale = min(1, _WIDEST_NAMES * page.width / widest, 0.9 * pitch * POINTS_PER_INCH / size)
    sides, spare = (
        (1.05 * scale * widest + 2 * _GAP) / line,
        (page.height - rows * pitch) / line - 7,
    )
    canvas.set_margins(5.5 + spare / 2, sides, 1.5 + spare / 2, sides)
    canvas.new_plot()
    canvas.window((len(labels) + 1, 0), (0, rows), xaxs="i", yaxs="i")
    return float(scale * size)


def _draw_ruler(canvas: Canvas, start: float, length: float, row: float, label: str) -> None:
    segments(canvas, start, row, start - length, row, lwd=2, lend="butt")
    x, y = canvas.to_inches(start, row)
    canvas.write((x, y + _GAP), label, Style(canvas, {}).sizes()[0], (0, 0))
