import itertools

import numpy as np
import pytest
from scipy import stats

from rformula.statistics.distributions.continuous import NONCENTRAL_T
from rformula.statistics.distributions.discrete import BINOMIAL, POISSON
from rformula.statistics.distributions.rank_sums import RANK_SUM
from rformula.statistics.hypothesis.fisher import general_table_test
from rformula.values import RError


@pytest.mark.parametrize(("law", "parameters"), [(BINOMIAL, (25, 0.3)), (POISSON, (7.5,))])
@pytest.mark.parametrize("lower", [True, False])
def test_a_count_is_the_quantile_of_its_own_probability(law, parameters, lower):
    counts = np.arange(20.0)
    tails = law.probability(counts, *parameters, lower=lower)
    assert (law.quantile(tails, *parameters, lower=lower) == counts).all()


def test_rank_sums_agree_with_listing_every_sample():
    sums = [sum(chosen) - 6 for chosen in itertools.combinations(range(11), 4)]
    np.testing.assert_allclose(RANK_SUM.density(np.arange(29), 4, 7), np.bincount(sums) / len(sums))


def test_fishers_network_agrees_with_listing_every_table():
    table = np.array([[3, 1, 4], [1, 5, 0]])
    law = stats.random_table(table.sum(axis=1), table.sum(axis=0))
    rows = (row for row in itertools.product(range(5), range(7), range(5)) if sum(row) == 8)
    masses = np.array([law.pmf([row, table.sum(axis=0) - row]) for row in rows])
    expected = masses[masses <= law.pmf(table) * (1 + 1e-7)].sum()
    assert general_table_test(table, "two.sided", None)["p.value"] == pytest.approx(expected)


def test_a_far_noncentral_tail_is_tiny_rather_than_undefined():
    tails = NONCENTRAL_T.probability(-2.045, 29, np.linspace(7, 900, 300))
    assert ((tails >= 0) & (tails < 1e-12)).all()


def test_an_exact_distribution_beyond_the_limit_is_refused():
    with pytest.raises(RError, match="too large"):
        RANK_SUM.probability(1, 5000, 5000)
