"""Reordering the levels of a factor, and group averages."""

import numpy as np

from rformula.packages.base.factors import crossed_arguments
from rformula.packages.base.mapping import ELEMENT, caller
from rformula.packages.base.splitting import group_positions, tapply
from rformula.runtime.binding import Dots, Interpreter, LazyDots, Unread, r_function
from rformula.values import (
    MISSING,
    Character,
    Function,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
)
from rformula.values.boxing import box
from rformula.values.dispatching import elements_at, one_based, sortable
from rformula.values.factors import is_factor, levels_of, with_order
from rformula.values.frames import is_frame
from rformula.values.groups.ordering import order_rows
from rformula.values.levels import grouping_factor, rearranged, to_factor


@r_function("relevel", generic=True)
def relevel(x: RValue, ref: RValue, _: Unread) -> Integer:
    """Make one level the first, and so the baseline of treatment contrasts."""
    if x.inherits("ordered"):
        raise RError("'relevel' only for unordered factors")
    if not is_factor(x):
        raise RError("'relevel' only for (unordered) factors")
    levels = levels_of(x)
    if len(ref) != 1:
        raise RError("'ref' must be of length one")
    if is_factor(ref):
        raise RError("missing value where TRUE/FALSE needed", hint="Give 'ref' as text.")
    if isinstance(ref, Character):
        if ref.data[0] not in levels:
            raise RError("'ref' must be an existing level", hint=f"It is '{ref.data[0]}'.")
        place = levels.index(ref.data[0])
    elif as_double(ref).is_na()[0]:
        raise RError("'ref' must be an existing level")
    else:
        place = int(as_integer(ref).data[0]) - 1
        if not 0 <= place < len(levels):
            raise RError(f"ref = {place + 1} must be in 1L:{len(levels)}")
    return rearranged(x, [levels.pop(place), *levels])


def _mean(interpreter: Interpreter) -> Function:
    return interpreter.find_function("base::mean", interpreter.global_env)


@r_function("reorder", generic=True)
def reorder(
    interpreter: Interpreter,
    x: RValue,
    X: RValue,
    FUN: Function | None = None,
    *,
    dots: LazyDots,
    order: bool | None = None,
    decreasing: bool = False,
) -> Integer:
    """Sort the levels by a summary of X within each, by default the mean."""
    if isinstance(x, List) and not x.inherits("POSIXlt"):
        raise RError("arguments must have same length", hint="'x' must not be a list.")
    factor = to_factor(interpreter, x)
    scores = tapply(interpreter, X, factor, FUN or _mean(interpreter), dots=dots)
    levels = levels_of(factor)
    places = order_rows([sortable(interpreter, scores)], decreasing)
    is_ordered = x.inherits("ordered") if order is None else order
    result = rearranged(factor, [levels[place] for place in places])
    return with_order(result, is_ordered).with_attr("scores", scores)


@r_function("ave", forces=("...",))
def ave(interpreter: Interpreter, x: RValue, dots: Dots, FUN: Function | None = None) -> RValue:
    """Each element replaced by a summary of its group, by default the mean."""
    run = caller(interpreter, FUN or _mean(interpreter), [ELEMENT])
    if not len(dots):
        return interpreter.call("[<-", x, MISSING, value=box(run(x)))
    if not isinstance(x, Vector):
        raise RError("first argument must be a vector")
    if is_frame(x):
        raise UnsupportedError("rformula's ave() does not support data frames")
    factor = grouping_factor(interpreter, crossed_arguments(dots), drop=True)
    groups = group_positions(factor, len(x))
    if not groups:
        return x
    parts = [box(run(elements_at(interpreter, x, rows))) for rows in groups]
    filled = [(len(rows), len(part)) for rows, part in zip(groups, parts, strict=True) if len(rows)]
    if not all(count for _, count in filled):
        raise RError("replacement has length zero")
    if any(size % count for size, count in filled):
        interpreter.warn("number of items to replace is not a multiple of replacement length")
    starts = np.cumsum([0, *map(len, parts)])
    sources = [
        start + np.arange(len(rows)) % max(len(part), 1)
        for start, part, rows in zip(starts, parts, groups, strict=False)
    ]
    values = elements_at(interpreter, interpreter.call("c", *parts), np.concatenate(sources))
    return interpreter.call("[<-", x, one_based(np.concatenate(groups)), value=values)
