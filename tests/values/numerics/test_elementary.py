import math

import numpy as np
import pytest

from rformula.values.numerics.elementary import NAMES, elementary
from rformula.values.numerics.rounding import round_decimals


@pytest.mark.parametrize("name", sorted(NAMES))
def test_long_vectors_get_the_last_bit_of_the_c_library(name):
    x = np.random.default_rng(1).random(20_000)
    x = x if name in ("asin", "acos", "atanh") else 40 * x**4 + (name == "acosh")
    assert elementary(name, x).tolist() == list(map(getattr(math, name), x.tolist()))


@pytest.mark.parametrize("places", [1, 2, 3, 14])
def test_short_and_long_vectors_round_alike(places):
    x, digits = np.append(np.arange(-2000, 2000) / 2000, [1e20, -7e15]), np.array([places + 0.0])
    pieces = [round_decimals(part, digits) for part in np.array_split(x, 500)]
    assert np.concatenate(pieces).tolist() == round_decimals(x, digits).tolist()
