import pytest

from rformula.models.learner import Learner, find_learner
from rformula.models.spec import ModelSpec
from rformula.values import RError, UnsupportedError


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("rpart(mpg ~ wt, mtcars, method = 'poisson')", "method = 'poisson'"),
        ("rpart(mpg ~ wt, mtcars, method = 'e')", "method = 'exp'"),
        ("rpart(cbind(hp, carb) ~ wt, mtcars)", "matrix response"),
        ("rpart(mpg ~ wt, mtcars, method = list())", "as 'method'"),
    ],
)
def test_other_methods_are_refused_by_name(run_r, call, message):
    with pytest.raises(UnsupportedError, match=message):
        run_r(call)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("rpart(mpg ~ 1, mtcars)", "at least one predictor"),
        ("rpart(mpg ~ wt, mtcars[0, ])", "no rows"),
        ("rpart(mpg ~ wt, mtcars, cp = NA)", "invalid 'cp'"),
        ("rpart(mpg ~ wt, mtcars, minsplit = 'a')", "invalid 'minsplit'"),
        ("rpart(mpg ~ wt, mtcars, cost = NA)", "must be positive"),
        ("rpart(y ~ x, list(y = factor(c(1, NA)), x = 1:2), na.action = na.pass)", "missing"),
        ("prune(rpart(mpg ~ wt, mtcars), c(0.1, 0.2))", "invalid 'cp'"),
        ("rpartXse(mpg ~ wt, mtcars, se = -1)", "invalid 'se'"),
    ],
)
def test_bad_input_is_named(run_r, call, message):
    with pytest.raises(RError, match=message):
        run_r(call)


def test_classes_that_never_occur_have_probability_zero(run_r):
    code = "cat(predict(rpart(Species ~ ., iris[1:100, ]), iris[c(1, 150), ]))"
    assert run_r(code) == "1 0 0 1 0 0"


@pytest.mark.parametrize(("package", "function"), [("DMwR", "rpart"), ("DMwR2", "rpart::rpart")])
def test_rpartxse_keeps_its_inner_call(run_r, package, function):
    run_r(f"k <- 2; fit <- {package}::rpartXse(mpg ~ wt, mtcars, maxdepth = k, method = 'anova')")
    assert run_r("cat(deparse(fit$call, 500))") == (
        f'{function}(formula = form, data = data, method = "anova", cp = cp, '
        "minsplit = minsplit, maxdepth = ..1)"
    )
    assert run_r("cat(unlist(fit$control[c('cp', 'minbucket', 'maxdepth')]))") == "0 2 2"


@pytest.mark.parametrize(
    "specs",
    [[ModelSpec.of("rpart")], [ModelSpec.of("rpartXse", se=se) for se in (0, 1, 3)]],
    ids=["rpart", "rpartXse"],
)
def test_variants_predict_and_draw_as_plain_fits_do(interpreter, specs):
    data, formula = interpreter.run("airquality"), interpreter.run("Ozone ~ .")
    specs = [spec.with_formula(formula) for spec in specs]
    learner, outcomes = find_learner(specs[0].learner), []
    for fit_variants in (type(learner).fit_variants, Learner.fit_variants):
        interpreter.random.seed(3)
        with interpreter.active():
            variants = fit_variants(learner, interpreter, specs, data)
            outcomes.append(
                [
                    (fit.predict(interpreter, data).to_list(), stream.tolist())
                    for fit, stream in variants
                ]
            )
    assert outcomes[0] == outcomes[1]
