"""Joining tables by their keys."""

from typing import Literal

import numpy as np

from rformula.packages.dplyr.arguments import check_empty, data_of
from rformula.packages.dplyr.join_conditions import join_conditions
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.syntax.deparser import deparse_line
from rformula.tidy.inequalities import one_match_each, unequal_pairs, with_unmatched
from rformula.tidy.joining import Keys, Matches, joined, key_matches, paired_rows, repeats
from rformula.values import NULL, Array, Context, List, Promise, RError, RValue, UnsupportedError
from rformula.values.frames import is_frame, row_count, with_columns
from rformula.values.frames.tibbles import slice_rows
from rformula.values.groups.grouping import rows_by_code

Relationship = Literal["one-to-one", "one-to-many", "many-to-one", "many-to-many"]


def _tables(ctx: Context, site: CallSite, x: RValue, y: RValue, copy: bool) -> tuple[List, List]:
    if copy and not is_frame(y):
        y = ctx.call("as.data.frame", y)
    return data_of(site, x), data_of(site, y)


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


def _unequal_rows(
    ctx: Context,
    kind: str,
    pairs: tuple[Array, Array],
    matches: Matches,
    relationship: str | None,
    unmatched: str,
) -> tuple[Array, Array]:
    left, right = (
        np.bincount(p, minlength=len(x)) for p, x in zip(pairs, matches[:2], strict=True)
    )
    if relationship is not None:
        _check_relationship(ctx, relationship, (bool((left > 1).any()), bool((right > 1).any())))
    if unmatched == "error":
        _check_matched(kind, left, right)
    return with_unmatched(pairs, matches, kind)


def _suffixes(suffix: list[str] | None) -> list[str]:
    if suffix is not None and (len(suffix) != 2 or None in suffix):
        raise RError("`suffix` must be a character vector of length 2.")
    return suffix or [".x", ".y"]


@r_function("left_join", "right_join", "inner_join", "full_join", internal=True, snake_case=True)
def join(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    by: RValue = NULL,
    copy: bool = False,
    suffix: list[str] | None = None,
    *,
    dots: LazyDots,
    keep: bool | None = None,
    na_matches: Literal["na", "never"] = "na",
    multiple: Literal["all", "any", "first", "last"] = "all",
    unmatched: Literal["drop", "error"] = "drop",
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
        rows = _unequal_rows(ctx, kind, pairs, matches, relationship, unmatched)
    else:
        if keys.left and multiple == "all":
            _check_relationship(ctx, relationship, repeats(matches))
        if unmatched == "error":
            _check_matched(
                kind, np.isin(matches.left, matches.right), np.isin(matches.right, matches.left)
            )
        rows = paired_rows(matches, kind, multiple)
    return joined(left, right, keys, matches, rows, _suffixes(suffix), bool(keep))


@r_function("cross_join")
def cross_join(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    dots: LazyDots,
    copy: bool = False,
    suffix: list[str] | None = None,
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
    return with_columns(left, dict(left.items()) | {name or deparse_line(y.expr): nested})
