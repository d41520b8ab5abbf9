"""Choosing among values element by element."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import check_empty
from rformula.runtime.binding import CallSite, Dots, LazyDots, r_function
from rformula.tidy.casting import can_join, cast_like, concatenate, dotted, interleave
from rformula.tidy.messages import described, explained, must_be
from rformula.tidy.quosures import evaluate_all, runnable
from rformula.tidy.vectors import (
    check_vector,
    common_size,
    missing_rows,
    recycled,
    single_column,
    sized,
)
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Double,
    Environment,
    List,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
)
from rformula.values.dispatching import items_of
from rformula.values.frames import is_frame, is_table_shaped, row_count, take_column_rows
from rformula.values.frames.tibbles import sort_proxy
from rformula.values.groups.grouping import group_rows
from rformula.values.groups.ordering import sort_key
from rformula.values.operators.comparison import logic
from rformula.values.vectors import NA_LOGICAL

Sides = dict[str, RValue]
"""The left or the right sides of some cases, by what an error calls them."""


def _condition(value: RValue, name: str) -> Logical:
    if not isinstance(check_vector(value, f"`{name}`"), Logical) or is_table_shaped(value):
        raise must_be(name, "a logical vector", value)
    return value  # type: ignore[return-value]


@r_function("if_else", rename={"true": "true", "false": "false"})
def if_else(
    ctx: Context, condition: RValue, true: RValue, false: RValue, missing: RValue = NULL
) -> RValue:
    """As ifelse(), but the values keep their class and must have compatible types."""
    flags = _condition(condition, "condition")
    choice = np.where(flags.is_na(), -1 if missing is NULL else 2, 1 - flags.data.astype(np.intp))
    options = {"true": true, "false": false} | ({} if missing is NULL else {"missing": missing})
    return interleave(ctx, options, choice)


def _cases(ctx: Context, site: CallSite, dots: LazyDots) -> tuple[Sides, Sides]:
    def evaluated(expr: RValue, env: Environment, side: str, place: int) -> RValue:
        with explained(
            ctx, lambda: [f"Failed to evaluate the {side}-hand side of formula {place}."]
        ):
            return ctx.evaluate(runnable(expr), env)

    left, right = Sides(), Sides()
    for place, (_, formula) in enumerate(evaluate_all(ctx, dots.items()), 1):
        if formula is NULL:
            continue
        if not isinstance(formula, Call) or len(formula.args) != 2:
            raise RError(f"Case {place} must be a two-sided formula, not {described(formula)}.")
        own = formula.attr(".Environment")
        env = own if isinstance(own, Environment) else site.env
        left[f"..{place} (left)"] = evaluated(formula.args[0], env, "left", place)
        right[f"..{place} (right)"] = evaluated(formula.args[1], env, "right", place)
    if not left and not site.name.startswith("replace"):
        raise RError("`...` can't be empty.")
    return left, right


def _first_true(
    ctx: Context, conditions: list[Array], values: Mapping[str, RValue], default: RValue, count: int
) -> RValue:
    choice = np.full(count, -1 if default is NULL else len(values))
    for place in reversed(range(len(values))):
        choice[np.broadcast_to(conditions[place], count)] = place
    return interleave(ctx, values if default is NULL else {**values, ".default": default}, choice)


def _replaced(ctx: Context, x: Vector, conditions: list[Array], values: Sides) -> RValue:
    cast = {name: cast_like(ctx, new, x, name) for name, new in values.items()}
    return _first_true(ctx, conditions, cast, x, row_count(x)).with_attr("names", x.attr("names"))


@r_function("case_when", snake_case=True, lacks=[".ptype", ".size", ".unmatched"])
def case_when(ctx: Context, site: CallSite, dots: LazyDots, _default: RValue = NULL) -> RValue:
    """For each element, the right side of the first formula whose left side is TRUE."""
    conditions, values = _cases(ctx, site, dots)
    for name, value in values.items():
        check_vector(value, f"`{name}`")
    flags = [_condition(test, name).is_true() for name, test in conditions.items()]
    return _first_true(ctx, flags, values, _default, common_size(conditions | values))


def _among(ctx: Context, x: RValue, tables: Sides) -> list[Array]:
    """For each table, which elements of x it holds."""
    flags: list[Array] = []
    empty: Any = take_column_rows(check_vector(x, "`x`"), np.arange(0))
    for name, table in tables.items():
        if table is not NULL and not can_join([empty, check_vector(table, f"`{name}`")]):
            cast_like(ctx, table, empty, name)
        codes = group_rows([check_vector(concatenate(ctx, [x, table]), "`x`")]).codes
        flags.append(np.isin(codes[: row_count(x)], codes[row_count(x) :]))
    return flags


def _looked_up(ctx: Context, x: RValue, tables: Sides, values: Sides, default: RValue) -> RValue:
    return _first_true(ctx, _among(ctx, x, tables), values, default, row_count(x))


@r_function("case_match", snake_case=True, lacks=[".ptype"])
def case_match(
    ctx: Context, site: CallSite, _x: RValue, dots: LazyDots, _default: RValue = NULL
) -> RValue:
    """For each element, the right side of the first formula whose left side holds it."""
    return _looked_up(ctx, _x, *_cases(ctx, site, dots), _default)


def _lookup_table(
    ctx: Context, site: CallSite, dots: LazyDots, from_: RValue, to: RValue
) -> tuple[Sides, Sides]:
    """The old and the new values, from formulas or from two vectors."""
    if from_ is NULL and to is NULL:
        return _cases(ctx, site, dots)
    check_empty(dots)
    old = items_of(ctx, single_column(from_, "`from`"))
    new = items_of(ctx, recycled(single_column(to, "`to`"), len(old), "to"))
    return (
        {f"from[[{place}]]": value for place, value in enumerate(old.data, 1)},
        {f"to[[{place}]]": value for place, value in enumerate(new.data, 1)},
    )


@r_function("recode_values", lacks=["unmatched", "ptype"])
def recode_values(
    ctx: Context,
    site: CallSite,
    x: RValue,
    dots: LazyDots,
    from_: RValue = NULL,
    to: RValue = NULL,
    default: RValue = NULL,
) -> RValue:
    """New values for old; those without one get the default."""
    return _looked_up(ctx, x, *_lookup_table(ctx, site, dots, from_, to), default)


@r_function("replace_values")
def replace_values(
    ctx: Context, site: CallSite, x: RValue, dots: LazyDots, from_: RValue = NULL, to: RValue = NULL
) -> RValue:
    """New values for some, of the same type."""
    x = check_vector(x, "`x`")
    tables, values = _lookup_table(ctx, site, dots, from_, to)
    if to is not NULL and not isinstance(to, List):
        cast_like(ctx, to, x, "to")
    return _replaced(ctx, x, _among(ctx, x, tables), values)


@r_function("replace_when")
def replace_when(ctx: Context, site: CallSite, x: RValue, dots: LazyDots) -> RValue:
    """New values, of the same type, where the formulas' left sides are TRUE."""
    x = check_vector(x, "`x`")
    conditions, values = _cases(ctx, site, dots)
    tests = {name: sized(test, row_count(x), name) for name, test in conditions.items()}
    return _replaced(
        ctx, x, [_condition(test, name).is_true() for name, test in tests.items()], values
    )


