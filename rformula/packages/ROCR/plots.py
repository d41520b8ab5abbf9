"""The plot of a performance object."""

import itertools
from typing import Literal

import numpy as np

from rformula.packages.graphics.arguments import call_with
from rformula.packages.graphics.notes import not_followed
from rformula.runtime.arguments import Dots
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.registry import r_function
from rformula.statistics.cutoffs import Trace, averaged_trace
from rformula.values import Array, Character, Double, Function, RError, RValue, as_character
from rformula.values.slots import S4Object

_LINE_STYLE = ("col", "lty", "lwd", "type", "pch")
_OTHER_PARTS = ("xaxis.", "yaxis.", "coloraxis.", "colorkey.", "box.", "plotCI.", "boxplot.")
_SHADES = 256


@r_function(
    "plot.performance",
    visibility="invisible",
    lacks=("spread.estimate", "spread.scale", "show.spread.at"),
)
def plot_performance(
    ctx: Interpreter, x: S4Object, dots: Dots,
    avg: Literal["none", "threshold", "vertical", "horizontal"] = "none", colorize: bool = False,
    add: bool = False, print_cutoffs_at: Double | None = None, colorkey: bool = True,
    colorize_palette: Character | None = None, cutoff_label_function: Function | None = None,
    downsampling: float = 0,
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
    given = dots.named
    of_points, of_text = (
        {name.removeprefix(part): given.pop(name) for name in list(given) if name.startswith(part)}
        for part in ("points.", "text.")
    )
    not_followed(ctx, *filter(given.pop, [name for name in given if name.startswith(_OTHER_PARTS)]))
    not_followed(ctx, *["downsampling"] * bool(downsampling))
    style = {name: value for name, value in given.items() if name in _LINE_STYLE}
    if not add:
        frame = {name: value for name, value in given.items() if name not in style}
        labels = {f"{axis}lab": x.slot(f"{axis}.name") for axis in "xy"}
        points = np.concatenate([t.x for t in traces]), np.concatenate([t.y for t in traces])
        framing = Dots([*frame.values()], tuple(frame))
        call_with(ctx, "plot.default", *points, dots=framing, type="n", **labels)
    for across, up, cutoffs in traces:
        if colorize and cutoffs is not None:
            palette = colorize_palette or ctx.call("rainbow", _SHADES, end=4 / 6, rev=True)
            _shaded_line(ctx, across, up, cutoffs[1:], palette, style.get("lwd"), colorkey)
        else:
            ctx.call("lines", across, up, **style)
        if print_cutoffs_at and cutoffs is not None:
            at = [np.interp(print_cutoffs_at.data, cutoffs[:0:-1], v[:0:-1]) for v in (across, up)]
            ctx.call("points", *at, **of_points)
            shown = cutoff_label_function and ctx.call(cutoff_label_function, print_cutoffs_at)
            ctx.call("text", *at, shown or print_cutoffs_at.data.round(2), **of_text)


def _shaded_line(
    ctx: Interpreter,
    x: Array,
    y: Array,
    cutoffs: Array,
    colours: RValue,
    width: RValue | None,
    has_key: bool,
) -> None:
    if not len(palette := as_character(colours).data):
        raise RError("'colorize.palette' holds no colour")
    shades = ((cutoffs - cutoffs.min()) / (np.ptp(cutoffs) or 1) * (len(palette) - 1)).astype(int)
    ctx.call("segments", x[:-1], y[:-1], x[1:], y[1:], col=palette[shades], lwd=width or 1)
    marks = [f"{cutoff:.3g}" for cutoff in np.linspace(cutoffs.max(), cutoffs.min(), 5)]
    fills = palette[np.linspace(len(palette) - 1, 0, 5).astype(int)]
    if has_key:
        ctx.call("legend", "bottomright", legend=marks, fill=fills, title="Cutoff", bty="n")
