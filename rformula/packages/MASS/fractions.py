"""Numbers shown as fractions."""

from fractions import Fraction

import numpy as np

from rformula.runtime.binding import LazyDots, Unread, r_function
from rformula.values import Character, Context, Double, RValue
from rformula.values.attributes import SHAPE_ATTRIBUTES, class_of, keep_attributes
from rformula.values.numerics.continued_fractions import nearby_fraction
from rformula.values.text.number_text import non_finite_text


@r_function("fractions")
def fractions(x: Double, cycles: int = 10, max_denominator: float = 2000, *, _: Unread) -> RValue:
    """The nearest simple fractions, which print as such."""
    limits = min(cycles, 64), min(max_denominator, 2.0**53)
    found = [
        nearby_fraction(each, *limits) if np.isfinite(each) else each for each in x.data.tolist()
    ]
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
