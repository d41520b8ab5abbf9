import numpy as np
import pytest

from rformula.plots.charts.rank_diagram import joined_groups
from rformula.plots.page import Lines, Text

EXPERIMENT = """
library(performanceEstimation)
tasks <- c(PredTask(mpg ~ wt, mtcars, "cars"), PredTask(Volume ~ ., trees, "trees"), PredTask(dist ~ ., cars, "stop"))
flows <- workflowVariants(learner = "rpart", learner.pars = list(maxdepth = 1:3, minsplit = 6))
res <- performanceEstimation(tasks, flows, EstimationTask("nmse", CV(nFolds = 4)))
"""


def test_scores_are_boxed_by_task_and_workflow(run_r, plots):
    run_r(f"{EXPERIMENT}plot(res)")
    (figure,) = plots.figures()
    assert [len(axes.collections[-1].get_offsets()) for axes in figure.axes] == [12] * 3
    assert [x.get_text() for x in figure.axes[0].get_xticklabels()] == [
        "rpart.v1",
        "rpart.v2",
        "rpart.v3",
    ]
    assert "Cross Validation Performance Estimation Results" in [x.get_text() for x in figure.texts]


@pytest.mark.parametrize("diagram", ["CDdiagram.BD", "CDdiagram.Nemenyi"])
def test_lines_rise_from_the_mean_ranks(run_r, plots, diagram):
    run_r(f"{EXPERIMENT}tests <- pairedComparisons(res); {diagram}(tests)")
    ranks = sorted(map(float, run_r("cat(tests$nmse$avgRksWFs)").split()))
    (panel,) = plots.pages[0].panels
    assert [line.x[0] for line in panel.all(Lines)] == pytest.approx(ranks)
    assert {"rpart.v1", "rpart.v2", "rpart.v3"} <= {text.label for text in panel.all(Text)}


def test_bars_join_only_the_longest_runs():
    assert joined_groups(np.array([1, 1.5, 2.2, 3, 6]), 1.6) == [(1, 2.2), (1.5, 3)]
