"""reshape: repeated measures from columns to rows, and back."""

import itertools
import re
from typing import Any, Literal

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
)
from rformula.values.frames import (
    column_names,
    is_frame,
    is_table_shaped,
    make_frame,
    row_count,
    take_column_rows,
    take_rows,
    with_columns,
)
from rformula.values.frames.binding import stack_column
from rformula.values.frames.construction import grid_codes, with_row_names
from rformula.values.frames.extraction import column_positions
from rformula.values.groups.grouping import group_rows
from rformula.values.text.collation import collate
from rformula.values.text.number_text import parse_number


def _names(frame: List, chosen: RValue) -> list[str]:
    return [column_names(frame)[place] for place in column_positions(frame, chosen)]


def _guessed(names: list[str], sep: str) -> tuple[dict[str, list[str]], RValue]:
    """The measures and the times in names such as x.1 and x.2."""
    pattern = f"(.*?){re.escape(sep)}(.*)" if sep else r"(.*?[^\W\d_])(\d.*)"
    parts = [re.fullmatch(pattern, name) for name in names]
    if not all(parts) or (sep and any(name.count(sep) > 1 for name in names)):
        raise RError("failed to guess time-varying variables from their names")
    measures: dict[str, list[str]] = {}
    for found in filter(None, parts):
        measures.setdefault(found[1], []).append(found[0])
    times = Character.of(dict.fromkeys(found[2] for found in filter(None, parts)))
    is_numeric = all(parse_number(time) is not None for time in times.data)
    return measures, as_double(times) if is_numeric else times


def _rows_or_elements(varying: Any) -> list[RValue]:
    """Each measure's columns: an element of a list, or a row of a matrix."""
    if isinstance(varying, List):
        return list(varying.data)
    return [varying.like(row) for row in varying.shaped()]


def _measures(
    frame: List, varying: RValue, v_names: list[str] | None, sep: str
) -> tuple[dict[str, list[str]], RValue | None]:
    if isinstance(varying, List) or is_table_shaped(varying):
        groups = [_names(frame, item) for item in _rows_or_elements(varying)]
    elif v_names is None:
        return _guessed(_names(frame, varying), sep)
    else:
        # R deals the columns out in turn, and hands the piles over in the order of their names.
        names = _names(frame, varying)
        groups = [names[place :: len(v_names)] for place in map(v_names.index, collate(v_names))]
    if not all(groups or [[]]) or len(v_names or groups) != len(groups):
        raise RError("length of 'v.names' does not match that of 'varying'")
    return dict(zip(v_names or [group[0] for group in groups], groups, strict=True)), None


def _long(
    ctx: Context,
    frame: List,
    measures: dict[str, list[str]],
    times: RValue,
    timevar: str,
    idvar: list[str],
    ids: RValue,
) -> List:
    if {len(group) for group in measures.values()} != {len(times)}:
        raise RError("'lengths(varying)' must all match 'length(times)'")
    if not row_count(frame):
        raise RError("replacement has 1 row, data has 0")
    source = dict(frame.items())
    _names(frame, Character.of([name for group in measures.values() for name in group]))
    rows, places = grid_codes([row_count(frame), len(times)])
    varying = {name for group in measures.values() for name in group}
    columns = {name: take_column_rows(x, rows) for name, x in source.items() if name not in varying}
    columns[timevar] = take_column_rows(times, places)
    for name, group in measures.items():
        columns[name] = stack_column(ctx, [source[x] for x in group], source[group[0]])
    if idvar[0] not in source:
        columns[idvar[0]] = take_column_rows(ids, rows)
    if len(idvar) > 1:
        _names(frame, Character.of(idvar))
    return make_frame(columns)


def _given_titles(varying: RValue, measures: int, times: int) -> list[str]:
    """The new columns' names, time by time."""
    if isinstance(varying, List):
        groups = [as_character(item).data for item in varying.data]
        titles = [title for row in itertools.zip_longest(*groups) for title in row]
    else:
        titles = as_character(varying).to_list()
    if len(titles) != measures * times or None in titles:
        raise RError("'varying' must name a column for each variable at each time")
    return titles


