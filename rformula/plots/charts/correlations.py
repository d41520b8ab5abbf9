"""A matrix of correlations as a grid of glyphs. Row i, column j lies at x = j, y = rows + 1 - i."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.primitives import filled, rect, text
from rformula.plots.style import is_given
from rformula.values import NA_REAL, Array
from rformula.values.text.number_text import number_text

Method = Literal["circle", "square", "ellipse", "number", "shade", "color", "pie"]
Part = Literal["full", "lower", "upper"]
_TURN = np.linspace(0, 2 * np.pi, 60)
_FILL = 0.45


@dataclass
class Grid:
    canvas: Canvas
    values: Array
    part: Part
    has_diagonal: bool
    colours: Array
    """As text, from the lowest value to the highest."""
    limits: tuple[float, float]

    @property
    def cells(self) -> tuple[Array, Array]:
        """The rows and columns of those that are shown, column by column."""
        columns, rows = np.indices(self.values.shape[::-1]).reshape(2, -1)
        shown = {"full": rows >= 0, "lower": rows >= columns, "upper": rows <= columns}[self.part]
        shown &= self.has_diagonal | (rows != columns)
        return rows[shown], columns[shown]

    @property
    def places(self) -> tuple[Array, Array]:
        rows, columns = self.cells
        return columns + 1.0, len(self.values) - rows + 0.0

    def colour_of(self, values: Array) -> Array:
        shares = np.nan_to_num((values - self.limits[0]) / (np.ptp(self.limits) or 1))
        count = len(self.colours)
        return np.asarray(self.colours[np.clip((shares * count).astype(int), 0, count - 1)])

    def fitted_scale(self, labels: Sequence[str], scale: float, font: int = 1) -> float:
        """A ``cex`` at which the labels stay inside a cell."""
        size = scale * self.canvas.par["ps"] * self.canvas.par["cex"]
        widest = max((self.canvas.text_width(x, 100, font) for x in set(labels)), default=0) / 100
        return float(scale * min(1, 0.94 / self.canvas.units_per_inch[0] / (widest * size or 1)))


def start_grid(
    grid: Grid,
    names: Sequence[Sequence[str]],
    label_place: str,
    size: float,
    angle: float,
    key: str,
    ratio: float,
) -> None:
    """Square cells, as large as the labels and the colour key leave room for."""
    canvas, (rows, columns) = grid.canvas, grid.values.shape
    canvas.new_plot()
    region = canvas.regions.plot
    size = min(size, 72 * min(region.width, region.height) / max(rows, columns) * 0.8)
    left, top = (max(canvas.text_width(x, size) for x in side) + 0.15 for side in names)
    left = min(left, region.width / 2) if label_place in ("lt", "ld", "td", "l") else 0.05
    top = min(top * abs(np.sin(np.radians(angle))) + 0.15, region.height / 2)
    top = top if label_place in ("lt", "ld", "td") else 0.05
    right, bottom = 0.05 + 0.35 * (key == "r"), 0.05 + 0.25 * (key == "b")
    wide, high = columns * (1 + ratio / 2 * (key == "r")), rows * (1 + ratio / 2 * (key == "b"))
    cell = min((region.width - left - right) / wide, (region.height - top - bottom) / high)
    cell = max(cell, 1e-3)
    xlim = 0.5 - left / cell, 0.5 + wide + right / cell
    ylim = rows + 0.5 - high - bottom / cell, rows + 0.5 + top / cell
    canvas.window(xlim, ylim, asp=1, xaxs="i", yaxs="i")


def draw_glyphs(grid: Grid, method: Method, background: Any, outline: Any, lines: Any) -> None:
    canvas, (x, y), values = grid.canvas, grid.places, grid.values[grid.cells]
    if not len(values):
        return
    square, colours = (x - 0.5, y - 0.5, x + 0.5, y + 0.5), grid.colour_of(values)
    sizes = np.clip(values / np.abs(grid.limits).max(), -1, 1)[:, None]
    border = colours if not is_given(outline) else outline
    rect(canvas, *square, col=background, border=background)
    if method in ("circle", "ellipse", "pie"):
        ring = np.exp(1j * _TURN) * _FILL
        if method == "ellipse":
            phase = np.arccos(sizes) / 2
            shapes = _FILL * (np.cos(_TURN + phase) + 1j * np.cos(_TURN - phase))
        elif method == "pie":
            _fill(grid, ring + 0 * sizes, col=NA_REAL)
            shapes, border = np.c_[1j * _FILL * np.exp(-1j * _TURN * sizes), 0 * sizes], "black"
        else:
            shapes = ring * np.sqrt(np.abs(sizes))
        _fill(grid, shapes, col=colours, border=border)
    elif method != "number":
        half = np.sqrt(np.abs(sizes)) * _FILL if method == "square" else 0.5 + 0 * sizes
        _fill(grid, half * np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j]), col=colours, border=border)
    if is_given(lines):
        rect(canvas, *square, border=lines)


def _fill(grid: Grid, shapes: Array, **pars: Any) -> None:
    placed = shapes + np.dot((1, 1j), grid.places)[:, None]
    filled(grid.canvas, np.stack([placed.real, placed.imag], axis=-1), **pars)


def draw_numbers(grid: Grid, values: Array, digits: int, scale: float, **pars: Any) -> None:
    """A number in each cell that has one."""
    if (known := ~np.isnan(values)).any():
        labels = [f"{round(value, digits) + 0:.{digits}f}" for value in values.tolist()]
        scale = grid.fitted_scale(labels, scale, pars.get("font", 1))
        x, y = grid.places
        text(grid.canvas, np.where(known, x, np.nan), y, labels, cex=scale, **pars)


def draw_names(
    grid: Grid,
    names: Sequence[Sequence[str]],
    place: str,
    scale: float,
    angle: float,
    offset: float,
    **pars: Any,
) -> None:
    canvas, (x, y), count = grid.canvas, grid.places, len(grid.values)
    if place == "d":
        at = np.arange(1.0, count + 1)
        text(canvas, at, at[::-1], names[0], **pars | {"cex": grid.fitted_scale(names[0], scale)})
    elif place != "n" and len(x):
        gap = offset * canvas.character[0] * canvas.units_per_inch[0]
        scale = min(scale, 72 / canvas.units_per_inch[0] / canvas.par["ps"] / canvas.par["cex"])
        look: Any = pars | {"cex": scale, "xpd": True}
        rows, columns = (np.arange(len(side)) for side in names)
        starts, tops = np.ones(len(rows)), np.full(len(columns), float(count))
        if place in ("ld", "td"):
            starts = np.array([x[y == count - row].min(initial=np.inf) for row in rows])
            tops = np.array([y[x == column + 1].max(initial=-np.inf) for column in columns])
        text(canvas, starts - 0.5 - gap, count - rows, names[0], **look | {"adj": (1, 0.5)})
        if place != "l":
            adjust = (0, 0.5) if angle else (0.5, 0)
            text(
                canvas,
                columns + 1,
                tops + 0.5 + gap,
                names[1],
                **look | {"srt": angle, "adj": adjust},
            )


def draw_key(
    grid: Grid, place: str, shown: tuple[float, float], count: int, scale: float, ratio: float
) -> None:
    """The colours from the lowest value shown to the highest, on the right or below."""
    canvas, (rows, columns), is_right = grid.canvas, grid.values.shape, place == "r"
    length, edges = rows if is_right else columns, np.linspace(0, 1, 201)
    thickness = (columns if is_right else rows) * ratio / 2
    near, far = 0.25 * thickness + 0.5, 0.9 * thickness + 0.5
    near, far = (columns + near, columns + far) if is_right else (1 - near, 1 - far)
    turned = slice(None, None, 1 if is_right else -1)
    colours = grid.colour_of(shown[0] + (edges[1:] + edges[:-1]) / 2 * np.ptp(shown))
    along = 0.5 + length * edges
    rect(
        canvas,
        *(near, along[:-1])[turned],
        *(far, along[1:])[turned],
        col=colours,
        border=colours,
        xpd=True,
    )
    (left, bottom), (right, top) = [near, 0.5][turned], [far, length + 0.5][turned]
    rect(canvas, left, bottom, right, top, xpd=True)
    labels = [number_text(round(x, 2) + 0) for x in np.linspace(*shown, count).tolist()]
    size = scale * canvas.par["ps"] * canvas.par["cex"]
    needed = (
        canvas.text_height("", size)
        if is_right
        else max(canvas.text_width(x, size) for x in labels)
    )
    room = length / max(count - 1, 1) / canvas.units_per_inch[0]
    steps = (step for step in range(1, count) if (count - 1) % step == 0)
    step = next((step for step in steps if step * room > 1.1 * needed), max(count, 1))
    x, y = (far, np.linspace(0.5, length + 0.5, count)[::step])[turned]
    text(canvas, x, y, labels[::step], pos=4 if is_right else 1, offset=0.25, cex=scale, xpd=True)
