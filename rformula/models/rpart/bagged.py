"""The learner ``bagging``: trees on bootstrap samples of the rows, as ipred grows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rformula.formula.frame import ModelFrame, NaAction
from rformula.models.fit import Fit
from rformula.models.learner import Learner
from rformula.models.predictors import drawn_winners
from rformula.models.rpart.coding import code_data, code_predictors
from rformula.models.rpart.cross_validation import draw_folds
from rformula.models.rpart.fit import RpartFit
from rformula.models.rpart.learner import tree_frame
from rformula.models.rpart.options import RpartOptions
from rformula.models.rpart.training import train
from rformula.models.spec import ModelSpec
from rformula.values import (
    NA_REAL,
    Array,
    Call,
    Context,
    Double,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
)
from rformula.values.factors import as_factor, make_factor
from rformula.values.frames.column_kinds import is_numeric
from rformula.values.numerics.summation import mean
from rformula.values.random.stream import RandomStream

_FULL_TREES = {"minsplit": 2, "cp": 0}
_FEWEST_OUT_OF_BAG = 10


@dataclass(frozen=True)
class BaggingOptions:
    nbagg: int = 25
    control: Mapping[str, Any] | None = None
    """Those of ``rpart.control``. By default a tree for classes is grown until it is pure."""
    na_action: NaAction = "na.omit"

    def __post_init__(self) -> None:
        if not self.nbagg >= 1:
            raise RError("'nbagg' must be at least 1")


@dataclass(frozen=True, kw_only=True, eq=False)
class BaggedFit(Fit):
    frame: ModelFrame
    trees: list[RpartFit]
    samples: Array
    """By tree, the rows drawn."""

    @property
    def class_levels(self) -> list[str] | None:
        return self.trees[0].class_levels

    def _tally(self, x: Array, out_of_bag: bool) -> Array:
        """By row, each class's share of the votes, or the mean; NaN where no tree has a say."""
        classes, size = len(self.class_levels or ()), x.shape[1]
        sums, counts = np.zeros((size, classes or 1)), np.zeros((size, 1))
        for fit, sample in zip(self.trees, self.samples, strict=True):
            rows = np.setdiff1d(np.arange(size), sample) if out_of_bag else np.arange(size)
            values = fit.tree.nodes["value"][fit.tree.find_nodes(x[:, rows] if out_of_bag else x)]
            sums[rows, values.astype(int) - 1 if classes else 0] += 1 if classes else values
            counts[rows] += 1
        with np.errstate(invalid="ignore"):
            return np.asarray(sums / counts)

    def tally(self, ctx: Context, data: RValue | None) -> Array:
        """Without new data, each training row is judged by the trees that did not see it."""
        if data is None and len(self.trees) < _FEWEST_OUT_OF_BAG:
            raise RError("cannot compute out-of-bag predictions for small number of trees")
        frame = self.frame if data is None else self.frame.schema.new_frame(ctx, data)
        if np.isnan(x := code_predictors(frame)).all(axis=0).any():  # R shifts later rows' votes
            raise UnsupportedError("rformula's bagged trees predict no row that lacks every value")
        return self._tally(x, data is None)

    def decide(self, ctx: Context, tally: Array) -> Vector:
        if self.class_levels is None:
            return Double(np.where(np.isnan(tally[:, 0]), NA_REAL, tally[:, 0]))
        return make_factor(drawn_winners(ctx.random, np.nan_to_num(tally)), self.class_levels)

    def out_of_bag_error(self, ctx: Context) -> float:
        """The share of wrong classes, or the root of the mean squared error."""
        predicted, y = self.decide(ctx, self.tally(ctx, None)), self.frame.table.data[0]
        misses = (
            as_double(predicted).data - as_double(as_factor(y) if self.class_levels else y).data
        )
        misses = misses[~np.isnan(misses)]
        return float(mean((misses != 0) * 1.0) if self.class_levels else np.sqrt(mean(misses**2)))

    def predict(self, ctx: Context, data: RValue) -> Vector:
        return self.decide(ctx, self.tally(ctx, data))

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        return self.tally(ctx, data) if self.class_levels else super().probabilities(ctx, data)


@dataclass(frozen=True, kw_only=True, eq=False)
class AssessedBags(BaggedFit):
    """With the out-of-bag error, which is kept because tied votes draw at random."""

    error: float


def _samples(random: RandomStream, size: int, count: int, xval: Any) -> Array:
    """R cross-validates a tree on all rows and each bag's, which shows only in the draws."""
    samples = np.empty((count, size), np.int64)
    draw_folds(random, xval, size)
    for rows in samples:
        rows[:] = random.indices(size, size) if count > 1 else np.arange(size)
        draw_folds(random, xval, size)
    return samples


class Bagging(Learner):
    options = BaggingOptions
    tasks = frozenset({"regression", "classification"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> BaggedFit:
        given: BaggingOptions = spec.settings()
        frame = tree_frame(ctx, spec, data, RpartOptions(na_action=given.na_action))
        has_classes = frame.response is not None and not is_numeric(frame.response)
        usual: Mapping[str, Any] = {"xval": 0} | (_FULL_TREES if has_classes else {})
        options = RpartOptions(**(usual if given.control is None else given.control))
        whole, control = code_data(frame, options), options.resolved()
        samples = _samples(ctx.random, frame.size, int(given.nbagg), control["xval"])
        trees = []
        for rows in samples:
            coded = whole.sample(rows)
            trees.append(
                RpartFit(
                    spec=ModelSpec("rpart"), call=call, tree=train(coded, control), frame=frame,
                    variables=coded.variables, classes=coded.classes, control=control,
                    y=coded.response.values,
                )
            )  # fmt: skip
        return BaggedFit(spec=spec, call=call, frame=frame, trees=trees, samples=samples)


LEARNER = Bagging()
