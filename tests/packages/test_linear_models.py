"""Arguments that go nowhere, and bad input, for the linear models and their packages."""

import subprocess
import sys

import pytest

from rformula.values import RError, UnsupportedError

FIT = "m <- lm(mpg ~ wt, mtcars); "


def test_a_stray_argument_is_a_warning_only_where_r_gives_one(interpreter, run_r):
    run_r(FIT + "p <- predict(m, data = mtcars); s <- step(m, trace = 0, data = mtcars)")
    assert interpreter.console.warnings == []
    assert "predict() makes no use of the argument 'data'" in "".join(interpreter.console.errors)
    run_r("m <- lm(mpg ~ wt, mtcars, family = binomial)")
    assert interpreter.console.warnings == [
        "In lm.fit(x, y, offset = offset, singular.ok = singular.ok, ...) :\n"
        " extra argument \u2018family\u2019 will be disregarded"
    ]


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("print(summary(m), zap.ind = 1)", "zap.ind"),
        ("rstudent(m, lm.influence(lm(mpg ~ hp, mtcars)))", "infl"),
        ("rstudent(m, lm.influence(lm(hp ~ wt, mtcars)))", "infl"),
        ("summary(lm(Species ~ ., iris))", "no factor"),
        ("anova(lm(Species ~ ., iris))", "no factor"),
        ("summary(aov(Species ~ ., iris))", "no factor"),
        ("hatvalues(m, NULL)", "infl"),
        ("confint(m, factor('wt'))", "parm"),
        ("confint(glm(am ~ wt, binomial, mtcars), NA)", "parm"),
        ("splines::ns(3, df = 2)", "single value"),
        ("MASS::fitdistr(21, 'normal')", "single value"),
        ("nls(rate ~ SSmicmen(conc, Vm, K), Puromycin, trace = TRUE)", "trace"),
        ("lm(mpg ~ wt, mtcars, method = 'model.frame')", "method"),
        ("leaps::regsubsets(mpg ~ ., mtcars, method = 'seqrep')", "seqrep"),
        ("summary.lm(glm(am ~ wt, binomial, mtcars))", "Gaussian"),
        ("dummy.coef(lm(mpg ~ poly(wt, 2) + factor(am), mtcars))", "matrix term"),
        ("glm(am ~ wt, binomial, mtcars, method = glm.fit)", "method"),
        ("step(m, keep = function(fit, aic) aic)", "keep"),
        ("lsfit(cbind(1:5, 2:6), c(1, 4, 2, 8, 5))", "collinear"),
        ("simulate(lm(Ozone ~ Wind, airquality, na.action = na.exclude))", "na.exclude"),
        ("car::vif(m, type = 'predictor')", "predictor"),
        ("car::vif(update(m, cbind(mpg, hp) ~ . + am))", "several responses"),
        ("car::linearHypothesis(update(m, cbind(mpg, hp) ~ .), 'wt = 0')", "several responses"),
        ("naresid(na.action(na.exclude(c(1, NA))), cars)", "data frame"),
        ("car::Anova(m, m)", "error"),
        ("car::Anova(update(m, . ~ . + I(-wt)), type = 3, singular.ok = TRUE)", "aliased"),
        ("car::residualPlots(update(m, weights = hp), plot = FALSE)", "weighted"),
        ("car::bcPower(cars, 0:1)", "a vector"),
        ("MASS::dropterm(m, test = 'Chisq')", "scale"),
        ("MASS::fitdistr(precip, dgamma, list(shape = 1))", "fitdistr"),
        ("MASS::rlm(mpg ~ wt, mtcars, init = c(30, -5))", "init"),
        ("MASS::lda(iris[1:4], iris$Species, na.action = na.omit)", "na.action"),
        ("lmtest::dwtest(update(m, . ~ . + I(-wt)))", "aliased"),
        ("sandwich::vcovHC(update(m, weights = am))", "weights of zero"),
        ("MASS::studres(update(m, weights = am))", "weights of zero"),
        ("broom::augment(update(m, weights = am))", "weights of zero"),
        ("MASS::polr(factor(gear) ~ wt + I(-wt), mtcars)", "aliased"),
        ("car::Anova(MASS::polr(factor(gear) ~ wt + hp, mtcars, method = 'probit'))", "logistic"),
        ("sandwich::vcovCL(m, ~cyl, 'HC3')", "HC3"),
        ("boot::boot(precip, function(x, i) mean(x[i]), 9, 'balanced')", "balanced"),
        ("broom::tidy(car::linearHypothesis(m, 'wt = 0'))", "linearHypothesis"),
    ],
)
def test_what_is_lacking_is_refused_by_name(run_r, code, named):
    with pytest.raises(UnsupportedError, match=named):
        run_r(FIT + code)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("MASS::rlm((mpg ~ wt)[1], mtcars)", "not a valid model"),
        ("lmtest::dwtest(factor(cyl) ~ wt, data = mtcars)", "not a factor"),
        ("car::linearHypothesis(m, factor(0:1))", "equations or a matrix"),
        ("car::ellipse(1:2, diag(c(1, NA)), 1, draw = FALSE)", "missing value"),
        ("MASS::theta.ml(factor(1:3), 2)", "missing value"),
        ("MASS::bandwidth.nrd(c(1, NA, 3))", "missing values"),
        ("MASS::boxcox(m, c(1, NA))", "without NA"),
        ("MASS::truehist(iris$Species)", "factors"),
        ("binomial()$dev.resids(1, c(0.2, 0.4), 1)", "argument mu"),
        ("broom::augment(kmeans(cars, 2), cars[1, ])", "one row for each"),
        ("boot::boot.ci(boot::boot(1:9, function(x, i) sum(x[i]), 9), type = NA)", "'type'"),
        ("lmtest::waldtest(m, vcov = 1:3)", "square matrix"),
        ("boot::boot.array(list(sim = 'ordinary'))", "not a result of boot"),
        ("nls(mpg ~ SSlogis(wt, a, a, 1), mtcars)", "a name of its own"),
        ("nls(mpg ~ SSlogis(am, a, b, c), mtcars)", "too few distinct"),
        ("car::recode(1:3, '1 2')", "in recode term"),
        ("drop1(m, scale = -1)", "must not be negative"),
        (".getXlevels(y ~ x, model.frame(m))", "mismatch"),
        ("model.offset(unname(model.frame(m)))", "not a model frame"),
        ("napredict(na.action(na.exclude(c(1, NA))), numeric())", "not among"),
    ],
)
def test_bad_input_gets_a_clear_error(run_r, code, message):
    with pytest.raises(RError, match=message):
        run_r(FIT + code)


