"""``glimpse``: a line for each column, with as many of its values as fit."""

from typing import Any

import numpy as np

from rformula.printing.text import display_width, pad_all
from rformula.printing.tibble.pillars import cut, title_of
from rformula.printing.tibble.table import group_heading
from rformula.printing.tibble.types import type_label
from rformula.syntax.literals import escape
from rformula.tidy.vectors import is_vector
from rformula.values import NULL, Character, Context, Double, List, RValue, as_character
from rformula.values.attributes import class_of
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import is_frame, row_count, take_column_rows


def _quoted(texts: Character) -> list[str]:
    return ["NA" if text is None else escape(text, '"') for text in texts.data]


def _values(ctx: Context, value: Any) -> list[str]:
    if is_frame(value) or value.attr("dim"):
        shape = (row_count(value), len(value)) if is_frame(value) else value.dim
        return [f"<{class_of(value)[0]}[{' x '.join(map(str, shape))}]>"]
    if is_factor(value):
        labels = as_character(value)
        if any("," in (level or "") for level in levels_of(value)):
            return _quoted(labels)
        return ["NA" if label is None else label for label in labels.data]
    if isinstance(value, Character):
        return _quoted(value)
    if isinstance(value, List):
        return [_element_text(ctx, item) for item in value.data]
    if not is_vector(value):
        return [] if value is NULL else [f"<{class_of(value)[0]}>"]
    if isinstance(value, Double) and (gaps := value.is_na()).any():
        # R formats each distinct value once, and to it NA and NaN are the same here.
        value = value.like(np.where(gaps, value.data[gaps][0], value.data), value.attributes)
    options = {} if value.inherits("Date") or value.inherits("POSIXt") else {"trim": True}
    texts = as_character(ctx.call("format", value, **options))
    return ["NA" if text is None else text for text in texts.data]


def _element_text(ctx: Context, item: RValue) -> str:
    if item is NULL:
        return "<NULL>"
    texts = _values(ctx, item)
    if isinstance(item, List):
        return f"[{', '.join(texts)}]"
    return texts[0] if len(texts) == 1 else f"<{', '.join(texts)}>"


def glimpse_lines(ctx: Context, frame: List, width: int) -> list[str]:
    lines = [f"Rows: {row_count(frame):,}", f"Columns: {len(frame):,}"]
    if groups := group_heading(frame):
        lines.append(" ".join(groups))
    rows = np.arange(min(row_count(frame), width // 3))
    titles = pad_all([title_of(name) for name, _ in frame.items()])
    starts = [f"$ {title} <{type_label(x)}> " for title, x in zip(titles, frame.data, strict=True)]
    rooms = [width - display_width(start) - 1 for start in starts]
    cut_rooms = iter(rooms)  # R cuts the k-th line that is too long to the k-th line's room
    for start, room, column in zip(starts, rooms, frame.data, strict=True):
        text = ", ".join(_values(ctx, take_column_rows(column, rows)))
        lines.append(
            start + (cut(text + "  ", next(cut_rooms)) if display_width(text) > room else text)
        )
    return lines
