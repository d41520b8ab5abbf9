"""Merging the rare or unwanted levels of a factor into one."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from rformula.packages.dplyr.arguments import strings_of
from rformula.packages.forcats.merging import other_last
from rformula.packages.forcats.ordering import factor_argument, level_counts
from rformula.runtime.binding import r_function
from rformula.runtime.conversion import first_of
from rformula.values import NULL, Character, Double, Integer, RError, RValue
from rformula.values.factors import levels_of
from rformula.values.groups.ordering import ranks, stable_order

Ties = Literal["min", "average", "first", "last", "max"]


def _lumped(factor: Integer, keep: Iterable[bool], other_level: Character | None) -> Integer:
    other = first_of(other_level, "other_level") if other_level else "Other"
    labels = [level if kept else other for level, kept in zip(levels_of(factor), keep, strict=True)]
    return factor if labels == levels_of(factor) else other_last(factor, labels, other)


@r_function("fct_lump_n", snake_case=True, rename={"ties_method": "ties.method"})
def fct_lump_n(
    f: RValue,
    n: float,
    w: Double | None = None,
    other_level: Character | None = None,
    ties_method: Ties = "min",
) -> Integer:
    """Keep the n most frequent levels, or the least frequent if n is negative."""
    factor = factor_argument(f)
    counts = level_counts(factor, w)
    return _lumped(factor, ranks(counts if n < 0 else -counts, ties_method) <= abs(n), other_level)


@r_function("fct_lump_prop", snake_case=True)
def fct_lump_prop(
    f: RValue, prop: float, w: Double | None = None, other_level: Character | None = None
) -> Integer:
    factor = factor_argument(f)
    if not len(factor) and levels_of(factor):
        raise RError("missing value where TRUE/FALSE needed", hint="`f` is empty.")
    shares = level_counts(factor, w) / (len(factor) if w is None else w.data.sum())
    return _lumped(factor, shares <= -prop if prop < 0 else shares > prop, other_level)


@r_function("fct_lump_min", snake_case=True)
def fct_lump_min(
    f: RValue, min: float, w: Double | None = None, other_level: Character | None = None
) -> Integer:
    factor = factor_argument(f)
    if min < 0:
        raise RError(f"`min` must be a number larger than 0, not the number {min:g}.")
    return _lumped(factor, level_counts(factor, w) >= min, other_level)


@r_function("fct_lump_lowfreq", snake_case=True)
def fct_lump_lowfreq(
    f: RValue, w: Double | None = None, other_level: Character | None = None
) -> Integer:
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
    other_level: Character | None = None,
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
    f: RValue, keep: RValue = NULL, drop: RValue = NULL, other_level: Character | None = None
) -> Integer:
    factor = factor_argument(f)
    if (keep is NULL) == (drop is NULL):
        raise RError("Exactly one of `keep` or `drop` must be supplied.")
    chosen = strings_of(keep, "keep") if drop is NULL else strings_of(drop, "drop")
    return _lumped(
        factor, [(x in chosen) == (drop is NULL) for x in levels_of(factor)], other_level
    )
