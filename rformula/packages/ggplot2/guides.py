"""Titles and guides."""

from typing import Any, Literal

from rformula.packages.ggplot2.keywords import is_waiver
from rformula.packages.ggplot2.objects import LABEL_CLASSES, part, waiver
from rformula.packages.grid import points_of
from rformula.plots.ggplot.spec import Guide, standard_name
from rformula.plots.ggplot.themes import Theme
from rformula.runtime.binding import CallSite, Dots, LazyDots, r_function
from rformula.tidy.quosures import evaluate_all
from rformula.values import (
    NULL,
    Character,
    Context,
    List,
    Logical,
    Record,
    RValue,
    UnsupportedError,
    as_list,
    unwrap,
)

_DEFAULT = waiver()
_BAR_KEYS = 5
Side = Literal["top", "bottom", "left", "right"]


def _labels(given: dict[str, RValue]) -> List:
    kept = {standard_name(name): x for name, x in given.items() if name and not is_waiver(x)}
    return List.named(kept, LABEL_CLASSES)


@r_function("labs")
def labs(ctx: Context, dots: LazyDots) -> List:
    """Titles of the plot, its axes and its legends."""
    return _labels({name or "": value for name, value in evaluate_all(ctx, dots.items())})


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
    if (kind := standard_name(value.data[0])) not in ("none", "legend", "colourbar", "axis"):
        raise UnsupportedError(f"rformula does not have guide_{kind}()")
    return Guide(kind)  # type: ignore[arg-type]


@r_function("guides")
def guides(dots: Dots) -> Record:
    """Choose, change or remove the legend of each aesthetic."""
    dots.refuse("guides", list(dots.named))
    return part({standard_name(name): guide_of(x) for name, x in dots.named.items()}, "Guides")


@r_function("guide_legend", "guide_colourbar", "guide_colorbar")
def legend(
    site: CallSite,
    title: RValue = _DEFAULT,
    *,
    position: Side | None = None,
    direction: Literal["horizontal", "vertical"] | None = None,
    override_aes: List | None = None,
    nrow: int | None = None,
    ncol: int | None = None,
    byrow: bool = False,
    reverse: bool = False,
    order: int = 0,
    title_position: Side | None = None,
    label_position: Side | None = None,
    keywidth: RValue | None = None,
    keyheight: RValue | None = None,
    barwidth: RValue | None = None,
    barheight: RValue | None = None,
) -> Record:
    """A legend of keys, or a bar of colours."""
    is_bar = site.name != "guide_legend"
    settings: dict[str, Any] = {
        "legend.title.position": title_position,
        "legend.text.position": label_position,
    }
    given = {"width": keywidth or barwidth, "height": keyheight or barheight}
    sides = {name: points_of(x, "lines")[0] for name, x in given.items() if x is not None}
    longer = max(sides, key=sides.__getitem__) if len(sides) == 2 else None
    length = longer or ("width" if direction == "horizontal" else "height")
    for name, points in sides.items():
        settings[f"legend.key.{name}"] = (points / (_BAR_KEYS if is_bar and name == length else 1),)
    override = {standard_name(name): x for name, x in as_list(override_aes or NULL).items()}
    guide = Guide(
        "colourbar" if is_bar else "legend", None if is_waiver(title) else title, reverse, nrow,
        ncol, byrow, order, direction, position, None, override,
        Theme({name: value for name, value in settings.items() if value}),
    )  # fmt: skip
    return part(guide, "Guide")


@r_function("guide_axis", "guide_none")
def axis(site: CallSite, title: RValue = _DEFAULT, *, angle: float | None = None) -> Record:
    kind: Any = site.name.removeprefix("guide_")
    return part(Guide(kind, None if is_waiver(title) else title, angle=angle), "Guide")
