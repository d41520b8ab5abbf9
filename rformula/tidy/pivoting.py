"""Moving values between many columns and many rows."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rformula.tidy.casting import cast_like, concatenate
from rformula.tidy.vectors import check_vector, single_column, sized
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Integer,
    List,
    RValue,
    Vector,
    as_character,
)
from rformula.values.attributes import drop_attributes
from rformula.values.combination import combine
from rformula.values.dispatching import texts_of
from rformula.values.factors import is_factor
from rformula.values.frames import is_table_shaped, row_count, take_column_rows
from rformula.values.frames.combinations import (
    Combinations,
    every_combination,
    present_combinations,
)
from rformula.values.frames.construction import grid_codes
from rformula.values.groups.grouping import Groups, group_rows
from rformula.values.identity import identical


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
        names = [columns[place] for place in places]
        stacked = concatenate(ctx, [source[name] for name in names], names.__getitem__)
        starts = np.full(keys.size, -1)
        starts[keys.codes[places]] = np.arange(len(places))
        values[target] = take_column_rows(
            stacked, np.where(starts[key_codes] < 0, -1, starts[key_codes] * height + rows)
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

    rows: Combinations
    columns: Combinations

    @property
    def places(self) -> Groups:
        return group_rows([Integer.of(self.rows.codes), Integer.of(self.columns.codes)])


def widened(ctx: Context, cells: Cells, first: Array, values: Vector, fill: RValue) -> list[RValue]:
    """A column for each key. ``values`` has one for each cell, whose first row is in ``first``."""
    sources = np.full((cells.columns.size, cells.rows.size), -1 if fill is NULL else len(first))
    sources[cells.columns.codes[first], cells.rows.codes[first]] = np.arange(len(first))
    padded = (
        values
        if fill is NULL
        else concatenate(ctx, [values, cast_like(ctx, sized(fill, 1, "fill"), values, "fill")])
    )
    return [take_column_rows(padded, positions) for positions in sources]


def axis_of(
    frame: List,
    names: Sequence[str],
    *,
    sort: bool = True,
    collate: bool = True,
    expand: bool = False,
) -> Combinations:
    """The rows, or the columns, that these keys make in the wide form."""
    columns, count = [frame.get(name) for name in names], row_count(frame)
    if expand:
        return every_combination(columns, count)
    return present_combinations(columns, count, sort=sort, collate=collate)


def key_labels(ctx: Context, axis: Combinations, separator: str = "_") -> list[str]:
    """Each combination as text. There are none without keys."""
    parts = [texts_of(ctx, single_column(key, "a key")).data for key in axis.keys]
    return [
        separator.join("NA" if x is None else x for x in row) for row in zip(*parts, strict=True)
    ]


def melted_values(ctx: Context, columns: list[RValue], *, keep_factors: bool) -> RValue:
    """Columns end to end, under base R's looser coercion."""
    for column in columns:
        if is_table_shaped(column):
            single_column(column, "each measure")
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
