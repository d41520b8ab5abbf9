import pickle

import numpy as np

from rformula.values import Character


def test_row_numbers_act_as_their_text():
    labels = Character.of_row_numbers(np.array([3, 100000, 7], np.int32))
    assert len(labels) == 3
    assert not hasattr(labels, "spare")
    assert pickle.loads(pickle.dumps(labels)).to_list() == ["3", "100000", "7"]
    assert labels.data is labels.data
