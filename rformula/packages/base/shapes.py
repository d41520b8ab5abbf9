"""The extents and labels of matrices and frames, and making and turning arrays."""

import math

import numpy as np

from rformula.runtime.binding import CallSite, Unread, r_function
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Context,
    Integer,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    Vector,
    as_character,
    as_integer,
    as_list,
    from_array,
)
from rformula.values.attributes import keep_attributes, set_attribute
from rformula.values.dispatching import dim_of, given, length_of
from rformula.values.factors import is_factor, make_factor
from rformula.values.frames import is_frame, row_count, row_labels
from rformula.values.indexing.extraction import drop_dimensions
from rformula.values.matrices.arrays import (
    as_column,
    axes_of,
    filled,
    make_matrix,
    permuted,
    shape_attributes,
    transposed,
)
from rformula.values.matrices.contingency import spread_over
from rformula.values.sequences import one_to


@r_function("nrow", "ncol")
def extent(ctx: Context, site: CallSite, x: RValue) -> RValue | int | None:
    """The number of rows or columns; NULL for a plain vector."""
    dim, axis = dim_of(ctx, x), site.name == "ncol"
    return dim and (dim[axis] if len(dim) > axis else Integer.missing())  # type: ignore[return-value]


@r_function("NROW")
def rows_or_length(ctx: Context, x: RValue) -> int:
    """The number of rows, taking a vector as one column."""
    return (dim_of(ctx, x) or (length_of(ctx, x),))[0]


@r_function("NCOL")
def columns_or_one(ctx: Context, x: RValue) -> int:
    """The number of columns, taking a vector as one column."""
    dim = dim_of(ctx, x) or ()
    return dim[1] if len(dim) > 1 else int(x is not NULL)


def _dimnames(ctx: Context, x: RValue) -> RValue:
    return ctx.call("dimnames", x) if x.is_object else x.attr("dimnames") or NULL


@r_function("rownames", "colnames")
def axis_labels(
    ctx: Context, site: CallSite, x: RValue, do_NULL: bool = True, prefix: str | None = None
) -> RValue:
    axis = int(site.name == "colnames")
    if is_frame(x):
        return x.attr("names") or NULL if axis else row_labels(x)
    stored = _dimnames(ctx, x)
    if isinstance(stored, List) and len(stored) <= axis:
        raise RError("subscript out of bounds")
    labels = stored.element(axis) if isinstance(stored, List) else NULL
    if labels is not NULL or do_NULL:
        return labels
    count = columns_or_one(ctx, x) if axis else row_count(x)
    prefix = site.name[:3] if prefix is None else prefix
    return Character.of([f"{prefix}{place + 1}" for place in range(count)])


@r_function("rownames<-", "colnames<-")
def set_axis_labels(ctx: Context, site: CallSite, x: RValue, value: RValue) -> RValue:
    axis = int(site.name == "colnames<-")
    if is_frame(x):
        return ctx.call("names<-" if axis else "row.names<-", x, value=value)
    stored, count = _dimnames(ctx, x), len(dim_of(ctx, x) or ())
    if stored is NULL and value is NULL:
        return x
    if count <= axis:
        lacking = "less than two dimensions" if axis else "no dimensions"
        raise RError(f"attempt to set '{site.name[:8]}' on an object with {lacking}")
    labels = stored if isinstance(stored, List) else List.missing(count)
    data = labels.data.copy()
    data[axis] = value
    return ctx.call("dimnames<-", x, value=List(data, labels.attributes))


def _cells(ctx: Context, data: RValue | None) -> Vector:
    if data is not None and data.is_object:
        data = ctx.call("as.vector", data)
    if data is not None and not isinstance(data, Vector):
        raise RError(f"'data' must be of a vector type, was '{data.type_name}'")
    return Logical.missing() if data is None else data


def matrix_extent(name: str, value: RValue) -> int:
    if not isinstance(value, Number) or is_factor(value):
        raise RError("non-numeric matrix extent")
    extents = as_integer(value).to_list()
    if not extents or extents[0] is None:
        raise RError(f"invalid '{name}' value (too large or NA)")
    if extents[0] < 0:
        raise RError(f"invalid '{name}' value (< 0)")
    return int(extents[0])


@r_function("matrix", forces=("data",))
def matrix(
    ctx: Context,
    data: Promise | None = None,
    nrow: Promise | None = None,
    ncol: Promise | None = None,
    byrow: bool = False,
    dimnames: RValue = NULL,
) -> RValue:
    """A matrix filled by column, or by row, from a recycled vector."""
    height, width = given(nrow), given(ncol)
    rows = None if height is None else matrix_extent("nrow", height)
    columns = None if width is None else matrix_extent("ncol", width)
    result = make_matrix(_cells(ctx, given(data)), rows, columns, byrow)
    return set_attribute(result, "dimnames", dimnames) if len(dimnames) else result


