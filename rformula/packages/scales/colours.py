"""Colours."""

from typing import Any

import numpy as np

from rformula.packages.stats.made_functions import made_function
from rformula.plots.colours import channels, colours_of, hex_codes
from rformula.plots.ggplot import palettes
from rformula.plots.palettes import from_hcl, to_levels
from rformula.runtime.binding import r_function
from rformula.values import (
    Context,
    Double,
    Function,
    RValue,
)


@r_function("alpha")
def with_opacity(ctx: Context, colour: RValue, alpha: Double | None = None) -> list[str]:
    """Colours with another opacity."""
    levels = channels(colours_of(ctx, colour))
    if alpha is not None and len(alpha):
        levels = np.resize(levels, (max(len(levels), len(alpha)), 4))
        given = np.resize(alpha.data, len(levels)).clip(0, 1)
        levels[:, 3] = np.where(np.isnan(given), levels[:, 3], np.rint(given * 255))
    return hex_codes(levels)


@r_function("muted")
def muted(ctx: Context, colour: RValue, l: float = 30, c: float = 70) -> list[str]:  # noqa: E741
    """Colours of the same hue, with another luminance and chroma."""
    hues = palettes.hues_of(colours_of(ctx, colour))
    return hex_codes(to_levels(from_hcl(hues, c, l).clip(0, 1)))


@r_function("hue_pal", "pal_hue")
def hue_palette(
    ctx: Context,
    h: list[float] | None = None,
    c: float = 100,
    l: float = 65,  # noqa: E741
    h_start: float = 0,
    direction: int = 1,
) -> Function:
    """ggplot2's default colours, as a function of their number."""

    palette = palettes.hue(ctx, h=h, c=c, l=l, h_start=h_start, direction=direction)

    def colours(n: int) -> Any:
        return palette([""] * n)

    return made_function("pal_hue", colours)
