"""Renaming, merging and dropping the levels of factors."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from rformula.packages.forcats.ordering import factor_argument, level_counts, warn_unknown
from rformula.runtime.binding import (
    CallSite,
    Dots,
    LazyDots,
    r_function,
)
from rformula.runtime.conversion import first_of
from rformula.tidy.casting import (
    concatenate,
)
from rformula.tidy.quosures import (
    as_function,
    evaluate_all,
)
from rformula.values import (
    Character,
    Context,
    Double,
    Integer,
    List,
    RError,
    RValue,
    as_character,
)
from rformula.values.combination import combine
from rformula.values.factors import (
    codes_of,
    levels_of,
)
from rformula.values.frames import (
    make_frame,
)
from rformula.values.frames.tibbles import (
    group_by,
    make_tibble,
    slice_rows,
)
from rformula.values.groups.ordering import order_rows, ranks, stable_order
from rformula.values.levels import Labels, rearranged, relabelled, with_codes


def _other_last(factor: Integer, labels: Labels, other: str | None) -> Integer:
    levels = sorted(dict.fromkeys(labels), key=lambda label: label == other)
    return relabelled(factor, labels, levels)


@r_function("fct_recode", "fct_collapse", snake_case=True)
def fct_recode(ctx: Context, _f: RValue, dots: LazyDots, other_level: str | None = None) -> Integer:
    """Rename or merge levels, as ``new = "old"``. The name NULL removes a level."""
    factor, pairs = factor_argument(_f), evaluate_all(ctx, dots.items())
    if not all(name for name, _ in pairs):
        raise RError("Each element of `...` must be a named string.")
    new = {old: name for name, olds in pairs for old in as_character(olds).data}
    warn_unknown(ctx, factor, new)
    labels = [new.get(level, other_level or level) for level in levels_of(factor)]
    if "NULL" in new.values():
        return relabelled(factor, labels, [x for x in dict.fromkeys(labels) if x != "NULL"])
    return _other_last(factor, labels, other_level) if other_level else relabelled(factor, labels)


@r_function("fct_relabel", snake_case=True)
def fct_relabel(ctx: Context, site: CallSite, _f: RValue, _fun: RValue, dots: Dots) -> Integer:
    factor = factor_argument(_f)
    labels = ctx.call(
        as_function(ctx, _fun, site.env),
        factor.attr("levels"),
        *dots.unnamed,
        **dots.named,
    )
    if not isinstance(labels, Character) or len(labels) != len(levels_of(factor)):
        raise RError("`.fun` must give a string for each level.")
    return relabelled(factor, labels.to_list())


def _lumped(factor: Integer, keep: Iterable[bool], other: str) -> Integer:
    labels = [level if kept else other for level, kept in zip(levels_of(factor), keep, strict=True)]
    return factor if labels == levels_of(factor) else _other_last(factor, labels, other)


@r_function("fct_lump_n", snake_case=True, rename={"ties_method": "ties.method"})
def fct_lump_n(
    f: RValue,
    n: float,
    w: Double | None = None,
    other_level: str = "Other",
    ties_method: Literal["min", "average", "first", "last", "max"] = "min",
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


@r_function("fct_lump", "fct_lump_lowfreq", snake_case=True)
def fct_lump(
    f: RValue,
    n: float | None = None,
    prop: float | None = None,
    w: Double | None = None,
    other_level: str = "Other",
) -> Integer:
    """Merge rare levels; by default as many as leave the merged level the smallest."""
    if n is not None and prop is not None:
        raise RError("Must supply only one of `n` and `prop`.")
    if n is not None:
        return fct_lump_n(f, n, w, other_level)
    if prop is not None:
        return fct_lump_prop(f, prop, w, other_level)
    factor = factor_argument(f)
    counts = level_counts(factor, w)
    order = stable_order(-counts)
    outweighs = counts[order] > counts.sum() - np.cumsum(counts[order])
    return _lumped(
        factor,
        order.argsort() <= (outweighs.argmax() if outweighs.any() else len(order)),
        other_level,
    )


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


@r_function("fct_drop")
def fct_drop(f: RValue, only: list[str] | None = None) -> Integer:
    """Drop the levels that are not used."""
    factor = factor_argument(f)
    pairs = zip(levels_of(factor), level_counts(factor), strict=True)
    return rearranged(
        factor,
        [x for x, count in pairs if count or (only is not None and x not in only)],
    )


@r_function("fct_expand")
def fct_expand(f: RValue, dots: Dots) -> Integer:
    factor = factor_argument(f)
    return rearranged(
        factor,
        list(dict.fromkeys(levels_of(factor) + as_character(combine(dots.values)).to_list())),
    )


@r_function("fct_na_value_to_level", "fct_explicit_na", snake_case=True)
def fct_na_value_to_level(
    site: CallSite,
    f: RValue,
    level: Character | None = None,
    *,
    na_level: str = "(Missing)",
) -> Integer:
    """Give the missing values a level of their own."""
    factor, is_old = factor_argument(f), site.name == "fct_explicit_na"
    if is_old and not factor.is_na().any():
        return factor
    label = first_of(level, "level") if level else na_level if is_old else None
    levels = list(dict.fromkeys([*levels_of(factor), label]))
    return with_codes(
        factor, np.where(factor.is_na(), levels.index(label), codes_of(factor)), levels
    )


@r_function("fct_count")
def fct_count(f: RValue, sort: bool = False, prop: bool = False) -> List:
    factor = factor_argument(f)
    groups = group_by(make_frame({"f": factor}), ["f"], drop=False)
    counts = Integer.of(groups.sizes)
    shares = {"p": Double(counts.data / len(factor))} if prop else {}
    table = make_tibble({"f": groups.keys[0], "n": counts, **shares})
    return slice_rows(table, order_rows([counts], True)) if sort else table


@r_function("fct_c")
def fct_c(ctx: Context, dots: LazyDots) -> RValue:
    return concatenate(
        ctx, [factor_argument(value) for _, value in evaluate_all(ctx, dots.items())]
    )
