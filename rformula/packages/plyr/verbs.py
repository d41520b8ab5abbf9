"""plyr's verbs for whole frames. They know nothing of dplyr's groups."""

from typing import Literal

import numpy as np

from rformula.packages.base.frame_construction import syntactic_names
from rformula.packages.base.frame_methods import rows_of
from rformula.packages.base.frame_scopes import column_scope
from rformula.packages.plyr.variables import variables_of
from rformula.runtime.binding import CallSite, Dots, LazyDots, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Atomic,
    Context,
    Environment,
    Integer,
    List,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
)
from rformula.values.attributes import compact_row_names
from rformula.values.combination import combine
from rformula.values.frames import column_names, is_frame, make_frame, row_count, take_column_rows
from rformula.values.frames.binding import filled_rows
from rformula.values.frames.combinations import present_combinations
from rformula.values.frames.ordered_joins import joined_in_order
from rformula.values.groups.grouping import rows_by_code


def _frame(value: RValue) -> List:
    if not is_frame(value):
        raise RError("is.data.frame(df) is not TRUE")
    return value


@r_function("summarise", "summarize", snake_case=True)
def summarise(ctx: Context, site: CallSite, _data: RValue, dots: LazyDots) -> List:
    """A new frame of summaries, each of which sees those before it."""
    is_handed_on = any(arg is Symbol("...") for arg in site.call.args)
    columns: dict[str, RValue] = {}
    for place, (name, promise) in enumerate(dots.items(), 1):
        scope = Environment(column_scope(_data, promise.env), dict(columns))
        label = name or (f"..{place}" if is_handed_on else deparse_line(promise.expr))
        columns[label] = ctx.evaluate(promise.expr, scope)
    if len({*map(row_count, columns.values())}) != 1:
        raise RError("length(rows) == 1 is not TRUE", hint="The summaries must be of one length.")
    return make_frame(columns)


@r_function("mutate", snake_case=True)
def mutate(ctx: Context, _data: RValue, dots: LazyDots) -> RValue:
    """As transform(), but each new column sees those before it."""
    for name, promise in dots.items():
        if name:
            value = ctx.evaluate(promise.expr, column_scope(_data, promise.env))
            _data = ctx.call("[[<-", _data, name, value=value)
        else:
            ctx.pass_over([None])
    return _data


@r_function("arrange")
def arrange(ctx: Context, df: RValue, dots: LazyDots) -> RValue:
    """The rows as order() sorts them, numbered afresh."""
    frame = _frame(df)
    values = [ctx.evaluate(promise.expr, column_scope(frame, promise.env)) for promise in dots]
    keys = Dots(values, dots.names)
    order = ctx.call("order", *keys.unnamed, **keys.named)
    if len(order) != row_count(frame):
        raise RError("Length of ordering vectors don't match data frame size")
    return rows_of(ctx, frame, order).with_attr("row.names", compact_row_names(len(order)))


@r_function("desc")
def desc(ctx: Context, x: RValue) -> RValue:
    """Numbers that sort in the opposite order."""
    return ctx.call("-", ctx.call("xtfrm", x))


@r_function("count", snake_case=True)
def count(
    ctx: Context, site: CallSite, df: RValue, vars: RValue = NULL, wt_var: RValue = NULL
) -> RValue:
    """The frequency of each combination of values; a column "freq" weighs the rows."""
    frame = _frame(ctx.call("data.frame", x=df) if isinstance(df, Atomic) else df)
    keys = frame.items() if vars is NULL else variables_of(ctx, site, frame, vars)
    groups = present_combinations([column for _, column in keys], row_count(frame), sort=True)
    weights = (
        frame.get("freq")
        if wt_var is NULL
        else next((x for _, x in variables_of(ctx, site, frame, wt_var)), None)
    )
    totals: RValue = Integer.of(np.bincount(groups.codes, minlength=groups.size))
    if weights is not None and groups.size:
        parts = [
            take_column_rows(weights, rows) for rows in rows_by_code(groups.codes, groups.size)
        ]
        totals = combine([ctx.call("sum", part, 0.0) for part in parts])
    names = syntactic_names(ctx, [*(name for name, _ in keys), "freq"])
    return make_frame(zip(names, [*groups.keys, totals], strict=True))


@r_function("rbind.fill")
def rbind_fill(ctx: Context, dots: Dots) -> RValue:
    """Stack frames, or a list of them, with NA for the columns that one lacks."""
    given = dots.values
    if given and isinstance(given[0], List) and not is_frame(given[0]):
        given = given[0].data.tolist()
    frames = [value for value in given if value is not NULL]
    if not all(map(is_frame, frames)):
        raise RError("All inputs to rbind.fill must be data.frames")
    return filled_rows(ctx, frames) if frames[1:] else next(iter(frames), NULL)


JoinType = Literal["left", "right", "inner", "full"]


@r_function("join")
def join(
    ctx: Context,
    x: RValue,
    y: RValue,
    by: list[str] | None = None,
    type: JoinType = "left",
    match: Literal["all", "first"] = "all",
) -> List:
    """As merge(), but the rows keep their order and no column is renamed."""
    left, right = _frame(x), _frame(y)
    if by is None:
        by = [name for name in column_names(left) if name in column_names(right)]
        ctx.message(f"Joining by: {', '.join(by)}")
    if not by:
        raise UnsupportedError("rformula's join() needs a column to join by")
    if match == "first" and type in ("inner", "right"):
        raise UnsupportedError(
            'rformula\'s join() takes match = "first" in left and full joins only'
        )
    return joined_in_order(ctx, left, right, by, type, first_only=match == "first")


@r_function("join_all")
def join_all(
    ctx: Context,
    dfs: List,
    by: list[str] | None = None,
    type: JoinType = "left",
    match: Literal["all", "first"] = "all",
) -> RValue:
    if not len(dfs):
        raise RError("subscript out of bounds")
    result = dfs.element(0)
    for frame in dfs.data[1:]:
        result = join(ctx, result, frame, by, type, match)
    return result
