"""Inverses, determinants and matrix decompositions."""

import sys
from typing import Any

import numpy as np

from rformula.packages.base.printing import note_strays
from rformula.runtime.binding import Dots, Unread, Unsupported, no_method, r_function
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Character,
    Complex,
    Context,
    Double,
    Integer,
    List,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_logical,
    from_array,
    to_value,
    warn,
)
from rformula.values.attributes import dimnames_of, dispatch_classes
from rformula.values.dispatching import dim_of
from rformula.values.identity import identical
from rformula.values.indexing.extraction import take
from rformula.values.matrices import linear_algebra
from rformula.values.matrices.arrays import as_column, shape_attributes
from rformula.values.matrices.blas_threads import blas_threads_for
from rformula.values.matrices.linear_algebra import solve_triangle
from rformula.values.numerics.elementary import elementary

_EPSILON = sys.float_info.epsilon


def numeric_matrix(ctx: Context, x: RValue, name: str = "a") -> Vector:
    """A vector, matrix or frame as a matrix of doubles or complex numbers."""
    matrix = x if len(x.attr("dim") or ()) == 2 else ctx.call("as.matrix", x)
    if not isinstance(matrix, Number | Complex):
        raise RError(f"'{name}' must be a numeric matrix")
    return matrix if isinstance(matrix, Complex) else as_double(matrix)


def coerced_matrix(ctx: Context, x: RValue) -> Array:
    """The cells of ``as.matrix(x)`` as doubles, so that a factor gives its labels."""
    matrix = ctx.call("as.matrix", x)
    if isinstance(matrix, Complex):
        raise UnsupportedError("rformula does not support complex matrices in this function")
    return as_double(matrix).shaped()


def labelled_solution(cells: Array, rows: Character | None, like: RValue) -> Vector:
    """A solution as a vector if the right side was one, else with that side's column names."""
    result = from_array(cells)
    if len(like.attr("dim") or ()) != 2:
        return result.bare().with_attr("names", rows)
    return result.with_attributes(shape_attributes(cells.shape, [rows, dimnames_of(like)[1]]))


@r_function("solve", generic=True)
def solve(ctx: Context, a: RValue, b: RValue = MISSING, tol: float = _EPSILON) -> Vector:
    """The x for which a x = b; without b, the inverse."""
    matrix = numeric_matrix(ctx, a)
    cells, (rows, columns) = matrix.shaped(), dimnames_of(matrix)
    size = " x ".join(map(str, cells.shape))
    if not len(cells):
        raise RError("'a' is 0-diml")
    if len(cells) != cells.shape[1]:
        raise RError(f"'a' ({size}) must be square")
    if b is MISSING:
        inverse = from_array(linear_algebra.solve(cells, None, tol))
        return inverse.with_attributes(shape_attributes(cells.shape, [columns, rows]))
    sides = as_column(b if isinstance(b, Complex) else as_double(b)).shaped()
    if len(sides) != len(cells):
        raise RError(f"'b' ({len(sides)} x {sides.shape[1]}) must be compatible with 'a' ({size})")
    return labelled_solution(linear_algebra.solve(cells, sides, tol), columns, b)


@r_function("forwardsolve", rename={"lower": "l"})
def forwardsolve(
    ctx: Context,
    lower: RValue,
    x: RValue,
    k: int | None = None,
    upper_tri: bool = False,
    transpose: bool = False,
) -> Vector:
    """Solve a system with a lower triangular matrix."""
    return backsolve(ctx, lower, x, k, upper_tri, transpose)


@r_function("backsolve")
def backsolve(
    ctx: Context,
    r: RValue,
    x: RValue,
    k: int | None = None,
    upper_tri: bool = True,
    transpose: bool = False,
) -> Vector:
    """Solve a system with an upper triangular matrix."""
    triangle, sides = coerced_matrix(ctx, r), coerced_matrix(ctx, x)
    k = triangle.shape[1] if k is None else k
    if not 0 < k <= min(*triangle.shape, len(sides)):
        raise RError("invalid 'k' argument")
    solution = solve_triangle(triangle[:k, :k], sides[:k], upper=upper_tri, transpose=transpose)
    return from_array(solution if len(x.attr("dim") or ()) == 2 else solution[:, 0])


def _log_determinant(x: RValue) -> tuple[float, float]:
    if not isinstance(x, Vector) or "matrix" not in dispatch_classes(x):
        raise no_method("determinant", x)
    if isinstance(x, Complex):
        raise RError("'determinant' not currently defined for complex matrices")
    cells = as_double(x).shaped()
    if len(cells) != cells.shape[1]:
        raise RError("'x' must be a square matrix")
    sign, modulus = np.linalg.slogdet(cells)
    return -1.0 if sign < 0 else 1.0, float(cells.sum()) if np.isnan(cells).any() else modulus


@r_function("det")
def det(x: RValue, _: Unread) -> float:
    sign, modulus = _log_determinant(x)
    return sign * float(elementary("exp", np.array(modulus))) if modulus == modulus else modulus


@r_function("determinant", generic=True)
def determinant(x: RValue, logarithm: bool = True) -> List:
    """The sign of the determinant, and its modulus or the logarithm of that."""
    sign, modulus = _log_determinant(x)
    size = Double.of([modulus if logarithm else abs(det(x, Unread()))])
    fields = {
        "modulus": size.with_attr("logarithm", to_value(logarithm)),
        "sign": Integer.of([sign]),
    }
    return List.named(fields, ["det"])


