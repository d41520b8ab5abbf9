"""The samplers compiled, for long runs of draws."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload, register_jitable

from rformula.kernels import kernel, kernel_array, warm_up
from rformula.models import draws
from rformula.models.variates import basic, continuous, counts
from rformula.values import Array
from rformula.values.random import normal_quantile
from rformula.values.random.stream import RandomStream

_BATCH = 1 << 20  # between batches, Python can see an interrupt


@overload(basic.uniform, jit_options={"_nrt": False})
def _uniform(source):  # type: ignore[no-untyped-def]
    return lambda source: draws.uniform(source)


for _module in (normal_quantile, basic, continuous, counts):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__ and _function is not basic.uniform:
            register_jitable(error_model="numpy", _nrt=False)(_function)


@functools.cache
def _loop(sampler: Callable[[Any, float, float], float]) -> Callable[..., None]:
    def fill(state: Array, first: Array, second: Array, out: Array) -> None:
        for i in range(len(out)):
            out[i] = sampler(state, first[i], second[i])

    fill.__qualname__ = sampler.__name__  # each gets a cache file of its own
    return kernel(_nrt=False)(fill)


def draw_compiled(
    stream: RandomStream, sampler: Callable[[Any, float, float], float], first: Array, second: Array
) -> Array:
    state, out = stream.state, np.empty(len(first))
    for start in range(0, len(out), _BATCH):
        batch = slice(start, start + _BATCH)
        parameters = kernel_array(first[batch], float), kernel_array(second[batch], float)
        _loop(sampler)(state, *parameters, out[batch])
    stream.state = state
    return out


@warm_up
def _example() -> None:
    for sampler in (counts.binomial, counts.poisson, continuous.exponential, continuous.gamma):
        draw_compiled(RandomStream(1), sampler, np.ones(1), np.ones(1))
