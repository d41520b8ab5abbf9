"""Box and Cox's powers of several responses, and their joint likelihood."""

from dataclasses import dataclass

import numpy as np

from rformula.models.linear.least_squares import least_squares
from rformula.values import Array, RError


def powered(y: Array, powers: Array) -> Array:
    if (y <= 0).any():
        raise RError("First argument must be strictly positive.")
    return np.where(np.abs(powers) <= 1e-6, np.log(y), (y**powers - 1) / powers)


@dataclass(frozen=True, eq=False)
class Responses:
    x: Array
    y: Array

    def __post_init__(self) -> None:
        if not self.y.size:
            raise RError("0 (non-NA) cases")

    def misfit(self, powers: Array) -> float:
        """The profile log-likelihood with its sign changed, but for a constant."""
        scaled = powered(self.y, powers) * np.exp(np.log(self.y).mean(axis=0)) ** (1 - powers)
        errors = least_squares(self.x, scaled).residuals(self.x, scaled, None)
        return float(len(errors) / 2 * np.linalg.slogdet(errors.T @ errors / len(errors))[1])
