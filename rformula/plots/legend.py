"""``legend``. Its sizes are in character widths and lines, as R's are."""

from typing import Any, NamedTuple

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.labels import labels_of
from rformula.plots.page import Box
from rformula.plots.primitives import points, rect, segments
from rformula.plots.style import (
    Style,
    is_given,
    letters_of,
    line_type_names,
    numbers,
    recycled,
    without,
)
from rformula.values import Array, Character, RError

PLACES = (
    "bottomright", "bottom", "bottomleft", "left", "topleft", "top", "topright", "right", "center",
)  # fmt: skip
_FILL_WIDTH, _FILL_HEIGHT, _MERGED_OVERLAP = 0.8, 0.5, 0.7
Place = str | tuple[float, ...]
"""One of `PLACES`, or in the data's units the left and top, and perhaps the right and bottom."""


class LegendLayout(NamedTuple):
    """In user coordinates."""

    box: Box
    text_x: Array
    text_y: Array


def legend(
    canvas: Canvas,
    place: Place,
    entries: Any,
    *,
    fill: Any = None,
    border: Any = "black",
    density: Any = None,
    angle: Any = 45,
    box_lwd: Any = None,
    box_lty: Any = None,
    box_col: Any = None,
    pt_bg: Any = None,
    pt_cex: Any = None,
    pt_lwd: Any = None,
    xjust: float = 0,
    yjust: float = 1,
    x_intersp: float = 1,
    y_intersp: float = 1,
    text_width: Any = None,
    text_col: Any = None,
    text_font: Any = None,
    merge: bool | None = None,
    plot: bool = True,
    ncol: int = 1,
    horiz: bool = False,
    title: Any = None,
    inset: Any = 0,
    title_col: Any = None,
    title_adj: float = 0.5,
    title_cex: Any = None,
    title_font: Any = None,
    seg_len: float = 2,
    **pars: Any,
) -> LegendLayout:
    canvas.require_plot()
    labels = ["NA" if label is None else label for label in labels_of(canvas.ctx, entries)]
    if not (count := len(labels)):
        raise RError("'legend' is of length 0")
    style, words = Style(canvas, pars), Style(canvas, {"col": text_col, "font": text_font})
    sizes, fonts = recycled(style.sizes(), count), recycled(words.fonts(), count)
    size = sizes.max()
    wide, high = np.multiply(canvas.character, size / canvas.par["ps"])
    has_fill, has_points = is_given(fill) or is_given(density), is_given(pars.get("pch"))
    if is_given(pars.get("lty")) and not isinstance(pars["lty"], Character | str | list):
        pars["lty"] = np.maximum(numbers(pars["lty"]), 0)  # a negative one is no line
    has_lines = is_given(pars.get("lwd")) or (
        is_given(pars.get("lty")) and set(line_type_names(pars["lty"])) != {"blank"}
    )
    overlap = _MERGED_OVERLAP * (has_lines and (has_points if merge is None else merge))
    rows = 1 if horiz else -(-count // max(ncol, 1))
    column, row = np.divmod(np.arange(count), rows)

    # Everything from here on is in inches.
    widths = np.array(list(map(canvas.text_width, labels, sizes, fonts)))
    widest = np.full(column[-1] + 1, widths.max())
    if len(wanted := numbers(text_width)) and np.isfinite(wanted).all():
        widest = recycled(wanted, len(widest)) / abs(canvas.units_per_inch[0])
    elif len(wanted):
        widest = np.maximum.reduceat(widths, np.flatnonzero(row == 0))
    keys = (_FILL_WIDTH * has_fill + (seg_len - overlap) * has_lines) * wide
    starts = np.cumsum([0, *(widest + (x_intersp + 1) * wide + keys)])
    line = max(high, *(canvas.text_height(label, size) for label in labels))
    pitch = line + (y_intersp - 1) * high
    heading = Style(canvas, {"cex": title_cex or pars.get("cex"), "font": title_font or text_font})
    caption, caption_size = next(iter(labels_of(canvas.ctx, title)), None), heading.sizes()[0]
    caption_height = 0.0
    if caption is not None:
        caption_height = max(high * y_intersp, canvas.text_height(caption, caption_size))
    body = starts[-1] + wide / 2
    width = max(body, canvas.text_width(caption, caption_size, heading.fonts()[0]) + wide / 2)
    height = rows * pitch + high + caption_height
    left, top = _corner(canvas, place, width, height, (xjust, yjust), recycled(numbers(inset), 2))
    x = left + wide + (width - body) / 2 + starts[column]
    y = top - caption_height - line - row * pitch
    if not isinstance(place, str) and len(place) > 2:
        right, bottom = _in_inches(canvas, *place[2:])
        width, height = right - left, top - bottom
    text_x = x + keys + x_intersp * wide

    def at(x: Any, y: Any) -> tuple[Any, Any]:
        x, y = canvas.to_user(x, y)
        return canvas.unscaled(x, 0), canvas.unscaled(y, 1)

    if plot:
        xpd, marks = style.value("xpd"), without(pars, "bg", "cex", "adj", "bty")
        if style.word("bty", "o") != "n":
            outline = {"lwd": box_lwd, "lty": box_lty, "border": box_col, "xpd": xpd}
            corners = *at(left, top), *at(left + width, top - height)
            rect(canvas, *corners, col=style.value("bg"), **outline)
        if has_fill:
            start, half = x - overlap * wide, _FILL_HEIGHT * high / 2
            corners = *at(start, y - half), *at(start + _FILL_WIDTH * wide, y + half)
            rect(canvas, *corners, col=fill, border=border, density=density, angle=angle, xpd=xpd)
        start = x + (_FILL_WIDTH * has_fill - overlap) * wide
        if has_lines:
            segments(canvas, *at(start, y), *at(start + seg_len * wide, y), **marks)
        if has_points:
            own = {"cex": pt_cex or pars.get("cex"), "bg": pt_bg, "lwd": pt_lwd or pars.get("lwd")}
            own["pch"] = letters_of(pars["pch"])
            own["lwd"] = np.nan_to_num(Style(canvas, own).numbers("lwd"), nan=1)
            points(canvas, *at(start + seg_len * wide / 2 * bool(overlap), y), **(marks | own))
        across, up = (*style.numbers("adj", 0), 0.5)[:2]
        colours = recycled(words.colours(), count)
        for k, label in enumerate(labels):
            look = {"font": int(fonts[k])}
            canvas.write((text_x[k], y[k]), label, sizes[k], (across, up), colours[k], xpd, **look)
        if caption is not None:
            colour = words.colours("title_col", title_col or words.value("col"))[0]
            spot = left + title_adj * width, top - (high + caption_height) / 2
            font = int(heading.fonts()[0])
            canvas.write(spot, caption, caption_size, (title_adj, 0.5), colour, xpd, font=font)
    xs, ys = canvas.to_user(np.array([left, left + width]), np.array([top - height, top]))
    return LegendLayout(Box(*xs, *ys), *canvas.to_user(text_x, y))


def _in_inches(canvas: Canvas, x: float, y: float) -> tuple[float, float]:
    return canvas.to_inches(canvas.scaled(x, 0)[0], canvas.scaled(y, 1)[0])


def _corner(
    canvas: Canvas,
    place: Place,
    width: float,
    height: float,
    justify: tuple[float, float],
    inset: Array,
) -> tuple[float, float]:
    """The top left of the box."""
    if not isinstance(place, str):
        x, y = _in_inches(canvas, *place[:2])
        return x - justify[0] * width, y + (1 - justify[1]) * height
    region = canvas.regions.plot.part((inset[0], 1 - inset[0], inset[1], 1 - inset[1]))
    across = 0 if "left" in place else 1 if "right" in place else 0.5
    down = 0 if "top" in place else 1 if "bottom" in place else 0.5
    return region.left + across * (region.width - width), region.top - down * (
        region.height - height
    )
