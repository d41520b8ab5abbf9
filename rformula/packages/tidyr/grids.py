"""Every combination of some values, and the rows that a table lacks of them."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from rformula.packages.tidyr.arguments import table_of
from rformula.packages.tidyr.gaps import replace_na
from rformula.runtime.binding import CallSite, LazyDots, no_method, r_function
from rformula.runtime.conversion import first_of
from rformula.tidy.building import Columns, evaluated_in_turn, tibble_of
from rformula.tidy.casting import interleave, stack_frames
from rformula.tidy.joining import Keys, joined, key_matches, paired_rows
from rformula.tidy.quosures import Named, capture_all
from rformula.tidy.vectors import check_vector, common_size
from rformula.tidy.verbs import empty_piece, group_pieces, mask_for, rebuilt
from rformula.values import NULL, Context, List, RError, RValue, UnsupportedError, as_double
from rformula.values.frames import column_names, is_frame, row_count, take_column_rows
from rformula.values.frames.column_kinds import is_numeric
from rformula.values.frames.combinations import sorted_distinct
from rformula.values.frames.construction import grid_codes
from rformula.values.frames.tibbles import make_tibble, tibble_like


def _crossed(ctx: Context, values: Columns, repair: RValue | None, first_fastest: bool) -> List:
    """Every combination of the rows."""
    values = [(name, check_vector(x, "Each input")) for name, x in values if x is not NULL]
    step = 1 if first_fastest else -1
    codes = grid_codes([row_count(x) for _, x in values[::step]])[::step]
    columns: Columns = []
    for (name, value), rows in zip(values, codes, strict=True):
        taken = take_column_rows(value, rows)
        columns += taken.items() if is_frame(taken) and not name else [(name, taken)]
    return tibble_of(ctx, columns, repair or "check_unique")


def _inputs(ctx: Context, frame: List, arguments: Named, *, distinct: bool) -> Columns:
    mask, values = mask_for(ctx, frame), Columns()
    for name, quosure in arguments:
        value = mask.evaluate(quosure)
        if distinct and value is not NULL:
            value = sorted_distinct(check_vector(value, "Each argument"))
        values.append((name or (None if is_frame(value) else quosure.label), value))
        if name and not len(frame) and value is not NULL:
            mask.set(name, value)
    return values


@r_function("expand_grid", "crossing", snake_case=True)
def expand_grid(
    ctx: Context,
    site: CallSite,
    dots: LazyDots,
    _name_repair: RValue | None = None,
    _vary: Literal["slowest", "fastest"] = "slowest",
) -> List:
    """Every combination of the values; crossing() sorts them and drops repeats first."""
    arguments = capture_all(ctx, dots.items())
    values = _inputs(ctx, make_tibble({}), arguments, distinct=site.name == "crossing")
    labels = [x.label for name, x in arguments if not name]
    if len(set(labels)) < len(labels) and _name_repair is None:
        raise UnsupportedError(f"rformula's {site.name}() needs names for arguments that are alike")
    return _crossed(ctx, values, _name_repair, _vary == "fastest")


@r_function("nesting", snake_case=True)
def nesting(ctx: Context, dots: LazyDots, _name_repair: RValue | None = None) -> RValue:
    """The combinations that are present, sorted."""
    columns = evaluated_in_turn(ctx, dots.items())
    common_size({name or "": x for name, x in columns if x is not NULL})
    table = tibble_of(ctx, columns, _name_repair or "check_unique")
    return sorted_distinct(table) if len(table) else make_tibble({}, 1)


def _by_group(
    ctx: Context,
    frame: List,
    dots: LazyDots,
    repair: RValue | None,
    finish: Callable[[List, List], List],
) -> List:
    """What ``finish`` makes of each group's rows and their grid, stacked beside the keys."""
    arguments, results = capture_all(ctx, dots.items()), []
    for rows, keys in group_pieces(frame, keep=False) or [empty_piece(frame, keep=False)]:
        table = finish(
            rows, _crossed(ctx, _inputs(ctx, rows, arguments, distinct=True), repair, False)
        )
        results.append(tibble_of(ctx, [*keys.items(), *table.items()], rows=row_count(table)))
    stacked = stack_frames(ctx, results)
    return rebuilt(tibble_like(frame), stacked.items(), row_count(stacked))


@r_function("expand", generic=True, snake_case=True)
def expand(
    ctx: Context, site: CallSite, data: RValue, dots: LazyDots, _name_repair: RValue | None = None
) -> List:
    """Every combination of the columns' values."""
    return _by_group(ctx, table_of(site, data), dots, _name_repair, lambda _, grid: grid)


@r_function("full_seq")
def full_seq(ctx: Context, x: RValue, period: RValue) -> RValue:
    if not is_numeric(x):
        raise no_method("full_seq", x)
    full = ctx.call("seq", ctx.call("min", x), ctx.call("max", x), by=period)
    steps = (as_double(x).data - as_double(full).data[0]) / first_of(as_double(period), "period")
    if (abs(steps - steps.round()) > 1e-6).any():
        raise RError("`x` is not a regular sequence.")
    return as_double(full).with_attributes(full.attributes) if x.is_object else full


@r_function("complete", generic=True)
def complete(
    ctx: Context,
    site: CallSite,
    data: RValue,
    dots: LazyDots,
    fill: RValue = NULL,
    explicit: bool = True,
) -> List:
    """The data with a row for each combination; without ``explicit`` only those are filled."""

    def completed(frame: List, grid: List) -> List:
        keys = Keys(column_names(grid), column_names(grid))
        matches = key_matches(ctx, grid, frame, keys)
        rows = paired_rows(matches, "full", "all")
        table = joined(grid, frame, keys, matches, rows, (".x", ".y"), False)
        filled: Any = replace_na(ctx, table, fill)
        if not explicit:
            filled = interleave(ctx, {"data": table, "fill": filled}, (rows[1] < 0).astype(np.intp))
        return filled  # type: ignore[no-any-return]

    return _by_group(ctx, table_of(site, data), dots, None, completed)
