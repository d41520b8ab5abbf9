"""Scales. One function serves them all, and its R name says which arguments it takes."""

from collections.abc import Callable
from typing import Any, Literal

from rformula.packages.ggplot2.guides import guide_of
from rformula.packages.ggplot2.keywords import converted, matched
from rformula.packages.ggplot2.objects import part, waiver
from rformula.plots.ggplot import palettes
from rformula.plots.ggplot.breaks import IDENTITY, TRANSFORMS, Transform
from rformula.plots.ggplot.default_scales import DEFAULT_PALETTES, MISSING_COLOUR
from rformula.plots.ggplot.spec import (
    SCALED_AESTHETICS,
    Scale,
    SecondAxis,
    TwoSidedScale,
    standard_name,
)
from rformula.plots.ggplot.table import column_of
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, unsupported_argument
from rformula.tidy.lambdas import as_function
from rformula.values import (
    Atomic,
    Character,
    Context,
    Double,
    Function,
    List,
    Record,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    unwrap,
)

_DEFAULT = waiver()
_TIME_CLASSES = {"date": "Date", "datetime": "POSIXct"}


def _common(
    *,
    name: RValue = _DEFAULT,
    breaks: RValue = _DEFAULT,
    labels: RValue = _DEFAULT,
    limits: RValue | None = None,
    guide: RValue = _DEFAULT,
) -> None:
    """The arguments of every scale. The functions after this add those of each kind."""


def _numbers(
    *,
    minor_breaks: RValue = _DEFAULT,
    n_breaks: int = 5,
    oob: Function | None = None,
    na_value: Atomic | None = None,
    transform: RValue = _DEFAULT,
    trans: RValue = _DEFAULT,
) -> None: ...


def _times(
    *,
    minor_breaks: RValue = _DEFAULT,
    oob: Function | None = None,
    date_breaks: str | None = None,
    date_labels: str | None = None,
    date_minor_breaks: RValue = _DEFAULT,
) -> None: ...


def _levels(
    *, drop: bool = True, na_translate: bool = True, na_value: Atomic | None = None
) -> None: ...


def _axis(
    *,
    expand: list[float] | None = None,
    position: Literal["left", "right", "top", "bottom"] = "left",
) -> None: ...


def _second_axis(*, sec_axis: RValue | None = None) -> None: ...


def _looks(*, aesthetics: list[str] | None = None) -> None: ...


def _gradient(*, space: Literal["Lab"] = "Lab") -> None: ...


_ORDERS = {
    "number": "breaks minor_breaks n_breaks labels limits expand oob na_value transform trans "
    "guide position sec_axis",
    "date": "breaks date_breaks labels date_labels minor_breaks date_minor_breaks limits expand "
    "oob guide position sec_axis",
    "datetime": "breaks date_breaks labels date_labels minor_breaks date_minor_breaks timezone "
    "limits expand oob guide position sec_axis",
    "size": "breaks labels limits range transform trans guide aesthetics",
}
"""What R matches by position after the name. Other scales take only the name so."""
_PALETTES: dict[str, tuple[bool, Callable[..., Any]]] = {
    "hue": (True, palettes.hue),
    "grey": (True, palettes.grey),
    "manual": (True, palettes.manual),
    "brewer": (True, palettes.brewer),
    "viridis_d": (True, palettes.viridis),
    "gradient": (False, palettes.gradient),
    "gradient2": (False, palettes.gradient2),
    "gradientn": (False, palettes.gradientn),
    "distiller": (False, palettes.brewer),
    "viridis_c": (False, palettes.viridis),
    "area": (False, palettes.area),
    "radius": (False, palettes.interval(1, 6)),
}
"""By the end of the function's name: whether the scale is discrete, and its palette."""
_SMOOTHED = {"distiller": 7, "viridis_c": 6}


def _palette_maker(aesthetic: str, variant: str) -> tuple[bool, Callable[..., Any] | None]:
    if aesthetic in "xy" or variant == "identity":
        return variant == "discrete", None
    is_discrete = variant == "discrete" or DEFAULT_PALETTES[aesthetic][0] is None
    return _PALETTES.get(variant) or (is_discrete, DEFAULT_PALETTES[aesthetic][is_discrete])


