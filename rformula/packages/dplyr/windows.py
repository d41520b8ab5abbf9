"""Ranks, offsets and other functions of a whole group's values."""

from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import check_unnamed, whole_number
from rformula.packages.dplyr.context import n as group_size
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.casting import cast_like, concatenate
from rformula.tidy.messages import must_be, past_the_end
from rformula.tidy.vectors import (
    check_vector,
    common_size,
    missing_cells,
    missing_like,
    missing_rows,
    sized,
    without_na_names,
)
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Call,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    as_logical,
)
from rformula.values.dispatching import given
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, recycle_column, row_count, take_column_rows
from rformula.values.frames.tibbles import slice_rows
from rformula.values.groups.grouping import group_rows, plain_columns
from rformula.values.groups.ordering import order_rows, ranks
from rformula.values.indexing.extraction import element_at


@r_function("desc")
def desc(ctx: Context, x: RValue) -> RValue:
    """Numbers that sort in the opposite order."""
    return ctx.call("-", ctx.call("xtfrm", check_vector(x, "`x`")))


def _dense_ranks(x: RValue) -> tuple[Array, Array]:
    """Zero-based places among the distinct values, for the rows that have no NA, and those rows."""
    known = np.flatnonzero(~missing_cells(check_vector(x, "`x`")).any(axis=0))
    present: Any = take_column_rows(x, known)
    return group_rows([present], sort=True, collate=False).codes, known


@r_function("min_rank", "dense_rank", "percent_rank", "cume_dist", "row_number")
def rank(ctx: Context, site: CallSite, x: Promise | None = None) -> RValue:
    """Ranks that leave NA as NA. row_number() with no argument counts the group's rows."""
    if (values := given(x)) is None:
        if site.name != "row_number":
            raise RError('argument "x" is missing, with no default')
        return Integer.of(np.arange(group_size(ctx)) + 1)
    codes, known = _dense_ranks(values)
    ranked = ranks(codes, {"row_number": "first", "cume_dist": "max"}.get(site.name, "min"))
    if site.name == "percent_rank":
        ranked = (ranked - 1) / (len(known) - 1)
    elif site.name == "cume_dist":
        ranked = ranked / len(known)
    elif site.name == "dense_rank":
        ranked = codes + 1
    result = (Double if ranked.dtype.kind == "f" else Integer).missing(row_count(values))
    result.data[known] = ranked
    return result


@r_function("ntile")
def ntile(ctx: Context, x: Promise | None = None, n: float = 0.0) -> Integer:
    """Split the ranks into n buckets of nearly equal size; the larger ones come first."""
    if (buckets := whole_number(n, "n")) < 1:
        raise RError("`n` must be positive.")
    values = given(x) or Integer.of(np.arange(group_size(ctx)))
    codes, known = _dense_ranks(values)
    size, larger = divmod(len(known), buckets)
    places = ranks(codes, "first") - 1
    result = Integer.missing(row_count(values))
    result.data[known] = 1 + np.where(
        places < larger * (size + 1), places // (size + 1), (places - larger) // max(size, 1)
    )
    return result


def _order(x: RValue, order_by: Vector | None) -> Array:
    if order_by is None:
        return np.arange(row_count(x))
    return order_rows(plain_columns(sized(order_by, row_count(x), "order_by")), collate=False)


def _default_for(ctx: Context, x: Vector, default: RValue) -> RValue:
    return cast_like(ctx, sized(default, 1, "default"), x, "default", "x")


@r_function("lag", "lead", snake_case=True)
def lag(
    ctx: Context,
    site: CallSite,
    x: RValue,
    n: float = 1.0,
    default: RValue = NULL,
    order_by: Vector | None = None,
) -> RValue:
    """The value n rows earlier, or later."""
    x = check_vector(x, "`x`")
    if x.inherits("ts"):
        raise RError("`x` must be a vector, not a <ts>, do you want `stats::lag()`?")
    if (steps := min(whole_number(n, "n"), row_count(x))) < 0:
        raise RError("`n` must be positive.")
    order, count = _order(x, order_by), row_count(x)
    places = np.arange(count) + (steps if site.name == "lead" else -steps)
    inside = (places >= 0) & (places < count)
    sources = np.full(count, -1 if default is NULL else count)
    sources[order[inside]] = order[places[inside]]
    values = x if default is NULL else concatenate(ctx, [x, _default_for(ctx, x, default)])
    if is_frame(values):
        return slice_rows(values, sources)
    return without_na_names(take_column_rows(values, sources))


