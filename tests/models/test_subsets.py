from itertools import combinations

import numpy as np
import pytest

from rformula.models.subsets.search import Regression, search


@pytest.mark.parametrize("seed", range(6))
def test_branch_and_bound_finds_what_trying_every_subset_finds(seed):
    random, forced, count = np.random.default_rng(seed), seed % 3, 1 + seed % 4
    x = random.normal(size=(30, 9)) + 3 * random.normal(size=(30, 1))
    x *= 10.0 ** random.integers(-3, 4, 9)
    y = random.normal(size=30)
    design = np.column_stack([np.ones(30), x])

    def best(size):
        free = combinations(range(forced + 1, 10), size - forced - 1)
        models = [(*range(forced + 1), *columns) for columns in free]
        return sorted(models, key=lambda m: np.linalg.lstsq(design[:, m], y)[1][0])[:count]

    found = search(Regression.of(x, y, None, True, forced, 9 - forced), "exhaustive", 8, count)
    assert found == [model for size in range(forced + 2, 9) for model in best(size)]
