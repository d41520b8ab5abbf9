"""Picking rows by position, by rank and at random."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import check_empty, check_unnamed, data_of, frame_argument
from rformula.packages.dplyr.reporting import reported
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse_line
from rformula.tidy.casting import concatenate
from rformula.tidy.computing import row_values
from rformula.tidy.mask import Mask
from rformula.tidy.messages import explained, tidy_error
from rformula.tidy.quosures import Quosure, capture, capture_all
from rformula.tidy.vectors import (
    check_vector,
    is_unspecified,
    sized,
    subscript_problem,
    unusable_subscript,
    without_lone_column,
)
from rformula.tidy.verbs import mask_for
from rformula.values import (
    NULL,
    Array,
    Context,
    Double,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    as_double,
    as_integer,
)
from rformula.values.frames import column_names, incomplete_rows, is_table_shaped, take_column_rows
from rformula.values.frames.tibbles import Grouping, slice_rows, sort_proxy
from rformula.values.groups.grouping import group_rows, plain_columns, rows_by_code
from rformula.values.groups.ordering import order_rows, ranks, stable_order
from rformula.values.indexing.subscripts import select


def _finding_rows(ctx: Context) -> AbstractContextManager[None]:
    return explained(ctx, lambda: ["Can't compute indices."])


def _sliced(mask: Mask, choose: Callable[[Array], Array]) -> List:
    """``choose`` gives places within a group from its rows."""
    taken = [rows[choose(rows)] for rows in mask.grouping.rows]
    return slice_rows(mask.frame, np.concatenate([np.empty(0, np.intp), *taken]))


@r_function("slice", internal=True, snake_case=True)
def slice_(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _by: Promise | None = None,
    _preserve: bool = False,
) -> List:
    """Rows by their position in each group; negative positions drop rows."""
    check_unnamed(dots)
    arguments = []
    with reported(mask_for(ctx, data_of(site, _data), _by), site.name) as mask:
        for name, quosure in capture_all(ctx, dots.items()):
            mask.argument = (name, quosure)
            arguments.append(mask.evaluate_groups(quosure, partial(_positions, mask, quosure)))
    parts = [values[group] for group in range(mask.grouping.size) for values in arguments]
    is_plain = len(parts) == 1 and type(parts[0]) is Integer and not parts[0].attributes
    index: Any = parts[0] if is_plain else concatenate(ctx, [Integer.of([]), *parts])
    owners = np.repeat(np.arange(len(parts)) // max(len(arguments), 1), [*map(len, parts)])
    known = ~index.is_na()
    rows = _rows_at(mask.grouping, owners[known], index.data[known])
    return slice_rows(mask.frame, rows, keep_groups=_preserve)


def _positions(mask: Mask, code: Quosure, given: RValue) -> RValue:
    index = without_lone_column(given)
    if index is NULL or is_unspecified(index):
        return index
    if problem := subscript_problem(index, "numeric"):
        raise unusable_subscript("subset elements", code.label, problem)
    if is_table_shaped(given):
        mask.warn_at_once("Slicing with a 1-column matrix was deprecated in dplyr 1.1.0.")
    return index


def _rows_at(grouping: Grouping, groups: Array, positions: Array) -> Array:
    """The rows at these one-based positions, each within its group."""
    sizes = grouping.sizes
    if (positions < 0).any():
        taken = [np.empty(0, np.intp)]
        for rows, own in zip(grouping.rows, rows_by_code(groups, grouping.size), strict=True):
            places = select(Double.of(positions[own]), len(rows)).positions
            taken.append(rows[places[places < len(rows)]])
        return np.concatenate(taken)
    inside = (positions >= 1) & (positions <= sizes[groups])
    starts = (np.cumsum(sizes) - sizes)[groups[inside]]
    chosen: Array = starts + positions[inside].astype(np.intp) - 1
    return stable_order(grouping.codes)[chosen] if grouping.is_grouped else chosen


def _check_size_is_named(site: CallSite, dots: LazyDots) -> None:
    if dots.names == (None,):
        meant = f"{site.name}(n = {deparse_line(dots.values[0].expr)})"
        raise tidy_error("`n` must be explicitly named.", f"ℹ Did you mean `{meant}`?")
    check_empty(dots)


def _size(n: float | None, prop: float | None, count: int, *, may_exceed: bool = False) -> int:
    """How many rows to take; a negative amount says how many to leave."""
    if n is not None and prop is not None:
        raise RError("Must supply `n` or `prop`, but not both.")
    if n is not None and math.isfinite(n) and n != int(n):
        raise RError(f"`n` must be a round number, not the number {n:g}.")
    amount = (1 if n is None else n) if prop is None else prop * count
    if amount < 0:
        return math.ceil(max(count + amount, 0))
    return math.floor(amount if may_exceed else min(amount, count))


@r_function("slice_head", "slice_tail", snake_case=True)
def slice_end(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    n: float | None = None,
    prop: float | None = None,
    by: Promise | None = None,
) -> List:
    _check_size_is_named(site, dots)

    def choose(rows: Array) -> Array:
        size = _size(n, prop, len(rows))
        return np.arange(size) + (0 if site.name == "slice_head" else len(rows) - size)

    return _sliced(mask_for(ctx, data_of(site, _data), by), choose)


def _places_from_top(value: RValue, *, largest: bool, collate: bool = False) -> tuple[Array, Array]:
    """Each row's place among the distinct values, with NA last, and where the NAs are."""
    columns = [*map(sort_proxy, plain_columns(check_vector(value, "`order_by`")))]
    groups = group_rows(columns)
    order = order_rows([x.like(x.data[groups.first]) for x in columns], largest, collate=collate)
    return order.argsort()[groups.codes], incomplete_rows(columns, len(groups.codes))


