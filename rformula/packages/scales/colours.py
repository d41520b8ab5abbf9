"""Colours."""

from typing import Any

import numpy as np

from rformula.packages.stats.made_functions import made_function
from rformula.plots.colours import channels, colours_of, hex_codes
from rformula.plots.ggplot import palettes
from rformula.plots.palettes import from_hcl, to_levels
from rformula.runtime.binding import r_function
from rformula.values import (
    Character,
    Context,
    Double,
    Function,
    RError,
    RValue,
    as_character,
)


def _like(colour: RValue, codes: list[str]) -> RValue:
    """Missing where the colour is, and with its names."""
    texts = np.resize(as_character(colour).data, len(codes))
    names = getattr(colour, "names", None) if len(colour) == len(codes) else None
    found = (None if text in (None, "NA") else x for text, x in zip(texts, codes, strict=True))
    return Character.of(found, names)


@r_function("alpha")
def with_opacity(ctx: Context, colour: RValue, alpha: Double | None = None) -> RValue:
    """Colours with another opacity."""
    levels = channels(colours_of(ctx, as_character(colour)))
    if alpha is not None and len(alpha) and len(levels):
        if len({len(levels), len(alpha)} - {1}) > 1:
            raise RError("Cannot recycle `colour` and `alpha` to a common size.")
        levels = np.resize(levels, (max(len(levels), len(alpha)), 4))
        given = np.resize(alpha.data, len(levels)).clip(0, 1)
        levels[:, 3] = np.where(np.isnan(given), levels[:, 3], np.rint(given * 255))
    return _like(colour, hex_codes(levels))


@r_function("muted")
def muted(ctx: Context, colour: RValue, l: float = 30, c: float = 70) -> RValue:  # noqa: E741
    """Colours of the same hue, with another luminance and chroma."""
    hues = palettes.hues_of(colours_of(ctx, as_character(colour)))
    return _like(colour, hex_codes(to_levels(from_hcl(hues, c, l).clip(0, 1))))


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
        if n < 1:
            raise RError("Must request at least one colour from a hue palette.")
        return palette([""] * n)

    return made_function("pal_hue", colours)
