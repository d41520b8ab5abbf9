"""Simple fractions near a number."""

from fractions import Fraction


def nearby_fraction(number: float, cycles: int, largest_quotient: float) -> Fraction:
    """The continued fraction, cut off where what is left is tiny."""
    quotients, rest = [int(number // 1)], number % 1
    while len(quotients) <= cycles and rest * largest_quotient > 1:
        quotient, rest = divmod(1 / rest, 1)
        quotients.append(int(quotient))
    value = Fraction(quotients.pop())
    for whole in reversed(quotients):
        value = whole + 1 / value
    return value
