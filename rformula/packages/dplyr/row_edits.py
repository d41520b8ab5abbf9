"""Changing a table's rows from those of another, matched by key."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from rformula.packages.dplyr.arguments import check_empty, two_tables
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.casting import cast_like, concatenate, stack_frames
from rformula.tidy.joining import Keys, key_matches
from rformula.tidy.messages import listed, tidy_error
from rformula.tidy.verbs import rebuilt
from rformula.values import NULL, Array, Context, List, RError, RValue
from rformula.values.frames import (
    column_names,
    incomplete_rows,
    row_count,
    take_column_rows,
    with_columns,
)
from rformula.values.frames.tibbles import regrouped, slice_rows

Policy = Literal["error", "ignore"]


def _conformed(ctx: Context, x: List, y: List, keys: Sequence[str] = ()) -> List:
    """y, with the types of x. Keys that only find rows need just a common type."""
    if extra := [name for name in column_names(y) if name not in column_names(x)]:
        problem = f"ℹ The following columns only exist in `y`: {listed(extra, '`')}."
        raise tidy_error("All columns in `y` must exist in `x`.", problem)
    models: dict[str, Any] = dict(x.items())
    columns = {
        name: new if name in keys else cast_like(ctx, new, models[name], f"y${name}", f"x${name}")
        for name, new in y.items()
    }
    return with_columns(y, columns)


def _rows_text(flags: Array) -> str:
    return f"`c({', '.join(map(str, np.flatnonzero(flags)[:50] + 1))})`."


def _codes(ctx: Context, x: List, y: List, by: list[str] | None) -> tuple[list[str], Array, Array]:
    if not len(y):
        raise RError("`y` must have at least one column.")
    if by is None:
        by = column_names(y)[:1]
        ctx.message(f'Matching, by = "{by[0]}"')
    for name in by:  # for the error, which is not a join's
        concatenate(
            ctx, [x.get(name) or NULL, y.get(name) or NULL], [f"x${name}", f"y${name}"].__getitem__
        )
    matches = key_matches(ctx, x, y, Keys(by, by))
    return by, matches.left, matches.right


def _appended(ctx: Context, x: List, y: List) -> List:
    stacked = stack_frames(ctx, [x, y])
    return rebuilt(x, stacked.items(), row_count(x) + row_count(y))


def _require_known(left: Array, right: Array, unmatched: Policy) -> None:
    if unmatched == "error" and not np.isin(right, left).all():
        rows = _rows_text(~np.isin(right, left))
        raise tidy_error(
            "`y` must contain keys that already exist in `x`.",
            f"ℹ The following rows in `y` have keys that don't exist in `x`: {rows}",
            'ℹ Use `unmatched = "ignore"` if you want to ignore these `y` rows.',
        )


@r_function("rows_append")
def rows_append(ctx: Context, site: CallSite, x: RValue, y: RValue) -> List:
    """Add the rows of y below those of x."""
    old, new = two_tables(site, x, y)
    return _appended(ctx, old, _conformed(ctx, old, new))


@r_function("rows_insert", lacks=["copy", "in_place"])
def rows_insert(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    by: list[str] | None = None,
    *,
    dots: LazyDots,
    conflict: Policy = "error",
) -> List:
    """Add the rows of y, whose keys must be new."""
    check_empty(dots)
    old, new = two_tables(site, x, y)
    new = _conformed(ctx, old, new)
    _, left, right = _codes(ctx, old, new, by)
    known = np.isin(right, left)
    if conflict == "error" and known.any():
        raise tidy_error(
            "`y` can't contain keys that already exist in `x`.",
            f"ℹ The following rows in `y` have keys that already exist in `x`: {_rows_text(known)}",
            'ℹ Use `conflict = "ignore"` if you want to ignore these `y` rows.',
        )
    return _appended(ctx, old, slice_rows(new, np.flatnonzero(~known)))


@r_function("rows_update", "rows_patch", "rows_upsert", lacks=["copy", "in_place"])
def rows_update(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    by: list[str] | None = None,
    *,
    dots: LazyDots,
    unmatched: Policy = "error",
) -> List:
    """Overwrite matching rows; a patch fills only NA, and an upsert also adds the new rows."""
    check_empty(dots)
    old, new = two_tables(site, x, y)
    keys, left, right = _codes(ctx, old, _conformed(ctx, old, new, column_names(new)), by)
    new = _conformed(ctx, old, new, () if site.name == "rows_upsert" else keys)
    if (repeated := np.bincount(right)[right] > 1).any():
        problem = f"ℹ The following rows contain duplicate key values: {_rows_text(repeated)}"
        raise tidy_error("`y` key values must be unique.", problem)
    if site.name != "rows_upsert":
        _require_known(left, right, unmatched)
    height = len(left)
    row_of_code = np.full(height + len(right) + 1, -1)
    row_of_code[right] = np.arange(len(right))
    sources, columns = row_of_code[left], dict(old.items())
    for name, column in new.items():
        if name not in keys:
            changed = sources >= 0
            if site.name == "rows_patch":
                present = np.append(~incomplete_rows([column], len(right)), False)
                changed = present[sources] & incomplete_rows([columns[name]], height)
            rows = np.where(changed, sources + height, np.arange(height))
            columns[name] = take_column_rows(concatenate(ctx, [columns[name], column]), rows)
    updated = regrouped(with_columns(old, columns))
    if site.name != "rows_upsert":
        return updated
    return _appended(ctx, updated, slice_rows(new, np.flatnonzero(~np.isin(right, left))))


@r_function("rows_delete", lacks=["copy", "in_place"])
def rows_delete(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    by: list[str] | None = None,
    *,
    dots: LazyDots,
    unmatched: Policy = "error",
) -> List:
    """Drop the rows whose keys are in y."""
    check_empty(dots)
    old, new = two_tables(site, x, y)
    _, left, right = _codes(ctx, old, new, by)
    _require_known(left, right, unmatched)
    return slice_rows(old, np.flatnonzero(~np.isin(left, right)))
