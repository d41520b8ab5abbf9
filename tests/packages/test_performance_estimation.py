"""Behaviour that no recorded case shows: the package's defects put right, and bad input."""

import pytest

from rformula.values import RError

SET_UP = """
library(performanceEstimation)
quietly <- function(...) { capture.output(results <- performanceEstimation(...)); results }
scores <- function(...) results2table(quietly(...))$Score
thrice <- function(...) EstimationTask(..., method = CV(nFolds = 3))
cars <- PredTask(mpg ~ wt + hp, mtcars)
linear <- Workflow(learner = "lm")
"""


@pytest.fixture
def holds(run_r):
    run_r(SET_UP)
    return lambda text: run_r(text).endswith("[1] TRUE\n")


@pytest.mark.parametrize(
    "method",
    [
        "CV(2, 3, strat = TRUE)",
        "Bootstrap('.632', 3)",
        "MonteCarlo(3, 0.5, 10)",
        "CV(dataSplits = list(1:9, 30:50))",
    ],
)
@pytest.mark.parametrize(
    ("task", "pre", "kind", "metric"),
    [
        ("PredTask(Temp ~ ., airquality)", "knnImp", "NULL", "nmse"),
        ("PredTask(Kyphosis ~ ., rpart::kyphosis)", "undersample", "list(type = 'class')", "acc"),
    ],
)
def test_shared_work_scores_as_each_workflow_run_alone(holds, method, task, pre, kind, metric):
    assert holds(f"""
    grid <- function(...) c(
      workflowVariants(learner = "randomForest", learner.pars = list(ntree = c(8, 2)),
                       pre = "{pre}", ...),
      workflowVariants(learner = "rpartXse", learner.pars = list(se = 0:1), pre = "{pre}",
                       predictor.pars = {kind}, ...))
    plan <- EstimationTask("{metric}", {method})
    set.seed(1)
    shared <- scores({task}, grid(), plan)
    !anyNA(shared) && identical(shared, scores({task}, grid(.fullOutput = TRUE), plan))
    """)


