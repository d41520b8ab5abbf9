"""Making and converting colours."""

from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import dimension_names, numeric_matrix
from rformula.packages.stats.made_functions import made_function
from rformula.plots.colours import (
    DEFAULT_PALETTE,
    Palette,
    channels,
    colour_texts,
    colours_of,
    hex_codes,
    named_colours,
)
from rformula.plots.palettes import classic_palette, from_hcl, from_hsv, ramp, to_levels
from rformula.plots.style import numbers, recycled
from rformula.runtime.binding import CallSite, Interpreter, r_function, unsupported_argument
from rformula.values import (
    Array,
    Builtin,
    Character,
    Context,
    Double,
    RError,
    RValue,
    Vector,
    as_character,
    from_array,
)
from rformula.values.frames import is_frame
from rformula.values.sequences import check_length

_ONE = Double.of([1.0])
_NAMED_PALETTES = {
    "default": DEFAULT_PALETTE,
    "r4": DEFAULT_PALETTE,
    "r3": ("black", "red", "green3", "blue", "cyan", "magenta", "yellow", "gray"),
}


def _codes(fractions: Array, alpha: RValue | None = None, rev: bool = False) -> Character:
    if alpha is not None and len(fractions):
        count = max(len(fractions), len(alpha))
        fractions = np.c_[np.resize(fractions, (count, 3)), recycled(numbers(alpha), count)]
    if (outside := ~((fractions >= 0) & (fractions <= 1))).any():
        what = "alpha level" if outside[:, 3:].any() else "color intensity"
        raise RError(f"{what} {fractions[outside][0]:g}, not in [0,1]".replace("nan", "NA"))
    return Character.of(hex_codes(to_levels(fractions))[:: -1 if rev else 1])


def _colours(ctx: Context, col: RValue) -> Array:
    """Here a factor stands for its labels, where in a plot it stands for its codes."""
    return colours_of(ctx, as_character(col) if col.inherits("factor") else col)


def _columns(*values: Any) -> list[Array]:
    parts = list(map(numbers, values))
    count = max(map(len, parts)) if all(map(len, parts)) else 0
    return [recycled(part, count) for part in parts]


@r_function("rgb", rename={"top": "maxColorValue"})
def rgb(
    ctx: Context,
    red: RValue,
    green: Double | None = None,
    blue: Double | None = None,
    alpha: Double | None = None,
    names: Character | None = None,
    top: float = 1,
) -> Character:
    """Colours from their red, green and blue, or from a matrix of them."""
    if green is None or blue is None:
        if not is_frame(red) and len(red.attr("dim") or ()) != 2:
            raise RError(f'argument "{"blue" if green else "green"}" is missing, with no default')
        if (table := numeric_matrix(ctx, red)).shape[1] < 3:
            raise RError("at least 3 columns needed")
        parts = list(table.T[:3])
    else:
        parts = [numbers(side) for side in (red, green, blue)]
    levels = np.column_stack(_columns(*parts, *filter(None, [alpha])))
    if names is not None and len(names) != len(levels):
        raise RError("invalid 'names' vector")
    return _codes((np.trunc(levels) if top == 255 else levels) / top).with_attr("names", names)


@r_function("gray", "grey")
def gray(level: Double, alpha: Double | None = None) -> Character:
    if not ((level.data >= 0) & (level.data <= 1)).all():
        raise RError("invalid gray level, must be in [0,1].")
    return _codes(np.repeat(level.data[:, None], 3, axis=1), alpha)


@r_function("hsv")
def hsv(
    h: Double = _ONE, s: Double = _ONE, v: Double = _ONE, alpha: Double | None = None
) -> Character:
    parts = np.array(_columns(h, s, v))
    if not ((parts >= 0) & (parts <= 1)).all():
        raise RError("invalid hsv color")
    return _codes(from_hsv(*parts), alpha)


@r_function("hcl", rename={"luminance": "l"})
def hcl(
    h: Double | None = None,
    c: Double | None = None,
    luminance: Double | None = None,
    alpha: Double | None = None,
) -> Character:
    hues, chromas, lights = _columns(h or 0, c or 35, luminance or 85)
    fractions = from_hcl(*np.nan_to_num([hues, chromas, lights], posinf=0, neginf=0))
    codes = _codes(np.clip(fractions, 0, 1), alpha).data
    is_known = recycled(np.isfinite(hues + chromas + lights), len(codes))
    return Character.of([code if ok else None for code, ok in zip(codes, is_known, strict=True)])


@r_function("rainbow")
def rainbow(
    n: int,
    s: float = 1,
    v: float = 1,
    start: float = 0,
    end: float | None = None,
    alpha: Double | None = None,
    rev: bool = False,
) -> Character:
    end = max(1, n - 1) / max(n, 1) if end is None else end
    if start == end or not (0 <= start <= 1 and 0 <= end <= 1):
        raise RError("'start' and 'end' must be distinct and in [0, 1].")
    hues = np.linspace(start, end + (start > end), check_length(max(n, 0))) % 1
    return _codes(from_hsv(hues, s, v), alpha, rev)


