"""Numbers shown as fractions."""

from fractions import Fraction

import numpy as np

from rformula.runtime.binding import LazyDots, Unread, r_function
from rformula.values import Character, Context, Double, RValue
from rformula.values.attributes import SHAPE_ATTRIBUTES, class_of, keep_attributes
from rformula.values.text.number_text import non_finite_text


def _nearby(number: float, cycles: int, largest_quotient: float) -> Fraction:
    """The continued fraction, cut off where what is left is tiny."""
    quotients, rest = [int(number // 1)], number % 1
    while len(quotients) <= cycles and rest * largest_quotient > 1:
        quotient, rest = divmod(1 / rest, 1)
        quotients.append(int(quotient))
    value = Fraction(quotients.pop())
    for whole in reversed(quotients):
        value = whole + 1 / value
    return value


@r_function("fractions")
def fractions(x: Double, cycles: int = 10, max_denominator: float = 2000, *, _: Unread) -> RValue:
    """The nearest simple fractions, which print as such."""
    limits = min(cycles, 64), min(max_denominator, 2.0**53)
    found = [_nearby(each, *limits) if np.isfinite(each) else each for each in x.data.tolist()]
    texts = [str(each) if isinstance(each, Fraction) else non_finite_text(each) for each in found]
    exact = Double.of(map(float, found)).with_attributes(keep_attributes(x, *SHAPE_ATTRIBUTES))
    classes = Character.of(["fractions", *class_of(exact)])
    return exact.with_attr("fracs", Character.of(texts)).with_attr("class", classes)


@r_function("print.fractions", visibility="invisible")
def print_fractions(ctx: Context, x: Double, dots: LazyDots) -> RValue:
    texts = ctx.call("format", ctx.call("MASS::fractions", x).attr("fracs"), justify="right")
    cells = texts.with_attributes(keep_attributes(x, *SHAPE_ATTRIBUTES))
    ctx.call("print", cells, **{"quote": False} | dots.named)
    return x
