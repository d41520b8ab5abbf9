"""A ROC curve, with specificity falling from left to right. ``unit`` is 1, or 100 for percent."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.primitives import abline, polygon, rect
from rformula.plots.scatter import plot_frame
from rformula.plots.style import Pars, Style, is_given, numbers, with_defaults
from rformula.values import Array, Logical

_MOST_GRID_LINES = 1000


def part_of(pars: Pars, prefix: str, **usual: Any) -> dict[str, Any]:
    """The look of one part: ``identity_col`` is the ``col`` of "identity"."""
    own = {
        name.removeprefix(f"{prefix}_"): x
        for name, x in pars.items()
        if name.startswith(f"{prefix}_")
    }
    return with_defaults(own, **usual)


@contextlib.contextmanager
def roc_frame(
    canvas: Canvas, unit: float, area: tuple[Array, Array], pars: Pars, parts: Pars
) -> Iterator[dict[str, Any]]:
    """The frame and all that lies under the curve. ``parts`` has the settings of those."""
    style, suffix = Style(canvas, parts), " (%)" * (unit > 1)
    is_legacy, ticks = style.flag("legacy_axes", False), np.linspace(0, unit, 6)
    xlab = f"{unit:g} - " * is_legacy + f"Specificity{suffix}"
    pars = with_defaults(
        pars, xlab=xlab, ylab=f"Sensitivity{suffix}", asp=1, mgp=(2.5, 1, 0), lwd=2
    )
    labels = canvas.ctx.call("format", unit - ticks if is_legacy else ticks, trim=True)
    axes: Any = {"x_axis": {"at": ticks, "labels": labels}, "y_axis": {"at": ticks}}
    is_added = Style(canvas, pars).flag("add", False)
    with plot_frame(canvas, (unit, 0), (0, unit), pars, **axes) as marks:
        if style.flag("max_auc_polygon", False):
            rect(canvas, 0, 0, unit, unit, **part_of(parts, "max_auc_polygon", col="#EEEEEE"))
        if is_given(parts.get("grid")) or "grid_v" in parts or "grid_h" in parts:
            lines = [_grid_places(parts.get("grid"), k, unit) for k in (0, 1)]
            abline(canvas, **part_of(parts, "grid", v=lines[0], h=lines[1], lty=3, col="#DDDDDD"))
        if style.flag("auc_polygon", False):
            outline = (np.append(side, 0) for side in area)
            polygon(canvas, *outline, **part_of(parts, "auc_polygon", col="gainsboro"))
        if style.flag("identity", not is_added):
            abline(canvas, unit, -1, **part_of(parts, "identity", col="darkgrey"))
        yield marks


def _grid_places(steps: Any, number: int, unit: float) -> Array:
    sizes = numbers(steps) * (unit / 10 if isinstance(steps, Logical) else 1)
    step = sizes[number % len(sizes)] if len(sizes) else 0
    return np.arange(0, unit * 1.001, step) if step > unit / _MOST_GRID_LINES else np.empty(0)
