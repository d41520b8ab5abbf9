"""Between wide and long tables."""

from typing import Any, Literal

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.packages.tidyr.splitting import captured_pieces, split_pieces
from rformula.runtime.binding import CallSite, r_function
from rformula.tidy.building import tibble_of
from rformula.tidy.casting import check_vector, concatenate
from rformula.tidy.pivoting import cells_of, lengthened, widened
from rformula.tidy.quosures import as_function, glue
from rformula.tidy.selection import selected_names
from rformula.values import (
    NULL,
    Character,
    Context,
    Environment,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
)
from rformula.values.frames import (
    column_names,
    incomplete_rows,
    row_count,
    take_column_rows,
    with_columns,
)
from rformula.values.frames.tibbles import group_by, group_names, slice_rows, with_grouping
from rformula.values.groups.grouping import Groups


def _regrouped_like(model: List, result: List) -> List:
    names = [name for name in group_names(model) if name in column_names(result)]
    return with_grouping(result, group_by(result, names))


def _for_column(setting: RValue, name: str) -> RValue:
    """An argument that is one value for all columns, or a list by column."""
    return (setting.get(name) or NULL) if isinstance(setting, List) else setting


def _transformed(
    ctx: Context, site: CallSite, columns: dict[str, RValue], transform: RValue
) -> dict[str, RValue]:
    functions = {name: _for_column(transform, name) for name in columns}
    return {
        name: x
        if functions[name] is NULL
        else ctx.call(as_function(ctx, functions[name], site.env), x)
        for name, x in columns.items()
    }


@r_function("pivot_longer", snake_case=True)
def pivot_longer(
    ctx: Context,
    site: CallSite,
    data: RValue,
    cols: Promise,
    *,
    cols_vary: Literal["fastest", "slowest"] = "fastest",
    names_to: RValue = Character.of(["name"]),  # noqa: B008
    names_prefix: str | None = None,
    names_sep: Vector | None = None,
    names_pattern: str | None = None,
    names_transform: RValue = NULL,
    names_repair: RValue | None = None,
    values_to: str = "value",
    values_drop_na: bool = False,
    values_transform: RValue = NULL,
) -> List:
    """Stack columns: their names go to ``names_to`` and their values to ``values_to``."""
    frame = data_of(site, data)
    columns, labels = selected_names(ctx, frame, cols), as_character(names_to).to_list()
    if not columns:
        raise RError("`cols` must select at least one column.")
    names: RValue = Character.of(columns)
    if names_prefix is not None:
        names = ctx.call("sub", f"^{names_prefix}", "", names)
    if names_pattern is not None:
        pieces = captured_pieces(ctx, as_character(names), names_pattern, len(labels))
    elif len(labels) > 1 and names_sep:
        pieces = split_pieces(ctx, as_character(names), names_sep, len(labels))
    elif len(labels) > 1:
        raise RError(
            "If you supply multiple names in `names_to` you must also supply one of "
            "`names_sep` or `names_pattern`."
        )
    else:
        pieces = [as_character(names)][: len(labels)]
    spec: dict[str, RValue] = {
        label: x for label, x in zip(labels, pieces, strict=True) if label is not None
    }
    targets = (
        as_character(spec.pop(".value")).to_list()
        if ".value" in spec
        else [values_to] * len(columns)
    )
    source = dict(frame.items())
    for name, target in zip(columns, targets, strict=True):
        source[name] = _transformed(ctx, site, {target: source[name]}, values_transform)[target]
    kept, keys, values = lengthened(
        ctx,
        with_columns(frame, source),
        _transformed(ctx, site, spec, names_transform),
        columns,
        targets,
        by_column=cols_vary == "slowest",
    )
    result = tibble_of(
        ctx, [*kept.items(), *keys.items(), *values.items()], names_repair or "check_unique"
    )
    if values_drop_na:
        empty = np.all([incomplete_rows([x], row_count(result)) for x in values.values()], axis=0)
        result = slice_rows(result, np.flatnonzero(~empty))
    return _regrouped_like(frame, result)


def _labels(ctx: Context, column: RValue) -> list[str]:
    return [
        "NA" if text is None else text
        for text in as_character(ctx.call("as.character", column)).data
    ]


@r_function("pivot_wider", snake_case=True)
def pivot_wider(
    ctx: Context,
    site: CallSite,
    data: RValue,
    id_cols: Promise | None = None,
    *,
    names_from: Promise | None = None,
    names_prefix: str = "",
    names_sep: str = "_",
    names_glue: str | None = None,
    names_sort: bool = False,
    names_vary: Literal["fastest", "slowest"] = "fastest",
    names_repair: RValue | None = None,
    values_from: Promise | None = None,
    values_fill: RValue = NULL,
    values_fn: RValue = NULL,
) -> List:
    """Spread values into a column for each value of ``names_from``."""
    frame = data_of(site, data)
    key_names, value_names = (
        selected_names(ctx, frame, given or Promise(Symbol(default), site.env, None))
        for given, default in ((names_from, "name"), (values_from, "value"))
    )
    others = with_columns(frame, [x for x in frame.items() if x[0] not in key_names + value_names])
    identifiers = (
        selected_names(ctx, others, id_cols)
        if id_cols and id_cols.expr is not NULL
        else column_names(others)
    )
    cells = cells_of(
        frame, identifiers, key_names, sort_rows=False, sort_columns=names_sort, collate=False
    )
    source: dict[str, Any] = dict(frame.items())
    keys = {name: take_column_rows(source[name], cells.columns.first) for name in key_names}
    parts = [_labels(ctx, key) for key in keys.values()]
    labels = [names_prefix + names_sep.join(row) for row in zip(*parts, strict=True)]
    places, blocks = cells.places, []
    for name in value_names:
        values = _cell_values(ctx, site, name, source[name], places, _for_column(values_fn, name))
        titles = [f"{name}{names_sep}{label}" for label in labels] if value_names[1:] else labels
        if names_glue is not None and labels:
            titles = glue(ctx, names_glue, Environment(site.env, {**keys, ".value": name}))
        columns = widened(ctx, cells, places.first, values, _for_column(values_fill, name))
        blocks.append(list(zip(titles, columns, strict=True)))
    ordered = blocks if names_vary == "fastest" else zip(*blocks, strict=True)
    kept = [(name, take_column_rows(source[name], cells.rows.first)) for name in identifiers]
    spread = [pair for block in ordered for pair in block]
    return _regrouped_like(
        frame, tibble_of(ctx, kept + spread, names_repair or "check_unique", cells.rows.size)
    )


def _cell_values(
    ctx: Context, site: CallSite, name: str, column: Vector, places: Groups, function: RValue
) -> Vector:
    if function is NULL and places.size == len(places.codes):
        return column
    chunks = [take_column_rows(column, rows) for rows in places.rows()]
    if function is NULL:
        ctx.warn(
            f"Values from `{name}` are not uniquely identified; output will contain list-cols.",
            NULL,
        )
        return List.of(chunks)
    results = [ctx.call(as_function(ctx, function, site.env), chunk) for chunk in chunks]
    if any(row_count(result) != 1 for result in results):
        raise RError(
            f"Applying `values_fn` to `{name}` must result in a single summary value per key."
        )
    return check_vector(concatenate(ctx, results), "The result of `values_fn`")
