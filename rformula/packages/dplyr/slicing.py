"""Picking rows by position, by rank and at random."""

import math
from collections.abc import Callable

import numpy as np

from rformula.packages.dplyr.arguments import check_empty, data_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.runtime.conversion import first_of
from rformula.tidy.casting import check_positions, check_vector, concatenate, is_unspecified
from rformula.tidy.computing import row_values
from rformula.tidy.mask import Mask
from rformula.tidy.quosures import Quosure, capture, capture_all
from rformula.tidy.verbs import mask_for
from rformula.values import (
    NULL,
    Array,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    as_double,
    as_integer,
)
from rformula.values.frames import column_names, incomplete_rows, take_column_rows
from rformula.values.frames.tibbles import Grouping, slice_rows, sort_proxy
from rformula.values.groups.grouping import group_rows, plain_columns, rows_by_code
from rformula.values.groups.ordering import order_rows, ranks, stable_order
from rformula.values.indexing.subscripts import select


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
    mask = mask_for(ctx, data_of(site, _data), _by)
    arguments = [mask.evaluate_groups(quosure) for _, quosure in capture_all(ctx, dots.items())]

    parts = [values[group] for group in range(mask.grouping.size) for values in arguments]
    if any(isinstance(x, Logical) and not is_unspecified(x) for x in parts):
        raise RError("Can't subset elements: the positions must be numeric.")
    is_plain = len(parts) == 1 and type(parts[0]) is Integer and not parts[0].attributes
    index = check_positions(
        parts[0] if is_plain else concatenate(ctx, [Integer.of([]), *parts], "the positions")
    )
    owners = np.repeat(np.arange(len(parts)) // max(len(arguments), 1), [*map(len, parts)])
    known = ~index.is_na()
    rows = _rows_at(mask.grouping, owners[known], index.data[known])
    return slice_rows(mask.frame, rows, keep_groups=_preserve)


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


def _check_size_is_named(dots: LazyDots) -> None:
    if dots.names == (None,):
        raise RError("`n` must be explicitly named.")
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
    _check_size_is_named(dots)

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
    _check_size_is_named(dots)
    mask = mask_for(ctx, data_of(site, _data), by)
    values = row_values(mask, capture(ctx, order_by), "order_by")
    places, missing = _places_from_top(values, largest=site.name == "slice_max")

    def choose(rows: Array) -> Array:
        order, size = stable_order(places[rows]), _size(n, prop, len(rows))
        if with_ties and size:
            size = int((places[rows] <= places[rows[order[size - 1]]]).sum())
        kept = order[:size]
        return kept[~missing[rows[kept]]] if na_rm else kept

    return _sliced(mask, choose)


@r_function("top_n", "top_frac")
def top_n(ctx: Context, site: CallSite, x: RValue, n: float, wt: Promise | None = None) -> List:
    """The rows with the n greatest values, or least if n is negative, in their present order."""
    frame = data_of(site, x)
    mask = mask_for(ctx, frame)
    if wt is None and not len(frame):
        raise RError("Can't rank the rows of a table that has no columns.")
    quosure = capture(ctx, wt) if wt else Quosure(Symbol(column_names(frame)[-1]), site.env)
    if wt is None:
        ctx.message(f"Selecting by {quosure.label}")
    # The greatest are found through desc(), which orders text by the locale.
    places, missing = _places_from_top(
        row_values(mask, quosure, "wt"), largest=n > 0, collate=n > 0
    )
    keep = np.zeros(len(places), bool)
    for rows in mask.grouping.rows:
        keep[rows] = ranks(places[rows], "min") <= abs(n) * (
            len(rows) if site.name == "top_frac" else 1
        )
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
    _check_size_is_named(dots)
    mask = mask_for(ctx, data_of(site, _data), by)
    sizes = [_size(n, prop, count, may_exceed=replace) for count in mask.grouping.sizes.tolist()]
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
    mask = mask_for(ctx, data_of(site, tbl))
    amounts = (
        mask.evaluate_groups(capture(ctx, size)) if size else [Double.of([1])] * mask.grouping.size
    )
    counts = mask.grouping.sizes
    sizes = []
    for count, amount in zip(counts.tolist(), amounts, strict=False):
        number = first_of(as_double(amount), "size")
        if number is None or not math.isfinite(number):
            raise RError("`size` must be a finite number.")
        sizes.append(round(number * count) if site.name == "sample_frac" else int(number))
        if sizes[-1] > count and not replace:
            limit = count if site.name == "sample_n" else 1
            raise RError(f"`size` must be less than or equal to {limit} (size of data).")
    return _sampled(mask, sizes, replace, weight)
