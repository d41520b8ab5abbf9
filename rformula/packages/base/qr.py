"""The QR decomposition and what is computed from it."""

import numpy as np

from rformula.packages.base.decompositions import coerced_matrix, labelled_solution
from rformula.runtime.binding import CallSite, r_function, unsupported_argument
from rformula.values import (
    MISSING,
    NA_REAL,
    NULL,
    Array,
    Character,
    Complex,
    Context,
    Double,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
    as_list,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import is_frame
from rformula.values.matrices.arrays import as_column, shape_attributes, titles_of
from rformula.values.matrices.householder import Householder, back_substitute, householder


@r_function("qr", generic=True)
def qr(ctx: Context, x: RValue, tol: float = 1e-7, LAPACK: bool = False) -> RValue:
    """The QR decomposition, with the columns that depend on earlier ones moved to the end."""
    if isinstance(x, List) and x.inherits("lm"):
        return x.get("qr") or NULL
    if LAPACK:
        raise unsupported_argument("qr", "LAPACK", True)
    if isinstance(x, Complex):
        raise UnsupportedError("rformula's qr() does not support complex matrices")
    matrix = as_double(ctx.call("as.matrix", x))
    if not np.isfinite(matrix.data).all():
        raise RError("NA/NaN/Inf in foreign function call (arg 1)")
    found = householder(matrix.shaped(), tol)
    packed = from_array(found.packed).with_attributes(matrix.attributes)
    rows, columns = dimnames_of(matrix)
    if columns:
        labels = List.of([rows or NULL, Character(columns.data[found.pivot])], titles_of(matrix))
        packed = packed.with_attr("dimnames", labels)
    fields = {
        "qr": packed,
        "rank": Integer.of([found.rank]),
        "qraux": Double(found.qraux),
        "pivot": Integer.of(found.pivot + 1),
    }
    return List.named(fields, ["qr"])


def _unpacked(value: RValue) -> tuple[Householder, list[Character | None]]:
    """The decomposition, and the row and pivoted column names."""
    if not isinstance(value, List) or not value.inherits("qr"):
        raise RError("first argument must be a QR decomposition")
    packed, rank, auxiliary, pivot = (
        value.get(n) or NULL for n in ("qr", "rank", "qraux", "pivot")
    )
    cells, order, ranks = as_double(packed).shaped(), as_integer(pivot).data - 1, as_integer(rank)
    is_whole = cells.ndim == 2 and sorted(order) == [*range(len(auxiliary))] and len(ranks) == 1
    if not is_whole or len(order) != cells.shape[1] or not 0 <= ranks.data[0] <= min(cells.shape):
        raise RError("invalid QR decomposition")
    found = Householder(cells, as_double(auxiliary).data, order, int(ranks.data[0]))
    return found, dimnames_of(packed)


def _check_rows(found: Householder, cells: Array) -> Array:
    if len(cells) != len(found.packed):
        raise RError("'qr' and 'y' must have the same number of rows")
    return cells


def _in_own_order(names: Character | None, found: Householder) -> Character | None:
    return names and Character(names.data[np.argsort(found.pivot)])


@r_function("qr.coef")
def qr_coef(ctx: Context, qr: RValue, y: RValue) -> Vector:
    """The least squares coefficients."""
    found, (_, columns) = _unpacked(qr)
    effects, rank = found.rotate(_check_rows(found, coerced_matrix(ctx, y))), found.rank
    cells = np.full((len(found.pivot), effects.shape[1]), NA_REAL)
    cells[found.pivot[:rank]] = back_substitute(found.packed[:rank, :rank], effects[:rank])
    return labelled_solution(
        cells, _in_own_order(columns, found), from_array(cells) if is_frame(y) else y
    )


@r_function("qr.qy", "qr.qty", "qr.fitted", "qr.resid")
def qr_apply(ctx: Context, site: CallSite, qr: RValue, y: RValue) -> Vector:
    """Q y, Q'y, or the fitted values or residuals of y."""
    found = _unpacked(qr)[0]
    numbers = as_double(ctx.call("storage.mode<-", y, value="double"))
    cells = _check_rows(found, as_column(numbers).shaped())
    if not np.isfinite(cells).all():
        raise RError("NA/NaN/Inf in foreign function call (arg 5)")
    if site.name in ("qr.qy", "qr.qty"):
        cells = found.rotate(cells, back=site.name == "qr.qy")
    else:
        effects = found.rotate(cells)
        effects[slice(found.rank) if site.name == "qr.resid" else slice(found.rank, None)] = 0
        cells = found.rotate(effects, back=True)
    return from_array(cells).with_attributes(y.attributes)


@r_function("qr.solve", "solve.qr")
def qr_solve(
    ctx: Context, site: CallSite, a: RValue, b: RValue = MISSING, tol: float = 1e-7
) -> Vector:
    """Solve a system of equations, by least squares if there are more than unknowns."""
    decomposed = a if a.inherits("qr") else qr(ctx, a, tol)
    found = _unpacked(decomposed)[0]
    if found.rank != min(found.packed.shape):
        function = "solve" if site.name == "qr.solve" else "'solve'"
        raise RError(f"singular matrix 'a' in {function}")
    if b is not MISSING and not np.isfinite(coerced_matrix(ctx, b)).all():
        raise UnsupportedError("rformula does not solve by QR for NA, where R would give zeros")
    if b is MISSING and len(set(found.packed.shape)) > 1:
        raise RError("only square matrices can be inverted")
    solution = qr_coef(ctx, decomposed, from_array(np.eye(found.rank)) if b is MISSING else b)
    return solution.like(np.where(solution.is_na(), 0, solution.data), solution.attributes)


@r_function("qr.Q")
def qr_q(qr: RValue, complete: bool = False) -> Array:
    found = _unpacked(qr)[0]
    rows = len(found.packed)
    return found.rotate(np.eye(rows, rows if complete else min(found.packed.shape)), back=True)


@r_function("qr.R")
def qr_r(qr: RValue, complete: bool = False) -> Vector:
    found, (rows, columns) = _unpacked(qr)
    cells = np.triu(found.packed if complete else found.packed[: min(found.packed.shape)])
    labels = [rows and Character(rows.data[: len(cells)]), columns]
    titles = titles_of(as_list(qr).get("qr") or NULL)
    return from_array(cells).with_attributes(shape_attributes(cells.shape, labels, titles))


@r_function("qr.X")
def qr_x(qr: RValue) -> Vector:
    """The matrix that was decomposed."""
    found, (rows, columns) = _unpacked(qr)
    if len(found.pivot) > len(found.packed):
        raise UnsupportedError("rformula's qr.X() does not support more columns than rows")
    cells = found.rotate(np.triu(found.packed), back=True)[:, np.argsort(found.pivot)]
    labels = [rows, _in_own_order(columns, found)]
    return from_array(cells).with_attributes(shape_attributes(cells.shape, labels))
