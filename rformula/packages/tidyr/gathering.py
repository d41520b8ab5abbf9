"""The older pivots, ``gather`` and ``spread``."""

from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.packages.tidyr.splitting import converted, name_given
from rformula.runtime.binding import CallSite, LazyDots, Unsupported, r_function
from rformula.tidy.casting import concatenate
from rformula.tidy.pivoting import cells_of, widened
from rformula.tidy.selection import selected_names
from rformula.tidy.verbs import pulled_name, rebuilt
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Character,
    Context,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    as_character,
)
from rformula.values.attributes import drop_attributes
from rformula.values.combination import combine
from rformula.values.factors import is_factor
from rformula.values.frames import column_names, incomplete_rows, row_count, take_column_rows
from rformula.values.frames.construction import factor_in_order, grid_codes
from rformula.values.identity import identical


@r_function("gather", rename={"factor_key": "factor_key"})
def gather(
    ctx: Context,
    site: CallSite,
    data: RValue,
    key: Promise | None = None,
    value: Promise | None = None,
    *,
    dots: LazyDots,
    na_rm: bool = False,
    convert: bool = False,
    factor_key: bool = False,
) -> List:
    """Stack columns one after another, with their names in ``key``."""
    frame = data_of(site, data)
    key_name, value_name = name_given(ctx, key, "key"), name_given(ctx, value, "value")
    names = (
        selected_names(ctx, frame, *dots)
        if len(dots)
        else [x for x in column_names(frame) if x not in (key_name, value_name)]
    )
    if not names:
        return frame
    rows, places = grid_codes([row_count(frame), len(names)])
    labels = Character.of(names)
    keys: RValue = factor_in_order(labels, places) if factor_key else Character(labels.data[places])
    values = melted_values(ctx, [frame.get(name) or NULL for name in names], keep_factors=False)
    columns = {name: take_column_rows(x, rows) for name, x in frame.items() if name not in names}
    columns |= {key_name: converted(ctx, keys) if convert else keys, value_name: values}
    result = rebuilt(frame, columns.items(), len(rows))
    if na_rm and (missing := incomplete_rows([values], len(rows))).any():
        return data_of(site, ctx.call("[", result, Logical.from_mask(~missing), MISSING))
    return result


def melted_values(ctx: Context, columns: list[RValue], *, keep_factors: bool) -> RValue:
    """Columns end to end, under base R's looser coercion."""
    plain = combine([as_character(x) if is_factor(x) else x for x in columns], use_names=False)
    attributes = [List.named(drop_attributes(x, "names", "dim", "dimnames") or {}) for x in columns]
    if not all(identical(attributes[0], other) for other in attributes):
        ctx.warn(
            "attributes are not identical across measure variables; they will be dropped", NULL
        )
        return plain
    if is_factor(columns[0]):
        return concatenate(ctx, columns) if keep_factors else plain
    return plain.with_attributes(dict(attributes[0].items()))


@r_function("spread")
def spread(
    ctx: Context,
    site: CallSite,
    data: RValue,
    key: Promise,
    value: Promise,
    fill: RValue = NULL,
    convert: bool = False,
    drop: Unsupported = None,
    sep: str | None = None,
) -> List:
    """Spread values into a column for each key, with rows and columns sorted."""
    frame = data_of(site, data)
    key_name, value_name = pulled_name(ctx, frame, key), pulled_name(ctx, frame, value)
    identifiers = [name for name in column_names(frame) if name not in (key_name, value_name)]
    cells = cells_of(
        frame, identifiers, [key_name], sort_rows=True, sort_columns=True, collate=True
    )
    if cells.places.size < row_count(frame):
        raise RError("Each row of output must be identified by a unique combination of keys.")
    source: dict[str, Any] = dict(frame.items())
    keys = as_character(
        ctx.call("as.character", take_column_rows(source[key_name], cells.columns.first))
    )
    titles = [
        ("<NA>" if x is None else x) if sep is None else f"{key_name}{sep}{x or 'NA'}"
        for x in keys.data
    ]
    columns = widened(ctx, cells, np.arange(row_count(frame)), source[value_name], NULL)
    if isinstance(fill, Atomic) and not fill.is_na().all():
        columns = [ctx.call("[<-", x, ctx.call("is.na", x), value=fill) for x in columns]
    kept = [(name, take_column_rows(source[name], cells.rows.first)) for name in identifiers]
    added = [
        (title, converted(ctx, x) if convert else x)
        for title, x in zip(titles, columns, strict=True)
    ]
    return rebuilt(frame, kept + added, cells.rows.size)
