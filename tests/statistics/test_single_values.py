import itertools

import numpy as np
import pytest

from rformula.statistics.distributions import continuous, discrete

LAWS = {
    "normal": (continuous.NORMAL, (1.0, 2.0)),
    "point mass": (continuous.NORMAL, (1.0, 0.0)),
    "uniform": (continuous.UNIFORM, (0.0, 3.0)),
    "log-normal": (continuous.LOG_NORMAL, (0.0, 1.0)),
    "t": (continuous.STUDENT_T, (4.0,)),
    "F": (continuous.F_RATIO, (3.0, 8.0)),
    "exponential": (continuous.EXPONENTIAL, (2.0,)),
    "poisson": (discrete.POISSON, (3.0,)),
    "binomial": (discrete.BINOMIAL, (9.0, 0.3)),
}


@pytest.mark.parametrize("name", LAWS)
def test_one_value_and_many_repeats_give_the_bits_of_a_short_vector(name):
    law, parameters = LAWS[name]
    points, shares = np.array([-1.0, 0, 1, 2, 3, 40]), np.array([0, 1e-12, 0.2, 0.5, 1])
    uses = [(law.density, points, {"log": log}) for log in (False, True)]
    for (function, x), lower in itertools.product(
        [(law.probability, points), (law.quantile, shares)], (False, True)
    ):
        uses.append((function, x, {"lower": lower}))
    for function, x, options in uses:
        expected = function(x, *parameters, **options).tolist()
        assert [function(one, *parameters, **options)[0] for one in x] == expected
        assert function(np.tile(x, 100), *parameters, **options).tolist() == expected * 100
