"""Combinations of elements, and changes to nested lists."""

import itertools
import math

import numpy as np

from rformula.packages.base.mapping import caller
from rformula.runtime.binding import Interpreter, LazyDots, r_function
from rformula.values import (
    NULL,
    Context,
    Double,
    Function,
    Integer,
    List,
    RError,
    RValue,
    Symbol,
    Vector,
    as_list,
)
from rformula.values.attributes import keep_attributes
from rformula.values.combination import combine
from rformula.values.dispatching import elements_at
from rformula.values.matrices.arrays import shape_attributes
from rformula.values.sequences import check_length, is_whole, one_to
from rformula.values.simplification import listed


@r_function("combn")
def combn(
    interpreter: Interpreter,
    x: Vector,
    m: int,
    FUN: Function | None = None,
    simplify: bool = True,
    *,
    dots: LazyDots,
) -> RValue:
    """All choices of m elements, one to a column, or a function's result for each."""
    if isinstance(x, Integer | Double) and len(x) == 1 and x.data[0] > 0 and is_whole(x.data[0]):
        x = one_to(int(x.data[0]))
    if not 0 <= m <= len(x):
        raise RError("m < 0" if m < 0 else "n < m")
    count = math.comb(len(x), m)
    choices = itertools.chain.from_iterable(itertools.combinations(range(len(x)), m))
    positions = np.fromiter(choices, np.intp, check_length(min(count * m, 2**62)))
    if FUN is None and simplify:
        levels = keep_attributes(x, "levels", "class") if x.inherits("factor") else None
        return x.like(x.data[positions], shape_attributes((m, count)) | (levels or {}))
    parts = [elements_at(interpreter, x, row) for row in positions.reshape(count, m)]
    results = listed(
        list(map(caller(interpreter, FUN, [Symbol("x")], dots), parts)) if FUN else parts
    )
    if not simplify:
        return results
    first = results.element(0)
    if any(len(item) != len(first) for item in results.data):
        raise RError("number of items to replace is not a multiple of replacement length")
    inner = first.dim if isinstance(first, Vector) else None
    dim = (*(inner or (len(first),) * (len(first) != 1)), count)
    return combine(results.data.tolist(), use_names=False).with_attributes(shape_attributes(dim))


@r_function("modifyList")
def modify_list(ctx: Context, x: RValue, val: RValue, keep_null: bool = False) -> RValue:
    """Replace, add or with NULL remove the named elements, in nested lists too."""
    for name, value in (("x", x), ("val", val)):
        if not isinstance(value, List):
            raise RError(f"is.list({name}) is not TRUE")
    for name, new in as_list(val).items():
        old = as_list(x).get(name)
        if isinstance(old, List) and isinstance(new, List):
            new = modify_list(ctx, old, new, keep_null)
        if name and keep_null and new is NULL:
            x = ctx.call("[<-", x, name, value=List.of([new]))
        elif name:
            x = ctx.call("[[<-", x, name, value=new)
    return x
