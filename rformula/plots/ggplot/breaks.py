"""Transformations of continuous scales, and where their ticks go."""

import functools
import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rformula.values import Array

_NICE_STEPS = (1, 5, 2, 2.5, 4, 3)
_SIMPLICITY, _COVERAGE, _DENSITY, _LEGIBILITY = 0.25, 0.2, 0.5, 0.05


class Transform(NamedTuple):
    name: str
    forward: Callable[[Array], Array]
    inverse: Callable[[Array], Array]
    base: float | None = None


IDENTITY = Transform("identity", np.asarray, np.asarray)
TRANSFORMS = {
    "identity": IDENTITY,
    "log10": Transform("log-10", np.log10, functools.partial(np.power, 10.0), 10),
    "log2": Transform("log-2", np.log2, np.exp2, 2),
    "log": Transform("log-2.718282", np.log, np.exp, math.e),
    "log1p": Transform("log1p", np.log1p, np.expm1),
    "sqrt": Transform("sqrt", np.sqrt, lambda x: np.square(np.maximum(x, 0))),
    "exp": Transform("power-2.718282", np.exp, np.log),
    "reverse": Transform("reverse", np.negative, np.negative),
    "reciprocal": Transform("reciprocal", np.reciprocal, np.reciprocal),
    "asinh": Transform("asinh", np.arcsinh, np.sinh),
    "pseudo_log": Transform("pseudo_log", lambda x: np.arcsinh(x / 2), lambda x: 2 * np.sinh(x)),
}


def is_zero_range(low: float, high: float) -> bool:
    return abs(high - low) <= 2.2e-13 * min(abs(low), abs(high))


@functools.lru_cache(maxsize=256)
def extended_breaks(low: float, high: float, count: int = 5) -> Array:
    """The search of Talbot, Lin and Hanrahan (2010), "An extension of Wilkinson's algorithm"."""
    span = high - low
    if is_zero_range(low, high) or not 1e-150 < span < 1e150:
        return np.unique(np.linspace(low, high, count))

    def score(simplicity: float, density: float = 1, *overhangs: float) -> float:
        coverage = 1 - 0.5 * sum(length**2 for length in overhangs) / (0.1 * span) ** 2
        return _SIMPLICITY * simplicity + _COVERAGE * coverage + _DENSITY * density + _LEGIBILITY

    best, found = -2.0, np.array([low, high])
    for skip, (rank, nice) in ((j, q) for j in itertools.count(1) for q in enumerate(_NICE_STEPS)):
        simplest = 2 - rank / (len(_NICE_STEPS) - 1) - skip
        if score(simplest) < best:
            break
        for ticks in itertools.count(2):
            densest = min(1, 2 - (ticks - 1) / (count - 1))
            if score(simplest, densest) < best:
                break
            for power in itertools.count(math.ceil(math.log10(span / (ticks + 1) / skip / nice))):
                step = skip * nice * 10.0**power
                length = step * (ticks - 1)
                if score(simplest, densest, *[max(length - span, 0) / 2] * 2) < best:
                    break
                earliest = (math.floor(high / step) - ticks + 1) * skip
                for start in range(earliest, math.ceil(low / step) * skip + 1):
                    first = start * (step / skip)
                    last = first + length
                    has_zero = first <= 0 <= last and start % skip == 0
                    ratio = (max(last, high) - min(low, first)) / step / (count - 1)
                    density = 2 - max(ratio, 1 / ratio)
                    total = score(simplest - 1 + has_zero, density, high - last, low - first)
                    if total > best:
                        best, found = total, (start + skip * np.arange(ticks)) * (step / skip)
    return found


def log_breaks(low: float, high: float, base: float, count: int = 5) -> Array:
    """Whole powers; where too few of them fit, multiples that split the widest gap."""
    first, last = math.floor(math.log(low, base)), math.ceil(math.log(high, base))

    def suffices(breaks: Array) -> bool:
        return bool(((low <= breaks) & (breaks <= high)).sum() >= count - 2)

    for step in range((last - first) // count + 1, 0, -1):
        powers: Array = float(base) ** np.arange(first, last + 1, step)
        if first == last or suffices(powers):
            return powers
    multiples, spare = [1], list(range(2, math.ceil(base)))
    while spare:
        multiples.append(max(spare, key=lambda x: _least_log_gap([*multiples, x, base])))
        spare.remove(multiples[-1])
        if suffices(breaks := np.sort(np.outer(powers, multiples), axis=None)):
            return breaks
    return powers if base <= 2 else extended_breaks(low, high, count)


def _least_log_gap(values: list[float]) -> float:
    return round(float(np.diff(np.log(np.sort(values))).min()), 9)


def halfway_breaks(major: Array) -> Array:
    """Between the major breaks, and half a step beyond each end."""
    major = np.sort(major[np.isfinite(major)])
    if len(major) < 2:
        return major[:0]
    ends = np.r_[2 * major[0] - major[1], major, 2 * major[-1] - major[-2]]
    halves: Array = (ends[1:] + ends[:-1]) / 2
    return halves
