"""caret's nearest neighbours: class shares or the mean of a number, with every tie kept."""

from dataclasses import dataclass

import numpy as np

from rformula.models.features import Features, complete_rows, training_frame
from rformula.models.fit import Fit
from rformula.models.learner import Learner
from rformula.models.neighbours.knn import KnnOptions
from rformula.models.neighbours.votes import neighbour_means, neighbour_votes
from rformula.models.predictors import drawn_winners, require_finite, spread
from rformula.models.spec import ModelSpec
from rformula.values import Array, Call, Character, Context, Double, RValue, Vector, as_double
from rformula.values.factors import as_factor, is_factor, levels_of, make_factor


@dataclass(frozen=True)
class Knn3Options:
    k: int = 5

    def __post_init__(self) -> None:
        KnnOptions(self.k)


@dataclass(frozen=True, kw_only=True, eq=False)
class Knn3Fit(Fit):
    features: Features
    x: Array
    response: Vector

    @property
    def class_levels(self) -> list[str] | None:
        return levels_of(self.response) if is_factor(self.response) else None

    def _query(self, ctx: Context, data: RValue) -> tuple[Array, Array, int]:
        """The complete rows, where they stand, and the number of neighbours."""
        rows, k = self.features.new_matrix(ctx, data)[0], int(self.spec.settings().k)
        is_complete = complete_rows(rows)
        require_finite(self.x, 5)
        require_finite(rows[is_complete], 7)
        if k > len(self.x):
            ctx.warn(f"k = {k} exceeds number {len(self.x)} of patterns")
        return rows[is_complete], is_complete, min(k, len(self.x))

    def _classify(self, ctx: Context, data: RValue, classes: int) -> tuple[Array, Array]:
        """Shares and winners. R draws among tied classes even when asked only for the shares."""
        (rows, is_complete, k), labels = self._query(ctx, data), self.response.data - 1
        votes = neighbour_votes(ctx.random, self.x, labels, int(labels.max()) + 1, rows, k, 0)[0]
        votes = np.pad(votes, [(0, 0), (0, classes - votes.shape[1])])
        winners = drawn_winners(ctx.random, votes)
        shares = votes / votes.sum(axis=1, keepdims=True)
        return spread(shares, is_complete), spread(winners, is_complete)

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        if (levels := self.class_levels) is None:
            return super().probabilities(ctx, data)
        return self._classify(ctx, data, len(levels))[0]

    def predict(self, ctx: Context, data: RValue) -> Vector:
        if (levels := self.class_levels) is not None:
            return make_factor(self._classify(ctx, data, len(levels))[1], levels)
        rows, is_complete, k = self._query(ctx, data)
        means = neighbour_means(self.x, as_double(self.response).data, rows, k)
        return Double(spread(means, is_complete))


class Knn3Learner(Learner):
    options = Knn3Options
    tasks = frozenset({"regression", "classification"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> Knn3Fit:
        spec.settings()
        frame, y = training_frame(ctx, spec, data, "na.omit")
        features, y = Features.learn(ctx, frame), as_factor(y) if isinstance(y, Character) else y
        return Knn3Fit(
            spec=spec, call=call, features=features, x=features.matrix(frame), response=y
        )


LEARNER = Knn3Learner()
