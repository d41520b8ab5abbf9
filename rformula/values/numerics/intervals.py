"""Round break points, and the intervals between break points."""

import math
from itertools import pairwise

import numpy as np

from rformula.values.base import Array
from rformula.values.errors import RError
from rformula.values.sequences import spaced
from rformula.values.text.number_text import non_finite_text

_EPSILON = float(np.finfo(float).eps)
_SLACK = 1e-10
_MOST_LABEL_DIGITS = 12


def pretty_breaks(
    low: float,
    high: float,
    count: int = 5,
    least: int | None = None,
    shrink: float = 0.75,
    bias: float = 1.5,
    five_bias: float | None = None,
) -> Array:
    """``pretty``: about ``count`` equal steps, at least ``least``, that cover the range."""
    least = count // 3 if least is None else least
    five_bias = 0.5 + 1.5 * bias if five_bias is None else five_bias
    if min(bias, five_bias) < 0:
        raise RError("invalid 'high.u.bias' or 'u5.bias' argument")
    if not shrink > 0:
        raise RError("invalid 'shrink.sml' argument")
    size = max(abs(low), abs(high)) or 1.0
    margin = 1 + (1 / (1 + bias) if five_bias >= 1.5 * bias + 0.5 else 1.5 / (1 + five_bias))
    if high - low < 3 * size * margin * max(count, 1) * _EPSILON:
        step = (9 + size / 10 if size > 10 else size) * shrink / max(least, 1)
    else:
        step = (high - low) / max(count, 1)
    unit = _round_unit(step, bias, five_bias)
    first, last = math.floor(low / unit + 1e-7), math.ceil(high / unit - 1e-7)
    first -= first * unit > low + _SLACK * unit
    last += last * unit < high - _SLACK * unit
    if (lacking := least - (last - first)) > 0:
        below = 0 if low == 0 != high else (lacking + (first >= 0)) // 2
        first, last = first - below, last + lacking - below
    breaks = spaced(min(first * unit, low), max(last * unit, high), last - first + 1)
    return np.where(np.abs(breaks) < 1e-14 * unit, 0.0, breaks)


def _round_unit(step: float, bias: float, five_bias: float) -> float:
    """1, 2, 5 or 10 times a power of ten; the biases favour the larger."""
    unit = power = math.pow(10, math.floor(math.log10(step)))
    for multiple, favour in ((2, bias), (5, five_bias), (10, bias)):
        if multiple * power - step < favour * (step - unit):
            unit = multiple * power
    return unit


def equal_breaks(low: float, high: float, count: int) -> Array:
    """The breaks of ``cut(x, count)``, whose ends lie a thousandth beyond the range."""
    if low == high:
        reach = (abs(low) or 1) / 1000
        return spaced(low - reach, high + reach, count + 1)
    breaks = spaced(low, high, count + 1)
    breaks[[0, -1]] = low - (high - low) / 1000, high + (high - low) / 1000
    return breaks


def interval_codes(data: Array, breaks: Array, right: bool, include_lowest: bool) -> Array:
    """The zero-based interval of each number, closed on the right or left; -1 if in none."""
    codes: Array = np.searchsorted(breaks, data, "left" if right else "right") - 1
    codes[codes == len(breaks) - 1] = -1
    if include_lowest:
        codes[data == breaks[0 if right else -1]] = 0 if right else len(breaks) - 2
    return codes


def interval_labels(breaks: Array, right: bool, include_lowest: bool, digits: int) -> list[str]:
    """Labels such as ``(0,1]``, with more digits where neighbours would read alike."""
    width = 4 if breaks[0] == -math.inf else 0  # the infinite ends share a width
    for shown in range(max(digits, 0), max(digits, _MOST_LABEL_DIGITS) + 1):
        texts = [
            f"{x + 0.0:.{shown}g}" if math.isfinite(x) else non_finite_text(x).rjust(width)
            for x in breaks.tolist()
        ]
        if all(low != high for low, high in pairwise(texts)):
            break
    else:
        return [f"Range_{place}" for place in range(1, len(breaks))]
    labels = [f"({low},{high}]" if right else f"[{low},{high})" for low, high in pairwise(texts)]
    if include_lowest:
        end = 0 if right else -1
        labels[end] = f"[{labels[end][1:-1]}]"
    return labels
