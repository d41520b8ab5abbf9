"""Classification by the nearest neighbours, on the columns as they are given."""

from dataclasses import dataclass

import numpy as np

from rformula.formula.frame import NaAction
from rformula.models.features import Features, complete_rows, training_frame
from rformula.models.fit import Fit
from rformula.models.learner import Learner
from rformula.models.neighbours.votes import neighbour_votes
from rformula.models.predictors import require_finite, spread
from rformula.models.spec import ModelSpec
from rformula.values import Array, Call, Context, Integer, RError, RValue, Vector
from rformula.values.factors import as_factor, codes_of, levels_of, make_factor


@dataclass(frozen=True)
class KnnOptions:
    k: int = 1
    l: int = 0  # noqa: E741
    """The least number of votes for a class to win; with fewer, the prediction is NA."""
    na_action: NaAction = "na.omit"

    def __post_init__(self) -> None:
        if not self.k >= 1:
            raise RError(f"k = {self.k} must be at least 1")


def classify(
    ctx: Context, options: KnnOptions, train: Array, classes: Integer, test: Array | None
) -> tuple[Array, Array, Array]:
    """What `neighbour_votes` gives, after R's checks."""
    if len(classes) != len(train):
        raise RError("'train' and 'class' have different lengths")
    if any(np.isnan(x).any() for x in (train, test) if x is not None) or classes.is_na().any():
        raise RError("no missing values are allowed")
    k, available = int(options.k), len(train) - (test is None)
    if k > available:
        ctx.warn(f"k = {k} exceeds number {available} of patterns")
        k = KnnOptions(available).k
    require_finite(train, 6)
    if test is not None:
        if test.shape[1] != train.shape[1]:
            raise RError("dims of 'test' and 'train' differ")
        require_finite(test, 8)
    codes = codes_of(classes)
    # Levels past the last one in use take no part, and so spend no draws.
    count = int(codes.max()) + 1
    return neighbour_votes(ctx.random, train, codes, count, test, k, max(int(options.l), 0))


@dataclass(frozen=True, kw_only=True, eq=False)
class KnnFit(Fit):
    features: Features
    x: Array
    classes: Integer

    @property
    def class_levels(self) -> list[str]:
        return levels_of(self.classes)

    def _classify(self, ctx: Context, data: RValue) -> tuple[Array, Array, Array]:
        is_complete = complete_rows(x := self.features.new_matrix(ctx, data)[0])
        votes, winners, _ = classify(
            ctx, self.spec.settings(), self.x, self.classes, x[is_complete]
        )
        return votes, winners, is_complete

    def predict(self, ctx: Context, data: RValue) -> Vector:
        _, winners, is_complete = self._classify(ctx, data)
        return make_factor(spread(winners, is_complete), self.class_levels)

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        votes, _, is_complete = self._classify(ctx, data)
        votes = np.pad(votes, [(0, 0), (0, len(self.class_levels) - votes.shape[1])])
        return spread(votes / votes.sum(axis=1, keepdims=True), is_complete)


class KnnLearner(Learner):
    options = KnnOptions
    tasks = frozenset({"classification"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> KnnFit:
        frame, response = training_frame(ctx, spec, data, spec.settings().na_action)
        features = Features.learn(ctx, frame)
        x, classes = features.matrix(frame), as_factor(response)
        return KnnFit(spec=spec, call=call, features=features, x=x, classes=classes)


LEARNER = KnnLearner()
