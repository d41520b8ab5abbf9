import io
import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rformula as rf
from rformula.interfaces.comparison import compare

DOCS = Path(__file__).parents[2] / "docs" / "model-comparison.md"


@pytest.fixture(scope="module")
def cars():
    return rf.evaluate("mtcars")


def test_scores_are_those_of_performance_estimation_in_r(cars):
    results = compare(
        {"lm": "lm()", "tree": rf.spec("rpart(minsplit = 8)")},
        "mpg ~ wt + hp + qsec",
        cars,
        metrics=["mse", "mae"],
        method="CV(nReps = 2, nFolds = 4)",
    )
    means = results.to_pandas().groupby(["Workflow", "Metric"])["Score"].mean()
    # From the case experiments/cv_lm_against_tree.
    assert means.tolist() == pytest.approx([2.1876519, 7.944302, 2.5394048, 10.352094], rel=1e-7)
    assert "2  workflows applied to  1  predictive tasks" in str(results)
    assert "avg      7.944302 2.1876519" in str(results.summary())
    assert rf.evaluate("workflowNames(x)", x=results).tolist() == ["lm", "tree"]


def test_every_classifier_predicts_classes_of_a_text_response():
    rows = np.arange(40)
    frame = pd.DataFrame({"x": rows % 2 * 9 + np.sin(rows), "y": np.array(["a", "b"])[rows % 2]})
    models = ["rpart()", "randomForest(ntree = 5)", "svm()", "naiveBayes()", "knn()", "lda()"]
    scores = compare(models, "y ~ x", frame, metrics="acc", method="CV(nFolds = 2)").to_pandas()
    assert scores["Score"].tolist() == [1] * 12


def test_a_logistic_regression_is_scored_as_a_classifier():
    frame = rf.evaluate("transform(mtcars, am = factor(am))")
    results = compare(
        ["glm(family = binomial)"], "am ~ mpg", frame, metrics="acc", method="LOOCV()"
    )
    # From GNU R, by a loop over glm() and predict().
    assert results.to_pandas()["Score"].mean() == 0.6875


def test_several_tasks_and_a_models_own_formula(cars):
    both = compare(["lm()"], ["mpg ~ wt", "mpg ~ hp"], cars, metrics="mae").to_pandas()
    own = compare(["lm()", "lm(mpg ~ hp)"], "mpg ~ wt", cars, metrics="mae").to_pandas()
    assert both["Task"].unique().tolist() == ["mpg.v1", "mpg.v2"]
    assert both["Score"].tolist() == own["Score"].tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"specs": []}, "at least one model"),
        ({"specs": [3]}, "at least one model"),
        ({"specs": ["lm(hp ~ wt)"]}, "does not predict mpg"),
        ({"formula": "mpg ~ colour"}, "no column 'colour'"),
        ({"data": [1, 2]}, "must be a data frame"),
        ({"method": "3"}, "'method' must be"),
        ({"method": "CV(nFolds = 33)"}, "from 2 to 32"),
        ({"metrics": "r2"}, "don't know how to calculate -> r2"),
        ({"workers": 0}, "1 or more"),
        ({"cluster": 3}, "must be a Dask client"),
    ],
)
def test_bad_arguments_are_named(cars, arguments, message):
    with pytest.raises(rf.RError, match=message):
        compare(**{"specs": ["lm()"], "formula": "mpg ~ wt", "data": cars} | arguments)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_in_a_terminal(cars, monkeypatch, capsys, is_terminal):
    errors = io.StringIO()
    errors.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", errors)
    monkeypatch.setattr("rformula.resampling.workers.PROGRESS_DELAY", 0)
    compare(["lm()"], "mpg ~ wt", cars)
    assert ("/10 [" in errors.getvalue()) == is_terminal
    assert capsys.readouterr().out == ""


def test_the_documented_snippets_run(capsys):
    snippets = re.findall(r"```python\n(.*?)```", DOCS.read_text(), re.S)
    exec("\n".join(snippets), {})  # noqa: S102
    assert "$swiss.Fertility" in capsys.readouterr().out
