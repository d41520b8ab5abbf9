"""``mvrnorm`` and ``ginv``."""

import numpy as np

from rformula.packages.stats.linear.fields import labelled
from rformula.runtime.binding import Unsupported, r_function, unsupported_argument
from rformula.values import Array, Context, Double, RError, Vector, as_double, from_array, to_value
from rformula.values.attributes import dimnames_of
from rformula.values.indexing.extraction import field


def normal_rows(ctx: Context, count: int, covariance: Array, tolerance: float = 1e-6) -> Array:
    """Centred draws. The signs of R's eigenvectors decide which numbers a seed gives."""
    spectrum = ctx.call("eigen", covariance, symmetric=True)
    values, vectors = (as_double(field(spectrum, name)).shaped() for name in ("values", "vectors"))
    if (values < -tolerance * abs(values[0])).any():
        raise RError("'Sigma' is not positive definite")
    normals = ctx.random.normals(count * len(values)).reshape(len(values), count)
    return np.asarray((vectors * np.sqrt(np.maximum(values, 0)) @ normals).T)


@r_function("mvrnorm")
def mvrnorm(
    ctx: Context,
    n: int = 1,
    mu: Double | None = None,
    Sigma: Double | None = None,
    tol: float = 1e-6,
    empirical: bool = False,
    EISPACK: Unsupported = None,
) -> Vector:
    """Draws from a multivariate normal distribution, one to a row."""
    if mu is None or Sigma is None:
        raise RError(f'argument "{"Sigma" if mu else "mu"}" is missing, with no default')
    if empirical:
        raise unsupported_argument("mvrnorm", "empirical", True)
    if n < 0 or (Sigma.dim or (len(Sigma), 1)) != (len(mu), len(mu)):
        raise RError("incompatible arguments")
    rows = mu.data + normal_rows(ctx, n, Sigma.data.reshape(len(mu), -1, order="F"), tol)
    labels = dimnames_of(Sigma)[0] if Sigma.dim else None
    names = mu.names or (labels.to_list() if labels else None)
    return from_array(rows[0], names) if n == 1 else labelled(rows, None, to_value(names))


@r_function("ginv")
def generalised_inverse(X: Double, tol: float = 2.0**-26) -> Array:
    """Moore and Penrose's inverse."""
    if len(X.dim or ()) > 2 or not np.isfinite(X.data).all():
        raise RError("'X' must be a numeric matrix without missing or infinite values")
    return np.linalg.pinv(X.shaped() if X.dim else X.data[:, None], tol)
