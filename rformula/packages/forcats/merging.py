"""Renaming, merging and dropping the levels of factors."""

import math

import numpy as np

from rformula.packages.dplyr.arguments import strings_of
from rformula.packages.forcats.ordering import factor_argument, level_counts
from rformula.runtime.binding import CallSite, Dots, LazyDots, r_function
from rformula.runtime.conversion import first_of
from rformula.tidy.building import tibble_of
from rformula.tidy.lambdas import as_function
from rformula.tidy.messages import listed, must_be, tidy_error
from rformula.tidy.quosures import evaluate_all
from rformula.tidy.vectors import is_unspecified
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    as_character,
)
from rformula.values.combination import combine
from rformula.values.factors import codes_of, is_factor, levels_of, make_factor
from rformula.values.frames import make_frame
from rformula.values.frames.binding import stack_factors
from rformula.values.frames.combinations import sorted_distinct
from rformula.values.frames.construction import factor_in_order
from rformula.values.frames.tibbles import group_by, make_tibble, slice_rows
from rformula.values.groups.ordering import order_rows
from rformula.values.levels import Labels, crossed, rearranged, relabelled, with_codes
from rformula.values.text.number_text import counted


def other_last(factor: Integer, labels: Labels, other: str | None) -> Integer:
    levels = sorted(dict.fromkeys(labels), key=lambda label: label == other)
    return relabelled(factor, labels, levels)


@r_function("fct_recode", snake_case=True)
def fct_recode(ctx: Context, _f: RValue, dots: LazyDots) -> Integer:
    """Rename levels, as ``new = "old"``."""
    pairs = evaluate_all(ctx, dots.items())
    if wrong := [x for x, old in pairs if not x or not isinstance(old, Character) or len(old) != 1]:
        problem = f"ℹ Problems with {counted(len(wrong), 'argument')}: {listed(wrong)}"
        raise tidy_error("Each element of `...` must be a named string.", problem)
    return _collapsed(ctx, _f, pairs, None)


@r_function("fct_collapse", snake_case=True, lacks=["group_other"])
def fct_collapse(
    ctx: Context, _f: RValue, dots: LazyDots, other_level: str | None = None
) -> Integer:
    """Rename or merge levels, as ``new = "old"``. The name NULL removes a level."""
    return _collapsed(ctx, _f, evaluate_all(ctx, dots.items()), other_level)


def _collapsed(
    ctx: Context, given: RValue, pairs: list[tuple[str | None, RValue]], other_level: str | None
) -> Integer:
    factor = factor_argument(given, ".f")
    if not all(name for name, _ in pairs):
        raise RError("Each element of `...` must be a named string.")
    renamings = [(old, name) for name, olds in pairs for old in as_character(olds).data]
    if unknown := [old for old, _ in renamings if old not in levels_of(factor)]:
        shown = ", ".join("NA" if old is None else old for old in unknown)
        ctx.warn(f"Unknown levels in `f`: {shown}", NULL)
    new = dict(renamings)
    labels = [new.get(level, other_level or level) for level in levels_of(factor)]
    if "NULL" in new.values():
        return relabelled(factor, labels, [x for x in dict.fromkeys(labels) if x != "NULL"])
    return other_last(factor, labels, other_level) if other_level else relabelled(factor, labels)


@r_function("fct_relabel", snake_case=True)
def fct_relabel(ctx: Context, site: CallSite, _f: RValue, _fun: RValue, dots: Dots) -> Integer:
    factor = factor_argument(_f, ".f")
    labels = ctx.call(
        as_function(ctx, _fun, site.env), factor.attr("levels"), *dots.unnamed, **dots.named
    )
    if not isinstance(labels, Character) or len(labels) != len(levels_of(factor)):
        raise RError("`.fun` must give a string for each level.")
    return relabelled(factor, labels.to_list())


@r_function("fct_drop")
def fct_drop(f: RValue, only: list[str] | None = None) -> Integer:
    """Drop the levels that are not used."""
    factor = factor_argument(f)
    pairs = zip(levels_of(factor), level_counts(factor), strict=True)
    return rearranged(
        factor, [x for x, count in pairs if count or (only is not None and x not in only)]
    )


@r_function("fct_expand")
def fct_expand(ctx: Context, f: RValue, dots: LazyDots, after: float = math.inf) -> Integer:
    factor = factor_argument(f)
    levels = levels_of(factor)
    given = combine([value for _, value in evaluate_all(ctx, dots.items())])
    added = [x for x in dict.fromkeys(as_character(given).data) if x not in levels]
    place = int(min(max(after, 0), len(levels)))
    return rearranged(factor, levels[:place] + added + levels[place:])


