"""``cmdscale``."""

import numpy as np

from rformula.packages.stats.multivariate.eigen_scaling import spectrum
from rformula.runtime.binding import r_function, unsupported_argument
from rformula.values import (
    NULL,
    Context,
    List,
    RError,
    RValue,
    as_double,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of


@r_function("cmdscale", rename={"as_list": "list."})
def cmdscale(
    ctx: Context,
    d: RValue,
    k: int = 2,
    eig: bool = False,
    add: bool = False,
    x_ret: bool = False,
    as_list: bool | None = None,
) -> RValue:
    """Points in k dimensions whose distances come closest to those given."""
    if add:
        raise unsupported_argument("cmdscale", "add", add)
    matrix = as_double(ctx.call("as.matrix", d))
    squares = np.square(matrix.shaped())
    if np.isnan(squares).any():
        raise RError("NA values not allowed in 'd'")
    if len(squares) != squares.shape[1]:
        raise RError("distances must be result of 'dist' or a square matrix")
    if not 1 <= k < len(squares):
        raise RError("'k' must be in {1, 2, ..  n - 1}")
    squares -= squares.mean(axis=1)[:, None]
    squares -= squares.mean(axis=0)
    values, vectors = spectrum(ctx, -squares / 2)
    if (count := int((values[:k] > 0).sum())) < k:
        ctx.warn(f"only {count} of the first {k} eigenvalues are > 0")
    labels = d.attr("Labels") if d.inherits("dist") else dimnames_of(matrix)[0]
    points = from_array(vectors[:, :count] * np.sqrt(values[:count]))
    points = points.with_attr("dimnames", List.of([labels or NULL, NULL]))
    fit = values[:k].sum() / np.array([np.abs(values).sum(), np.maximum(values, 0).sum()])
    fields = {"points": points, "eig": values if eig else None, "x": squares if x_ret else None}
    is_list = eig or x_ret if as_list is None else as_list
    return to_value(fields | {"ac": 0.0, "GOF": fit}) if is_list else points