@r_function("slice_min", "slice_max", snake_case=True)
def slice_extreme(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    order_by: Promise,
    dots: LazyDots,
    n: float | None = None,
    prop: float | None = None,
    by: Promise | None = None,
    with_ties: bool = True,
    na_rm: bool = False,
) -> List:
    """The rows with the least or greatest values, in order."""
    _check_size_is_named(site, dots)
    mask = mask_for(ctx, data_of(site, _data), by)
    with _finding_rows(ctx):
        values = row_values(mask, capture(ctx, order_by), "order_by", sized)
    places, missing = _places_from_top(values, largest=site.name == "slice_max")

    def choose(rows: Array) -> Array:
        order, size = stable_order(places[rows]), _size(n, prop, len(rows))
        if with_ties and size:
            size = int((places[rows] <= places[rows[order[size - 1]]]).sum())
        kept = order[:size]
        return kept[~missing[rows[kept]]] if na_rm else kept

    return _sliced(mask, choose)


@r_function("top_n", "top_frac")
def top_n(ctx: Context, site: CallSite, x: RValue, n: Promise, wt: Promise | None = None) -> List:
    """The rows with the n greatest values, or least if n is negative, in their present order."""
    frame = data_of(site, x)
    mask = mask_for(ctx, frame)
    if wt is None and not len(frame):
        raise RError("Can't rank the rows of a table that has no columns.")
    quosure = capture(ctx, wt) if wt else Quosure(Symbol(column_names(frame)[-1]), site.env)
    if wt is None:
        ctx.message(f"Selecting by {quosure.label}")
    with reported(mask, "filter"):
        amounts = [first_of(as_double(x), "n") for x in mask.evaluate_groups(capture(ctx, n))]
        mask.argument = (None, quosure)
        values = row_values(mask, quosure, "wt")
        if isinstance(values, List) and not values.is_object:
            raise RError("unimplemented type 'list' in 'greater'")
    # The greatest are found through desc(), which orders text by the locale.
    places, missing = _places_from_top(values, largest=amounts[0] > 0, collate=amounts[0] > 0)
    keep = np.zeros(len(places), bool)
    for rows, amount in zip(mask.grouping.rows, amounts, strict=False):
        limit = abs(amount) * (len(rows) if site.name == "top_frac" else 1)
        keep[rows] = ranks(places[rows], "min") <= limit
    return slice_rows(frame, np.flatnonzero(keep & ~missing))


def _sampled(mask: Mask, sizes: list[int], replace: bool, weight: Promise | None) -> List:
    ctx = mask.ctx
    weights = row_values(mask, capture(ctx, weight), "weight") if weight else NULL
    taken = [np.empty(0, np.intp)]
    for rows, size in zip(mask.grouping.rows, sizes, strict=True):
        if size:
            chances = weights if weights is NULL else take_column_rows(weights, rows)
            drawn = as_integer(ctx.call("sample.int", len(rows), size, replace, chances))
            taken.append(rows[drawn.data - 1])
    return slice_rows(mask.frame, np.concatenate(taken))


@r_function("slice_sample", snake_case=True)
def slice_sample(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    n: float | None = None,
    prop: float | None = None,
    by: Promise | None = None,
    weight_by: Promise | None = None,
    replace: bool = False,
) -> List:
    _check_size_is_named(site, dots)
    mask = mask_for(ctx, data_of(site, _data), by)
    sizes = [_size(n, prop, count, may_exceed=replace) for count in mask.grouping.sizes.tolist()]
    with _finding_rows(ctx):
        return _sampled(mask, sizes, replace, weight_by)


@r_function("sample_n", "sample_frac")
def sample_n(
    ctx: Context,
    site: CallSite,
    tbl: RValue,
    size: Promise | None = None,
    replace: bool = False,
    weight: Promise | None = None,
) -> List:
    mask, is_share = mask_for(ctx, frame_argument(tbl, "tbl")), site.name == "sample_frac"
    if size is None and not is_share:
        raise RError('argument "size" is missing, with no default')
    with _finding_rows(ctx):
        amounts = mask.evaluate_groups(
            capture(ctx, size) if size else Quosure(Double.of([1]), site.env)
        )
        counts = mask.grouping.sizes.tolist()
        sizes = [
            _sample_size(x, n, is_share, replace) for x, n in zip(amounts, counts, strict=False)
        ]
        return _sampled(mask, sizes, replace, weight)


def _sample_size(amount: RValue, count: int, is_share: bool, replace: bool) -> int:
    number: float = first_of(as_double(amount), "size")
    if not math.isfinite(number):
        raise RError("`size` must be a finite number.")
    if not replace and number > (1 if is_share else count):
        raise tidy_error(
            "`size` of sampled fraction must be less or equal to one."
            if is_share
            else f"`size` must be less than or equal to {count} (size of data).",
            "ℹ set `replace = TRUE` to use sampling with replacement.",
        )
    return round(number * count) if is_share else int(number)