@r_function("array", forces=("data",))
def array(
    ctx: Context, data: Promise | None = None, dim: RValue = MISSING, dimnames: RValue = NULL
) -> RValue:
    cells = _cells(ctx, given(data))
    dim = Integer.of([len(cells)]) if dim is MISSING else as_integer(dim)
    if not len(dim):
        raise RError("'dims' cannot be of length 0")
    if (dim.data < 0).any():
        raise RError("negative length vectors are not allowed")
    result = set_attribute(cells.like(filled(cells, dim.data.tolist())), "dim", dim)
    return set_attribute(result, "dimnames", dimnames) if len(dimnames) else result


@r_function("mat.or.vec", forces=("nc",))
def zeros(ctx: Context, nr: RValue, nc: int) -> RValue:
    """A matrix of zeros, or a vector for one column."""
    return ctx.call("numeric", nr) if nc == 1 else ctx.call("matrix", 0.0, nr, nc)


@r_function("as.matrix", generic=True)
def as_matrix(ctx: Context, x: RValue, _: Unread) -> RValue:
    """A matrix as it is; any other vector as one column."""
    if len(x.attr("dim") or ()) == 2:
        return x
    names = x.names_vector if isinstance(x, Vector) else None
    column = as_column(_cells(ctx, x).bare().with_attr("names", names))
    return column.with_attr("class", x.attr("class")) if x.inherits("noquote") else column


@r_function("as.array", generic=True)
def as_array(x: RValue, _: Unread) -> Vector:
    if not isinstance(x, Vector):
        raise RError(f"attempt to set an attribute on {x.type_name}")
    if is_frame(x):
        raise RError("invalid 'dimnames' given for data frame")
    if x.dim:
        return x
    shape = shape_attributes([len(x)], [x.names_vector])
    return x.with_attributes(shape | (x.with_attr("names", None).attributes or {}))


@r_function("t", generic=True)
def t(x: RValue) -> Vector:
    """The transpose."""
    if not isinstance(x, Vector):
        raise RError("argument is not a matrix")
    return transposed(x)


def _permutation(a: Vector, perm: RValue) -> list[int]:
    count = len(a.dim or ())
    if len(perm) != count:
        raise RError(f"'perm' is of wrong length {len(perm)} (!= {count})")
    if not isinstance(perm, Character):
        perm = as_integer(perm).bare()
        if ((perm.data < 1) | (perm.data > count)).any():
            raise RError("value out of range in 'perm'")
    return axes_of(a, perm, "invalid 'perm' argument")


@r_function("aperm", generic=True)
def aperm(a: RValue, perm: RValue = NULL, resize: bool = True, keep_class: bool = True) -> Vector:
    """An array with its dimensions in another order."""
    if not isinstance(a, Vector) or not a.dim:
        raise RError("invalid first argument, must be an array")
    result = permuted(a, _permutation(a, perm) if len(perm) else range(len(a.dim))[::-1])
    if not resize:
        result = result.with_attributes(keep_attributes(a, "dim"))
    return (
        result.with_attr("class", a.attr("class")) if keep_class and a.inherits("table") else result
    )


@r_function("drop")
def drop(x: RValue) -> RValue:
    """Remove the dimensions of extent one."""
    return drop_dimensions(x) if isinstance(x, Vector) else x


@r_function("row", "col")
def cell_indices(ctx: Context, site: CallSite, x: RValue, as_factor: bool = False) -> RValue:
    """For each cell of a matrix, the number of its row or column."""
    dim, axis = dim_of(ctx, x), int(site.name == "col")
    if dim is None or len(dim) != 2:
        raise RError(f"a matrix-like object is required as argument to '{site.name}'")
    numbers = from_array(np.indices(dim)[axis] + 1)
    if not as_factor:
        return numbers
    labels = as_list(_dimnames(ctx, x)).data[axis : axis + 1]
    named = labels[0] if len(labels) and len(labels[0]) else Integer.of(range(1, dim[axis] + 1))
    factor = make_factor(numbers.data - 1, as_character(named).data)
    return factor.with_attr("dim", numbers.attr("dim"))


@r_function("slice.index")
def slice_index(ctx: Context, x: Vector, MARGIN: RValue) -> Vector:
    """For each cell of an array, the number of its slice along the margin."""
    array = x if x.dim else x.with_attributes(shape_attributes(dim_of(ctx, x) or [len(x)]))
    dim, axes = array.dim or (), axes_of(array, MARGIN, "incorrect value for 'MARGIN'")
    numbers = one_to(math.prod(dim[axis] for axis in axes)).data
    return Integer(spread_over(dim, axes, numbers), shape_attributes(dim))


@r_function("upper.tri", "lower.tri")
def triangle(ctx: Context, site: CallSite, x: RValue, diag: bool = False) -> Vector:
    """Which cells of a matrix lie above, or below, the diagonal."""
    dim = dim_of(ctx, x) or ()
    rows, columns = np.indices(dim if len(dim) == 2 else (len(_cells(ctx, x)), 1))
    distance = columns - rows if site.name == "upper.tri" else rows - columns
    return from_array(distance > -diag)
