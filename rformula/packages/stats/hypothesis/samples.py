"""From a test's R arguments to samples, and from its fields to an ``htest``."""

from typing import NamedTuple

import numpy as np

from rformula.formula.frame import ModelFrame, model_frame
from rformula.packages.stats.data_matrix import is_plain_number
from rformula.runtime.binding import LazyDots
from rformula.runtime.registry import find_builtin
from rformula.statistics.hypothesis.result import Fields
from rformula.syntax.deparser import deparse
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Call,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    as_double,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.context import running
from rformula.values.factors import as_factor, codes_of, drop_unused_levels, levels_of
from rformula.values.frames.column_kinds import is_timed


class Groups(NamedTuple):
    samples: list[Array]
    levels: list[str]


def htest(fields: Fields, data_name: str, classes: tuple[str, ...] = ("htest",)) -> List:
    named = fields | {"data.name": data_name}
    return classed(named, classes)


def label(*arguments: Promise | None) -> str:
    """How the data were written: "x and y"."""
    given = [argument for argument in arguments if argument and value_of(argument) is not NULL]
    return " and ".join(" ".join(deparse(argument.expr, 500)) for argument in given)


def value_of(argument: Promise | None) -> RValue:
    return NULL if argument is None else argument.force()


def numbers(value: RValue, name: str = "x", complaint: str = "'{}' must be numeric") -> Array:
    """A frame's columns are pooled, as R's tests pool them."""
    if isinstance(value, List) and value.is_object and len(value):
        return np.concatenate([numbers(column, name, complaint) for column in value.data])
    if not is_plain_number(value) and not value.inherits("difftime") and value is not NULL:
        raise RError(complaint.format(name))
    return as_double(value).data


def strict_numbers(
    value: RValue, name: str = "x", complaint: str = "'{}' must be numeric"
) -> Array:
    """For the tests that take neither a frame nor logical values."""
    if isinstance(value, List | Logical):
        raise RError(complaint.format(name))
    return numbers(value, name, complaint)


def group_factor(value: RValue) -> Integer:
    """A factor for which NaN is missing too."""
    if is_timed(value) and (ctx := running.get()):
        value = ctx.call("as.factor", value)
    if isinstance(value, Double) and not value.is_object:
        value = Double(np.where(value.is_na(), NA_REAL, value.data))
    return as_factor(value)


def is_matrix(value: RValue) -> bool:
    return len(value.attr("dim") or ()) == 2


def present(x: Array) -> Array:
    return np.asarray(x[~np.isnan(x)])


def complete_pairs(x: Array, y: Array, complaint: str) -> tuple[Array, Array]:
    if len(x) != len(y):
        raise RError(complaint)
    complete = ~(np.isnan(x) | np.isnan(y))
    return x[complete], y[complete]


def split_by(x: Array, by: RValue, *, keep_missing: bool = False) -> Groups:
    """The values of each level that has any."""
    if len(x) != len(by):
        raise RError("'x' and 'g' must have the same length")
    factor = drop_unused_levels(group_factor(by))
    codes = np.where(np.isnan(x) & (not keep_missing), -1, codes_of(factor))
    sizes = np.bincount(codes + 1, minlength=len(levels_of(factor)) + 1)
    samples = np.split(x[np.argsort(codes, kind="stable")], np.cumsum(sizes))[1:-1]
    used = np.flatnonzero(sizes[1:]).tolist()
    return Groups([samples[k] for k in used], [levels_of(factor)[k] for k in used])


def formula_frame(
    ctx: Context,
    formula: Call,
    data: RValue | None,
    subset: Promise | None,
    na_action: RValue | None,
) -> ModelFrame:
    if isinstance(data, RValue) and data.attr("dim") is not None:
        data = ctx.call("as.data.frame", data)
    return model_frame(ctx, formula, data, {"subset": subset.expr} if subset else None, na_action)


def two_groups(frame: ModelFrame) -> Groups:
    if frame.response is None or len(frame.terms.terms) != 1 or len(frame.table) != 2:
        raise RError("'formula' missing or incorrect")
    groups = split_by(numbers(frame.response), frame.table.data[1])
    if len(groups.levels) != 2:
        raise RError("grouping factor must have exactly 2 levels")
    return groups


def by_label(frame: ModelFrame) -> str:
    return " by ".join(frame.columns)


def run_default(
    ctx: Context, name: str, samples: list[Array], dots: LazyDots, data_name: str
) -> List:
    """Hand a formula's samples and the remaining arguments to the default method."""
    args: list[RValue | Promise] = [*map(to_value, samples), *dots.values]
    names = (*"xy"[: len(samples)], *dots.names)
    call = Call(
        Symbol(name), [*map(Symbol, "xy"[: len(samples)]), *(dot.expr for dot in dots)], names
    )
    test = ctx.apply(find_builtin(name) or NULL, call, args, names, ctx.global_env)
    assert isinstance(test, List)
    return with_fields(test, {"data.name": to_value(data_name)})


def with_fields(test: List, changes: dict[str, RValue]) -> List:
    return List.named(dict(test.items()) | changes, test.classes)
