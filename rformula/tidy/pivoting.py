"""Moving values between many columns and many rows."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.tidy.casting import cast_like, check_vector, concatenate
from rformula.values import NULL, Array, Character, Context, Integer, List, Logical, RValue, Vector
from rformula.values.frames import row_count, take_column_rows
from rformula.values.frames.construction import grid_codes
from rformula.values.groups.grouping import Groups, group_rows


def lengthened(
    ctx: Context,
    frame: List,
    spec: dict[str, RValue],
    columns: list[str],
    targets: list[str],
    *,
    by_column: bool,
) -> tuple[dict[str, RValue], dict[str, RValue], dict[str, RValue]]:
    """The kept columns, the keys and the values of the long form.

    For each of ``columns``, ``spec`` has its keys and ``targets`` the name that its values go to.
    """
    height = row_count(frame)
    described = [*map(check_vector, spec.values(), spec)]
    repeats = _occurrences(group_rows([Character.of(targets), *described]).codes.tolist())
    keys = group_rows([*described, repeats])
    if by_column:
        rows, key_codes = grid_codes([height, keys.size])
    else:
        key_codes, rows = grid_codes([keys.size, height])
    source, values = dict(frame.items()), {}
    for target in dict.fromkeys(targets):
        places = [place for place, name in enumerate(targets) if name == target]
        stacked = concatenate(
            ctx,
            [source[columns[place]] for place in places],
            f"the columns for `{target}`",
        )
        starts = np.full(keys.size, -1)
        starts[keys.codes[places]] = np.arange(len(places))
        values[target] = take_column_rows(
            stacked,
            np.where(starts[key_codes] < 0, -1, starts[key_codes] * height + rows),
        )
    kept = {name: take_column_rows(x, rows) for name, x in frame.items() if name not in columns}
    return (
        kept,
        {name: take_column_rows(x, keys.first[key_codes]) for name, x in spec.items()},
        values,
    )


def _occurrences(codes: list[int]) -> Integer:
    """How often each code has come before: columns with the same keys make further rows."""
    counters = {code: itertools.count() for code in codes}
    return Integer.of([next(counters[code]) for code in codes])


class Cells(NamedTuple):
    """Where each row of the long form goes in the wide one."""

    rows: Groups
    columns: Groups

    @property
    def places(self) -> Groups:
        return group_rows([Integer.of(self.rows.codes), Integer.of(self.columns.codes)])


def cells_of(
    frame: List,
    identifiers: Sequence[str],
    keys: Sequence[str],
    *,
    sort_rows: bool,
    sort_columns: bool,
    collate: bool,
) -> Cells:
    def groups(names: Sequence[str], sort: bool) -> Groups:
        columns: list[Any] = [frame.get(name) for name in names]
        return group_rows(
            columns or [Logical(np.zeros(row_count(frame), np.int8))],
            sort=sort,
            collate=collate,
        )

    return Cells(groups(identifiers, sort_rows), groups(keys, sort_columns))


def widened(ctx: Context, cells: Cells, first: Array, values: Vector, fill: RValue) -> list[RValue]:
    """A column for each key. ``values`` has one for each cell, whose first row is in ``first``."""
    sources = np.full((cells.columns.size, cells.rows.size), -1 if fill is NULL else len(first))
    sources[cells.columns.codes[first], cells.rows.codes[first]] = np.arange(len(first))
    padded = (
        values
        if fill is NULL
        else concatenate(ctx, [values, cast_like(ctx, fill, values, "`fill`")])
    )
    return [take_column_rows(padded, positions) for positions in sources]
