"""List columns: packing rows into them, and unpacking them."""

from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.packages.tidyr.splitting import name_given
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.building import tibble_of
from rformula.tidy.casting import common_size, concatenate
from rformula.tidy.computing import row_values
from rformula.tidy.quosures import capture, capture_all
from rformula.tidy.selection import select_columns, selected_names
from rformula.tidy.verbs import groups_for, mask_for, rebuilt
from rformula.values import (
    NULL,
    Context,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    as_integer,
)
from rformula.values.frames import (
    column_names,
    is_frame,
    recycle_column,
    row_count,
    take_column_rows,
)
from rformula.values.frames.tibbles import group_by, make_tibble, slice_rows, tibble_like, ungrouped


@r_function("nest", snake_case=True, lacks=[".names_sep"])
def nest(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _by: Promise | None = None,
    _key: Promise | None = None,
) -> List:
    """One row for each combination of the other columns, with the rest as tibbles in a list."""
    frame, arguments = data_of(site, _data), capture_all(ctx, dots.items())
    outer = list(groups_for(ctx, frame, _by).names)
    label = name_given(ctx, _key, "data")
    if not arguments:
        packed = {label: [name for name in column_names(frame) if name not in outer]}
    elif all(name for name, _ in arguments):
        packed = {
            name or "": [old for old, _ in select_columns(ctx, frame, [(None, x)])]
            for name, x in arguments
        }
    else:
        packed = {label: [old for old, _ in select_columns(ctx, frame, arguments)]}
    if arguments and _by is None:
        outer = [x for x in column_names(frame) if not any(x in inner for inner in packed.values())]
    groups = group_by(frame, [name for name in column_names(frame) if name in outer], sort=False)
    columns, pieces = groups.key_columns(), groups.rows if row_count(frame) else []
    for name, inner in packed.items():
        table = make_tibble({x: frame.get(x) or NULL for x in inner}, row_count(frame))
        columns[name] = List.of([slice_rows(table, rows) for rows in pieces])
    return rebuilt(tibble_like(frame), columns.items(), len(pieces))


@r_function("unnest", snake_case=True)
def unnest(
    ctx: Context,
    site: CallSite,
    data: RValue,
    cols: Promise | None = None,
    *,
    keep_empty: bool = False,
    names_sep: str | None = None,
) -> List:
    """A row for each row or element inside the list columns."""
    frame = data_of(site, data)
    source: dict[str, Any] = dict(frame.items())
    names = (
        selected_names(ctx, frame, cols)
        if cols
        else [name for name, x in source.items() if isinstance(x, List)]
    )
    lists = {
        name: source[name].data.tolist()
        for name in names
        if isinstance(source[name], List) and not is_frame(source[name])
    }
    sizes = [
        max(
            common_size({name: items[row] for name, items in lists.items()}) if lists else 1,
            int(keep_empty),
        )
        for row in range(row_count(frame))
    ]
    rows = np.repeat(np.arange(len(sizes)), sizes)
    columns: list[tuple[str | None, RValue]] = []
    for name, column in source.items():
        value = (
            _unpacked(ctx, lists[name], sizes) if name in lists else take_column_rows(column, rows)
        )
        if name in names and is_frame(value):
            columns += [
                (x if names_sep is None else name + names_sep + x, item)
                for x, item in value.items()
            ]
        else:
            columns.append((name, value))
    table = tibble_of(ctx, columns, rows=len(rows))
    return rebuilt(tibble_like(frame), table.items(), len(rows))


def _unpacked(ctx: Context, items: list[RValue], sizes: list[int]) -> RValue:
    parts = [
        recycle_column(item, size) if row_count(item) else Logical.missing(size) if size else item
        for item, size in zip(items, sizes, strict=True)
    ]
    return concatenate(ctx, parts, "the list column")


@r_function("uncount", snake_case=True)
def uncount(
    ctx: Context, site: CallSite, data: RValue, weights: Promise, *, _remove: bool = True
) -> List:
    """Repeat each row as often as its weight says."""
    frame, quosure = data_of(site, data), capture(ctx, weights)
    counts = as_integer(row_values(mask_for(ctx, ungrouped(frame)), quosure, "weights")).data
    if (counts < 0).any():
        raise RError("`weights` must be a vector of positive numbers.")
    rows = np.repeat(np.arange(len(counts)), counts)
    dropped = quosure.expr.name if _remove and isinstance(quosure.expr, Symbol) else None
    return rebuilt(
        frame,
        [(name, take_column_rows(x, rows)) for name, x in frame.items() if name != dropped],
        len(rows),
    )
