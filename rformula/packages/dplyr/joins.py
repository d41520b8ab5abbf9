"""Joining and binding tables, and treating their rows as sets."""

from typing import Literal

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.packages.dplyr.join_conditions import join_conditions
from rformula.packages.tibble.construction import tibble_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.casting import concatenate, stack_frames
from rformula.tidy.inequalities import one_match_each, unequal_pairs, with_unmatched
from rformula.tidy.joining import Keys, joined, key_matches, paired_rows, repeats
from rformula.tidy.quosures import evaluate_all
from rformula.tidy.verbs import rebuilt
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Character,
    Context,
    List,
    RError,
    RValue,
    Vector,
    as_list,
)
from rformula.values.attributes import dimnames_of, drop_attributes
from rformula.values.frames import (
    column_names,
    is_frame,
    is_table_shaped,
    row_count,
    row_labels,
)
from rformula.values.frames.tibbles import numbered_by_position, slice_rows
from rformula.values.groups.grouping import group_rows

Relationship = Literal["one-to-one", "one-to-many", "many-to-one", "many-to-many"]


def _check_relationship(ctx: Context, relationship: str | None, many: tuple[bool, bool]) -> None:
    if relationship is None and all(many):
        ctx.warn("Detected an unexpected many-to-many relationship between `x` and `y`.")
    if many[0] and relationship in ("one-to-one", "many-to-one"):
        raise RError("Each row in `x` must match at most 1 row in `y`.")
    if many[1] and relationship in ("one-to-one", "one-to-many"):
        raise RError("Each row in `y` must match at most 1 row in `x`.")


def _check_matched(kind: str, left: Array, right: Array) -> None:
    if kind in ("right", "inner") and not left.all():
        raise RError("Each row of `x` must have a match in `y`.")
    if kind in ("left", "inner") and not right.all():
        raise RError("Each row of `y` must be matched by `x`.")


@r_function("left_join", "right_join", "inner_join", "full_join", "cross_join", snake_case=True)
def join(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    by: RValue = NULL,
    copy: bool = False,  # both tables are in memory, so there is nothing to copy
    suffix: list[str] | None = None,
    *,
    keep: bool | None = None,
    na_matches: Literal["na", "never"] = "na",
    multiple: Literal["all", "any", "first", "last"] = "all",
    unmatched: Literal["drop", "error"] = "drop",
    relationship: Relationship | None = None,
) -> List:
    """Add the columns of y to the rows of x that have the same keys."""
    left, right, kind = (
        data_of(site, x),
        data_of(site, y),
        site.name.removesuffix("_join"),
    )
    if suffix is not None and len(suffix) != 2:
        raise RError("`suffix` must be a character vector of length 2.")
    keys, tests = (Keys([], []), []) if kind == "cross" else join_conditions(ctx, left, right, by)
    matches = key_matches(ctx, left, right, keys, match_na=na_matches == "na")
    if tests:
        if keep is False:
            raise RError(
                "Can't set `keep = FALSE` when using an inequality, rolling, or overlap join."
            )
        pairs = unequal_pairs(ctx, left, right, matches, tests, match_na=na_matches == "na")
        pairs = pairs if multiple == "all" else one_match_each(pairs, last=multiple == "last")
        counts = [
            np.bincount(p, minlength=len(codes))
            for p, codes in zip(pairs, matches[:2], strict=True)
        ]
        if relationship is not None:
            _check_relationship(
                ctx, relationship, (bool((counts[0] > 1).any()), bool((counts[1] > 1).any()))
            )
        if unmatched == "error":
            _check_matched(kind, *counts)
        rows = with_unmatched(pairs, matches, kind)
    else:
        if keys.left and multiple == "all":
            _check_relationship(ctx, relationship, repeats(matches))
        if unmatched == "error":
            _check_matched(
                kind, np.isin(matches.left, matches.right), np.isin(matches.right, matches.left)
            )
        rows = paired_rows(matches, kind, multiple)
    return joined(left, right, keys, matches, rows, suffix or (".x", ".y"), bool(keep))


@r_function("semi_join", "anti_join", snake_case=True)
def filtering_join(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    by: RValue = NULL,
    *,
    na_matches: Literal["na", "never"] = "na",
) -> List:
    """The rows of x that have a match in y, or that have none."""
    left, right = data_of(site, x), data_of(site, y)
    keys, tests = join_conditions(ctx, left, right, by)
    matches = key_matches(ctx, left, right, keys, match_na=na_matches == "na")
    if tests:
        rows, _ = unequal_pairs(ctx, left, right, matches, tests, match_na=na_matches == "na")
        found = np.bincount(rows, minlength=row_count(left)) > 0
    else:
        found = np.isin(matches.left, matches.right)
    return slice_rows(left, np.flatnonzero(found == (site.name == "semi_join")))


