"""Scales and limits."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from rformula.packages.ggplot2.guides import guide_of
from rformula.packages.ggplot2.keywords import converted, matched
from rformula.packages.ggplot2.objects import part, waiver
from rformula.plots.ggplot import palettes
from rformula.plots.ggplot.breaks import TRANSFORMS
from rformula.plots.ggplot.scales import DEFAULT_PALETTES, MISSING_COLOUR, default_scale
from rformula.plots.ggplot.spec import Scale, standard_name
from rformula.plots.ggplot.table import column_of
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.tidy.quosures import as_function
from rformula.values import (
    Context,
    Function,
    List,
    Record,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
)

_DEFAULT = waiver()
_TIME_CLASSES = {"date": "Date", "datetime": "POSIXct"}


def _common(
    *,
    name: RValue = _DEFAULT,
    breaks: RValue = _DEFAULT,
    labels: RValue = _DEFAULT,
    limits: RValue | None = None,
    na_value: RValue = _DEFAULT,
    guide: RValue = _DEFAULT,
) -> None:
    """The arguments of every scale. The next three add those of each kind."""


def _continuous(
    *,
    minor_breaks: RValue = _DEFAULT,
    n_breaks: int = 5,
    oob: Function | None = None,
    transform: str = "identity",
    trans: str = "identity",
    date_breaks: str | None = None,
    date_labels: str | None = None,
    space: Literal["Lab"] = "Lab",
) -> None: ...


def _discrete(*, drop: bool = True, na_translate: bool = True) -> None: ...


def _axis(
    *,
    expand: list[float] | None = None,
    position: Literal["left", "right", "top", "bottom"] = "left",
) -> None: ...


def _name(*, name: RValue = _DEFAULT) -> None: ...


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
    "scale_linewidth_manual",
)  # fmt: skip
def scale(ctx: Interpreter, site: CallSite, dots: Dots) -> Record:
    """How values of the data become places, colours, sizes or shapes."""
    aesthetic, _, variant = standard_name(site.name).removeprefix("scale_").partition("_")
    is_discrete, make = _palette_maker(aesthetic, variant)
    groups = [
        _common,
        _discrete if is_discrete else _continuous,
        _axis if aesthetic in "xy" else None,
    ]
    given = matched(site.name, dots, _name, make, *groups)
    options = converted(ctx, given, *groups)
    if make is not None:
        arguments = ({"direction": -1} if variant == "distiller" else {}) | converted(
            ctx, given, make
        )
        options["palette"] = make(ctx, **arguments)
        if variant in _SMOOTHED:
            options["palette"] = palettes.smoothed(ctx, options["palette"], _SMOOTHED[variant])
    if variant == "manual":
        options |= _manual_options(ctx, given["values"], options.get("breaks"))
    options = _finished(ctx, options, variant)
    if aesthetic in ("colour", "fill") and variant not in ("brewer", "viridis_d"):
        options.setdefault("na_value", "red" if variant == "grey" else MISSING_COLOUR)
    kind: Any = "identity" if variant == "identity" else "discrete" if is_discrete else "continuous"
    return _object(Scale(aesthetic, kind, time_class=_TIME_CLASSES.get(variant), **options))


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


def _finished(ctx: Context, options: dict[str, Any], variant: str) -> dict[str, Any]:
    options.pop("space", None)
    name = options.pop(
        "trans", options.pop("transform", variant if variant in TRANSFORMS else "identity")
    )
    if name not in TRANSFORMS:
        raise UnsupportedError(f"rformula does not have the transformation '{name}'")
    if options.get("n_breaks", 2) not in range(2, 1000):
        raise RError("`n.breaks` must be a whole number from 2 to 999.")
    if len(options.get("expand", "xy")) not in (2, 4):
        raise RError("`expand` must be a numeric vector with 2 or 4 elements.")
    changes: dict[str, Callable[[Any], Any]] = {
        "guide": guide_of,
        "expand": tuple,
        "na_value": lambda value: next((x for x in column_of(value) if x == x), "transparent"),
    }
    for key, value in options.items():
        if isinstance(value, RValue) and value.inherits("formula"):
            options[key] = as_function(ctx, value, ctx.global_env)
        elif key in changes:
            options[key] = changes[key](value)
    return options | {"transform": TRANSFORMS[name]}


def _object(spec: Scale) -> Record:
    return part(spec, f"Scale{spec.kind.title()}", "Scale")


def _limited(ctx: Context, aesthetic: str, limits: RValue) -> Record:
    is_blank = isinstance(limits, Vector) and limits.is_na().all()
    spec = default_scale(ctx, aesthetic, as_double(limits) if is_blank else limits)
    if spec.kind == "continuous":
        if len(ends := as_double(limits).data) != 2:
            raise RError("`limits` must be a vector of length 2.")
        if ends[0] > ends[1]:
            spec = replace(spec, transform=TRANSFORMS["reverse"])
    return _object(replace(spec, limits=limits))


@r_function("xlim", "ylim")
def axis_limits(ctx: Context, site: CallSite, dots: Dots) -> Record:
    """Limit an axis. Data beyond the limits is left out of the statistics too."""
    return _limited(ctx, site.name[0], ctx.call("c", *dots))


@r_function("lims")
def limits(ctx: Context, dots: Dots) -> List:
    if dots.unnamed:
        raise RError("All arguments must be named.")
    return List.of(_limited(ctx, standard_name(name), x) for name, x in dots.named.items())


@r_function("expansion", "expand_scale")
def expansion(mult: list[float] | None = None, add: list[float] | None = None) -> list[float]:
    """Room at the ends of an axis: a share of its range, and a number of its units."""
    mult, add = mult or [0], add or [0]
    return [float(x) for x in (mult[0], add[0], mult[-1], add[-1])]


@r_function("waiver")
def default_choice() -> List:
    """Stands for an argument's default."""
    return waiver()
