"""Products, inverses and decompositions, through the BLAS and LAPACK routines that R uses.

SciPy is imported only for what NumPy lacks, since the routine decides the signs of eigenvectors
and the wording of errors.
"""

import contextlib

import numpy as np

from rformula.values.base import Array
from rformula.values.errors import RError
from rformula.values.matrices.blas_threads import blas_threads_for

_SMALL = 200  # up to this order, an inverse costs less than importing SciPy for its estimate


def product(left: Array, right: Array) -> Array:
    """``left %*% right``. BLAS may skip a NaN that meets a zero, so R then adds by itself."""
    if left.dtype.kind == right.dtype.kind == "f" and not np.isfinite(left.sum() + right.sum()):
        sums = np.empty((len(left), right.shape[1]), order="F")
        for place, column in enumerate(right.T):
            sums[:, place] = np.cumsum(left * column, 1)[:, -1]  # in order, as doubles
        return sums
    with blas_threads_for(left.size * right.shape[-1]):
        result: Array = (right.T @ left.T).T  # the transposes make BLAS work by columns, as for R
    return result


def solve(a: Array, b: Array | None, tolerance: float) -> Array:
    """The solution of a x = b, or the inverse; an error if a is too near singular."""
    if len(a) <= _SMALL:
        with contextlib.suppress(np.linalg.LinAlgError):
            inverse = np.linalg.inv(a)
            if not np.linalg.norm(a, 1) * np.linalg.norm(inverse, 1) * tolerance >= 1:
                return inverse if b is None else np.linalg.solve(a, b)
    from scipy.linalg import get_lapack_funcs

    b = np.eye(len(a)) if b is None else b
    factor_and_solve, estimate = get_lapack_funcs(("gesv", "gecon"), (a, b))
    with blas_threads_for(len(a) * (a.size / 3 + b.size)):
        factors, _, solution, zero = factor_and_solve(a, b)
    if zero:
        raise RError(f"Lapack routine dgesv: system is exactly singular: U[{zero},{zero}] = 0")
    condition = estimate(factors, np.linalg.norm(a, 1))[0] if np.isfinite(a).all() else np.nan
    if condition < tolerance:
        raise RError(
            f"system is computationally singular: reciprocal condition number = {condition:g}"
        )
    return np.asarray(solution)


def solve_triangle(triangle: Array, y: Array, *, upper: bool, transpose: bool) -> Array:
    """Solve a triangular system for each column of y; the other triangle is not read."""
    from scipy.linalg.blas import dtrsm

    if not (diagonal := triangle.diagonal()).all():
        place = int((diagonal == 0).argmax()) + 1
        raise RError(f"singular matrix in 'backsolve'. First zero in diagonal [{place}]")
    return np.asarray(dtrsm(1, triangle, y, lower=not upper, trans_a=transpose))


def reciprocal_condition(a: Array, norm: str) -> float:
    """LAPACK's estimate in the norm "1" or "I"."""
    from scipy.linalg.lapack import dgecon, dgetrf

    factors, _, zero = dgetrf(a)
    size = np.linalg.norm(a, 1 if norm == "1" else np.inf)
    return 0.0 if zero else float(dgecon(factors, size, norm)[0])


def triangular_condition(a: Array, norm: str, triangle: str) -> float:
    """`reciprocal_condition` of the upper ("U") or the lower ("L") triangle."""
    from scipy.linalg.lapack import dtrcon

    return float(dtrcon(a, norm, triangle)[0])


def cholesky(a: Array) -> Array:
    """The upper triangular factor; only the upper triangle is read."""
    with contextlib.suppress(np.linalg.LinAlgError), blas_threads_for(len(a) ** 3 / 6):
        return np.linalg.cholesky(a, upper=True)
    from scipy.linalg.lapack import dpotrf

    raise RError(f"the leading minor of order {dpotrf(a)[1]} is not positive")


def cholesky_inverse(factor: Array) -> Array:
    """The inverse of R'R."""
    from scipy.linalg.lapack import dpotri

    upper = np.triu(dpotri(factor)[0])
    inverse: Array = upper + np.triu(upper, 1).T
    return inverse


def pivoted_cholesky(a: Array, tolerance: float) -> tuple[Array, Array, int]:
    """The factor, the one-based pivot and the rank."""
    from scipy.linalg.lapack import dpstrf

    factor, pivot, rank, _ = dpstrf(a, tolerance)
    factor = np.triu(factor)
    factor[rank:, rank:] = 0
    return factor, pivot, rank


def symmetric_eigen(a: Array, only_values: bool) -> tuple[Array, Array | None]:
    """Eigenvalues in decreasing order, and their vectors; only the lower triangle is read."""
    if only_values:
        return np.linalg.eigvalsh(a)[::-1], None
    from scipy.linalg import eigh

    with blas_threads_for(len(a) ** 3):
        values, vectors = eigh(a, driver="ev" if a.dtype.kind == "c" else "evr", check_finite=False)
    return values[::-1], vectors[:, ::-1]


def general_eigen(a: Array, only_values: bool) -> tuple[Array, Array | None]:
    """Eigenvalues by decreasing modulus, and their vectors."""
    values, vectors = (np.linalg.eigvals(a), None) if only_values else np.linalg.eig(a)
    noise = 10 * np.finfo(float).eps * np.abs(values.real)
    if a.dtype.kind == "f" and not (np.abs(values.imag) > noise).any():
        values, vectors = values.real, None if vectors is None else vectors.real
    order = np.argsort(-np.abs(values), kind="stable")
    return values[order], None if vectors is None else vectors[:, order]


def is_symmetric(cells: Array, tolerance: float) -> bool:
    """Whether the entries that differ from their mirror images do so by little on average."""
    mirrored = cells.T.conj()
    if cells.shape != mirrored.shape or (np.isnan(cells) != np.isnan(mirrored)).any():
        return False
    differs = (cells != mirrored) & ~np.isnan(cells)
    if not differs.any():
        return True
    error, size = np.abs(cells - mirrored)[differs].mean(), np.abs(cells[differs]).mean()
    return bool((error / size if np.inf > size > tolerance else error) <= tolerance)
