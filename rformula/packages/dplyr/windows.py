"""Ranks, offsets and other functions of a whole group's values."""

from typing import Any

import numpy as np

from rformula.packages.dplyr.context import n as group_size
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.tidy.casting import (
    cast_like,
    check_vector,
    common_size,
    concatenate,
    missing_like,
    recycled,
)
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
)
from rformula.values.frames import (
    incomplete_rows,
    is_frame,
    recycle_column,
    row_count,
    take_column_rows,
)
from rformula.values.frames.tibbles import slice_rows
from rformula.values.groups.grouping import group_rows, plain_columns
from rformula.values.groups.ordering import order_rows, ranks
from rformula.values.indexing.extraction import element_at


@r_function("desc")
def desc(ctx: Context, x: RValue) -> RValue:
    """Numbers that sort in the opposite order."""
    return ctx.call("-", ctx.call("xtfrm", x))


def _dense_ranks(x: Vector) -> tuple[Array, Array]:
    """Zero-based places among the distinct values, for the rows that have no NA, and those rows."""
    known = np.flatnonzero(~incomplete_rows([x], row_count(x)))
    present: Any = take_column_rows(x, known)
    return group_rows([present], sort=True, collate=False).codes, known


@r_function("min_rank", "dense_rank", "percent_rank", "cume_dist", "row_number")
def rank(ctx: Context, site: CallSite, x: Vector | None = None) -> RValue:
    """Ranks that leave NA as NA. row_number() with no argument counts the group's rows."""
    if x is None:
        if site.name != "row_number":
            raise RError('argument "x" is missing, with no default')
        return Integer.of(np.arange(group_size(ctx)) + 1)
    codes, known = _dense_ranks(x)
    ranked = ranks(codes, {"row_number": "first", "cume_dist": "max"}.get(site.name, "min"))
    if site.name == "percent_rank":
        ranked = (ranked - 1) / (len(known) - 1)
    elif site.name == "cume_dist":
        ranked = ranked / len(known)
    elif site.name == "dense_rank":
        ranked = codes + 1
    result = (Double if ranked.dtype.kind == "f" else Integer).missing(row_count(x))
    result.data[known] = ranked
    return result


@r_function("ntile")
def ntile(ctx: Context, x: Vector | None = None, n: int = 0) -> Integer:
    """Split the ranks into n buckets of nearly equal size; the larger ones come first."""
    if n < 1:
        raise RError("`n` must be positive.")
    x = x or Integer.of(np.arange(group_size(ctx)))
    codes, known = _dense_ranks(x)
    size, larger = divmod(len(known), n)
    places = ranks(codes, "first") - 1
    result = Integer.missing(row_count(x))
    result.data[known] = 1 + np.where(
        places < larger * (size + 1),
        places // (size + 1),
        (places - larger) // max(size, 1),
    )
    return result


def _order(x: RValue, order_by: Vector | None) -> Array:
    if order_by is None:
        return np.arange(row_count(x))
    return order_rows(
        plain_columns(check_vector(recycled(order_by, row_count(x), "`order_by`"), "`order_by`")),
        collate=False,
    )


@r_function("lag", "lead", snake_case=True)
def lag(
    ctx: Context,
    site: CallSite,
    x: Vector,
    n: int = 1,
    default: RValue = NULL,
    order_by: Vector | None = None,
) -> RValue:
    """The value n rows earlier, or later."""
    if x.inherits("ts"):
        raise RError("`x` must be a vector, not a <ts>, do you want `stats::lag()`?")
    if n < 0:
        raise RError("`n` must be positive.")
    order, count = _order(x, order_by), row_count(x)
    places = np.arange(count) + (n if site.name == "lead" else -n)
    inside = (places >= 0) & (places < count)
    sources = np.full(count, -1 if default is NULL else count)
    sources[order[inside]] = order[places[inside]]
    values = (
        x if default is NULL else concatenate(ctx, [x, cast_like(ctx, default, x, "`default`")])
    )
    result = take_column_rows(values, sources)
    labels = result.names_vector if isinstance(result, Vector) and not is_frame(result) else None
    return (
        result.with_attr("names", Character.of(x or "" for x in labels.data)) if labels else result
    )


@r_function("nth", snake_case=True)
def nth(
    ctx: Context,
    x: Vector,
    n: int,
    order_by: Vector | None = None,
    default: RValue = NULL,
    na_rm: bool = False,
) -> RValue:
    """The nth value, counted from the end if n is negative."""
    order = _order(x, order_by)
    if na_rm:
        order = order[~incomplete_rows([x], len(order))[order]]
    is_list = isinstance(x, List) and not is_frame(x)
    if not 1 <= abs(n) <= len(order):
        return (
            default
            if is_list
            else missing_like(x, 1)
            if default is NULL
            else cast_like(ctx, default, x, "`default`")
        )
    place = order[n - (n > 0)]
    if is_frame(x):
        return slice_rows(x, np.array([place]))
    return (
        element_at(x, place)
        if is_list
        else take_column_rows(x, np.array([place])).with_attr("names", None)
    )


@r_function("first", "last", snake_case=True)
def first(
    ctx: Context,
    site: CallSite,
    x: Vector,
    order_by: Vector | None = None,
    default: RValue = NULL,
    na_rm: bool = False,
) -> RValue:
    return nth(ctx, x, 1 if site.name == "first" else -1, order_by, default, na_rm)


@r_function("n_distinct")
def n_distinct(dots: Dots, na_rm: bool = False) -> int:
    """The number of distinct values, or combinations of values."""
    if not len(dots):
        raise RError("`...` is absent, but must be supplied.")
    count = common_size({f"..{place}": x for place, x in enumerate(dots, 1)})
    if not count:
        return 0
    columns: list[Any] = [recycle_column(check_vector(x, "Each value"), count) for x in dots]
    firsts = group_rows(columns).first
    return int((~incomplete_rows(columns, count)[firsts]).sum()) if na_rm else len(firsts)


@r_function("consecutive_id")
def consecutive_id(dots: Dots) -> Integer:
    """A number that goes up whenever the values change."""
    codes = group_rows([check_vector(x, "Each value") for x in dots]).codes
    return Integer.of(np.cumsum(np.diff(codes, prepend=-1) != 0))


@r_function("cummean")
def cummean(x: Double) -> Double:
    return Double(np.cumsum(x.data) / np.arange(1, len(x) + 1))


@r_function("cumall", "cumany")
def cumulative_truth(site: CallSite, x: Logical) -> Logical:
    deciding = site.name == "cumany"
    decided = np.logical_or.accumulate(x.data == deciding)
    return Logical.from_mask(decided == deciding, np.logical_or.accumulate(x.is_na()) & ~decided)
