"""What ggplot2 scripts use of grid: units, arrows, and viewports that place plots on a page."""

from typing import Literal

import numpy as np

from rformula.packages.graphics.notes import not_followed
from rformula.plots.colours import one_colour
from rformula.plots.devices import current_device
from rformula.plots.ggplot.marks_text import font_number
from rformula.plots.ggplot.spec import Arrow
from rformula.plots.ggplot.table import column_of
from rformula.plots.ggplot.titles import first_label
from rformula.plots.ggplot.viewports import Grid, Viewport, Viewports
from rformula.plots.page import Box, Text
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import first_of
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Integer,
    List,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
)

POINTS_PER_PANEL = 432
"""What "npc" stands for where a length is needed before the panel is laid out."""
_POINTS = {
    "points": 1, "bigpts": 1, "inches": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "lines": 14.4,
    "char": 12, "npc": POINTS_PER_PANEL, "null": 0,
}  # fmt: skip
_SPELLINGS = {
    "pt": "points", "in": "inches", "inch": "inches", "line": "lines", "centimeters": "cm",
    "centimetres": "cm", "millimeters": "mm", "millimetres": "mm",
}  # fmt: skip
ArrowEnds = Literal["last", "first", "both"]
ArrowType = Literal["open", "closed"]
_TEXT_PARAMETERS = ("fontsize", "cex", "col", "fontface", "font", "fontfamily")
_LONGEST = 1e6
_JUSTIFICATIONS = {"left": (0, 0.0), "right": (0, 1.0), "bottom": (1, 0.0), "top": (1, 1.0)}


@r_function("unit")
def make_unit(x: Double, units: list[str]) -> Double:
    """Lengths with their units."""
    if not len(x) or not units:
        raise RError("'x' and 'units' must have length > 0")
    units = [_SPELLINGS.get(name, name) for name in units]
    if unknown := set(units) - set(_POINTS):
        raise UnsupportedError(f"rformula does not have the unit '{unknown.pop()}'")
    count = max(len(x), len(units))
    attributes: dict[str, RValue] = {"units": Character.of((units * count)[:count])}
    return Double(np.resize(x.data, count), attributes | {"class": Character.of(["unit"])})


def _units(value: RValue, default: str) -> list[str]:
    return as_character(value.attr("units") or NULL).to_list() or [default] * len(value)


@r_function("print.unit", visibility="invisible")
def print_unit(ctx: Context, x: Double, _: Unread) -> RValue:
    texts = zip(x.data.tolist(), _units(x, ""), strict=False)
    ctx.call("print", [f"{amount:.7g}{name}" for amount, name in texts], quote=False)
    return x


@r_function("Ops.unit")
def unit_operator(ctx: Context, site: CallSite, e1: Double, e2: Double | None = None) -> RValue:
    operands = [x for x in (e1, e2) if x is not None]
    kinds = {name for x in operands if x.inherits("unit") for name in _units(x, "")}
    if len(kinds) > 1 or site.name not in "+-*/":
        raise UnsupportedError("rformula does arithmetic only on lengths in one unit")
    return make_unit(as_double(ctx.call(site.name, *(x.bare() for x in operands))), list(kinds))


def points_of(value: RValue, default: str = "pt") -> list[float]:
    if not len(value):
        raise RError("a length is needed, and none was given")
    found = []
    for amount, name in zip(as_double(value).data.tolist(), _units(value, default), strict=False):
        if not abs(amount) < _LONGEST:
            raise RError("a length must be a finite number")
        if (points := _POINTS.get(_SPELLINGS.get(name, name))) is None:
            raise UnsupportedError(f"rformula does not have the unit '{name}'")
        found.append(amount * points)
    return found


def shares_of(value: RValue | None, count: int) -> list[float]:
    """Relative sizes of rows or columns."""
    if value is not None and not set(_units(value, "null")) <= {"null", "npc"}:
        raise UnsupportedError("rformula takes only relative widths and heights in a layout")
    if not 1 <= count <= _LONGEST:
        raise RError("a layout needs at least one row and column")
    return [1.0] * count if value is None else np.resize(as_double(value).data, count).tolist()


@r_function("arrow")
def arrow(
    angle: float = 30,
    length: RValue | None = None,
    ends: ArrowEnds = "last",
    type: ArrowType = "open",
) -> Record:
    """An arrow head for the ends of lines."""
    points = 18 if length is None else points_of(length)[0]
    return Record(Arrow(angle, points, ends, type == "closed"), {}, ["arrow"])


