"""Properties of R's choice of digits, on seeded numbers that crowd the edges of rounding."""

import math
import random

import numpy as np
import pytest

from rformula.values import NA_REAL
from rformula.values.text.number_text import (
    format_numbers,
    number_format,
    number_text,
    number_texts,
)


def awkward_numbers(seed, count):
    draw = random.Random(seed)

    def one():
        exponent = draw.choice(
            [draw.randint(-6, 6), draw.randint(-25, 25), draw.randint(-300, 290)]
        )
        mantissa = draw.choice([
            repr(draw.uniform(1, 10)),
            f"{draw.randrange(10 ** draw.randint(1, 8))}5",
            f"9.{'9' * draw.randint(0, 16)}{draw.randrange(10)}",
            f"1.{'0' * draw.randint(0, 16)}{draw.randrange(10)}",
            str(draw.randrange(100)),
        ])  # fmt: skip
        return draw.choice([1, -1]) * float(f"{mantissa}e{exponent}")

    return [one() for _ in range(count)]


@pytest.mark.parametrize("digits", [1, 2, 4, 7, 12, 15, 17])
@pytest.mark.parametrize("scipen", [-2, 0, 10])
def test_arrays_and_single_numbers_agree(digits, scipen):
    numbers = [*awkward_numbers(digits, 1000), NA_REAL, math.nan, math.inf, -math.inf, 0.0, -0.0]
    singly = [number_text(number, digits, scipen) for number in numbers]
    assert number_texts(np.array(numbers), digits, scipen) == singly


@pytest.mark.parametrize("digits", [1, 3, 7, 15])
def test_text_keeps_the_digits_asked_for(digits):
    for number in awkward_numbers(digits, 2000):
        assert float(number_text(number, digits)) == pytest.approx(
            number, rel=0.7 * 10.0 ** (1 - digits), abs=0
        )


def test_seventeen_digits_read_back_exactly():
    numbers = awkward_numbers(0, 2000)
    assert [float(number_text(number, 17)) for number in numbers] == numbers


@pytest.mark.parametrize("digits", [2, 7, 15])
def test_a_shared_format_ignores_order_and_repeats(digits):
    numbers = awkward_numbers(digits, 900)
    for start in range(0, len(numbers), 3):
        few = numbers[start : start + 3] + [NA_REAL, -math.inf][: start % 4]
        assert number_format(few[::-1] * 20, digits) == number_format(few, digits)


def test_formatted_numbers_have_one_width():
    draw = np.random.default_rng(1)
    for _ in range(300):
        numbers = draw.normal(size=draw.integers(1, 50)) * 10.0 ** draw.integers(-8, 12)
        texts = format_numbers([*numbers, NA_REAL], int(draw.integers(1, 16)))
        assert len({len(text) for text in texts}) == 1
