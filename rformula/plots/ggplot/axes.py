"""A panel's axes: their ranges, breaks, labels and titles."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rformula.plots.ggplot.breaks import IDENTITY
from rformula.plots.ggplot.build import Built
from rformula.plots.ggplot.scales import Range, Trained
from rformula.plots.ggplot.spec import Guide, SecondAxis
from rformula.plots.ggplot.themes import Element, Theme
from rformula.plots.ggplot.titles import first_label
from rformula.plots.page import Label
from rformula.values import Array, RError, UnsupportedError, as_double

FAR_SIDES = {"x": "top", "y": "right"}
_SECOND_AXIS_POINTS = 1000


class Axis(NamedTuple):
    range: Range
    breaks: Array
    labels: list[Label]
    minor: Array = np.empty(0)


class FarAxis(NamedTuple):
    """Ticks and labels at the top or on the right of a panel."""

    name: str
    axis: Axis


def axis_guide(built: Built, name: str) -> Guide:
    return built.plot.guides.get(name) or built.axis(name, 0).scale.guide or Guide("axis")


def guide_theme(guide: Guide, side: str) -> Theme:
    if guide.kind == "none":
        return Theme({f"axis.{part}.{side}": Element("blank") for part in ("text", "ticks")})
    settings = {f"{name}.{side}": value for name, value in guide.theme.settings.items()}
    if guide.angle is not None:
        turn = {"angle": guide.angle, "hjust": (np.sign(guide.angle) + 1) / 2}
        settings[f"axis.text.{side}"] = Element("text", turn, True)
    return Theme(settings)


def axis_title(built: Built, name: str) -> Label:
    given = axis_guide(built, name).title, built.axis(name, 0).scale.name
    return first_label(built.ctx, *given, built.labels.get(name))


def second_axis(built: Built, name: str, panel: int, second: SecondAxis) -> Axis:
    """Breaks in the units of a monotonic function of the first axis, at their places on that."""
    first, within = built.axis(name, panel), axis_of(built, name, panel).range
    places = np.linspace(*within, _SECOND_AXIS_POINTS)
    values = as_double(built.ctx.call(second.transform, first.r_values(places))).data
    if len(values) != len(places) or not abs(np.sign(np.diff(values)).sum()) == len(places) - 1:
        raise RError("Transformation for secondary axes must be strictly monotonic.")
    breaks, labels = (
        getattr(first.scale if part in second.derived else second, part)
        for part in ("breaks", "labels")
    )
    own = replace(first.scale, breaks=breaks, labels=labels)
    if not second.derived or own.transform.base is None or values.min() <= 0:
        own = replace(own, transform=IDENTITY)
    values = own.transform.forward(values)
    ticks, order = Trained(built.ctx, own).ticks((values.min(), values.max())), np.argsort(values)
    return Axis(within, np.interp(ticks.values, values[order], places[order]), ticks.labels)


def axis_of(built: Built, name: str, panel: int) -> Axis:
    trained, coord = built.axis(name, panel), built.plot.coord
    limits = coord.limits.get(name)
    within = trained.expanded(limits, coord.expand)
    if coord.theta and trained.scale.expand is None:
        is_spaced = trained.is_discrete and name == coord.theta
        low, high = trained.limits()
        if low < high:
            within = (
                (min(low, 0.5), max(high, len(trained.levels()) + 0.5))
                if is_spaced
                else (low, high)
            )
    if not (trained.seen or trained.extent or trained.scale.limits or limits):
        return Axis(within, np.empty(0), [])
    values, labels, minor = trained.ticks(within)
    breaks = trained.map(values) if trained.is_discrete else values
    inside = np.flatnonzero((breaks >= min(within)) & (breaks <= max(within)))
    labels = [labels[place] for place in inside]
    if (rows := axis_guide(built, name).theme.settings.get("n.dodge", 1)) > 1:
        labels = [_dodged(x, n % rows, (name == "x") != coord.flip) for n, x in enumerate(labels)]
    return Axis(within, breaks[inside], labels, minor)


def _dodged(label: Label, row: int, is_across: bool) -> Label:
    if not is_across or not isinstance(label, str):
        raise UnsupportedError("rformula supports `n.dodge` only for text on a horizontal axis")
    return "\n" * row + label
