"""Matrices whose rows are shifts of one vector."""

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import RError, Vector
from rformula.values.matrices.arrays import as_column, shape_attributes


@r_function("toeplitz")
def toeplitz(x: Vector) -> Vector:
    """The symmetric matrix with x as its first row and constant diagonals."""
    places = np.arange(len(x))
    data = x.data[np.abs(places[:, None] - places).ravel()]
    return x.like(data, shape_attributes((len(x), len(x))))


@r_function("embed")
def embed(x: Vector, dimension: int = 1) -> Vector:
    """A matrix whose columns are x at the lags 0 to dimension - 1."""
    if x.inherits("data.frame"):
        raise RError("'x' is not a vector or matrix")
    cells = as_column(x).shaped()
    if not 1 <= dimension <= len(cells):
        raise RError("wrong embedding dimension")
    lagged = np.hstack([cells[dimension - 1 - lag : len(cells) - lag] for lag in range(dimension)])
    return x.like(lagged.ravel("F"), shape_attributes(lagged.shape))
