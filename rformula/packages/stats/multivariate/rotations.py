"""``varimax`` and ``promax``."""

from collections.abc import Callable

import numpy as np

from rformula.runtime.binding import r_function
from rformula.statistics.rotation import promax_rotation, varimax_rotation
from rformula.values import (
    Array,
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    from_array,
    to_value,
)
from rformula.values.attributes import keep_attributes


def _rotated(x: Double, find: Callable[[Array], Array]) -> RValue:
    loadings = x.shaped()
    if loadings.ndim != 2 or not loadings.size or not np.isfinite(loadings).all():
        raise RError("'x' must be a matrix of finite loadings")
    if loadings.shape[1] < 2:
        return x
    if len(loadings) < 2:
        raise UnsupportedError("rformula cannot rotate the loadings of one variable")
    try:
        rotation = find(loadings)
    except np.linalg.LinAlgError:
        raise RError("the loadings have a row of zeros, or dependent columns") from None
    rotated = Double((loadings @ rotation).ravel(order="F"), keep_attributes(x, "dim", "dimnames"))
    return List.named(
        {
            "loadings": rotated.with_attr("class", to_value("loadings")),
            "rotmat": from_array(rotation),
        }
    )


@r_function("varimax")
def varimax(x: Double, normalize: bool = True, eps: float = 1e-5) -> RValue:
    """Rotate loadings, at right angles, so that each is large or near zero."""
    return _rotated(x, lambda loadings: varimax_rotation(loadings, normalize, eps))


@r_function("promax")
def promax(x: Double, m: float = 4.0) -> RValue:
    """Rotate loadings to simple structure, letting the factors correlate."""
    return _rotated(x, lambda loadings: promax_rotation(loadings, m))
