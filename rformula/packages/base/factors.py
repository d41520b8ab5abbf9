"""Making factors and changing their levels."""

import math

import numpy as np

from rformula.runtime.binding import CallSite, Dots, no_method, r_function
from rformula.values import (
    MISSING,
    NULL,
    Context,
    Integer,
    List,
    Promise,
    RError,
    RValue,
)
from rformula.values.dispatching import given, texts_of
from rformula.values.factors import levels_of, make_factor, with_order
from rformula.values.levels import (
    assign_levels,
    check_distinct,
    factor_of,
    grouping_factor,
    relabelled,
    to_factor,
    with_na_level,
)
from rformula.values.sequences import repeated


@r_function("factor", "ordered")
def factor(
    ctx: Context,
    site: CallSite,
    x: RValue = NULL,
    levels: Promise | None = None,
    labels: Promise | None = None,
    exclude: Promise | None = None,
    ordered: bool | None = None,
    nmax: RValue = NULL,
) -> Integer:
    """Code a vector as categories; the levels are its sorted values unless given."""
    del nmax  # only sizes R's hash table
    result = factor_of(ctx, x, given(levels), given(exclude))
    count = len(levels_of(result))
    if (new_labels := given(labels)) is None:
        check_distinct(levels_of(result))
    elif len(texts := texts_of(ctx, new_labels).to_list()) == count:
        result = relabelled(result, texts)
    elif len(texts) == 1:
        stem = "NA" if texts[0] is None else texts[0]
        result = relabelled(result, [f"{stem}{place + 1}" for place in range(count)])
    else:
        raise RError(f"invalid 'labels'; length {len(texts)} should be 1 or {count}")
    if site.name == "ordered" or ordered is not None:
        return with_order(result, ordered is not False)
    return result


@r_function("as.factor")
def as_factor(ctx: Context, x: RValue) -> Integer:
    return to_factor(ctx, x)


@r_function("as.ordered")
def as_ordered(ctx: Context, x: RValue) -> RValue:
    return x if x.inherits("ordered") else with_order(factor_of(ctx, x), True)


@r_function("nlevels")
def nlevels(ctx: Context, x: RValue) -> int:
    return len(ctx.call("levels", x))


@r_function("levels<-.factor")
def set_levels(ctx: Context, x: RValue, value: RValue) -> Integer:
    """Rename the levels. Those given one name merge, and those given NA go."""
    if isinstance(value, List) and not len(value):
        raise RError("unimplemented type 'NULL' in 'rep2'\n", hint="The list of levels is empty.")
    return assign_levels(
        to_factor(ctx, x), value if isinstance(value, List) else texts_of(ctx, value)
    )


@r_function("droplevels", generic=True)
def droplevels(x: RValue, dots: Dots) -> RValue:
    """Remove the levels that no element has."""
    raise no_method("droplevels", x)


@r_function("droplevels.factor")
def drop_factor_levels(ctx: Context, x: RValue, exclude: Promise | None = None) -> Integer:
    return factor_of(ctx, x, None, given(exclude) or (NULL if None in levels_of(x) else None))


@r_function("addNA")
def add_na(ctx: Context, x: RValue, ifany: bool = False) -> Integer:
    """Make NA a level of its own."""
    return with_na_level(to_factor(ctx, x), not ifany)


def crossed_arguments(dots: Dots) -> RValue:
    """The factors to cross, given one by one or as a single list."""
    is_listed = len(dots) == 1 and isinstance(dots.values[0], List)
    return dots.values[0] if is_listed else List.of(dots)


@r_function("interaction")
def interaction(
    ctx: Context, dots: Dots, drop: bool = False, sep: str = ".", lex_order: bool = False
) -> Integer:
    """The factor of all combinations of several factors."""
    return grouping_factor(
        ctx, crossed_arguments(dots), drop=drop, separator=sep, lexical=lex_order
    )


@r_function("gl")
def gl(
    ctx: Context,
    n: RValue,
    k: float,
    length: int | None = None,
    labels: RValue = MISSING,
    ordered: bool = False,
) -> Integer:
    """A factor of n levels in runs of k."""
    numbers = ctx.call("seq_len", n)
    if len(n) > 1 or not 0 <= k < math.inf or (length or 0) < 0:
        raise RError("invalid 'times' value")
    if length is None:
        length = len(ctx.call("rep_len", False, ctx.call("*", n, k)))
    if length and not len(numbers) * int(k):
        raise RError("invalid 'times' value")
    codes = repeated(np.arange(len(numbers)), np.ones(1), int(k), length)
    levels = texts_of(ctx, numbers if labels is MISSING else labels).to_list()
    check_distinct(levels)
    return make_factor(codes, levels, ordered=ordered)
