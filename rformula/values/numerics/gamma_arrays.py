"""The functions of `gamma` at each element of arrays."""

import math
from collections.abc import Callable

import numpy as np

from rformula.values.base import Array
from rformula.values.numerics.kernel_loading import is_worth_loading

_FEW = 1000
_KERNEL_SAVING = 2e-6  # seconds for each number


def at_each(function: Callable[..., float], *operands: Array) -> Array:
    """NaN where an operand is. The operands have one length, or else length one."""
    if all(len(x) == 1 for x in operands):
        numbers = [x.item() for x in operands]
        return np.array([math.nan if any(map(math.isnan, numbers)) else function(*numbers)])
    columns = np.broadcast_arrays(*operands)
    known = ~np.logical_or.reduce([np.isnan(x) for x in columns])
    columns, values = tuple(x[known] for x in columns), np.empty(known.sum())
    if len(values) > _FEW and is_worth_loading(
        f"{__package__}.gamma_kernels", len(values) * _KERNEL_SAVING
    ):
        from rformula.values.numerics.gamma_kernels import loop

        loop(function)(values, *columns)
    else:
        values[:] = list(map(function, *(x.tolist() for x in columns)))
    result = np.full(len(known), math.nan)
    result[known] = values
    return result
