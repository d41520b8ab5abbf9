"""Covariance and correlation."""

import typing

import numpy as np

from rformula.packages.stats.data_matrix import data_matrix
from rformula.runtime.binding import CallSite, r_function
from rformula.statistics.covariance import Method, Use, covariance
from rformula.values import Context, Double, RError, RValue, Vector, from_array

_USES = typing.get_args(Use)


@r_function("cor", "cov", forces=["y"])
def cor(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue | None = None,
    use: str = "everything",
    method: Method = "pearson",
) -> Vector:
    """Correlations (cor) or covariances (cov) of two vectors, or between columns."""
    return association(ctx, x, y, use, method, correlation=site.name == "cor", lone_vector=False)


def association(
    ctx: Context,
    x: RValue,
    y: RValue | None = None,
    use: str = "everything",
    method: Method = "pearson",
    *,
    correlation: bool = False,
    lone_vector: bool = True,
) -> Vector:
    """``cov`` or ``cor`` of R values. With its defaults it is ``var``."""
    uses = [name for name in _USES if name.startswith(use)]
    if len(uses) != 1:
        raise RError("invalid 'use' argument")
    complaint = (
        "'{}' must be numeric" if correlation else "is.numeric({0}) || is.logical({0}) is not TRUE"
    )
    left = data_matrix(ctx, x, complaint.format("x"))
    if y is None and left.is_vector and not lone_vector:
        raise RError("supply both 'x' and 'y' or a matrix-like 'x'")
    right = left if y is None else data_matrix(ctx, y, complaint.format("y"))
    other = None if y is None else right.values
    result = covariance(left.values, other, uses[0], method, correlation=correlation)
    if left.is_vector and right.is_vector:
        return Double(result.ravel())
    return from_array(result, left.columns, right.columns)


@r_function("cov2cor")
def cov2cor(ctx: Context, V: Double) -> Double:
    """Scale a covariance matrix to a correlation matrix."""
    if V.dim is None or len(V.dim) != 2 or V.dim[0] != V.dim[1]:
        raise RError("'V' is not a square numeric matrix")
    scale = np.sqrt(1 / V.shaped().diagonal())
    if not np.isfinite(scale).all():
        ctx.warn("diag(V) had non-positive or NA entries; the non-finite result may be dubious")
    result = scale[:, None] * V.shaped() * scale
    np.fill_diagonal(result, 1)
    return Double(result.ravel(order="F"), V.attributes)


@r_function("mahalanobis")
def mahalanobis(
    ctx: Context, x: RValue, center: Double, cov: RValue, inverted: bool = False
) -> Vector:
    """The squared distance of each row from a centre, in the metric of a covariance matrix."""
    data = data_matrix(ctx, x)
    rows = data.values.T if data.is_vector else data.values
    precision = data_matrix(ctx, cov if inverted else ctx.call("solve", cov)).values
    if len(precision) != rows.shape[1] or not len(center) or rows.shape[1] % len(center):
        raise RError("non-conformable arguments")
    gaps = rows - np.resize(center.data, rows.shape[1])
    return from_array((gaps @ precision * gaps).sum(axis=1), None if data.is_vector else data.rows)
