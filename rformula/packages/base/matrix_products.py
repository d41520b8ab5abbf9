"""Matrix, outer and Kronecker products, and diagonals."""

from typing import Any

import numpy as np

from rformula.packages.base.mapping import caller
from rformula.packages.base.shapes import as_array, matrix_extent
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, Unread, r_function
from rformula.values import (
    NULL,
    Array,
    Character,
    Complex,
    Context,
    Double,
    Function,
    Integer,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_double,
    as_integer,
    as_list,
    from_array,
)
from rformula.values.attributes import dimnames_of, set_attribute
from rformula.values.boxing import box
from rformula.values.dispatching import dim_of, elements_at, given
from rformula.values.environments import is_missing, value_of
from rformula.values.matrices.arrays import shape_attributes, titles_of
from rformula.values.matrices.linear_algebra import product
from rformula.values.operators.recycling import recycle
from rformula.values.sequences import check_length


def _cells(x: RValue) -> Array:
    """A matrix's numbers as a matrix, and those of anything else as a vector."""
    if not isinstance(x, Number | Complex) or x.inherits("factor"):
        raise RError("requires numeric/complex matrix/vector arguments")
    numbers = x if isinstance(x, Complex) else as_double(x)
    return numbers.shaped() if len(x.dim or ()) == 2 else numbers.data


def _oriented(name: str, left: Array, right: Array) -> tuple[Array, Array]:
    """The factors, transposed as the function says. A vector lies whichever way fits."""
    left = left.T if name == "crossprod" else left
    right = right.T if name == "tcrossprod" else right
    if left.ndim == right.ndim == 1:
        if name == "tcrossprod":
            return left[:, None], right[None]
        return left[None], right[None] if len(left) == 1 else right[:, None]
    # Against a matrix with nothing to sum over, R takes any vector for an empty matrix.
    if left.ndim == 1 and len(left) and not len(right):
        left = np.empty((0, 0))
    if right.ndim == 1 and len(right) and not left.shape[-1] and name != "tcrossprod":
        right = np.empty((0, 0))
    if left.ndim == 1:
        left = left[None] if len(left) == len(right) or name == "crossprod" else left[:, None]
    if right.ndim == 1:
        stands = len(right) == left.shape[1] and (name != "tcrossprod" or len(left) == 1)
        right = right[:, None] if stands else right[None]
    return left, right


@r_function("%*%", "crossprod", "tcrossprod", internal=True)
def matrix_product(site: CallSite, x: RValue, y: RValue | None = None) -> Vector:
    """x y, or with crossprod t(x) y, or with tcrossprod x t(y)."""
    y = x if y is None and site.name != "%*%" else y or NULL
    cells = _cells(x)
    left, right = _oriented(site.name, cells, cells if y is x else _cells(y))
    if left.shape[1] != len(right):
        raise RError("non-conformable arguments")
    result = from_array(product(left, right))
    labels, titles = [], []
    for operand, axis in ((x, site.name == "crossprod"), (y, site.name != "tcrossprod")):
        rank = len(operand.attr("dim") or ())
        # A one-way array gives its labels where it is not summed over.
        is_outer = rank == len(right) == 1 and site.name != "tcrossprod"
        place = axis if rank == 2 else 0 if is_outer else None
        labels.append(None if place is None else dimnames_of(operand)[place])
        titles.append(None if place is None else (titles_of(operand) or [None, None])[place])
    is_titled = any(labels) and any(title is not None for title in titles)
    named = [title or "" for title in titles] if is_titled else None
    return result.with_attributes(shape_attributes(result.dim or (), labels, named))


def _is_named_product(site: CallSite, function: Function) -> bool:
    """The name "*" means a product of doubles, while the function itself keeps integers."""
    given_values = (value_of(arg) for arg in site.args if not is_missing(arg))
    return getattr(function, "name", "") == "*" and Character in map(type, given_values)


def _outer_cells(
    interpreter: Interpreter, x: RValue, y: RValue, function: Function | None, dots: LazyDots
) -> RValue:
    check_length(len(x) * len(y))
    if function is None or _is_named_product(interpreter.site, function):
        if len(dots):
            raise RError('using ... with FUN = "*" is an error')
        return from_array(np.multiply.outer(_cells(y).ravel("F"), _cells(x).ravel("F")).ravel())
    first = elements_at(interpreter, x, np.tile(np.arange(len(x)), len(y)))
    second = elements_at(interpreter, y, np.repeat(np.arange(len(y)), len(x)))
    return box(caller(interpreter, function, [Symbol("X"), Symbol("Y")], dots)(first, second))


