"""From frames, arrays and lists to the long form."""

from typing import Any

import numpy as np

from rformula.packages.tidyr.arguments import converted
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import Dots, r_function
from rformula.tidy.cutting import split_rows
from rformula.tidy.pivoting import melted_values
from rformula.values import (
    Atomic,
    Character,
    Context,
    Integer,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    as_character,
)
from rformula.values.attributes import class_of, dimnames_of
from rformula.values.factors import is_factor
from rformula.values.frames import (
    column_names,
    incomplete_rows,
    make_frame,
    row_count,
    take_column_rows,
    take_rows,
    with_columns,
)
from rformula.values.frames.binding import filled_rows
from rformula.values.frames.construction import (
    factor_in_order,
    grid_codes,
    table_frame,
    vector_piece,
)
from rformula.values.frames.extraction import column_positions


def _names(frame: List, chosen: RValue, what: str) -> list[str]:
    names = column_names(frame)
    if isinstance(chosen, Number) and not is_factor(chosen):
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
    _: Unread,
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
        measures = [name for name in dict.fromkeys(names) if name not in identifiers]
    source = dict(reversed(data.items()))
    if not measures:
        return make_frame({name: source[name] for name in identifiers}, data.attr("row.names"))
    if any(isinstance(source[name], List) for name in measures):
        raise RError("Can't melt data.frames with non-atomic 'measure' columns")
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
    _: Unread,
    na_rm: bool = False,
    as_is: bool = False,
    value_name: str = "value",
) -> RValue:
    """A row for each cell of a matrix or table, or for each element of a vector."""
    if not isinstance(data, Atomic):
        raise RError(f"cannot melt an object of class '{class_of(data)[0]}'")
    if varnames and len(varnames) < len(data.dim or ()):
        raise RError("'varnames' must have a name for each dimension")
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


@r_function("melt.list")
def melt_list(ctx: Context, data: List, dots: Dots, level: int = 1) -> RValue:
    """The elements, melted and stacked; L1, L2 and so on tell where each row is from."""
    if not len(data):
        return List.named({f"L{level}": data.attr("names") or Integer.of([])})
    parts = []
    for item in data.data:
        deeper = {"level": level + 1} if isinstance(item, List) and not item.is_object else {}
        parts.append(ctx.call("melt", item, *dots.unnamed, **dots.named, **deeper))
    stacked = filled_rows(ctx, parts)
    labels = data.names_vector or Integer.of(np.arange(len(data)) + 1)
    sources = labels.like(np.repeat(labels.data, [*map(row_count, parts)]))
    return with_columns(stacked, [*stacked.items(), (f"L{level}", sources)])


@r_function("colsplit")
def colsplit(ctx: Context, string: Character, pattern: str, names: list[str]) -> List:
    """Texts cut at a pattern into a column for each name."""
    if not names:
        raise RError("`names` must name at least one column.")
    rows = [row + [""] * len(names) for row in split_rows(ctx, string, pattern, len(names) - 1)]
    columns = (Character.of(row[place] for row in rows) for place in range(len(names)))
    return make_frame(zip(names, (converted(ctx, column) for column in columns), strict=True))
