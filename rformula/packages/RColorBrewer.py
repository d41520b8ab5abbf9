"""Cynthia Brewer's palettes, which mizani ships."""

from rformula.runtime.binding import r_function
from rformula.values import Context, RError

_FEWEST = 3


@r_function("brewer.pal")
def brewer_palette(ctx: Context, n: int, name: str) -> list[str]:
    from mizani._colors._palettes import diverging, qualitative, sequential

    found = [getattr(kind, name, None) for kind in (sequential, diverging, qualitative)]
    palette = next((x for x in found if hasattr(x, "max_colors")), None)
    if palette is None:
        raise RError(f"{name} is not a valid palette name for brewer.pal\n")
    if n < _FEWEST:
        ctx.warn("minimal value for n is 3, returning requested palette with 3 different levels\n")
    elif n > palette.max_colors:
        ctx.warn(
            f"n too large, allowed maximum for palette {name} is {palette.max_colors}\n"
            "Returning the palette you asked for with that many colors\n"
        )
    count = min(max(n, _FEWEST), palette.max_colors)
    return [code.upper() for code in palette.get_hex_swatch(count)]
