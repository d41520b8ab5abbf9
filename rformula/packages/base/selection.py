"""Choosing, reversing and inserting elements."""

import math
from typing import Literal

import numpy as np

from rformula.packages.base.type_tests import is_numeric
from rformula.runtime.binding import r_function
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    Function,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
    as_logical,
    coerce,
    warn,
)
from rformula.values.attributes import (
    SHAPE_ATTRIBUTES,
    dimnames_of,
    drop_attributes,
    keep_attributes,
)
from rformula.values.coercion import common_type
from rformula.values.dispatching import elements_at, items_of, length_of, one_based
from rformula.values.indexing.extraction import take
from rformula.values.matrices.arrays import shape_attributes, titles_of
from rformula.values.matrices.row_maxima import largest_columns
from rformula.values.operators.recycling import recycle

_FALSE = Logical.of([False])


@r_function("which")
def which(x: RValue, arr_ind: RValue = _FALSE, useNames: bool = True) -> Vector:
    """The positions of the TRUE elements."""
    if not isinstance(x, Logical):
        raise RError("argument to 'which' is not logical")
    positions = x.is_true().nonzero()[0]
    if not x.attributes:
        return Integer(positions.astype(Integer.dtype) + 1)
    if x.dim and isinstance(arr_ind, Logical) and arr_ind.to_list() == [True]:
        return array_indices(one_based(positions), Integer.of(x.dim), x.attr("dimnames"), useNames)
    names = x.names_vector if useNames else None
    return one_based(positions).with_attr("names", names and take(names, positions))


@r_function("arrayInd", rename={"dim": ".dim", "dimnames": ".dimnames"})
def array_indices(
    ind: RValue, dim: Vector, dimnames: RValue | None = None, useNames: bool = False
) -> Integer:
    """Positions in an array as one row of subscripts each."""
    if ind.inherits("factor") or not is_numeric(dim) or not len(dim) or dim.is_na().any():
        raise UnsupportedError("rformula's arrayInd() needs numbers for 'ind' and each of '.dim'")
    if ind is not NULL and not (is_numeric(ind) or isinstance(ind, Logical)):
        raise RError("non-numeric argument to binary operator")
    ind, dim = as_integer(ind), as_integer(dim)
    extents, known = dim.data.tolist(), ~ind.is_na()
    if min(extents) < int(known.any()):
        raise RError("invalid '.dim' argument")
    cells = Integer.missing(len(ind) * len(extents)).data.reshape(len(extents), len(ind))
    if known.any():
        positions = (ind.data[known].astype(int) - 1) % math.prod(extents)
        cells[:, known] = np.array(np.unravel_index(positions, extents, order="F")) + 1
    labels: list[RValue | None] = []
    if useNames:
        model = Integer.of([]).with_attr("dim", dim).with_attr("dimnames", dimnames)
        rows = dimnames_of(model)[0]
        titles = titles_of(model) if any(titles_of(model) or ()) else None
        usual = ["row", "col"] if len(dim) == 2 else [f"dim{k + 1}" for k in range(len(dim))]
        labels = [rows and take(rows, cells[0] - 1), Character.of(titles or usual)]
    return Integer(cells.ravel(), shape_attributes((len(ind), len(extents)), labels))


@r_function("ifelse")
def ifelse(test: RValue, yes: Promise | None = None, no: Promise | None = None) -> RValue:
    """For each element of the test, the element of ``yes`` or of ``no``."""
    if test.inherits("factor"):
        raise RError("invalid to change the storage mode of a factor")
    if test.inherits("Date"):
        raise RError('unary ! not defined for "Date" objects')
    flags = as_logical(test)
    attributes = test.attributes if isinstance(test, Atomic) else None
    branches = []
    for wanted, name, promise in ((1, "yes", yes), (0, "no", no)):
        if (chosen := flags.data == wanted).any():
            if promise is None:
                raise RError(f'argument "{name}" is missing, with no default')
            value = promise.force()
            if isinstance(value, Function) and len(flags) == 1 and not attributes:
                return value
            branches.append((chosen, _branch(value)))
    kind = common_type([flags, *(value for _, value in branches)])
    result = coerce(Logical.missing(), kind).data
    for chosen, value in branches:
        data = coerce(value, kind).data
        result = np.where(chosen, data if len(data) == 1 else recycle(data, len(flags)), result)
    if issubclass(kind, List):  # an array loses its shape on becoming a list
        attributes = drop_attributes(test, "dim", "dimnames") if attributes else None
    return kind(result if branches else Logical.missing(len(flags)).data, attributes)


def _branch(value: RValue) -> Vector:
    if value is NULL:
        warn("'x' is NULL so the result will be NULL")
        raise RError("replacement has length zero")
    if not isinstance(value, Vector):
        raise RError(f"attempt to replicate an object of type '{value.type_name}'")
    if value.inherits("POSIXlt"):  # R would choose among its fields
        raise UnsupportedError(
            "rformula's ifelse() does not support a POSIXlt", hint="Use as.POSIXct() first."
        )
    return value if len(value) else value.bare().missing()


@r_function("rev", generic=True)
def rev(ctx: Context, x: RValue) -> RValue:
    if isinstance(x, Vector) and not x.attributes:
        return x.like(x.data[::-1].copy())
    length = length_of(ctx, x)
    return elements_at(ctx, x, np.arange(length)[::-1]) if length else x


@r_function("append")
def append(ctx: Context, x: RValue, values: RValue, after: float = math.inf) -> RValue:
    """Insert values after a position, by default the last."""
    length = length_of(ctx, x)
    if after >= length:
        return (
            ctx.call("c", x, values)
            if length or after not in (0, math.inf)
            else ctx.call("c", values, x)
        )
    if after < 0:
        raise RError("only 0's may be mixed with negative subscripts")
    if after % 1 and after < max(length - 1, 1):  # R would lose the last element
        raise UnsupportedError("rformula's append() does not support a fraction for 'after'")
    if not after:
        return ctx.call("c", values, x)
    before, behind = (
        elements_at(ctx, x, part) for part in np.split(np.arange(length), [int(after)])
    )
    return ctx.call("c", before, values, behind)


@r_function("replace")
def replace(ctx: Context, x: RValue, list: RValue, values: RValue) -> RValue:
    """A copy with ``values`` at the subscript ``list``."""
    return ctx.call("[<-", x, list, value=values)


@r_function("lengths", internal=True)
def lengths(ctx: Context, x: RValue, use_names: bool = True) -> Integer:
    """The length of each element."""
    if not isinstance(x, Vector) and x is not NULL:
        raise RError("'x' must be a list or atomic vector")
    sizes = np.ones(len(x), np.int32)
    if isinstance(x, List):
        sizes = Integer.of([length_of(ctx, item) for item in items_of(ctx, x).data]).data
    return Integer(sizes, keep_attributes(x, *(SHAPE_ATTRIBUTES if use_names else ["dim"])))


@r_function("max.col")
def max_col(
    ctx: Context, m: RValue, ties_method: Literal["random", "first", "last"] = "random"
) -> Integer:
    """For each row, the column of its largest entry."""
    cells = as_double(ctx.call("as.matrix", m)).shaped()
    return one_based(largest_columns(cells, ties_method, ctx.random))
