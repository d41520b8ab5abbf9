"""The colours of a tree's boxes, which deepen with the fitted value."""

import re
from typing import Any

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.plots.colours import channels, colours_of, hex_codes
from rformula.plots.palettes import ramp
from rformula.values import Array, Character, Context, List, UnsupportedError, to_value

_SHADES = {
    "Gy": ("Grays", "#F7F7F7", "#A8A8A8"), "Gn": ("Greens", "#F1FAEE", "#74C476"),
    "Bu": ("Blues", "#F3F8FE", "#6BAED6"), "Bn": ("Browns", "#FBF1E4", "#D2A56D"),
    "Or": ("Oranges", "#FFF1E3", "#FD8D3C"), "Rd": ("Reds", "#FFF0EA", "#FB6A4A"),
    "Pu": ("Purples", "#F6F4FA", "#9E9AC8"), "Yl": ("Yellows", "#FFFFE0", "#F5E663"),
}  # fmt: skip
_CLASS_SHADES = ("Rd", "Gy", "Gn", "Bu", "Or", "Pu", "Bn", "Yl")


def _palette(ctx: Context, palette: Any) -> Array:
    value = to_value(palette)
    name = (isinstance(value, Character) and len(value) == 1 and value.data[0]) or ""
    short = {long: code for code, (long, *_) in _SHADES.items()} | {"Greys": "Gy"}
    bare = short.get(name.lstrip("-"), name.lstrip("-").replace("Bl", "Bu"))
    if not re.fullmatch(f"({'|'.join(_SHADES)}){{1,3}}", bare):
        return channels(colours_of(ctx, value))
    shades = [list(_SHADES[code][1:]) for code in re.findall("..", bare)]
    stops = (
        shades[0]
        if len(shades) == 1
        else [*shades[0][::-1], *(s[1] for s in shades[1:-1]), *shades[-1]]
    )
    stops = [stops[0], stops[2], stops[4]] if len(shades) == 3 else stops
    graded = ramp(channels(colours_of(ctx, list(stops))), np.linspace(0, 1, 10))
    return graded[::-1] if name.startswith("-") else graded


def box_colours(ctx: Context, fit: RpartFit, palette: Any) -> tuple[list[str], list[str]]:
    """A colour for each node by its fitted value; with many classes, also one for each class."""
    values, count = fit.tree.nodes["value"], len(fit.class_levels or ())
    value = to_value(palette)
    name = str(value.data[0]).lower() if isinstance(value, Character) else ""
    is_auto, way = name in ("auto", "-auto"), -1 if name == "-auto" else 1
    if isinstance(value, List) or (is_auto and count > 2):
        if not count:
            raise UnsupportedError("a list as box.palette needs a classification tree")
        given: Any = value.data if isinstance(value, List) else _CLASS_SHADES[:count][::way]
        own = [_palette(ctx, given[k % len(given)]) for k in range(count)]
        sure = fit.node_probabilities[0].max(axis=1)
        picked = [_pick(own[int(k) - 1], p) for k, p in zip(values, sure, strict=True)]
        return hex_codes(np.array(picked)), hex_codes(np.array([_pick(x, 0.8) for x in own]))
    shades = _palette(ctx, ("BuGn" if count else "Blues") if is_auto else value)[::way]
    if count == 2:
        lean = fit.node_probabilities[0][:, -1] - 0.5
        shares = 0.5 + lean / np.where(lean > 0, lean.max(), -lean.min() or 1) / 2
    else:
        shares = (values - values.min()) / (np.ptp(values) or 1)
    return hex_codes(np.array([_pick(shades, share) for share in shares])), []


def _pick(shades: Array, share: float) -> Any:
    return shades[min(int(share * len(shades)), len(shades) - 1)]
