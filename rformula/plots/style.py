"""The graphical parameters of one call: those given to it, over those of the device.

Drawing functions take them as keywords with underscores for dots, as Python or R values:
``points(canvas, x, y, col="red", pch=19)``. None and NULL mean that one was not given.
"""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from rformula.plots.colours import colours_of, one_colour
from rformula.plots.page import TRANSPARENT, Pen
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Character,
    Logical,
    RError,
    RValue,
    as_character,
    as_double,
    to_value,
)

if TYPE_CHECKING:
    from rformula.plots.canvas import Canvas

Pars = Mapping[str, Any]
LINE_TYPES = {
    "blank": "blank", "solid": "", "dashed": "44", "dotted": "13", "dotdash": "1343",
    "longdash": "73", "twodash": "2262",
}  # fmt: skip
LINE_ENDS, LINE_JOINS = ("round", "butt", "square"), ("round", "mitre", "bevel")
NO_SYMBOL = -1
_POINTS_PER_WIDTH = 0.75
_MARK_PARS = frozenset(("col", "bg", "pch", "cex", "lty", "lwd"))


def is_given(value: Any) -> bool:
    return value is not None and value is not NULL


def with_defaults(pars: Pars, **defaults: Any) -> dict[str, Any]:
    return defaults | {name: value for name, value in pars.items() if is_given(value)}


def without(pars: Pars, *names: str) -> dict[str, Any]:
    return {name: value for name, value in pars.items() if name not in names}


def title_pars(pars: Pars, role: str) -> dict[str, Any]:
    """One title, such as "main", and its look."""
    return {name: value for name, value in pars.items() if name.endswith(role)}


def annotation_pars(pars: Pars) -> dict[str, Any]:
    """Those that reach the axes and titles: ``col`` and its like are for the data."""
    return without(pars, *_MARK_PARS)


def numbers(value: Any) -> Array:
    if isinstance(value, np.ndarray):
        return value.astype(float, copy=False).ravel(order="F")
    return as_double(to_value(value)).data


def recycled(values: Any, count: int) -> Array:
    return np.resize(values, count) if len(values) != count else np.asarray(values)


def line_type_names(value: Any) -> list[str]:
    """Each as one of `LINE_TYPES`, or as hexadecimal lengths."""
    value, names = to_value(value), list(LINE_TYPES)
    if not isinstance(value, Character):
        codes = np.nan_to_num(numbers(value), posinf=-1).astype(int)
        if (codes < 0).any():
            raise RError("invalid line type: must be length 2, 4, 6 or 8")
        return [names[code and (code - 1) % 6 + 1] for code in codes.tolist()]
    texts = [text or "blank" for text in value.to_list()]
    for text in set(texts) - set(names):
        if len(text) not in (2, 4, 6, 8):
            raise RError("invalid line type: must be length 2, 4, 6 or 8")
        if not re.fullmatch("[1-9a-fA-F]+", text):
            raise RError("invalid hex digit in 'color' or 'lty'")
    return texts


def letters_of(value: Any) -> Any:
    """Where R takes ``"ab"`` for ``c("a", "b")``."""
    texts = to_value(value)
    is_word = isinstance(texts, Character) and len(texts) == 1
    return list(as_character(texts).data[0] or "") or value if is_word else value


def symbol_codes(value: Any) -> Array:
    """``pch`` as R's symbol numbers and Unicode code points, with `NO_SYMBOL` for NA."""
    value = to_value(value)
    if isinstance(value, Character):
        return np.array([ord(text[0]) if text else NO_SYMBOL for text in value.to_list()], int)
    if value.inherits("factor"):
        raise RError("invalid plotting symbol")
    codes = numbers(value)
    if isinstance(value, Logical) and not np.isnan(codes).all():
        raise RError("only NA allowed in logical plotting symbol")
    return np.where(np.abs(codes) < 0xD800, np.abs(codes), NO_SYMBOL).astype(int)


def choice_of(value: RValue, choices: tuple[str, ...], what: str) -> str:
    """A line end or join, by name or by number from 0."""
    if not isinstance(value, Character):
        return choices[int(np.nan_to_num(numbers(value)[0])) % len(choices)]
    if value.data[0] not in choices:
        raise RError(f"invalid line {what}")
    return str(value.data[0])


class Style:
    def __init__(self, canvas: "Canvas", pars: Pars) -> None:
        self.canvas, self.pars = canvas, pars

    def value(self, name: str, default: Any = None) -> RValue:
        """As given, or else the default, or else the device's."""
        if len(given := to_value(self.pars.get(name))):
            return given
        return to_value(self.canvas.par.get(name) if default is None else default)

    def numbers(self, name: str, default: Any = None) -> Array:
        return numbers(self.value(name, default))

    def number(self, name: str, default: Any = None) -> float:
        return float(self.numbers(name, default)[0])

    def flag(self, name: str, default: bool | None = None) -> bool:
        return bool(self.number(name, default))

    def word(self, name: str, default: str | None = None) -> str:
        return str(as_character(self.value(name, default)).data[0])

    def colours(self, name: str = "col", default: Any = None) -> Array:
        ctx = self.canvas.ctx
        return colours_of(ctx, self.value(name, default), one_colour(ctx, self.canvas.par["bg"]))

    def text_colours(self) -> Array:
        """Unlike a mark, a label of the colour NA is drawn, in the device's."""
        colours, given = self.colours(), self.value("col")
        usual = np.uint32(one_colour(self.canvas.ctx, self.canvas.par["col"]))
        return np.where(given.is_na(), usual, colours) if isinstance(given, Atomic) else colours

    def fonts(self, name: str = "font") -> Array:
        return np.asarray(np.clip(np.nan_to_num(self.numbers(name), nan=1), 1, 5), int)

    def sizes(self, name: str = "cex") -> Array:
        """Font sizes in points. A call's ``cex`` multiplies the device's."""
        scales = np.nan_to_num(self.numbers(name, 1.0 if name == "cex" else None), posinf=0)
        return np.asarray(np.maximum(scales, 0) * self.canvas.par["cex"] * self.canvas.par["ps"])

    def label_look(self, kind: str = "") -> dict[str, Any]:
        """For `Canvas.write`: the look of text, or with "_axis" or "_lab" of such labels."""
        font, family = int(self.fonts(f"font{kind}")[0]), self.word("family")
        return {"colour": self.colours(f"col{kind}")[0], "font": font, "family": family}

    def pen(self, count: int = 1, colour: str = "col", default: Any = None) -> Pen:
        """For ``count`` strokes."""
        widths = np.maximum(np.nan_to_num(self.numbers("lwd"), posinf=0), 0) * _POINTS_PER_WIDTH
        colours, widths = fitted(self.colours(colour, default), count), fitted(widths, count)
        names = fitted(np.array(line_type_names(self.value("lty"))), count)
        if (is_blank := names == "blank").any():
            colours = np.where(is_blank, np.uint32(TRANSPARENT), colours)
        dashes = ["" if name == "blank" else LINE_TYPES.get(name, name) for name in names.tolist()]
        cap = choice_of(self.value("lend"), LINE_ENDS, "end").replace("square", "projecting")
        join = choice_of(self.value("ljoin"), LINE_JOINS, "join").replace("mitre", "miter")
        return Pen(colours, widths, dashes, cap, join)


def fitted(style: Array, count: int) -> Array:
    """A style of one element, or of one for each item."""
    return style if len(style) == 1 else recycled(style, max(count, 1))
