"""What every registered learner promises, for each task that it does."""

import pickle

import numpy as np
import pytest

from rformula.models.learner import LEARNER_MODULES, find_learner
from rformula.models.spec import ModelSpec
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.model_calls import as_record, describe
from rformula.values import Double, RError, as_character
from rformula.values.errors import InternalError
from rformula.values.factors import is_factor, levels_of

DATA = """
set.seed(1)
d <- data.frame(a = runif(90), b = rnorm(90), g = factor(rep(c("u", "v", "w"), 30)))
d$y <- 6 * d$a + (d$g == "v") + rnorm(90, sd = 0.3)
"""
RESPONSES = {"regression": "", "classification": 'd$y <- factor(ifelse(d$y > 3.3, "yes", "no"))'}
CALLS = {
    ("knn3", "regression"): "knn3(k = 3)",
    ("glm", "classification"): "glm(family = binomial)",
    ("step", "regression"): "step(lm(), trace = 0)",
    ("step", "classification"): "step(glm(family = binomial), trace = 0)",
    ("randomForest", "regression"): "randomForest(ntree = 25)",
    ("randomForest", "classification"): "randomForest(ntree = 25)",
    ("xgboost", "regression"): "xgboost(nrounds = 10, nthreads = 1)",
    ("xgboost", "classification"): "xgboost(nrounds = 10, nthreads = 1)",
}
"""For the learners that need, or are quicker with, more than their name."""

pytestmark = pytest.mark.parametrize(
    ("learner", "task"),
    [(name, task) for name in LEARNER_MODULES for task in sorted(find_learner(name).tasks)],
)


class Trial:
    def __init__(self, session, learner, task):
        self.session = session
        self.value(DATA + RESPONSES[task])
        call = self.value(f"quote({CALLS.get((learner, task), learner + '()')})")
        with session.active():
            spec = describe(session, call, session.global_env)
        self.spec = spec.with_formula(self.value("y ~ ."))

    def value(self, text):
        return self.session.run(text, echo_values=False)

    def fit(self, data="d"):
        frame = self.value(data)
        self.session.random.seed(7)
        with self.session.active():
            return self.spec.fit(self.session, frame)

    def predict(self, fit, data="d", session=None):
        frame, session = self.value(data), session or self.session
        session.random.seed(8)
        with session.active():
            return fit.predict(session, frame)

    def predictions_unless_refused(self, training, new):
        """None after an R error; a fault of ours fails the test."""
        try:
            return self.predict(self.fit(training), new)
        except InternalError:
            raise
        except RError:
            return None


@pytest.fixture
def trial(interpreter, learner, task):
    if learner == "xgboost":
        pytest.importorskip("xgboost")
    return Trial(interpreter, learner, task)


def assert_same(one, other):
    if is_factor(one):
        assert as_character(one).to_list() == as_character(other).to_list()
    else:
        np.testing.assert_allclose(one.data, other.data, rtol=1e-12)


def test_learns_a_plain_signal(trial, task):
    fit = trial.fit()
    predicted, actual = trial.predict(fit), trial.value("d$y")
    if task == "regression":
        assert isinstance(predicted, Double)
        assert fit.class_levels is None
        assert np.mean((predicted.data - actual.data) ** 2) < 0.25 * np.var(actual.data)
    else:
        assert levels_of(predicted) == fit.class_levels == ["no", "yes"]
        assert np.mean(predicted.data == actual.data) > 0.8


def test_probabilities_follow_the_levels(trial, learner, task):
    if learner == "svm":
        trial.spec = trial.spec.with_options(probability=True)
    fit, frame = trial.fit(), trial.value("d")
    if task == "regression":
        with pytest.raises(RError, match="probabilities"), trial.session.active():
            fit.probabilities(trial.session, frame)
        return
    with trial.session.active():
        shares = fit.probabilities(trial.session, frame)
    np.testing.assert_allclose(shares.sum(axis=1), np.ones(90), rtol=1e-6)
    assert np.mean(shares.argmax(axis=1) + 1 == trial.value("d$y").data) > 0.8


def test_spec_and_fit_survive_pickling(trial):
    fit = trial.fit()
    spec, copy = pickle.loads(pickle.dumps((trial.spec, fit)))
    assert isinstance(spec, ModelSpec)
    assert spec == trial.spec
    assert_same(trial.predict(copy, session=Interpreter()), trial.predict(fit))


def test_same_seed_gives_the_same_fit_and_stream(trial):
    first, state = trial.fit(), trial.session.random.state
    second = trial.fit()
    assert np.array_equal(trial.session.random.state, state)
    assert np.array_equal(trial.predict(first).data, trial.predict(second).data)


def test_fitting_and_predicting_leave_the_data_alone(trial):
    before = pickle.dumps([column.data for column in trial.value("d").data])
    trial.predict(trial.fit())
    assert pickle.dumps([column.data for column in trial.value("d").data]) == before


def test_r_code_can_read_every_field_and_print_the_fit(trial):
    fit = trial.fit()
    with trial.session.active():
        record = as_record(fit)
        assert len(record.data) == len(record.names)
        trial.session.print_value(record)
    assert "".join(trial.session.console.output).strip()


def test_new_data_needs_no_response_and_may_reorder_columns_and_levels(trial):
    fit = trial.fit()
    changed = 'transform(d[c("g", "b", "a")], g = factor(g, c("w", "u", "v")))'
    assert_same(trial.predict(fit, changed), trial.predict(fit))


def test_a_missing_value_in_new_data_affects_only_its_row(trial):
    fit = trial.fit()
    gappy = trial.predict(fit, "within(d, { a[89] <- NA; g[90] <- NA })")
    assert len(gappy) == 90
    whole = trial.predict(fit)
    assert_same(*(p.like(p.data[:88], p.attributes).with_names(None) for p in (gappy, whole)))


def test_a_new_level_is_refused_or_treated_as_missing(trial):
    new = 'transform(d, g = factor(replace(as.character(g), 90, "new")))'
    predicted = trial.predictions_unless_refused("d", new)
    if predicted is not None:
        assert_same(predicted, trial.predict(trial.fit(), "within(d, g[90] <- NA)"))


@pytest.mark.parametrize("rows", [0, 1])
def test_predicts_for_one_row_and_for_none(trial, rows):
    fit = trial.fit()
    predicted, whole = trial.predict(fit, f"head(d, {rows})"), trial.predict(fit)
    assert_same(predicted, whole.like(whole.data[:rows], whole.attributes).with_names(None))


@pytest.mark.parametrize("training", ["d[1, ]", "transform(d, y = y[1])"], ids=["row", "constant"])
def test_one_value_of_the_response_is_refused_or_predicted(trial, task, training):
    predicted, value = trial.predictions_unless_refused(training, "d[1, ]"), trial.value("d$y[1]")
    if predicted is not None and task == "regression":
        np.testing.assert_allclose(predicted.data, value.data, rtol=1e-6)
    elif predicted is not None:
        assert_same(predicted, value)


@pytest.mark.parametrize("training", ["d[0, ]", "transform(d, y = y[NA_integer_])"])
def test_data_without_a_usable_row_is_refused(trial, training):
    with pytest.raises(RError) as refusal:
        trial.fit(training)
    assert not isinstance(refusal.value, InternalError)