def _wide(
    ctx: Context,
    frame: List,
    varying: RValue,
    v_names: list[str] | None,
    timevar: str,
    idvar: list[str],
    sep: str,
) -> List:
    source: dict[str, Any] = dict(frame.items())
    _names(frame, Character.of([timevar, *idvar, *(v_names or ())]))
    measures = v_names or [name for name in source if name not in (timevar, *idvar)]
    subjects, times = group_rows([source[name] for name in idvar]), group_rows([source[timevar]])
    labels = as_character(ctx.call("paste", take_column_rows(source[timevar], times.first))).data
    cells = np.full((times.size, subjects.size), -1)
    cells[times.codes[::-1], subjects.codes[::-1]] = np.arange(row_count(frame))[::-1]
    for label, rows, size in zip(labels, cells, times.sizes(), strict=True):
        if (rows >= 0).sum() < size:
            ctx.warn(f"multiple rows match for {timevar}={label}: first taken")
    constants = [name for name in source if name not in (timevar, *idvar, *measures)]
    if varied := [
        x
        for x in constants
        if group_rows([Integer.of(subjects.codes), source[x]]).size > subjects.size
    ]:
        ctx.warn(f"some constant variables ({','.join(varied)}) are really varying")
    kept = take_rows(
        with_columns(frame, [x for x in frame.items() if x[0] not in (timevar, *measures)]),
        subjects.first,
    )
    titles = [f"{name}{sep}{label}" for label in labels for name in measures]
    if varying is not NULL:
        titles = _given_titles(varying, len(measures), times.size)
    columns = [take_column_rows(source[name], rows) for rows in cells for name in measures]
    added = list(zip(titles, columns, strict=True))
    described = {
        "v.names": Character.of(v_names) if v_names else NULL,
        "timevar": Character.of([timevar]),
        "idvar": Character.of(idvar),
        "times": take_column_rows(source[timevar], times.first),
        "varying": Character.of(titles).with_attr("dim", Integer.of([len(measures), times.size])),
    }
    return (
        with_columns(kept, kept.items() + added)
        .with_attr("reshapeLong", None)
        .with_attr("reshapeWide", List.named(described))
    )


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
    v_names: list[str] | None = None,
    timevar: str | None = "time",
    idvar: list[str] | None = None,
    ids: RValue = NULL,
    times: RValue = NULL,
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
    if None in (*(v_names or ()), *(idvar or ())):
        raise RError("'v.names' and 'idvar' must hold no NA")
    is_bare = varying is NULL and v_names is None and idvar is None and timevar == "time"
    made_by = "reshapeLong" if direction == "wide" else "reshapeWide"
    if direction is None or (is_bare and data.attr(made_by)):
        return _undone(ctx, data)
    dropped, idvar = _names(data, drop), idvar or ["id"]
    frame = with_columns(data, [pair for pair in data.items() if pair[0] not in dropped])
    if direction == "wide":
        wide = _wide(ctx, frame, varying, v_names, timevar, idvar, sep)
        return wide if new_row_names is NULL else with_row_names(ctx, wide, new_row_names)
    if not len(varying):
        raise RError("'varying' must be nonempty list or vector")
    measures, guessed = _measures(data, varying, v_names, sep)
    if times is NULL or guessed:
        times = guessed or Integer.of(np.arange(len(next(iter(measures.values())))) + 1)
    ids = Integer.of(np.arange(row_count(frame)) + 1) if ids is NULL else ids
    titles = varying.names if isinstance(varying, List) else list(measures)
    recorded = List.of(map(Character.of, measures.values()), titles)
    if not isinstance(varying, List):
        recorded = recorded.with_attr("v.names", Character.of(measures)).with_attr("times", times)
    long = _long(ctx, frame, measures, times, timevar, idvar, ids)
    if len(new_row_names) > row_count(long):
        new_row_names = take_column_rows(new_row_names, np.arange(row_count(long)))
    if new_row_names is NULL:
        new_row_names = ctx.call("paste", *(long.get(name) for name in (*idvar, timevar)), sep=".")
    described = {
        "varying": recorded,
        "v.names": Character.of(measures) if v_names or guessed else NULL,
        "idvar": Character.of(idvar),
        "timevar": Character.of([timevar]),
    }
    return with_row_names(ctx, long, new_row_names).with_attr("reshapeLong", List.named(described))
