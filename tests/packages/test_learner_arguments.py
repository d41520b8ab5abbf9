"""Bad arguments to the learners' packages get R errors, and unused ones a note."""

import pytest

from rformula.values import RError, UnsupportedError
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
        ("predict(knn3(Species ~ ., iris), iris[NA_integer_, ])", "no missing values"),
        ("knn3(mtcars[1:2], mtcars$am)", "must be a factor"),
        ("downSample(1:7, factor(c(1, 1, 1, NA, 2, 2, 2)))", "larger than the population"),
        ("createFolds(factor(rep(NA, 9), 'a'), 3)", "not missing"),
        ("train(mpg ~ wt, mtcars, method = 'lm', trControl = list())", "resampling method"),
        ("spatialSign(data.frame(a = 1:2, b = gl(2, 1)))", "factor data"),
        ("caTools::colAUC(data.frame(a = gl(4, 1)), gl(2, 2))", "must be numeric"),
        ("rpart.control(cp = factor(0.1))", "invalid 'cp'"),
        ("rfe(mtcars[-1], mtcars$mpg, factor(3:4))", "not a factor"),
        ("lift(gl(2, 2)[1:2] ~ I(1:2))", "two levels"),
        ("svm(iris[1:4], probability = TRUE)", "one-class"),
        ("findLinearCombos(airquality)", "NA/NaN/Inf"),
        ("trainControl(savePredictions = 'yes')", "savePredictions"),
        ("twoClassSummary(data.frame(obs = gl(2, 2), pred = gl(2, 2)), c('1', NA))", "not match"),
    ],
)
def test_is_refused(run_r, code, message):
    with pytest.raises(RError, match=message) as raised:
        run_r(code)
    assert not isinstance(raised.value, InternalError)


@pytest.mark.parametrize(
    "code",
    [
        "createTimeSlices(1:9, 2.5)",
        "filterVarImp(airquality[1:2], factor(airquality$Month))",
        "train(mpg ~ wt, mtcars, method = 'lm', trControl = trainControl('cv', 2.5))",
        "maxDissim(airquality[4:5, ], airquality[1:3, ])",
        "findCorrelation(cor(airquality), 0.4)",
        "sensitivity(factor(c(1, NA, 2)), factor(c(1, 1, 2)), na.rm = FALSE)",
        "calibration(factor(am) ~ wt, mtcars, cuts = c(0, 0.5, 1))",
        "knn3(Species ~ ., iris, 3)",
        "ipred::bagging(mpg ~ wt, mtcars, nbagg = 2)$mtrees[[1]]$btree",
        "pROC::roc(mtcars$am, mtcars$wt, ci = TRUE, of = 'se')",
        "pROC::roc.test(am ~ wt + hp, mtcars)",
        "pROC::coords(pROC::roc(mtcars$am, mtcars$wt), 0.2, input = 'fpr')",
        "pROC::multiclass.roc(iris$Species, cbind(setosa = 1:150, virginica = 1))",
        "ROCR::prediction(c(1, Inf), 0:1)",
        "xgboost(mtcars[1:2], mtcars[3:4])",
        "xgboost(mtcars[1:2], mtcars$am, early_stopping = 2)",
        "xgb.train(list(objective = identity), xgb.DMatrix(mtcars, label = mtcars$am), 1)",
        "xgb.importance(xgboost(mtcars[1:2], mtcars$am, nrounds = 1, booster = 'gblinear'))",
    ],
)
def test_a_form_that_only_r_has_cannot_be_hidden_by_try(run_r, code):
    with pytest.raises(UnsupportedError):
        run_r(f"try({code})")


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


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("createResample(1)", "fewer than two"),
        ("groupKFold(diag(3))", "several columns"),
        ("twoClassSummary(data.frame(obs = gl(2, 2), pred = gl(2, 2)))", "'lev'"),
        ("mnLogLoss(data.frame(obs = gl(2, 2), pred = gl(2, 2)), c('2', '1'))", "in order"),
        ("BoxCoxTrans(as.matrix(mtcars))", "a matrix"),
        ("train(iris[4:5], iris[[1]], method = 'knn')", "no factors"),
        ("train(airquality[1:2], airquality$Temp, method = 'knn')", "no missing values"),
        ("train(iris[1:2], replace(iris$Species, 1, NA), method = 'lda')", "no missing values"),
        ("knnreg(airquality[1:2], airquality$Temp)", "no missing values"),
        ("lift(gl(2, 2) ~ c(1, NA, 0, 0))", "no missing values"),
        ("calibration(gl(2, 2) ~ I(1:4))", "from 0 to 1"),
        ("sbf(as.matrix(iris[1:4]), iris$Species, sbfControl(caret::ldaSBF))", "not a matrix"),
        ("rfe(iris[1:4], gl(2, 75), rfeControl = rfeControl(caret::lmFuncs))", "not classes"),
        ("pickVars(data.frame(var = 'a', Overall = gl(1, 1)), 1)", "no factor"),
        ("naiveBayes(iris[1:3, 1:2], c(1, NaN, 2))", "NaN as a class"),
        ("predict(svm(Species ~ ., iris), iris, probability = TRUE)", "fitted with probability"),
        ("predict(ipred::bagging(mpg ~ wt, mtcars), data.frame(wt = c(NA, 3)))", "every value"),
    ],
)
def test_input_on_which_r_gives_nonsense_is_refused(run_r, code, message):
    with pytest.raises(UnsupportedError, match=message):
        run_r(code)
