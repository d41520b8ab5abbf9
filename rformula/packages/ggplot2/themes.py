"""Themes and their elements."""

from typing import Any, Literal

import numpy as np

from rformula.packages.ggplot2.objects import theme_object
from rformula.packages.graphics.notes import not_followed
from rformula.packages.grid import make_unit, points_of
from rformula.plots.colours import one_colour
from rformula.plots.ggplot.marks_text import font_number
from rformula.plots.ggplot.table import column_of
from rformula.plots.ggplot.themes import (
    BLANK,
    CHOICES,
    LENGTHS,
    PARENTS,
    CurrentTheme,
    Element,
    Relative,
    Theme,
    complete_theme,
    kind_of,
)
from rformula.plots.style import line_type_names
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.runtime.conversion import first_of
from rformula.runtime.r_exports import formals_in_r
from rformula.tidy.quosures import evaluate_all
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    Double,
    Number,
    Record,
    RError,
    RValue,
    as_double,
    unwrap,
)

_OLD_NAMES = {"panel.margin": "panel.spacing"}
_NUMERIC_SETTINGS = (
    "legend.position", "legend.position.inside", "legend.justification", "plot.tag.position",
    "aspect.ratio", "panel.ontop",
)  # fmt: skip
_TEXT_NUMBERS = ("hjust", "vjust", "angle")
_FACE_NAMES = ("plain", "bold", "italic", "bold.italic")
_ALIGNMENTS = {"legend.title.align": "legend.title", "legend.text.align": "legend.text"}


def setting_of(name: str, value: RValue) -> Any:
    if name in PARENTS:
        element = value.payload if isinstance(value, Record) else None
        if not isinstance(element, Element) or element.kind not in ("blank", kind_of(name)):
            raise RError(f"The `{name}` theme element must be a <element_{kind_of(name)}> object.")
        return element
    if name in LENGTHS:
        if not value.inherits("unit"):
            raise RError(f"The `{name}` theme element must be a <unit> object.")
        return tuple(points_of(value))
    if name == "legend.position" and isinstance(value, Number) and len(value) == 1:
        return "none"  # half a place puts R's legend off the page
    if name == "legend.justification" and isinstance(value, Number) and len(value) == 1:
        value = Double(as_double(value).data.repeat(2))
    if not isinstance(value, Character) or not len(value) or not CHOICES[name]:
        is_numeric = name in _NUMERIC_SETTINGS and isinstance(value, Number)
        if not is_numeric or np.isnan(as_double(value).data).any():
            raise RError(f"The `{name}` theme element has an invalid value.")
        if len(value) != (1 if name in ("aspect.ratio", "panel.ontop") else 2):
            raise RError(f"The `{name}` theme element has the wrong length.")
        return tuple(as_double(value).data.tolist())
    words = [str(word).replace("centre", "center") for word in value.to_list()]
    if name == "legend.position" and words[0] not in CHOICES[name]:
        return "none"  # R draws no legend at a position that it does not know
    if name == "legend.box" and words[0] not in CHOICES[name]:
        return "vertical"
    if not set(words) <= set(CHOICES[name]):
        raise RError(f"`{name}` must be one of {', '.join(CHOICES[name])}.")
    places = {"left": 0.0, "bottom": 0.0, "center": 0.5, "right": 1.0, "top": 1.0}
    if len(words) == 1 or name != "legend.justification":
        return words[0]
    return tuple(places[word] for word in words[:2])


@r_function("theme")
def theme(ctx: Interpreter, dots: LazyDots) -> Record:
    """Change how the parts of a plot that are not data look."""
    found = Theme()
    for given, value in evaluate_all(ctx, dots.items()):
        name = _OLD_NAMES.get(given or "", given or "")
        if value is NULL:
            continue
        if name in _ALIGNMENTS:
            share = first_of(as_double(value), name)
            found += Theme({_ALIGNMENTS[name]: Element("text", {"hjust": share})})
        elif name in (*PARENTS, *CHOICES) or (name in LENGTHS and not value.inherits("rel")):
            found += Theme({name: setting_of(name, value)})
        elif name in formals_in_r("ggplot2", "theme"):
            not_followed(ctx, **{name: value})
        else:
            ctx.pass_over([given])
    return theme_object(found)


@r_function(
    "theme_grey", "theme_gray", "theme_bw", "theme_linedraw", "theme_light", "theme_dark",
    "theme_minimal", "theme_classic", "theme_void", "theme_test", snake_case=True,
)  # fmt: skip
def whole_theme(
    ctx: Interpreter,
    site: CallSite,
    base_size: float = 11,
    base_family: str = "",
    header_family: RValue | None = None,
    base_line_size: float | None = None,
    base_rect_size: float | None = None,
    ink: RValue | None = None,
    paper: RValue | None = None,
    accent: RValue | None = None,
) -> Record:
    not_followed(ctx, header_family=header_family, ink=ink, paper=paper, accent=accent)
    if not 0 < base_size < 1000:
        raise RError("`base_size` must be a positive number of points.")
    name = site.name.removeprefix("theme_").replace("gray", "grey")
    return theme_object(
        complete_theme(name, base_size, base_family, base_line_size, base_rect_size)
    )


@r_function("theme_get", "get_theme")
def get_theme(ctx: Context) -> Record:
    return theme_object(ctx.state(CurrentTheme).theme)


