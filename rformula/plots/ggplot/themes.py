"""Theme elements, what each inherits from, and the complete themes. Lengths are in points."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rformula.plots.page import BLACK, TRANSPARENT, WHITE


class Relative(float):
    """A multiple of the inherited size."""


class Element(NamedTuple):
    kind: str
    """One of "text", "line", "rect" and "blank"."""
    properties: Mapping[str, Any] = {}
    outlives_blank: bool = False
    """Whether it is drawn although an ancestor is blank, as those that users give are."""


BLANK = Element("blank")
_ROOTS = {
    "text": "text", "title": "text", "axis.text": "text", "legend.text": "text",
    "strip.text": "text", "axis.title": "title", "legend.title": "title", "plot.title": "title",
    "plot.subtitle": "text", "plot.caption": "text", "plot.tag": "text",
    "line": "line", "axis.line": "line", "axis.ticks": "line", "panel.grid": "line",
    "legend.ticks": "line", "rect": "rect", "panel.background": "rect", "panel.border": "rect",
    "plot.background": "rect", "strip.background": "rect", "legend.background": "rect",
    "legend.box.background": "rect", "legend.frame": "rect", "legend.key": "panel.background",
}  # fmt: skip
_AXIS_PARTS = ("axis.text", "axis.title", "axis.line", "axis.ticks")
_BY_AXIS = (*_AXIS_PARTS, "strip.text", "strip.background", "panel.grid.major", "panel.grid.minor")
PARENTS = {
    **_ROOTS,
    **{f"panel.grid.{kind}": "panel.grid" for kind in ("major", "minor")},
    **{f"{name}.{axis}": name for name in _BY_AXIS for axis in "xy"},
    **{
        f"{name}.{side}": f"{name}.{side[0]}"
        for name in (*_AXIS_PARTS, "strip.text")
        for side in ("x.bottom", "x.top", "y.left", "y.right")
    },
}
LENGTHS = (
    "axis.ticks.length", "panel.spacing", "panel.spacing.x", "panel.spacing.y", "plot.margin",
    "legend.key.size", "legend.key.width", "legend.key.height", "legend.spacing",
    "legend.box.spacing", "legend.key.spacing.x", "legend.key.spacing.y", "legend.margin",
    "legend.box.margin", "legend.spacing.x", "legend.spacing.y", "legend.key.spacing",
)  # fmt: skip
_SIDES = ("top", "bottom", "left", "right")
CHOICES: dict[str, tuple[str, ...]] = {
    "legend.position": (*_SIDES, "none", "inside"),
    "legend.position.inside": (),
    "legend.justification": (*_SIDES, "center", "centre"),
    "legend.direction": ("horizontal", "vertical"),
    "legend.box": ("horizontal", "vertical"),
    "legend.box.just": (*_SIDES, "center"),
    "legend.title.position": _SIDES,
    "legend.text.position": _SIDES,
    "plot.title.position": ("panel", "plot"),
    "plot.caption.position": ("panel", "plot"),
    "plot.tag.position": (
        *_SIDES,
        "topleft",
        "topright",
        "bottomleft",
        "bottomright",
    ),
    "strip.placement": ("inside", "outside"),
    "aspect.ratio": (),
    "panel.ontop": (),
}
"""Settings that are not elements or lengths, with the words that each takes beside numbers."""


def kind_of(name: str) -> str:
    return name if PARENTS[name] == name else kind_of(PARENTS[name])


@dataclass(frozen=True)
class Theme:
    settings: Mapping[str, Any] = field(default_factory=dict)
    is_complete: bool = False

    def __add__(self, other: "Theme") -> "Theme":
        if other.is_complete:
            return other
        settings = dict(self.settings)
        for name, new in other.settings.items():
            old = settings.get(name)
            if isinstance(new, Element) and isinstance(old, Element) and new.kind == old.kind:
                new = new._replace(properties={**old.properties, **new.properties})
            settings[name] = new
        return Theme(settings, self.is_complete)

    def element(self, name: str, *, past_blanks: bool = False) -> dict[str, Any] | None:
        """Its properties with the inherited ones; None if it is blank."""
        own, parent = self.settings.get(name), PARENTS[name]
        if own == BLANK and not past_blanks:
            return None
        if parent == name:
            return {**_GREY.settings[name].properties, **(own.properties if own else {})}
        found = self.element(parent, past_blanks=past_blanks or bool(own and own.outlives_blank))
        if found is not None and own:
            for key, value in own.properties.items():
                found[key] = value * found[key] if isinstance(value, Relative) else value
        return found


def _grey(percent: int) -> int:
    return int(percent * 2.55 + 0.5) * 0x01010100 + 255


def _text(**properties: Any) -> Element:
    return Element("text", properties)


def _line(colour: int, linewidth: float = 1) -> Element:
    return Element("line", {"colour": colour, "linewidth": Relative(linewidth)})


def _rect(fill: int = TRANSPARENT, colour: int = TRANSPARENT, linewidth: float = 1) -> Element:
    return Element("rect", {"fill": fill, "colour": colour, "linewidth": Relative(linewidth)})


def _blank(names: str) -> dict[str, Element]:
    return dict.fromkeys(names.split(), BLANK)


_BW = {
    "panel.background": _rect(WHITE),
    "panel.border": _rect(colour=_grey(20)),
    "panel.grid": _line(_grey(92)),
    "strip.background": _rect(_grey(85), _grey(20)),
}
_FINE_GRID = {
    "panel.grid.major": Element("line", {"linewidth": Relative(0.5)}),
    "panel.grid.minor": Element("line", {"linewidth": Relative(0.25)}),
}
_BLACK_AXES = {"axis.text": _text(colour=BLACK), "axis.ticks": _line(BLACK)}
_MINIMAL = _BW | _blank(
    "axis.ticks legend.background legend.key panel.background panel.border strip.background"
)
CHANGES: dict[str, dict[str, Any]] = {
    "grey": {},
    "bw": _BW,
    "test": _BW | _blank("panel.grid"),
    "minimal": _MINIMAL,
    "void": _MINIMAL | _blank("panel.grid axis.text axis.title") | {"axis.ticks.length": (0,)},
    "classic": _BW | _BLACK_AXES | _blank("panel.border panel.grid") | {
        "axis.line": _line(BLACK), "strip.background": _rect(WHITE, BLACK, 2),
    },
    "linedraw": _BW | _BLACK_AXES | {
        "panel.border": _rect(colour=BLACK), "panel.grid": _line(BLACK, 0.1),
        "strip.background": _rect(BLACK), "strip.text": _text(colour=WHITE),
    },
    "light": _BW | _FINE_GRID | {
        "panel.border": _rect(colour=_grey(70)), "panel.grid": _line(_grey(87)),
        "axis.ticks": _line(_grey(70), 0.5), "strip.background": _rect(_grey(70)),
        "strip.text": _text(colour=WHITE),
    },
    "dark": _FINE_GRID | {
        "panel.background": _rect(_grey(50)), "panel.grid": _line(_grey(42)),
        "axis.ticks": _line(_grey(20), 0.5), "strip.background": _rect(_grey(15)),
        "strip.text": _text(colour=_grey(90)),
    },
}  # fmt: skip
"""How each complete theme differs from the grey one."""


def complete_theme(
    name: str = "grey",
    size: float = 11,
    family: str = "",
    line_size: float | None = None,
    rect_size: float | None = None,
) -> Theme:
    half, small = size / 2, Relative(0.8)
    line_size, rect_size = (size / 22 if x is None else x for x in (line_size, rect_size))
    line = {"colour": BLACK, "linetype": "solid", "lineend": "butt"}
    settings = {
        "line": Element("line", line | {"linewidth": line_size}),
        "rect": Element("rect", line | {"fill": WHITE, "linewidth": rect_size}),
        "text": _text(
            family=family, face="plain", colour=BLACK, size=size, hjust=0.5, vjust=0.5, angle=0,
            lineheight=0.9, margin=(0, 0, 0, 0),
        ),
        "axis.text": _text(size=small, colour=_grey(30)),
        "axis.text.x": _text(vjust=1, margin=(0.4 * half, 0, 0, 0)),
        "axis.text.y": _text(hjust=1, margin=(0, 0.4 * half, 0, 0)),
        "axis.title.x": _text(margin=(half / 2, 0, 0, 0)),
        "axis.title.y": _text(angle=90, margin=(0, half / 2, 0, 0)),
        "axis.title.y.right": _text(angle=-90),
        "axis.ticks": _line(_grey(20)),
        "legend.background": _rect(WHITE),
        "legend.text": _text(size=small, hjust=0, margin=(half,) * 4),
        "legend.title": _text(hjust=0, margin=(half,) * 4),
        "legend.ticks": _line(WHITE, 0.8),
        "panel.background": _rect(_grey(92)),
        "panel.grid": _line(WHITE),
        "panel.grid.minor": Element("line", {"linewidth": Relative(0.5)}),
        "strip.background": _rect(_grey(85)),
        "strip.text": _text(colour=_grey(10), size=small, margin=(0.8 * half,) * 4),
        "strip.text.y": _text(angle=-90),
        "strip.text.y.left": _text(angle=90),
        "plot.background": _rect(WHITE, WHITE),
        "plot.title": _text(size=Relative(1.2), hjust=0, margin=(0, 0, half, 0)),
        "plot.subtitle": _text(hjust=0, margin=(0, 0, half, 0)),
        "plot.caption": _text(size=small, hjust=1, margin=(half, 0, 0, 0)),
        "plot.tag": _text(size=Relative(1.2)),
        **_blank("axis.line panel.border legend.box.background legend.frame"),
        "axis.ticks.length": (half / 2,),
        "panel.spacing": (half,),
        "plot.margin": (half,) * 4,
        "legend.key.size": (17.28,),
        "legend.spacing": (size,),
        "legend.margin": (half,),
        "legend.box.spacing": (size,),
        "legend.position": "right",
        "geom": (size / 11, line_size / 0.5, family),
    }  # fmt: skip
    return Theme(settings, is_complete=True) + Theme(CHANGES[name])


_GREY = complete_theme()


class CurrentTheme:
    """The session's theme, which ``theme_set`` changes."""

    def __init__(self) -> None:
        self.theme = _GREY