def _with_level_for_na(factor: Integer, label: str | None) -> Integer:
    levels = list(dict.fromkeys([*levels_of(factor), label]))
    return with_codes(
        factor, np.where(factor.is_na(), levels.index(label), codes_of(factor)), levels
    )


@r_function("fct_na_value_to_level")
def fct_na_value_to_level(f: RValue, level: Character | None = None) -> Integer:
    """Give the missing values a level of their own."""
    return _with_level_for_na(factor_argument(f), first_of(level, "level") if level else None)


@r_function("fct_count")
def fct_count(f: RValue, sort: bool = False, prop: bool = False) -> List:
    factor = factor_argument(f)
    groups = group_by(make_frame({"f": factor}), ["f"], drop=False)
    counts = Integer.of(groups.sizes)
    shares = {"p": Double(counts.data / len(factor))} if prop else {}
    table = make_tibble({"f": groups.keys[0], "n": counts, **shares})
    return slice_rows(table, order_rows([counts], True)) if sort else table


@r_function("fct_explicit_na", snake_case=True)
def fct_explicit_na(f: RValue, na_level: str = "(Missing)") -> Integer:
    factor = factor_argument(f)
    return _with_level_for_na(factor, na_level) if factor.is_na().any() else factor


@r_function("fct_na_level_to_value", snake_case=True)
def fct_na_level_to_value(f: RValue, extra_levels: list[str] | None = None) -> Integer:
    factor = factor_argument(f)
    return rearranged(
        factor, [x for x in levels_of(factor) if x not in (None, *(extra_levels or ()))]
    )


@r_function("fct_c")
def fct_c(ctx: Context, dots: LazyDots) -> Integer:
    factors = [value for _, value in evaluate_all(ctx, dots.items())]
    if not all(map(is_factor, factors)):
        raise RError("All elements of `...` must be factors.")
    parts = factors or [make_factor(np.arange(0), [])]
    return stack_factors(parts, [True] * len(parts), ordered=False)


@r_function("fct_unify")
def fct_unify(fs: RValue, levels: list[str] | None = None) -> List:
    """Give several factors the same levels."""
    if not isinstance(fs, List):
        raise must_be("fs", "a list", fs)
    if not all(map(is_factor, fs.data)):
        raise RError("All elements of `fs` must be factors.")
    factors = fs.data.tolist()
    union = levels or list(dict.fromkeys(x for factor in factors for x in levels_of(factor)))
    if not {level for factor in factors for level in levels_of(factor)} <= set(union):
        raise RError("`new_levels` must include all levels in `f`.")
    return List.of([rearranged(factor, [*union]) for factor in factors], fs.names)


@r_function("fct_cross", snake_case=True)
def fct_cross(ctx: Context, dots: LazyDots, sep: str = ":", keep_empty: bool = False) -> Integer:
    """A level for each combination of the factors' levels."""
    given = [(None, factor_argument(x)) for _, x in evaluate_all(ctx, dots.items())]
    factors = tibble_of(ctx, given, "minimal").data.tolist() or [make_factor(np.arange(0), [])]
    return crossed(factors, sep, drop=not keep_empty, lexical=True)


@r_function("fct")
def fct(
    x: Promise | None = None, levels: list[str] | None = None, na: list[str] | None = None
) -> Integer:
    """A factor whose levels come as they appear, or else must cover the values."""
    given = x.force() if x else Character.of([])
    texts = Character.of(None if text in (na or ()) else text for text in strings_of(given, "x"))
    factor = factor_in_order(texts, np.arange(len(texts))).with_attr("names", given.attr("names"))
    if levels is None:
        return factor
    if not set(levels_of(factor)) <= set(levels):
        raise RError("All values of `x` must appear in `levels` or `na`")
    return rearranged(factor, [*levels])


@r_function("fct_unique")
def fct_unique(f: RValue) -> RValue:
    return sorted_distinct(factor_argument(f))


@r_function("fct_match")
def fct_match(ctx: Context, f: RValue, lvls: RValue) -> RValue:
    """As %in%, but a level that the factor lacks is an error."""
    factor = factor_argument(f)
    wanted = [] if is_unspecified(lvls) else strings_of(lvls, "lvls")
    if absent := [x for x in wanted if x is not None and x not in levels_of(factor)]:
        raise tidy_error(
            "All `lvls` must be present in `f`.", "ℹ Missing levels: " + listed(absent, '"')
        )
    return ctx.call("%in%", factor, lvls)
