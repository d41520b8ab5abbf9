"""From the columns that hold looks to colours, pens and symbols."""

import sys

import numpy as np

from rformula.plots.colours import colours_of
from rformula.plots.ggplot.table import Table, is_constant, r_column
from rformula.plots.page import TRANSPARENT, Pen
from rformula.plots.style import LINE_TYPES, line_type_names, symbol_codes
from rformula.values import Array, Context, RError

POINTS_PER_MM = 72.27 / 25.4
POINTS_PER_LINEWIDTH = 0.75 * POINTS_PER_MM
_CAPS = {"butt": "butt", "round": "round", "square": "projecting"}
SHAPE_NAMES = (
    "square open", "circle open", "triangle open", "plus", "cross", "diamond open",
    "triangle down open", "square cross", "asterisk", "diamond plus", "circle plus", "star",
    "square plus", "circle cross", "square triangle", "square", "circle small", "triangle",
    "diamond", "circle", "bullet", "circle filled", "square filled", "diamond filled",
    "triangle filled", "triangle down filled",
)  # fmt: skip


def brief(column: Array) -> Array:
    """One element if all are alike."""
    return column[:1] if is_constant(column) else column


def paint(ctx: Context, table: Table, name: str, *, with_alpha: bool = True) -> Array:
    colours = colours_of(ctx, r_column(brief(table[name])))
    if not with_alpha or "alpha" not in table:
        return colours
    alpha = brief(table["alpha"]).astype(float)
    opacity = np.rint(np.nan_to_num(alpha).clip(0, 1) * 255).astype(np.uint32)
    return np.where(
        np.isnan(alpha) | (colours == TRANSPARENT), colours, colours >> 8 << 8 | opacity
    )


def dashes_of(linetype: Array) -> list[str]:
    """Hexadecimal lengths, "" for solid, or "blank"."""
    known = {
        x: line_type_names(
            float(x) if x in tuple("0123456") else r_column(np.array([x], linetype.dtype))
        )[0]
        for x in set(linetype.tolist())
        if x == x
    }
    return [LINE_TYPES.get(known.get(x, "blank"), known.get(x, "")) for x in linetype.tolist()]


def pen(
    ctx: Context, table: Table, with_alpha: bool = True, cap: str = "butt", join: str = "round"
) -> Pen:
    dashes = dashes_of(brief(table["linetype"]))
    colours = paint(ctx, table, "colour", with_alpha=with_alpha)
    colours = np.where([dash == "blank" for dash in dashes], np.uint32(TRANSPARENT), colours)
    widths = np.nan_to_num(brief(table["linewidth"]).astype(float)).clip(0) * POINTS_PER_LINEWIDTH
    widths = widths * (colours & 255).any()  # an unseen border would leave seams between bars
    dashes = [dash.replace("blank", "") for dash in dashes]
    cap = "round" if any(dashes) else _CAPS[cap]  # the renderer's dashes allow for round ends
    return Pen(colours, widths, dashes, cap, join.replace("mitre", "miter"))


def symbols(shape: Array) -> Array:
    if shape.dtype != object:
        return symbol_codes(np.where(np.abs(shape) <= sys.maxunicode, shape, ord(" ")))
    known = {None: ord(" ")}
    for name in set(shape.tolist()) - {None}:
        if len(name) > 1 and name not in SHAPE_NAMES and not name.isdecimal():
            raise RError(f'Shape aesthetic contains invalid value: "{name}".')
        is_named = name in SHAPE_NAMES
        known[name] = (
            SHAPE_NAMES.index(name) if is_named else int(name) if name[1:] else ord(name or " ")
        )
    return np.array([known[name] for name in shape.tolist()])


def row_pen(stroke: Pen, row: int) -> Pen:
    """The pen of one item."""
    colours, widths = (style[[row % len(style)]] for style in (stroke.colours, stroke.widths))
    return Pen(colours, widths, [stroke.dashes[row % len(stroke.dashes)]], *stroke[3:])
