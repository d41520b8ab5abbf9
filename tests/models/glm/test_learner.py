import pickle

import numpy as np
import pytest

from rformula.models.glm.family import Family
from rformula.models.glm.links import Link
from rformula.models.spec import ModelSpec
from rformula.values import RError


def fit(interpreter, formula, data, **options):
    spec = ModelSpec.of("glm", interpreter.run(formula, echo_values=False), **options)
    frame = interpreter.run(data, echo_values=False)
    with interpreter.active():
        return spec.fit(interpreter, frame), frame


def test_a_factor_response_gives_classes_and_probabilities(interpreter):
    model, frame = fit(interpreter, "factor(am) ~ wt", "mtcars", family="binomial")
    with interpreter.active():
        classes, chances = (
            model.predict(interpreter, frame),
            model.probabilities(interpreter, frame),
        )
    assert model.class_levels == ["0", "1"]
    assert (classes.data - 1 == chances.argmax(axis=1)).all()
    # With an intercept and the canonical link, the fitted chances add up to the successes.
    assert chances[:, 1].sum() == pytest.approx(13)


def test_a_pickled_fit_predicts_the_same(interpreter):
    probit = Family.of("binomial", Link("probit"))
    model, frame = fit(interpreter, "am ~ wt", "mtcars", family=probit)
    copy = pickle.loads(pickle.dumps(model))
    with interpreter.active():
        before, after = (each.predict(interpreter, frame).data for each in (model, copy))
    assert (before == after).all()
    assert repr(copy.spec) == 'glm(am ~ wt, family = binomial(link = "probit"))'


def test_a_large_fit_solves_its_score_equations(interpreter):
    data = "set.seed(1); x <- matrix(rnorm(2e5), ncol = 10); data.frame(x, y = rpois(2e4, exp(x[, 1] / 3)))"
    model, _ = fit(interpreter, "y ~ .", data, family="poisson")
    scores = model.design().T @ model.residuals_of("response")
    np.testing.assert_allclose(scores, 0, atol=1e-4)


def test_an_unknown_family_lists_the_known_ones():
    with pytest.raises(RError, match="quasipoisson"):
        ModelSpec.of("glm", family="logistic").settings()
