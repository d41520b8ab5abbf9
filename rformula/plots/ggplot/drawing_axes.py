"""What plotnine's axes lack: labels at the top and on the right, and texts that keep apart."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from rformula.plots.ggplot.axes import FAR_SIDES, Axis
from rformula.plots.ggplot.drawing_theme import plain_text, text_style
from rformula.plots.ggplot.pens import POINTS_PER_LINEWIDTH
from rformula.plots.ggplot.themes import Theme
from rformula.plots.page import POINTS_PER_INCH

_LEAST_SIZE = 3.0
_FULLEST = 0.96
_LINE_HEIGHT = 1.05
_LABEL_GAP = 0.2
"""Between neighbours, as a share of the font's size."""


def _points(axes: Axes, pixels: float) -> float:
    return pixels * POINTS_PER_INCH / axes.figure.dpi


def draw_far_axis(axes: Axes, name: str, axis: Axis, theme: Theme, gap: float) -> list[Text]:
    """Ticks and labels ``gap`` points beyond the top or the right edge. Gives the labels."""
    is_top, side, figure = name == "x", f"{name}.{FAR_SIDES[name]}", axes.get_figure(root=True)
    along = axes.get_xaxis_transform() if is_top else axes.get_yaxis_transform()
    length = theme.settings["axis.ticks.length"][0]

    def beyond(points: float) -> Any:
        return offset_copy(along, figure, points * (not is_top), points * is_top, "points")

    places = np.c_[axis.breaks, np.ones(len(axis.breaks))][:, :: 1 if is_top else -1]
    if tick := theme.element(f"axis.ticks.{side}"):
        axes.add_artist(
            Line2D(
                *places.T, transform=beyond(gap), linestyle="", clip_on=False,
                marker=2 if is_top else 1, markersize=length, color=f"#{tick['colour']:08X}",
                markeredgewidth=tick["linewidth"] * POINTS_PER_LINEWIDTH,
            )
        )  # fmt: skip
    if line := theme.element(f"axis.line.{side}"):
        ends = np.array([[0, 1], [1, 1]])[:: 1 if is_top else -1]
        stroke = {"lw": line["linewidth"] * POINTS_PER_LINEWIDTH, "color": f"#{line['colour']:08X}"}
        axes.add_artist(Line2D(*ends, transform=axes.transAxes, clip_on=False, **stroke))
    if not (look := theme.element(f"axis.text.{side}")):
        return []
    slant = math.sin(math.radians(2 * look["angle"]))
    across = "center" if abs(slant) < 0.5 else "left" if slant > 0 else "right"
    anchor: dict[str, Any] = (
        {"ha": across, "va": "bottom"} if is_top else {"ha": "left", "va": "center"}
    )
    style = text_style(look) | anchor | {"transform": beyond(gap + length + max(look["margin"]))}
    return [
        axes.text(x, y, plain_text(label), **style)
        for (x, y), label in zip(places, axis.labels, strict=True)
    ]


def overhang(axes: Axes, labels: Sequence[Text]) -> Any:
    """How far labels reach past the right and the top of their panel, in pixels."""
    corners = [label.get_window_extent().max for label in labels]
    return np.max([axes.bbox.max, *corners], axis=0) - axes.bbox.max


def _is_number(label: Text) -> bool:
    return not any(map(str.isalpha, label.get_text().replace("e+", "").replace("e-0", "")))


def _is_crowded(labels: Sequence[Text], along: int) -> bool:
    spans = sorted(tuple(x.get_window_extent().get_points()[:, along]) for x in labels)
    gap = _LABEL_GAP * labels[0].get_fontsize() * labels[0].figure.dpi / POINTS_PER_INCH  # type: ignore[operator]
    return any(one[1] + gap * (not along) > other[0] for one, other in itertools.pairwise(spans))


def keep_apart(axes: Axes, labels: Sequence[Text], name: str, *, may_drop: bool) -> bool:
    """R lets labels overlap. Here numbers are thinned, and names are turned and then shrunk.

    Says whether the labels now need other room.
    """
    labels, along = [x for x in labels if x.get_visible() and x.get_text()], "xy".index(name)
    is_dodged = any(label.get_text().startswith("\n") for label in labels)
    if len(labels) < 2 or is_dodged or not _is_crowded(labels, along):
        return False
    places = [x.get_transform().transform(x.get_position())[along] for x in labels]
    spacing = _points(axes, np.diff(np.sort(places)).min())
    angle, height = labels[0].get_rotation(), _LINE_HEIGHT * float(labels[0].get_fontsize())
    height *= 1 + max(label.get_text().count("\n") for label in labels)
    across = abs(math.cos(math.radians(angle)) if along else math.sin(math.radians(angle)))
    if spacing * across >= height:  # slanted labels pass each other though their boxes overlap
        return False
    if may_drop or all(map(_is_number, labels)):
        step = next(n for n in itertools.count(2) if not _is_crowded(labels[::n], along))
        for place, label in enumerate(labels):
            label.set_visible(place % step == 0)
        return False
    if not along and across < 0.9:
        is_slanted, is_top = spacing * math.sqrt(0.5) >= height, labels[0].get_position()[1] > 0.5
        turn = {"rotation": 45, "ha": "left" if is_top else "right"}
        for label in labels:
            label.set(**(turn if is_slanted else {"rotation": 90, "ha": "center"}))
        across = 1
    for label in labels:
        size = float(label.get_fontsize())
        label.set_fontsize(np.clip(size * spacing * across / height, min(_LEAST_SIZE, size), size))
    return True


def part_neighbours(rows: Sequence[Sequence[Text]]) -> None:
    """Drop a panel's first number where it runs into the last of the panel on its left."""
    shown = [[label for label in row if label.get_visible()] for row in rows]
    for left, right in itertools.pairwise(shown):
        is_number = len(right) > 1 and _is_number(right[0])
        if left and is_number and _is_crowded([left[-1], right[0]], 0):
            right[0].set_visible(False)


def shrink_to_fit(texts: Sequence[Text | None], rooms: Sequence[float], along: int) -> None:
    """All by one factor. The rooms are in pixels."""
    shown = [(x, room) for x, room in zip(texts, rooms, strict=True) if x and x.get_visible()]
    for _attempt in range(3):  # hinting keeps a text's length from following its size exactly
        lengths = [Text.get_window_extent(x).size[along] / max(room, 1) for x, room in shown]
        if (longest := max(lengths, default=0)) <= 1:
            break
        for text, _ in shown:
            text.set_fontsize(max(float(text.get_fontsize()) * _FULLEST / longest, _LEAST_SIZE))
