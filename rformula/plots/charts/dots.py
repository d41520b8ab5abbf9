"""Cleveland's dot plot."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.margins import mtext
from rformula.plots.page import POINTS_PER_INCH
from rformula.plots.primitives import abline, points
from rformula.plots.scales import finite_range
from rformula.plots.scatter import plot_frame
from rformula.plots.style import Style, is_given, numbers, recycled, with_defaults, without
from rformula.values import NA_REAL, Array

_WIDEST_LABELS = 0.55
"""As a share of the figure."""


def _heights(count: int, groups: Array | None, group_count: int) -> tuple[Array, Array]:
    """Of the dots and of the headings. The first group is at the top, two lines above the next."""
    y = np.arange(1.0, count + 1)
    if groups is None:
        return y, np.empty(0)
    order = np.argsort(-groups, kind="stable")
    y[order] = y + 2 * np.cumsum(np.diff(groups[order], prepend=groups.max()) != 0)
    return y, np.array([y[groups == k].max(initial=-np.inf) + 1 for k in range(group_count)])


def dot_chart(
    canvas: Canvas,
    values: Array,
    labels: Any = None,
    groups: Array | None = None,
    group_names: Sequence[str] | None = None,
    group_values: Any = None,
    *,
    color: Any = None,
    gcolor: Any = None,
    lcolor: Any = "gray",
    gpch: Any = 21,
    pt_cex: Any = None,
    **pars: Any,
) -> None:
    """From the bottom up; ``groups`` are codes from 0."""
    y, headings = _heights(len(values), groups, len(group_names or ()))
    scale, indent = Style(canvas, pars).number("cex"), int(groups is not None)
    size, top = scale * canvas.par["ps"], y.max() + 1 + indent
    texts = labels_of(canvas.ctx, labels) + list(group_names or ())
    widest = max((canvas.text_width(label, size) for label in texts), default=0)
    pitch = canvas.regions.plot.height / top * POINTS_PER_INCH
    fitting = canvas.regions.figure.width * _WIDEST_LABELS / max(widest, 1e-9)
    shrink = min(1, fitting, pitch / max(size, 1e-9))
    lines = widest * shrink / canvas.next_line + 0.5 + indent
    margins = canvas.margin_lines
    margins[1] = lines + 0.7 + 2 * is_given(pars.get("ylab")) if texts else margins[1]
    summaries = recycled(numbers(group_values), len(headings) * is_given(group_values))
    frame = with_defaults(without(pars, "cex", "ylab"), yaxs="i", pch=21)
    with canvas.restoring():
        canvas.set_margins(*margins)
        with plot_frame(canvas, finite_range(values), (0, top), frame, y_axis=False) as marks:
            dots = with_defaults(marks, bg=NA_REAL, cex=pt_cex or scale / canvas.par["cex"])
            abline(canvas, h=np.r_[y, headings[: len(summaries)]], lty="dotted", col=lcolor)
            points(canvas, values, y, **with_defaults(dots, col=color))
            points(
                canvas, summaries, headings[: len(summaries)], **dots | {"col": gcolor, "pch": gpch}
            )
            look: dict[str, Any] = {"adj": 0, "las": 2, "cex": scale * shrink}
            if len(texts) > len(headings):
                shown = canvas.ctx.call("[", labels, np.arange(min(len(y), len(labels))) + 1)
                mtext(canvas, shown, 2, lines - indent, at=y, col=color, **look)
            if len(headings):
                is_used = np.isfinite(headings)
                names = np.array(group_names, object)[is_used]
                mtext(canvas, names, 2, lines, at=headings[is_used], col=gcolor, **look)
            if is_given(pars.get("ylab")):
                mtext(canvas, pars["ylab"], 2, lines + 1, cex=scale, las=0)