@r_function("nth", snake_case=True)
def nth(
    ctx: Context,
    x: RValue,
    n: float,
    order_by: Vector | None = None,
    default: RValue = NULL,
    na_rm: bool = False,
) -> RValue:
    """The nth value, counted from the end if n is negative."""
    x = check_vector(x, "`x`")
    order = _order(x, order_by)
    if na_rm:
        order = order[~missing_rows(x)[order]]
    number = whole_number(n, "n")
    place = order[number - (number > 0)] if 1 <= abs(number) <= len(order) else None
    if isinstance(x, List) and not is_frame(x):
        return default if place is None else element_at(x, place)
    if place is None and default is not NULL:
        return _default_for(ctx, x, default)
    if place is None:
        return (
            missing_like(x, 1)
            if is_frame(x)
            else without_na_names(take_column_rows(x, np.array([-1])))
        )
    if is_frame(x):
        return slice_rows(x, np.array([place]))
    return take_column_rows(x, np.array([place])).with_attr("names", None)


@r_function("first", "last", snake_case=True)
def first(
    ctx: Context,
    site: CallSite,
    x: RValue,
    order_by: Vector | None = None,
    default: RValue = NULL,
    na_rm: bool = False,
) -> RValue:
    return nth(ctx, x, 1.0 if site.name == "first" else -1.0, order_by, default, na_rm)


def _columns(values: list[RValue]) -> list[Any]:
    count = common_size({f"..{place}": x for place, x in enumerate(values, 1)})
    return [recycle_column(check_vector(x, "Each value"), count) for x in values]


@r_function("n_distinct")
def n_distinct(dots: LazyDots, na_rm: bool = False) -> int:
    """The number of distinct values, or combinations of values."""
    if not len(dots):
        raise RError("`...` is absent, but must be supplied.")
    check_unnamed(dots)
    columns = _columns([x for promise in dots if len(x := promise.force())])
    if not columns or not row_count(columns[0]):
        return 0
    firsts = group_rows(columns).first
    if na_rm:
        return int((~np.vstack([*map(missing_cells, columns)])[:, firsts].any(axis=0)).sum())
    return len(firsts)


@r_function("consecutive_id")
def consecutive_id(dots: LazyDots) -> Integer:
    """A number that goes up whenever the values change."""
    check_unnamed(dots)
    columns = _columns([x for promise in dots if (x := promise.force()) is not NULL])
    codes = group_rows(columns).codes if columns else np.empty(0, np.intp)
    return Integer.of(np.cumsum(np.diff(codes, prepend=-1) != 0))


@r_function("order_by", snake_case=True)
def order_by(ctx: Context, order_by: Vector, call: Promise) -> RValue:
    """Run a window function as if the rows were in another order."""
    expr = call.expr
    if not isinstance(expr, Call) or not expr.args:
        raise must_be("call", "a function call", expr)
    if all(expr.names) and "x" not in expr.names:
        raise RError('argument "x" is missing, with no default')
    values = check_vector(ctx.evaluate(expr.args[0], call.env), "The first argument")
    order = _order(values, order_by)
    result = ctx.evaluate(
        Call(expr.function, [take_column_rows(values, order), *expr.args[1:]], expr.names), call.env
    )
    places, count = order.argsort(), row_count(check_vector(result, "The result"))
    if count < len(places):
        raise past_the_end((places[places >= count] + 1).tolist(), count, "subset", "element")
    return take_column_rows(result, places)


@r_function("cummean")
def cummean(x: Atomic) -> Double:
    return Double(np.cumsum(as_double(x).data) / np.arange(1, len(x) + 1))


@r_function("cumall", "cumany")
def cumulative_truth(site: CallSite, x: Atomic) -> Logical:
    x, deciding = as_logical(as_character(x) if is_factor(x) else x), site.name == "cumany"
    decided = np.logical_or.accumulate(x.data == deciding)
    return Logical.from_mask(decided == deciding, np.logical_or.accumulate(x.is_na()) & ~decided)
