"""R's ways of naming a colour, as integers 0xRRGGBBAA."""

import functools
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from rformula.plots.page import TRANSPARENT
from rformula.values import NULL, Array, Character, Context, List, Number, RError, to_value
from rformula.values.coercion import as_double

DEFAULT_PALETTE = (
    "black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "gray62",
)  # fmt: skip
_HEXADECIMAL = re.compile(r"#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")


class Palette:
    """The session's colours for numbers."""

    def __init__(self) -> None:
        self.colours = [_parsed(name) for name in DEFAULT_PALETTE]


@functools.cache
def named_colours() -> dict[str, int]:
    lines = Path(__file__).with_name("colour_names.txt").read_text("ascii").splitlines()
    return {name: int(code + "FF", 16) for name, code in map(str.split, lines[1:])}


def _parsed(text: str | None) -> int:
    if text is None or text in ("NA", "transparent"):
        return TRANSPARENT
    if text.startswith("#"):
        if not _HEXADECIMAL.fullmatch(text):
            raise RError("invalid RGB specification")
        digits = text[1:] if len(text) > 5 else "".join(digit * 2 for digit in text[1:])
        return int(digits.ljust(8, "F"), 16)
    found = named_colours().get(text.replace(" ", "").lower())
    if found is None:
        raise RError(f"invalid color name '{text}'")
    return found


def colours_of(ctx: Context, value: Any, background: int = TRANSPARENT) -> Array:
    """Colours from names, codes or palette numbers, of which 0 is the background."""
    value = to_value(value)
    if isinstance(value, List):
        count, value = len(value), ctx.call("unlist", value)
        if count and not len(value):
            raise RError("invalid color specification")
    if isinstance(value, Character):
        texts = value.data.tolist()
        known = {
            text: colours_of(ctx, float(text), background)[0]
            if text and text.isdecimal()
            else _parsed(text)
            for text in dict.fromkeys(texts)
        }
        return np.fromiter(map(known.__getitem__, texts), np.uint32, len(texts))
    if value is not NULL and not isinstance(value, Number):
        raise RError("invalid color specification")
    numbers = as_double(value).data
    places = np.where(np.isfinite(numbers), numbers, 0).astype(np.int64)
    if (places < 0).any():
        raise RError(f"numerical color values must be >= 0, found {places[places < 0][0]}")
    palette = np.array(ctx.state(Palette).colours, np.uint32)
    found = np.where(places == 0, np.uint32(background), palette[(places - 1) % len(palette)])
    return np.where(np.isfinite(numbers), found, np.uint32(TRANSPARENT))


def one_colour(ctx: Context, value: Any, background: int = TRANSPARENT) -> int:
    return int(next(iter(colours_of(ctx, value, background)), TRANSPARENT))


def channels(colours: Any) -> Array:
    """Red, green, blue and alpha from 0 to 255, along a new last axis."""
    found: Array = np.asarray(colours, np.int64)[..., None] >> np.array([24, 16, 8, 0]) & 255
    return found


def hex_codes(levels: Array) -> list[str]:
    """Rows of three or four channels, from 0 to 255, as ``#RRGGBB`` or ``#RRGGBBAA``."""
    digits, width = levels.astype(np.uint8).tobytes().hex().upper(), 2 * levels.shape[-1]
    return ["#" + digits[start : start + width] for start in range(0, len(digits), width)]


def colour_texts(colours: Iterable[int]) -> list[str]:
    """As ``par`` and ``palette`` show colours: by name where there is one."""
    names = {code: name for name, code in reversed(named_colours().items())}
    return ["transparent" if not code & 255 else names.get(code) or _code(code) for code in colours]


def _code(colour: int) -> str:
    return f"#{colour >> 8:06X}" if colour & 255 == 255 else f"#{colour:08X}"
