"""What every learner provides, and the table of them all."""

import functools
import importlib
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

from rformula.values import Call, Context, RError, RValue

if TYPE_CHECKING:
    from rformula.models.fit import Fit
    from rformula.models.spec import ModelSpec

LEARNER_MODULES = {
    "lm": "lm.learner",
    "glm": "glm.learner",
    "step": "step.learner",
    "rpart": "rpart.learner",
    "rpartXse": "rpart.one_se",
    "randomForest": "random_forest.learner",
    "svm": "svm.learner",
    "naiveBayes": "naive_bayes",
    "knn": "knn",
    "lda": "discriminant.lda",
    "qda": "discriminant.qda",
    "xgboost": "xgboost.learner",
}
"""By R name, the module under `rformula.models` whose ``LEARNER`` it is; imported on first use."""


class Learner(ABC):
    options: ClassVar[type[Any]]
    """A frozen dataclass with a field and default for each option, flat so that each can be tuned.

    Fields have R's names with underscores for dots. Values are checked in ``__post_init__``.
    """

    tasks: ClassVar[frozenset[str]]
    """Which of "regression" and "classification" it does."""

    @abstractmethod
    def fit(self, ctx: Context, spec: "ModelSpec", data: RValue | None, call: Call) -> "Fit":
        """Code the data by the spec's formula and learn from it, drawing from ``ctx.random``."""


@functools.cache
def find_learner(name: str) -> Learner:
    if name not in LEARNER_MODULES:
        raise RError(f"'{name}' is not a learner", hint=f"They are: {', '.join(LEARNER_MODULES)}.")
    learner: Learner = importlib.import_module(f"rformula.models.{LEARNER_MODULES[name]}").LEARNER
    return learner
