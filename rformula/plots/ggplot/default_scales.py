"""The scale that a variable gets when the plot names none."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rformula.plots.ggplot import palettes
from rformula.plots.ggplot.spec import Scale
from rformula.plots.ggplot.table import is_discrete
from rformula.plots.ggplot.time_breaks import SECONDS
from rformula.values import NULL, Context, RError, RValue

Maker = Callable[..., Any]
MISSING_COLOUR = "grey50"
DEFAULT_PALETTES: dict[str, tuple[Maker | None, Maker]] = {
    "colour": (palettes.gradient, palettes.hue),
    "fill": (palettes.gradient, palettes.hue),
    "size": (palettes.interval(1, 6, 0.5), palettes.steps(2, 6, 0.5)),
    "linewidth": (palettes.interval(1, 6), palettes.steps(2, 6)),
    "alpha": (palettes.interval(0.1, 1), palettes.steps(0.1, 1)),
    "shape": (None, palettes.shapes),
    "linetype": (None, palettes.line_types),
}
"""For continuous and for discrete values."""


def default_scale(ctx: Context, name: str, value: RValue) -> Scale:
    time_class = next(filter(value.inherits, SECONDS), None)
    scale = Scale(name, "discrete" if is_discrete(value) else "continuous", time_class=time_class)
    if name in "xy":
        return scale
    if value.inherits("AsIs"):
        return Scale(name, "identity")
    is_colour, is_ordered = name in ("colour", "fill"), value.inherits("ordered")
    make = DEFAULT_PALETTES[name][is_discrete(value)]
    if make is None:
        raise RError(f"A continuous variable cannot be mapped to the {name} aesthetic.")
    if name in ("size", "linewidth", "alpha") and is_discrete(value) and not is_ordered:
        ctx.warn(f"Using {name} for a discrete variable is not advised.", NULL)
    if is_colour and is_ordered:
        return replace(scale, palette=palettes.viridis(ctx))
    return replace(scale, palette=make(ctx), na_value=MISSING_COLOUR if is_colour else None)
