"""Reordering the levels of factors."""

import math
from collections.abc import Iterable

import numpy as np

from rformula.runtime.binding import (
    CallSite,
    Dots,
    r_function,
)
from rformula.runtime.conversion import first_of
from rformula.tidy.casting import (
    check_vector,
    type_text,
)
from rformula.tidy.quosures import (
    as_function,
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
from rformula.values.frames import (
    take_column_rows,
)
from rformula.values.frames.construction import factor_in_order
from rformula.values.groups.grouping import (
    group_rows,
    rows_by_code,
)
from rformula.values.groups.ordering import order_rows, stable_order
from rformula.values.levels import rearranged
from rformula.values.text.number_text import counted


def factor_argument(value: RValue) -> Integer:
    if not is_factor(value) and not isinstance(value, Character):
        raise RError(f"`f` must be a factor or character vector, not {type_text(value)}.")
    return as_factor(value)


def level_counts(factor: Integer, weights: Double | None = None) -> Array:
    if weights is not None and len(weights) != len(factor):
        raise RError(
            f"`w` must be the same length as `f` ({len(factor)}), not length {len(weights)}."
        )
    return np.bincount(
        codes_of(factor) + 1, weights.data if weights else None, len(levels_of(factor)) + 1
    )[1:]


def _in_order(factor: Integer, order: Iterable[int], ordered: bool | None = None) -> Integer:
    levels = levels_of(factor)
    result = rearranged(factor, [levels[place] for place in order])
    if ordered is None:
        return result
    return result.with_attr("class", Character.of(["ordered", "factor"][not ordered :]))


def warn_unknown(ctx: Context, factor: Integer, wanted: Iterable[str | None]) -> None:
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
    factor = factor_argument(_f)
    levels, given = levels_of(factor), dots.values
    if len(given) == 1 and isinstance(given[0], Function | Call):
        given = [ctx.call(as_function(ctx, given[0], site.env), Character.of(levels))]
    wanted = as_character(combine(given)).to_list()
    warn_unknown(ctx, factor, wanted)
    moved = [label for label in dict.fromkeys(wanted) if label in levels]
    rest = [label for label in levels if label not in moved]
    place = int(min(after, len(rest)))
    return rearranged(factor, rest[:place] + moved + rest[place:])


@r_function("fct_rev")
def fct_rev(f: RValue) -> Integer:
    factor = factor_argument(f)
    return rearranged(factor, levels_of(factor)[::-1])


@r_function("fct_inorder", "fct_inseq")
def fct_inorder(site: CallSite, f: RValue, ordered: Logical | None = None) -> Integer:
    """Levels by first appearance, or by their numeric value."""
    factor = factor_argument(f)
    if site.name == "fct_inseq":
        order = order_rows([as_double(Character.of(levels_of(factor)))]).tolist()
    else:
        seen = codes_of(factor)[group_rows([factor]).first].tolist()
        order = [
            code for code in dict.fromkeys([*seen, *range(len(levels_of(factor)))]) if code >= 0
        ]
    return _in_order(factor, order, first_of(ordered, "ordered") if ordered else None)


@r_function("fct_infreq")
def fct_infreq(f: RValue, w: Double | None = None, ordered: Logical | None = None) -> Integer:
    """Levels from the most frequent to the least."""
    factor = factor_argument(f)
    return _in_order(
        factor,
        stable_order(-level_counts(factor, w)),
        first_of(ordered, "ordered") if ordered else None,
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
    factor = factor_argument(_f)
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