@r_function("outer", "%o%")
def outer(
    interpreter: Interpreter, X: RValue, Y: RValue, FUN: Function | None = None, *, dots: LazyDots
) -> RValue:
    """The array of a vectorised function's values, by default products, for all pairs."""
    cells = _outer_cells(interpreter, X, Y, FUN, dots).with_attr("names", None)
    X, Y = (x if isinstance(x, Vector) else as_list(x) for x in (X, Y))
    dims = [x.dim or (len(x),) for x in (X, Y)]
    result = set_attribute(cells, "dim", Integer.of(dims[0] + dims[1]))
    labels = [names for x in (X, Y) for names in dimnames_of(x) or [x.names_vector]]
    titles = [
        t for x, dim in zip((X, Y), dims, strict=True) for t in titles_of(x) or [""] * len(dim)
    ]
    shape = shape_attributes(
        dims[0] + dims[1], labels, titles if titles_of(X) or titles_of(Y) else None
    )
    return result.with_attr("dimnames", shape.get("dimnames"))


@r_function("kronecker", "%x%")
def kronecker(
    interpreter: Interpreter,
    X: RValue,
    Y: RValue,
    FUN: Function | None = None,
    make_dimnames: bool = False,
    *,
    dots: LazyDots,
) -> Vector:
    X, Y = as_array(X, Unread()), as_array(Y, Unread())
    count = max(len(x.dim or (0,)) for x in (X, Y))
    outer_dim, inner_dim = ([*(x.dim or (len(x),)), *[1] * count][:count] for x in (X, Y))
    cells: Any = outer(interpreter, X, Y, FUN, dots=dots)
    interleaved = [axis + half for axis in range(count) for half in (count, 0)]
    data = cells.data.reshape(outer_dim + inner_dim, order="F").transpose(interleaved).ravel("F")
    labels = []
    if make_dimnames and any(x.attr("dimnames") or x.attr("names") for x in (X, Y)):
        pairs = zip(_padded_labels(X, outer_dim), _padded_labels(Y, inner_dim), strict=True)
        labels = [
            Character.of([f"{a}:{b}" for a in first for b in second]) for first, second in pairs
        ]
    dim = [a * b for a, b in zip(outer_dim, inner_dim, strict=True)]
    return cells.like(data, shape_attributes(dim, labels))  # type: ignore[no-any-return]


def _padded_labels(x: Vector, dim: list[int]) -> list[list[str]]:
    labels = [*(dimnames_of(x) or [x.names_vector]), *[None] * len(dim)]
    return [names.to_list() if names else [""] * n for names, n in zip(labels, dim, strict=False)]


@r_function("diag", forces=("x",))
def diag(
    x: Promise | None = None,
    nrow: Promise | None = None,
    ncol: Promise | None = None,
    names: bool = True,
) -> Vector:
    """The diagonal of a matrix, or a matrix with that diagonal, or an identity of that order."""
    values, height, width = given(x), given(nrow), given(ncol)
    if isinstance(values, Vector) and len(values.dim or ()) == 2:
        if height or width:
            raise RError("'nrow' or 'ncol' cannot be specified when 'x' is a matrix")
        data = values.shaped().diagonal().copy()
        rows, columns = (n and n.to_list()[: len(data)] for n in dimnames_of(values))
        return values.like(data).with_names(rows if names and rows and rows == columns else None)
    if values is None:
        if height is None:
            raise RError('argument "nrow" is missing, with no default')
        values = Double.of([1])
    elif len(values.attr("dim") or ()) > 2:
        raise RError("'x' is an array, but not one-dimensional.")
    elif len(values) == 1 and height is None and width is None:
        height, values = values, Double.of([1])
    vector = values if isinstance(values, Number | Complex) else as_double(values)
    tall = len(vector) if height is None else matrix_extent("nrow", as_integer(height).bare())
    wide = tall if width is None else matrix_extent("ncol", as_integer(width).bare())
    size = min(tall, wide)
    if size and not len(vector):
        raise RError("'x' must have positive length")
    data = np.zeros(check_length(tall * wide), vector.dtype)
    data[np.arange(size) * (tall + 1)] = recycle(vector.data, size)
    return vector.like(data, shape_attributes((tall, wide)))


@r_function("diag<-")
def set_diag(ctx: Context, x: RValue, value: RValue) -> RValue:
    dim = dim_of(ctx, x) or ()
    if len(dim) != 2:
        raise RError("only matrix diagonals can be replaced")
    if len(value) not in (1, min(dim)):
        raise RError("replacement diagonal has wrong length")
    places = np.arange(1, min(dim) + 1)
    return ctx.call("[<-", x, np.column_stack([places, places]), value=value)
