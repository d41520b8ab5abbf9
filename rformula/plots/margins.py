"""What goes in the margins of a plot: the box, titles and text."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.page import POINTS_PER_INCH, Box, Label
from rformula.plots.primitives import strokes
from rformula.plots.style import Style, numbers, recycled, with_defaults
from rformula.values import Array, List, RError, to_value

_BOX_SIDES = {
    "o": (1, 2, 3, 4), "l": (1, 2), "7": (3, 4), "c": (1, 2, 3), "[": (1, 2, 3), "]": (1, 3, 4),
    "u": (1, 2, 4), "n": (),
}  # fmt: skip
_LEAST_SHRINK = 0.5
_SLACK = 1e-7


def outside(region: Box, side: int, along: Any, distance: Any) -> tuple[Any, Any]:
    """The point that lies so far outside one side of the region."""
    edge = (region.bottom, region.left, region.top, region.right)[side - 1]
    level = edge + (distance if side > 2 else -distance)
    return (along, level) if side % 2 else (level, along)


def span(region: Box, side: int) -> tuple[float, float]:
    return region[:2] if side % 2 else region[2:]


def inches_along(canvas: Canvas, side: int, at: Any) -> Array:
    """Positions on an axis, in inches."""
    scaled = canvas.scaled(at, (side + 1) % 2)
    found: Array = canvas.to_inches(scaled, scaled)[(side + 1) % 2]
    return found


def runs_along(side: int, las: float) -> bool:
    return las == 0 or las == (1 if side % 2 else 3)


def check_side(side: float) -> int:
    if side not in (1, 2, 3, 4):
        raise RError(f"invalid axis number {side:g}")
    return int(side)


def margin_label(
    canvas: Canvas,
    label: Label,
    size: float,
    region: Box,
    side: int,
    line: float,
    along: float,
    las: float = 0,
    adjust: tuple[float, float] = (math.nan, math.nan),
    **look: Any,
) -> None:
    """Text on a line of a margin. An adjustment that is NaN is the usual one."""
    is_parallel, bias = runs_along(side, las), canvas.par["ylbias"]
    if is_parallel:
        line += (1 - bias if side in (1, 4) else bias) / canvas.par["mex"]
    usual = (0.5, 0.0) if is_parallel else (float(side <= 2), 0.5)
    across, up = (u if math.isnan(given) else given for given, u in zip(adjust, usual, strict=True))
    angle = 0 if is_parallel == bool(side % 2) else 90
    place = outside(region, side, along, line * canvas.regions.line)
    canvas.write(place, label, size, (across, up), angle=angle, **look)


def shrunk(size: float, needed: float, room: float) -> float:
    """The font size at which a label has room. R would cut it off."""
    return size if needed <= room else size * max(room / needed, _LEAST_SHRINK)


@contextlib.contextmanager
def names_margin(canvas: Canvas, names: Sequence[Label | None]) -> Iterator[None]:
    """Inside, the left margin holds these names, written level, if a third of the figure does."""
    size = canvas.par["ps"] * canvas.par["cex"]
    widest = max((canvas.text_width(name, size) for name in names), default=0)
    margins = canvas.margin_lines
    margins[1] = min(widest, canvas.regions.figure.width / 3) / canvas.next_line + 1.5
    with canvas.restoring():
        canvas.set_margins(*margins)
        yield


def box(canvas: Canvas, which: str = "plot", **pars: Any) -> None:
    canvas.require_plot()
    style, regions = Style(canvas, with_defaults(pars, lty=1)), canvas.regions
    region: Box = getattr(regions, "page" if which == "outer" else which)
    sides = _BOX_SIDES.get(style.word("bty").lower() if which == "plot" else "o")
    if sides is None:
        raise RError('invalid value specified for graphical parameter "bty"')
    ends = [outside(region, side, end, 0) for side in sides for end in span(region, side)]
    strokes(canvas, ends, style.pen(1, "col", pars.get("fg")))


def title(canvas: Canvas, *, line: float = math.nan, outer: bool = False, **pars: Any) -> None:
    """Draws those of ``main``, ``sub``, ``xlab`` and ``ylab`` that are among the parameters."""
    canvas.require_plot()
    regions = canvas.regions
    region, around = (regions.inner, regions.page) if outer else (regions.plot, regions.figure)
    for role, side in (("main", 3), ("sub", 1), ("xlab", 1), ("ylab", 2)):
        value, kind = to_value(pars.get(role)), role.lstrip("xy")
        own = dict(value.items()) if type(value) is List else {"": value}
        look = {f"{name}_{kind}": own[name] for name in ("cex", "col", "font") if name in own}
        parts = [x for x in labels_of(canvas.ctx, own.get("")) if x is not None]
        if not any(parts):
            continue
        style = Style(canvas, pars | look)
        label = "\n".join(map(str, parts)) if all(isinstance(x, str) for x in parts) else parts[0]
        size, font = style.sizes(f"cex_{kind}")[0], int(style.fonts(f"font_{kind}")[0])
        adj, (low, high), (start, end) = style.number("adj"), span(region, side), span(around, side)
        along = low + adj * (high - low)
        room = min((along - start) / max(adj, _SLACK), (end - along) / max(1 - adj, _SLACK))
        size = shrunk(size, canvas.text_width(label, size, font), room * 0.98)
        drawn: Any = style.label_look(f"_{kind}") | {"role": role}
        if role == "main":
            middle, is_centred = (region.top + around.top) / 2, math.isnan(line)
            height = middle if is_centred else region.top + line * regions.line
            height = min(height, regions.page.top - size / POINTS_PER_INCH / (1 + is_centred))
            canvas.write((along, height), label, size, (adj, 0.5 * is_centred), **drawn)
        else:
            level = style.numbers("mgp")[0] + (role == "sub") if math.isnan(line) else line
            is_on_page = _is_in_margin(canvas, around, region, side, level)
            if is_on_page:
                margin_label(canvas, label, size, region, side, level, along, 0, (adj, 0), **drawn)


def _is_in_margin(canvas: Canvas, around: Box, region: Box, side: int, line: float) -> bool:
    """A title that falls outside its figure is not drawn over the next one."""
    room = region.bottom - around.bottom if side == 1 else region.left - around.left
    is_free = np.isnan(numbers(canvas.par["xpd"])[0])
    return bool(is_free or (line + 0.5) * canvas.regions.line <= room)


def mtext(
    canvas: Canvas,
    text: Any,
    side: Any = 3,
    line: Any = 0,
    *,
    outer: bool = False,
    at: Any = None,
    padj: Any = None,
    **pars: Any,
) -> None:
    canvas.require_plot()
    style, labels = Style(canvas, pars | {"at": at, "padj": padj}), labels_of(canvas.ctx, text)
    if not labels:
        raise RError("zero-length 'text' specified")
    region, las = canvas.regions.inner if outer else canvas.regions.plot, style.number("las")
    sizes = np.nan_to_num(style.numbers("cex", 1), nan=1) * canvas.par["ps"]
    optional = [style.numbers(name, math.nan) for name in ("at", "adj", "padj")]
    columns = [numbers(side), numbers(line), *optional, sizes, style.text_colours(), style.fonts()]
    count = max(len(labels), *map(len, columns))
    rows = zip(*(recycled(column, count).tolist() for column in columns), strict=True)
    for place, (side, line, at, adj, padj, size, colour, font) in enumerate(rows):
        low, high = span(region, side := check_side(side))
        if math.isnan(at):
            at = low + (high - low) * (adj if runs_along(side, las) and adj == adj else 0.5)
        else:
            at = low + (high - low) * at if outer else inches_along(canvas, side, at)[0]
        look = {"colour": colour, "font": font, "family": style.word("family")}
        label = labels[place % len(labels)] or ""
        margin_label(canvas, label, size, region, side, line, at, las, (adj, padj), **look)
