"""Repeated measures from columns to rows, and back, as ``reshape`` arranges them."""

import itertools
import re
from typing import Any

import numpy as np

from rformula.values import (
    NULL,
    Character,
    Context,
    Integer,
    List,
    RError,
    RValue,
    as_character,
    as_double,
)
from rformula.values.errors import UnsupportedError
from rformula.values.frames import (
    column_names,
    incomplete_rows,
    is_table_shaped,
    make_frame,
    row_count,
    take_column_rows,
    take_rows,
    with_columns,
)
from rformula.values.frames.binding import stack_column
from rformula.values.frames.construction import grid_codes
from rformula.values.frames.extraction import column_positions
from rformula.values.groups.grouping import group_rows
from rformula.values.text.collation import collate
from rformula.values.text.number_text import parse_number


def chosen_names(frame: List, chosen: RValue) -> list[str]:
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


def measures_of(
    frame: List, varying: RValue, v_names: list[str] | None, sep: str
) -> tuple[dict[str, list[str]], RValue | None]:
    if isinstance(varying, List) or is_table_shaped(varying):
        groups = [chosen_names(frame, item) for item in _rows_or_elements(varying)]
    elif v_names is None:
        return _guessed(chosen_names(frame, varying), sep)
    else:
        # R deals the columns out in turn, and hands the piles over in the order of their names.
        names = chosen_names(frame, varying)
        groups = [names[place :: len(v_names)] for place in map(v_names.index, collate(v_names))]
    if not all(groups or [[]]):
        raise RError("length of 'v.names' does not match that of 'varying'")
    if v_names is not None and len(v_names) != len(groups):  # R drops or repeats measures
        raise UnsupportedError("rformula's reshape() needs one of 'v.names' for each of 'varying'")
    return dict(zip(v_names or [group[0] for group in groups], groups, strict=True)), None


def long_form(
    ctx: Context,
    frame: List,
    measures: dict[str, list[str]],
    times: RValue,
    timevar: str,
    idvar: list[str],
    ids: RValue,
) -> List:
    if len(lengths := {*map(len, measures.values())}) > 1:
        raise RError("'varying' arguments must be the same length")
    if lengths != {len(times)}:
        raise RError("'lengths(varying)' must all match 'length(times)'")
    if not row_count(frame):
        raise RError("replacement has 1 row, data has 0")
    source = dict(frame.items())
    chosen_names(frame, Character.of([name for group in measures.values() for name in group]))
    rows, places = grid_codes([row_count(frame), len(times)])
    varying = {name for group in measures.values() for name in group}
    columns = {name: take_column_rows(x, rows) for name, x in source.items() if name not in varying}
    columns[timevar] = take_column_rows(times, places)
    for name, group in measures.items():
        columns[name] = stack_column(ctx, [source[x] for x in group], source[group[0]])
    if idvar[0] not in source:
        columns[idvar[0]] = take_column_rows(ids, rows)
    if len(idvar) > 1:
        chosen_names(frame, Character.of(idvar))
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


def wide_form(
    ctx: Context,
    frame: List,
    varying: RValue,
    v_names: list[str] | None,
    timevar: str,
    idvar: list[str],
    sep: str,
) -> List:
    source: dict[str, Any] = dict(frame.items())
    chosen_names(frame, Character.of([timevar, *idvar, *(v_names or ())]))
    measures = v_names or [name for name in source if name not in (timevar, *idvar)]
    if any(isinstance(source[name], List) for name in measures):
        raise UnsupportedError("rformula's reshape() spreads no list column")
    if incomplete_rows([source[name] for name in idvar], row_count(frame)).sum() > 1:
        raise UnsupportedError("rformula's reshape() needs a known 'idvar' for each record")
    if source[timevar].is_na().any():
        ctx.warn("there are records with missing times, which will be dropped.")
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
    fixed = [x for x in frame.items() if x[0] not in (timevar, *measures)]
    kept = take_rows(make_frame(fixed, frame.attr("row.names"), frame.classes), subjects.first)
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
    return with_columns(kept, kept.items() + added).with_attr("reshapeWide", List.named(described))
