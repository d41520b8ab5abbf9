"""Setting groups, asking about them, and running a function on each."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.casting import concatenate
from rformula.tidy.quosures import as_function, capture_all, runnable
from rformula.tidy.selection import frame_on_offer, selected_names
from rformula.tidy.verbs import rebuilt, with_computed
from rformula.values import (
    Character,
    Context,
    Environment,
    Integer,
    List,
    RError,
    RValue,
    Symbol,
)
from rformula.values.frames import (
    column_names,
    is_frame,
    row_count,
    take_column_rows,
    with_columns,
)
from rformula.values.frames.tibbles import (
    Grouping,
    as_tibble,
    drops_empty_groups,
    group_by,
    group_names,
    grouping_of,
    list_of,
    make_tibble,
    regrouped,
    slice_rows,
    ungrouped,
    with_grouping,
)


@r_function("group_by", snake_case=True)
def set_groups(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _add: bool = False,
    _drop: bool | None = None,
) -> List:
    """Make later verbs work within each combination of these columns' values."""
    frame = data_of(site, _data)
    computed, names = with_computed(ctx, frame, capture_all(ctx, dots.items()))
    names = list(dict.fromkeys([*(group_names(frame) if _add else ()), *names]))
    drop = drops_empty_groups(frame) if _drop is None else _drop
    return with_grouping(as_tibble(computed), group_by(computed, names, drop=drop))


@r_function("ungroup")
def ungroup(ctx: Context, site: CallSite, x: RValue, dots: LazyDots) -> List:
    frame = data_of(site, x)
    removed = selected_names(ctx, frame, *dots)
    return (
        regrouped(frame, [x for x in group_names(frame) if x not in removed])
        if removed
        else ungrouped(frame)
    )


@r_function("rowwise")
def rowwise(ctx: Context, site: CallSite, data: RValue, dots: LazyDots) -> List:
    """Make later verbs work on one row at a time."""
    frame = data_of(site, data)
    names = selected_names(ctx, frame, *dots) or group_names(frame)
    return with_grouping(frame, group_by(frame, names, by_row=True))


@r_function("is_grouped_df", "is.grouped_df")
def is_grouped(x: RValue) -> bool:
    return x.inherits("grouped_df")


_DESCRIPTIONS: dict[str, Callable[[Grouping], Any]] = {
    "group_vars": lambda groups: Character.of(groups.names),
    "groups": lambda groups: List.of(map(Symbol, groups.names)),
    "n_groups": lambda groups: groups.size,
    "group_size": lambda groups: Integer.of(groups.sizes),
    "group_indices": lambda groups: Integer.of(groups.codes + 1),
    "group_rows": Grouping.row_list,
    "group_keys": lambda groups: make_tibble(groups.key_columns(), groups.size),
    "group_data": lambda groups: make_tibble(groups.key_columns() | {".rows": groups.row_list()}),
}


@r_function(
    "group_vars",
    "groups",
    "n_groups",
    "group_size",
    "group_indices",
    "group_rows",
    "group_keys",
    "group_data",
)
def describe_groups(site: CallSite, x: RValue) -> Any:
    return _DESCRIPTIONS[site.name](grouping_of(data_of(site, x)))


@r_function("group_cols")
def group_cols(ctx: Context) -> Character:
    """In a selection, the grouping variables."""
    return Character.of(group_names(frame_on_offer(ctx, "group_cols")))


def group_pieces(frame: List, *, keep: bool) -> list[tuple[List, List]]:
    """Each group's rows, and its keys."""
    grouping = grouping_of(frame)
    plain = ungrouped(frame)
    body = with_columns(plain, [x for x in plain.items() if keep or x[0] not in grouping.names])
    keys = make_tibble(grouping.key_columns(), grouping.size)
    return [
        (slice_rows(body, rows), slice_rows(keys, np.array([group])))
        for group, rows in enumerate(grouping.rows)
    ]


@r_function("group_split", snake_case=True)
def group_split(
    ctx: Context, site: CallSite, _tbl: RValue, dots: LazyDots, _keep: bool = True
) -> List:
    """A list with a tibble for each group."""
    frame = set_groups(ctx, site, _tbl, dots) if len(dots) else data_of(site, _tbl)
    pieces = [as_tibble(rows) for rows, _ in group_pieces(frame, keep=_keep)]
    return list_of(List.of(pieces), _piece_prototype(frame, keep=_keep))


def _piece_prototype(frame: List, *, keep: bool) -> List:
    keys = grouping_of(frame).names
    kept = [x for x in frame.items() if keep or x[0] not in keys]
    return slice_rows(make_tibble(kept, row_count(frame)), np.arange(0))


@r_function("nest_by", "group_nest", snake_case=True)
def nest_by(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _key: str = "data",
    _keep: bool = False,
) -> List:
    """A row for each group, with its rows in a list column; nest_by() makes the result rowwise."""
    frame = set_groups(ctx, site, _data, dots) if len(dots) else data_of(site, _data)
    grouping = grouping_of(frame)
    pieces = [as_tibble(rows) for rows, _ in group_pieces(frame, keep=_keep)]
    nested = List.of(pieces)
    if grouping.is_grouped:
        nested = list_of(nested, _piece_prototype(frame, keep=_keep))
    table = make_tibble(grouping.key_columns() | {_key: nested}, grouping.size)
    return (
        with_grouping(table, group_by(table, grouping.names, by_row=True))
        if site.name == "nest_by"
        else table
    )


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
    ctx: Context,
    site: CallSite,
    _data: RValue,
    _f: RValue,
    dots: LazyDots,
    _keep: bool = False,
) -> List:
    """Call a function on each group's rows and keys; group_modify() stacks the results."""
    frame, function = data_of(site, _data), as_function(ctx, _f, site.env)
    results = [
        ctx.call(function, *piece, *dots.unnamed, **dots.named)
        for piece in group_pieces(frame, keep=_keep)
    ]
    return (
        _stacked_by_group(ctx, frame, results) if site.name == "group_modify" else List.of(results)
    )


@r_function("group_walk", snake_case=True, visibility="invisible")
def group_walk(
    ctx: Context, site: CallSite, _data: RValue, _f: RValue, dots: LazyDots, _keep: bool = False
) -> RValue:
    """Call a function on each group's rows and keys, for its effects."""
    group_map(ctx, site, _data, _f, dots, _keep)
    return _data


@r_function("do", snake_case=True)
def do(ctx: Context, site: CallSite, _data: RValue, dots: LazyDots) -> List:
    """Run code with ``.`` as each group's rows. Named arguments make list columns."""
    frame, arguments = data_of(site, _data), capture_all(ctx, dots.items())
    results = [
        [
            ctx.evaluate(runnable(expr), Environment(env, {".": rows}))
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
