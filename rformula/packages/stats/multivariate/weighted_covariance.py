"""``cov.wt``."""

from typing import Any, Literal

import numpy as np

from rformula.packages.stats.data_matrix import data_matrix
from rformula.runtime.binding import r_function
from rformula.values import Context, Double, Logical, RError, RValue, as_double, from_array


@r_function("cov.wt")
def cov_wt(
    ctx: Context,
    x: RValue,
    wt: Double | None = None,
    cor: bool = False,
    center: RValue | None = None,
    method: Literal["unbiased", "ML"] = "unbiased",
) -> dict[str, Any]:
    """Weighted means and covariances of the columns."""
    values, _, names, is_vector = data_matrix(ctx, x)
    if is_vector:
        raise RError("'x' must be a matrix or a data frame")
    if not np.isfinite(values).all():
        raise RError("'x' must contain finite values only")
    weights = np.ones(len(values)) if wt is None else wt.data
    if len(weights) != len(values):
        raise RError("length of 'wt' must equal the number of rows in 'x'")
    if not (weights >= 0).all() or not weights.any():
        raise RError("weights must be non-negative and not all zero")
    weights = weights / weights.sum()
    if center is None or isinstance(center, Logical):
        is_centred = center is None or center.is_true().all()
        center = from_array(weights @ values, names) if is_centred else Double.of([0])
    elif len(center) != values.shape[1]:
        raise RError("length of 'center' must equal the number of columns in 'x'")
    spread = np.sqrt(weights)[:, None] * (values - as_double(center).data)
    products = spread.T @ spread / (1 - weights @ weights if method == "unbiased" else 1)
    result: dict[str, Any] = {
        "cov": from_array(products, names, names),
        "center": center,
        "n.obs": len(values),
    }
    if wt is not None:
        result["wt"] = Double(weights, wt.attributes)
    if cor:
        result["cor"] = ctx.call("cov2cor", result["cov"])
    return result
