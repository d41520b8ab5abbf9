"""Reordering the levels of factors."""

import itertools
import math
from collections.abc import Callable, Iterable

import numpy as np

from rformula.runtime.binding import CallSite, Dots, no_method, r_function
from rformula.runtime.conversion import first_of
from rformula.tidy.lambdas import as_function
from rformula.tidy.messages import described, listed, plural
from rformula.tidy.vectors import check_vector, is_unspecified
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Call,
    Character,
    Context,
    Double,
    Function,
    Integer,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_integer,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, drop_attributes
from rformula.values.combination import combine
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of
from rformula.values.frames import incomplete_rows, take_column_rows
from rformula.values.frames.column_kinds import is_timed
from rformula.values.frames.construction import factor_in_order
from rformula.values.groups.grouping import group_rows, rows_by_code
from rformula.values.groups.ordering import order_rows, stable_order
from rformula.values.levels import rearranged
from rformula.values.text.number_text import counted, parse_number


def factor_argument(value: RValue, name: str = "f") -> Integer:
    if not is_factor(value) and not isinstance(value, Character):
        kind = "NULL" if value is NULL else described(value, literal=False)
        raise RError(f"`{name}` must be a factor or character vector, not {kind}.")
    return as_factor(value)


def level_counts(factor: Integer, weights: Double | None = None) -> Array:
    if weights is not None and len(weights) != len(factor):
        raise RError(
            f"`w` must be the same length as `f` ({len(factor)}), not length {len(weights)}."
        )
    if weights is not None and (wrong := (np.flatnonzero(~(weights.data >= 0)) + 1).tolist()):
        problems = f"{counted(len(wrong), 'problem')} at {plural('position', wrong)}"
        raise RError(f"All `w` must be non-negative and non-missing.\n{problems}.")
    return np.bincount(
        codes_of(factor) + 1, weights.data if weights else None, len(levels_of(factor)) + 1
    )[1:]


def _in_order(factor: Integer, order: Iterable[int], ordered: bool | None = None) -> Integer:
    levels = levels_of(factor)
    result = rearranged(factor, [levels[place] for place in order])
    if ordered is None:
        return result
    return result.with_attr("class", Character.of(["ordered", "factor"][not ordered :]))


@r_function("as_factor")
def to_factor(ctx: Context, x: RValue) -> RValue:
    """A factor; the levels of text come in the order in which they appear."""
    if isinstance(x, Character):
        return factor_in_order(x, np.arange(len(x))).with_attr("names", x.names_vector)
    if isinstance(x, Logical):
        return ctx.call("factor", x, levels=["FALSE", "TRUE"])
    if not isinstance(x, Integer | Double) or is_timed(x):
        raise no_method("as_factor", x)
    return ctx.call("as.factor", x)


@r_function("fct_relevel", snake_case=True)
def fct_relevel(ctx: Context, site: CallSite, _f: RValue, dots: Dots, after: float = 0) -> Integer:
    """Move some levels to the front, or to after the place ``after``."""
    factor = factor_argument(_f, ".f")
    levels, given = levels_of(factor), dots.values
    if len(given) == 1 and isinstance(given[0], Function | Call):
        given = [ctx.call(as_function(ctx, given[0], site.env), Character.of(levels))]
    for part in given:
        if not isinstance(part, Character) and part is not NULL and not is_unspecified(part):
            raise RError(f"Can't convert {described(part)} to a character vector.")
    wanted = dict.fromkeys(as_character(combine(given)).to_list())
    if unknown := [label for label in wanted if label not in levels]:
        ctx.warn(f"{counted(len(unknown), 'unknown level')} in `f`: {listed(unknown)}", NULL)
    moved = [label for label in wanted if label in levels]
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
        numbers = Double.of(parse_number(level or "NA") for level in levels_of(factor))
        if numbers.is_na().all():
            raise RError("At least one existing level must be coercible to numeric.")
        order = order_rows([numbers]).tolist()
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


