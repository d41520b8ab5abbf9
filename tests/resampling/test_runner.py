import gc
from dataclasses import replace

import numpy as np
import pytest

from rformula.models.fit import Fit
from rformula.models.spec import ModelSpec
from rformula.resampling.runner import run_experiment
from rformula.resampling.splits import Split
from rformula.resampling.workflows import (
    Fold,
    FunctionWorkflow,
    ModelWorkflow,
    Task,
    predictions_and_probabilities,
)
from rformula.runtime.side_sessions import workers_of
from rformula.values import RError

SPECS = [
    ModelSpec.of("rpartXse", se=0),
    ModelSpec.of("randomForest", ntree=12),
    ModelSpec.of("rpartXse", se=2),
    ModelSpec.of("randomForest", ntree=4),
    ModelSpec.of("randomForest", ntree=4, mtry=1),
    ModelSpec.of("randomForest", ntree=12),
    ModelSpec.of("svm"),
]


@pytest.fixture(autouse=True)
def threads_even_for_small_data(monkeypatch):
    monkeypatch.setattr("rformula.resampling.runner._SMALL_CELLS", 0)


def make_task(interpreter, formula, data, workflows, starts=(1, 2, 3)):
    frame = interpreter.run(data, echo_values=False)
    rows = np.arange(len(frame.data[0]))
    splits = [
        Split(rows, rows[n::3], start, f"fold {n + 1}", holds_out=True)
        for n, start in enumerate(starts)
    ]
    return Task("demo", interpreter.run(formula, echo_values=False), frame, splits, workflows)


def run(interpreter, task, threads=2):
    with interpreter.active():
        workers = replace(workers_of(interpreter), threads=threads)
        return run_experiment(workers, interpreter, [task])[0]


def predictions_and_next_draw(ctx, fit, fold):
    return fit.predict(ctx, fold.test).data.tolist(), ctx.random.uniform()


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("starts", [(1, 2, 3), (1, None, None)])
@pytest.mark.parametrize(
    ("formula", "data"),
    [
        ("Sepal.Length ~ .", "iris"),
        ("Species ~ Sepal.Width + Sepal.Length", "iris"),
        ("mpg ~ . - hp", "transform(mtcars, carb = factor(carb), am = c('a', 'b')[am + 1])"),
    ],
)
def test_shared_and_parallel_fits_equal_a_plain_loop(interpreter, formula, data, starts, threads):
    workflows = [ModelWorkflow(repr(spec), spec, predictions_and_next_draw) for spec in SPECS]
    task = make_task(interpreter, formula, data, workflows, starts)
    for spec, outcomes in zip(SPECS, run(interpreter, task, threads), strict=True):
        for split, outcome in zip(task.splits, outcomes, strict=True):
            with interpreter.active():
                if split.start:
                    interpreter.random.seed(split.start)
                fold = Fold.of(task.formula, task.data, split)
                fit = spec.with_formula(task.formula).fit(interpreter, fold.train)
                assert outcome.value == predictions_and_next_draw(interpreter, fit, fold)


def test_each_fit_may_have_its_own_seed_and_give_probabilities(interpreter):
    spec = ModelSpec.of("randomForest", ntree=5)
    workflows = [
        ModelWorkflow("forest", spec, predictions_and_probabilities, starts=seeds)
        for seeds in ([1, 2, 3], [1, 2, 4])
    ]
    one, other = run(interpreter, make_task(interpreter, "Species ~ .", "iris", workflows))
    same = [
        (a.value.probabilities == b.value.probabilities).all()
        for a, b in zip(one, other, strict=True)
    ]
    assert same == [True, True, False]
    assert one[0].value.probabilities.shape == (50, 3)


def test_the_first_failure_in_loop_order_is_named(interpreter):
    specs = [ModelSpec.of("rpartXse", se=0), ModelSpec.of("rpartXse", se=-1), ModelSpec("lda")]
    workflows = [ModelWorkflow(f"w{n}", spec) for n, spec in enumerate(specs)]
    with pytest.raises(RError, match="invalid 'se'") as caught:
        run(interpreter, make_task(interpreter, "mpg ~ .", "mtcars", workflows))
    assert "task 'demo', workflow 'w1', fold 1" in caught.value.hint


def test_a_users_function_runs_in_turn_in_the_session(interpreter, run_r):
    run_r("seen <- c(); log <- function(x) { seen <<- c(seen, length(x)); x }")
    workflows = [ModelWorkflow("lm", ModelSpec("lm")), FunctionWorkflow("f", lambda *_: 7)]
    outcomes = run(interpreter, make_task(interpreter, "mpg ~ log(wt)", "mtcars", workflows))
    assert run_r("seen") == "[1] 21 11 21 11 22 10\n"
    assert [outcome.value for outcome in outcomes[1]] == [7, 7, 7]


def test_warnings_reach_the_session_and_its_stream_is_kept(interpreter, run_r):
    run_r("set.seed(1)")
    workflows = [ModelWorkflow("f", ModelSpec.of("randomForest", ntree=n)) for n in (2, 3)]
    run(interpreter, make_task(interpreter, "am ~ wt", "mtcars", workflows))
    assert ["five or fewer" in text for text in interpreter.console.warnings] == [True] * 6
    assert run_r("runif(1)") == "[1] 0.2655087\n"


def test_no_fit_outlives_its_fold(interpreter):
    def count_fits():
        gc.collect()
        return sum(issubclass(type(item), Fit) for item in gc.get_objects())

    before = count_fits()
    workflows = [ModelWorkflow("f", ModelSpec.of("randomForest", ntree=3))]
    outcomes = run(interpreter, make_task(interpreter, "mpg ~ .", "mtcars", workflows))
    assert len(outcomes[0]) == 3
    assert count_fits() <= before


@pytest.mark.parametrize("needs_session", [False, True])
def test_a_workflow_that_may_fail_gives_its_errors_as_outcomes(interpreter, needs_session):
    workflows = [
        ModelWorkflow(
            "w", ModelSpec.of("rpartXse", se=se), may_fail=True, needs_session=needs_session
        )
        for se in (-1, 1)
    ]
    failed, fitted = run(interpreter, make_task(interpreter, "mpg ~ .", "mtcars", workflows))
    assert [outcome.value.message for outcome in failed] == ["invalid 'se' argument"] * 3
    assert [len(outcome.value.values) for outcome in fitted] == [11, 11, 10]
