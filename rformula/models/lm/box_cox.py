"""The profile log-likelihood of the power in Box and Cox's (1964) transformation."""

import numpy as np

from rformula.models.linear.least_squares import least_squares, weighted_rows
from rformula.models.lm.fit import LmFit
from rformula.values import Array, RError

_AT_ONCE = 16  # powers, to bound the memory taken by the transformed responses


def box_cox_profile(fit: LmFit, powers: Array, near_zero: float) -> Array:
    """As in MASS, weights scale the design but not the response, and an offset is passed over."""
    if (fit.response <= 0).any():
        raise RError("response variable must be positive")
    if fit.observations < fit.frame.size:
        raise RError("'qr' and 'y' must have the same number of rows", hint="A weight is zero.")
    design = weighted_rows(fit.design(), fit.frame.weights)
    logs = np.log(fit.response)
    logs = (logs - logs.mean())[:, None]
    squares = []
    for start in range(0, len(powers), _AT_ONCE):
        chosen = powers[start : start + _AT_ONCE]
        scaled = logs * chosen
        series = logs * (1 + scaled / 2 * (1 + scaled / 3 * (1 + scaled / 4)))
        transformed = np.where(np.abs(chosen) > near_zero, np.expm1(scaled) / chosen, series)
        squares += least_squares(design, transformed).residual_squares.tolist()
    profile: Array = -len(logs) / 2 * np.log(squares)
    return profile
