"""A sampler draws the same numbers compiled as in Python, and leaves the stream in the same state."""

import numpy as np
import pytest

from rformula.models.variates import continuous, counts
from rformula.models.variates.compiled import draw_compiled
from rformula.values.random.stream import RandomStream

SAMPLERS = [
    (counts.binomial, [1, 20, 500, 1e9, -1], [0.3, 0.8, 0.5, 0, np.nan, 1]),
    (counts.poisson, [0, 2.5, 10, 80, 1e10, np.inf], [0]),
    (continuous.gamma, [0, 0.2, 1, 5, 20, -1], [2]),
    (continuous.exponential, [2, 0, np.inf], [0]),
]


@pytest.mark.parametrize(("sampler", "first", "second"), SAMPLERS)
def test_same_as_python(sampler, first, second):
    first, second = (np.resize(np.array(values, float), 6000) for values in (first, second))
    plain, compiled = RandomStream(1), RandomStream(1)
    expected = [
        sampler(plain.uniform, a, b) for a, b in zip(first.tolist(), second.tolist(), strict=True)
    ]
    np.testing.assert_array_equal(draw_compiled(compiled, sampler, first, second), expected)
    assert plain.uniform() == compiled.uniform()
