"""List columns: packing rows into them, and unpacking them."""

from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import check_empty
from rformula.packages.dplyr.reporting import reported
from rformula.packages.tidyr.arguments import table_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.building import Columns, check_names, tibble_of
from rformula.tidy.casting import cast_like, concatenate
from rformula.tidy.computing import row_values
from rformula.tidy.messages import explained
from rformula.tidy.quosures import Named, capture, capture_all
from rformula.tidy.selection import selected_names, unrenamed
from rformula.tidy.vectors import check_vector, common_size, unspecified
from rformula.tidy.verbs import groups_for, mask_for, rebuilt
from rformula.values import (
    NULL,
    Context,
    Integer,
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
    with_columns,
)
from rformula.values.frames.tibbles import (
    group_by,
    list_of,
    make_tibble,
    regrouped,
    slice_rows,
    tibble_like,
    ungrouped,
    with_grouping,
)


@r_function("nest", snake_case=True, lacks=[".names_sep"])
def nest(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _by: Promise | None = None,
    _key: str | None = None,
) -> List:
    """One row for each combination of the other columns, with the rest as tibbles in a list."""
    frame, arguments = check_names(ctx, table_of(site, _data)), capture_all(ctx, dots.items())
    outer = list(groups_for(ctx, frame, _by).names)
    label, parts = _key or "data", dict[str, Named]()
    for name, quosure in arguments:
        parts.setdefault(name or label, []).append((None, quosure))
    packed: dict[str, list[str]] = {}
    with explained(ctx, lambda: [f"In expression named `{name}`:"]):
        for name, part in parts.items():
            packed[name] = unrenamed(ctx, frame, part)
    packed = packed or {label: [name for name in column_names(frame) if name not in outer]}
    if arguments and _by is None:
        outer = [x for x in column_names(frame) if not any(x in inner for inner in packed.values())]
    groups = group_by(frame, [name for name in column_names(frame) if name in outer], sort=False)
    columns, pieces = groups.key_columns(), groups.rows if row_count(frame) else []
    for name, inner in packed.items():
        table = make_tibble({x: frame.get(x) or NULL for x in inner}, row_count(frame))
        if _data.inherits("rowwise_df"):
            table = with_grouping(table, group_by(table, (), by_row=True))
        columns[name] = List.of([slice_rows(table, rows) for rows in pieces])
    return rebuilt(tibble_like(frame), columns.items(), len(pieces))


def _opened(
    ctx: Context, frame: List, names: list[str], keep_empty: bool
) -> tuple[dict[str, RValue], int]:
    """The columns with the named lists' elements end to end, and their height."""
    source: dict[str, Any] = dict(frame.items())
    lists = {
        name: source[name].data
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
    columns = {
        name: _unpacked(ctx, name, source[name], sizes)
        if name in lists
        else take_column_rows(column, rows)
        for name, column in source.items()
    }
    return columns, len(rows)


@r_function("unnest", snake_case=True, lacks=["ptype", ".drop", ".id", ".sep", ".preserve"])
def unnest(
    ctx: Context,
    site: CallSite,
    data: RValue,
    cols: Promise | None = None,
    *,
    dots: LazyDots,
    keep_empty: bool = False,
    names_sep: str | None = None,
    names_repair: RValue | None = None,
) -> List:
    """A row for each row or element inside the list columns."""
    LazyDots([], tuple(dots.named)).refuse("unnest")  # older scripts list the columns one by one
    frame = table_of(site, data)
    names = [name for name, x in frame.items() if isinstance(x, List)]
    if cols:
        names = selected_names(ctx, frame, cols, *dots)
    opened, height = _opened(ctx, frame, names, keep_empty)
    columns: Columns = []
    for name, value in opened.items():
        if name in names and is_frame(value):
            prefix = "" if names_sep is None else name + names_sep
            columns += [(prefix + inner, item) for inner, item in value.items()]
        else:
            columns.append((name, value))
    table = tibble_of(ctx, columns, names_repair or "check_unique", height)
    return rebuilt(tibble_like(frame), table.items(), height)


@r_function("chop", lacks=["error_call"])
def chop(ctx: Context, site: CallSite, data: RValue, cols: Promise, dots: LazyDots) -> List:
    """One row for each combination of the other columns, with these as lists of vectors."""
    check_empty(dots)
    frame = table_of(site, data)
    names = selected_names(ctx, frame, cols)
    groups = group_by(frame, [x for x in column_names(frame) if x not in names], sort=False)
    columns = groups.key_columns()
    for name in names:
        column = frame.get(name)
        parts = List.of([take_column_rows(column, rows) for rows in groups.rows])
        columns[name] = list_of(parts, take_column_rows(column, np.arange(0)))
    return rebuilt(frame, columns.items(), groups.size)


@r_function("unchop", snake_case=True, lacks=["ptype", "error_call"])
def unchop(
    ctx: Context,
    site: CallSite,
    data: RValue,
    cols: Promise,
    dots: LazyDots,
    keep_empty: bool = False,
) -> List:
    check_empty(dots)
    frame = table_of(site, data)
    columns, height = _opened(ctx, frame, selected_names(ctx, frame, cols), keep_empty)
    return rebuilt(frame, columns.items(), height)


def _unpacked(ctx: Context, name: str, items: List, sizes: list[int]) -> RValue:
    parts = [
        recycle_column(check_vector(item, "Each element"), size)
        if row_count(item)
        else Logical.missing(size)
        if size
        else item
        for item, size in zip(items.data, sizes, strict=True)
    ]
    joined = concatenate(ctx, parts, lambda place: f"{name}[[{place + 1}]]")
    return (items.attr("ptype") or unspecified()) if joined is NULL else joined


@r_function("uncount", snake_case=True)
def uncount(
    ctx: Context,
    site: CallSite,
    data: RValue,
    weights: Promise,
    dots: LazyDots,
    _remove: bool = True,
    _id: str | None = None,
) -> List:
    """Repeat each row as often as its weight says; ``.id`` numbers the copies."""
    check_empty(dots)
    frame, quosure = table_of(site, data), capture(ctx, weights)
    with reported(mask_for(ctx, ungrouped(frame)), site.name) as mask:
        mask.argument = ("_weight", quosure)
        given = row_values(mask, quosure, "_weight")
    copies = as_integer(cast_like(ctx, given, Integer.of([]), "weights"))
    if (missing := copies.is_na()).any():
        raise RError(f"`weights` can't be missing. Location {missing.argmax() + 1} is missing.")
    if len(counts := copies.data) != row_count(frame) or (counts < 0).any():
        raise RError("`weights` must be a vector of positive numbers.")
    rows = np.repeat(np.arange(len(counts)), counts)
    dropped = quosure.expr.name if _remove and isinstance(quosure.expr, Symbol) else None
    repeated = slice_rows(frame, rows)
    columns = {name: column for name, column in repeated.items() if name != dropped}
    if _id is not None:
        columns[_id] = Integer.of(np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows] + 1)
    return regrouped(with_columns(repeated, columns))
