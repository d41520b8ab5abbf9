"""The grid of md.pattern: a row for each pattern, blue where observed and red where missing."""

from collections.abc import Sequence

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.primitives import rect, text
from rformula.values import Array

_COLOURS = np.array(["#006CC2B3", "#B61A51B3"], object)


def pattern_plot(
    canvas: Canvas, patterns: Array, counts: Array, names: Sequence[str], rotate_names: bool
) -> None:
    height, width = patterns.shape
    rows, columns = np.indices(patterns.shape).reshape(2, -1)
    across, up = np.arange(width) + 0.5, height - np.arange(height) - 0.5
    with canvas.restoring():
        canvas.set_margins(0, 0, 0, 0)
        canvas.new_plot()
        headroom = 1 + rotate_names * max(map(len, names)) / 2.6
        canvas.window((-1, width + 1), (-1, height + headroom), asp=1.0)
        fills = _COLOURS[patterns.ravel().astype(int)]
        rect(canvas, columns, height - rows - 1, columns + 1, height - rows, col=fills)
        turned = {"srt": 90, "adj": (0, 0.5)} if rotate_names else {"adj": (0.5, 0)}
        text(canvas, across, height + 0.3, list(names), **turned)
        text(canvas, -0.3, up, counts, adj=1)
        text(canvas, width + 0.3, up, patterns.sum(axis=1), adj=0)
        totals = counts @ patterns
        text(canvas, np.append(across, width + 0.5), -0.3, np.append(totals, totals.sum()))
