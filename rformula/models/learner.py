"""What every learner provides, and the table of them all."""

import functools
import importlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from rformula.values import Array, Call, Context, RError, RValue

if TYPE_CHECKING:
    from rformula.models.fit import Fit
    from rformula.models.spec import ModelSpec

LEARNER_MODULES = {
    "lm": "lm.learner",
    "glm": "glm.learner",
    "step": "step.learner",
    "rpart": "rpart.learner",
    "rpartXse": "rpart.one_se",
    "bagging": "rpart.bagged",
    "randomForest": "random_forest.learner",
    "svm": "svm.learner",
    "naiveBayes": "naive_bayes",
    "knn": "neighbours.knn",
    "knn3": "neighbours.knn3",
    "lda": "discriminant.lda",
    "qda": "discriminant.qda",
    "xgboost": "xgboost.learner",
}
"""By R name, the module under `rformula.models` whose ``LEARNER`` it is; imported on first use."""


class Variant(NamedTuple):
    """A fit that is only to predict with, and the `RandomStream.state` that fitting it leaves."""

    fit: "Fit"
    stream: Array


class Learner(ABC):
    options: ClassVar[type[Any]]
    """A frozen dataclass with a field and default for each option, flat so that each can be tuned.

    Fields have R's names with underscores for dots. Values are checked in ``__post_init__``.
    """

    tasks: ClassVar[frozenset[str]]
    """Which of "regression" and "classification" it does."""

    shared_options: ClassVar[frozenset[str]] = frozenset()
    """Specs that differ only in these are worth fitting together, by `fit_variants`."""

    @abstractmethod
    def fit(self, ctx: Context, spec: "ModelSpec", data: RValue | None, call: Call) -> "Fit":
        """Code the data by the spec's formula and learn from it, drawing from ``ctx.random``."""

    def fit_variants(
        self, ctx: Context, specs: Sequence["ModelSpec"], data: RValue
    ) -> list[Variant]:
        """For specs that differ at most in `shared_options`, each as if it alone were fitted now.

        An override shares work among them, and may skip whatever changes neither a prediction
        nor the random stream.
        """
        start, variants = ctx.random.state, []
        for spec in specs:
            ctx.random.state = start
            variants.append(Variant(self.fit(ctx, spec, data, spec.as_call()), ctx.random.state))
        return variants


@functools.cache
def find_learner(name: str) -> Learner:
    if name not in LEARNER_MODULES:
        raise RError(f"'{name}' is not a learner", hint=f"They are: {', '.join(LEARNER_MODULES)}.")
    learner: Learner = importlib.import_module(f"rformula.models.{LEARNER_MODULES[name]}").LEARNER
    return learner
