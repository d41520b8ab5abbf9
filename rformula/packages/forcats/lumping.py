"""Merging the rare or unwanted levels of a factor into one."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from rformula.packages.forcats.merging import other_last
from rformula.packages.forcats.ordering import factor_argument, level_counts
from rformula.runtime.binding import r_function
from rformula.values import Double, Integer, RError, RValue
from rformula.values.factors import levels_of
from rformula.values.groups.ordering import ranks, stable_order

Ties = Literal["min", "average", "first", "last", "max"]


def _lumped(factor: Integer, keep: Iterable[bool], other: str) -> Integer:
    labels = [level if kept else other for level, kept in zip(levels_of(factor), keep, strict=True)]
    return factor if labels == levels_of(factor) else other_last(factor, labels, other)


@r_function("fct_lump_n", snake_case=True, rename={"ties_method": "ties.method"})
def fct_lump_n(
    f: RValue,
    n: float,
    w: Double | None = None,
    other_level: str = "Other",
    ties_method: Ties = "min",
) -> Integer:
    """Keep the n most frequent levels, or the least frequent if n is negative."""
    factor = factor_argument(f)
    counts = level_counts(factor, w)
    return _lumped(factor, ranks(counts if n < 0 else -counts, ties_method) <= abs(n), other_level)


@r_function("fct_lump_prop", snake_case=True)
def fct_lump_prop(
    f: RValue, prop: float, w: Double | None = None, other_level: str = "Other"
) -> Integer:
    factor = factor_argument(f)
    shares = level_counts(factor, w) / (len(factor) if w is None else w.data.sum())
    return _lumped(factor, shares <= -prop if prop < 0 else shares > prop, other_level)


@r_function("fct_lump_min", snake_case=True)
def fct_lump_min(
    f: RValue, min: float, w: Double | None = None, other_level: str = "Other"
) -> Integer:
    factor = factor_argument(f)
    return _lumped(factor, level_counts(factor, w) >= min, other_level)


@r_function("fct_lump_lowfreq", snake_case=True)
def fct_lump_lowfreq(f: RValue, w: Double | None = None, other_level: str = "Other") -> Integer:
    """Merge as many rare levels as leave the merged level the smallest."""
    factor = factor_argument(f)
    counts = level_counts(factor, w)
    order = stable_order(-counts)
    outweighs = counts[order] > counts.sum() - np.cumsum(counts[order])
    last_kept = outweighs.argmax() if outweighs.any() else len(order)
    return _lumped(factor, order.argsort() <= last_kept, other_level)


@r_function("fct_lump", snake_case=True, rename={"ties_method": "ties.method"})
def fct_lump(
    f: RValue,
    n: float | None = None,
    prop: float | None = None,
    w: Double | None = None,
    other_level: str = "Other",
    ties_method: Ties = "min",
) -> Integer:
    """Merge rare levels, by number, by share, or else as fct_lump_lowfreq() does."""
    if n is not None and prop is not None:
        raise RError("Must supply only one of `n` and `prop`.")
    if n is not None:
        return fct_lump_n(f, n, w, other_level, ties_method)
    if prop is not None:
        return fct_lump_prop(f, prop, w, other_level)
    return fct_lump_lowfreq(f, w, other_level)


@r_function("fct_other", snake_case=True)
def fct_other(
    f: RValue,
    keep: list[str] | None = None,
    drop: list[str] | None = None,
    other_level: str = "Other",
) -> Integer:
    factor = factor_argument(f)
    if (keep is None) == (drop is None):
        raise RError("Exactly one of `keep` or `drop` must be supplied.")
    return _lumped(
        factor,
        [(x in (keep or drop or ())) == (drop is None) for x in levels_of(factor)],
        other_level,
    )
