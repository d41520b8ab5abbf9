import numpy as np
import pytest

from rformula.values import Character
from rformula.values.groups.grouping import group_rows
from rformula.values.text.shared_strings import shared_objects, with_repeats_shared


@pytest.mark.parametrize("distinct", [3, 50_000])
def test_equal_strings_group_together_whichever_objects_hold_them(distinct):
    numbers = np.random.default_rng(1).integers(distinct, size=60_000)
    shared = np.array([f"key {number}" for number in range(distinct)], object)[numbers]
    shared[::2] = [f"key {number}" for number in numbers[::2]]
    fewer, places = shared_objects(shared)
    assert (fewer if places is None else fewer[places]).tolist() == shared.tolist()
    groups = group_rows([Character(shared)])
    assert groups.size == len(set(numbers))
    assert (numbers[groups.first][groups.codes] == numbers).all()


@pytest.mark.parametrize("step", [1, -1, 3])
def test_repeated_objects_are_found_in_any_view(step):
    items = np.array(["a", None, "b", "c"], object)[np.arange(30_000) % 4][::step]
    fewer, places = shared_objects(items)
    assert len(fewer) < 10_000
    assert fewer[places].tolist() == items.tolist()


def test_new_strings_that_repeat_are_held_once():
    texts = [f"key {number % 7}" for number in range(10_000)]
    held = with_repeats_shared(texts)
    assert held.tolist() == texts
    assert len(set(map(id, held))) == 7


def test_strings_too_rare_for_the_probe_are_kept():
    items = np.array(["a", "b"], object)[np.arange(200_000) % 2]
    items[7::9973] = [f"rare {number}" for number in range(len(items[7::9973]))]
    fewer, places = shared_objects(items)
    assert fewer[places].tolist() == items.tolist()