@r_function("gpar")
def graphical_parameters(ctx: Interpreter, dots: Dots) -> List:
    dots.refuse("gpar", list(dots.named))
    not_followed(ctx, **{k: x for k, x in dots.named.items() if k not in _TEXT_PARAMETERS})
    return List.named(dots.named, ["gpar"])


@r_function("textGrob")
def text_grob(
    ctx: Interpreter,
    label: RValue,
    x: RValue | None = None,
    y: RValue | None = None,
    just: RValue | None = None,
    hjust: RValue | None = None,
    vjust: RValue | None = None,
    rot: float = 0,
    check_overlap: Unsupported = None,
    default_units: Unsupported = None,
    name: Unsupported = None,
    gp: List | None = None,
) -> Record:
    """A centred text, as the title of an arrangement or one of its cells."""
    not_followed(ctx, x=x, y=y, just=just, hjust=hjust, vjust=vjust)
    given = dict(gp.items()) if gp else {}
    size, scale = (
        first_of(as_double(given[name]), name) if name in given else usual
        for name, usual in (("fontsize", 12), ("cex", 1))
    )
    if not 0 < (size or 0) * (scale or 0) < _LONGEST or not np.isfinite(rot):
        raise RError("invalid 'fontsize' or 'rot'")
    face = given.get("fontface") or given.get("font")
    text = Text(
        0, 0, first_label(ctx, label), size * scale, one_colour(ctx, given.get("col", "black")),
        font_number(next(iter(column_of(face)), 1) if face else 1),
        " ".join(as_character(given.get("fontfamily", NULL)).to_list()), angle=rot,
    )  # fmt: skip
    return Record(text, {}, ["text", "grob", "gDesc"])


@r_function("grid.layout")
def layout(
    nrow: int = 1, ncol: int = 1, widths: RValue | None = None, heights: RValue | None = None
) -> Record:
    return Record(Grid(shares_of(widths, ncol), shares_of(heights, nrow)), {}, ["layout"])


@r_function("viewport")
def viewport(
    x: RValue | None = None,
    y: RValue | None = None,
    width: RValue | None = None,
    height: RValue | None = None,
    default_units: Literal["npc"] = "npc",
    just: list[str] | None = None,
    gp: Unsupported = None,
    clip: Unsupported = None,
    mask: Unsupported = None,
    xscale: Unsupported = None,
    yscale: Unsupported = None,
    angle: Unsupported = None,
    layout: Grid | None = None,
    layout_pos_row: Integer | None = None,
    layout_pos_col: Integer | None = None,
) -> Record:
    """A part of the page: in fractions, or as cells of the enclosing viewport's layout."""
    del default_units  # its one choice
    centre = [0.5 if given is None else shares_of(given, 1)[0] for given in (x, y)]
    sides, anchor = [shares_of(given, 1)[0] for given in (width, height)], [0.5, 0.5]
    for word in set(just or ()) - {"centre", "center"}:
        if word not in _JUSTIFICATIONS:
            raise unsupported_argument("viewport", "just", word)
        anchor[_JUSTIFICATIONS[word][0]] = _JUSTIFICATIONS[word][1]
    left, bottom = np.array(centre) - np.multiply(sides, anchor)
    rows, columns = (
        [place - 1 for place in given.data.tolist()] if given else []
        for given in (layout_pos_row, layout_pos_col)
    )
    box = Box(left, left + sides[0], bottom, bottom + sides[1])
    return Record(Viewport(box, layout, rows, columns), {}, ["viewport"])


@r_function("pushViewport", visibility="invisible")
def push_viewport(ctx: Context, vp: Viewport) -> None:
    ctx.state(Viewports).stack.append(vp)


@r_function("popViewport", "upViewport", visibility="invisible")
def pop_viewport(ctx: Context, n: int = 1) -> None:
    stack = ctx.state(Viewports).stack
    if not 0 <= n <= len(stack):
        raise RError("cannot pop the top-level viewport (grid and graphics output mixed?)")
    del stack[-n:]


@r_function("grid.newpage", visibility="invisible")
def new_page(ctx: Context) -> None:
    current_device(ctx).new_page()
    ctx.state(Viewports).stack.clear()


@r_function("grid.draw", visibility="invisible")
def draw(ctx: Context, x: RValue) -> None:
    """Draw a ggplot, or an arrangement of them."""
    if not x.inherits("ggplot") and not x.inherits("gtable"):
        raise UnsupportedError("rformula's grid.draw() draws only ggplots and their arrangements")
    ctx.call("plot.gtable" if x.inherits("gtable") else "print.ggplot", x)
