"""Histograms: the usual numbers of bins, counting, and drawing."""

import math
from typing import Any, NamedTuple

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.primitives import rect, text
from rformula.plots.scales import finite_range
from rformula.plots.scatter import plot_frame
from rformula.plots.style import with_defaults, without
from rformula.values import Array, Logical, RError, to_value
from rformula.values.numerics.intervals import interval_codes
from rformula.values.numerics.summation import quantiles, variance


class Histogram(NamedTuple):
    breaks: Array
    counts: Array
    density: Array


def bin_count(data: Array, rule: str) -> float:
    """By the rule of "sturges", "scott" or "fd" (Freedman and Diaconis)."""
    if rule == "sturges" or not len(data):
        return math.ceil(math.log2(len(data)) + 1) if len(data) else -math.inf
    if not np.isfinite(data).all():
        return math.nan
    if rule == "scott":
        width = 3.5 * math.sqrt(variance(data))
    else:
        width, tail = 0.0, 1 / 4
        while width == 0 and tail >= 1 / 512:  # where the quartiles are tied, look further out
            width = float(np.ptp(quantiles(data, np.array([tail, 1 - tail])))) / (1 - 2 * tail)
            tail /= 2
        width = width or 3.5 * math.sqrt(variance(data))
    return max(math.ceil(np.ptp(data) / width * len(data) ** (1 / 3)), 1) if width > 0 else 1


def count_bins(
    data: Array, breaks: Array, right: bool, include_lowest: bool, fuzz: float
) -> Histogram:
    """A value within ``fuzz`` bin widths of a break counts as on it."""
    widths = np.diff(breaks)
    scale = np.ptp(data) if len(breaks) <= 3 and len(data) else np.median(widths)
    scale = widths[widths > 0].min(initial=np.inf) if 3 < len(breaks) <= 5 else scale
    nudges = np.full(len(breaks), fuzz * scale * (1 if right else -1))
    nudges[0 if right else -1] *= -1 if include_lowest else 1
    codes = interval_codes(data, breaks + nudges, right, include_lowest)
    if (codes < 0).any():
        raise RError("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
    counts = np.bincount(codes, minlength=len(widths))
    return Histogram(breaks, counts, counts / (len(data) * widths))


def draw_histogram(
    canvas: Canvas,
    bins: Histogram,
    freq: bool,
    *,
    labels: Any = False,
    density: Any = None,
    angle: Any = None,
    border: Any = None,
    **pars: Any,
) -> None:
    heights, breaks = bins.counts if freq else bins.density, bins.breaks
    pars = {"col": "lightgray", "ylab": "Frequency" if freq else "Density"} | pars
    limits = finite_range(breaks), finite_range(heights, (0, 0))
    rule = {"lwd": pars.get("lwd")}  # as in R, it is for the axes and not the bars
    with plot_frame(canvas, *limits, pars, x_axis=rule, y_axis=rule, framed=False) as marks:
        look = with_defaults({"angle": angle}, angle=45, density=density, border=border)
        rect(canvas, breaks[:-1], 0, breaks[1:], heights, **look, **without(marks, "lwd"))
        if not isinstance(labels := to_value(labels), Logical) or labels.data[0] == 1:
            shown = np.round(heights, 3) if isinstance(labels, Logical) else labels
            text(canvas, (breaks[1:] + breaks[:-1]) / 2, heights, shown, adj=(0.5, -0.5), xpd=True)