@r_function(
    "scale_x_continuous", "scale_x_discrete", "scale_x_log10", "scale_x_sqrt", "scale_x_reverse",
    "scale_x_date", "scale_x_datetime", "scale_y_continuous", "scale_y_discrete", "scale_y_log10",
    "scale_y_sqrt", "scale_y_reverse", "scale_y_date", "scale_y_datetime",
    "scale_colour_brewer", "scale_colour_continuous", "scale_colour_discrete",
    "scale_colour_distiller", "scale_colour_gradient", "scale_colour_gradient2",
    "scale_colour_gradientn", "scale_colour_grey", "scale_colour_hue", "scale_colour_identity",
    "scale_colour_manual", "scale_colour_viridis_c", "scale_colour_viridis_d",
    "scale_color_brewer", "scale_color_continuous", "scale_color_discrete",
    "scale_color_distiller", "scale_color_gradient", "scale_color_gradient2",
    "scale_color_gradientn", "scale_color_grey", "scale_color_hue", "scale_color_identity",
    "scale_color_manual", "scale_color_viridis_c", "scale_color_viridis_d",
    "scale_fill_brewer", "scale_fill_continuous", "scale_fill_discrete", "scale_fill_distiller",
    "scale_fill_gradient", "scale_fill_gradient2", "scale_fill_gradientn", "scale_fill_grey",
    "scale_fill_hue", "scale_fill_identity", "scale_fill_manual", "scale_fill_viridis_c",
    "scale_fill_viridis_d", "scale_size", "scale_size_area", "scale_size_continuous",
    "scale_size_discrete", "scale_size_identity", "scale_size_manual", "scale_alpha",
    "scale_alpha_continuous", "scale_alpha_discrete", "scale_alpha_identity", "scale_alpha_manual",
    "scale_shape", "scale_shape_discrete", "scale_shape_identity", "scale_shape_manual",
    "scale_linetype", "scale_linetype_discrete", "scale_linetype_identity",
    "scale_linetype_manual", "scale_linewidth", "scale_linewidth_continuous",
    "scale_linewidth_manual", "scale_radius", "scale_colour_ordinal", "scale_color_ordinal",
    "scale_fill_ordinal",
)  # fmt: skip
def scale(ctx: Interpreter, site: CallSite, dots: Dots) -> RValue:
    """How values of the data become places, colours, sizes or shapes."""
    title = standard_name(site.name).removeprefix("scale_").replace("radius", "size_radius")
    aesthetic, _, variant = title.replace("ordinal", "viridis_d").partition("_")
    if aesthetic in ("colour", "fill") and variant in ("continuous", "discrete"):
        variant, dots = _chosen_variant(site.name, variant, dots)
    is_discrete, make = _palette_maker(aesthetic, variant)
    groups = _argument_groups(aesthetic, variant, is_discrete)
    smooth = palettes.smoothed if variant in _SMOOTHED else None
    order = ["name", *_order(aesthetic, variant, is_discrete).split()]
    if len(order) == 1 and len(dots.unnamed) == 1 + ("name" not in dots.names):
        spare = max(place for place, name in enumerate(dots.names) if not name)
        ctx.pass_over([None])  # R takes it for a name of the scale that nothing shows
        kept = [item for place, item in enumerate(dots.items()) if place != spare]
        dots = Dots([value for _, value in kept], tuple(name for name, _ in kept))
    given = matched(site.name, dots, order, make, smooth, *groups)
    options = converted(ctx, given, *groups)
    if make is not None:
        defaults = {"direction": -1} if variant == "distiller" else {}
        options["palette"] = make(ctx, **defaults | converted(ctx, given, make))
    if smooth is not None:
        stops = converted(ctx, given, smooth)
        options["palette"] = smooth(ctx, options["palette"], _SMOOTHED[variant], **stops)
    if variant == "manual":
        options |= _manual_options(ctx, given["values"], options.get("breaks"))
    served = [standard_name(name) for name in options.pop("aesthetics", [aesthetic])]
    if not served or (aesthetic not in "xy" and not set(served) <= set(SCALED_AESTHETICS)):
        raise RError("`aesthetics` must name aesthetics that have scales.")
    options = _finished(ctx, options, aesthetic, variant)
    if aesthetic in ("colour", "fill") and variant not in ("brewer", "viridis_d"):
        options.setdefault("na_value", "red" if variant == "grey" else MISSING_COLOUR)
    kind: Any = "identity" if variant == "identity" else "discrete" if is_discrete else "continuous"
    build = TwoSidedScale if "second" in options else Scale
    made = [
        scale_object(build(x, kind, time_class=_TIME_CLASSES.get(variant), **options))
        for x in served
    ]
    return made[0] if len(made) == 1 else List.of(made)


