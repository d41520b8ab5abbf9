"""melt and dcast."""

from typing import Any

import numpy as np

from rformula.packages.tidyr.gathering import melted_values
from rformula.runtime.binding import Dots, r_function
from rformula.tidy.pivoting import cells_of, widened
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Call,
    Character,
    Context,
    Function,
    Integer,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    coerce,
)
from rformula.values.attributes import dimnames_of
from rformula.values.coercion import common_type
from rformula.values.combination import combine
from rformula.values.factors import is_factor
from rformula.values.frames import (
    column_names,
    incomplete_rows,
    make_frame,
    row_count,
    take_column_rows,
    take_rows,
)
from rformula.values.frames.construction import (
    factor_in_order,
    grid_codes,
    table_frame,
    vector_piece,
)
from rformula.values.frames.extraction import column_positions
from rformula.values.language import symbols_in


def _names(frame: List, chosen: RValue, what: str) -> list[str]:
    names = column_names(frame)
    if isinstance(chosen, Number):
        return [names[place] for place in column_positions(frame, chosen)]
    wanted = as_character(chosen).to_list()
    if unknown := [name for name in wanted if name not in names]:
        raise RError(f"{what} variables not found in data: {', '.join(map(str, unknown))}")
    return wanted


def _without_missing(frame: List, name: str, na_rm: bool) -> RValue:
    missing = incomplete_rows([frame.get(name)], row_count(frame)) & na_rm
    return take_rows(frame, np.flatnonzero(~missing)) if missing.any() else frame


@r_function("melt.data.frame")
def melt_frame(
    ctx: Context,
    data: List,
    id_vars: Promise | None = None,
    measure_vars: Promise | None = None,
    variable_name: str = "variable",
    *,
    na_rm: bool = False,
    value_name: str = "value",
    factorsAsStrings: bool = True,
) -> RValue:
    """Stack the measured columns, repeating the identifying ones."""
    names = column_names(data)
    measures = _names(data, measure_vars.force(), "measure") if measure_vars else None
    if id_vars:
        identifiers = _names(data, id_vars.force(), "id")
    elif measures is not None:
        identifiers = [name for name in names if name not in measures]
    else:
        identifiers = [
            name for name, x in data.items() if isinstance(x, Character | Logical) or is_factor(x)
        ]
        ctx.message(
            f"Using {', '.join(identifiers)} as id variables"
            if identifiers
            else "No id variables; using all as measure variables"
        )
    if measures is None:
        measures = [name for name in names if name not in identifiers]
    source = dict(data.items())
    if not measures:
        return make_frame({name: source[name] for name in identifiers}, data.attr("row.names"))
    rows, places = grid_codes([row_count(data), len(measures)])
    columns = [
        *((name, take_column_rows(source[name], rows)) for name in identifiers),
        (variable_name, factor_in_order(Character.of(measures), places)),
        (
            value_name,
            melted_values(
                ctx, [source[name] for name in measures], keep_factors=not factorsAsStrings
            ),
        ),
    ]
    return _without_missing(make_frame(columns), value_name, na_rm)


@r_function("melt", generic=True)
def melt(
    ctx: Context,
    data: RValue,
    varnames: list[str] | None = None,
    *,
    na_rm: bool = False,
    as_is: bool = False,
    value_name: str = "value",
) -> RValue:
    """A row for each cell of a matrix or table, or for each element of a vector."""
    if not isinstance(data, Atomic):
        raise UnsupportedError("rformula's melt() takes a data frame, an array or a vector")
    if data.dim is None:
        return _without_missing(vector_piece(data).with_names([value_name]), value_name, na_rm)
    columns = table_frame(data, value_name).items()
    for axis, (labels, codes) in enumerate(
        zip(dimnames_of(data), grid_codes(data.dim), strict=True)
    ):
        values: Any = labels or Integer.of(np.arange(data.dim[axis]) + 1)
        if labels and not as_is:
            values = ctx.call("type.convert", labels, **{"as.is": True})
        is_text = isinstance(values, Character) and not as_is
        column = factor_in_order(values, codes) if is_text else take_column_rows(values, codes)
        columns[axis] = (varnames[axis] if varnames else columns[axis][0], column)
    return _without_missing(make_frame(columns), value_name, na_rm)


def _side(expr: RValue, others: list[str]) -> list[str]:
    names = [name for name in symbols_in(expr) if name != "."]
    if set(symbols_in(expr, functions=True)) - {*names, ".", "+"}:
        raise UnsupportedError("rformula's dcast() takes only names joined by + in its formula")
    return [x for name in names for x in (others if name == "..." else [name])]


@r_function("dcast", lacks=["margins", "subset", "drop"])
def dcast(
    ctx: Context,
    data: List,
    formula: Call,
    fun_aggregate: Function | None = None,
    *,
    dots: Dots,
    fill: RValue = NULL,
    value_var: str | None = None,
) -> List:
    """A row for each combination on the formula's left, and a column for each on its right."""
    source: dict[str, Any] = dict(data.items())
    if not len(data):
        raise RError("the data has no columns to cast")
    if value_var is None:
        value_var = "value" if "value" in source else column_names(data)[-1]
        if value_var != "value":
            ctx.message(f"Using {value_var} as value column: use value.var to override.")
    others = [name for name in source if name not in (value_var, *symbols_in(formula))]
    left, right = (_side(side, others) for side in formula.args)
    if unknown := [name for name in (*left, *right, value_var) if name not in source]:
        raise RError(f"object '{unknown[0]}' not found")
    cells = cells_of(data, left, right, sort_rows=True, sort_columns=True, collate=True)
    places, values = cells.places, source[value_var]
    values = as_character(values) if is_factor(values) else values
    if fun_aggregate or places.size < row_count(data):
        if fun_aggregate is None:
            ctx.message("Aggregation function missing: defaulting to length")

        def summary(rows: Array) -> RValue:
            return ctx.call(
                fun_aggregate or "length",
                take_column_rows(values, rows),
                *dots.unnamed,
                **dots.named,
            )

        fill = summary(np.empty(0, np.intp)) if fill is NULL else fill
        results = [summary(rows) for rows in places.rows()]
        if any(len(result) != 1 for result in results):
            raise RError("the aggregating function must give a single value")
        values = combine(results, use_names=False)
    if fill is not NULL:
        if len(fill) != 1:
            raise RError("'fill' must be one value")
        values = coerce(values, common_type([values, fill]))
        values = (
            values.like(np.where(values.is_na(), coerce(fill, type(values)).data, values.data))
            if not fun_aggregate
            else values
        )
    keys = [
        as_character(ctx.call("paste", take_column_rows(source[name], cells.columns.first))).data
        for name in right
    ]
    titles = ["_".join(parts) for parts in zip(*keys, strict=True)] or ["."]
    kept = [(name, take_column_rows(source[name], cells.rows.first)) for name in left] or [
        (".", Character.of(["."]))
    ]
    return make_frame(
        [*kept, *zip(titles, widened(ctx, cells, places.first, values, fill), strict=True)]
    )
