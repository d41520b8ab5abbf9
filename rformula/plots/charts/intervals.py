"""The subsets of rows that a conditioning variable picks for panels."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rformula.plots.style import numbers
from rformula.values import Array, Context, List, Number, RError, RValue
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of


def equal_count_intervals(values: Array, count: int, overlap: float) -> Array:
    """Cleveland's intervals, a row each: they hold equally many values, and share that fraction."""
    values = np.sort(values[np.isfinite(values)])
    if not 0 < count <= len(values) or not overlap < 1:
        raise RError("invalid 'number' or 'overlap'")
    size = len(values) / (count * (1 - overlap) + overlap)
    starts = np.arange(count) * (1 - overlap) * size
    places = np.round(np.c_[starts + 1, starts + size]).astype(int) - 1
    return np.asarray(values[np.clip(places, 0, len(values) - 1)])


def in_intervals(name: str, values: Array, intervals: Any) -> dict[str, Array]:
    return {
        f"{name}: {low:.4g} to {high:.4g}": (values >= low) & (values <= high)
        for low, high in intervals
    }


def conditioning(ctx: Context, name: str, value: RValue) -> dict[str, Array]:
    """For each level in use, or each interval of a shingle, its label and which rows it has."""
    if isinstance(intervals := value.attr("levels"), List):
        return in_intervals(name, numbers(value), map(numbers, intervals.data))
    prefix = f"{name} = " if isinstance(value, Number) and not is_factor(value) else ""
    codes = codes_of(factor := as_factor(ctx.call("factor", value)))
    return {f"{prefix}{level}": codes == code for code, level in enumerate(levels_of(factor))}


def combinations(
    conditions: Sequence[dict[str, Array]], count: int
) -> Iterator[tuple[list[str], Array]]:
    """The labels and the rows of each panel. The first condition changes fastest."""
    for levels in itertools.product(*(by.items() for by in conditions[::-1])):
        is_kept = np.logical_and.reduce([np.ones(count, bool), *(rows for _, rows in levels)])
        yield [name for name, _ in levels[::-1]], np.flatnonzero(is_kept)
