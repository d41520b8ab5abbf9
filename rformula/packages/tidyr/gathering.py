"""The older pivots, ``gather`` and ``spread``."""

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.packages.tidyr.arguments import converted, name_given, table_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.building import check_names
from rformula.tidy.messages import tidy_error
from rformula.tidy.pivoting import Cells, axis_of, melted_values, widened
from rformula.tidy.quosures import capture_all
from rformula.tidy.selection import select_columns
from rformula.tidy.vectors import single_column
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
    RValue,
)
from rformula.values.dispatching import texts_of
from rformula.values.frames import (
    column_names,
    incomplete_rows,
    make_frame,
    row_count,
    take_column_rows,
)
from rformula.values.frames.construction import factor_in_order, grid_codes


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
    frame = check_names(ctx, table_of(site, data))
    key_name, value_name = name_given(ctx, key, "key"), name_given(ctx, value, "value")
    names = (
        [name for name, _ in select_columns(ctx, frame, capture_all(ctx, dots.items()))]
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
    model = make_frame({}, 0, frame.classes).with_attr("groups", frame.attr("groups"))
    result = rebuilt(model, columns.items(), len(rows))
    if na_rm and (missing := incomplete_rows([values], len(rows))).any():
        return data_of(site, ctx.call("[", result, Logical.from_mask(~missing), MISSING))
    return result


@r_function("spread")
def spread(
    ctx: Context,
    site: CallSite,
    data: RValue,
    key: Promise,
    value: Promise,
    fill: RValue = NULL,
    convert: bool = False,
    drop: bool = True,
    sep: str | None = None,
) -> List:
    """Spread values into a column for each key, with rows and columns sorted."""
    frame = table_of(site, data)
    key_name, value_name = pulled_name(ctx, frame, key), pulled_name(ctx, frame, value)
    identifiers = [name for name in column_names(frame) if name not in (key_name, value_name)]
    cells = Cells(*(axis_of(frame, names, expand=not drop) for names in (identifiers, [key_name])))
    if cells.places.size < row_count(frame):
        shared = [rows + 1 for rows in cells.places.rows() if len(rows) > 1]
        raise tidy_error(
            "Each row of output must be identified by a unique combination of keys.",
            f"ℹ Keys are shared for {sum(map(len, shared))} rows",
            *(f"• {', '.join(map(str, rows))}" for rows in shared),
        )
    keys = texts_of(ctx, single_column(cells.columns.keys[0], "`key`")).data
    if sep is None:
        titles = ["<NA>" if x is None else x or f"V{place}" for place, x in enumerate(keys, 1)]
    else:
        titles = [f"{key_name}{sep}{'NA' if x is None else x}" for x in keys]
    values = single_column(frame.get(value_name) or NULL, "`value`")
    columns = widened(ctx, cells, np.arange(row_count(frame)), values, NULL)
    if isinstance(fill, Atomic) and not fill.is_na().all():
        columns = [ctx.call("[<-", x, ctx.call("is.na", x), value=fill) for x in columns]
    if convert:
        columns = [converted(ctx, column) for column in columns]
    pairs = zip([*identifiers, *titles], [*cells.rows.keys, *columns], strict=True)
    return rebuilt(frame, pairs, cells.rows.size)
