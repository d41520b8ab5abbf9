"""What has been drawn on one page, as plain data.

Positions are in the user coordinates of a panel (logarithms on a log axis), sizes in points, and
colours are integers 0xRRGGBBAA. A style array has one element, or one for each item.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from rformula.values import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TRANSPARENT, WHITE, BLACK = 0xFFFFFF00, 0xFFFFFFFF, 0x000000FF
POINTS_PER_INCH = 72


class Box(NamedTuple):
    """A rectangle, in the order of ``par("usr")``."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def inset(self, margins: Sequence[float]) -> "Box":
        """Less margins in R's order of sides: bottom, left, top, right."""
        bottom, left, top, right = margins
        return Box(self.left + left, self.right - right, self.bottom + bottom, self.top - top)

    def part(self, fractions: Sequence[float]) -> "Box":
        left, right, bottom, top = fractions
        x, y, width, height = self.left, self.bottom, self.width, self.height
        return Box(x + left * width, x + right * width, y + bottom * height, y + top * height)

    def fractions_of(self, whole: "Box") -> "Box":
        across = [(x - whole.left) / whole.width for x in self[:2]]
        return Box(*across, *[(y - whole.bottom) / whole.height for y in self[2:]])


class Pen(NamedTuple):
    colours: Array
    widths: Array
    dashes: Sequence[str]
    """Hexadecimal lengths of dashes and gaps, as in ``lty = "44"``; "" is solid."""
    cap: str = "round"
    join: str = "round"


class Points(NamedTuple):
    x: Array
    y: Array
    symbols: Array
    sizes: Array
    pen: Pen
    fills: Array


class Lines(NamedTuple):
    """One line, broken where a position is NaN."""

    x: Array
    y: Array
    pen: Pen


class Segments(NamedTuple):
    ends: Array
    """Of shape (segments, 2 ends, x and y)."""
    pen: Pen


class Polygons(NamedTuple):
    outlines: Sequence[Array] | Array
    fills: Array
    pen: Pen


class Run(NamedTuple):
    """A piece of a label in one font. ``scale`` and ``rise`` are fractions of the label's size."""

    text: str
    font: int | None = None
    scale: float = 1.0
    rise: float = 0.0


Label = str | tuple[Run, ...]


class Text(NamedTuple):
    x: float
    y: float
    label: Label
    size: float
    colour: int = BLACK
    font: int = 1
    family: str = ""
    across: float = 0.5
    """The fraction of the width that lies before the position."""
    drop: float = 0.0
    """How far the last line's baseline lies below the position, in points."""
    angle: float = 0.0
    leading: float = 1.2
    role: str = ""
    """One of "main", "sub", "xlab", "ylab" and "tick", or empty."""


class Cells(NamedTuple):
    """A grid of coloured rectangles between the edges ``x`` and ``y``."""

    x: Array
    y: Array
    colours: Array


Shape = Points | Lines | Segments | Polygons | Text | Cells
Kind = TypeVar("Kind", bound=Shape)


@dataclass
class Panel:
    """One coordinate system, and the shapes in it, each with its clipping box in inches."""

    region: Box
    limits: Box
    logarithmic: tuple[bool, bool] = (False, False)
    shapes: list[tuple[Shape, Box | None]] = field(default_factory=list)

    def all(self, kind: type[Kind]) -> Iterator[Kind]:
        return (shape for shape, _ in self.shapes if isinstance(shape, kind))


@dataclass
class Page:
    width: float
    height: float
    background: int = WHITE
    panels: list[Panel] = field(default_factory=list)
    ready_made: "Figure | None" = None
    """A figure that another package drew, in place of panels."""
    revision: int = 0
    """Rises with every change."""

    def resized(self, width: float, height: float) -> "Page":
        """A copy. Text keeps its size, unless the page shrinks."""
        old, new = Box(0, self.width, 0, self.height), Box(0, width, 0, height)
        scale = min(width / self.width, height / self.height, 1)

        def moved(box: Box) -> Box:
            return new.part(box.fractions_of(old))

        def scaled(shape: Shape) -> Shape:
            if isinstance(shape, Text):
                return shape._replace(size=shape.size * scale, drop=shape.drop * scale)
            return shape

        panels = [
            replace(
                panel,
                region=moved(panel.region),
                shapes=[(scaled(shape), clip and moved(clip)) for shape, clip in panel.shapes],
            )
            for panel in self.panels
        ]
        return replace(self, width=width, height=height, panels=panels)

    def figure(self, dpi: float = 100) -> "Figure":
        if self.ready_made is not None:
            return self.ready_made
        from rformula.plots.rendering import render

        return render(self, dpi)
