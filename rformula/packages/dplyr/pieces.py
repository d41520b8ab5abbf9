"""Cutting a table into its groups, and running a function on each."""

from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.packages.dplyr.grouping import grouped_by
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.building import check_names
from rformula.tidy.casting import concatenate
from rformula.tidy.lambdas import as_function
from rformula.tidy.messages import tidy_error
from rformula.tidy.quosures import capture_all, runnable
from rformula.tidy.verbs import empty_piece, group_pieces, rebuilt
from rformula.values import (
    NULL,
    Call,
    Context,
    Environment,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
)
from rformula.values.frames import column_names, is_frame, row_count, take_column_rows
from rformula.values.frames.tibbles import (
    as_tibble,
    group_by,
    group_names,
    grouping_of,
    list_of,
    make_tibble,
    slice_rows,
    ungrouped,
    with_grouping,
)


@r_function("group_split", snake_case=True)
def group_split(
    ctx: Context, site: CallSite, _tbl: RValue, dots: LazyDots, _keep: bool = True
) -> List:
    """A list with a tibble for each group."""
    frame = check_names(ctx, grouped_by(ctx, site, _tbl, dots))
    pieces = [as_tibble(rows) for rows, _ in group_pieces(frame, keep=_keep)]
    return list_of(List.of(pieces), empty_piece(frame, keep=_keep)[0])


@r_function("nest_by", snake_case=True)
def nest_by(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _key: str = "data",
    _keep: bool = False,
) -> List:
    """A rowwise table with a row for each group, and its rows in a list column."""
    frame = grouped_by(ctx, site, _data, dots)
    frame = frame if frame.inherits("grouped_df") else ungrouped(frame)
    nested, grouping = group_split(ctx, site, frame, LazyDots([], ()), _keep), grouping_of(frame)
    table = make_tibble(grouping.key_columns() | {_key: nested}, grouping.size)
    return with_grouping(table, group_by(table, grouping.names, by_row=True))


def _stacked_by_group(ctx: Context, frame: List, results: list[RValue]) -> List:
    if not all(map(is_frame, results)):
        raise RError("The result for each group should be a data frame.")
    grouping = grouping_of(frame)
    stacked: Any = concatenate(ctx, results or [make_tibble({})])
    if not grouping.is_grouped:
        return stacked  # type: ignore[no-any-return]
    groups = np.repeat(np.arange(len(results)), [row_count(result) for result in results])
    keys = {name: take_column_rows(key, groups) for name, key in grouping.key_columns().items()}
    kept = [pair for pair in keys.items() if pair[0] not in column_names(stacked)]
    return rebuilt(frame, [*kept, *stacked.items()], len(groups))


@r_function("group_map", "group_modify", snake_case=True)
def group_map(
    ctx: Context, site: CallSite, _data: RValue, _f: RValue, dots: LazyDots, _keep: bool = False
) -> List:
    """Call a function on each group's rows and keys; group_modify() stacks the results."""
    frame, function = data_of(site, _data), as_function(ctx, _f, site.env)
    pieces = group_pieces(check_names(ctx, frame), keep=_keep)
    if frame.inherits("rowwise_df") and site.name == "group_modify":
        raise UnsupportedError("rformula's group_modify() takes no rowwise table")

    def run(number: int, *piece: List) -> RValue:
        codes = (Call.to("[[", Symbol("dots"), Integer.of([side])) for side in (1, 2))
        written = (Call.to("[[", code, Integer.of([number])) for code in codes)
        return ctx.call(
            function, *map(Promise.evaluated, written, piece), *dots.unnamed, **dots.named
        )

    results = [run(number, *piece) for number, piece in enumerate(pieces, 1)]
    empty = NULL if pieces else run(1, *empty_piece(frame, keep=_keep))
    if site.name != "group_modify":
        return List.of(results).with_attr("ptype", None if empty is NULL else empty)
    results = results or [slice_rows(data_of(site, empty), np.arange(0))]
    given = {name for x in results if is_frame(x) for name in column_names(x)}
    if keys_given := [name for name in group_names(frame) if name in given]:
        subject = "The returned data frame cannot contain the original grouping variables"
        raise tidy_error(f"{subject}: {', '.join(keys_given)}.")
    return _stacked_by_group(ctx, frame, results)


@r_function("group_walk", snake_case=True, visibility="invisible")
def group_walk(
    ctx: Context, site: CallSite, _data: RValue, _f: RValue, dots: LazyDots, _keep: bool = False
) -> RValue:
    """Call a function on each group's rows and keys, for its effects."""
    group_map(ctx, site, _data, _f, dots, _keep)
    return _data


def _row_as_list(row: List) -> List:
    """A list column gives its element, so that ``.$fit`` is the fit."""
    cells = [x.element(0) if isinstance(x, List) and not is_frame(x) else x for x in row.data]
    return List.of(cells, row.names)


@r_function("do", snake_case=True)
def do(ctx: Context, site: CallSite, _data: RValue, dots: LazyDots) -> List:
    """Run code with ``.`` as each group's rows. Named arguments make list columns."""
    frame, arguments = data_of(site, _data), capture_all(ctx, dots.items())
    by_row = frame.inherits("rowwise_df")
    results = [
        [
            ctx.evaluate(
                runnable(expr), Environment(env, {".": _row_as_list(rows) if by_row else rows})
            )
            for _, (expr, env) in arguments
        ]
        for rows, _ in group_pieces(frame, keep=True)
    ]
    if len(arguments) == 1 and not arguments[0][0]:
        if not results:  # with no groups, a run on no rows gives the columns
            expr, env = arguments[0][1]
            empty = ctx.evaluate(runnable(expr), Environment(env, {".": ungrouped(frame)}))
            results = [[slice_rows(empty, np.arange(0)) if is_frame(empty) else empty]]
        return _stacked_by_group(ctx, frame, [row[0] for row in results])
    if not all(name for name, _ in arguments):
        raise RError("Arguments must either be all named or all unnamed.")
    columns = {
        name or "": List.of([row[place] for row in results])
        for place, (name, _) in enumerate(arguments)
    }
    grouping = grouping_of(frame)
    table = make_tibble(grouping.key_columns() | columns)
    return with_grouping(table, group_by(table, (), by_row=grouping.is_grouped))


@r_function("group_nest", snake_case=True)
def group_nest(
    ctx: Context,
    site: CallSite,
    _tbl: RValue,
    dots: LazyDots,
    _key: str = "data",
    keep: bool = False,
) -> List:
    """As nest_by(), but not rowwise."""
    frame = grouped_by(ctx, site, _tbl, dots)
    if not group_names(frame):
        return make_tibble({_key: List.of([frame])})
    return ungrouped(nest_by(ctx, site, frame, LazyDots([], ()), _key, keep))
