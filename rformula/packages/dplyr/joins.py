"""Joining tables by their keys."""

from typing import Literal

import numpy as np

from rformula.packages.dplyr.arguments import check_empty, two_tables
from rformula.packages.dplyr.join_conditions import join_conditions
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.inequalities import one_match_each, unequal_pairs, with_unmatched
from rformula.tidy.joining import Keys, first_repeated, joined, key_matches, paired_rows
from rformula.tidy.messages import described, tidy_error, wrapped
from rformula.tidy.quosures import Quosure
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
)
from rformula.values.dispatching import given
from rformula.values.frames import is_frame, row_count, take_column_rows, with_columns
from rformula.values.frames.tibbles import slice_rows
from rformula.values.groups.grouping import rows_by_code

Relationship = Literal["one-to-one", "one-to-many", "many-to-one", "many-to-many"]


def _tables(ctx: Context, site: CallSite, x: RValue, y: RValue, copy: bool) -> tuple[List, List]:
    if copy and not is_frame(y):
        y = ctx.call("as.data.frame", y)
    return two_tables(site, x, y)


def _check_relationship(ctx: Context, relationship: str | None, rows: tuple[Array, Array]) -> None:
    """Without a stated relationship, only repeats on both sides are worth a warning."""
    sides = (("x", "y"), ("y", "x"))

    def repeat(side: int) -> str | None:
        row, (one, other) = first_repeated(rows[side]), sides[side]
        return (
            None
            if row is None
            else f"ℹ Row {row + 1} of `{one}` matches multiple rows in `{other}`."
        )

    if relationship:
        for side, limit in enumerate(relationship.split("-to-")[::-1]):
            if limit == "one" and (line := repeat(side)):
                raise tidy_error(
                    "Each row in `{}` must match at most 1 row in `{}`.".format(*sides[side]), line
                )
    elif (ours := repeat(0)) and (theirs := repeat(1)):
        headline = "Detected an unexpected many-to-many relationship between `x` and `y`."
        advice = (
            'ℹ If a many-to-many relationship is expected, set `relationship = "many-to-many"` '
            "to silence this warning."
        )
        ctx.warn(wrapped(headline, ours, theirs, advice))


def _check_matched(rows: tuple[Array, Array], x: List, y: List, unmatched: list[str]) -> None:
    """``unmatched`` says whether the join may drop rows: once for both tables, or for each."""
    if not 0 < len(unmatched) <= 2 or not set(unmatched) <= {"drop", "error"}:
        raise RError('`unmatched` must be one of "drop" or "error".')
    complaints = (
        ("Each row of `x` must have a match in `y`.", "`x` does not have a match"),
        ("Each row of `y` must be matched by `x`.", "`y` was not matched"),
    )
    for side, frame in enumerate((x, y)):
        if unmatched[-side] == "error" and len(
            lost := np.setdiff1d(np.arange(row_count(frame)), rows[side])
        ):
            raise tidy_error(complaints[side][0], f"ℹ Row {lost[0] + 1} of {complaints[side][1]}.")


def _suffixes(argument: Promise | None) -> list[str]:
    suffix = given(argument) or Character.of([".x", ".y"])
    if not isinstance(suffix, Character) or len(suffix) != 2:
        kind = f"{described(suffix)} of length {len(suffix)}"
        raise tidy_error(f"`suffix` must be a character vector of length 2, not {kind}.")
    if suffix.is_na().any():
        raise RError("`suffix` can't be `NA`.")
    return suffix.to_list()


@r_function("left_join", "right_join", "inner_join", "full_join", internal=True, snake_case=True)
def join(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    by: RValue = NULL,
    copy: bool = False,
    suffix: Promise | None = None,
    *,
    dots: LazyDots,
    keep: bool | None = None,
    na_matches: Literal["na", "never"] = "na",
    multiple: Literal["all", "any", "first", "last"] = "all",
    unmatched: list[str] | None = None,
    relationship: Relationship | None = None,
) -> List:
    """Add the columns of y to the rows of x that have the same keys."""
    check_empty(dots)
    left, right = _tables(ctx, site, x, y, copy)
    kind, match_na = site.name.removesuffix("_join"), na_matches == "na"
    keys, tests = join_conditions(ctx, left, right, by)
    matches = key_matches(ctx, left, right, keys, match_na=match_na)
    if tests:
        if keep is False:
            raise RError(
                "Can't set `keep = FALSE` when using an inequality, rolling, or overlap join."
            )
        pairs = unequal_pairs(ctx, left, right, matches, tests, match_na=match_na)
        pairs = pairs if multiple == "all" else one_match_each(pairs, last=multiple == "last")
        rows = with_unmatched(pairs, matches, kind)
    else:
        rows = paired_rows(matches, kind, multiple)
    if relationship or (keys.left and not tests):
        _check_relationship(ctx, relationship, rows)
    if unmatched is not None:
        _check_matched(rows, left, right, unmatched)
    return joined(left, right, keys, matches, rows, _suffixes(suffix), bool(keep))


@r_function("cross_join")
def cross_join(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    dots: LazyDots,
    copy: bool = False,
    suffix: Promise | None = None,
) -> List:
    """Every row of x with every row of y."""
    check_empty(dots)
    (left, right), keys = _tables(ctx, site, x, y, copy), Keys([], [])
    matches = key_matches(ctx, left, right, keys)
    return joined(
        left, right, keys, matches, paired_rows(matches, "inner", "all"), _suffixes(suffix), False
    )


@r_function("semi_join", "anti_join", internal=True, snake_case=True)
def filtering_join(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    by: RValue = NULL,
    copy: bool = False,
    *,
    dots: LazyDots,
    na_matches: Literal["na", "never"] = "na",
) -> List:
    """The rows of x that have a match in y, or that have none."""
    check_empty(dots)
    left, right = _tables(ctx, site, x, y, copy)
    keys, tests = join_conditions(ctx, left, right, by)
    matches = key_matches(ctx, left, right, keys, match_na=na_matches == "na")
    if tests:
        rows, _ = unequal_pairs(ctx, left, right, matches, tests, match_na=na_matches == "na")
        found = np.bincount(rows, minlength=row_count(left)) > 0
    else:
        found = np.isin(matches.left, matches.right)
    return slice_rows(left, np.flatnonzero(found == (site.name == "semi_join")))


@r_function("nest_join", snake_case=True, lacks=["unmatched"])
def nest_join(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: Promise,
    by: RValue = NULL,
    copy: bool = False,
    keep: bool | None = None,
    name: str | None = None,
    *,
    dots: LazyDots,
    na_matches: Literal["na", "never"] = "na",
) -> List:
    """x, with a list column that holds each row's matches in y."""
    check_empty(dots)
    left, right = _tables(ctx, site, x, y.force(), copy)
    keys, tests = join_conditions(ctx, left, right, by)
    if tests:
        raise UnsupportedError("rformula's nest_join() matches by equality only")
    matches = key_matches(ctx, left, right, keys, match_na=na_matches == "na")
    owners, rows = paired_rows(matches, "inner", "all")
    inner = with_columns(
        right, [pair for pair in right.items() if keep or pair[0] not in keys.right]
    )
    nested = List.of(
        [slice_rows(inner, rows[part]) for part in rows_by_code(owners, row_count(left))]
    )
    columns = dict(left.items())
    for key, both in zip(keys.left, matches.columns, strict=True):
        columns[key] = take_column_rows(both, np.arange(row_count(left)))
    return with_columns(left, columns | {name or Quosure(y.expr, site.env).label: nested})
