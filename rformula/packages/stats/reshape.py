"""reshape: repeated measures from columns to rows, and back."""

from typing import Literal

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
)
from rformula.values.dispatching import given
from rformula.values.frames import is_frame, make_unique, row_count, take_column_rows, with_columns
from rformula.values.frames.construction import are_distinct, with_row_names
from rformula.values.frames.reshaping import chosen_names, long_form, measures_of, wide_form


def _undone(ctx: Context, data: List) -> RValue:
    """The data as it was before the reshape that made it."""
    for direction, attribute in (("long", "reshapeWide"), ("wide", "reshapeLong")):
        if isinstance(record := data.attr(attribute), List):
            return ctx.call("reshape", data, direction=direction, **dict(record.items()))
    raise RError('argument "direction" is missing, with no default')


@r_function("reshape", lacks=["split"])
def reshape(
    ctx: Context,
    data: List,
    varying: RValue = NULL,
    v_names: RValue = NULL,
    timevar: str | None = "time",
    idvar: list[str] | None = None,
    ids: Vector | None = None,
    times: Promise | None = None,
    drop: RValue = NULL,
    direction: Literal["wide", "long"] | None = None,
    new_row_names: RValue = NULL,
    sep: str = ".",
) -> RValue:
    """Turn repeated measures from wide form to long, or from long to wide."""
    if not is_frame(data):
        raise RError("'data' must be a data frame")
    if timevar is None:
        raise UnsupportedError("rformula's reshape() does not support timevar = NULL")
    if not isinstance(v_names, Character) and len(v_names):
        raise UnsupportedError("rformula's reshape() takes text as 'v.names'")
    names = None if v_names is NULL else as_character(v_names).to_list()
    if None in (*(names or ()), *(idvar or ())):
        raise RError("'v.names' and 'idvar' must hold no NA")
    is_bare = varying is NULL and names is None and idvar is None and timevar == "time"
    made_by = "reshapeLong" if direction == "wide" else "reshapeWide"
    if direction is None or (is_bare and data.attr(made_by)):
        return _undone(ctx, data)
    dropped, idvar = chosen_names(data, drop), idvar or ["id"]
    frame = with_columns(data, [pair for pair in data.items() if pair[0] not in dropped])
    if direction == "wide":
        wide = wide_form(ctx, frame, varying, names, timevar, idvar, sep)
        return wide if new_row_names is NULL else with_row_names(ctx, wide, new_row_names)
    if not len(varying):
        raise RError("'varying' must be nonempty list or vector")
    measures, guessed = measures_of(data, varying, names, sep)
    moments = (
        guessed or given(times) or Integer.of(np.arange(len(next(iter(measures.values())))) + 1)
    )
    if not isinstance(moments, Vector) and moments is not NULL:
        raise RError("'times' must be a vector")
    ids = Integer.of(np.arange(row_count(frame)) + 1) if ids is None else ids
    titles = varying.names if isinstance(varying, List) else list(measures)
    recorded = List.of(map(Character.of, measures.values()), titles)
    if not isinstance(varying, List):
        recorded = recorded.with_attr("v.names", Character.of(measures)).with_attr("times", moments)
    long = long_form(ctx, frame, measures, moments, timevar, idvar, ids)
    if len(new_row_names) > row_count(long):
        new_row_names = take_column_rows(new_row_names, np.arange(row_count(long)))
    if new_row_names is NULL:
        new_row_names = ctx.call("paste", *(long.get(name) for name in (*idvar, timevar)), sep=".")
        if not are_distinct(
            as_character(take_column_rows(new_row_names, np.arange(row_count(frame))))
        ):
            raise RError("'idvar' must uniquely identify records")
        new_row_names = Character.of(make_unique(as_character(new_row_names).data, ""))
    described = {
        "varying": recorded,
        "v.names": Character.of(measures) if names or guessed else NULL,
        "idvar": Character.of(idvar),
        "timevar": Character.of([timevar]),
    }
    return with_row_names(ctx, long, new_row_names).with_attr("reshapeLong", List.named(described))
