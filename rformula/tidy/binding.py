"""Tables under one another and side by side, as dplyr and purrr bind them."""

import itertools

import numpy as np

from rformula.tidy.building import Columns, repaired_names, tibble_of
from rformula.tidy.casting import dotted, one_way_table, stack_frames
from rformula.tidy.vectors import common_size
from rformula.tidy.verbs import rebuilt
from rformula.values import (
    Atomic,
    Character,
    Context,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_list,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import column_names, is_frame, is_table_shaped, row_count
from rformula.values.frames.tibbles import numbered_by_position, ungrouped


def _as_frame(ctx: Context, name: str | None, value: RValue, place: int) -> List:
    if is_frame(value):
        names = column_names(value)
        is_unique = len(set(names)) == len(names)
        return value if is_unique else value.with_names(repaired_names(ctx, names, "unique"))
    if not isinstance(value, Vector) or not (
        value.names or (isinstance(value, List) and not len(value))
    ):
        if name and isinstance(value, Vector):
            raise UnsupportedError(
                f"rformula's bind_rows() takes no matrix or lone value as `{name}`"
            )
        raise RError(f"Argument {place} must be a data frame or a named atomic vector.")
    cells = as_list(value).items()
    if value.inherits("table"):
        cells = [(name, one_way_table(cell)) for name, cell in cells]
    return tibble_of(ctx, cells)


def _stacked_row_names(frames: list[List]) -> Character | None:
    """Only row names that are text count."""
    labels = [
        x if isinstance(x := frame.attr("row.names"), Character) else None for frame in frames
    ]
    if not any(labels):
        return None
    parts = [
        x.data if x else [""] * row_count(frame) for x, frame in zip(labels, frames, strict=True)
    ]
    return Character.of(numbered_by_position([*itertools.chain(*parts)]))


def stacked_rows(ctx: Context, items: Columns, label: str | None = None) -> List:
    """``bind_rows``; ``label`` names a column that tells which item each row is from."""
    if all(name and isinstance(x, Atomic) and x.names is None for name, x in items):
        return tibble_of(ctx, items)
    frames = [_as_frame(ctx, *item, place) for place, item in enumerate(items, 1)]
    heights, columns = (
        [*map(row_count, frames)],
        stack_frames(ctx, frames, lambda at: items[at][0] or dotted(at)).items(),
    )
    if label is not None:
        names = [name or str(place) for place, (name, _) in enumerate(items, 1)]
        sources = Character(np.repeat(Character.of(names).data, heights))
        columns = [(label, sources), *(x for x in columns if x[0] != label)]
    result = rebuilt(frames[0], columns, sum(heights))
    labels = None if result.inherits("tbl_df") else _stacked_row_names(frames)
    return result.with_attr("row.names", labels) if labels else result


def joined_columns(ctx: Context, items: Columns, repair: RValue | str = "unique") -> List:
    """``bind_cols``."""
    is_list = [isinstance(x, List) and not is_frame(x) for _, x in items]
    common_size({x[0] or dotted(at): x[1] for at, x in enumerate(items) if not is_list[at]})
    columns: Columns = []
    for name, value in items:
        if is_table_shaped(value) and not name and not is_frame(value):
            titles = dimnames_of(value)[1]
            value = value.with_attr("class", None)  # a table stays wide
            value = as_list(ctx.call("as.data.frame", value)).with_attr("names", titles)
        columns += value.items() if isinstance(value, List) else [(name, value)]
    frames = [value for _, value in items if is_frame(value)]
    height = next((height for height in map(row_count, frames) if height > 1), None)
    table = tibble_of(ctx, columns, repair, height)
    model = next(iter(frames), table)
    if items and model is not items[0][1]:
        model = ungrouped(model)
    result = rebuilt(model, table.items(), row_count(table))
    for frame in () if result.inherits("tbl_df") else frames:
        labels = frame.attr("row.names")
        if isinstance(labels, Character) and len(labels) == row_count(table):
            return result.with_attr("row.names", labels)
    return result
