"""Finding and dropping the rows that have missing values."""

import numpy as np

from rformula.runtime.arguments import Unread
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Character,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import incomplete_rows, is_frame, row_count, row_names, take_column_rows
from rformula.values.indexing.extraction import take


@r_function("complete.cases")
def complete_cases(dots: Dots) -> Logical:
    """Which rows have no missing value in any of the vectors, matrices or frames."""
    columns = [
        column
        for value in dots
        for column in (value.data if isinstance(value, List) and not is_frame(value) else [value])
        if column is not NULL
    ]
    heights = {row_count(column) for column in columns}
    if not heights:
        raise RError("no input has determined the number of cases")
    if len(heights) > 1:
        raise RError("not all arguments have the same length")
    for column in columns:
        if not isinstance(column, Atomic | List):
            raise RError(f"invalid 'type' ({column.type_name}) of argument")
    return Logical.from_mask(~incomplete_rows(columns, heights.pop()))


def _labels_at(value: RValue, positions: Array) -> list[str] | None:
    if is_frame(value):
        return as_character(take(row_names(value), positions)).to_list()
    labels = dimnames_of(value)[0] if value.attr("dim") else value.attr("names")
    return list(labels.data[positions]) if isinstance(labels, Character) else None


@r_function("na.omit", "na.exclude", generic=True)
def na_omit(site: CallSite, object: RValue, _: Unread) -> RValue:
    """Drop the rows that have a missing value, and note them in the attribute "na.action"."""
    if not is_frame(object) and (not isinstance(object, Atomic) or len(object.dim or ()) > 2):
        return object
    columns = [x for x in object.data if isinstance(x, Atomic)] if is_frame(object) else [object]
    incomplete = incomplete_rows(columns, row_count(object))
    dropped = np.flatnonzero(incomplete)
    if not len(dropped) and not is_frame(object):
        return object
    kept = take_column_rows(object, np.flatnonzero(~incomplete))
    if not len(dropped):
        return kept
    if isinstance(object, Atomic) and object.dim:  # as they are met, column by column
        rows = np.flatnonzero(object.is_na()) % len(incomplete)
        dropped = rows[np.sort(np.unique(rows, return_index=True)[1])]
    kind = Character.of(["exclude" if "exclude" in site.name else "omit"])
    action = Integer.of(dropped + 1, _labels_at(object, dropped)).with_attr("class", kind)
    return kept.with_attr("na.action", action)


@r_function("na.fail", generic=True)
def na_fail(object: RValue, _: Unread) -> RValue:
    """The object, or an error if it has a missing value."""
    if not complete_cases(Dots([object], (None,))).is_true().all():
        raise RError("missing values in object")
    return object


@r_function("na.pass")
def na_pass(object: RValue, _: Unread) -> RValue:
    return object


@r_function("na.action", generic=True)
def na_action(object: RValue) -> RValue:
    """The rows that were dropped for missing values."""
    stored = object.get("na.action") if isinstance(object, List) else None
    return stored or object.attr("na.action") or NULL


@r_function("na.omit.ts")
def series_na_omit(object: Vector, _: Unread) -> RValue:
    """Cut the missing values off both ends of a series."""
    incomplete = incomplete_rows([object], row_count(object))
    kept = np.flatnonzero(~incomplete)
    if not len(kept):
        raise RError("all times contain an NA")
    if kept[-1] - kept[0] >= len(kept):
        raise RError("time series contains internal NAs")
    if not incomplete.any():
        return object
    start, end, frequency = as_double(object.attr("tsp") or NULL).data
    times = [
        start + kept[0] / frequency,
        end - (len(incomplete) - 1 - kept[-1]) / frequency,
        frequency,
    ]
    action = Integer.of(np.flatnonzero(incomplete) + 1).with_attr("class", Character.of(["omit"]))
    result = take_column_rows(object, kept).with_attr("na.action", action)
    return result.with_attr("tsp", Double.of(times)).with_attr("class", object.attr("class"))
