"""The combinations of some key columns: the rows or columns of a pivot, or groups to split by."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.values.attributes import drop_attributes
from rformula.values.base import Array, RValue
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import is_frame, row_count, take_column_rows, take_rows
from rformula.values.frames.construction import grid_codes
from rformula.values.frames.tibbles import sort_proxy
from rformula.values.groups.grouping import group_rows, match_rows, plain_columns
from rformula.values.vectors import NA_INTEGER, Integer, Logical, Vector


class Combinations(NamedTuple):
    codes: Array
    """For each row, the number of its combination."""
    keys: list[RValue]
    """For each column, its value in each combination."""
    size: int


def sorted_distinct(value: Vector) -> RValue:
    """The distinct values in order; a factor gives all of its levels."""
    if is_factor(value):
        codes = [*range(1, len(levels_of(value)) + 1), *[NA_INTEGER] * bool(value.is_na().any())]
        return Integer.of(codes).with_attributes(drop_attributes(value, "names"))
    if is_frame(value) and not len(value):
        return take_rows(value, np.arange(min(row_count(value), 1)))
    keys = [*map(sort_proxy, plain_columns(value))] if is_frame(value) else [value]
    return take_column_rows(value, group_rows(keys, sort=True).first)


def present_combinations(
    columns: Sequence[Any], count: int, *, sort: bool, collate: bool = True
) -> Combinations:
    """Those that occur among ``count`` rows. Without columns, all rows are alike."""
    groups = group_rows(columns or [Logical.missing(count)], sort=sort, collate=collate)
    return Combinations(
        groups.codes, [take_column_rows(x, groups.first) for x in columns], groups.size
    )


def every_combination(columns: Sequence[Any], count: int) -> Combinations:
    """The crossing of the columns' values and unused levels; the last varies fastest."""
    values: list[Any] = [*map(sorted_distinct, columns)]
    extents = [*map(row_count, values)]
    places, codes = grid_codes(extents[::-1])[::-1], np.zeros(count, np.intp)
    for column, distinct, extent in zip(columns, values, extents, strict=True):
        codes = codes * extent + match_rows([column], [distinct])
    return Combinations(codes, [*map(take_column_rows, values, places)], math.prod(extents))
