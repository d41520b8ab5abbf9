import numpy as np
import pytest

from rformula.values import Character
from rformula.values.grouping import group_rows
from rformula.values.shared_strings import shared_objects


@pytest.mark.parametrize("distinct", [3, 50_000])
def test_equal_strings_group_together_whichever_objects_hold_them(distinct):
    numbers = np.random.default_rng(1).integers(distinct, size=60_000)
    shared = np.array([f"key {number}" for number in range(distinct)], object)[numbers]
    shared[::2] = [f"key {number}" for number in numbers[::2]]
    fewer, places = shared_objects(shared)
    assert fewer[places].tolist() == shared.tolist()
    groups = group_rows([Character(shared)])
    assert groups.size == len(set(numbers))
    assert (numbers[groups.first][groups.codes] == numbers).all()
