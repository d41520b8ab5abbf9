"""From levels or numbers to colours, sizes, shapes and line types.

Each function takes a scale's own arguments and gives its palette. A discrete palette takes the
levels; a continuous one takes values and limits.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rformula.plots.colours import channels, colours_of, hex_codes
from rformula.plots.ggplot.breaks import is_zero_range
from rformula.plots.ggplot.table import column_of
from rformula.plots.palettes import BREWER, from_hcl, to_levels
from rformula.values import (
    Array,
    Character,
    Context,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
)

Discrete = Callable[[Sequence[str]], Any]
Continuous = Callable[[Array, tuple[float, float]], Array]

_TO_XYZ = np.array(
    [[0.4124564, 0.3575761, 0.1804375], [0.2126729, 0.7151522, 0.072175],
     [0.0193339, 0.119192, 0.9503041]]
)  # fmt: skip
_WHITE = np.array([0.95047, 1.0, 1.08883])
_KNEE = 6 / 29
_SHAPES = {True: (16.0, 17, 15, 3, 7, 8), False: (1.0, 2, 0, 3, 7, 8)}
_LINE_TYPES = [
    "solid", "22", "42", "44", "13", "1343", "73", "2262", "12223242", "F282", "F4448444",
    "224282F2", "F1",
]  # fmt: skip
_VIRIDIS = {
    "A": "magma", "B": "inferno", "C": "plasma", "D": "viridis", "E": "cividis", "H": "turbo",
}  # fmt: skip


def _srgb(xyz: Array) -> Array:
    linear = np.clip(xyz @ np.linalg.inv(_TO_XYZ).T, 0, 1)
    curved = 1.055 * linear ** (1 / 2.4) - 0.055
    return np.asarray(np.where(linear > 0.0031308, curved, 12.92 * linear))


def _cubed(root: Array) -> Array:
    return np.where(root > _KNEE, root**3, 3 * _KNEE**2 * (root - 4 / 29))


def _xyz(levels: Array) -> Array:
    rgb = levels / 255
    return np.asarray(
        np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92) @ _TO_XYZ.T
    )


def _lab_roots(levels: Array) -> Array:
    """CIE Lab is linear in these, so they interpolate alike."""
    xyz = _xyz(levels) / _WHITE
    return np.asarray(np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29))


def hues_of(colours: Array) -> Array:
    """In degrees, around the white point of CIE Luv."""
    xyz = np.vstack([_WHITE, _xyz(channels(colours)[:, :3]).clip(1e-12)])
    uv = xyz[:, :2] * (4, 9) / (xyz @ (1, 15, 3))[:, None]
    return np.asarray(np.degrees(np.arctan2(*(uv[1:] - uv[0]).T[::-1])))


def ramp(colours: Array, at: Array, stops: Array | None = None) -> Array:
    """Colours between packed ones, mixed in Lab space; None outside 0 to 1."""
    if not len(levels := channels(colours)):
        raise RError("Must provide at least one colour to create a colour ramp")
    knots = np.linspace(0, 1, len(levels))
    if stops is not None:
        order = np.argsort(stops, kind="stable")
        at = np.interp(at, stops[order], np.linspace(0, 1, len(stops))[order], np.nan, np.nan)
    inside = (at >= 0) & (at <= 1)
    mixed = [np.interp(at[inside], knots, x) for x in (*_lab_roots(levels[:, :3]).T, levels[:, 3])]
    rgba = np.rint(np.c_[255 * _srgb(_cubed(np.column_stack(mixed[:3])) * _WHITE), mixed[3]])
    distinct, places = np.unique(rgba @ 256.0 ** np.arange(3, -1, -1), return_inverse=True)
    texts = [code[:7] if code[7:] == "FF" else code for code in hex_codes(channels(distinct))]
    found = np.full(len(at), None, object)
    found[inside] = np.array(texts, object)[places]
    return found


def _fractions(values: Array, limits: tuple[float, float]) -> Array:
    low, high = limits
    return values * 0 + 0.5 if is_zero_range(low, high) else (values - low) / (high - low)


def _ends(given: Sequence[float], name: str) -> tuple[float, float]:
    if len(given) != 2 or None in given:
        raise RError(f"`{name}` must be a vector of length 2.")
    return given[0], given[1]


def hue(
    ctx: Context,
    *,
    h: list[float] | None = None,
    c: float = 100,
    l: float = 65,  # noqa: E741
    h_start: float = 0,
    direction: int = 1,
) -> Discrete:
    def palette(levels: Sequence[str]) -> list[str]:
        first, last = _ends(h or (15, 375), "h")
        angles = np.linspace(first, last, len(levels), (last - first) % 360 >= 1) + h_start
        codes = hex_codes(to_levels(from_hcl(angles, c, l).clip(0, 1)))
        return codes[:: direction or 1]

    return palette


def grey(ctx: Context, *, start: float = 0.2, end: float = 0.8) -> Discrete:
    if not 0 <= min(start, end) <= max(start, end) <= 1:
        raise RError("invalid gray level, must be in [0,1].")

    def palette(levels: Sequence[str]) -> list[str]:
        shades = np.linspace(start**2.2, end**2.2, len(levels)) ** (1 / 2.2)
        return hex_codes(to_levels(np.outer(shades, [1, 1, 1])))

    return palette


def manual(ctx: Context, *, values: RValue) -> Discrete:
    choices = ctx.call("unclass", ctx.call("unlist", values))
    names = choices.names if isinstance(choices, Vector) else None

    def palette(levels: Sequence[str]) -> list[Any]:
        column = [np.nan if x is None else x for x in column_of(choices).tolist()]
        if names:
            return list(map(dict(zip(names, column, strict=True)).get, levels))
        if len(column) < len(levels):
            raise RError(
                f"Insufficient values in manual scale. {len(levels)} needed but only "
                f"{len(column)} provided."
            )
        return list(column)

    return palette


def is_brewer(name: str) -> bool:
    return any(name in names for names in BREWER.values())


def is_viridis(name: str) -> bool:
    return name in _VIRIDIS.values()


def brewer(
    ctx: Context, *, type: str = "seq", palette: RValue | None = None, direction: int = 1
) -> Discrete:
    choice = 1 if palette is None else next(iter(column_of(palette)), 1) or 0
    if not isinstance(choice, str):
        names = BREWER.get(type[:4].removesuffix("u").removesuffix("e"), [])
        if not 1 <= choice <= len(names):
            raise RError(f'There is no palette {choice:g} of type "{type}".')
        choice = names[int(choice) - 1]
    if not is_brewer(choice):
        ctx.warn(f'Unknown palette: "{choice}"')
        choice = "Greens"

    def colours(levels: Sequence[str]) -> list[str]:
        codes = as_character(ctx.call("brewer.pal", max(len(levels), 3), choice)).to_list()
        return codes[: len(levels)][:: direction or 1]

    return colours


def viridis(
    ctx: Context,
    *,
    alpha: float = 1,
    begin: float = 0,
    end: float = 1,
    direction: int = 1,
    option: str = "D",
) -> Discrete:
    if (name := _VIRIDIS.get(option, option)) not in _VIRIDIS.values():
        raise UnsupportedError(f"rformula does not have the viridis option '{option}'")

    def palette(levels: Sequence[str]) -> list[str]:
        from mizani.palettes import cmap_pal

        table = colours_of(ctx, Character.of(cmap_pal(name)(np.linspace(0, 1, 256))))
        at = np.linspace(begin, end, len(levels))[:: direction or 1]
        return [f"{code}{int(alpha * 255 + 0.5):02X}" for code in ramp(table, at)]

    return palette


def gradientn(ctx: Context, *, colours: RValue, values: list[float] | None = None) -> Continuous:
    packed, stops = colours_of(ctx, colours), None if values is None else np.array(values, float)
    if stops is not None and not len(stops):
        raise RError("`values` must have a place for each colour.")
    return lambda x, limits: ramp(packed, _fractions(x, limits), stops)


def _joined(ctx: Context, *given: tuple[RValue | None, str]) -> RValue:
    return ctx.call("c", *(usual if value is None else value for value, usual in given))


def gradient(ctx: Context, *, low: RValue | None = None, high: RValue | None = None) -> Continuous:
    return gradientn(ctx, colours=_joined(ctx, (low, "#132B43"), (high, "#56B1F7")))


def gradient2(
    ctx: Context,
    *,
    low: RValue | None = None,
    mid: RValue | None = None,
    high: RValue | None = None,
    midpoint: float = 0,
) -> Continuous:
    stops = _joined(ctx, (low, "#832424"), (mid, "white"), (high, "#3A3A98"))
    colours = gradientn(ctx, colours=stops)

    def palette(x: Array, limits: tuple[float, float]) -> Array:
        reach = max(abs(end - midpoint) for end in limits)
        return colours(x - midpoint, (-reach, reach))

    return palette


def smoothed(
    ctx: Context, discrete: Discrete, count: int, *, values: list[float] | None = None
) -> Continuous:
    """A gradient through some colours of a discrete palette."""
    return gradientn(ctx, colours=Character.of(discrete([""] * count)), values=values)


def interval(low: float, high: float, power: float = 1) -> Callable[..., Continuous]:
    """For sizes and opacities. With a power of one half, area follows the value."""

    def make(ctx: Context, *, range: list[float] | None = None) -> Continuous:
        first, last = _ends(range or (low, high), "range")
        return lambda x, limits: first + (last - first) * _fractions(x, limits) ** power

    return make


def steps(low: float, high: float, power: float = 1) -> Callable[..., Discrete]:
    def make(ctx: Context, *, range: list[float] | None = None) -> Discrete:
        ends = np.array(_ends(range or (low, high), "range")) ** (1 / power)
        return lambda levels: np.linspace(ends[0], ends[-1], len(levels)) ** power

    return make


def area(ctx: Context, *, max_size: float = 6) -> Continuous:
    return lambda x, limits: max_size * np.sqrt(np.abs(x) / (limits[1] or 1))


def shapes(ctx: Context, *, solid: bool = True) -> Discrete:
    def palette(levels: Sequence[str]) -> Sequence[float]:
        if len(levels) > len(_SHAPES[solid]):
            ctx.warn(
                "The shape palette can deal with a maximum of 6 discrete values because more "
                "than 6 becomes difficult to discriminate"
            )
        return _SHAPES[solid]

    return palette


def line_types(ctx: Context) -> Discrete:
    return lambda _: _LINE_TYPES
