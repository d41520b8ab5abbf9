"""A tibble as printed: a heading, the columns that fit the width, and notes on the rest."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.printing.text import display_width
from rformula.printing.tibble.pillars import ELLIPSIS, Pillar, pillars_of, title_of
from rformula.printing.tibble.types import type_label
from rformula.values import Context, List
from rformula.values.frames import has_automatic_row_names, row_count, take_column_rows
from rformula.values.frames.tibbles import grouping_of

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ZERO_WIDTH_SPACE = "\u200b"
_BOUND_SPACE = "\xa0"


def _option(ctx: Context, name: str, default: float) -> float:
    values = (ctx.option(f"{package}.{name}") for package in ("pillar", "tibble", "dplyr"))
    return next((float(value) for value in values if value is not None), default)


def group_heading(frame: List) -> tuple[str, str] | None:
    grouping = grouping_of(frame)
    if grouping.by_row:
        return "Rowwise:", ", ".join(grouping.names)
    return (
        ("Groups:", f"{', '.join(grouping.names)} [{grouping.size:,}]") if grouping.names else None
    )


def _wrapped(words: Sequence[str], start: str, indent: str, width: float) -> list[str]:
    lines, is_first = [start], True
    for word in words:
        if not is_first and display_width(lines[-1]) + 1 + display_width(word) >= width:
            lines.append(indent + word)
        else:
            lines[-1] += word if is_first else " " + word
        is_first = False
    return [line.replace(_BOUND_SPACE, " ") for line in lines]


def _heading(frame: List, width: float) -> list[str]:
    lines = _wrapped(
        f"{row_count(frame):,} × {len(frame):,}".split(), "# A tibble: ", "#   ", width
    )
    if groups := group_heading(frame):
        label, text = groups
        lines += _wrapped(text.split(), f"# {label:<9} " if text else f"# {label} ", "#   ", width)
    return lines


def _tier_widths(width: float, console: int, count: int) -> list[int]:
    """A table wider than the console continues below, in further tiers."""
    if width <= console:
        return [int(width)]
    return [console] * math.ceil(min(width / console, max(count, 1)))


def _latest_places(widths: Sequence[int], tiers: Sequence[int]) -> list[tuple[int, int]]:
    """For the pillars that fit at their least widths: the last tier and offset to end at."""
    tier = used = fitting = 0
    for width in widths:
        if used + width + 1 > tiers[tier]:
            tier, used = tier + 1, 0
        if tier == len(tiers) or width + 1 > tiers[tier]:
            break
        used, fitting = used + width + 1, fitting + 1
    places, tier, end = [], len(tiers) - 1, tiers[-1]
    for width in reversed(widths[:fitting]):
        while width + 1 > end:
            tier, end = tier - 1, tiers[tier - 1]
        places.append((tier, end))
        end -= width + 1
    return places[::-1]


def _laid_out(
    pillars: Sequence[Pillar], tiers: Sequence[int], margin: list[str]
) -> tuple[list[str], int, list[str]]:
    """The body's lines, the number of pillars in it, and the notes on titles that were cut.

    From the left, each pillar takes all the room that the least widths of the later ones leave.
    """
    places = _latest_places([pillar.least_width for pillar in pillars], tiers)
    blocks: dict[int, list[list[str]]] = {}
    notes: list[str] = []
    tier = used = 0
    for pillar, (last_tier, end) in zip(pillars, places, strict=False):
        rooms = [
            (end if place == last_tier else tiers[place]) - (used if place == tier else 0) - 1
            for place in range(tier, last_tier + 1)
        ]
        wanted = min(pillar.width, max(rooms))
        step = next(step for step, room in enumerate(rooms) if room >= wanted)
        tier, used = tier + step, (0 if step else used)
        mark = str(len(notes) + 1).translate(_SUPERSCRIPTS)
        if display_width(pillar.title) > wanted:
            notes.append(mark + _ZERO_WIDTH_SPACE + pillar.title.replace(" ", _BOUND_SPACE))
        blocks.setdefault(tier, [margin]).append(texts := pillar.lines(wanted, mark))
        used += display_width(texts[0]) + 1
    lines = [" ".join(row) for block in blocks.values() for row in zip(*block, strict=True)]
    return lines, len(places), notes


def _listed(items: Sequence[str]) -> list[str]:
    return [f"{item}," for item in items[:-1]] + list(items[-1:])


def _footer(
    rows_left: int, notes: list[str], hidden: list[tuple[str, Any]], has_body: bool,
    width: float, max_lines: float, max_columns: float,
) -> list[str]:  # fmt: skip
    parts = []
    if rows_left:
        parts.append([f"{rows_left:,}", "more", "row" + "s" * (rows_left > 1)])
    if notes:
        parts.append(["abbreviated", "names:" if notes[1:] else "name:", *_listed(notes)])
    if hidden:
        labels = [f"{title} <{type_label(column)}>" for title, column in hidden]
        if len(labels) > max_columns:
            labels = [*labels[: int(max_columns)], ELLIPSIS]
        counted = f"{len(hidden):,} {'more ' * has_body}variable{'s' * (len(hidden) > 1)}:"
        parts.append([*counted.split(), *_listed([x.replace(" ", _BOUND_SPACE) for x in labels])])
    lines: list[str] = []
    for words in parts:
        wrapped, room = _wrapped(words, "# ℹ ", "#   ", width), max_lines - len(lines)
        if len(wrapped) > room > 0:
            wrapped = wrapped[: int(room)]
            last = wrapped[-1]
            while display_width(last) + 2 >= width and ", " in last:
                last = last[: last.rindex(", ") + 1]
            wrapped[-1] = f"{last} {ELLIPSIS}"
        lines += wrapped * (room > 0)
    return lines


def tibble_lines(
    ctx: Context,
    frame: List,
    rows: float | None = None,
    width: float | None = None,
    max_extra_columns: float | None = None,
    max_footer_lines: float | None = None,
) -> list[str]:
    count, console = row_count(frame), int(ctx.option("width"))
    if rows is None or rows < 0:
        is_long = count > _option(ctx, "print_max", 20)
        rows = _option(ctx, "print_min", 10) if is_long else count
    shown = int(min(rows, count))
    width = width or _option(ctx, "width", console)
    pillars: list[Pillar] = []
    ends = []
    for name, column in frame.items()[: int(min(width, 2**31)) // 2] if shown else ():
        head: Any = take_column_rows(column, np.arange(shown))
        pillars += pillars_of(ctx, title_of(name), head)
        ends.append(len(pillars))
    digits = len(str(shown))
    star = "" if has_automatic_row_names(frame) else "*"
    margin = [text.rjust(digits) for text in ("", star, *map(str, range(1, shown + 1)))]
    tiers = [tier - digits for tier in _tier_widths(width, console, len(pillars))]
    body, fitting, notes = _laid_out(pillars, tiers, margin)
    hidden = frame.items()[sum(end <= fitting for end in ends) :]
    hidden = [(title_of(name) if shown or not name else name, column) for name, column in hidden]
    if max_extra_columns is None:
        max_extra_columns = _option(ctx, "max_extra_cols", 100)
    footer = _footer(
        count - shown, notes, hidden, bool(body), width,
        max(max_footer_lines or _option(ctx, "max_footer_lines", 7), 1),
        max_extra_columns,
    )  # fmt: skip
    return [*_heading(frame, width), *body, *footer]
