"""A plot as it was described, before any data is looked at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Annotated, Any, Literal, NamedTuple

from rformula.plots.ggplot.breaks import IDENTITY, Transform
from rformula.plots.ggplot.themes import Theme
from rformula.tidy.quosures import Quosure
from rformula.values import Function, List, RValue

Mappings = Mapping[str, Quosure]
Parameters = Mapping[str, Any]
Length = Annotated[float, "points"]
Share = Annotated[float, "npc"]
"""Arguments that R code gives as units: absolute, or as a fraction of the panel."""

_ENDINGS = ("", "min", "max", "end", "intercept", "min_final", "max_final")
X_AESTHETICS = (*(f"x{end}" for end in _ENDINGS), "xlower", "xmiddle", "xupper")
Y_AESTHETICS = (*(f"y{end}" for end in _ENDINGS), "lower", "middle", "upper")
SCALED_AESTHETICS = ("colour", "fill", "size", "linewidth", "alpha", "shape", "linetype")
_OLD_NAMES = {
    "col": "colour", "fg": "colour", "bg": "fill", "pch": "shape", "cex": "size",
    "lty": "linetype", "lwd": "linewidth", "srt": "angle", "adj": "hjust", "min": "ymin",
    "max": "ymax",
}  # fmt: skip


def standard_name(name: str) -> str:
    return _OLD_NAMES.get(name, name.replace("color", "colour"))


def scale_name(aesthetic: str) -> str | None:
    """The scale that serves an aesthetic: "x" for ``xmin``, and none for ``label``."""
    if aesthetic in SCALED_AESTHETICS:
        return aesthetic
    return "x" if aesthetic in X_AESTHETICS else "y" if aesthetic in Y_AESTHETICS else None


class Position(NamedTuple):
    name: str
    parameters: Parameters = MappingProxyType({})


class Arrow(NamedTuple):
    angle: float
    length: float
    """In points."""
    ends: str
    is_closed: bool


@dataclass(frozen=True)
class Layer:
    name: str
    """The function that made it."""
    geom: str
    stat: str
    position: Position
    data: List | Function | None = None
    mappings: Mappings = field(default_factory=dict)
    fixed: Mapping[str, RValue] = field(default_factory=dict)
    """Aesthetics that are set, not mapped."""
    geom_parameters: Parameters = field(default_factory=dict)
    stat_parameters: Parameters = field(default_factory=dict)
    inherits: bool = True
    show_legend: Mapping[str | None, bool] = field(default_factory=dict)
    """By aesthetic, with None for all of them."""
    na_rm: bool = False
    orientation: str | None = None


@dataclass(frozen=True)
class Guide:
    kind: Literal["legend", "colourbar", "axis", "none"]
    title: RValue | None = None
    reverse: bool = False
    nrow: int | None = None
    ncol: int | None = None
    byrow: bool = False
    order: int = 0
    direction: str | None = None
    position: str | None = None
    angle: float | None = None
    override: Mapping[str, RValue] = field(default_factory=dict)
    theme: Theme = field(default_factory=Theme)


@dataclass(frozen=True)
class Scale:
    """None stands for R's ``waiver()``, the default; NULL usually means "leave it out"."""

    aesthetic: str
    kind: Literal["continuous", "discrete", "identity"]
    palette: Callable[..., Any] | None = None
    """Takes the levels of a discrete scale, or a continuous one's values and limits."""
    name: RValue | None = None
    breaks: RValue | None = None
    minor_breaks: RValue | None = None
    n_breaks: int = 5
    labels: RValue | None = None
    limits: RValue | None = None
    expand: tuple[float, ...] | None = None
    transform: Transform = IDENTITY
    oob: Function | None = None
    na_value: Any = None
    drop: bool = True
    na_translate: bool = True
    guide: Guide | None = None
    position: str | None = None
    time_class: str | None = None
    date_breaks: str | None = None
    date_labels: str | None = None
    named_values: tuple[str, ...] = ()
    """The levels that a manual scale has values for, if it names them."""


@dataclass(frozen=True)
class SecondAxis:
    transform: Function
    name: RValue | None = None
    breaks: RValue | None = None
    labels: RValue | None = None
    derived: tuple[str, ...] = ()
    """Which of the three before are those of the first axis."""


@dataclass(frozen=True)
class TwoSidedScale(Scale):
    second: SecondAxis | None = None


@dataclass(frozen=True)
class Facet:
    """A wrapped facet has only ``columns``."""

    kind: Literal["null", "wrap", "grid"] = "null"
    rows: Mappings = field(default_factory=dict)
    columns: Mappings = field(default_factory=dict)
    free: str = ""
    """The axes that each panel has its own scale for."""
    free_space: str = ""
    nrow: int | None = None
    ncol: int | None = None
    by_column: bool = False
    drop: bool = True
    labeller: Function | None = None


@dataclass(frozen=True)
class ArrangedFacet(Facet):
    """With the rarer choices of where panels and strips go."""

    is_table: bool = True
    """Whether the first panel is at the top, as in a table, or at the bottom, as in a plot."""
    margins: tuple[str, ...] = ()
    """The variables that get a further panel for all their levels together."""
    strip_sides: Mapping[str, str] = field(default_factory=dict)
    """Where the strips go that are usually at the "top" or on the "right"."""


@dataclass(frozen=True)
class Coord:
    limits: Mapping[str, RValue] = field(default_factory=dict)
    expand: bool = True
    clip: bool = True
    flip: bool = False
    ratio: float | None = None
    theta: str | None = None
    """The axis that a polar system bends into a circle."""
    start: float = 0.0
    direction: float = 1.0


@dataclass(frozen=True)
class Plot:
    data: List | None = None
    mappings: Mappings = field(default_factory=dict)
    layers: tuple[Layer, ...] = ()
    scales: Mapping[str, Scale] = field(default_factory=dict)
    labels: Mapping[str, RValue] = field(default_factory=dict)
    guides: Mapping[str, Guide] = field(default_factory=dict)
    facet: Facet = Facet()
    coord: Coord = Coord()
    theme: Theme = field(default_factory=Theme)
