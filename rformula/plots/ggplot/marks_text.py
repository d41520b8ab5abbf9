"""Text, and text in a box."""

from typing import Any, Literal

import numpy as np

from rformula.plots.fonts import CAPITAL_HEIGHT, label_width, line_count
from rformula.plots.ggplot.marks import Area, Marks, Sized
from rformula.plots.ggplot.pens import POINTS_PER_MM, paint, pen, row_pen
from rformula.plots.ggplot.scales import Range
from rformula.plots.ggplot.spec import Length
from rformula.plots.ggplot.table import Table, r_column, size
from rformula.plots.labels import labels_of
from rformula.plots.page import Polygons, Shape, Text
from rformula.values import Array, RError

FACES = {"plain": 1, "bold": 2, "italic": 3, "oblique": 3, "bold.italic": 4}
_JUSTIFICATIONS = {"left": 0, "bottom": 0, "center": 0.5, "middle": 0.5, "right": 1, "top": 1}
_DESCENT = 0.21
SizeUnit = Literal["mm", "pt", "cm", "in", "pc"]
_POINTS = {"mm": POINTS_PER_MM, "pt": 1, "cm": 10 * POINTS_PER_MM, "in": 72.27, "pc": 12}


def _justified(column: Array, at: Array, within: Range) -> Array:
    if column.dtype != object:
        return np.where(np.isnan(column), 0.5, column)
    inward = (np.sign(at - sum(within) / 2) + 1) / 2
    fixed = np.array([_JUSTIFICATIONS.get(word, 0.5) for word in column.tolist()])
    return np.asarray(
        np.select([column == "inward", column == "outward"], [inward, 1 - inward], fixed)
    )


def _height(text: Text) -> float:
    return text.size * (CAPITAL_HEIGHT + (line_count(text.label) - 1) * text.leading)


def font_number(face: Any) -> int:
    if face not in (*FACES, 1, 2, 3, 4):
        raise RError(f"invalid fontface {face}")
    return FACES.get(face) or int(face)


def _texts(
    table: Table, area: Area, parse: bool, unit: SizeUnit, with_alpha: bool = True
) -> list[Shape]:
    values: Any = r_column(table["label"])
    labels = labels_of(area.ctx, area.ctx.call("str2expression", values) if parse else values)
    if len(labels) != size(table):
        raise RError("Each label must be one expression.")
    colours = np.resize(paint(area.ctx, table, "colour", with_alpha=with_alpha), size(table))
    across = _justified(table["hjust"], table["x"], area.x)
    up = _justified(table["vjust"], table["y"], area.y)
    found: list[Shape] = []
    for row, label in enumerate(labels):
        text = Text(
            table["x"][row], table["y"][row], label or "", table["size"][row] * _POINTS[unit],
            int(colours[row]), font_number(table["fontface"][row]), table["family"][row] or "",
            float(across[row]), angle=float(table["angle"][row]),
            leading=1.2 * table["lineheight"][row],
        )  # fmt: skip
        found.append(text._replace(drop=up[row] * _height(text)))
    return found


def _corners(text: Text, padding: float = 0, descent: float = 0) -> Array:
    """Around the text, in points from its position."""
    width = label_width(text.label, text.font, text.family) * text.size
    left, right = -text.across * width - padding, (1 - text.across) * width + padding
    low, high = -text.drop - padding - descent, _height(text) - text.drop + padding
    turn = np.exp(1j * np.radians(text.angle))
    corners = (np.array([left, left, right, right]) + 1j * np.array([low, high, high, low])) * turn
    return np.column_stack([corners.real, corners.imag])


def _rounded(corners: Array, radius: float) -> Array:
    """A rectangle's outline, with a quarter circle for each corner."""
    back, ahead = (np.roll(corners, step, axis=0) - corners for step in (1, -1))
    radius = np.clip(radius, 0, np.hypot(*back.T).min() / 2)
    back, ahead = (x * radius / np.hypot(*x.T).clip(1e-9)[:, None] for x in (back, ahead))
    angles = np.linspace(0, np.pi / 2, 5)[:, None, None]
    arcs = corners + back * (1 - np.sin(angles)) + ahead * (1 - np.cos(angles))
    return np.asarray(arcs.swapaxes(0, 1).reshape(-1, 2))


def _without_overlaps(shapes: list[Any], unit: Array) -> list[Shape]:
    kept, boxes = [], np.empty((0, 2, 2))
    for text in shapes:
        corners = _corners(text) + [text.x, text.y] / unit
        low, high = corners.min(axis=0), corners.max(axis=0)
        if not ((boxes[:, 0] < high) & (boxes[:, 1] > low)).all(axis=1).any():
            kept.append(text)
            boxes = np.concatenate([boxes, [[low, high]]])
    return kept


def texts(
    table: Table,
    area: Area,
    *,
    parse: bool = False,
    check_overlap: bool = False,
    size_unit: SizeUnit = "mm",
) -> Marks:
    found = _texts(table, area, parse, size_unit)
    yield from [Sized(found, _without_overlaps)] if check_overlap else found


def labels(
    table: Table,
    area: Area,
    *,
    parse: bool = False,
    size_unit: SizeUnit = "mm",
    label_padding: Length = 3.6,
    label_r: Length = 2.16,
) -> Marks:
    fills, stroke = paint(area.ctx, table, "fill"), pen(area.ctx, table, False)

    def boxed(shapes: list[Any], unit: Array) -> list[Shape]:
        found: list[Shape] = []
        for row, text in enumerate(shapes):
            descent, up = _DESCENT * text.size, text.drop / (_height(text) or 1)
            shift = (1 - 2 * text.across) * label_padding + 1j * (
                (1 - 2 * up) * label_padding + (1 - up) * descent
            )
            shift *= np.exp(1j * np.radians(text.angle))
            x, y = [text.x, text.y] + np.array([shift.real, shift.imag]) * unit
            corners = [x, y] + _rounded(_corners(text, label_padding, descent), label_r) * unit
            fill, border = fills[[row % len(fills)]], row_pen(stroke, row)
            found += [Polygons([corners], fill, border), text._replace(x=x, y=y)]
        return found

    yield Sized(_texts(table, area, parse, size_unit, with_alpha=False), boxed)
