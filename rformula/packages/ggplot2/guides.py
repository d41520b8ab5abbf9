"""Titles and guides."""

from typing import Literal

from rformula.packages.ggplot2.keywords import is_waiver
from rformula.packages.ggplot2.objects import LABEL_CLASSES, part, waiver
from rformula.packages.ggplot2.themes import setting_of
from rformula.packages.graphics.notes import not_followed
from rformula.packages.grid import points_of
from rformula.plots.ggplot.spec import Guide, standard_name
from rformula.plots.ggplot.themes import Theme, kind_of
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, r_function
from rformula.runtime.conversion import first_of
from rformula.tidy.quosures import evaluate_all
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    List,
    Logical,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    as_list,
    unwrap,
)

_DEFAULT = waiver()
_BAR_KEYS = 5
_LINES = Character.of(["lines"])
_TITLES = ("title", "subtitle", "caption", "tag", "alt", "alt_insight")
Side = Literal["top", "bottom", "left", "right", "inside"]
Direction = Literal["horizontal", "vertical"]
_OLDER_SIZES = {
    "keywidth": "width", "keyheight": "height", "barwidth": "width", "barheight": "height",
}  # fmt: skip
_OLDER_SETTINGS = {
    "title.position": ("legend.title.position", None),
    "label.position": ("legend.text.position", None),
    "title.theme": ("legend.title", None),
    "label.theme": ("legend.text", None),
    **{f"title.{x}": ("legend.title", x) for x in ("hjust", "vjust")},
    **{f"label.{x}": ("legend.text", x) for x in ("hjust", "vjust")},
    **{f"ticks.{x}": ("legend.ticks", x) for x in ("colour", "linewidth")},
}
"""The theme setting that each stands for, and which of its properties if not the whole."""


def _labels(given: dict[str, RValue]) -> List:
    kept = {standard_name(name): x for name, x in given.items() if name and not is_waiver(x)}
    return List.named(kept, LABEL_CLASSES)


@r_function(
    "labs", in_dots=_TITLES,
    lacks=("dictionary",),
)  # fmt: skip
def labs(ctx: Context, dots: LazyDots) -> List:
    """Titles of the plot, its axes and its legends."""
    given = evaluate_all(ctx, dots.items())
    ctx.pass_over([name for name, _ in given if not name])
    given.sort(key=lambda item: _TITLES.index(item[0]) if item[0] in _TITLES else -1)
    return _labels({name or "": value for name, value in given})


@r_function("xlab", "ylab")
def axis_title(site: CallSite, label: RValue) -> List:
    return _labels({site.name[0]: label})


@r_function("ggtitle")
def plot_title(label: RValue, subtitle: RValue = _DEFAULT) -> List:
    return _labels({"title": label, "subtitle": subtitle})


def guide_of(value: RValue) -> Guide:
    if value is NULL or (isinstance(value, Logical) and value.to_list() == [False]):
        return Guide("none")
    if not isinstance(value, Character):
        return unwrap(value, Guide)
    if (kind := standard_name(first_of(value, "guide") or "NA")) not in (
        "none",
        "legend",
        "colourbar",
        "axis",
    ):
        raise UnsupportedError(f"rformula does not have guide_{kind}()")
    return Guide(kind)  # type: ignore[arg-type]


@r_function("guides")
def guides(ctx: Context, dots: LazyDots) -> Record:
    """Choose, change or remove the legend of each aesthetic."""
    given = evaluate_all(ctx, dots.items())
    if len(given) == 1 and not given[0][0] and type(given[0][1]) is List:
        given = list(given[0][1].items())
    ctx.pass_over([name for name, _ in given if not name])
    return part({standard_name(name): guide_of(x) for name, x in given if name}, "Guides")