def _chosen_variant(title: str, variant: str, dots: Dots) -> tuple[str, Dots]:
    """``type`` and ``palette`` turn a default colour scale into one of the others."""
    choice = dots.named.get("palette") or dots.named.get("type")
    if choice is None:
        return variant, dots
    if not isinstance(choice, Character):
        raise unsupported_argument(title, "palette" if "palette" in dots.names else "type")
    items = [item for item in dots.items() if item[0] not in ("palette", "type")]
    is_discrete, words = variant == "discrete", choice.to_list()
    if len(words) == 1 and palettes.is_viridis(words[0]):
        variant = "viridis_d" if is_discrete else "viridis_c"
        items += [("option", choice)] * ("option" not in dots.names)
    elif len(words) == 1 and palettes.is_brewer(words[0]):
        variant = "brewer" if is_discrete else "distiller"
        items += [("palette", choice), ("direction", Double.of([1]))]
    elif len(words) > 1:
        variant = "manual" if is_discrete else "gradientn"
        items.append(("values" if is_discrete else "colours", choice))
    elif words != ["gradient"]:
        raise unsupported_argument(title, "palette" if "palette" in dots.names else "type", *words)
    return variant, Dots([value for _, value in items], tuple(name for name, _ in items))


def _argument_groups(aesthetic: str, variant: str, is_discrete: bool) -> list[Callable[..., None]]:
    own = _levels if is_discrete else _times if variant in _TIME_CLASSES else _numbers
    if aesthetic in "xy":
        return [_common, own, _axis, *([] if is_discrete else [_second_axis])]
    return [_common, own, _looks, *([] if is_discrete else [_gradient])]


def _order(aesthetic: str, variant: str, is_discrete: bool) -> str:
    if aesthetic in "xy" and not is_discrete:
        order = _ORDERS.get(variant, _ORDERS["number"])
        return order.replace("transform ", "") if variant in TRANSFORMS else order
    if aesthetic in ("size", "linewidth") and variant in ("", "continuous", "radius"):
        return _ORDERS["size"]
    return "breaks" * (aesthetic in ("colour", "fill") and variant in ("continuous", "discrete"))


def _manual_options(ctx: Context, values: RValue, breaks: RValue | None) -> dict[str, Any]:
    """Values without names go with the breaks, if there are any."""
    values = ctx.call("unlist", values)
    if not isinstance(values, Vector):
        raise RError("`values` must be a vector.")
    if values.names:
        return {"named_values": tuple(values.names)}
    if not isinstance(breaks, Vector):
        return {}
    names = [*as_character(breaks).to_list(), *[""] * len(values)][: len(values)]
    return {"palette": palettes.manual(ctx, values=values.with_names(names))}


def _finished(
    ctx: Context, options: dict[str, Any], aesthetic: str, variant: str
) -> dict[str, Any]:
    options.pop("space", None)
    given = options.pop("trans", options.pop("transform", None))
    transform = TRANSFORMS.get(variant, IDENTITY) if given is None else _transform(given)
    if "sec_axis" in options:
        second = options.pop("sec_axis")
        second = ctx.call("sec_axis", second) if second.inherits("formula") else second
        options["second"] = unwrap(second, SecondAxis)
    if "date_minor_breaks" in options:
        options["minor_breaks"] = options.pop("date_minor_breaks")
    if "date_labels" in options:
        options.pop("labels", None)
    if len(options.get("expand", ())) == 1:
        options["expand"] *= 2
    if options.get("n_breaks", 2) not in range(2, 1000):
        raise RError("`n.breaks` must be a whole number from 2 to 999.")
    if len(options.get("expand", "xy")) not in (2, 4):
        raise RError("`expand` must be a numeric vector with 2 or 4 elements.")
    changes: dict[str, Callable[[Any], Any]] = {
        "guide": guide_of,
        "expand": tuple,
        "na_value": lambda value: _missing_look(aesthetic, value),
    }
    for key, value in options.items():
        if key in changes:
            options[key] = changes[key](value)
        elif key != "name" and isinstance(value, RValue) and value.inherits("formula"):
            options[key] = as_function(ctx, value, ctx.global_env)
    return options | {"transform": transform}


def _missing_look(aesthetic: str, given: RValue) -> Any:
    if aesthetic in ("colour", "fill"):
        given = as_character(given)
    elif aesthetic not in ("shape", "linetype"):
        given = as_double(given)
    known = (x for x in column_of(given).tolist() if x == x and x is not None)
    return next(known, "transparent" if aesthetic in ("colour", "fill") else None)


def _transform(given: RValue) -> Transform:
    if not isinstance(given, Character):
        return unwrap(given, Transform)
    if (name := " ".join(map(str, given.data))) not in TRANSFORMS:
        raise UnsupportedError(f"rformula does not have the transformation '{name}'")
    return TRANSFORMS[name]


def scale_object(spec: Scale) -> Record:
    kind = f"Scale{spec.kind.title()}"
    return part(spec, *[f"{kind}Position"] * (spec.aesthetic in "xy"), kind, "Scale")