@r_function("theme_set", "set_theme", visibility="invisible")
def set_theme(ctx: Context, new: Theme | None = None) -> Record:
    """Use a theme for all later plots, and give the one before."""
    old = get_theme(ctx)
    ctx.state(CurrentTheme).theme = complete_theme() + (new or Theme())
    return old


@r_function("theme_update", "update_theme", visibility="invisible")
def update_theme(ctx: Interpreter, dots: LazyDots) -> Record:
    return set_theme(ctx, ctx.state(CurrentTheme).theme + unwrap(theme(ctx, dots), Theme))


@r_function("%+replace%")
def replace_elements(e1: Theme, e2: Theme) -> Record:
    """As `+`, but each element of the second theme takes the place of the first's."""
    return theme_object(Theme({**e1.settings, **e2.settings}, e1.is_complete))


def _element_object(element: Element) -> Record:
    own = f"element_{element.kind}"
    return Record(element, {}, (f"ggplot2::{own}", own, "ggplot2::element", "S7_object", "element"))


def _element(ctx: Interpreter, kind: str, inherit_blank: bool, **given: Any) -> Record:
    properties = {name: value for name, value in given.items() if value is not None}
    for name, value in properties.items():
        if isinstance(value, RValue) and name != "margin":
            if not isinstance(value, Atomic) or not len(value):
                raise RError(f"`{name}` must be a vector with a value.")
            if len(value) > 1:
                ctx.note(f"rformula's element_{kind}() follows only the first '{name}'")
            if isinstance(value, Number) and name in _TEXT_NUMBERS:
                value = properties[name] = float(np.nan_to_num(as_double(value).data[0], nan=0.5))
        if isinstance(value, float) and not abs(value) < 1e4:
            raise RError(f"`{name}` must be a number below 10,000.")
        if name in ("colour", "fill"):
            properties[name] = one_colour(ctx, value)
        elif name in ("size", "linewidth"):
            number = float(as_double(value).data[0])
            number = number if 0 <= number < 1e4 else 0  # R draws nothing of a size NA
            properties[name] = Relative(number) if value.inherits("rel") else number
        elif name in _TEXT_NUMBERS and not isinstance(value, float):
            raise RError(f"`{name}` must be a number.")
        elif name == "face":
            properties[name] = _FACE_NAMES[font_number(column_of(value)[0]) - 1]
        elif name == "linetype":
            properties[name] = line_type_names(value)[0]
        elif name == "margin":
            properties[name] = tuple(points_of(value) * 4)[:4]
    return _element_object(Element(kind, properties, not inherit_blank))


@r_function("element_blank")
def element_blank() -> Record:
    return _element_object(BLANK)


@r_function("element_text")
def element_text(
    ctx: Interpreter,
    family: str | None = None,
    face: RValue | None = None,
    colour: RValue | None = None,
    size: RValue | None = None,
    hjust: RValue | None = None,
    vjust: RValue | None = None,
    angle: RValue | None = None,
    lineheight: float | None = None,
    color: RValue | None = None,
    margin: RValue | None = None,
    debug: bool = False,
    inherit_blank: bool = False,
) -> Record:
    not_followed(ctx, debug=debug or None)
    return _element(
        ctx, "text", inherit_blank, family=family, face=face, colour=color or colour, size=size,
        hjust=hjust, vjust=vjust, angle=angle, lineheight=lineheight, margin=margin,
    )  # fmt: skip


@r_function("element_line")
def element_line(
    ctx: Interpreter,
    colour: RValue | None = None,
    linewidth: RValue | None = None,
    linetype: RValue | None = None,
    lineend: Literal["butt", "round", "square"] | None = None,
    color: RValue | None = None,
    linejoin: RValue | None = None,
    arrow: RValue | None = None,
    arrow_fill: RValue | None = None,
    inherit_blank: bool = False,
    size: RValue | None = None,
) -> Record:
    not_followed(ctx, linejoin=linejoin, arrow=arrow, arrow_fill=arrow_fill)
    return _element(
        ctx, "line", inherit_blank, colour=color or colour, linewidth=linewidth or size,
        linetype=linetype, lineend=lineend,
    )  # fmt: skip


@r_function("element_rect")
def element_rect(
    ctx: Interpreter,
    fill: RValue | None = None,
    colour: RValue | None = None,
    linewidth: RValue | None = None,
    linetype: RValue | None = None,
    color: RValue | None = None,
    linejoin: RValue | None = None,
    inherit_blank: bool = False,
    size: RValue | None = None,
) -> Record:
    not_followed(ctx, linejoin=linejoin)
    return _element(
        ctx, "rect", inherit_blank, fill=fill, colour=color or colour, linewidth=linewidth or size,
        linetype=linetype,
    )  # fmt: skip


@r_function("rel")
def relative(x: Double) -> Double:
    """A size as a multiple of the inherited one."""
    return x.with_attr("class", Character.of(["rel"]))


@r_function("margin")
def margin(
    t: float = 0,
    r: float = 0,
    b: float = 0,
    l: float = 0,  # noqa: E741
    unit: str = "pt",
) -> RValue:
    """Space at the top, right, bottom and left."""
    return make_unit(Double.of([t, r, b, l]), [unit])
