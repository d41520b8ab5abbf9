"""Step functions, cell means, and intervals for comparisons."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.legend import legend
from rformula.plots.margins import names_margin, title
from rformula.plots.primitives import abline, points, segments
from rformula.plots.scales import finite_range
from rformula.plots.scatter import plot_frame, series_plot
from rformula.plots.style import Style, annotation_pars, numbers, with_defaults
from rformula.values import Array, Function


def step_plot(
    canvas: Canvas,
    function: Function,
    knots: Array,
    *,
    verticals: bool = True,
    do_points: bool | None = None,
    col_points: Any = None,
    cex_points: Any = None,
    col_hor: Any = None,
    col_vert: Any = None,
    **pars: Any,
) -> None:
    reach = abs(knots[0]) / 16 or 1
    if len(knots) > 1:
        reach = max(0.08 * np.ptp(knots), np.median(np.diff(knots)))
    ends = knots[0] - reach, knots[-1] + reach
    levels = numbers(
        canvas.ctx.call(function, np.r_[ends[0], (knots[1:] + knots[:-1]) / 2, ends[1]])
    )
    with plot_frame(canvas, ends, finite_range(levels), pars) as marks:
        left, right = canvas.unscaled(np.array(canvas.ends(0)), 0)
        edges = np.r_[min(left, knots[0]), knots, max(right, knots[-1])]
        segments(
            canvas,
            edges[:-1],
            levels,
            edges[1:],
            levels,
            **with_defaults({"col": col_hor}, **marks),
        )
        if verticals:
            look = with_defaults({"col": col_vert}, **marks)
            segments(canvas, knots, levels[:-1], knots, levels[1:], **look)
        if len(knots) < 1000 if do_points is None else do_points:
            look = with_defaults({"col": col_points, "cex": cex_points}, **marks)
            points(canvas, knots, canvas.ctx.call(function, knots), **look)


def means_plot(
    canvas: Canvas,
    means: Array,
    across: Sequence[str],
    traces: Sequence[str],
    has_legend: bool,
    *,
    trace_label: Any = None,
    fixed: bool = False,
    leg_bg: Any = None,
    leg_bty: str = "n",
    xtick: bool = False,
    **pars: Any,
) -> None:
    """A line for each column. Unless ``fixed``, the key lists them as they end, from the top."""
    at, order = np.arange(1.0, len(means) + 1), np.arange(len(traces))
    order = order if fixed else np.argsort(-means[-1], kind="stable")
    pars = with_defaults(
        pars, type="l", lty=np.arange(len(traces), 0, -1), col=1, pch=list("1234567890")
    )
    kind, size = Style(canvas, pars).word("type", "l"), Style(canvas, {}).sizes()[0]
    key_width = (
        max(canvas.text_width(x, size) for x in traces)
        + 5 * canvas.character[0] * canvas.par["cex"]
    )
    share = min(key_width / canvas.regions.plot.width, 0.6) * has_legend
    pars = with_defaults(pars, xlim=(0.8, 0.8 + (len(at) - 0.6) / (1 - share)))
    series_plot(
        canvas, at[:, None], means, x_axis={"at": at, "labels": across, "tick": xtick}, **pars
    )
    if has_legend:
        names = ["col", *["lty"] * (kind != "p"), *["pch"] * (kind not in "lc")]
        each = {name: canvas.ctx.call("rep_len", pars[name], len(traces)) for name in names}
        key: dict[str, Any] = {name: canvas.ctx.call("[", x, order + 1) for name, x in each.items()}
        entries = np.take(traces, order)
        legend(canvas, "topright", entries, title=trace_label, bty=leg_bty, bg=leg_bg, **key)


def intervals_plot(
    canvas: Canvas, table: Array, names: Sequence[str], heading: str, **pars: Any
) -> None:
    """A row of the table holds an estimate and its limits. The first is drawn at the top."""
    y, pars = np.arange(len(table), 0.0, -1), with_defaults(pars, las=canvas.par["las"] or 1)
    limits, ticks = (finite_range(table), (0.5, len(y) + 0.5)), {"at": y, "labels": names}
    with names_margin(canvas, names), plot_frame(canvas, *limits, pars, y_axis=ticks) as marks:
        abline(canvas, h=y, col="lightgray")
        abline(canvas, v=0, lty=2)
        segments(canvas, table[:, 1], y, table[:, 2], y, **marks)
        segments(canvas, table, y - 0.1, table, y + 0.1, **marks)
        if "main" not in pars:
            title(canvas, line=1, **annotation_pars(marks), main=heading)