def _spread_out(
    arguments: list[tuple[str | None, RValue]], *, named_is_table: bool
) -> list[tuple[str | None, RValue]]:
    """The arguments, with a plain list standing for its elements."""
    items: list[tuple[str | None, RValue]] = []
    for name, value in arguments:
        is_list = isinstance(value, List) and not is_frame(value)
        is_table = (
            named_is_table
            and isinstance(value, List)
            and all(value.names or [""])
            and not any(isinstance(x, List) or x is NULL or x.attr("names") for x in value.data)
        )
        items += as_list(value).items() if is_list and not is_table else [(name, value)]
    return [(name, value) for name, value in items if value is not NULL]


def stacked_rows(ctx: Context, items: list[tuple[str | None, RValue]], label: str | None) -> List:
    if all(name and isinstance(x, Atomic) and x.names is None for name, x in items):
        return tibble_of(ctx, items)
    frames = []
    for place, (_, value) in enumerate(items, 1):
        if not is_frame(value) and not (
            isinstance(value, Vector) and (value.names or not len(value))
        ):
            raise RError(f"Argument {place} must be a data frame or a named atomic vector.")
        frames.append(value if is_frame(value) else tibble_of(ctx, as_list(value).items()))
    stacked = stack_frames(ctx, frames)
    heights, columns = [row_count(frame) for frame in frames], stacked.items()
    if label is not None:
        is_named = all(name for name, _ in items)
        names = Character.of(
            [name if is_named else str(place) for place, (name, _) in enumerate(items, 1)]
        )
        columns = [
            (label, Character(np.repeat(names.data, heights))),
            *(x for x in columns if x[0] != label),
        ]
    result = rebuilt(frames[0], columns, sum(heights))
    labelled = [isinstance(frame.attr("row.names"), Character) for frame in frames]
    if result.inherits("tbl_df") or not any(labelled):
        return result
    rows = [
        x
        for frame, has in zip(frames, labelled, strict=True)
        for x in (row_labels(frame).data if has else [""] * row_count(frame))
    ]
    return result.with_attr("row.names", Character.of(numbered_by_position(rows)))


@r_function("bind_rows", snake_case=True)
def bind_rows(ctx: Context, dots: LazyDots, _id: str | None = None) -> List:
    """Stack tables, matching columns by name and filling absent ones with NA."""
    return stacked_rows(ctx, _spread_out(evaluate_all(ctx, dots.items()), named_is_table=True), _id)


@r_function("bind_cols", snake_case=True)
def bind_cols(ctx: Context, dots: LazyDots, _name_repair: RValue | None = None) -> List:
    """Put tables and vectors side by side."""
    items = _spread_out(evaluate_all(ctx, dots.items()), named_is_table=False)
    return bind_cols_of(ctx, items, _name_repair or "unique")


def bind_cols_of(
    ctx: Context, items: list[tuple[str | None, RValue]], repair: RValue | str = "unique"
) -> List:
    columns: list[tuple[str | None, RValue]] = []
    for name, value in items:
        if is_table_shaped(value) and not name and not is_frame(value):
            labels = dimnames_of(value)[1]
            value = value.with_attributes(drop_attributes(value, "class"))  # a table stays wide
            value = as_list(ctx.call("as.data.frame", value)).with_attr("names", labels)
        columns += value.items() if isinstance(value, List) else [(name, value)]
    table = tibble_of(ctx, columns, repair)
    model = next((value for _, value in items if is_frame(value)), table)
    result = rebuilt(model, table.items(), row_count(table))
    labels = next(
        (
            x
            for _, value in items
            if isinstance(x := value.attr("row.names"), Character) and len(x) == row_count(table)
        ),
        None,
    )
    return (
        result.with_attr("row.names", labels)
        if labels and not result.inherits("tbl_df")
        else result
    )


@r_function("union", "union_all", "intersect", "setdiff", "setequal")
def set_operation(ctx: Context, site: CallSite, x: RValue, y: RValue) -> RValue | bool:
    """For frames, these work on whole rows; otherwise they are base R's."""
    if not is_frame(x):
        return (
            concatenate(ctx, [x, y])
            if site.name == "union_all"
            else ctx.call(f"base::{site.name}", x, y)
        )
    if not is_frame(y) or sorted(column_names(x)) != sorted(column_names(y)):
        raise RError("`x` and `y` are not compatible.")
    both = stacked_rows(ctx, [(None, x), (None, y)], None)
    if site.name == "union_all":
        return both
    groups, height = group_rows([both]), row_count(x)
    in_x, in_y = (
        np.bincount(codes, minlength=groups.size) > 0 for codes in np.split(groups.codes, [height])
    )
    if site.name == "setequal":
        return bool((in_x & in_y).all())
    kept = groups.first[
        {"union": in_x | in_y, "intersect": in_x & in_y, "setdiff": ~in_y}[site.name]
    ]
    return slice_rows(both if site.name == "union" else x, kept)
