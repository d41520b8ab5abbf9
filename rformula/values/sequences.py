"""Regular sequences and repetitions."""

import math

import numpy as np

from rformula.values.base import Array
from rformula.values.errors import RError
from rformula.values.operators.recycling import recycle
from rformula.values.vectors import MAX_INTEGER, Double, Integer, Vector

_EPSILON = float(np.finfo(float).eps)


def check_length(length: float) -> int:
    """The length of a vector that is about to be made."""
    if not length <= MAX_INTEGER:
        raise RError(
            "result would be too long a vector",
            hint=f"rformula's vectors hold at most {MAX_INTEGER} elements.",
        )
    if length <= -1:
        raise RError("invalid 'length' argument")
    return int(length)


def is_whole(number: float) -> bool:
    """Whether an R integer can hold the number."""
    return abs(number) <= MAX_INTEGER and number == int(number)


def one_to(count: int) -> Integer:
    return Integer(np.arange(1, check_length(count) + 1, dtype=np.int32))


def colon(start: float, end: float) -> Vector:
    """``start:end``."""
    count = check_length(abs(end - start) + 1 + float(np.finfo(np.float32).eps))
    step = 1 if start <= end else -1
    if is_whole(start) and is_whole(start + step * (count - 1)):
        return Integer(np.arange(int(start), int(start) + step * count, step, dtype=np.int32))
    return Double(start + step * np.arange(count, dtype=np.float64))


def stepped(start: float, end: float, step: float) -> Array:
    """``seq(start, end, by = step)``, which reaches an end that it misses by rounding alone."""
    span = end - start
    if span == 0 and (end == 0 or step == 0):
        return np.array([end], float)
    steps = span / step if step else math.inf
    if not math.isfinite(steps):
        raise RError("invalid '(to - from)/by'")
    if steps < 0:
        raise RError("wrong sign in 'by' argument")
    if steps > MAX_INTEGER:
        raise RError("'by' argument is much too small")
    if abs(span) / max(abs(end), abs(start)) < 100 * _EPSILON:
        return np.array([start], float)
    values = start + np.arange(int(steps + 1e-10) + 1, dtype=np.float64) * step
    clipped: Array = np.minimum(values, end) if step > 0 else np.maximum(values, end)
    return clipped


def spaced(start: float, end: float, count: int) -> Array:
    """``seq(start, end, length.out = count)``."""
    if count <= 2:
        return np.array([start, end], float)[:count]
    values = start + np.arange(check_length(count)) * ((end - start) / (count - 1))
    values[-1] = end
    return values


def repeated(data: Array, times: Array, each: int = 1, length: int | None = None) -> Array:
    """``rep``; a ``length`` overrides ``times``."""
    if each != 1:
        check_length(len(data) * each)
        data = np.repeat(data, each)
    if length is not None:
        return recycle(data, check_length(length))
    if not (times >= 0).all() or len(times) not in (1, len(data)):
        raise RError("invalid 'times' argument")
    if len(times) == 1:
        check_length(len(data) * times[0])
        return data.repeat(int(times[0])) if len(data) == 1 else np.tile(data, int(times[0]))
    check_length(times.sum())
    return np.repeat(data, times.astype(np.intp))
