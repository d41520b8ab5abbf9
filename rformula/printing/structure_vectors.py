"""The one line in which ``str`` describes an atomic vector: its kind, its extent, a few values."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rformula.printing.elements import format_elements, string_texts
from rformula.printing.marks import Marks
from rformula.printing.style import PrintStyle
from rformula.printing.text import display_width, trimmed
from rformula.values import (
    Atomic,
    Character,
    Complex,
    Context,
    Double,
    Function,
    Integer,
    Logical,
    Vector,
    as_character,
    as_double,
)
from rformula.values.factors import is_factor, levels_of
from rformula.values.numerics.rounding import round_significant
from rformula.values.text.number_text import counted, number_text

TYPE_ABBREVIATIONS = {
    "logical": "logi", "integer": "int", "double": "num", "complex": "cplx", "character": "chr",
    "raw": "raw",
}  # fmt: skip
_TRUNCATED = "| __truncated__"
_LEVELS_WIDTH = 13


@dataclass(frozen=True)
class StructureOptions:
    """The arguments of ``str``."""

    style: PrintStyle
    max_level: float | None = None
    vec_len: float | None = None
    """None at the top level, unless given: strings then fill the line."""
    nchar_max: int = 128
    give_attr: bool = True
    give_head: bool = True
    give_length: bool = True
    list_len: int = 99
    nest_lev: int = 0
    indent: str = " "
    number_formatter: Function | None = None

    @property
    def count(self) -> float:
        """The basis for how many elements show; each type has its own multiple of it."""
        return 4 if self.vec_len is None else self.vec_len


def vector_summary(ctx: Context, vector: Atomic, options: StructureOptions) -> str:
    head = _head(vector, options) if options.give_head else ""
    if isinstance(vector, Character):
        return head + strings_preview(vector.data, len(vector), options, display_width(head))
    shown = vector.like(vector.data[: _shown_count(vector, options)])
    if vector.inherits("hms"):
        clocks = as_character(ctx.call("as.character.hms", shown)).to_list()
        return head + _preview(clocks, len(vector))
    if vector.classes[:1] == ["AsIs"] and len(vector.dim or ()) < 2:
        texts = as_character(ctx.call("format.AsIs", shown)).to_list()
        return head + _preview(texts, len(vector))
    if vector.inherits("difftime"):
        return head + _preview(as_character(shown).to_list(), len(vector))
    return head + _preview(_number_texts(ctx, shown, options), len(vector))


def _head(vector: Atomic, options: StructureOptions) -> str:
    if is_factor(vector):
        return _factor_head(vector, options)
    extent = extent_text(vector, options)
    if vector.inherits("ts") and (times := vector.attr("tsp")):
        start, end = (number_text(x, options.style.digits) for x in as_double(times).data[:2])
        return f" Time-Series{extent} from {start} to {end}: "
    label = f" '{vector.classes[0]}'" if vector.is_object else ""
    named = " Named" if vector.attr("names") else ""
    return f"{label}{named} {TYPE_ABBREVIATIONS[vector.type_name]}{extent} "


def extent_text(vector: Vector, options: StructureOptions) -> str:
    if dim := vector.dim:
        ranges = ", ".join("0 " if n == 0 else "1" if n == 1 else f"1:{n}" for n in dim)
        return f"{' ' * bool(len(vector))}[{ranges}{'(1d)' * (len(dim) == 1)}]"
    if not options.give_length:
        return " " * (len(vector) > 1)
    return "(0)" if not len(vector) else f" [1:{len(vector)}]" * (len(vector) > 1)


def _factor_head(factor: Integer, options: StructureOptions) -> str:
    levels, ordered = levels_of(factor), factor.inherits("ordered")
    texts = string_texts(levels[:_LEVELS_WIDTH], options.style)
    starts = itertools.accumulate((display_width(text) + 1 for text in texts), initial=0)
    shown = [text for text, start in zip(texts, starts, strict=False) if start <= _LEVELS_WIDTH]
    shown = [cut_short(text, options, '"') for text in shown] + [".."] * (len(shown) < len(levels))
    listed = " " + ("<" if ordered else ",").join(shown) if levels else ""
    extent = extent_text(factor, options).lstrip() if factor.dim else ""
    kind = "Ord.factor" if ordered else "Factor"
    return f" {kind}{extent} w/ {counted(len(levels), 'level')}{listed}: "


def _shown_count(vector: Atomic, options: StructureOptions) -> int:
    if vector.inherits("difftime"):
        multiple = 1.0
    elif isinstance(vector, Double):
        multiple = 2.5 if _are_short(vector, options) else 1.25
    else:
        multiple = {Integer: 2.5, Logical: 1.5, Complex: 0.75}.get(type(vector), 1.0)
    return round(multiple * options.count)


def _are_short(vector: Double, options: StructureOptions) -> bool:
    """Whether the first numbers lose nothing at the digits shown."""
    sizes = np.abs(vector.data[: round(2.5 * options.count)])
    sizes = sizes[sizes > 0]
    if not ((sizes > 1e-10) & (sizes < 1e10)).all():
        return False
    rounded = round_significant(sizes, np.full(len(sizes), float(options.style.digits)))
    return bool((np.abs(sizes - rounded) <= 9e-16 * sizes).all())


def _number_texts(ctx: Context, shown: Vector, options: StructureOptions) -> list[str]:
    if options.number_formatter and isinstance(shown, Integer | Double | Complex):
        return as_character(ctx.call(options.number_formatter, shown)).to_list()
    texts = format_elements(shown, options.style.but(decimal_mark="."))
    marks = Marks(decimal=options.style.decimal_mark, drop_trailing_zeros=True)
    return marks.apply([text.lstrip() for text in texts])


def strings_preview(
    first: Sequence[str | None] | np.ndarray, length: int, options: StructureOptions, used: int
) -> str:
    """The first of ``length`` strings. ``used`` is the width that the line has so far."""
    if options.vec_len is not None:
        count = round(options.vec_len)
    else:
        room = options.style.width - 3 - 3 * options.nest_lev - used
        widths = (display_width(x or "") + 3 for x in first[: max(room, 0)])
        count = max(1, sum(end < room for end in itertools.accumulate(widths)))
    texts = string_texts(first[:count], options.style)
    return _preview([cut_short(text, options, '"') for text in texts], length)


def _preview(texts: list[str], length: int) -> str:
    texts = ["NA" if text is None else text for text in texts]
    return " ".join(texts or ["NULL"] * bool(length)) + " ..." * (len(texts) < length)


def cut_short(text: str, options: StructureOptions, closing: str = "") -> str:
    if display_width(text) <= options.nchar_max:
        return text
    ending = closing + _TRUNCATED
    return trimmed(text, options.nchar_max - len(ending)) + ending