@r_function("when_any", "when_all", snake_case=True, lacks=["size"])
def when_any(site: CallSite, dots: Dots, na_rm: bool = False) -> RValue:
    """``|`` or ``&`` over any number of conditions."""
    is_all = site.name == "when_all"
    result = Logical.of([is_all] * bool(len(dots)))
    for place, value in enumerate(dots):
        if not isinstance(value, Logical) or value.dim:
            raise must_be(dotted(place), "a logical vector", value)
        flags = sized(value, len(dots.values[0]), dotted(place)).data
        known = np.where(flags == NA_LOGICAL, np.int8(is_all), flags) if na_rm else flags
        result = logic("&" if is_all else "|", result, Logical(known))
    return result


@r_function("coalesce", lacks=[".ptype", ".size"])
def coalesce(ctx: Context, dots: LazyDots) -> RValue:
    """The first value that is not missing, at each position."""
    given = enumerate(evaluate_all(ctx, dots.items()))
    values = {name or dotted(place): x for place, (name, x) in given if x is not NULL}
    if not values:
        raise RError("`...` can't be empty.")
    present = [~missing_rows(check_vector(x, f"`{name}`")) for name, x in values.items()]
    count = common_size(values)
    result = _first_true(ctx, [*present[:-1], np.ones(count, bool)], values, NULL, count)
    is_mixed = len({is_table_shaped(x) for x in values.values()}) > 1
    return result.with_attr("dimnames", None) if is_mixed else result


@r_function("na_if")
def na_if(ctx: Context, x: RValue, y: Vector) -> RValue:
    """x, with NA where it equals y."""
    values, count = check_vector(x, "`x`"), row_count(x)
    other = recycled(cast_like(ctx, y, values, "y", "x"), count, "y")
    codes = group_rows([check_vector(concatenate(ctx, [x, other]), "`x`")]).codes
    if is_frame(x):
        raise UnsupportedError("rformula's na_if() takes no data frame", hint="Use across().")
    is_equal = np.resize(codes[:count] == codes[count:], len(values))
    return values.like(np.where(is_equal, values.na_value, values.data), x.attributes)


@r_function("between", lacks=["ptype"])
def between(ctx: Context, x: RValue, left: RValue, right: RValue) -> Logical:
    """Whether each value is within the bounds, which must be of its kind."""
    parts = [single_column(*pair) for pair in ((x, "`x`"), (left, "`left`"), (right, "`right`"))]
    if isinstance(x, List) and not x.is_object:
        raise RError("Can't compare the elements of a list.")
    names = ("x", "left", "right")
    for name, part in zip(names, parts, strict=True):
        if len(part) != 1:
            recycled(part, len(parts[0]), name)
    if any(part.is_object or not isinstance(part, Number) for part in parts):
        joined = sort_proxy(check_vector(concatenate(ctx, parts, names.__getitem__), "`x`"))
        places = np.where(joined.is_na(), np.nan, sort_key(joined, collate=False))
        parts = [*map(Double.of, np.split(places, np.cumsum([*map(len, parts[:2])])))]
    values, low, high = (part.bare() for part in parts)
    return logic("&", ctx.call(">=", values, low), ctx.call("<=", values, high))


@r_function("near")
def near(ctx: Context, x: RValue, y: RValue, tol: Double | None = None) -> RValue:
    return ctx.call("<", ctx.call("abs", ctx.call("-", x, y)), tol or 2.0**-26)
