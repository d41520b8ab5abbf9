"""Draws without replacement from an urn of white and black balls."""

import math
from collections.abc import Callable

_INVERSION_BELOW = 10


def hypergeometric(source: Callable[[], float], white: int, black: int, drawn: int) -> int:
    """The white balls among those drawn: Kachitvichyanukul and Schmeiser (1985)."""
    total, fewer, more = white + black, min(white, black), max(white, black)
    is_complement = 2 * drawn >= total
    k = total - drawn if is_complement else drawn
    least, most = max(0, k - more), min(fewer, k)
    mode = int((k + 1) * (fewer + 1) / (total + 2))
    if least == most:
        count = most
    elif mode - least < _INVERSION_BELOW:
        count = _by_inversion(source, fewer, more, k)
    else:
        count = _by_rejection(source, fewer, more, k, mode)
    count = fewer - count if is_complement else count
    return drawn - count if white > black else count


def _log_weight(count: float, n1: int, n2: int, k: int) -> float:
    """The logarithm of a count's probability, less a constant."""
    cells = int(count), int(n1 - count), int(k - count), int(n2 - k + count)
    return -sum(math.lgamma(cell + 1) for cell in cells)


def _by_inversion(source: Callable[[], float], n1: int, n2: int, k: int) -> int:
    """Algorithm HIN."""
    least = max(0, k - n2)
    constant = sum(math.lgamma(n + 1) for n in (n1, n2, k, n1 + n2 - k)) - math.lgamma(n1 + n2 + 1)
    while True:
        u, mass = source(), math.exp(constant + _log_weight(least, n1, n2, k))
        for count in range(least, min(n1, k) + 1):
            if u <= mass:
                return count
            u -= mass
            mass *= (n1 - count) * (k - count) / (count + 1) / (n2 - k + count + 1)
            if not mass:
                break


def _by_rejection(source: Callable[[], float], n1: int, n2: int, k: int, mode: int) -> int:
    """Algorithm H2PE: a rectangle and two exponential tails cover the distribution."""
    total, peak = n1 + n2, _log_weight(mode, n1, n2, k)
    reach = int(1.5 * math.sqrt((total - k) * k * n1 * n2 / (total - 1) / total / total)) + 0.5
    left, right = mode - reach + 0.5, mode + reach + 0.5
    left_rate = -math.log(left * (n2 - k + left) / (n1 - left + 1) / (k - left + 1))
    right_rate = -math.log((n1 - right + 1) * (k - right + 1) / right / (n2 - k + right))
    p1 = 2 * reach
    p2 = p1 + math.exp(_log_weight(left, n1, n2, k) - peak) / left_rate
    p3 = p2 + math.exp(_log_weight(right - 1, n1, n2, k) - peak) / right_rate
    while True:
        u, v = source() * p3, source()
        if u < p1:
            count = int(left + u)
        elif u <= p2:
            count, v = int(left + math.log(v) / left_rate), v * (u - p1) * left_rate
        else:
            count, v = int(right - math.log(v) / right_rate), v * (u - p2) * right_rate
        is_possible = max(0, k - n2) <= count <= min(n1, k)
        if is_possible and v <= math.exp(_log_weight(count, n1, n2, k) - peak):
            return count
