import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import rformula as rf
from rformula.models.learner import LEARNER_MODULES, find_learner

SPECS = {"glm": "glm(family = binomial)", "step": "step(glm(family = binomial), trace = 0)"}


def learners_of(task):
    return [name for name in LEARNER_MODULES if task in find_learner(name).tasks]


@pytest.fixture(scope="module")
def cars():
    cars = rf.evaluate("mtcars")
    return cars[["wt", "hp"]], cars["mpg"]


@pytest.fixture(scope="module")
def flowers():
    flowers = rf.evaluate("iris").iloc[50:]
    return flowers.iloc[:, :4], np.where(flowers["Species"] == "virginica", 7, 3)


def test_gives_r_s_predictions_from_frames_and_arrays(cars):
    X, y = cars
    for model, table in [
        ("lm(mpg ~ wt + hp)", X),
        ("lm()", X.to_numpy()),
        ("lm(y ~ V1 + V2)", X.to_numpy()),
    ]:
        assert rf.Regressor(model).fit(table, y).predict(table)[2] == pytest.approx(25.2758187247)


@pytest.mark.parametrize("learner", learners_of("regression"))
def test_every_regression_learner_works_in_a_pipeline(cars, learner):
    model = make_pipeline(StandardScaler(), rf.Regressor(f"{learner}()", seed=1))
    fitted = pickle.loads(pickle.dumps(clone(model).fit(*cars)))
    assert fitted.score(*cars) > 0.5


@pytest.mark.parametrize("learner", learners_of("classification"))
def test_every_classification_learner_keeps_the_labels(flowers, learner):
    model = rf.Classifier(SPECS.get(learner, f"{learner}()"), seed=1)
    assert cross_val_score(model, *flowers, cv=2, error_score="raise").mean() > 0.8
    assert set(model.fit(*flowers).predict(flowers[0])) == {3, 7}


def test_grid_search_over_the_spec_s_options(flowers):
    search = GridSearchCV(
        rf.Classifier("rpart(xval = 0)"), {"cp": np.array([1.1, 0.01])}, cv=2, scoring="roc_auc"
    )
    assert search.fit(*flowers).best_estimator_.spec == rf.spec("rpart(xval = 0, cp = 0.01)")


def test_misuse_is_named(cars):
    with pytest.raises(NotFittedError):
        rf.Regressor("lm()").predict(cars[0])
    with pytest.raises(ValueError, match=r"not log\(mpg\)"):
        rf.Regressor("lm(log(mpg) ~ wt)").fit(*cars)
    with pytest.raises(rf.RError, match="no option 'depth'"):
        rf.Regressor("rpart()").set_params(depth=2)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("estimator", [rf.Regressor("lm()"), rf.Classifier("rpart()")], ids=repr)
def test_the_checks_of_scikit_learn_pass(estimator):
    as_in_r = {"check_supervised_y_no_nan": "rows with NA are dropped, and Inf is an RError"}
    results = check_estimator(estimator, expected_failed_checks=as_in_r, on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []
