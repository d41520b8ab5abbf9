"""The functions of `gamma` compiled, for long arrays."""

import functools
import inspect
from collections.abc import Callable

import numpy as np
from numba.extending import register_jitable

from rformula.kernels import kernel, warm_up
from rformula.values.base import Array
from rformula.values.numerics import gamma

for _, _function in inspect.getmembers(gamma, inspect.isfunction):
    register_jitable(error_model="numpy")(_function)


@functools.cache
def loop(function: Callable[..., float]) -> Callable[..., None]:
    """A kernel that takes the array to fill, and then an array for each parameter."""

    def of_one(out: Array, x: Array) -> None:
        for i in range(len(out)):
            out[i] = function(x[i])

    def of_two(out: Array, x: Array, y: Array) -> None:
        for i in range(len(out)):
            out[i] = function(x[i], y[i])

    fill = of_one if function.__code__.co_argcount == 1 else of_two
    fill.__qualname__ = function.__name__  # each gets a cache file of its own
    return kernel(fill)


@warm_up
def _example() -> None:
    for function in (gamma.gamma, gamma.log_gamma):
        loop(function)(np.empty(1), np.ones(1))
    loop(gamma.choose)(np.empty(1), np.ones(1), np.ones(1))
