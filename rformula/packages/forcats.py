"""Reordering, renaming and merging the levels of factors."""

import math
from collections.abc import Iterable
from typing import Literal

import numpy as np

from rformula.runtime.binding import (
    CallSite,
    Dots,
    LazyDots,
    r_function,
)
from rformula.tidy.casting import (
    check_vector,
    concatenate,
    type_text,
)
from rformula.tidy.quosures import (
    as_function,
    evaluate_all,
)
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Double,
    Function,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
)
from rformula.values.combination import combine
from rformula.values.factors import (
    as_factor,
    codes_of,
    is_factor,
    levels_of,
)
from rformula.values.frame_construction import factor_in_order
from rformula.values.frame_replacement import counted
from rformula.values.frames import (
    make_frame,
    take_column_rows,
)
from rformula.values.grouping import (
    group_rows,
    rows_by_code,
)
from rformula.values.levels import rearranged, relabelled, with_codes
from rformula.values.ordering import order_rows, ranks, stable_order
from rformula.values.tibbles import (
    group_by,
    make_tibble,
    slice_rows,
)

Labels = list[str | None]


def _factor(value: RValue) -> Integer:
    if not is_factor(value) and not isinstance(value, Character):
        raise RError(f"`f` must be a factor or character vector, not {type_text(value)}.")
    return as_factor(value)


def _counts(factor: Integer, weights: Double | None = None) -> Array:
    return np.bincount(
        codes_of(factor) + 1, weights.data if weights else None, len(levels_of(factor)) + 1
    )[1:]


def _in_order(factor: Integer, order: Iterable[int], ordered: bool | None = None) -> Integer:
    levels = levels_of(factor)
    result = rearranged(factor, [levels[place] for place in order])
    if ordered is None:
        return result
    return result.with_attr("class", Character.of(["ordered", "factor"][not ordered :]))


def _warn_unknown(ctx: Context, factor: Integer, wanted: Iterable[str | None]) -> None:
    if unknown := [str(label) for label in wanted if label not in levels_of(factor)]:
        ctx.warn(f"Unknown levels in `f`: {', '.join(unknown)}", NULL)


@r_function("as_factor")
def to_factor(ctx: Context, x: RValue) -> RValue:
    """A factor; the levels of text come in the order in which they appear."""
    if isinstance(x, Character):
        return factor_in_order(x, np.arange(len(x))).with_attr("names", x.names_vector)
    if isinstance(x, Logical):
        return ctx.call("factor", x, levels=["FALSE", "TRUE"])
    return ctx.call("as.factor", x)


@r_function("fct_relevel", snake_case=True)
def fct_relevel(ctx: Context, site: CallSite, _f: RValue, dots: Dots, after: float = 0) -> Integer:
    """Move some levels to the front, or to after the place ``after``."""
    factor = _factor(_f)
    levels, given = levels_of(factor), dots.values
    if len(given) == 1 and isinstance(given[0], Function | Call):
        given = [ctx.call(as_function(ctx, given[0], site.env), Character.of(levels))]
    wanted = as_character(combine(given)).to_list()
    _warn_unknown(ctx, factor, wanted)
    moved = [label for label in dict.fromkeys(wanted) if label in levels]
    rest = [label for label in levels if label not in moved]
    place = int(min(after, len(rest)))
    return rearranged(factor, rest[:place] + moved + rest[place:])


@r_function("fct_rev")
def fct_rev(f: RValue) -> Integer:
    factor = _factor(f)
    return rearranged(factor, levels_of(factor)[::-1])


@r_function("fct_inorder", "fct_inseq")
def fct_inorder(site: CallSite, f: RValue, ordered: Logical | None = None) -> Integer:
    """Levels by first appearance, or by their numeric value."""
    factor = _factor(f)
    if site.name == "fct_inseq":
        order = order_rows([as_double(Character.of(levels_of(factor)))]).tolist()
    else:
        seen = codes_of(factor)[group_rows([factor]).first].tolist()
        order = [
            code for code in dict.fromkeys([*seen, *range(len(levels_of(factor)))]) if code >= 0
        ]
    return _in_order(factor, order, ordered.to_list()[0] if ordered else None)


@r_function("fct_infreq")
def fct_infreq(f: RValue, w: Double | None = None, ordered: Logical | None = None) -> Integer:
    """Levels from the most frequent to the least."""
    factor = _factor(f)
    return _in_order(
        factor, stable_order(-_counts(factor, w)), ordered.to_list()[0] if ordered else None
    )


