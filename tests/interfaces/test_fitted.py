"""Expected numbers are GNU R's, as is each recorded/NAME.out for the NAME.R beside it."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rformula as rf

RECORDED = Path(__file__).parent / "recorded"
TWO_CARS = ["Datsun 710", "Toyota Corolla"]


def recorded(name):
    return (RECORDED / f"{name}.out").read_text(encoding="utf-8").removesuffix("\n")


@pytest.fixture(scope="module")
def cars():
    return rf.evaluate("mtcars")


@pytest.fixture(scope="module")
def fit(cars):
    return rf.lm("mpg ~ wt + hp", cars)


def test_reports_are_r_text_and_tables(fit):
    assert str(fit.summary()) == recorded("summary_lm")
    assert str(fit.anova()) == recorded("anova_lm")
    assert fit.summary().to_pandas().loc["wt", "Std. Error"] == pytest.approx(0.63273349438)
    assert fit.anova().to_pandas()["Df"].to_dict() == {"wt": 1, "hp": 1, "Residuals": 29}


def test_every_way_of_fitting_gives_r_coefficients(cars, fit):
    fits = [
        fit,
        rf.evaluate("lm(mpg ~ wt + hp)", data=cars),
        rf.spec("lm(mpg ~ wt + hp)").fit(data=cars),
        rf.spec("lm(mpg ~ wt + hp, data = mtcars)").fit(),
        rf.spec("lm()").fit("mpg ~ wt + hp", cars),
    ]
    for each in fits:
        assert each.coef.to_dict() == pytest.approx(
            {"(Intercept)": 37.2272701164472, "wt": -3.8778307424047, "hp": -0.0317729469822}
        )
        assert each.update(". ~ . - hp").formula == "mpg ~ wt"


def test_predictions_carry_the_index_and_keep_incomplete_rows(cars, fit):
    new = cars.loc[[*TWO_CARS, "Valiant"]].set_axis([9, 9, 4])
    new.loc[4, "wt"] = None
    predicted = fit.predict(new)
    assert predicted.index.tolist() == [9, 9, 4]
    assert predicted.tolist() == pytest.approx([25.2758187247, 28.0462091503, np.nan], nan_ok=True)
    assert list(fit.predict(new, interval="confidence")) == ["fit", "lwr", "upr"]


def test_update_with_other_data_leaves_the_first_fit_alone(cars):
    first = rf.lm("mpg ~ wt + hp", cars)
    second = first.update(data=cars.head(10))
    assert len(second.update(". ~ wt").residuals) == 10
    assert len(first.update(". ~ wt").residuals) == 32


def test_step_from_a_fit_and_from_a_spec(cars):
    assert rf.lm("mpg ~ .", cars).step(direction="backward").formula == "mpg ~ wt + qsec + am"
    spec = rf.spec("step(..., direction='backward', trace=0)")
    assert spec.fit("mpg ~ .", cars).formula == "mpg ~ wt + qsec + am"


def test_seeded_tree_is_r_s(cars):
    tree = rf.rpart("mpg ~ .", cars, seed=1234, minsplit=6)
    assert str(tree.printcp()) == recorded("printcp")
    same = rf.spec("rpart(minsplit = 6)").fit("mpg ~ .", cars, seed=1234)
    pd.testing.assert_frame_equal(same.printcp().to_pandas(), tree.printcp().to_pandas())


def test_other_learners(cars):
    two = cars.loc[TWO_CARS]
    assert rf.glm("am ~ wt", cars, "binomial").predict(two).tolist() == pytest.approx(
        [0.937306901636, 0.990588667376]
    )
    forest = rf.random_forest("mpg ~ .", cars, seed=1, ntree=20)
    assert forest.predict(two).tolist() == pytest.approx([23.7166666667, 30.4570833333])
    assert rf.svm("mpg ~ .", cars).predict(two).tolist() == pytest.approx(
        [25.7633320329, 28.3914106813]
    )


def test_weights_by_expression_or_by_values(cars):
    for weights in ("hp", cars["hp"].to_numpy()):
        assert rf.lm("mpg ~ wt", cars, weights=weights).coef.tolist() == pytest.approx(
            [34.00477838478, -4.56877727933]
        )


def test_specs_compare_print_and_pickle():
    spec = rf.spec("rpartXse(se=0.3)")
    assert (repr(spec), spec.learner, spec.formula, spec.options) == (
        "rpartXse(se = 0.3)",
        "rpartXse",
        None,
        {"se": 0.3},
    )
    assert spec == pickle.loads(pickle.dumps(spec)) == rf.spec("DMwR::rpartXse(se = s)", s=0.3)
    assert len({spec, rf.spec("rpartXse(se=0.3)"), spec.with_options(se=1)}) == 2
    with pytest.raises(rf.RError, match="no option 'size'"):
        spec.with_options(size=1)
    with pytest.raises(rf.RError, match="not a call of a learner"):
        rf.spec("mean(1)")


def test_a_pickled_fit_predicts_in_another_process_and_holds_no_other_variable():
    fit = rf.evaluate("unused <- 'secret'; p <- 2; k <- function(x) x^p; lm(mpg ~ k(wt), mtcars)")
    stored = pickle.dumps(fit)
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).predict({'wt': [2.32]})[0])"
    assert float(
        subprocess.check_output([sys.executable, "-c", code], input=stored)
    ) == pytest.approx(24.2520136324)
    assert b"secret" not in stored


def test_statsmodels_agrees(cars, fit):
    logistic = rf.glm("am ~ wt", cars, "binomial")
    for each in (fit, logistic, rf.lm("mpg ~ wt", cars, weights="hp")):
        assert each.to_statsmodels().params.to_dict() == pytest.approx(
            each.coef.to_dict(), rel=1e-6
        )
