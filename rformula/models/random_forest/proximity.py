"""What a forest's proximities tell of the rows (Breiman 2003, Manual for random forests 4.0)."""

import numpy as np

from rformula.models.gap_filling import filled
from rformula.values import NA_REAL, Array, Double, Integer, Vector, as_double
from rformula.values.factors import codes_of, is_factor
from rformula.values.numerics.summation import median, total

_NORMAL_MAD = 1.4826
_SLACK = 1e-8  # R fills 98.99999901 from a lone neighbour of 99, and later forests split on that


def outlyingness(proximity: Array, classes: Array) -> Array:
    """The reciprocal sum of squared proximities within a row's class, robustly standardised."""
    found = np.full(len(classes), NA_REAL)
    for rows in (np.flatnonzero(classes == code) for code in np.unique(classes[classes >= 0])):
        squares = total(np.square(proximity[np.ix_(rows, rows)]), 1)
        raw = len(classes) / squares
        if not np.isnan(raw).any():
            gaps = raw - median(raw)
            found[rows] = gaps / (_NORMAL_MAD * median(np.abs(gaps)))
    return found


def refilled(column: Vector, gaps: Array, proximity: Array) -> Vector:
    """The gaps get the mean by proximity, or the level whose rows are nearest on average."""
    weights = proximity[np.ix_(gaps, ~gaps)]
    if not is_factor(column):
        values = as_double(column).data[~gaps]
        means = weights @ values / (total(weights, 1) + _SLACK)
        return filled(column, gaps, Double(means))
    known = codes_of(column)[~gaps]
    present = np.unique(known)
    nearness = np.column_stack([weights[:, known == code].mean(axis=1) for code in present])
    return filled(column, gaps, Integer.of(present[nearness.argmax(axis=1)] + 1))
