"""Choosing among values element by element."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.casting import (
    cast_like,
    check_vector,
    common_size,
    concatenate,
    interleave,
    recycled,
    type_text,
)
from rformula.tidy.quosures import evaluate_all, runnable
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Double,
    Environment,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
)
from rformula.values.combination import combine
from rformula.values.factors import codes_of, is_factor, levels_of, make_factor
from rformula.values.frames import take_column_rows
from rformula.values.groups.grouping import group_rows, match
from rformula.values.levels import relabelled


def _condition(value: RValue, what: str) -> Logical:
    if not isinstance(value, Logical):
        raise RError(f"{what} must be a logical vector, not {type_text(value)}.")
    return value


@r_function("if_else", rename={"true": "true", "false": "false"})
def if_else(
    ctx: Context, condition: RValue, true: RValue, false: RValue, missing: RValue = NULL
) -> RValue:
    """As ifelse(), but the values keep their class and must have compatible types."""
    flags = _condition(condition, "`condition`")
    choice = np.where(flags.is_na(), -1 if missing is NULL else 2, 1 - flags.data.astype(np.intp))
    options = [true, false, missing][: 2 + (missing is not NULL)]
    return interleave(ctx, options, choice, "`true` and `false`").with_attr(
        "names", flags.names_vector
    )


def _cases(ctx: Context, site: CallSite, dots: LazyDots) -> tuple[list[RValue], list[RValue]]:
    """The left and the right sides of the formulas."""
    left, right = [], []
    for place, (_, formula) in enumerate(evaluate_all(ctx, dots.items()), 1):
        if formula is NULL:
            continue
        if not isinstance(formula, Call) or len(formula.args) != 2:
            raise RError(f"Case {place} must be a two-sided formula.")
        own = formula.attr(".Environment")
        env = own if isinstance(own, Environment) else site.env
        left.append(ctx.evaluate(runnable(formula.args[0]), env))
        right.append(ctx.evaluate(runnable(formula.args[1]), env))
    if not left:
        raise RError("At least one condition must be supplied.")
    return left, right


def _first_true(
    ctx: Context,
    conditions: Sequence[Array],
    values: list[RValue],
    default: RValue,
    count: int,
) -> RValue:
    choice = np.full(count, -1 if default is NULL else len(values))
    for place in reversed(range(len(values))):
        choice[np.broadcast_to(conditions[place], count)] = place
    return interleave(ctx, values + [default] * (default is not NULL), choice, "the cases")


@r_function("case_when", snake_case=True, lacks=[".ptype", ".size", ".unmatched"])
def case_when(ctx: Context, site: CallSite, dots: LazyDots, _default: RValue = NULL) -> RValue:
    """For each element, the right side of the first formula whose left side is TRUE."""
    conditions, values = _cases(ctx, site, dots)
    count = common_size({f"..{place}": x for place, x in enumerate([*conditions, *values], 1)})
    flags = [_condition(x, "The left side of a case").is_true() for x in conditions]
    return _first_true(ctx, flags, values, _default, count)


def _among(ctx: Context, x: RValue, table: RValue) -> Array:
    codes = group_rows([check_vector(concatenate(ctx, [x, table]), "`x`")]).codes
    return np.isin(codes[: len(x)], codes[len(x) :])


@r_function(
    "case_match",
    "recode_values",
    "replace_values",
    snake_case=True,
    lacks=[".ptype", "from", "to", "unmatched", "ptype"],
)
def case_match(
    ctx: Context,
    site: CallSite,
    _x: Vector,
    dots: LazyDots,
    _default: RValue = NULL,
    default: RValue = NULL,
) -> RValue:
    """For each element, the right side of the first formula whose left side holds it."""
    tables, values = _cases(ctx, site, dots)
    if site.name == "replace_values":
        default, values = (
            _x,
            [cast_like(ctx, value, _x, "a new value") for value in values],
        )
    flags = [_among(ctx, _x, table) for table in tables]
    return _first_true(ctx, flags, values, default if _default is NULL else _default, len(_x))


@r_function("coalesce", lacks=[".ptype", ".size"])
def coalesce(ctx: Context, dots: LazyDots) -> RValue:
    """The first value that is not missing, at each position."""
    values: list[Any] = [x for _, x in evaluate_all(ctx, dots.items()) if x is not NULL]
    if not values:
        raise RError("`...` can't be empty.")
    if any(isinstance(x, Vector) and (x.dim or x.inherits("data.frame")) for x in values):
        raise UnsupportedError("rformula's coalesce() takes vectors, not matrices or data frames")
    count = common_size({f"..{place}": x for place, x in enumerate(values, 1)})
    return _first_true(
        ctx,
        [~check_vector(x, "Each value").is_na() for x in values],
        values,
        NULL,
        count,
    )


@r_function("na_if")
def na_if(ctx: Context, x: Vector, y: Vector) -> RValue:
    """x, with NA where it equals y."""
    other = recycled(y, len(x), "`y`")
    codes = group_rows([check_vector(concatenate(ctx, [x, other], "`x` and `y`"), "`x`")]).codes
    if len(codes) != 2 * len(x):
        raise RError("`x` must be a vector, not a matrix or a table.")
    return x.like(np.where(codes[: len(x)] == codes[len(x) :], x.na_value, x.data), x.attributes)


@r_function("between")
def between(ctx: Context, x: RValue, left: RValue, right: RValue) -> RValue:
    return ctx.call("&", ctx.call(">=", x, left), ctx.call("<=", x, right)).with_attributes(None)


@r_function("near")
def near(ctx: Context, x: RValue, y: RValue, tol: float = 2.0**-26) -> RValue:
    return ctx.call("<", ctx.call("abs", ctx.call("-", x, y)), tol)


def _recoded(
    ctx: Context,
    x: Vector,
    pairs: list[tuple[str | None, RValue]],
    default: RValue,
    missing: RValue,
) -> RValue:
    values = [value for _, value in pairs]
    if not values:
        raise RError("No replacements provided.")
    keys: Vector = Character.of([name for name, _ in pairs])
    if isinstance(x, Number):
        keys = as_double(keys) if all(keys.data) else Double.of(np.arange(len(values)) + 1)
    elif not all(keys.data):
        raise RError("Each replacement must be named.")
    choice, unknown = match(x, keys), x.is_na()
    if default is NULL and type(values[0]) is type(x):
        default = x
    elif default is NULL and ((choice < 0) & ~unknown).any():
        ctx.warn("Unreplaced values treated as NA as `.x` is not compatible.")
    for fallback, where in ((default, (choice < 0) & ~unknown), (missing, unknown)):
        if fallback is not NULL:
            choice[where] = len(values)
            values.append(fallback)
    return interleave(ctx, values, choice, "the replacements")


@r_function("recode", "recode_factor", snake_case=True)
def recode(
    ctx: Context,
    site: CallSite,
    _x: Vector,
    dots: LazyDots,
    _default: RValue = NULL,
    _missing: RValue = NULL,
    _ordered: bool = False,
) -> RValue:
    """Replace values, given as ``old = new``."""
    pairs = evaluate_all(ctx, dots.items())
    if is_factor(_x):
        labels: Any = _recoded(ctx, Character.of(levels_of(_x)), pairs, _default, NULL)
        result = take_column_rows(labels, codes_of(_x))
        if isinstance(labels, Character):
            result = relabelled(
                _x, labels.to_list(), [x for x in dict.fromkeys(labels.data) if x is not None]
            )
    else:
        result = _recoded(ctx, _x, pairs, _default, _missing)
    if site.name == "recode":
        return result
    texts = as_character(result)
    listed = as_character(combine([*(x for _, x in pairs), _default, _missing])).to_list()
    present = dict.fromkeys(levels_of(result) if is_factor(result) else texts.data.tolist())
    levels = [x for x in dict.fromkeys([*listed, *present]) if x in present and x is not None]
    return make_factor(match(texts, Character.of(levels)), levels, ordered=_ordered)
