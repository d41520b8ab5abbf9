"""Binding tables, and treating their rows as sets."""

from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import distinctly_named
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.binding import joined_columns, stacked_rows
from rformula.tidy.building import Columns
from rformula.tidy.casting import can_join, concatenate
from rformula.tidy.messages import tidy_error, type_text
from rformula.tidy.quosures import evaluate_all
from rformula.values import NULL, Context, List, Logical, RValue, as_list
from rformula.values.frames import is_frame, row_count, take_rows, with_columns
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
        if not is_list or is_table:
            items.append((name, value))
        elif named_is_table and not as_list(value).names:
            items += _spread_out([*as_list(value).items()], named_is_table=True)
        else:
            items += as_list(value).items()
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


def _incompatibility(x: List, y: RValue) -> list[str]:
    if not is_frame(y):
        return ["`y` must be a data frame."]
    if len(x) != len(y):
        return [f"✖ Different number of columns: {len(x)} vs {len(y)}."]
    tables: dict[str, dict[str, Any]] = {"x": dict(x.items()), "y": dict(y.items())}
    return [
        f"✖ Cols in `{one}` but not `{other}`: {', '.join(own)}."
        for one, other in (("y", "x"), ("x", "y"))
        if (own := [f"`{name}`" for name in tables[one] if name not in tables[other]])
    ] or [
        f"✖ Incompatible types for column `{name}`: "
        f"{type_text(ours)[1:-1]} vs {type_text(tables['y'][name])[1:-1]}."
        for name, ours in tables["x"].items()
        if not can_join([ours, tables["y"][name]])
    ]


@r_function("union", "union_all", "intersect", "setdiff", "symdiff", "setequal")
def set_operation(ctx: Context, site: CallSite, x: RValue, y: RValue) -> RValue | bool:
    """For frames, these work on whole rows; otherwise they are base R's."""
    if not is_frame(x):
        if site.name == "symdiff":
            return ctx.call("c", ctx.call("base::setdiff", x, y), ctx.call("base::setdiff", y, x))
        if site.name == "union_all":
            return concatenate(ctx, [x, y])
        return ctx.call(f"base::{site.name}", x, y)
    if problems := _incompatibility(x, y):
        raise tidy_error("`x` and `y` are not compatible.", *problems)
    both = stacked_rows(ctx, [(None, distinctly_named(site, x)), (None, y)])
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
    if site.name in ("intersect", "setdiff"):  # these keep the row names of x
        both = with_columns(x, take_rows(both, np.arange(row_count(x)), renumber=True).items())
    return slice_rows(both, groups.first[rules[site.name]])
