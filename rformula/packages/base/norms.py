"""Norms and condition numbers of matrices."""

from typing import Any, Literal

import numpy as np

from rformula.packages.base.decompositions import numeric_matrix, solve, svd
from rformula.runtime.binding import Unsupported, r_function, unsupported_argument
from rformula.runtime.conversion import first_of
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Character,
    Complex,
    Context,
    Number,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    from_array,
)
from rformula.values.dispatching import dim_of
from rformula.values.matrices.arrays import as_column
from rformula.values.matrices.conditioning import estimated_condition
from rformula.values.matrices.linear_algebra import reciprocal_condition, triangular_condition

_ONE_NORM = Character.of(["O"])
_ORDERS: dict[str, Any] = {"O": 1, "1": 1, "I": np.inf, "F": "fro", "E": "fro", "2": 2, "M": None}


@r_function("norm")
def norm(x: RValue, type: Character = _ONE_NORM) -> float:
    """The one, infinity, Frobenius, largest-entry ("M") or spectral ("2") norm of a matrix."""
    return _norm(x, str(first_of(type, "type")))


def _norm(x: RValue, type: str) -> float:
    kind = type[:1].upper()
    if not isinstance(x, Number | Complex) or x.inherits("factor"):
        raise RError(f"invalid 'x': type \"{x.type_name}\"")
    if kind != "2" and len(x.dim or ()) != 2:
        raise RError("'A' must be a numeric matrix")
    if kind not in _ORDERS:
        raise RError(f"argument type[1]='{type}' must be one of 'M','1','O','I', 'F', 'E' or '2'")
    cells = as_column(x if isinstance(x, Complex) else as_double(x)).shaped()
    if not cells.size:
        return 0.0
    if (missing := x.is_na()).any():
        return NA_REAL if kind == "2" else float(cells.ravel("F")[missing][0].real)
    return float(np.abs(cells).max() if kind == "M" else np.linalg.norm(cells, _ORDERS[kind]))


def _triangular_factor(ctx: Context, x: RValue) -> Array:
    """R of the QR decomposition of a matrix, of its transpose if it is wide, or of a fit."""
    if not (x.inherits("lm") or x.inherits("qr")):
        x = numeric_matrix(ctx, x)
        rows, columns = x.shaped().shape
        x = ctx.call("t", x) if rows < columns else x
    upper = as_double(ctx.call("qr.R", x if x.inherits("qr") else ctx.call("qr", x))).shaped()
    if not upper.size:
        raise RError("'a' must have dims > 0")
    return upper[:, : len(upper)]


@r_function("rcond")
def rcond(
    ctx: Context,
    x: RValue,
    norm: Literal["O", "I", "1"] = "O",
    triangular: bool = False,
    uplo: Literal["U", "L"] = "U",
) -> float:
    """An estimate of the reciprocal condition number."""
    kind = "I" if norm == "I" else "1"
    if len(dim_of(ctx, x) or ()) != 2:
        raise RError("length(d <- dim(x)) == 2L is not TRUE")
    cells = numeric_matrix(ctx, x).shaped()
    if cells.dtype.kind == "c":
        raise UnsupportedError("rformula's rcond() does not support complex matrices")
    if not cells.size:
        return np.inf
    if len(cells) != cells.shape[1]:
        return triangular_condition(_triangular_factor(ctx, x), kind, "U")
    if not triangular and np.isnan(cells).any():
        raise RError("error code -5 from Lapack routine 'dgecon()'", hint="'x' has missing values.")
    return (
        triangular_condition(cells, kind, uplo) if triangular else reciprocal_condition(cells, kind)
    )


@r_function("kappa", generic=True, rename={"inv_z": "inv_z"})
def kappa(
    ctx: Context,
    z: RValue,
    exact: bool = False,
    norm_: str | None = None,
    method: Literal["qr", "direct"] = "qr",
    inv_z: Unsupported = None,
    triangular: Unsupported = None,
) -> float:
    """The condition number: the largest singular value over the smallest, or a quick estimate."""
    if z is not NULL and 0 in (dim_of(ctx, z) or [len(z)]):
        return 0.0
    if exact and norm_ not in (None, "2"):
        return _norm(z, str(norm_)) * _norm(solve(ctx, z), str(norm_))
    if exact:
        is_decomposed = z.inherits("lm") or z.inherits("qr")
        values = svd(ctx, from_array(_triangular_factor(ctx, z)) if is_decomposed else z, 0, 0)["d"]
        return float(values[0] / values[-1])
    if norm_ not in (None, "1", "O"):
        raise unsupported_argument("kappa", "norm", norm_)
    if method == "direct":
        return float(np.divide(1, rcond(ctx, z)))
    return estimated_condition(_triangular_factor(ctx, z))
