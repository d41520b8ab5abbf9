"""Between wide and long tables."""

import itertools
from typing import Any, Literal

import numpy as np

from rformula.packages.dplyr.arguments import check_empty
from rformula.packages.tidyr.arguments import table_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.building import tibble_of
from rformula.tidy.casting import cast_like, concatenate
from rformula.tidy.cutting import captured_pieces, split_pieces
from rformula.tidy.lambdas import as_function
from rformula.tidy.pivoting import Cells, axis_of, key_labels, lengthened, widened
from rformula.tidy.quosures import glue
from rformula.tidy.selection import selected_names
from rformula.tidy.vectors import check_vector, missing_rows, recycled
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Environment,
    Function,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
)
from rformula.values.frames import column_names, row_count, take_column_rows, with_columns
from rformula.values.frames.tibbles import (
    drops_empty_groups,
    group_by,
    group_names,
    make_tibble,
    slice_rows,
    with_grouping,
)
from rformula.values.groups.grouping import Groups, rows_by_code


def _regrouped_like(model: List, result: List) -> List:
    names = [name for name in group_names(model) if name in column_names(result)]
    return with_grouping(result, group_by(result, names, drop=drops_empty_groups(model)))


def _for_column(setting: RValue, name: str) -> RValue:
    """An argument that is one value for all columns, or a list by column."""
    return (setting.get(name) or NULL) if isinstance(setting, List) else setting


def _prepared(
    ctx: Context, site: CallSite, name: str, column: RValue, transform: RValue, prototypes: RValue
) -> RValue:
    """The column through its function, and then as its prototype's type."""
    if (function := _for_column(transform, name)) is not NULL:
        changed = ctx.call(as_function(ctx, function, site.env), column)
        column = recycled(changed, row_count(column), name)
    if (model := _for_column(prototypes, name)) is not NULL:
        column = cast_like(ctx, column, check_vector(model, "A prototype"), name)
    return column


def _name_parts(
    ctx: Context, names: Character, count: int, sep: Vector | None, pattern: str | None
) -> list[Character]:
    if pattern is not None:
        return captured_pieces(ctx, names, pattern, count)
    if count <= 1:
        if sep is not None:
            raise RError(f"`names_sep` can't be used with a length {count} `names_to`.")
        return [names][:count]
    if sep is None:
        raise RError(
            "If you supply multiple names in `names_to` you must also supply one of "
            "`names_sep` or `names_pattern`."
        )
    return split_pieces(ctx, names, sep, count)


@r_function("pivot_longer", snake_case=True)
def pivot_longer(
    ctx: Context,
    site: CallSite,
    data: RValue,
    cols: Promise,
    dots: LazyDots,
    cols_vary: Literal["fastest", "slowest"] = "fastest",
    names_to: Promise | None = None,
    names_prefix: str | None = None,
    names_sep: Vector | None = None,
    names_pattern: str | None = None,
    names_ptypes: RValue = NULL,
    names_transform: RValue = NULL,
    names_repair: RValue | None = None,
    values_to: str = "value",
    values_drop_na: bool = False,
    values_ptypes: RValue = NULL,
    values_transform: RValue = NULL,
) -> List:
    """Stack columns: their names go to ``names_to`` and their values to ``values_to``."""
    check_empty(dots)
    frame = table_of(site, data)
    columns = selected_names(ctx, frame, cols)
    if not columns:
        raise RError("`cols` must select at least one column.")
    labels = as_character(names_to.force()).to_list() if names_to else ["name"]
    names = Character.of(columns)
    if names_prefix is not None:
        names = as_character(ctx.call("sub", f"^{names_prefix}", "", names))
    parts = dict(
        zip(labels, _name_parts(ctx, names, len(labels), names_sep, names_pattern), strict=True)
    )
    targets = parts.pop(".value").to_list() if ".value" in parts else [values_to] * len(columns)
    spec = {
        label: _prepared(ctx, site, label, part, names_transform, names_ptypes)
        for label, part in parts.items()
        if label is not None
    }
    source = dict(frame.items())
    for name, target in zip(columns, targets, strict=True):
        source[name] = _prepared(ctx, site, target, source[name], values_transform, values_ptypes)
    kept, keys, values = lengthened(
        ctx, with_columns(frame, source), spec, columns, targets, by_column=cols_vary == "slowest"
    )
    pairs = [*kept.items(), *keys.items(), *values.items()]
    result = tibble_of(ctx, pairs, names_repair or "check_unique", argument="names_repair")
    if values_drop_na:
        result = slice_rows(result, np.flatnonzero(~missing_rows(make_tibble(values))))
    return _regrouped_like(frame, result)


