"""R's uniform draws inside kernels.

A ``stream`` is a copy of `RandomStream.state`: the position, then the Mersenne Twister's words
(Matsumoto and Nishimura 1998).
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from rformula.kernels import kernel
from rformula.values import Array

# Without numba's runtime a kernel cannot allocate, and counts no references to its arrays: that
# counting costs more than splitting a small node does.
entry = kernel(_nrt=False)
inner = kernel(inner=True, _nrt=False)
inlined = kernel(inner=True, _nrt=False, forceinline=True)

# Casts that also keep numba from compiling a callee once more for a constant or a narrower type.
signed = cast(Callable[[Any], int], np.int64)
truth = cast(Callable[[Any], bool], np.bool_)

_WORDS = 624
_LAG = 397


@inlined
def _twisted(word: int, following: int, lagged: int) -> int:
    joined = (word & 0x80000000) | (following & 0x7FFFFFFF)
    return lagged ^ (joined >> 1) ^ (-(joined & 1) & 0x9908B0DF)


@inner
def _refill(stream: Array) -> None:
    words = stream[1:]
    for i in range(_WORDS - _LAG):
        words[i] = _twisted(words[i], words[i + 1], words[i + _LAG])
    for i in range(_WORDS - _LAG, _WORDS - 1):
        words[i] = _twisted(words[i], words[i + 1], words[i + _LAG - _WORDS])
    words[_WORDS - 1] = _twisted(words[_WORDS - 1], words[0], words[_LAG - 1])


@inlined
def skip(stream: Array, count: int) -> None:
    """Spend draws whose values do not matter."""
    position = stream[0] + count
    while position > _WORDS:
        _refill(stream)
        position -= _WORDS
    stream[0] = position


@inlined
def uniform(stream: Array) -> float:
    skip(stream, 1)
    word = np.int64(stream[stream[0]])
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680
    word ^= (word << 15) & 0xEFC60000
    word ^= word >> 18
    return max(float(word), 0.5) * 2.0**-32


@inlined
def one_of(stream: Array, count: int) -> int:
    return int(uniform(stream) * count)


@inlined
def take_one(stream: Array, items: Array, available: int) -> int:
    """Draw from the first ``available`` items, and swap the drawn one to the last such place."""
    place = one_of(stream, available)
    item: int = items[place]
    items[place] = items[available - 1]
    items[available - 1] = item
    return item