@r_function("fct_reorder", snake_case=True, lacks=[".default"])
def fct_reorder(
    ctx: Context,
    site: CallSite,
    _f: RValue,
    _x: Vector,
    _fun: RValue = NULL,
    *,
    dots: Dots,
    _na_rm: bool | None = None,
    _desc: bool = False,
) -> Integer:
    """Levels sorted by a summary of another vector, the median by default."""
    factor = _factor(_f)
    if len(factor) != len(_x):
        raise RError("`.f` and `.x` must have the same length.")
    function = "median" if _fun is NULL else as_function(ctx, _fun, site.env)
    missing = _x.is_na() & (_na_rm is not False)
    if _na_rm is None and missing.any():
        ctx.warn(f"`fct_reorder()` removing {counted(int(missing.sum()), 'missing value')}.", NULL)
    groups = rows_by_code(np.where(missing, -1, codes_of(factor)), len(levels_of(factor)))
    summaries = [
        ctx.call(function, take_column_rows(_x, rows), *dots.unnamed, **dots.named)
        if len(rows)
        else Double.of([math.inf])
        for rows in groups
    ]
    if any(len(summary) != 1 for summary in summaries):
        raise RError("`.fun` must return a single value per group")
    return _in_order(
        factor,
        order_rows([check_vector(combine([Logical.of([]), *summaries]), "`.fun`")], _desc),
    )


def _other_last(factor: Integer, labels: Labels, other: str | None) -> Integer:
    levels = sorted(dict.fromkeys(labels), key=lambda label: label == other)
    return relabelled(factor, labels, levels)


@r_function("fct_recode", "fct_collapse", snake_case=True)
def fct_recode(ctx: Context, _f: RValue, dots: LazyDots, other_level: str | None = None) -> Integer:
    """Rename or merge levels, as ``new = "old"``. The name NULL removes a level."""
    factor, pairs = _factor(_f), evaluate_all(ctx, dots.items())
    if not all(name for name, _ in pairs):
        raise RError("Each element of `...` must be a named string.")
    new = {old: name for name, olds in pairs for old in as_character(olds).data}
    _warn_unknown(ctx, factor, new)
    labels = [new.get(level, other_level or level) for level in levels_of(factor)]
    if "NULL" in new.values():
        return relabelled(factor, labels, [x for x in dict.fromkeys(labels) if x != "NULL"])
    return _other_last(factor, labels, other_level) if other_level else relabelled(factor, labels)


@r_function("fct_relabel", snake_case=True)
def fct_relabel(ctx: Context, site: CallSite, _f: RValue, _fun: RValue, dots: Dots) -> Integer:
    factor = _factor(_f)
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
    factor = _factor(f)
    counts = _counts(factor, w)
    return _lumped(factor, ranks(counts if n < 0 else -counts, ties_method) <= abs(n), other_level)


@r_function("fct_lump_prop", snake_case=True)
def fct_lump_prop(
    f: RValue, prop: float, w: Double | None = None, other_level: str = "Other"
) -> Integer:
    factor = _factor(f)
    shares = _counts(factor, w) / (len(factor) if w is None else w.data.sum())
    return _lumped(factor, shares <= -prop if prop < 0 else shares > prop, other_level)


@r_function("fct_lump_min", snake_case=True)
def fct_lump_min(
    f: RValue, min: float, w: Double | None = None, other_level: str = "Other"
) -> Integer:
    factor = _factor(f)
    return _lumped(factor, _counts(factor, w) >= min, other_level)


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
    factor = _factor(f)
    counts = _counts(factor, w)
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
    factor = _factor(f)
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
    factor = _factor(f)
    pairs = zip(levels_of(factor), _counts(factor), strict=True)
    return rearranged(
        factor,
        [x for x, count in pairs if count or (only is not None and x not in only)],
    )


@r_function("fct_expand")
def fct_expand(f: RValue, dots: Dots) -> Integer:
    factor = _factor(f)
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
    factor, is_old = _factor(f), site.name == "fct_explicit_na"
    if is_old and not factor.is_na().any():
        return factor
    label = level.data[0] if level else na_level if is_old else None
    levels = list(dict.fromkeys([*levels_of(factor), label]))
    return with_codes(
        factor, np.where(factor.is_na(), levels.index(label), codes_of(factor)), levels
    )


@r_function("fct_count")
def fct_count(f: RValue, sort: bool = False, prop: bool = False) -> List:
    factor = _factor(f)
    groups = group_by(make_frame({"f": factor}), ["f"], drop=False)
    counts = Integer.of(groups.sizes)
    shares = {"p": Double(counts.data / len(factor))} if prop else {}
    table = make_tibble({"f": groups.keys[0], "n": counts, **shares})
    return slice_rows(table, order_rows([counts], True)) if sort else table


@r_function("fct_c")
def fct_c(ctx: Context, dots: LazyDots) -> RValue:
    return concatenate(ctx, [_factor(value) for _, value in evaluate_all(ctx, dots.items())])