@r_function("heat.colors", "terrain.colors", "topo.colors", "cm.colors")
def classic(site: CallSite, n: int, alpha: Double | None = None, rev: bool = False) -> Character:
    return _codes(classic_palette(site.name.split(".")[0], check_length(max(n, 0))), alpha, rev)


@r_function("gray.colors", "grey.colors")
def grays(
    n: int,
    start: float = 0.3,
    end: float = 0.9,
    gamma: float = 2.2,
    alpha: Double | None = None,
    rev: bool = False,
) -> Character:
    if n < 0 or not (0 <= start <= 1 and 0 <= end <= 1 and gamma > 0):
        raise RError("'n' and 'gamma' must be positive, and 'start' and 'end' in [0, 1]")
    levels = np.linspace(start**gamma, end**gamma, check_length(n)) ** (1 / gamma)
    return _codes(np.repeat(levels[:, None], 3, axis=1), alpha, rev)


@r_function("hcl.colors")
def hcl_colours(
    n: int, palette: str = "viridis", alpha: Double | None = None, rev: bool = False
) -> Character:
    """The viridis palette."""
    if palette.lower() != "viridis":
        raise unsupported_argument("hcl.colors", "palette", palette)
    dark = np.linspace(1, 0, check_length(max(n, 0)))
    fractions = from_hcl(75 + 225 * dark, 95 - 55 * dark, 90 - 75 * dark**1.1)
    return _codes(np.clip(fractions, 0, 1), alpha, rev)


@r_function("colorRampPalette", "colorRamp")
def colour_ramp(
    ctx: Context,
    site: CallSite,
    colors: RValue,
    bias: float = 1,
    space: Literal["rgb", "Lab"] = "rgb",
    interpolate: Literal["linear", "spline"] = "linear",
    alpha: bool = False,
) -> Builtin:
    """A function that mixes these colours: n of them, or the channels at fractions of the way."""
    if space == "Lab" or interpolate == "spline":
        name, choice = ("space", space) if space == "Lab" else ("interpolate", interpolate)
        raise unsupported_argument(site.name, name, choice)
    levels = channels(_colours(ctx, colors))[:, : 3 + alpha]
    if not len(levels) or not bias > 0:
        raise RError("'bias' must be positive" if len(levels) else "need at least one colour")

    def mixed(x: Double) -> Array:
        return ramp(levels, x.data, bias)

    def spread(n: float) -> Character:
        places = np.linspace(0, 1, check_length(np.ceil(n)))
        return Character.of(hex_codes(ramp(levels, places, bias)))

    return made_function(site.name, mixed if site.name == "colorRamp" else spread)


@r_function("col2rgb")
def to_channels(ctx: Context, col: Vector, alpha: bool = False) -> Vector:
    if col.inherits("data.frame"):
        raise RError("invalid color specification")
    levels = channels(_colours(ctx, col))
    rows = ["red", "green", "blue", "alpha"][: 3 + alpha]
    return from_array(levels[:, : len(rows)].T, rows, col.names)


@r_function("adjustcolor")
def adjust(
    ctx: Context,
    col: RValue,
    alpha_f: float = 1,
    red_f: float = 1,
    green_f: float = 1,
    blue_f: float = 1,
) -> Character:
    """Scale the channels of colours."""
    fractions = channels(_colours(ctx, col)) / 255 * [red_f, green_f, blue_f, alpha_f]
    return _codes(np.clip(fractions, 0, 1))


@r_function("colors", "colours")
def colour_names(distinct: bool = False) -> list[str]:
    known = named_colours()
    return colour_texts(dict.fromkeys(known.values())) if distinct else list(known)


@r_function("palette", visibility="keep")
def palette(ctx: Interpreter, value: Character | None = None) -> list[str]:
    """Read or set the colours that numbers stand for."""
    current = ctx.state(Palette)
    old, ctx.visible = colour_texts(current.colours), value is None
    if value is not None and len(value) == 1:
        if (named := _NAMED_PALETTES.get(str(value.data[0]).lower())) is None:
            raise unsupported_argument("palette", "value", value.data[0])
        current.colours = colours_of(ctx, named).tolist()
    elif value is not None and len(value):
        current.colours = colours_of(ctx, value).tolist()
    return old


@r_function("rgb2hsv", rename={"top": "maxColorValue"})
def to_hsv(r: Double, g: Double | None = None, b: Double | None = None, top: float = 255) -> Vector:
    """Hue, saturation and value from the channels, or from a matrix with a row for each."""
    from matplotlib.colors import rgb_to_hsv

    if (g is None or b is None) and (r.dim or (0,))[0] != 3:
        raise RError("rgb must have 3 rows (internally)")
    levels = r.data.reshape(-1, 3) if g is None or b is None else np.column_stack(_columns(r, g, b))
    if not len(levels):
        raise RError("rgb matrix must have 3 rows")
    if not ((levels / top >= 0) & (levels / top <= 1)).all():
        raise RError("rgb values must be in [0, maxColorValue]")
    names = next((x.names for x in (r, g, b) if x and x.names and len(x) == len(levels)), None)
    names = as_character(dimension_names(r, 1)).to_list() if g is None else names
    return from_array(rgb_to_hsv(levels / top).T, ["h", "s", "v"], names or None)
