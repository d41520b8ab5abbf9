"""Points, lines, polygons and text at positions in the data's units. See `style` for ``pars``."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.page import TRANSPARENT, Lines, Pen, Points, Polygons, Segments
from rformula.plots.style import (
    NO_SYMBOL,
    Style,
    fitted,
    is_given,
    line_type_names,
    numbers,
    recycled,
    symbol_codes,
    with_defaults,
)
from rformula.plots.symbols import SYMBOLS
from rformula.values import NA_REAL, Array, Logical, RError, to_value

_FIRST_CHARACTER = 32
_BESIDE = {1: (0, -1, 0.5, 1.0), 2: (-1, 0, 1.0, 0.4), 3: (0, 1, 0.5, 0.0), 4: (1, 0, 0.0, 0.4)}
"""For each ``pos``: the direction of the offset, and the adjustment of the label."""
_MOST_HATCH_LINES = 5_000


def user_coordinates(canvas: Canvas, *values: Any) -> list[Array]:
    """x, y, x, y ... recycled to one length."""
    canvas.require_plot()
    scaled = [canvas.scaled(value, place % 2) for place, value in enumerate(values)]
    lengths = [len(part) for part in scaled]
    if min(lengths) == 0 < max(lengths):
        raise RError("cannot mix zero-length and non-zero-length coordinates")
    return [recycled(part, max(lengths)) for part in scaled]


def _kept(style: Array, keep: Any) -> Array:
    return style if len(style) == 1 or keep.all() else style[keep]


def _kept_pen(pen: Pen, keep: Any) -> Pen:
    colours, widths, dashes = (_kept(np.asarray(part), keep) for part in pen[:3])
    return pen._replace(colours=colours, widths=widths, dashes=dashes.tolist())


def points(canvas: Canvas, x: Any, y: Any, **pars: Any) -> None:
    x, y = user_coordinates(canvas, x, y)
    style, count = Style(canvas, pars | {"lty": 1}), len(x)
    symbols, sizes = fitted(symbol_codes(style.value("pch")), count), fitted(style.sizes(), count)
    is_unknown = (symbols < _FIRST_CHARACTER) & ~np.isin(symbols, [*SYMBOLS, NO_SYMBOL])
    for code in np.unique(symbols[is_unknown]):
        canvas.ctx.warn(f"unimplemented pch value '{code}'")
    keep = ~np.isnan(x + y) & (symbols != NO_SYMBOL) & ~is_unknown & (sizes > 0)
    pen, fills = style.pen(count), fitted(style.colours("bg", NA_REAL), count)
    if keep.any():
        x, y, symbols, sizes, fills = (_kept(part, keep) for part in (x, y, symbols, sizes, fills))
        canvas.add(Points(x, y, symbols, sizes, _kept_pen(pen, keep), fills), pars.get("xpd"))


def lines(canvas: Canvas, x: Any, y: Any, **pars: Any) -> None:
    x, y = user_coordinates(canvas, x, y)
    canvas.add(Lines(x, y, Style(canvas, pars).pen()), pars.get("xpd"))


def trace(canvas: Canvas, x: Any, y: Any, type: Any = "p", **pars: Any) -> None:
    """``plot.xy``: points, lines, both, steps or spikes."""
    kind = Style(canvas, {"type": type}).word("type", "p")
    if len(kind) > 1:
        canvas.ctx.warn(f"plot type '{kind}' will be truncated to first character")
    if not kind or (kind := kind[0]) not in "plobcsShn":
        raise RError(f"invalid plot type '{kind}'")
    canvas.require_plot()
    line_type_names(pars.get("lty"))  # a bad one is an error even where no line is drawn
    x, y = numbers(x), numbers(y)
    if kind in "lo":
        lines(canvas, x, y, **pars)
    elif kind in "sS":
        doubled_x, doubled_y = np.repeat(x, 2), np.repeat(y, 2)
        steps = (doubled_x[1:], doubled_y[:-1]) if kind == "s" else (doubled_x[:-1], doubled_y[1:])
        lines(canvas, *steps, **pars)
    elif kind == "h" and len(x):
        segments(canvas, x, 10**canvas.limits.bottom if canvas.is_log(1) else 0, x, y, **pars)
    elif kind in "bc":
        _lines_between(canvas, x, y, pars)
    if kind in "pob":
        points(canvas, x, y, **pars)


def _lines_between(canvas: Canvas, x: Array, y: Array, pars: dict[str, Any]) -> None:
    """They stop half a line of text short of each point."""
    places = np.column_stack(canvas.to_inches(*user_coordinates(canvas, x, y)))
    steps, gap = np.diff(places, axis=0), canvas.character[1] * canvas.par["cex"] / 2
    lengths = np.hypot(*steps.T)
    trim = steps * (gap / np.where(lengths > 2 * gap, lengths, np.nan))[:, None]
    ends = np.stack([places[:-1] + trim, places[1:] - trim], axis=1)
    strokes(canvas, ends, Style(canvas, pars).pen(), pars.get("xpd"))


def strokes(canvas: Canvas, ends: Any, pen: Pen, xpd: Any = NA_REAL) -> None:
    """Segments whose ends are in inches on the page."""
    ends = np.reshape(ends, (-1, 2, 2))
    _add_segments(canvas, np.stack(canvas.to_user(ends[..., 0], ends[..., 1]), axis=-1), pen, xpd)


def _add_segments(canvas: Canvas, ends: Array, pen: Pen, xpd: Any) -> None:
    if (keep := np.isfinite(ends).all(axis=(1, 2))).any():
        canvas.add(Segments(ends[keep], _kept_pen(pen, keep)), xpd)


def segments(canvas: Canvas, x0: Any, y0: Any, x1: Any, y1: Any, **pars: Any) -> None:
    ends = np.column_stack(user_coordinates(canvas, x0, y0, x1, y1)).reshape(-1, 2, 2)
    _add_segments(canvas, ends, Style(canvas, pars).pen(len(ends)), pars.get("xpd"))


def arrows(
    canvas: Canvas,
    *corners: Any,
    length: float = 0.25,
    angle: float = 30,
    code: int = 2,
    **pars: Any,
) -> None:
    """From x0, y0 to x1, y1. ``code`` 1 puts a head at the start, 2 at the end and 3 at both."""
    segments(canvas, *corners, **pars)
    x0, y0, x1, y1 = user_coordinates(canvas, *corners)
    start, end = (np.dot((1, 1j), canvas.to_inches(x, y)) for x, y in ((x0, y0), (x1, y1)))
    if length and code and (np.abs(end - start) < 1e-3).any():
        canvas.ctx.warn("zero-length arrow is of indeterminate angle and so skipped")
    pen = Style(canvas, pars).pen(len(start))
    for tip, tail in [pair for bit, pair in ((1, (start, end)), (2, (end, start))) if code & bit]:
        for turn in (angle, -angle):
            barb = tip + length * np.exp(1j * math.radians(turn)) * (tail - tip) / abs(tail - tip)
            ends = np.column_stack([tip.real, tip.imag, barb.real, barb.imag])
            strokes(canvas, ends, pen, pars.get("xpd"))


def rect(canvas: Canvas, left: Any, bottom: Any, right: Any, top: Any, **pars: Any) -> None:
    x0, y0, x1, y1 = user_coordinates(canvas, left, bottom, right, top)
    filled(canvas, np.column_stack([x0, y0, x1, y0, x1, y1, x0, y1]).reshape(-1, 4, 2), **pars)


def polygon(canvas: Canvas, x: Any, y: Any, **pars: Any) -> None:
    """An NA starts another polygon."""
    corners = np.column_stack(user_coordinates(canvas, x, y))
    parts = np.split(corners, np.flatnonzero(np.isnan(corners).any(axis=1)))
    parts = [part[~np.isnan(part).any(axis=1)] for part in parts]
    filled(canvas, [part for part in parts if len(part) > 1], **pars)


def filled(
    canvas: Canvas,
    outlines: Sequence[Array] | Array,
    *,
    density: Any = None,
    angle: Any = 45,
    border: Any = None,
    **pars: Any,
) -> None:
    """Polygons in user coordinates, painted with ``col`` or hatched ``density`` lines an inch."""
    count, edge = len(outlines), to_value(border)
    is_hatched = is_given(density) and len(numbers(density))
    if isinstance(edge, Logical) and len(edge) == 1 and not edge.is_na()[0]:
        border = NA_REAL if not edge.data[0] else pars.get("col") if is_hatched else None
    elif is_hatched and not is_given(border):
        border = pars.get("col")
    style = Style(canvas, pars | {"border": border})
    fills = fitted(style.colours("col", NA_REAL), count)
    pen = style.pen(count, "border", canvas.par["fg"])
    if is_hatched:
        densities = recycled(numbers(density), count)
        fills = np.where(densities >= 0, np.uint32(TRANSPARENT), fills)
        _hatch(canvas, outlines, densities, recycled(numbers(angle), count), style)
    if isinstance(outlines, np.ndarray):
        keep = np.isfinite(outlines).all(axis=(1, 2))
        outlines, fills, pen = outlines[keep], _kept(fills, keep), _kept_pen(pen, keep)
    if len(outlines):
        canvas.add(Polygons(outlines, fills, pen), pars.get("xpd"))


def _hatch(canvas: Canvas, outlines: Any, densities: Array, angles: Array, style: Style) -> None:
    pen = style.pen(len(outlines), "col", canvas.par["fg"])
    for place in np.flatnonzero(densities > 0):
        turn = np.exp(1j * math.radians(angles[place]))
        start = np.dot((1, 1j), canvas.to_inches(*outlines[place].T)) / turn
        if not np.isfinite(start).all():
            continue
        end = np.roll(start, -1)
        gap = max(1 / densities[place], np.ptp(start.imag) / _MOST_HATCH_LINES)
        levels = np.arange(math.ceil(start.imag.min() / gap), start.imag.max() / gap) * gap
        line, side = np.nonzero((start.imag <= levels[:, None]) != (end.imag <= levels[:, None]))
        steps = (end - start)[side]
        crossings = start[side] + steps * (levels[line] - start.imag[side]) / steps.imag
        crossings = crossings[np.lexsort((crossings.real, line))] * turn
        own = _kept_pen(pen, np.arange(len(outlines)) == place)
        strokes(
            canvas, np.column_stack([crossings.real, crossings.imag]), own, style.pars.get("xpd")
        )


def text(
    canvas: Canvas,
    x: Any,
    y: Any,
    labels: Any,
    *,
    adj: Any = None,
    pos: Any = None,
    offset: float = 0.5,
    **pars: Any,
) -> None:
    across, up = canvas.to_inches(*user_coordinates(canvas, x, y))
    shown, style = labels_of(canvas.ctx, labels), Style(canvas, pars)
    if not len(across):
        return
    if not shown:
        raise RError("zero-length 'labels' specified")
    count = max(len(across), len(shown))
    given = np.nan_to_num(numbers(adj if is_given(adj) else canvas.par["adj"]), nan=0.5).tolist()
    sides = recycled(numbers(pos), count) if is_given(pos) else np.zeros(count)
    if is_given(pos) and not np.isin(sides, list(_BESIDE)).all():
        raise RError("invalid 'pos' value")
    sizes = Style(canvas, {"cex": np.nan_to_num(style.numbers("cex", 1), nan=1)}).sizes()
    columns = across, up, sides, sizes, style.text_colours(), style.fonts()
    gap = offset * canvas.character[1] * canvas.par["cex"]
    look = with_defaults({"xpd": pars.get("xpd")}, xpd=canvas.par["xpd"])
    look |= {"angle": style.number("srt"), "family": style.word("family")}
    rows = zip(*(recycled(column, count).tolist() for column in columns), strict=True)
    for place, (x, y, side, size, colour, font) in enumerate(rows):
        right, above, *adjust = _BESIDE.get(side, (0, 0, *given, 0.5, 0.5))
        if (label := shown[place % len(shown)]) is not None and not math.isnan(x + y):
            at = x + right * gap, y + above * gap
            canvas.write(at, label, size, (adjust[0], adjust[1]), colour, font=font, **look)


def abline(
    canvas: Canvas,
    a: float | None = None,
    b: float | None = None,
    *,
    h: Any = None,
    v: Any = None,
    untf: bool = False,
    **pars: Any,
) -> None:
    """The line a + b x, and horizontal and vertical lines, across the region that is drawn on."""
    canvas.require_plot()
    style, regions = Style(canvas, pars), canvas.regions
    region = {0: regions.plot, 1: regions.figure}.get(
        int(np.nan_to_num(style.number("xpd"), nan=2)), regions.page
    )
    (left, right), (bottom, top) = canvas.to_user(np.array(region[:2]), np.array(region[2:]))
    ends: list[Any] = []
    if a is not None and b is not None:
        if not math.isfinite(a + b):
            raise RError("'a' and 'b' must be finite")
        if untf and (canvas.is_log(0) or canvas.is_log(1)):
            x = canvas.unscaled(np.linspace(left, right, 101), 0)
            lines(canvas, x, a + b * x, **pars)
        else:
            ends += [(left, a + b * left, right, a + b * right)]
    ends += [(left, y, right, y) for y in canvas.scaled(h, 1).tolist()]
    ends += [(x, bottom, x, top) for x in canvas.scaled(v, 0).tolist()]
    _add_segments(canvas, np.reshape(ends, (-1, 2, 2)), style.pen(len(ends)), pars.get("xpd"))
