"""``aggregate``: a summary of each column in each group of rows."""

from typing import Any

import numpy as np

from rformula.packages.base.mapping import ELEMENT
from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Function,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
)
from rformula.values.combination import combine
from rformula.values.dispatching import given, length_of
from rformula.values.frames import (
    incomplete_rows,
    is_frame,
    is_table_shaped,
    row_count,
    take_column_rows,
    without_names,
)
from rformula.values.frames.combinations import every_combination
from rformula.values.frames.construction import piece
from rformula.values.frames.merging import Columns
from rformula.values.groups.grouping import Groups, group_rows
from rformula.values.groups.statistics import GroupedColumn, statistic_name
from rformula.values.language import symbols_in


@r_function("aggregate", generic=True)
@r_function("aggregate.data.frame")
def aggregate(
    ctx: Context,
    x: RValue,
    by: RValue,
    FUN: Function,
    dots: Dots,
    simplify: bool = True,
    drop: bool = True,
) -> RValue:
    """Apply FUN to each column within each group that the list ``by`` makes."""
    if isinstance(by, Call):
        options = {"simplify": simplify, "drop": drop, **dots.named}
        return ctx.call("aggregate.formula", by, x, FUN, *dots.unnamed, **options)
    frame: Any = x if is_frame(x) else ctx.call("as.data.frame", Promise.evaluated(Symbol("x"), x))
    if not isinstance(by, List):
        raise RError("'by' must be a list")
    if not len(by) and not is_frame(by):
        raise RError("no input has determined the number of cases")
    keys = [(name or f"Group.{place}", key) for place, (name, key) in enumerate(by.items(), 1)]
    return _aggregated(ctx, frame, keys, FUN, dots, simplify, drop)


@r_function("aggregate.formula")
def aggregate_formula(
    ctx: Context,
    x: Call,
    data: RValue = NULL,
    FUN: Function | None = None,
    dots: Dots = Dots([], ()),  # noqa: B008
    subset: Promise | None = None,
    na_action: Promise | None = None,
    simplify: bool = True,
    drop: bool = True,
) -> List:
    from rformula.formula.frame import model_frame

    if FUN is None:
        raise RError('argument "FUN" is missing, with no default')
    if len(x.args) != 2:
        raise RError("'formula' must have both left and right hand sides")
    if is_table_shaped(data) and not is_frame(data):
        data = ctx.call("as.data.frame", data)
    if x.args[0] is Symbol(".") and isinstance(data, List):
        used = set(symbols_in(x.args[1]))
        others = [Symbol(name) for name, _ in data.items() if name not in used]
        x = Call(x.function, [Call.to("cbind", *others), x.args[1]], None, x.attributes)
    rows = {"subset": subset.expr} if subset else None
    action = given(na_action) or "na.omit"
    action = "na.pass" if action is NULL else action
    table = model_frame(ctx, x, None if data is NULL else data, rows, action).table
    (name, response), *keys = table.items()
    if is_table_shaped(response):
        frame: Any = ctx.call("as.data.frame", response)
    else:
        frame = piece([response], [name], len(response))
    return _aggregated(ctx, frame, keys, FUN, dots, simplify, drop)


def _aggregated(
    ctx: Context,
    frame: List,
    keys: Columns,
    function: Function,
    dots: Dots,
    simplify: bool,
    drop: bool,
) -> List:
    count = row_count(frame)
    if not count:
        raise RError("no rows to aggregate")
    if any(isinstance(key, List) and not key.is_object for _, key in keys):
        raise RError("invalid 'type' (list) of argument", hint="Each element of 'by' is a vector.")
    if any(length_of(ctx, key) != count for _, key in keys):
        raise RError("arguments must have same length")
    columns: Columns = frame.items()
    incomplete = incomplete_rows([key for _, key in keys], count)
    if incomplete.any():
        rows = np.flatnonzero(~incomplete)
        keys, columns = _taken(keys, rows), _taken(columns, rows)
    # The first key varies fastest.
    sorted_by = [key for _, key in reversed(keys)] or [Logical(np.zeros(count, np.int8))]
    groups = group_rows(sorted_by, sort=True)
    results = [(name, _summaries(ctx, x, groups, function, dots, simplify)) for name, x in columns]
    labels = [(name, without_names(key)) for name, key in _taken(keys, groups.first)]
    if not drop and keys:
        grid = every_combination(sorted_by, len(groups.codes))
        rows = np.full(grid.size, -1)
        rows[grid.codes] = groups.codes
        results = _taken(results, rows)
        labels = [(name, key) for (name, _), key in zip(keys, grid.keys[::-1], strict=True)]
    names, values = zip(*labels, *results, strict=True)
    return piece(values, names, row_count(values[0]))


def _taken(columns: Columns, rows: Array) -> Columns:
    return [(name, take_column_rows(column, rows)) for name, column in columns]


def _summaries(
    ctx: Context, column: Vector, groups: Groups, function: Function, dots: Dots, simplify: bool
) -> RValue:
    name = statistic_name(function)
    is_plain = not len(dots) or (
        dots.names == ("na.rm",) and name != "length" and isinstance(dots.values[0], Logical)
    )
    if name and simplify and is_plain:
        remove_na = any(isinstance(x, Logical) and x.is_true().all() for x in dots)
        found = GroupedColumn(column, groups.codes, groups.sizes(), remove_na=remove_na).statistic(
            name
        )
        if found is not None:
            return found
    unnamed, named = dots.unnamed, dots.named
    results = [
        ctx.call(
            function, Promise.evaluated(ELEMENT, take_column_rows(column, rows)), *unnamed, **named
        )
        for rows in groups.rows()
    ]
    lengths = {len(result) for result in results}
    if not simplify or len(lengths) != 1 or lengths == {0}:
        return List.of(results)
    first = results[0]
    if lengths == {1}:
        if first.is_object and all(result.classes == first.classes for result in results):
            return ctx.call("c", *results).with_attr("names", None)
        return combine(results, use_names=False)
    cells: Any = combine(results, use_names=False)
    by_row = cells.data.reshape(len(results), -1).ravel(order="F")
    shape = {"dim": Integer.of([len(results), len(first)])}
    labels = first.names_vector if isinstance(first, Vector) else None
    return cells.like(by_row, shape).with_attr("dimnames", labels and List.of([NULL, labels]))  # type: ignore[no-any-return]
