"""Cynthia Brewer's palettes, which mizani ships."""

from rformula.plots.palettes import BREWER
from rformula.runtime.binding import r_function
from rformula.values import Context, RError

_FEWEST = 3
_MOST = {"seq": 9, "div": 11, "qual": 8, "Paired": 12, "Pastel1": 9, "Set1": 9, "Set3": 12}
"""For a palette, or else for its kind."""


@r_function("brewer.pal")
def brewer_palette(ctx: Context, n: int, name: str) -> list[str]:
    from mizani.palettes import brewer_pal

    kind = next((kind for kind, names in BREWER.items() if name in names), None)
    if kind is None:
        raise RError(f"{name} is not a valid palette name for brewer.pal\n")
    most = _MOST.get(name, _MOST[kind])
    if n < _FEWEST:
        ctx.warn("minimal value for n is 3, returning requested palette with 3 different levels\n")
    elif n > most:
        ctx.warn(
            f"n too large, allowed maximum for palette {name} is {most}\n"
            "Returning the palette you asked for with that many colors\n"
        )
    palette = brewer_pal(kind, name)
    return [str(code).upper() for code in palette(min(max(n, _FEWEST), most))]