def _legend_theme(ctx: Interpreter, theme: Theme | None, dots: Dots, bar_length: str = "") -> Theme:
    """The older arguments for a guide's looks, as the theme settings that replaced them."""
    dots.refuse(ctx.site.name, list(dots.named))
    given, found = {name: x for name, x in dots.named.items() if x is not NULL}, Theme()
    unit = first_of(as_character(given.pop("default.unit", _LINES)), "default.unit")
    for name, value in given.items():
        if name in _OLDER_SETTINGS:
            setting, part_of = _OLDER_SETTINGS[name]
            if part_of:
                value = ctx.call(f"element_{kind_of(setting)}", **{part_of: value})
            found += Theme({setting: setting_of(setting, value)})
        elif side := _OLDER_SIZES.get(name):
            points = points_of(value, unit)[0] / (_BAR_KEYS if side == bar_length else 1)
            found += Theme({f"legend.key.{side}": (points,)})
        else:
            not_followed(ctx, **{name: value})
    return found + (theme or Theme())


def _title(title: RValue) -> RValue | None:
    return None if is_waiver(title) else title


@r_function("guide_legend")
def legend(
    ctx: Interpreter,
    title: RValue = _DEFAULT,
    theme: Theme | None = None,
    position: Side | None = None,
    direction: Direction | None = None,
    override_aes: List | None = None,
    nrow: int | None = None,
    ncol: int | None = None,
    reverse: bool = False,
    order: int = 0,
    *,
    dots: Dots,
    byrow: bool = False,
) -> Record:
    """A legend of keys."""
    override = {
        standard_name(name): x for name, x in as_list(override_aes or NULL).items() if len(x)
    }
    if not all(isinstance(value, Atomic) for value in override.values()):
        raise RError("`override.aes` must be a list of vectors.")
    if any(side is not None and side < 1 for side in (nrow, ncol)):
        raise RError("`nrow` and `ncol` must be whole numbers larger than or equal to 1.")
    guide = Guide(
        "legend", _title(title), reverse, nrow, ncol, byrow, order, direction, position,
        override=override, theme=_legend_theme(ctx, theme, dots),
    )  # fmt: skip
    return part(guide, "GuideLegend", "Guide")


@r_function("guide_colourbar", "guide_colorbar", rename={"available_aes": "available_aes"})
def colour_bar(
    ctx: Interpreter,
    title: RValue = _DEFAULT,
    theme: Theme | None = None,
    nbin: RValue | None = None,
    display: RValue | None = None,
    raster: RValue | None = None,
    alpha: RValue | None = None,
    draw_ulim: RValue | None = None,
    draw_llim: RValue | None = None,
    angle: RValue | None = None,
    position: Side | None = None,
    direction: Direction | None = None,
    reverse: bool = False,
    order: int = 0,
    available_aes: RValue | None = None,
    *,
    dots: Dots,
) -> Record:
    """A bar of colours."""
    not_followed(
        ctx, nbin=nbin, display=display, raster=raster, alpha=alpha, draw_ulim=draw_ulim,
        draw_llim=draw_llim, angle=angle, available_aes=available_aes,
    )  # fmt: skip
    sizes = {
        _OLDER_SIZES[name]: points_of(x, "lines")[0]
        for name, x in dots.named.items()
        if name in _OLDER_SIZES and x is not NULL
    }
    length = "width" if direction == "horizontal" else "height"
    length = max(sizes, key=sizes.__getitem__) if len(sizes) == 2 else length
    guide = Guide(
        "colourbar", _title(title), reverse, order=order, direction=direction, position=position,
        theme=_legend_theme(ctx, theme, dots, length),
    )  # fmt: skip
    return part(guide, "GuideColourbar", "Guide")


@r_function("guide_axis")
def axis(
    ctx: Interpreter,
    title: RValue = _DEFAULT,
    theme: RValue | None = None,
    check_overlap: bool = False,
    angle: RValue = _DEFAULT,
    n_dodge: int = 1,
) -> Record:
    """An axis whose labels are turned, set in several rows, or dropped where they overlap."""
    not_followed(ctx, theme=theme)
    turn = first_of(as_double(angle), "angle") if len(angle) else None
    settings = Theme({"check.overlap": check_overlap, "n.dodge": n_dodge})
    return part(Guide("axis", _title(title), angle=turn, theme=settings), "GuideAxis", "Guide")


@r_function("guide_none")
def no_guide(title: RValue = _DEFAULT) -> Record:
    return part(Guide("none", _title(title)), "GuideNone", "Guide")
