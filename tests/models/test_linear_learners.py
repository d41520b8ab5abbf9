import pickle

import numpy as np
import pytest

from rformula.models.linear.fit import LinearFit
from rformula.models.spec import ModelSpec
from rformula.runtime.model_calls import describe
from rformula.syntax.parser import parse_expression
from rformula.values import RError, UnsupportedError

# From GNU R: coef(step(lm(mpg ~ ., mtcars), direction = "backward")).
STEPPED = {"(Intercept)": 9.617781, "wt": -3.916504, "qsec": 1.225886, "am": 2.935837}


@pytest.fixture
def value(interpreter):
    return lambda text: interpreter.run(text, echo_values=False)


def spec_of(interpreter, text):
    with interpreter.active():
        return describe(interpreter, parse_expression(text), interpreter.global_env)


@pytest.mark.parametrize("base", ["lm(mpg ~ .)", "..."])
def test_step_as_a_spec(interpreter, value, base):
    spec = spec_of(interpreter, f"step({base}, direction = 'backward', trace = 0)")
    if base == "...":
        assert spec.base == ModelSpec("lm")
        spec = spec.with_formula(value("mpg ~ ."))
    with interpreter.active():
        fit = spec.fit(interpreter, value("mtcars"))
    assert dict(zip(fit.coefficient_names, fit.coefficients, strict=True)) == pytest.approx(STEPPED)
    assert fit.design().shape == (32, 4)
    assert fit.response[0] == 21


def test_a_pickled_fit_predicts_alike(interpreter, value):
    fit = value("k <- 2; lm(mpg ~ poly(wt, k) * factor(am) + offset(hp / 100), mtcars)").payload
    restored, new = pickle.loads(pickle.dumps(fit)), value("mtcars[1:3, ]")
    with interpreter.active():
        assert (
            restored.predict(interpreter, new).to_list() == fit.predict(interpreter, new).to_list()
        )


@pytest.mark.parametrize(
    "code",
    [
        "lm(Ozone ~ poly(Wind, 2) + factor(Month), airquality, weights = Temp, offset = Day / 10)",
        "glm(am ~ wt, binomial('probit'), mtcars)",
    ],
)
def test_a_plain_list_is_restored_unless_its_coefficients_differ(interpreter, value, code):
    fit = value(f"m <- {code}").payload
    plain = value("plain <- structure(lapply(m, identity), class = class(m))")
    edited = value("plain$coefficients[1] <- 0; plain")
    with interpreter.active():
        np.testing.assert_allclose(LinearFit.restored(plain).coefficients, fit.coefficients)
        assert LinearFit.restored(edited) is None


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("lm(dist ~ sped, cars)", "Did you mean 'speed'?"),
        ("lm(mpg ~ log(Wt), mtcars)", "Did you mean 'wt'?"),
        ("lm(Sepal.Width ~ Species, iris[1:50, ])", "'Species' has only the level 'setosa'"),
        ("lm(dist ~ speed + gone, cbind(cars, gone = NA_real_))", "missing for 'gone' in 50"),
        ("lm(Sepal.Width ~ ., cbind(iris, gone = NA_real_))", "missing for 'gone' in 150"),
        ("lm(mpg ~ log(am), mtcars)", "'log(am)' is not a finite number in row Hornet 4 Drive"),
        ("predict(lm(len ~ supp, ToothGrowth), data.frame(supp = 'x'))", "levels OJ, VC"),
        ("step(lm(Wind ~ Temp + Solar.R, airquality))", "'- Solar.R' went from 146 rows to 153"),
    ],
)
def test_errors_name_the_culprit(value, code, advice):
    with pytest.raises(RError) as raised:
        value(code)
    assert advice in raised.value.hint


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("step(lm(dist ~ speed, cars), keep = identity)", "keep"),
        ("rstudent(lm(cbind(mpg, hp) ~ wt, mtcars))", "several responses"),
        ("summary(aov(len ~ supp, ToothGrowth), keep.zero.df = FALSE)", "keep.zero.df"),
    ],
)
def test_what_is_lacking_is_refused_by_name(value, code, named):
    with pytest.raises(UnsupportedError, match=named):
        value(code)
