"""reshape: repeated measures from columns to rows, and back."""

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


def _texts(ctx: Context, value: RValue) -> list[str]:
    return as_character(ctx.call("paste", value)).to_list()


def _guessed(ctx: Context, names: list[str], sep: str) -> tuple[dict[str, list[str]], RValue]:
    """The measures and the times in names such as x.1 and x.2."""
    pattern = f"(.*?){re.escape(sep)}(.*)" if sep else r"(.*?[^\W\d_])(\d.*)"
    parts = [re.fullmatch(pattern, name) for name in names]
    if not all(parts):
        raise RError("failed to guess time-varying variables from their names")
    measures: dict[str, list[str]] = {}
    for found in filter(None, parts):
        measures.setdefault(found[1], []).append(found[0])
    times = Character.of(dict.fromkeys(found[2] for found in filter(None, parts)))
    is_numeric = all(parse_number(time) is not None for time in times.data)
    return measures, as_double(times) if is_numeric else times


def _measures(
    ctx: Context, frame: List, varying: RValue, v_names: list[str] | None, sep: str
) -> tuple[dict[str, list[str]], RValue | None]:
    if isinstance(varying, List):
        groups = [_names(frame, item) for item in varying.data]
    elif v_names is None:
        return _guessed(ctx, _names(frame, varying), sep)
    else:
        # R deals the columns out in turn, and hands the piles over in the order of their names.
        names = _names(frame, varying)
        groups = [names[place :: len(v_names)] for place in map(v_names.index, collate(v_names))]
    return dict(zip(v_names or [group[0] for group in groups], groups, strict=True)), None


def _long(
    ctx: Context,
    frame: List,
    measures: dict[str, list[str]],
    times: RValue,
    timevar: str,
    idvar: list[str],
    ids: RValue,
    row_names: RValue,
) -> List:
    if {len(group) for group in measures.values()} != {len(times)}:
        raise RError("'lengths(varying)' must all match 'length(times)'")
    source = dict(frame.items())
    rows, places = grid_codes([row_count(frame), len(times)])
    varying = {name for group in measures.values() for name in group}
    columns = {name: take_column_rows(x, rows) for name, x in source.items() if name not in varying}
    columns[timevar] = take_column_rows(times, places)
    for name, group in measures.items():
        columns[name] = stack_column(ctx, [source[x] for x in group], source[group[0]])
    if idvar[0] not in source:
        columns[idvar[0]] = take_column_rows(ids, rows)
    if row_names is NULL:
        row_names = ctx.call("paste", *(columns[name] for name in (*idvar, timevar)), sep=".")
    described = {
        "varying": List.of(map(Character.of, measures.values())),
        "v.names": Character.of(measures),
        "idvar": Character.of(idvar),
        "timevar": Character.of([timevar]),
    }
    return with_row_names(ctx, make_frame(columns), row_names).with_attr(
        "reshapeLong", List.named(described)
    )


def _wide(
    ctx: Context, frame: List, v_names: list[str] | None, timevar: str, idvar: list[str], sep: str
) -> List:
    source: dict[str, Any] = dict(frame.items())
    _names(frame, Character.of([timevar, *idvar, *(v_names or ())]))
    measures = v_names or [name for name in source if name not in (timevar, *idvar)]
    subjects, times = group_rows([source[name] for name in idvar]), group_rows([source[timevar]])
    labels = _texts(ctx, take_column_rows(source[timevar], times.first))
    cells = np.full((times.size, subjects.size), -1)
    cells[times.codes[::-1], subjects.codes[::-1]] = np.arange(row_count(frame))[::-1]
    for label, rows, size in zip(labels, cells, times.sizes(), strict=True):
        if (rows >= 0).sum() < size:
            ctx.warn(f"multiple rows match for {timevar}={label}: first taken")
    kept = take_rows(
        with_columns(frame, [x for x in frame.items() if x[0] not in (timevar, *measures)]),
        subjects.first,
    )
    added = [
        (f"{name}{sep}{label}", take_column_rows(source[name], rows))
        for label, rows in zip(labels, cells, strict=True)
        for name in measures
    ]
    described = {
        "v.names": Character.of(v_names) if v_names else NULL,
        "timevar": Character.of([timevar]),
        "idvar": Character.of(idvar),
        "times": take_column_rows(source[timevar], times.first),
        "varying": Character.of([name for name, _ in added]).with_attr(
            "dim", Integer.of([len(measures), times.size])
        ),
    }
    return (
        with_columns(kept, kept.items() + added)
        .with_attr("reshapeLong", None)
        .with_attr("reshapeWide", List.named(described))
    )


@r_function("reshape")
def reshape(
    ctx: Context,
    data: List,
    varying: RValue = NULL,
    v_names: list[str] | None = None,
    timevar: str = "time",
    idvar: list[str] | None = None,
    ids: RValue = NULL,
    times: RValue = NULL,
    drop: RValue = NULL,
    direction: Literal["wide", "long"] | None = None,
    new_row_names: RValue = NULL,
    sep: str = ".",
) -> List:
    """Turn repeated measures from wide form to long, or from long to wide."""
    if direction is None or (varying is NULL) != (direction == "wide"):
        raise UnsupportedError(
            "rformula's reshape() needs 'direction', and 'varying' for the long form alone"
        )
    dropped = _names(data, drop)
    frame = with_columns(data, [pair for pair in data.items() if pair[0] not in dropped])
    if direction == "wide":
        wide = _wide(ctx, frame, v_names, timevar, idvar or ["id"], sep)
        return wide if new_row_names is NULL else with_row_names(ctx, wide, new_row_names)
    measures, guessed = _measures(ctx, data, varying, v_names, sep)
    if times is NULL or guessed:
        times = guessed or Integer.of(np.arange(len(next(iter(measures.values())))) + 1)
    ids = Integer.of(np.arange(row_count(frame)) + 1) if ids is NULL else ids
    return _long(ctx, frame, measures, times, timevar, idvar or ["id"], ids, new_row_names)
