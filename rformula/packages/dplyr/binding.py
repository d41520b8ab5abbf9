"""Binding tables, and treating their rows as sets."""

import numpy as np

from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.binding import joined_columns, stacked_rows
from rformula.tidy.building import Columns, check_names
from rformula.tidy.casting import concatenate
from rformula.tidy.quosures import evaluate_all
from rformula.values import NULL, Context, List, Logical, RError, RValue, as_list
from rformula.values.frames import column_names, is_frame, row_count
from rformula.values.frames.tibbles import slice_rows
from rformula.values.groups.grouping import group_rows


def _spread_out(arguments: Columns, *, named_is_table: bool) -> Columns:
    """The arguments, with a plain list standing for its elements."""
    items: Columns = []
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


@r_function("bind_rows", snake_case=True)
@r_function("rbind.grouped_df", "rbind.rowwise_df", snake_case=True)
def bind_rows(ctx: Context, dots: LazyDots, _id: str | None = None) -> List:
    """Stack tables, matching columns by name and filling absent ones with NA."""
    return stacked_rows(ctx, _spread_out(evaluate_all(ctx, dots.items()), named_is_table=True), _id)


@r_function("bind_cols", snake_case=True)
@r_function("cbind.grouped_df", snake_case=True)
def bind_cols(ctx: Context, dots: LazyDots, _name_repair: RValue | None = None) -> List:
    """Put tables and vectors side by side."""
    items = _spread_out(evaluate_all(ctx, dots.items()), named_is_table=False)
    return joined_columns(ctx, items, _name_repair or "unique")


@r_function("union", "union_all", "intersect", "setdiff", "symdiff", "setequal")
def set_operation(ctx: Context, site: CallSite, x: RValue, y: RValue) -> RValue | bool:
    """For frames, these work on whole rows; otherwise they are base R's."""
    if not is_frame(x):
        if site.name == "symdiff":
            return ctx.call("c", ctx.call("base::setdiff", x, y), ctx.call("base::setdiff", y, x))
        if site.name == "union_all":
            return concatenate(ctx, [x, y])
        return ctx.call(f"base::{site.name}", x, y)
    if not is_frame(y) or sorted(column_names(x)) != sorted(column_names(y)):
        raise RError("`x` and `y` are not compatible.")
    both = stacked_rows(ctx, [(None, check_names(ctx, x)), (None, y)])
    if site.name == "union_all":
        return both
    groups = group_rows([both if len(both) else Logical.missing(row_count(both))])
    in_x, in_y = (
        np.bincount(codes, minlength=groups.size) > 0
        for codes in np.split(groups.codes, [row_count(x)])
    )
    if site.name == "setequal":
        return bool((in_x & in_y).all())
    rules = {
        "union": in_x | in_y,
        "intersect": in_x & in_y,
        "setdiff": ~in_y,
        "symdiff": in_x ^ in_y,
    }
    return slice_rows(
        both if site.name in ("union", "symdiff") else x, groups.first[rules[site.name]]
    )
