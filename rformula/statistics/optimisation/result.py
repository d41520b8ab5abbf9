"""What a search over several variables takes and gives."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from rformula.values import Array

Function = Callable[[Array], float]
Gradient = Callable[[Array], Array]
RELATIVE_TOLERANCE = sys.float_info.epsilon**0.5
HUGE = 1e35
"""Stands for a value that is not finite."""


class Minimum(NamedTuple):
    point: Array
    value: float
    evaluations: int | None
    gradient_evaluations: int | None = None
    convergence: int = 0
    """R's code: 0 converged, 1 ran out of steps, 10 a degenerate simplex, 52 a failed search."""
    message: str | None = None
