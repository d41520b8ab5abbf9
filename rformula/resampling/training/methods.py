"""The table of ``train``'s methods: which learner each is, and how it is tuned."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from rformula.resampling.training import grids
from rformula.values import Array, UnsupportedError


def _pruned_to_depth(fit: Any, depth: float) -> Any:
    complexity, splits = fit.tree.table[:, :2].T
    return fit.pruned(np.interp(depth, splits, complexity, right=0.99 * complexity.min()))


@dataclass(frozen=True, kw_only=True)
class Method:
    label: str
    learner: str
    call: str
    """What the final model prints as its call; ``...`` stands for the user's arguments."""
    parameter: str = "parameter"
    parameter_label: str = "parameter"
    grid: Callable[[grids.Search], Array] = lambda _: np.array(["none"], object)
    largest_is_simplest: bool = False
    """A tie goes to the simplest model."""
    options: Mapping[str, Any] = field(default_factory=dict)
    class_options: Mapping[str, Any] = field(default_factory=dict)
    """Defaults for classification."""
    probability_options: Mapping[str, Any] = field(default_factory=dict)
    simplified: Callable[[Any, Any], Any] | None = None
    """From the most complex candidate's fit, that of another; then each resample fits once."""
    grown_at: float | None = None
    """The final model is fitted with this value, and then simplified. R's ``$control`` shows it."""
    is_stepwise: bool = False
    takes_weights: bool = True
    most_classes: float = np.inf
    votes_for_probabilities: bool = False
    """Whether R spends a prediction's random draws on probabilities too."""
    has_importance: bool = True
    has_out_of_bag: bool = False
    takes_formula: bool = True
    """Whether caret fits it by a formula, and not to ``x`` and ``y``."""
    needs_numbers: bool = False
    """Whether ``x`` may hold neither factors nor gaps."""
    on_missing: str | None = None
    """R's error for a new row with a missing value, if that is one."""


_LINEAR = Method(
    label="Linear Regression",
    learner="lm",
    call="lm(formula = .outcome ~ ., data = dat, ...)",
    parameter="intercept",
    parameter_label="intercept",
    grid=lambda _: np.array([True]),
)
_GENERALISED = Method(
    label="Generalized Linear Model",
    learner="glm",
    call="NULL",
    class_options={"family": "binomial"},
    most_classes=2,
)
_TREE = Method(label="CART", learner="rpart", call="rpart(formula = .outcome ~ ., data = dat, ...)")
_PLAIN: dict[str, Any] = {
    "takes_weights": False, "has_importance": False, "takes_formula": False, "needs_numbers": True,
}  # fmt: skip

METHODS = {
    "lm": _LINEAR,
    "glm": _GENERALISED,
    "lmStepAIC": Method(
        label="Linear Regression with Stepwise Selection",
        learner="lm",
        call=_LINEAR.call,
        is_stepwise=True,
        has_importance=False,
    ),
    "glmStepAIC": replace(
        _GENERALISED,
        label="Generalized Linear Model with Stepwise Feature Selection",
        is_stepwise=True,
        has_importance=False,
    ),
    "rpart": replace(
        _TREE,
        parameter="cp",
        parameter_label="Complexity Parameter",
        grid=grids.complexities,
        largest_is_simplest=True,
        options={"xval": 0},
        simplified=lambda fit, cp: fit.pruned(cp),
        grown_at=0,
    ),
    "rpart2": replace(
        _TREE,
        parameter="maxdepth",
        parameter_label="Max Tree Depth",
        grid=grids.depths,
        options={"xval": 0},
        simplified=_pruned_to_depth,
    ),
    "rpart1SE": _TREE,
    "treebag": Method(label="Bagged CART", learner="bagging", call="NULL", takes_weights=False),
    "rf": Method(
        label="Random Forest",
        learner="randomForest",
        call="randomForest(x = x, y = y, ..., mtry = param$mtry)",
        parameter="mtry",
        parameter_label="#Randomly Selected Predictors",
        grid=grids.predictors_per_split,
        takes_weights=False,
        votes_for_probabilities=True,
        has_out_of_bag=True,
        takes_formula=False,
        on_missing="missing values in newdata",
    ),
    "knn": Method(
        label="k-Nearest Neighbors",
        learner="knn3",
        call="NULL",
        parameter="k",
        parameter_label="#Neighbors",
        grid=grids.neighbour_counts,
        on_missing="NA/NaN/Inf in foreign function call (arg 7)",
        largest_is_simplest=True,
        **_PLAIN,
    ),
    "lda": Method(
        label="Linear Discriminant Analysis",
        learner="lda",
        call="lda(x = x, grouping = y, ...)",
        votes_for_probabilities=True,
        **_PLAIN,
    ),
    "qda": Method(
        label="Quadratic Discriminant Analysis",
        learner="qda",
        call="qda(x = x, grouping = y, ...)",
        votes_for_probabilities=True,
        **_PLAIN,
    ),
    "svmLinear2": Method(
        label="Support Vector Machines with Linear Kernel",
        learner="svm",
        call='svm.default(x = as.matrix(x), y = y, kernel = "linear", cost = param$cost, ..., '
        "probability = classProbs)",
        parameter="cost",
        parameter_label="Cost",
        grid=grids.costs,
        options={"kernel": "linear"},
        probability_options={"probability": True},
        **_PLAIN,
    ),
}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise UnsupportedError(
            f"rformula's train() does not support method = '{name}'",
            hint=f"The methods are: {', '.join(METHODS)}.",
        )
    return METHODS[name]
