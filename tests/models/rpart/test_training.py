import os
import pickle
import signal
import threading

import numpy as np
import pytest

from rformula.models.rpart import cross_validation, grower, training
from rformula.models.rpart.coding import TrainingData, Variable
from rformula.models.rpart.cross_validation import draw_folds
from rformula.models.rpart.grower import sort_predictors
from rformula.models.rpart.layout import ROW_BITS, Response
from rformula.models.rpart.options import Control
from rformula.values import UnsupportedError
from rformula.values.random.stream import RandomStream


def order_of(values):
    x = np.array([values], float)
    return (sort_predictors(x, np.zeros(1, np.int64)).order[0] & ROW_BITS).tolist()


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (2 * np.arange(1, 15) % 3, "3 6 12 9 14 2 5 8 11 4 10 7 13 1"),
        (
            np.arange(1, 31) ** 2 % 7,
            "28 21 7 14 1 27 22 6 8 13 29 15 20 3 10 24 4 18 17 11 25 19 16 23 9 26 12 2 5 30",
        ),
    ],
)
def test_equal_values_take_rs_order(values, expected):
    assert [row + 1 for row in order_of(values)] == list(map(int, expected.split()))


@pytest.mark.parametrize("distinct", [3, 1000, 100_000, 10**12])
def test_sorting_only_the_ties_gives_the_same_order(monkeypatch, distinct):
    values = np.random.default_rng(1).integers(distinct, size=5000)
    shortcut = order_of(values)
    monkeypatch.setattr(grower, "_MANY_ROWS", 10**9)
    assert shortcut == order_of(values)


@pytest.mark.parametrize("size", [1, 2, 64, 65, 70_000])
def test_folds_are_the_streams_permutation(size):
    compiled, plain = RandomStream(5), RandomStream(5)
    assert draw_folds(compiled, 7, size).tolist() == (plain.sample(size) % 7 + 1).tolist()
    assert compiled.uniform() == plain.uniform()


def deep_tree():
    generator = np.random.default_rng(2)
    x = generator.normal(size=(4, 600)).round(1)
    y = x[0] + generator.normal(size=600)
    x[generator.random(x.shape) < 0.1] = np.nan
    data = TrainingData(
        [Variable(name) for name in "abcd"], x, Response(y, np.ones(600), False), None
    )
    return training.train(data, Control(cp=0, minsplit=4).resolved(), np.arange(600) % 5 + 1)


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        pytest.param(training, "_LONG_WORK", 0, id="on threads"),
        pytest.param(grower, "_FIRST_BYTES", 1, id="with arrays that must grow"),
        pytest.param(cross_validation, "_SCORES_AT_ONCE", 2000, id="scoring in parts"),
        pytest.param(cross_validation, "NEGLIGIBLE", 1e9, id="growing every fold again"),
    ],
)
def test_every_path_gives_the_same_tree(monkeypatch, module, limit, value):
    expected = deep_tree()
    monkeypatch.setattr(module, limit, value)
    actual = deep_tree()
    assert len(expected.nodes) > 300
    for part in ("table", "nodes", "splits", "where"):
        assert np.array_equal(getattr(actual, part), getattr(expected, part))


def test_pruning_in_steps_equals_pruning_at_once():
    tree = pickle.loads(pickle.dumps(deep_tree()))
    in_steps, at_once = tree.pruned(0.001).pruned(0.004), tree.pruned(0.004)
    assert 1 < len(at_once.nodes) < len(tree.pruned(0.001).nodes)
    for part in ("table", "nodes", "splits", "where"):
        assert np.array_equal(getattr(in_steps, part), getattr(at_once, part))


MANY_LEVELS = "rpart(y ~ z, data.frame(y = gl(3, 1, 3000), z = factor(sample({}, 3000, TRUE))))"


def test_a_factor_too_large_to_search_is_refused(run_r):
    with pytest.raises(UnsupportedError, match="factor 'z' has 50 levels"):
        run_r(MANY_LEVELS.format(50))


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_an_interrupt_ends_a_fit_of_hours(run_r):
    run_r(MANY_LEVELS.format(3))  # loads the kernels
    threads = threading.active_count()
    timer = threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        run_r(MANY_LEVELS.format(36))
    timer.join()
    assert threading.active_count() == threads
