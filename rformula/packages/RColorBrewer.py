"""Cynthia Brewer's palettes, which mizani ships."""

from typing import Any

from rformula.runtime.binding import r_function
from rformula.values import Context, RError

_FEWEST = 3


@r_function("brewer.pal")
def brewer_palette(ctx: Context, n: int, name: str) -> list[str]:
    from mizani._colors._palettes.brewer import get_brewer_palette, get_palette_names

    kinds: Any = ("sequential", "diverging", "qualitative")
    kind = next((kind for kind in kinds if name in get_palette_names(kind)), None)
    if kind is None:
        raise RError(f"{name} is not a valid palette name for brewer.pal\n")
    palette = get_brewer_palette(kind, name)
    if n < _FEWEST:
        ctx.warn("minimal value for n is 3, returning requested palette with 3 different levels\n")
    elif n > palette.max_colors:
        ctx.warn(
            f"n too large, allowed maximum for palette {name} is {palette.max_colors}\n"
            "Returning the palette you asked for with that many colors\n"
        )
    count = min(max(n, _FEWEST), palette.max_colors)
    return [code.upper() for code in palette.get_hex_swatch(count)]
