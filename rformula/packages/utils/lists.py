"""Combinations of elements, and changes to nested lists."""

import itertools
import math
from typing import Any

import numpy as np

from rformula.packages.base.mapping import caller
from rformula.packages.base.type_tests import is_numeric
from rformula.runtime.binding import Interpreter, LazyDots, r_function
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Context,
    Double,
    Function,
    Integer,
    List,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_list,
)
from rformula.values.attributes import class_of, keep_attributes
from rformula.values.combination import combine
from rformula.values.dispatching import elements_at
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, row_count
from rformula.values.matrices.arrays import shape_attributes
from rformula.values.sequences import check_length, is_whole, one_to
from rformula.values.simplification import listed
from rformula.values.single_values import check_known


@r_function("combn", forces=("m",))
def combn(
    interpreter: Interpreter,
    x: Vector,
    m: Integer | Double,
    FUN: Function | None = None,
    simplify: bool = True,
    *,
    dots: LazyDots,
) -> RValue:
    """All choices of m elements, one to a column, or a function's result for each."""
    if is_numeric(x) and len(x) == 1:
        check_known(x, "x")
        if x.data[0] > 0 and is_whole(x.data[0]):
            x = one_to(int(x.data[0]))
    if len(m) != 1:
        raise RError("length(m) == 1L is not TRUE")
    if not 0 <= m.data[0] <= len(x):
        raise RError("n < m" if m.data[0] > 0 else "m < 0")
    size = int(m.data[0])
    count = math.comb(len(x), size)
    choices = itertools.chain.from_iterable(itertools.combinations(range(len(x)), size))
    positions = np.fromiter(choices, np.intp, check_length(min(count * size, 2**62)))
    if FUN is None:
        dots.pass_over(interpreter)
    if FUN is not None and simplify and is_factor(x):
        raise UnsupportedError(
            "rformula's combn() takes FUN with a factor only if simplify = FALSE"
        )
    if FUN is None and simplify:
        levels = keep_attributes(x, "levels", "class") if x.inherits("factor") else None
        return x.like(x.data[positions], shape_attributes((size, count)) | (levels or {}))
    parts = [elements_at(interpreter, x, row) for row in positions.reshape(count, size)]
    if FUN is not None:
        parts = list(map(caller(interpreter, FUN, [Symbol("x")], dots), parts))
    results = listed(parts)
    if not simplify:
        return results
    first = results.element(0)
    if any(len(item) != len(first) for item in results.data):
        raise RError("number of items to replace is not a multiple of replacement length")
    if is_frame(first):
        kind = UnsupportedError if row_count(first) == 1 else RError  # only one row fits in R
        raise kind(
            "rformula's combn() does not join data frames into an array",
            hint="Use simplify = FALSE.",
        )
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


@r_function("hasName")
def has_name(ctx: Context, x: RValue, name: RValue) -> RValue:
    return ctx.call("%in%", name, ctx.call("names", x))


@r_function("relist")
def relist(ctx: Context, flesh: RValue, skeleton: RValue = MISSING) -> RValue:
    """The inverse of unlist: the elements of a vector, in the shape of a nested list."""
    skeleton = (flesh.attr("skeleton") or NULL) if skeleton is MISSING else skeleton
    if skeleton is NULL:
        raise RError("The 'flesh' argument does not contain a skeleton attribute.")
    if flesh is NULL and len(skeleton):
        raise RError("subscript out of bounds", hint="'flesh' is NULL.")
    if is_factor(skeleton):
        return ctx.call("as.factor", ctx.call("[", skeleton.attr("levels"), flesh))
    if isinstance(skeleton, Vector) and "matrix" in class_of(skeleton):
        cells = (
            combine([skeleton.like(skeleton.data[:0]), flesh])
            if isinstance(skeleton, Character)
            else flesh
        )
        return ctx.call(
            "matrix", cells, *skeleton.shaped().shape, dimnames=skeleton.attr("dimnames")
        )
    if not isinstance(skeleton, List) or is_frame(skeleton):
        return ctx.call("names<-", flesh, ctx.call("names", skeleton))
    parts, start = [], 0
    for item in skeleton.data:
        size = len(ctx.call("unlist", item))
        part: Any = ctx.call("[", flesh, np.arange(start, start + size) + 1)
        parts.append(relist(ctx, part, item))
        start += size
    return List.of(parts).with_attributes(skeleton.attributes)
