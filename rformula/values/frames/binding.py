"""``rbind`` for data frames."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.values.attributes import SHAPE_ATTRIBUTES, compact_row_names, drop_attributes
from rformula.values.base import NULL, RValue
from rformula.values.coercion import as_character
from rformula.values.combination import combine
from rformula.values.context import Context, warn
from rformula.values.dispatching import texts_of
from rformula.values.errors import RError, UnsupportedError
from rformula.values.factors import codes_of, is_factor, levels_of, make_factor
from rformula.values.frames import (
    column_names,
    has_automatic_row_names,
    is_frame,
    is_table_shaped,
    make_frame,
    make_unique,
    row_count,
    row_names,
    stored_row_names,
    take_column_rows,
    without_names,
)
from rformula.values.frames.column_kinds import is_timed
from rformula.values.frames.replacement import assign_rows
from rformula.values.groups.grouping import match
from rformula.values.identity import identical
from rformula.values.vectors import Character, Integer, List, Logical, Vector


def block_height(block: RValue) -> int:
    """The rows that an argument of ``rbind`` adds."""
    if is_frame(block):
        return row_count(block)
    return row_count(block.element(0)) if isinstance(block, List) else 1


def _aligned_columns(block: Vector, model: List, place: int) -> list[RValue]:
    """The block's values for each of the model's columns."""
    names = column_names(model)
    if not isinstance(block, List):
        if len(names) % len(block):
            warn(
                f"number of columns of result, {len(names)}, is not a multiple of vector length "
                f"{len(block)} of arg {place}"
            )
        codes = block.bare() if is_factor(block) else block  # only a factor takes a factor's labels
        return [
            take_column_rows(block if is_factor(column) else codes, np.array([j % len(block)]))
            for j, column in enumerate(model.data)
        ]
    if len(block) != len(names):
        if is_frame(block):
            raise RError("numbers of columns of arguments do not match")
        if len(block) > len(names):
            raise UnsupportedError("rformula's rbind() does not drop a list's further elements")
        raise RError("subscript out of bounds", hint="The list needs a value for each column.")
    if len({row_count(column) for column in block.data}) > 1:
        raise RError("invalid list argument: all variables should have the same length")
    given = block.names
    if given is None or given == names:
        return list(block.data)
    if sorted(given) != sorted(names):
        extra = ", ".join(f"'{name}'" for name in given if name not in names)
        raise RError("names do not match previous names", hint=extra and f"Unexpected: {extra}.")
    by_name = dict(zip(make_unique(given), block.data, strict=True))
    return [by_name[name] for name in make_unique(names)]


def stack_factors(parts: Sequence[Any], widening: Sequence[bool], ordered: bool) -> Integer:
    """One factor. The parts that are ``widening`` add their levels, or their strings."""
    levels: dict[str | None, None] = {}
    for part, widens in zip(parts, widening, strict=True):
        if widens and is_factor(part):
            levels |= dict.fromkeys(levels_of(part))
        elif widens and isinstance(part, Character):
            levels |= dict.fromkeys(part.data[~part.is_na()].tolist())
    table, codes = Character.of(levels), []
    for part in parts:
        if is_factor(part):
            codes.append(np.append(match(Character.of(levels_of(part)), table), -1)[codes_of(part)])
        else:
            codes.append(match(as_character(part), table))
        if ((codes[-1] < 0) & ~part.is_na()).any():
            warn("invalid factor level, NA generated")
    return make_factor(np.concatenate(codes), levels, ordered=ordered)


def _same_kind(first: RValue, other: RValue) -> bool:
    ours, theirs = (drop_attributes(x, "names") or {} for x in (first, other))
    return ours.keys() == theirs.keys() and all(identical(ours[k], theirs[k]) for k in ours)


def stack_column(
    ctx: Context, parts: Sequence[Any], model: Any, widening: Sequence[bool] | None = None
) -> RValue:
    """The parts end to end, as a column of the same kind as ``model``."""
    if is_table_shaped(model):
        stacked = ctx.call("rbind", *parts)
        if not is_frame(stacked) and stacked.attr("dimnames") is None:
            stacked = stacked.with_attr("dimnames", List.of([NULL, NULL]))
        return stacked.with_attr("class", model.attr("class"))
    if model.inherits("POSIXlt"):
        return ctx.call("c", *parts)
    if is_factor(model):
        ordered = all(part.inherits("ordered") for part in (model, *parts) if is_factor(part))
        widens = [
            x and not is_timed(part)
            for x, part in zip(widening or [True] * len(parts), parts, strict=True)
        ]
        return stack_factors(
            [texts_of(ctx, x) if is_timed(x) else x for x in parts], widens, ordered
        )
    is_plain = model.attributes is None or model.inherits("ts") or model.inherits("table")
    if model.is_object and not is_plain and not all(_same_kind(model, part) for part in parts):
        return _assigned_in_turn(ctx, parts, model)
    plain = [as_character(part) if part.attributes and is_factor(part) else part for part in parts]
    joined = combine(plain, use_names=isinstance(model, List))
    if is_plain:
        return joined
    kept = drop_attributes(model, *SHAPE_ATTRIBUTES) or {}
    return joined.with_attributes(kept | (joined.attributes or {}))


def _assigned_in_turn(ctx: Context, parts: Sequence[RValue], model: RValue) -> RValue:
    column, start = take_column_rows(model, np.full(sum(map(len, parts)), -1)), 0
    for part in parts:
        value = as_character(part) if is_factor(part) else part
        column = assign_rows(ctx, column, np.arange(start, start + len(part)), value)
        start += len(part)
    return column


def _stacked_row_names(blocks: Sequence[tuple[str | None, Vector]]) -> RValue:
    parts: list[Vector] = []
    count, is_counting, is_automatic = 0, True, True
    for name, block in blocks:
        height = block_height(block)
        labels: Vector = Integer(np.arange(1, height + 1, dtype=np.int32))
        counts_from_one = True
        if is_frame(block) and not has_automatic_row_names(block):
            own = row_names(block)
            counts_from_one, labels = identical(own, labels), own
        if name:
            texts = as_character(labels).data
            labels = Character.of([f"{name}.{text}" for text in texts] if height > 1 else [name])
        elif not isinstance(block, List) or (counts_from_one and is_counting):
            labels = Integer(labels.data + np.int32(count))
        if name or not counts_from_one:
            is_automatic = False
            expected = np.arange(count + 1, count + height + 1)
            is_counting &= isinstance(labels, Integer) and np.array_equal(labels.data, expected)
        parts.append(labels)
        count += height
    if is_automatic:
        return compact_row_names(count)
    joined: Any = combine(parts)
    if len(set(joined.data.tolist())) == count:
        return stored_row_names(joined)
    return Character.of(make_unique(as_character(joined).data.tolist(), ""))


def bind_rows(
    ctx: Context, model: List, blocks: Sequence[tuple[str | None, Vector]], *, label_rows: bool
) -> List:
    """Frames, lists and single rows under one another, with the columns of ``model``."""
    aligned = [_aligned_columns(block, model, place) for place, (_, block) in enumerate(blocks, 1)]
    widening = [is_frame(block) for _, block in blocks]
    if not any(widening):
        widening = [True] * len(blocks)
    columns = [
        stack_column(ctx, parts, column, widening)
        for column, parts in zip(model.data, zip(*aligned, strict=True), strict=True)
    ]
    count = sum(block_height(block) for _, block in blocks)
    rows = _stacked_row_names(blocks) if label_rows else compact_row_names(count)
    attributes = drop_attributes(model, "row.names", "class") or {}
    attributes |= {"row.names": rows, "class": model.attr("class") or NULL}
    return List(List.of(columns).data, attributes)


def filled_rows(ctx: Context, frames: Sequence[Any]) -> List:
    """Frames under one another, with NA where one lacks a column: plyr's ``rbind.fill``.

    A column stays a factor only if it is one in every frame that has it.
    """
    tables, heights = [dict(reversed(x.items())) for x in frames], [*map(row_count, frames)]
    columns = {}
    for name in dict.fromkeys(name for frame in frames for name in column_names(frame)):
        present = [table[name] for table in tables if name in table]
        model = present[0]
        if is_factor(model) and not all(map(is_factor, present)):
            model = as_character(model)
        elif (
            not isinstance(model, Character | Logical)
            and not is_factor(model)
            and any(map(is_factor, present))
        ):
            raise UnsupportedError(f"rformula does not stack the factor '{name}' under numbers")
        parts = [
            table.get(name) or take_column_rows(model, np.full(n, -1))
            for table, n in zip(tables, heights, strict=True)
        ]
        columns[name] = without_names(stack_column(ctx, parts, model))
    return make_frame(columns, sum(heights))
