"""A surface in perspective. Points in space are rows, which a 4 by 4 matrix takes to the page."""

import itertools
from typing import Any, Literal

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.colours import channels, hex_codes
from rformula.plots.labels import labels_of
from rformula.plots.page import POINTS_PER_INCH
from rformula.plots.placement import Clearing, label_size
from rformula.plots.primitives import arrows, filled, segments
from rformula.plots.scales import finite_range
from rformula.plots.scatter import plot_frame
from rformula.plots.style import Style, is_given, numbers, recycled, without
from rformula.values import Array, RError
from rformula.values.numerics.intervals import pretty_breaks
from rformula.values.text.number_text import format_numbers

_CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
_EDGES = np.array(
    [(a, b) for a, b in itertools.combinations(range(8), 2) if (a ^ b).bit_count() == 1]
)
"""Pairs of corners. Those along x are 4 apart, along y 2, and along z 1."""


def projected(places: Array, view: Array) -> Array:
    """Across, up, and the distance from the eye."""
    seen = np.insert(places, 3, 1, axis=-1) @ view
    return np.concatenate([seen[..., :2] / seen[..., 3:], seen[..., 3:]], axis=-1)


def _turn(first: int, second: int, degrees: float) -> Array:
    """A rotation that takes one axis towards another."""
    turn, angle = np.eye(4), np.radians(degrees)
    turn[[first, second], [first, second]] = np.cos(angle)
    turn[first, second], turn[second, first] = np.sin(angle), -np.sin(angle)
    return turn


def _move(offset: Any) -> Array:
    move = np.eye(4)
    move[3, :3] = offset
    return move


def perspective_plot(
    canvas: Canvas,
    x: Array,
    y: Array,
    z: Array,
    *,
    zlim: Any = None,
    zlab: Any = None,
    theta: float = 0,
    phi: float = 15,
    r: float = 3**0.5,
    d: float = 1,
    scale: bool = True,
    expand: float = 1,
    border: Any = None,
    ltheta: float = -135,
    lphi: float = 0,
    shade: float = np.nan,
    box: bool = True,
    nticks: int = 5,
    ticktype: Literal["simple", "detailed"] = "simple",
    **pars: Any,
) -> Array:
    """Gives the matrix of the view."""
    given = pars.get("xlim"), pars.get("ylim"), zlim
    limits = np.array([_limits(*side) for side in zip("xyz", given, (x, y, z), strict=True)])
    if not (np.isfinite([theta, phi, r, d, expand]).all() and d > 0 and r >= 0 and expand > 0):
        raise RError("invalid viewing parameters")
    halves = np.ptp(limits, axis=1) / 2
    stretch = np.array([1, 1, expand]) / (halves if scale else halves.max())
    view = _move(-limits.mean(axis=1)) @ np.diag([*stretch, 1])
    view = view @ _turn(1, 2, -90) @ _turn(2, 0, -theta) @ _turn(1, 2, phi) @ _move((0, 0, -r - d))
    view[:, 3] -= view[:, 2] / d
    corners = projected(limits[range(3), _CORNERS], view)
    grid = np.stack([*np.meshgrid(x, y, indexing="ij"), z], axis=-1)
    facets = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=2)
    facets = facets.transpose(1, 0, 2, 3).reshape(-1, 4, 3)  # in the order of R's colours
    style = Style(canvas, pars)
    colours = channels(recycled(style.colours("col", "white"), len(facets))).astype(float)
    if np.isfinite(shade):
        colours[:, :3] *= _brightness(facets * stretch, ltheta, lphi)[:, None] ** max(shade, 0)
    frame = without(pars, "xlim", "ylim", "xlab", "ylab") | {"asp": 1, "axes": False}
    with plot_frame(
        canvas, finite_range(corners[:, 0]), finite_range(corners[:, 1]), frame
    ) as marks:
        is_front = (corners[:, 2].argmin() == _EDGES).any(axis=1)
        if box:
            segments(canvas, *corners[_EDGES[~is_front], :2].reshape(-1, 4).T)
        order = np.argsort(-projected(facets * (1, 1, 0), view)[..., 2].mean(axis=1), kind="stable")
        look = marks | {"col": hex_codes(colours[order]), "border": border}
        filled(canvas, projected(facets[order], view)[..., :2], **look)
        if box:
            segments(canvas, *corners[_EDGES[is_front], :2].reshape(-1, 4).T, lty="dotted")
        if box and style.flag("axes", True):
            clearing = Clearing(canvas.regions.figure)
            names = (pars.get("xlab"), pars.get("ylab"), zlab)
            for number, name in enumerate(names):
                low, high = limits[number]
                ticks = (
                    pretty_breaks(low, high, min(nticks, 100)) if ticktype == "detailed" else None
                )
                _edge_axis(canvas, style, clearing, view, limits, number, ticks, name)
    return np.asarray(view)


