"""``cancor``."""

from typing import Any

import numpy as np

from rformula.packages.stats.data_matrix import DataMatrix, data_matrix
from rformula.runtime.binding import r_function
from rformula.statistics.canonical import canonical_correlations
from rformula.values import Array, Context, Logical, RError, RValue, as_double, from_array
from rformula.values.numerics.summation import mean


def _centre(data: DataMatrix, choice: RValue | None) -> tuple[Array, list[Any] | None]:
    if choice is None or (isinstance(choice, Logical) and choice.is_true().all()):
        return np.asarray(mean(data.values)), data.columns
    return np.resize(as_double(choice).data, data.values.shape[1]), None


@r_function("cancor")
def cancor(
    ctx: Context, x: RValue, y: RValue, xcenter: RValue | None = None, ycenter: RValue | None = None
) -> dict[str, Any]:
    """The combinations of x's columns and of y's that are most correlated."""
    given = data_matrix(ctx, x), data_matrix(ctx, y, "'y' must be numeric")
    if len(given[0].values) != len(given[1].values):
        raise RError("unequal number of rows in 'cancor'")
    if not all(data.values.size for data in given):
        raise RError("dimension 0 in 'x' or 'y'")
    centres = list(map(_centre, given, (xcenter, ycenter)))
    centred = [data.values - centre for data, (centre, _) in zip(given, centres, strict=True)]
    if not all(np.isfinite(values).all() for values in centred):
        raise RError("NA/NaN/Inf in foreign function call (arg 1)")
    correlations, *sides = canonical_correlations(*centred)
    fields: dict[str, Any] = {"cor": correlations}
    for name, data, side in zip("xy", given, sides, strict=True):
        labels = data.columns and [data.columns[place] for place in side.columns]
        fields[f"{name}coef"] = from_array(side.coefficients, labels, None)
    return fields | {"xcenter": from_array(*centres[0]), "ycenter": from_array(*centres[1])}
