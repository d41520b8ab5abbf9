"""Missing values and missing combinations."""

import re
from typing import Literal

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.building import evaluated_in_turn, tibble_of
from rformula.tidy.casting import cast_like, check_vector, stack_frames
from rformula.tidy.joining import Keys, joined, key_matches, paired_rows
from rformula.tidy.mask import Mask
from rformula.tidy.quosures import Named, capture_all
from rformula.tidy.selection import selected_names
from rformula.tidy.verbs import group_pieces, groups_for, mask_for, rebuilt
from rformula.values import (
    NA_INTEGER,
    NULL,
    Array,
    Context,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Vector,
    as_list,
    coerce,
)
from rformula.values.attributes import drop_attributes
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import (
    column_names,
    incomplete_rows,
    is_frame,
    row_count,
    take_column_rows,
    with_columns,
)
from rformula.values.frames.construction import grid_codes
from rformula.values.frames.tibbles import make_tibble, regrouped, slice_rows, tibble_like
from rformula.values.groups.grouping import group_rows
from rformula.values.groups.ordering import stable_order


@r_function("drop_na")
def drop_na(ctx: Context, site: CallSite, data: RValue, dots: LazyDots) -> List:
    """Drop the rows that have a missing value in these columns, or in any."""
    frame = data_of(site, data)
    columns = map(frame.get, selected_names(ctx, frame, *dots)) if len(dots) else frame.data
    return slice_rows(frame, np.flatnonzero(~incomplete_rows(columns, row_count(frame))))


@r_function("replace_na")
def replace_na(ctx: Context, data: Vector, replace: RValue = NULL) -> RValue:
    """Replace NA with a value; for a frame, with a list of values by column."""
    if is_frame(data):
        if not isinstance(replace, List) and replace is not NULL:
            raise RError("`replace` must be a list.")
        values = dict(as_list(replace).items())
        return regrouped(
            with_columns(
                data,
                [
                    (name, replace_na(ctx, x, values[name]) if name in values else x)
                    for name, x in zip(column_names(data), data.data, strict=True)
                ],
            )
        )
    if row_count(replace) != 1:
        raise RError(f"Replacement for `data` must be length 1, not length {row_count(replace)}.")
    missing = (
        np.array([x is NULL for x in data.data], bool) if isinstance(data, List) else data.is_na()
    )
    if not missing.any():
        return data
    value = check_vector(cast_like(ctx, replace, data, "`replace`"), "`replace`")
    return value.like(
        np.where(missing, value.data, coerce(data, type(value)).data), data.attributes
    )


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
    for name in selected_names(ctx, frame, *dots):
        for direction in re.findall("down|up", _direction):
            missing = incomplete_rows([columns[name]], len(codes))
            columns[name] = take_column_rows(
                columns[name],
                _carried(missing, codes, order if direction == "down" else order[::-1]),
            )
    return with_columns(frame, columns)


def _sorted_distinct(value: Vector) -> RValue:
    """A factor gives all of its levels."""
    if is_factor(value):
        codes = [*range(1, len(levels_of(value)) + 1), *[NA_INTEGER] * bool(value.is_na().any())]
        return Integer.of(codes).with_attributes(drop_attributes(value, "names"))
    return take_column_rows(value, group_rows([value], sort=True).first)


def _crossed(ctx: Context, values: list[tuple[str | None, RValue]]) -> List:
    """Every combination of the rows; the last varies fastest."""
    values = [(name, x) for name, x in values if x is not NULL]
    if not all(isinstance(x, Vector) for _, x in values):
        raise RError("Each input must be a vector or a data frame.")
    codes = grid_codes([row_count(x) for _, x in reversed(values)])[::-1]
    columns: list[tuple[str | None, RValue]] = []
    for (name, value), rows in zip(values, codes, strict=True):
        taken = take_column_rows(value, rows)
        columns += taken.items() if is_frame(taken) and not name else [(name, taken)]
    return tibble_of(ctx, columns)


def _grid(mask: Mask, arguments: Named, *, distinct: bool) -> List:
    values = []
    for name, quosure in arguments:
        value = mask.evaluate(quosure)
        if distinct and value is not NULL:
            value = _sorted_distinct(check_vector(value, "Each argument"))
        values.append((name or (None if is_frame(value) else quosure.label), value))
    return _crossed(mask.ctx, values)


@r_function("expand_grid", "crossing", lacks=[".name_repair", ".vary"])
def expand_grid(ctx: Context, site: CallSite, dots: LazyDots) -> List:
    """Every combination of the values; crossing() sorts them and drops repeats first."""
    return _grid(
        mask_for(ctx, make_tibble({})),
        capture_all(ctx, dots.items()),
        distinct=site.name == "crossing",
    )


@r_function("nesting")
def nesting(ctx: Context, dots: LazyDots) -> RValue:
    """The combinations that are present, sorted."""
    return _sorted_distinct(tibble_of(ctx, evaluated_in_turn(ctx, dots.items())))


def _completed(ctx: Context, frame: List, grid: List) -> List:
    keys = Keys(column_names(grid), column_names(grid))
    matches = key_matches(ctx, grid, frame, keys)
    return joined(
        grid, frame, keys, matches, paired_rows(matches, "full", "all"), (".x", ".y"), False
    )


@r_function("expand", "complete", generic=True, lacks=["explicit", ".name_repair"])
def expand(
    ctx: Context, site: CallSite, data: RValue, dots: LazyDots, fill: RValue = NULL
) -> RValue:
    """Every combination of the columns' values; complete() adds the other columns."""
    frame, arguments = data_of(site, data), capture_all(ctx, dots.items())
    results = []
    for rows, keys in group_pieces(frame, keep=False):
        grid = _grid(mask_for(ctx, rows), arguments, distinct=True)
        table = _completed(ctx, rows, grid) if site.name.startswith("complete") else grid
        results.append(tibble_of(ctx, [*keys.items(), *table.items()], rows=row_count(table)))
    stacked = stack_frames(ctx, results)
    return replace_na(ctx, rebuilt(tibble_like(frame), stacked.items(), row_count(stacked)), fill)


@r_function("full_seq")
def full_seq(ctx: Context, x: RValue, period: RValue) -> RValue:
    return ctx.call("seq", ctx.call("min", x), ctx.call("max", x), by=period)