@pytest.mark.parametrize(
    "claim",
    [
        # A user's method, learner and step are called, and their side effects happen.
        """n <- 0; predict.lm <- function(...) { n <<- n + 1; stats::predict.lm(...) }
        quietly(cars, linear, thrice()); n == 3""",
        """n <- 0; lm <- function(...) { n <<- n + 1; stats::lm(...) }
        quietly(cars, linear, thrice()); n == 3""",
        """shift <- function(form, train, test, preds, by) preds + sum(by)
        flow <- Workflow(learner = "lm", post = c("cast2int", "shift"),
                         post.pars = list(by = 1:2, supLim = 0))
        all(runWorkflow(flow, mpg ~ wt, mtcars, mtcars)$preds == 3)""",
        "set.seed(1); quietly(cars, linear, thrice()); a <- runif(1); set.seed(1); a == runif(1)",
        """local_task <- function() { d <- mtcars; PredTask(mpg ~ wt + hp, d) }
        identical(scores(local_task(), linear, thrice()), scores(cars, linear, thrice()))""",
        """d <- mtcars; task <- PredTask(mpg ~ wt, d); d <- d[1:12, ]
        length(getIterationsPreds(quietly(task, linear, thrice()), it = 1)) == 4""",
        """d <- transform(mtcars, y = log(mpg))
        identical(scores(PredTask(log(mpg) ~ wt, d), linear, thrice()),
                  scores(PredTask(y ~ wt, d), linear, thrice()))""",
        """flow <- Workflow(learner = "lm", type = "slide", relearn.step = 2)
        got <- runWorkflow(flow, dist ~ speed, datasets::cars[1:20, ], datasets::cars[21:23, ])
        refit <- lm(dist ~ speed, datasets::cars[3:22, ])
        identical(got$preds[3], predict(refit, datasets::cars[23, ]))""",
        "identical(standardPOST(mpg ~ wt, mtcars, mtcars, c(NA, 2), 'onlyPos'), c(NA, 2))",
        """filled <- standardPOST(Species ~ ., iris[41:100, ], iris, iris$Species[c(1, NA)],
                               "na2central")
        identical(filled, iris$Species[c(1, 51)])""",
        """res <- suppressWarnings(quietly(PredTask(Temp ~ ., airquality),
          c(linear, Workflow(learner = "rpart")), thrice("mse")))
        identical(is.na(rankWorkflows(res, stat = "max")[[1]]$mse$Estimate), c(FALSE, TRUE))""",
        """res <- quietly(cars, linear, EstimationTask("mse", Holdout(hldSz = 5)))
        length(getIterationsPreds(res, it = 1)) == 5""",
        """given <- MonteCarlo(dataSplits = list(list(train = 3:12, test = 20:25)))
        identical(getIterationsInfo(quietly(cars, linear, EstimationTask("mse", given)),
                                    it = 1)$train, 3:12)""",
        "length(workflowVariants(learner = 'kNN', predictor = NULL)) == 1",
        "classificationMetrics(c(1, 1, 2, 2), c(1, 2, 2, 2), 'lift') [[1]] == 2",
        """res <- quietly(cars, linear, thrice(c("totTime", "mse")))
        identical(getScores(res, 1, 1)[, "mse"], setNames(scores(cars, linear, thrice("mse")), 1:3))
        """,
        """res <- quietly(cars, linear, thrice()); saveRDS(res, "results.rds")
        identical(capture.output(summary(readRDS("results.rds"))), capture.output(summary(res)))""",
        "linear@pars$post <- 'onlyPos'; identical(names(linear@pars), c('learner', 'post'))",
        """d <- iris; d$Species[c(60, 140)] <- NA; d$constant <- 1
        identical(knnImputation(d)$Species, iris$Species)""",
        """d <- data.frame(x = c(1, 2, 9, 8.9), s = c("a", "a", "b", NA))
        identical(knnImputation(d, k = 1)$s, c("a", "a", "b", "b"))""",
        "identical(centralImputation(data.frame(x = c(TRUE, NA)))$x, c(TRUE, TRUE))",
        "centralValue(factor(c('b', 'c', 'c'), letters[1:3]), c(1, 1, 1)) == 'c'",
        """d <- droplevels(iris[c(1:12, 51:100), ])
        set.seed(1); a <- SMOTE(Species ~ ., d, perc.over = 300, perc.under = 150)
        set.seed(1); b <- smote(Species ~ ., d, perc.over = 3, perc.under = 1.5)
        identical(a, b) && all(table(a$Species) == c(48, 54))""",
    ],
)
def test_holds(holds, claim):
    assert holds(claim)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("quietly(cars, linear, EstimationTask(method = CV(nFolds = 33)))", "from 2 to 32"),
        ("quietly(cars, linear, EstimationTask(method = Holdout(hldSz = 32)))", "leaves none"),
        ("quietly(cars, linear, EstimationTask(method = MonteCarlo(1, 20, 12)))", "Invalid train"),
        ("quietly(cars, linear, EstimationTask(method = CV(dataSplits = list(40))))", "1 to 32"),
        ("quietly(cars, Workflow('absent'), thrice())", "workflow 'absent', repetition 1, fold 1"),
        ("quietly(list(), linear, thrice())", "class PredTask"),
        (
            "quietly(PredTask(Species ~ ., iris), Workflow(learner = 'rpart'), thrice())",
            r"(?s)expecting a vector as predictions.*task 'iris.Species'",
        ),
        ("Bootstrap(dataSplits = list(1:3))", "'train' and 'test'"),
        ("regressionMetrics(1, 1, 'nmae')", "train.y parameter not specified"),
        ("getScores(quietly(cars, linear, thrice()), 'svm', 1)", "no such workflow"),
        ("smote(Species ~ ., iris[48:100, ])", "more rows of the rarest class"),
        ("linear@colour", 'no slot of name "colour"'),
    ],
)
def test_bad_input_is_an_r_error(holds, text, message):
    with pytest.raises(RError, match=message):
        holds(text)