def _reordered(
    ctx: Context,
    given: RValue,
    columns: list[Vector],
    summary: Callable[..., RValue],
    na_rm: bool | None,
    default: RValue,
    descending: bool,
) -> Integer:
    factor = factor_argument(given, ".f")
    names = ("f", ".x") if len(columns) == 1 else (".f", ".x", ".y")
    for (one, first), (other, second) in itertools.pairwise(
        zip(names, [factor, *columns], strict=True)
    ):
        if len(first) != len(second):
            raise RError(f"length({one}) == length({other}) is not TRUE")
    missing = incomplete_rows(columns, len(factor)) & (na_rm is not False)
    if len(columns) > 1 and missing.any():
        raise UnsupportedError(
            "rformula's fct_reorder2() takes no missing values, whose elements R drops",
            hint="Remove those rows first, or use `.na_rm = FALSE`.",
        )
    if na_rm is None and missing.any():
        ctx.warn(
            f"`fct_reorder()` removing {counted(int(missing.sum()), 'missing value')}.\n"
            "ℹ Use `.na_rm = TRUE` to silence this message.\n"
            "ℹ Use `.na_rm = FALSE` to preserve NAs.",
            NULL,
        )
    groups = rows_by_code(np.where(missing, -1, codes_of(factor)), len(levels_of(factor)))
    if isinstance(given, Character) and not all(map(len, groups)):
        raise RError(
            "`idx` must contain one integer for each level of `f`", hint="A level has only NA."
        )
    summaries = [
        summary(*(take_column_rows(x, rows) for x in columns)) if len(rows) else default
        for rows in groups
    ]
    if any(len(value) != 1 for value in summaries):
        raise RError("`.fun` must return a single value per group")
    keys = check_vector(combine([Logical.of([]), *summaries]), "`.fun`")
    return _in_order(factor, order_rows([keys], descending))


@r_function("fct_reorder", snake_case=True)
def fct_reorder(
    ctx: Context,
    site: CallSite,
    _f: RValue,
    _x: Vector,
    _fun: RValue = NULL,
    *,
    dots: Dots,
    _na_rm: bool | None = None,
    _default: RValue | None = None,
    _desc: bool = False,
) -> Integer:
    """Levels sorted by a summary of another vector, the median by default."""
    function = "median" if _fun is NULL else as_function(ctx, _fun, site.env)

    def summary(x: RValue) -> RValue:
        return ctx.call(function, x, *dots.unnamed, **dots.named)

    return _reordered(ctx, _f, [_x], summary, _na_rm, _default or Double.of([math.inf]), _desc)


@r_function("fct_reorder2", snake_case=True)
def fct_reorder2(
    ctx: Context,
    site: CallSite,
    _f: RValue,
    _x: Vector,
    _y: Vector,
    _fun: RValue = NULL,
    *,
    dots: Dots,
    _na_rm: bool | None = None,
    _default: RValue | None = None,
    _desc: bool = True,
) -> Integer:
    """Levels sorted by a summary of two vectors, by default the y at the greatest x."""
    function = "last2" if _fun is NULL else as_function(ctx, _fun, site.env)

    def summary(x: RValue, y: RValue) -> RValue:
        return ctx.call(function, x, y, *dots.unnamed, **dots.named)

    return _reordered(ctx, _f, [_x, _y], summary, _na_rm, _default or Double.of([-math.inf]), _desc)


@r_function("first2", "last2", snake_case=True)
def at_extreme(site: CallSite, _x: Atomic, _y: Atomic) -> RValue:
    """The y at the least or the greatest x."""
    if len(_x) != len(_y):
        raise UnsupportedError(f"rformula's {site.name}() takes `.x` and `.y` of one length")
    order = order_rows([_x], site.name == "last2")
    first = np.append(order[~(_x.is_na() | _y.is_na())[order]], -1)[:1]
    return take_column_rows(_y.with_attributes(drop_attributes(_y, *SHAPE_ATTRIBUTES)), first)


@r_function("fct_shift")
def fct_shift(f: RValue, n: int = 1) -> Integer:
    """Rotate the levels to the left."""
    if isinstance(f, Character):
        raise RError(
            "`idx` must contain one integer for each level of `f`", hint="It is no factor."
        )
    factor = factor_argument(f)
    return _in_order(factor, np.roll(np.arange(len(levels_of(factor))), -n))


@r_function("fct_shuffle")
def fct_shuffle(ctx: Context, f: RValue) -> Integer:
    factor = factor_argument(f)
    return _in_order(factor, as_integer(ctx.call("sample.int", len(levels_of(factor)))).data - 1)