@r_function("chol", generic=True)
def chol(
    ctx: Context, x: RValue, pivot: bool = False, LINPACK: Unsupported = None, tol: float = -1
) -> Vector:
    """The upper triangular R with R'R = x."""
    matrix = ctx.call("as.matrix", x)
    if isinstance(matrix, Complex):
        raise RError("complex matrices not permitted at present")
    matrix = as_double(matrix)
    if len(set(matrix.dim or ())) > 1:
        raise RError("'a' must be a square matrix")
    if not len(matrix):
        raise RError("'a' must have dims > 0")
    if not pivot:
        return Double(linear_algebra.cholesky(matrix.shaped()).ravel("F"), matrix.attributes)
    if matrix.is_na().any():
        raise UnsupportedError("rformula's chol() does not support NA with pivot = TRUE")
    factor, order, rank = linear_algebra.pivoted_cholesky(matrix.shaped(), tol)
    if rank < len(factor):
        warn("the matrix is either rank-deficient or not positive definite")
    rows, columns = dimnames_of(matrix)
    labels = [rows, columns and take(columns, order - 1)]
    result = from_array(factor).with_attributes(shape_attributes(factor.shape, labels))
    return result.with_attr("pivot", Integer.of(order)).with_attr("rank", Integer.of([rank]))


@r_function("chol2inv")
def chol2inv(ctx: Context, x: RValue, size: int | None = None) -> Array:
    """The inverse of R'R from its triangular factor R."""
    cells = as_double(numeric_matrix(ctx, x)).shaped()
    size = cells.shape[1] if size is None else size
    if size < 1:
        raise RError("'size' argument must be a positive integer")
    for name, extent in (("ncol", cells.shape[1]), ("nrow", len(cells))):
        if size > extent:
            raise RError(f"'size' cannot exceed {name}(x) = {extent}")
    if not (diagonal := cells.diagonal()[:size]).all():
        place = (diagonal == 0).argmax() + 1
        raise RError(f"element ({place}, {place}) is zero, so the inverse cannot be computed")
    return linear_algebra.cholesky_inverse(cells[:size, :size])


def _finite_cells(ctx: Context, x: RValue) -> Array:
    matrix = ctx.call("as.matrix", x)
    if not as_logical(ctx.call("is.finite", matrix)).is_true().all():
        raise RError("infinite or missing values in 'x'")
    return numeric_matrix(ctx, matrix, "x").shaped()


@r_function("isSymmetric", generic=True)
def is_symmetric(object: RValue, dots: Dots) -> bool:
    raise no_method("isSymmetric", object)


@r_function("isSymmetric.matrix")
def is_symmetric_matrix(
    ctx: Context,
    object: RValue,
    tol: float = 100 * _EPSILON,
    tol1: Unsupported = None,
    trans: Unsupported = None,
    *,
    check_attributes: bool = True,
) -> bool:
    if not isinstance(object, Vector) or len(object.dim or ()) != 2:
        return False
    labels = [names or NULL for names in dimnames_of(object)]
    if check_attributes and not identical(*labels):
        return False
    if isinstance(object, Number | Complex):
        return linear_algebra.is_symmetric(numeric_matrix(ctx, object).shaped(), tol)
    return np.array_equal(object.shaped(), object.shaped().T)


@r_function("eigen")
def eigen(
    ctx: Context, x: RValue, symmetric: bool | None = None, only_values: bool = False
) -> List:
    """Eigenvalues from the largest down, and eigenvectors of length one."""
    x = ctx.call("as.matrix", x)
    if len(set(dim_of(ctx, x) or ())) > 1:
        raise RError("non-square matrix in 'eigen'")
    cells = _finite_cells(ctx, x)
    if not len(cells):
        raise RError("0 x 0 matrix")
    symmetric = (
        linear_algebra.is_symmetric(cells, 100 * _EPSILON) if symmetric is None else symmetric
    )
    decompose = linear_algebra.symmetric_eigen if symmetric else linear_algebra.general_eigen
    values, vectors = decompose(cells, only_values)
    fields = {"values": from_array(values), "vectors": to_value(vectors)}
    return List.named(fields, [] if only_values else ["eigen"])


@r_function("print.eigen", visibility="invisible")
def print_eigen(ctx: Context, x: RValue, dots: Dots) -> RValue:
    note_strays(ctx, dots, "print.default")
    ctx.write("eigen() decomposition\n")
    ctx.call("print", x.with_attr("class", None), *dots.unnamed, **dots.named)
    return x


@r_function("svd")
def svd(ctx: Context, x: RValue, nu: int | None = None, nv: int | None = None) -> dict[str, Any]:
    """The singular values d, and nu left and nv right singular vectors."""
    cells = _finite_cells(ctx, x)
    if not cells.size:
        raise RError("a dimension is zero")
    nu, nv = (min(cells.shape) if count is None else count for count in (nu, nv))
    if min(nu, nv) < 0:
        raise RError("'nu' and 'nv' must not be negative")
    if not nu and not nv:
        return {"d": np.linalg.svd(cells, compute_uv=False)}
    with blas_threads_for(cells.size * min(cells.shape)):
        u, d, vt = np.linalg.svd(cells, full_matrices=max(nu, nv) > min(cells.shape))
    return {"d": d} | ({"u": u[:, :nu]} if nu else {}) | ({"v": vt[:nv].T.conj()} if nv else {})


@r_function("La.svd")
def lapack_svd(
    ctx: Context, x: RValue, nu: int | None = None, nv: int | None = None
) -> dict[str, Any]:
    """As svd, but with the right singular vectors as the rows of vt."""
    parts = svd(ctx, x, nu, nv)
    if "v" in parts:
        parts["vt"] = parts.pop("v").T.conj()
    return parts
