"""A pillar is one printed column: a title, a type and cells that can shrink to a least width."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rformula.printing.text import Justify, display_width, max_width, pad_all
from rformula.printing.tibble.numbers import aligned_numbers
from rformula.printing.tibble.types import base_type, sized_label, type_label
from rformula.syntax.literals import backticked, escape
from rformula.values import (
    Character,
    Context,
    Double,
    Integer,
    List,
    Vector,
    as_character,
    as_double,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, row_count

ELLIPSIS = "…"
_LEAST_WIDTH = 5
_LEAST_TITLE = 20
_WIDEST_DECIMAL = 13
_NEEDS_QUOTES = re.compile(r'^$|^ | $|["\\\x00-\x1f\x7f]')


def cut(text: str, width: int) -> str:
    """The text within that width, ending in an ellipsis if it had to be cut."""
    if display_width(text) <= width:
        return text
    kept = text[: max(width - 1, 0)]
    while kept and display_width(kept) >= width:
        kept = kept[:-1]
    return kept + ELLIPSIS


def title_of(name: str | None) -> str:
    return backticked(name) if name else "``"


@dataclass(frozen=True)
class Pillar:
    cells: list[str]
    justify: Justify = "left"
    short_cells: list[str] | None = None
    """What stands in where the cells do not fit."""
    can_cut: bool = False
    title: str = ""
    type: str = ""

    @property
    def width(self) -> int:
        return max(max_width([self.title, *self.cells]), display_width(self.type) + 2, _LEAST_WIDTH)

    @property
    def least_width(self) -> int:
        cells = (
            0
            if self.can_cut
            else min(max_width(x) for x in (self.cells, self.short_cells or self.cells))
        )
        return max(cells, min(display_width(self.title), _LEAST_TITLE + 2), _LEAST_WIDTH)

    def lines(self, width: int, footnote: str) -> list[str]:
        """The title, type and cells. The footnote's mark ends a title that is cut."""
        cells = self.cells
        if self.short_cells:
            pairs = zip(cells, self.short_cells, strict=True)
            cells = [cell if display_width(cell) <= width else short for cell, short in pairs]
        title = self.title
        if display_width(title) > width:
            title = cut(title.strip("`") + "  ", width - len(footnote)) + footnote
        texts = [title, f"<{self.type[: width - 2]}>", *(cut(cell, width) for cell in cells)]
        # A list gives back the room that it does not use.
        is_list = self.short_cells and self.justify == "left"
        return pad_all(texts, self.justify, _LEAST_WIDTH if is_list else width)


def _text_pillar(column: Character, *, may_quote: bool = True) -> Pillar:
    texts = column.data.tolist()
    if may_quote and any(_NEEDS_QUOTES.search(text) for text in texts if text is not None):
        quoted = [None if text is None else escape(text, '"') for text in texts]
        missing = " <NA>" if max_width([*filter(None, quoted)]) > len("<NA>") else "<NA>"
        cells = [text or missing for text in quoted]
    else:
        cells = ["<NA>" if text is None else text for text in texts]
    return Pillar(cells, can_cut=True)


def _number_pillar(ctx: Context, column: Vector) -> Pillar:
    numbers, digits = as_double(column).data, int(ctx.option("pillar.sigfig") or 3)
    fixed, scientific = (
        aligned_numbers(numbers, digits, scientific=flag) for flag in (False, True)
    )
    if max_width(fixed) > (ctx.option("pillar.max_dec_width") or _WIDEST_DECIMAL):
        return Pillar(scientific, "right")
    return Pillar(fixed, "right", scientific)


def _clock_pillar(texts: list[str | None]) -> Pillar:
    """Hours that are all zero are left out, or else seconds that are."""
    texts = [None if text is None or text.strip() == "NA" else text.strip() for text in texts]
    if all(text.lstrip("-").startswith("00:") for text in texts if text):
        cells = [re.sub(r"00:(\d+):(.+)", "\\1'\\2\"", text or "NA ") for text in texts]
    else:
        is_whole = all(text.endswith(":00") for text in texts if text)
        cells = [(text or "NA").removesuffix(":00" * is_whole) for text in texts]
    return Pillar(pad_all(cells, "right"))


def _cells(ctx: Context, column: Vector) -> Pillar:
    classes = [name for name in column.classes if name not in ("AsIs", "ts")]
    if is_factor(column):
        return _text_pillar(as_character(column))
    if isinstance(column, Character):
        return _text_pillar(column)
    if isinstance(column, List) and "vctrs_list_of" in classes:
        return Pillar([f"[{sized_label(item).rpartition('[')[2]}" for item in column.data], "right")
    if isinstance(column, List) and "POSIXlt" not in classes:
        short = [f"<{base_type(item)}>" for item in column.data]
        return Pillar([f"<{sized_label(item)}>" for item in column.data], short_cells=short)
    if isinstance(column, Integer | Double) and not classes:
        return _number_pillar(ctx, column)
    if "hms" in classes:
        return _clock_pillar(as_character(ctx.call("format", column)).to_list())
    if "POSIXt" in classes:
        formatted = ctx.call("format", column, format="%Y-%m-%d %H:%M:%S")
    else:
        formatted = ctx.call("format" if classes else "as.character", column)
    return Pillar(["NA" if text is None else text for text in as_character(formatted).data])


def pillars_of(ctx: Context, title: str, column: Vector) -> Iterator[Pillar]:
    """One pillar, or several for a column that is a matrix or a frame."""
    if is_frame(column) and len(column):
        for place, (name, inner) in enumerate(column.items()):
            yield from pillars_of(ctx, f"{title * (not place)}${title_of(name)}", inner)  # type: ignore[arg-type]
    elif len(dim := column.dim or ()) > 1 and len(column):
        labels, height = dimnames_of(column)[1], row_count(column)
        for place in range(dim[1]):
            index = f'"{labels.data[place]}"' if labels else place + 1
            inner = column.like(column.data[place * height : (place + 1) * height])
            yield from pillars_of(ctx, f"{title * (not place)}[,{index}]", inner)
    else:
        yield replace(_cells(ctx, column), title=title, type=type_label(column))