def test_a_formula_that_is_expanded_again_keeps_its_own_environment(run_r):
    code = """
    slope <- function(scale) { x <- (1:4) * scale; y <- c(2, 4, 6, 8); coef(lm(y ~ x))[[2]] }
    cat(slope(1), slope(2))
    """
    assert run_r(code) == "2 1"


@pytest.mark.parametrize(
    "model",
    [
        "aov(yield ~ N + Error(block), npk)",
        "glm(carb ~ hp, MASS::negative.binomial(3), mtcars)",
        "nls(mpg ~ 1 / (k + wt), mtcars, list(k = 1), algorithm = 'plinear')",
        "nls(circumference ~ SSlogis(age, a, b, c), Orange)",
    ],
)
def test_a_saved_model_gives_the_same_summary(run_r, model):
    before = run_r(f"m <- {model}; saveRDS(m, 'm.rds'); summary(m); coef(m)")
    assert run_r("again <- readRDS('m.rds'); summary(again); coef(again)") == before


def test_glm_and_its_robust_covariances_import_no_large_library():
    code = (
        "import sys, rformula; rformula.evaluate('g <- glm(am ~ wt, binomial, mtcars);"
        "c(summary(g)$aic, sandwich::NeweyWest(g), sandwich::vcovCL(g, ~cyl))');"
        "print({'statsmodels', 'scipy.stats', 'formulaic'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout == "set()\n"
