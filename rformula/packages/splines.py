"""Regression splines: ``bs`` and ``ns``."""

import numpy as np

from rformula.formula.splines import b_spline_basis, natural_spline_basis, quantile_knots
from rformula.runtime.binding import Unread, r_function
from rformula.values import (
    NA_REAL,
    NULL,
    Character,
    Context,
    Double,
    Integer,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
    as_logical,
    from_array,
)
from rformula.values.factors import is_factor


def _basis(
    ctx: Context,
    kind: str,
    x: RValue,
    df: int | None,
    knots: Double | None,
    degree: int,
    intercept: bool,
    given_boundary: RValue | None,
    warn_outside: bool = False,
) -> Vector:
    if not isinstance(x, Number) or is_factor(x):
        raise RError("'x' must be numeric")
    every = as_double(x).data
    present = ~np.isnan(every)
    values = every[present]
    if given_boundary is None and not len(values):
        raise RError("'x' has no values that are not missing")
    if given_boundary is None and len(values) == 1:
        raise UnsupportedError(f"rformula's {kind}() needs 'Boundary.knots' for a single value")
    stated = given_boundary or x.like(x.data[present][[values.argmin(), values.argmax()]])
    boundary = np.sort(as_double(stated).data)
    if len(boundary) != 2:
        raise RError("'Boundary.knots' must have length 2")
    fewest = intercept + (degree if kind == "bs" else 1)
    if knots is None:
        if df is not None and df < fewest:
            ctx.warn(f"'df' was too small; have used {fewest}")
        knots = Double(quantile_knots(values, max((df or 0) - fewest, 0), boundary))
    if warn_outside and ((values < boundary[0]) | (values > boundary[1])).any():
        ctx.warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
    basis = np.full((len(every), len(knots) + fewest), NA_REAL, order="F")
    if kind == "bs":
        basis[present] = b_spline_basis(values, knots.data, boundary, degree, intercept)
    else:
        basis[present] = natural_spline_basis(values, knots.data, boundary, intercept)
    matrix = from_array(basis, x.names, [str(number + 1) for number in range(basis.shape[1])])
    attributes: dict[str, RValue] = {
        "degree": Integer.of([degree]),
        "knots": knots,
        "Boundary.knots": stated,
        "intercept": Logical.of([intercept]),
        "class": Character.of([kind, "basis", "matrix"]),
    }
    return matrix.with_attributes((matrix.attributes or {}) | attributes)


@r_function("bs")
def bs(
    ctx: Context,
    x: RValue,
    df: int | None = None,
    knots: Double | None = None,
    degree: int = 3,
    intercept: bool = False,
    Boundary_knots: RValue | None = None,
    warn_outside: bool = True,
) -> Vector:
    """A B-spline basis. With ``df``, the knots are at quantiles of x."""
    if degree < 1:
        raise RError("'degree' must be integer >= 1")
    return _basis(ctx, "bs", x, df, knots, degree, intercept, Boundary_knots, warn_outside)


@r_function("ns")
def ns(
    ctx: Context,
    x: RValue,
    df: int | None = None,
    knots: Double | None = None,
    intercept: bool = False,
    Boundary_knots: RValue | None = None,
) -> Vector:
    """A natural cubic spline basis: linear beyond the boundary knots."""
    return _basis(ctx, "ns", x, df, knots, 3, intercept, Boundary_knots)


@r_function("predict.bs", "predict.ns")
def predict_basis(ctx: Context, object: RValue, newx: RValue | None = None, *, _: Unread) -> RValue:
    if newx is None:
        return object
    if not object.inherits("basis"):
        raise RError("'object' must be a basis made by bs() or ns()")
    kind = "ns" if object.inherits("ns") else "bs"
    knots = as_double(object.attr("knots") or NULL)
    degree = int(as_integer(object.attr("degree") or NULL).data[0])
    intercept = bool(as_logical(object.attr("intercept") or NULL).data[0])
    boundary = object.attr("Boundary.knots")
    return _basis(ctx, kind, newx, None, knots, degree, intercept, boundary, kind == "bs")
