import _thread
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from rformula.models.random_forest import growing
from rformula.models.random_forest.growing import grow_forest, prepare
from rformula.models.random_forest.options import ForestOptions, make_plan
from rformula.values import RError
from rformula.values.random.stream import RandomStream

X = RandomStream(1).uniforms(600).reshape(4, 150).round(1)
RESPONSES = {"regression": (X[0] + X[1], None), "classes": (1.0 * (X[0] > X[1]), ["a", "b"])}


def grower(task, **options):
    y, classes = RESPONSES[task]
    data = prepare(X, np.ones(4), y, len(classes or ()))
    plan = make_plan(ForestOptions(**options), 4, y, classes)
    return lambda **changes: grow_forest(RandomStream(5).state, data, plan._replace(**changes))


def totals(forest):
    return forest.tally(X).totals.tolist()


@pytest.mark.parametrize("task", RESPONSES)
def test_a_forest_is_the_start_of_a_larger_one(task):
    grow = grower(task, ntree=30)
    assert totals(grow().forest.first(12)) == totals(grow(ntree=12).forest)


@pytest.mark.parametrize("task", RESPONSES)
@pytest.mark.parametrize("importance", [False, True])
def test_skipping_the_out_of_bag_scores_leaves_the_trees_alone(task, importance):
    grow = grower(task, ntree=10, importance=importance)
    assert totals(grow(out_of_bag=False).forest) == totals(grow().forest)


@pytest.mark.parametrize("task", RESPONSES)
def test_threads_can_share_prepared_data(task):
    grow = grower(task, ntree=60)
    with ThreadPoolExecutor(3) as pool:
        forests = [future.result().forest for future in [pool.submit(grow) for _ in range(3)]]
    assert list(map(totals, forests)) == [totals(grow().forest)] * 3


@pytest.mark.parametrize("task", RESPONSES)
@pytest.mark.parametrize("slow_tree_cells", [0, 10**9], ids=["on a thread", "in batches"])
def test_ctrl_c_stops_a_long_fit(task, slow_tree_cells, monkeypatch):
    monkeypatch.setattr(growing, "_SLOW_TREE_CELLS", slow_tree_cells)
    grow = grower(task, ntree=1)
    grow()  # compiled before the alarm is set
    alarm = threading.Timer(0.05, _thread.interrupt_main)
    try:
        with pytest.raises(KeyboardInterrupt):
            alarm.start()
            grow(ntree=1_000_000)
    finally:
        alarm.cancel()


@pytest.mark.parametrize(
    "call",
    ["randomForest(data.frame(a = rep(1, 150)), y)", "randomForest(iris[1:4], y, maxnodes = 1)"],
)
def test_refuses_where_r_would_redraw_for_ever(run_r, call):
    with pytest.raises(RError, match="no tree can be grown"):
        run_r(f"y <- iris$Species; {call}")


def test_warns_when_text_in_new_data_is_numbered_differently(run_r, interpreter):
    run_r("""
        d <- data.frame(y = 1:30, text = c("a", "b", "c"))
        invisible(predict(randomForest(y ~ text, d, ntree = 2), d[3, ]))
    """)
    assert "numbered differently" in interpreter.console.warnings[0]


def test_tells_of_an_argument_that_r_ignores(run_r, interpreter):
    assert run_r("randomForest(mpg ~ ., mtcars, ntrees = 3)$ntree") == "[1] 500\n"
    assert "'ntrees'" in "".join(interpreter.console.errors)
