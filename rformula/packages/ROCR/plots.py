"""The plot of a performance object."""

import itertools
from typing import Literal

import numpy as np

from rformula.packages.graphics.arguments import call_with
from rformula.runtime.arguments import Dots
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.registry import r_function
from rformula.statistics.cutoffs import Trace, averaged_trace
from rformula.values import Array, Double, RError, RValue, as_character
from rformula.values.slots import S4Object

_LINE_STYLE = ("col", "lty", "lwd", "type", "pch")
_SHADES = 256


@r_function(
    "plot.performance",
    visibility="invisible",
    lacks=("spread.estimate", "spread.scale", "show.spread.at", "downsampling"),
)
def plot_performance(
    ctx: Interpreter, x: S4Object, dots: Dots,
    avg: Literal["none", "threshold", "vertical", "horizontal"] = "none", colorize: bool = False,
    add: bool = False, print_cutoffs_at: Double | None = None, text_adj: Double | None = None,
    text_cex: float = 1,
) -> None:  # fmt: skip
    """With ``colorize``, the colour runs from blue at the lowest cutoff to red at the highest."""
    parts = ([run.data for run in x.slot(f"{part}.values").data] for part in ("x", "y", "alpha"))
    traces = [Trace(*run) for run in itertools.zip_longest(*parts)]
    needs_cutoffs = colorize or print_cutoffs_at or avg == "threshold"
    if any(t.x is None or (needs_cutoffs and t.cutoffs is None) for t in traces):
        raise RError("Performance object cannot be plotted.")
    if avg != "none":
        if needs_cutoffs and avg != "threshold":
            raise RError("Cutoffs can be shown only with avg = 'none' or 'threshold'.")
        traces = [averaged_trace(traces, avg)]
    style = {name: value for name, value in dots.named.items() if name in _LINE_STYLE}
    if not add:
        frame = {name: value for name, value in dots.named.items() if name not in style}
        labels = {f"{axis}lab": x.slot(f"{axis}.name") for axis in "xy"}
        points = np.concatenate([t.x for t in traces]), np.concatenate([t.y for t in traces])
        framing = Dots([*frame.values()], tuple(frame))
        call_with(ctx, "plot.default", *points, dots=framing, type="n", **labels)
    for across, up, cutoffs in traces:
        if colorize and cutoffs is not None:
            _shaded_line(ctx, across, up, cutoffs[1:], style.get("lwd"))
        else:
            ctx.call("lines", across, up, **style)
        if print_cutoffs_at and cutoffs is not None:
            at = [np.interp(print_cutoffs_at.data, cutoffs[:0:-1], v[:0:-1]) for v in (across, up)]
            ctx.call("points", *at)
            ctx.call("text", *at, print_cutoffs_at.data.round(2), adj=text_adj, cex=text_cex)


def _shaded_line(
    ctx: Interpreter, x: Array, y: Array, cutoffs: Array, width: RValue | None
) -> None:
    palette = as_character(ctx.call("rainbow", _SHADES, start=0.0, end=4 / 6)).data[::-1]
    shades = ((cutoffs - cutoffs.min()) / (np.ptp(cutoffs) or 1) * (_SHADES - 1)).astype(int)
    ctx.call("segments", x[:-1], y[:-1], x[1:], y[1:], col=palette[shades], lwd=width or 1)
    marks = [f"{cutoff:.3g}" for cutoff in np.linspace(cutoffs.max(), cutoffs.min(), 5)]
    fills = palette[np.linspace(_SHADES - 1, 0, 5).astype(int)]
    ctx.call("legend", "bottomright", legend=marks, fill=fills, title="Cutoff", bty="n")