@r_function("pivot_wider", snake_case=True)
def pivot_wider(
    ctx: Context,
    site: CallSite,
    data: RValue,
    dots: LazyDots,
    id_cols: Promise | None = None,
    id_expand: bool = False,
    names_from: Promise | None = None,
    names_prefix: str = "",
    names_sep: str = "_",
    names_glue: str | None = None,
    names_sort: bool = False,
    names_vary: Literal["fastest", "slowest"] = "fastest",
    names_expand: bool = False,
    names_repair: RValue | None = None,
    values_from: Promise | None = None,
    values_fill: RValue = NULL,
    values_fn: RValue = NULL,
    unused_fn: RValue = NULL,
) -> List:
    """Spread values into a column for each value of ``names_from``."""
    if dots.names == (None,) and id_cols is None:  # its place in older versions
        id_cols = dots.values[0]
    else:
        check_empty(dots)
    frame = table_of(site, data)
    key_names, value_names = (
        selected_names(ctx, frame, given or Promise(Symbol(default), site.env, None))
        for given, default in ((names_from, "name"), (values_from, "value"))
    )
    if not key_names or not value_names:
        raise RError("`names_from` and `values_from` must each select at least one column.")
    others = with_columns(frame, [x for x in frame.items() if x[0] not in key_names + value_names])
    identifiers = (
        selected_names(ctx, others, id_cols)
        if id_cols and id_cols.expr is not NULL
        else column_names(others)
    )
    cells = Cells(
        axis_of(frame, identifiers, sort=False, expand=id_expand),
        axis_of(frame, key_names, sort=names_sort, collate=False, expand=names_expand),
    )
    source: dict[str, Any] = dict(frame.items())
    keys = dict(zip(key_names, cells.columns.keys, strict=True))
    labels = [names_prefix + label for label in key_labels(ctx, cells.columns, names_sep)]
    places, blocks = cells.places, []
    for name in value_names:
        values = _cell_values(
            ctx,
            site,
            name,
            source[name],
            places,
            _for_column(values_fn, name),
            [*identifiers, *key_names],
        )
        titles = [f"{name}{names_sep}{label}" for label in labels] if value_names[1:] else labels
        if names_glue is not None and labels:
            titles = glue(ctx, names_glue, Environment(site.env, {**keys, ".value": name}))
        if len(titles) != len(labels):
            raise RError("`names_glue` must give a name for each new column.")
        columns = widened(ctx, cells, places.first, values, _for_column(values_fill, name))
        blocks.append(list(zip(titles, columns, strict=True)))
    ordered = blocks if names_vary == "fastest" else zip(*blocks, strict=True)
    pairs = [*zip(identifiers, cells.rows.keys, strict=True), *itertools.chain(*ordered)]
    for name, column in others.items():
        if name not in identifiers and (function := _for_column(unused_fn, name)) is not NULL:
            groups = rows_by_code(cells.rows.codes, cells.rows.size)
            pairs.append(
                (name, _summaries(ctx, as_function(ctx, function, site.env), name, column, groups))
            )
    return _regrouped_like(
        frame,
        tibble_of(ctx, pairs, names_repair or "check_unique", cells.rows.size, "names_repair"),
    )


def _summaries(
    ctx: Context, function: Function, name: str, column: RValue, groups: list[Array]
) -> Vector:
    results = [ctx.call(function, take_column_rows(column, rows)) for rows in groups]
    if any(row_count(result) != 1 for result in results):
        raise RError(
            f"Applying the function to `{name}` must result in a single summary value per key."
        )
    return check_vector(concatenate(ctx, results or [column]), f"The summary of `{name}`")


def _cell_values(
    ctx: Context,
    site: CallSite,
    name: str,
    column: Vector,
    places: Groups,
    function: RValue,
    keys: list[str],
) -> Vector:
    if function is not NULL:
        return _summaries(ctx, as_function(ctx, function, site.env), name, column, places.rows())
    if places.size == len(places.codes):
        return column
    ctx.warn(
        f"Values from `{name}` are not uniquely identified; output will contain list-cols.\n"
        "• Use `values_fn = list` to suppress this warning.\n"
        "• Use `values_fn = {summary_fun}` to summarise duplicates.\n"
        "• Use the following dplyr code to identify duplicates.\n  {data} |>\n"
        f"  dplyr::summarise(n = dplyr::n(), .by = c({', '.join(keys)})) |>\n"
        "  dplyr::filter(n > 1L)",
        NULL,
    )
    return List.of([take_column_rows(column, rows) for rows in places.rows()])