def _limits(name: str, given: Any, data: Array) -> Array:
    ends = numbers(given if is_given(given) else finite_range(data))
    if len(ends) != 2 or not -np.inf < ends[0] < ends[1] < np.inf:
        raise RError(f"invalid '{name}' limits")
    return ends


def _brightness(facets: Array, azimuth: float, height: float) -> Array:
    """From 0 for a facet that turns its back on the light to 1 for one that faces it."""
    light = (np.array([0, -1, 0, 1]) @ _turn(1, 2, -height) @ _turn(0, 1, azimuth))[:3]
    normals = np.cross(facets[:, 2] - facets[:, 0], facets[:, 3] - facets[:, 1])
    return np.asarray(np.nan_to_num(normals @ light / np.linalg.norm(normals, axis=1) + 1) / 2)


def _edge_axis(
    canvas: Canvas,
    style: Style,
    clearing: Clearing,
    view: Array,
    limits: Array,
    number: int,
    ticks: Array | None,
    name: Any,
) -> None:
    """An arrow or ticks, and a name, by the lowest edge along x or y, or the leftmost along z."""

    def on_page(places: Array) -> Any:
        seen = projected(places, view)
        return np.dot((1, 1j), canvas.to_inches(seen[:, 0], seen[:, 1]))

    def in_user(spots: Array) -> Any:
        return canvas.to_user(spots.real, spots.imag)

    box = limits[range(3), _CORNERS]
    corners, edges = on_page(box), _EDGES[np.diff(_EDGES)[:, 0] == 4 >> number]
    middles = corners[edges].mean(axis=1)
    edge = edges[np.argmin(middles.real if number == 2 else middles.imag)]
    start, end = corners[edge]
    along = (end - start) / (abs(end - start) or 1)
    outwards = along * 1j * np.sign((((start + end) / 2 - corners.mean()) / (along * 1j)).real)
    distance = 0.1
    if ticks is None:
        ends = start + np.array([0.1, 0.9]) * (end - start) + distance * outwards
        arrows(canvas, *in_user(ends[:1]), *in_user(ends[1:]), length=0.1, angle=10, xpd=True)
    else:
        ticks = ticks[(ticks >= limits[number, 0]) & (ticks <= limits[number, 1])]
        spots = on_page(np.where(np.arange(3) == number, ticks[:, None], box[edge[0]]))
        segments(canvas, *in_user(spots), *in_user(spots + 0.07 * outwards), xpd=True)
        size = style.sizes("cex_axis")[0]
        for spot, label in zip(spots, map(str.strip, format_numbers(ticks, 7)), strict=True):
            width, height = label_size(canvas, label, size)
            reach = abs(width * outwards.real) + abs(height * outwards.imag)
            spot, distance = spot + (0.1 + reach / 2) * outwards, max(distance, 0.1 + reach)
            if place := clearing.claim(spot.real, spot.imag, width, height):
                canvas.write(place, label, size, **style.label_look("_axis"))
    size = style.sizes("cex_lab")[0]
    spot = (start + end) / 2 + (distance + size / POINTS_PER_INCH) * outwards
    angle = (np.angle(along, deg=True) + 90) % 180 - 90
    for title in filter(None, labels_of(canvas.ctx, name)[:1]):
        canvas.write((spot.real, spot.imag), title, size, angle=angle, **style.label_look("_lab"))
