"""A tree as labelled boxes, with the text as large as the figure allows.

The tree is laid out at full size with each pair of subtrees pushed together until their labels
nearly touch. The text is then scaled so that the whole fits, and the gaps stretched to fill.
"""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.primitives import filled, lines
from rformula.plots.scatter import nth, plot_frame
from rformula.plots.style import Style, is_given, with_defaults
from rformula.plots.trees.branches import depths_of, packed_places
from rformula.values import NA_REAL, Array

_PAD, _GAP, _LEAST_BRANCH = 0.3, 0.4, 0.8  # in units of the font size
_WORTH_STAGGERING = 1.2
_POINT = 1 / 72


class Caption(NamedTuple):
    """A label that belongs to a node. ``level`` is -1 below its box, 0 in it and 1 above it."""

    node: int
    text: str
    level: int
    kind: str
    """Such as "node", "split" or "number", each with a look of its own."""


class Layout(NamedTuple):
    """In units of the font size, with the lowest row at 0."""

    x: Array
    y: Array
    width: float
    height: float


def _row_choices(nodes: Array, fallen: bool) -> tuple[Array, Array]:
    """A row for each depth; and two, with every other node lowered, for a tree that is wide."""
    depths, is_leaf = depths_of(nodes), nodes["right"] == 0
    rows = np.where(fallen & is_leaf, depths.max(), depths)
    is_lowered = is_leaf & (np.cumsum(is_leaf) % 2 == 0) if fallen else nodes["number"] % 2 == 1
    return rows, np.unique(2 * rows + is_lowered, return_inverse=True)[1]


def _arranged(nodes: Array, halves: Array, reach: Array, rows: Array) -> Layout:
    x = packed_places(nodes, halves, rows, _GAP)
    below, above = ([side[rows == row].max() for row in range(rows.max() + 1)] for side in reach)
    y = -np.cumsum([above[0], *(np.add(below[:-1], above[1:]) + _LEAST_BRANCH)])
    return Layout(x, y[rows] - y[-1], (x + halves).max() - (x - halves).min(), below[-1] - y[-1])


def _rounded(x: float, y: float, half_width: float, half_height: float, radius: float) -> Array:
    radius, turns = min(radius, half_width, half_height), np.linspace(0, np.pi / 2, 6)
    corners = [
        complex(x + right * (half_width - radius), y + up * (half_height - radius))
        + radius * np.exp(1j * (turns + quarter * np.pi / 2))
        for quarter, (right, up) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    ]
    outline = np.concatenate(corners)
    return np.column_stack([outline.real, outline.imag])


