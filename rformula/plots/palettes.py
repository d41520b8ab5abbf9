"""Colour spaces and R's classic palettes, as fractions of red, green and blue along a last axis."""

from typing import Any

import numpy as np

from rformula.values import NA_REAL, Array

_WHITE_U, _WHITE_V = 0.1978398, 0.4683363  # D65
_XYZ_TO_RGB = np.array([
    [3.240479, -1.537150, -0.498535], [-0.969256, 1.875992, 0.041556],
    [0.055648, -0.204043, 1.057311],
])  # fmt: skip
BREWER = {
    "seq": [
        "Blues", "BuGn", "BuPu", "GnBu", "Greens", "Greys", "Oranges", "OrRd", "PuBu", "PuBuGn",
        "PuRd", "Purples", "RdPu", "Reds", "YlGn", "YlGnBu", "YlOrBr", "YlOrRd",
    ],
    "div": ["BrBG", "PiYG", "PRGn", "PuOr", "RdBu", "RdGy", "RdYlBu", "RdYlGn", "Spectral"],
    "qual": ["Accent", "Dark2", "Paired", "Pastel1", "Pastel2", "Set1", "Set2", "Set3"],
}  # fmt: skip


def to_levels(fractions: Any) -> Array:
    return np.asarray(np.floor(255 * fractions + 0.5), np.int64)


def from_hsv(hue: Any, saturation: Any, value: Any) -> Array:
    hue, saturation, value = np.broadcast_arrays(hue, saturation, value)
    part, sector = np.modf(hue * 6.0)
    low, falling = value * (1 - saturation), value * (1 - saturation * part)
    rising = value * (1 - saturation * (1 - part))
    wheel = np.stack([value, falling, low, low, rising, value], axis=-1)
    return np.take_along_axis(wheel, (sector.astype(int)[..., None] + [0, 4, 2]) % 6, axis=-1)


def from_hcl(hue: Any, chroma: Any, luminance: Any) -> Array:
    """Polar CIE LUV as sRGB, which may lie outside 0 to 1."""
    hue, chroma, light = np.broadcast_arrays(np.radians(hue), chroma, np.maximum(luminance, 1e-9))
    y = np.where(light > 7.999592, ((light + 16) / 116) ** 3, light / 903.3)
    u = chroma * np.cos(hue) / (13 * light) + _WHITE_U
    v = chroma * np.sin(hue) / (13 * light) + _WHITE_V
    x = 9 * y * u / (4 * v)
    linear = np.stack([x, y, -x / 3 - 5 * y + 3 * y / v], axis=-1) @ _XYZ_TO_RGB.T
    bright = 1.055 * np.abs(linear) ** (1 / 2.4) - 0.055
    return np.asarray(np.where(linear > 0.00304, bright, 12.92 * linear))


def _path(count: int, start: tuple[float, ...], end: tuple[float, ...]) -> Array:
    return from_hsv(*np.linspace(start, end, max(count, 0)).T)


def classic_palette(name: str, count: int) -> Array:
    """One of "heat", "terrain", "topo" and "cm": straight paths through hue, saturation, value."""
    half, third, quarter = count // 2, count // 3, count // 4
    if name == "heat":
        edge = 1 / (2 * max(quarter, 1))
        pale = _path(quarter, (1 / 6, 1 - edge, 1), (1 / 6, edge, 1))
        parts = [_path(count - quarter, (0, 1, 1), (1 / 6, 1, 1)), pale]
    elif name == "terrain":
        middle = (2 / 12, 1, 0.9)
        high = _path(count - half + 1, middle, (0, 0, 0.95))[1:]
        parts = [_path(half, (4 / 12, 1, 0.65), middle), high]
    elif name == "topo":
        parts = [
            _path(count - 2 * third, (43 / 60, 1, 1), (31 / 60, 1, 1)),
            _path(third, (23 / 60, 1, 1), (11 / 60, 1, 1)),
            _path(third, (10 / 60, 1, 1), (6 / 60, 0.3, 1)),
        ]
    else:
        is_even = count % 2 == 0
        cyan = _path(count - half, (0.5, 0.5, 1), (0.5, 0.5 / half if is_even and half else 0, 1))
        parts = [cyan, _path(half + 1, (10 / 12, 0, 1), (10 / 12, 0.5, 1))[1:]]
    return np.concatenate(parts)


def ramp(levels: Array, at: Array, bias: float = 1) -> Array:
    """Rows of channels, mixed at fractions of the way from the first to the last."""
    knots = np.linspace(0, 1, len(levels)) ** bias
    if len(levels) == 1:
        return np.repeat(levels, len(at), axis=0).astype(float)
    below = np.clip(np.searchsorted(knots, at, "right") - 1, 0, len(knots) - 2)
    share = ((at - knots[below]) / np.diff(knots)[below])[:, None]
    fractions = levels / 255
    mixed = fractions[below] + (fractions[below + 1] - fractions[below]) * share
    return np.where((at[:, None] >= 0) & (at[:, None] <= 1), np.clip(mixed, 0, 1) * 255, NA_REAL)
