"""Bad arguments to the learners' packages get R errors, and unused ones a note."""

import pytest

from rformula.values import RError
from rformula.values.errors import InternalError

TRAIN = "train(Species ~ ., iris, trControl = trainControl('cv', 2), {})"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (TRAIN.format("method = 'knn', k = 3"), '"k" matched by multiple'),
        (TRAIN.format("method = 'rf', mtry = 2"), '"mtry" matched by multiple'),
        ("tuneRF(iris[1:4], iris$Species, ntreeTry = 2, ntree = 2)", '"ntree" matched by multiple'),
        (
            "tune(e1071::svm, Species ~ ., data = iris, cost = 1, ranges = list(cost = 1:2))",
            "multiple",
        ),
        ("tune.knn(iris[1:4], y ~ x)", "must be frames, matrices or vectors"),
        ("tune.svm(Species ~ ., data = iris, cost = data.frame(a = 1:2))", "values to try"),
        ("predict(classDist(iris[1:4], iris$Species), iris[1:3])", "non-conformable"),
        ("xpred.rpart(rpart(mpg ~ wt, mtcars), xval = 1)", "two folds or more"),
        ("svm(iris[0], iris$Species)", "at least one predictor"),
        ("svm(Species ~ ., iris, coef0 = NaN)", "finite"),
        ("w <- 1:32; predict(svm(mpg ~ w, mtcars), data.frame(a = 1:2))", "does not match"),
        ("varImpPlot(randomForest(mpg ~ ., mtcars, ntree = 2), n.var = 0.5)", "n.var"),
        ("preProcess(unname(iris), 'BoxCox')", "column names"),
        ("ROCR::prediction(1:2, 1:2, label.ordering = c('1', NA))", "does not match"),
        ("r <- pROC::roc(mtcars$am, mtcars$wt); pROC::roc.test(r, unname(r))", "must be numeric"),
        ("pROC::multiclass.roc(iris$Species, c(Inf, 2:150))", "infinite"),
    ],
)
def test_is_refused(run_r, code, message):
    with pytest.raises(RError, match=message) as raised:
        run_r(code)
    assert not isinstance(raised.value, InternalError)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (TRAIN.format("method = 'rf', ntree = 2, ntrees = 5"), "ntrees"),
        (TRAIN.format("method = 'knn', prob = TRUE"), "prob"),
        (TRAIN.format("method = 'rpart', minbucket = 25"), "minbucket"),
        ("tune.svm(Species ~ ., data = iris, kernal = 'linear')", "kernal"),
        ("pROC::auc(mtcars$am, mtcars$wt, quiet = TRUE, colour = 2)", "colour"),
    ],
)
def test_an_argument_that_is_handed_on_in_vain_is_named(
    run_r, interpreter, monkeypatch, code, name
):
    notes = []
    monkeypatch.setattr(interpreter, "note", notes.append)
    run_r(code)
    assert any(f"makes no use of the argument '{name}'" in note for note in notes)


def test_a_fitted_model_is_no_axis_of_workflow_variants(run_r):
    printed = run_r("""
        fit <- lm(mpg ~ wt, mtcars)
        names(workflowVariants("mine", model = fit, pars = list(start = fit, k = 1:2)))
    """)
    assert printed == '[1] "mine.v1" "mine.v2"\n'
