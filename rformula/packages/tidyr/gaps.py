"""Dropping and filling missing values."""

import re
from typing import Literal

import numpy as np

from rformula.packages.dplyr.arguments import columns_in, data_of
from rformula.packages.tidyr.arguments import table_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.casting import cast_like
from rformula.tidy.messages import must_be
from rformula.tidy.vectors import check_vector, missing_cells, missing_rows
from rformula.tidy.verbs import groups_for
from rformula.values import NULL, Array, Context, List, Promise, RError, RValue, as_list, coerce
from rformula.values.frames import is_frame, row_count, take_column_rows, with_columns
from rformula.values.frames.tibbles import regrouped, slice_rows
from rformula.values.groups.ordering import stable_order


@r_function("drop_na")
def drop_na(ctx: Context, site: CallSite, data: RValue, dots: LazyDots) -> List:
    """Drop the rows that have a missing value in these columns, or in any."""
    frame = checked = table_of(site, data)
    if len(dots):
        checked = with_columns(
            frame, [(x, frame.get(x) or NULL) for x in columns_in(ctx, frame, dots)]
        )
    return slice_rows(frame, np.flatnonzero(~missing_cells(checked).any(axis=0)))


@r_function("replace_na")
def replace_na(ctx: Context, data: RValue, replace: RValue = NULL) -> RValue:
    """Replace NA with a value; for a frame, with a list of values by column."""
    if not is_frame(data):
        return _filled(ctx, data, replace, "")
    if not isinstance(replace, List) and replace is not NULL:
        raise must_be("replace", "a list", replace, literal=False)
    values = dict(as_list(replace).items())
    columns = [
        (name, _filled(ctx, x, values[name], f"${name}") if name in values else x)
        for name, x in data.items()
    ]
    return regrouped(with_columns(data, columns))


def _filled(ctx: Context, data: RValue, replace: RValue, member: str) -> RValue:
    if is_frame(data):
        return replace_na(ctx, data, replace)
    if (size := row_count(replace)) != 1:
        raise RError(f"Replacement for `data{member}` must be length 1, not length {size}.")
    if data is NULL or not (missing := missing_rows(vector := check_vector(data, "`data`"))).any():
        return data
    cast = cast_like(ctx, replace, vector, f"replace{member}", f"data{member}")
    value = check_vector(cast, "`replace`")
    cells = np.where(np.resize(missing, len(data)), value.data[:1], coerce(data, type(value)).data)
    return value.like(cells, data.attributes)


def _carried(missing: Array, codes: Array, order: Array) -> Array:
    """For each row the nearest one with a value before it, along ``order`` and in its group."""
    starts = np.diff(codes[order], prepend=-1) != 0
    latest = np.maximum.accumulate(np.where(starts | ~missing[order], np.arange(len(order)), 0))
    sources = np.empty_like(order)
    sources[order] = order[latest]
    return sources


@r_function("fill", snake_case=True)
def fill(
    ctx: Context,
    site: CallSite,
    data: RValue,
    dots: LazyDots,
    _by: Promise | None = None,
    _direction: Literal["down", "up", "downup", "updown"] = "down",
) -> List:
    """Carry the last value that is present over missing ones, within each group."""
    frame = data_of(site, data)
    codes, columns = groups_for(ctx, frame, _by).codes, dict(frame.items())
    order = stable_order(codes)
    for name in columns_in(ctx, frame, dots):
        for direction in re.findall("down|up", _direction):
            missing = missing_rows(check_vector(columns[name], f"`{name}`"))
            columns[name] = take_column_rows(
                columns[name],
                _carried(missing, codes, order if direction == "down" else order[::-1]),
            )
    return with_columns(frame, columns)