def draw_tree(
    canvas: Canvas,
    nodes: Array,
    captions: Sequence[Caption],
    looks: dict[str, dict[str, Any]],
    answers: tuple[str, str],
    asked: list[int],
    *,
    fallen_leaves: bool = False,
    branch: float | None = None,
    branch_col: Any = 1,
    branch_lty: Any = 1,
    branch_lwd: Any = None,
    cex: float | None = None,
    tweak: float = 1,
    xflip: bool = False,
    **pars: Any,
) -> tuple[Array, Array, float]:
    """Gives the places of the nodes, from 0 to 1, and the ``cex`` that was used.

    looks: for each kind of caption its col, font, cex, box_col, border_col and so on.
    answers: the words for left and right, written beside the splits of the ``asked`` nodes.
    """
    count = len(nodes)
    styles = {kind: Style(canvas, look) for kind, look in looks.items()}
    scales = np.array([styles[c.kind].number("cex", 1) for c in captions])
    widths = scales * [canvas.text_width(c.text, 72, styles[c.kind].fonts()[0]) for c in captions]
    heights = scales * [canvas.text_height(c.text, 72) for c in captions]
    widths, heights = widths + 2 * _PAD, heights + 2 * _PAD
    halves, reach, rises = np.zeros(count), np.zeros((2, count)), np.zeros(len(captions))
    for k in sorted(range(len(captions)), key=lambda k: abs(captions[k].level)):
        node, _, level, _ = captions[k]
        halves[node] = max(halves[node], widths[k] / 2)
        rises[k] = level * (reach[int(level > 0), node] + heights[k] / 2)
        reach[:, node] = np.maximum(reach[:, node], heights[k] / 2 + np.array([-1, 1]) * rises[k])
    answer_width = max(canvas.text_width(word, 72, 3) for word in answers)
    beside = halves + _PAD + answer_width / 2
    halves[asked] += answer_width + 2 * _PAD
    layouts = [_arranged(nodes, halves, reach, rows) for rows in _row_choices(nodes, fallen_leaves)]

    with canvas.restoring():
        canvas.set_margins(
            0.5 + 2 * is_given(pars.get("sub")), 0.5, 0.5 + 2.5 * is_given(pars.get("main")), 0.5
        )
        frame = with_defaults(pars, mgp=(0, 0, 0)) | {"axes": False, "xaxs": "i", "yaxs": "i"}
        with plot_frame(canvas, (0, 1), (0, 1), frame):
            region, usual = canvas.regions.plot, canvas.par["ps"] * canvas.par["cex"] * _POINT
            fits = [min(usual, region.width / x.width, region.height / x.height) for x in layouts]
            choice = int(fits[1] > _WORTH_STAGGERING * fits[0])
            fitting, (x, y, *_) = fits[choice], layouts[choice]
            unit = (fitting if cex is None else cex * canvas.par["ps"] * _POINT) * tweak
            x = _stretched(-x if xflip else x, halves * unit, region.width)
            top, bottom = region.height - reach[1, 0] * unit, reach[0, y == 0].max() * unit
            x = region.left + x
            y = region.bottom + (bottom + y / y[0] * (top - bottom) if y[0] else y + top / 2)
            forks = y.copy()  # branches leave a node at the height of its split's label
            for caption, rise in zip(captions, rises, strict=True):
                forks[caption.node] += rise * unit * (caption.level < 0 and caption.kind == "split")
            slope = (1 if fallen_leaves else 0.2) if branch is None else branch
            parents = nodes["parent"][1:]
            across = np.c_[x[parents], x[parents] + slope * (x[1:] - x[parents]), x[1:]]
            up = np.c_[forks[parents], forks[parents], y[1:] + reach[1, 1:] * unit * (slope < 1)]
            look = {"col": branch_col, "lty": branch_lty, "lwd": branch_lwd}
            for node, path in enumerate(zip(across, up, strict=True), 1):
                lines(canvas, *canvas.to_user(*path), **{k: nth(x, node) for k, x in look.items()})
            for k, caption in enumerate(captions):
                place = x[caption.node], y[caption.node] + rises[k] * unit
                size = np.array([widths[k], heights[k], scales[k]]) * unit
                _caption(canvas, caption, place, size, looks[caption.kind])
            sides = dict(zip((-1, 1), answers, strict=True))
            for node, (side, word) in itertools.product(asked, sides.items()):
                place = x[node] + side * beside[node] * unit, forks[node]
                size = np.array([answer_width + _PAD, 1.1, 0.8]) * unit
                _caption(canvas, Caption(0, word, 0, "number"), place, size, looks["number"])
            return (*canvas.to_user(x, y), unit / _POINT / canvas.par["ps"])


def _stretched(x: Array, halves: Array, room: float) -> Array:
    """Spread out until the outermost labels reach the edges."""
    apart = x[:, None] - x
    with np.errstate(divide="ignore", invalid="ignore"):
        limits = np.where(apart > 0, (room - halves[:, None] - halves) / apart, np.inf)
    x = x * max(limits.min(), 0) if np.ptp(x) else x
    return np.asarray(x + (room - (x + halves).max() - (x - halves).min()) / 2)


def _caption(
    canvas: Canvas, caption: Caption, place: Any, size: Array, look: dict[str, Any]
) -> None:
    width, height, unit = size
    own = {name: nth(value, caption.node) for name, value in look.items()}
    style = Style(canvas, own)

    def shown(name: str) -> Any:
        """0 is the background, and hides nothing."""
        return own.get(name) if style.colours(name, 0)[0] & 255 else None

    outline = _rounded(
        place[0], place[1], width / 2, height / 2, style.number("round", 1) * unit / 2
    )
    layers = [(0, shown("box_col") or "white", shown("border_col") or NA_REAL)]
    if shadow := shown("shadow_col"):
        layers.insert(0, (unit / 5, shadow, NA_REAL))
    for shift, colour, edge in layers:
        corners = np.column_stack(canvas.to_user(outline[:, 0] + shift, outline[:, 1] - shift))
        pen = {"lwd": own.get("lwd"), "lty": own.get("lty"), "xpd": NA_REAL}
        filled(canvas, [corners], col=colour, border=edge, **pen)
    canvas.write(place, caption.text, unit / _POINT, **style.label_look())
