"""A fitted forest: its out-of-bag results, and predictions for new data."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rformula.formula.frame import model_frame
from rformula.formula.terms import Terms
from rformula.models.features import complete_rows
from rformula.models.fit import Fit
from rformula.models.predictors import (
    Predictors,
    frame_predictors,
    matrix_as_frame,
    require_finite,
    spread,
)
from rformula.models.random_forest.coding import ForestCoding
from rformula.models.random_forest.forest import Forest, proximities
from rformula.models.random_forest.growing import Growth
from rformula.models.random_forest.options import ForestOptions, Plan
from rformula.models.random_forest.out_of_bag import Scores
from rformula.values import NA_REAL, Array, Context, Double, RError, RValue, Vector, as_double
from rformula.values.factors import is_factor, levels_of, make_factor
from rformula.values.frames import incomplete_rows
from rformula.values.numerics.summation import variance


class TestData(NamedTuple):
    x: Array
    y: Array | None
    rows: Predictors


class NewData(NamedTuple):
    x: Array
    """The complete rows, coded."""
    is_complete: Array
    rows: Predictors


class Results(NamedTuple):
    """On the rows left out of the bag, or on a test set."""

    predicted: Array
    """Numbers with NA, or zero-based classes with -1, for rows that no tree predicted."""
    votes: Array
    errors: Array | None
    """After each tree: the error over all rows, and then that in each class."""
    explained: Array | None
    """In regression, the share of variance explained after each tree."""
    confusion: Array | None
    """Actual classes by predicted ones, and a last column of error rates."""


@dataclass(frozen=True, kw_only=True, eq=False)
class ForestFit(Fit):
    coding: ForestCoding
    plan: Plan
    growth: Growth
    response: Vector
    rows: Predictors
    terms: Terms | None
    omitted: RValue | None
    x: Array | None
    """Kept only for proximities."""
    test: TestData | None

    @property
    def class_levels(self) -> list[str] | None:
        return levels_of(self.response) if is_factor(self.response) else None

    @cached_property
    def options(self) -> ForestOptions:
        options: ForestOptions = self.spec.settings()
        return options

    @property
    def keeps_forest(self) -> bool:
        return self.test is None if self.options.keep_forest is None else self.options.keep_forest

    @property
    def forest(self) -> Forest:
        if not self.keeps_forest:
            raise RError("No forest component in the object", hint="Fit with keep.forest = TRUE.")
        return self.growth.forest

    @cached_property
    def out_of_bag(self) -> Results:
        scores, y = self.growth.out_of_bag, as_double(self.response).data
        if self.class_levels:
            return _class_results(scores, y - 1)
        predicted = np.where(scores.times, scores.predicted + self.growth.forest.centre, NA_REAL)
        explained = self._explained(scores.errors[:, 0], y)
        return Results(predicted, scores.votes, scores.errors, explained, None)

    @cached_property
    def on_test(self) -> Results | None:
        if self.test is None:
            return None
        if self.class_levels:
            return _class_results(self.growth.test, self.test.y)
        forest, y, errors = self.growth.forest, self.test.y, []
        for means in forest.running_means(self.test.x):
            if y is not None:
                errors.append(np.square(y - forest.centre - means).cumsum()[-1] / len(y))
        results = Results(means + forest.centre, self.growth.test.votes, None, None, None)
        if y is None:
            return results
        mse = np.array(errors)
        return results._replace(errors=mse[:, None], explained=self._explained(mse, y))

    def _explained(self, mse: Array, y: Array) -> Array:
        count = len(self.response)  # even for a test set
        with np.errstate(all="ignore"):
            explained: Array = 1 - mse / (variance(y) * (count - 1) / count)
        return explained

    def permutation_importance(self) -> tuple[Array, Array]:
        """By predictor and group, the mean rise in loss and its standard error."""
        trees, sums = self.plan.ntree, self.growth.importance
        means = sums.rises / trees
        with np.errstate(invalid="ignore"):
            return means, np.sqrt((sums.squared_rises / trees - means * means) / trees)

    def proximity(self, *, of_test: bool = False) -> Array:
        """Among the training rows, or from each test row to the test rows and then to those."""
        assert self.x is not None
        forest = self.growth.forest
        if of_test and self.test:
            leaves = forest.tally(np.hstack([self.test.x, self.x]), keep_leaves=True).leaves
            return proximities(leaves)[: self.test.rows.size]
        counted = None if self.options.oob_prox is False else self.growth.in_bag == 0
        return proximities(forest.tally(self.x, keep_leaves=True).leaves, counted)

    def new_data(self, ctx: Context, data: RValue) -> NewData:
        if self.terms is None:
            rows = Predictors.of(ctx, data, vector_is_row=True)
            x = self.coding.new_matrix(rows)
            is_complete = complete_rows(x.T)
        else:
            table = matrix_as_frame(ctx, data)
            frame = model_frame(ctx, self.terms.without_response(), table, None, "na.pass")
            rows = frame_predictors(frame)
            is_complete = ~incomplete_rows(frame.table.data, frame.size)
            if not is_complete.all():  # text is numbered among the complete rows alone
                frame = frame.without_rows(~is_complete)
            x = self.coding.new_matrix(frame_predictors(frame))
        x = x if x.shape[1] == is_complete.sum() else x[:, is_complete]
        require_finite(x, 7 if self.class_levels else 1)
        return NewData(x, is_complete, rows)

    def decide(self, ctx: Context, totals: Array, cutoff: Array | None = None) -> Array:
        """Predictions or zero-based classes from `Tally.totals`."""
        if not self.class_levels:
            return totals[:, 0] / self.plan.ntree
        # R draws here without saving its seed, so only a second prediction sees the draws.
        stream = ctx.random.state if ctx.random.unsaved is None else _resumed(ctx)
        winners = self.forest.elect(stream, totals, self.plan.cutoff if cutoff is None else cutoff)
        ctx.random.unsaved = ctx.random.state, stream
        return winners

    def as_response(self, predicted: Array) -> Vector:
        levels = self.class_levels
        return make_factor(predicted, levels) if levels else Double(predicted)

    def predict(self, ctx: Context, data: RValue) -> Vector:
        new = self.new_data(ctx, data)
        predicted = self.decide(ctx, self.forest.tally(new.x).totals)
        return self.as_response(spread(predicted, new.is_complete))

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        if not self.class_levels:
            return super().probabilities(ctx, data)
        new = self.new_data(ctx, data)
        return spread(self.forest.tally(new.x).totals / self.plan.ntree, new.is_complete)


def _resumed(ctx: Context) -> Array:
    assert ctx.random.unsaved is not None
    saved, stopped = ctx.random.unsaved
    current = ctx.random.state
    return stopped.copy() if np.array_equal(saved, current) else current


def _class_results(scores: Scores, y: Array | None) -> Results:
    predicted = np.where(scores.times, scores.predicted, -1).astype(np.int64)
    if y is None:
        return Results(predicted, scores.votes, None, None, None)
    count, seen = scores.votes.shape[1], predicted >= 0
    cells = y[seen].astype(np.int64) * count + predicted[seen]
    table = np.bincount(cells, minlength=count * count).reshape(count, count)
    with np.errstate(invalid="ignore"):
        confusion = np.column_stack([table, 1 - table.diagonal() / table.sum(axis=1)])
    return Results(predicted, scores.votes, np.roll(scores.errors, 1, axis=1), None, confusion)
