"""What the recorded cases cannot show: workers, warnings, refusals, plots and start-up."""

import subprocess
import sys

import pytest

from rformula.values import RError, UnsupportedError

FOREST = """
set.seed(1)
fit <- train(Species ~ ., iris, ntree = 10, trControl = trainControl("cv", 3, {}))
print(fit$results, digits = 15); runif(1)
"""
TREES = """
control <- trainControl("cv", 3)
set.seed(1); a <- train(Species ~ ., iris, method = "rpart", trControl = control)
set.seed(1); b <- train(Species ~ ., iris, method = "lda", trControl = control)
"""


def test_results_do_not_depend_on_the_workers(run_r):
    alone = run_r(FOREST.format("allowParallel = FALSE"))
    assert run_r("options(rformula.workers = 3)" + FOREST.format("allowParallel = TRUE")) == alone


def test_a_failing_fold_is_named_and_scored_as_missing(run_r, interpreter):
    printed = run_r("""
        rare <- data.frame(y = iris$Species, a = iris$Sepal.Length, b = c(1, rep(0, 149)))
        fit <- train(y ~ ., rare, method = "lda", trControl = trainControl("cv", 3))
        sum(is.na(fit$resample$Accuracy))
    """)
    assert printed == "[1] 1\n"
    assert interpreter.console.warnings[0].startswith("model fit failed for Fold")


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ('train(mpg ~ wt, mtcars, method = "gbm")', "gbm"),
        ('train(mpg ~ wt, mtcars, trControl = trainControl("adaptive_cv"))', "adaptive_cv"),
        ('train(Species ~ ., iris, trControl = trainControl(sampling = "smote"))', "smote"),
        ('preProcess(trees, "bagImpute")', "bagImpute"),
        ("roc(mtcars$am, mtcars$wt, smooth = TRUE)", "smooth"),
        ('performance(prediction(1:2, 0:1), "prbe")', "prbe"),
    ],
)
def test_what_is_lacking_is_refused_by_name(run_r, code, named):
    with pytest.raises(UnsupportedError, match=named):
        run_r(code)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("train(mpg ~ wt, mtcars, trControl = trainControl(index = list(99)))", "between 1 and 32"),
        ("train(airquality[3:4], airquality$Ozone)", "missing values in the outcome"),
        ("createDataPartition(c(NA, NA))", "not missing"),
        ('preProcess(trees, "knnImpute", k = NA)', "invalid 'k'"),
        ('confusionMatrix(iris$Species, iris$Species, dnn = "a")', "two names"),
        ("coords(iris)", "made by roc"),
    ],
)
def test_bad_input_gets_an_r_error(run_r, code, message):
    with pytest.raises(RError, match=message):
        run_r(code)


@pytest.mark.parametrize(
    "code",
    [
        TREES + "plot(a)",
        TREES + "plot(varImp(b))",
        TREES + "bwplot(resamples(list(a, b)))",
        TREES + "dotplot(resamples(list(a, b)))",
        *(
            f'featurePlot(iris[1:4], iris$Species, "{kind}")'
            for kind in ("strip", "box", "density", "pairs")
        ),
        "plot(roc(mtcars$am, mtcars$wt), print.auc = TRUE, print.thres = TRUE)",
        'plot(performance(prediction(mtcars$wt, mtcars$am), "tpr", "fpr"), colorize = TRUE)',
    ],
)
def test_each_plot_takes_one_page_and_restores_the_layout(run_r, plots, code):
    assert run_r(f'{code}\npar("mfrow"); invisible(dev.off())') == "[1] 1 1\n"
    assert len(plots.pages) == 1


def test_attaching_and_splitting_import_no_heavy_library():
    script = (
        "import sys; from rformula.runtime.interpreter import Interpreter;"
        "Interpreter().run('library(caret); c <- trainControl(); f <- createFolds(1:20)');"
        "print({'pandas', 'scipy', 'numba', 'matplotlib', 'plotnine'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout == "set()\n"


def test_printing_a_plot_writes_no_text(run_r, plots):
    run_r(
        "m <- caret::train(mpg ~ ., mtcars, method = 'knn', trControl = caret::trainControl('cv', 3))"
    )
    assert run_r("print(plot(m))") == ""
    assert len(plots.figures()) == 1
